//! Positions with fractions of a block, for things that move.

use super::coords::{Block, WORLD_LIMIT};
use crate::error::Error;

const MAX_FOCI: usize = 1024;

/// A point in the world, as exact at its edge as at its origin: a block and a place inside it.
///
/// ```
/// use vastmap::{Block, Position};
///
/// let camp = Position::centre(Block::new(1 << 60, 0));
/// let player = camp.moved(3.0, -0.75);
/// assert_eq!(player.block, Block::new((1 << 60) + 3, -1));
/// assert_eq!(player.offset_from(camp), [3.0, -0.75]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// The block that holds the point.
    pub block: Block,
    /// Metres from the block's top-left corner along x and z, each in `0.0..1.0`.
    pub fraction: [f64; 2],
}

impl Position {
    /// The top-left corner of a block.
    pub const fn corner(block: Block) -> Self {
        Self { block, fraction: [0.0; 2] }
    }

    /// The centre of a block.
    pub const fn centre(block: Block) -> Self {
        Self { block, fraction: [0.5; 2] }
    }

    /// The point that lies `dx` and `dz` metres away. It stops at the edge of the world.
    #[must_use]
    pub fn moved(self, dx: f64, dz: f64) -> Self {
        self.moved_within(WORLD_LIMIT, dx, dz)
    }

    /// Refuses a point outside the world, or one whose fields were set to what no position has.
    pub(crate) fn check(self) -> Result<(), Error> {
        let Self { block: Block { x, z }, fraction } = self;
        let fault = if !self.block.is_in_world() {
            format!(
                "a position in block {x},{z} lies outside the world, which ends at ±2^62 blocks"
            )
        } else if !fraction.iter().all(|part| (0.0..1.0).contains(part)) {
            format!("a position's fractions are from 0 to below 1, not {fraction:?}")
        } else {
            return Ok(());
        };
        Err(Error::OutOfRange(fault))
    }

    /// The nearest point inside the world.
    pub(crate) fn clamped_to_world(self) -> Self {
        self.moved(0.0, 0.0)
    }

    /// Like [`Position::moved`], for drawing: a view can look past the edge.
    pub(crate) fn shifted(self, dx: f64, dz: f64) -> Self {
        self.moved_within(WORLD_LIMIT + WORLD_LIMIT / 2, dx, dz)
    }

    fn moved_within(self, limit: i64, dx: f64, dz: f64) -> Self {
        let (x, fraction_x) = move_axis(limit, self.block.x, self.fraction[0], dx);
        let (z, fraction_z) = move_axis(limit, self.block.z, self.fraction[1], dz);
        Self { block: Block::new(x, z), fraction: [fraction_x, fraction_z] }
    }

    /// Metres from `origin` to this point, along x and z.
    pub fn offset_from(self, origin: Self) -> [f64; 2] {
        let blocks = |to: i64, from: i64| {
            if to < from { -(from.abs_diff(to) as f64) } else { to.abs_diff(from) as f64 }
        };
        [
            blocks(self.block.x, origin.block.x) + (self.fraction[0] - origin.fraction[0]),
            blocks(self.block.z, origin.block.z) + (self.fraction[1] - origin.fraction[1]),
        ]
    }

    /// Metres between two points.
    pub fn distance(self, other: Self) -> f64 {
        let [dx, dz] = self.offset_from(other);
        (dx * dx + dz * dz).sqrt()
    }
}

pub fn check_foci(foci: &[Position]) -> Result<(), Error> {
    check_focus_count(foci.len())?;
    foci.iter().try_for_each(|at| at.check())
}

pub fn check_focus_count(count: usize) -> Result<(), Error> {
    let fault =
        || Error::OutOfRange(format!("there may be {MAX_FOCI} positions at most, not {count}"));
    (count <= MAX_FOCI).then_some(()).ok_or_else(fault)
}

fn move_axis(limit: i64, block: i64, fraction: f64, metres: f64) -> (i64, f64) {
    const ALMOST_ONE: f64 = 1.0 - f64::EPSILON;
    let total = fraction + metres;
    let total = if total.is_nan() { 0.0 } else { total.clamp(-1e19, 1e19) };
    let whole = total.floor();
    match i128::from(block) + whole as i128 {
        moved if moved > i128::from(limit) => (limit, ALMOST_ONE),
        moved if moved < i128::from(-limit) => (-limit, 0.0),
        moved => (moved as i64, (total - whole).min(ALMOST_ONE)),
    }
}
