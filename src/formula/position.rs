//! Distances and directions from a block, equally exact anywhere in the world.

use super::arithmetic::{divide, multiply, saturate};
use crate::math::fixed::ONE;

/// In blocks. A distance saturates a little before this.
const FURTHEST: u64 = 1 << 25;
/// An arc tangent in degrees as a series of odd powers, the highest first. It is within 0.001°.
const ARC_TERMS: [i32; 5] = [78_234, -319_669, 676_418, -1_240_254, 3_754_433];

/// How far `to` lies past `from` on one axis.
#[inline(always)]
pub fn kilometres(from: i64, to: i64) -> i32 {
    // Times 8,192 / 125, in parts that fit 32 bits and so vectorise.
    let blocks = to.abs_diff(from).min(FURTHEST) as u32;
    let size = i64::from(blocks * 65 + blocks * 67 / 125);
    saturate(if to < from { -size } else { size })
}

/// Degrees clockwise from north, which is up the map: from 0 to just under 360.
pub fn bearing(from: [i64; 2], to: [i64; 2]) -> i32 {
    let [across, along] = [to[0].abs_diff(from[0]), to[1].abs_diff(from[1])];
    let shift = 34_u32.saturating_sub((across | along).leading_zeros());
    let [across, along] = [(across >> shift) as i32, (along >> shift) as i32];
    let tangent = divide(across.min(along), across.max(along));
    let square = multiply(tangent, tangent);
    let sum = ARC_TERMS.iter().fold(0, |sum, term| term + multiply(sum, square));
    let mut angle = multiply(sum, tangent).min(45 * ONE);
    if across > along {
        angle = 90 * ONE - angle;
    }
    if to[1] > from[1] {
        angle = 180 * ONE - angle;
    }
    if to[0] < from[0] && angle > 0 { 360 * ONE - angle } else { angle }
}
