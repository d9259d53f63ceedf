//! The engines run a kind that they have never heard of: see `pyramid`.

use super::devices::{
    assert_cached, assert_parity, assert_same, compare, empty_cache, with_each_adapter,
};
use super::pyramid::{COVER, HEIGHTS, SLOPES, TOP_LEVEL, pyramid, pyramid_up_to};
use crate::worlds::region_around;
use std::collections::HashSet;
use std::time::Duration;
use vastmap::internals::graph::Graph;
use vastmap::internals::graph::evaluate::MEMO_BYTES;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::Input;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::tiles::cache::Key;
use vastmap::internals::tiles::engine::{CACHE_BYTES, Engine};
use vastmap::internals::tiles::{STORED_SIZE, Tile};
use vastmap::{Encoding, Region, WORLD_LIMIT};

/// Both planes of one stage.
const TILE_BYTES: usize = STORED_SIZE.pow(2) as usize * 5;

fn slopes(region: Region) -> Input {
    SLOPES.plane(1).over(region)
}

/// Puts a region together from uneven pieces.
fn from_pieces(whole: Region, mut make: impl FnMut(Region) -> Plane) -> Plane {
    let mut plane = Plane::new(whole, Encoding::Fixed);
    let cuts = |length: u32| [(0_u32, 1), (1, 36), (37, length - 37)];
    for (row, height) in cuts(whole.height) {
        for (column, width) in cuts(whole.width) {
            let piece = Region::new(
                whole.level,
                whole.x + i64::from(column),
                whole.z + i64::from(row),
                width,
                height,
            );
            plane.paste(piece, make(piece).bytes(), 4 * width as usize);
        }
    }
    plane
}

fn is_cached(engine: &mut Engine, graph: &Graph, (stage, tile): (StageId, Tile)) -> bool {
    engine.cache.has(graph, stage, tile)
}

/// The costly tiles that a tile of heights or slopes reads.
fn read_by(graph: &Graph, (stage, tile): (StageId, Tile)) -> Vec<(StageId, Tile)> {
    let inputs = graph.stage(stage).inputs(tile.stored_region()).into_iter();
    let inputs = inputs.filter(|it| it.plane.stage == HEIGHTS);
    inputs.flat_map(|it| Tile::holding(it.region).map(move |tile| (it.plane.stage, tile))).collect()
}

/// A tile and all that it is made from.
fn lineage(graph: &Graph, task: (StageId, Tile)) -> HashSet<(StageId, Tile)> {
    let (mut found, mut open) = (HashSet::new(), vec![task]);
    while let Some(task) = open.pop() {
        if found.insert(task) {
            open.extend(read_by(graph, task));
        }
    }
    found
}

#[test]
fn every_plane_of_every_stage_and_level_agrees() {
    let (evaluator, _) = pyramid(1, MEMO_BYTES);
    with_each_adapter(|engine| {
        for (x, z) in [(0, 0), (WORLD_LIMIT - 1001, -(1 << 32) - 777)] {
            for level in 0..=TOP_LEVEL {
                for (stage, plane) in [(HEIGHTS, 0), (HEIGHTS, 1), (SLOPES, 0), (SLOPES, 1)] {
                    let region = region_around(level, x, z, 270, 27);
                    assert_parity(engine, &evaluator, stage.plane(plane).over(region));
                }
            }
        }
    });
}

#[test]
fn a_wrong_ancestor_in_the_cache_fails_the_comparison() {
    let (evaluator, _) = pyramid(1, MEMO_BYTES);
    let wanted = slopes(Region::new(TOP_LEVEL - 1, 100, 100, 40, 40));
    with_each_adapter(|engine| {
        assert_parity(engine, &evaluator, wanted);
        empty_cache(engine, CACHE_BYTES);
        let tile = Tile { level: TOP_LEVEL, x: 0, z: 0 };
        engine.make(&evaluator, &[HEIGHTS], &[tile], Backend::Gpu, Duration::MAX).unwrap();
        let top = Key::new(&evaluator.graph, HEIGHTS.plane(0), tile);
        let texture = engine.cache.get(top).unwrap().texture.clone();
        engine.gpu.write_texture(&texture, 0, [60, 60], [1, 1], &50_000_i32.to_le_bytes());
        let child = HEIGHTS.plane(0).over(wanted.region);
        let difference = compare(engine, &evaluator, child).unwrap().expect("a difference");
        assert!(difference.path.contains("GPU"), "{difference}");
    });
}

#[test]
fn any_cut_gives_the_same_samples() {
    let (evaluator, _) = pyramid(2, MEMO_BYTES);
    let whole = Region::new(0, 1003, -1070, 300, 290);
    let expected = evaluator.all_planes(SLOPES, whole, Kernel::Reference).swap_remove(1);
    assert!(expected.values().collect::<HashSet<_>>().len() > 1000);
    assert_same("bands", &expected, evaluator.plane(slopes(whole), Kernel::Tuned));
    let on_cpu = from_pieces(whole, |piece| evaluator.plane(slopes(piece), Kernel::Tuned));
    assert_same("the CPU's pieces", &expected, on_cpu);
    with_each_adapter(|engine| {
        let read = |piece| engine.read(&evaluator.graph, slopes(piece), Kernel::Tuned).unwrap();
        assert_same("the GPU's pieces", &expected, from_pieces(whole, read));
    });
}

