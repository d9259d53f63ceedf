#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Vastmap;

/// <summary>vastmap.h in C#. It has no unsafe code, so a game's project needs no setting for it.</summary>
internal static class Native
{
    public const string Name = "vastmap";

    [DllImport(Name)] public static extern uint vastmap_abi_version();
    [DllImport(Name)] public static extern nint vastmap_version();
    [DllImport(Name)] private static extern nint vastmap_last_error();
    [DllImport(Name)] public static extern VastmapStatus vastmap_seed_parse(byte[] seed, out ulong result);

    [DllImport(Name)] public static extern VastmapStatus vastmap_world_preset(byte[] name, out WorldHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_load(
        byte[] fileName, ref byte bytes, nint length, out WorldHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_with_seed(
        WorldHandle world, ulong seed, out WorldHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_parameters(WorldHandle world, out Items result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_with_parameters(
        WorldHandle world, ParameterValue[] values, nint count, out WorldHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_info(WorldHandle world, out WorldInfo result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_sample(
        WorldHandle world, byte[] layer, Block at, out double result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_fill_ids(
        WorldHandle world, byte[] layer, Region region, ref byte result, nint capacity);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_fill_fixed(
        WorldHandle world, byte[] layer, Region region, ref int result, nint capacity);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_fill_rgba(
        WorldHandle world, byte[] layer, Region region, PlantStyle plants, ref byte result, nint capacity);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_labels(
        WorldHandle world, byte[] layer, out Items result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_start(WorldHandle world, out Block result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_markers(
        WorldHandle world, Block from, Block to, [Out] Marker[] result, nint capacity, out nint count);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_check_places(WorldHandle world);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_grow_sapling(
        WorldHandle world, Block at, [Out] TreeBlock[] result, nint capacity, out nint count);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_find(
        WorldHandle world, byte[] name, Block from, ulong within, out Found result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_find_where(
        WorldHandle world, byte[] formula, Block from, ulong within, out Found result);
    [DllImport(Name)] private static extern void vastmap_world_free(nint world);

    [DllImport(Name)] public static extern VastmapStatus vastmap_world_chunk(
        WorldHandle world, ChunkCoord coord, out ChunkHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_chunk_info(nint chunk, out ChunkInfo result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_chunk_surface(nint chunk, out Surface result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_chunk_places(nint chunk, out Places result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_chunk_section(nint chunk, out Section result);
    [DllImport(Name)] private static extern void vastmap_chunk_free(nint chunk);

    [DllImport(Name)] public static extern VastmapStatus vastmap_world_roads(
        WorldHandle world, Block from, Block to, out RoadsHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_roads_list(RoadsHandle roads, out Items result);
    [DllImport(Name)] private static extern void vastmap_roads_free(nint roads);

    [DllImport(Name)] public static extern VastmapStatus vastmap_world_features(
        WorldHandle world, Block from, Block to, out FeaturesHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_world_find_name(
        WorldHandle world, byte[] name, Block from, ulong within, out FeaturesHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_features_list(FeaturesHandle features, out Items result);
    [DllImport(Name)] private static extern void vastmap_features_free(nint features);

    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_new(WorldHandle world, out EditsHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_load(
        WorldHandle world, byte[] fileName, ref byte bytes, nint length, out EditsHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_add(EditsHandle edits, Edit edit);
    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_sculpt(EditsHandle edits, Sculpt sculpt);
    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_world(EditsHandle edits, out WorldHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_count(EditsHandle edits, out nint result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_json(EditsHandle edits, out Items result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_unknown_names(EditsHandle edits, out Items result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_edits_chunk(
        EditsHandle edits, ChunkCoord coord, out ChunkHandle result);
    [DllImport(Name)] private static extern void vastmap_edits_free(nint edits);

    [DllImport(Name)] public static extern VastmapStatus vastmap_reply_bytes(nint reply, byte[] bytes, nint length);
    [DllImport(Name)] public static extern VastmapStatus vastmap_reply_error(nint reply, byte[] reason);

    [DllImport(Name)] public static extern VastmapStatus vastmap_loader_new(
        WorldHandle world, int workers, out LoaderHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_loader_with_edits(
        EditsHandle edits, int workers, out LoaderHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_loader_with_storage(
        WorldHandle world, Storage storage, int workers, out LoaderHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_loader_update(
        LoaderHandle loader, WorldPosition focus, out Changes result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_loader_edit(
        LoaderHandle loader, Edit edit, out Items result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_loader_sculpt(
        LoaderHandle loader, Sculpt sculpt, out Items result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_loader_save(LoaderHandle loader);
    [DllImport(Name)] public static extern VastmapStatus vastmap_loader_copy_edits(
        LoaderHandle loader, out EditsHandle result);
    [DllImport(Name)] private static extern void vastmap_loader_free(nint loader);

    [DllImport(Name)] public static extern VastmapStatus vastmap_population_new(
        WorldHandle world, ulong randomSeed, out PopulationHandle result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_population_update(
        PopulationHandle population, double seconds, WorldPosition explorer, LoaderHandle loader);
    [DllImport(Name)] public static extern VastmapStatus vastmap_population_info(
        PopulationHandle population, out PopulationInfo result);
    [DllImport(Name)] public static extern VastmapStatus vastmap_population_set_persistent(
        PopulationHandle population, ulong id, [MarshalAs(UnmanagedType.U1)] bool persistent);
    [DllImport(Name)] public static extern VastmapStatus vastmap_population_remove(
        PopulationHandle population, ulong id);
    [DllImport(Name)] private static extern void vastmap_population_free(nint population);

    public static void Check(VastmapStatus status)
    {
        if (status != VastmapStatus.Ok) throw new VastmapException(status, Text(vastmap_last_error()));
    }

    public static string Text(nint text) => Marshal.PtrToStringUTF8(text) ?? "";

    public static byte[] Utf8(string text) => text.Contains('\0')
        ? throw new VastmapException(VastmapStatus.BadText, "text cannot hold a NUL character")
        : Encoding.UTF8.GetBytes(text + '\0');

    /// <summary>Copies a list out of the library's memory. Keep its owner alive until this returns.</summary>
    public static TResult[] Read<T, TResult>(nint first, nint count, Func<T, TResult> convert) where T : struct
    {
        var items = MemoryMarshal.Cast<byte, T>(ReadBytes(first, (int)count * Unsafe.SizeOf<T>()));
        var results = new TResult[count];
        for (int i = 0; i < results.Length; i++) results[i] = convert(items[i]);
        return results;
    }

    public static byte[] ReadBytes(nint first, int count)
    {
        var bytes = new byte[count];
        Marshal.Copy(first, bytes, 0, count);
        return bytes;
    }

    public readonly record struct WorldInfo(
        nint Kind, ulong Seed, int ChunkSize, int PlotSize,
        nint Layers, nint LayerCount, nint Biomes, nint BiomeCount, nint Species, nint SpeciesCount,
        nint MarkerNames, nint MarkerNameCount);
    public readonly record struct Layer(
        nint Name, nint Unit, double Scale, double Least, double Most,
        LayerEncoding Encoding, int FirstLevel, int LastLevel);
    public readonly record struct Biome(nint Name, nint Data, byte Id, Rgb Color);
    public readonly record struct Species(
        nint Name, nint Shape, nint Data, Extent Smallest, Extent Largest, double Speed, Rgb Color, byte IsAnimal);
    public readonly record struct Parameter(nint Name, nint About, double Value, double Min, double Max);
    public readonly record struct ParameterValue(nint Name, double Value);
    public readonly record struct ChunkInfo(
        ChunkCoord Coord, Block Origin, nint Biomes,
        nint Plants, nint PlantCount, nint SpawnPlots, nint SpawnPlotCount, int Size);
    public readonly record struct Plant(
        uint Id, int Species, double X, double Z, Extent Size, double Yaw, double Spacing);
    public readonly record struct Place(nint Kind, nint Name, nint Data, Block At, int Radius, int Richness);
    public readonly record struct RoadPiece(nint Kind, nint Points, nint PointCount, double Width, byte IsBridge);
    public readonly record struct Places(
        nint First, nint Count, nint Roads, nint RoadCount, nint Buildings, nint BuildingCount);
    public readonly record struct Feature(
        nint Kind, nint Name, nint Data, Block At, double Height, int Radius, int Richness);
    public readonly record struct Road(
        nint Kind, nint Name, nint Data, Block From, Block To, double Width,
        nint Points, nint PointCount, nint Bridges, nint BridgeCount);
    public readonly record struct Bridge(nint First, nint Last);
    public readonly record struct SpawnPlot(long X, long Z, double Weight, byte Biome);
    /// <summary>Each struct that is only a pointer and a count.</summary>
    public readonly record struct Items(nint First, nint Count);
    public readonly record struct Label(nint Name, byte Id, Rgb Color);
    public readonly record struct Marker(HeldName Name, Block At, int Radius);
    public readonly record struct Surface(
        nint Heights, nint Normals, nint Water, nint Blends, nint PlantHeights, nint Buildings, nint BuildingCount);
    public readonly record struct Building(HeldName Kind, double X, double Y, double Z, Extent Size, double Yaw, uint Id);
    public readonly record struct Section(nint Blocks, nint Structures, nint StructureCount);
    public readonly record struct Structure(HeldName Name, Block At, Block From, int Width, int Height);
    /// <summary>32 bytes of text that ends in NUL.</summary>
    public readonly record struct HeldName(long A, long B, long C, long D)
    {
        public override string ToString() =>
            Encoding.UTF8.GetString(MemoryMarshal.AsBytes<long>(new[] { A, B, C, D })).TrimEnd('\0');
    }
    public readonly record struct Changes(
        nint Loaded, nint LoadedCount, nint Unloaded, nint UnloadedCount, nint Pending, nint PendingCount,
        nint Errors, nint ErrorCount);
    public enum EditAction { Biome, Block, RemovePlants, Plant, Sapling, Restore }
    public readonly record struct Edit(EditAction Action, WorldPosition At, nint Name);
    public readonly record struct Storage(nint Context, nint Load, nint Save);
    public readonly record struct Animal(
        ulong Id, WorldPosition Position, double Heading, Extent Size, ChunkCoord Home,
        int Species, byte Persistent, byte Walking);
    public readonly record struct PopulationInfo(nint Animals, nint AnimalCount, AnimalRules Rules);

    public abstract class Handle : SafeHandle
    {
        private readonly Action<nint> free;

        protected Handle(Action<nint> free) : base(0, ownsHandle: true) => this.free = free;

        public override bool IsInvalid => handle == 0;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }

    public sealed class WorldHandle() : Handle(vastmap_world_free);
    public sealed class ChunkHandle() : Handle(vastmap_chunk_free);
    public sealed class RoadsHandle() : Handle(vastmap_roads_free);
    public sealed class FeaturesHandle() : Handle(vastmap_features_free);
    public sealed class EditsHandle() : Handle(vastmap_edits_free);
    public sealed class PopulationHandle() : Handle(vastmap_population_free);

    public sealed class LoaderHandle() : Handle(vastmap_loader_free)
    {
        /// <summary>The game's storage, if it has one. The loader calls it until it has been freed.</summary>
        public GCHandle Storage;

        protected override bool ReleaseHandle()
        {
            base.ReleaseHandle();
            if (Storage.IsAllocated) Storage.Free();
            return true;
        }
    }
}
