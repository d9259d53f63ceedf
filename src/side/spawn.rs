//! Finds the spawn area, the first random square with room for a player, and the start in it.

use super::block_grid::{Canvas, beside, blocks_of};
use super::blocks::{AIR, CACTUS, LAVA, MAGMA, is_clear, is_solid};
use super::landscape::Landscape;
use crate::error::Error;
use crate::layer::plane::Plane;
use crate::math::coords::{Block, Region};
use crate::math::disc::offsets_within;
use crate::math::hash::{Key, below, hash};

/// Both coordinates of the centre lie within this of zero.
const RANGE: u32 = 2048;
const AREA_SIDE: u32 = 64;
const MIN_PLACES: usize = 50;
/// How many areas to each side of a given block are searched.
const SEARCH_AREAS: i64 = 12;
const MAX_DRAWS: i64 = 1000;

/// The centre of the spawn area.
pub fn find_area(side: &Landscape, key: Key) -> Result<Block, Error> {
    let coordinate =
        |draw, axis| i64::from(below(hash(key, draw, axis), 2 * RANGE + 1)) - i64::from(RANGE);
    let has_room = |centre: &Block| {
        let area = area_around(*centre);
        // The bare ground is much cheaper, and turns most areas down.
        standing_places(&Canvas::ground(&side.land, area)) >= MIN_PLACES
            && standing_places(&side.finished(area)) >= MIN_PLACES
    };
    let mut centres =
        (0..MAX_DRAWS).map(|draw| Block::new(coordinate(draw, 0), coordinate(draw, 1)));
    centres.find(has_room).ok_or_else(|| {
        Error::World(format!(
            "this world has no spawn area: none of {MAX_DRAWS} areas of {AREA_SIDE}x{AREA_SIDE} blocks \
             within {RANGE} of the origin has {MIN_PLACES} places to stand. If it is all air or all \
             rock, move `density.mean` toward 0.5"
        ))
    })
}

/// The best place to stand in the nearest area around a block that has an allowed one.
pub fn find_near(side: &Landscape, at: Block, allowed: impl Fn(Region) -> Plane) -> Option<Block> {
    // Areas overlap by the row that each leaves out.
    let step = i64::from(AREA_SIDE) - 1;
    let centres = offsets_within(SEARCH_AREAS)
        .into_iter()
        .map(|[x, z]| Block::new(at.x + x * step, at.z + z * step));
    centres.filter(|centre| centre.is_in_world()).find_map(|centre| {
        let allowed = Some(allowed(area_around(centre))).filter(|it| it.bytes().contains(&1))?;
        find_start(side, centre, |feet| feet.is_in_world() && allowed.at(feet.x, feet.z) == 1)
    })
}

/// The block for a player's feet: of the area's places to stand, the safest, then the roomiest, and
/// then the nearest to the centre.
pub fn find_start(
    side: &Landscape,
    centre: Block,
    is_allowed: impl Fn(Block) -> bool,
) -> Option<Block> {
    let area = area_around(centre);
    let (blocks, ground) = (side.finished(area), Canvas::ground(&side.land, area));
    let can_stand = |canvas: &Canvas, feet: Block| {
        let [floor, feet, head] = [-1, 0, 1].map(|up| canvas.get(beside(feet, 0, up)));
        is_solid(floor) && is_clear(feet) && is_clear(head)
    };
    let rank = |feet: &Block| {
        let is_risky = is_risky(*feet, |at| blocks.get(at));
        let room = Region::from_block(0, beside(*feet, -1, 2), 3, 3);
        let is_cramped = !blocks_of(room).all(|at| is_clear(blocks.get(at)));
        // Air in the `block` layer too is right for a game that reads samples instead of chunks.
        let is_plain =
            can_stand(&ground, *feet) && [&blocks, &ground].iter().all(|it| it.get(*feet) == AIR);
        (is_risky, !is_plain, is_cramped, (feet.x - centre.x).pow(2) + (feet.z - centre.z).pow(2))
    };
    // The canvas ends under the last row, so nothing is known to be solid there.
    let places = blocks_of(Region { height: AREA_SIDE - 1, ..area });
    places.filter(|feet| can_stand(&blocks, *feet) && is_allowed(*feet)).min_by_key(rank)
}

pub fn is_safe(feet: Block, block_at: &mut dyn FnMut(Block) -> u8) -> bool {
    [0, 1].iter().all(|up| block_at(beside(feet, 0, *up)) == AIR)
        && is_solid(block_at(beside(feet, 0, -1)))
        && !is_risky(feet, block_at)
}

fn is_risky(feet: Block, block_at: impl FnMut(Block) -> u8) -> bool {
    let near = Region::from_block(0, feet, 1, 1).grown(2);
    blocks_of(near).map(block_at).any(|block| [LAVA, MAGMA, CACTUS].contains(&block))
}

fn area_around(centre: Block) -> Region {
    Region::from_block(0, centre, 0, 0).grown(AREA_SIDE / 2)
}

/// Solid blocks under two of air.
fn standing_places(area: &Canvas) -> usize {
    let (blocks, row) = (area.0.bytes(), AREA_SIDE as usize);
    let stacks = blocks.iter().zip(&blocks[row..]).zip(&blocks[2 * row..]);
    stacks
        .filter(|((head, feet), floor)| is_clear(**head) && is_clear(**feet) && is_solid(**floor))
        .count()
}
