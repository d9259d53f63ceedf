//! Draws a view's tiles.

use super::{Look, Quads, mottling, write_instances};
use crate::gpu::device::{Gpu, UNIFORM, texture_binding};
use crate::layer::color::{self, Palette, mix, opaque, smoothstep};
use crate::layer::{Encoding, Layer};
use crate::math::coords::{Block, WORLD_LIMIT};
use crate::math::position::Position;
use crate::tiles::{APRON, Tile, cache::Cache, schedule::Piece, view::View};
use crate::world::World;
use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2};
use wgpu::{BindingResource, TextureFormat, TextureUsages};

pub const SHADER: &str = include_str!("../../shaders/paint/ground.wgsl");

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Mottle {
    pub start: [f32; 2],
    pub per_px: f32,
    pub strength: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ground {
    pub target_px: [f32; 2],
    pub origin_px: [f32; 2],
    pub world_px: [f32; 4],
    pub mean: [f32; 4],
    pub fine: Mottle,
    pub coarse: Mottle,
    pub blocks: Mottle,
    pub entry_scale: f32,
    pub entry_offset: f32,
    pub border_strength: f32,
    pub padding: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Quad {
    corners_px: [f32; 4],
    starts: [[f32; 2]; 2],
    scales: [[f32; 2]; 2],
    calms: [f32; 2],
    opacity: f32,
    padding: f32,
}

pub struct GroundPainter {
    layout: wgpu::BindGroupLayout,
    settled: wgpu::RenderPipeline,
    fading: wgpu::RenderPipeline,
    mottling: wgpu::TextureView,
    repeating: wgpu::Sampler,
    /// Bound where there is no tile to show.
    nothing: wgpu::BindGroup,
}

/// What one view of the ground needs from frame to frame.
pub struct Canvas {
    uniform: wgpu::Buffer,
    palette: wgpu::Texture,
    binding: wgpu::BindGroup,
    quads: wgpu::Buffer,
    /// For each quad, its tile and, while that fades in, the one under it.
    draws: Vec<(wgpu::BindGroup, Option<wgpu::BindGroup>)>,
}

/// What a canvas shows, and where on its target.
pub struct Subject<'a> {
    pub world: &'a World,
    pub layer: &'a Layer,
    pub look: Look,
    /// How much of the plants' tint the biomes take.
    pub tint: f32,
    pub view: View,
    pub origin_px: UVec2,
    pub target_px: UVec2,
}

impl GroundPainter {
    pub fn new(gpu: &Gpu, format: TextureFormat, cache: &Cache) -> Self {
        let colors = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
        let types = [
            UNIFORM,
            colors,
            colors,
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let layout = gpu.layout("ground", wgpu::ShaderStages::VERTEX_FRAGMENT, &types);
        let groups = [&layout, &cache.layout, &cache.layout];
        let quads = Quads {
            module: &gpu.shader("ground", SHADER),
            groups: &groups,
            instance_bytes: size_of::<Quad>(),
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
            format,
            blend: None,
        };
        let size = [mottling::SIDE; 2];
        let mottling = gpu.texture(
            "mottling",
            size,
            TextureFormat::R8Unorm,
            1,
            TextureUsages::TEXTURE_BINDING,
        );
        gpu.write_texture(&mottling, 0, [0; 2], size, &mottling::texels());
        Self {
            fading: quads.pipeline(gpu, "place", "fading"),
            settled: Quads { groups: &groups[..2], ..quads }.pipeline(gpu, "place", "settled"),
            mottling: mottling.create_view(&Default::default()),
            repeating: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            nothing: cache.new_texture(Encoding::Id).binding,
            layout,
        }
    }

    pub fn canvas(&self, gpu: &Gpu) -> Canvas {
        let uniform = gpu.buffer("ground", size_of::<Ground>(), wgpu::BufferUsages::UNIFORM);
        let palette = gpu.texture(
            "palette",
            [256, 1],
            TextureFormat::Rgba8Unorm,
            1,
            TextureUsages::TEXTURE_BINDING,
        );
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(&palette.create_view(&Default::default())),
            BindingResource::TextureView(&self.mottling),
            BindingResource::Sampler(&self.repeating),
        ];
        let binding = gpu.bind("ground", &self.layout, &resources);
        let quads = gpu.buffer("quads", 256 * size_of::<Quad>(), wgpu::BufferUsages::VERTEX);
        Canvas { uniform, palette, binding, quads, draws: Vec::new() }
    }

    pub fn prepare(
        &self,
        gpu: &Gpu,
        canvas: &mut Canvas,
        subject: &Subject,
        pieces: &[Piece],
        mut binding_of: impl FnMut(Tile) -> Option<wgpu::BindGroup>,
    ) {
        let palette = subject.palette();
        gpu.write_texture(
            &canvas.palette,
            0,
            [0; 2],
            [256, 1],
            palette.0.map(opaque).as_flattened(),
        );
        gpu.queue.write_buffer(&canvas.uniform, 0, bytemuck::bytes_of(&subject.uniform(&palette)));
        let quads: Vec<Quad> = pieces.iter().map(|piece| subject.quad(piece)).collect();
        write_instances(gpu, &mut canvas.quads, bytemuck::cast_slice(&quads));

        let mut bind = |tile: Option<Tile>| {
            tile.and_then(&mut binding_of).unwrap_or_else(|| self.nothing.clone())
        };
        canvas.draws = pieces
            .iter()
            .map(|it| (bind(it.tile), (it.opacity < 1.0).then(|| bind(it.under))))
            .collect();
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, canvas: &Canvas) {
        pass.set_bind_group(0, &canvas.binding, &[]);
        pass.set_vertex_buffer(0, canvas.quads.slice(..));
        for (index, (tile, under)) in (0..).zip(&canvas.draws) {
            pass.set_pipeline(if under.is_some() { &self.fading } else { &self.settled });
            pass.set_bind_group(1, tile, &[]);
            if let Some(under) = under {
                pass.set_bind_group(2, under, &[]);
            }
            pass.draw(0..4, index..index + 1);
        }
    }
}

impl Subject<'_> {
    fn palette(&self) -> Palette {
        let palette = self.world.palette(self.layer, self.tint);
        match self.look.highlight.filter(|_| self.layer.encoding == Encoding::Id) {
            None => palette,
            Some(kept) => Palette::from_fn(|id| {
                let own = palette.0[usize::from(id)];
                let grey = 18.0 + own.iter().sum::<f32>() / 12.0;
                if id == kept {
                    own.map(|channel| (channel * 1.15 + 14.0).min(255.0))
                } else {
                    mix(own, [grey; 3], 0.92)
                }
            }),
        }
    }

    fn calm(&self, zoom: f64) -> f32 {
        color::calm(zoom, self.world.catalog().feature_blocks)
    }

    fn uniform(&self, palette: &Palette) -> Ground {
        let Self { view, layer, .. } = self;
        let corner_px =
            |block: i64| view.px_of(Position::corner(Block::new(block, block))).as_vec2();
        let (first, last) = (corner_px(-WORLD_LIMIT), corner_px(WORLD_LIMIT + 1));
        let [red, green, blue] =
            palette.mean(self.world.shares(layer)).map(|channel| channel / 255.0);
        let is_ids = layer.encoding == Encoding::Id;
        let textured = if self.look.texture && is_ids { 1.0 } else { 0.0 };

        // Two scales of mottling take turns as the zoom changes, so it stays fixed to the ground.
        let (octave, between) =
            (view.zoom.floor() as i32 + 10, (view.zoom - view.zoom.floor()) as f32);
        let strength = 0.17 * textured * (1.0 - 0.5 * smoothstep(1.0, 5.0, view.zoom));
        let blocks = self.mottle(12, 0.045 * textured * (1.0 - smoothstep(-3.5, -1.5, view.zoom)));
        let cell_px =
            self.world.generator().cell_size().map_or(f64::MAX, f64::from) / view.blocks_per_px();
        let steps = if is_ids { 1.0 } else { 255.0 / (layer.range[1] - layer.range[0]) };
        Ground {
            target_px: self.target_px.as_vec2().into(),
            origin_px: self.origin_px.as_vec2().into(),
            world_px: [first.x, first.y, last.x, last.y],
            mean: [red, green, blue, 1.0],
            fine: self.mottle(octave, strength * (1.0 - between).sqrt()),
            coarse: self.mottle(octave + 1, strength * between.sqrt()),
            blocks: Mottle {
                start: blocks.start.map(|at| at * 4096.0),
                per_px: blocks.per_px * 4096.0,
                ..blocks
            },
            entry_scale: (layer.scale() * steps) as f32,
            entry_offset: (0.5 - layer.range[0] * steps) as f32,
            border_strength: 0.3 * textured * smoothstep(1.0, 5.0, cell_px.log2()),
            padding: 0.0,
        }
    }

    /// A pattern that repeats every 2^`log_period` blocks, measured in periods.
    fn mottle(&self, log_period: i32, strength: f32) -> Mottle {
        let (view, period) = (&self.view, 1_i64 << log_period);
        let centre = view.centre;
        let inside = DVec2::new(
            centre.block.x.rem_euclid(period) as f64,
            centre.block.z.rem_euclid(period) as f64,
        );
        let start = inside + DVec2::from(centre.fraction)
            - view.size_px.as_dvec2() / 2.0 * view.blocks_per_px();
        let start = (start / period as f64).rem_euclid(DVec2::ONE).as_vec2().into();
        Mottle { start, per_px: (view.blocks_per_px() / period as f64) as f32, strength }
    }

    fn quad(&self, piece: &Piece) -> Quad {
        let view = &self.view;
        let mut quad = Quad {
            corners_px: [piece.from_px.x, piece.from_px.y, piece.to_px.x, piece.to_px.y]
                .map(|px| px as f32),
            starts: [[APRON as f32; 2]; 2],
            scales: [[0.0, 1.0]; 2],
            calms: [1.0; 2],
            opacity: piece.opacity,
            padding: 0.0,
        };
        for (index, tile) in [piece.tile, piece.under].into_iter().enumerate() {
            let Some(tile) = tile else { continue };
            let samples_per_px = (view.zoom - f64::from(tile.level)).exp2();
            let start = (piece.from_px.as_dvec2() - view.px_of_tile(tile)) * samples_per_px
                + f64::from(APRON);
            // Blocks are real squares. Coarser samples are not, so they blend into each other.
            let crispness = if tile.level == 0 { samples_per_px.recip().max(1.0) } else { 1.0 };
            quad.starts[index] = start.as_vec2().into();
            quad.scales[index] = [samples_per_px as f32, crispness as f32];
            quad.calms[index] = self.calm(view.zoom.max(f64::from(tile.level) - 1.0));
        }
        quad
    }
}
