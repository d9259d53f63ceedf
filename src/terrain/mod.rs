//! The terrain world: relief, erosion, climate and biomes, with vegetation and cities on them.

pub mod biome_keys;
pub mod biomes;
pub mod buildings;
pub mod census;
pub mod check;
mod chunks;
pub mod cities;
pub mod classifier;
pub mod climate;
pub mod drainage;
pub mod erosion;
pub mod ground;
pub mod keys;
pub mod layers;
pub mod pattern;
mod placing;
pub mod planes;
pub mod program;
pub mod rain;
pub mod relief;
pub mod rivers;
pub mod rows;
pub mod shapes;
pub mod start;
pub mod streets;
pub mod style;
pub mod surroundings;
pub mod tally;
pub mod terraces;
pub mod vegetation;
mod why;
pub mod window;

use crate::graph::builder::GraphBuilder;
use crate::kind::{CHUNKS, FORMAT, Generator, KIND, Kind, SEED, STREAMING};
use crate::kind::{catalog::Catalog, marker::MarkerGrid, parts::Blend, style::Looks};
use crate::life::Life;
use crate::life::keys::{ANIMALS, PLANTS};
use crate::math::coords::level_within;
use crate::schema::node::Node;
use pattern::Pattern;
use std::sync::Arc;
use terraces::Terraces;

pub const ENTRY: Kind = Kind {
    name: "terrain",
    keys: &[
        FORMAT,
        KIND,
        SEED,
        CHUNKS,
        keys::CONTINENTS,
        keys::RANGES,
        keys::RELIEF,
        keys::SHAPING,
        keys::SHAPES,
        keys::EROSION,
        keys::GULLIES,
        keys::RIVERS,
        keys::TEMPERATURE,
        keys::HUMIDITY,
        keys::WIND,
        keys::CLIMATE,
        biome_keys::CLASSIFIER,
        biome_keys::RULES,
        biome_keys::BANDS,
        biome_keys::POINTS,
        biome_keys::CITIES,
        PLANTS,
        biome_keys::CLEARINGS,
        ANIMALS,
        STREAMING,
        biome_keys::BIOMES,
        biome_keys::SPECIES,
    ],
    presets: &[
        ("terrain", include_str!("../../assets/terrain.toml")),
        ("continents", include_str!("../../assets/continents.toml")),
    ],
    check: check::check,
    build,
    shapes: Some(&placing::SHAPES),
};

fn build(world: &Node, seed: u64, graph: &mut GraphBuilder) -> Generator {
    add_ground_and_climate(world, seed, graph);
    let life = Life::read(world);
    let (biomes, census) = (Arc::new(biomes::Biomes::new(world, seed)), census::Census::new(&life));
    let layers = layers::layers(world, &census);
    graph.add("biomes", biomes.clone());
    graph.add("abundance", Arc::new(census));

    let catalog = Catalog::read(world, layers, life, world.get("continents.period").decimal());
    let opening_level = level_within(catalog.feature_blocks / 1000.0);
    let chunks = chunks::TerrainChunks {
        size: catalog.chunk_size,
        life: catalog.life.clone(),
        biomes: biomes.clone(),
        vegetation: vegetation::Vegetation::new(world, seed, &catalog.life),
        builder: buildings::Builder::new(seed),
        opening_level,
        landmarks: shapes::landmarks(world),
    };
    let styles = style::styles(&catalog, &Pattern::read(world));
    Generator {
        looks: Looks { styles, opening_level, ..Looks::default() },
        marker_names: vec![cities::MARKER_NAME],
        markers: biomes.cities.show_at(0).then(|| MarkerGrid {
            spacing: 1 << biomes.cities.square_level(),
            biome: Some(biomes.cities.charter.biome as u8),
            inset: biomes.cities.min_inset(),
            find: Box::new(move |first, last, it| biomes.cities.markers(first, last, it)),
        }),
        blend: Some(Blend { biomes: planes::BLEND_BIOMES, weights: planes::BLEND_WEIGHTS }),
        ..Generator::new(catalog, Arc::new(chunks), Box::new(|it| Box::new(why::Why::new(it))))
    }
}

fn add_ground_and_climate(world: &Node, seed: u64, graph: &mut GraphBuilder) {
    let is_simulated = layers::is_simulated(world);
    // Terraces come before a simulation, which wears them down, but after gullies, which would not.
    let terraces = if is_simulated { Terraces::read(world) } else { Terraces::NONE };
    let (relief, rain) = (relief::Relief::new(world, seed, terraces), rain::Rain::new(world));
    let erosion = is_simulated.then(|| erosion::Erosion::new(world, seed, &relief, &rain));
    graph.add("ground", Arc::new(ground::Ground::new(world, seed, &relief, erosion.as_ref())));
    graph.add("climate", Arc::new(climate::Climate::new(world, seed, &rain)));
    graph.add("relief", Arc::new(relief));
    graph.add("rain", Arc::new(rain));
    if let Some(erosion) = erosion {
        graph.add("drainage", Arc::new(drainage::Drainage::new(&erosion)));
        graph.add("erosion", Arc::new(erosion));
    }
}
