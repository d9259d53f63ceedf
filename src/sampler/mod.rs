//! The one way to get a world's samples, whether the GPU or the CPU makes them.

mod cpu_planes;
mod cpu_tiles;
pub mod fallback;
pub mod hardware;
mod preparing;
pub mod throughput;

use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, describe, headless_instance, is_software};
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::id::{Input, PlaneId, StageId};
use crate::layer::plane::Plane;
use crate::math::coords::{Region, TILE_SIZE};
use crate::task::{REPORT_PERIOD, Task};
use crate::tiles::engine::{CACHE_BYTES, Engine, Monitor};
use crate::tiles::{Tile, queue::Paused, run_plan};
use cpu_tiles::CpuTiles;
use fallback::{Choice, Fallback};
use hardware::{Backend, Hardware};
use preparing::Preparing;
use rayon::prelude::*;
use std::collections::HashSet;
use std::time::Duration;

/// Up to this many samples of a cheap stage are so quick on the CPU that the work need not be
/// stoppable.
const QUICK_SAMPLES: usize = 1 << 20;

/// Makes samples and tiles of any world. Views borrow one, and so share its cache.
pub struct Sampler {
    /// The GPU's side, which also caches tiles that the CPU made. It is `None` without an adapter.
    pub engine: Option<Engine>,
    pub backend: Backend,
    /// With this, a device that fails is replaced.
    fallback: Option<Fallback>,
    monitor: Monitor,
    paused_runs: Vec<Paused>,
    cpu_tiles: CpuTiles,
    preparing: Preparing,
}

impl Sampler {
    pub fn new(gpu: Option<&Gpu>, backend: Backend) -> Self {
        Self {
            engine: gpu.map(|gpu| Engine::new(gpu, CACHE_BYTES)),
            backend,
            fallback: None,
            monitor: Monitor::default(),
            paused_runs: Vec::new(),
            cpu_tiles: CpuTiles::default(),
            preparing: Preparing::default(),
        }
    }

    /// One with no adapter.
    pub fn cpu() -> Self {
        Self::new(None, Backend::Cpu)
    }

    /// One with a device of its own, so that no window waits for its work.
    pub fn open(hardware: &Hardware) -> Result<Self, GpuError> {
        Ok(Self::new(hardware.open()?.gpu(), hardware.backend).recovering(hardware))
    }

    /// The same for work that needs an adapter to draw, whichever backend makes its tiles.
    pub fn drawing(hardware: &Hardware) -> Result<Self, GpuError> {
        Ok(Self::new(Some(&hardware.require_gpu()?), hardware.backend).recovering(hardware))
    }

    /// Lets it replace a device that fails, within what `hardware` allows.
    #[must_use]
    pub fn recovering(self, hardware: &Hardware) -> Self {
        Self { fallback: Some(Fallback::new(hardware.clone())), ..self }
    }

