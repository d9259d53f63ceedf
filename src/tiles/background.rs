//! Makes tiles on the CPU's threads, a few at a time, and uploads them as they come.

use super::STORED_SIZE;
use super::cache::{Key, keys};
use super::engine::Engine;
use super::outline::Task;
use crate::gpu::GpuError;
use crate::kind::evaluate::Evaluator;
use crate::kind::stage::Kernel;
use crate::layer::plane::Plane;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// Enough to keep a thread busy between frames, and few enough to follow a view that moves.
const TILES_PER_THREAD: usize = 2;
/// How often a long wait gives a sign of life.
pub const PULSE_PERIOD: Duration = Duration::from_millis(50);

/// The planes of some stages over one tile, or the panic that stopped them.
type Delivery = (Vec<Key>, std::thread::Result<Vec<Vec<Plane>>>);

pub(super) struct Background {
    sender: Sender<Delivery>,
    receiver: Receiver<Delivery>,
    coming: HashSet<Key>,
    busy_tiles: usize,
}

impl Background {
    pub fn new() -> Self {
        let (sender, receiver) = channel();
        Self { sender, receiver, coming: HashSet::new(), busy_tiles: 0 }
    }

    /// Starts the first tiles that are not on their way yet.
    fn start(&mut self, evaluator: &Evaluator, wanted: &[Task]) {
        let keys = |task: &Task| keys(evaluator.kind.stage(task.stage), task.tile);
        for tasks in wanted.chunk_by(|a, b| a.tile == b.tile) {
            if self.busy_tiles >= TILES_PER_THREAD * rayon::current_num_threads() {
                return;
            }
            let is_new = |task: &&Task| keys(task).any(|key| !self.coming.contains(&key));
            let new: Vec<&Task> = tasks.iter().filter(is_new).collect();
            if new.is_empty() {
                continue;
            }
            let stages: Vec<usize> = new.iter().map(|task| task.stage).collect();
            let keys: Vec<Key> = new.into_iter().flat_map(keys).collect();
            self.coming.extend(&keys);
            self.busy_tiles += 1;
            let (evaluator, sender, region) =
                (evaluator.clone(), self.sender.clone(), tasks[0].tile.stored_region());
            rayon::spawn_fifo(move || {
                let make = AssertUnwindSafe(|| evaluator.stages(&stages, region, Kernel::Tuned));
                // The engine may be gone by now.
                let _ = sender.send((keys, catch_unwind(make)));
            });
        }
    }
}

impl Engine {
    /// Waits no longer than the allowance, and returns how many tasks are left.
    pub(super) fn make_on_cpu(
        &mut self,
        evaluator: &Evaluator,
        mut wanted: Vec<Task>,
        allowance: Duration,
    ) -> Result<usize, GpuError> {
        let start = Instant::now();
        while !wanted.is_empty() {
            self.background.start(evaluator, &wanted);
            let left = allowance.saturating_sub(start.elapsed());
            if let Ok(delivery) = self.background.receiver.recv_timeout(left.min(PULSE_PERIOD)) {
                self.upload(delivery);
                wanted.retain(|task| !self.cache.has(evaluator.kind.stage(task.stage), task.tile));
            }
            self.report(evaluator.level_in_hand())?;
            if start.elapsed() >= allowance {
                self.background.start(evaluator, &wanted);
                break;
            }
        }
        self.gpu.check()?;
        Ok(wanted.len())
    }

    fn upload(&mut self, (keys, stages): Delivery) {
        self.background.busy_tiles -= 1;
        self.background.coming.retain(|key| !keys.contains(key));
        let stages = stages.unwrap_or_else(|panic| resume_unwind(panic));
        for (key, plane) in keys.into_iter().zip(stages.iter().flatten()) {
            let texture = self.cache.insert(key, plane.encoding);
            self.gpu.write_texture(&texture, 0, [0; 2], [STORED_SIZE; 2], plane.bytes());
        }
        self.gpu.queue.submit([]);
        self.tiles_made += stages.len() as u64;
    }
}
