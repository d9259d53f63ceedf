//! The CPU's fast path. Each row and column is worked out once, noises and Voronoi cells come eight
//! at a time, and shelves and owners are kept for as many rows as they hold.

use super::fields::{Output, rectangle_middle};
use super::ground::{Grain, Owner, draft, settle};
use super::params::{Fields, Params, STEPS};
use super::shelf::{Column, Shelf};
use crate::math::coords::{Region, sample_block};
use crate::math::fixed::ONE;
use crate::math::hash::half;
use crate::noise::lanes::{Axes, Axis, LANES, NEARBY, Narrow, Rim, Spans, cell_offsets, store};
use crate::noise::{lattice::Lattice, value::Span};
use fearless_simd::{Level, dispatch, i32x8, prelude::*};

/// Tables for a piece this wide stay in the processor's cache. A tile with its apron is one piece.
const PIECE: u32 = 288;
/// The index of a line's own cell among those nearby.
const OWN: usize = NEARBY / 2;

pub fn fill_field<T: Narrow>(
    instructions: Level,
    fields: &Fields,
    output: Output,
    region: Region,
    out: &mut [T],
) {
    for piece in region.pieces(PIECE) {
        let (out, stride) = (&mut out[region.offset_of(&piece)..], region.width as usize);
        if output == Output::Density {
            dispatch!(instructions, simd => densities(simd, fields, piece, out, stride));
        } else {
            dispatch!(instructions, simd => rectangles(simd, fields, output, piece, out, stride));
        }
    }
}

pub fn fill_blocks(
    instructions: Level,
    params: &Params,
    region: Region,
    blocks: &mut [u8],
    looks: &mut [[u8; 4]],
) {
    for piece in region.pieces(PIECE) {
        let (start, stride) = (region.offset_of(&piece), region.width as usize);
        let (blocks, looks) = (&mut blocks[start..], &mut looks[start..]);
        dispatch!(instructions, simd => ground(simd, params, piece, blocks, looks, stride));
    }
}

/// The blocks at which a region's columns and rows are sampled.
pub fn lines(fields: &Fields, region: Region) -> [Vec<i64>; 2] {
    let block = |index| sample_block(index, region.level, fields.cell_size() as u32);
    [(region.x, region.width), (region.z, region.height)]
        .map(|(first, count)| (first..first + i64::from(count)).map(block).collect())
}

#[inline(always)]
fn densities<S: Simd, T: Narrow>(
    simd: S,
    fields: &Fields,
    region: Region,
    out: &mut [T],
    stride: usize,
) {
    let [xs, zs] = lines(fields, region);
    let mut near = Sheet::new(simd, &fields.density, &xs);
    let mut far = Sheet::new(simd, &fields.continents, &xs);
    for (line, z) in out.chunks_mut(stride).zip(zs) {
        near.move_to(simd, z);
        far.move_to(simd, z);
        for (strip, out) in line[..xs.len()].chunks_mut(LANES).enumerate() {
            let phase = i32x8::splat(simd, fields.tier_phase(z));
            store(density(fields, near.at(strip), far.at(strip), phase), out);
        }
    }
}

#[inline(always)]
fn rectangles<S: Simd, T: Narrow>(
    simd: S,
    fields: &Fields,
    output: Output,
    region: Region,
    out: &mut [T],
    stride: usize,
) {
    let [xs, zs] = lines(fields, region);
    let mut cells = Cells::new(simd, fields, &xs);
    for (row, z) in zs.into_iter().enumerate() {
        let start = row * stride;
        if !cells.move_to(simd, z) {
            out.copy_within(start - stride..start - stride + xs.len(), start);
            continue;
        }
        for (strip, out) in out[start..][..xs.len()].chunks_mut(LANES).enumerate() {
            let values = cells.fields_at(strip, cells.owners(simd, strip));
            let is_biome = output == Output::Biome;
            store(if is_biome { choose(fields, values) } else { values[output as usize] }, out);
        }
    }
}

