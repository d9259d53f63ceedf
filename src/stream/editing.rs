//! The edits of loaded chunks, and where they are kept in between.

use super::save_lock::SaveLock;
use crate::chunk::{Chunk, LoadedChunks};
use crate::edit::{Aspect, Change, Edits, REACH, brush::FINE_WIDTH};
use crate::error::Error;
use crate::math::coords::{Block, ChunkCoord};
use crate::world::{World, edits::Edit};
use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// Counts the changes of all loaders' edits, so that a streamer can follow one after another.
static REVISION: AtomicU64 = AtomicU64::new(1);

/// Whatever went wrong in an [`EditStorage`].
pub type StorageError = Box<dyn std::error::Error + Send + Sync>;

/// Where a [`Loader`](crate::Loader) keeps the edits of chunks that are not loaded.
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
    /// One chunk's edits. It is called on worker threads, for every chunk that they make and for its
    /// neighbours, whose edits reach into it. It is also called on the loader's owner's thread
    /// before each save, to keep what another loader has saved meanwhile.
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
fn load_edits(
    storage: &dyn EditStorage,
    world: &World,
    coord: ChunkCoord,
) -> Result<Edits, StorageError> {
    let outcome = catch_unwind(AssertUnwindSafe(|| storage.load(world, coord)));
    Ok(outcome.map_err(|_| "the storage panicked")??.of_chunk(world, coord))
}

/// What a worker has read for one chunk: its edits, and those of the chunks that can change it.
pub struct Stored {
    own: Result<Edits, StorageError>,
    /// Only those that have any. One that cannot be read is reported when it is loaded itself.
    neighbours: Vec<(ChunkCoord, Edits)>,
}

impl Stored {
    pub fn read(storage: &dyn EditStorage, world: &World, coord: ChunkCoord) -> Self {
        let others = around(world, coord).filter(|it| *it != coord);
        let read = others.filter_map(|it| Some((it, load_edits(storage, world, it).ok()?)));
        Self {
            own: load_edits(storage, world, coord),
            neighbours: read.filter(|it| !it.1.is_empty()).collect(),
        }
    }

    pub fn joined(&self) -> Edits {
        let mut all = Edits::default();
        all.extend(
            self.own
                .iter()
                .chain(self.neighbours.iter().map(|it| &it.1))
                .flat_map(Edits::additions),
        );
        all
    }
}

/// A chunk and those whose edits can change it, which are those that its own can change.
fn around(
    world: &World,
    ChunkCoord { x, z }: ChunkCoord,
) -> impl Iterator<Item = ChunkCoord> + use<> {
    let (reach, size) = (world.chunks_reached(), world.chunk_size());
    let square = (z - reach..=z + reach)
        .flat_map(move |z| (x - reach..=x + reach).map(move |x| ChunkCoord::new(x, z)));
    square.filter(move |it| it.is_in_world(size))
}

pub struct Editing {
    world: World,
    storage: Arc<dyn EditStorage>,
    /// The edits of every chunk in `saved`.
    edits: Edits,
    /// For each chunk that is loaded or near one, its edits as they were last loaded or saved. Only the
    /// difference is this loader's to save.
    saved: HashMap<ChunkCoord, Edits>,
    unsaved: BTreeSet<ChunkCoord>,
    /// Chunks whose edits could not be read. Saving new ones would destroy those.
    unread: BTreeSet<ChunkCoord>,
    /// For each chunk in `saved` that has had edits, the revision in which they last changed or were read.
    revisions: HashMap<ChunkCoord, u64>,
}

impl Editing {
    pub fn new(world: &World, storage: Arc<dyn EditStorage>) -> Self {
        let (edits, saved, unsaved, unread, revisions) = Default::default();
        Self { world: world.clone(), storage, edits, saved, unsaved, unread, revisions }
    }

    /// Takes what a worker has read for a chunk that has just been loaded. If the player has edited
    /// near it since, the chunk is made again.
    pub fn receive(&mut self, chunk: &mut Arc<Chunk>, stored: Stored) -> Result<(), Error> {
        let (coord, used) = (chunk.coord(), stored.joined());
        let mut neighbours: HashMap<_, _> = stored.neighbours.into_iter().collect();
        let unknown: Vec<_> =
            around(&self.world, coord).filter(|it| !self.saved.contains_key(it)).collect();
        unknown
            .into_iter()
            .for_each(|it| self.adopt(it, neighbours.remove(&it).unwrap_or_default()));
        let (own, outcome) = match stored.own {
            Ok(own) => (own, Ok(())),
            Err(cause) => (Edits::default(), Err(failure("load", coord, &cause))),
        };
        self.unread.extend(outcome.is_err().then_some(coord));
        self.adopt(coord, own);
        let near = self.world.surroundings(self.world.blocks_of(coord));
        if !self.edits.reaching(near).eq(used.reaching(near)) {
            *chunk = Arc::new(self.world.chunk_with(&self.edits, coord));
        }
        outcome
    }

    fn adopt(&mut self, coord: ChunkCoord, edits: Edits) {
        let has_edits = !edits.is_empty() || self.revisions.contains_key(&coord);
        self.forget(coord);
        self.edits.extend(edits.additions());
        self.saved.insert(coord, edits);
        self.revisions.extend(has_edits.then(|| (coord, REVISION.fetch_add(1, Ordering::Relaxed))));
    }

