//! Draws a view's tiles.

use super::bind_textures;
use super::program::{MOTION_FORMAT, Program};
use super::style_textures::Sheets;
use super::uniforms::{Ground, GroundView, Quad};
use super::{begin_pass, begin_pass_over, mottling, read_texture, whole, write_instances};
use crate::gpu::GpuError;
use crate::gpu::device::Gpu;
use crate::gpu::resources::{UNIFORM, texture_binding};
use crate::kind::style::{MAX_TABLES, Style};
use crate::layer::color::opaque;
use crate::layer::id::PlaneId;
use crate::tiles::{STORED_SIZE, Tile, schedule::Piece};
use std::collections::HashMap;
use wgpu::{TextureFormat, TextureUsages};

/// The size of the small picture that is drawn to test for animation. What it misses is too small
/// to notice.
const MOTION_SIZE: [u32; 2] = [256, 160];

pub struct GroundPainter {
    format: TextureFormat,
    layout: wgpu::BindGroupLayout,
    /// Compiled shaders, by their style's WGSL sources. Plain colours have none.
    programs: HashMap<&'static [&'static str], Program>,
    pub sheets: Sheets,
    mottling: wgpu::TextureView,
    repeating: wgpu::Sampler,
    /// An empty texture, bound where there is no tile to show.
    nothing: wgpu::Texture,
}

/// What one view of the ground needs from frame to frame.
pub struct Canvas {
    uniform: wgpu::Buffer,
    /// The palette, and below it the style's tables.
    tables: wgpu::Texture,
    binding: wgpu::BindGroup,
    quads: wgpu::Buffer,
    program: Option<Program>,
    draws: Vec<Draw>,
    /// The last frame's bind groups, kept for reuse.
    bindings: HashMap<(wgpu::BindGroupLayout, Vec<wgpu::Texture>), wgpu::BindGroup>,
}

/// What one quad is drawn with.
struct Draw {
    planes: wgpu::BindGroup,
    sheets: Option<wgpu::BindGroup>,
    is_fading: bool,
}

impl GroundPainter {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let colors = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
        let types = [
            UNIFORM,
            colors,
            colors,
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let (size, usage) = ([mottling::SIDE; 2], TextureUsages::TEXTURE_BINDING);
        let mottling = gpu.texture("mottling", size, TextureFormat::R8Unorm, 1, usage);
        gpu.write_texture(&mottling, 0, [0; 2], size, &mottling::texels());
        let mut painter = Self {
            format,
            layout: gpu.layout("ground", wgpu::ShaderStages::VERTEX_FRAGMENT, &types),
            programs: HashMap::new(),
            sheets: Sheets::default(),
            mottling: mottling.create_view(&Default::default()),
            repeating: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            nothing: gpu.texture("no tile", [STORED_SIZE; 2], TextureFormat::R8Uint, 1, usage),
        };
        painter.program(gpu, None);
        painter
    }

    fn program(&mut self, gpu: &Gpu, style: Option<&Style>) -> Program {
        let program = self.programs.entry(style.map_or(&[], |style| style.sources));
        program.or_insert_with(|| Program::new(gpu, self.format, &self.layout, style)).clone()
    }

