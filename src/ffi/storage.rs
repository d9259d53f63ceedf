//! A game's own storage for edits, as callbacks.

use super::arguments::{file, required, text};
use super::coordinates::VastmapChunkCoord;
use super::status::{Failure, VastmapStatus, guard};
use super::texts::c_text;
use crate::edit::{Edits, file::MAX_FILE_BYTES};
use crate::math::coords::ChunkCoord;
use crate::stream::editing::{EditStorage, StorageError};
use crate::world::World;
use std::ffi::{c_char, c_void};

/// Where a loader keeps the edits of chunks that are not loaded: some text for each edited chunk.
///
/// A callback returns false if it has failed. It must not throw, jump out or call its own loader.
/// `load` can run during `save`, and during itself. Neither runs once the loader has been freed.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapStorage {
    /// Passed to both callbacks as it is. It may be null.
    pub context: *mut c_void,
    /// Passes what was last saved for a chunk, if anything was, to `vastmap_reply_bytes`.
    /// The loader's worker threads call it, several at once, for every chunk that they make and for its
    /// neighbours, whose edits reach into it. It is also called just
    /// before each `save`, on the same thread, to keep what another loader has saved meanwhile.
    pub load: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            coord: VastmapChunkCoord,
            reply: *mut VastmapReply,
        ) -> bool,
    >,
    /// Replaces what is saved for a chunk with `length` bytes, which are valid during the call.
    /// It runs inside `vastmap_loader_update`, `vastmap_loader_save` and `vastmap_loader_free`,
    /// on their caller's thread, for chunks whose edits have changed.
    pub save: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            coord: VastmapChunkCoord,
            bytes: *const u8,
            length: usize,
            reply: *mut VastmapReply,
        ) -> bool,
    >,
}

/// What a storage's callback answers through. It is valid during that callback.
pub struct VastmapReply {
    world: World,
    edits: Edits,
    fault: Option<String>,
}

/// Gives the loader a chunk's saved bytes, which it reads at once. If this is refused, the load
/// fails whatever the callback returns, so that what is saved is not overwritten.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_reply_bytes(
    reply: Option<&mut VastmapReply>,
    bytes: *const u8,
    length: usize,
) -> VastmapStatus {
    guard(|| {
        let VastmapReply { world, edits, fault } = required(reply, "reply")?;
        // SAFETY: the header's contract for buffers.
        let read = unsafe { file(bytes, length, MAX_FILE_BYTES) }
            .and_then(|bytes| Ok(Edits::from_bytes(world, "the storage", bytes)?));
        *edits = read.inspect_err(|failure| *fault = Some(failure.message.clone()))?;
        Ok(())
    })
}

/// Says why a callback fails. The reason becomes part of the loader's message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_reply_error(
    reply: Option<&mut VastmapReply>,
    reason: *const c_char,
) -> VastmapStatus {
    guard(|| {
        // SAFETY: the header's contract for text.
        required(reply, "reply")?.fault = Some(unsafe { text(reason, "reason") }?.to_owned());
        Ok(())
    })
}

/// A storage that has both its callbacks.
pub(super) struct Callbacks(VastmapStorage);

// SAFETY: the header says which threads call the callbacks with their context.
unsafe impl Send for Callbacks {}
// SAFETY: as above.
unsafe impl Sync for Callbacks {}

impl Callbacks {
    /// The callbacks must keep the header's contract for as long as this lives.
    pub(super) unsafe fn new(storage: VastmapStorage) -> Result<Self, Failure> {
        required(storage.load, "load")?;
        required(storage.save, "save")?;
        Ok(Self(storage))
    }
}

impl EditStorage for Callbacks {
    fn load(&self, world: &World, coord: ChunkCoord) -> Result<Edits, StorageError> {
        let VastmapStorage { context, load, .. } = self.0;
        // SAFETY: `new`'s caller has vouched for the callback.
        ask(world, |reply| load.is_some_and(|load| unsafe { load(context, coord.into(), reply) }))
    }

    fn save(&self, world: &World, coord: ChunkCoord, edits: &Edits) -> Result<(), StorageError> {
        let (VastmapStorage { context, save, .. }, json) = (self.0, c_text(&edits.to_json(world)));
        let (bytes, length) = (json.as_ptr().cast(), json.count_bytes());
        let call = |reply| {
            // SAFETY: `new`'s caller has vouched for the callback, and `json` outlives it.
            save.is_some_and(|save| unsafe { save(context, coord.into(), bytes, length, reply) })
        };
        ask(world, call).map(drop)
    }
}

fn ask(world: &World, call: impl FnOnce(*mut VastmapReply) -> bool) -> Result<Edits, StorageError> {
    let mut reply = VastmapReply { world: world.clone(), edits: Edits::default(), fault: None };
    match (call(&raw mut reply), reply.fault) {
        (true, None) => Ok(reply.edits),
        (_, fault) => Err(fault.as_deref().unwrap_or("the callback returned false").into()),
    }
}
