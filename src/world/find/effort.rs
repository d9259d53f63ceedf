//! How closely a search looks, which follows from what a world's biomes cost to make.

use crate::layer::id::PlaneId;
use crate::math::coords::MAX_LEVEL;
use crate::world::World;

/// The furthest that any search reaches: beyond it, the smallest effort would need more than the
/// coarsest level.
pub const FARTHEST: u64 = COSTLY.steps << (MAX_LEVEL + 1);

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Up to this distance, every block is read.
    pub exact: u64,
    /// Beyond it, samples are at most their distance divided by this apart.
    pub steps: u64,
    /// The most samples on a side of one read.
    pub piece: u32,
    /// How many coarse samples of one ring are followed down to level 0.
    pub leads: usize,
    /// Markers are sought across this many of their squares.
    pub marker_squares: u64,
    /// Rough costs in nanoseconds. They set how many seeds are tried unless the user says.
    pub seed_cost: u64,
    pub start_cost: u64,
    pub sample_cost: u64,
}

/// For biomes that need no other stage.
const DIRECT: Effort = Effort {
    exact: 4096,
    steps: 256,
    piece: 1024,
    leads: 32,
    marker_squares: 512,
    seed_cost: 200_000,
    start_cost: 2_000_000,
    sample_cost: 4,
};
const STAGED: Effort = Effort {
    exact: 512,
    steps: 128,
    piece: 512,
    marker_squares: 128,
    seed_cost: 1_000_000,
    start_cost: 50_000_000,
    sample_cost: 250,
    ..DIRECT
};
/// For biomes that need a costly stage. A ring is about as wide as what the ring inside it has
/// already made of its level.
const COSTLY: Effort = Effort { steps: 64, leads: 3, seed_cost: 1_000_000_000, ..STAGED };

impl Effort {
    pub fn of(world: &World) -> Self {
        let stage = world.graph().stage(world.graph().beneath(world.layers()[0].plane.stage));
        match stage.reads().is_empty() && !stage.is_costly() {
            true => DIRECT,
            false if world.graph().is_costly() => COSTLY,
            false => STAGED,
        }
    }

    pub fn of_formula(world: &World, plane: PlaneId) -> Self {
        if world.graph().finest_costly(plane.stage, 0).is_some() { COSTLY } else { STAGED }
    }

    /// The level that serves a distance of at most [`FARTHEST`].
    pub fn level_at(&self, distance: u64) -> u8 {
        if distance <= self.exact { 0 } else { ((distance - 1) / self.steps).ilog2() as u8 }
    }
}
