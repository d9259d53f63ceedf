//! Fills fine levels of a Voronoi map by ruling sites out for whole rectangles at once.
//!
//! Between two lattice rows the warp is monotone in its weight, so two evaluations bound it exactly.
//! A site that another beats everywhere inside those bounds cannot win. Where all that remain carry
//! one value the rectangle is filled with it, and elsewhere only they are measured.

use super::columns::{LANES, Narrow, store};
use super::simd::{Rim, Spans, spread};
use super::value::{Span, Walk};
use super::voronoi::{CELL, CELL_BITS, Voronoi};
use crate::math::coords::{Region, sample_block};
use crate::math::fixed::split;
use crate::math::hash::{half, join};
use fearless_simd::{i32x8, prelude::*};

/// Tables for a piece this wide stay in the processor's cache. A tile with its apron is one piece.
pub const PIECE: u32 = 288;
/// Cells around the sampled ones that can own a sample.
const BORDER: i32 = 2;
const MAX_BAND_ROWS: usize = 24;

/// Whether samples at this level are close enough together for culling to pay.
pub fn suits(voronoi: &Voronoi, level: u8) -> bool {
    (2 * LANES as u64) << level <= u64::from(voronoi.cell_size)
}

/// Writes `value_of(cell)` for each sample's cell. Rows of `out` are `stride` samples apart.
#[inline(always)]
pub fn fill<S: Simd, T: Narrow>(
    simd: S,
    voronoi: &Voronoi,
    region: Region,
    value_of: impl Fn([i64; 2]) -> i32,
    out: &mut [T],
    stride: usize,
) {
    let width = region.width as usize;
    let padded_width = width.next_multiple_of(LANES);
    let columns = Line::new(voronoi, voronoi.warp_key.column, region.x, padded_width, region.level);
    let rows =
        Line::new(voronoi, voronoi.warp_key.row, region.z, region.height as usize, region.level);
    let sites = Sites::new(voronoi, &columns, &rows, value_of);
    let mut strips = Vec::with_capacity(padded_width / LANES);
    for steps in columns.steps.chunks(LANES) {
        strips.push(Strip::new(simd, steps));
    }

    // Rectangles about half a cell a side are tried first, and then each of their strips.
    let half_cell = ((voronoi.cell_size as usize / 2) >> region.level).max(1);
    let strips_together = (half_cell / LANES).clamp(1, 8);
    let (mut shared, mut own) = (Vec::new(), Vec::new());
    let mut row = 0;
    for lattice_row in rows.steps.chunk_by(|a, b| a.warp.halves == b.warp.halves) {
        for strip in &mut strips {
            strip.enter(simd, lattice_row[0].warp.halves);
        }
        for band in lattice_row.chunks(half_cell.min(MAX_BAND_ROWS)) {
            let band = Band::new(band, voronoi.warp_reach);
            let out = &mut out[row * stride..];
            for (group, strips) in strips.chunks(strips_together).enumerate() {
                let left = group * strips_together * LANES;
                let bounds = band.bounds(simd, strips);
                sites.near(&bounds, &mut shared);
                if let Some(value) = cull(&bounds, &mut shared) {
                    let count = (strips.len() * LANES).min(width - left);
                    band.flood(value, &mut out[left..], count, stride);
                    continue;
                }
                for (index, strip) in strips.iter().enumerate() {
                    let left = left + index * LANES;
                    let (out, count) = (&mut out[left..], LANES.min(width - left));
                    if strips.len() == 1 {
                        band.measure(simd, strip, &shared, out, count, stride);
                        continue;
                    }
                    own.clone_from(&shared);
                    match cull(&band.bounds(simd, &strips[index..=index]), &mut own) {
                        Some(value) => band.flood(value, out, count, stride),
                        None => band.measure(simd, strip, &own, out, count, stride),
                    }
                }
            }
            row += band.rows.len();
        }
    }
}

/// The samples along one axis.
struct Line {
    /// The cell from whose start places are measured.
    first_cell: i64,
    steps: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    place: i32,
    warp: Span,
}

