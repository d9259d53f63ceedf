//! Interpolates a coarser level's samples at the positions of a finer level.

use crate::layer::plane::Plane;
use crate::math::coords::Region;
use crate::math::curves::{UNIT, scale, times};
use crate::math::vectors::Vectors;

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
    pub fn blend(self, [a, b, c, d]: [i32; 4], weights: [i32; 3]) -> i32 {
        let change = scale(a - b, weights[0]) + scale(c - b, weights[1]) + scale(d - b, weights[2]);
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
    rows: Vec<i32>,
}

impl Stretched {
    /// Rows are `width` long, which may pad the region's with zeros.
    pub fn new(plane: &Plane, region: Region, width: usize, curve: Curve) -> Self {
        let steps = plane.region.level - region.level;
        let column = |x: i64| {
            let at = Between::new(x, steps);
            ((at.node - plane.region.x) as usize - 1, curve.weights(at.share))
        };
        let columns: Vec<_> = (region.x..).take(region.width as usize).map(column).collect();
        let mut rows = vec![0; width * plane.region.height as usize];
        for (out, line) in
            rows.chunks_mut(width).zip(plane.words().chunks(plane.region.width as usize))
        {
            for (value, &(first, weights)) in out.iter_mut().zip(&columns) {
                let taps = &line[first..first + 4];
                *value = curve.blend([taps[0], taps[1], taps[2], taps[3]], weights);
            }
        }
        Self { first_row: plane.region.z, steps, width, rows }
    }

    pub fn row(&self, z: i64, curve: Curve, vectors: Vectors, out: &mut [i32]) {
        let at = Between::new(z, self.steps);
        let (first, weights) = ((at.node - self.first_row) as usize - 1, curve.weights(at.share));
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|row| &self.rows[(first + row) * self.width..][..out.len()]);
        vectors.run(
            #[inline(always)]
            || {
                for ((((value, a), b), c), d) in out.iter_mut().zip(a).zip(b).zip(c).zip(d) {
                    *value = curve.blend([*a, *b, *c, *d], weights);
                }
            },
        );
    }
}
