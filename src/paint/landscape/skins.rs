//! The skins on the GPU: heights, colours and light, bound together.

use super::grounds::Ground;
use super::needs::{LOG_PATCH, LOG_SKIN, level_of};
use crate::gpu::device::Gpu;
use crate::math::{position::Position, square::Square};
use crate::{paint::whole, perspective::land::bounds_of, tiles::STORED_SIZE};
use glam::Vec2;
use std::time::Instant;
use wgpu::BindingResource;

/// Vertices on a side.
const SIDE: usize = (1 << LOG_SKIN) + 1;
const PATCHES: usize = 1 << (LOG_SKIN - LOG_PATCH);

pub struct Skin {
    pub square: Square,
    pub binding: wgpu::BindGroup,
    pub light: wgpu::Texture,
    pub made: Instant,
    heights: Vec<f32>,
    /// The lowest and the highest vertex of each patch, row by row.
    bounds: Vec<[f32; 2]>,
}

impl Skin {
    pub(super) fn new(
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        square: Square,
        ground: &Ground,
        colors: wgpu::Texture,
    ) -> Self {
        let spacing = f64::from(level_of(square)).exp2();
        let (first, step) =
            (ground.heights.place_of(square.corner()), (spacing / ground.heights.spacing()) as f32);
        let height = |index: usize| {
            ground
                .heights
                .height(first + Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) * step)
        };
        let heights: Vec<f32> = (0..SIDE * SIDE).map(height).collect();
        let bounds = |patch: usize| {
            let (quads, first) =
                (1 << LOG_PATCH, (patch / PATCHES * SIDE + patch % PATCHES) << LOG_PATCH);
            bounds_of(heights[first..].chunks(SIDE).take(quads + 1).flat_map(|row| &row[..=quads]))
        };
        let size = [SIDE as u32; 2];
        let grid = gpu.texture(
            "heights",
            size,
            wgpu::TextureFormat::R32Float,
            1,
            wgpu::TextureUsages::TEXTURE_BINDING,
        );
        gpu.write_texture(&grid, 0, [0; 2], size, bytemuck::cast_slice(&heights));
        let in_light = (first + 0.5).extend(step) / STORED_SIZE as f32;
        let placing = gpu.buffer("skin", 16, wgpu::BufferUsages::UNIFORM);
        gpu.queue.write_buffer(
            &placing,
            0,
            bytemuck::bytes_of(&in_light.extend(spacing as f32).to_array()),
        );
        let views = [&grid, &colors, &ground.light].map(whole);
        let resources: Vec<_> = [placing.as_entire_binding()]
            .into_iter()
            .chain(views.iter().map(BindingResource::TextureView))
            .collect();
        Self {
            square,
            binding: gpu.bind("skin", layout, &resources),
            light: ground.light.clone(),
            made: Instant::now(),
            bounds: (0..PATCHES * PATCHES).map(bounds).collect(),
            heights,
        }
    }

    /// The lowest and the highest vertex of the patches under a square inside it.
    pub fn bounds(&self, area: Square) -> [f32; 2] {
        let log_patch = level_of(self.square) + LOG_PATCH;
        let (first, count) = (
            Square::holding(area.corner().block, log_patch),
            1 << area.log_side.saturating_sub(log_patch),
        );
        let [x, z] = [first.x, first.z].map(|it| it as usize % PATCHES);
        bounds_of(
            self.bounds
                .chunks(PATCHES)
                .skip(z)
                .take(count)
                .flat_map(|row| row[x..x + count].as_flattened()),
        )
    }

    /// The height of its triangles at a point inside it.
    pub fn height_at(&self, at: Position) -> f64 {
        let [x, z] = at
            .offset_from(self.square.corner())
            .map(|it| (it / self.square.side()).clamp(0.0, 0.999_999) * (SIDE - 1) as f64);
        let first = z as usize * SIDE + x as usize;
        let middle = first + if x.fract() > z.fract() { 1 } else { SIDE };
        let [start, middle, end] =
            [first, middle, first + SIDE + 1].map(|it| f64::from(self.heights[it]));
        start
            + (middle - start) * x.fract().max(z.fract())
            + (end - middle) * x.fract().min(z.fract())
    }
}
