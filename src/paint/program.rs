//! The ground's shaders, joined and compiled.

use super::{Quads, style_textures, uniforms::Quad};
use crate::gpu::device::Gpu;
use crate::gpu::resources::texture_binding;
use crate::kind::style::{Effect, NATURAL, Style};
use wgpu::TextureFormat;

const FRAME: &str = include_str!("../../shaders/paint/ground.wgsl");
const PLAIN: &str = include_str!("../../shaders/paint/plain_colors.wgsl");
const SHEETS: &str = include_str!("../../shaders/paint/style_textures.wgsl");
const STYLED: &str = include_str!("../../shaders/paint/styled.wgsl");
const MOTION: &str = include_str!("../../shaders/paint/motion.wgsl");
const MATERIAL: &str = include_str!("../../shaders/paint/material.wgsl");

pub const MOTION_FORMAT: TextureFormat = TextureFormat::R8Unorm;

/// A style's whole shader, or the one for plain colours.
pub fn assemble(style: Option<&Style>) -> String {
    let Some(style) = style else { return [FRAME, PLAIN].join("\n") };
    let motion = if style.effects.has(Effect::Animation) { MOTION } else { "" };
    let sheets = if style.has_sheets { SHEETS } else { "" };
    let material = if style.name == NATURAL { MATERIAL } else { "" };
    [&[FRAME, sheets], style.sources, &[STYLED, motion, material]].concat().join("\n")
}

#[derive(Clone)]
pub struct Program {
    /// Of one tile's planes.
    pub layout: wgpu::BindGroupLayout,
    pub settled: wgpu::RenderPipeline,
    pub fading: wgpu::RenderPipeline,
    pub motion: Option<wgpu::RenderPipeline>,
    pub unlit: Option<wgpu::RenderPipeline>,
    /// What fills a tile's sheets, and their layout.
    pub sheets: Option<(wgpu::RenderPipeline, wgpu::BindGroupLayout)>,
}

impl Program {
    pub fn new(
        gpu: &Gpu,
        format: TextureFormat,
        shared: &wgpu::BindGroupLayout,
        style: Option<&Style>,
    ) -> Self {
        let name = style.map_or("plain", |style| style.name);
        let planes = style.map_or(2, |style| style.planes.len());
        let types = vec![texture_binding(wgpu::TextureSampleType::Uint); planes];
        let layout = gpu.layout(name, wgpu::ShaderStages::FRAGMENT, &types);
        let quads = Quads {
            module: &gpu.shader(name, &assemble(style)),
            groups: &[shared, &layout],
            instance_bytes: size_of::<Quad>(),
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4,
                5 => Float32
            ],
            formats: &[format],
            blend: None,
        };
        let Some(style) = style else {
            let [settled, fading] =
                ["settled", "fading"].map(|entry| quads.pipeline(gpu, "place", entry));
            return Self { settled, fading, motion: None, unlit: None, sheets: None, layout };
        };
        let sheets = style.has_sheets.then(|| {
            let sheet = texture_binding(wgpu::TextureSampleType::Float { filterable: true });
            let types = style_textures::FORMATS.map(|_| sheet);
            let preparing = Quads { formats: &style_textures::FORMATS, ..quads };
            let layout = gpu.layout("sheets", wgpu::ShaderStages::FRAGMENT, &types);
            (preparing.pipeline(gpu, "cover", "preparing"), layout)
        });
        let groups: Vec<_> =
            [shared, &layout].into_iter().chain(sheets.as_ref().map(|it| &it.1)).collect();
        let quads = Quads { groups: &groups, ..quads };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let settled = Quads { blend, ..quads }.pipeline(gpu, "place", "styled");
        let motion = style
            .effects
            .has(Effect::Animation)
            .then(|| Quads { formats: &[MOTION_FORMAT], ..quads }.pipeline(gpu, "place", "motion"));
        let unlit = (style.name == NATURAL).then(|| quads.pipeline(gpu, "place", "unlit"));
        Self { fading: settled.clone(), settled, motion, unlit, sheets, layout }
    }
}
