//! The GPU gives the CPU's bytes.

use super::devices::{assert_cached, assert_parity, assert_same, empty_cache, with_each_adapter};
use crate::worlds::{LANDMARKS, flat, preset, random_cells, region_around};
use fastrand::Rng;
use std::collections::HashSet;
use std::time::Duration;
use vastmap::internals::evaluator;
use vastmap::internals::gpu::runner::{Batch, MAX_JOBS};
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::request;
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::tiles::Tile;
use vastmap::internals::tiles::engine::CACHE_BYTES;
use vastmap::internals::tiles::parity::{Difference, compare_planes, landmark_regions, places};
use vastmap::{Block, MAX_LEVEL, Region, TILE_SIZE, WORLD_LIMIT, World};

#[test]
fn every_layer_and_level_of_every_preset_agrees_at_the_landmarks() {
    with_each_adapter(|engine| {
        for world in World::presets().map(|name| World::preset(name).unwrap()) {
            let (evaluator, mut stages) = (evaluator(&world), HashSet::new());
            for layer in world.layers() {
                let stage = request(layer, Region::tile(0, 0, 0)).plane.stage;
                if !stages.insert(stage) {
                    continue;
                }
                let planes = 0..evaluator.graph.stage(stage).planes().len();
                let places = |level| {
                    places(
                        &evaluator.graph,
                        stage,
                        level,
                        world.start().unwrap_or_default(),
                        [24, 16],
                    )
                };
                for region in layer.levels().flat_map(places) {
                    let found = compare_planes(engine, evaluator, stage, planes.clone(), region);
                    if let Some((plane, difference)) = found.unwrap() {
                        panic!("{world:?}, plane {plane} of stage {stage:?}: {difference}");
                    }
                }
            }
        }
    });
}

#[test]
fn landmark_regions_touch_every_landmark_on_both_axes() {
    for level in 0..=MAX_LEVEL {
        let regions: Vec<Region> = landmark_regions(level, 24, 16).collect();
        for sample in LANDMARKS.map(|block| block >> level) {
            assert!(regions.iter().any(|it| (it.x..it.x + 24).contains(&sample)));
            assert!(regions.iter().any(|it| (it.z..it.z + 16).contains(&sample)));
        }
    }
}

#[test]
fn random_worlds_agree() {
    let worlds: Vec<World> = (0..60).map(|case| flat(&random_cells(case))).collect();
    with_each_adapter(|engine| {
        for (world, case) in worlds.iter().zip(0..) {
            println!("case {case}");
            let rng = &mut Rng::with_seed(case);
            // Kernels and sample offsets change at levels near the size of a cell.
            for level in (0..=13).chain([rng.u8(14..32), rng.u8(32..=MAX_LEVEL)]) {
                let [x, z] = [(); 2].map(|()| match rng.bool() {
                    true => rng.choice(LANDMARKS).unwrap(),
                    false => rng.i64(-WORLD_LIMIT..=WORLD_LIMIT),
                });
                let layer = rng.choice(world.layers()).unwrap();
                let region = region_around(level, x, z, 56, 40);
                assert_parity(engine, evaluator(world), request(layer, region));
            }
        }
    });
}

#[test]
fn whole_tiles_agree() {
    let odd = flat("[cells]\nsize = 100\nsite_jitter = 0.5\nborder_jitter = 100");
    with_each_adapter(|engine| {
        for (world, name) in [(&preset(), "biome"), (&odd, "biome"), (&odd, "temperature")] {
            for level in [0, 1, 2, 3, 4, 7, 20, MAX_LEVEL] {
                let last = (WORLD_LIMIT >> level) / i64::from(TILE_SIZE) - 1;
                let wanted = request(world.layer(name).unwrap(), Region::tile(level, last, -1));
                assert_parity(engine, evaluator(world), wanted);
            }
        }
    });
}

/// A wrong bound in the culling spoils few samples, so this trades the slow reference for area.
#[test]
fn culling_holds_over_wide_areas_with_the_wildest_borders() {
    with_each_adapter(|engine| {
        for (size, level) in [(43, 0), (255, 0), (1000, 2), (4096, 3), (4095, 5)] {
            let world = flat(&format!(
                "[cells]\nsize = {size}\nborder_jitter = {size}\nsite_jitter = 0.5\nclimate_period = 1"
            ));
            let region = region_around(level, 1 << 53, -(1 << 32), 1024, 1024);
            let wanted = request(world.layer("temperature").unwrap(), region);
            let found = engine.read(&evaluator(&world).graph, wanted, Kernel::Tuned).unwrap();
            assert_same("the GPU", &evaluator(&world).plane(wanted, Kernel::Tuned), found);
        }
    });
}

