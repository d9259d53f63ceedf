//! Finds a place to put a player down, on a worker.

use crate::error::Error;
use crate::graph::cancel::Cancel;
use crate::math::{coords::Block, position::Position};
use crate::stream::workers::Workers;
use crate::world::World;

/// How far a safe place is sought block by block.
const SAFE_REACH: u32 = 256;
/// How far from the sea or a cliff a journey looks for gentle land, in blocks.
const LAND_REACH: u64 = 100_000;

#[derive(Clone, Copy)]
pub enum Wanted {
    Start,
    /// The nearest safe place, or in a world of endless sea, the block itself.
    SafeNear(Block),
    Exactly(Block),
}

/// A block, and the height of the ground or the water at its middle.
pub type Footing = (Block, f64);

/// Dropping it stops the search.
pub struct Search(Workers<(), Result<Footing, Error>>);

impl Search {
    pub fn start(world: World, wanted: Wanted) -> Result<Self, Error> {
        let find = move || {
            let block = match wanted {
                Wanted::Start => world.start()?,
                Wanted::SafeNear(block) => safe_near(&world, block)?.unwrap_or(block),
                Wanted::Exactly(block) => block,
            };
            world
                .ground_at(Position::centre(block))
                .map(|ground| (block, ground.height + ground.water))
        };
        let workers = Workers::start("search", 1, move |(), cancel: &Cancel| cancel.run(&find))?;
        workers.assign(vec![()], |()| true);
        Ok(Self(workers))
    }

    /// It gives its result once.
    pub fn poll(&self) -> Option<Result<Footing, Error>> {
        self.0.take_finished().pop().map(|it| it.1)
    }
}

fn safe_near(world: &World, block: Block) -> Result<Option<Block>, Error> {
    let near = world.find_safe_place(block, SAFE_REACH)?;
    if near.is_some() {
        return Ok(near);
    }
    let Some(land) = world.find_standing(block, LAND_REACH)? else { return Ok(None) };
    Ok(world.find_safe_place(land, SAFE_REACH)?.or(Some(land)))
}
