//! What all work on one GPU shares: the tile cache, compiled kernels, spare buffers and timings.

use super::{backlog::Backlog, cache::TileCache, timeline::DeviceTimeline};
use crate::gpu::runner::{Runner, Workspace};
use crate::gpu::{GpuError, device::Gpu};
use crate::layer::id::StageId;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

/// For a view of up to 1920×1080 pixels.
pub const CACHE_BYTES: usize = 384 << 20;

/// Gets progress reports from long work, and can stop it. Clones share one listener.
#[derive(Clone, Default)]
pub struct Monitor(Option<Arc<dyn Fn(Option<u8>) -> bool + Send + Sync>>);

impl Monitor {
    /// `listener` gets the level of the costly stage in progress, if any, and returns false to stop.
    pub fn new(listener: impl Fn(Option<u8>) -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(listener)))
    }

    pub fn report(&self, costly_level: Option<u8>) -> Result<(), GpuError> {
        let goes_on = self.0.as_ref().is_none_or(|listener| listener(costly_level));
        if goes_on { Ok(()) } else { Err(GpuError::Stopped) }
    }
}

pub struct Engine {
    pub gpu: Gpu,
    pub cache: TileCache,
    pub tiles_made: u64,
    pub monitor: Monitor,
    pub runner: Runner,
    pub backlog: Backlog,
    /// How long the GPU has worked on samples.
    pub busy: Duration,
    pub(super) spare_workspace: Option<Workspace>,
    pub(super) spare_textures: Vec<wgpu::Texture>,
    /// Seconds per tile as last measured, with its cheap inputs, by stage and level.
    pub(super) costs: HashMap<(StageId, u8), f64>,
}

impl Engine {
    pub fn new(gpu: &Gpu, cache_bytes: usize) -> Self {
        Self {
            gpu: gpu.clone(),
            cache: TileCache::new(gpu, cache_bytes),
            tiles_made: 0,
            monitor: Monitor::default(),
            runner: Runner::new(gpu),
            backlog: Backlog::new(Box::new(DeviceTimeline::new(gpu))),
            busy: Duration::ZERO,
            spare_workspace: None,
            spare_textures: Vec::new(),
            costs: HashMap::new(),
        }
    }
}
