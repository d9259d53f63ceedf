//! Keeps the chunks around moving foci loaded.

use super::editing::{EditStorage, Editing, Stored};
use super::plan::{Changes, Plan};
use super::workers::{Workers, wait_for_stopped};
use crate::chunk::{Chunk, LoadedChunks};
use crate::edit::Edits;
use crate::error::Error;
use crate::graph::cancel::Cancel;
use crate::math::coords::ChunkCoord;
use crate::math::position::{Position, check_foci};
use crate::world::{World, edits::Edit, memory::Reservation};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError, RwLock};

/// Makes chunks on worker threads, nearest first and those ahead before those behind.
///
/// The `[streaming]` table of the world file says how far it loads, and how many a frame.
///
/// ```
/// use vastmap::{Block, Loader, Position, World};
///
/// let mut loader = Loader::new(&World::preset("flat")?, 1)?;
/// let explorer = Position::centre(Block::new(100, -40));
/// while loader.chunks().biome_at(explorer.block).is_none() {
///     for chunk in loader.update(explorer).loaded {
///         println!("{:?} has {} plants", chunk.coord(), chunk.plants().len());
///     }
/// }
/// # Ok::<(), vastmap::Error>(())
/// ```
pub struct Loader {
    plan: Plan,
    loaded: LoadedChunks,
    editing: Editing,
    /// What was read for each finished chunk that is yet to be handed over.
    stored: HashMap<ChunkCoord, Stored>,
    /// It is removed when the loader is dropped, since a game may then free what its callbacks use.
    storage: Arc<RwLock<Option<Arc<dyn EditStorage>>>>,
    /// What the workers make chunks from.
    #[cfg(feature = "godot")]
    source: Arc<Mutex<World>>,
    workers: Workers<ChunkCoord, (Chunk, Stored)>,
    reservation: Reservation,
    /// Roughly those of one chunk.
    chunk_bytes: usize,
}

impl Loader {
    /// Starts 1 to 64 worker threads. Dropping the loader tells them to stop, without waiting for
    /// the chunks that they are making. Its edits go with it.
    pub fn new(world: &World, workers: usize) -> Result<Self, Error> {
        Self::with_storage(world, workers, Arc::new(Mutex::new(Edits::default())))
    }

    /// A loader whose chunks come with their stored edits, and save them before they unload.
    ///
    /// Loaders may share a storage. Each saves only what it has changed, and sees the others' edits
    /// when it next loads the chunk.
    pub fn with_storage(
        world: &World,
        workers: usize,
        storage: Arc<dyn EditStorage>,
    ) -> Result<Self, Error> {
        let editing = Editing::new(world, storage.clone());
        let storage = Arc::new(RwLock::new(Some(storage)));
        let source = Arc::new(Mutex::new(world.clone()));
        let (latest, shared) = (source.clone(), storage.clone());
        let make = move |coord: ChunkCoord, cancel: &Cancel| {
            let source = latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let storage = shared.read().unwrap_or_else(PoisonError::into_inner);
            let read = Stored::read(&**storage.as_ref()?, &source, coord);
            drop(storage);
            Some((cancel.run(|| source.chunk_with(&read.joined(), coord))?, read))
        };
        let workers = Workers::start("loader", workers, make)?;
        Ok(Self {
            plan: Plan::new(world.catalog().streaming, world.chunk_size()),
            loaded: LoadedChunks::default(),
            editing,
            stored: HashMap::new(),
            storage,
            #[cfg(feature = "godot")]
            source,
            reservation: world.reservation(workers.count()),
            workers,
            chunk_bytes: 0,
        })
    }

    /// Call once a frame. It never waits for a chunk.
    pub fn update(&mut self, focus: Position) -> Changes {
        self.follow(&[focus.clamped_to_world()])
    }

    /// [`Loader::update`] for up to 1,024 players, in a steady order. It keeps the chunks around every one of them, and hands
    /// over `streaming.chunks_per_frame` for each.
    pub fn update_around(&mut self, foci: &[Position]) -> Result<Changes, Error> {
        check_foci(foci)?;
        Ok(self.follow(foci))
    }

    /// Makes the chunks around some places without handing them over, after all that the foci need, as before a teleport.
    ///
    /// They are kept until the next call. An empty list cancels that work at once.
    pub fn prefetch(&mut self, places: &[Position]) -> Result<(), Error> {
        check_foci(places)?;
        self.plan.prefetch(places);
        self.assign();
        Ok(())
    }

