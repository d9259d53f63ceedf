#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>One infinite world: a checked world file and a seed. Threads may share one.</summary>
    public sealed class World : IDisposable
    {
        private readonly Dictionary<byte, Biome> biomesById;

        internal World(WorldHandle handle)
        {
            Handle = handle;
            Check(vastmap_world_info(handle, out var info));
            (Kind, Seed, ChunkSize, PlotSize) = (Text(info.Kind), info.Seed, info.ChunkSize, info.PlotSize);
            Layers = Read(info.Layers, info.LayerCount, (Native.Layer it) => new Layer(
                Text(it.Name), Text(it.Unit), it.Encoding, it.Scale, it.Least, it.Most, it.FirstLevel, it.LastLevel));
            Biomes = Read(info.Biomes, info.BiomeCount, (Native.Biome it) => new Biome(
                it.Id, Text(it.Name), it.Color, Text(it.Data)));
            Species = Read(info.Species, info.SpeciesCount, (Native.Species it) => new Species(
                Text(it.Name), Text(it.Shape), it.IsAnimal != 0, it.Color, it.Smallest, it.Largest, it.Speed,
                Text(it.Data)));
            MarkerNames = Read<nint, string>(info.MarkerNames, info.MarkerNameCount, Text);
            Check(vastmap_world_parameters(handle, out var parameters));
            Parameters = Read(parameters.First, parameters.Count, (Native.Parameter it) => new Parameter(
                Text(it.Name), it.Value, it.Min, it.Max, Text(it.About)));
            GC.KeepAlive(handle);
            biomesById = Biomes.ToDictionary(biome => biome.Id);
        }

        /// <summary>A world that ships with the library, such as "flat".</summary>
        public static World Preset(string name)
        {
            Library.CheckAbi();
            Check(vastmap_world_preset(Utf8(name), out var handle));
            return new World(handle);
        }

        /// <summary>Loads a world file or a pack as it was saved. The name only labels the messages.</summary>
        public static World FromBytes(ReadOnlySpan<byte> file, string fileName = "world file")
        {
            Library.CheckAbi();
            Check(vastmap_world_load(Utf8(fileName), ref MemoryMarshal.GetReference(file), file.Length, out var handle));
            return new World(handle);
        }

        /// <summary>Loads the text of a world file.</summary>
        public static World FromToml(string text) => FromBytes(Encoding.UTF8.GetBytes(text));

        /// <summary>A second world from the same file. Dispose of each on its own.</summary>
        public World WithSeed(ulong seed)
        {
            Check(vastmap_world_with_seed(Handle, seed, out var handle));
            return new World(handle);
        }

        /// <summary>Reads the seed as the viewer does: a whole number is itself, and other text is hashed.</summary>
        public World WithSeed(string seed)
        {
            Check(vastmap_seed_parse(Utf8(seed), out ulong bits));
            return WithSeed(bits);
        }

        /// <summary>A second world with some parameters set. Save the values with the seed.</summary>
        public World WithParameters(IEnumerable<KeyValuePair<string, double>> values)
        {
            var named = values.Select(it => (Name: Utf8(it.Key), it.Value)).ToArray();
            var pins = Array.ConvertAll(named, it => GCHandle.Alloc(it.Name, GCHandleType.Pinned));
            try
            {
                var list = named.Zip(pins, (it, pin) => new ParameterValue(pin.AddrOfPinnedObject(), it.Value)).ToArray();
                Check(vastmap_world_with_parameters(Handle, list, list.Length, out var handle));
                return new World(handle);
            }
            finally
            {
                foreach (var pin in pins) pin.Free();
            }
        }

        /// <summary>The name of its generator, such as "flat".</summary>
        public string Kind { get; }
        public ulong Seed { get; }
        /// <summary>Blocks on a side of a chunk.</summary>
        public int ChunkSize { get; }
        /// <summary>Blocks on a side of a plot.</summary>
        public int PlotSize { get; }
        /// <summary>The first is "biome".</summary>
        public IReadOnlyList<Layer> Layers { get; }
        /// <summary>In order of id. Ids may have gaps, so look them up with <see cref="BiomeById"/>.</summary>
        public IReadOnlyList<Biome> Biomes { get; }
        /// <summary>The plants and animals in order of name.</summary>
        public IReadOnlyList<Species> Species { get; }
        /// <summary>What its markers can be called, such as "city".</summary>
        public IReadOnlyList<string> MarkerNames { get; }
        /// <summary>The named numbers that its formulas use, in the order of its file.</summary>
        public IReadOnlyList<Parameter> Parameters { get; }

        internal WorldHandle Handle { get; }

        public Biome BiomeById(byte id) => biomesById[id];

        /// <summary>The sampled biome at a block. In a chunk, a tiny patch of it may have been removed.</summary>
        public Biome BiomeAt(Block at) => BiomeById((byte)Sample("biome", at));

        /// <summary>One layer's value at a block, in the layer's unit.</summary>
        public double Sample(string layer, Block at)
        {
            Check(vastmap_world_sample(Handle, Utf8(layer), at, out double value));
            return value;
        }

        /// <summary>What the ids of a layer such as "block" stand for, in order of id.</summary>
        public IReadOnlyList<LayerLabel> Labels(string layer)
        {
            Check(vastmap_world_labels(Handle, Utf8(layer), out var found));
            var labels = Read(found.First, found.Count, (Native.Label it) => new LayerLabel(it.Id, Text(it.Name), it.Color));
            GC.KeepAlive(Handle);
            return labels;
        }

        /// <summary>Where a game begins. The first call searches for it.</summary>
        public Block Start()
        {
            Check(vastmap_world_start(Handle, out var start));
            return start;
        }

        /// <summary>Throws if a kind of place with a count has too few with this seed. Take another seed then.</summary>
        public void CheckPlaces() => Check(vastmap_world_check_places(Handle));

        /// <summary>The cities, structures and places whose centres lie in a rectangle, both corners included.</summary>
        public IReadOnlyList<Marker> Markers(Block from, Block to)
        {
            Check(vastmap_world_markers(Handle, from, to, Array.Empty<Native.Marker>(), 0, out nint count));
            var found = new Native.Marker[count];
            Check(vastmap_world_markers(Handle, from, to, found, count, out _));
            return Array.ConvertAll(found, it => new Marker(it.Name.ToString(), it.At, it.Radius));
        }

        /// <summary>The markers in a rectangle with their names, and what its land has. It can take seconds.</summary>
        public IReadOnlyList<Feature> Features(Block from, Block to)
        {
            Check(vastmap_world_features(Handle, from, to, out var features));
            return Feature.AllOf(features);
        }

        /// <summary>The nearest feature with a name or a word of it, or null if none is that near.</summary>
        public Feature? FindName(string name, Block from, ulong withinBlocks)
        {
            Check(vastmap_world_find_name(Handle, Utf8(name), from, withinBlocks, out var features));
            var found = Feature.AllOf(features);
            return found.Count > 0 ? found[0] : null;
        }

        /// <summary>The whole roads that touch a rectangle, both corners included. It can take seconds.</summary>
        public IReadOnlyList<Road> Roads(Block from, Block to)
        {
            Check(vastmap_world_roads(Handle, from, to, out var roads));
            using (roads)
            {
                Check(vastmap_roads_list(roads, out var list));
                return Read<Native.Road, Road>(list.First, list.Count, Road.Of);
            }
        }

        /// <summary>The nearest biome or marker with a name, or null if none is that near. It can take seconds.</summary>
        public Found? Find(string name, Block from, ulong withinBlocks) =>
            IsFound(vastmap_world_find(Handle, Utf8(name), from, withinBlocks, out var found)) ? found : null;

        /// <summary>The nearest block where a formula such as "iron > 0.5" holds, or null. It can take seconds.</summary>
        public Found? FindWhere(string formula, Block from, ulong withinBlocks) =>
            IsFound(vastmap_world_find_where(Handle, Utf8(formula), from, withinBlocks, out var found)) ? found : null;

        /// <summary>The ground at a point, on the finest mesh. In a new area it can take seconds; a loader's never waits.</summary>
        public Ground GroundAt(WorldPosition at)
        {
            Check(vastmap_world_ground(Handle, at, out var ground));
            return new Ground(this, ground);
        }

        /// <summary>The first hit within up to 16,384 m, or null. It makes all the ground that the ray passes over.</summary>
        public RayHit? CastRay(WorldPosition from, double height, Vector3 direction, double reach, bool hitsWater = true) =>
            IsFound(vastmap_world_cast_ray(Handle, Ray.Of(from, height, direction, reach, hitsWater), out var hit))
                ? new RayHit(this, hit) : null;

        /// <summary>The nearest block within up to 512 that is dry, gentle and clear, or null.</summary>
        public Block? FindSafePlace(Block near, int withinBlocks) =>
            IsFound(vastmap_world_find_safe_place(Handle, near, withinBlocks, out var place)) ? place : null;

        /// <summary>Makes a patch on the calling thread. With a height, it has its buildings and the plants that are so tall.</summary>
        public Patch MakePatch(PatchCoord coord, double? minPlantHeight = null)
        {
            PatchHandle patch;
            Check(minPlantHeight is double height
                ? vastmap_world_patch_with_plants(Handle, coord, height, out patch)
                : vastmap_world_patch(Handle, coord, out patch));
            using (patch) return new Patch(this, patch.DangerousGetHandle());
        }

        /// <summary>Sets how many bytes it may take with its loaders and streamers, from 64 MiB. C#'s own copies are not counted.</summary>
        public void SetMemoryBudget(long bytes) => Check(vastmap_world_set_memory_budget(Handle, checked((nint)bytes)));

        /// <summary>An estimate of the bytes that count against that budget now.</summary>
        public long MemoryUsed
        {
            get
            {
                Check(vastmap_world_memory_used(Handle, out nint bytes));
                return bytes;
            }
        }

        /// <summary>The tree that would stand naturally at a block, which must be just above dirt.</summary>
        public IReadOnlyList<TreeBlock> GrowSapling(Block at)
        {
            Check(vastmap_world_grow_sapling(Handle, at, Array.Empty<TreeBlock>(), 0, out nint count));
            var tree = new TreeBlock[count];
            Check(vastmap_world_grow_sapling(Handle, at, tree, count, out _));
            return tree;
        }

        /// <summary>Writes a layer of ids row by row.</summary>
        public void Fill(string layer, Region region, Span<byte> ids) =>
            Check(vastmap_world_fill_ids(Handle, Utf8(layer), region, ref MemoryMarshal.GetReference(ids), ids.Length));

        /// <summary>Writes a layer of numbers row by row. Multiply them by <see cref="Layer.Scale"/>.</summary>
        public void Fill(string layer, Region region, Span<int> values) => Check(vastmap_world_fill_fixed(
            Handle, Utf8(layer), region, ref MemoryMarshal.GetReference(values), values.Length));

        /// <summary>Writes any layer's map colours row by row: red, green, blue and 255.</summary>
        public void FillRgba(string layer, Region region, PlantStyle plants, Span<byte> pixels) =>
            Check(vastmap_world_fill_rgba(
                Handle, Utf8(layer), region, plants, ref MemoryMarshal.GetReference(pixels), pixels.Length));

        /// <summary>Makes a chunk on the calling thread. A <see cref="Loader"/> does so in the background.</summary>
        public Chunk MakeChunk(ChunkCoord coord)
        {
            Check(vastmap_world_chunk(Handle, coord, out var chunk));
            using (chunk) return new Chunk(this, chunk.DangerousGetHandle());
        }

        /// <summary>Frees the world. Its tables, chunks, edits, loaders and populations go on working.</summary>
        public void Dispose() => Handle.Dispose();
    }

    /// <summary>Whether a layer fills a span of bytes or a span of ints.</summary>
    public enum LayerEncoding { Id, Fixed }

    /// <summary>How map colours show plants. Dots appear at levels 0 and 1, and give way to the tint.</summary>
    public enum PlantStyle { Hidden, Tint, Dots }

    /// <summary>One named value per sample. Least and Most bound its scaled values.</summary>
    public sealed record Layer(
        string Name, string Unit, LayerEncoding Encoding, double Scale, double Least, double Most,
        int FirstLevel, int LastLevel);

    /// <summary>A number that a player may set. Min and Max are infinite where the world file gives none.</summary>
    public sealed record Parameter(string Name, double Value, double Min, double Max, string About);

    /// <summary>What one id stands for, in a layer of ids other than "biome".</summary>
    public sealed record LayerLabel(byte Id, string Name, Rgb Color);

    /// <summary>A city, a structure or a place, which reaches at most Radius blocks from its centre.</summary>
    public sealed record Marker(string Name, Block At, int Radius);

    /// <summary>A place that was found, Distance blocks away, among samples at most Resolution blocks apart.</summary>
    public readonly struct Found : IEquatable<Found>
    {
        public Found(Block At, double Distance, ulong Resolution) =>
            (this.At, this.Distance, this.Resolution) = (At, Distance, Resolution);

        public Block At { get; init; }
        public double Distance { get; init; }
        public ulong Resolution { get; init; }

        private (Block, double, ulong) Fields => (At, Distance, Resolution);
        public void Deconstruct(out Block At, out double Distance, out ulong Resolution) =>
            (At, Distance, Resolution) = (this.At, this.Distance, this.Resolution);
        public bool Equals(Found other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Found it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Found) + Fields;
        public static bool operator ==(Found one, Found other) => one.Equals(other);
        public static bool operator !=(Found one, Found other) => !one.Equals(other);
    }

    /// <summary>One block of a tree, with an id of the "block" layer.</summary>
    public readonly struct TreeBlock : IEquatable<TreeBlock>
    {
        public TreeBlock(Block At, byte Id) => (this.At, this.Id) = (At, Id);

        public Block At { get; init; }
        public byte Id { get; init; }

        private (Block, byte) Fields => (At, Id);
        public void Deconstruct(out Block At, out byte Id) => (At, Id) = (this.At, this.Id);
        public bool Equals(TreeBlock other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is TreeBlock it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(TreeBlock) + Fields;
        public static bool operator ==(TreeBlock one, TreeBlock other) => one.Equals(other);
        public static bool operator !=(TreeBlock one, TreeBlock other) => !one.Equals(other);
    }

    /// <summary>A kind of place. Data is free text from the world file, such as the path of a scene.</summary>
    public sealed record Biome(byte Id, string Name, Rgb Color, string Data);

    /// <summary>A kind of plant or animal. Speed is in metres per second; Data is free text.</summary>
    public sealed record Species(
        string Name, string Shape, bool IsAnimal, Rgb Color, Extent Smallest, Extent Largest, double Speed, string Data);
}
