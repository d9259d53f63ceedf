//! Gives a search its samples from a sampler, and reports how far it has looked.

use crate::gpu::GpuError;
use crate::layer::{id::Input, plane::Plane};
use crate::sampler::Sampler;
use crate::world::{World, find::Scanner};

pub struct SamplerScan<'a> {
    pub sampler: &'a mut Sampler,
    /// Gets the distance in blocks that has been searched.
    pub report: &'a mut dyn FnMut(u64),
}

impl Scanner for SamplerScan<'_> {
    type Stop = GpuError;

    fn read(&mut self, world: &World, wanted: Input) -> Result<Plane, GpuError> {
        self.sampler.read(world.evaluator(), wanted)
    }

    fn passed(&mut self, distance: u64) -> Result<(), GpuError> {
        (self.report)(distance);
        self.sampler.monitor().report(None)
    }
}
