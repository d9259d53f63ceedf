//! SIMD versions of the hash, value noise and Voronoi search, for a vector of columns at a time.
//!
//! Everything here is inlined into a caller that `fearless_simd` compiles once per instruction set.

use super::columns::Columns;
use super::value::Span;
use super::voronoi::{CELL, CELL_BITS, Voronoi};
use crate::math::hash::{MIX_A, MIX_B, half};
use fearless_simd::prelude::*;

/// A block can move one cell, and its site can lie one further: five cells on each axis matter.
pub const NEARBY: usize = 5;

/// Two noises on the lattice rows above and below. Every row between those shares it.
#[derive(Clone, Copy)]
pub struct Rim<V> {
    top: [V; 2],
    bottom: [V; 2],
}

impl<V: Columns> Rim<V> {
    #[inline(always)]
    pub fn zero(simd: V::Simd) -> Self {
        let zero = [V::all(simd, 0); 2];
        Self { top: zero, bottom: zero }
    }

    #[inline(always)]
    pub fn at(&self, weight: V) -> [V; 2] {
        [lerp(self.top[0], self.bottom[0], weight), lerp(self.top[1], self.bottom[1], weight)]
    }
}

/// A [`Span`] in each lane.
#[derive(Clone, Copy)]
pub struct Spans<V> {
    pub halves: [V; 2],
    pub weight: V,
}

impl<V: Columns> Spans<V> {
    #[inline(always)]
    pub fn splat(simd: V::Simd, span: Span) -> Self {
        let [first, second] = span.halves;
        Self {
            halves: [V::all(simd, first as i32), V::all(simd, second as i32)],
            weight: V::all(simd, span.weight),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, span: Span) {
        self.halves[0].as_mut_slice()[lane] = span.halves[0] as i32;
        self.halves[1].as_mut_slice()[lane] = span.halves[1] as i32;
        self.weight.as_mut_slice()[lane] = span.weight;
    }

    /// Both noises along one lattice row, blended between the columns' two lattice lines.
    #[inline(always)]
    fn along(&self, row_half: V) -> [V; 2] {
        let (left, right) = (join(self.halves[0], row_half), join(self.halves[1], row_half));
        [
            lerp(left & 0xFFFF, right & 0xFFFF, self.weight),
            lerp(left.unsigned_down(16), right.unsigned_down(16), self.weight),
        ]
    }

    #[inline(always)]
    pub fn noise(&self, row: &Self) -> [V; 2] {
        self.rim(row.halves).at(row.weight)
    }

    #[inline(always)]
    pub fn rim(&self, row_halves: [V; 2]) -> Rim<V> {
        Rim { top: self.along(row_halves[0]), bottom: self.along(row_halves[1]) }
    }

    /// In each lane, `options[offset + 2]`.
    #[inline(always)]
    pub fn pick(options: &[Self; NEARBY], offset: V) -> Self {
        let mut picked = options[0];
        for (option, at) in options[1..].iter().zip(-1..3) {
            let here = offset.simd_eq(at);
            picked.halves[0] = here.select(option.halves[0], picked.halves[0]);
            picked.halves[1] = here.select(option.halves[1], picked.halves[1]);
            picked.weight = here.select(option.weight, picked.weight);
        }
        picked
    }
}

#[inline(always)]
fn join<V: Columns>(column: V, row: V) -> V {
    let value = (column ^ row) * MIX_A as i32;
    let value = (value ^ value.unsigned_down(15)) * MIX_B as i32;
    value ^ value.unsigned_down(15)
}

#[inline(always)]
fn lerp<V: Columns>(from: V, to: V, weight: V) -> V {
    from + (((to - from) * weight) >> 15)
}

#[inline(always)]
pub fn spread<V: Columns>(value: V, reach: i32) -> V {
    ((value * reach) >> 15) - reach
}

/// All that the Voronoi search needs to know about one coordinate.
#[derive(Clone, Copy)]
pub struct Axis {
    pub cell: i64,
    inside: i32,
    pub warp: Span,
    site_halves: [u32; NEARBY],
}

impl Axis {
    #[inline(always)]
    pub fn new(voronoi: &Voronoi, warp_key: [u32; 2], site_key: [u32; 2], block: i64) -> Self {
        let (cell, inside) = voronoi.locate(block);
        let mut site_halves = [0; NEARBY];
        for (site_half, offset) in site_halves.iter_mut().zip(-2..3) {
            *site_half = half(site_key, cell + offset);
        }
        Self { cell, inside, warp: Span::at(warp_key, block, voronoi.warp_period), site_halves }
    }
}

/// An [`Axis`] in each lane.
#[derive(Clone, Copy)]
pub struct Axes<V> {
    inside: V,
    pub warp: Spans<V>,
    site_halves: [V; NEARBY],
}

impl<V: Columns> Axes<V> {
    #[inline(always)]
    pub fn splat(simd: V::Simd, axis: &Axis) -> Self {
        let inside = V::all(simd, axis.inside);
        let mut site_halves = [inside; NEARBY];
        for (lanes, site_half) in site_halves.iter_mut().zip(axis.site_halves) {
            *lanes = V::all(simd, site_half as i32);
        }
        Self { inside, warp: Spans::splat(simd, axis.warp), site_halves }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, axis: &Axis) {
        self.inside.as_mut_slice()[lane] = axis.inside;
        self.warp.set(lane, axis.warp);
        for (lanes, site_half) in self.site_halves.iter_mut().zip(axis.site_halves) {
            lanes.as_mut_slice()[lane] = site_half as i32;
        }
    }

