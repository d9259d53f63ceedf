#nullable enable
using System;
using System.Collections.Generic;

namespace Vastmap.Map
{
    /// <summary>A minimap or a full map, for any engine: it says what to draw, and never waits.</summary>
    public sealed class MapView
    {
        /// <summary>A tile this many levels up covers 16, so it is asked for first to fill the view.</summary>
        private const int PreviewSteps = 2;

        private readonly TileCache tiles;
        // These are filled again at each frame, so that it makes no garbage.
        private readonly List<TileKey> visible = new(), wanted = new();
        private (FogArea Area, MapImage Image)? lastFog;

        public MapView(TileCache tiles) => this.tiles = tiles;

        public MapCamera Camera { get; } = new();
        /// <summary>The game changes these as things move.</summary>
        public List<MapMarker> Markers { get; } = new();
        /// <summary>Null shows everything, even places never visited.</summary>
        public Fog? Fog { get; set; }
        public Rgb FogColor { get; set; } = new(22, 26, 34);
        /// <summary>255 hides unseen ground, and less only dims it.</summary>
        public byte FogOpacity { get; set; } = 255;

        /// <summary>Asks for the tiles in view, and lays out those that are ready.</summary>
        public MapFrame Frame() => Frame(new MapFrame());

        /// <summary>Fills a frame again, and gives it back. This makes no garbage.</summary>
        public MapFrame Frame(MapFrame frame)
        {
            ListVisibleTiles();
            wanted.Clear();
            foreach (var key in visible)
            {
                var preview = key.Ancestor(Math.Min(PreviewSteps, Region.MaxLevel - key.Level));
                if (!wanted.Contains(preview)) wanted.Add(preview);
            }
            foreach (var key in visible) wanted.Add(key);
            tiles.Request(this, wanted);

            (frame.Width, frame.Height, frame.Rotation, frame.IsComplete) = (Camera.Width, Camera.Height, Camera.Rotation, true);
            frame.Tiles.Clear();
            foreach (var key in visible)
            {
                frame.IsComplete &= tiles.IsCurrent(key);
                if (DrawTile(key) is ImageDraw draw) frame.Tiles.Add(draw);
            }
            frame.Markers.Clear();
            foreach (var marker in Markers)
            {
                if (DrawMarker(marker) is MarkerDraw draw) frame.Markers.Add(draw);
            }
            frame.Fog = DrawFog();
            return frame;
        }

        /// <summary>Lets this view's tiles leave the cache until its next frame. Call it on closing the map.</summary>
        public void Suspend() => tiles.Withdraw(this);

        /// <summary>From the middle of the view outward.</summary>
        private void ListVisibleTiles()
        {
            int level = Camera.Level;
            var (left, top, right, bottom) = Camera.Squares(level + TileKey.Shift);
            long HalfSteps(TileKey key) => Math.Abs(2 * key.X - left - right) + Math.Abs(2 * key.Z - top - bottom);
            visible.Clear();
            for (long z = top; z <= bottom; z++)
            {
                for (long x = left; x <= right; x++)
                {
                    var (key, index) = (new TileKey(level, x, z), visible.Count);
                    while (index > 0 && HalfSteps(visible[index - 1]) > HalfSteps(key)) index--;
                    visible.Insert(index, key);
                }
            }
        }

        /// <summary>The tile itself, or its part of the nearest ancestor that is ready.</summary>
        private ImageDraw? DrawTile(TileKey key)
        {
            for (int steps = 0; steps <= TileKey.Shift; steps++)
            {
                if (tiles.Find(key.Ancestor(steps)) is not MapImage image) continue;
                long side = TileKey.Size >> steps, within = (1L << steps) - 1;
                var source = new MapRect((key.X & within) * side, (key.Z & within) * side, side, side);
                return new ImageDraw(image, source, Camera.Place(key.Level + TileKey.Shift, key.X, key.Z));
            }
            return null;
        }

