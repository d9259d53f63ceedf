//! The terrain world without simulated erosion. Each claim is measured beside a control that fails it.

mod arithmetic;
mod biomes;
mod cities;
mod climate;
mod examples;
mod field;
mod footing;
mod isotropy;
#[cfg(feature = "app")]
mod parity;
mod preset;
pub mod random;
mod refusals;
mod relief;
mod seams;
mod vegetation;

use vastmap::{Block, Chunk, ChunkCoord, Error, World};

/// Level ground 100 m above the sea, with a temperature and a humidity of 0.5.
const PLAIN: &str = "continents.land = 1
    continents.height = 0
    relief = { height = 0, hills = 0, roughness = 0, warp = 0 }
    shaping.sea_level = -100
    erosion.mode = 'none'
    temperature = { latitude = 0, variation = 0, lapse_rate = 0, bias = 0 }
    humidity = { variation = 0, bias = 0 }
    cities.chance = 0";

/// The preset with a `KEY = VALUE` on each line. Later lines win.
fn try_terrain(settings: &str) -> Result<World, Error> {
    let lines = settings.lines().map(str::trim).filter(|line| !line.is_empty());
    let settings: Vec<String> = lines.map(String::from).collect();
    vastmap::internals::load("my.toml", b"format = 1\nkind = \"terrain\"\n", &settings)
}

#[track_caller]
fn terrain(settings: &str) -> World {
    try_terrain(settings).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn plain(settings: &str) -> World {
    terrain(&format!("{PLAIN}\n{settings}"))
}

fn sample(world: &World, layer: &str, x: i64, z: i64) -> f64 {
    world.sample(layer, Block::new(x, z)).unwrap()
}

fn biome_id(world: &World, name: &str) -> u8 {
    world.biomes().iter().find(|biome| biome.name == name).expect(name).id
}

/// The chunks of a square around a block, row by row.
fn chunks_around(world: &World, centre: Block, radius: i64) -> Vec<Chunk> {
    let ChunkCoord { x, z } = centre.chunk(world.chunk_size());
    let row = |z| (x - radius..=x + radius).map(move |x| world.chunk(ChunkCoord::new(x, z)));
    (z - radius..=z + radius).flat_map(row).map(Result::unwrap).collect()
}

/// Metres from `centre` to a place in a chunk.
fn offset(chunk: &Chunk, [x, z]: [f64; 2], centre: Block) -> [f64; 2] {
    [(chunk.origin().x - centre.x) as f64 + x, (chunk.origin().z - centre.z) as f64 + z]
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
