#nullable enable
using System;
using System.Collections.Generic;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Vastmap.Native;

namespace Vastmap
{
    /// <summary>Says which patches to draw around some foci, and makes them on worker threads.</summary>
    public sealed class TerrainStreamer : IDisposable
    {
        private readonly World world;
        /// <summary>Locked during each use, since the library allows one thread at a time.</summary>
        private readonly TerrainHandle handle;
        private readonly Dictionary<PatchCoord, Patch> patches = new();

        public TerrainStreamer(World world, TerrainSettings? settings = null)
        {
            this.world = world;
            Check(vastmap_terrain_new(world.Handle, settings ?? TerrainSettings.Default, out handle));
        }

        /// <summary>Those that it shows. Read it on the thread that updates.</summary>
        public IReadOnlyDictionary<PatchCoord, Patch> Patches => patches;

        /// <summary>About how many patches the foci still wait for.</summary>
        public int Pending { get; private set; }

        /// <summary>Call once a frame. It never waits for a patch.</summary>
        public TerrainChanges Update(WorldPosition focus) => UpdateAround(CreateReadOnlySpan(ref focus, 1));

        /// <summary>The same for up to 1,024 foci, in a steady order.</summary>
        public TerrainChanges UpdateAround(ReadOnlySpan<WorldPosition> foci)
        {
            lock (handle)
            {
                Check(vastmap_terrain_update_around(handle, ref GetReference(foci), foci.Length, out var changes));
                Pending = (int)changes.PendingCount;
                var removed = Copy<PatchCoord>(changes.Removed, changes.RemovedCount);
                var added = Read(changes.Added, changes.AddedCount, (nint patch) => new Patch(world, patch));
                foreach (var coord in removed) patches.Remove(coord);
                foreach (var patch in added) patches[patch.Coord] = patch;
                return new TerrainChanges(removed, added);
            }
        }

        /// <summary>Makes the patches around some places without showing them. An empty list cancels that at once.</summary>
        public void Prefetch(params WorldPosition[] places)
        {
            lock (handle) Check(vastmap_terrain_prefetch(handle, places, places.Length));
        }

        /// <summary>Whether every patch that a focus at a point would show had been made by the last update.</summary>
        public bool IsReady(WorldPosition at)
        {
            lock (handle)
            {
                Check(vastmap_terrain_is_ready(handle, at, out byte isReady));
                return isReady != 0;
            }
        }

        /// <summary>The ground on the patch that is shown at a point, of whatever level, or null if there is none.</summary>
        public Ground? GroundAt(WorldPosition at)
        {
            lock (handle)
            {
                if (!IsFound(vastmap_terrain_patch_at(handle, at.Moved(0, 0).Block, out var patch))) return null;
                using (patch) return IsFound(vastmap_patch_ground(patch, at, out var it)) ? new Ground(world, it) : null;
            }
        }

        /// <summary>The distances from the nearest focus between which a level's vertices should slide to their morph heights.</summary>
        public (double Start, double End) MorphRange(int level)
        {
            lock (handle)
            {
                Check(vastmap_terrain_morph_range(handle, level, out var range));
                return (range.Start, range.End);
            }
        }

        /// <summary>Replaces the edits that lie over its world, as when a game is loaded.</summary>
        public void SetEdits(Edits edits)
        {
            lock (edits.Handle) lock (handle) Check(vastmap_terrain_set_edits(handle, edits.Handle));
        }

        /// <summary>Takes in a loader's new edits. Call it on each frame, before the loader's update.</summary>
        public void FollowEdits(Loader loader)
        {
            lock (loader.Handle) lock (handle) Check(vastmap_terrain_follow_edits(handle, loader.Handle));
        }

        /// <summary>Tells the workers to stop, without waiting for them.</summary>
        public void Dispose()
        {
            lock (handle) handle.Dispose();
        }
    }

    /// <summary>How much ground a streamer shows. Change a copy of Default. vastmap.h explains each setting.</summary>
    public struct TerrainSettings
    {
        public double ViewDistance, DetailDistance, PlantDistance, MinPlantHeight;
        public int PatchesPerUpdate, Workers;

        public static TerrainSettings Default => vastmap_terrain_default_settings();
    }

    /// <summary>What one update did. Apply Removed first: a patch that an edit has changed is in both.</summary>
    public readonly struct TerrainChanges
    {
        internal TerrainChanges(PatchCoord[] removed, Patch[] added) => (Removed, Added) = (removed, added);

        public IReadOnlyList<PatchCoord> Removed { get; }
        public IReadOnlyList<Patch> Added { get; }
    }
}
