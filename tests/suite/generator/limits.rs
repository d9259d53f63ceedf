//! Every limit holds up to its end, and past it the refusal names it.

use super::world_files::{HEADER, assert_says, load, message, refusal};
use crate::worlds::{preset, region_around};
use std::{sync::Arc, time::Duration};
use vastmap::internals::schema::Type;
use vastmap::internals::world::kinds::KINDS;
use vastmap::{
    Block, ChunkCoord, Error, LoadedChunks, MAX_LEVEL, PlantStyle, Position, Region, WORLD_LIMIT,
    World,
};

/// Leaves each number as much room as it can have.
const ROOMY: &str = "
cells.border_jitter = 4
rules = [{ biome = 'moor' }, { biome = 'moor' }]
biomes.moor = { id = 0, color = '#abc', density = 0.3, plants.oak = 1, animals.deer = 9 }
";

/// A key, its ends, and the overrides that other keys need to allow both ends.
const RANGES: [(&str, f64, f64, &[&str]); 31] = [
    ("format", 1.0, 1.0, &[]),
    ("chunks.size", 16.0, 256.0, &[]),
    ("names.region_km", 1.0, 10_000.0, &[]),
    ("cells.size", 4.0, 4096.0, &["cells.climate_period=1024"]),
    ("cells.site_jitter", 0.0, 0.5, &[]),
    ("cells.border_jitter", 0.0, 4096.0, &["cells.size=4096"]),
    ("cells.climate_period", 1.0, 1024.0, &[]),
    ("patches.min_area", 1.0, 128.0, &["patches.passes=1"]),
    ("patches.passes", 0.0, 8.0, &[]),
    ("plants.plot_size", 1.0, 16.0, &[]),
    ("plants.max_per_chunk", 0.0, 65536.0, &[]),
    ("animals.max_alive", 0.0, 1024.0, &[]),
    ("animals.max_per_chunk", 0.0, 1024.0, &[]),
    ("animals.attempts_per_second", 0.0, 256.0, &[]),
    ("animals.spawn_min", 0.0, 2048.0, &["animals.spawn_max=2048", "animals.despawn=2048"]),
    ("animals.spawn_max", 0.0, 2048.0, &["animals.spawn_min=0", "animals.despawn=2048"]),
    ("animals.despawn", 0.0, 2048.0, &["animals.spawn_min=0", "animals.spawn_max=0"]),
    ("streaming.radius", 0.0, 16.0, &[]),
    ("streaming.unload_margin", 1.0, 8.0, &[]),
    ("streaming.chunks_per_frame", 1.0, 256.0, &[]),
    ("biomes.moor.id", 0.0, 254.0, &[]),
    ("biomes.moor.density", 0.0, 1000.0, &["plants.plot_size=1"]),
    ("biomes.moor.plants.oak", 0.0, 1000.0, &[]),
    ("biomes.moor.animals.deer", 0.0, 1000.0, &[]),
    ("rules.0.temperature.above", 0.0, 1.0, &[]),
    ("rules.0.temperature.below", 0.0, 1.0, &[]),
    ("rules.0.humidity.above", 0.0, 1.0, &[]),
    ("rules.0.humidity.below", 0.0, 1.0, &[]),
    ("species.oak.smallest.0", 0.01, 32.0, &["species.oak.largest=[32, 32, 32]"]),
    ("species.oak.largest.0", 0.01, 32.0, &["species.oak.smallest=[0.01, 0.01, 0.01]"]),
    ("species.oak.speed", 0.0, 20.0, &[]),
];

/// Does all that a game would at a corner of the world. Overflow checks are on in tests.
pub fn exercise(world: &World) {
    let corner = Block::new(WORLD_LIMIT, -WORLD_LIMIT);
    let mut pixels = [0; 9 * 5 * 4];
    for layer in world.layers() {
        assert!(layer.range().contains(&world.sample(layer.name(), corner).unwrap()));
        for level in [0, MAX_LEVEL] {
            let region = region_around(level, corner.x, corner.z, 9, 5);
            world.fill_rgba(layer.name(), region, PlantStyle::Dots, &mut pixels).unwrap();
        }
    }
    let chunk = world.chunk(corner.chunk(world.chunk_size())).unwrap();
    assert!(chunk.biomes().iter().all(|id| world.biome(*id).is_some()));
    let (mut population, mut chunks) = (world.population(1), LoadedChunks::default());
    chunks.insert(Arc::new(chunk));
    for _ in 0..3 {
        let explorer = Position::centre(corner).moved(-30.0, 0.0);
        population.update(Duration::from_secs(1), explorer, &chunks);
    }
}

