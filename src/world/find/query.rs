//! What a search for a place is asked, and what it answers.

use super::{effort::Effort, target::Target};
use crate::error::Error;
use crate::formula::{compiled::SOUGHT, vocabulary::plane_of};
use crate::math::coords::Block;
use crate::math::disc::{Disc, Ranked};
use crate::world::{LIMIT, World};

/// A place that [`World::find`] or [`World::find_where`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// A block for which [`World::biome_at`] gives the biome or where the formula holds, or the
    /// centre of the marker.
    pub at: Block,
    /// In blocks, in a straight line from where the search began.
    pub distance: f64,
    /// How many blocks apart the samples were, at most. At 1, nothing is nearer. Otherwise a nearer
    /// patch may lie between them.
    pub resolution: u64,
}

impl Found {
    pub(crate) fn new(place: Ranked, level: u8) -> Self {
        Self { at: place.block(), distance: (place.squared as f64).sqrt(), resolution: 1 << level }
    }
}

/// A checked search for one place.
#[derive(Clone, Debug)]
pub struct PlaceQuery {
    pub world: World,
    pub target: Target,
    pub from: Block,
    /// How far it looks: what was asked for, up to the target's reach.
    pub within: u64,
}

impl PlaceQuery {
    pub fn new(world: &World, target: Target, from: Block, within: u64) -> Result<Self, Error> {
        if !from.is_in_world() {
            return Err(Error::OutOfRange(format!("{},{} lies outside {LIMIT}", from.x, from.z)));
        }
        Ok(Self { world: world.clone(), target, from, within: within.min(target.reach(world)) })
    }

    /// A search for where a formula is above zero. Its world is a copy that has that formula.
    pub fn of_formula(
        world: &World,
        formula: &str,
        from: Block,
        within: u64,
    ) -> Result<Self, Error> {
        let own = &world.0.definition;
        let definition = own.recompiled(own.tree.clone(), Some(formula)).map_err(Error::Formula)?;
        let seeking = world.redefined(definition)?;
        Self::new(&seeking, Target::Formula(plane_of(SOUGHT)), from, within)
    }

    pub fn effort(&self) -> Effort {
        match self.target {
            Target::Formula(plane) => Effort::of_formula(&self.world, plane),
            _ => Effort::of(&self.world),
        }
    }

    /// The resolution at the far end.
    pub fn coarsest(&self) -> u64 {
        match self.target {
            Target::Marker(_) => 1,
            _ => 1 << self.effort().level_at(self.within),
        }
    }
}

pub fn disc(world: &World, centre: Block, radius: u64, level: u8) -> Disc {
    Disc { centre, radius, level, cell_size: world.generator().cell_size() }
}
