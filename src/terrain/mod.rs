//! The terrain world: relief, erosion, climate and biomes, with vegetation and cities on them.

pub mod abundance;
pub mod biome_keys;
pub mod biome_ranking;
mod biome_reasons;
pub mod biomes;
pub mod buildings;
pub mod check;
pub mod chunk_samples;
mod chunks;
pub mod cities;
pub mod classifier;
pub mod climate;
pub mod cut_and_fill;
pub mod drainage;
pub mod erosion;
mod formulas;
pub mod ground;
mod ground_overlay;
mod height_bounds;
pub mod keys;
pub mod layers;
mod overlays;
pub mod planes;
pub mod program;
pub mod rain;
pub mod relief;
pub mod repaint;
pub mod resample;
pub mod reshape;
pub mod rivers;
mod road_ground;
pub mod row_loops;
mod shape_editing;
pub mod shapes;
pub mod slope;
pub mod start;
pub mod streams;
pub mod streets;
pub mod style;
pub mod terraces;
pub mod tints;
pub mod vegetation;
pub mod waters;

use crate::formula::{compiled::Formulas, life::LifeFormulas};
use crate::graph::builder::GraphBuilder;
use crate::kind::{Generator, Kind};
use crate::kind::{catalog::Catalog, generator_traits::Blend, marker::MarkerGrid, style::Looks};
use crate::layer::biome::sorted_by_id;
use crate::life::Life;
use crate::math::coords::level_within;
use crate::schema::{node::Node, typed::Table};
use keys::WorldFile;
use std::sync::Arc;
use terraces::Terraces;

pub const KIND: Kind = Kind {
    name: "terrain",
    keys: WorldFile::FIELDS,
    presets: &[
        ("terrain", include_str!("../../assets/terrain.toml")),
        ("continents", include_str!("../../assets/continents.toml")),
        ("frontier", include_str!("../../assets/frontier.toml")),
    ],
    check: check::check,
    idle_keys: check::idle_keys,
    vocabulary: formulas::vocabulary,
    build,
    replaceable: &["height", "biome", "temperature", "humidity"],
    shapes: Some(&shape_editing::SHAPES),
};

fn build(world: &Node, formulas: &Formulas, seed: u64, graph: &mut GraphBuilder) -> Generator {
    let world = &WorldFile::read(world);
    add_ground_and_climate(world, formulas, seed, graph);
    formulas::add_stages(formulas, seed, graph);
    let life = life(world);
    let (biomes, abundance) = (
        Arc::new(biomes::Biomes::new(world, seed, &formulas.rules.planes)),
        abundance::Abundance::new(&life),
    );
    let layers = layers::layers(world, formulas, &abundance);
    graph.add("biomes", biomes.clone());
    graph.add("abundance", Arc::new(abundance));

    let catalog = Catalog {
        layers,
        biomes: sorted_by_id(world.biomes.iter().map(|(name, it)| it.common.to_biome(name))),
        life: Arc::new(life),
        chunk_size: world.header.chunks.size,
        streaming: world.streaming,
        feature_blocks: world.continents.period,
    };
    let opening_level = level_within(catalog.feature_blocks / 1000.0);
    let chunks = chunks::TerrainChunks {
        size: catalog.chunk_size,
        life: catalog.life.clone(),
        biomes: biomes.clone(),
        vegetation: vegetation::Vegetation::new(world, seed, &catalog.life),
        life_formulas: LifeFormulas::new(formulas, &catalog.life),
        builder: buildings::Builder::new(seed),
        opening_level,
        landmarks: shapes::landmarks(world),
    };
    let conditions = biomes.conditions.clone();
    Generator {
        looks: Looks { opening_level, ..style::looks(world, seed, &catalog) },
        overlays: Arc::new(overlays::TerrainOverlays::new(world)),
        // Normals read two blocks past a chunk, and slopes one more.
        reach: chunks.vegetation.planter.candidate_margin().max(2) + 1,
        marker_names: vec![cities::MARKER_NAME],
        markers: biomes.cities.show_at(0).then(|| MarkerGrid {
            spacing: 1 << biomes.cities.square_level(),
            biome: Some(biomes.cities.rules.biome as u8),
            inset: biomes.cities.min_inset(),
            find: Box::new(move |first, last, it| biomes.cities.markers(first, last, it)),
        }),
        blend: Some(Blend { biomes: planes::BLEND_BIOMES, weights: planes::BLEND_WEIGHTS }),
        road_ground: Some(road_ground::spots),
        river_source: world.is_simulated().then_some(world.rivers.source),
        ..Generator::new(
            catalog,
            Arc::new(chunks),
            Box::new(move |it| Box::new(biome_reasons::TerrainReasons::new(it, &conditions))),
        )
    }
}

fn life(world: &WorldFile) -> Life {
    let species = world.species.iter().map(|(name, it)| (name, &it.common));
    let biomes = world.biomes.iter().map(|it| &it.1.common);
    let mut life = Life::new(biomes, species, world.plants, world.animals);
    for species in &mut life.species {
        let above = world.species.get(&species.name).and_then(|it| it.above_water.limits.above);
        species.max_water_depth = above.map_or(0.0, |above| (-above).max(0.0));
    }
    life
}

fn add_ground_and_climate(
    world: &WorldFile,
    formulas: &Formulas,
    seed: u64,
    graph: &mut GraphBuilder,
) {
    let is_simulated = world.is_simulated();
    // Terraces come before a simulation, which wears them down, but after gullies, which would not.
    let terraces = if is_simulated { Terraces::read(world) } else { Terraces::NONE };
    let (mut relief, rain) = (relief::Relief::new(world, seed, terraces), rain::Rain::new(world));
    relief.lattice_level = relief.lattice_level.min(formulas::lattice_level(formulas));
    let erosion = is_simulated.then(|| erosion::Erosion::new(world, seed, &relief, &rain));
    graph.add("ground", Arc::new(ground::Ground::new(world, seed, &relief, erosion.as_ref())));
    graph.add("climate", Arc::new(climate::Climate::new(world, seed, &rain)));
    graph.add("waters", Arc::new(waters::Waters::new(erosion.as_ref())));
    graph.add("relief", Arc::new(relief));
    graph.add("rain", Arc::new(rain));
    if let Some(erosion) = erosion {
        graph.add("drainage", Arc::new(drainage::Drainage::new(&erosion)));
        graph.add("erosion", Arc::new(erosion));
    }
}
