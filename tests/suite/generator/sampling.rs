//! A value depends on the world and its position alone: not on the kernel, the level or the cut.

use super::cases::{Case, assert_same, places, reference};
use super::instruction_sets::with_each_instruction_set;
use crate::worlds::{LANDMARKS, flat, preset, random_cells, region_around};
use fastrand::Rng;
use vastmap::internals::flat::field::{CellField, Output};
use vastmap::internals::flat::keys::{Cells, WorldFile};
use vastmap::internals::flat::tuned_kernel;
use vastmap::internals::math::hash::Key;
use vastmap::internals::noise::voronoi::Voronoi;
use vastmap::internals::rules;
use vastmap::internals::schema::{parse::parse, problems::Problems, typed::Table};
use vastmap::{Block, Encoding, MAX_LEVEL, PlantStyle, Region, WORLD_LIMIT, World};

/// A layer's stored samples through the public interface.
pub fn filled(world: &World, layer: &str, region: Region) -> Vec<i32> {
    if world.layer(layer).unwrap().encoding() == Encoding::Id {
        let mut ids = vec![0xEE_u8; region.samples()];
        world.fill(layer, region, &mut ids).unwrap();
        return ids.into_iter().map(i32::from).collect();
    }
    let mut numbers = vec![-1; region.samples()];
    world.fill(layer, region, &mut numbers).unwrap();
    numbers
}

#[track_caller]
fn assert_tuned_is_reference(world: &World, layer: &str, region: Region, name: &str) {
    let expected: Vec<i32> = reference(world, layer, region).values().collect();
    assert_same(&filled(world, layer, region), &expected, &format!("{name}, {layer}, {region:?}"));
}

/// Makes a region from four pieces that meet at a random sample.
fn from_pieces<T: Copy>(region: Region, rng: &mut Rng, make: impl Fn(Region) -> Vec<T>) -> Vec<T> {
    let Region { x, z, width, height, level } = region;
    let (left, top) = (rng.u32(1..width), rng.u32(1..height));
    let mut whole = Vec::new();
    for (z, rows) in [(z, top), (z + i64::from(top), height - top)] {
        let first = make(Region::new(level, x, z, left, rows));
        let second = make(Region::new(level, x + i64::from(left), z, width - left, rows));
        for (a, b) in first.chunks(left as usize).zip(second.chunks((width - left) as usize)) {
            whole.extend(a.iter().chain(b));
        }
    }
    whole
}

#[test]
fn the_tuned_path_equals_the_reference_on_every_layer_and_level_of_the_preset() {
    let world = preset();
    for level in 0..=MAX_LEVEL {
        for (index, x) in LANDMARKS.into_iter().enumerate() {
            let z = LANDMARKS[(index + usize::from(level)) % LANDMARKS.len()];
            let (width, height) = if level <= 3 { (141, 99) } else { (43, 19) };
            for layer in world.layers() {
                let region = region_around(level, x, z, width, height);
                assert_tuned_is_reference(&world, layer.name(), region, "the preset");
            }
        }
    }
}

#[test]
fn the_tuned_path_equals_the_reference_in_random_worlds() {
    for case in 0..60 {
        let (world, rng) = (flat(&random_cells(case)), &mut Rng::with_seed(case));
        for level in 0..=MAX_LEVEL {
            // Culling runs up to level 9, and needs room to meet borders.
            let max = if level <= 9 { 120 } else { 24 };
            let place = places(rng)[rng.usize(..5)];
            let region = region_around(level, place.x, place.z, rng.u32(1..max), rng.u32(1..max));
            let layer = &world.layers()[(case as usize / 5 + usize::from(level)) % 5];
            assert_tuned_is_reference(&world, layer.name(), region, &format!("case {case}"));
        }
    }
}

