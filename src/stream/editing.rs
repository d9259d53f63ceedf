//! The edits of loaded chunks, and where they are kept in between.

use super::save_lock::SaveLock;
use crate::chunk::{Chunk, LoadedChunks};
use crate::edit::{Aspect, Edit, Edits};
use crate::error::Error;
use crate::math::coords::{Block, ChunkCoord};
use crate::world::World;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

/// Whatever went wrong in an [`EditStorage`].
pub type StorageError = Box<dyn std::error::Error + Send + Sync>;

/// Where a [`Loader`](super::Loader) keeps the edits of chunks that are not loaded.
///
/// [`Edits::to_json`] and [`Edits::from_bytes`] turn them into text and back. A `Mutex<Edits>` is a
/// storage in memory.
///
/// ```
/// use std::{collections::HashMap, sync::{Arc, Mutex}};
/// use vastmap::{ChunkCoord, EditStorage, Edits, Loader, StorageError, World};
///
/// #[derive(Default)]
/// struct SavedGame(Mutex<HashMap<ChunkCoord, String>>);
///
/// impl EditStorage for SavedGame {
///     fn load(&self, world: &World, coord: ChunkCoord) -> Result<Edits, StorageError> {
///         match self.0.lock().unwrap().get(&coord) {
///             Some(text) => Ok(Edits::from_bytes(world, "the saved game", text.as_bytes())?),
///             None => Ok(Edits::default()),
///         }
///     }
///
///     fn save(&self, world: &World, coord: ChunkCoord, edits: &Edits) -> Result<(), StorageError> {
///         self.0.lock().unwrap().insert(coord, edits.to_json(world));
///         Ok(())
///     }
/// }
///
/// let loader = Loader::with_storage(&World::preset("flat")?, 1, Arc::new(SavedGame::default()))?;
/// # Ok::<(), vastmap::Error>(())
/// ```
pub trait EditStorage: Send + Sync {
    /// One chunk's edits. It is called on worker threads, for every chunk that they make, and on the
    /// loader's owner's thread before each save, to keep what another loader has saved meanwhile.
    /// An error or a panic is reported in [`Changes::errors`](crate::Changes::errors).
    fn load(&self, world: &World, coord: ChunkCoord) -> Result<Edits, StorageError>;

    /// Replaces one chunk's edits. It is called on the loader's owner's thread, if they have changed.
    fn save(&self, world: &World, coord: ChunkCoord, edits: &Edits) -> Result<(), StorageError>;
}

impl EditStorage for Mutex<Edits> {
    fn load(&self, world: &World, coord: ChunkCoord) -> Result<Edits, StorageError> {
        Ok(self.lock().unwrap_or_else(PoisonError::into_inner).of_chunk(world, coord))
    }

    fn save(&self, world: &World, coord: ChunkCoord, edits: &Edits) -> Result<(), StorageError> {
        let mut all = self.lock().unwrap_or_else(PoisonError::into_inner);
        let (old, new) = (all.of_chunk(world, coord), edits.of_chunk(world, coord));
        all.make(&new.changes_since(&old))?;
        Ok(())
    }
}

/// A panic in a game's storage must not end the worker, or its chunk would be pending for ever.
pub fn load_edits(
    storage: &dyn EditStorage,
    world: &World,
    coord: ChunkCoord,
) -> Result<Edits, StorageError> {
    let outcome = catch_unwind(AssertUnwindSafe(|| storage.load(world, coord)));
    Ok(outcome.map_err(|_| "the storage panicked")??.of_chunk(world, coord))
}

pub struct Editing {
    world: World,
    storage: Arc<dyn EditStorage>,
    /// Only loaded chunks that have edits, or have had.
    edited: HashMap<ChunkCoord, Edited>,
    unsaved: BTreeSet<ChunkCoord>,
    /// Chunks whose edits could not be read. Saving new ones would destroy those.
    unread: BTreeSet<ChunkCoord>,
}

struct Edited {
    generated: Arc<Chunk>,
    edits: Edits,
    /// `edits` as they were last loaded or saved. Only the difference is this loader's to save.
    saved: Edits,
}

impl Editing {
    pub fn new(world: &World, storage: Arc<dyn EditStorage>) -> Self {
        let (unsaved, unread) = Default::default();
        Self { world: world.clone(), storage, edited: HashMap::new(), unsaved, unread }
    }

