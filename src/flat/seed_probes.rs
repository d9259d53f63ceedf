//! The GPU's part of a seed search: cheap biome counts that rule most seeds out.
//! Each invocation tests one seed.

use super::field::{CLIMATE_SALT, CellField};
use super::presence::Cells;
use crate::graph::stage::Program;
use crate::graph::stage::shaders;
use crate::kind::seed_filter::{Demand, MAX_QUOTAS, Quota};
use crate::math::coords::{Region, sample_block};
use crate::math::disc::Disc;
use crate::math::hash::{hash_bytes, words};
use crate::noise::voronoi::{SITE_SALT, WARP_SALT};
use crate::rules::MAX_RULES;
use bytemuck::{Pod, Zeroable};

pub static PROGRAM: Program = Program {
    name: "flat_probes",
    sources: shaders![
        "math/hash",
        "math/int64",
        "math/fixed",
        "math/coords",
        "math/hash_key",
        "noise/value",
        "noise/voronoi",
        "flat/rules",
        "flat/seed_probes"
    ],
    entries: &["filter_seeds"],
};

/// The most loop iterations in one invocation. Probes that do not fit are left to the CPU.
const MAX_TURNS: u64 = 30_000;
/// Squared distances then fit 31 bits.
const MAX_RADIUS: u64 = 32_767;
/// A biome that must be absent is looked for this many samples out.
const ABSENCE_RADIUS: u64 = 16;

/// Counts the cells or samples of a disc around the origin that have a biome.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Probe {
    pub counts_cells: u32,
    pub level: u32,
    /// The first index on each axis, and how many there are.
    pub first: i32,
    pub side: u32,
    pub squared_radius: i32,
    pub biome: i32,
    pub min: u32,
    pub max: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    pub warp_salt: [u32; 2],
    pub site_salt: [u32; 2],
    pub climate_salt: [u32; 2],
    pub cell_size: u32,
    pub warp_period: u32,
    pub climate_period: u32,
    pub warp_reach: i32,
    pub site_reach: i32,
    pub rule_count: u32,
    pub probe_count: u32,
    pub padding: u32,
    pub more_padding: [u32; 2],
    pub probes: [Probe; MAX_QUOTAS],
    pub rules: [[u32; 4]; MAX_RULES],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    pub first_seed: [u32; 2],
    pub padding: [u32; 2],
    pub more_padding: [[u32; 4]; 7],
}

impl Params {
    pub fn new(field: &CellField, by_cells: &[(Quota, Cells)], others: &[Quota]) -> Box<Self> {
        let (voronoi, salt) = (&field.voronoi, |name: &str| words(hash_bytes(name.as_bytes())));
        let mut params = Box::new(Self {
            warp_salt: salt(WARP_SALT),
            site_salt: salt(SITE_SALT),
            climate_salt: salt(CLIMATE_SALT),
            cell_size: voronoi.cell_size,
            warp_period: voronoi.warp_period,
            climate_period: field.climate_period,
            warp_reach: voronoi.warp_reach,
            site_reach: voronoi.site_reach,
            rule_count: field.rules.len() as u32,
            rules: field.packed_rules(),
            ..Self::zeroed()
        });
        let wanted = by_cells.iter().filter(|it| it.0.demand == Demand::Present);
        let of_cells = wanted.filter_map(|(quota, cells)| Probe::of_cells(quota.biome, cells));
        let quotas = by_cells.iter().map(|it| &it.0).chain(others);
        let of_samples = quotas.filter_map(|it| Probe::of_samples(it, voronoi.cell_size));
        let mut probes: Vec<Probe> = of_cells.chain(of_samples).collect();
        probes.sort_by_key(|probe| probe.side);
        // A software adapter runs each loop's body once more to end it, with the loops inside.
        let step_turns = u64::from(params.rule_count) + 2;
        let turns_of = |steps: u64| 1 + (steps + 2) * step_turns;
        let mut turns = turns_of(0);
        for probe in probes {
            turns += turns_of(u64::from(probe.side) * u64::from(probe.side.div_ceil(4)));
            if turns <= MAX_TURNS {
                params.probes[params.probe_count as usize] = probe;
                params.probe_count += 1;
            }
        }
        params
    }

    pub fn admits(&self, field: &CellField) -> bool {
        let passes = |probe: &Probe| (probe.min..=probe.max).contains(&probe.count(field));
        self.probes[..self.probe_count as usize].iter().all(passes)
    }
}

impl Probe {
    fn of_cells(biome: u8, cells: &Cells) -> Option<Self> {
        (cells.radius as u64 <= MAX_RADIUS).then(|| Self {
            counts_cells: 1,
            level: 0,
            first: cells.indices.start as i32,
            side: (cells.indices.end - cells.indices.start) as u32,
            squared_radius: cells.radius.pow(2) as i32,
            biome: biome.into(),
            min: 1,
            max: u32::MAX,
        })
    }

    fn of_samples(quota: &Quota, cell_size: u32) -> Option<Self> {
        let (disc, [min, max]) = match quota.demand {
            Demand::Present => return None,
            Demand::Between(min, max) => (quota.disc, [min, max]),
            Demand::Absent => {
                // Every sample is a block, so any level is a part of level 0.
                let level = Some(quota.disc.level).filter(|it| *it > 0);
                let level = level.unwrap_or(cell_size.ilog2() as u8);
                let radius = quota.disc.radius.min(ABSENCE_RADIUS << level).min(MAX_RADIUS);
                (Disc { level, radius, ..quota.disc }, [0, 0])
            }
        };
        let Region { x, width, .. } = disc.bounds();
        (disc.radius <= MAX_RADIUS && width > 0).then(|| Self {
            counts_cells: 0,
            level: disc.level.into(),
            first: x as i32,
            side: width,
            squared_radius: disc.radius.pow(2) as i32,
            biome: quota.biome.into(),
            min: min as u32,
            max: max as u32,
        })
    }

    fn count(&self, field: &CellField) -> u32 {
        let (size, counts_cells) = (field.voronoi.cell_size, self.counts_cells != 0);
        let place = |index: i64| match counts_cells {
            true => index * i64::from(size) + i64::from(size / 2),
            false => sample_block(index, self.level as u8, size),
        };
        let has_biome = |at: &Region| {
            let (x, z) = (place(at.x), place(at.z));
            let cell = if counts_cells { [at.x, at.z] } else { field.voronoi.cell_at(x, z) };
            x * x + z * z <= self.squared_radius.into() && field.cell_value(cell) == self.biome
        };
        let square = Region::new(0, self.first.into(), self.first.into(), self.side, self.side);
        square.pieces(1).filter(has_biome).count() as u32
    }
}
