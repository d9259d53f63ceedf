//! The slope of the ground, from its heights.

use crate::math::{curves::degrees, simd_lane::Lane};
use crate::{layer::plane::Plane, math::vectors::Sweep};

/// The steepest rise along one axis that counts, in 1/4096.
const STEEPEST_RISE: i32 = 8 << 12;

/// The slope between heights that lie two samples apart along each axis.
#[inline(always)]
pub fn slope<L: Lane>(along_x: L, along_z: L, level: u8) -> L {
    let shift = (u32::from(level) + 5).min(31);
    let (x, z) = (
        (along_x.size() >> shift).at_most(STEEPEST_RISE),
        (along_z.size() >> shift).at_most(STEEPEST_RISE),
    );
    // The sum can be 2^31, which has the same root as one less.
    degrees((x * x + (z * z).min_with(x.constant(i32::MAX) - x * x)).root())
}

/// Makes rows of slopes, from heights that have one more sample on each side.
pub struct Slopes<'a> {
    pub heights: &'a Plane,
    pub out: &'a mut [i32],
}

impl Sweep for Slopes<'_> {
    #[inline(always)]
    fn step<L: Lane>(&mut self, lane: L, row: usize, column: usize) {
        let (heights, region) = (self.heights.words(), self.heights.region);
        let stride = region.width as usize;
        let at = (row + 1) * stride + column + 1;
        let along_x = lane.read(heights, at + 1) - lane.read(heights, at - 1);
        let along_z = lane.read(heights, at + stride) - lane.read(heights, at - stride);
        slope(along_x, along_z, region.level).write(self.out, row * (stride - 2) + column);
    }
}
