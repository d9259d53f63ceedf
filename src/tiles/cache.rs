//! Tiles kept on the GPU, one texture per plane, within a budget in bytes.

use super::{STORED_SIZE, Tile};
use crate::gpu::device::{Gpu, texture_binding};
use crate::layer::Encoding;
use std::collections::HashMap;
use std::time::Instant;

/// Tiles go by their stage's digest, so worlds that share a stage share its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub digest: u64,
    pub plane: usize,
    pub tile: Tile,
}

/// One plane of one tile, with its apron.
#[derive(Clone)]
pub struct Texture {
    pub texture: wgpu::Texture,
    pub binding: wgpu::BindGroup,
    encoding: Encoding,
}

pub struct Entry {
    pub texture: Texture,
    pub made: Instant,
    last_used: u64,
}

pub struct Cache {
    gpu: Gpu,
    pub layout: wgpu::BindGroupLayout,
    entries: HashMap<Key, Entry>,
    budget: usize,
    bytes: usize,
    round: u64,
}

pub fn format_of(encoding: Encoding) -> wgpu::TextureFormat {
    match encoding {
        Encoding::Id => wgpu::TextureFormat::R8Uint,
        Encoding::Fixed => wgpu::TextureFormat::R32Uint,
    }
}

fn bytes_of(encoding: Encoding) -> usize {
    STORED_SIZE.pow(2) as usize * encoding.bytes()
}

impl Cache {
    pub fn new(gpu: &Gpu, budget: usize) -> Self {
        let types = [texture_binding(wgpu::TextureSampleType::Uint)];
        let layout = gpu.layout("tile", wgpu::ShaderStages::FRAGMENT, &types);
        Self { gpu: gpu.clone(), layout, entries: HashMap::new(), budget, bytes: 0, round: 0 }
    }

    /// Lets everything used so far be evicted. What one round uses stays, even over the budget.
    pub fn next_round(&mut self) {
        self.round += 1;
    }

    /// Finds a tile and keeps it for this round.
    pub fn get(&mut self, key: Key) -> Option<&Entry> {
        let entry = self.entries.get_mut(&key)?;
        entry.last_used = self.round;
        Some(entry)
    }

    /// A texture for the caller to fill, taken from the tiles used longest ago if the cache is full.
    pub fn insert(&mut self, key: Key, encoding: Encoding) -> wgpu::Texture {
        if let Some(entry) = self.get(key) {
            return entry.texture.texture.clone();
        }
        let mut spare = None;
        while self.bytes + bytes_of(encoding) > self.budget
            && let Some(evicted) = self.evict()
        {
            spare = spare.or(Some(evicted).filter(|evicted| evicted.encoding == encoding));
        }
        let texture = spare.unwrap_or_else(|| self.new_texture(encoding));
        self.bytes += bytes_of(encoding);
        self.entries.insert(
            key,
            Entry { texture: texture.clone(), made: Instant::now(), last_used: self.round },
        );
        texture.texture
    }

    /// A texture like a tile's, outside the cache.
    pub fn new_texture(&self, encoding: Encoding) -> Texture {
        let format = format_of(encoding);
        let texture = self.gpu.texture(
            "tile",
            [STORED_SIZE; 2],
            format,
            1,
            wgpu::TextureUsages::TEXTURE_BINDING,
        );
        let view = texture.create_view(&Default::default());
        let binding =
            self.gpu.bind("tile", &self.layout, &[wgpu::BindingResource::TextureView(&view)]);
        Texture { texture, binding, encoding }
    }

    /// How many planes it holds, and their bytes.
    pub fn usage(&self) -> (usize, usize) {
        (self.entries.len(), self.bytes)
    }

    fn evict(&mut self) -> Option<Texture> {
        let idle = self.entries.iter().filter(|(_, entry)| entry.last_used < self.round);
        let oldest = *idle.min_by_key(|(_, entry)| entry.last_used)?.0;
        let texture = self.entries.remove(&oldest)?.texture;
        self.bytes -= bytes_of(texture.encoding);
        Some(texture)
    }
}
