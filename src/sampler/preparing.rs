//! Has worker threads work out slow data, such as roads, before the GPU is given the tiles that read it.

use crate::gpu::GpuError;
use crate::graph::{evaluate::Evaluator, stage::JOB_ALIGNMENT};
use crate::math::coords::Region;
use crate::task::{Pool, REPORT_PERIOD, TaskQueue};
use crate::tiles::cache::Key;
use crate::tiles::{engine::Monitor, run_plan::StageTile};
use std::{collections::HashSet, time::Duration};

const TILES_PER_THREAD: usize = 1;

pub struct Preparing(TaskQueue<Key, ()>);

impl Default for Preparing {
    fn default() -> Self {
        Self(TaskQueue::new(Pool::Global))
    }
}

/// A tile's region, and what the GPU adds as it rounds up the jobs that the tile reads.
fn read_region(task: &StageTile) -> Region {
    task.tile.stored_region().grown(2 * JOB_ALIGNMENT)
}

impl Preparing {
    /// Takes the tiles that must wait out of `wanted`, and returns how many those are. Only with
    /// `Duration::MAX` does it wait for the threads.
    pub fn hold_back(
        &mut self,
        evaluator: &Evaluator,
        wanted: &mut Vec<StageTile>,
        allowance: Duration,
        monitor: &Monitor,
    ) -> Result<usize, GpuError> {
        let must_wait = |task: &StageTile| {
            let sources = evaluator.graph.slow_sources(task.stage, read_region(task));
            !sources.into_iter().all(|(source, region)| source.is_prepared(region))
        };
        let mut waiting: Vec<StageTile> = wanted.iter().copied().filter(must_wait).collect();
        loop {
            while self.0.try_take().is_some() {}
            for tasks in waiting.chunk_by(|a, b| a.tile == b.tile) {
                let (graph, tasks) = (evaluator.graph.clone(), tasks.to_vec());
                let key = Key::new(&graph, tasks[0].stage.plane(0), tasks[0].tile);
                self.0.start(key, TILES_PER_THREAD, move || {
                    tasks.iter().for_each(|it| graph.prepare(it.stage, read_region(it)))
                })?;
            }
            if waiting.is_empty() || allowance < Duration::MAX {
                let held: HashSet<_> = waiting.iter().collect();
                wanted.retain(|task| !held.contains(task));
                return Ok(waiting.len());
            }
            self.0.wait(REPORT_PERIOD);
            monitor.report(evaluator.level_in_progress())?;
            waiting.retain(must_wait);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.0.is_idle()
    }
}
