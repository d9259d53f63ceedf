//! Keeps the chunks around a moving focus loaded.

pub mod plan;

use crate::chunk::{Chunk, LoadedChunks};
use crate::error::Error;
use crate::math::{coords::ChunkCoord, position::Position};
use crate::world::World;
use plan::Plan;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

const MOST_WORKERS: usize = 64;

/// What one [`Loader::update`] changed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// At most `streaming.chunks_per_frame`, the most urgent first.
    pub loaded: Vec<Arc<Chunk>>,
    /// The chunks that left the range. This is the moment to save what a game keeps for them.
    pub unloaded: Vec<Arc<Chunk>>,
}

/// Makes chunks on worker threads, nearest first and those ahead before those behind.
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
    workers: Vec<JoinHandle<()>>,
}

struct Shared {
    /// `None` tells the workers to stop.
    plan: Mutex<Option<Plan>>,
    has_work: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Option<Plan>> {
        self.plan.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, world: &World) {
        let mut guard = self.lock();
        while let Some(plan) = guard.as_mut() {
            let Some(coord) = plan.start_next() else {
                guard = self.has_work.wait(guard).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(guard);
            let chunk = world.generator().chunk(coord, world.evaluator());
            guard = self.lock();
            if let Some(plan) = guard.as_mut() {
                plan.finish(chunk);
            }
        }
    }
}

impl Loader {
    /// Starts 1 to 64 worker threads. They stop when the loader is dropped.
    pub fn new(world: &World, workers: usize) -> Result<Self, Error> {
        if !(1..=MOST_WORKERS).contains(&workers) {
            return Err(Error::OutOfRange(format!(
                "a loader has 1 to {MOST_WORKERS} workers, not {workers}"
            )));
        }
        let plan = Plan::new(world.catalog().streaming, world.chunk_size());
        let shared = Arc::new(Shared { plan: Mutex::new(Some(plan)), has_work: Condvar::new() });
        let mut loader = Self { shared, loaded: LoadedChunks::default(), workers: Vec::new() };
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
        let Some(plan) = guard.as_mut() else { return Changes::default() };
        let changes = plan.update(focus, &mut self.loaded);
        if plan.has_queued() {
            self.shared.has_work.notify_all();
        }
        changes
    }

    /// The chunks handed over and not yet unloaded.
    pub fn chunks(&self) -> &LoadedChunks {
        &self.loaded
    }

    /// The chunks in range that have not been handed over yet, the most urgent first.
    pub fn pending(&self) -> Vec<ChunkCoord> {
        self.shared.lock().as_ref().map_or_else(Vec::new, |plan| plan.pending().to_vec())
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        *self.shared.lock() = None;
        self.shared.has_work.notify_all();
        for worker in self.workers.drain(..) {
            // A worker that panicked has already said why.
            let _ = worker.join();
        }
    }
}