/// Temperature differs from each cell to the next, so it shows any wrong owner.
#[test]
fn culling_keeps_the_nearest_site_at_the_ends_of_both_jitters() {
    let rng = &mut Rng::with_seed(5);
    for size in [8, 9, 16, 43, 64, 100, 513, 4096_u32] {
        for (site, border) in [(0.0, 0), (0.5, 0), (0.0, size), (0.5, size), (0.5, size / 2)] {
            let keys = format!("size = {size}\nsite_jitter = {site}\nborder_jitter = {border}");
            let world =
                flat(&format!("seed = {}\n[cells]\n{keys}\nclimate_period = 1", rng.i64(..)));
            let coarsest = (size / 8).ilog2() as u8;
            for level in coarsest.saturating_sub(3)..=coarsest {
                let region = region_around(level, rng.i64(..) / 2, rng.i64(..) / 2, 200, 150);
                assert_tuned_is_reference(&world, "temperature", region, &keys);
            }
        }
    }
}

#[test]
fn every_small_size_and_sizes_past_one_piece_are_filled_exactly() {
    let world = flat("[cells]\nsize = 16\nclimate_period = 1");
    let small = (1..=34).flat_map(|width| [1, 2, 7, 25].map(|height| (width, height)));
    for (width, height) in small.chain([(287, 3), (289, 290), (577, 2), (3, 513), (65_536, 1)]) {
        for (level, layer) in [(0, "biome"), (1, "humidity"), (2, "biome"), (9, "humidity")] {
            let region = Region::new(level, -13, -7, width, height);
            assert_tuned_is_reference(&world, layer, region, "cells of 16");
        }
    }
}

/// The field of a world's `biome` layer, put together from its file.
fn biome_field(keys: &str, seed: u64) -> CellField {
    let file = parse(&mut keys.to_owned(), false, &mut Problems::default()).unwrap();
    let file = WorldFile::read(&file);
    let Cells { size, site_jitter, border_jitter, climate_period } = file.cells;
    CellField {
        voronoi: Voronoi::new(seed, size, site_jitter, border_jitter),
        climate_key: Key::new(seed, "cells.climate"),
        climate_period,
        rules: file.biome_rules().filter(rules::Rule::can_match).collect(),
        output: Output::Rule,
    }
}

#[test]
fn every_instruction_set_equals_the_reference() {
    for case in 0..24 {
        let (keys, rng) = (random_cells(case), &mut Rng::with_seed(case));
        let world = flat(&keys);
        let biomes = biome_field(&keys, world.seed().bits());
        let outputs = [
            ("biome", Output::Rule),
            ("temperature", Output::Temperature),
            ("humidity", Output::Humidity),
        ];
        for level in 0..=MAX_LEVEL {
            let (layer, output) = outputs[(case as usize + usize::from(level)) % 3];
            let field = CellField { output, ..biomes.clone() };
            let (place, max) = (places(rng)[rng.usize(..5)], if level <= 9 { 90 } else { 24 });
            let region = region_around(level, place.x, place.z, rng.u32(1..max), rng.u32(1..max));
            let expected: Vec<i32> = reference(&world, layer, region).values().collect();
            with_each_instruction_set(|instructions| {
                let mut actual = vec![-1; region.samples()];
                tuned_kernel::fill(&field, region, &mut actual);
                let context = format!("case {case}, {layer}, {region:?}, {instructions:?}");
                assert_same(&actual, &expected, &context);
            });
        }
    }
}

/// The documented block of a sample, in arithmetic wide enough to need no care.
fn block_of(index: i64, level: u8, cell_size: usize) -> i64 {
    let (index, width) = (i128::from(index), 1_i128 << level);
    let golden = (index * 0x9E37_79B9_7F4A_7C15).rem_euclid(1 << 64);
    let offset = if width > cell_size as i128 { golden >> (64 - level) } else { width / 2 };
    (index * width + offset) as i64
}

