//! Makes tiles on the CPU's threads, a few at a time, and uploads them as they come.

use crate::gpu::GpuError;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::plane::Plane;
use crate::task::{Pool, REPORT_PERIOD, TaskQueue};
use crate::tiles::{STORED_SIZE, cache::Key, engine::Engine, run_plan::StageTile};
use std::time::{Duration, Instant};

/// Enough to keep a thread busy between frames, and few enough to follow a view that moves.
const CHEAP_TILES_PER_THREAD: usize = 16;
const COSTLY_TILES_PER_THREAD: usize = 2;

/// Tiles in progress on the CPU. Each task makes some stages over one tile, and is identified by
/// their cache keys.
pub struct CpuTiles(TaskQueue<Vec<Key>, Vec<Vec<Plane>>>);

impl Default for CpuTiles {
    fn default() -> Self {
        Self(TaskQueue::new(Pool::Global))
    }
}

impl CpuTiles {
    /// Returns how many tasks are left. Only with `Duration::MAX` does it wait for the threads.
    pub fn make(
        &mut self,
        engine: &mut Engine,
        evaluator: &Evaluator,
        mut wanted: Vec<StageTile>,
        allowance: Duration,
    ) -> Result<usize, GpuError> {
        let start = Instant::now();
        loop {
            while let Some((keys, stages)) = self.0.try_take() {
                upload(engine, keys, &stages);
                if start.elapsed() >= allowance {
                    break;
                }
            }
            wanted.retain(|task| !engine.cache.has(&evaluator.graph, task.stage, task.tile));
            self.start(evaluator, &wanted)?;
            if wanted.is_empty() || allowance < Duration::MAX {
                engine.gpu.check()?;
                return Ok(wanted.len());
            }
            self.0.wait(REPORT_PERIOD);
            engine.monitor.report(evaluator.level_in_progress())?;
        }
    }

    pub fn is_idle(&self) -> bool {
        self.0.is_idle()
    }

    /// Starts the first tiles that are not on their way yet. One that has failed stops no other.
    fn start(&mut self, evaluator: &Evaluator, wanted: &[StageTile]) -> Result<(), GpuError> {
        let per_thread = if evaluator.graph.is_slow() {
            COSTLY_TILES_PER_THREAD
        } else {
            CHEAP_TILES_PER_THREAD
        };
        let mut outcome = Ok(());
        for tasks in wanted.chunk_by(|a, b| a.tile == b.tile) {
            let keys = tasks.iter().flat_map(|it| Key::all(&evaluator.graph, it.stage, it.tile));
            let stages: Vec<_> = tasks.iter().map(|task| task.stage).collect();
            let (shared, region) = (evaluator.clone(), tasks[0].tile.stored_region());
            let make = move || shared.stages(&stages, region, Kernel::Tuned);
            outcome = outcome.and(self.0.start(keys.collect(), per_thread, make));
        }
        Ok(outcome?)
    }
}

fn upload(engine: &mut Engine, keys: Vec<Key>, stages: &[Vec<Plane>]) {
    for (key, plane) in keys.into_iter().zip(stages.iter().flatten()) {
        // A task for other stages of this tile may have brought it.
        if engine.cache.get(key).is_some() {
            continue;
        }
        let texture = engine.cache.insert(key, plane.encoding);
        engine.gpu.write_texture(&texture, 0, [0; 2], [STORED_SIZE; 2], plane.bytes());
    }
    engine.gpu.queue.submit([]);
    engine.tiles_made += stages.len() as u64;
}
