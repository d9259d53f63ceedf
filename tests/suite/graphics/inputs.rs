//! How much the GPU computes for the inputs of a request.

use super::devices::{assert_cached, assert_same, with_each_adapter};
use super::pyramid::{COVER, HEIGHTS, SHADE, SLOPES, TOP_LEVEL, pyramid, pyramid_up_to};
use std::time::Duration;
use vastmap::internals::graph::evaluate::MEMO_BYTES;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::sampler::throughput::{TileBench, Worker, scattered_tiles};
use vastmap::internals::tiles::Tile;
use vastmap::internals::tiles::cache::{Key, MAX_CACHED_PLANES};
use vastmap::internals::tiles::parity::{compare_planes, places};
use vastmap::{Block, Encoding, Region};

const TILE: Tile = Tile { level: 1, x: -7, z: 1 << 40 };

fn at_level(jobs: &[(StageId, Region)], stage: StageId, level: u8) -> Vec<Region> {
    jobs.iter().filter(|it| it.0 == stage && it.1.level == level).map(|it| it.1).collect()
}

#[test]
fn the_tiles_that_hold_a_region_cover_it_and_are_the_fewest() {
    for x in -270..270 {
        for width in [1, 2, 7, 8, 9, 10, 255, 264, 265, 520, 521] {
            let tiles: Vec<Tile> = Tile::holding(Region::new(0, x, -4, width, 264)).collect();
            let (first, last, end) =
                (tiles[0].x * 256, tiles[tiles.len() - 1].x * 256, x + i64::from(width));
            assert!(tiles.iter().all(|tile| tile.z == 0));
            assert!(first - 4 <= x && end <= last + 260, "{x}, {width}");
            assert!(first == last || (x < first + 252 && last + 4 < end), "{x}, {width}");
        }
    }
}

#[test]
fn scattered_tiles_cost_one_job_of_each_cheap_input_and_cache_nothing() {
    let (evaluator, probe) = pyramid_up_to(0, 11, MEMO_BYTES);
    let tiles = &scattered_tiles(0)[..5];
    with_each_adapter(|engine| {
        engine.generate(&evaluator.graph, COVER, Kernel::Tuned, tiles).unwrap();
        let jobs = probe.jobs.take();
        for stage in [SLOPES, SHADE, COVER] {
            assert_eq!(at_level(&jobs, stage, 0), tiles);
        }
        let coarse = at_level(&jobs, SLOPES, 2);
        assert!(coarse.len() == tiles.len() && coarse.iter().all(|it| it.samples() == 64 * 64));
        assert_eq!(engine.cache.usage(), (0, 0));
    });
}

#[test]
fn stages_that_are_made_together_read_each_others_one_tile() {
    let (evaluator, probe) = pyramid_up_to(0, 12, MEMO_BYTES);
    let stages = [COVER, SLOPES, SHADE];
    with_each_adapter(|engine| {
        let missing = engine.make(&evaluator, &stages, &[TILE], Backend::Gpu, Duration::MAX);
        assert_eq!((missing.unwrap(), engine.cache.usage().0), (0, 2 * stages.len()));
        let jobs = probe.jobs.take();
        for stage in stages {
            assert_eq!(at_level(&jobs, stage, TILE.level), [TILE.stored_region()]);
            assert_cached(engine, &evaluator, stage, TILE);
        }
    });
}

#[test]
fn comparing_every_level_and_stage_costs_one_window_a_level_for_each_place() {
    let (evaluator, probe) = pyramid_up_to(11, 13, MEMO_BYTES);
    let (graph, home) = (&evaluator.graph, Block::new(70_001, -300));
    with_each_adapter(|engine| {
        let before = engine.tiles_made;
        // From coarse to fine, each read needs more of its ancestors than the one before.
        for (stage, level) in
            [SLOPES, COVER].into_iter().flat_map(|it| (0..=9).rev().map(move |level| (it, level)))
        {
            let regions = places(graph, stage, level, home, [24, 16]);
            assert!(regions.len() == 2 && regions[1].x > 1 << 50);
            for region in regions {
                assert!(compare_planes(engine, &evaluator, stage, 0..2, region).unwrap().is_none());
            }
        }
        let windows = probe.jobs.take_of(HEIGHTS);
        assert!(windows.len() == 2 * 12 && windows.iter().all(|it| it.width < 256), "{windows:?}");
        assert_eq!(engine.tiles_made, before);

        let region = places(graph, HEIGHTS, 5, home, [30, 7])[0];
        let found = engine.read_planes(graph, HEIGHTS, 0..2, region, Kernel::Tuned).unwrap();
        for (expected, found) in
            evaluator.all_planes(HEIGHTS, region, Kernel::Reference).iter().zip(found)
        {
            assert_same("a window", expected, found);
        }
        assert_eq!(probe.jobs.take(), []);
    });
}

#[test]
fn each_lap_of_a_costly_benchmark_makes_its_own_level_and_no_ancestor() {
    let (evaluator, probe) = pyramid(14, MEMO_BYTES);
    let check = |worker: &mut Worker| {
        let bench =
            TileBench::new(worker, &evaluator, SLOPES, Kernel::Tuned, TOP_LEVEL - 1).unwrap();
        let _ = (probe.fills.take(), probe.jobs.take());
        bench.lap(worker).unwrap();
        let made = [probe.fills.take_of(HEIGHTS), probe.jobs.take_of(HEIGHTS)].concat();
        assert!(made.iter().all(|region| region.level == TOP_LEVEL - 1), "{made:?}");
        let samples = |regions: &[Region]| regions.iter().map(Region::samples).sum::<usize>();
        let wanted = samples(&bench.tiles);
        assert!((wanted..wanted * 3 / 2).contains(&samples(&made)), "{made:?}");
    };
    check(&mut Worker::OneThread);
    with_each_adapter(|engine| check(&mut Worker::Gpu(engine)));
}

#[test]
fn small_planes_are_limited_by_their_number() {
    with_each_adapter(|engine| {
        for x in 0..MAX_CACHED_PLANES as i64 + 5 {
            engine.cache.next_round();
            engine
                .cache
                .insert(Key { digest: 0, plane: 0, tile: Tile { x, ..TILE } }, Encoding::Id);
        }
        assert_eq!(engine.cache.usage().0, MAX_CACHED_PLANES);
    });
}
