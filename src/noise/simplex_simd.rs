//! SIMD versions of [`simplex`](super::basis::simplex) and of its fractals. Offsets from a corner fit 16 bits,
//! so one instruction gives each dot product.

use super::basis::{SQUARE, UNSKEW, fold, simplex};
use super::octave::{Grid, Octave};
use super::walk::{Cursor, Samples, Walk};
use crate::math::curves::UNIT;

use crate::math::simd_lane::Lane;
use crate::math::simd_pack::{Halves, Pack};
use crate::math::vectors::{Vectors, widest};
use bytemuck::cast_slice;
use fearless_simd::{dispatch, prelude::*};

/// As [`super::basis::Corner`].
#[derive(Clone, Copy)]
pub struct Corner<S: Simd, const N: usize> {
    square: Pack<S, N>,
    pub offset: Halves<S, N>,
}

impl<S: Simd, const N: usize> Corner<S, N> {
    #[inline(always)]
    pub fn hash(self) -> Halves<S, N> {
        self.square.scrambled().as_halves()
    }

    #[inline(always)]
    pub fn weight(self) -> Pack<S, N> {
        let one = self.square.constant(UNIT);
        squared((one - (self.offset.dot(self.offset) >> 12)).at_least(0))
    }

    #[inline(always)]
    fn bump(self) -> Pack<S, N> {
        squared(self.weight()) * (self.hash().dot(self.offset) >> 14)
    }
}

/// Read as 16 signed bits, one is minus one, which has the same square.
#[inline(always)]
fn squared<S: Simd, const N: usize>(share: Pack<S, N>) -> Pack<S, N> {
    share.as_halves().dot(share.as_halves()) >> 15
}

#[inline(always)]
pub fn triangle<S: Simd, const N: usize>([u, v]: [Pack<S, N>; 2], salt: u32) -> [Corner<S, N>; 3] {
    let inside = Halves::of(u, v).unsigned_down(2);
    let skew = inside.dot(inside.constant(4 * UNSKEW, 4 * UNSKEW)).as_halves().pick::<1, 1>();
    let first = inside.minus(skew);
    let goes_along = inside.dot(inside.constant(-1, 1)).is_under(u.constant(0));
    // The row is in the low half, and the column in the high one.
    let square = ((u & !0xFFFF) | v.unsigned_down(16)).as_halves();
    let to_middle = goes_along.choose(
        first.constant(UNSKEW - SQUARE, UNSKEW).0,
        first.constant(UNSKEW, UNSKEW - SQUARE).0,
    );
    let middle = square.plus(goes_along.choose(u.constant(1 << 16), u.constant(1)).as_halves());
    let to_last = first.constant(2 * UNSKEW - SQUARE, 2 * UNSKEW - SQUARE);
    [
        Corner { square: square.0 ^ salt as i32, offset: first },
        Corner { square: middle.0 ^ salt as i32, offset: first.plus(to_middle.as_halves()) },
        Corner {
            square: square.plus(square.constant(1, 1)).0 ^ salt as i32,
            offset: first.plus(to_last),
        },
    ]
}

#[inline(always)]
fn noise<S: Simd>(place: [Samples<S>; 2], salt: u32) -> Samples<S> {
    let [a, b, c] = triangle(place, salt);
    ((a.bump() + b.bump() + c.bump()) >> 13).within(-UNIT, UNIT)
}

/// The noise at any lattice coordinates.
pub fn simplex_list(us: &[u32], vs: &[u32], salt: u32, vectors: Vectors, out: &mut [i32]) {
    if vectors == Vectors::Baseline {
        return out
            .iter_mut()
            .zip(us)
            .zip(vs)
            .for_each(|((noise, u), v)| *noise = simplex(*u, *v, salt));
    }
    dispatch!(widest(), simd => fill_list(simd, [cast_slice(us), cast_slice(vs)], salt, out));
}

#[inline(always)]
fn fill_list<S: Simd>(simd: S, [us, vs]: [&[i32]; 2], salt: u32, out: &mut [i32]) {
    let zero = Samples::splat(simd, 0);
    for at in (0..out.len()).step_by(Samples::<S>::WIDTH) {
        noise([zero.read_some(us, at), zero.read_some(vs, at)], salt).write_some(out, at);
    }
}

/// As [`Fractal::fill`](super::fractal::Fractal::fill), with these octaves.
pub fn fractal(
    octaves: &[Octave],
    ridged: i32,
    grid: Grid,
    warp: Option<[&[i32]; 2]>,
    out: &mut [i32],
) {
    dispatch!(widest(), simd => fill_fractal(simd, octaves, ridged, grid, warp, out));
}

#[inline(always)]
fn fill_fractal<S: Simd>(
    simd: S,
    octaves: &[Octave],
    ridged: i32,
    grid: Grid,
    warp: Option<[&[i32]; 2]>,
    out: &mut [i32],
) {
    let (zero, mut cursor) = (Samples::splat(simd, 0), Cursor::new(simd, grid));
    let mut walks: Vec<Walk<S>> = Vec::with_capacity(octaves.len());
    for octave in octaves {
        walks.push(cursor.walk(octave, grid));
    }
    for at in (0..out.len()).step_by(Samples::<S>::WIDTH) {
        let (wraps, mut sum) = (cursor.advance(), zero);
        let [x, z] = match warp {
            Some([xs, zs]) => [zero.read_some(xs, at), zero.read_some(zs, at)],
            None => [zero; 2],
        };
        for (octave, walk) in octaves.iter().zip(&mut walks) {
            let [mut u, mut v] = walk.next(&wraps);
            if warp.is_some() {
                let ([a, b, c, d], shift) = (octave.warp_rates, octave.warp_shift & 31);
                (u, v) = (u + ((x * a + z * b) >> shift), v + ((x * c + z * d) >> shift));
            }
            let mut noise = noise([u, v], octave.salt);
            if ridged != 0 {
                noise = fold(noise, sum, ridged);
            }
            sum = sum + ((noise * octave.amplitude) >> 5);
        }
        (sum >> 9).within(-UNIT, UNIT).write_some(out, at);
    }
}