    /// Takes what the storage gave for a chunk that has just been loaded, and edits the chunk.
    pub fn receive(
        &mut self,
        chunk: &mut Arc<Chunk>,
        stored: Result<Edits, StorageError>,
    ) -> Result<(), Error> {
        let coord = chunk.coord();
        let edits = stored.map_err(|cause| {
            self.unread.insert(coord);
            failure("load", coord, &cause)
        })?;
        let edited = Edited::new(chunk.clone(), edits);
        *chunk = edited.chunk(&self.world);
        self.edited.insert(coord, edited);
        Ok(())
    }

    pub fn edit(
        &mut self,
        edit: Edit,
        loaded: &mut LoadedChunks,
    ) -> Result<Vec<Arc<Chunk>>, Error> {
        let size = self.world.chunk_size();
        let painted = |at: Block| {
            self.edited.get(&at.chunk(size))?.edits.id_at(&self.world, at, Aspect::Block)
        };
        let chunk_at = |coord @ ChunkCoord { x, z }: ChunkCoord| {
            let missing = || Error::Edit(format!("chunk {x},{z} is not loaded"));
            loaded.get(coord).cloned().ok_or_else(missing)
        };
        let mut by_chunk: BTreeMap<ChunkCoord, Vec<_>> = BTreeMap::new();
        for change in edit.changes(&self.world, &painted, &chunk_at)? {
            by_chunk.entry(change.at.chunk(size)).or_default().push(change);
        }
        for coord @ ChunkCoord { x, z } in by_chunk.keys() {
            chunk_at(*coord)?;
            if self.unread.contains(coord) {
                return Err(Error::Storage(format!("chunk {x},{z} is without its stored edits")));
            }
        }
        let mut changed = Vec::new();
        for (coord, changes) in by_chunk {
            let Some(generated) = loaded.get(coord).cloned() else { continue };
            let edited =
                self.edited.entry(coord).or_insert(Edited::new(generated, Edits::default()));
            if !edited.edits.make(&changes)?.is_empty() {
                self.unsaved.insert(coord);
                let chunk = edited.chunk(&self.world);
                loaded.insert(chunk.clone());
                changed.push(chunk);
            }
        }
        Ok(changed)
    }

    /// Tries every chunk, and gives the first failure.
    pub fn save_all(&mut self) -> Result<(), Error> {
        let outcomes: Vec<_> = self.unsaved.clone().into_iter().map(|it| self.save(it)).collect();
        outcomes.into_iter().collect()
    }

    /// Forgets a chunk, unless it cannot be saved first.
    pub fn unload(&mut self, coord: ChunkCoord) -> Result<(), Error> {
        self.save(coord)?;
        self.edited.remove(&coord);
        self.unread.remove(&coord);
        Ok(())
    }

    fn save(&mut self, coord: ChunkCoord) -> Result<(), Error> {
        let is_unsaved = self.unsaved.contains(&coord);
        let Some(edited) = self.edited.get_mut(&coord).filter(|_| is_unsaved) else {
            return Ok(());
        };
        let changes = edited.edits.changes_since(&edited.saved);
        let merge = || {
            let _turn = SaveLock::wait_for(coord);
            let mut stored = load_edits(&*self.storage, &self.world, coord)?;
            stored.make(&changes)?;
            self.storage.save(&self.world, coord, &stored)
        };
        merge().map_err(|cause| failure("save", coord, &cause))?;
        edited.saved = edited.edits.clone();
        self.unsaved.remove(&coord);
        Ok(())
    }
}

impl Edited {
    fn new(generated: Arc<Chunk>, edits: Edits) -> Self {
        Self { generated, saved: edits.clone(), edits }
    }

    fn chunk(&self, world: &World) -> Arc<Chunk> {
        let mut chunk = Chunk::clone(&self.generated);
        self.edits.apply(world, &mut chunk);
        Arc::new(chunk)
    }
}

fn failure(verb: &str, ChunkCoord { x, z }: ChunkCoord, cause: &StorageError) -> Error {
    Error::Storage(format!("cannot {verb} the edits of chunk {x},{z}: {cause}"))
}