    /// The hash halves of the three cells around each lane's moved position.
    #[inline(always)]
    fn around(&self, home: V) -> [V; 3] {
        let (before, after) = (home.simd_lt(0), home.simd_gt(0));
        let halves = &self.site_halves;
        [
            before.select(halves[0], after.select(halves[2], halves[1])),
            before.select(halves[1], after.select(halves[3], halves[2])),
            before.select(halves[2], after.select(halves[4], halves[3])),
        ]
    }
}

/// Each lane's owning cell, as an offset in `-2..=2` from the cell that holds its block.
#[inline(always)]
pub fn cell_offsets<V: Columns>(
    simd: V::Simd,
    voronoi: &Voronoi,
    columns: &Axes<V>,
    row: &Axes<V>,
    warp_rim: &Rim<V>,
) -> [V; 2] {
    let warp = warp_rim.at(row.warp.weight);
    let moved_x = columns.inside + spread(warp[0], voronoi.warp_reach);
    let moved_z = row.inside + spread(warp[1], voronoi.warp_reach);
    let (home_x, home_z) = (moved_x >> CELL_BITS, moved_z >> CELL_BITS);
    let (column_halves, row_halves) = (columns.around(home_x), row.around(home_z));

    // With x and z side by side in 16 bits each, one instruction scales both and one sums squares.
    let inside = (moved_x & (CELL - 1)) | ((moved_z & (CELL - 1)) << 16);
    let site_span = V::all(simd, (2 * voronoi.site_reach).wrapping_mul(0x1_0001));
    let least = voronoi.site_reach - CELL / 2;
    let mut nearest = V::all(simd, i32::MAX);
    let mut winner = nearest;
    for (z, row_half) in (0..3).zip(row_halves) {
        for (x, column_half) in (0..3).zip(column_halves) {
            let step = V::all(
                simd,
                (((x - 1) * CELL - least) & 0xFFFF) | (((z - 1) * CELL - least) << 16),
            );
            let distance = join(column_half, row_half).squared_distance(site_span, step, inside);
            winner = distance.simd_lt(nearest).select(V::all(simd, x | (z << 2)), winner);
            nearest = nearest.min(distance);
        }
    }
    [home_x + (winner & 3) - 1, home_z + (winner >> 2) - 1]
}
