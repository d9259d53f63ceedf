//! Rivers. One ends at the sea, a large lake or a larger river, and begins up its largest tributary.

use super::landmark::{Landmark, cells_of, middle};
use super::reader::Reader;
use crate::math::coords::Region;
use crate::terrain::layers::AREA_SCALE;
use crate::terrain::planes::{AREA, FLOW, WATER_KIND, WET};
use crate::terrain::waters::WaterKind;
use crate::world::World;
use std::collections::HashSet;

/// In the order of the ids of `flow`.
const WAYS: [[i64; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// The fewest cells that a named river drains at its source, and its least and greatest length in cells.
const SOURCE_CELLS: f64 = 100.0;
const SHORTEST: usize = 20;
const LONGEST: usize = 1024;
/// A river keeps its name through a pool of up to this many cells.
const LARGEST_POOL: usize = 40;

type Cell = [i64; 2];

/// Every river that runs through some cells.
pub fn propose(world: &World, cells: Region) -> Vec<Landmark> {
    let km2 = SOURCE_CELLS * (1_u64 << (2 * cells.level)) as f64 / 1e6;
    let source = (km2.max(1.5 * world.generator().river_source.unwrap_or(0.0)) / AREA_SCALE) as i32;
    let [flow, areas, kinds, mut wet] =
        [FLOW, AREA, WATER_KIND, WET].map(|plane| Reader::new(world, plane, cells.level));
    let (mut land, mut seen, mut rivers) =
        (Drainage { flow, areas, kinds, source }, HashSet::new(), Vec::new());
    for cell in cells_of(cells) {
        if !land.is_river(cell) || seen.contains(&cell) {
            continue;
        }
        let below: Vec<Cell> = std::iter::successors(Some(cell), |it| land.downstream(*it))
            .take(LONGEST + 1)
            .collect();
        seen.extend(below.iter().copied());
        if below.len() > LONGEST {
            continue;
        }
        let mouth = below[below.len() - 1];
        let mut course: Vec<Cell> =
            std::iter::successors(Some(mouth), |it| land.upstream(*it)).take(LONGEST).collect();
        seen.extend(course.iter().copied());
        // In dry land, a valley may drain enough and hold no water.
        while course.pop_if(|it| wet.at(*it) > 0 && wet.at(*it) & 0xFF == 0).is_some() {}
        course.reverse();
        if course.len() >= SHORTEST {
            let river = Landmark::new(
                cells.level,
                course[course.len() / 2],
                course.len() as i64 / 2,
                "river",
                0,
            );
            rivers.push(Landmark {
                course: course.iter().map(|it| middle(cells.level, *it)).collect(),
                ..river
            });
        }
    }
    rivers
}

struct Drainage<'a> {
    flow: Reader<'a>,
    areas: Reader<'a>,
    kinds: Reader<'a>,
    /// The least stored area of a river.
    source: i32,
}

impl Drainage<'_> {
    fn is_river(&mut self, cell: Cell) -> bool {
        self.areas.at(cell) >= self.source
            && self.kinds.at(cell) != WaterKind::Sea as i32
            && !self.is_pool(cell)
    }

    /// Whether `flow` ends in a cell, as it does in a lake.
    fn is_pool(&mut self, cell: Cell) -> bool {
        let kind = self.kinds.at(cell);
        kind == WaterKind::Lake as i32 || kind != WaterKind::Sea as i32 && self.next(cell).is_none()
    }

    fn next(&mut self, cell @ [x, z]: Cell) -> Option<Cell> {
        WAYS.get(self.flow.at(cell) as usize).map(|[across, down]| [x + across, z + down])
    }

    /// The largest river into the pool that a cell is in, and the one out of it, if the pool is small.
    fn through(&mut self, cell: Cell) -> Option<[Cell; 2]> {
        let (mut pool, mut shore, mut next) = (vec![cell], Vec::new(), 0);
        while let Some(&at) = pool.get(next) {
            for other in beside(at) {
                match self.is_pool(other) {
                    true if !pool.contains(&other) => pool.push(other),
                    false if self.is_river(other) => shore.push((self.areas.at(other), other)),
                    _ => {}
                }
            }
            next += 1;
            (pool.len() <= LARGEST_POOL).then_some(())?;
        }
        let (into, others): (Vec<_>, Vec<_>) =
            shore.into_iter().partition(|it| self.next(it.1).is_some_and(|to| pool.contains(&to)));
        let inflow = into.into_iter().max()?;
        // Further down, the same river may touch the pool again, and is larger there.
        let outflow = others
            .into_iter()
            .filter(|it| it.0 > inflow.0 || it.0 == inflow.0 && self.tributary(it.1).is_none())
            .min()?;
        Some([inflow.1, outflow.1])
    }

    /// The next cell of the same river.
    fn downstream(&mut self, cell: Cell) -> Option<Cell> {
        let next = self.next(cell)?;
        let next = if self.is_pool(next) { self.through(next)?[1] } else { next };
        (self.is_river(next) && self.upstream(next) == Some(cell)).then_some(next)
    }

    fn upstream(&mut self, cell: Cell) -> Option<Cell> {
        let mut above = Vec::from_iter(self.tributary(cell));
        for other in beside(cell) {
            let passage = self.is_pool(other).then(|| self.through(other)).flatten();
            above.extend(passage.filter(|it| it[1] == cell).map(|it| it[0]));
        }
        above.into_iter().max_by_key(|it| (self.areas.at(*it), *it))
    }

    /// The largest river that flows straight into a cell.
    fn tributary(&mut self, cell: Cell) -> Option<Cell> {
        let flowing = |other: Cell| {
            (self.is_river(other) && self.next(other) == Some(cell))
                .then(|| (self.areas.at(other), other))
        };
        beside(cell).into_iter().filter_map(flowing).max().map(|it| it.1)
    }
}

fn beside([x, z]: Cell) -> [Cell; 8] {
    WAYS.map(|[across, down]| [x + across, z + down])
}
