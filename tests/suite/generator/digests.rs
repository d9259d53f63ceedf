//! `format = 1` promises the same world for ever. A change that fails here needs a new format.

use super::cases::{Case, chunks_around};
use crate::worlds::{LANDMARKS, preset, region_around};
use vastmap::internals::math::hash::{Key, hash};
use vastmap::{Block, Encoding, Region, Seed, World};

/// FNV-1a over whole numbers, so that neither byte order nor the generator's own hash has a say.
pub fn digest(numbers: impl IntoIterator<Item = i64>) -> String {
    let step = |state: u64, byte: u8| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let bytes = numbers.into_iter().flat_map(i64::to_le_bytes);
    format!("{:016x}", bytes.fold(0xCBF2_9CE4_8422_2325, step))
}

fn landmarks() -> impl Iterator<Item = Block> {
    LANDMARKS.into_iter().zip(LANDMARKS.into_iter().cycle().skip(3)).map(|(x, z)| Block::new(x, z))
}

pub fn samples(world: &World, layer: &str, region: Region) -> Vec<i64> {
    if world.layer(layer).unwrap().encoding() == Encoding::Id {
        let mut ids = vec![0_u8; region.samples()];
        world.fill(layer, region, &mut ids).unwrap();
        return ids.into_iter().map(i64::from).collect();
    }
    let mut numbers = vec![0_i32; region.samples()];
    world.fill(layer, region, &mut numbers).unwrap();
    numbers.into_iter().map(i64::from).collect()
}

fn layer_digest(world: &World, layer: &str) -> String {
    let regions = [0, 1, 3, 6, 7, 11, 20, 33, 40]
        .into_iter()
        .flat_map(|level| landmarks().map(move |at| region_around(level, at.x, at.z, 96, 64)));
    digest(regions.flat_map(|region| samples(world, layer, region)))
}

/// Of biomes, plants and spawn plots.
fn chunk_digests(world: &World) -> [String; 3] {
    let far_apart = (0..150).map(|step| Block::new(step * 1009 - 70_000, step * -2003));
    let chunks: Vec<_> =
        landmarks().chain(far_apart).flat_map(|place| chunks_around(world, place).1).collect();
    let bits = |number: f64| number.to_bits() as i64;
    let plants = chunks.iter().flat_map(|chunk| chunk.plants()).flat_map(|it| {
        let numbers = [it.x, it.z, it.size[0], it.size[1], it.size[2], it.yaw, it.spacing];
        [i64::from(it.id), i64::from(it.species)].into_iter().chain(numbers.map(bits))
    });
    let plots = chunks.iter().flat_map(|chunk| chunk.spawn_plots());
    [
        digest(chunks.iter().flat_map(|chunk| chunk.biomes()).map(|id| i64::from(*id))),
        digest(plants),
        digest(plots.flat_map(|it| [it.plot[0], it.plot[1], i64::from(it.biome), bits(it.weight)])),
    ]
}

#[test]
fn the_hash_and_the_seeds_of_words_are_pinned() {
    let seeds = [0, 42, u64::MAX].map(|seed| Key::new(seed, "cells.site"));
    let hashes = seeds.into_iter().flat_map(|key| landmarks().map(move |at| hash(key, at.x, at.z)));
    let words = ["misty isles", "1.5", "Ōkami 島"].map(|word| word.parse::<Seed>().unwrap().bits());
    assert_eq!(
        [digest(hashes.map(i64::from)), digest(words.map(|bits| bits as i64))],
        ["7e1f1e6f277a2c54", "2bfad57fef17d47f"]
    );
}

#[test]
fn the_layers_of_the_preset_are_pinned() {
    let layers = ["biome", "temperature", "humidity", "plant_density", "habitat"];
    assert_eq!(
        layers.map(|layer| layer_digest(&preset(), layer)),
        [
            "add0d9b158d535a6",
            "226c7941c91da261",
            "18448709c6978feb",
            "f5711119b1616a7c",
            "a71efc89c2d95ea1"
        ]
    );
}

#[test]
fn the_chunks_of_the_preset_are_pinned() {
    assert_eq!(
        chunk_digests(&preset()),
        ["c1b757ed191d7904", "243461fb2b9ab5ec", "d669d8a65f437df9"]
    );
}

