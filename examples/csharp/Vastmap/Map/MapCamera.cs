#nullable enable
using System;

namespace Vastmap.Map;

/// <summary>
/// What a map looks at. Its centre is the floating origin: places are subtracted from it as whole
/// numbers first, so pixels are as exact at the edge of the world as at its middle.
/// </summary>
public sealed class MapCamera
{
    public const double Closest = 1.0 / 64, Furthest = 1L << Region.MaxLevel;

    private WorldPosition centre;
    private double blocksPerPixel = 1;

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
    public int Level => Math.Max(0, (int)Math.Round(Math.Log2(blocksPerPixel)));

    /// <summary>Drags the map by so many pixels.</summary>
    public void Pan(double dx, double dy) => centre = centre.Moved(-dx * blocksPerPixel, -dy * blocksPerPixel);

    /// <summary>Magnifies by a factor, keeping what is under a pixel where it is.</summary>
    public void ZoomAt(double x, double y, double factor)
    {
        double before = blocksPerPixel;
        BlocksPerPixel /= factor;
        double change = before - blocksPerPixel;
        centre = centre.Moved((x - Width / 2.0) * change, (y - Height / 2.0) * change);
    }

    public (double X, double Y) ToScreen(WorldPosition place)
    {
        var (dx, dz) = place.OffsetFrom(centre);
        return (Width / 2.0 + dx / blocksPerPixel, Height / 2.0 + dz / blocksPerPixel);
    }

    public WorldPosition ToWorld(double x, double y) =>
        centre.Moved((x - Width / 2.0) * blocksPerPixel, (y - Height / 2.0) * blocksPerPixel);

    /// <summary>The squares of 2^shift blocks that the view touches, both ends included.</summary>
    internal (long Left, long Top, long Right, long Bottom) Squares(int shift)
    {
        Block first = ToWorld(0, 0).Block, last = ToWorld(Width, Height).Block;
        return (first.X >> shift, first.Z >> shift, last.X >> shift, last.Z >> shift);
    }

    /// <summary>Where a rectangle of such squares lies. Edges are whole pixels, so neighbours meet.</summary>
    internal MapRect Place(int shift, long x, long z, int columns = 1, int rows = 1)
    {
        var (left, top) = ToScreen(new(new Block(x << shift, z << shift)));
        var (right, bottom) = ToScreen(new(new Block((x + columns) << shift, (z + rows) << shift)));
        (left, top) = (Math.Floor(left + 0.5), Math.Floor(top + 0.5));
        return new MapRect(left, top, Math.Floor(right + 0.5) - left, Math.Floor(bottom + 0.5) - top);
    }
}

/// <summary>A rectangle of pixels.</summary>
public readonly record struct MapRect(double X, double Y, double Width, double Height);