/// Every key that holds a number, with an example name in each table of names.
fn numeric_keys(path: &str, ty: &Type) -> Vec<String> {
    let under = |key: &str, ty| numeric_keys(format!("{path}.{key}").trim_start_matches('.'), ty);
    match ty {
        // The tests of formulas, images, places and roads have these.
        _ if ["parameters", "images", "places", "roads", "styles"].contains(&path) => Vec::new(),
        Type::Integer(..) | Type::Decimal(..) => vec![path.to_owned()],
        Type::Size(..) => vec![format!("{path}.0")],
        Type::Table(fields) => fields.iter().flat_map(|it| under(it.key, &it.ty)).collect(),
        Type::List { entry, .. } => under("0", entry),
        Type::Named { entry, .. } if path == "biomes" => under("moor", entry),
        Type::Named { entry, .. } if path.ends_with("animals") => under("deer", entry),
        Type::Named { entry, .. } => under("oak", entry),
        _ => Vec::new(),
    }
}

#[test]
fn the_table_of_ranges_has_every_number_of_a_flat_world() {
    let flat = KINDS.iter().find(|kind| kind.name == "flat").unwrap();
    assert_eq!(numeric_keys("", &Type::Table(flat.keys)), RANGES.map(|range| range.0));
}

#[test]
fn every_number_works_at_both_ends_of_its_range() {
    for (key, min, max, others) in RANGES {
        for setting in [min, max].map(|end| format!("{key}={end}")) {
            let world = load(ROOMY, &[others, &[&setting]].concat());
            exercise(&world.unwrap_or_else(|error| panic!("{setting}: {error}")));
        }
    }
}

#[test]
fn every_number_is_refused_past_either_end_with_its_range_and_no_other_complaint() {
    for (key, min, max, others) in RANGES {
        let past = [min - 1.0, min - 0.001, max + 0.001, max + 1.0].map(|it| it.to_string());
        let wild = ["nan", "inf", "-inf", "1e300", "9223372036854775807", "true", "[]", "'1'"];
        let range = if min == max { min.to_string() } else { format!("from {min} to {max}") };
        for value in past.iter().map(String::as_str).chain(wild) {
            let message = refusal(ROOMY, &[others, &[&format!("{key}={value}")]].concat());
            assert_says(&message, &[&format!("`{key}`"), &range]);
            assert_eq!(message.matches("error:").count(), 1, "{message}");
        }
    }
}

#[test]
fn limits_that_join_two_keys_hold_exactly() {
    let dense = "biomes.moor.animals={}";
    for (allowed, refused, others, limit) in [
        ("patches.min_area=64", "patches.min_area=65", "patches.passes=2", "limit of 128"),
        ("cells.border_jitter=48", "cells.border_jitter=48.01", "cells.size=48", "(48)"),
        ("biomes.moor.density=6.25", "biomes.moor.density=6.251", dense, "at most 6.25;"),
        ("biomes.moor.density=62.5", "biomes.moor.density=999", "seed=1", "at most 62.5;"),
        ("animals.spawn_min=96", "animals.spawn_min=97", "seed=1", "`animals.spawn_max` (96)"),
        ("animals.despawn=96", "animals.despawn=95", "seed=1", "`animals.despawn` (95)"),
        ("species.oak.smallest.1=15", "species.oak.smallest.1=16", "seed=1", "largest.1` (15)"),
    ] {
        exercise(&load(ROOMY, &[others, allowed]).unwrap());
        assert_says(&refusal(ROOMY, &[others, refused]), &[limit]);
    }
    let chunk_scope = ["patches.scope=chunk", "patches.passes=8", "patches.min_area=128"];
    exercise(&load(ROOMY, &chunk_scope).unwrap());
}

#[test]
fn lists_and_texts_hold_as_much_as_their_limit_and_no_more() {
    fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
        (0..count).map(line).collect()
    }
    fn species(count: usize) -> String {
        let keys = "shape = 'deer', color = '#abc', smallest = [1, 1, 1]";
        repeated(count, |n| format!("species.s{n} = {{ {keys} }}\n"))
    }
    let biomes: fn(usize) -> String = |count| {
        let biome = |n| format!("biomes.b{n} = {{ id = {}, color = '#abc' }}\n", n % 255);
        repeated(count, biome) + "[[rules]]\nbiome = 'b254'"
    };
    let weights = |count| {
        let weights = repeated(count, |n| format!("biomes.moor.animals.s{n} = 1000\n"));
        let moor = "biomes.moor.id = 0\nbiomes.moor.color = '#abc'\nrules = [{ biome = 'moor' }]";
        format!("{}{weights}{moor}", species(count))
    };
    let name = |count| species(1).replace("s0", &format!("'{}'", "森".repeat(count)));
    for (max, keys) in [
        (255, biomes),
        (256, |count| "[[rules]]\nbiome = 'forest'\n".repeat(count)),
        (255, |count| species(count - preset().species().len())),
        (32, weights),
        (64, name),
        (4096, |count| format!("species.oak.data = '{}'", "x".repeat(count))),
    ] {
        exercise(&load(&keys(max), &[]).unwrap());
        let message = refusal(&keys(max + 1), &[]);
        assert_says(&message, &[&format!("to {max} ")]);
        assert_eq!(message.matches("error:").count(), 1, "{message}");
    }
}

