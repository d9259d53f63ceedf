//! Tiles that take many frames, on the GPU and on background threads.

use super::devices::{assert_cached, empty_cache, with_each_adapter};
use super::pyramid::{COVER, HEIGHTS, NOISE, SHADE, SLOPES, TOP_LEVEL, pyramid, pyramid_up_to};
use super::rig::Rig;
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;
use vastmap::Region;
use vastmap::internals::gpu::{GpuError, device::is_software};
use vastmap::internals::graph::evaluate::{Evaluator, MEMO_BYTES};
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::sampler::Sampler;
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::tiles::Tile;
use vastmap::internals::tiles::engine::Monitor;

const MAX_FRAMES: usize = 2000;

fn top(x: i64) -> Tile {
    Tile { level: TOP_LEVEL, x, z: -2 }
}

/// A call with no time to spare. Gives how many tiles are missing.
fn hurry(engine: &mut Rig, evaluator: &Evaluator, stage: StageId, tile: Tile) -> usize {
    engine.make(evaluator, &[stage], &[tile], Backend::Gpu, Duration::ZERO).unwrap()
}

/// Runs frames until one says that nothing is missing, and counts them.
fn frames(engine: &mut Rig, mut frame: impl FnMut(&mut Rig) -> usize) -> usize {
    let last = (1..MAX_FRAMES).find(|_| {
        engine.cache.next_round();
        frame(engine) == 0
    });
    last.expect("the tiles never came")
}

/// Every fill waits while the lock is held for writing.
fn gated(seed: u32) -> (Evaluator, Arc<RwLock<()>>) {
    let ((evaluator, probe), gate) = (pyramid(seed, MEMO_BYTES), Arc::new(RwLock::new(())));
    let shared = gate.clone();
    probe.before_fill.get_or_init(|| Box::new(move |_, _| drop(shared.read())));
    (evaluator, gate)
}

#[test]
fn two_calls_in_each_frame_neither_spoil_nor_slow_each_others_paused_tiles() {
    let ((one, probe), (other, _)) = (pyramid(21, MEMO_BYTES), pyramid(22, MEMO_BYTES));
    with_each_adapter(|engine| {
        let alone = frames(engine, |engine| hurry(engine, &one, HEIGHTS, top(0)));
        assert!(alone > 15);
        let together = frames(engine, |engine| {
            hurry(engine, &other, HEIGHTS, top(1)) + hurry(engine, &one, HEIGHTS, top(1))
        });
        assert_eq!((together, probe.jobs.take_of(HEIGHTS).len()), (alone, 2));
        assert_cached(engine, &one, HEIGHTS, top(1));
        assert_cached(engine, &other, HEIGHTS, top(1));
    });
}

#[test]
fn a_paused_tile_that_is_no_longer_wanted_is_dropped() {
    let (evaluator, _) = pyramid(23, MEMO_BYTES);
    with_each_adapter(|engine| {
        for _ in 0..5 {
            engine.cache.next_round();
            assert_eq!(hurry(engine, &evaluator, HEIGHTS, top(0)), 1);
        }
        assert_eq!(engine.sampler.paused_runs(), 1);
        frames(engine, |engine| hurry(engine, &evaluator, HEIGHTS, top(9)));
        assert_eq!(engine.sampler.paused_runs(), 0);
        assert!(!engine.cache.has(&evaluator.graph, HEIGHTS, top(0)));
    });
}

#[test]
fn eviction_does_not_overwrite_a_tile_that_a_paused_run_has_borrowed() {
    let (evaluator, _) = pyramid(24, MEMO_BYTES);
    with_each_adapter(|engine| {
        empty_cache(engine, 0);
        let mut make = |x| {
            engine.cache.next_round();
            engine.make(&evaluator, &[NOISE], &[top(x)], Backend::Gpu, Duration::MAX).unwrap();
            assert_eq!(engine.cache.usage().0, 2);
            engine.cache.lend(&evaluator.graph, NOISE, top(x)).unwrap()
        };
        let given_back = make(0).planes;
        let borrowed = make(1);
        assert_eq!(borrowed.planes[0], given_back[0]);
        assert_ne!(make(2).planes[0], borrowed.planes[0]);
    });
}

#[test]
fn all_stages_of_a_tile_come_before_the_next_tile() {
    let (evaluator, _) = pyramid_up_to(0, 25, MEMO_BYTES);
    let (stages, tiles) = (
        [SLOPES, SHADE, COVER],
        [top(0), Tile { level: 0, x: 3, z: 3 }, Tile { level: 0, x: 4, z: 3 }],
    );
    with_each_adapter(|engine| {
        frames(engine, |engine| {
            let missing =
                engine.make(&evaluator, &stages, &tiles, Backend::Gpu, Duration::ZERO).unwrap();
            let tasks = tiles.iter().flat_map(|tile| stages.map(|stage| (stage, *tile)));
            let made: Vec<bool> = tasks
                .map(|(stage, tile)| engine.cache.has(&evaluator.graph, stage, tile))
                .collect();
            assert!(made.is_sorted_by(|a, b| a >= b), "{made:?}");
            assert_eq!(made.iter().filter(|it| !**it).count(), missing);
            missing
        });
        assert_cached(engine, &evaluator, COVER, tiles[2]);
    });
}