    /// The edits of each chunk that has changed after a revision, which it then moves up to the latest.
    pub fn changed_since(&self, revision: &mut u64) -> Vec<(ChunkCoord, Edits)> {
        let known = *revision;
        *revision = self.revisions.values().copied().fold(known, u64::max);
        let changed = self.revisions.iter().filter(|it| *it.1 > known);
        changed.map(|(coord, _)| (*coord, self.edits.of_chunk(&self.world, *coord))).collect()
    }

    /// The marks of wide brushes stay, since other chunks share them.
    fn forget(&mut self, coord: ChunkCoord) {
        self.revisions.remove(&coord);
        let saved = self.saved.remove(&coord).unwrap_or_default();
        self.edits.extend(
            saved.iter().filter(|it| it.0.level == 0).map(|(slot, _)| Change { slot, mark: None }),
        );
    }

    /// Forgets the edits around a chunk that has left, unless one that is still needed lies near them.
    pub fn forget_around(&mut self, coord: ChunkCoord, is_needed: &dyn Fn(ChunkCoord) -> bool) {
        for coord in around(&self.world, coord) {
            if !around(&self.world, coord).any(is_needed) {
                self.forget(coord);
            }
        }
    }

    pub fn edit(
        &mut self,
        edit: Edit,
        loaded: &mut LoadedChunks,
    ) -> Result<Vec<Arc<Chunk>>, Error> {
        if let Edit::Sculpt(_, radius, _) = edit
            && radius > FINE_WIDTH / 2.0
        {
            let message = format!(
                "a loader sculpts with a radius of up to {}, not {radius}",
                FINE_WIDTH / 2.0
            );
            return Err(Error::OutOfRange(message));
        }
        let chunk_at = |coord @ ChunkCoord { x, z }: ChunkCoord| {
            let missing = || Error::Edit(format!("chunk {x},{z} is not loaded"));
            loaded.get(coord).cloned().ok_or_else(missing)
        };
        let chunk_of = |change: &Change| change.slot.at.chunk(self.world.chunk_size());
        let mut changes = edit.changes(&self.world, &self.edits, &chunk_at)?;
        // A lake may run on further than the brush, and stops where the chunks do.
        changes.retain(|it| it.slot.aspect != Aspect::Water || loaded.get(chunk_of(it)).is_some());
        for coord @ ChunkCoord { x, z } in changes.iter().map(chunk_of).collect::<BTreeSet<_>>() {
            chunk_at(coord)?;
            if self.unread.contains(&coord) {
                return Err(Error::Storage(format!("chunk {x},{z} is without its stored edits")));
            }
        }
        let (mut reached, revision) = (BTreeSet::new(), REVISION.fetch_add(1, Ordering::Relaxed));
        for change in self.edits.make(&changes)? {
            self.unsaved.insert(chunk_of(&change));
            self.revisions.insert(chunk_of(&change), revision);
            let is_local =
                matches!(change.slot.aspect, Aspect::Block | Aspect::Cleared | Aspect::Plant);
            let near = if is_local {
                change.slot.cell()
            } else {
                self.world.surroundings(change.slot.cell()).grown(REACH)
            };
            let [first, last] = [0, near.width - 1].map(|it| {
                Block::new(near.x + i64::from(it), near.z + i64::from(it))
                    .chunk(self.world.chunk_size())
            });
            reached.extend(
                (first.z..=last.z)
                    .flat_map(|z| (first.x..=last.x).map(move |x| ChunkCoord::new(x, z))),
            );
        }
        let made = reached.into_iter().filter_map(|coord| {
            let (old, new) = (loaded.get(coord)?, self.world.chunk_with(&self.edits, coord));
            (**old != new).then(|| Arc::new(new))
        });
        let changed: Vec<Arc<Chunk>> = made.collect();
        changed.iter().for_each(|chunk| loaded.insert(chunk.clone()));
        Ok(changed)
    }

    /// Tries every chunk, and gives the first failure.
    pub fn save_all(&mut self) -> Result<(), Error> {
        let outcomes: Vec<_> = self.unsaved.clone().into_iter().map(|it| self.save(it)).collect();
        outcomes.into_iter().collect()
    }

    /// A chunk that cannot be saved must stay loaded.
    pub fn unload(&mut self, coord: ChunkCoord) -> Result<(), Error> {
        self.save(coord)?;
        self.unread.remove(&coord);
        Ok(())
    }

    fn save(&mut self, coord: ChunkCoord) -> Result<(), Error> {
        let Some(saved) = self.saved.get_mut(&coord).filter(|_| self.unsaved.contains(&coord))
        else {
            return Ok(());
        };
        let edits = self.edits.of_chunk(&self.world, coord);
        let mut changes = edits.changes_since(saved);
        changes.retain(|change| change.slot.level == 0);
        let merge = || {
            let _turn = SaveLock::wait_for(coord);
            let mut stored = load_edits(&*self.storage, &self.world, coord)?;
            stored.make(&changes)?;
            self.storage.save(&self.world, coord, &stored)
        };
        merge().map_err(|cause| failure("save", coord, &cause))?;
        *saved = edits;
        self.unsaved.remove(&coord);
        Ok(())
    }
}

fn failure(verb: &str, ChunkCoord { x, z }: ChunkCoord, cause: &StorageError) -> Error {
    Error::Storage(format!("cannot {verb} the edits of chunk {x},{z}: {cause}"))
}
