//! What a flat world offers to formulas, and the stages of one whose biomes they steer.

use super::{field::CellField, keys::WorldFile, sites::Sites};
use crate::formula::compiled::{Formulas, condition_indices};
use crate::formula::run::rule_stage::{RuleRecord, RuleStage};
use crate::formula::run::stage::Sampling;
use crate::formula::vocabulary::{
    BuiltinLayer, HUMIDITY_FORMULA, RULES, TEMPERATURE_FORMULA, Vocabulary, plane_of,
};
use crate::graph::builder::GraphBuilder;
use crate::image::{placed::Placed, sampling::Seeded};
use crate::layer::{Encoding, id::PlaneId, id::StageId};
use crate::math::fixed::ONE;
use crate::overlay::value_stage::ValueStage;
use crate::rules::Rule;
use crate::schema::node::Node;
use std::sync::Arc;

const CLIMATE: [(&str, &str); 2] =
    [("temperature", TEMPERATURE_FORMULA), ("humidity", HUMIDITY_FORMULA)];
const AFTER_BIOMES: &[&str] = &[TEMPERATURE_FORMULA, HUMIDITY_FORMULA, RULES];

pub fn vocabulary(world: &Node) -> Vocabulary {
    let [temperature, humidity] = CLIMATE.map(|(name, key)| {
        BuiltinLayer::numbers(name, plane_of(name), &[]).replaceable(world, key, [0, ONE - 1])
    });
    let layers = vec![
        BuiltinLayer::biomes(world, plane_of("biome"), AFTER_BIOMES),
        temperature,
        humidity,
        BuiltinLayer::plant_density(world, plane_of("plant_density"), AFTER_BIOMES),
        BuiltinLayer::numbers("habitat", plane_of("habitat"), AFTER_BIOMES),
    ];
    Vocabulary { layers, sharpness: None, standing: "true".into() }
}

/// The stage that reads an image once for each cell.
fn at_sites(image: &Placed) -> String {
    format!("{} at sites", Placed::stage_name(&image.name))
}

/// The planes from which rules choose, when a formula has a say. All are read at each cell's site.
pub struct Steered {
    pub climate: [PlaneId; 2],
    conditions: Vec<PlaneId>,
}

impl Steered {
    /// `None` if no formula steers the biomes.
    pub fn add_stages(
        formulas: &Formulas,
        field: &CellField,
        seed: u64,
        graph: &mut GraphBuilder,
    ) -> Option<Self> {
        if formulas.rules.planes.is_empty()
            && CLIMATE.iter().all(|it| formulas.tape(it.1).is_none())
        {
            return None;
        }
        let sites = Some(graph.add("sites", Arc::new(Sites::new(field.voronoi))).plane(0));
        let sampling = Sampling { cell_size: Some(field.voronoi.cell_size), sites, is_exact: true };
        for image in &formulas.images {
            let raster = Arc::new(Seeded::new(image, seed, Some(field.voronoi)));
            graph.add(&at_sites(image), Arc::new(ValueStage { raster, under: None }));
        }
        let moved = |stage: StageId| {
            let image = formulas.images.iter().find(|image| image.stage() == stage);
            image.map_or(stage, |image| StageId::named(&at_sites(image)))
        };
        let formulas = formulas.steering_with(&moved);
        formulas.rules.add_stages(seed, sampling, graph);
        let climate = CLIMATE.map(|(name, key)| {
            formulas.add_stage(key, seed, sampling, graph).unwrap_or(plane_of(name))
        });
        Some(Self { climate, conditions: formulas.rules.planes.clone() })
    }

    /// The stage that gives each cell the `value` of its biome.
    pub fn rule_stage(
        &self,
        world: &WorldFile,
        encoding: Encoding,
        value: &dyn Fn(u8) -> i32,
    ) -> RuleStage {
        let conditions = condition_indices(world.rules.iter().map(|rule| rule.when.is_some()));
        let record = |(Rule { low, high, value: biome }, condition): (Rule, Option<usize>)| {
            RuleRecord::new(
                [[low[0], high[0]], [low[1], high[1]], [0, ONE]],
                condition,
                value(biome as u8),
            )
        };
        let rules = world.biome_rules().zip(conditions).map(record).collect();
        let [temperature, humidity] = self.climate;
        RuleStage::new([temperature, humidity, humidity], &self.conditions, rules, encoding)
    }
}