#[test]
fn reads_of_several_batches_agree() {
    let world = preset();
    let (evaluator, graph) = (evaluator(&world), &evaluator(&world).graph);
    // Three batches, so that a readback buffer is used twice, and a last job that is cut short.
    let jobs = 2 * MAX_JOBS + 3;
    let strip = region_around(0, 1 << 32, -(1 << 53), jobs as u32 * TILE_SIZE - 9, 5);
    let batch = Batch::new(
        graph,
        StageId::named("biome"),
        Kernel::Tuned,
        &[Region::new(0, 0, 0, TILE_SIZE, 8)],
    );
    with_each_adapter(|engine| {
        assert!(jobs > 2 * batch.capacity(&engine.gpu));
        for name in ["biome", "humidity"] {
            let wanted = request(world.layer(name).unwrap(), strip);
            let found = engine.read(graph, wanted, Kernel::Tuned).unwrap();
            assert_same("a long strip", &evaluator.plane(wanted, Kernel::Reference), found);
        }
        // Here it is the size of the work buffer that ends a batch.
        let square = region_around(0, -(1 << 31), 0, 8 * TILE_SIZE + 1, 7 * TILE_SIZE + 1);
        let wanted = request(world.layer("temperature").unwrap(), square);
        let found = engine.read(graph, wanted, Kernel::Tuned).unwrap();
        assert_same("a large square", &evaluator.plane(wanted, Kernel::Tuned), found);
    });
}

#[test]
fn odd_sizes_agree() {
    let world = flat("[cells]\nsize = 48\nclimate_period = 1");
    let sizes = [(0, 0), (0, 9), (1, 1), (3, 5), (7, 9), (1, 300), (257, 1), (255, 13), (263, 259)];
    with_each_adapter(|engine| {
        for (width, height) in sizes {
            for (level, name) in [(0, "biome"), (1, "habitat"), (5, "biome"), (9, "humidity")] {
                let region = region_around(level, -13, WORLD_LIMIT, width, height);
                let wanted = request(world.layer(name).unwrap(), region);
                assert_parity(engine, evaluator(&world), wanted);
            }
        }
    });
}

#[test]
fn cached_tiles_and_their_aprons_agree_whoever_made_them() {
    let world = preset();
    let edge = |level: u8| (WORLD_LIMIT >> level) / i64::from(TILE_SIZE);
    let tiles =
        [(0, 0, -1), (0, -1, 0), (0, edge(0), -edge(0)), (3, 5, 7), (40, -edge(40), edge(40))]
            .map(|(level, x, z)| Tile { level, x, z });
    with_each_adapter(|engine| {
        for backend in [Backend::Gpu, Backend::Cpu] {
            empty_cache(engine, CACHE_BYTES);
            for name in ["biome", "plant_density"] {
                let stage = request(world.layer(name).unwrap(), tiles[0].region()).plane.stage;
                let missing =
                    engine.make(evaluator(&world), &[stage], &tiles, backend, Duration::MAX);
                assert_eq!(missing.unwrap(), 0);
                for tile in tiles {
                    assert_cached(engine, evaluator(&world), stage, tile);
                }
            }
        }
    });
}

#[test]
fn the_comparison_fails_on_another_seed_and_on_one_wrong_sample() {
    let (world, other) = (preset(), preset().with_seed(43));
    let wanted = request(world.layer("biome").unwrap(), Region::new(5, -20, 30, 40, 24));
    let expected = evaluator(&world).plane(wanted, Kernel::Reference);
    with_each_adapter(|engine| {
        let foreign = engine.read(&evaluator(&other).graph, wanted, Kernel::Tuned).unwrap();
        assert!(Difference::between("the GPU", &expected, foreign).is_some());

        let mut found = engine.read(&evaluator(&world).graph, wanted, Kernel::Tuned).unwrap();
        assert!(Difference::between("the GPU", &expected, found.clone()).is_none());
        found.bytes_mut()[3 * 40 + 7] = 200;
        let message = Difference::between("the GPU", &expected, found).unwrap().to_string();
        assert!(message.contains("gave 200") && message.contains("-13,33 of level 5"), "{message}");
    });
}

#[test]
fn a_chunk_without_clean_up_equals_the_gpus_tile() {
    with_each_adapter(|engine| {
        for size in [16, 32, 100, 256] {
            let cells = "[cells]\nsize = 16\nclimate_period = 1";
            let world = flat(&format!("chunks.size = {size}\npatches.passes = 0\n{cells}"));
            for (x, z) in [(0, -1), (1 << 32, -(1 << 53)), (WORLD_LIMIT - 300, 300 - WORLD_LIMIT)] {
                let chunk = world.chunk(Block::new(x, z).chunk(size)).unwrap();
                let area = Region::from_block(0, chunk.origin(), size, size);
                for tile in Tile::over(area) {
                    let wanted = request(world.layer("biome").unwrap(), tile.region());
                    let found =
                        engine.read(&evaluator(&world).graph, wanted, Kernel::Tuned).unwrap();
                    let mut expected = found.clone();
                    expected.paste(area, chunk.biomes(), size as usize);
                    assert_same("the tile under a chunk", &expected, found);
                }
            }
        }
    });
}
