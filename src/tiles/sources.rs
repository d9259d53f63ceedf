//! The textures that a run reads its inputs from, and copying them next to its jobs.

use crate::gpu::device::Gpu;
use crate::gpu::resources::{extent, texels};
use crate::layer::Encoding;
use crate::layer::id::{Input, StageId};
use crate::math::coords::Region;
use std::collections::HashMap;
use std::sync::Arc;

/// All planes of a stage over a region.
#[derive(Clone)]
pub struct Source {
    pub region: Region,
    pub planes: Vec<wgpu::Texture>,
    /// Keeps the cache from writing other tiles into these textures.
    pub _leases: Vec<Arc<()>>,
}

#[derive(Default)]
pub struct Sources {
    by_stage_and_level: HashMap<(StageId, u8), Vec<Source>>,
    /// Textures that an earlier run has finished with.
    pub spare: Vec<wgpu::Texture>,
    /// Textures that nothing needs after this run.
    pub passing: Vec<wgpu::Texture>,
}

impl Sources {
    pub fn add(&mut self, stage: StageId, source: Source) {
        let known = self.by_stage_and_level.entry((stage, source.region.level)).or_default();
        if known.iter().all(|it| it.region != source.region) {
            known.push(source);
        }
    }

    /// A texture for the length of the run.
    pub fn texture(&mut self, gpu: &Gpu, region: Region, encoding: Encoding) -> wgpu::Texture {
        let (size, format) = (extent([region.width, region.height]), format_of(encoding));
        let spare = self.spare.iter().position(|it| it.size() == size && it.format() == format);
        let texture = spare
            .map_or_else(|| new_texture(gpu, region, encoding), |at| self.spare.swap_remove(at));
        self.passing.push(texture.clone());
        texture
    }

    /// Copies an input, which the sources cover between them, into a buffer.
    pub fn copy(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        input: Input,
        encoding: Encoding,
        destination: wgpu::TexelCopyBufferInfo,
    ) {
        let (wanted, key) = (input.region, (input.plane.stage, input.region.level));
        let corner =
            |inner: Region, outer: Region| [(inner.x - outer.x) as u32, (inner.z - outer.z) as u32];
        let size = |region: Region| extent([region.width, region.height]);
        if let Some(whole) =
            self.by_stage_and_level[&key].iter().find(|it| it.region.contains(&wanted))
        {
            let from = texels(&whole.planes[input.plane.index], corner(wanted, whole.region));
            return encoder.copy_texture_to_buffer(from, destination, size(wanted));
        }
        // Pieces cannot go into the buffer one by one: Direct3D 12 overwrites the gaps between rows
        // when a copy's offset is not aligned.
        let joined = self.texture(gpu, wanted, encoding);
        for source in &self.by_stage_and_level[&key] {
            let Some(shared) = source.region.intersection(&wanted) else { continue };
            encoder.copy_texture_to_texture(
                texels(&source.planes[input.plane.index], corner(shared, source.region)),
                texels(&joined, corner(shared, wanted)),
                size(shared),
            );
        }
        encoder.copy_texture_to_buffer(joined.as_image_copy(), destination, size(wanted));
    }
}

fn format_of(encoding: Encoding) -> wgpu::TextureFormat {
    match encoding {
        Encoding::Id => wgpu::TextureFormat::R8Uint,
        Encoding::Fixed => wgpu::TextureFormat::R32Uint,
    }
}

/// A texture for one plane over a region.
pub fn new_texture(gpu: &Gpu, region: Region, encoding: Encoding) -> wgpu::Texture {
    let size = [region.width, region.height];
    gpu.texture("plane", size, format_of(encoding), 1, wgpu::TextureUsages::TEXTURE_BINDING)
}
