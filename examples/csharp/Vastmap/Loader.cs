#nullable enable
using System;
using System.Collections.Generic;
using static Vastmap.Native;

namespace Vastmap;

/// <summary>Keeps the chunks around a moving focus loaded, making them on worker threads.</summary>
public sealed class Loader : IDisposable
{
    private readonly World world;
    private readonly Dictionary<ChunkCoord, Chunk> chunks = new();

    /// <summary>Starts 1 to 64 worker threads.</summary>
    public Loader(World world, int workers = 2)
    {
        Check(vastmap_loader_new(world.Handle, workers, out var handle));
        (this.world, Handle) = (world, handle);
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
            var loaded = Read(changes.Loaded, changes.LoadedCount, (nint chunk) => Add(chunk));
            var unloaded = Read(changes.Unloaded, changes.UnloadedCount, (nint chunk) => Remove(chunk));
            Pending = Read(changes.Pending, changes.PendingCount, (ChunkCoord coord) => coord);
            return new ChunkChanges(loaded, unloaded);
        }
    }

    /// <summary>The authoritative biome of a block, or null while its chunk is not loaded.</summary>
    public Biome? BiomeAt(Block at) => chunks.GetValueOrDefault(at.Chunk(world.ChunkSize))?.BiomeAt(at);

    /// <summary>Stops the workers, after the chunks that they are making.</summary>
    public void Dispose()
    {
        lock (Handle) Handle.Dispose();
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

/// <summary>What one update did. An unloaded chunk is the same object that was once loaded.</summary>
public readonly record struct ChunkChanges(IReadOnlyList<Chunk> Loaded, IReadOnlyList<Chunk> Unloaded);
