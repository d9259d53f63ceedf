//! What a tier proposes, and where it looks.

use crate::cache::SharedCache;
use crate::math::coords::{Block, Region};
use crate::place::keys::LAND_KINDS;
use std::sync::Arc;

pub const SQUARE_BITS: u8 = 5;
const KEPT_SQUARES: usize = 1 << 16;

/// In the order of [`LAND_KINDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LandKind {
    Summit,
    River,
    Lake,
    Bay,
    Sea,
    Region,
}

impl LandKind {
    pub fn name(self) -> &'static str {
        LAND_KINDS[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tier {
    pub kind: LandKind,
    pub level: u8,
}

impl Tier {
    /// Of its squares, in blocks.
    pub fn side(self) -> u32 {
        1 << (self.level + SQUARE_BITS)
    }
}

#[derive(Clone)]
pub struct Landmark {
    pub at: Block,
    pub radius: u32,
    /// Whose patterns its name usually takes.
    pub usual: &'static str,
    pub height: Option<f64>,
    pub course: Vec<Block>,
    pub score: i64,
}

impl Landmark {
    /// One in the middle of a sample, that reaches so many samples.
    pub fn new(level: u8, cell: [i64; 2], samples: i64, usual: &'static str, score: i64) -> Self {
        Self {
            at: middle(level, cell),
            radius: (samples << level) as u32,
            usual,
            height: None,
            course: Vec::new(),
            score,
        }
    }
}

pub fn middle(level: u8, cell: [i64; 2]) -> Block {
    let [x, z] = cell.map(|it| (it << level) + ((1 << level) >> 1));
    Block::new(x, z)
}

pub fn cells_of(region: Region) -> impl Iterator<Item = [i64; 2]> {
    region.pieces(1).map(|it| [it.x, it.z])
}

/// The proposals of squares.
pub struct Kept(pub SharedCache<(Tier, [i64; 2]), Arc<[Landmark]>>);

impl Default for Kept {
    fn default() -> Self {
        Self(SharedCache::new(KEPT_SQUARES))
    }
}
