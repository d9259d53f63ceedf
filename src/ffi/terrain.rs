//! Patches around moving foci, out to the horizon.

use super::arguments::{Lent, answer, create, free, required};
use super::coordinates::{VastmapBlock, VastmapPosition, positions};
use super::patch::{VastmapPatch, VastmapPatchCoord};
use super::status::{VastmapStatus, found, guard};
use super::{edits::VastmapEdits, loader::VastmapLoader, world::VastmapWorld};
use crate::stream::terrain::{TerrainSettings, TerrainStreamer};
use crate::world::{check_block, patch::check_patch_level};
use std::mem::MaybeUninit;

/// How much ground a streamer shows. Start from `vastmap_terrain_default_settings`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapTerrainSettings {
    /// The ground reaches at least this far from each focus, from 100 m to 1,000 km.
    pub view_distance: f64,
    /// The finest mesh reaches this far, from 96 to 1,024 m, and each coarser level twice as far.
    pub detail_distance: f64,
    /// Plants, buildings and bridges reach at least this far, up to 4 km, or 0 for none.
    pub plant_distance: f64,
    /// Shorter plants are left out.
    pub min_plant_height: f64,
    /// One update adds about this many patches at most, from 4.
    pub patches_per_update: u32,
    /// Its threads, from 1 to 64.
    pub workers: u32,
}

/// What one update did. Apply both lists in the same frame, `removed` first: a patch that an edit has changed
/// is in both. The streamer owns the lists and what is in them, until its next update.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapTerrainChanges {
    pub removed: *const VastmapPatchCoord,
    pub removed_count: usize,
    pub added: *const *const VastmapPatch,
    pub added_count: usize,
    /// About how many patches the foci still wait for.
    pub pending_count: usize,
}

/// The distances from the nearest focus, along the ground, between which vertices should slide to their morph heights.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapMorphRange {
    pub start: f64,
    pub end: f64,
}

/// A streamer: it says which patches to draw, and makes them on worker threads. Use it from one thread at a time.
pub struct VastmapTerrain {
    streamer: TerrainStreamer,
    removed: Vec<VastmapPatchCoord>,
    added: Lent<VastmapPatch>,
}

/// 10 km of view, 128 m of the finest mesh, plants of 2 m to 1 km, 16 patches an update, and 2 workers.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_terrain_default_settings() -> VastmapTerrainSettings {
    let TerrainSettings {
        view_distance,
        detail_distance,
        plant_distance,
        min_plant_height,
        patches_per_update,
        workers,
    } = TerrainSettings::default();
    VastmapTerrainSettings {
        view_distance,
        detail_distance,
        plant_distance,
        min_plant_height,
        patches_per_update,
        workers,
    }
}

/// Starts a streamer. A side world gives `VASTMAP_STATUS_BAD_LAYER`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_terrain_new(
    world: Option<&VastmapWorld>,
    settings: VastmapTerrainSettings,
    out: Option<&mut MaybeUninit<Option<Box<VastmapTerrain>>>>,
) -> VastmapStatus {
    let VastmapTerrainSettings {
        view_distance,
        detail_distance,
        plant_distance,
        min_plant_height,
        patches_per_update,
        workers,
    } = settings;
    let settings = TerrainSettings {
        view_distance,
        detail_distance,
        plant_distance,
        min_plant_height,
        patches_per_update,
        workers,
    };
    create(out, || {
        let streamer = TerrainStreamer::new(&required(world, "world")?.world, settings)?;
        Ok(VastmapTerrain { streamer, removed: Vec::new(), added: Lent::default() })
    })
}

/// Call once a frame, with up to 1,024 foci in a steady order. It never waits for a patch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_terrain_update_around(
    terrain: Option<&mut VastmapTerrain>,
    foci: *const VastmapPosition,
    count: usize,
    out: Option<&mut MaybeUninit<VastmapTerrainChanges>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapTerrain { streamer, removed, added } = required(terrain, "terrain")?;
        // SAFETY: the header's contract for buffers.
        let changes = streamer.update_around(&unsafe { positions(foci, count, "foci") }?)?;
        (*removed, *added) =
            (changes.removed.into_iter().map(Into::into).collect(), Lent::of(changes.added));
        Ok(VastmapTerrainChanges {
            removed: removed.as_ptr(),
            removed_count: removed.len(),
            added: added.pointers.as_ptr(),
            added_count: added.pointers.len(),
            pending_count: streamer.pending(),
        })
    })
}

/// Makes the patches around some places without showing them, as before a teleport. They are kept until the
/// next call. A `count` of 0 cancels that work at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_terrain_prefetch(
    terrain: Option<&mut VastmapTerrain>,
    places: *const VastmapPosition,
    count: usize,
) -> VastmapStatus {
    guard(|| {
        // SAFETY: the header's contract for buffers.
        let places = unsafe { positions(places, count, "places") }?;
        Ok(required(terrain, "terrain")?.streamer.prefetch(&places)?)
    })
}

/// Whether every patch that a focus at a point would show had been made by the last update.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_terrain_is_ready(
    terrain: Option<&VastmapTerrain>,
    at: VastmapPosition,
    out: Option<&mut MaybeUninit<bool>>,
) -> VastmapStatus {
    answer(out, || Ok(required(terrain, "terrain")?.streamer.is_ready(at.inside()?)))
}

/// Gives the caller its own handle to the shown patch that holds a block, or `VASTMAP_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_terrain_patch_at(
    terrain: Option<&VastmapTerrain>,
    at: VastmapBlock,
    out: Option<&mut MaybeUninit<Option<Box<VastmapPatch>>>>,
) -> VastmapStatus {
    create(out, || {
        check_block(at.into())?;
        let patch = required(terrain, "terrain")?.streamer.patch_at(at.into());
        Ok(found(patch, "no patch is shown there")?.clone().into())
    })
}

/// Where a level's patches morph. A shader that follows this leaves no step between levels.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_terrain_morph_range(
    terrain: Option<&VastmapTerrain>,
    level: u32,
    out: Option<&mut MaybeUninit<VastmapMorphRange>>,
) -> VastmapStatus {
    answer(out, || {
        let [start, end] = required(terrain, "terrain")?
            .streamer
            .settings()
            .morph_range(check_patch_level(level)?);
        Ok(VastmapMorphRange { start, end })
    })
}

/// Replaces the edits that lie over its world, as when a game is loaded. Only the patches that they change
/// are made again.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_terrain_set_edits(
    terrain: Option<&mut VastmapTerrain>,
    edits: Option<&VastmapEdits>,
) -> VastmapStatus {
    guard(|| {
        required(terrain, "terrain")?.streamer.set_edits(&required(edits, "edits")?.edits);
        Ok(())
    })
}

/// Takes in the edits that a loader has made or read since the last call. Call it on each frame, before the
/// loader's update.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_terrain_follow_edits(
    terrain: Option<&mut VastmapTerrain>,
    loader: Option<&VastmapLoader>,
) -> VastmapStatus {
    guard(|| {
        required(terrain, "terrain")?.streamer.follow_edits(&required(loader, "loader")?.loader);
        Ok(())
    })
}

/// Frees a streamer, without waiting for its workers.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_terrain_free(terrain: Option<Box<VastmapTerrain>>) {
    free(terrain);
}
