#nullable enable
using System;

namespace Vastmap;

// These structs cross to the library as they are: their fields are those of vastmap.h, in order.

/// <summary>One square metre of the world. X grows to the right and Z down the map.</summary>
public readonly record struct Block(long X, long Z)
{
    /// <summary>Blocks lie within plus and minus this on both axes.</summary>
    public const long Limit = 1L << 62;

    /// <summary>The chunk that holds this block, given <see cref="World.ChunkSize"/>.</summary>
    public ChunkCoord Chunk(int chunkSize) => new(DivideDown(X, chunkSize), DivideDown(Z, chunkSize));

    private static long DivideDown(long value, long size) => value / size - (value % size < 0 ? 1 : 0);
}

/// <summary>A chunk's place: its top-left block divided by the chunk size.</summary>
public readonly record struct ChunkCoord(long X, long Z);

/// <summary>
/// A point Dx and Dz metres from a block's top-left corner, as exact at the edge of the world as at
/// its origin. The offsets may be any size, so the block can be a game's floating origin.
/// </summary>
public readonly record struct WorldPosition(Block Block, double Dx = 0, double Dz = 0)
{
    /// <summary>The point that many metres away, in its own block. It stops at the world's edge.</summary>
    public WorldPosition Moved(double dx, double dz)
    {
        var (x, restX) = MoveAxis(Block.X, Dx + dx);
        var (z, restZ) = MoveAxis(Block.Z, Dz + dz);
        return new(new Block(x, z), restX, restZ);
    }

    /// <summary>Metres from <paramref name="origin"/> to this point.</summary>
    public (double X, double Z) OffsetFrom(WorldPosition origin) => (
        (double)((Int128)Block.X - origin.Block.X) + (Dx - origin.Dx),
        (double)((Int128)Block.Z - origin.Block.Z) + (Dz - origin.Dz));

    private static (long Block, double Fraction) MoveAxis(long block, double metres)
    {
        if (!double.IsFinite(metres))
            throw new ArgumentOutOfRangeException(nameof(metres), metres, "An offset must be finite.");
        double whole = Math.Floor(Math.Clamp(metres, -1e19, 1e19)), almostOne = Math.BitDecrement(1.0);
        Int128 moved = block + (Int128)whole;
        if (moved > Block.Limit) return (Block.Limit, almostOne);
        if (moved < -Block.Limit) return (-Block.Limit, 0);
        return ((long)moved, Math.Min(metres - whole, almostOne));
    }
}

/// <summary>
/// A rectangle of samples. One sample stands for 2^Level by 2^Level blocks, and X and Z are the
/// indices of the top-left one.
/// </summary>
public readonly record struct Region(long X, long Z, int Width, int Height, int Level = 0)
{
    public const int MaxLevel = 40;

    /// <summary>The region whose top-left sample stands for the square that holds a block.</summary>
    public static Region FromBlock(Block from, int width, int height, int level = 0) =>
        new(from.X >> level, from.Z >> level, width, height, level);
}

/// <summary>A size in metres.</summary>
public readonly record struct Extent(double Width, double Height, double Depth);

/// <summary>A colour in sRGB.</summary>
public readonly record struct Rgb(byte R, byte G, byte B);
