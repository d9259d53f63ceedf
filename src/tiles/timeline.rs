//! A queue and a clock, as the scheduler meets them. Tests put a modelled GPU behind them.

use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, is_software};
use std::time::{Duration, Instant};

/// Blocks until the work that was submitted before it is done.
pub type Fence = Box<dyn FnOnce() -> Result<(), GpuError> + Send>;

pub trait Timeline: Send {
    fn now(&self) -> Duration;
    /// `jobs` is how much work the commands hold, in whole jobs of their stage.
    fn submit(&self, commands: wgpu::CommandBuffer, jobs: f64);
    fn fence(&self) -> Fence;
    /// Whether the work runs beside the processor, and not on it.
    fn is_hardware(&self) -> bool;
}

pub struct DeviceTimeline {
    gpu: Gpu,
    epoch: Instant,
}

impl DeviceTimeline {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), epoch: Instant::now() }
    }
}

impl Timeline for DeviceTimeline {
    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn submit(&self, commands: wgpu::CommandBuffer, _: f64) {
        self.gpu.queue.submit([commands]);
    }

    fn fence(&self) -> Fence {
        let (gpu, submission) = (self.gpu.clone(), self.gpu.queue.submit([]));
        Box::new(move || gpu.wait_for(Some(submission)))
    }

    fn is_hardware(&self) -> bool {
        !is_software(&self.gpu.adapter)
    }
}
