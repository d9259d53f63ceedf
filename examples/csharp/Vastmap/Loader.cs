#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>Keeps the chunks around a moving focus loaded, making them on worker threads.</summary>
    public sealed class Loader : IDisposable
    {
        private readonly World world;
        private readonly Dictionary<ChunkCoord, Chunk> chunks = new();

        /// <summary>Starts 1 to 64 worker threads. It keeps its edits in memory.</summary>
        public Loader(World world, int workers = 2)
        {
            Check(vastmap_loader_new(world.Handle, workers, out var handle));
            (this.world, Handle) = (world, handle);
        }

        /// <summary>A loader that begins with its own copy of some edits, in memory.</summary>
        public Loader(Edits edits, int workers = 2)
        {
            lock (edits.Handle)
            {
                Check(vastmap_loader_with_edits(edits.Handle, workers, out var handle));
                (world, Handle) = (edits.World, handle);
            }
        }

        /// <summary>A loader that keeps its edits in the game's own storage.</summary>
        public Loader(World world, IEditStorage storage, int workers = 2)
        {
            var context = GCHandle.Alloc(storage ?? throw new ArgumentNullException(nameof(storage)));
            try
            {
                Check(vastmap_loader_with_storage(world.Handle, StorageCallbacks.For(context), workers, out var handle));
                (this.world, Handle, handle.Storage) = (world, handle, context);
            }
            catch
            {
                context.Free();
                throw;
            }
        }

        /// <summary>The chunks handed over and not yet unloaded. Read it on the thread that updates.</summary>
        public IReadOnlyDictionary<ChunkCoord, Chunk> Chunks => chunks;

        /// <summary>The chunks in range that have not been handed over yet, the most urgent first.</summary>
        public IReadOnlyList<ChunkCoord> Pending { get; private set; } = Array.Empty<ChunkCoord>();

        /// <summary>Locked during each use, since the library allows one thread at a time.</summary>
        internal LoaderHandle Handle { get; }

        /// <summary>Call once a frame. It never waits for a chunk.</summary>
        public ChunkChanges Update(WorldPosition focus)
        {
            lock (Handle)
            {
                Check(vastmap_loader_update(Handle, focus, out var changes));
                return Apply(changes);
            }
        }

        /// <summary>The same for up to 1,024 players, in a steady order.</summary>
        public ChunkChanges UpdateAround(ReadOnlySpan<WorldPosition> foci)
        {
            lock (Handle)
            {
                Check(vastmap_loader_update_around(Handle, ref MemoryMarshal.GetReference(foci), foci.Length, out var changes));
                return Apply(changes);
            }
        }

        /// <summary>Makes the chunks around some places without handing them over. An empty list cancels that at once.</summary>
        public void Prefetch(params WorldPosition[] places)
        {
            lock (Handle) Check(vastmap_loader_prefetch(Handle, places, places.Length));
        }

        /// <summary>Whether every chunk that a focus at a point would load had been made by the last update.</summary>
        public bool IsReady(WorldPosition at)
        {
            lock (Handle)
            {
                Check(vastmap_loader_is_ready(Handle, at, out byte isReady));
                return isReady != 0;
            }
        }

        /// <summary>The ground at a point, or null while its chunk is not loaded. It never waits.</summary>
        public Ground? GroundAt(WorldPosition at)
        {
            lock (Handle) return IsFound(vastmap_loader_ground(Handle, at, out var it)) ? new Ground(world, it) : null;
        }

        /// <summary>The first hit in the loaded chunks, or null. It never waits.</summary>
        public RayHit? CastRay(WorldPosition from, double height, Vector3 direction, double reach, bool hitsWater = true)
        {
            var ray = Ray.Of(from, height, direction, reach, hitsWater);
            lock (Handle) return IsFound(vastmap_loader_cast_ray(Handle, ray, out var hit)) ? new RayHit(world, hit) : null;
        }

        /// <summary>Edits loaded chunks, and gives those that changed as new objects.</summary>
        public IReadOnlyList<Chunk> Edit(Edit edit)
        {
            lock (Handle)
            {
                Items edited = default;
                edit.Lend(native => Check(vastmap_loader_edit(Handle, native, out edited)));
                return Read(edited.First, edited.Count, (nint chunk) => Add(chunk));
            }
        }

        /// <summary>Sculpts loaded chunks, and gives those that changed as new objects.</summary>
        public IReadOnlyList<Chunk> Sculpt(Sculpt sculpt)
        {
            lock (Handle)
            {
                Check(vastmap_loader_sculpt(Handle, sculpt, out var edited));
                return Read(edited.First, edited.Count, (nint chunk) => Add(chunk));
            }
        }

        /// <summary>Saves every edit now. Dispose also does, but cannot tell of a failure.</summary>
        public void Save()
        {
            lock (Handle) Check(vastmap_loader_save(Handle));
        }

        /// <summary>A copy of all the edits of a loader that keeps them in memory, as for a saved game.</summary>
        public Edits CopyEdits()
        {
            lock (Handle)
            {
                Check(vastmap_loader_copy_edits(Handle, out var edits));
                return new Edits(world, edits);
            }
        }

        /// <summary>The authoritative biome of a block, or null while its chunk is not loaded.</summary>
        public Biome? BiomeAt(Block at) => chunks.GetValueOrDefault(at.Chunk(world.ChunkSize))?.BiomeAt(at);

        /// <summary>Saves its edits and tells the workers to stop, without waiting for them.</summary>
        public void Dispose()
        {
            lock (Handle) Handle.Dispose();
        }

        private ChunkChanges Apply(Changes changes)
        {
            var loaded = Read(changes.Loaded, changes.LoadedCount, (nint chunk) => Add(chunk));
            var unloaded = Read(changes.Unloaded, changes.UnloadedCount, (nint chunk) => Remove(chunk));
            Pending = Copy<ChunkCoord>(changes.Pending, changes.PendingCount);
            return new ChunkChanges(loaded, unloaded, Read<nint, string>(changes.Errors, changes.ErrorCount, Text));
        }

        private Chunk Add(nint native)
        {
            var chunk = new Chunk(world, native);
            return chunks[chunk.Coord] = chunk;
        }

        private Chunk Remove(nint native)
        {
            Check(vastmap_chunk_info(native, out var info));
            chunks.Remove(info.Coord, out var chunk);
            return chunk!;
        }
    }

    /// <summary>What one update did. An unloaded chunk is the same object that was last loaded or edited.</summary>
    public readonly struct ChunkChanges : IEquatable<ChunkChanges>
    {
        public ChunkChanges(IReadOnlyList<Chunk> Loaded, IReadOnlyList<Chunk> Unloaded, IReadOnlyList<string> Errors) =>
            (this.Loaded, this.Unloaded, this.Errors) = (Loaded, Unloaded, Errors);

        public IReadOnlyList<Chunk> Loaded { get; init; }
        public IReadOnlyList<Chunk> Unloaded { get; init; }
        /// <summary>What the storage failed to do. A chunk that could not be saved stays loaded.</summary>
        public IReadOnlyList<string> Errors { get; init; }

        private (IReadOnlyList<Chunk>, IReadOnlyList<Chunk>, IReadOnlyList<string>) Fields =>
            (Loaded, Unloaded, Errors);
        public void Deconstruct(
            out IReadOnlyList<Chunk> Loaded, out IReadOnlyList<Chunk> Unloaded, out IReadOnlyList<string> Errors) =>
            (Loaded, Unloaded, Errors) = (this.Loaded, this.Unloaded, this.Errors);
        public bool Equals(ChunkChanges other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is ChunkChanges it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(ChunkChanges) + Fields;
        public static bool operator ==(ChunkChanges one, ChunkChanges other) => one.Equals(other);
        public static bool operator !=(ChunkChanges one, ChunkChanges other) => !one.Equals(other);
    }
}
