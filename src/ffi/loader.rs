//! Chunks around a moving focus.

use super::arguments::{answer, create, free, required};
use super::chunk::VastmapChunk;
use super::places::{VastmapChunkCoord, VastmapPosition};
use super::status::{Failure, VastmapStatus};
use super::world::VastmapWorld;
use crate::stream::Loader;
use std::{mem::MaybeUninit, ptr};

/// What one update did. The loader owns the lists and their chunks, until its next update.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapChanges {
    /// At most `streaming.chunks_per_frame`, the most urgent first.
    pub loaded: *const *const VastmapChunk,
    pub loaded_count: usize,
    /// The chunks that left the range. This is the moment to save what a game keeps for them.
    pub unloaded: *const *const VastmapChunk,
    pub unloaded_count: usize,
    /// The chunks in range that have not been handed over yet, the most urgent first.
    pub pending: *const VastmapChunkCoord,
    pub pending_count: usize,
}

/// Makes the chunks around a focus on worker threads. Use it from one thread at a time.
pub struct VastmapLoader {
    pub(super) loader: Loader,
    /// What the last update lent to C: the loaded chunks, and after them the unloaded.
    changed: Vec<VastmapChunk>,
    changed_pointers: Vec<*const VastmapChunk>,
    pending: Vec<VastmapChunkCoord>,
}

/// Starts a loader with 1 to 64 worker threads.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_new(
    world: Option<&VastmapWorld>,
    workers: u32,
    out: Option<&mut MaybeUninit<Option<Box<VastmapLoader>>>>,
) -> VastmapStatus {
    create(out, || {
        Ok(VastmapLoader {
            loader: Loader::new(&required(world, "world")?.world, workers as usize)?,
            changed: Vec::new(),
            changed_pointers: Vec::new(),
            pending: Vec::new(),
        })
    })
}

/// Call once a frame. It never waits for a chunk.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_update(
    loader: Option<&mut VastmapLoader>,
    focus: VastmapPosition,
    out: Option<&mut MaybeUninit<VastmapChanges>>,
) -> VastmapStatus {
    answer(out, || {
        let handle = required(loader, "loader")?;
        let changes = handle.loader.update(focus.checked()?);
        let loaded_count = changes.loaded.len();
        handle.changed =
            changes.loaded.into_iter().chain(changes.unloaded).map(Into::into).collect();
        handle.changed_pointers = handle.changed.iter().map(ptr::from_ref).collect();
        handle.pending = handle.loader.pending().into_iter().map(Into::into).collect();
        let (loaded, unloaded) = handle.changed_pointers.split_at(loaded_count);
        Ok(VastmapChanges {
            loaded: loaded.as_ptr(),
            loaded_count,
            unloaded: unloaded.as_ptr(),
            unloaded_count: unloaded.len(),
            pending: handle.pending.as_ptr(),
            pending_count: handle.pending.len(),
        })
    })
}

/// Gives the caller its own handle to a loaded chunk, or `VASTMAP_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_chunk(
    loader: Option<&VastmapLoader>,
    coord: VastmapChunkCoord,
    out: Option<&mut MaybeUninit<Option<Box<VastmapChunk>>>>,
) -> VastmapStatus {
    create(out, || {
        let chunk = required(loader, "loader")?.loader.chunks().get(coord.into());
        chunk.map(|chunk| chunk.clone().into()).ok_or_else(|| {
            let message = format!("chunk {},{} is not loaded", coord.x, coord.z);
            Failure::new(VastmapStatus::NotFound, message)
        })
    })
}

/// Frees a loader, after its workers have finished the chunks that they are making.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_free(loader: Option<Box<VastmapLoader>>) {
    free(loader);
}
