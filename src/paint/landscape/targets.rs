//! The textures that a landscape is drawn into, and laying its picture over the map.

use super::pipelines::{COLOR, DEPTH, OVERLAY_SHADER};
use crate::gpu::device::Gpu;
use crate::gpu::resources::{extent, texture_binding};
use crate::paint::{Quads, whole};
use std::collections::HashMap;
use wgpu::{BindingResource, BlendFactor, TextureUsages, TextureView};

pub struct Targets {
    layout: wgpu::BindGroupLayout,
    overlay: wgpu::RenderPipeline,
    pub picture: Option<(wgpu::Texture, wgpu::BindGroup)>,
    /// By format and samples to a pixel, in the picture's size.
    scratch: HashMap<(wgpu::TextureFormat, u32), TextureView>,
}

/// A texture to draw into that is never copied, as those with depth or several samples cannot be.
pub fn attachment(
    gpu: &Gpu,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("landscape"),
        size: extent(size),
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    whole(&gpu.device.create_texture(&descriptor))
}

/// Starts a pass with everything cleared to zero, which is the furthest depth.
pub fn begin(
    encoder: &mut wgpu::CommandEncoder,
    color: Option<(&TextureView, Option<&TextureView>)>,
    depth: &TextureView,
) -> wgpu::RenderPass<'static> {
    let store = |is_kept: bool| if is_kept { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
    let colors = [color.map(|(view, resolve_target)| wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
            store: store(resolve_target.is_none()),
        },
    })];
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("landscape"),
        color_attachments: &colors[..usize::from(color.is_some())],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: store(color.is_none()),
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}

impl Targets {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let types = [
            texture_binding(wgpu::TextureSampleType::Float { filterable: true }),
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ];
        let layout = gpu.layout("overlay", wgpu::ShaderStages::FRAGMENT, &types);
        let mixed = wgpu::BlendComponent {
            src_factor: BlendFactor::Constant,
            dst_factor: BlendFactor::OneMinusConstant,
            ..Default::default()
        };
        let quads = Quads {
            module: &gpu.shader("overlay", OVERLAY_SHADER),
            groups: &[&layout],
            instance_bytes: 0,
            attributes: &[],
            formats: &[format],
            blend: Some(wgpu::BlendState { color: mixed, alpha: mixed }),
        };
        Self {
            overlay: quads.pipeline(gpu, "cover", "copy"),
            layout,
            picture: None,
            scratch: HashMap::new(),
        }
    }

    /// Starts to draw the picture.
    pub fn begin(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        size: [u32; 2],
        samples: u32,
    ) -> wgpu::RenderPass<'static> {
        if self.picture.take_if(|it| it.0.size() != extent(size)).is_some() {
            self.scratch.clear();
        }
        let (picture, _) = self.picture.get_or_insert_with(|| {
            let texture = gpu.texture(
                "landscape",
                size,
                COLOR,
                1,
                TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            );
            let smoothly = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            });
            let resources = [
                BindingResource::TextureView(&whole(&texture)),
                BindingResource::Sampler(&smoothly),
            ];
            (texture.clone(), gpu.bind("overlay", &self.layout, &resources))
        });
        let picture = whole(picture);
        let mut scratch = |format| {
            self.scratch
                .entry((format, samples))
                .or_insert_with(|| attachment(gpu, size, format, samples, TextureUsages::empty()))
                .clone()
        };
        let (several, depth) = ((samples > 1).then(|| scratch(COLOR)), scratch(DEPTH));
        begin(
            encoder,
            Some(several.as_ref().map_or((&picture, None), |it| (it, Some(&picture)))),
            &depth,
        )
    }

    pub fn draw_over(&self, pass: &mut wgpu::RenderPass, opacity: f32) {
        let (Some((_, binding)), opacity @ 1e-3..) = (&self.picture, f64::from(opacity)) else {
            return;
        };
        pass.set_pipeline(&self.overlay);
        pass.set_blend_constant(wgpu::Color { r: opacity, g: opacity, b: opacity, a: opacity });
        pass.set_bind_group(0, binding, &[]);
        pass.draw(0..4, 0..1);
    }
}
