//! A SIMD version of [`simplex`] for eight points. Offsets from a corner fit 16 bits, so one
//! instruction gives each of its two dot products.

use super::basis::{SQUARE, UNSKEW, simplex};
use super::octave::{Octave, Row, start_and_step};
use super::simd::scramble;
use crate::math::curves::UNIT;
use crate::math::hash::words;
use fearless_simd::{Level, dispatch, i16x16, i32x8, prelude::*, u32x8};

pub fn simplex_row(us: &[u32], vs: &[u32], salt: u32, out: &mut [i32]) {
    let whole = out.len() / 8 * 8;
    dispatch!(Level::new(), simd => {
        for at in (0..whole).step_by(8) {
            let (u, v) = (u32x8::from_slice(simd, &us[at..at + 8]), u32x8::from_slice(simd, &vs[at..at + 8]));
            eight(u, v, salt).store_slice(&mut out[at..at + 8]);
        }
    });
    for at in whole..out.len() {
        out[at] = simplex(us[at], vs[at], salt);
    }
}

/// Adds an octave that is neither warped nor ridged to a whole number of eights, in one loop.
pub fn add_plain_octave(octave: &Octave, row: Row, sums: &mut [i32]) {
    dispatch!(Level::new(), simd => {
        let mut u = Walk::new(simd, octave.u_rates, octave.offset[0], row);
        let mut v = Walk::new(simd, octave.v_rates, octave.offset[1], row);
        for sums in sums.as_chunks_mut::<8>().0 {
            let noise = eight(u.next(), v.next(), octave.salt);
            (i32x8::from_slice(simd, sums) + ((noise * octave.amplitude) >> 5)).store_slice(sums);
        }
    });
}

/// [`Octave::places`] on one axis, with each lane's 64 bits in two words.
struct Walk<S: Simd> {
    low: u32x8<S>,
    high: u32x8<S>,
    stride: [u32; 2],
}

impl<S: Simd> Walk<S> {
    #[inline(always)]
    fn new(simd: S, rates: [[u32; 2]; 2], offset: u32, row: Row) -> Self {
        let (mut at, step) = start_and_step(rates, row);
        let (mut low, mut high) = ([0; 8], [0; 8]);
        for lane in 0..8 {
            [low[lane], high[lane]] = words(at);
            at = at.wrapping_add(step);
        }
        Self {
            low: u32x8::from_slice(simd, &low),
            high: u32x8::from_slice(simd, &high) + offset,
            stride: words(step.wrapping_mul(8)),
        }
    }

    #[inline(always)]
    fn next(&mut self) -> u32x8<S> {
        let (places, low) = (self.high, self.low + self.stride[0]);
        let high = places + self.stride[1];
        (self.high, self.low) = (low.simd_lt(self.low).select(high + 1, high), low);
        places
    }
}

#[inline(always)]
fn eight<S: Simd>(u: u32x8<S>, v: u32x8<S>, salt: u32) -> i32x8<S> {
    let simd = u.simd;
    let (along, across): (i32x8<S>, i32x8<S>) =
        (((u & 0xFFFF) >> 2).bitcast(), ((v & 0xFFFF) >> 2).bitcast());
    let skew = ((along + across) * UNSKEW) >> 14;
    let first: i16x16<S> = (((along - skew) & 0xFFFF) | ((across - skew) << 16)).bitcast();
    let (column, next_column) = (u & 0xFFFF_0000, (u + 0x1_0000) & 0xFFFF_0000);
    let (row, next_row) = ((v >> 16) ^ salt, ((v + 0x1_0000) >> 16) ^ salt);
    let goes_along = along.simd_gt(across);
    let middle_square =
        goes_along.select((next_column ^ row).bitcast::<i32x8<S>>(), (column ^ next_row).bitcast());
    let to_middle =
        goes_along.select(pair(simd, UNSKEW - SQUARE, UNSKEW), pair(simd, UNSKEW, UNSKEW - SQUARE));
    let to_last = pair(simd, 2 * UNSKEW - SQUARE, 2 * UNSKEW - SQUARE);
    let sum = bump(column ^ row, first)
        + bump(middle_square.bitcast(), first + to_middle.bitcast::<i16x16<S>>())
        + bump(next_column ^ next_row, first + to_last.bitcast::<i16x16<S>>());
    (sum >> 13).max(i32x8::splat(simd, -UNIT)).min(i32x8::splat(simd, UNIT))
}

#[inline(always)]
fn pair<S: Simd>(simd: S, x: i32, y: i32) -> i32x8<S> {
    i32x8::splat(simd, x & 0xFFFF | y << 16)
}

#[inline(always)]
fn bump<S: Simd>(square: u32x8<S>, offset: i16x16<S>) -> i32x8<S> {
    let gradient: i16x16<S> = scramble(square).bitcast();
    let (zero, one) = (i32x8::splat(square.simd, 0), i32x8::splat(square.simd, UNIT));
    let near = (one - (offset.pairwise_dot_product(offset) >> 12)).max(zero);
    squared(squared(near)) * (gradient.pairwise_dot_product(offset) >> 14)
}

/// Read as 16 signed bits, one is minus one, which has the same square.
#[inline(always)]
fn squared<S: Simd>(share: i32x8<S>) -> i32x8<S> {
    let halves: i16x16<S> = share.bitcast();
    halves.pairwise_dot_product(halves) >> 15
}
