//! Bytes on their way back from the GPU.

use super::{GpuError, device::Gpu};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A copy that has been submitted. Other work can be queued before it is read.
pub struct Readback {
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    is_done: Arc<AtomicBool>,
}

impl Readback {
    pub fn buffer(gpu: &Gpu, bytes: usize) -> wgpu::Buffer {
        gpu.buffer("readback", bytes, wgpu::BufferUsages::MAP_READ)
    }

    /// Submits commands that fill `buffer`.
    pub fn submit(gpu: &Gpu, encoder: wgpu::CommandEncoder, buffer: wgpu::Buffer) -> Self {
        let submission = gpu.queue.submit([encoder.finish()]);
        // A failure shows when the range is asked for.
        let is_done = Arc::new(AtomicBool::new(false));
        let shared = is_done.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |_| shared.store(true, Ordering::Release));
        Self { buffer, submission, is_done }
    }

    /// Whether [`Readback::read`] would not wait. wgpu finds that out at each submission.
    pub fn has_arrived(&self) -> bool {
        self.is_done.load(Ordering::Acquire)
    }

    /// Waits for the bytes, and gives the buffer back for another use.
    pub fn read(self, gpu: &Gpu, take: impl FnOnce(&[u8])) -> Result<wgpu::Buffer, GpuError> {
        gpu.wait_for(Some(self.submission))?;
        take(
            &self
                .buffer
                .get_mapped_range(..)
                .map_err(|error| GpuError::Driver(error.to_string()))?,
        );
        self.buffer.unmap();
        Ok(self.buffer)
    }
}
