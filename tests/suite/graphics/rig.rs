//! A sampler and a map on one adapter, as the tests drive them.

use glam::UVec2;
use std::ops::{Deref, DerefMut};
use std::time::Duration;
use vastmap::internals::gpu::{GpuError, device::Gpu};
use vastmap::internals::graph::evaluate::Evaluator;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::paint::frame::{Frame, Progress};
use vastmap::internals::paint::{Look, picture::Offscreen, source::Source};
use vastmap::internals::sampler::{Sampler, hardware::Backend};
use vastmap::internals::tiles::{Tile, engine::Engine, view::View};

/// It dereferences to the sampler's engine.
pub struct Rig {
    pub sampler: Sampler,
    pub screen: Offscreen,
}

impl Rig {
    pub fn new(gpu: &Gpu, backend: Backend, source: &Source) -> Self {
        Self { sampler: Sampler::new(Some(gpu), backend), screen: Offscreen::new(gpu, source) }
    }

    pub fn prepare(&mut self, frame: &Frame) -> Result<Progress, GpuError> {
        self.screen.prepare(&mut self.sampler, frame)
    }

    /// The RGBA pixels of `count` rows of a view.
    pub fn rows(
        &mut self,
        source: &Source,
        look: Look,
        view: &View,
        first: u32,
        count: u32,
    ) -> Result<Vec<u8>, GpuError> {
        let band = view.part(UVec2::new(0, first), UVec2::new(view.size_px.x, count));
        self.screen.paint(&mut self.sampler, &Frame::still(source, look, band))
    }

    pub fn make(
        &mut self,
        evaluator: &Evaluator,
        stages: &[StageId],
        tiles: &[Tile],
        backend: Backend,
        allowance: Duration,
    ) -> Result<usize, GpuError> {
        self.sampler.backend = backend;
        self.sampler.make_tiles(evaluator, stages, tiles, allowance)
    }
}

impl Deref for Rig {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.sampler.engine.as_ref().unwrap()
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Engine {
        self.sampler.engine.as_mut().unwrap()
    }
}
