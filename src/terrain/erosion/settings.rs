//! The erosion simulation's parameters, and the list of steps that each level runs.

use super::cell::USUAL_RAIN;
use crate::math::curves::UNIT;
use crate::math::fixed::{sine, to_fixed, to_share};
use crate::math::hash::Key;
use crate::noise::{basis::Basis, octave::Octave};
use crate::terrain::keys::{self, Order, WorldFile};
use crate::terrain::{height_bounds::height_bounds, relief::Relief};
use bytemuck::{Pod, Zeroable};

pub const LEVELS: usize = 15;
/// A stream becomes a river, which finer levels inherit, at this length or this many cells drained.
pub const RIVER_LENGTH: i32 = 12;
pub const RIVER_RAIN: i32 = 64 * USUAL_RAIN;
/// At the coarsest level, every square of this many cells a side holds sea or a lake.
pub const BASIN: u32 = 64;
/// The passes of each fill and of the routing at the coarsest level. A basin's width would reach a
/// drain, but often not the lowest, and land would be filled up to a straight edge.
const ROOT_PASSES: u32 = 96;
/// Trimming more cells would shorten real rivers visibly from one level to the next.
const LONGEST_SPUR: u32 = 3;
pub const DROPLET_STEPS: u32 = 13;

/// By level, for the most mountainous land: noise and uplift in metres, and the share of its height
/// that land loses on entering the level. That takes back what the level's ridges will add on average.
const SCALES: [(f64, f64, f64); LEVELS] = [
    (0.0, 0.0, 0.0),
    (0.0, 0.0, 0.0),
    (0.0, 0.0, 0.0),
    (0.4, 1.2, -0.003),
    (1.0, 3.4, -0.006),
    (2.5, 10.0, -0.012),
    (6.0, 26.0, -0.018),
    (13.0, 69.0, -0.018),
    (29.0, 181.0, 0.01),
    (60.0, 400.0, 0.073),
    (112.0, 600.0, 0.11),
    (175.0, 600.0, 0.135),
    (212.0, 400.0, 0.02),
    (225.0, 250.0, -0.14),
    (225.0, 150.0, 0.0),
];

/// In metres: the noise that all of a world's simulated levels add to its roughest land.
pub fn total_noise(world: &WorldFile) -> f64 {
    let keys::Erosion { finest, coarsest, .. } = world.erosion;
    SCALES.iter().take(coarsest as usize + 1).skip(finest as usize).map(|scale| scale.0).sum()
}

/// The noises of a level, by their index in [`Settings::noises`].
pub const WARPS: [usize; 2] = [0, 1];
pub const BUMPS: usize = 2;
pub const COAST: usize = 3;
pub const MEANDERS: [usize; 2] = [4, 5];
pub const COUNTRY: usize = 6;
/// In cells; those of the meanders in the parent's.
const PERIODS: [f64; 7] = [6.0, 6.0, 4.5, 8.0, 1.9, 1.9, 20.0];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Scale {
    pub noise: i32,
    pub uplift: i32,
    /// The share of a parent's height that is kept.
    pub kept: i32,
    /// The drop to a side neighbour beyond which a slope crumbles.
    pub talus: i32,
    pub margin: u32,
    /// Whether the relief has detail that the parent lacked.
    pub gains_detail: u32,
    pub padding: [u32; 2],
}

/// The shader's `Params`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Settings {
    pub key: Key,
    /// The share of the drop that a stream cuts is the minimum of these lines over its rain.
    pub cut_rates: [i32; 4],
    pub cut_starts: [i32; 4],
    pub passes: i32,
    /// Under this height, a cell is open sea.
    pub sea_floor: i32,
    pub highest: i32,
    pub rain_level: u32,
    pub width_factor: i32,
    pub meanders: i32,
    pub creep: i32,
    /// The relief's rounding, which must not be taken for new detail.
    pub min_detail: i32,
    pub scales: [Scale; LEVELS],
    pub noises: [Octave; 7],
}

/// What a level does after it has enlarged its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Wear {
        hydraulic: bool,
        thermal: bool,
    },
    Shower(u32),
    /// Raises pits to their rims, with this many passes.
    Fill(u32),
    /// Chooses where each cell drains.
    Steer,
    /// Passes area and river size one cell downstream, and lake levels one upstream. With `trims`,
    /// it also dries one cell of each spur.
    Gather {
        trims: bool,
    },
}

