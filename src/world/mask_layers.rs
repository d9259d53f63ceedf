//! The layers of roads and places, as they are before anything is built.

use crate::formula::vocabulary::{FURTHEST, feature_layers};
use crate::graph::builder::GraphBuilder;
use crate::kind::Generator;
use crate::layer::{Layer, color};
use crate::math::{coords::Region, fixed::ONE};
use crate::overlay::{Covered, Raster, value_stage::ValueStage};
use crate::place::keys::PlaceKeys;
use crate::schema::{node::Node, typed::Table};
use std::sync::Arc;

/// A tile of a coarser level would take too many roads.
const COARSEST_LEVEL: u8 = 4;
pub const FAR: Covered = Covered { value: FURTHEST as i32 * ONE, cover: 0, cover_of_lower: 0 };

pub fn add_masks(tree: &Node, graph: &mut GraphBuilder, generator: &mut Generator) {
    let densest =
        tree.named("places").entries().iter().map(|it| PlaceKeys::read(&it.1).spacing()).min();
    let max_level =
        densest.map_or(COARSEST_LEVEL, |side| COARSEST_LEVEL.min((side / 8).ilog2() as u8));
    for [mask, distance] in feature_layers(tree) {
        let stage =
            graph.add(mask, Arc::new(ValueStage { raster: Arc::new(Nothing), under: None }));
        generator.catalog.layers.extend([
            Layer { max_level, ..Layer::numbers(mask, stage.plane(1), [0.0, 1.0], color::AMBER) },
            Layer {
                max_level,
                unit: "m",
                ..Layer::numbers(distance, stage.plane(0), [0.0, FURTHEST.into()], color::DUSK)
            },
        ]);
    }
}

struct Nothing;

impl Raster<Covered> for Nothing {
    fn reaches(&self, _: Region) -> bool {
        false
    }

    fn digest(&self, _: Region) -> u64 {
        0
    }

    fn records(&self, region: Region) -> Vec<Covered> {
        vec![FAR; region.samples()]
    }
}
