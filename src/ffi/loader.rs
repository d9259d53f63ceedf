//! Chunks around a moving focus.

use super::arguments::{answer, create, free, required};
use super::chunk::VastmapChunk;
use super::coordinates::{VastmapChunkCoord, VastmapPosition};
use super::edits::{VastmapEdit, VastmapEdits, VastmapSculpt};
use super::status::{Failure, VastmapStatus, guard};
use super::storage::{Callbacks, VastmapStorage};
use super::texts::Texts;
use super::world::VastmapWorld;
use crate::chunk::Chunk;
use crate::edit::Edits;
use crate::stream::{Changes, Loader, editing::EditStorage};
use crate::world::{World, edits::Edit};
use std::ffi::c_char;
use std::sync::{Arc, Mutex, PoisonError};
use std::{mem::MaybeUninit, ptr};

/// What one update did. The loader owns the lists and what is in them, until its next update.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapChanges {
    /// At most `streaming.chunks_per_frame`, the most urgent first.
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
    loaded: LentChunks,
    unloaded: LentChunks,
    pending: Vec<VastmapChunkCoord>,
    errors: Texts,
    edited: LentChunks,
}

#[derive(Default)]
struct LentChunks {
    _owned: Vec<VastmapChunk>,
    pointers: Vec<*const VastmapChunk>,
}

impl From<Vec<Arc<Chunk>>> for LentChunks {
    fn from(chunks: Vec<Arc<Chunk>>) -> Self {
        let owned: Vec<VastmapChunk> = chunks.into_iter().map(Into::into).collect();
        Self { pointers: owned.iter().map(ptr::from_ref).collect(), _owned: owned }
    }
}

impl VastmapLoader {
    fn new(world: &World, workers: u32, storage: Arc<dyn EditStorage>) -> Result<Self, Failure> {
        Ok(Self {
            loader: Loader::with_storage(world, workers as usize, storage)?,
            world: world.clone(),
            memory: None,
            loaded: LentChunks::default(),
            unloaded: LentChunks::default(),
            pending: Vec::new(),
            errors: Texts::default(),
            edited: LentChunks::default(),
        })
    }

    fn edit(&mut self, edit: Edit) -> Result<VastmapEdited, Failure> {
        self.edited = self.loader.edit(edit)?.into();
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
        let Changes { loaded, unloaded, errors } = handle.loader.update(focus.checked()?);
        (handle.loaded, handle.unloaded) = (loaded.into(), unloaded.into());
        handle.pending = handle.loader.pending().into_iter().map(Into::into).collect();
        handle.errors = Texts::of(errors);
        Ok(VastmapChanges {
            loaded: handle.loaded.pointers.as_ptr(),
            loaded_count: handle.loaded.pointers.len(),
            unloaded: handle.unloaded.pointers.as_ptr(),
            unloaded_count: handle.unloaded.pointers.len(),
            pending: handle.pending.as_ptr(),
            pending_count: handle.pending.len(),
            errors: handle.errors.pointers().as_ptr(),
            error_count: handle.errors.pointers().len(),
        })
    })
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

/// Waits until the workers of every freed loader have ended. Call it before unloading the library.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_wait_for_stopped_workers() {
    Loader::wait_for_stopped_workers();
}
