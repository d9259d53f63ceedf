//! A SIMD version of [`simplex`], for as many points as the processor has lanes. Offsets from a corner
//! fit 16 bits, so one instruction gives each of its two dot products.

use super::basis::{SQUARE, UNSKEW, simplex};
use super::octave::{Octave, Row, start_and_step};
use super::simd::scramble;
use crate::math::curves::UNIT;
use crate::math::hash::words;
use fearless_simd::{Level, dispatch, prelude::*};

const MAX_LANES: usize = 16;

pub fn simplex_row(us: &[u32], vs: &[u32], salt: u32, out: &mut [i32]) {
    dispatch!(Level::new(), simd => fill(simd, [us, vs], salt, out));
}

/// Adds an octave that is neither warped nor ridged, in one loop.
pub fn add_plain_octave(octave: &Octave, row: Row, sums: &mut [i32]) {
    dispatch!(Level::new(), simd => add(simd, octave, row, sums));
}

#[inline(always)]
fn fill<S: Simd>(simd: S, [us, vs]: [&[u32]; 2], salt: u32, out: &mut [i32]) {
    let (lanes, count) = (S::i32s::LEN, out.len());
    if count < lanes {
        return (0..count).for_each(|at| out[at] = simplex(us[at], vs[at], salt));
    }
    // The last vector overlaps the one before it.
    for step in 0..count.div_ceil(lanes) {
        let at = (step * lanes).min(count - lanes);
        let u = S::u32s::from_slice(simd, &us[at..at + lanes]);
        let v = S::u32s::from_slice(simd, &vs[at..at + lanes]);
        noise(simd, u, v, salt).store_slice(&mut out[at..at + lanes]);
    }
}

#[inline(always)]
fn add<S: Simd>(simd: S, octave: &Octave, row: Row, sums: &mut [i32]) {
    let mut u = Walk::new(simd, octave.u_rates, octave.offset[0], row);
    let mut v = Walk::new(simd, octave.v_rates, octave.offset[1], row);
    for sums in sums.chunks_mut(S::i32s::LEN) {
        let added = (noise(simd, u.next(), v.next(), octave.salt) * octave.amplitude) >> 5;
        if sums.len() == S::i32s::LEN {
            (S::i32s::from_slice(simd, sums) + added).store_slice(sums);
        } else {
            sums.iter_mut().zip(added.as_slice()).for_each(|(sum, added)| *sum += added);
        }
    }
}

/// [`Octave::places`] on one axis, with each lane's 64 bits in two words.
struct Walk<S: Simd> {
    low: S::u32s,
    high: S::u32s,
    stride: [u32; 2],
}

impl<S: Simd> Walk<S> {
    #[inline(always)]
    fn new(simd: S, rates: [[u32; 2]; 2], offset: u32, row: Row) -> Self {
        let (mut at, step) = start_and_step(rates, row);
        let (mut low, mut high) = ([0; MAX_LANES], [0; MAX_LANES]);
        for lane in 0..S::u32s::LEN {
            [low[lane], high[lane]] = words(at);
            at = at.wrapping_add(step);
        }
        Self {
            low: S::u32s::from_slice(simd, &low[..S::u32s::LEN]),
            high: S::u32s::from_slice(simd, &high[..S::u32s::LEN]) + offset,
            stride: words(step.wrapping_mul(S::u32s::LEN as u64)),
        }
    }

    #[inline(always)]
    fn next(&mut self) -> S::u32s {
        let (places, low) = (self.high, self.low + self.stride[0]);
        let high = places + self.stride[1];
        (self.high, self.low) = (low.simd_lt(self.low).select(high + 1, high), low);
        places
    }
}

#[inline(always)]
fn noise<S: Simd>(simd: S, u: S::u32s, v: S::u32s, salt: u32) -> S::i32s {
    let (along, across): (S::i32s, S::i32s) =
        (((u & 0xFFFF) >> 2).bitcast(), ((v & 0xFFFF) >> 2).bitcast());
    let skew = ((along + across) * UNSKEW) >> 14;
    let first: S::i16s = (((along - skew) & 0xFFFF) | ((across - skew) << 16)).bitcast();
    let (column, next_column) = (u & 0xFFFF_0000, (u + 0x1_0000) & 0xFFFF_0000);
    let (row, next_row) = ((v >> 16) ^ salt, ((v + 0x1_0000) >> 16) ^ salt);
    let goes_along = along.simd_gt(across);
    let middle_square =
        goes_along.select((next_column ^ row).bitcast::<S::i32s>(), (column ^ next_row).bitcast());
    let to_middle =
        goes_along.select(pair(simd, UNSKEW - SQUARE, UNSKEW), pair(simd, UNSKEW, UNSKEW - SQUARE));
    let to_last = pair(simd, 2 * UNSKEW - SQUARE, 2 * UNSKEW - SQUARE);
    let sum = bump(simd, column ^ row, first)
        + bump(simd, middle_square.bitcast(), first + to_middle.bitcast::<S::i16s>())
        + bump(simd, next_column ^ next_row, first + to_last.bitcast::<S::i16s>());
    (sum >> 13).max(S::i32s::splat(simd, -UNIT)).min(S::i32s::splat(simd, UNIT))
}

#[inline(always)]
fn pair<S: Simd>(simd: S, x: i32, y: i32) -> S::i32s {
    S::i32s::splat(simd, x & 0xFFFF | y << 16)
}

#[inline(always)]
fn bump<S: Simd>(simd: S, square: S::u32s, offset: S::i16s) -> S::i32s {
    let gradient: S::i16s = scramble(square).bitcast();
    let (zero, one) = (S::i32s::splat(simd, 0), S::i32s::splat(simd, UNIT));
    let near = (one - (offset.pairwise_dot_product(offset) >> 12)).max(zero);
    squared::<S>(squared::<S>(near)) * (gradient.pairwise_dot_product(offset) >> 14)
}

/// Read as 16 signed bits, one is minus one, which has the same square.
#[inline(always)]
fn squared<S: Simd>(share: S::i32s) -> S::i32s {
    let halves: S::i16s = share.bitcast();
    halves.pairwise_dot_product(halves) >> 15
}
