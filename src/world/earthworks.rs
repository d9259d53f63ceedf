//! Cuts and fills a world's ground for its roads, streets and levelled places.

use super::World;
use crate::graph::{builder::GraphBuilder, stage::SlowSource};
use crate::math::{coords::Region, disc::corners};
use crate::overlay::{Limits, Raster};
use crate::road::earthworks::limits;
use std::sync::Arc;

/// At coarser levels a road is narrower than a sample.
const COARSEST_LEVEL: u8 = 2;

/// `graph` is that of `natural`.
pub fn lay_over(natural: &World, graph: &mut GraphBuilder) {
    if natural.feature_rules().has_ways()
        || natural.place_rules().iter().any(|rule| rule.is_levelled)
    {
        natural.generator().overlays.cut_and_fill(graph, Arc::new(Earthworks(natural.clone())));
    }
}

struct Earthworks(World);

impl Raster<Limits> for Earthworks {
    fn reaches(&self, region: Region) -> bool {
        region.level <= COARSEST_LEVEL
    }

    fn digest(&self, _: Region) -> u64 {
        self.0.0.features_digest
    }

    fn records(&self, region: Region) -> Vec<Limits> {
        let built = self.0.built_near(corners(region), 0);
        limits(region, &built.ways, &built.pads)
    }

    fn slow_source(&self) -> Option<&dyn SlowSource> {
        Some(self)
    }
}

impl SlowSource for Earthworks {
    fn is_prepared(&self, region: Region) -> bool {
        self.0.knows_built_near(corners(region), 0)
    }

    fn prepare(&self, region: Region) {
        self.0.prepare_built_near(corners(region), 0);
    }
}
