#nullable enable
using System;

namespace Vastmap
{
    // These structs cross to the library as they are: their fields are those of vastmap.h, in order.

    /// <summary>One square metre of the world. X grows to the right and Z down the map.</summary>
    public readonly struct Block : IEquatable<Block>
    {
        public Block(long X, long Z) => (this.X, this.Z) = (X, Z);

        public long X { get; init; }
        public long Z { get; init; }

        /// <summary>Blocks lie within plus and minus this on both axes.</summary>
        public const long Limit = 1L << 62;

        /// <summary>The chunk that holds this block, given <see cref="World.ChunkSize"/>.</summary>
        public ChunkCoord Chunk(int chunkSize) => new(DivideDown(X, chunkSize), DivideDown(Z, chunkSize));

        private static long DivideDown(long value, long size) => value / size - (value % size < 0 ? 1 : 0);

        private (long, long) Fields => (X, Z);
        public void Deconstruct(out long X, out long Z) => (X, Z) = (this.X, this.Z);
        public bool Equals(Block other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Block it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Block) + Fields;
        public static bool operator ==(Block one, Block other) => one.Equals(other);
        public static bool operator !=(Block one, Block other) => !one.Equals(other);
    }

    /// <summary>A chunk's place: its top-left block divided by the chunk size.</summary>
    public readonly struct ChunkCoord : IEquatable<ChunkCoord>
    {
        public ChunkCoord(long X, long Z) => (this.X, this.Z) = (X, Z);

        public long X { get; init; }
        public long Z { get; init; }

        private (long, long) Fields => (X, Z);
        public void Deconstruct(out long X, out long Z) => (X, Z) = (this.X, this.Z);
        public bool Equals(ChunkCoord other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is ChunkCoord it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(ChunkCoord) + Fields;
        public static bool operator ==(ChunkCoord one, ChunkCoord other) => one.Equals(other);
        public static bool operator !=(ChunkCoord one, ChunkCoord other) => !one.Equals(other);
    }

    /// <summary>
    /// A point Dx and Dz metres from a block's top-left corner, as exact at the edge of the world as at
    /// its origin. The offsets may be any size, so the block can be a game's floating origin.
    /// </summary>
    public readonly struct WorldPosition : IEquatable<WorldPosition>
    {
        public WorldPosition(Block Block, double Dx = 0, double Dz = 0) =>
            (this.Block, this.Dx, this.Dz) = (Block, Dx, Dz);

        public Block Block { get; init; }
        public double Dx { get; init; }
        public double Dz { get; init; }

        /// <summary>The point that many metres away, in its own block. It stops at the world's edge.</summary>
        public WorldPosition Moved(double dx, double dz)
        {
            var (x, restX) = MoveAxis(Block.X, Dx + dx);
            var (z, restZ) = MoveAxis(Block.Z, Dz + dz);
            return new(new Block(x, z), restX, restZ);
        }

        /// <summary>Metres from <paramref name="origin"/> to this point.</summary>
        public (double X, double Z) OffsetFrom(WorldPosition origin) => (
            Difference(Block.X, origin.Block.X) + (Dx - origin.Dx), Difference(Block.Z, origin.Block.Z) + (Dz - origin.Dz));

        private static double Difference(long to, long from) =>
            to < from ? -Difference(from, to) : unchecked((ulong)(to - from));

        private static (long Block, double Fraction) MoveAxis(long block, double metres)
        {
            const double AlmostOne = 1 - 1.0 / (1L << 53);
            if (!double.IsFinite(metres))
                throw new ArgumentOutOfRangeException(nameof(metres), metres, "An offset must be finite.");
            double whole = Math.Floor(Math.Clamp(metres, -1e19, 1e19));
            // A decimal holds the sum exactly, where a long would overflow.
            decimal moved = block + Math.Sign(whole) * (decimal)(ulong)Math.Abs(whole);
            if (moved > Block.Limit) return (Block.Limit, AlmostOne);
            if (moved < -Block.Limit) return (-Block.Limit, 0);
            return ((long)moved, Math.Min(metres - whole, AlmostOne));
        }

        private (Block, double, double) Fields => (Block, Dx, Dz);
        public void Deconstruct(out Block Block, out double Dx, out double Dz) =>
            (Block, Dx, Dz) = (this.Block, this.Dx, this.Dz);
        public bool Equals(WorldPosition other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is WorldPosition it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(WorldPosition) + Fields;
        public static bool operator ==(WorldPosition one, WorldPosition other) => one.Equals(other);
        public static bool operator !=(WorldPosition one, WorldPosition other) => !one.Equals(other);
    }

    /// <summary>
    /// A rectangle of samples. One sample stands for 2^Level by 2^Level blocks, and X and Z are the
    /// indices of the top-left one.
    /// </summary>
    public readonly struct Region : IEquatable<Region>
    {
        public Region(long X, long Z, int Width, int Height, int Level = 0) =>
            (this.X, this.Z, this.Width, this.Height, this.Level) = (X, Z, Width, Height, Level);

        public long X { get; init; }
        public long Z { get; init; }
        public int Width { get; init; }
        public int Height { get; init; }
        public int Level { get; init; }

        public const int MaxLevel = 40;

        /// <summary>The region whose top-left sample stands for the square that holds a block.</summary>
        public static Region FromBlock(Block from, int width, int height, int level = 0) =>
            new(from.X >> level, from.Z >> level, width, height, level);

        private (long, long, int, int, int) Fields => (X, Z, Width, Height, Level);
        public void Deconstruct(out long X, out long Z, out int Width, out int Height, out int Level) =>
            (X, Z, Width, Height, Level) = (this.X, this.Z, this.Width, this.Height, this.Level);
        public bool Equals(Region other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Region it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Region) + Fields;
        public static bool operator ==(Region one, Region other) => one.Equals(other);
        public static bool operator !=(Region one, Region other) => !one.Equals(other);
    }

    /// <summary>A size in metres.</summary>
    public readonly struct Extent : IEquatable<Extent>
    {
        public Extent(double Width, double Height, double Depth) =>
            (this.Width, this.Height, this.Depth) = (Width, Height, Depth);

        public double Width { get; init; }
        public double Height { get; init; }
        public double Depth { get; init; }

        private (double, double, double) Fields => (Width, Height, Depth);
        public void Deconstruct(out double Width, out double Height, out double Depth) =>
            (Width, Height, Depth) = (this.Width, this.Height, this.Depth);
        public bool Equals(Extent other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Extent it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Extent) + Fields;
        public static bool operator ==(Extent one, Extent other) => one.Equals(other);
        public static bool operator !=(Extent one, Extent other) => !one.Equals(other);
    }

    /// <summary>A colour in sRGB.</summary>
    public readonly struct Rgb : IEquatable<Rgb>
    {
        public Rgb(byte R, byte G, byte B) => (this.R, this.G, this.B) = (R, G, B);

        public byte R { get; init; }
        public byte G { get; init; }
        public byte B { get; init; }

        private (byte, byte, byte) Fields => (R, G, B);
        public void Deconstruct(out byte R, out byte G, out byte B) => (R, G, B) = (this.R, this.G, this.B);
        public bool Equals(Rgb other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Rgb it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Rgb) + Fields;
        public static bool operator ==(Rgb one, Rgb other) => one.Equals(other);
        public static bool operator !=(Rgb one, Rgb other) => !one.Equals(other);
    }
}
