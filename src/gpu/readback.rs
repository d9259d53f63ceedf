//! Bytes on their way back from the GPU.

use super::{GpuError, device::Gpu};

/// A copy that has been submitted. Other work can be queued before it is read.
pub struct Readback {
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
}

impl Readback {
    pub fn buffer(gpu: &Gpu, bytes: usize) -> wgpu::Buffer {
        gpu.buffer("readback", bytes, wgpu::BufferUsages::MAP_READ)
    }

    /// Submits commands that fill `buffer`.
    pub fn submit(gpu: &Gpu, encoder: wgpu::CommandEncoder, buffer: wgpu::Buffer) -> Self {
        let submission = gpu.queue.submit([encoder.finish()]);
        // A failure shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        Self { buffer, submission }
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
