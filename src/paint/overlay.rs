//! Painted biomes and blocks, laid over tiles on the GPU. A stroke makes no tile again.

use super::{Quads, begin_pass, bind_textures};
use crate::cache::Cache;
use crate::edit::{Aspect, Edits};
use crate::gpu::device::Gpu;
use crate::gpu::resources::texture_binding;
use crate::kind::generator_traits::Blend;
use crate::layer::id::PlaneId;
use crate::math::coords::Region;
use crate::tiles::{STORED_SIZE, Tile};
use crate::world::World;
use std::collections::HashMap;
use std::sync::Arc;
use wgpu::{Texture, TextureFormat, TextureUsages};

pub const SOURCE: &str = include_str!("../../shaders/paint/overlay.wgsl");
const UNPAINTED: u32 = 0xFFFF_FF00;
/// Paint is not drawn above this level, where the widest brush is under a pixel.
const COARSEST_LEVEL: u8 = 7;

/// The sort of edit that changes a plane, and the function that turns a painted id into that
/// plane's value.
type Paint = (Aspect, fn(u8) -> u32);

pub struct Overlays {
    pipelines: HashMap<TextureFormat, (wgpu::BindGroupLayout, wgpu::RenderPipeline)>,
    made_for: Option<World>,
    /// The painted textures. Only those that the last frame drew are kept.
    drawn: Cache<(Tile, PlaneId), Overlaid>,
}

struct Overlaid {
    nearby: Nearby,
    generated: Texture,
    texture: Texture,
}

/// A snapshot of the edits around a tile, to tell when they change.
pub struct Nearby {
    all: Arc<Edits>,
    pub edits: Edits,
}

impl Nearby {
    pub fn new(all: &Arc<Edits>, tile: Tile) -> Self {
        Self { all: all.clone(), edits: all.around(tile.stored_region()) }
    }

    pub fn is_current(&mut self, all: &Arc<Edits>, tile: Tile) -> bool {
        if !Arc::ptr_eq(&self.all, all) && all.around(tile.stored_region()) == self.edits {
            self.all = all.clone();
        }
        Arc::ptr_eq(&self.all, all)
    }
}

impl Default for Overlays {
    fn default() -> Self {
        Self { pipelines: HashMap::new(), made_for: None, drawn: Cache::new(0) }
    }
}

impl Overlays {
    pub fn next_round(&mut self, world: &World) {
        self.drawn.continue_round();
        self.drawn.trim();
        if self.made_for.replace(world.clone()).as_ref() != Some(world) {
            self.drawn.clear();
        }
    }

    /// The texture to draw: a painted copy of `generated`, or `generated` itself if nothing is
    /// painted there.
    pub fn over(
        &mut self,
        gpu: &Gpu,
        (world, edits): (&World, &Arc<Edits>),
        key @ (tile, plane): (Tile, PlaneId),
        generated: Texture,
    ) -> Texture {
        let may_show = !edits.is_empty() && tile.level <= COARSEST_LEVEL;
        let Some(paint) = may_show.then(|| paint_of(world, plane)).flatten() else {
            return generated;
        };
        let mut known = self.drawn.remove(&key);
        known.take_if(|it| it.generated != generated || !it.nearby.is_current(edits, tile));
        let overlaid = known.unwrap_or_else(|| {
            let nearby = Nearby::new(edits, tile);
            let texture = match words(world, &nearby.edits, tile.stored_region(), paint) {
                Some(words) => self.draw(gpu, &generated, &words),
                None => generated.clone(),
            };
            Overlaid { nearby, generated, texture }
        });
        let texture = overlaid.texture.clone();
        self.drawn.insert(key, overlaid, 1);
        texture
    }

    fn draw(&mut self, gpu: &Gpu, generated: &Texture, words: &[u32]) -> Texture {
        let (size, format, usage) =
            ([STORED_SIZE; 2], generated.format(), TextureUsages::TEXTURE_BINDING);
        let (layout, pipeline) = self.pipelines.entry(format).or_insert_with(|| {
            let types = [texture_binding(wgpu::TextureSampleType::Uint); 2];
            let layout = gpu.layout("overlay", wgpu::ShaderStages::FRAGMENT, &types);
            let quads = Quads {
                module: &gpu.shader("overlay", SOURCE),
                groups: &[&layout],
                instance_bytes: 0,
                attributes: &[],
                formats: &[format],
                blend: None,
            };
            let pipeline = quads.pipeline(gpu, "cover", "overlay");
            (layout, pipeline)
        });
        let painted = gpu.texture("painted", size, TextureFormat::R32Uint, 1, usage);
        gpu.write_texture(&painted, 0, [0; 2], size, bytemuck::cast_slice(words));
        let target =
            gpu.texture("overlaid", size, format, 1, usage | TextureUsages::RENDER_ATTACHMENT);
        let mut encoder = gpu.encoder("overlay");
        let mut pass = begin_pass(&mut encoder, &target);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bind_textures(gpu, layout, &[generated.clone(), painted]), &[]);
        pass.draw(0..4, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        target
    }
}

fn paint_of(world: &World, plane: PlaneId) -> Option<Paint> {
    let layer = world.layers().iter().find(|layer| layer.plane == plane);
    match world.generator().blend {
        // A painted block has one biome, with all the weight.
        Some(Blend { biomes, .. }) if plane == biomes => {
            Some((Aspect::Biome, |id| u32::from_le_bytes([id; 4])))
        }
        Some(Blend { weights, .. }) if plane == weights => {
            Some((Aspect::Biome, |_| u8::MAX.into()))
        }
        _ => Some((Aspect::painting(layer?)?, u32::from)),
    }
}

/// A word for each sample, from the block at its centre, unless none of those is painted.
fn words(world: &World, edits: &Edits, region: Region, (aspect, word): Paint) -> Option<Vec<u32>> {
    let (width, mut words) = (1_i64 << region.level, None);
    let is_centre = |block: i64| block & (width - 1) == width / 2;
    let marks =
        edits.within(region).filter(|it| it.1 == aspect && is_centre(it.0.x) && is_centre(it.0.z));
    for (at, id) in marks.filter_map(|(at, _, mark)| Some((at, mark.meaning(world, aspect)?))) {
        let index = region.offset_of(&Region::from_block(region.level, at, 1, 1));
        words.get_or_insert_with(|| vec![UNPAINTED; region.samples()])[index] = word(id as u8);
    }
    words
}
