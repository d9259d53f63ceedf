//! Searches for places and seeds on either backend, with progress and a way to stop.

mod check;
pub mod condition;
mod impossible;
mod scan;
pub mod seeds;

use crate::gpu::GpuError;
use crate::sampler::Sampler;
use crate::world::find::{Found, PlaceQuery};

/// Finds the nearest place. `report` hears how far it has looked.
pub fn find(
    sampler: &mut Sampler,
    query: &PlaceQuery,
    report: &mut dyn FnMut(u64),
) -> Result<Option<Found>, GpuError> {
    query.run(&mut scan::SamplerScan { sampler, report })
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
