//! Narrows a search by the bounds on its formula, which can rule out vast areas at once.

use super::{PlaceQuery, Target};
use crate::formula::{run::shortcuts::may_hold, vocabulary::plane_of};
use crate::math::coords::{Block, Region};
use crate::math::disc::Ranked;

/// The squares that are read in the end are this level's samples.
const FINEST_LEVEL: u32 = 6;
const MAX_SQUARES: usize = 64;

/// A few regions of level 0 that hold every match within `radius`, if the bounds leave only a few.
pub fn suspects(query: &PlaceQuery, radius: u64) -> Option<Vec<Region>> {
    let mut tapes = query.world.formulas().tapes.iter();
    let (_, tape) = tapes.find(|it| Target::Formula(plane_of(&it.0)) == query.target)?;
    let coarsest = (radius.max(1).ilog2() + 1).max(FINEST_LEVEL);
    let [x, z] = [query.from.x, query.from.z].map(|it| it >> coarsest);
    let mut squares: Vec<Region> = Region::new(0, x, z, 1, 1).grown(1).pieces(1).collect();
    for level in (FINEST_LEVEL..=coarsest).rev() {
        squares.retain(|square| {
            let first = [square.x, square.z].map(|it| it << level);
            let corners = [first, first.map(|it| it + (1 << level) - 1)];
            let nearest = Ranked::nearest_of(query.from, corners.map(|[x, z]| Block::new(x, z)));
            nearest.is_within(radius) && may_hold(tape, corners)
        });
        if squares.len() > MAX_SQUARES {
            return None;
        }
        let steps = if level == FINEST_LEVEL { level } else { 1 };
        let inside =
            |it: &Region| Region::new(0, it.x << steps, it.z << steps, 1 << steps, 1 << steps);
        let side = if level == FINEST_LEVEL { 1 << steps } else { 1 };
        squares = squares.iter().flat_map(|square| inside(square).pieces(side)).collect();
    }
    Some(squares)
}
