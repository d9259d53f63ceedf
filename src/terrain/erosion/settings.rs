//! The erosion simulation's parameters, and the list of steps that each level runs.

use super::cell::{USUAL_RAIN, area_code};
use crate::math::fixed::{sine, to_fixed, to_share};
use crate::math::hash::Key;
use crate::noise::{basis::Basis, octave::Octave};
use crate::terrain::keys::{Order, WorldFile};
use crate::terrain::{height_bounds::height_bounds, relief::Relief};
use bytemuck::{Pod, Zeroable};

pub const LEVELS: usize = 15;
/// A stream becomes a river, which finer levels inherit, at this length or this many cells drained.
pub const RIVER_LENGTH: i32 = 8;
pub const RIVER_RAIN: i32 = 32 * USUAL_RAIN;
/// At the coarsest level, every square of this many cells a side holds sea or a lake.
pub const BASIN: u32 = 64;
/// The passes of the fill and of the routing at the coarsest level. A basin's width would reach a
/// drain, but often not the lowest, and land would be filled up to a straight edge.
const ROOT_PASSES: u32 = 96;
pub const DROPLET_STEPS: u32 = 13;

/// By level: the metres of noise in mountains, noise as a share of the relief between cells, how
/// fast plains and mountains wear, and how fast slopes creep.
const SCALES: [[f64; 5]; LEVELS] = [
    [0.0; 5],
    [0.0; 5],
    [0.0; 5],
    [0.1, 0.08, 0.15, 0.15, 0.13],
    [0.3, 0.12, 0.25, 0.25, 0.2],
    [0.8, 0.2, 0.33, 0.33, 0.28],
    [2.0, 0.35, 0.65, 0.65, 0.2],
    [4.0, 0.4, 0.6, 0.6, 0.06],
    [8.0, 0.4, 1.1, 1.1, 0.03],
    [16.0, 0.4, 1.4, 1.4, 0.03],
    [30.0, 0.4, 1.4, 1.4, 0.03],
    [50.0, 0.4, 0.8, 1.3, 0.03],
    [80.0, 0.4, 0.4, 1.0, 0.03],
    [120.0, 0.4, 0.3, 0.5, 0.03],
    [200.0, 0.4, 0.25, 0.3, 0.03],
];

/// By level, in metres. Small streams are steeper than large ones even on the flattest plain.
const MIN_DROPS: [f64; LEVELS] =
    [0.0, 0.0, 0.0, 0.02, 0.06, 0.15, 0.24, 0.28, 0.31, 0.34, 0.38, 0.42, 0.5, 0.65, 1.0];

/// Cells drained, and that to the power of 0.7. `powf` would not give the same bits everywhere.
const STREAM_POWERS: [(f64, f64); 5] =
    [(1.0, 1.0), (5.0, 3.085), (28.0, 10.3), (160.0, 34.9), (1024.0, 128.0)];

/// In metres: the noise that all of a world's simulated levels add to its roughest land.
pub fn total_noise(world: &WorldFile) -> f64 {
    world.simulated_levels().map(|level| SCALES[usize::from(level)][0]).sum()
}

/// The noises of a level, by their index in [`Settings::noises`].
pub const BUMPS: usize = 0;
pub const COAST: usize = 1;
pub const COUNTRY: usize = 2;
/// In cells.
const PERIODS: [f64; 3] = [4.5, 8.0, 20.0];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Scale {
    /// How fast plains and mountains wear, in 1/256.
    pub paces: [i32; 2],
    pub noise: i32,
    /// Noise as a share of the relief between the parent's cells.
    pub grain: i32,
    pub creep: i32,
    /// About 1/24 of the least that land falls to its next cell.
    pub min_drop: i32,
    /// The least that water falls.
    pub level_drop: i32,
    /// The drop to a side neighbour at which uplift stops.
    pub steepest: i32,
    /// In 1/64, how much less than other cells a new river gets back of what it has lost.
    pub spared: i32,
    /// The drop to a side neighbour beyond which a slope crumbles.
    pub talus: i32,
    pub margin: u32,
    /// Whether the relief has detail that the parent lacked.
    pub gains_detail: u32,
}

/// The shader's `Params`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Settings {
    pub key: Key,
    /// The share of the drop that a stream cuts is the minimum of these lines over its rain.
    pub cut_rates: [i32; 4],
    pub cut_starts: [i32; 4],
    /// The share of what is worn away that comes back.
    pub uplift: i32,
    /// Under this height, a cell is open sea.
    pub sea_floor: i32,
    pub highest: i32,
    pub rain_level: u32,
    pub width_factor: i32,
    pub meanders: i32,
    /// The area code from which a stream holds water.
    pub source: i32,
    /// Of 65,536 cells of a river, how many become the outlet of a lake.
    pub lakes: i32,
    /// The relief's rounding, which must not be taken for new detail.
    pub min_detail: i32,
    pub padding: [u32; 3],
    pub scales: [Scale; LEVELS],
    pub noises: [Octave; 3],
}

/// What a level does after it has enlarged its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Wear {
        hydraulic: bool,
        thermal: bool,
    },
    /// Gives the land back the height that it has lost.
    RestoreMean,
    Shower(u32),
    /// Raises pits to their rims, with this many passes.
    Fill(u32),
    /// Chooses where each cell drains.
    Steer,
    /// Passes area and river size one cell downstream.
    Gather,
    /// Raises the ground beside water to its level, and sets the floors of the wear.
    Shores,
    /// Digs new lakes, and makes every lake end at ground of its own level.
    Lakes,
}

