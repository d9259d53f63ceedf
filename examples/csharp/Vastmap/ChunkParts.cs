#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>The ground of a chunk with relief. Lists run row by row.</summary>
    /// <param name="Heights">Metres above sea level, with one more row and column than the chunk has blocks.</param>
    /// <param name="Water">The depth of water over each height.</param>
    /// <param name="Blends">For each block, its four strongest biomes and then their weights out of 255.</param>
    /// <param name="PlantHeights">For each of the chunk's plants, the height that it stands on.</param>
    public sealed record Surface(
        IReadOnlyList<double> Heights, IReadOnlyList<Vector3> Normals, IReadOnlyList<double> Water,
        IReadOnlyList<byte> Blends, IReadOnlyList<double> PlantHeights, IReadOnlyList<Building> Buildings)
    {
        internal static Surface? Of(nint chunk, ChunkInfo info)
        {
            if (vastmap_chunk_surface(chunk, out var found) != VastmapStatus.Ok) return null;
            int corners = (info.Size + 1) * (info.Size + 1);
            return new Surface(
                Copy<double>(found.Heights, corners),
                Copy<Vector3>(found.Normals, corners),
                Copy<double>(found.Water, corners),
                ReadBytes(found.Blends, 8 * info.Size * info.Size),
                Copy<double>(found.PlantHeights, info.PlantCount),
                Read<Native.Building, Building>(found.Buildings, found.BuildingCount, Building.Of));
        }
    }

    /// <summary>X and Z are metres from the chunk's corner to its centre; Y is the lowest ground under it.</summary>
    public readonly struct Building : IEquatable<Building>
    {
        public Building(uint Id, string Kind, double X, double Y, double Z, Extent Size, double Yaw) =>
            (this.Id, this.Kind, this.X, this.Y, this.Z, this.Size, this.Yaw) = (Id, Kind, X, Y, Z, Size, Yaw);

        public uint Id { get; init; }
        public string Kind { get; init; }
        public double X { get; init; }
        public double Y { get; init; }
        public double Z { get; init; }
        public Extent Size { get; init; }
        public double Yaw { get; init; }

        internal static Building Of(Native.Building it) => new(it.Id, it.Kind.ToString(), it.X, it.Y, it.Z, it.Size, it.Yaw);

        private (uint, string, double, double, double, Extent, double) Fields => (Id, Kind, X, Y, Z, Size, Yaw);
        public void Deconstruct(
            out uint Id, out string Kind, out double X, out double Y, out double Z, out Extent Size, out double Yaw) =>
            (Id, Kind, X, Y, Z, Size, Yaw) = (this.Id, this.Kind, this.X, this.Y, this.Z, this.Size, this.Yaw);
        public bool Equals(Building other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Building it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Building) + Fields;
        public static bool operator ==(Building one, Building other) => one.Equals(other);
        public static bool operator !=(Building one, Building other) => !one.Equals(other);
    }

    /// <summary>The block ids of a chunk seen from the side, row by row, and the structures centred in it.</summary>
    public sealed record Section(IReadOnlyList<byte> Blocks, IReadOnlyList<Structure> Structures)
    {
        internal static Section? Of(nint chunk, ChunkInfo info)
        {
            if (vastmap_chunk_section(chunk, out var found) != VastmapStatus.Ok) return null;
            return new Section(
                ReadBytes(found.Blocks, info.Size * info.Size),
                Read(found.Structures, found.StructureCount, (Native.Structure it) => new Structure(
                    it.Name.ToString(), it.At, it.From, it.Width, it.Height)));
        }
    }

    /// <summary>At is its centre. It changes nothing outside the rectangle whose top-left block is From.</summary>
    public readonly struct Structure : IEquatable<Structure>
    {
        public Structure(string Name, Block At, Block From, int Width, int Height) =>
            (this.Name, this.At, this.From, this.Width, this.Height) = (Name, At, From, Width, Height);

        public string Name { get; init; }
        public Block At { get; init; }
        public Block From { get; init; }
        public int Width { get; init; }
        public int Height { get; init; }

        private (string, Block, Block, int, int) Fields => (Name, At, From, Width, Height);
        public void Deconstruct(out string Name, out Block At, out Block From, out int Width, out int Height) =>
            (Name, At, From, Width, Height) = (this.Name, this.At, this.From, this.Width, this.Height);
        public bool Equals(Structure other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Structure it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Structure) + Fields;
        public static bool operator ==(Structure one, Structure other) => one.Equals(other);
        public static bool operator !=(Structure one, Structure other) => !one.Equals(other);
    }
}
