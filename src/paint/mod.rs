//! From tiles and chunks to pixels, for the window and for files alike.

pub mod art;
pub mod atlas;
mod badges;
pub mod chunk_detail;
mod districts;
pub mod fonts;
pub mod frame;
mod gather_chunks;
pub mod ground;
pub mod labels;
pub mod landscape;
pub mod map;
pub mod markers;
mod mips;
pub mod mottling;
pub mod picture;
mod plain_colors;
pub mod poster;
mod preload;
pub mod program;
pub mod roads;
mod scenery;
pub mod source;
pub mod sprite_cache;
pub mod sprites;
pub mod style_textures;
pub mod uniforms;

pub use source::Look;

use crate::gpu::device::Gpu;
use crate::gpu::resources::rows;
use crate::gpu::{GpuError, readback::Readback};

/// Enough to keep a thread busy with chunks between frames.
const TASKS_PER_THREAD: usize = 4;

/// A pipeline that draws one quad for each instance.
#[derive(Clone, Copy)]
struct Quads<'a> {
    module: &'a wgpu::ShaderModule,
    groups: &'a [&'a wgpu::BindGroupLayout],
    instance_bytes: usize,
    attributes: &'a [wgpu::VertexAttribute],
    formats: &'a [wgpu::TextureFormat],
    blend: Option<wgpu::BlendState>,
}

impl Quads<'_> {
    fn pipeline(&self, gpu: &Gpu, vertex: &str, fragment: &str) -> wgpu::RenderPipeline {
        let instances = wgpu::VertexBufferLayout {
            array_stride: self.instance_bytes as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: self.attributes,
        };
        let target = |&format| {
            Some(wgpu::ColorTargetState {
                format,
                blend: self.blend,
                write_mask: wgpu::ColorWrites::ALL,
            })
        };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&gpu.pipeline_layout(fragment, self.groups)),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[Some(instances)][..usize::from(self.instance_bytes > 0)],
            },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &self.formats.iter().map(target).collect::<Vec<_>>(),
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
    begin_pass_over(encoder, &[whole(target)])
}

fn whole(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}

fn begin_pass_over(
    encoder: &mut wgpu::CommandEncoder,
    views: &[wgpu::TextureView],
) -> wgpu::RenderPass<'static> {
    let attachment = |view| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            store: wgpu::StoreOp::Store,
        },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("map"),
        color_attachments: &views.iter().map(attachment).map(Some).collect::<Vec<_>>(),
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

/// Submits `encoder`, and waits for the texels that it leaves in `texture`.
fn read_texture(
    gpu: &Gpu,
    mut encoder: wgpu::CommandEncoder,
    texture: &wgpu::Texture,
) -> Result<Vec<u8>, GpuError> {
    let line_bytes =
        (texture.format().block_copy_size(None).unwrap_or(4) * texture.width()) as usize;
    let row_bytes = line_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
    let buffer = Readback::buffer(gpu, row_bytes * texture.height() as usize);
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows(0, row_bytes) };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    let mut texels = Vec::with_capacity(line_bytes * texture.height() as usize);
    Readback::submit(gpu, encoder, buffer).read(gpu, |bytes| {
        bytes.chunks(row_bytes).for_each(|row| texels.extend_from_slice(&row[..line_bytes]));
    })?;
    Ok(texels)
}

fn bind_textures(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    textures: &[wgpu::Texture],
) -> wgpu::BindGroup {
    let views: Vec<_> = textures.iter().map(whole).collect();
    gpu.bind(
        "tile",
        layout,
        &views.iter().map(wgpu::BindingResource::TextureView).collect::<Vec<_>>(),
    )
}