/// Of every layer at a few levels, and of the chunks around a city.
/// Of its first `layers`, and of its chunks.
fn terrain_digests(world: &World, layers: usize, near: Block) -> [String; 2] {
    let reach = 80_000;
    let [from, to] = [-reach, reach].map(|offset| Block::new(near.x + offset, near.z + offset));
    let city = world.markers(from, to).unwrap()[0].at;
    let regions =
        [0, 2, 3, 6, 9, 14, 20, 40].map(|level| region_around(level, city.x, city.z, 96, 64));
    let samples = world.layers()[..layers]
        .iter()
        .flat_map(|layer| regions.map(|region| samples(world, layer.name(), region)));
    let chunks = [0, 150, 400, 2500]
        .map(|east| world.chunk(Block::new(city.x + east, city.z).chunk(32)).unwrap());
    assert!(chunks.iter().any(|chunk| !chunk.surface().unwrap().buildings().is_empty()));
    let numbers = chunks.iter().flat_map(|chunk| {
        let surface = chunk.surface().unwrap();
        let plants =
            chunk.plants().iter().flat_map(|it| [it.species.into(), it.x, it.y, it.z, it.size[0]]);
        let buildings = surface
            .buildings()
            .iter()
            .flat_map(|it| [it.x, it.y, it.z, it.size[0], it.size[1], it.yaw]);
        let blends =
            surface.blends().iter().flat_map(|it| [it.biomes, it.weights]).flatten().map(f64::from);
        let normals = surface.normals().iter().flatten().map(|part| f64::from(*part));
        plants
            .chain(buildings)
            .chain(blends)
            .chain(normals)
            .chain(surface.heights().iter().copied())
    });
    [digest(samples.flatten()), digest(numbers.map(|number| number.to_bits() as i64))]
}

#[test]
fn the_terrain_presets_are_pinned() {
    let [terrain, continents, frontier] =
        ["terrain", "continents", "frontier"].map(|name| crate::places::with(name, ""));
    let far = Block::new(1 << 61, -(1 << 53));
    assert_eq!(
        [
            terrain_digests(&terrain, 7, Block::default()),
            terrain_digests(&terrain, 7, far),
            terrain_digests(&continents, 14, Block::new(1_340_000, 1_600_000)),
            terrain_digests(&frontier, 14, far)
        ],
        [
            ["3ab8da62f5cee155", "854d44638be56a79"],
            ["b5f2cd0029dbfcba", "2a09ad36aecf0590"],
            ["32be3d339e441ca7", "657b1f89ce616045"],
            ["c494ec990a70c3c8", "f39b6e8183fede4f"]
        ]
    );
}

#[test]
fn the_places_roads_and_names_of_frontier_are_pinned() {
    let world = World::preset("frontier").unwrap();
    let village = world.find("village", Block::new(9000, 7000), 9000).unwrap().unwrap().at;
    let [low, high] = [-1200, 1200].map(|by| Block::new(village.x + by, village.z + by));
    let (features, roads) = (world.features(low, high).unwrap(), world.roads(low, high).unwrap());
    let chunk = world.chunk(village.chunk(32)).unwrap();
    assert!(features.len() > 2 && !roads.is_empty());
    let names = features.iter().flat_map(|it| (it.id() + it.name.as_ref().unwrap()).into_bytes());
    let points = roads.iter().flat_map(|it| it.points().as_flattened());
    let buildings = chunk.buildings().iter().flat_map(|it| [it.x, it.y, it.z, it.yaw]);
    let built = buildings.chain(chunk.surface().unwrap().heights().iter().copied());
    assert_eq!(
        [
            digest(names.map(i64::from)),
            digest(points.map(|it| it.to_bits() as i64)),
            digest(built.map(|it| it.to_bits() as i64))
        ],
        ["34860a5ea520ac75", "f59459e52883d22c", "f72effaf2c30ed12"]
    );
}

/// The preset seldom reaches its cap or has a long chain of conflicts.
#[test]
fn the_chunks_of_a_crowded_world_are_pinned() {
    let crowded = Case::preset()
        .with("cells.size", 12)
        .with("cells.climate_period", 2)
        .with("patches.scope", "chunk")
        .with("plants.plot_size", 2)
        .with("plants.max_per_chunk", 60)
        .with("biomes.grassland.density", 30)
        .with("biomes.forest.density", 27);
    assert_eq!(
        chunk_digests(&crowded.world),
        ["51089608c2549625", "7b2668cb349d599f", "df6f1abe2f187606"]
    );
}

#[test]
fn a_file_of_two_lines_is_the_preset() {
    let short = World::from_toml("format = 1\nkind = \"flat\"").unwrap();
    assert_eq!(chunk_digests(&short), chunk_digests(&preset()));
    assert_eq!((short.biomes(), short.species()), (preset().biomes(), preset().species()));
}
