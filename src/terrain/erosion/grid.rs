//! The CPU's working arrays for one level of erosion, over the wanted cells and their margin.

use super::cell::{Link, NO_BANK, SINK, USUAL_RAIN};
use super::settings::{Scale, Settings};
use crate::layer::plane::Plane;
use crate::math::coords::Region;
use crate::math::curves::{bound, scale};
use crate::math::hash::{GOLDEN_32, half, join};
use crate::math::vectors::{ROW_STEP, Vectors};
use crate::noise::{basis::simplex, octave::Row};
use crate::terrain::resample::{Curve, Stretched};

/// Set in a cell's traits while it is an inherited river or a sink, whose height does not change.
pub const FROZEN: i32 = 1 << 15;

pub struct Grid<'a> {
    pub settings: &'a Settings,
    pub scale: Scale,
    pub region: Region,
    /// A pass reads the first of a pair and writes the second. Then they change places.
    pub heights: [Vec<i32>; 2],
    /// The rain gathered, over the length of the stream and the way that the cell drains.
    pub flows: [Vec<i32>; 2],
    /// What one pass adds to the height.
    pub uplifts: Vec<i32>,
    /// From the low bits up: how fast it erodes in 1/256, its rain, [`FROZEN`], and its minimum drop.
    pub traits: Vec<i32>,
    /// Four random bits for each direction, which hide the grid's directions.
    pub hashes: Vec<i32>,
    pub links: Vec<i32>,
    pub rivers: Vec<i32>,
    pub surfaces: Vec<i32>,
}

/// A cell before the simulation.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub height: i32,
    pub uplift: i32,
    /// From 0 to 255.
    pub roughness: i32,
    pub lake: i32,
    pub is_sink: bool,
    /// The link and the area code of an inherited river.
    pub claim: Option<(Link, i32)>,
    pub bank: i32,
    pub surface: i32,
}

impl Start {
    pub fn dry(height: i32, uplift: i32, roughness: i32) -> Self {
        Self {
            height,
            uplift,
            roughness,
            lake: 0,
            is_sink: false,
            claim: None,
            bank: NO_BANK,
            surface: height,
        }
    }
}

impl<'a> Grid<'a> {
    pub fn new(settings: &'a Settings, region: Region) -> Self {
        // The last vector of a row may run past its end.
        let array = || vec![0; region.samples() + 2 * ROW_STEP];
        Self {
            settings,
            scale: settings.scales[usize::from(region.level)],
            region,
            heights: [array(), array()],
            flows: [array(), array()],
            uplifts: array(),
            traits: array(),
            hashes: array(),
            links: array(),
            rivers: array(),
            surfaces: array(),
        }
    }

    pub fn width(&self) -> usize {
        self.region.width as usize
    }

    /// Gives every cell its hash in `hashes` and its rain in `traits`, for [`Grid::begin`] to take.
    pub fn load_hashes_and_rain(&mut self, rain: &Plane, vectors: Vectors) {
        let (region, key, width) = (self.region, self.settings.key, self.width());
        let columns: Vec<u32> = (region.x..).take(width).map(|x| half(key.column, x)).collect();
        let rain = Stretched::new(rain, region, width, Curve::Straight);
        for (index, z) in (region.z..).take(region.height as usize).enumerate() {
            let row = half(key.row, z) ^ level_salt(region.level);
            for (cell_hash, column) in self.hashes[index * width..].iter_mut().zip(&columns) {
                *cell_hash = join(*column, row) as i32;
            }
            rain.row(z, Curve::Straight, vectors, &mut self.traits[index * width..][..width]);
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

    #[inline]
    pub fn begin(&mut self, at: usize, start: Start) {
        let cell_hash = self.hashes[at];
        let rain = bound((self.traits[at] * USUAL_RAIN + (1 << 14)) >> 15, 3, 63);
        // Land that is barely above water rises slowly, or coasts would become square cliffs.
        let pace = bound((start.height - (start.lake << 17)) / (start.uplift >> 8).max(1), 32, 256);
        let min_drop = 2 + ((((cell_hash >> 8) & 15) * ((cell_hash >> 8) & 15)) >> 3);
        let place = [
            24 + ((((cell_hash >> 16) & 255) * 5) >> 4),
            24 + ((((cell_hash >> 24) & 255) * 5) >> 4),
        ];
        let own = Link::new(SINK, start.is_sink && start.lake > 0, place, start.lake);
        let (link, code) = start.claim.unwrap_or((own, 0));
        let frozen = if start.is_sink || start.claim.is_some() { FROZEN } else { 0 };
        self.heights[0][at] = start.height;
        self.flows[0][at] = SINK;
        self.uplifts[at] = scale(start.uplift, pace << 7) / self.settings.passes;
        self.traits[at] = pace | rain << 9 | frozen | min_drop << 16;
        self.hashes[at] = join(cell_hash as u32, GOLDEN_32) as i32;
        self.links[at] = link.0;
        self.rivers[at] = start.bank << 16 | code;
        self.surfaces[at] = start.surface & !255 | start.roughness;
    }
}

fn level_salt(level: u8) -> u32 {
    u32::from(level).wrapping_mul(GOLDEN_32)
}
