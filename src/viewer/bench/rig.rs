//! Draws and times frames as the viewer paces them, without a window.

use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, is_software};
use crate::paint::frame::{FADE, Frame, Progress};
use crate::paint::landscape::fineness::Fineness;
use crate::paint::{Look, picture::Offscreen, source::Source};
use crate::sampler::{Sampler, hardware::Backend};
use crate::tiles::{pace::Pace, view::View};
use std::time::{Duration, Instant};

pub struct Rig<'a> {
    pub sampler: Sampler,
    screen: Offscreen,
    pub source: &'a Source,
    pace: Pace,
    pub fineness: Fineness,
}

pub struct Timing {
    pub progress: Progress,
    pub whole: Duration,
    /// Until the commands were handed to the driver.
    pub on_cpu: Duration,
}

impl<'a> Rig<'a> {
    pub fn new(gpu: &Gpu, backend: Backend, source: &'a Source) -> Self {
        Self {
            sampler: Sampler::new(Some(gpu), backend),
            screen: Offscreen::new(gpu, source),
            source,
            pace: Pace::default(),
            fineness: Fineness::new(is_software(&gpu.adapter)),
        }
    }

    /// Draws one frame to the end, with the allowance and the fineness that earlier ones have led to.
    pub fn frame(&mut self, frame: &Frame) -> Result<Timing, GpuError> {
        let began = Instant::now();
        let frame = Frame {
            allowance: self.pace.allowance(),
            quad_px: self.fineness.quad_px(),
            resolution: self.fineness.resolution(),
            ..*frame
        };
        let progress = self.screen.prepare(&mut self.sampler, &frame)?;
        let commands = self.screen.draw(frame.view.size_px).0.finish();
        let (on_cpu, gpu) = (began.elapsed(), &self.sampler.engine()?.gpu);
        gpu.queue.submit([commands]);
        gpu.wait()?;
        self.pace.record(began.elapsed().saturating_sub(progress.tile_time));
        if !frame.tilt.is_flat() {
            self.fineness.record(began.elapsed(), None);
        }
        Ok(Timing { progress, whole: began.elapsed(), on_cpu })
    }

    /// Makes all that a frame of a window would show.
    pub fn catch_up(&mut self, frame: &Frame) -> Result<(), GpuError> {
        let unhurried =
            Frame { allowance: Duration::from_secs(1), quad_px: self.fineness.quad_px(), ..*frame };
        while !self.screen.prepare(&mut self.sampler, &unhurried)?.is_settled() {
            // Heights come back only while the device is polled.
            self.sampler.engine()?.gpu.wait()?;
            std::thread::sleep(FADE / 16);
        }
        Ok(())
    }

    /// Makes everything in a view from above, and draws it.
    pub fn settle(&mut self, view: View, look: Look) -> Result<Timing, GpuError> {
        let still = Frame::still(self.source, look, view);
        self.screen.settle(&mut self.sampler, &still)?;
        let unhurried = Frame { allowance: Duration::from_secs(1), ..still };
        while self.screen.prepare(&mut self.sampler, &unhurried)?.tiles_queued > 0 {}
        std::thread::sleep(FADE);
        self.frame(&still)?;
        self.frame(&still)
    }
}
