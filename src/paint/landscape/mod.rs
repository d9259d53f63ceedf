//! The world in three dimensions: the same tiles as the map, draped over their own heights.
//!
//! A frame first works out which skins the eye needs (`needs`), and has `supply` make what it can of
//! them. It then draws what there is (`patches`, `things`, `grass`) into a picture of its own (`painter`).

mod assets;
mod daylight;
mod edition;
pub mod fineness;
mod grass;
mod grounds;
mod light;
mod maker;
mod needs;
mod painter;
mod patches;
pub mod pipelines;
mod reaches;
mod shadows;
mod skin_painter;
pub mod skins;
mod stand;
pub mod stands;
mod supply;
mod targets;
mod things;
pub mod uniform;

use super::frame::{FADE, Frame, Progress};
use crate::gpu::{GpuError, device::Gpu};
use crate::perspective::{land::Land, lens::Lens, tilt::Sun};
use crate::sampler::Sampler;
use crate::task::TaskError;
use needs::Outlook;
use painter::{Drawing, LandscapePainter};
use stands::Stands;
use std::sync::Arc;
use std::time::{Duration, Instant};
use supply::Supply;

/// Once the eye has rested this long, the picture gets all its pixels, and in software its smooth edges.
const REST: Duration = Duration::from_millis(300);

pub struct Landscape {
    gpu: Gpu,
    supply: Supply,
    pub stands: Stands,
    painter: LandscapePainter,
    /// How much of the map from above it hides.
    pub opacity: f32,
    last_frame: Instant,
    /// The last frame's lens, and since when it has been that.
    still_since: (Option<Lens>, Instant),
    /// All that the last picture depends on, unless something in it was changing.
    picture: Option<((Lens, Sun, u64), bool, f64)>,
    /// What is still to be drawn.
    drawing: Option<Drawing>,
    epoch: Instant,
}

impl Landscape {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, frame: &Frame) -> Self {
        let (painter, now) = (LandscapePainter::new(gpu, format), Instant::now());
        Self {
            gpu: gpu.clone(),
            supply: Supply::new(gpu, &painter.pipelines.skin_layout, frame),
            stands: Stands::new(&frame.source.world),
            painter,
            opacity: 0.0,
            last_frame: now,
            still_since: (None, now),
            picture: None,
            drawing: None,
            epoch: now,
        }
    }

    /// The heights that it shows.
    pub fn land(&self) -> &Arc<Land> {
        &self.supply.shown.land
    }

    pub fn failure(&self) -> Option<TaskError> {
        self.supply.maker.failure.clone().or_else(|| self.stands.failure.clone())
    }

    pub fn prepare(&mut self, sampler: &mut Sampler, frame: &Frame) -> Result<Progress, GpuError> {
        let (began, (view, corner_px)) = (Instant::now(), frame.whole());
        let look_from =
            |land: &Land| Outlook::new(Lens::new(&view, &frame.tilt, land), frame.quad_px);
        let mut progress = self.supply.update(sampler, frame, &look_from)?;
        let is_ready = self.painter.is_ready(frame.is_still())? && self.supply.is_presentable;
        progress.tile_time = began.elapsed();

        let mut outlook = look_from(self.land());
        let patches = patches::choose(&mut self.supply, &mut outlook, frame);
        let seconds = if frame.is_still() { 0.0 } else { self.epoch.elapsed().as_secs_f32() };
        let stands = self.stands.update(&self.gpu, &mut self.supply, &outlook, frame, seconds);
        progress.details_queued =
            self.stands.missing + usize::from(!is_ready && self.failure().is_none());
        progress.plants = stands.iter().map(|it| it.stand.plants.len()).sum();
        progress.is_fading =
            self.fade(frame, is_ready) || patches.is_fading || self.stands.is_growing;

        let lens = outlook.lens.part(corner_px.as_dvec2(), frame.view.size_px.as_dvec2());
        let shown = (lens, frame.tilt.sun.unwrap_or_default(), self.supply.maker.revision);
        let is_steady = progress.is_settled() && frame.movers.is_empty();
        if self.still_since.0.replace(lens) != Some(lens) {
            self.still_since.1 = began;
        }
        let is_at_rest = frame.is_still() || self.still_since.1.elapsed() > REST;
        let is_smooth = frame.is_still() || !self.painter.is_software || (is_at_rest && is_steady);
        let resolution = if is_at_rest { 1.0 } else { frame.resolution };
        let picture = Some((shown, is_smooth, resolution)).filter(|_| is_steady);
        let is_drawn = picture.is_some() && self.picture == picture;
        if is_ready && !is_drawn && (progress.is_settled() || !frame.is_still()) {
            let setting = uniform::Setting { frame, outlook, lens, seconds, is_smooth, resolution };
            self.drawing = Some(self.painter.prepare(&setting, &mut self.supply, patches, &stands));
        }
        self.picture = picture;
        progress.is_fading |= !is_at_rest;
        Ok(progress)
    }

    /// Fades in over the map once there is something to show, and out once the view is flat again.
    fn fade(&mut self, frame: &Frame, is_ready: bool) -> bool {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let step = if frame.is_still() { 1.0 } else { elapsed.div_duration_f32(FADE).min(0.34) };
        let goal = f32::from(is_ready && !frame.tilt.is_flat());
        self.opacity += (goal - self.opacity).clamp(-step, step);
        self.opacity != goal
    }

    /// Forgets what it showed, so that it appears afresh when the view is next tilted.
    pub fn hide(&mut self) {
        (self.opacity, self.picture, self.drawing) = (0.0, None, None);
        self.supply.withdraw();
    }

    /// Waits a little for the workers. For pictures, not for windows.
    pub fn wait(&mut self) {
        self.supply.maker.wait();
        self.stands.wait();
    }

    /// Draws its own picture, unless that is as it was.
    pub fn draw_picture(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(drawing) = self.drawing.take() {
            self.painter.draw(encoder, &drawing);
        }
    }

    pub fn draw_over(&self, pass: &mut wgpu::RenderPass) {
        self.painter.targets.draw_over(pass, self.opacity);
    }

    /// Draws the prepared frame's ground alone, and gives each pixel's metres from the eye, or 0 for the sky.
    #[cfg(feature = "internals")]
    pub fn distances(&mut self) -> Result<Vec<f32>, GpuError> {
        self.drawing.as_ref().map_or(Ok(Vec::new()), |it| self.painter.distances(it))
    }
}
