//! The slope of the ground, from its heights.

use crate::math::vectors::Sweep;
use crate::math::{curves::degrees, simd_lane::Lane};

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

/// Makes slopes from rows of heights that are `stride` long. The first is that of the second row's second sample.
pub struct Slopes<'a> {
    pub heights: &'a [i32],
    pub stride: usize,
    pub level: u8,
    pub out: &'a mut [i32],
}

impl Sweep for Slopes<'_> {
    #[inline(always)]
    fn step<L: Lane>(&mut self, lane: L, at: usize) {
        let (heights, stride) = (self.heights, self.stride);
        let along_x = lane.read(heights, at + stride + 2) - lane.read(heights, at + stride);
        let along_z = lane.read(heights, at + 2 * stride + 1) - lane.read(heights, at + 1);
        slope(along_x, along_z, self.level).write(self.out, at);
    }
}
