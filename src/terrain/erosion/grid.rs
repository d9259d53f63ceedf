//! The CPU's working arrays for one level of erosion, over the wanted cells and their margin.

use super::cell::{Link, NO_BANK, SINK, USUAL_RAIN};
use super::parents::DRY;
use super::settings::{BUMPS, Scale, Settings};
use crate::layer::{buffer::Buffer, plane::Plane};
use crate::math::coords::Region;
use crate::math::fixed::ONE;
use crate::math::hash::{GOLDEN_32, half, join};
use crate::math::{curves::UNIT, simd_lane::Lane};
use crate::math::{simd_pack::MAX_LANES, vectors::Vectors};
use crate::noise::{octave::Row, simplex_simd::simplex_list};
use crate::terrain::resample::{Curve, Stretched};
use crate::terrain::row_loops::lists;

/// Set in a cell's traits while it is an inherited river or a sink, whose height does not change.
pub const FROZEN: i32 = 1 << 15;
/// Set in a cell's traits if the water beside it does not raise it: it is water itself, or frozen.
pub const SUBMERGED: i32 = 1 << 23;

pub struct Grid<'a> {
    pub settings: &'a Settings,
    pub scale: Scale,
    pub region: Region,
    /// A pass reads the first of a pair and writes the second. Then they change places.
    pub heights: [Buffer; 2],
    /// From the low bits up: the way that the cell drains, its stream's length, and the rain gathered.
    pub flows: [Buffer; 2],
    /// The ground that was worn away near a cell, and has not yet come back as uplift.
    pub debts: [Buffer; 2],
    /// How far running water and uplift have lowered a cell.
    pub losses: [Buffer; 2],
    /// No cell wears down below the water beside it.
    pub floors: Buffer,
    /// From the low bits up: how fast it erodes in 1/256, its rain, [`FROZEN`], its minimum drop in
    /// seven bits, [`SUBMERGED`], and how freely it rises in 1/64.
    pub traits: Buffer,
    /// Four random bits for each direction, which hide the grid's directions.
    pub hashes: Buffer,
    pub links: Buffer,
    pub rivers: Buffer,
    pub surfaces: Buffer,
    pub valleys: Buffer,
}

/// A cell before the simulation. Its flags are comparisons.
#[derive(Clone, Copy, Debug)]
pub struct Start<L> {
    pub height: L,
    pub debt: L,
    /// From 0 to 255.
    pub roughness: L,
    /// The share of the usual wear and uplift that it takes.
    pub freedom: L,
    /// The level of the lake over it, or [`DRY`].
    pub lake: L,
    pub is_sink: L,
    /// Whether an inherited river takes it.
    pub is_claimed: L,
    /// That river's link and area code, and the least height of its banks.
    pub claim: [L; 3],
    pub bank: L,
    pub surface: L,
    /// The word of a [`Valley`](super::cell::Valley).
    pub valley: L,
}

impl<L: Lane> Start<L> {
    #[inline(always)]
    pub fn dry(height: L, roughness: L) -> Self {
        let zero = height.constant(0);
        Self {
            height,
            debt: zero,
            roughness,
            freedom: zero + UNIT,
            lake: zero + DRY,
            is_sink: zero,
            is_claimed: zero,
            claim: [zero; 3],
            bank: zero + NO_BANK,
            surface: height,
            valley: zero,
        }
    }
}

/// What each cell of one row starts with, besides the land.
pub struct RowInputs {
    /// The columns' halves of the hashes.
    columns: Vec<u32>,
    rain: Stretched,
    places: [Vec<u32>; 2],
    hashes: Vec<i32>,
    rains: Vec<i32>,
    pub bumps: Vec<i32>,
    pub other_noise: Vec<i32>,
}

impl RowInputs {
    pub fn new(grid: &Grid, rain: &Plane, vectors: Vectors) -> Self {
        let (region, width) = (grid.region, grid.width());
        let columns: Vec<u32> =
            (region.x..).take(width).map(|x| half(grid.settings.key.column, x)).collect();
        let ([hashes, rains, bumps, other_noise], places) =
            (lists(width), [columns.clone(), columns.clone()]);
        Self {
            columns,
            rain: Stretched::new(rain, region, Curve::Straight, vectors),
            places,
            hashes,
            rains,
            bumps,
            other_noise,
        }
    }