#[test]
fn a_world_file_may_have_one_mebibyte() {
    let padded = |size: usize| format!("{HEADER}{}", "#".repeat(size - HEADER.len()));
    assert!(World::from_toml(&padded(1 << 20)).is_ok());
    assert_says(&message(World::from_toml(&padded((1 << 20) + 1))), &["1 MiB"]);
}

#[track_caller]
fn assert_out_of_range<T: std::fmt::Debug>(result: Result<T, Error>, limit: &str) {
    assert!(matches!(&result, Err(Error::OutOfRange(why)) if why.contains(limit)), "{result:?}");
}

#[test]
fn blocks_and_chunks_end_at_2_to_the_62() {
    for size in [16, 17, 100, 256] {
        let world = load(&format!("chunks.size = {size}"), &[]).unwrap();
        for sign in [-1, 1] {
            let edge = Block::new(sign * WORLD_LIMIT, sign * WORLD_LIMIT);
            let last = edge.chunk(size);
            assert!(world.biome_at(edge).is_ok() && world.chunk(last).is_ok());
            for far in [1, WORLD_LIMIT - 1].map(|more| edge.x + sign * more) {
                assert_out_of_range(world.sample("humidity", Block::new(far, 0)), "2^62");
                assert_out_of_range(world.biome_at(Block::new(0, far)), "2^62");
            }
            for far in [last.x + sign, i64::MIN, i64::MAX] {
                assert_out_of_range(world.chunk(ChunkCoord::new(far, 0)), "2^62");
                assert_out_of_range(world.chunk(ChunkCoord::new(0, far)), "2^62");
            }
        }
    }
}

#[test]
fn a_region_past_a_limit_is_refused_before_its_buffer_is_looked_at() {
    let world = preset();
    let mut cases = vec![
        (Region::new(41, 0, 0, 1, 1), "0 to 40"),
        (Region::from_block(255, Block::new(-1, 1), 1, 1), "0 to 40"),
        (Region::new(0, 0, 0, 65_537, 1), "65536"),
        (Region::new(0, i64::MIN, i64::MAX, 1, u32::MAX), "65536"),
        (Region::tile(3, i64::MAX, i64::MIN), "2^62"),
    ];
    for level in 0..=MAX_LEVEL {
        let last = WORLD_LIMIT >> level;
        assert_eq!(
            world.fill("biome", Region::new(level, last - 1, -last, 2, 2), &mut [0_u8; 4]),
            Ok(())
        );
        cases.push((Region::new(level, last - 1, 0, 3, 1), "2^62"));
        cases.push((Region::new(level, 0, -last - 1, 1, 3), "2^62"));
    }
    for (region, limit) in cases {
        assert_out_of_range(world.fill::<u8>("biome", region, &mut []), limit);
        assert_out_of_range(world.fill_rgba("biome", region, PlantStyle::Dots, &mut []), limit);
    }
}

#[test]
fn a_wrong_layer_sample_type_or_buffer_is_refused_and_an_empty_region_is_not() {
    let (world, region) = (preset(), Region::new(0, 0, 0, 3, 2));
    let why = |result: Result<(), Error>| result.unwrap_err().to_string();
    assert_says(&why(world.fill("temprature", region, &mut [0; 6])), &["mean `temperature`"]);
    assert_says(&why(world.fill("biome", region, &mut [0_i32; 6])), &["8-bit"]);
    assert_says(&why(world.fill("habitat", region, &mut [0_u8; 24])), &["32-bit"]);
    assert_eq!(
        world.fill("habitat", region, &mut [0; 7]),
        Err(Error::Buffer { needed: 6, given: 7 })
    );
    let short = world.fill_rgba("biome", region, PlantStyle::Tint, &mut [0; 6]);
    assert_eq!(short, Err(Error::Buffer { needed: 24, given: 6 }));
    for empty in [Region::new(0, 0, 0, 0, 300), Region::new(1, 0, 0, 300, 0)] {
        assert_eq!(world.fill::<u8>("biome", empty, &mut []), Ok(()));
        for style in [PlantStyle::Hidden, PlantStyle::Dots] {
            assert_eq!(world.fill_rgba("biome", empty, style, &mut []), Ok(()));
        }
    }
}
