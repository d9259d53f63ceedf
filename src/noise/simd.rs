//! SIMD versions of the hash, value noise and Voronoi search, for eight columns at a time.
//!
//! Everything here is inlined into a caller that `fearless_simd` compiles once per instruction set.

use super::value::Span;
use super::voronoi::{CELL, CELL_BITS, Voronoi};
use crate::math::hash::{MIX_A, MIX_B, half};
use fearless_simd::{i16x16, i32x8, prelude::*, u16x16, u32x8};

pub const LANES: usize = 8;
/// A block can move one cell, and its site can lie one further: five cells on each axis matter.
pub const NEARBY: usize = 5;

/// A sample type that a lane can be narrowed to.
pub trait Narrow: Copy {
    fn narrow(lane: i32) -> Self;
    fn narrow_all<S: Simd>(lanes: i32x8<S>) -> [Self; LANES];
}

impl Narrow for u8 {
    #[inline(always)]
    fn narrow(lane: i32) -> Self {
        lane as u8
    }

    #[inline(always)]
    fn narrow_all<S: Simd>(lanes: i32x8<S>) -> [Self; LANES] {
        let (low, high) = lanes.bitcast::<u32x8<S>>().split();
        let halves = low.relaxed_narrow(high);
        bytemuck::cast::<_, [[u8; LANES]; 2]>(halves.relaxed_narrow(halves).to_array())[0]
    }
}

impl Narrow for i32 {
    #[inline(always)]
    fn narrow(lane: i32) -> Self {
        lane
    }

    #[inline(always)]
    fn narrow_all<S: Simd>(lanes: i32x8<S>) -> [Self; LANES] {
        lanes.to_array()
    }
}

/// Writes as many lanes as `out` has room for.
#[inline(always)]
pub fn store<S: Simd, T: Narrow>(lanes: i32x8<S>, out: &mut [T]) {
    let narrowed = T::narrow_all(lanes);
    match out.first_chunk_mut() {
        Some(whole) => *whole = narrowed,
        None => out.copy_from_slice(&narrowed[..out.len()]),
    }
}

/// Two noises on the lattice rows above and below. Every row between those shares it.
#[derive(Clone, Copy)]
pub struct Rim<S: Simd> {
    top: [i32x8<S>; 2],
    bottom: [i32x8<S>; 2],
}

impl<S: Simd> Rim<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = [i32x8::splat(simd, 0); 2];
        Self { top: zero, bottom: zero }
    }

    #[inline(always)]
    pub fn at(&self, weight: i32x8<S>) -> [i32x8<S>; 2] {
        [lerp(self.top[0], self.bottom[0], weight), lerp(self.top[1], self.bottom[1], weight)]
    }
}

/// A [`Span`] in each lane.
#[derive(Clone, Copy)]
pub struct Spans<S: Simd> {
    pub halves: [i32x8<S>; 2],
    pub weight: i32x8<S>,
}

