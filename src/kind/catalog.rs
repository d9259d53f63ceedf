//! The tables that every kind of world has: layers, biomes, species and sizes.

use crate::layer::{Layer, biome::Biome};
use crate::life::{Life, keys::read_biomes};
use crate::schema::node::Node;
use std::sync::Arc;

pub struct Catalog {
    /// The first is `biome`.
    pub layers: Vec<Layer>,
    pub biomes: Vec<Biome>,
    pub life: Arc<Life>,
    pub chunk_size: u32,
    pub streaming: Streaming,
    /// The width in blocks of the largest features. Samples further apart are unrelated.
    pub feature_blocks: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Streaming {
    pub radius: u32,
    pub unload_margin: u32,
    pub chunks_per_frame: usize,
}

impl Catalog {
    pub fn read(world: &Node, layers: Vec<Layer>, life: Life, feature_blocks: f64) -> Self {
        let streaming = Streaming {
            radius: world.get("streaming.radius").integer() as u32,
            unload_margin: world.get("streaming.unload_margin").integer() as u32,
            chunks_per_frame: world.get("streaming.chunks_per_frame").integer() as usize,
        };
        let chunk_size = world.get("chunks.size").integer() as u32;
        Self {
            layers,
            biomes: read_biomes(world),
            life: Arc::new(life),
            chunk_size,
            streaming,
            feature_blocks,
        }
    }
}
