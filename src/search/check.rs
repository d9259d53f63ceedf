//! Tests one built world against a condition, by sampling it. This serves every kind.
//! It reads a disc from the middle outward.

use super::condition::Test;
use crate::kind::seed_filter::{Demand, Quota};
use crate::math::coords::{Block, Region};
use crate::math::disc::Disc;
use crate::world::World;
use crate::world::find::{Scanner, effort::Effort, marker};

/// A first look at a disc of blocks takes samples this many levels up.
const GLANCE_LEVEL: u8 = 4;

pub fn passes<S: Scanner>(
    world: &World,
    centre: Block,
    tests: &[Test],
    scanner: &mut S,
) -> Result<bool, S::Stop> {
    for test in tests {
        let is_met = match *test {
            Test::Biome(quota) => meets(world, &quota, scanner)?,
            Test::Marker { name, radius, is_wanted } => {
                marker::nearest(world, name, centre, radius, scanner)?.is_some() == is_wanted
            }
        };
        if !is_met {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Roughly how many nanoseconds a test takes.
pub fn cost(world: &World, test: &Test) -> u64 {
    // About as many samples as it takes to place one marker.
    const SQUARE_SAMPLES: u64 = 256;
    let samples = match *test {
        Test::Biome(quota) => quota.disc.bounds().samples() as u64,
        Test::Marker { name, radius, .. } => world
            .grid_of(name)
            .map_or(0, |grid| SQUARE_SAMPLES * (2 * radius / u64::from(grid.spacing) + 2).pow(2)),
    };
    samples * Effort::of(world).sample_cost
}

fn meets<S: Scanner>(world: &World, quota: &Quota, scanner: &mut S) -> Result<bool, S::Stop> {
    let Quota { biome, disc, demand } = *quota;
    if let Demand::Between(min, max) = demand {
        let plane = scanner.biomes(world, disc.bounds())?;
        return Ok((min..=max).contains(&disc.count(plane.region, plane.bytes(), biome)));
    }
    let glance = Disc { level: GLANCE_LEVEL, ..disc };
    let is_present = (disc.level == 0 && occurs(world, &glance, biome, scanner)?)
        || occurs(world, &disc, biome, scanner)?;
    Ok(is_present == (demand == Demand::Present))
}

/// Whether some sample has the biome, and its block has it at level 0 too.
fn occurs<S: Scanner>(
    world: &World,
    disc: &Disc,
    biome: u8,
    scanner: &mut S,
) -> Result<bool, S::Stop> {
    for piece in disc.pieces(Effort::of(world).piece / 4) {
        let plane = scanner.biomes(world, piece)?;
        for place in disc.matches(piece, plane.bytes(), biome) {
            let block = Region::from_block(0, place.block(), 1, 1);
            if disc.level == 0 || scanner.biomes(world, block)?.bytes() == [biome] {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
