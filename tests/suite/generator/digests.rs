//! `format = 1` promises the same world for ever. A change that fails here needs a new format.

use super::cases::{Case, chunks_around};
use crate::worlds::{LANDMARKS, preset, region_around};
use vastmap::internals::math::hash::{Key, hash};
use vastmap::{Block, Encoding, Seed, World};

/// FNV-1a over whole numbers, so that neither byte order nor the generator's own hash has a say.
fn digest(numbers: impl IntoIterator<Item = i64>) -> String {
    let step = |state: u64, byte: u8| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let bytes = numbers.into_iter().flat_map(i64::to_le_bytes);
    format!("{:016x}", bytes.fold(0xCBF2_9CE4_8422_2325, step))
}

fn landmarks() -> impl Iterator<Item = Block> {
    LANDMARKS.into_iter().zip(LANDMARKS.into_iter().cycle().skip(3)).map(|(x, z)| Block::new(x, z))
}

fn layer_digest(world: &World, layer: &str) -> String {
    let mut samples = Vec::new();
    for level in [0, 1, 3, 6, 7, 11, 20, 33, 40] {
        for place in landmarks() {
            let region = region_around(level, place.x, place.z, 96, 64);
            if world.layer(layer).unwrap().encoding() == Encoding::Id {
                let mut ids = vec![0_u8; region.samples()];
                world.fill(layer, region, &mut ids).unwrap();
                samples.extend(ids.into_iter().map(i64::from));
            } else {
                let mut numbers = vec![0_i32; region.samples()];
                world.fill(layer, region, &mut numbers).unwrap();
                samples.extend(numbers.into_iter().map(i64::from));
            }
        }
    }
    digest(samples)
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
