//! Places structures. A cell holds at most one, which lies wholly inside it.

use super::block_grid::{Canvas, beside};
use super::blocks::{is_clear, is_solid};
use super::ground::{self, DIAMOND_SQUARE};
use super::keys::{MAX_BIOMES, WorldFile};
use super::land::Land;
use super::profile::{Column, Profile};
use super::structure_builder::{Limits, StructureBuilder};
use super::structure_designs::{DESIGNS, Design, Setting};
use crate::chunk::section::Structure;
use crate::kind::marker::Marker;
use crate::math::coords::{Block, Region};
use crate::math::fixed::to_fixed;
use crate::math::hash::{GOLDEN_32, Key, below, hash, join, pair};

/// How many places in its cell a structure tries.
const ATTEMPTS: u32 = 4;
/// Under a structure on the surface, the ground may rise or fall by this many blocks.
const UNEVENNESS: i32 = 12;
/// The minimum distance from a structure to its cell's edge. It covers the rounding of its bounds.
const INSET: i32 = DIAMOND_SQUARE + 2;

pub struct Structures {
    key: Key,
    /// For each biome, the running sum of its chances, in fixed point.
    thresholds: [[i32; DESIGNS.len()]; MAX_BIOMES],
    likeliest: i32,
}

/// One structure in its place.
#[derive(Clone, Copy)]
pub struct Site {
    design: &'static Design,
    /// The block at 0, 0 of the design.
    foot: Block,
    hash: u32,
}

impl Structures {
    pub fn read(world: &WorldFile, seed: u64) -> Self {
        let mut thresholds = [[0; DESIGNS.len()]; MAX_BIOMES];
        for (_, biome) in world.biomes.iter() {
            let mut sum = 0;
            thresholds[usize::from(biome.id)] = DESIGNS.each_ref().map(|design| {
                sum += to_fixed((design.chance)(&biome.structures) * world.structures.frequency);
                sum
            });
        }
        let likeliest = thresholds.as_flattened().iter().copied().max().unwrap_or(0);
        Self { key: Key::new(seed, "structures"), thresholds, likeliest }
    }

    /// The sites of the cells from `first` to `last`, row by row.
    pub fn sites(&self, params: &Land, first: [i64; 2], last: [i64; 2]) -> Vec<Site> {
        let cells = (first[1]..=last[1]).flat_map(|z| (first[0]..=last[0]).map(move |x| [x, z]));
        cells.filter_map(|cell| self.site(params, cell)).collect()
    }

    /// The sites whose bounds overlap a region of level 0.
    pub fn sites_over(&self, params: &Land, region: Region) -> Vec<Site> {
        let last =
            [region.x + i64::from(region.width) - 1, region.z + i64::from(region.height) - 1];
        let cell = |block: [i64; 2]| block.map(|it| it >> params.fields.cell_bits);
        let mut sites = self.sites(params, cell([region.x, region.z]), cell(last));
        sites.retain(|site| site.bounds().intersection(&region).is_some());
        sites
    }

    fn site(&self, params: &Land, cell: [i64; 2]) -> Option<Site> {
        let hash = hash(self.key, cell[0], cell[1]);
        // Most cells fail here, before their biome has to be computed.
        let draw = Some(pair(hash)[0]).filter(|draw| *draw < self.likeliest)?;
        let thresholds = &self.thresholds[usize::from(params.cell_biome(cell))];
        let design = &DESIGNS[thresholds.iter().position(|sum| draw < *sum)?];
        (1..=ATTEMPTS).find_map(|attempt| {
            let hash = join(hash, attempt.wrapping_mul(GOLDEN_32));
            Some(Site { design, foot: try_place(params, design, cell, hash)?, hash })
        })
    }
}

fn try_place(params: &Land, design: &Design, cell: [i64; 2], hash: u32) -> Option<Block> {
    let (size, Limits { reach, up, down }) = (params.fields.cell_size(), design.limits);
    let [left, top] = cell.map(|index| index << params.fields.cell_bits);
    let within = |draw: u32, before: i32, after: i32| {
        before + INSET + below(draw, (size - before - after - 2 * INSET) as u32) as i32
    };
    let x = left + i64::from(within(hash, reach, reach));
    let at = |across: i32, y: i32| Block::new(x + i64::from(across), top + i64::from(y));
    let block = |across, y| ground::sample(params, at(across, y).x, at(across, y).z).block;
    let y = within(hash << 16, up, down);
    match design.setting {
        Setting::Sky => {
            let rim = [(0, 0), (-reach, 0), (reach, 0), (0, -up), (0, down)];
            rim.iter().all(|(across, drop)| is_clear(block(*across, y + drop))).then(|| at(0, y))
        }
        Setting::Rock => [-reach / 2, 0, reach / 2]
            .iter()
            .all(|across| is_solid(block(*across, y + down)) && is_solid(block(*across, y - up)))
            .then(|| at(0, y)),
        Setting::Surface => {
            let surface = |across: i32| {
                let x = at(across, 0).x;
                let profile = Profile::at(params, &Column::new(params, x), x, cell[1]);
                let is_open = profile.shore < 0
                    && is_clear(block(across, profile.top - 1))
                    && !is_solid(block(across, profile.top - up));
                (is_open && is_solid(block(across, profile.top))).then_some(profile.top)
            };
            let y = surface(0).filter(|y| *y > up + INSET)?;
            let is_even =
                |across: &i32| surface(*across).is_some_and(|it| (it - y).abs() <= UNEVENNESS);
            [-reach, -reach / 2, reach / 2, reach].iter().all(is_even).then(|| at(0, y - 1))
        }
    }
}

impl Site {
    /// The blocks that it may change, grown by one and rounded out to whole diamond squares.
    pub fn bounds(&self) -> Region {
        let Limits { reach, up, down } = self.design.limits;
        let (first, last) =
            (beside(self.foot, -reach - 1, up + 1), beside(self.foot, reach + 1, -down - 1));
        let square = i64::from(DIAMOND_SQUARE);
        let (x, z) = (first.x & -square, first.z & -square);
        let length = |from: i64, to: i64| ((to & -square) + square - from) as u32;
        Region::new(0, x, z, length(x, last.x), length(z, last.z))
    }

    /// Draws it on the ground within its bounds.
    pub fn build(&self, params: &Land) -> Canvas {
        let mut builder = StructureBuilder::new(
            Canvas::ground(params, self.bounds()),
            self.design.limits,
            self.foot,
            self.hash,
        );
        (self.design.build)(&mut builder);
        builder.canvas
    }

    pub fn marker(&self) -> Marker {
        let Design { name, limits: Limits { reach, up, down }, setting, .. } = *self.design;
        let rise = if setting == Setting::Sky { 0 } else { up / 3 };
        let radius = (reach.pow(2) + (up - rise).max(down + rise).pow(2)).isqrt() as u32 + 1;
        Marker { name, at: beside(self.foot, 0, rise), radius }
    }

    pub fn structure(&self) -> Structure {
        let (Marker { name, at, .. }, bounds) = (self.marker(), self.bounds());
        Structure {
            name,
            at,
            from: Block::new(bounds.x, bounds.z),
            size: [bounds.width, bounds.height],
        }
    }
}
