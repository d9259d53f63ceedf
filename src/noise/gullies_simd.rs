//! A SIMD version of [`Gullies`]. A slope and its direction each fit two halves of a lane.

use super::gullies::{DEEPEST_AT, GRADE, Gullies};
use super::octave::{Grid, Octave, shown_at};
use super::simplex_simd::{Corner, triangle};
use super::walk::{Cursor, PACKED, Samples, Walk};
use crate::math::curves::UNIT;
use crate::math::{simd_lane::Lane, simd_pack::Halves, vectors::widest};
use fearless_simd::{dispatch, prelude::*};

type Pairs<S> = Halves<S, PACKED>;

/// As [`Gullies::fill`].
pub fn fill(gullies: &Gullies, grid: Grid, level: u8, slopes: [&[i32]; 2], out: &mut [i32]) {
    let octaves = shown_at(&gullies.octaves, level);
    dispatch!(widest(), simd => fill_with(simd, octaves, gullies.tilt, grid, slopes, out));
}

#[inline(always)]
fn fill_with<S: Simd>(
    simd: S,
    octaves: &[Octave],
    tilt: i32,
    grid: Grid,
    [xs, zs]: [&[i32]; 2],
    out: &mut [i32],
) {
    let (zero, mut cursor) = (Samples::splat(simd, 0), Cursor::new(simd, grid));
    let mut walks: Vec<Walk<S>> = Vec::with_capacity(octaves.len());
    for octave in octaves {
        walks.push(cursor.walk(octave, grid));
    }
    let one = zero.constant(UNIT);
    for at in (0..out.len()).step_by(Samples::<S>::WIDTH) {
        let wraps = cursor.advance();
        let mut slope = Halves::of(zero.read_some(xs, at), zero.read_some(zs, at));
        let (mut steepness, mut mask, mut profile, mut sum) = (zero, one, zero, zero);
        for (index, (octave, walk)) in octaves.iter().zip(&mut walks).enumerate() {
            let downhill = direction(slope);
            if index == 0 {
                steepness = steepness_of(slope.dot(downhill) >> 14);
            }
            let [crest, flank] = waves(octave, walk.next(&wraps), downhill);
            profile = profile + (crest + crest - profile).scaled(mask);
            sum = sum + zero.constant(octave.amplitude).scaled((profile * steepness) >> 14);

            let push = ((((flank << 2).within(-GRADE, GRADE) * ((steepness * tilt) >> 15)) >> 14)
                * mask)
                >> 15;
            let sideways = downhill
                .plus(downhill)
                .pick::<1, 0>()
                .high_product((push + push).as_halves().pick::<0, 0>());
            slope = slope.bounded_plus(sideways.low_product(slope.constant(1, -1)));
            let open = one - (one - mask).times(one - mask);
            mask = open.times((flank.size() * 3).eased());
        }
        sum.write_some(out, at);
    }
}

#[inline(always)]
fn steepness_of<S: Simd>(length: Samples<S>) -> Samples<S> {
    let short = (length.constant(2 * DEEPEST_AT) - length).at_least(0);
    let lost = (short * short).over(length.constant(4 * DEEPEST_AT), 0);
    (length.constant(DEEPEST_AT) - lost).times((length * 24).eased())
}

/// No part of it is over `GRADE - 1` or under `-GRADE`, so twice it fits too.
#[inline(always)]
fn direction<S: Simd>(slope: Pairs<S>) -> Pairs<S> {
    let sizes = slope.size();
    let factor = (((sizes.0 | (sizes.0 >> 16)) & 0xFFFF) | 1).headroom();
    let mut vector = slope.low_product(factor.as_halves().pick::<0, 0>()).down(1);
    for _ in 0..5 {
        let square = (vector.dot(vector) >> 14).as_halves().pick::<0, 0>();
        let lack = vector.constant(2 * GRADE, 2 * GRADE).minus(square.plus(square));
        vector = vector.plus(vector.high_product(lack));
    }
    vector
}

/// An octave's crest and flank.
#[inline(always)]
fn waves<S: Simd>(octave: &Octave, place: [Samples<S>; 2], downhill: Pairs<S>) -> [Samples<S>; 2] {
    let [cos, sin] = octave.turn;
    let across = Halves::of(
        downhill.dot(downhill.constant(sin, -cos)) >> 14,
        downhill.dot(downhill.constant(cos, sin)) >> 14,
    );
    let [a, b, c] = triangle(place, octave.salt);
    let (a, b, c) = (ripple(a, across), ripple(b, across), ripple(c, across));
    let [mut crest, mut flank] = [(a[0] + b[0] + c[0]) >> 16, (a[1] + b[1] + c[1]) >> 16];
    for _ in 0..2 {
        let factor = crest.constant(3 * GRADE) - ((crest * crest + flank * flank) >> 14);
        [crest, flank] = [crest.times(factor), flank.times(factor)];
    }
    [crest, flank]
}

#[inline(always)]
fn ripple<S: Simd>(corner: Corner<S, PACKED>, across: Pairs<S>) -> [Samples<S>; 2] {
    let turns = (corner.offset.dot(across) << 4).as_halves().plus(corner.hash()).pick::<1, 1>();
    // Both factors of a wave change sign, since 16 bits hold minus one but not one.
    let back = turns.constant(-UNIT / 2, 0).minus(turns);
    let rest = back.size().0 ^ turns.constant(UNIT, UNIT).0;
    let weight = corner.weight();
    [
        (back.dot((rest & 0xFFFF).as_halves()) >> 13) * weight,
        (back.dot((rest & !0xFFFF).as_halves()) >> 13) * weight,
    ]
}
