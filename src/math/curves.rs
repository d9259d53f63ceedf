//! Products and curves in fixed point. None branches or leaves 32 bits, so loops of them vectorise.

use super::simd_lane::Lane;

pub use super::fixed::UNIT;

/// The product of two numbers whose plain product fits 32 bits.
#[inline(always)]
pub fn times(a: i32, b: i32) -> i32 {
    (a * b) >> 15
}

/// A share of any number, rounded down. `share` is within ±2 [`UNIT`].
#[inline(always)]
pub fn scale(value: i32, share: i32) -> i32 {
    (value >> 15) * share + (((value & (UNIT - 1)) * share) >> 15)
}

/// `clamp` without its check, which would keep a loop from vectorising.
#[inline(always)]
pub fn bound(value: i32, min: i32, max: i32) -> i32 {
    value.max(min).min(max)
}

/// Smoothstep, from 0 to [`UNIT`].
#[inline(always)]
pub fn ease(share: i32) -> i32 {
    share.eased()
}

/// Two to the power of minus `halvings`, within 0.0002.
#[inline(always)]
pub fn decay(halvings: i32) -> i32 {
    halvings.decayed()
}

/// A sine made of two parabolas. The low 16 bits of `turns` are one turn.
#[inline(always)]
pub fn wave(turns: i32) -> i32 {
    let half_turns = (turns << 16) >> 16;
    (half_turns * (UNIT - half_turns.abs())) >> 13
}

/// The square root, rounded down.
#[inline(always)]
pub fn root(square: u32) -> i32 {
    let mut root = 0_u32;
    for bit in (0..16).rev() {
        let trial = root | (1 << bit);
        root = if trial * trial <= square { trial } else { root };
    }
    root as i32
}

/// The angle of a slope in 1/65536 degree, within 0.1 degrees. `tangent` is in 1/4096, up to 12.
#[inline(always)]
pub fn degrees<L: Lane>(tangent: L) -> L {
    let square = tangent.wrapping_times(tangent).unsigned_down(12);
    let cube = ((square >> 4) * tangent) >> 8;
    let above = (((tangent * 2623) >> 12) + square + cube) >> 1;
    let below = ((((tangent + square) * 105) >> 6) + cube + 4096) >> 1;
    above.over(below, 16) * 90
}
