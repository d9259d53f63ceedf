//! The spawn area: the first of a seed's draws that has room for a player.

use super::Side;
use super::blocks::{is_clear, is_solid};
use super::canvas::Canvas;
use crate::error::Error;
use crate::math::coords::{Block, Region};
use crate::math::hash::{Key, below, hash};

/// Both coordinates of the centre lie within this of zero.
const RANGE: u32 = 2048;
const AREA_SIDE: u32 = 64;
const FEWEST_PLACES: usize = 50;
const MOST_DRAWS: i64 = 1000;

pub fn find(side: &Side, key: Key) -> Result<Block, Error> {
    let coordinate =
        |draw, axis| i64::from(below(hash(key, draw, axis), 2 * RANGE + 1)) - i64::from(RANGE);
    let has_room = |centre: &Block| {
        let area = Region::from_block(0, *centre, 0, 0).grown(AREA_SIDE / 2);
        // The bare ground is much cheaper, and turns most areas down.
        standing_places(&Canvas::ground(&side.params, area)) >= FEWEST_PLACES
            && standing_places(&side.finished(area)) >= FEWEST_PLACES
    };
    let mut centres =
        (0..MOST_DRAWS).map(|draw| Block::new(coordinate(draw, 0), coordinate(draw, 1)));
    centres.find(has_room).ok_or_else(|| {
        Error::World(format!(
            "this world has no spawn area: none of {MOST_DRAWS} areas of {AREA_SIDE}x{AREA_SIDE} blocks \
             within {RANGE} of the origin has {FEWEST_PLACES} places to stand. If it is all air or all \
             rock, move `density.mean` toward 0.5"
        ))
    })
}

/// Solid blocks under two of air.
fn standing_places(area: &Canvas) -> usize {
    let (blocks, row) = (area.0.bytes(), AREA_SIDE as usize);
    let stacks = blocks.iter().zip(&blocks[row..]).zip(&blocks[2 * row..]);
    stacks
        .filter(|((head, feet), floor)| is_clear(**head) && is_clear(**feet) && is_solid(**floor))
        .count()
}