impl Step {
    /// How many cells away a cell's result can come from.
    pub fn reach(self) -> u32 {
        match self {
            Self::Shower(_) => DROPLET_STEPS + 3,
            Self::Fill(passes) => passes,
            Self::Lakes => 2,
            _ => 1,
        }
    }
}

pub fn steps(world: &WorldFile, level: u8) -> Vec<Step> {
    let table = &world.erosion;
    // The finest levels are hillsides, which need fewer passes.
    let is_root = level == *world.simulated_levels().end();
    let fewer =
        |passes: usize, halvings: u8| if is_root { passes } else { passes.div_ceil(1 << halvings) };
    let hydraulic = fewer(table.passes, u8::from(level <= 6) + u8::from(level <= 4));
    let thermal = fewer(table.thermal_passes, u8::from(level <= 6));
    let only = |hydraulic: bool, passes: usize| {
        vec![Step::Wear { hydraulic, thermal: !hydraulic }; passes]
    };
    let mut wear = match table.order {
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
    // The last pass of running water comes after it, to clear the pits that it leaves.
    if let Some(last) = wear.iter().rposition(|it| matches!(it, Step::Wear { hydraulic: true, .. }))
    {
        wear.insert(last, Step::RestoreMean);
    }
    let showers = if level < table.finest + 3 { table.droplets } else { 0 };
    // No parent lies further than a river's length from a drain, and a river moves up to four cells.
    let (fill, gathers) = if is_root {
        (ROOT_PASSES, ROOT_PASSES)
    } else {
        (2 * RIVER_LENGTH as u32 + 4, RIVER_LENGTH as u32)
    };
    let routing =
        [Step::Fill(fill), Step::Steer].into_iter().chain((0..gathers).map(|_| Step::Gather));
    std::iter::once(Step::Shores)
        .chain(wear)
        .chain((0..showers).map(Step::Shower))
        .chain(routing)
        .chain([Step::Lakes])
        .collect()
}

impl Settings {
    pub fn read(world: &WorldFile, seed: u64, relief: &Relief, rain_level: u8) -> Self {
        // Crumbling only ever approaches its limit, so that lies a little under the angle.
        let talus = 0.8 * sine(world.erosion.talus) / sine(90.0 - world.erosion.talus);
        let scales = std::array::from_fn(|level| {
            let [noise, grain, plains, mountains, creep] = SCALES[level];
            // The bare relief has no valleys yet, and would lose its summits to a faster start.
            let fastest = if level as u8 == *world.simulated_levels().end() { 0.7 } else { 2.0 };
            let drop = talus * f64::from(1 << level);
            // Over longer distances, real mountains are less steep.
            let steepest = (6..level).fold(drop, |drop, _| 0.8 * drop);
            Scale {
                paces: [plains, mountains].map(|pace| (256.0 * pace.min(fastest)) as i32),
                noise: to_fixed(noise),
                grain: to_share(grain),
                creep: to_share(creep),
                min_drop: to_fixed(MIN_DROPS[level] / 24.0),
                level_drop: 1 << level >> 1,
                steepest: to_fixed(steepest.min(4000.0)),
                // The streams of finer levels are the small ones, which should stay steep.
                spared: if level >= 7 { 60 } else { 0 },
                talus: to_fixed(drop.min(12_000.0)),
                margin: steps(world, level as u8).into_iter().map(Step::reach).sum(),
                gains_detail: (level as u8 + 1 >= relief.lattice_level).into(),
            }
        });
        // Stream power grows with the area, and can never cut the whole drop.
        let cut = |power: f64| {
            let power = 0.165 * world.erosion.strength * (power - 0.6);
            power / (1.0 + power)
        };
        let lines = std::array::from_fn::<_, 4, _>(|line| {
            let [(few, weak), (many, strong)] = [STREAM_POWERS[line], STREAM_POWERS[line + 1]];
            let rate = (cut(strong) - cut(weak)) / (many - few);
            (to_share(rate * 256.0 / f64::from(USUAL_RAIN)), to_share(cut(weak) - rate * few))
        });
        let noise_key = Key::new(seed, "erosion.noise");
        Self {
            key: Key::new(seed, "erosion.cell"),
            cut_rates: lines.map(|line| line.0),
            cut_starts: lines.map(|line| line.1),
            // Above 1 it counts a quarter, since what it adds grows with every pass.
            uplift: to_share(world.erosion.uplift.min(0.75 + world.erosion.uplift / 4.0)),
            sea_floor: sea_floor(world),
            highest: to_fixed((0.9 * height_bounds(world)[1]).min(10_000.0)),
            rain_level: rain_level.into(),
            width_factor: to_share(world.rivers.width * 0.256),
            meanders: to_share(world.rivers.meanders),
            // A km² is 61.035 cells of level 7.
            source: area_code((world.rivers.source * 61.035 * f64::from(USUAL_RAIN)) as i32, 7),
            lakes: (world.rivers.lakes * 100.0) as i32,
            padding: [0; 3],
            min_detail: to_fixed(world.continents.period.max(world.ranges.period) / 1e6),
            scales,
            noises: std::array::from_fn(|index| {
                Octave::new(noise_key, index as i64, Basis::Simplex, PERIODS[index], 0.0)
            }),
        }
    }
}

pub fn sea_floor(world: &WorldFile) -> i32 {
    -to_fixed((world.continents.depth / 8.0).min(60.0))
}