#[inline(always)]
fn ground<S: Simd>(
    simd: S,
    params: &Params,
    region: Region,
    blocks: &mut [u8],
    looks: &mut [[u8; 4]],
    stride: usize,
) {
    let (fields, ground) = (&params.fields, &params.ground);
    let [xs, zs] = lines(fields, region);
    let columns: Vec<Column> = xs.iter().map(|x| Column::new(params, *x)).collect();
    let lattices = [
        &fields.density,
        &fields.continents,
        &ground.broad,
        &ground.cave,
        &ground.patch_noise,
        &ground.fine,
    ];
    let mut sheets = Vec::with_capacity(lattices.len());
    for lattice in lattices {
        sheets.push(Sheet::new(simd, lattice, &xs));
    }
    let mut cells = Cells::new(simd, fields, &xs);
    let (mut shelves, mut shelf_row) = (vec![Shelf::default(); xs.len()], None);
    let mut owners = vec![Owner::default(); xs.len()];

    for (row, z) in zs.into_iter().enumerate() {
        let (cell_z, y) = fields.locate(z);
        if cells.move_to(simd, z) {
            for (strip, owners) in owners.chunks_mut(LANES).enumerate() {
                let offsets = cells.owners(simd, strip);
                let biomes = choose(fields, cells.fields_at(strip, offsets));
                for (lane, owner) in owners.iter_mut().enumerate() {
                    *owner = Owner { biome: biomes[lane] as u8, is_level: offsets[1][lane] == 0 };
                }
            }
        }
        if shelf_row.replace(cell_z) != Some(cell_z) {
            let row_half = half(ground.cell_key.row, cell_z);
            let lower_edge = (cell_z + 1) << fields.cell_bits;
            let edge = [
                Spans::splat(simd, fields.density.row(lower_edge)),
                Spans::splat(simd, fields.continents.row(lower_edge)),
            ];
            let edge_phase = i32x8::splat(simd, fields.tier_phase(lower_edge));
            let strips = shelves.chunks_mut(LANES).zip(columns.chunks(LANES));
            for (strip, (shelves, columns)) in strips.enumerate() {
                let [home, beside] = cells.shelf_biomes(simd, strip, columns);
                let [_, near, far] = &cells.strips[strip].1;
                let below = density(
                    fields,
                    near[OWN].noise(&edge[0]),
                    far[OWN].noise(&edge[1]),
                    edge_phase,
                );
                for (lane, (shelf, column)) in shelves.iter_mut().zip(columns).enumerate() {
                    let biomes = [home[lane] as u8, beside[lane] as u8];
                    *shelf = Shelf::new(params, column, row_half, biomes, below[lane]);
                }
            }
        }
        for sheet in &mut sheets {
            sheet.move_to(simd, z);
        }
        for (strip, xs) in xs.chunks(LANES).enumerate() {
            let phase = i32x8::splat(simd, fields.tier_phase(z));
            let density = density(fields, sheets[0].at(strip), sheets[1].at(strip), phase);
            let noises = [
                sheets[2].at(strip),
                sheets[3].at(strip),
                sheets[4].at(strip),
                sheets[5].at(strip),
            ];
            for (lane, x) in xs.iter().enumerate() {
                let noise = |n: usize| [noises[n][0][lane], noises[n][1][lane]];
                let grain = Grain {
                    density: density[lane],
                    broad: noise(0),
                    cave: noise(1),
                    patch: noise(2),
                    fine: noise(3),
                };
                let at = strip * LANES + lane;
                let draft = draft(params, &columns[at], &shelves[at], y, &grain, owners[at]);
                blocks[row * stride + at] = settle(params, draft.block, *x, z);
                looks[row * stride + at] = draft.look;
            }
        }
    }
}

/// One noise along a row, in strips of eight columns.
struct Sheet<'a, S: Simd> {
    lattice: &'a Lattice,
    strips: Vec<(Spans<S>, Rim<S>)>,
    row_halves: Option<[u32; 2]>,
    weight: i32x8<S>,
}

