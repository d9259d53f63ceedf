//! Makes tiles on the CPU's threads, a few at a time, and uploads them as they come.

use super::STORED_SIZE;
use super::cache::{Key, keys};
use super::engine::Engine;
use super::outline::Task;
use crate::gpu::GpuError;
use crate::kind::evaluate::Evaluator;
use crate::kind::stage::Kernel;
use crate::layer::plane::Plane;
use crate::task::TaskQueue;
use std::time::{Duration, Instant};

/// Enough to keep a thread busy between frames, and few enough to follow a view that moves.
const CHEAP_TILES_PER_THREAD: usize = 16;
const COSTLY_TILES_PER_THREAD: usize = 2;
/// How often a long wait gives a sign of life.
pub const PULSE_PERIOD: Duration = Duration::from_millis(50);

/// Each task makes the planes of some stages over one tile, and goes by their keys.
pub(super) type Background = TaskQueue<Vec<Key>, Vec<Vec<Plane>>>;

impl Engine {
    /// Returns how many tasks are left. Only with `Duration::MAX` does it wait for the threads.
    pub(super) fn make_on_cpu(
        &mut self,
        evaluator: &Evaluator,
        mut wanted: Vec<Task>,
        allowance: Duration,
    ) -> Result<usize, GpuError> {
        let start = Instant::now();
        loop {
            while let Some((keys, stages)) = self.background.try_take() {
                self.upload(keys, &stages);
                if start.elapsed() >= allowance {
                    break;
                }
            }
            wanted.retain(|task| !self.cache.has(evaluator.kind.stage(task.stage), task.tile));
            self.start_on_cpu(evaluator, &wanted)?;
            if wanted.is_empty() || allowance < Duration::MAX {
                self.gpu.check()?;
                return Ok(wanted.len());
            }
            self.background.wait(PULSE_PERIOD);
            self.report(evaluator.level_in_hand())?;
        }
    }

    pub fn is_busy_on_cpu(&self) -> bool {
        !self.background.is_idle()
    }

    /// Starts the first tiles that are not on their way yet. One that has failed stops no other.
    fn start_on_cpu(&mut self, evaluator: &Evaluator, wanted: &[Task]) -> Result<(), GpuError> {
        let per_thread =
            if evaluator.is_costly() { COSTLY_TILES_PER_THREAD } else { CHEAP_TILES_PER_THREAD };
        let mut outcome = Ok(());
        for tasks in wanted.chunk_by(|a, b| a.tile == b.tile) {
            let keys = tasks.iter().flat_map(|it| keys(evaluator.kind.stage(it.stage), it.tile));
            let stages: Vec<usize> = tasks.iter().map(|task| task.stage).collect();
            let (shared, region) = (evaluator.clone(), tasks[0].tile.stored_region());
            let make = move || shared.stages(&stages, region, Kernel::Tuned);
            outcome = outcome.and(self.background.start(keys.collect(), per_thread, make));
        }
        Ok(outcome?)
    }

    fn upload(&mut self, keys: Vec<Key>, stages: &[Vec<Plane>]) {
        for (key, plane) in keys.into_iter().zip(stages.iter().flatten()) {
            // A task for other stages of this tile may have brought it.
            if self.cache.get(key).is_some() {
                continue;
            }
            let texture = self.cache.insert(key, plane.encoding);
            self.gpu.write_texture(&texture, 0, [0; 2], [STORED_SIZE; 2], plane.bytes());
        }
        self.gpu.queue.submit([]);
        self.tiles_made += stages.len() as u64;
    }
}
