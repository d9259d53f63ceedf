//! Chunks around a moving focus.

use super::arguments::{Lent, answer, create, free, required};
use super::chunk::VastmapChunk;
use super::coordinates::{VastmapChunkCoord, VastmapPosition, positions};
use super::edits::{VastmapEdit, VastmapEdits, VastmapSculpt};
use super::status::{Failure, VastmapStatus, guard};
use super::storage::{Callbacks, VastmapStorage};
use super::texts::Texts;
use super::world::VastmapWorld;

use crate::edit::Edits;
use crate::stream::{Changes, Loader, editing::EditStorage};
use crate::world::{World, edits::Edit};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::{Arc, Mutex, PoisonError};

/// What one update did. The loader owns the lists and what is in them, until its next update.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapChanges {
    /// At most `streaming.chunks_per_frame` for each focus, the most urgent first.
    pub loaded: *const *const VastmapChunk,
    pub loaded_count: usize,
    /// The chunks that left the range. Their edits have been saved.
    pub unloaded: *const *const VastmapChunk,
    pub unloaded_count: usize,
    /// The chunks in range that have not been handed over yet, the most urgent first.
    pub pending: *const VastmapChunkCoord,
    pub pending_count: usize,
    /// What the storage failed to do. A chunk that could not be saved stays loaded, and is tried
    /// again. One whose edits could not be read comes as it was generated, and takes no edit.
    pub errors: *const *const c_char,
    pub error_count: usize,
}

/// The chunks that one edit changed, as they are now. The loader owns them, until its next edit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapEdited {
    pub chunks: *const *const VastmapChunk,
    pub chunk_count: usize,
}

/// Makes the chunks around a focus on worker threads. Use it from one thread at a time.
pub struct VastmapLoader {
    pub(super) loader: Loader,
    world: World,
    /// Its storage, unless that is the game's.
    memory: Option<Arc<Mutex<Edits>>>,
    loaded: Lent<VastmapChunk>,
    unloaded: Lent<VastmapChunk>,
    pending: Vec<VastmapChunkCoord>,
    errors: Texts,
    edited: Lent<VastmapChunk>,
}

impl VastmapLoader {
    fn new(world: &World, workers: u32, storage: Arc<dyn EditStorage>) -> Result<Self, Failure> {
        Ok(Self {
            loader: Loader::with_storage(world, workers as usize, storage)?,
            world: world.clone(),
            memory: None,
            loaded: Lent::default(),
            unloaded: Lent::default(),
            pending: Vec::new(),
            errors: Texts::default(),
            edited: Lent::default(),
        })
    }

    fn lend(&mut self, Changes { loaded, unloaded, errors }: Changes) -> VastmapChanges {
        (self.loaded, self.unloaded) = (Lent::of(loaded), Lent::of(unloaded));
        self.pending = self.loader.pending().into_iter().map(Into::into).collect();
        self.errors = Texts::of(errors);
        VastmapChanges {
            loaded: self.loaded.pointers.as_ptr(),
            loaded_count: self.loaded.pointers.len(),
            unloaded: self.unloaded.pointers.as_ptr(),
            unloaded_count: self.unloaded.pointers.len(),
            pending: self.pending.as_ptr(),
            pending_count: self.pending.len(),
            errors: self.errors.pointers().as_ptr(),
            error_count: self.errors.pointers().len(),
        }
    }

    fn edit(&mut self, edit: Edit) -> Result<VastmapEdited, Failure> {
        self.edited = Lent::of(self.loader.edit(edit)?);
        let chunks = &self.edited.pointers;
        Ok(VastmapEdited { chunks: chunks.as_ptr(), chunk_count: chunks.len() })
    }

    fn in_memory(world: &World, workers: u32, edits: Edits) -> Result<Self, Failure> {
        let memory = Arc::new(Mutex::new(edits));
        Ok(Self { memory: Some(memory.clone()), ..Self::new(world, workers, memory)? })
    }
}

/// Starts a loader with 1 to 64 worker threads. It keeps its edits in memory.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_new(
    world: Option<&VastmapWorld>,
    workers: u32,
    out: Option<&mut MaybeUninit<Option<Box<VastmapLoader>>>>,
) -> VastmapStatus {
    create(out, || {
        VastmapLoader::in_memory(&required(world, "world")?.world, workers, Edits::default())
    })
}

/// Starts a loader of the edits' world, which begins with its own copy of them in memory.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_with_edits(
    edits: Option<&VastmapEdits>,
    workers: u32,
    out: Option<&mut MaybeUninit<Option<Box<VastmapLoader>>>>,
) -> VastmapStatus {
    create(out, || {
        let VastmapEdits { world, edits, .. } = required(edits, "edits")?;
        VastmapLoader::in_memory(world, workers, edits.clone())
    })
}

