//! Draws roads, plants, buildings, animals, the explorer and badges as instances.

use super::atlas::{Atlas, Drawings, PICTURES, Picture};
use super::{Look, Quads, write_instances};
use crate::gpu::device::Gpu;
use crate::gpu::resources::{UNIFORM, texture_binding};
use crate::kind::style::Effect;
use crate::layer::color::smoothstep;
use crate::life::species::Species;
use crate::math::{coords::Block, position::Position};
use crate::tiles::view::View;
use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use std::ops::Range;
use wgpu::{BindingResource, BufferUsages};

pub const SHADER: &str = concat!(
    include_str!("../../shaders/paint/sprites.wgsl"),
    include_str!("../../shaders/paint/buildings.wgsl"),
    include_str!("../../shaders/paint/roads.wgsl")
);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Scene {
    pub centre_block: [i32; 2],
    pub centre_fraction: [f32; 2],
    pub clip_per_block: [f32; 2],
    pub px_per_block: f32,
    pub plant_opacity: f32,
    pub seconds: f32,
    pub fade_seconds: f32,
    pub shadow_opacity: f32,
    pub highlight: u32,
    /// Narrower plants are left out. As the tint takes over, the small ones go first.
    pub min_plant_px: f32,
    pub hillshade: f32,
    pub building_opacity: f32,
    pub is_upright: u32,
}

