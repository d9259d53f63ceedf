//! Paints a map without a window.

use super::map::{Frame, Map, Source};
use super::{Look, begin_pass};
use crate::gpu::device::{Gpu, extent, rows};
use crate::gpu::{GpuError, readback::Readback};
use crate::tiles::{engine::Maker, view::View};
use glam::UVec2;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Wider pictures are painted in pieces, so no texture limit bounds them.
const PIECE_WIDTH: u32 = 2048;

/// A map that draws into a texture of its own.
pub struct Offscreen {
    pub map: Map,
    target: Option<wgpu::Texture>,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, maker: Maker, source: &Source) -> Self {
        Self { map: Map::new(gpu, FORMAT, maker, source), target: None }
    }

    /// The RGBA pixels of `count` rows of a view, once everything in them has been made.
    pub fn rows(
        &mut self,
        source: &Source,
        look: Look,
        view: &View,
        first: u32,
        count: u32,
    ) -> Result<Vec<u8>, GpuError> {
        let width = view.size_px.x as usize;
        let mut pixels = vec![0; 4 * width * count as usize];
        for left in (0..view.size_px.x).step_by(PIECE_WIDTH as usize) {
            let size_px = UVec2::new(PIECE_WIDTH.min(view.size_px.x - left), count);
            let piece = view.part(UVec2::new(left, first), size_px);
            while !self.map.prepare(&Frame::still(source, look, piece))?.is_settled() {
                self.map.details.wait();
            }
            let painted = self.capture(size_px)?;
            for (line, part) in
                pixels.chunks_mut(4 * width).zip(painted.chunks(4 * size_px.x as usize))
            {
                line[4 * left as usize..][..part.len()].copy_from_slice(part);
            }
        }
        Ok(pixels)
    }

    /// Records the drawing of the frame that was prepared last.
    pub fn draw(&mut self, size_px: UVec2) -> (wgpu::CommandEncoder, wgpu::Texture) {
        let gpu = &self.map.engine.gpu;
        let fitting = self.target.take().filter(|target| target.size() == extent(size_px.into()));
        let new = || {
            gpu.texture(
                "picture",
                size_px.into(),
                FORMAT,
                1,
                wgpu::TextureUsages::RENDER_ATTACHMENT,
            )
        };
        let target = self.target.insert(fitting.unwrap_or_else(new));
        let mut encoder = gpu.encoder("picture");
        self.map.draw(&mut begin_pass(&mut encoder, target));
        (encoder, target.clone())
    }

    /// Draws the frame that was prepared last, and reads its RGBA pixels.
    pub fn capture(&mut self, size_px: UVec2) -> Result<Vec<u8>, GpuError> {
        let (mut encoder, target) = self.draw(size_px);
        let gpu = &self.map.engine.gpu;
        let line_bytes = 4 * size_px.x as usize;
        let row_bytes = line_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let buffer = Readback::buffer(gpu, row_bytes * size_px.y as usize);
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows(0, row_bytes) };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        let mut pixels = Vec::with_capacity(line_bytes * size_px.y as usize);
        Readback::submit(gpu, encoder, buffer).read(gpu, |bytes| {
            bytes.chunks(row_bytes).for_each(|row| pixels.extend_from_slice(&row[..line_bytes]));
        })?;
        Ok(pixels)
    }
}
