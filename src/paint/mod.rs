//! From tiles and chunks to pixels, for the window and for files alike.

pub mod art;
pub mod atlas;
pub mod detail;
pub mod ground;
pub mod map;
pub mod mottling;
pub mod picture;
pub mod sprites;

use crate::gpu::device::Gpu;

/// The choices that change a map's colours and make no new tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// A biome that keeps its colour while the others fade.
    pub highlight: Option<u8>,
    /// Mottling and border lines.
    pub texture: bool,
    pub plants: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { highlight: None, texture: true, plants: true }
    }
}

/// A pipeline that draws one quad for each instance.
struct Quads<'a> {
    module: &'a wgpu::ShaderModule,
    groups: &'a [&'a wgpu::BindGroupLayout],
    instance_bytes: usize,
    attributes: &'a [wgpu::VertexAttribute],
    format: wgpu::TextureFormat,
    blend: Option<wgpu::BlendState>,
}

impl Quads<'_> {
    fn pipeline(&self, gpu: &Gpu, vertex: &str, fragment: &str) -> wgpu::RenderPipeline {
        let instances = wgpu::VertexBufferLayout {
            array_stride: self.instance_bytes as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: self.attributes,
        };
        let target = wgpu::ColorTargetState {
            format: self.format,
            blend: self.blend,
            write_mask: wgpu::ColorWrites::ALL,
        };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&gpu.pipeline_layout(fragment, self.groups)),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[Some(instances)],
            },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Writes instances into `buffer`, replacing it if they do not fit.
fn write_instances(gpu: &Gpu, buffer: &mut wgpu::Buffer, bytes: &[u8]) {
    if bytes.len() as u64 > buffer.size() {
        *buffer = gpu.buffer("instances", bytes.len().next_power_of_two(), buffer.usage());
    }
    gpu.queue.write_buffer(buffer, 0, bytes);
}

/// Starts drawing over the whole of `target`.
pub fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&Default::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            store: wgpu::StoreOp::Store,
        },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("map"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