/// Starts a loader that keeps its edits in the game's own storage, which must outlive it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_loader_with_storage(
    world: Option<&VastmapWorld>,
    storage: VastmapStorage,
    workers: u32,
    out: Option<&mut MaybeUninit<Option<Box<VastmapLoader>>>>,
) -> VastmapStatus {
    create(out, || {
        let world = &required(world, "world")?.world;
        // SAFETY: the header's contract for a storage.
        VastmapLoader::new(world, workers, Arc::new(unsafe { Callbacks::new(storage) }?))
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
        Ok(handle.lend(changes))
    })
}

/// The same for up to 1,024 players, in a steady order. It keeps the chunks around every one of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_loader_update_around(
    loader: Option<&mut VastmapLoader>,
    foci: *const VastmapPosition,
    count: usize,
    out: Option<&mut MaybeUninit<VastmapChanges>>,
) -> VastmapStatus {
    answer(out, || {
        let handle = required(loader, "loader")?;
        // SAFETY: the header's contract for buffers.
        let changes = handle.loader.update_around(&unsafe { positions(foci, count, "foci") }?)?;
        Ok(handle.lend(changes))
    })
}

/// Makes the chunks around some places without handing them over, as before a teleport. They are kept until the
/// next call. A `count` of 0 cancels that work at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_loader_prefetch(
    loader: Option<&mut VastmapLoader>,
    places: *const VastmapPosition,
    count: usize,
) -> VastmapStatus {
    guard(|| {
        // SAFETY: the header's contract for buffers.
        let places = unsafe { positions(places, count, "places") }?;
        Ok(required(loader, "loader")?.loader.prefetch(&places)?)
    })
}

/// Whether every chunk that a focus at a point would load had been made by the last update.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_is_ready(
    loader: Option<&VastmapLoader>,
    at: VastmapPosition,
    out: Option<&mut MaybeUninit<bool>>,
) -> VastmapStatus {
    answer(out, || Ok(required(loader, "loader")?.loader.is_ready(at.inside()?)))
}

/// Gives the caller its own handle to a loaded chunk, or `VASTMAP_STATUS_NOT_FOUND`. Later edits
/// leave that chunk as it is.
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

/// Edits loaded chunks. An edit that reaches into a chunk that is not loaded is refused whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_loader_edit(
    loader: Option<&mut VastmapLoader>,
    edit: VastmapEdit,
    out: Option<&mut MaybeUninit<VastmapEdited>>,
) -> VastmapStatus {
    // SAFETY: the header's contract for text.
    answer(out, || required(loader, "loader")?.edit(unsafe { edit.checked() }?))
}

/// Sculpts loaded chunks, as `vastmap_loader_edit` edits them.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_sculpt(
    loader: Option<&mut VastmapLoader>,
    sculpt: VastmapSculpt,
    out: Option<&mut MaybeUninit<VastmapEdited>>,
) -> VastmapStatus {
    answer(out, || required(loader, "loader")?.edit(sculpt.checked()?))
}

/// Saves every edit to the loader's storage now. It tries every chunk, and gives the first failure.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_save(loader: Option<&mut VastmapLoader>) -> VastmapStatus {
    guard(|| Ok(required(loader, "loader")?.loader.save()?))
}

/// Gives the caller a copy of all the edits of a loader that keeps them in memory, as for a saved
/// game. One with the game's own storage gives `VASTMAP_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_copy_edits(
    loader: Option<&mut VastmapLoader>,
    out: Option<&mut MaybeUninit<Option<Box<VastmapEdits>>>>,
) -> VastmapStatus {
    create(out, || {
        let VastmapLoader { loader, world, memory, .. } = required(loader, "loader")?;
        let memory = memory.as_ref().ok_or_else(|| {
            Failure::new(VastmapStatus::NotFound, "this loader's edits are in the game's storage")
        })?;
        loader.save()?;
        let edits = memory.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Ok(VastmapEdits::new(world, edits))
    })
}

/// Frees a loader, without waiting for the chunks that its workers are making. It saves its edits
/// first, but cannot tell of a failure as `vastmap_loader_save` does.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_free(loader: Option<Box<VastmapLoader>>) {
    free(loader);
}

/// Waits until the workers of every freed loader and streamer have ended. Call it before unloading the library.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_wait_for_stopped_workers() {
    Loader::wait_for_stopped_workers();
}
