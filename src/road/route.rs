//! Finds a road's way at a coarse level, and then again at finer ones, in a corridor around that.

use super::field::{Field, PATCH_BITS};
use super::ground::{Cell, CellMap, FINEST_LEVEL, Ground, Source};
use super::{keys::RoadRule, search::Search};
use crate::math::coords::{Block, Region};
use crate::math::disc::{Ranked, blocks_of, each_square, grown, overlap};

/// The first search has at most about this many cells between the ends.
const CELLS_BETWEEN: u64 = 96;
/// How many of the coarser cells a corridor reaches to each side.
const CORRIDOR: i64 = 2;

/// The cells that a road takes at one level.
pub(super) struct Route {
    level: u8,
    pub cells: Vec<Cell>,
}

/// The corners of the box that a road stays in, which only its ends decide.
pub(super) fn bounds([from, to]: [Block; 2]) -> [Block; 2] {
    let ends = [
        Block::new(from.x.min(to.x), from.z.min(to.z)),
        Block::new(from.x.max(to.x), from.z.max(to.z)),
    ];
    grown(ends, margin(Ranked::new(from, to).whole_blocks()) as u32)
}

/// How far a road of some length in a straight line may stray from the box of its ends.
pub(super) fn margin(length: u64) -> u64 {
    (length / 3).max(96)
}

/// One road to be routed. `joined` are those that it should merge with where it goes their way.
pub(super) struct Survey<'a> {
    pub rule: &'a RoadRule,
    pub ends: [Block; 2],
    pub bounds: [Block; 2],
    pub joined: Vec<&'a Route>,
    pub source: Source<'a>,
}

impl Survey<'_> {
    /// The first search. A short road has one too, since the finest level's slopes are rough.
    pub fn sketch(&self) -> Option<Route> {
        let length = Ranked::new(self.ends[0], self.ends[1]).whole_blocks();
        let mut levels = (FINEST_LEVEL + PATCH_BITS..).step_by(PATCH_BITS.into());
        let level = levels.find(|level| length >> level <= CELLS_BETWEEN)?;
        // Erosion has a margin, so one large piece of it takes less time than many small ones.
        if let Some((read, evaluator)) = self.source.filter(|it| it.1.graph.is_costly()) {
            let [first, last] = self.bounds.map(|at| Region::from_block(level, at, 1, 1));
            read(first.joined(last), evaluator);
        }
        self.search(level, None)
    }

    pub fn refine(&self, coarser: &Route) -> Option<Route> {
        let around =
            |cell: &Cell| each_square([-CORRIDOR, CORRIDOR].map(|by| cell.map(|it| it + by)));
        let corridor: Vec<Cell> = coarser.cells.iter().flat_map(around).collect();
        let finer = self.search(coarser.level - PATCH_BITS, Some(&corridor))?;
        if finer.level == FINEST_LEVEL { Some(finer) } else { self.refine(&finer) }
    }

    fn search(&self, level: u8, corridor: Option<&[Cell]>) -> Option<Route> {
        let cell_of = |at: Block| [at.x >> level, at.z >> level];
        let shared =
            self.joined.iter().flat_map(|route| route.cells_at(level)).map(|cell| (cell, ()));
        let field = Field::new(
            Ground::new(level, self.source),
            self.bounds.map(cell_of),
            corridor,
            shared.collect(),
        );
        let search = Search {
            rule: self.rule,
            field,
            ends: self.ends.map(cell_of),
            is_first: corridor.is_none(),
        };
        Some(Route { level, cells: search.run()? })
    }
}

impl Route {
    /// The cells of any level that it covers.
    fn cells_at(&self, level: u8) -> impl Iterator<Item = Cell> {
        let covered = move |cell: &Cell| {
            blocks_of([*cell; 2], 1 << self.level).map(|it| [it.x >> level, it.z >> level])
        };
        self.cells.iter().map(covered).flat_map(each_square)
    }

    /// Whether the road that is refined from it may touch a rectangle of blocks.
    pub fn may_touch(&self, blocks: [Block; 2]) -> bool {
        let wider = grown(blocks, ((CORRIDOR + 1) << self.level) as u32);
        self.cells.iter().any(|cell| overlap(blocks_of([*cell; 2], 1 << self.level), wider))
    }

    /// Whether two ways have more in common than the place that they both leave.
    pub fn runs_along(&self, other: &Self) -> bool {
        let theirs: CellMap<()> = other.cells_at(self.level).map(|cell| (cell, ())).collect();
        self.cells.iter().filter(|cell| theirs.contains_key(*cell)).count() > 2
    }

    /// The blocks in the middle of its cells, with a road's own ends in place of the first and the last.
    pub fn corners(&self, [from, to]: [Block; 2]) -> Vec<Block> {
        let middle = |cell: &Cell| cell.map(|it| (2 * it + 1) << (self.level - 1));
        let inner = self.cells.iter().map(middle).skip(1).rev().skip(1).rev();
        [from].into_iter().chain(inner.map(|[x, z]| Block::new(x, z))).chain([to]).collect()
    }
}
