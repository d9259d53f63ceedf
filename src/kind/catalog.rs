//! The tables that every kind of world has: layers, biomes, species and sizes.

use super::keys::Streaming;
use crate::layer::{Layer, biome::Biome};
use crate::life::Life;
use std::sync::Arc;

pub struct Catalog {
    /// The first is `biome`.
    pub layers: Vec<Layer>,
    /// In order of id.
    pub biomes: Vec<Biome>,
    pub life: Arc<Life>,
    pub chunk_size: u32,
    pub streaming: Streaming,
    /// The width in blocks of the largest features. Samples further apart are unrelated.
    pub feature_blocks: f64,
}
