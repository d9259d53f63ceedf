//! The flat world: a plane without height, split into biomes by warped Voronoi cells.

mod biome_reasons;
mod chunks;
pub mod field;
mod formulas;
pub mod keys;
mod presence;
mod seed_filter;
pub mod seed_probes;
pub mod sites;
pub mod stage;
pub mod tuned_kernel;

use crate::chunk::Chunk;
use crate::chunk::patch_cleanup::Patches;
use crate::formula::{compiled::Formulas, life::LifeFormulas};
use crate::graph::{builder::GraphBuilder, stage::Stage};
use crate::kind::style::{CloseUp, Looks};
use crate::kind::{Generator, Kind, catalog::Catalog, seed_filter::MakeSeedFilter};
use crate::layer::{Encoding, Layer, biome::sorted_by_id, color};
use crate::life::{Life, plants::Planter};
use crate::math::fixed::{ONE, from_fixed};
use crate::math::hash::Key;
use crate::noise::voronoi::Voronoi;
use crate::rules::{self, Rule};
use crate::schema::{check::check_order, node::Node, problems::Problems, typed::Table};
use chunks::FlatChunks;
use field::{CLIMATE_SALT, CellField, Output};
use formulas::Steered;
use keys::{Cells, WorldFile};
use stage::FlatStage;
use std::sync::Arc;

pub const KIND: Kind = Kind {
    name: "flat",
    keys: WorldFile::FIELDS,
    presets: &[("flat", include_str!("../../assets/flat.toml"))],
    check,
    idle_keys: |_| None,
    vocabulary: formulas::vocabulary,
    build,
    replaceable: &["biome", "temperature", "humidity"],
    shapes: None,
};

fn check(world: &Node, problems: &mut Problems) {
    let keys = ["cells.border_jitter", "cells.size"];
    check_order(keys.map(|key| world.get(key)), keys, problems);
    Patches::check(world, problems);
    rules::check(world, problems);
    crate::life::check::check(world, problems);
    crate::kind::features::Features::check(world, problems);
}

/// Each layer is a stage of the same name, so that only what is asked for is made.
fn build(world: &Node, formulas: &Formulas, seed: u64, graph: &mut GraphBuilder) -> Generator {
    let world = WorldFile::read(world);
    let biomes = world.biomes.iter().map(|it| it.1);
    let life = Life::new(biomes, world.species.iter(), world.plants, world.animals);
    let Cells { size, site_jitter, border_jitter, climate_period } = world.cells;
    let biome = CellField {
        voronoi: Voronoi::new(seed, size, site_jitter, border_jitter),
        climate_key: Key::new(seed, CLIMATE_SALT),
        climate_period,
        rules: world.biome_rules().filter(Rule::can_match).collect(),
        output: Output::Rule,
    };
    let steered = Steered::add_stages(formulas, &biome, seed, graph);
    let mut by_rules = |name: &str, encoding: Encoding, value: &dyn Fn(u8) -> i32| {
        let revalue = |rule: &Rule| Rule { value: value(rule.value as u8), ..*rule };
        let rules: Vec<Rule> = biome.rules.iter().map(revalue).collect();
        let max = rules.iter().map(|rule| rule.value).max().filter(|max| *max > 0);
        let stage: Arc<dyn Stage> = match &steered {
            Some(steered) => Arc::new(steered.rule_stage(&world, encoding, value)),
            None => Arc::new(FlatStage::new(CellField { rules, ..biome }, encoding)),
        };
        (graph.add(name, stage).plane(0), [0.0, from_fixed(max.unwrap_or(ONE))])
    };
    let ids = by_rules("biome", Encoding::Id, &i32::from).0;
    let density =
        by_rules("plant_density", Encoding::Fixed, &|id| life.community(id).plant_density());
    let habitat = by_rules("habitat", Encoding::Fixed, &|id| life.community(id).habitat());
    let plain = [("temperature", Output::Temperature), ("humidity", Output::Humidity)].map(
        |(name, output)| {
            let field = CellField { rules: Vec::new(), output, ..biome };
            graph.add(name, Arc::new(FlatStage::new(field, Encoding::Fixed))).plane(0)
        },
    );
    let climate = steered.as_ref().map_or(plain, |steered| steered.climate);
    let layers = vec![
        Layer::ids("biome", ids),
        Layer::numbers("temperature", climate[0], [0.0, 1.0], color::HEAT),
        Layer::numbers("humidity", climate[1], [0.0, 1.0], color::WET),
        Layer {
            unit: "per 100 m²",
            ..Layer::numbers("plant_density", density.0, density.1, color::GREEN)
        },
        Layer { unit: "weight", ..Layer::numbers("habitat", habitat.0, habitat.1, color::AMBER) },
    ];
    let planter = Planter::new(seed, &life);
    let catalog = Catalog {
        layers,
        biomes: sorted_by_id(world.biomes.iter().map(|(name, it)| it.to_biome(name))),
        life: Arc::new(life),
        chunk_size: world.header.chunks.size,
        streaming: world.streaming,
        feature_blocks: f64::from(size * climate_period),
    };
    let chunks = FlatChunks {
        size: catalog.chunk_size,
        life: catalog.life.clone(),
        patches: world.patches,
        planter,
        life_formulas: LifeFormulas::new(formulas, &catalog.life),
    };
    let close_up = CloseUp { layer: "biome", coarsest_level: 0, ids: Chunk::biomes };
    let (cells, conditions) = (Some(biome.voronoi), formulas.rules.planes.clone());
    let seed_filter: MakeSeedFilter =
        Box::new(move |quotas| Arc::new(seed_filter::FlatSeedFilter::new(&biome, quotas)));
    Generator {
        looks: Looks { close_up: Some(close_up), ..Looks::default() },
        cells,
        reach: chunks.planter.candidate_margin(),
        // It knows nothing of formulas.
        seed_filter: steered.is_none().then_some(seed_filter),
        ..Generator::new(
            catalog,
            Arc::new(chunks),
            Box::new(move |it| Box::new(biome_reasons::FlatReasons::new(it, climate, &conditions))),
        )
    }
}
