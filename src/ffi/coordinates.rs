//! Coordinates as C sees them. They are types of their own, so the Rust ones are free to change.

use super::arguments::items;
use super::status::{Failure, VastmapStatus};
use crate::math::coords::{Block, ChunkCoord, MAX_LEVEL, Region, WORLD_LIMIT};
use crate::math::position::{Position, check_focus_count};
use crate::world::check_block;

/// Blocks lie within plus and minus this, 2^62, on both axes.
pub const VASTMAP_WORLD_LIMIT: i64 = 4_611_686_018_427_387_904;
/// The coarsest level of detail. One sample of level L stands for 2^L by 2^L blocks.
pub const VASTMAP_MAX_LEVEL: u32 = 40;

// The header needs literals, which must agree with the generator.
const _: () = assert!(VASTMAP_WORLD_LIMIT == WORLD_LIMIT && VASTMAP_MAX_LEVEL == MAX_LEVEL as u32);

/// One square metre of the world. `x` grows to the right and `z` down the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VastmapBlock {
    pub x: i64,
    pub z: i64,
}

/// A chunk's place: its top-left block divided by the chunk size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VastmapChunkCoord {
    pub x: i64,
    pub z: i64,
}

/// A point `dx` and `dz` metres from a block's top-left corner. Results keep both from 0 to below 1.
/// Arguments may have any finite offset, so a game can pass its floating origin and a local place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapPosition {
    pub block: VastmapBlock,
    pub dx: f64,
    pub dz: f64,
}

/// A rectangle of samples at one level of detail, at most 65,536 a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VastmapRegion {
    /// The index of the leftmost sample: its block divided by 2^level, rounded down.
    pub x: i64,
    /// The index of the topmost sample.
    pub z: i64,
    pub width: u32,
    pub height: u32,
    pub level: u32,
}

impl From<VastmapBlock> for Block {
    fn from(block: VastmapBlock) -> Self {
        Self::new(block.x, block.z)
    }
}

impl From<Block> for VastmapBlock {
    fn from(block: Block) -> Self {
        Self { x: block.x, z: block.z }
    }
}

impl From<VastmapChunkCoord> for ChunkCoord {
    fn from(coord: VastmapChunkCoord) -> Self {
        Self::new(coord.x, coord.z)
    }
}

impl From<ChunkCoord> for VastmapChunkCoord {
    fn from(coord: ChunkCoord) -> Self {
        Self { x: coord.x, z: coord.z }
    }
}

impl From<Position> for VastmapPosition {
    fn from(Position { block, fraction: [dx, dz] }: Position) -> Self {
        Self { block: block.into(), dx, dz }
    }
}

impl VastmapPosition {
    pub(super) fn checked(self) -> Result<Position, Failure> {
        let (block, Self { dx, dz, .. }) = (Block::from(self.block), self);
        check_block(block)?;
        if !dx.is_finite() || !dz.is_finite() {
            let message = format!("a position's offset must be finite, not {dx},{dz}");
            return Err(Failure::new(VastmapStatus::OutOfRange, message));
        }
        Ok(Position::corner(block).moved(dx, dz))
    }

    /// The same, but an offset that leads out of the world is refused, and does not stop at its edge.
    pub(super) fn inside(self) -> Result<Position, Failure> {
        let at = self.checked()?;
        if at != Position::corner(self.block.into()).shifted(self.dx, self.dz) {
            let message = format!("the offset {:?},{:?} leads out of the world", self.dx, self.dz);
            return Err(Failure::new(VastmapStatus::OutOfRange, message));
        }
        Ok(at)
    }
}

/// `first` must be null, or lead to `count` positions.
pub(super) unsafe fn positions(
    first: *const VastmapPosition,
    count: usize,
    name: &str,
) -> Result<Vec<Position>, Failure> {
    check_focus_count(count)?;
    // SAFETY: the caller vouches for it.
    unsafe { items(first, count, name) }?.iter().map(|it| it.inside()).collect()
}

impl VastmapRegion {
    pub(super) fn narrowed(self) -> Result<Region, Failure> {
        let level = u8::try_from(self.level).map_err(|_| {
            let message = format!("levels run from 0 to {MAX_LEVEL}, not {}", self.level);
            Failure::new(VastmapStatus::OutOfRange, message)
        })?;
        Ok(Region::new(level, self.x, self.z, self.width, self.height))
    }
}