        private MarkerDraw? DrawMarker(MapMarker marker)
        {
            var (x, y) = Camera.ToScreen(marker.Position);
            double midX = Camera.Width / 2.0, midY = Camera.Height / 2.0, dx = x - midX, dy = y - midY;
            double rotation = marker.Heading + Math.PI / 2 + Camera.Rotation ?? 0;
            if (marker.Pinned)
            {
                double roomX = Math.Max(midX - marker.Radius, 1), roomY = Math.Max(midY - marker.Radius, 1);
                double excess = Math.Max(1, Math.Max(Math.Abs(dx) / roomX, Math.Abs(dy) / roomY));
                return new MarkerDraw(marker, midX + dx / excess, midY + dy / excess) { Rotation = rotation };
            }
            bool inView = Math.Abs(dx) < midX + marker.Radius && Math.Abs(dy) < midY + marker.Radius;
            bool shows = inView && (Fog?.IsRevealed(marker.Position.Moved(0, 0).Block) ?? true);
            return shows ? new MarkerDraw(marker, x, y) { Rotation = rotation } : null;
        }

        /// <summary>One small picture over the whole view, with a sample for about 8 pixels a side.</summary>
        private ImageDraw? DrawFog()
        {
            if (Fog is null) return null;
            int shift = Camera.Level + Fog.FinestShift;
            var (left, top, right, bottom) = Camera.Squares(shift);
            // Whole groups of 8 with a margin: filtering has neighbours, and a small move keeps the picture.
            (left, top, right, bottom) = ((left - 1) & ~7, (top - 1) & ~7, (right + 1) | 7, (bottom + 1) | 7);
            int columns = (int)(right - left + 1), rows = (int)(bottom - top + 1);
            var area = new FogArea(Fog, Fog.Revision, FogColor, FogOpacity, shift, left, top, columns, rows);
            if (lastFog?.Area != area) lastFog = (area, area.Paint());
            var target = Camera.Place(shift, left, top, columns, rows);
            return new ImageDraw(lastFog!.Value.Image, new MapRect(0, 0, columns, rows), target);
        }

        /// <summary>Everything that the picture of the fog depends on.</summary>
        private readonly struct FogArea : IEquatable<FogArea>
        {
            public FogArea(
                Fog Fog, long Revision, Rgb Color, byte Opacity, int Shift, long Left, long Top, int Columns, int Rows) =>
                (this.Fog, this.Revision, this.Color, this.Opacity, this.Shift, this.Left, this.Top, this.Columns,
                    this.Rows) =
                    (Fog, Revision, Color, Opacity, Shift, Left, Top, Columns, Rows);

            public Fog Fog { get; init; }
            public long Revision { get; init; }
            public Rgb Color { get; init; }
            public byte Opacity { get; init; }
            public int Shift { get; init; }
            public long Left { get; init; }
            public long Top { get; init; }
            public int Columns { get; init; }
            public int Rows { get; init; }

            public MapImage Paint()
            {
                var rgba = new byte[4 * Columns * Rows];
                for (int run = 0; run < Columns * Rows; run += 8)
                {
                    int seen = Fog.SeenRun(Shift, Left + run % Columns, Top + run / Columns);
                    for (int at = run; at < run + 8; at++, seen >>= 1)
                    {
                        (rgba[4 * at], rgba[4 * at + 1], rgba[4 * at + 2]) = Color;
                        rgba[4 * at + 3] = (seen & 1) == 1 ? (byte)0 : Opacity;
                    }
                }
                return new MapImage(Columns, Rows, rgba);
            }

            private (Fog, long, Rgb, byte, int, long, long, int, int) Fields =>
                (Fog, Revision, Color, Opacity, Shift, Left, Top, Columns, Rows);
            public bool Equals(FogArea other) => Fields.Equals(other.Fields);
            public override bool Equals(object? other) => other is FogArea it && Equals(it);
            public override int GetHashCode() => Fields.GetHashCode();
            public override string ToString() => nameof(FogArea) + Fields;
            public static bool operator ==(FogArea one, FogArea other) => one.Equals(other);
            public static bool operator !=(FogArea one, FogArea other) => !one.Equals(other);
        }
    }
}