    pub fn canvas(&self, gpu: &Gpu) -> Canvas {
        let uniform = gpu.buffer("ground", size_of::<Ground>(), wgpu::BufferUsages::UNIFORM);
        let (size, usage) = ([256, 1 + MAX_TABLES as u32], TextureUsages::TEXTURE_BINDING);
        let tables = gpu.texture("tables", size, TextureFormat::Rgba8Unorm, 1, usage);
        let resources = [
            uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&tables.create_view(&Default::default())),
            wgpu::BindingResource::TextureView(&self.mottling),
            wgpu::BindingResource::Sampler(&self.repeating),
        ];
        Canvas {
            binding: gpu.bind("ground", &self.layout, &resources),
            quads: gpu.buffer("quads", 256 * size_of::<Quad>(), wgpu::BufferUsages::VERTEX),
            uniform,
            tables,
            program: None,
            draws: Vec::new(),
            bindings: HashMap::new(),
        }
    }

    /// `texture_of` gives one of a tile's planes.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        canvas: &mut Canvas,
        shown: &GroundView,
        pieces: &[Piece],
        mut texture_of: impl FnMut(Tile, PlaneId) -> Option<wgpu::Texture>,
    ) {
        let (palette, style) = (shown.palette(), shown.style());
        let mut rows = vec![palette.0.map(opaque)];
        rows.extend(style.iter().flat_map(|style| &style.tables));
        let texels = rows.as_flattened().as_flattened();
        gpu.write_texture(&canvas.tables, 0, [0; 2], [256, rows.len() as u32], texels);
        gpu.queue.write_buffer(&canvas.uniform, 0, bytemuck::bytes_of(&shown.uniform(&palette)));

        let pieces = if style.is_some() { unstacked(pieces) } else { pieces.to_vec() };
        let quads: Vec<Quad> = pieces.iter().map(|piece| shown.quad(piece)).collect();
        write_instances(gpu, &mut canvas.quads, bytemuck::cast_slice(&quads));

        let program = canvas.program.insert(self.program(gpu, style));
        let mut texture = |tile: Option<Tile>, plane| {
            tile.and_then(|tile| texture_of(tile, plane)).unwrap_or_else(|| self.nothing.clone())
        };
        #[expect(clippy::mutable_key_type, reason = "wgpu hashes its handles by identity alone")]
        let earlier = std::mem::take(&mut canvas.bindings);
        canvas.draws.clear();
        let mut encoder = None;
        for (index, piece) in (0..).zip(&pieces) {
            let textures: Vec<_> = match style {
                Some(style) => style.planes.iter().map(|it| texture(piece.tile, *it)).collect(),
                None => {
                    [piece.tile, piece.under].map(|it| texture(it, shown.source.layer.plane)).into()
                }
            };
            let binding = canvas.bindings.entry((program.layout.clone(), textures.clone()));
            let binding = binding.or_insert_with_key(|key| {
                earlier.get(key).cloned().unwrap_or_else(|| bind_textures(gpu, &key.0, &key.1))
            });
            let sheets = program.sheets.as_ref().map(|(pipeline, layout)| {
                self.sheets.get(gpu, layout, (piece.tile, textures), |targets| {
                    let encoder = encoder.get_or_insert_with(|| gpu.encoder("sheets"));
                    let mut pass =
                        begin_pass_over(encoder, &Vec::from_iter(targets.iter().map(whole)));
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(0, &canvas.binding, &[]);
                    pass.set_bind_group(1, &*binding, &[]);
                    pass.set_vertex_buffer(0, canvas.quads.slice(..));
                    pass.draw(0..4, index..index + 1);
                })
            });
            canvas.draws.push(Draw {
                planes: binding.clone(),
                sheets,
                is_fading: piece.opacity < 1.0,
            });
        }
        if let Some(encoder) = encoder {
            gpu.queue.submit([encoder.finish()]);
        }
    }
}

impl Canvas {
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let Some(program) = &self.program {
            self.draw_with(pass, [&program.settled, &program.fading]);
        }
    }

    /// Leaves out the light, if the style can.
    pub fn draw_unlit(&self, pass: &mut wgpu::RenderPass) {
        match self.program.as_ref().and_then(|it| it.unlit.as_ref()) {
            Some(pipeline) => self.draw_with(pass, [pipeline; 2]),
            None => self.draw(pass),
        }
    }

    /// Asks the style whether anything on the canvas is animated, and waits for the answer.
    pub fn has_motion(&self, gpu: &Gpu) -> Result<bool, GpuError> {
        let Some(pipeline) = self.program.as_ref().and_then(|it| it.motion.as_ref()) else {
            return Ok(false);
        };
        let usage = TextureUsages::RENDER_ATTACHMENT;
        let target = gpu.texture("motion", MOTION_SIZE, MOTION_FORMAT, 1, usage);
        let mut encoder = gpu.encoder("motion");
        self.draw_with(&mut begin_pass(&mut encoder, &target), [pipeline; 2]);
        Ok(read_texture(gpu, encoder, &target)?.iter().any(|byte| *byte > 0))
    }

    fn draw_with(&self, pass: &mut wgpu::RenderPass, pipelines: [&wgpu::RenderPipeline; 2]) {
        pass.set_bind_group(0, &self.binding, &[]);
        pass.set_vertex_buffer(0, self.quads.slice(..));
        for (index, draw) in (0..).zip(&self.draws) {
            pass.set_pipeline(pipelines[usize::from(draw.is_fading)]);
            pass.set_bind_group(1, &draw.planes, &[]);
            if let Some(sheets) = &draw.sheets {
                pass.set_bind_group(2, sheets, &[]);
            }
            pass.draw(0..4, index..index + 1);
        }
    }
}

/// Splits each piece that is fading in into two: the coarser tile under it, and then its own.
fn unstacked(pieces: &[Piece]) -> Vec<Piece> {
    let layers = pieces.iter().flat_map(|piece| {
        let under = Piece { tile: piece.under, opacity: 1.0, ..*piece };
        (piece.opacity < 1.0).then_some(under).into_iter().chain([*piece])
    });
    layers.collect()
}
