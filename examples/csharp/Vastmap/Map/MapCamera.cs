#nullable enable
using System;

namespace Vastmap.Map
{
    /// <summary>
    /// What a map looks at. Its centre is the floating origin: places are subtracted from it as whole
    /// numbers first, so pixels are as exact at the edge of the world as at its middle.
    /// </summary>
    public sealed class MapCamera
    {
        public const double Closest = 1.0 / 64, Furthest = 1L << Region.MaxLevel;

        private WorldPosition centre;
        private double blocksPerPixel = 1, rotation;

        public int Width { get; set; }
        public int Height { get; set; }

        public WorldPosition Centre
        {
            get => centre;
            set => centre = value.Moved(0, 0);
        }

        /// <summary>The zoom, which stays between <see cref="Closest"/> and <see cref="Furthest"/>.</summary>
        public double BlocksPerPixel
        {
            get => blocksPerPixel;
            set => blocksPerPixel = value > 0
                ? Math.Clamp(value, Closest, Furthest)
                : throw new ArgumentOutOfRangeException(nameof(value), value, "A zoom must be above zero.");
        }

        /// <summary>The level of detail whose samples are nearest in size to a pixel.</summary>
        public int Level => Math.Max(0, (int)Math.Round(Math.Log(blocksPerPixel, 2)));

        /// <summary>Radians by which the map is turned clockwise. At zero, +X is to the right and +Z is down.</summary>
        public double Rotation
        {
            get => rotation;
            set => rotation = double.IsFinite(value)
                ? value
                : throw new ArgumentOutOfRangeException(nameof(value), value, "A rotation must be finite.");
        }

        /// <summary>Turns the map so that a heading, in radians from +X toward +Z, points up.</summary>
        public void Face(double heading) => Rotation = -Math.PI / 2 - heading;

        /// <summary>Drags the map by so many pixels.</summary>
        public void Pan(double dx, double dy) => centre = Shifted(-dx, -dy, blocksPerPixel);

        /// <summary>Magnifies by a factor, keeping what is under a pixel where it is.</summary>
        public void ZoomAt(double x, double y, double factor)
        {
            double before = blocksPerPixel;
            BlocksPerPixel /= factor;
            centre = Shifted(x - Width / 2.0, y - Height / 2.0, before - blocksPerPixel);
        }

        public (double X, double Y) ToScreen(WorldPosition place)
        {
            var (dx, dz) = place.OffsetFrom(centre);
            var (x, y) = Turned(dx / blocksPerPixel, dz / blocksPerPixel, rotation);
            return (Width / 2.0 + x, Height / 2.0 + y);
        }

        public WorldPosition ToWorld(double x, double y) => Shifted(x - Width / 2.0, y - Height / 2.0, blocksPerPixel);

        internal static (double X, double Y) Turned(double x, double y, double radians) =>
            (x * Math.Cos(radians) - y * Math.Sin(radians), x * Math.Sin(radians) + y * Math.Cos(radians));

        /// <summary>Half the sides of the upright box around a turned rectangle.</summary>
        internal static (double X, double Y) Reach(double width, double height, double radians)
        {
            double cos = Math.Abs(Math.Cos(radians)), sin = Math.Abs(Math.Sin(radians));
            return ((width * cos + height * sin) / 2, (width * sin + height * cos) / 2);
        }

        /// <summary>The squares of 2^shift blocks that the view may touch, both ends included.</summary>
        internal (long Left, long Top, long Right, long Bottom) Squares(int shift)
        {
            var (x, z) = Reach(Width * blocksPerPixel, Height * blocksPerPixel, rotation);
            Block first = centre.Moved(-x, -z).Block, last = centre.Moved(x, z).Block;
            return (first.X >> shift, first.Z >> shift, last.X >> shift, last.Z >> shift);
        }

        /// <summary>Where a rectangle of such squares lies before the map is turned. Edges are whole pixels, so neighbours meet.</summary>
        internal MapRect Place(int shift, long x, long z, int columns = 1, int rows = 1)
        {
            var (left, top) = Unturned(new Block(x << shift, z << shift));
            var (right, bottom) = Unturned(new Block((x + columns) << shift, (z + rows) << shift));
            return new MapRect(left, top, right - left, bottom - top);
        }

        private (double X, double Y) Unturned(Block corner)
        {
            var (dx, dz) = new WorldPosition(corner).OffsetFrom(centre);
            return (Math.Floor(Width / 2.0 + dx / blocksPerPixel + 0.5), Math.Floor(Height / 2.0 + dz / blocksPerPixel + 0.5));
        }

        private WorldPosition Shifted(double dx, double dy, double metresPerPixel)
        {
            var (x, z) = Turned(dx * metresPerPixel, dy * metresPerPixel, -rotation);
            return centre.Moved(x, z);
        }
    }

    /// <summary>A rectangle of pixels.</summary>
    public readonly struct MapRect : IEquatable<MapRect>
    {
        public MapRect(double X, double Y, double Width, double Height) =>
            (this.X, this.Y, this.Width, this.Height) = (X, Y, Width, Height);

        public double X { get; init; }
        public double Y { get; init; }
        public double Width { get; init; }
        public double Height { get; init; }

        private (double, double, double, double) Fields => (X, Y, Width, Height);
        public void Deconstruct(out double X, out double Y, out double Width, out double Height) =>
            (X, Y, Width, Height) = (this.X, this.Y, this.Width, this.Height);
        public bool Equals(MapRect other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is MapRect it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(MapRect) + Fields;
        public static bool operator ==(MapRect one, MapRect other) => one.Equals(other);
        public static bool operator !=(MapRect one, MapRect other) => !one.Equals(other);
    }
}
