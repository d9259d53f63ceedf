#nullable enable
using System;

using System.Runtime.InteropServices;
using System.Text;

namespace Vastmap
{
    /// <summary>vastmap.h in C#. It has no unsafe code, so a game's project needs no setting for it.</summary>
    internal static partial class Native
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
        [DllImport(Name)] public static extern VastmapStatus vastmap_chunk_features(nint chunk, out Places result);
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

        [DllImport(Name)] public static extern VastmapStatus vastmap_loader_update_around(
            LoaderHandle loader, ref WorldPosition foci, nint count, out Changes result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_loader_prefetch(
            LoaderHandle loader, WorldPosition[] places, nint count);
        [DllImport(Name)] public static extern VastmapStatus vastmap_loader_is_ready(
            LoaderHandle loader, WorldPosition at, out byte result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_loader_ground(
            LoaderHandle loader, WorldPosition at, out Ground result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_loader_cast_ray(LoaderHandle loader, Ray ray, out Hit result);

        [DllImport(Name)] public static extern VastmapStatus vastmap_world_ground(
            WorldHandle world, WorldPosition at, out Ground result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_world_cast_ray(WorldHandle world, Ray ray, out Hit result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_world_find_safe_place(
            WorldHandle world, Block around, int within, out Block result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_world_set_memory_budget(WorldHandle world, nint bytes);
        [DllImport(Name)] public static extern VastmapStatus vastmap_world_memory_used(WorldHandle world, out nint result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_world_patch(
            WorldHandle world, PatchCoord coord, out PatchHandle result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_world_patch_with_plants(
            WorldHandle world, PatchCoord coord, double minHeight, out PatchHandle result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_patch_info(nint patch, out PatchInfo result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_patch_ground(
            PatchHandle patch, WorldPosition at, out Ground result);
        [DllImport(Name)] private static extern void vastmap_patch_free(nint patch);

        [DllImport(Name)] public static extern TerrainSettings vastmap_terrain_default_settings();
        [DllImport(Name)] public static extern VastmapStatus vastmap_terrain_new(
            WorldHandle world, TerrainSettings settings, out TerrainHandle result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_terrain_update_around(
            TerrainHandle terrain, ref WorldPosition foci, nint count, out TerrainChanges result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_terrain_prefetch(
            TerrainHandle terrain, WorldPosition[] places, nint count);
        [DllImport(Name)] public static extern VastmapStatus vastmap_terrain_is_ready(
            TerrainHandle terrain, WorldPosition at, out byte result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_terrain_patch_at(
            TerrainHandle terrain, Block at, out PatchHandle result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_terrain_morph_range(
            TerrainHandle terrain, int level, out MorphRange result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_terrain_set_edits(TerrainHandle terrain, EditsHandle edits);
        [DllImport(Name)] public static extern VastmapStatus vastmap_terrain_follow_edits(
            TerrainHandle terrain, LoaderHandle loader);
        [DllImport(Name)] private static extern void vastmap_terrain_free(nint terrain);

        [DllImport(Name)] public static extern VastmapStatus vastmap_population_new(
            WorldHandle world, ulong randomSeed, out PopulationHandle result);
        [DllImport(Name)] public static extern VastmapStatus vastmap_population_update(
            PopulationHandle population, double seconds, WorldPosition explorer, LoaderHandle loader);
        [DllImport(Name)] public static extern VastmapStatus vastmap_population_update_around(
            PopulationHandle population, double seconds, ref WorldPosition explorers, nint count, LoaderHandle loader);
        [DllImport(Name)] public static extern VastmapStatus vastmap_population_poses(PopulationHandle population, out Items result);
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

        /// <summary>Like <see cref="Check"/>, but false for NotFound.</summary>
        public static bool IsFound(VastmapStatus status)
        {
            if (status != VastmapStatus.NotFound) Check(status);
            return status == VastmapStatus.Ok;
        }

        public static string Text(nint text) => Marshal.PtrToStringUTF8(text) ?? "";

        public static byte[] Utf8(string text) => text.Contains('\0')
            ? throw new VastmapException(VastmapStatus.BadText, "text cannot hold a NUL character")
            : Encoding.UTF8.GetBytes(text + '\0');

        /// <summary>Copies a list out of the library's memory. Keep its owner alive until this returns.</summary>
        public static TResult[] Read<T, TResult>(nint first, nint count, Func<T, TResult> convert) where T : struct
        {
            var items = SpanOf<T>(first, count);
            var results = count == 0 ? Array.Empty<TResult>() : new TResult[count];
            for (int i = 0; i < results.Length; i++) results[i] = convert(items[i]);
            return results;
        }

        /// <summary>The same for items that need no conversion.</summary>
        public static T[] Copy<T>(nint first, nint count) where T : struct => SpanOf<T>(first, count).ToArray();

        private static Span<T> SpanOf<T>(nint first, nint count) where T : struct =>
            count == 0 ? default : MemoryMarshal.Cast<byte, T>(ReadBytes(first, (int)count * Marshal.SizeOf<T>()));

        public static byte[] ReadBytes(nint first, int count)
        {
            var bytes = new byte[count];
            Marshal.Copy(first, bytes, 0, count);
            return bytes;
        }

        public abstract class Handle : SafeHandle
        {
            private readonly Action<nint> free;

            protected Handle(Action<nint> free) : base(IntPtr.Zero, ownsHandle: true) => this.free = free;

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                free(handle);
                return true;
            }
        }

        public sealed class WorldHandle : Handle { public WorldHandle() : base(vastmap_world_free) { } }
        public sealed class ChunkHandle : Handle { public ChunkHandle() : base(vastmap_chunk_free) { } }
        public sealed class RoadsHandle : Handle { public RoadsHandle() : base(vastmap_roads_free) { } }
        public sealed class FeaturesHandle : Handle { public FeaturesHandle() : base(vastmap_features_free) { } }
        public sealed class EditsHandle : Handle { public EditsHandle() : base(vastmap_edits_free) { } }
        public sealed class PopulationHandle : Handle { public PopulationHandle() : base(vastmap_population_free) { } }
        public sealed class PatchHandle : Handle { public PatchHandle() : base(vastmap_patch_free) { } }
        public sealed class TerrainHandle : Handle { public TerrainHandle() : base(vastmap_terrain_free) { } }

        public sealed class LoaderHandle : Handle
        {
            public LoaderHandle() : base(vastmap_loader_free) { }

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
}
