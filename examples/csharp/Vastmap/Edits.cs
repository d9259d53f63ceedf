#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>What has been changed in one world with one seed. Threads may share one.</summary>
    public sealed class Edits : IDisposable
    {
        /// <summary>None yet.</summary>
        public Edits(World world)
        {
            Check(vastmap_edits_new(world.Handle, out var handle));
            (World, Handle) = (world, handle);
        }

        internal Edits(World world, EditsHandle handle) => (World, Handle) = (world, handle);

        /// <summary>Loads an edits file as it was saved. One for another kind or seed is refused.</summary>
        public static Edits FromBytes(World world, ReadOnlySpan<byte> file, string fileName = "the edits file")
        {
            Check(vastmap_edits_load(
                world.Handle, Utf8(fileName), ref MemoryMarshal.GetReference(file), file.Length, out var handle));
            return new Edits(world, handle);
        }

        /// <summary>Loads what <see cref="ToJson"/> gave.</summary>
        public static Edits FromJson(World world, string text) => FromBytes(world, Encoding.UTF8.GetBytes(text));

        public World World { get; }

        /// <summary>A cell counts once for each sort of edit that it has.</summary>
        public int Count
        {
            get
            {
                lock (Handle)
                {
                    Check(vastmap_edits_count(Handle, out nint count));
                    return (int)count;
                }
            }
        }

        /// <summary>Locked during each use, since a change needs it alone.</summary>
        internal EditsHandle Handle { get; }

        public void Add(Edit edit)
        {
            lock (Handle) edit.Lend(native => Check(vastmap_edits_add(Handle, native)));
        }

        /// <summary>It is refused in a world without relief.</summary>
        public void Sculpt(Sculpt sculpt)
        {
            lock (Handle) Check(vastmap_edits_sculpt(Handle, sculpt));
        }

        /// <summary>A second world, with the edits so far in every layer, map pixel, search and chunk.</summary>
        public World MakeWorld()
        {
            lock (Handle)
            {
                Check(vastmap_edits_world(Handle, out var world));
                return new World(world);
            }
        }

        /// <summary>The text of an edits file. Equal edits give equal text.</summary>
        public string ToJson()
        {
            lock (Handle)
            {
                Check(vastmap_edits_json(Handle, out var json));
                return Text(json.First);
            }
        }

        /// <summary>The biomes, blocks and species that edits name and the world lacks. Those edits do nothing.</summary>
        public IReadOnlyList<string> UnknownNames()
        {
            lock (Handle)
            {
                Check(vastmap_edits_unknown_names(Handle, out var names));
                return Read<nint, string>(names.First, names.Count, Text);
            }
        }

        /// <summary>Makes a chunk on the calling thread, with these edits applied.</summary>
        public Chunk MakeChunk(ChunkCoord coord)
        {
            lock (Handle)
            {
                Check(vastmap_edits_chunk(Handle, coord, out var chunk));
                using (chunk) return new Chunk(World, chunk.DangerousGetHandle());
            }
        }

        public void Dispose()
        {
            lock (Handle) Handle.Dispose();
        }
    }

    /// <summary>One change to a world, for <see cref="Edits.Add"/> or <see cref="Loader.Edit"/>.</summary>
    public sealed class Edit
    {
        private readonly EditAction action;
        private readonly WorldPosition at;
        private readonly byte[] name;

        private Edit(EditAction action, WorldPosition at, string name = "") =>
            (this.action, this.at, this.name) = (action, at, Utf8(name));

        /// <summary>Paints a biome. Its plants and animals follow. A water biome sinks the ground.</summary>
        public static Edit Biome(Block at, string name) => new(EditAction.Biome, new(at), name);

        /// <summary>Sets a block of a side world, by the name of its label in the "block" layer.</summary>
        public static Edit Block(Block at, string name) => new(EditAction.Block, new(at), name);

        /// <summary>Removes the plants that stand in a block, generated or planted, and any building on it.</summary>
        public static Edit RemovePlants(Block at) => new(EditAction.RemovePlants, new(at));

        /// <summary>Plants one of a species, to the millimetre. It replaces one planted in that block.</summary>
        public static Edit Plant(WorldPosition at, string species) => new(EditAction.Plant, at, species);

        /// <summary>Grows a tree of blocks in a side world. It needs dirt below and room above.</summary>
        public static Edit Sapling(Block at) => new(EditAction.Sapling, new(at));

        /// <summary>Gives a block back to the generator.</summary>
        public static Edit Restore(Block at) => new(EditAction.Restore, new(at));

        internal void Lend(Action<Native.Edit> use)
        {
            var pinned = GCHandle.Alloc(name, GCHandleType.Pinned);
            try
            {
                use(new Native.Edit(action, at, pinned.AddrOfPinnedObject()));
            }
            finally
            {
                pinned.Free();
            }
        }
    }

    /// <summary>What a brush does with its amount.</summary>
    public enum SculptTool
    {
        /// <summary>Raises the ground by that many metres.</summary>
        Raise,
        /// <summary>Lowers it by that many. Ground that ends below the sea, or below a lake that it opens to, floods.</summary>
        Lower,
        /// <summary>Flattens it to that height, fully within half of the radius.</summary>
        Flatten,
        /// <summary>Smooths it by that share, from 0 to 1.</summary>
        Smooth,
    }

    /// <summary>One touch of a soft brush on the ground. Radius is in metres, from 0.5; a loader takes up to 64.</summary>
    public readonly struct Sculpt : IEquatable<Sculpt>
    {
        public Sculpt(SculptTool Tool, WorldPosition At, double Radius, double Amount) =>
            (this.Tool, this.At, this.Radius, this.Amount) = (Tool, At, Radius, Amount);

        public SculptTool Tool { get; init; }
        public WorldPosition At { get; init; }
        public double Radius { get; init; }
        public double Amount { get; init; }

        private (SculptTool, WorldPosition, double, double) Fields => (Tool, At, Radius, Amount);
        public void Deconstruct(out SculptTool Tool, out WorldPosition At, out double Radius, out double Amount) =>
            (Tool, At, Radius, Amount) = (this.Tool, this.At, this.Radius, this.Amount);
        public bool Equals(Sculpt other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Sculpt it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Sculpt) + Fields;
        public static bool operator ==(Sculpt one, Sculpt other) => one.Equals(other);
        public static bool operator !=(Sculpt one, Sculpt other) => !one.Equals(other);
    }
}
