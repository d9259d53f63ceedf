//! The landscape's shaders, and a pipeline for each thing that they draw.

use super::{patches::Patch, stand::Thing};
use crate::gpu::device::Gpu;
use crate::gpu::resources::{UNIFORM, texture_binding};
use crate::models::mesh::Vertex;
use std::collections::HashMap;
use wgpu::{TextureFormat, VertexStepMode, vertex_attr_array};

pub const SHADER: &str = concat!(
    include_str!("../../../shaders/landscape/scene.wgsl"),
    include_str!("../../../shaders/paint/crags.wgsl"),
    include_str!("../../../shaders/landscape/rock.wgsl"),
    include_str!("../../../shaders/landscape/ground.wgsl"),
    include_str!("../../../shaders/landscape/sky.wgsl"),
    include_str!("../../../shaders/landscape/models.wgsl"),
    include_str!("../../../shaders/landscape/plants.wgsl"),
    include_str!("../../../shaders/landscape/buildings.wgsl"),
);
pub const OVERLAY_SHADER: &str = include_str!("../../../shaders/landscape/overlay.wgsl");
pub const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

const fn layout<T>(
    step_mode: VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

type Buffer = Option<wgpu::VertexBufferLayout<'static>>;
const GRID: Buffer = layout::<[u8; 4]>(VertexStepMode::Vertex, &vertex_attr_array![0 => Uint8x4]);
const PATCHES: Buffer = layout::<Patch>(
    VertexStepMode::Instance,
    &vertex_attr_array![1 => Float32x4, 2 => Float32x4, 3 => Float32x3],
);
const CORNERS: Buffer = layout::<Vertex>(
    VertexStepMode::Vertex,
    &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Float32],
);
const THINGS: Buffer = layout::<Thing>(
    VertexStepMode::Instance,
    &vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Uint8x4, 7 => Float32],
);
const CELLS: Buffer =
    layout::<[f32; 2]>(VertexStepMode::Instance, &vertex_attr_array![0 => Float32x2]);

/// The entry points of a pipeline. Its vertex entry decides the rest.
pub type Entries = (&'static str, Option<&'static str>);

pub struct Pipelines {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    pub scene_layout: wgpu::BindGroupLayout,
    pub skin_layout: wgpu::BindGroupLayout,
    /// Each with its samples to a pixel, or 0 for the shadow map.
    made: HashMap<(Entries, u32), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let [colors, numbers] = [true, false]
            .map(|filterable| texture_binding(wgpu::TextureSampleType::Float { filterable }));
        let [smoothly, comparing] =
            [wgpu::SamplerBindingType::Filtering, wgpu::SamplerBindingType::Comparison]
                .map(wgpu::BindingType::Sampler);
        let (depths, stages) =
            (texture_binding(wgpu::TextureSampleType::Depth), wgpu::ShaderStages::VERTEX_FRAGMENT);
        Self {
            gpu: gpu.clone(),
            module: gpu.shader("landscape", SHADER),
            scene_layout: gpu.layout(
                "scene",
                stages,
                &[UNIFORM, smoothly, colors, colors, depths, comparing],
            ),
            skin_layout: gpu.layout("skin", stages, &[UNIFORM, numbers, colors, colors]),
            made: HashMap::new(),
        }
    }

    pub fn get(&mut self, entries: Entries, samples: u32) -> wgpu::RenderPipeline {
        if !self.made.contains_key(&(entries, samples)) {
            self.made.insert((entries, samples), self.make(entries, samples));
        }
        self.made[&(entries, samples)].clone()
    }

    fn make(&self, (vertex, fragment): Entries, samples: u32) -> wgpu::RenderPipeline {
        let (buffers, skins, is_strip): (&[Buffer], usize, bool) = match vertex {
            "place_ground" => (&[PATCHES, GRID], 2, false),
            "place_sky" => (&[], 0, true),
            "place_blade" => (&[CELLS], 1, false),
            "place_impostor" | "place_caster" => (&[THINGS], 1, true),
            _ => (&[THINGS, CORNERS], 1, false),
        };
        let groups = [&self.scene_layout, &self.skin_layout, &self.skin_layout];
        let (is_solid, is_shadow) = (buffers.len() == 2, samples == 0);
        let bias = wgpu::DepthBiasState {
            slope_scale: if is_shadow && is_solid { -2.0 } else { 0.0 },
            ..Default::default()
        };
        let targets = [Some(COLOR.into())];
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&self.gpu.pipeline_layout(vertex, &groups[..=skins])),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: fragment.map(|entry| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets[..usize::from(!is_shadow)],
            }),
            primitive: wgpu::PrimitiveState {
                topology: if is_strip {
                    wgpu::PrimitiveTopology::TriangleStrip
                } else {
                    wgpu::PrimitiveTopology::TriangleList
                },
                cull_mode: is_solid.then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias,
            }),
            multisample: wgpu::MultisampleState {
                count: samples.max(1),
                alpha_to_coverage_enabled: samples > 1 && vertex == "place_impostor",
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}
