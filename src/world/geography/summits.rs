//! Summits: the highest ground for some way around.

use super::landmark::{Landmark, cells_of};
use super::reader::read;
use crate::graph::stage::Kernel;
use crate::math::coords::{Block, Region};
use crate::math::fixed::{ONE, from_fixed};
use crate::terrain::planes::HEIGHT;
use crate::world::World;
use std::cmp::Reverse;

/// No sample this near is higher.
const ISOLATION: u32 = 7;
/// It stands this far over the mean of the land around it.
const LEAST_RISE: i64 = 20 * ONE as i64;
/// Lower ones are hills, in metres.
const MOUNTAIN: f64 = 600.0;
/// How many samples each finer level may move it, and how far all of them can together.
const CLIMB: u32 = 4;
pub const DRIFT: u32 = CLIMB + 2;

pub fn propose(world: &World, cells: Region) -> Option<Landmark> {
    let heights = read(world, HEIGHT, cells.grown(ISOLATION));
    let around = |[x, z]: [i64; 2], reach: u32| {
        cells_of(Region::new(cells.level, x, z, 1, 1).grown(reach)).map(|[x, z]| heights.at(x, z))
    };
    let is_top =
        |cell @ [x, z]: [i64; 2], reach: u32| around(cell, reach).all(|it| it <= heights.at(x, z));
    let mut tops: Vec<[i64; 2]> =
        cells_of(cells).filter(|it| heights.at(it[0], it[1]) > 0 && is_top(*it, 1)).collect();
    tops.sort_by_key(|&[x, z]| Reverse(heights.at(x, z)));
    tops.into_iter().find_map(|cell| {
        let height = i64::from(heights.at(cell[0], cell[1]));
        let mean = || {
            around(cell, ISOLATION).map(|it| i64::from(it.max(0))).sum::<i64>()
                / i64::from(2 * ISOLATION + 1).pow(2)
        };
        (is_top(cell, ISOLATION) && height - mean() >= LEAST_RISE)
            .then(|| Landmark::new(cells.level, cell, ISOLATION.into(), "summit", height))
    })
}

/// A proposal of some level, followed down to its highest block.
pub fn climbed(world: &World, level: u8, proposal: Landmark) -> Landmark {
    let (mut cell, mut height) = ([proposal.at.x >> level, proposal.at.z >> level], 0);
    for level in (0..level).rev() {
        let around = Region::new(level, 2 * cell[0], 2 * cell[1], 2, 2).grown(CLIMB);
        let heights = world.evaluator().plane(HEIGHT.over(around), Kernel::Tuned);
        (height, cell) =
            cells_of(around).map(|it| (heights.at(it[0], it[1]), it)).max().unwrap_or_default();
    }
    let usual = if from_fixed(height) < MOUNTAIN { "a low summit" } else { proposal.usual };
    Landmark {
        at: Block::new(cell[0], cell[1]),
        height: Some(from_fixed(height)),
        usual,
        ..proposal
    }
}
