//! Fills the cache with the tiles that a frame wants, in the time that it allows.

use super::Tile;
use super::background::Background;
use super::cache::{Cache, Key};
use super::outline::Task;
use super::queue::Paused;
use super::slice::Speeds;
use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, is_software};
use crate::gpu::runner::{Runner, Workspace};
use crate::kind::Kind;
use crate::kind::evaluate::Evaluator;
use crate::task::Pool;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

pub const CACHE_BYTES: usize = 384 << 20;

/// What makes the tiles that go into the cache.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Maker {
    Gpu,
    /// Background threads, which share the evaluator's memo with chunks.
    Cpu,
    /// The GPU, except for a costly world on a software adapter, which the CPU makes much faster.
    Auto,
}

/// Called often during long work, with the level of the costly stage in hand. False stops the work.
pub type Pulse = Arc<dyn Fn(Option<u8>) -> bool + Send + Sync>;

pub struct Engine {
    pub gpu: Gpu,
    pub cache: Cache,
    pub tiles_made: u64,
    pub pulse: Option<Pulse>,
    pub(super) runner: Runner,
    pub(super) speeds: Speeds,
    pub(super) spare_workspace: Option<Workspace>,
    pub(super) spare_textures: Vec<wgpu::Texture>,
    pub(super) background: Background,
    is_software: bool,
    /// Seconds per tile as last measured, with its cheap inputs, by stage and level.
    pub(super) costs: HashMap<(usize, u8), f64>,
    pub(super) paused: Vec<Paused>,
}

pub fn key(kind: &dyn Kind, stage: usize, plane: usize, tile: Tile) -> Key {
    Key { digest: kind.stage(stage).digest(), plane, tile }
}

impl Engine {
    pub fn new(gpu: &Gpu, cache_bytes: usize) -> Self {
        Self {
            gpu: gpu.clone(),
            cache: Cache::new(gpu, cache_bytes),
            tiles_made: 0,
            pulse: None,
            runner: Runner::new(gpu),
            speeds: Speeds::default(),
            spare_workspace: None,
            spare_textures: Vec::new(),
            background: Background::new(Pool::Global),
            is_software: is_software(&gpu.adapter),
            costs: HashMap::new(),
            paused: Vec::new(),
        }
    }

    /// [`Engine::make_all`] for one stage.
    pub fn make(
        &mut self,
        evaluator: &Evaluator,
        stage: usize,
        tiles: &[Tile],
        maker: Maker,
        allowance: Duration,
    ) -> Result<usize, GpuError> {
        self.make_all(evaluator, &[stage], tiles, maker, allowance)
    }

    /// Works on the missing tiles until `allowance` is spent, but always a little. All stages of
    /// the first tiles come before later tiles. With `Duration::MAX` it makes them all.
    ///
    /// Returns how many are still missing, counting each stage and the tiles that they are made from.
    pub fn make_all(
        &mut self,
        evaluator: &Evaluator,
        stages: &[usize],
        tiles: &[Tile],
        maker: Maker,
        allowance: Duration,
    ) -> Result<usize, GpuError> {
        let (kind, round) = (&*evaluator.kind, self.cache.round());
        // Every call of a frame has had its chance to ask for these.
        self.paused.retain(|paused| paused.round == round || paused.round + 1 == round);
        let mut seen = HashSet::new();
        let tasks =
            tiles.iter().flat_map(|&tile| stages.iter().map(move |&stage| Task { stage, tile }));
        let wanted: Vec<Task> = tasks
            .filter(|task| !self.cache.has(kind.stage(task.stage), task.tile) && seen.insert(*task))
            .collect();
        if wanted.is_empty() {
            return Ok(0);
        }
        let missing = if self.uses_cpu(evaluator, maker) {
            self.make_on_cpu(evaluator, wanted, allowance)?
        } else {
            self.make_on_gpu(&evaluator.kind, &wanted, allowance)?
        };
        if missing > 0 {
            self.cache.leave_unfinished();
        }
        Ok(missing)
    }

    pub fn uses_cpu(&self, evaluator: &Evaluator, maker: Maker) -> bool {
        maker == Maker::Cpu || (maker == Maker::Auto && self.is_software && evaluator.is_costly())
    }

    /// How many runs wait for the next frame.
    pub fn paused_runs(&self) -> usize {
        self.paused.len()
    }

    pub(super) fn report(&self, costly_level: Option<u8>) -> Result<(), GpuError> {
        let goes_on = self.pulse.as_ref().is_none_or(|pulse| pulse(costly_level));
        if goes_on { Ok(()) } else { Err(GpuError::Stopped) }
    }
}