impl<'a, S: Simd> Sheet<'a, S> {
    #[inline(always)]
    fn new(simd: S, lattice: &'a Lattice, xs: &[i64]) -> Self {
        let blank = (Spans::splat(simd, Span::default()), Rim::zero(simd));
        let mut strips = vec![blank; xs.len().div_ceil(LANES)];
        for (column, x) in xs.iter().enumerate() {
            strips[column / LANES].0.set(column % LANES, lattice.column(*x));
        }
        Self { lattice, strips, row_halves: None, weight: i32x8::splat(simd, 0) }
    }

    #[inline(always)]
    fn move_to(&mut self, simd: S, z: i64) {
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
    fn at(&self, strip: usize) -> [i32x8<S>; 2] {
        self.strips[strip].1.at(self.weight)
    }
}

/// For the climate and both noises of density, the spans at the centres of the cells nearby.
type Nearby<T> = [[T; NEARBY]; 3];

/// The cells around a row, in strips of eight columns.
struct Cells<'a, S: Simd> {
    fields: &'a Fields,
    strips: Vec<(Axes<S>, Nearby<Spans<S>>)>,
    row: (Axes<S>, Nearby<Spans<S>>),
    row_middle: Option<i64>,
    /// At the centre of the row's own cell.
    tier_phase: i32,
}

impl<'a, S: Simd> Cells<'a, S> {
    #[inline(always)]
    fn new(simd: S, fields: &'a Fields, xs: &[i64]) -> Self {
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

    /// Whether that is another row of rectangles than before.
    #[inline(always)]
    fn move_to(&mut self, simd: S, z: i64) -> bool {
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
    fn owners(&self, simd: S, strip: usize) -> [i32x8<S>; 2] {
        let (columns, row) = (&self.strips[strip].0, &self.row.0);
        cell_offsets(simd, &self.fields.voronoi(), columns, row, &columns.warp.rim(row.warp.halves))
    }

    #[inline(always)]
    fn fields_at(&self, strip: usize, [across, down]: [i32x8<S>; 2]) -> [i32x8<S>; 3] {
        let (columns, rows) = (&self.strips[strip].1, &self.row.1);
        let mut noises = [[across; 2]; 3];
        for (n, noise) in noises.iter_mut().enumerate() {
            *noise = Spans::pick(&columns[n], across).noise(&Spans::pick(&rows[n], down));
        }
        let phase_per_cell = ONE << self.fields.cell_bits >> self.fields.tier_bits;
        levels(self.fields, noises, down * phase_per_cell + self.tier_phase)
    }

    /// The biomes of each lane's own cell and of its nearer neighbour.
    #[inline(always)]
    fn shelf_biomes(&self, simd: S, strip: usize, columns: &[Column]) -> [i32x8<S>; 2] {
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
        [choose(fields, levels(fields, home, phase)), choose(fields, levels(fields, beside, phase))]
    }
}

fn nearby(fields: &Fields, cell: i64, span: fn(&Lattice, i64) -> Span) -> Nearby<Span> {
    let centre = |n: usize| fields.centre(cell + n as i64 - OWN as i64);
    [&fields.climate, &fields.density, &fields.continents]
        .map(|lattice| std::array::from_fn(|n| span(lattice, centre(n))))
}

#[inline(always)]
fn levels<S: Simd>(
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
fn density<S: Simd>(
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
fn choose<S: Simd>(fields: &Fields, values: [i32x8<S>; 3]) -> i32x8<S> {
    let steps = STEPS as i32;
    let mut chosen = (values[2] * steps) >> 16;
    chosen = chosen * steps + ((values[1] * steps) >> 16);
    chosen = chosen * steps + ((values[0] * steps) >> 16);
    for lane in 0..LANES {
        chosen[lane] = fields.choices.as_flattened().as_flattened()[chosen[lane] as usize].into();
    }
    chosen
}