impl Line {
    fn new(voronoi: &Voronoi, warp_key: [u32; 2], first: i64, count: usize, level: u8) -> Self {
        let size = voronoi.cell_size;
        let block = sample_block(first, level, size);
        let (cell, mut remainder) = split(block, size);
        let mut cell_start = BORDER * CELL;
        let mut walk = Walk::new(warp_key, block, voronoi.warp_period);
        let step = |_| {
            let place = cell_start + ((remainder << CELL_BITS) / size) as i32;
            let step = Step { place, warp: walk.span() };
            walk.advance(1 << level);
            remainder += 1 << level;
            if remainder >= size {
                remainder -= size;
                cell_start += CELL;
            }
            step
        };
        Self { first_cell: cell - i64::from(BORDER), steps: (0..count).map(step).collect() }
    }

    fn cells(&self) -> std::ops::Range<i64> {
        let last = self.steps.last().map_or(0, |step| step.place >> CELL_BITS);
        self.first_cell..self.first_cell + i64::from(last + BORDER + 1)
    }
}

#[derive(Clone, Copy)]
struct Site {
    place: [i32; 2],
    value: i32,
}

struct Sites {
    columns: usize,
    table: Vec<Site>,
}

impl Sites {
    #[inline(always)]
    fn new(voronoi: &Voronoi, xs: &Line, zs: &Line, value_of: impl Fn([i64; 2]) -> i32) -> Self {
        let halves: Vec<u32> = xs.cells().map(|x| half(voronoi.site_key.column, x)).collect();
        let mut table = Vec::with_capacity(halves.len() * zs.cells().count());
        for (z, row) in zs.cells().zip(0..) {
            let row_half = half(voronoi.site_key.row, z);
            for ((x, column), column_half) in xs.cells().zip(0..).zip(&halves) {
                let inside = voronoi.site(join(*column_half, row_half));
                let place = [column * CELL + inside[0], row * CELL + inside[1]];
                table.push(Site { place, value: value_of([x, z]) });
            }
        }
        Self { columns: halves.len(), table }
    }

    /// Lists, in the order that settles ties, every site that is one of some position's nine.
    #[inline(always)]
    fn near(&self, bounds: &Bounds, list: &mut Vec<Site>) {
        let first = |axis: usize| (bounds.low[axis] >> CELL_BITS) as usize - 1;
        let last = |axis: usize| (bounds.high[axis] >> CELL_BITS) as usize + 1;
        list.clear();
        for row in first(1)..=last(1) {
            for site in &self.table[row * self.columns..][first(0)..=last(0)] {
                list.push(*site);
            }
        }
    }
}

/// A box that holds the moved positions of some samples.
struct Bounds {
    low: [i32; 2],
    high: [i32; 2],
}

/// Drops the sites that cannot win inside `bounds`, and gives the value if the rest share one.
#[inline(always)]
fn cull(bounds: &Bounds, sites: &mut Vec<Site>) -> Option<i32> {
    if let Some(value) = common_value(sites) {
        return Some(value);
    }
    let Bounds { low, high } = *bounds;
    let squared = |site: &Site, x: i32, z: i32| {
        let (dx, dz) = (i64::from(site.place[0] - x), i64::from(site.place[1] - z));
        dx * dx + dz * dz
    };
    // Only a site that is one of the nine everywhere in the box can rule another out.
    let always_seen = |site: &Site, axis: usize| {
        let cell = site.place[axis] >> CELL_BITS;
        (cell + 1 >= high[axis] >> CELL_BITS) & (cell - 1 <= low[axis] >> CELL_BITS)
    };
    let (centre_x, centre_z) = ((low[0] + high[0]) / 2, (low[1] + high[1]) / 2);
    let mut nearest = i64::MAX;
    for (site, index) in sites.iter().zip(0..64) {
        let seen = always_seen(site, 0) & always_seen(site, 1);
        let ranked = (squared(site, centre_x, centre_z) << 6) | index;
        nearest = nearest.min(if seen { ranked } else { i64::MAX });
    }
    if nearest == i64::MAX {
        return None;
    }
    let best = sites[(nearest & 63) as usize];
    let mut kept = 0;
    for index in 0..sites.len() {
        // The difference of two squared distances is linear, so one corner decides.
        let site = sites[index];
        let x = if site.place[0] > best.place[0] { high[0] } else { low[0] };
        let z = if site.place[1] > best.place[1] { high[1] } else { low[1] };
        sites[kept] = site;
        kept += usize::from(squared(&site, x, z) <= squared(&best, x, z));
    }
    sites.truncate(kept);
    common_value(sites)
}

#[inline(always)]
fn common_value(sites: &[Site]) -> Option<i32> {
    let value = sites[0].value;
    (sites.iter().fold(0, |differs, site| differs | (site.value ^ value)) == 0).then_some(value)
}

