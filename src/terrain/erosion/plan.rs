//! Turns a level's erosion steps into GPU passes.

use super::settings::{BASIN, Step};
use super::upsample::PARENT_MARGIN;
use crate::graph::stage::{Pass, Plan, Program};
use crate::math::coords::Region;
use crate::terrain::program::{pass, program};

pub static PROGRAM: Program = program!(
    "erosion",
    [
        "terrain/erosion/cell",
        "terrain/erosion/grid",
        "terrain/erosion/coarsest_level",
        "terrain/erosion/parents",
        "terrain/erosion/river_course",
        "terrain/erosion/inherit_rivers",
        "terrain/erosion/upsample",
        "terrain/erosion/stencil",
        "terrain/erosion/wear",
        "terrain/erosion/routing",
        "terrain/erosion/lakes",
        "terrain/erosion/droplets"
    ],
    &[
        "basins",
        "start_from_relief",
        "nodes",
        "reaches",
        "start_from_parent",
        "raise_shores",
        "wear",
        "restore_mean",
        "flood",
        "drain",
        "settle",
        "steer",
        "gather",
        "clear_changes",
        "run_droplets",
        "apply_changes",
        "dig_lakes",
        "keep"
    ]
);

/// Arrays in the scratch, each of a word for every cell.
const ARRAYS: u32 = 14;
/// The words that follow them for each parent.
const PARENT_WORDS: u32 = 6;
// A pass's argument holds its inset in the low bits, then these, then a shower's number.
const SECOND_HEIGHTS: u32 = 1 << 12;
const SECOND_FLOWS: u32 = 1 << 13;
const HYDRAULIC: u32 = 1 << 14;
const THERMAL: u32 = 1 << 15;
const SECOND_DEBTS: u32 = 1 << 16;
const SHOWER_SHIFT: u32 = 17;

/// A number that tells steps apart, for digests.
pub fn code(step: Step) -> u64 {
    match step {
        Step::Wear { hydraulic, thermal } => u64::from(hydraulic) + 2 * u64::from(thermal),
        Step::Shower(_) => 4,
        Step::Steer => 5,
        Step::Gather => 6,
        Step::Shores => 7,
        Step::Lakes => 8,
        Step::RestoreMean => 9,
        Step::Fill(passes) => 10 + u64::from(passes),
    }
}

struct Planner {
    cells: Region,
    inset: u32,
    /// Which of each pair of arrays is read.
    turns: u32,
    passes: Vec<Pass>,
}

impl Planner {
    fn add(&mut self, entry: &'static str, reach: u32, flags: u32, swaps: u32) {
        self.inset += reach;
        let invocations =
            (self.cells.width - 2 * self.inset) * (self.cells.height - 2 * self.inset);
        self.passes.push(Pass { entry, invocations, argument: self.inset | self.turns | flags });
        self.turns ^= swaps;
    }
}

pub fn plan(region: Region, margin: u32, is_root: bool, steps: &[Step]) -> Plan {
    let cells = region.grown(margin);
    let over = |side: u32, extra: u32| (cells.width / side + extra) * (cells.height / side + extra);
    let parents = over(2, 2 * PARENT_MARGIN + 1);
    let passes = if is_root {
        vec![pass("basins", over(BASIN, 2))]
    } else {
        vec![pass("nodes", parents), pass("reaches", parents)]
    };
    let mut planner = Planner { cells, inset: 0, turns: 0, passes };
    planner.add(if is_root { "start_from_relief" } else { "start_from_parent" }, 0, 0, 0);
    for &step in steps {
        match step {
            Step::Wear { hydraulic, thermal } => {
                let flags = u32::from(hydraulic) * HYDRAULIC + u32::from(thermal) * THERMAL;
                planner.add("wear", 1, flags, SECOND_HEIGHTS | SECOND_FLOWS | SECOND_DEBTS);
            }
            Step::Shower(number) => {
                planner.add("clear_changes", 0, 0, 0);
                planner.add("run_droplets", 0, number << SHOWER_SHIFT, 0);
                planner.add("apply_changes", step.reach(), 0, SECOND_HEIGHTS);
            }
            Step::Fill(passes) => {
                planner.add("flood", 0, 0, 0);
                (0..passes).for_each(|_| planner.add("drain", 1, 0, SECOND_FLOWS));
                planner.add("settle", 0, 0, 0);
            }
            Step::Steer => planner.add("steer", 1, 0, 0),
            Step::Gather => planner.add("gather", 1, 0, SECOND_FLOWS | SECOND_DEBTS),
            Step::Shores => planner.add("raise_shores", 1, 0, 0),
            Step::RestoreMean => planner.add("restore_mean", 1, 0, 0),
            // The pass that keeps the results also closes the lakes' rims.
            Step::Lakes => {
                planner.add("dig_lakes", 1, 0, 0);
                planner.add("keep", 1, 0, 0);
            }
        }
    }
    let scratch_words = ARRAYS * cells.samples() as u32 + PARENT_WORDS * parents;
    Plan { scratch_words, passes: planner.passes }
}
