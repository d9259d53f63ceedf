#nullable enable
using System;
using System.Collections.Generic;
using static Vastmap.Native;

namespace Vastmap;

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
        Check(vastmap_chunk_places(chunk, out var places));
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
/// <param name="Id">Unique within its chunk, and the same on every run.</param>
/// <param name="X">Metres from the chunk's left edge.</param>
/// <param name="Z">Metres from the chunk's top edge.</param>
/// <param name="Yaw">Radians, from +X toward +Z.</param>
/// <param name="Spacing">No other generated plant is closer than this many metres.</param>
public readonly record struct Plant(
    uint Id, Species Species, double X, double Z, Extent Size, double Yaw, double Spacing);

/// <summary>A plot on which animals can appear. X and Z count plots, and are its identity.</summary>
/// <param name="Weight">The sum of its biome's animal weights.</param>
public readonly record struct SpawnPlot(long X, long Z, Biome Biome, double Weight);

/// <summary>One of the places that a world file scatters. Its name is empty in a world without names.</summary>
/// <param name="Radius">Within this many blocks, no plant is generated but those that it scatters.</param>
/// <param name="Richness">How many of those there are, if all of them find room.</param>
public sealed record Place(string Kind, string Name, Block At, int Radius, int Richness, string Data);
