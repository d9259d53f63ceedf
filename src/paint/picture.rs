//! Paints a map without a window.

use super::frame::{Frame, Progress};
use super::poster::{Page, Poster};
use super::source::{Look, Source};
use super::{map::Map, plain_colors, read_texture};
use crate::gpu::{GpuError, device::Gpu, resources::extent};
use crate::perspective::{projection::Projection, tilt::Tilt};
use crate::sampler::Sampler;
use crate::tiles::view::View;
use glam::UVec2;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Wider pictures are painted in pieces, so no texture limit bounds them.
const PIECE_WIDTH: u32 = 2048;

/// Paints views of one layer: as the viewer does if the sampler has an adapter, and otherwise in
/// plain colours.
pub struct Painter {
    source: Source,
    look: Look,
    tilt: Tilt,
    pixels_per_point: f32,
    offscreen: Option<Offscreen>,
}

impl Painter {
    pub fn new(sampler: &Sampler, source: &Source, look: Look) -> Self {
        let offscreen = sampler.gpu().map(|gpu| Offscreen::new(gpu, source));
        Self {
            source: source.clone(),
            look,
            tilt: Tilt::default(),
            pixels_per_point: 1.0,
            offscreen,
        }
    }

    /// Only a sampler with an adapter can paint a tilted view.
    #[must_use]
    pub fn tilted(self, tilt: Tilt) -> Self {
        Self { tilt, ..self }
    }

    /// Lays out what is printed over a picture of a view, and paints from now on at the poster's scale.
    pub fn lay_out(
        &mut self,
        sampler: &mut Sampler,
        view: &View,
        poster: &Poster,
    ) -> Result<Page, GpuError> {
        self.pixels_per_point = poster.pixels_per_point as f32;
        let mut projection = Projection::flat(view);
        if !self.tilt.is_flat() {
            // Names need the land, which any part of the picture brings.
            self.paint_part(sampler, view, UVec2::ZERO, UVec2::ONE)?;
            let landscape = self
                .offscreen
                .as_ref()
                .and_then(|it| it.map.tilted())
                .ok_or_else(GpuError::no_adapter)?;
            projection = Projection::new(view, &self.tilt, landscape.land());
        }
        poster.lay_out(sampler, &self.source, self.look, &projection)
    }

    /// The RGBA pixels of a view, without its names.
    pub fn paint(&mut self, sampler: &mut Sampler, view: View) -> Result<Vec<u8>, GpuError> {
        self.paint_part(sampler, &view, UVec2::ZERO, view.size_px)
    }

    /// Those of a rectangle of it.
    pub fn paint_part(
        &mut self,
        sampler: &mut Sampler,
        whole: &View,
        corner_px: UVec2,
        size_px: UVec2,
    ) -> Result<Vec<u8>, GpuError> {
        let (source, look, view) = (self.source.clone(), self.look, whole.part(corner_px, size_px));
        let frame = Frame {
            tilt: self.tilt,
            part_of: Some((*whole, corner_px)),
            pixels_per_point: self.pixels_per_point,
            ..Frame::still(&self.source, look, view)
        };
        match &mut self.offscreen {
            Some(offscreen) => sampler.retrying(|sampler| {
                offscreen.follow(&sampler.engine()?.gpu, &source);
                offscreen.paint(sampler, &frame)
            }),
            None => sampler.on_cpu(self.source.world.evaluator(), move || {
                plain_colors::pixels(&source, look, &view)
            }),
        }
    }
}

/// A map that draws into a texture of its own.
pub struct Offscreen {
    pub map: Map,
    gpu: Gpu,
    target: Option<wgpu::Texture>,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, source: &Source) -> Self {
        Self { map: Map::new(gpu, FORMAT, source), gpu: gpu.clone(), target: None }
    }

    /// Starts afresh if the device is another.
    fn follow(&mut self, gpu: &Gpu, source: &Source) {
        if !self.gpu.is(gpu) {
            *self = Self::new(gpu, source);
        }
    }

    /// Prepares a frame that has no other view.
    pub fn prepare(&mut self, sampler: &mut Sampler, frame: &Frame) -> Result<Progress, GpuError> {
        sampler.engine()?.cache.next_round();
        self.map.prepare(sampler, frame)
    }

    /// Prepares a still frame until everything in it has been made.
    pub fn settle(&mut self, sampler: &mut Sampler, frame: &Frame) -> Result<(), GpuError> {
        while !self.prepare(sampler, frame)?.is_settled() {
            self.map.wait();
            sampler.monitor().report(frame.source.world.evaluator().level_in_progress())?;
        }
        Ok(())
    }

    /// The RGBA pixels of a still frame, once everything in it has been made.
    pub fn paint(&mut self, sampler: &mut Sampler, frame: &Frame) -> Result<Vec<u8>, GpuError> {
        let (UVec2 { x: width, y: height }, (whole, corner_px)) =
            (frame.view.size_px, frame.whole());
        let mut pixels = vec![0; 4 * width as usize * height as usize];
        for left in (0..width).step_by(PIECE_WIDTH as usize) {
            let (from_px, size_px) =
                (UVec2::new(left, 0), UVec2::new(PIECE_WIDTH.min(width - left), height));
            let (view, part_of) =
                (frame.view.part(from_px, size_px), Some((whole, corner_px + from_px)));
            self.settle(sampler, &Frame { view, part_of, ..*frame })?;
            let (painted, lines) = (self.capture(size_px)?, pixels.chunks_mut(4 * width as usize));
            for (line, part) in lines.zip(painted.chunks(4 * size_px.x as usize)) {
                line[4 * left as usize..][..part.len()].copy_from_slice(part);
            }
        }
        Ok(pixels)
    }

    /// Records the drawing of the frame that was prepared last.
    pub fn draw(&mut self, size_px: UVec2) -> (wgpu::CommandEncoder, wgpu::Texture) {
        let fitting = self.target.take().filter(|target| target.size() == extent(size_px.into()));
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let new = || self.gpu.texture("picture", size_px.into(), FORMAT, 1, usage);
        let target = self.target.insert(fitting.unwrap_or_else(new));
        let mut encoder = self.gpu.encoder("picture");
        drop(self.map.draw(&mut encoder, target));
        (encoder, target.clone())
    }

    /// Draws the frame that was prepared last, and reads its RGBA pixels.
    pub fn capture(&mut self, size_px: UVec2) -> Result<Vec<u8>, GpuError> {
        let (encoder, target) = self.draw(size_px);
        read_texture(&self.gpu, encoder, &target)
    }
}
