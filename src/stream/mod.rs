//! Keeps the chunks around a moving focus loaded.

pub mod editing;
pub mod plan;
#[cfg(feature = "app")]
pub mod rings;
mod save_lock;

use crate::chunk::{Chunk, LoadedChunks};
use crate::edit::Edits;
use crate::error::Error;
use crate::math::{coords::ChunkCoord, position::Position};
use crate::world::{World, edits::Edit};
use editing::{EditStorage, Editing, Stored};
pub use plan::Changes;
use plan::Plan;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, RwLock};
use std::thread::{self, JoinHandle};

const MAX_WORKERS: usize = 64;

/// The workers of dropped loaders, which may still be finishing a chunk.
static STOPPING: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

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
    shared: Arc<Shared>,
    loaded: LoadedChunks,
    editing: Editing,
    workers: Vec<JoinHandle<()>>,
}

struct Shared {
    /// `None` tells the workers to stop.
    work: Mutex<Option<Work>>,
    has_work: Condvar,
    /// It is removed when the loader is dropped, since a game may then free what its callbacks use.
    storage: RwLock<Option<Arc<dyn EditStorage>>>,
}

struct Work {
    plan: Plan,
    /// What was read for each finished chunk.
    stored: HashMap<ChunkCoord, Stored>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Option<Work>> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, world: &World) {
        let mut guard = self.lock();
        while let Some(Work { plan, .. }) = guard.as_mut() {
            let Some(coord) = plan.start_next() else {
                guard = self.has_work.wait(guard).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(guard);
            let read = match &*self.storage.read().unwrap_or_else(PoisonError::into_inner) {
                Some(storage) => Stored::read(&**storage, world, coord),
                None => return,
            };
            let chunk = world.chunk_with(&read.joined(), coord);
            guard = self.lock();
            if let Some(Work { plan, stored }) = guard.as_mut() {
                plan.finish(chunk);
                stored.insert(coord, read);
            }
        }
    }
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
        if !(1..=MAX_WORKERS).contains(&workers) {
            return Err(Error::OutOfRange(format!(
                "a loader has 1 to {MAX_WORKERS} workers, not {workers}"
            )));
        }
        let plan = Plan::new(world.catalog().streaming, world.chunk_size());
        let work = Mutex::new(Some(Work { plan, stored: HashMap::new() }));
        let editing = Editing::new(world, storage.clone());
        let storage = RwLock::new(Some(storage));
        let shared = Arc::new(Shared { work, has_work: Condvar::new(), storage });
        let mut loader =
            Self { shared, loaded: LoadedChunks::default(), editing, workers: Vec::new() };
        for _ in 0..workers {
            let (shared, world) = (loader.shared.clone(), world.clone());
            let worker = thread::Builder::new()
                .name("vastmap loader".into())
                .spawn(move || shared.work(&world));
            loader.workers.push(worker.map_err(|error| Error::Thread(error.to_string()))?);
        }
        Ok(loader)
    }

    /// Call once a frame. It never waits for a chunk.
    pub fn update(&mut self, focus: Position) -> Changes {
        let mut guard = self.shared.lock();
        let Some(Work { plan, stored }) = guard.as_mut() else { return Changes::default() };
        let mut changes = plan.update(focus, &mut self.loaded);
        if plan.has_queued() {
            self.shared.has_work.notify_all();
        }
        let mut arrived: HashMap<_, _> =
            stored.extract_if(|coord, _| !plan.holds(*coord)).collect();
        let held: HashSet<ChunkCoord> =
            plan.held().filter(|_| !changes.unloaded.is_empty()).collect();
        drop(guard);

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
        let is_needed =
            |coord: ChunkCoord| self.loaded.get(coord).is_some() || held.contains(&coord);
        changes
            .unloaded
            .iter()
            .for_each(|chunk| self.editing.forget_around(chunk.coord(), &is_needed));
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

    /// Waits until the workers of every dropped loader have ended. Only a program that is about to
    /// unload this library needs to.
    pub fn wait_for_stopped_workers() {
        let workers = std::mem::take(&mut *STOPPING.lock().unwrap_or_else(PoisonError::into_inner));
        for worker in workers {
            // A worker that panicked has already said why.
            let _ = worker.join();
        }
    }

    /// The chunks handed over and not yet unloaded.
    pub fn chunks(&self) -> &LoadedChunks {
        &self.loaded
    }

    /// The chunks in range that have not been handed over yet, the most urgent first.
    pub fn pending(&self) -> Vec<ChunkCoord> {
        self.shared.lock().as_ref().map_or_else(Vec::new, |work| work.plan.pending().to_vec())
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Loader")
            .field("loaded", &self.loaded.iter().len())
            .field("workers", &self.workers.len())
            .finish_non_exhaustive()
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        // The workers are told first, so that they stop even if the storage panics.
        *self.shared.lock() = None;
        self.shared.has_work.notify_all();
        *self.shared.storage.write().unwrap_or_else(PoisonError::into_inner) = None;
        let mut stopping = STOPPING.lock().unwrap_or_else(PoisonError::into_inner);
        stopping.retain(|worker| !worker.is_finished());
        stopping.append(&mut self.workers);
        drop(stopping);
        let _ = self.save();
    }
}
