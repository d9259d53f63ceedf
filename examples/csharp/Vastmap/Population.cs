#nullable enable
using System;
using System.Collections.Generic;
using static Vastmap.Native;

namespace Vastmap;

/// <summary>Spawns, moves and removes the animals around an explorer.</summary>
public sealed class Population : IDisposable
{
    private readonly World world;
    /// <summary>Locked during each use, since the library allows one thread at a time.</summary>
    private readonly PopulationHandle handle;

    /// <summary>Equal seeds, updates and loaded chunks give equal animals.</summary>
    public Population(World world, ulong randomSeed)
    {
        this.world = world;
        Check(vastmap_population_new(world.Handle, randomSeed, out handle));
        Check(vastmap_population_info(handle, out var info));
        Rules = info.Rules;
    }

    /// <summary>The live animals after the last change, oldest first.</summary>
    public IReadOnlyList<Animal> Animals { get; private set; } = Array.Empty<Animal>();

    public AnimalRules Rules { get; }

    /// <summary>Advances by at most one second, on the chunks of a loader of the same world.</summary>
    public void Update(double seconds, WorldPosition explorer, Loader loader)
    {
        lock (loader.Handle) Change(() => vastmap_population_update(handle, seconds, explorer, loader.Handle));
    }

    /// <summary>Keeps an animal however far away it is, or stops doing so. False if it is gone.</summary>
    public bool SetPersistent(ulong id, bool persistent) =>
        Change(() => vastmap_population_set_persistent(handle, id, persistent));

    /// <summary>Takes an animal out of the world, as when it is caught. False if it is gone.</summary>
    public bool Remove(ulong id) => Change(() => vastmap_population_remove(handle, id));

    public void Dispose()
    {
        lock (handle) handle.Dispose();
    }

    private bool Change(Func<VastmapStatus> change)
    {
        lock (handle)
        {
            var status = change();
            if (status == VastmapStatus.NotFound) return false;
            Check(status);
            Check(vastmap_population_info(handle, out var info));
            Animals = Read(info.Animals, info.AnimalCount, (Native.Animal it) => new Animal(
                it.Id, world.Species[it.Species], it.Position, it.Heading, it.Size, it.Home,
                it.Persistent != 0, it.Walking != 0));
            return true;
        }
    }
}

/// <summary>One live animal.</summary>
/// <param name="Id">Never reused by its population.</param>
/// <param name="Heading">Radians, from +X toward +Z.</param>
/// <param name="Home">The chunk that spawned it.</param>
public readonly record struct Animal(
    ulong Id, Species Species, WorldPosition Position, double Heading, Extent Size, ChunkCoord Home,
    bool Persistent, bool Walking);

/// <summary>The world file's [animals]. Distances are in metres from the explorer.</summary>
public readonly record struct AnimalRules(
    double SpawnMin, double SpawnMax, double Despawn, int MaxAlive, int MaxPerChunk);