#[test]
fn a_smaller_cache_costs_tiles_and_changes_nothing() {
    let (evaluator, probe) = pyramid(4, MEMO_BYTES);
    // Windows serve the narrow ones, and tiles the wide ones.
    let regions =
        |width| [100, 5220, 9000, 100].map(|x| Region::new(TOP_LEVEL - 1, x, 100, width, 40));
    with_each_adapter(|engine| {
        for width in [50, 270] {
            let made = [0, CACHE_BYTES].map(|budget| {
                empty_cache(engine, budget);
                for wanted in regions(width).map(slopes) {
                    let found = engine.read(&evaluator.graph, wanted, Kernel::Tuned).unwrap();
                    assert_same("the GPU", &evaluator.plane(wanted, Kernel::Reference), found);
                }
                probe.jobs.take_of(HEIGHTS).len()
            });
            assert!(made[0] > made[1], "{made:?}");
        }
    });
}

#[test]
fn twelve_inputs_at_several_levels_agree_with_and_without_a_costly_stage() {
    with_each_adapter(|engine| {
        for top_level in [0, TOP_LEVEL] {
            let (evaluator, _) = pyramid_up_to(top_level, 8, MEMO_BYTES);
            for (plane, width, height) in [(0, 1, 1), (1, 61, 43), (0, 530, 9)] {
                let region = region_around(1, -WORLD_LIMIT + 5003, 1 << 32, width, height);
                assert_parity(engine, &evaluator, COVER.plane(plane).over(region));
            }
        }
    });
}

#[test]
fn with_no_time_and_no_room_a_chain_comes_pass_by_pass_and_each_tile_once() {
    let (evaluator, _) = pyramid(5, MEMO_BYTES);
    let (graph, tile) = (&evaluator.graph, Tile { level: 1, x: 5, z: -7 });
    let needed = lineage(graph, (SLOPES, tile));
    assert!(needed.iter().any(|task| task.1.level == TOP_LEVEL));
    with_each_adapter(|engine| {
        let mut done = 0;
        // Each frame runs one pass, so every tile pauses; and nothing may be made twice.
        empty_cache(engine, 0);
        let before = engine.tiles_made;
        for frame in 0.. {
            assert!(frame < 20 * needed.len());
            engine.cache.next_round();
            let missing = engine.make(&evaluator, &[SLOPES], &[tile], Backend::Gpu, Duration::ZERO);
            let made = (engine.tiles_made - before) as usize;
            assert!(made <= done + 1);
            done = made;
            assert_eq!(missing.unwrap(), needed.len() - done);
            if done == needed.len() {
                assert!(frame > 4 * needed.len());
                break;
            }
        }
        assert_cached(engine, &evaluator, SLOPES, tile);
    });
}

#[test]
fn the_cache_stays_within_its_budget_and_drops_the_oldest() {
    let (evaluator, _) = pyramid(6, MEMO_BYTES);
    let graph = &evaluator.graph;
    let walk = [0, 8, 16, 24, 32].map(|x| Tile { level: TOP_LEVEL - 1, x, z: 3 });
    let budget = (2 * lineage(graph, (HEIGHTS, walk[0])).len() + 1) * TILE_BYTES;
    with_each_adapter(|engine| {
        empty_cache(engine, budget);
        for tile in walk {
            engine.cache.next_round();
            engine.make(&evaluator, &[HEIGHTS], &[tile], Backend::Gpu, Duration::MAX).unwrap();
            assert!(engine.cache.usage().1 <= budget);
            assert_cached(engine, &evaluator, HEIGHTS, tile);
        }
        assert!(engine.cache.usage().1 > budget - TILE_BYTES);
        let kept = [0, 1, 3, 4].map(|step| is_cached(engine, graph, (HEIGHTS, walk[step])));
        assert_eq!(kept, [false, false, true, true]);
    });
}

#[test]
fn the_gpu_builds_on_tiles_that_the_cpu_made() {
    let (evaluator, _) = pyramid(7, MEMO_BYTES);
    let tile = Tile { level: 0, x: -3, z: 1 << 40 };
    let parents: HashSet<_> = read_by(&evaluator.graph, (HEIGHTS, tile)).into_iter().collect();
    let parents: Vec<Tile> = parents.into_iter().map(|task| task.1).collect();
    with_each_adapter(|engine| {
        let before = engine.tiles_made;
        engine.make(&evaluator, &[HEIGHTS], &parents, Backend::Cpu, Duration::MAX).unwrap();
        engine.make(&evaluator, &[HEIGHTS], &[tile], Backend::Gpu, Duration::MAX).unwrap();
        assert_eq!(engine.tiles_made - before, parents.len() as u64 + 1);
        assert_cached(engine, &evaluator, HEIGHTS, tile);
    });
}
