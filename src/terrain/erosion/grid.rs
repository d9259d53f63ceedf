//! The CPU's working arrays for one level of erosion, over the wanted cells and their margin.

use super::cell::{Link, NO_BANK, SINK, USUAL_RAIN, Valley};
use super::parents::DRY;
use super::settings::{Scale, Settings};
use crate::layer::plane::Plane;
use crate::math::coords::Region;
use crate::math::curves::{UNIT, bound, times};
use crate::math::fixed::ONE;
use crate::math::hash::{GOLDEN_32, half, join};
use crate::math::vectors::{MAX_LANES, Vectors};
use crate::noise::{basis::simplex, octave::Row};
use crate::terrain::resample::{Curve, Stretched};

/// Set in a cell's traits while it is an inherited river or a sink, whose height does not change.
pub const FROZEN: i32 = 1 << 15;
/// Set in a cell's traits if the water beside it does not raise it: it is water itself, or frozen.
pub const SUBMERGED: i32 = 1 << 23;

pub struct Grid<'a> {
    pub settings: &'a Settings,
    pub scale: Scale,
    pub region: Region,
    /// A pass reads the first of a pair and writes the second. Then they change places.
    pub heights: [Vec<i32>; 2],
    /// From the low bits up: the way that the cell drains, its stream's length, and the rain gathered.
    pub flows: [Vec<i32>; 2],
    /// The ground that was worn away near a cell, and has not yet come back as uplift.
    pub debts: [Vec<i32>; 2],
    /// How far running water and uplift have lowered a cell.
    pub losses: [Vec<i32>; 2],
    /// No cell wears down below the water beside it.
    pub floors: Vec<i32>,
    /// From the low bits up: how fast it erodes in 1/256, its rain, [`FROZEN`], its minimum drop in
    /// seven bits, [`SUBMERGED`], and how freely it rises in 1/64.
    pub traits: Vec<i32>,
    /// Four random bits for each direction, which hide the grid's directions.
    pub hashes: Vec<i32>,
    pub links: Vec<i32>,
    pub rivers: Vec<i32>,
    pub surfaces: Vec<i32>,
    pub valleys: Vec<i32>,
}

/// A cell before the simulation.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub height: i32,
    pub debt: i32,
    /// From 0 to 255.
    pub roughness: i32,
    /// The share of the usual wear and uplift that it takes.
    pub freedom: i32,
    /// The level of the lake over it, or [`DRY`].
    pub lake: i32,
    pub is_sink: bool,
    /// An inherited river's link and area code, and the least height of its banks.
    pub claim: Option<(Link, i32, i32)>,
    pub bank: i32,
    pub surface: i32,
    pub valley: Valley,
}

impl Start {
    pub fn dry(height: i32, roughness: i32) -> Self {
        Self {
            height,
            debt: 0,
            roughness,
            freedom: UNIT,
            lake: DRY,
            is_sink: false,
            claim: None,
            bank: NO_BANK,
            surface: height,
            valley: Valley(0),
        }
    }
}

impl<'a> Grid<'a> {
    pub fn new(settings: &'a Settings, region: Region) -> Self {
        // The last vector of a row may run past its end.
        let array = || vec![0; region.samples() + 2 * MAX_LANES];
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

    /// Gives every cell its hash in `hashes` and its rain in `traits`, for [`Grid::begin`] to take.
    pub fn load_hashes_and_rain(&mut self, rain: &Plane, vectors: Vectors) {
        let (region, key, width) = (self.region, self.settings.key, self.width());
        let columns: Vec<u32> = (region.x..).take(width).map(|x| half(key.column, x)).collect();
        Stretched::new(rain, region, Curve::Straight, vectors).rows(
            region.z,
            Curve::Straight,
            vectors,
            &mut self.traits[..region.samples()],
        );
        for (index, z) in (region.z..).take(region.height as usize).enumerate() {
            let row = half(key.row, z) ^ level_salt(region.level);
            for (cell_hash, column) in self.hashes[index * width..].iter_mut().zip(&columns) {
                *cell_hash = join(*column, row) as i32;
            }
        }
    }

    /// One of the level's noises, along a row of cells.
    pub fn noise(&self, index: usize, x: i64, z: i64, vectors: Vectors, out: &mut [i32]) {
        let octave = self.settings.noises[index];
        let salt = octave.salt ^ level_salt(self.region.level);
        let (mut us, mut vs) = (vec![0; out.len()], vec![0; out.len()]);
        vectors.run(
            #[inline(always)]
            || {
                octave.places(Row { x, z, step: 1 }, &mut us, &mut vs);
                for ((noise, u), v) in out.iter_mut().zip(&us).zip(&vs) {
                    *noise = simplex(*u, *v, salt);
                }
            },
        );
    }

    /// A cell's random bump, as a share of its level's noise.
    pub fn bump(&self, at: usize, noise: i32) -> i32 {
        ((noise * 3) >> 2) + (((self.hashes[at] & 255) - 128) << 5)
    }

    /// Leaves in `heights[1]` how high the cell's water needs its neighbours to be.
    #[inline(always)]
    pub fn begin(&mut self, at: usize, start: Start) {
        let (cell_hash, level) = (self.hashes[at], self.region.level);
        let rain = bound((self.traits[at] * USUAL_RAIN + (1 << 14)) >> 15, 3, 63);
        let (is_lake, is_frozen) = (start.lake != DRY, start.is_sink || start.claim.is_some());
        let is_river = start.bank < 0 && start.height > 0;
        let is_wet = is_lake || is_river || start.height < 0;
        let freedom = if is_wet || is_frozen { 0 } else { start.freedom };
        let [plains, mountains] = self.scale.paces;
        let pace = times(plains + (((mountains - plains) * start.roughness) >> 8), freedom);
        let luck = (cell_hash >> 8) & 15;
        let min_drop = if is_wet { 0 } else { 8 + ((luck * luck) >> 2) };
        let place = [16, 24].map(|bits| 32 + (((cell_hash >> bits) & 255) >> 2));
        // The bottom of a lake with no outlet is its only drain, so finer levels must keep it.
        let is_drain = start.is_sink && is_lake && start.height >= self.settings.sea_floor;
        let own = Link::new(SINK, if is_drain { Link::CHANNEL } else { 0 }, place);
        let (link, code, banks) = start.claim.unwrap_or((own, 0, DRY));
        self.heights[0][at] = start.height;
        self.heights[1][at] = if is_lake {
            start.lake + (512 << level).min(4 * ONE)
        } else if is_river {
            start.height + ONE / 4
        } else {
            banks + (32 << level)
        };
        self.flows[0][at] = SINK;
        self.debts[0][at] = if is_wet { 0 } else { start.debt };
        let flags = if is_frozen {
            FROZEN | SUBMERGED
        } else if is_lake || is_river {
            SUBMERGED
        } else {
            0
        };
        self.traits[at] = pace | rain << 9 | flags | min_drop << 16 | (freedom >> 9) << 24;
        self.hashes[at] = join(cell_hash as u32, GOLDEN_32) as i32;
        self.links[at] =
            link.with_roughness(start.roughness).0 | if is_lake { Link::LAKE } else { 0 };
        self.rivers[at] = start.bank << 16 | code;
        self.surfaces[at] = if is_lake {
            start.lake
        } else if start.bank < NO_BANK {
            start.surface
        } else {
            start.height
        };
        self.valleys[at] = start.valley.0;
    }
}

fn level_salt(level: u8) -> u32 {
    u32::from(level).wrapping_mul(GOLDEN_32)
}
