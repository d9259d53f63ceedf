#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Vastmap.Native;

namespace Vastmap;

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
        ArgumentNullException.ThrowIfNull(storage);
        var context = GCHandle.Alloc(storage);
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
            var loaded = Read(changes.Loaded, changes.LoadedCount, (nint chunk) => Add(chunk));
            var unloaded = Read(changes.Unloaded, changes.UnloadedCount, (nint chunk) => Remove(chunk));
            Pending = Read(changes.Pending, changes.PendingCount, (ChunkCoord coord) => coord);
            return new ChunkChanges(loaded, unloaded, Read<nint, string>(changes.Errors, changes.ErrorCount, Text));
        }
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
/// <param name="Errors">What the storage failed to do. A chunk that could not be saved stays loaded.</param>
public readonly record struct ChunkChanges(
    IReadOnlyList<Chunk> Loaded, IReadOnlyList<Chunk> Unloaded, IReadOnlyList<string> Errors);
