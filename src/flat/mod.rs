//! The flat world: a plane without height, split into biomes by warped Voronoi cells.

mod chunks;
pub mod field;
mod presence;
pub mod probes;
mod seed_filter;
pub mod shader;
pub mod tuned;
mod why;

use crate::chunk::Chunk;
use crate::chunk::patches::{PATCHES, Patches};
use crate::graph::builder::GraphBuilder;
use crate::kind::style::{CloseUp, Looks};
use crate::kind::{CHUNKS, FORMAT, Generator, KIND, Kind, SEED, STREAMING, catalog::Catalog};
use crate::layer::{Encoding, Layer, color};
use crate::life::keys::{ANIMALS, BIOMES, PLANTS, SPECIES};
use crate::life::{Community, Life, plants::Planter};
use crate::math::fixed::{ONE, from_fixed};
use crate::math::hash::Key;
use crate::noise::voronoi::Voronoi;
use crate::rules::{self, RULES, Rule};
use crate::schema::{Field, Type, check::check_order, node::Node, problems::Problems};
use chunks::FlatChunks;
use field::{CLIMATE_SALT, CellField, Output};
use shader::FlatStage;
use std::sync::Arc;

pub const ENTRY: Kind = Kind {
    name: "flat",
    keys: &[
        FORMAT, KIND, SEED, CHUNKS, CELLS, PATCHES, PLANTS, ANIMALS, STREAMING, BIOMES, RULES,
        SPECIES,
    ],
    presets: &[("flat", include_str!("../../assets/flat.toml"))],
    check,
    build,
    shapes: None,
};

const CELLS: Field = Field::new(
    "cells",
    Type::Table(&[
        Field::new(
            "size",
            Type::Integer(4, 4096),
            "blocks",
            "The side of a cell, which has one biome",
        ),
        Field::new(
            "site_jitter",
            Type::Decimal(0.0, 0.5),
            "cells",
            "How far a site lies from its cell's centre",
        ),
        Field::new(
            "border_jitter",
            Type::Decimal(0.0, 4096.0),
            "blocks",
            "How far noise bends borders; at most `size`",
        ),
        Field::new(
            "climate_period",
            Type::Integer(1, 1024),
            "cells",
            "The period of temperature and humidity",
        ),
    ]),
    "",
    "The Voronoi cells",
);

fn check(world: &Node, problems: &mut Problems) {
    let keys = ["cells.border_jitter", "cells.size"];
    check_order(keys.map(|key| world.get(key)), keys, problems);
    Patches::check(world, problems);
    rules::check(world, problems);
    crate::life::keys::check(world, problems);
}

/// Each layer is a stage of the same name, so that only what is asked for is made.
fn build(world: &Node, seed: u64, graph: &mut GraphBuilder) -> Generator {
    let life = Life::read(world);
    let cells = world.get("cells");
    let size = cells.get("size").integer() as u32;
    let biome = CellField {
        voronoi: Voronoi::new(
            seed,
            size,
            cells.get("site_jitter").decimal(),
            cells.get("border_jitter").decimal(),
        ),
        climate_key: Key::new(seed, CLIMATE_SALT),
        climate_period: cells.get("climate_period").integer() as u32,
        rules: rules::read(world),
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
    let catalog = Catalog::read(world, layers, life, f64::from(size * biome.climate_period));
    let chunks = FlatChunks {
        size: catalog.chunk_size,
        life: catalog.life.clone(),
        patches: Patches::read(world),
        planter,
    };
    let close_up = CloseUp { layer: "biome", coarsest_level: 0, ids: Chunk::biomes };
    Generator {
        looks: Looks { close_up: Some(close_up), ..Looks::default() },
        cells: Some(biome.voronoi),
        seed_filter: Some(Box::new(move |quotas| {
            Arc::new(seed_filter::FlatSeedFilter::new(&biome, quotas))
        })),
        ..Generator::new(catalog, Arc::new(chunks), Box::new(|it| Box::new(why::Why::new(it))))
    }
}
