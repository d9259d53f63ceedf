#nullable enable
using System;
using System.Collections.Generic;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>A square of blocks with everything on it. It is plain data, with nothing to dispose of.</summary>
    public sealed class Chunk
    {
        private readonly World world;
        private readonly byte[] biomeIds;

        internal Chunk(World world, nint chunk)
        {
            Check(vastmap_chunk_info(chunk, out var info));
            (this.world, Coord, Origin, Size) = (world, info.Coord, info.Origin, info.Size);
            biomeIds = ReadBytes(info.Biomes, Size * Size);
            Plants = Read(info.Plants, info.PlantCount, (Native.Plant it) => new Plant(
                it.Id, world.Species[it.Species], it.X, it.Z, it.Size, it.Yaw, it.Spacing));
            SpawnPlots = Read(info.SpawnPlots, info.SpawnPlotCount, (Native.SpawnPlot it) => new SpawnPlot(
                it.X, it.Z, world.BiomeById(it.Biome), it.Weight));
            Check(vastmap_chunk_features(chunk, out var places));
            Places = Read(places.First, places.Count, (Native.Place it) => new Place(
                Text(it.Kind), Text(it.Name), it.At, it.Radius, it.Richness, Text(it.Data)));
            Roads = Read<Native.RoadPiece, RoadPiece>(places.Roads, places.RoadCount, RoadPiece.Of);
            Buildings = Read<Native.Building, Building>(places.Buildings, places.BuildingCount, Building.Of);
            (Surface, Section) = (Vastmap.Surface.Of(chunk, info), Vastmap.Section.Of(chunk, info));
        }

        public ChunkCoord Coord { get; }
        /// <summary>The top-left block.</summary>
        public Block Origin { get; }
        /// <summary>Blocks on a side.</summary>
        public int Size { get; }
        /// <summary>Row by row, after small patches were removed.</summary>
        public ReadOnlySpan<byte> BiomeIds => biomeIds;
        /// <summary>In order of id.</summary>
        public IReadOnlyList<Plant> Plants { get; }
        /// <summary>Row by row.</summary>
        public IReadOnlyList<SpawnPlot> SpawnPlots { get; }
        /// <summary>Those whose centres lie in it.</summary>
        public IReadOnlyList<Place> Places { get; }
        /// <summary>Each step of a road or a street is in exactly one chunk.</summary>
        public IReadOnlyList<RoadPiece> Roads { get; }
        /// <summary>In order of id, in a world with or without relief.</summary>
        public IReadOnlyList<Building> Buildings { get; }
        /// <summary>Heights, water, blends and buildings, in a world that has relief.</summary>
        public Surface? Surface { get; }
        /// <summary>Blocks and structures, in a world that is seen from the side.</summary>
        public Section? Section { get; }

        /// <summary>The biome of a block, or null if it lies in another chunk.</summary>
        public Biome? BiomeAt(Block at) => at.Chunk(Size) == Coord
            ? world.BiomeById(biomeIds[(at.Z - Origin.Z) * Size + (at.X - Origin.X)])
            : null;

        /// <summary>Where in the world one of this chunk's plants stands.</summary>
        public WorldPosition PositionOf(Plant plant) => new WorldPosition(Origin).Moved(plant.X, plant.Z);
    }

    /// <summary>One plant, rock or other fixed thing.</summary>
    public readonly struct Plant : IEquatable<Plant>
    {
        public Plant(uint Id, Species Species, double X, double Z, Extent Size, double Yaw, double Spacing) =>
            (this.Id, this.Species, this.X, this.Z, this.Size, this.Yaw, this.Spacing) =
                (Id, Species, X, Z, Size, Yaw, Spacing);

        /// <summary>Unique within its chunk, and the same on every run.</summary>
        public uint Id { get; init; }
        public Species Species { get; init; }
        /// <summary>Metres from the chunk's left edge.</summary>
        public double X { get; init; }
        /// <summary>Metres from the chunk's top edge.</summary>
        public double Z { get; init; }
        public Extent Size { get; init; }
        /// <summary>Radians, from +X toward +Z.</summary>
        public double Yaw { get; init; }
        /// <summary>No other generated plant is closer than this many metres.</summary>
        public double Spacing { get; init; }

        private (uint, Species, double, double, Extent, double, double) Fields =>
            (Id, Species, X, Z, Size, Yaw, Spacing);
        public void Deconstruct(
            out uint Id, out Species Species, out double X, out double Z, out Extent Size, out double Yaw,
            out double Spacing) =>
            (Id, Species, X, Z, Size, Yaw, Spacing) =
                (this.Id, this.Species, this.X, this.Z, this.Size, this.Yaw, this.Spacing);
        public bool Equals(Plant other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Plant it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Plant) + Fields;
        public static bool operator ==(Plant one, Plant other) => one.Equals(other);
        public static bool operator !=(Plant one, Plant other) => !one.Equals(other);
    }

    /// <summary>A plot on which animals can appear. X and Z count plots, and are its identity.</summary>
    public readonly struct SpawnPlot : IEquatable<SpawnPlot>
    {
        public SpawnPlot(long X, long Z, Biome Biome, double Weight) =>
            (this.X, this.Z, this.Biome, this.Weight) = (X, Z, Biome, Weight);

        public long X { get; init; }
        public long Z { get; init; }
        public Biome Biome { get; init; }
        /// <summary>The sum of its biome's animal weights.</summary>
        public double Weight { get; init; }

        private (long, long, Biome, double) Fields => (X, Z, Biome, Weight);
        public void Deconstruct(out long X, out long Z, out Biome Biome, out double Weight) =>
            (X, Z, Biome, Weight) = (this.X, this.Z, this.Biome, this.Weight);
        public bool Equals(SpawnPlot other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is SpawnPlot it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(SpawnPlot) + Fields;
        public static bool operator ==(SpawnPlot one, SpawnPlot other) => one.Equals(other);
        public static bool operator !=(SpawnPlot one, SpawnPlot other) => !one.Equals(other);
    }

    /// <summary>One of the places that a world file scatters. Its name is empty in a world without names.</summary>
    /// <param name="Radius">Within this many blocks, no plant is generated but those that it scatters.</param>
    /// <param name="Richness">How many of those there are, if all of them find room.</param>
    public sealed record Place(string Kind, string Name, Block At, int Radius, int Richness, string Data);
}