impl Step {
    /// How many cells away a cell's result can come from.
    pub fn reach(self) -> u32 {
        match self {
            Self::Wear { .. } | Self::Steer | Self::Gather { .. } => 1,
            Self::Shower(_) => DROPLET_STEPS + 3,
            Self::Fill(passes) => passes,
        }
    }
}

pub fn steps(table: &keys::Erosion, level: u8) -> Vec<Step> {
    let (hydraulic, thermal) = (table.passes, table.thermal_passes);
    let only = |hydraulic: bool, passes: usize| {
        vec![Step::Wear { hydraulic, thermal: !hydraulic }; passes]
    };
    let wear = match table.order {
        Order::HydraulicFirst => [only(true, hydraulic), only(false, thermal)].concat(),
        Order::ThermalFirst => [only(false, thermal), only(true, hydraulic)].concat(),
        Order::Alternate => {
            // The rarer kind is spread evenly among the other, and has its last turn at the end.
            let turns = hydraulic.max(thermal);
            let takes =
                |turn: usize, passes: usize| (turn + 1) * passes / turns > turn * passes / turns;
            (0..turns)
                .map(|turn| Step::Wear {
                    hydraulic: takes(turn, hydraulic),
                    thermal: takes(turn, thermal),
                })
                .collect()
        }
    };
    let showers = if level < table.finest + 3 { table.droplets } else { 0 };
    let is_root = level == table.coarsest;
    // No parent lies further than a river's length from a drain, and a river moves up to four cells.
    let (fill, gathers) = if is_root {
        (ROOT_PASSES, ROOT_PASSES)
    } else {
        (2 * RIVER_LENGTH as u32 + 4, RIVER_LENGTH as u32)
    };
    let first_fill = is_root.then_some(Step::Fill(ROOT_PASSES));
    let routing = [Step::Fill(fill), Step::Steer]
        .into_iter()
        .chain((0..gathers).map(|turn| Step::Gather { trims: turn < LONGEST_SPUR }));
    first_fill
        .into_iter()
        .chain(wear)
        .chain((0..showers).map(Step::Shower))
        .chain(routing)
        .collect()
}

impl Settings {
    pub fn read(world: &WorldFile, seed: u64, relief: &Relief, rain_level: u8) -> Self {
        // Crumbling only ever approaches its limit, so that lies a little under the angle.
        let talus = 0.8 * sine(world.erosion.talus) / sine(90.0 - world.erosion.talus);
        let effort = world.erosion.uplift * (world.erosion.passes as f64 / 32.0).min(1.0);
        let scales = std::array::from_fn(|level| {
            let (noise, uplift, loss) = SCALES[level];
            Scale {
                noise: to_fixed(noise),
                uplift: to_fixed(uplift * effort),
                kept: to_share(1.0 - loss * effort),
                talus: to_fixed((talus * f64::from(1 << level)).min(12_000.0)),
                margin: steps(&world.erosion, level as u8).into_iter().map(Step::reach).sum(),
                gains_detail: (level as u8 + 1 >= relief.lattice_level).into(),
                padding: [0; 2],
            }
        });
        // Stream power grows with the root of the area, and can never cut the whole drop.
        let cut = |cells: f64| {
            let power = 0.15 * world.erosion.strength * (cells.sqrt() - 0.75);
            power / (1.0 + power)
        };
        let lines = [[1.0, 5.0], [5.0, 28.0], [28.0, 160.0], [160.0, 1024.0]].map(|[few, many]| {
            let rate = (cut(many) - cut(few)) / (many - few);
            (to_share(rate * 256.0 / f64::from(USUAL_RAIN)), to_share(cut(few) - rate * few))
        });
        let noise_key = Key::new(seed, "erosion.noise");
        Self {
            key: Key::new(seed, "erosion.cell"),
            cut_rates: lines.map(|line| line.0),
            cut_starts: lines.map(|line| line.1),
            passes: (world.erosion.passes as i32).max(1),
            sea_floor: -to_fixed((world.continents.depth / 8.0).min(60.0)),
            highest: to_fixed((0.9 * height_bounds(world)[1]).min(10_000.0)),
            rain_level: rain_level.into(),
            width_factor: to_share(world.rivers.width * 0.256),
            meanders: to_share(world.rivers.meanders),
            creep: 40 * UNIT / 256 / 256,
            min_detail: to_fixed(world.continents.period.max(world.ranges.period) / 1e6),
            scales,
            noises: std::array::from_fn(|index| {
                Octave::new(noise_key, index as i64, Basis::Simplex, PERIODS[index], 0.0)
            }),
        }
    }
}
