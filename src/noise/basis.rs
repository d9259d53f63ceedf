//! One octave of simplex, Perlin or value noise, at a point of its own lattice.
//!
//! A lattice coordinate has 16 bits of square and 16 of fraction, and wraps without a seam. Each
//! noise has a mean of 0 and a deviation of about 0.27 [`UNIT`].

use crate::math::curves::{UNIT, bound, times};
use crate::math::{hash::join, simd_lane::Lane};
use crate::schema::typed::choices;

choices! {
    Basis { Simplex = "simplex", Perlin = "perlin", Value = "value" }
}

/// One square, in the offsets from a corner.
pub const SQUARE: i32 = 1 << 14;
/// `(3 - √3) / 6` of a square, which turns the skewed lattice into equal triangles.
pub const UNSKEW: i32 = 3462;
/// The mean of a noise's absolute value.
const MEAN_SIZE: i32 = 7200;

/// A lattice point near a sample.
#[derive(Clone, Copy)]
pub struct Corner {
    pub hash: u32,
    pub x: i32,
    pub y: i32,
}

impl Corner {
    /// The corner of the square that holds `u` and `v`.
    #[inline(always)]
    fn new(u: u32, v: u32, salt: u32, x: i32, y: i32) -> Self {
        Self { hash: join(u & 0xFFFF_0000, (v >> 16) ^ salt), x, y }
    }

    /// Falls from one at the corner to zero at the far side of its triangles.
    #[inline(always)]
    pub fn weight(self) -> i32 {
        let near = (UNIT - ((self.x * self.x + self.y * self.y) >> 12)).max(0);
        times(near, near)
    }

    #[inline(always)]
    fn ramp(self) -> i32 {
        let hash = self.hash as i32;
        (((hash << 16) >> 16) * self.x + (hash >> 16) * self.y) >> 14
    }

    #[inline(always)]
    fn bump(self) -> i32 {
        let weight = self.weight();
        times(weight, weight) * self.ramp()
    }
}

#[inline(always)]
pub fn triangle(u: u32, v: u32, salt: u32) -> [Corner; 3] {
    let (along, across) = (fraction(u), fraction(v));
    let skew = ((along + across) * UNSKEW) >> 14;
    let (x, y) = (along - skew, across - skew);
    let step = if along > across { SQUARE } else { 0 };
    let (middle_u, middle_v) =
        (u.wrapping_add(4 * step as u32), v.wrapping_add(4 * (SQUARE - step) as u32));
    [
        Corner::new(u, v, salt, x, y),
        Corner::new(middle_u, middle_v, salt, x - step + UNSKEW, y - SQUARE + step + UNSKEW),
        Corner::new(next(u), next(v), salt, x - SQUARE + 2 * UNSKEW, y - SQUARE + 2 * UNSKEW),
    ]
}

#[inline(always)]
pub fn simplex(u: u32, v: u32, salt: u32) -> i32 {
    let [a, b, c] = triangle(u, v, salt);
    bound((a.bump() + b.bump() + c.bump()) >> 13, -UNIT, UNIT)
}

#[inline(always)]
pub fn perlin(u: u32, v: u32, salt: u32) -> i32 {
    let [a, b, c, d] = square(u, v, salt);
    bound((blend(a, [a.ramp(), b.ramp(), c.ramp(), d.ramp()]) * 3) >> 1, -UNIT, UNIT)
}

#[inline(always)]
pub fn value(u: u32, v: u32, salt: u32) -> i32 {
    let [a, b, c, d] = square(u, v, salt);
    let heights =
        [a.hash as i32 >> 16, b.hash as i32 >> 16, c.hash as i32 >> 16, d.hash as i32 >> 16];
    (blend(a, heights) * 5) >> 3
}

#[inline(always)]
fn square(u: u32, v: u32, salt: u32) -> [Corner; 4] {
    let (x, y) = (fraction(u), fraction(v));
    [
        Corner::new(u, v, salt, x, y),
        Corner::new(next(u), v, salt, x - SQUARE, y),
        Corner::new(u, next(v), salt, x, y - SQUARE),
        Corner::new(next(u), next(v), salt, x - SQUARE, y - SQUARE),
    ]
}

#[inline(always)]
fn blend(first: Corner, [a, b, c, d]: [i32; 4]) -> i32 {
    let (right, down) = (quintic(first.x), quintic(first.y));
    let (top, bottom) = (a + (((b - a) * right) >> 13), c + (((d - c) * right) >> 13));
    top + (((bottom - top) * down) >> 13)
}

/// From 0 to 2^13. Its second derivative is zero at both ends, so shading shows no lattice lines.
#[inline(always)]
fn quintic(t: i32) -> i32 {
    let square = (t * t) >> 14;
    (((square * t) >> 14) * (6 * square - 15 * t + 10 * SQUARE)) >> 15
}

#[inline(always)]
fn fraction(coordinate: u32) -> i32 {
    (coordinate as i32 & 0xFFFF) >> 2
}

#[inline(always)]
fn next(coordinate: u32) -> u32 {
    coordinate.wrapping_add(1 << 16)
}

/// Folds a noise into crests, which are stronger where the coarser octaves are high.
#[inline(always)]
pub fn fold<L: Lane>(noise: L, sum: L, ridged: i32) -> L {
    let weight = ((sum >> 8) + UNIT).within(UNIT / 4, UNIT * 3 / 2);
    let crest = ((noise.constant(MEAN_SIZE) - noise.size()) * 3) >> 1;
    noise + (crest.times(weight) - noise).scaled(noise.constant(ridged))
}
