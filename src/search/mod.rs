//! Searches for places and seeds on either backend, with progress and a way to stop.

mod check;
pub mod condition;
mod impossible;
mod scan;
pub mod seeds;

use crate::gpu::GpuError;
use crate::math::coords::Block;
use crate::sampler::Sampler;
use crate::world::find::{Found, PlaceQuery, Target};
use crate::world::{World, features::Feature};

/// Finds the nearest place. `report` hears how far it has looked.
pub fn find(
    sampler: &mut Sampler,
    query: &PlaceQuery,
    report: &mut dyn FnMut(u64),
) -> Result<Option<Found>, GpuError> {
    query.run(&mut scan::SamplerScan { sampler, report })
}

/// Finds the nearest feature with a name. The search must have been checked.
pub fn find_name(
    sampler: &mut Sampler,
    world: &World,
    name: &str,
    from: Block,
    within: u64,
    report: &mut dyn FnMut(u64),
) -> Result<Option<Feature>, GpuError> {
    world.nearest_named(name, from, within, &mut scan::SamplerScan { sampler, report })
}

/// Lists the nearest features of the kind that a query seeks. A biome or a formula has none.
pub fn list(
    sampler: &mut Sampler,
    query: &PlaceQuery,
    count: usize,
) -> Result<Vec<Feature>, GpuError> {
    let Target::Marker(kind) = query.target else { return Ok(Vec::new()) };
    query.world.nearest_of_kind(
        kind,
        query.from,
        query.within,
        count,
        &mut scan::SamplerScan { sampler, report: &mut |_| {} },
    )
}

/// The share of a search for a place that is done. Each doubling of the distance takes as long.
pub fn share_done(query: &PlaceQuery, passed: u64) -> f32 {
    ((passed as f32 + 1.0).ln() / (query.within as f32 + 2.0).ln()).min(1.0)
}

/// Says at what resolution "nearest" holds.
pub fn describe_resolution(resolution: u64) -> String {
    match resolution {
        1 => "exact to the block".into(),
        _ => format!("among samples {resolution} blocks apart"),
    }
}