#[test]
fn a_frame_does_not_wait_for_the_cpu() {
    let stages = [SLOPES, COVER];
    with_each_adapter(|engine| {
        let (evaluator, gate) = gated(26);
        let frame = |engine: &mut Rig, allowance| {
            engine.make(&evaluator, &stages, &[top(0), top(1)], Backend::Cpu, allowance).unwrap()
        };
        let (closed, before) = (gate.write().unwrap(), engine.tiles_made);
        for seconds in [0, 1, 1_000_000] {
            assert_eq!(frame(engine, Duration::from_secs(seconds)), 4);
        }
        drop(closed);
        frames(engine, |engine| {
            std::thread::sleep(Duration::from_millis(30));
            frame(engine, Duration::from_millis(30))
        });
        assert_eq!(engine.tiles_made - before, 4);
        stages.into_iter().for_each(|stage| assert_cached(engine, &evaluator, stage, top(1)));
    });
}

#[test]
fn a_panic_in_a_tile_on_the_cpu_is_an_error_and_spoils_no_other_tile() {
    let (evaluator, probe) = pyramid(27, MEMO_BYTES);
    probe.before_fill.get_or_init(|| Box::new(|_, region| assert!(region.x < 1000, "too far")));
    with_each_adapter(|engine| {
        let mut make =
            |x| engine.make(&evaluator, &[NOISE], &[top(x)], Backend::Cpu, Duration::MAX);
        assert!(make(9).unwrap_err().to_string().ends_with("a bug in vastmap: too far"));
        assert_eq!(make(0).unwrap(), 0);
    });
}

#[test]
fn auto_leaves_a_software_adapter_to_the_cpu_for_tiles_and_reads_alike() {
    with_each_adapter(|engine| {
        for (top_level, backend) in
            [(0, Backend::Auto), (TOP_LEVEL, Backend::Auto), (TOP_LEVEL, Backend::Gpu)]
        {
            let (evaluator, probe) = pyramid_up_to(top_level, 27 + backend as u32, MEMO_BYTES);
            engine.make(&evaluator, &[HEIGHTS], &[top(0)], backend, Duration::MAX).unwrap();
            let on_cpu = backend == Backend::Auto && is_software(&engine.gpu.adapter);
            assert_eq!(
                [probe.jobs.take().is_empty(), probe.fills.take().is_empty()],
                [on_cpu, !on_cpu]
            );
            let elsewhere = SLOPES.plane(0).over(Region::new(TOP_LEVEL, 9000, 0, 8, 8));
            engine.sampler.read(&evaluator, elsewhere).unwrap();
            assert_eq!(probe.jobs.take().is_empty(), on_cpu);
        }
    });
}

#[test]
fn a_read_reports_each_level_of_its_chain_and_can_be_stopped_there() {
    let (evaluator, probe) = pyramid(31, MEMO_BYTES);
    let wanted = SLOPES.plane(0).over(Region::new(0, 0, 0, 300, 8));
    with_each_adapter(|engine| {
        let levels = Arc::new(Mutex::new(Vec::new()));
        let heard = levels.clone();
        engine.monitor = Monitor::new(move |level| {
            heard.lock().unwrap().extend(level);
            level != Some(1)
        });
        let result = engine.read(&evaluator.graph, wanted, Kernel::Tuned);
        engine.monitor = Monitor::default();
        assert!(matches!(result, Err(GpuError::Stopped)));
        let mut levels = levels.lock().unwrap();
        levels.dedup();
        assert_eq!(*levels, [3, 2, 1]);
        assert!(probe.jobs.take_of(HEIGHTS).iter().all(|job| job.level > 0));
    });
}

#[test]
fn an_export_on_the_cpu_can_be_stopped_inside_a_chain() {
    let (evaluator, gate) = gated(32);
    let closed = gate.write().unwrap();
    let stopping = Sampler::cpu().monitored(Monitor::new(|level| level.is_none()));
    let wanted = SLOPES.plane(0).over(Region::new(0, 0, 0, 8, 8));
    assert!(matches!({ stopping }.read(&evaluator, wanted), Err(GpuError::Stopped)));
    drop(closed);
    assert!(
        Sampler::cpu().read(&evaluator, wanted).unwrap() == evaluator.plane(wanted, Kernel::Tuned)
    );
}
