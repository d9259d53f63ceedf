//! Points of roads and streets, in whole parts of a metre.

use crate::math::coords::Block;

/// Points lie on a grid with this many parts to a metre.
pub const PARTS: i64 = 256;
/// The middle of the block that points are counted from.
pub const MIDDLE: Point = [PARTS / 2; 2];

/// In [`PARTS`], from the top-left corner of some block.
pub type Point = [i64; 2];

/// The top-left corner of `at`, counted from that of `origin`.
pub fn corner_of(at: Block, origin: Block) -> Point {
    [at.x - origin.x, at.z - origin.z].map(|it| it * PARTS)
}

pub fn block_of([x, z]: Point, origin: Block) -> Block {
    Block::new(origin.x + x.div_euclid(PARTS), origin.z + z.div_euclid(PARTS))
}

pub fn metres(parts: i64) -> f64 {
    parts as f64 / PARTS as f64
}

pub fn parts(metres: f64) -> i64 {
    (metres * PARTS as f64) as i64
}
