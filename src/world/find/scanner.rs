//! Where a search gets its samples from.

use crate::graph::stage::Kernel;
use crate::layer::{id::Input, plane::Plane};
use crate::math::coords::Region;
use crate::world::World;
use std::convert::Infallible;

/// What makes the samples of a search, and may stop it.
pub trait Scanner {
    type Stop;

    fn read(&mut self, world: &World, wanted: Input) -> Result<Plane, Self::Stop>;

    /// Gets the distance that has been searched, between steps.
    fn passed(&mut self, _distance: u64) -> Result<(), Self::Stop> {
        Ok(())
    }

    fn biomes(&mut self, world: &World, region: Region) -> Result<Plane, Self::Stop> {
        self.read(world, world.layers()[0].over(region))
    }
}

pub(super) struct OnCpu;

impl Scanner for OnCpu {
    type Stop = Infallible;

    fn read(&mut self, world: &World, wanted: Input) -> Result<Plane, Infallible> {
        Ok(world.evaluator().plane(wanted, Kernel::Tuned))
    }
}