    /// `other_noise` is the index of one of the level's noises.
    pub fn load(&mut self, grid: &Grid, z: i64, other_noise: usize, vectors: Vectors) {
        let level_salt = u32::from(grid.region.level).wrapping_mul(GOLDEN_32);
        let (row, [us, vs]) = (half(grid.settings.key.row, z) ^ level_salt, &mut self.places);
        self.rain.rows(z, Curve::Straight, vectors, &mut self.rains);
        vectors.run(
            #[inline(always)]
            || {
                for (cell_hash, column) in self.hashes.iter_mut().zip(&self.columns) {
                    *cell_hash = join(*column, row) as i32;
                }
                for (index, out) in [(BUMPS, &mut self.bumps), (other_noise, &mut self.other_noise)]
                {
                    let octave = grid.settings.noises[index];
                    octave.places(Row { x: grid.region.x, z, step: 1 }, us, vs);
                    simplex_list(us, vs, octave.salt ^ level_salt, vectors, out);
                }
            },
        );
    }

    /// A cell's random bump, as a share of its level's noise.
    #[inline(always)]
    pub fn bump<L: Lane>(&self, lane: L, column: usize) -> L {
        ((lane.read(&self.bumps, column) * 3) >> 2)
            + (((lane.read(&self.hashes, column) & 255) - 128) << 5)
    }
}

impl<'a> Grid<'a> {
    pub fn new(settings: &'a Settings, region: Region) -> Self {
        // The last vector of a row may run past its end.
        let array = || Buffer::zeroed(region.samples() + 2 * MAX_LANES);
        Self {
            settings,
            scale: settings.scales[usize::from(region.level)],
            region,
            heights: [array(), array()],
            flows: [array(), array()],
            debts: [array(), array()],
            losses: [array(), array()],
            floors: array(),
            traits: array(),
            hashes: array(),
            links: array(),
            rivers: array(),
            surfaces: array(),
            valleys: array(),
        }
    }

    pub fn width(&self) -> usize {
        self.region.width as usize
    }

    /// Leaves in `heights[1]` how high the cell's water needs its neighbours to be.
    #[inline(always)]
    pub fn begin<L: Lane>(
        &mut self,
        at: usize,
        start: Start<L>,
        inputs: &RowInputs,
        column: usize,
    ) {
        let (zero, level) = (start.height.constant(0), self.region.level);
        let cell_hash = zero.read(&inputs.hashes, column);
        let rain =
            ((zero.read(&inputs.rains, column) * USUAL_RAIN + (1 << 14)) >> 15).within(3, 63);
        let (is_lake, is_frozen) = (start.lake.is(DRY).is(0), start.is_sink | start.is_claimed);
        let is_river = start.bank.is_under(zero) & zero.is_under(start.height);
        let is_wet = is_lake | is_river | start.height.is_under(zero);
        let freedom = (is_wet | is_frozen).choose(zero, start.freedom);
        let [plains, mountains] = self.scale.paces;
        let pace = (((start.roughness * (mountains - plains)) >> 8) + plains).times(freedom);
        let luck = (cell_hash >> 8) & 15;
        let min_drop = is_wet.choose(zero, ((luck * luck) >> 2) + 8);
        let (x, z) = (((cell_hash >> 18) & 63) + 32, ((cell_hash >> 26) & 63) + 32);
        // The bottom of a lake with no outlet is its only drain, so finer levels must keep it.
        let is_drain =
            start.is_sink & is_lake & (zero + (self.settings.sea_floor - 1)).is_under(start.height);
        let own = (is_drain & Link::CHANNEL) + SINK + (x << 7) + (z << 14);
        let [link, code, banks] = start.claim;
        let (link, code) = (start.is_claimed.choose(link, own), start.is_claimed & code);
        let beside_river = is_river.choose(
            start.height + ONE / 4,
            start.is_claimed.choose(banks, zero + DRY) + (32 << level),
        );
        let flags = (is_frozen & FROZEN) | ((is_frozen | is_lake | is_river) & SUBMERGED);
        let surface = start.bank.is_under(zero + NO_BANK).choose(start.surface, start.height);

        start.height.write(&mut self.heights[0], at);
        is_lake
            .choose(start.lake + (512 << level).min(4 * ONE), beside_river)
            .write(&mut self.heights[1], at);
        (zero + SINK).write(&mut self.flows[0], at);
        is_wet.choose(zero, start.debt).write(&mut self.debts[0], at);
        (pace | (rain << 9) | flags | (min_drop << 16) | ((freedom >> 9) << 24))
            .write(&mut self.traits, at);
        (cell_hash ^ zero.constant(GOLDEN_32 as i32)).scrambled().write(&mut self.hashes, at);
        (link | (start.roughness << Link::ROUGHNESS_BIT) | (is_lake & Link::LAKE))
            .write(&mut self.links, at);
        ((start.bank << 16) | code).write(&mut self.rivers, at);
        is_lake.choose(start.lake, surface).write(&mut self.surfaces, at);
        start.valley.write(&mut self.valleys, at);
    }
}
