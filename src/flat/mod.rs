//! The flat world: a plane without height, split into biomes by warped Voronoi cells.

mod biome_reasons;
mod chunks;
pub mod field;
pub mod keys;
mod presence;
mod seed_filter;
pub mod seed_probes;
pub mod stage;
pub mod tuned_kernel;

use crate::chunk::Chunk;
use crate::chunk::patch_cleanup::Patches;
use crate::graph::builder::GraphBuilder;
use crate::kind::style::{CloseUp, Looks};
use crate::kind::{Generator, Kind, catalog::Catalog};
use crate::layer::{Encoding, Layer, biome::sorted_by_id, color};
use crate::life::{Community, Life, plants::Planter};
use crate::math::fixed::{ONE, from_fixed};
use crate::math::hash::Key;
use crate::noise::voronoi::Voronoi;
use crate::rules::{self, Rule};
use crate::schema::{check::check_order, node::Node, problems::Problems, typed::Table};
use chunks::FlatChunks;
use field::{CLIMATE_SALT, CellField, Output};
use keys::{Cells, WorldFile};
use stage::FlatStage;
use std::sync::Arc;

pub const KIND: Kind = Kind {
    name: "flat",
    keys: WorldFile::FIELDS,
    presets: &[("flat", include_str!("../../assets/flat.toml"))],
    check,
    build,
    shapes: None,
};

fn check(world: &Node, problems: &mut Problems) {
    let keys = ["cells.border_jitter", "cells.size"];
    check_order(keys.map(|key| world.get(key)), keys, problems);
    Patches::check(world, problems);
    rules::check(world, problems);
    crate::life::check::check(world, problems);
}

/// Each layer is a stage of the same name, so that only what is asked for is made.
fn build(world: &Node, seed: u64, graph: &mut GraphBuilder) -> Generator {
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
    let climate = |output: Output| CellField { rules: Vec::new(), output, ..biome };
    let by_biome = |value: fn(&Community) -> i32| {
        let revalue =
            |rule: &Rule| Rule { value: value(life.community(rule.value as u8)), ..*rule };
        CellField { rules: biome.rules.iter().map(revalue).collect(), ..biome }
    };

    let ids = FlatStage::new(biome.clone(), Encoding::Id);
    let mut layers = vec![Layer::ids("biome", graph.add("biome", Arc::new(ids)).plane(0))];
    for (name, unit, field, ramp) in [
        ("temperature", "", climate(Output::Temperature), color::HEAT),
        ("humidity", "", climate(Output::Humidity), color::WET),
        ("plant_density", "per 100 m²", by_biome(Community::plant_density), color::GREEN),
        ("habitat", "weight", by_biome(Community::habitat), color::AMBER),
    ] {
        let max = field.rules.iter().map(|rule| rule.value).max().filter(|max| *max > 0);
        let plane = graph.add(name, Arc::new(FlatStage::new(field, Encoding::Fixed))).plane(0);
        let range = [0.0, from_fixed(max.unwrap_or(ONE))];
        layers.push(Layer { unit, ..Layer::numbers(name, plane, range, ramp) });
    }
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
    };
    let close_up = CloseUp { layer: "biome", coarsest_level: 0, ids: Chunk::biomes };
    Generator {
        looks: Looks { close_up: Some(close_up), ..Looks::default() },
        cells: Some(biome.voronoi),
        seed_filter: Some(Box::new(move |quotas| {
            Arc::new(seed_filter::FlatSeedFilter::new(&biome, quotas))
        })),
        ..Generator::new(
            catalog,
            Arc::new(chunks),
            Box::new(|it| Box::new(biome_reasons::FlatReasons::new(it))),
        )
    }
}
