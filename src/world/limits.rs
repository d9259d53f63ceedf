//! Refuses places and sizes that lie past the world's limits.

use crate::error::Error;
use crate::layer::Layer;
use crate::math::coords::{Block, MAX_LEVEL, Region};
use crate::math::disc::squares_near;

/// The most samples on a side of one region.
pub const MAX_REGION_SIDE: u32 = 65_536;
pub const LIMIT: &str = "the world, which ends at ±2^62 (±4611686018427387904) blocks";

pub fn check_block(at: Block) -> Result<(), Error> {
    let fault = || Error::OutOfRange(format!("block {},{} lies outside {LIMIT}", at.x, at.z));
    at.is_in_world().then_some(()).ok_or_else(fault)
}

/// The top-left and the bottom-right block of the rectangle between any two corners.
pub fn check_rectangle(from: Block, to: Block) -> Result<[Block; 2], Error> {
    if !from.is_in_world() || !to.is_in_world() {
        return Err(Error::OutOfRange(format!("the rectangle reaches outside {LIMIT}")));
    }
    Ok([
        Block::new(from.x.min(to.x), from.z.min(to.z)),
        Block::new(from.x.max(to.x), from.z.max(to.z)),
    ])
}

/// Refuses a rectangle that spans too many squares of a grid. `what` says whose grid it is.
pub fn check_squares(blocks: [Block; 2], side: u32, max: u64, what: &str) -> Result<(), Error> {
    let [first, last] = squares_near(blocks, 0, side);
    let count = (first[0].abs_diff(last[0]) + 1).saturating_mul(first[1].abs_diff(last[1]) + 1);
    let fault = || {
        format!(
            "for {what}, the rectangle spans {count} squares of {side} blocks, over the limit of {max}"
        )
    };
    (count <= max).then_some(()).ok_or_else(|| Error::OutOfRange(fault()))
}

pub fn check_region(layer: &Layer, region: Region) -> Result<(), Error> {
    let Region { x, z, width, height, level } = region;
    let fault = if level > MAX_LEVEL {
        format!("the layer `{}` can be read at levels 0 to {MAX_LEVEL}, not {level}", layer.name)
    } else if width.max(height) > MAX_REGION_SIDE {
        format!("{width}x{height} samples is over the limit of {MAX_REGION_SIDE} a side")
    } else if !region.is_in_world() {
        format!("{width}x{height} samples from {x},{z} at level {level} reach outside {LIMIT}")
    } else {
        return Ok(());
    };
    Err(Error::OutOfRange(fault))
}

pub fn check_length(needed: usize, given: usize) -> Result<(), Error> {
    if needed == given { Ok(()) } else { Err(Error::Buffer { needed, given }) }
}