impl<S: Simd> Spans<S> {
    #[inline(always)]
    pub fn splat(simd: S, span: Span) -> Self {
        let [first, second] = span.halves;
        Self {
            halves: [i32x8::splat(simd, first as i32), i32x8::splat(simd, second as i32)],
            weight: i32x8::splat(simd, span.weight),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, span: Span) {
        self.halves[0][lane] = span.halves[0] as i32;
        self.halves[1][lane] = span.halves[1] as i32;
        self.weight[lane] = span.weight;
    }

    /// Both noises along one lattice row, blended between the columns' two lattice lines.
    #[inline(always)]
    fn along(&self, row_half: i32x8<S>) -> [i32x8<S>; 2] {
        let (left, right) = (join(self.halves[0], row_half), join(self.halves[1], row_half));
        [
            lerp((left & 0xFFFF).bitcast(), (right & 0xFFFF).bitcast(), self.weight),
            lerp((left >> 16).bitcast(), (right >> 16).bitcast(), self.weight),
        ]
    }

    #[inline(always)]
    pub fn noise(&self, row: &Self) -> [i32x8<S>; 2] {
        self.rim(row.halves).at(row.weight)
    }

    #[inline(always)]
    pub fn rim(&self, row_halves: [i32x8<S>; 2]) -> Rim<S> {
        Rim { top: self.along(row_halves[0]), bottom: self.along(row_halves[1]) }
    }

    /// In each lane, `options[offset + 2]`.
    #[inline(always)]
    pub fn pick(options: &[Self; NEARBY], offset: i32x8<S>) -> Self {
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
fn join<S: Simd>(column: i32x8<S>, row: i32x8<S>) -> u32x8<S> {
    scramble((column ^ row).bitcast::<u32x8<S>>())
}

/// What `join` does to the two halves once they are combined.
#[inline(always)]
pub fn scramble<S: Simd, V: SimdInt<S, Element = u32>>(value: V) -> V {
    let value = value * MIX_A;
    let value = (value ^ (value >> 15)) * MIX_B;
    value ^ (value >> 15)
}

#[inline(always)]
fn lerp<S: Simd>(from: i32x8<S>, to: i32x8<S>, weight: i32x8<S>) -> i32x8<S> {
    from + (((to - from) * weight) >> 15)
}

#[inline(always)]
pub fn spread<S: Simd>(value: i32x8<S>, reach: i32) -> i32x8<S> {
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
pub struct Axes<S: Simd> {
    inside: i32x8<S>,
    pub warp: Spans<S>,
    site_halves: [i32x8<S>; NEARBY],
}

impl<S: Simd> Axes<S> {
    #[inline(always)]
    pub fn splat(simd: S, axis: &Axis) -> Self {
        let inside = i32x8::splat(simd, axis.inside);
        let mut site_halves = [inside; NEARBY];
        for (lanes, site_half) in site_halves.iter_mut().zip(axis.site_halves) {
            *lanes = i32x8::splat(simd, site_half as i32);
        }
        Self { inside, warp: Spans::splat(simd, axis.warp), site_halves }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, axis: &Axis) {
        self.inside[lane] = axis.inside;
        self.warp.set(lane, axis.warp);
        for (lanes, site_half) in self.site_halves.iter_mut().zip(axis.site_halves) {
            lanes[lane] = site_half as i32;
        }
    }

    /// The hash halves of the three cells around each lane's moved position.
    #[inline(always)]
    fn around(&self, home: i32x8<S>) -> [i32x8<S>; 3] {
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
pub fn cell_offsets<S: Simd>(
    simd: S,
    voronoi: &Voronoi,
    columns: &Axes<S>,
    row: &Axes<S>,
    warp_rim: &Rim<S>,
) -> [i32x8<S>; 2] {
    let warp = warp_rim.at(row.warp.weight);
    let moved_x = columns.inside + spread(warp[0], voronoi.warp_reach);
    let moved_z = row.inside + spread(warp[1], voronoi.warp_reach);
    let (home_x, home_z) = (moved_x >> CELL_BITS, moved_z >> CELL_BITS);
    let (column_halves, row_halves) = (columns.around(home_x), row.around(home_z));

    // With x and z side by side in 16 bits each, one instruction scales both and one sums squares.
    let inside: i16x16<S> = ((moved_x & (CELL - 1)) | ((moved_z & (CELL - 1)) << 16)).bitcast();
    let corner = inside - (CELL / 2 - voronoi.site_reach) as i16;
    let site_span = u16x16::splat(simd, (2 * voronoi.site_reach) as u16);
    let mut nearest = i32x8::splat(simd, i32::MAX);
    let mut winner = nearest;
    for (z, row_half) in (0..3).zip(row_halves) {
        for (x, column_half) in (0..3).zip(column_halves) {
            let site = multiply_high(simd, join(column_half, row_half).bitcast(), site_span);
            let step = i32x8::splat(simd, (((x - 1) * CELL) & 0xFFFF) | (((z - 1) * CELL) << 16));
            let offset = site.bitcast::<i16x16<S>>() - corner + step.bitcast::<i16x16<S>>();
            let distance = offset.pairwise_dot_product(offset);
            winner = distance.simd_lt(nearest).select(i32x8::splat(simd, x | (z << 2)), winner);
            nearest = nearest.min(distance);
        }
    }
    [home_x + (winner & 3) - 1, home_z + (winner >> 2) - 1]
}

#[inline(always)]
fn multiply_high<S: Simd>(simd: S, left: u16x16<S>, right: u16x16<S>) -> u16x16<S> {
    // The portable form widens and narrows around the one instruction that does this.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return u16x16::load_array(
            simd,
            multiply_high_avx2(avx2, left.to_array(), right.to_array()),
        );
    }
    let mut product = left.to_array();
    for (lane, factor) in product.iter_mut().zip(right.to_array()) {
        *lane = ((u32::from(*lane) * u32::from(factor)) >> 16) as u16;
    }
    u16x16::load_array(simd, product)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn multiply_high_avx2(avx2: Avx2, left: [u16; 16], right: [u16; 16]) -> [u16; 16] {
        let (left, right) = (u16x16::load_array(avx2, left), u16x16::load_array(avx2, right));
        let product = std::arch::x86_64::_mm256_mulhi_epu16(left.into(), right.into());
        u16x16::simd_from(avx2, product).to_array()
    }
);
