//! Paint in a world whose biomes do not blend: each layer that follows the biome is looked up anew.

use super::{catalog::Catalog, generator_traits::Overlays};
use crate::graph::builder::GraphBuilder;
use crate::layer::id::StageId;
use crate::life::Life;
use crate::overlay::{Paint, paint_stage::PaintStage};
use std::sync::Arc;

pub struct PaintedLayers(Arc<Life>);

impl PaintedLayers {
    pub fn of(catalog: &Catalog) -> Self {
        Self(catalog.life.clone())
    }
}

impl Overlays for PaintedLayers {
    fn paint(&self, graph: &mut GraphBuilder, paint: Arc<dyn Paint>) {
        let layers: [(&str, &dyn Fn(u8) -> i32); 3] = [
            ("biome", &i32::from),
            ("plant_density", &|id| self.0.community(id).plant_density()),
            ("habitat", &|id| self.0.community(id).habitat()),
        ];
        for (name, value) in layers {
            if graph.has(StageId::named(name)) {
                PaintStage::lay_over(graph, StageId::named(name), &paint, value);
            }
        }
    }
}
