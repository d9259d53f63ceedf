//! Interpolates a coarser level's samples at the positions of a finer level.

use super::row_loops::lists;
use crate::layer::{buffer::Buffer, plane::Plane};
use crate::math::coords::Region;
use crate::math::curves::{UNIT, scale, times};
use crate::math::simd_lane::Lane;
use crate::math::vectors::{Sweep, Vectors};

/// A sample's place among those `steps` levels coarser.
#[derive(Clone, Copy, Debug)]
pub struct Between {
    /// The last coarse sample whose centre is not after this one's.
    pub node: i64,
    /// How far the sample lies toward the next.
    pub share: i32,
}

impl Between {
    #[inline(always)]
    pub fn new(index: i64, steps: u8) -> Self {
        if steps == 0 {
            return Self { node: index, share: 0 };
        }
        let from_centre = index - (1 << (steps - 1));
        let share = ((from_centre as u32) << (32 - steps) | 1 << (31 - steps)) >> 17;
        Self { node: from_centre >> steps, share: share as i32 }
    }
}

/// The samples of `level` that lie around those of a region, and `margin` more on each side.
pub fn around(region: Region, level: u8, margin: u32) -> Region {
    let span = |start: i64, count: u32| {
        let [first, last] = [start, start + i64::from(count) - 1]
            .map(|it| Between::new(it, level - region.level).node);
        (first, (last - first) as u32 + 2)
    };
    let ((x, width), (z, height)) = (span(region.x, region.width), span(region.z, region.height));
    Region::new(level, x, z, width, height).grown(margin)
}

/// The samples of `level` that hold those of a region.
pub fn holding(region: Region, level: u8) -> Region {
    let steps = level - region.level;
    let span = |start: i64, count: u32| {
        (start >> steps, (((start + i64::from(count) - 1) >> steps) - (start >> steps)) as u32 + 1)
    };
    let ((x, width), (z, height)) = (span(region.x, region.width), span(region.z, region.height));
    Region::new(level, x, z, width, height)
}

/// How four samples in a line are blended at a place between the middle two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    Straight,
    /// A cubic B-spline, which is smooth enough for shading to show no grid.
    Spline,
    /// The spline's slope, per sample.
    SplineSlope,
}

impl Curve {
    /// The weights of the first, third and fourth, as differences from the second.
    #[inline(always)]
    pub fn weights(self, t: i32) -> [i32; 3] {
        let (rest, square) = (UNIT - t, times(t, t));
        let cube = times(square, t);
        match self {
            Self::Straight => [0, t, 0],
            Self::Spline => [
                times(times(times(rest, rest), rest), 5461),
                5461 + ((t + square - cube) >> 1),
                times(cube, 5461),
            ],
            Self::SplineSlope => {
                [-(times(rest, rest) >> 1), (UNIT + 2 * t - 3 * square) >> 1, square >> 1]
            }
        }
    }

    #[inline(always)]
    pub fn blend<L: Lane>(self, [a, b, c, d]: [L; 4], weights: [L; 3]) -> L {
        if self == Self::Straight {
            return b + (c - b).scaled(weights[1]);
        }
        let change =
            (a - b).scaled(weights[0]) + (c - b).scaled(weights[1]) + (d - b).scaled(weights[2]);
        if self == Self::SplineSlope { change } else { b + change }
    }
}

/// A straight blend of a part of four samples' words. `first` is the index of the top-left one.
#[inline(always)]
pub fn blend_square(
    plane: &Plane,
    first: usize,
    [right, down]: [i32; 2],
    part: impl Fn(i32) -> i32,
) -> i32 {
    let (upper, lower) =
        (&plane.words()[first..][..2], &plane.words()[first + plane.region.width as usize..][..2]);
    let top = part(upper[0]) + scale(part(upper[1]) - part(upper[0]), right);
    top + scale(part(lower[0]) + scale(part(lower[1]) - part(lower[0]), right) - top, down)
}

