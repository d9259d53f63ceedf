#nullable enable
using System;

namespace Vastmap.Map
{
    /// <summary>Draws a frame on the CPU, for a picture or an engine that takes one texture.</summary>
    public static class MapPainter
    {
        private const double OutlineWidth = 1.25;
        private static readonly Rgb Outline = new(16, 18, 22);

        /// <summary>An opaque picture. The background shows where there is no tile.</summary>
        public static MapImage Paint(MapFrame frame, Rgb background = default)
        {
            var canvas = new MapImage(frame.Width, frame.Height, new byte[4 * frame.Width * frame.Height]);
            Cover(canvas, new MapRect(0, 0, frame.Width, frame.Height), (_, _) => (background, 1));
            var middle = (frame.Width / 2.0, frame.Height / 2.0);
            foreach (var tile in frame.Tiles) Stretch(canvas, tile, middle, frame.Rotation, Nearest);
            if (frame.Fog is ImageDraw fog) Stretch(canvas, fog, middle, frame.Rotation, SmoothAlpha);
            foreach (var draw in frame.Markers)
            {
                var (marker, x, y) = draw;
                if (marker.Icon is MapImage icon)
                {
                    var square = new MapRect(x - marker.Radius, y - marker.Radius, 2 * marker.Radius, 2 * marker.Radius);
                    var whole = new MapRect(0, 0, icon.Width, icon.Height);
                    Stretch(canvas, new ImageDraw(icon, whole, square), (x, y), draw.Rotation, Nearest);
                    continue;
                }
                Disc(canvas, x, y, marker.Radius + OutlineWidth, Outline);
                Disc(canvas, x, y, marker.Radius, marker.Color);
            }
            return canvas;
        }

        private static void Stretch(
            MapImage canvas, ImageDraw draw, (double X, double Y) pivot, double rotation,
            Func<MapImage, double, double, (Rgb, double)> read)
        {
            var (image, source, target) = draw;
            var centre = MapCamera.Turned(target.X + target.Width / 2 - pivot.X, target.Y + target.Height / 2 - pivot.Y, rotation);
            var (x, y) = MapCamera.Reach(target.Width + 2, target.Height + 2, rotation);
            var (cos, sin) = (Math.Cos(rotation), Math.Sin(rotation));
            Cover(canvas, new MapRect(pivot.X + centre.X - x, pivot.Y + centre.Y - y, 2 * x, 2 * y), (column, row) =>
            {
                double dx = column - pivot.X, dy = row - pivot.Y;
                double across = pivot.X + dx * cos + dy * sin - target.X, down = pivot.Y - dx * sin + dy * cos - target.Y;
                return across < 0 || down < 0 || across >= target.Width || down >= target.Height
                    ? default
                    : read(image, source.X + across * source.Width / target.Width, source.Y + down * source.Height / target.Height);
            });
        }

        private static void Disc(MapImage canvas, double centreX, double centreY, double radius, Rgb color)
        {
            var bounds = new MapRect(centreX - radius - 1, centreY - radius - 1, 2 * radius + 2, 2 * radius + 2);
            Cover(canvas, bounds, (x, y) =>
            {
                double distance = Math.Sqrt((x - centreX) * (x - centreX) + (y - centreY) * (y - centreY));
                return (color, Math.Clamp(radius + 0.5 - distance, 0, 1));
            });
        }

        private static double Lerp(double from, double to, double share) => from + (to - from) * share;

        /// <summary>Blends in a colour at the centre of each pixel of an area.</summary>
        private static void Cover(MapImage canvas, MapRect area, Func<double, double, (Rgb Color, double Alpha)> shade)
        {
            int left = (int)Math.Max(area.X, 0), right = (int)Math.Min(area.X + area.Width, canvas.Width);
            int top = (int)Math.Max(area.Y, 0), bottom = (int)Math.Min(area.Y + area.Height, canvas.Height);
            for (int y = top; y < bottom; y++)
            {
                for (int x = left; x < right; x++)
                {
                    var (color, alpha) = shade(x + 0.5, y + 0.5);
                    var pixel = canvas.Rgba.AsSpan(4 * (y * canvas.Width + x), 4);
                    pixel[0] = (byte)(Lerp(pixel[0], color.R, alpha) + 0.5);
                    pixel[1] = (byte)(Lerp(pixel[1], color.G, alpha) + 0.5);
                    pixel[2] = (byte)(Lerp(pixel[2], color.B, alpha) + 0.5);
                    pixel[3] = 255;
                }
            }
        }

        private static (Rgb Color, double Alpha) Nearest(MapImage image, double x, double y)
        {
            int column = Math.Clamp((int)x, 0, image.Width - 1), row = Math.Clamp((int)y, 0, image.Height - 1);
            var pixel = image.Rgba.AsSpan(4 * (row * image.Width + column), 4);
            return (new Rgb(pixel[0], pixel[1], pixel[2]), pixel[3] / 255.0);
        }

        /// <summary>Linear filtering for a picture of one colour.</summary>
        private static (Rgb, double) SmoothAlpha(MapImage image, double x, double y)
        {
            double left = Math.Floor(x - 0.5), top = Math.Floor(y - 0.5);
            double Row(double row) =>
                Lerp(Nearest(image, left, row).Alpha, Nearest(image, left + 1, row).Alpha, x - 0.5 - left);
            return (Nearest(image, x, y).Color, Lerp(Row(top), Row(top + 1), y - 0.5 - top));
        }
    }
}
