//! The fast CPU path of `field.rs`: culling at fine levels, and SIMD at coarse ones.

use super::field::{CellField, Output};
use crate::math::coords::{Region, sample_block};
use crate::math::vectors::widest;
use crate::noise::columns::{Columns, Narrow, store};
use crate::noise::simd::{Axes, Axis, NEARBY, Rim, Spans, cell_offsets};
use crate::noise::value::{Span, Walk};
use crate::noise::voronoi_culling::{self, PIECE};
use fearless_simd::{dispatch, i32x8, i32x16, prelude::*};

/// Below this many samples, setting up tables costs more than it saves.
const MIN_TUNED_SAMPLES: usize = 16;

pub fn fill<T: Narrow>(field: &CellField, region: Region, out: &mut [T]) {
    if region.samples() < MIN_TUNED_SAMPLES {
        return field.fill(region, out);
    }
    let (instructions, stride) = (widest(), region.width as usize);
    for piece in region.pieces(PIECE) {
        let out = &mut out[region.offset_of(&piece)..];
        if voronoi_culling::suits(&field.voronoi, region.level) {
            let value_of = |cell| field.cell_value(cell);
            dispatch!(instructions, simd => voronoi_culling::fill(simd, &field.voronoi, piece, value_of, out, stride));
        } else {
            dispatch!(instructions, simd => fill_widest(simd, field, piece, out, stride));
        }
    }
}

/// One row or column, with the climate of each cell that could own its samples.
struct Line {
    axis: Axis,
    climate: [Span; NEARBY],
}

impl Line {
    #[inline(always)]
    fn new(field: &CellField, keys: [[u32; 2]; 3], index: i64, level: u8) -> Self {
        let [warp_key, site_key, climate_key] = keys;
        let block = sample_block(index, level, field.voronoi.cell_size);
        let axis = Axis::new(&field.voronoi, warp_key, site_key, block);
        let mut walk = Walk::new(climate_key, axis.cell - 2, field.climate_period);
        let mut climate = [walk.span(); NEARBY];
        for span in &mut climate[1..] {
            walk.advance(1);
            *span = walk.span();
        }
        Self { axis, climate }
    }
}

struct Lines<V> {
    axes: Axes<V>,
    climate: [Spans<V>; NEARBY],
}

impl<V: Columns> Lines<V> {
    #[inline(always)]
    fn splat(simd: V::Simd, line: &Line) -> Self {
        let mut climate = [Spans::splat(simd, line.climate[0]); NEARBY];
        for (spans, span) in climate.iter_mut().zip(line.climate) {
            *spans = Spans::splat(simd, span);
        }
        Self { axes: Axes::splat(simd, &line.axis), climate }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, line: &Line) {
        self.axes.set(lane, &line.axis);
        for (spans, span) in self.climate.iter_mut().zip(line.climate) {
            spans.set(lane, span);
        }
    }
}

#[inline(always)]
fn fill_widest<S: Simd, T: Narrow>(
    simd: S,
    field: &CellField,
    region: Region,
    out: &mut [T],
    stride: usize,
) {
    if S::i32s::LEN == 16 {
        fill_lanes::<i32x16<S>, T>(simd, field, region, out, stride);
    } else {
        fill_lanes::<i32x8<S>, T>(simd, field, region, out, stride);
    }
}

#[inline(always)]
fn fill_lanes<V: Columns, T: Narrow>(
    simd: V::Simd,
    field: &CellField,
    region: Region,
    out: &mut [T],
    stride: usize,
) {
    let keys = [field.voronoi.warp_key, field.voronoi.site_key, field.climate_key];
    let width = region.width as usize;
    let mut strips: Vec<Lines<V>> = Vec::with_capacity(width.div_ceil(V::LEN));
    for (column, x) in (0..width).zip(region.x..) {
        let line = Line::new(field, keys.map(|key| key.column), x, region.level);
        match column % V::LEN {
            0 => strips.push(Lines::splat(simd, &line)),
            lane => strips[column / V::LEN].set(lane, &line),
        }
    }
    let rules: Vec<([u32; 2], i32)> =
        field.rules.iter().rev().map(|rule| (rule.packed(), rule.value)).collect();
    let (mut rims, mut rim_halves) = (vec![Rim::zero(simd); strips.len()], None);
    // Short loops overlap better in the processor than one long chain of multiplications.
    let mut offsets = vec![[V::all(simd, 0); 2]; strips.len()];

    for (index, z) in (0..region.height as usize).zip(region.z..) {
        let line = Line::new(field, keys.map(|key| key.row), z, region.level);
        let row = Lines::splat(simd, &line);
        if rim_halves.replace(line.axis.warp.halves) != Some(line.axis.warp.halves) {
            for (strip, rim) in strips.iter().zip(&mut rims) {
                *rim = strip.axes.warp.rim(row.axes.warp.halves);
            }
        }
        for ((strip, rim), offset) in strips.iter().zip(&rims).zip(&mut offsets) {
            *offset = cell_offsets(simd, &field.voronoi, &strip.axes, &row.axes, rim);
        }
        let line = &mut out[index * stride..][..width];
        for ((strip, offset), out) in strips.iter().zip(&offsets).zip(line.chunks_mut(V::LEN)) {
            let climate =
                Spans::pick(&strip.climate, offset[0]).noise(&Spans::pick(&row.climate, offset[1]));
            let value = match field.output {
                Output::Temperature => climate[0],
                Output::Humidity => climate[1],
                Output::Rule => classify(simd, &rules, climate),
            };
            store(value, out);
        }
    }
}

/// Takes the rules last to first, so that the first match is written last.
#[inline(always)]
fn classify<V: Columns>(simd: V::Simd, reversed: &[([u32; 2], i32)], climate: [V; 2]) -> V {
    let both = climate[0] | (climate[1] << 16);
    let mut value = V::all(simd, 0);
    for &([low, high], outcome) in reversed {
        let clamped = both.halves_within(V::all(simd, low as i32), V::all(simd, high as i32));
        value = clamped.simd_eq(both).select(V::all(simd, outcome), value);
    }
    value
}