/// Eight columns, with their warp on the lattice rows above and below.
struct Strip<S: Simd> {
    place: i32x8<S>,
    warp: Spans<i32x8<S>>,
    rim: Rim<i32x8<S>>,
}

impl<S: Simd> Strip<S> {
    #[inline(always)]
    fn new(simd: S, steps: &[Step]) -> Self {
        let zero = i32x8::splat(simd, 0);
        let warp = Spans::splat(simd, Span::default());
        let mut strip = Self { place: zero, warp, rim: Rim::zero(simd) };
        for (lane, step) in steps.iter().enumerate() {
            strip.place[lane] = step.place;
            strip.warp.set(lane, step.warp);
        }
        strip
    }

    #[inline(always)]
    fn enter(&mut self, simd: S, row_halves: [u32; 2]) {
        self.rim = self.warp.rim(Spans::splat(simd, Span { halves: row_halves, weight: 0 }).halves);
    }

    #[inline(always)]
    fn shift(&self, simd: S, axis: usize, weight: i32, reach: i32) -> i32x8<S> {
        spread(self.rim.at(i32x8::splat(simd, weight))[axis], reach)
    }
}

/// Neighbouring rows between the same two lattice rows.
struct Band<'a> {
    rows: &'a [Step],
    weights: [i32; 2],
    reach: i32,
}

impl<'a> Band<'a> {
    #[inline(always)]
    fn new(rows: &'a [Step], reach: i32) -> Self {
        let widen =
            |[min, max]: [i32; 2], row: &Step| [min.min(row.warp.weight), max.max(row.warp.weight)];
        Self { rows, weights: rows.iter().fold([i32::MAX, 0], widen), reach }
    }

    #[inline(always)]
    fn bounds<S: Simd>(&self, simd: S, strips: &[Strip<S>]) -> Bounds {
        let mut low = [i32x8::splat(simd, i32::MAX); 2];
        let mut high = [i32x8::splat(simd, -CELL); 2];
        for strip in strips {
            for weight in self.weights {
                let x = strip.place + strip.shift(simd, 0, weight, self.reach);
                let dz = strip.shift(simd, 1, weight, self.reach);
                low = [low[0].min(x), low[1].min(dz)];
                high = [high[0].max(x), high[1].max(dz)];
            }
        }
        let (top, bottom) = (self.rows[0].place, self.rows[self.rows.len() - 1].place);
        Bounds {
            low: [low[0].reduce_min(), top + low[1].reduce_min()],
            high: [high[0].reduce_max(), bottom + high[1].reduce_max()],
        }
    }

    #[inline(always)]
    fn flood<T: Narrow>(&self, value: i32, out: &mut [T], count: usize, stride: usize) {
        let value = T::narrow(value);
        for row in 0..self.rows.len() {
            let line = &mut out[row * stride..][..count];
            // Known lengths become single stores instead of calls.
            match count {
                8 => line[..8].fill(value),
                16 => line[..16].fill(value),
                32 => line[..32].fill(value),
                _ => line.fill(value),
            }
        }
    }

    #[inline(always)]
    fn measure<S: Simd, T: Narrow>(
        &self,
        simd: S,
        strip: &Strip<S>,
        sites: &[Site],
        out: &mut [T],
        count: usize,
        stride: usize,
    ) {
        for (index, row) in self.rows.iter().enumerate() {
            let x = strip.place + strip.shift(simd, 0, row.warp.weight, self.reach);
            let z = strip.shift(simd, 1, row.warp.weight, self.reach) + row.place;
            let (home_x, home_z) = (x >> CELL_BITS, z >> CELL_BITS);
            let mut nearest = i32x8::splat(simd, i32::MAX);
            let mut value = nearest;
            for site in sites {
                let [site_x, site_z] = site.place;
                let cells_away = (home_x - (site_x >> CELL_BITS))
                    .abs()
                    .max((home_z - (site_z >> CELL_BITS)).abs());
                let (dx, dz) = (x - site_x, z - site_z);
                let distance = dx * dx + dz * dz;
                let wins = cells_away.simd_lt(2) & distance.simd_lt(nearest);
                nearest = wins.select(distance, nearest);
                value = wins.select(i32x8::splat(simd, site.value), value);
            }
            store(value, &mut out[index * stride..][..count]);
        }
    }
}
