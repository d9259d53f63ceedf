//! SIMD versions of the side world's noises, fields and biomes, for eight columns at a time.

use super::fields::rectangle_middle;
use super::profile::Column;
use super::{keys::STEPS, params::Fields};
use crate::math::fixed::ONE;
use crate::noise::columns::LANES;
use crate::noise::simd::{Axes, Axis, NEARBY, Rim, Spans, cell_offsets};
use crate::noise::{lattice::Lattice, value::Span};
use fearless_simd::{i32x8, prelude::*};

/// The index of a line's own cell among those nearby.
const OWN: usize = NEARBY / 2;

type NoiseStrip<V> = (Spans<V>, Rim<V>);
type CellLines<V> = (Axes<V>, Nearby<Spans<V>>);

/// One noise along a row, in strips of eight columns.
pub struct NoiseRow<'a, S: Simd> {
    lattice: &'a Lattice,
    strips: Vec<NoiseStrip<i32x8<S>>>,
    row_halves: Option<[u32; 2]>,
    weight: i32x8<S>,
}

impl<'a, S: Simd> NoiseRow<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, lattice: &'a Lattice, xs: &[i64]) -> Self {
        let blank = (Spans::splat(simd, Span::default()), Rim::zero(simd));
        let mut strips = vec![blank; xs.len().div_ceil(LANES)];
        for (column, x) in xs.iter().enumerate() {
            strips[column / LANES].0.set(column % LANES, lattice.column(*x));
        }
        Self { lattice, strips, row_halves: None, weight: i32x8::splat(simd, 0) }
    }

    #[inline(always)]
    pub fn move_to(&mut self, simd: S, z: i64) {
        let span = self.lattice.row(z);
        let row = Spans::splat(simd, span);
        self.weight = row.weight;
        if self.row_halves.replace(span.halves) != Some(span.halves) {
            for (columns, rim) in &mut self.strips {
                *rim = columns.rim(row.halves);
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, strip: usize) -> [i32x8<S>; 2] {
        self.strips[strip].1.at(self.weight)
    }
}

/// For the climate and both noises of density, the spans at the centres of the cells nearby.
type Nearby<T> = [[T; NEARBY]; 3];

/// The cells around a row, in strips of eight columns.
pub struct Cells<'a, S: Simd> {
    fields: &'a Fields,
    strips: Vec<CellLines<i32x8<S>>>,
    row: CellLines<i32x8<S>>,
    row_middle: Option<i64>,
    /// At the centre of the row's own cell.
    tier_phase: i32,
}

