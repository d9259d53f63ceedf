//! The tiles to make, and the flat preset restated for libraries that work in floats.

use fastrand::Rng;
use vastmap::{Region, TILE_SIZE, WORLD_LIMIT};

pub const TILES: usize = 256;
pub const SIDE: usize = TILE_SIZE as usize;
pub const SAMPLES: usize = SIDE * SIDE;

pub const CELL_SIZE: f32 = 64.0;
pub const SITE_JITTER: f32 = 0.35;
pub const BORDER_JITTER: f32 = 12.0;
pub const WARP_PERIOD: f32 = 24.0;
pub const CLIMATE_PERIOD: f32 = 8.0;

/// The preset's rules on noise from -1 to 1, as constants that the compiler can fold.
pub const RULES: [Rule; 5] = [
    Rule { temperature: Bound::Below(-0.5), humidity: Bound::Any, biome: 3 },
    Rule { temperature: Bound::Above(0.7), humidity: Bound::Below(-0.6), biome: 4 },
    Rule { temperature: Bound::Above(0.3), humidity: Bound::Below(-0.3), biome: 2 },
    Rule { temperature: Bound::Above(-0.2), humidity: Bound::Above(0.4), biome: 5 },
    Rule { temperature: Bound::Above(-0.3), humidity: Bound::Above(0.0), biome: 1 },
];
pub const FALLBACK_BIOME: u8 = 0;

#[derive(Clone, Copy)]
pub struct Rule {
    pub temperature: Bound,
    pub humidity: Bound,
    pub biome: u8,
}

#[derive(Clone, Copy)]
pub enum Bound {
    Any,
    Above(f32),
    Below(f32),
}

/// Our tiles, from all over the world.
pub fn regions(level: u8) -> Vec<Region> {
    let (limit, rng) = ((WORLD_LIMIT >> level) / SIDE as i64, &mut Rng::with_seed(level.into()));
    let tile = |_| Region::tile(level, rng.i64(-limit..limit), rng.i64(-limit..limit));
    (0..TILES).map(tile).collect()
}

/// The peers' tiles, within 2^20 blocks of the origin, where `f32` still resolves a block.
pub fn windows(level: u8) -> Vec<Window> {
    let (step, rng) = (Window::step_at(level), &mut Rng::with_seed(level.into()));
    let mut nearby = || rng.i32(-900_000..900_000) as f32;
    (0..TILES).map(|_| Window { x: nearby(), z: nearby(), step }).collect()
}

/// A tile for a peer: its first sample's block, and the blocks from one sample to the next.
#[derive(Clone, Copy)]
pub struct Window {
    pub x: f32,
    pub z: f32,
    pub step: f32,
}

impl Window {
    /// Coarse tiles are wider than floats can span. Samples 256 blocks apart already share no cell,
    /// so the peers stay at that step: the same work, on numbers that they can hold.
    pub fn step_at(level: u8) -> f32 {
        (1 << level.min(8)) as f32
    }
}
