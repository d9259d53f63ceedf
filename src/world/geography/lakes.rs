//! Lakes: whole bodies of still water. Each belongs to the square that holds its most open point.

use super::landmark::{Landmark, cells_of};
use super::reader::Reader;
use crate::math::coords::Region;
use crate::math::direction::{between, length};
use crate::terrain::{planes::WATER_KIND, waters::WaterKind};
use crate::world::World;
use std::collections::HashSet;

/// In samples. A larger one is left to a coarser tier, and a smaller one to a finer.
const LARGEST: usize = 2048;
const SMALLEST: usize = 96;
/// The finest tier takes all from this size.
const FINEST_LEVEL: u8 = 6;
const POND: usize = 12;

type Cell = [i64; 2];
type Cells = HashSet<Cell, hashlink::DefaultHashBuilder>;

/// The largest that belongs to some cells.
pub fn propose(world: &World, cells: Region) -> Option<Landmark> {
    // Without rivers, all water is called sea, even what the land encloses.
    let wanted =
        if world.generator().river_source.is_some() { WaterKind::Lake } else { WaterKind::Sea }
            as i32;
    let sizes = if cells.level == FINEST_LEVEL { POND } else { SMALLEST }..=LARGEST;
    let (mut kinds, mut seen, mut lakes) =
        (Reader::new(world, WATER_KIND, cells.level), Cells::default(), Vec::new());
    for first in cells_of(cells) {
        if kinds.at(first) != wanted || seen.contains(&first) {
            continue;
        }
        let (mut body, mut members, mut next) = (vec![first], Cells::from_iter([first]), 0);
        // One that meets an earlier body is a part of that, which was too large to follow to its end.
        let mut is_whole = true;
        while next < body.len() && is_whole {
            body.extend(
                beside(body[next])
                    .into_iter()
                    .filter(|it| kinds.at(*it) == wanted && members.insert(*it)),
            );
            (is_whole, next) = (body.len() <= LARGEST && !seen.contains(&body[next]), next + 1);
        }
        seen.extend(&body);
        if is_whole && sizes.contains(&body.len()) {
            let centre = most_open(members);
            let radius = body.iter().map(|it| length(between(centre, *it))).max().unwrap_or(0) + 1;
            let is_own = cells.contains(&Region::new(cells.level, centre[0], centre[1], 1, 1));
            lakes
                .extend(is_own.then(|| {
                    Landmark::new(cells.level, centre, radius, "lake", body.len() as i64)
                }));
        }
    }
    lakes.into_iter().max_by_key(|it| (it.score, it.at.z, it.at.x))
}

fn beside([x, z]: Cell) -> [Cell; 4] {
    [[x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]]
}

/// Peels a body from its shore, and takes the middle one of what goes last.
fn most_open(mut body: Cells) -> Cell {
    loop {
        let inner: Cells = body
            .iter()
            .copied()
            .filter(|it| beside(*it).iter().all(|it| body.contains(it)))
            .collect();
        if inner.is_empty() {
            let mut last = Vec::from_iter(body);
            last.sort_unstable();
            return last[last.len() / 2];
        }
        body = inner;
    }
}