impl Scene {
    pub fn new(
        view: &View,
        plant_opacity: f32,
        look: Look,
        seconds: f32,
        fade_seconds: f32,
    ) -> Self {
        let px_per_block = view.blocks_per_px().recip() as f32;
        let (centre_block, centre_fraction) = narrow(view.centre);
        Self {
            centre_block,
            centre_fraction,
            clip_per_block: (glam::Vec2::new(2.0, -2.0) * px_per_block / view.size_px.as_vec2())
                .into(),
            px_per_block,
            plant_opacity,
            seconds,
            fade_seconds,
            shadow_opacity: 0.3 * (1.0 - smoothstep(-1.5, -0.5, view.zoom)),
            highlight: look.highlight.unwrap_or(u8::MAX).into(),
            min_plant_px: 3.0 - 2.0 * plant_opacity,
            hillshade: look.has(Effect::Hillshade).into(),
            building_opacity: 0.0,
            is_upright: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Sprite {
    block: [i32; 2],
    fraction: [f32; 2],
    size: [f32; 3],
    yaw: f32,
    picture: u32,
    pub born_seconds: f32,
    pub min_px: f32,
    opacity: f32,
    pub light: f32,
}

impl Sprite {
    pub fn new(position: Position, size: [f64; 3], yaw: f64, picture: u32) -> Self {
        let (block, fraction) = narrow(position);
        let size = size.map(|side| side as f32);
        Self {
            block,
            fraction,
            size,
            yaw: yaw as f32,
            picture,
            born_seconds: -1e6,
            min_px: 0.0,
            opacity: 1.0,
            light: 1.0,
        }
    }

    /// An upright picture of a fixed size on screen. It is placed from the view's centre, since 32
    /// bits of blocks do not span a far view.
    pub fn badge(view: &View, centre_px: DVec2, width_px: f64, picture: u32, opacity: f32) -> Self {
        let offset = (centre_px - view.size_px.as_dvec2() / 2.0) * view.blocks_per_px();
        let width = width_px * view.blocks_per_px();
        Self {
            fraction: (DVec2::from(view.centre.fraction) + offset).as_vec2().into(),
            min_px: width_px as f32,
            opacity,
            ..Self::new(view.centre, [width, 0.0, width], 0.0, picture)
        }
    }

    /// A line of one colour between two pixels.
    pub fn stroke(
        view: &View,
        [from, to]: [DVec2; 2],
        width_px: f64,
        [r, g, b]: [u8; 3],
        opacity: f32,
    ) -> Self {
        let size = [from.distance(to), 0.0, width_px].map(|px| (px * view.blocks_per_px()) as f32);
        let color = u32::from_be_bytes([0, r, g, b]);
        Self {
            size,
            yaw: (to - from).to_angle() as f32,
            ..Self::badge(view, from.midpoint(to), width_px, color, opacity)
        }
    }

    /// Its place, size, yaw and picture. It must lie within 2^31 blocks of `near`.
    pub fn pose(&self, near: Position) -> (Position, [f64; 3], f64, u32) {
        let [x, z] = [(self.block[0], near.block.x), (self.block[1], near.block.z)]
            .map(|(low, near)| near + i64::from(low.wrapping_sub(near as i32)));
        let at = Position { block: Block::new(x, z), fraction: self.fraction.map(f64::from) };
        (at, self.size.map(f64::from), self.yaw.into(), self.picture)
    }

    /// A plant that fades unless its biome is the highlighted one.
    pub fn in_biome(self, biome: u8) -> Self {
        Self { picture: self.picture | (u32::from(biome) << 16), ..self }
    }
}

/// Sprites are drawn only near the camera, so the low 32 bits of a block tell them apart.
fn narrow(position: Position) -> ([i32; 2], [f32; 2]) {
    ([position.block.x as i32, position.block.z as i32], position.fraction.map(|part| part as f32))
}

/// Sprites on the GPU.
#[derive(Clone)]
pub struct Sprites {
    buffer: wgpu::Buffer,
    drawn: Range<u32>,
}

impl Sprites {
    pub fn new(gpu: &Gpu, sprites: &[Sprite]) -> Self {
        let buffer =
            gpu.buffer("sprites", size_of::<Sprite>() * sprites.len().max(1), BufferUsages::VERTEX);
        let mut new = Self { buffer, drawn: 0..0 };
        new.write(gpu, sprites);
        new
    }

    fn write(&mut self, gpu: &Gpu, sprites: &[Sprite]) {
        write_instances(gpu, &mut self.buffer, bytemuck::cast_slice(sprites));
        self.drawn = 0..sprites.len() as u32;
    }

    pub fn count(&self) -> usize {
        self.drawn.len()
    }

    pub fn without_first(&self, count: u32) -> Self {
        Self { buffer: self.buffer.clone(), drawn: count..self.drawn.end }
    }
}

pub struct SpritePainter {
    layout: wgpu::BindGroupLayout,
    body: wgpu::RenderPipeline,
    shadow: wgpu::RenderPipeline,
    building: wgpu::RenderPipeline,
    stroke: wgpu::RenderPipeline,
    scene: wgpu::Buffer,
    /// The species that the atlas was drawn for, and its binding.
    atlas: Option<(Vec<Species>, wgpu::BindGroup)>,
    plants: Vec<Sprites>,
    buildings: Vec<Sprites>,
    roads: Sprites,
    movers: Sprites,
    has_shadows: bool,
}

impl SpritePainter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let atlas = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
        let types = [
            UNIFORM,
            UNIFORM,
            atlas,
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let layout = gpu.layout("sprites", wgpu::ShaderStages::VERTEX_FRAGMENT, &types);
        let quads = Quads {
            module: &gpu.shader("sprites", SHADER),
            groups: &[&layout],
            instance_bytes: size_of::<Sprite>(),
            attributes: &wgpu::vertex_attr_array![
                0 => Sint32x2, 1 => Float32x2, 2 => Float32x3, 3 => Float32, 4 => Uint32, 5 => Float32, 6 => Float32,
                7 => Float32, 8 => Float32
            ],
            formats: &[format],
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        Self {
            body: quads.pipeline(gpu, "place_body", "body"),
            shadow: quads.pipeline(gpu, "place_shadow", "shadow"),
            building: quads.pipeline(gpu, "place_building", "building"),
            stroke: quads.pipeline(gpu, "place_stroke", "stroke"),
            layout,
            scene: gpu.buffer("scene", size_of::<Scene>(), BufferUsages::UNIFORM),
            atlas: None,
            plants: Vec::new(),
            buildings: Vec::new(),
            roads: Sprites::new(gpu, &[]),
            movers: Sprites::new(gpu, &[]),
            has_shadows: false,
        }
    }

    pub fn has_species(&self, species: &[Species]) -> bool {
        self.atlas.as_ref().is_some_and(|atlas| atlas.0 == species)
    }

    pub fn set_species(&mut self, gpu: &Gpu, species: &[Species], drawings: &Drawings) {
        let atlas = Atlas::new(gpu, drawings);
        let pictures =
            gpu.buffer("pictures", PICTURES * size_of::<Picture>(), BufferUsages::UNIFORM);
        gpu.queue.write_buffer(&pictures, 0, bytemuck::cast_slice(&atlas.pictures));
        let smoothly = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        });
        let resources = [
            self.scene.as_entire_binding(),
            pictures.as_entire_binding(),
            BindingResource::TextureView(&atlas.texture.create_view(&Default::default())),
            BindingResource::Sampler(&smoothly),
        ];
        self.atlas = Some((species.to_vec(), gpu.bind("sprites", &self.layout, &resources)));
    }

    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        scene: Scene,
        plants: Vec<Sprites>,
        buildings: Vec<Sprites>,
        roads: &[Sprite],
        movers: &[Sprite],
    ) {
        gpu.queue.write_buffer(&self.scene, 0, bytemuck::bytes_of(&scene));
        self.roads.write(gpu, roads);
        self.movers.write(gpu, movers);
        (self.plants, self.buildings) = (plants, buildings);
        self.has_shadows = scene.shadow_opacity > 0.0;
    }

    /// Things that move come last, so that no tree hides them.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let Some((_, binding)) = &self.atlas else { return };
        pass.set_bind_group(0, binding, &[]);
        let shadow = self.has_shadows.then_some(&self.shadow);
        let movers = std::slice::from_ref(&self.movers);
        for (pipeline, group) in [
            (Some(&self.stroke), std::slice::from_ref(&self.roads)),
            (shadow, &self.plants[..]),
            (Some(&self.body), &self.plants),
            (Some(&self.building), &self.buildings),
            (shadow, movers),
            (Some(&self.body), movers),
        ] {
            let Some(pipeline) = pipeline else { continue };
            pass.set_pipeline(pipeline);
            for sprites in group.iter().filter(|sprites| !sprites.drawn.is_empty()) {
                pass.set_vertex_buffer(0, sprites.buffer.slice(..));
                pass.draw(0..4, sprites.drawn.clone());
            }
        }
    }
}