/// A plane's rows, already blended along x at the columns of a finer region. It needs a margin of 1.
pub struct Stretched {
    first_row: i64,
    steps: u8,
    width: usize,
    rows: Buffer,
}

impl Stretched {
    pub fn new(plane: &Plane, region: Region, curve: Curve, vectors: Vectors) -> Self {
        let (steps, width) = (plane.region.level - region.level, region.width as usize);
        let mut weights = lists::<3>(width);
        for (n, x) in (region.x..).take(width).enumerate() {
            [weights[0][n], weights[1][n], weights[2][n]] =
                curve.weights(Between::new(x, steps).share);
        }
        // With each coarse sample repeated for a `period` of columns, a column's four taps lie that far apart.
        let node = |column: usize| Between::new(region.x + column as i64, steps).node;
        let period = (width as u64).clamp(1, 1 << steps) as usize;
        let phase = period - (0..period).take_while(|column| node(*column) == node(0)).count();
        let first = (node(0) - plane.region.x) as usize - 1;
        let mut repeated = vec![0; phase + width + 3 * period];
        let mut rows = Buffer::zeroed(width * plane.region.height as usize);
        let lines = plane.words().chunks(plane.region.width as usize);
        vectors.run(
            #[inline(always)]
            || {
                for (out, line) in rows.chunks_mut(width.max(1)).zip(lines) {
                    let taps = match period {
                        1 => &line[first..],
                        2 => repeat::<2>(&line[first..], &mut repeated),
                        4 => repeat::<4>(&line[first..], &mut repeated),
                        _ => {
                            repeated
                                .chunks_mut(period)
                                .zip(&line[first..])
                                .for_each(|(run, value)| run.fill(*value));
                            &repeated
                        }
                    };
                    let [a, b, c, d] =
                        [0, 1, 2, 3].map(|tap| &taps[phase + tap * period..][..out.len()]);
                    let [first, third, fourth] = weights.each_ref().map(|it| &it[..out.len()]);
                    for n in 0..out.len() {
                        out[n] =
                            curve.blend([a[n], b[n], c[n], d[n]], [first[n], third[n], fourth[n]]);
                    }
                }
            },
        );
        Self { first_row: plane.region.z, steps, width, rows }
    }

    /// Fills as many rows from `z` as `out` holds.
    pub fn rows(&self, z: i64, curve: Curve, vectors: Vectors, out: &mut [i32]) {
        vectors.sweep(
            out.len() / self.width.max(1),
            self.width,
            &mut Rows { from: self, z, curve, out },
        );
    }
}

struct Rows<'a> {
    from: &'a Stretched,
    z: i64,
    curve: Curve,
    out: &'a mut [i32],
}

impl Sweep for Rows<'_> {
    #[inline(always)]
    fn step<L: Lane>(&mut self, lane: L, row: usize, column: usize) {
        let Stretched { first_row, steps, width, ref rows } = *self.from;
        let at = Between::new(self.z + row as i64, steps);
        let first = ((at.node - first_row) as usize - 1) * width + column;
        let taps = [
            lane.read(rows, first),
            lane.read(rows, first + width),
            lane.read(rows, first + 2 * width),
            lane.read(rows, first + 3 * width),
        ];
        let [a, c, d] = self.curve.weights(at.share);
        self.curve
            .blend(taps, [lane.constant(a), lane.constant(c), lane.constant(d)])
            .write(self.out, row * width + column);
    }
}

/// Writes each value several times. Short runs are quick only if their length is known.
#[inline(always)]
pub fn repeat<'a, const TIMES: usize>(values: &[i32], out: &'a mut [i32]) -> &'a [i32] {
    let (runs, rest) = out.as_chunks_mut();
    runs.iter_mut().zip(values).for_each(|(run, value)| *run = [*value; TIMES]);
    values.get(runs.len()).inspect(|value| rest.fill(**value));
    out
}
