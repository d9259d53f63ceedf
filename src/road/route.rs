//! Finds a road's way at a coarse level, and then again at finer ones, in a corridor around that.

use super::course::Course;
use super::ground::{Cell, CellMap, Ground, ReadSpots};
use super::{keys::RoadRule, search::Search};
use crate::graph::evaluate::Evaluator;
use crate::math::coords::Block;
use crate::math::disc::Ranked;
use std::sync::Arc;

const FINEST_LEVEL: u8 = 3;
/// Heights and bridges are read at this level, since level 0 would cost more than the search.
const SURVEY_LEVEL: u8 = 1;
/// The first search has at most about this many cells between the ends.
const CELLS_BETWEEN: u64 = 96;
const LEVELS_A_STEP: u8 = 2;
/// How many of the coarser cells a corridor reaches to each side.
const CORRIDOR: i64 = 2;

pub(super) struct Route {
    pub course: Arc<Course>,
    /// Its cells at the finest level, for other roads to join.
    way: Vec<Cell>,
}

/// The corners of the box that a road stays in, which only its ends decide.
pub(super) fn bounds([from, to]: [Block; 2]) -> [Block; 2] {
    let margin = margin(Ranked::new(from, to).whole_blocks()) as i64;
    [
        Block::new(from.x.min(to.x) - margin, from.z.min(to.z) - margin),
        Block::new(from.x.max(to.x) + margin, from.z.max(to.z) + margin),
    ]
}

/// How far a road of some length in a straight line may stray from the box of its ends.
pub(super) fn margin(length: u64) -> u64 {
    (length / 3).max(96)
}

impl Route {
    /// `joined` are roads that it should merge with where it goes their way.
    pub fn find(
        rule: &RoadRule,
        ends: [Block; 2],
        joined: &[&Self],
        source: Option<(ReadSpots, &Evaluator)>,
    ) -> Option<Self> {
        let (length, [low, high]) = (Ranked::new(ends[0], ends[1]).whole_blocks(), bounds(ends));
        // A short road has a coarse search too, since the finest level's slopes are rough.
        let mut levels = (FINEST_LEVEL + LEVELS_A_STEP..).step_by(LEVELS_A_STEP.into());
        let coarsest = levels.find(|level| length >> level <= CELLS_BETWEEN)?;
        let mut way: Vec<Cell> = Vec::new();
        for level in (FINEST_LEVEL..=coarsest).rev().step_by(LEVELS_A_STEP.into()) {
            let cell_of = |at: Block| [at.x >> level, at.z >> level];
            let (corridor, [first, last]) =
                ((level < coarsest).then(|| widened(&way)), [low, high].map(cell_of));
            // A cell at the edge of the box lies partly outside it.
            let is_allowed = |cell: Cell| {
                (0..2).all(|axis| first[axis] < cell[axis] && cell[axis] < last[axis])
                    && corridor
                        .as_ref()
                        .is_none_or(|it| it.contains_key(&cell.map(|it| it >> LEVELS_A_STEP)))
            };
            let shared = joined.iter().flat_map(|route| &route.way);
            let shared = shared.map(|cell| (cell.map(|it| it >> (level - FINEST_LEVEL)), ()));
            let search = Search {
                rule,
                ground: &mut Ground::new(level, source),
                ends: ends.map(cell_of),
                is_allowed: &is_allowed,
                shared: &shared.collect(),
                is_first: level == coarsest,
            };
            way = search.run()?;
        }
        let middle = |cell: &Cell| {
            Block::new(
                (2 * cell[0] + 1) << (FINEST_LEVEL - 1),
                (2 * cell[1] + 1) << (FINEST_LEVEL - 1),
            )
        };
        let inner = way.iter().map(middle).skip(1).rev().skip(1).rev();
        let corners: Vec<Block> = [ends[0]].into_iter().chain(inner).chain([ends[1]]).collect();
        Some(Self {
            course: Course::through(&corners, rule, &mut Ground::new(SURVEY_LEVEL, source))?.into(),
            way,
        })
    }
}

fn widened(way: &[Cell]) -> CellMap<()> {
    let square = |&[x, z]: &Cell| {
        (z - CORRIDOR..=z + CORRIDOR)
            .flat_map(move |z| (x - CORRIDOR..=x + CORRIDOR).map(move |x| ([x, z], ())))
    };
    way.iter().flat_map(square).collect()
}
