#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>A patch's place: its top-left block divided by its size. One of level L has quads of 2^L blocks.</summary>
    public readonly struct PatchCoord : IEquatable<PatchCoord>
    {
        public PatchCoord(long X, long Z, int Level = 0) => (this.X, this.Z, this.Level) = (X, Z, Level);

        public long X { get; init; }
        public long Z { get; init; }
        public int Level { get; init; }

        /// <summary>The patch of a level that holds a block.</summary>
        public static PatchCoord Holding(Block at, int level) => new(at.X >> (level + 5), at.Z >> (level + 5), level);

        private (long, long, int) Fields => (X, Z, Level);
        public void Deconstruct(out long X, out long Z, out int Level) => (X, Z, Level) = (this.X, this.Z, this.Level);
        public bool Equals(PatchCoord other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is PatchCoord it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(PatchCoord) + Fields;
        public static bool operator ==(PatchCoord one, PatchCoord other) => one.Equals(other);
        public static bool operator !=(PatchCoord one, PatchCoord other) => !one.Equals(other);
    }

    /// <summary>
    /// A mesh of 32 by 32 quads of ground, with its water and what stands on it. It is plain data, with nothing to
    /// dispose of. Its arrays of vertices are parallel: 33 by 33 row by row, and then the hem of its skirt.
    /// </summary>
    public sealed class Patch
    {
        public const int Quads = 32;

        private static ushort[]? triangles;

        internal Patch(World world, nint patch)
        {
            Check(vastmap_patch_info(patch, out var info));
            (Coord, Origin, Size) = (info.Coord, info.Origin, info.Size);
            Positions = Copy<Vector3>(info.Positions, info.VertexCount);
            Normals = Copy<Vector3>(info.Normals, info.VertexCount);
            MorphHeights = Copy<float>(info.MorphHeights, info.VertexCount);
            Blends = ReadBytes(info.Blends, 8 * (int)info.VertexCount);
            Roads = ReadBytes(info.Roads, (int)info.VertexCount);
            Colors = ReadBytes(info.Colors, 4 * (int)info.VertexCount);
            Triangles = triangles ??= Copy<ushort>(info.Triangles, 3 * info.TriangleCount);
            WaterPositions = Copy<Vector3>(info.WaterPositions, info.WaterVertexCount);
            WaterMorphHeights = Copy<float>(info.WaterMorphHeights, info.WaterVertexCount);
            WaterTriangles = Copy<ushort>(info.WaterTriangles, 3 * info.WaterTriangleCount);
            Plants = Read(info.Plants, info.PlantCount, (Native.FarPlant it) => new FarPlant(world, it));
            Buildings = Read<Native.Building, Building>(info.Buildings, info.BuildingCount, Building.Of);
            Bridges = Read<Native.RoadPiece, RoadPiece>(info.Bridges, info.BridgeCount, RoadPiece.Of);
        }

        public PatchCoord Coord { get; }
        /// <summary>The top-left block, from which all positions count.</summary>
        public Block Origin { get; }
        /// <summary>Metres on a side.</summary>
        public double Size { get; }
        /// <summary>Metres from its left edge, above sea level, and from its top edge.</summary>
        public Vector3[] Positions { get; }
        public Vector3[] Normals { get; }
        /// <summary>The heights that put each vertex on the triangles of the next coarser level.</summary>
        public float[] MorphHeights { get; }
        /// <summary>For each vertex, its four strongest biomes and then their weights out of 255.</summary>
        public byte[] Blends { get; }
        /// <summary>How much of the ground around each vertex is road, from 0 to 255.</summary>
        public byte[] Roads { get; }
        /// <summary>For each vertex, red, green and blue in sRGB, and 255.</summary>
        public byte[] Colors { get; }
        /// <summary>Three indices each, anticlockwise from outside. All patches share this array, so do not change it.</summary>
        public ushort[] Triangles { get; }
        /// <summary>33 by 33 vertices, or none in a dry patch.</summary>
        public Vector3[] WaterPositions { get; }
        public float[] WaterMorphHeights { get; }
        public ushort[] WaterTriangles { get; }
        public IReadOnlyList<FarPlant> Plants { get; }
        /// <summary>Over level 0, Y is the mesh's height at a building's centre.</summary>
        public IReadOnlyList<Building> Buildings { get; }
        public IReadOnlyList<RoadPiece> Bridges { get; }
    }

    /// <summary>A plant that stands on a patch.</summary>
    public readonly struct FarPlant
    {
        internal FarPlant(World world, Native.FarPlant it)
        {
            (Id, Species, Position) = (it.Id, world.Species[it.Species], it.Position);
            (MorphHeight, Size, Yaw) = (it.MorphHeight, it.Size, it.Yaw);
        }

        /// <summary>Its id in the chunk that holds it.</summary>
        public uint Id { get; }
        public Species Species { get; }
        /// <summary>Metres from the patch's left edge, above sea level, and from its top edge.</summary>
        public Vector3 Position { get; }
        /// <summary>Its height once the patch has morphed.</summary>
        public float MorphHeight { get; }
        /// <summary>Width, height and depth in metres.</summary>
        public Vector3 Size { get; }
        /// <summary>Radians, from +X toward +Z.</summary>
        public float Yaw { get; }
    }
}
