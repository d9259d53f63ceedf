//! Rivers. One ends at the sea, a lake or a larger river, and begins up its largest tributary.

use super::{Landmark, cells_of, middle, reader::Reader};
use crate::math::coords::Region;
use crate::terrain::layers::AREA_SCALE;
use crate::terrain::planes::{AREA, FLOW, WATER_KIND};
use crate::terrain::waters::WaterKind;
use crate::world::World;
use std::collections::HashSet;

/// In the order of the ids of `flow`.
const WAYS: [[i64; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// The fewest cells that a named river drains at its source, and its least and greatest length in cells.
const SOURCE_CELLS: f64 = 100.0;
const SHORTEST: usize = 20;
const LONGEST: usize = 1024;

type Cell = [i64; 2];

/// Every river that runs through some cells.
pub fn propose(world: &World, cells: Region) -> Vec<Landmark> {
    let km2 = SOURCE_CELLS * (1_u64 << (2 * cells.level)) as f64 / 1e6;
    let source = (km2.max(1.5 * world.generator().river_source.unwrap_or(0.0)) / AREA_SCALE) as i32;
    let [flow, areas, kinds] =
        [FLOW, AREA, WATER_KIND].map(|plane| Reader::new(world, plane, cells.level));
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
            && ![WaterKind::Sea as i32, WaterKind::Lake as i32].contains(&self.kinds.at(cell))
    }

    fn next(&mut self, cell @ [x, z]: Cell) -> Option<Cell> {
        WAYS.get(self.flow.at(cell) as usize).map(|[across, down]| [x + across, z + down])
    }

    /// The next cell of the same river.
    fn downstream(&mut self, cell: Cell) -> Option<Cell> {
        self.next(cell).filter(|next| self.is_river(*next) && self.upstream(*next) == Some(cell))
    }

    fn upstream(&mut self, cell @ [x, z]: Cell) -> Option<Cell> {
        let tributary = |[across, down]: Cell| {
            let other = [x + across, z + down];
            (self.is_river(other) && self.next(other) == Some(cell))
                .then(|| (self.areas.at(other), other))
        };
        WAYS.into_iter().filter_map(tributary).max().map(|it| it.1)
    }
}