    /// Whether every chunk that a focus at a point would load had been made by the last update.
    pub fn is_ready(&self, at: Position) -> bool {
        at.check().is_ok() && self.plan.is_ready(at, &self.loaded)
    }

    fn assign(&self) {
        self.workers.assign(self.plan.unmade(&self.loaded), |coord| self.plan.keeps_made(coord));
    }

    fn collect(&mut self) {
        for (coord, (chunk, read)) in self.workers.take_finished() {
            self.chunk_bytes = self.chunk_bytes.max(chunk.bytes());
            self.plan.finish(chunk);
            self.stored.insert(coord, read);
        }
    }

    /// Goes on in the same world with other edits in it, and hands over again the chunks that differ. It must have no edits of its own.
    #[cfg(feature = "godot")]
    pub(crate) fn rebase(&mut self, world: World, differs: impl Fn(ChunkCoord) -> bool) {
        *self.source.lock().unwrap_or_else(PoisonError::into_inner) = world;
        self.workers.assign(Vec::new(), |coord| !differs(coord));
        self.collect();
        self.plan.retain_finished(|coord| !differs(coord));
        let stale: Vec<_> =
            self.loaded.iter().map(|it| it.coord()).filter(|it| differs(*it)).collect();
        stale.into_iter().for_each(|coord| drop(self.loaded.remove(coord)));
    }

    fn follow(&mut self, foci: &[Position]) -> Changes {
        self.collect();
        let mut changes = self.plan.update(foci, &mut self.loaded);
        let mut arrived: HashMap<_, _> =
            self.stored.extract_if(|coord, _| !self.plan.holds(*coord)).collect();

        for chunk in &mut changes.loaded {
            if let Some(edits) = arrived.remove(&chunk.coord()) {
                changes.errors.extend(self.editing.receive(chunk, edits).err());
                self.loaded.insert(chunk.clone());
            }
        }
        changes.unloaded.retain(|chunk| {
            let Err(error) = self.editing.unload(chunk.coord()) else { return true };
            changes.errors.push(error);
            self.loaded.insert(chunk.clone());
            false
        });
        // Only now, or a worker could read a prefetched chunk's edits before they are saved.
        self.assign();
        let begun: HashSet<ChunkCoord> = self.workers.begun().into_iter().collect();
        let is_needed = |coord: ChunkCoord| {
            self.loaded.get(coord).is_some() || self.plan.holds(coord) || begun.contains(&coord)
        };
        changes
            .unloaded
            .iter()
            .for_each(|chunk| self.editing.forget_around(chunk.coord(), &is_needed));
        let chunks = self.loaded.iter().len() + self.stored.len();
        self.reservation.hold(chunks * self.chunk_bytes, foci.len());
        changes
    }

    /// Edits loaded chunks, and gives those that have changed, which may be their neighbours too. An edit that reaches into a chunk
    /// that is not loaded is refused whole.
    pub fn edit(&mut self, edit: Edit) -> Result<Vec<Arc<Chunk>>, Error> {
        self.editing.edit(edit, &mut self.loaded)
    }

    /// Saves every edit now. Dropping the loader also does, but cannot tell of a failure.
    pub fn save(&mut self) -> Result<(), Error> {
        self.editing.save_all()
    }

    /// Waits until the workers of every dropped loader and streamer have ended. Only a program that is about to
    /// unload this library needs to.
    pub fn wait_for_stopped_workers() {
        wait_for_stopped();
    }

    /// The chunks handed over and not yet unloaded.
    pub fn chunks(&self) -> &LoadedChunks {
        &self.loaded
    }

    /// The chunks in range that have not been handed over yet, the most urgent first.
    pub fn pending(&self) -> Vec<ChunkCoord> {
        self.plan.pending().to_vec()
    }

    pub(super) fn editing(&self) -> &Editing {
        &self.editing
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Loader")
            .field("loaded", &self.loaded.iter().len())
            .field("workers", &self.workers.count())
            .finish_non_exhaustive()
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        // The workers are told first, so that they stop even if the storage panics.
        self.workers.stop();
        *self.storage.write().unwrap_or_else(PoisonError::into_inner) = None;
        let _ = self.save();
    }
}
