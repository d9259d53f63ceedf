//! What a style works out once for each sample, kept while its tile is drawn and a little longer.

use super::{Look, bind_textures, source::Source};
use crate::cache::Cache;
use crate::gpu::device::Gpu;
use crate::tiles::{STORED_SIZE, Tile};
use wgpu::TextureFormat::{self, Rgba8Unorm, Rgba16Float};

/// The sheets' formats. Each counts as 8 bytes, so they fill the 4 attachments and 32 bytes that
/// every device offers.
pub const FORMATS: [TextureFormat; 4] = [Rgba8Unorm, Rgba8Unorm, Rgba8Unorm, Rgba16Float];
/// How many tiles that are off screen keep their sheets. Each takes 1.4 MB.
const MAX_IDLE: usize = 32;

pub struct Sheets {
    made_for: Option<(Source, Look)>,
    /// Each tile's sheets, with the planes that they were made from. `None` stands for every
    /// missing tile.
    tiles: Cache<Option<Tile>, (wgpu::BindGroup, Vec<wgpu::Texture>)>,
}

impl Default for Sheets {
    fn default() -> Self {
        Self { made_for: None, tiles: Cache::new(MAX_IDLE) }
    }
}

impl Sheets {
    pub fn next_round(&mut self, source: &Source, look: Look) {
        // An edit gives a tile new planes, which is enough to make its sheets again.
        let source =
            &Source { world: source.world.unedited().clone(), layer: source.layer.clone() };
        if self.made_for.as_ref().is_none_or(|it| (&it.0, it.1) != (source, look)) {
            self.tiles.clear();
            self.made_for = Some((source.clone(), look));
        }
        self.tiles.budget = self.tiles.cost_in_use() + MAX_IDLE;
        self.tiles.continue_round();
    }

    /// A tile's sheets. If they are new, or its planes are, `draw` fills them.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        (tile, planes): (Option<Tile>, Vec<wgpu::Texture>),
        draw: impl FnOnce(&[wgpu::Texture]),
    ) -> wgpu::BindGroup {
        if let Some((binding, _)) = self.tiles.get(&tile).filter(|known| known.1 == planes) {
            return binding.clone();
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let textures = FORMATS.map(|it| gpu.texture("sheet", [STORED_SIZE; 2], it, 1, usage));
        draw(&textures);
        let binding = bind_textures(gpu, layout, &textures);
        self.tiles.insert(tile, (binding.clone(), planes), 1);
        binding
    }
}
