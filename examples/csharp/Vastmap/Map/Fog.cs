#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Vastmap.Map
{
    /// <summary>The ground that a player has seen, in squares of 8 blocks. Use it from one thread.</summary>
    public sealed class Fog
    {
        public const double MaxRadius = 4096;
        internal const int FinestShift = 3, CoarsestShift = Region.MaxLevel + 3;
        /// <summary>"fog1", which begins a saved fog.</summary>
        private const uint Signature = 0x31676F66;

        // For squares of 2^shift blocks, pages of 8 by 8 bits. A square is seen if any part of it is,
        // so a map at any zoom reads one bit for each square that it shows.
        private readonly Dictionary<(int Shift, long X, long Z), ulong> pages = new();

        /// <summary>Rises whenever more is revealed.</summary>
        public long Revision { get; private set; }

        /// <summary>Reveals the square that holds a place, and those centred within so many metres.</summary>
        public void Reveal(WorldPosition around, double radius)
        {
            if (radius is not (>= 0 and <= MaxRadius))
                throw new ArgumentOutOfRangeException(nameof(radius), radius, $"A radius is from 0 to {MaxRadius}.");
            const int Side = 1 << FinestShift;
            around = around.Moved(0, 0);
            long homeX = around.Block.X >> FinestShift, homeZ = around.Block.Z >> FinestShift;
            var home = new WorldPosition(new Block(homeX * Side, homeZ * Side), Side / 2, Side / 2);
            var (offsetX, offsetZ) = home.OffsetFrom(around);
            int reach = (int)(radius / Side) + 1;
            Mark(homeX, homeZ);
            for (int row = -reach; row <= reach; row++)
            {
                for (int column = -reach; column <= reach; column++)
                {
                    double dx = offsetX + column * Side, dz = offsetZ + row * Side;
                    if (dx * dx + dz * dz <= radius * radius) Mark(homeX + column, homeZ + row);
                }
            }
        }

        public bool IsRevealed(Block at) => IsSeen(FinestShift, at.X >> FinestShift, at.Z >> FinestShift);

        public void Save(Stream stream)
        {
            using var writer = new BinaryWriter(stream, Encoding.UTF8, leaveOpen: true);
            writer.Write(Signature);
            writer.Write(pages.Count);
            foreach (var ((shift, x, z), bits) in pages)
            {
                writer.Write((byte)shift);
                writer.Write(x);
                writer.Write(z);
                writer.Write(bits);
            }
        }

        /// <summary>Reads what <see cref="Save"/> wrote.</summary>
        public static Fog Load(Stream stream)
        {
            using var reader = new BinaryReader(stream, Encoding.UTF8, leaveOpen: true);
            if (reader.ReadUInt32() != Signature) throw new InvalidDataException("This is not a saved fog.");
            var fog = new Fog();
            for (uint left = reader.ReadUInt32(); left > 0; left--)
                fog.pages[(reader.ReadByte(), reader.ReadInt64(), reader.ReadInt64())] = reader.ReadUInt64();
            return fog;
        }

        /// <summary>Eight squares of a row from a multiple of 8, the leftmost in the lowest bit.</summary>
        internal byte SeenRun(int shift, long x, long z) =>
            (byte)(pages.GetValueOrDefault((shift, x >> 3, z >> 3)) >> (int)((z & 7) * 8));

        private bool IsSeen(int shift, long x, long z) => (SeenRun(shift, x, z) >> (int)(x & 7) & 1) != 0;

        private void Mark(long x, long z)
        {
            for (int shift = FinestShift; shift <= CoarsestShift && !IsSeen(shift, x, z); shift++, x >>= 1, z >>= 1)
            {
                var page = (shift, x >> 3, z >> 3);
                pages[page] = pages.GetValueOrDefault(page) | 1UL << (int)((z & 7) * 8 + (x & 7));
                Revision++;
            }
        }
    }
}