#[test]
fn a_sample_of_any_level_equals_the_point_query_at_its_block() {
    let rng = &mut Rng::with_seed(6);
    let sized = [12, 48, 4096].map(|size| Case::preset().with("cells.size", size));
    for case in Case::all(2).chain(sized) {
        let (world, cell_size) = (&case.world, case.count("cells.size"));
        for (level, layer) in (0..=MAX_LEVEL).flat_map(|level| (0..5).map(move |n| (level, n))) {
            // The last sample of a coarse level stands for a square that begins at the world's edge.
            let inside = |at: i64| at.min(WORLD_LIMIT - (8 << level));
            let (place, layer) = (places(rng)[rng.usize(..5)], &world.layers()[layer]);
            let region = region_around(level, inside(place.x), inside(place.z), 9, 5);
            for (stored, index) in filled(world, layer.name(), region).into_iter().zip(0..) {
                let [x, z] = [region.x + index % 9, region.z + index / 9]
                    .map(|index| block_of(index, level, cell_size));
                let queried = world.sample(layer.name(), Block::new(x, z)).unwrap();
                assert_eq!(f64::from(stored) * layer.scale(), queried, "{}, {region:?}", case.name);
            }
        }
    }
}

#[test]
fn a_region_is_the_same_however_it_is_cut_and_on_any_number_of_threads() {
    let pools = [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    let pools = pools.map(Result::unwrap);
    for case in 0..12 {
        let (world, rng) = (flat(&random_cells(case)), &mut Rng::with_seed(case));
        for (place, level) in places(rng).into_iter().zip([0, 1, 3, 7, 30]) {
            let region = region_around(level, place.x, place.z, 53, 530);
            let layer = world.layers()[rng.usize(..5)].name();
            let pieces = from_pieces(region, rng, |piece| filled(&world, layer, piece));
            for pool in &pools {
                let whole = pool.install(|| filled(&world, layer, region));
                assert_same(&whole, &pieces, &format!("case {case}, {layer}, {region:?}"));
            }
        }
    }
}

fn pixels(world: &World, layer: &str, region: Region, style: PlantStyle) -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; region.samples()];
    world.fill_rgba(layer, region, style, pixels.as_flattened_mut()).unwrap();
    pixels
}

#[test]
fn map_pixels_are_the_same_however_the_region_is_cut() {
    use PlantStyle::{Dots, Hidden, Tint};
    let rng = &mut Rng::with_seed(7);
    let views = [
        ("biome", 0, Dots, 70),
        ("biome", 1, Dots, 45),
        ("biome", 2, Dots, 40),
        ("biome", 4, Tint, 300),
        ("biome", 14, Hidden, 40),
        ("habitat", 0, Dots, 40),
        ("temperature", 9, Hidden, 300),
    ];
    for case in Case::quick(5) {
        for (layer, level, style, width) in views {
            for place in &places(rng)[..3] {
                let region = region_around(level, place.x, place.z, width, 37);
                let paint = |region| pixels(&case.world, layer, region, style);
                let context = format!("{}, {layer}, {style:?}, {region:?}", case.name);
                assert_same(&paint(region), &from_pieces(region, rng, paint), &context);
            }
        }
    }
}

#[test]
fn plain_pixels_are_biome_colours_and_dots_mark_the_plants() {
    let (world, region) = (preset(), Region::new(0, -64, -64, 128, 128));
    let plain = pixels(&world, "biome", region, PlantStyle::Hidden);
    for (pixel, id) in plain.iter().zip(filled(&world, "biome", region)) {
        let [red, green, blue] = world.biome(id as u8).unwrap().color;
        assert_eq!(*pixel, [red, green, blue, 255]);
    }
    let dotted = pixels(&world, "biome", region, PlantStyle::Dots);
    let chunk = world.chunk(Block::new(-1, -1).chunk(32)).unwrap();
    assert!(!chunk.plants().is_empty());
    for plant in chunk.plants() {
        let Block { x, z } = chunk.position_of(plant).block;
        let index = ((z + 64) * 128 + x + 64) as usize;
        assert_ne!(dotted[index], plain[index], "{plant:?}");
    }
}
