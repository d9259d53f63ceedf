#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.InteropServices;
using static Vastmap.Native;

namespace Vastmap
{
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

        /// <summary>The same for up to 1,024 explorers, each with its own MaxAlive.</summary>
        public void UpdateAround(double seconds, ReadOnlySpan<WorldPosition> explorers, Loader loader)
        {
            lock (loader.Handle) lock (handle)
            {
                Check(vastmap_population_update_around(
                    handle, seconds, ref MemoryMarshal.GetReference(explorers), explorers.Length, loader.Handle));
                ReadAnimals();
            }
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
                if (!IsFound(change())) return false;
                ReadAnimals();
                return true;
            }
        }

        private void ReadAnimals()
        {
            Check(vastmap_population_info(handle, out var info));
            Check(vastmap_population_poses(handle, out var found));
            var (poses, next) = (Copy<Pose>(found.First, found.Count), 0);
            Animals = Read(info.Animals, info.AnimalCount, (Native.Animal it) => new Animal(
                it.Id, world.Species[it.Species], it.Position, it.Heading, it.Size, it.Home, it.Persistent != 0, it.Walking != 0)
            {
                Height = poses[next].Height,
                Normal = poses[next++].Normal.Narrowed(),
            });
        }
    }

    /// <summary>One live animal.</summary>
    public readonly struct Animal : IEquatable<Animal>
    {
        public Animal(
            ulong Id, Species Species, WorldPosition Position, double Heading, Extent Size, ChunkCoord Home,
            bool Persistent, bool Walking) : this() =>
            (this.Id, this.Species, this.Position, this.Heading, this.Size, this.Home, this.Persistent, this.Walking) =
                (Id, Species, Position, Heading, Size, Home, Persistent, Walking);

        /// <summary>Never reused by its population.</summary>
        public ulong Id { get; init; }
        public Species Species { get; init; }
        public WorldPosition Position { get; init; }
        /// <summary>Radians, from +X toward +Z.</summary>
        public double Heading { get; init; }
        public Extent Size { get; init; }
        /// <summary>The chunk that spawned it.</summary>
        public ChunkCoord Home { get; init; }
        public bool Persistent { get; init; }
        public bool Walking { get; init; }

        /// <summary>The height of the ground under it, or of the water that it swims in.</summary>
        public double Height { get; init; }
        /// <summary>The unit normal of that surface.</summary>
        public Vector3 Normal { get; init; }

        private (ulong, Species, WorldPosition, double, Extent, ChunkCoord, bool, bool, double, Vector3) Fields =>
            (Id, Species, Position, Heading, Size, Home, Persistent, Walking, Height, Normal);
        public void Deconstruct(
            out ulong Id, out Species Species, out WorldPosition Position, out double Heading, out Extent Size,
            out ChunkCoord Home, out bool Persistent, out bool Walking) =>
            (Id, Species, Position, Heading, Size, Home, Persistent, Walking) =
                (this.Id, this.Species, this.Position, this.Heading, this.Size, this.Home, this.Persistent,
                    this.Walking);
        public bool Equals(Animal other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is Animal it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(Animal) + Fields;
        public static bool operator ==(Animal one, Animal other) => one.Equals(other);
        public static bool operator !=(Animal one, Animal other) => !one.Equals(other);
    }

    /// <summary>The world file's [animals]. Distances are in metres from the explorer.</summary>
    public readonly struct AnimalRules : IEquatable<AnimalRules>
    {
        public AnimalRules(double SpawnMin, double SpawnMax, double Despawn, int MaxAlive, int MaxPerChunk) =>
            (this.SpawnMin, this.SpawnMax, this.Despawn, this.MaxAlive, this.MaxPerChunk) =
                (SpawnMin, SpawnMax, Despawn, MaxAlive, MaxPerChunk);

        public double SpawnMin { get; init; }
        public double SpawnMax { get; init; }
        public double Despawn { get; init; }
        public int MaxAlive { get; init; }
        public int MaxPerChunk { get; init; }

        private (double, double, double, int, int) Fields => (SpawnMin, SpawnMax, Despawn, MaxAlive, MaxPerChunk);
        public void Deconstruct(
            out double SpawnMin, out double SpawnMax, out double Despawn, out int MaxAlive, out int MaxPerChunk) =>
            (SpawnMin, SpawnMax, Despawn, MaxAlive, MaxPerChunk) =
                (this.SpawnMin, this.SpawnMax, this.Despawn, this.MaxAlive, this.MaxPerChunk);
        public bool Equals(AnimalRules other) => Fields.Equals(other.Fields);
        public override bool Equals(object? other) => other is AnimalRules it && Equals(it);
        public override int GetHashCode() => Fields.GetHashCode();
        public override string ToString() => nameof(AnimalRules) + Fields;
        public static bool operator ==(AnimalRules one, AnimalRules other) => one.Equals(other);
        public static bool operator !=(AnimalRules one, AnimalRules other) => !one.Equals(other);
    }
}
