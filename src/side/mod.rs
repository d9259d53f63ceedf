//! The side world: blocks seen from the side, without end in any direction.

mod biome_reasons;
mod block_grid;
pub mod blocks;
pub mod body;
pub mod cell_climate;
mod check;
mod chunks;
pub mod fields;
mod foliage;
mod formulas;
pub mod ground;
pub mod keys;
pub mod land;
mod landscape;
mod noises;
pub mod params;
pub mod profile;
mod rules;
mod shapes;
mod simd;
mod spawn;
pub mod stage;
pub mod strata;
mod structure_builder;
mod structure_designs;
mod structures;
pub mod style;
pub mod tuned_kernel;
mod vegetation;

use crate::chunk::{Chunk, section::Section};
use crate::formula::compiled::Formulas;
use crate::graph::builder::GraphBuilder;
use crate::kind::marker::MarkerGrid;
use crate::kind::style::{CloseUp, Looks};
use crate::kind::{Generator, Kind, catalog::Catalog};
use crate::layer::biome::{Biome, sorted_by_id};
use crate::layer::{Label, Layer, Meaning, color};
use crate::life::Life;
use crate::math::hash::Key;
use crate::schema::{node::Node, typed::Table};
use chunks::SideChunks;
use fields::Output;
use formulas::CellPlanes;
use keys::WorldFile;
use params::Params;
use stage::SideStage;
use std::sync::Arc;
use structures::{Site, Structures};

pub const KIND: Kind = Kind {
    name: "side",
    keys: WorldFile::FIELDS,
    presets: &[("side", include_str!("../../assets/side.toml"))],
    check: check::check,
    idle_keys: |_| None,
    vocabulary: formulas::vocabulary,
    build,
    replaceable: &["temperature", "humidity"],
    shapes: None,
};

fn build(world: &Node, formulas: &Formulas, seed: u64, graph: &mut GraphBuilder) -> Generator {
    let world = &WorldFile::read(world);
    let params: Arc<Params> = Params::read(world, seed).into();
    let planes = formulas::add_cell_stages(world, formulas, &params, seed, graph);
    let layers = layers(world, &params, planes, graph);
    formulas::add_ores(world, formulas, seed, graph);
    let ids: fn(&Chunk) -> &[u8] = |chunk| chunk.section().map_or(&[], Section::blocks);
    let looks = Looks {
        styles: vec![style::blocks(world, layers[1].plane.stage, params.fields.tier_bits)],
        field_style: None,
        ground_colors: Vec::new(),
        opening_layer: "block",
        opening_level: 0,
        close_up: Some(CloseUp { layer: "block", coarsest_level: 2, ids }),
        foliage: Some(foliage::of),
    };
    let biome = |(name, it): (&str, &keys::Biome)| Biome {
        id: it.id,
        name: name.to_owned(),
        color: it.color.0,
        data: it.data.clone(),
    };
    let catalog = Catalog {
        layers,
        biomes: sorted_by_id(world.biomes.iter().map(biome)),
        life: Arc::new(Life::none()),
        chunk_size: world.header.chunks.size,
        streaming: world.streaming,
        feature_blocks: f64::from(1_u32 << (params.fields.tier_bits - 1)),
    };

    let (growth, structures) =
        (vegetation::Growth::read(world, seed), Structures::read(world, seed));
    let chunks = Arc::new(SideChunks {
        size: catalog.chunk_size,
        params: params.clone(),
        growth,
        structures,
        is_steered: planes.steered.is_some(),
        has_ores: !world.ores.is_empty(),
        spawn_key: Key::new(seed, "arrival_centre.search"),
    });
    let (cells, shared) = (params.fields.voronoi(), chunks.clone());
    let markers = MarkerGrid {
        spacing: cells.cell_size,
        biome: None,
        inset: 0,
        find: Box::new(move |first, last, evaluator| {
            let sites = shared.structures.sites(&shared.landscape(evaluator).land, first, last);
            sites.iter().map(Site::marker).collect()
        }),
    };
    let (axes, conditions) = (planes.steered.map(|it| it.0), formulas.rules.planes.clone());
    Generator {
        looks,
        marker_names: structure_designs::DESIGNS.iter().map(|design| design.name).collect(),
        markers: Some(markers),
        blocks: Some(chunks.clone()),
        cells: Some(cells),
        ..Generator::new(
            catalog,
            chunks,
            Box::new(move |it| {
                Box::new(biome_reasons::SideReasons::new(it, &params, axes, &conditions))
            }),
        )
    }
}

/// Each layer is a stage of the same name, so that only what is asked for is made.
fn layers(
    world: &WorldFile,
    params: &Arc<Params>,
    planes: CellPlanes,
    graph: &mut GraphBuilder,
) -> Vec<Layer> {
    let mut add = |name, output, cells| {
        graph.add(name, Arc::new(SideStage::new(params, output, cells))).plane(0)
    };
    let biomes = planes.steered.map(|it| it.1);
    let label = |(id, name): (u8, &&str)| Label {
        id,
        name: (*name).to_owned(),
        color: world.block_color(name),
    };
    let labels = Some((0..).zip(blocks::NAMES).map(label).collect());
    let mut layers = vec![
        Layer::ids("biome", add("biome", Some(Output::Biome), biomes)),
        Layer {
            labels,
            meaning: Meaning::Blocks,
            ..Layer::ids("block", add("block", None, biomes))
        },
    ];
    for (name, output, ramp) in [
        ("temperature", Output::Temperature, color::HEAT),
        ("humidity", Output::Humidity, color::WET),
        ("density", Output::Density, color::AMBER),
    ] {
        let cells = planes.replaced.get(output as usize).copied().flatten();
        layers.push(Layer::numbers(name, add(name, Some(output), cells), [0.0, 1.0], ramp));
    }
    layers
}