    /// Does some work, and does it again on another device for as long as devices fail.
    pub fn retrying<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        loop {
            match work(self) {
                Err(error) if error.is_of_the_device() => self.replace_device(error)?,
                outcome => return outcome,
            }
        }
    }

    fn replace_device(&mut self, error: GpuError) -> Result<(), GpuError> {
        let failed = self
            .gpu()
            .map(|gpu| Choice { adapter: describe(&gpu.adapter), generates: self.uses_gpu() });
        let Some((failed, fallback)) = failed.zip(self.fallback.as_mut()) else {
            return Err(error);
        };
        fallback.record(failed, error.clone());
        let (gpu, choice) = fallback.open(&headless_instance(), None).map_err(|_| error)?;
        fallback.message(&choice).inspect(|message| log::warn!("{message}"));
        let new = Self::new(Some(&gpu), choice.backend()).monitored(self.monitor.clone());
        *self = Self { fallback: self.fallback.take(), ..new };
        Ok(())
    }

    #[must_use]
    pub fn monitored(mut self, monitor: Monitor) -> Self {
        self.engine.iter_mut().for_each(|engine| engine.monitor = monitor.clone());
        Self { monitor, ..self }
    }

    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Whether the GPU makes its samples.
    pub fn uses_gpu(&self) -> bool {
        self.gpu().is_some_and(|gpu| self.backend.generates_on(is_software(&gpu.adapter)))
    }

    /// The device that can draw its tiles.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.engine.as_ref().map(|engine| &engine.gpu)
    }

    pub fn engine(&mut self) -> Result<&mut Engine, GpuError> {
        self.engine.as_mut().ok_or_else(GpuError::no_adapter)
    }

    pub fn read(&mut self, evaluator: &Evaluator, wanted: Input) -> Result<Plane, GpuError> {
        Ok(self.read_planes(evaluator, &[wanted.plane], wanted.region)?.swap_remove(0))
    }

    /// Makes some planes over a region. Consecutive planes of one stage are made together.
    pub fn read_planes(
        &mut self,
        evaluator: &Evaluator,
        planes: &[PlaneId],
        region: Region,
    ) -> Result<Vec<Plane>, GpuError> {
        self.retrying(|sampler| sampler.read_once(evaluator, planes, region))
    }

    fn read_once(
        &mut self,
        evaluator: &Evaluator,
        planes: &[PlaneId],
        region: Region,
    ) -> Result<Vec<Plane>, GpuError> {
        self.monitor.report(None)?;
        let mut all = Vec::new();
        for run in planes.chunk_by(|a, b| *b == a.stage.plane(a.index + 1)) {
            let (stage, indices) = (run[0].stage, run[0].index..run[0].index + run.len());
            all.extend(if self.uses_gpu() {
                self.prepare(evaluator, stage, region)?;
                self.engine()?.read_planes(
                    &evaluator.graph,
                    stage,
                    indices,
                    region,
                    Kernel::Tuned,
                )?
            } else if region.samples() <= QUICK_SAMPLES && !evaluator.graph.is_slow() {
                cpu_planes::read(evaluator, stage, indices, region)
            } else {
                let shared = evaluator.clone();
                self.on_cpu(evaluator, move || cpu_planes::read(&shared, stage, indices, region))?
            });
        }
        Ok(all)
    }

    /// Works out the slow data under a region on all threads, in a way that can be stopped.
    fn prepare(
        &self,
        evaluator: &Evaluator,
        stage: StageId,
        region: Region,
    ) -> Result<(), GpuError> {
        if evaluator.graph.slow_sources(stage, region).is_empty() {
            return Ok(());
        }
        let (graph, pieces) = (evaluator.graph.clone(), Vec::from_iter(region.pieces(TILE_SIZE)));
        self.on_cpu(evaluator, move || {
            pieces.par_iter().for_each(|piece| graph.prepare(stage, *piece))
        })
    }

    /// Does work that cannot be interrupted on a thread of its own, which is left behind if the
    /// monitor says to stop. One band of a costly world can take many seconds.
    pub fn on_cpu<T: Send + 'static>(
        &self,
        evaluator: &Evaluator,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, GpuError> {
        // A thread of a pool must not wait for work that may need that pool.
        if rayon::current_thread_index().is_some() {
            return Ok(work());
        }
        let mut task: Task<T> = Task::start(|_| work());
        loop {
            task.wait(REPORT_PERIOD);
            if let Some(result) = task.try_take() {
                return Ok(result?);
            }
            self.monitor.report(evaluator.level_in_progress())?;
        }
    }

    /// Works on the tiles that the cache lacks until `allowance` is spent, but always a little. All
    /// stages of the first tiles come before later tiles. With `Duration::MAX` it makes them all.
    ///
    /// Returns how many are still missing, counting each stage and the tiles that they are made from.
    pub fn make_tiles(
        &mut self,
        evaluator: &Evaluator,
        stages: &[StageId],
        tiles: &[Tile],
        allowance: Duration,
    ) -> Result<usize, GpuError> {
        let uses_gpu = self.uses_gpu();
        let engine = self.engine.as_mut().ok_or_else(GpuError::no_adapter)?;
        self.paused_runs.retain(|paused| paused.is_wanted(engine.cache.round()));
        let (graph, mut seen) = (&evaluator.graph, HashSet::new());
        let each_stage =
            |&tile| stages.iter().map(move |&stage| run_plan::StageTile { stage, tile });
        let mut wanted: Vec<_> = tiles.iter().flat_map(each_stage).collect();
        wanted.retain(|it| !engine.cache.has(graph, it.stage, it.tile) && seen.insert(*it));
        let waiting = if uses_gpu {
            self.preparing.hold_back(evaluator, &mut wanted, allowance, &self.monitor)?
        } else {
            0
        };
        let missing = waiting
            + match uses_gpu {
                _ if wanted.is_empty() => 0,
                true => engine.make_on_gpu(graph, &wanted, allowance, &mut self.paused_runs)?,
                false => self.cpu_tiles.make(engine, evaluator, wanted, allowance)?,
            };
        if missing > 0 {
            engine.cache.leave_unfinished();
        }
        Ok(missing)
    }

    /// How many of the GPU's runs wait for the next frame.
    pub fn paused_runs(&self) -> usize {
        self.paused_runs.len()
    }

    /// Whether worker threads are making tiles.
    pub fn is_busy_on_cpu(&self) -> bool {
        !self.cpu_tiles.is_idle() || !self.preparing.is_idle()
    }
}