impl<'a, S: Simd> Cells<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, fields: &'a Fields, xs: &[i64]) -> Self {
        let (voronoi, blank) =
            (fields.voronoi(), [[Spans::splat(simd, Span::default()); NEARBY]; 3]);
        let axis_at = |x| {
            Axis::new(
                &voronoi,
                fields.warp.key.column,
                fields.site_key.column,
                rectangle_middle(x, 0),
            )
        };
        let row = (Axes::splat(simd, &axis_at(0)), blank);
        let mut strips = vec![row; xs.len().div_ceil(LANES)];
        let mut known = (None, Nearby::default());
        for (column, x) in xs.iter().enumerate() {
            let (axis, (axes, spans)) = (axis_at(*x), &mut strips[column / LANES]);
            if known.0 != Some(axis.cell) {
                known = (Some(axis.cell), nearby(fields, axis.cell, Lattice::column));
            }
            axes.set(column % LANES, &axis);
            for (lanes, span) in spans.as_flattened_mut().iter_mut().zip(known.1.as_flattened()) {
                lanes.set(column % LANES, *span);
            }
        }
        Self { fields, strips, row, row_middle: None, tier_phase: 0 }
    }

    /// Moves to a row, and says whether it lies in a new row of rectangles.
    #[inline(always)]
    pub fn move_to(&mut self, simd: S, z: i64) -> bool {
        let (fields, middle) = (self.fields, rectangle_middle(z, 1));
        if self.row_middle.replace(middle) == Some(middle) {
            return false;
        }
        let axis = Axis::new(&fields.voronoi(), fields.warp.key.row, fields.site_key.row, middle);
        self.row.0 = Axes::splat(simd, &axis);
        self.tier_phase = fields.tier_phase(fields.centre(axis.cell));
        let spans = nearby(fields, axis.cell, Lattice::row);
        for (lanes, span) in self.row.1.as_flattened_mut().iter_mut().zip(spans.as_flattened()) {
            *lanes = Spans::splat(simd, *span);
        }
        true
    }

    /// Each lane's owner, as an offset from the cell that holds it.
    #[inline(always)]
    pub fn owners(&self, simd: S, strip: usize) -> [i32x8<S>; 2] {
        let (columns, row) = (&self.strips[strip].0, &self.row.0);
        cell_offsets(simd, &self.fields.voronoi(), columns, row, &columns.warp.rim(row.warp.halves))
    }

    #[inline(always)]
    pub fn fields_at(&self, strip: usize, [across, down]: [i32x8<S>; 2]) -> [i32x8<S>; 3] {
        let (columns, rows) = (&self.strips[strip].1, &self.row.1);
        let mut noises = [[across; 2]; 3];
        for (n, noise) in noises.iter_mut().enumerate() {
            *noise = Spans::pick(&columns[n], across).noise(&Spans::pick(&rows[n], down));
        }
        let phase_per_cell = ONE << self.fields.cell_bits >> self.fields.tier_bits;
        cell_fields(self.fields, noises, down * phase_per_cell + self.tier_phase)
    }

    /// The density at the middle of the lower edge of each lane's own cell. `rows` are the spans of
    /// its two noises on that edge.
    #[inline(always)]
    pub fn density_below(
        &self,
        strip: usize,
        rows: &[Spans<i32x8<S>>; 2],
        phase: i32x8<S>,
    ) -> i32x8<S> {
        let [_, near, far] = &self.strips[strip].1;
        density(self.fields, near[OWN].noise(&rows[0]), far[OWN].noise(&rows[1]), phase)
    }

    /// The biomes of each lane's own cell and of its nearer neighbour.
    #[inline(always)]
    pub fn profile_biomes(&self, simd: S, strip: usize, columns: &[Column]) -> [i32x8<S>; 2] {
        let mut sides = i32x8::splat(simd, 0);
        for (lane, column) in columns.iter().enumerate() {
            sides[lane] = column.side;
        }
        let (mut home, mut beside) = ([[sides; 2]; 3], [[sides; 2]; 3]);
        for (n, (columns, rows)) in self.strips[strip].1.iter().zip(&self.row.1).enumerate() {
            home[n] = columns[OWN].noise(&rows[OWN]);
            beside[n] = Spans::pick(columns, sides).noise(&rows[OWN]);
        }
        let (fields, phase) = (self.fields, i32x8::splat(simd, self.tier_phase));
        [
            choose(fields, cell_fields(fields, home, phase)),
            choose(fields, cell_fields(fields, beside, phase)),
        ]
    }
}

fn nearby(fields: &Fields, cell: i64, span: fn(&Lattice, i64) -> Span) -> Nearby<Span> {
    let centre = |n: usize| fields.centre(cell + n as i64 - OWN as i64);
    [&fields.climate, &fields.density, &fields.continents]
        .map(|lattice| std::array::from_fn(|n| span(lattice, centre(n))))
}

#[inline(always)]
fn cell_fields<S: Simd>(
    fields: &Fields,
    [climate, near, far]: [[i32x8<S>; 2]; 3],
    tier_phase: i32x8<S>,
) -> [i32x8<S>; 3] {
    [
        clamped(stretched(climate[0], fields.climate_contrast) + fields.means[0]),
        clamped(stretched(climate[1], fields.climate_contrast) + fields.means[1]),
        density(fields, near, far, tier_phase),
    ]
}

#[inline(always)]
pub fn density<S: Simd>(
    fields: &Fields,
    near: [i32x8<S>; 2],
    far: [i32x8<S>; 2],
    tier_phase: i32x8<S>,
) -> i32x8<S> {
    let both = near[0] + (((far[0] - near[0]) * fields.continent_share) >> 8);
    let phase = (tier_phase + far[1] * 2 + (near[1] >> 2)) & (ONE - 1);
    let tier = (phase + (phase >> 2)).min((phase - ONE) * -5);
    clamped(
        stretched(both, fields.density_contrast)
            + stretched(tier, fields.tiering)
            + fields.means[2],
    )
}

#[inline(always)]
fn stretched<S: Simd>(noise: i32x8<S>, factor: i32) -> i32x8<S> {
    ((noise - ONE / 2) * factor) >> 8
}

#[inline(always)]
fn clamped<S: Simd>(field: i32x8<S>) -> i32x8<S> {
    field.max(0).min(ONE - 1)
}

#[inline(always)]
pub fn choose<S: Simd>(fields: &Fields, values: [i32x8<S>; 3]) -> i32x8<S> {
    let steps = STEPS as i32;
    let mut chosen = (values[2] * steps) >> 16;
    chosen = chosen * steps + ((values[1] * steps) >> 16);
    chosen = chosen * steps + ((values[0] * steps) >> 16);
    for lane in 0..LANES {
        chosen[lane] = fields.choices.as_flattened().as_flattened()[chosen[lane] as usize].into();
    }
    chosen
}
