//! What the CPU computes for a request, and what requests and threads share.

use super::devices::assert_same;
use super::pyramid::{COVER, HEIGHTS, SHADE, SLOPES, TOP_LEVEL, pyramid, pyramid_up_to};
use rayon::prelude::*;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};
use vastmap::Region;
use vastmap::internals::graph::Graph;
use vastmap::internals::graph::cache_grid::{CHEAP_PIECE, COSTLY_PIECE, first_call, pieces_over};
use vastmap::internals::graph::evaluate::MEMO_BYTES;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::Input;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::layer::plane::Plane;

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// What a stage means, with no evaluator.
fn defined(graph: &Graph, stage: StageId, region: Region) -> Vec<Plane> {
    let stage = graph.stage(stage);
    let read = |it: Input| defined(graph, it.plane.stage, it.region).swap_remove(it.plane.index);
    let inputs: Vec<Plane> = stage.inputs(region).into_iter().map(read).collect();
    let mut planes: Vec<Plane> = stage.planes().iter().map(|it| Plane::new(region, *it)).collect();
    let mut bytes: Vec<&mut [u8]> = planes.iter_mut().map(Plane::bytes_mut).collect();
    stage.fill(region, Kernel::Reference, &inputs, &mut bytes);
    planes
}

/// The pieces at these columns and rows, as one region.
fn costly(level: u8, x: i64, z: i64, columns: u32, rows: u32) -> Region {
    let side = i64::from(COSTLY_PIECE);
    Region::new(level, x * side, z * side, columns * COSTLY_PIECE, rows * COSTLY_PIECE)
}

fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "the other thread never came");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn every_way_of_asking_gives_what_the_stages_define() {
    for (top_level, memo_bytes) in [(0, MEMO_BYTES), (TOP_LEVEL, 0), (TOP_LEVEL, MEMO_BYTES)] {
        let (evaluator, _) = pyramid_up_to(top_level, 1, memo_bytes);
        for region in [Region::new(0, -45, 1 << 61, 70, 33), Region::new(2, -9, -3, 1100, 3)] {
            for stage in [HEIGHTS, COVER] {
                let expected = defined(&evaluator.graph, stage, region);
                assert!(evaluator.planes(stage, region, Kernel::Tuned) == expected);
                assert!(evaluator.all_planes(stage, region, Kernel::Tuned) == expected);
                for (plane, expected) in expected.iter().enumerate() {
                    let found = evaluator.plane(stage.plane(plane).over(region), Kernel::Tuned);
                    assert_same("one plane", expected, found);
                }
            }
        }
        let nothing = Region::new(0, 5, 5, 0, 9);
        assert!(evaluator.planes(COVER, nothing, Kernel::Tuned)[0].bytes().is_empty());
    }
}

#[test]
fn a_cheap_point_makes_exactly_its_rectangles_once_and_keeps_nothing() {
    let (evaluator, probe) = pyramid_up_to(0, 2, MEMO_BYTES);
    let region = Region::new(0, 1001, -77, 1, 1);
    evaluator.plane(COVER.plane(0).over(region), Kernel::Tuned);
    let fills = probe.fills.take();
    assert_eq!(fills.iter().collect::<HashSet<_>>().len(), fills.len(), "{fills:?}");
    for stage in [SLOPES, SHADE] {
        let regions: Vec<Region> = fills.iter().filter(|it| it.0 == stage).map(|it| it.1).collect();
        assert_eq!(regions, [region, Region::new(2, 250, -20, 1, 1)]);
    }
    assert!(fills.iter().all(|call| call.1.width <= 7), "{fills:?}");
    assert_eq!(evaluator.memo_bytes(), 0);
}

#[test]
fn neighbouring_windows_share_their_cheap_pieces() {
    let (evaluator, probe) = pyramid_up_to(0, 3, MEMO_BYTES);
    for (x, z) in (0..8).flat_map(|z| (0..8).map(move |x| (x, z))) {
        for stage in [SLOPES, SHADE, COVER] {
            evaluator.planes(
                stage,
                Region::new(0, 32 * x - 19, 32 * z - 19, 70, 70),
                Kernel::Tuned,
            );
        }
    }
    let made = probe.fills.take_of(SLOPES).into_iter().filter(|region| region.level == 0);
    assert_eq!(made.map(|it| it.samples()).sum::<usize>(), (10 * CHEAP_PIECE as usize).pow(2));
}

#[test]
fn a_costly_stage_takes_one_call_a_level_and_none_for_a_neighbour() {
    let (evaluator, probe) = pyramid_up_to(11, 4, MEMO_BYTES);
    let point = |x| HEIGHTS.plane(0).over(Region::new(0, x, 0, 1, 1));
    evaluator.plane(point(0), Kernel::Tuned);
    let calls = probe.fills.take_of(HEIGHTS);
    assert!(calls.iter().map(|region| region.level).eq((0..=11).rev()), "{calls:?}");
    assert_eq!(calls[11], costly(0, 0, 0, 1, 1));
    evaluator.plane(point(9), Kernel::Tuned);
    assert_eq!(probe.fills.take(), []);
    // The reference is handed nothing that the tuned kernel made, but has a memo of its own.
    for expected in [calls, Vec::new()] {
        evaluator.plane(point(0), Kernel::Reference);
        assert_eq!(probe.fills.take_of(HEIGHTS), expected);
    }
}

#[test]
fn missing_pieces_are_split_only_when_their_box_is_wasteful_or_long() {
    let first = |parts: &[Region]| {
        first_call(parts.iter().flat_map(|it| pieces_over(*it, COSTLY_PIECE)).collect(), true)
    };
    let (corner, far_corner) = (costly(0, -2, -2, 2, 1), costly(0, 3, 3, 2, 2));
    assert_eq!(first(&[corner, costly(0, -2, -1, 1, 1)]), costly(0, -2, -2, 2, 2));
    assert_eq!(first(&[corner, far_corner]), corner);
    assert_eq!(first(&[Region::new(0, 1, 1, 512, 512)]).width, 512 + COSTLY_PIECE);
    assert!((256..=512).contains(&first(&[Region::new(0, 0, 0, 64, 1280)]).height));
}

#[test]
fn a_smaller_memo_costs_work_and_changes_nothing() {
    let regions = [0, 3, 500, -900, 0, 500].map(|x| Region::new(0, x, -x, 50, 40));
    let fills = [0, 900_000, MEMO_BYTES].map(|memo_bytes| {
        let ((evaluator, probe), (plain, _)) = (pyramid(3, memo_bytes), pyramid(3, 0));
        for region in regions {
            let expected = defined(&plain.graph, SLOPES, region);
            assert!(evaluator.planes(SLOPES, region, Kernel::Tuned) == expected);
            assert!(evaluator.memo_bytes() <= memo_bytes);
        }
        probe.fills.take_of(HEIGHTS).len()
    });
    assert!(fills[0] > fills[1] && fills[1] > fills[2], "{fills:?}");
}

#[test]
fn a_pool_of_threads_makes_each_costly_piece_once() {
    let (evaluator, probe) = pyramid(5, MEMO_BYTES);
    probe.before_fill.get_or_init(|| Box::new(|_, _| thread::sleep(Duration::from_millis(2))));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    let wanted = SLOPES.plane(1).over(Region::new(0, 70, 70, 20, 20));
    let ask = |_| evaluator.plane(wanted, Kernel::Tuned);
    let planes: Vec<Plane> = pool.install(|| (0..32).into_par_iter().map(ask).collect());
    assert_eq!(probe.fills.take_of(HEIGHTS).len(), usize::from(TOP_LEVEL) + 1);
    assert!(planes.iter().all(|plane| *plane == planes[0]));

    // Bands that overlap, inside a pool, with a memo that forgets as they go.
    let (forgetful, _) = pyramid(5, 200_000);
    let tall = |x| Input { region: Region::new(0, x, -300, 10, 600), ..wanted };
    pool.install(|| {
        (0..6).into_par_iter().map(|step| tall(30 * step)).for_each(|wanted| {
            let expected = evaluator.plane(wanted, Kernel::Reference);
            assert_same("a pool", &expected, forgetful.plane(wanted, Kernel::Tuned));
        });
    });
}

#[test]
fn different_costly_pieces_are_made_at_the_same_time() {
    let (evaluator, probe) = pyramid(6, MEMO_BYTES);
    let inside = AtomicUsize::new(0);
    probe.before_fill.get_or_init(|| {
        Box::new(move |stage, _| {
            if stage == HEIGHTS {
                inside.fetch_add(1, Ordering::SeqCst);
                wait_until(|| inside.load(Ordering::SeqCst) == 2);
            }
        })
    });
    thread::scope(|scope| {
        for region in [0, 1].map(|x| costly(TOP_LEVEL, x, 0, 1, 1)) {
            let evaluator = &evaluator;
            scope.spawn(move || evaluator.planes(HEIGHTS, region, Kernel::Tuned));
        }
    });
    assert_eq!(probe.fills.take_of(HEIGHTS).len(), 2);
}

#[test]
fn a_stage_that_panics_leaves_nobody_waiting() {
    let (evaluator, probe) = pyramid(7, MEMO_BYTES);
    let (region, has_begun) = (costly(0, 3, 3, 1, 1), Arc::new(AtomicBool::new(false)));
    let first = has_begun.clone();
    probe.before_fill.get_or_init(|| {
        Box::new(move |stage, _| {
            if stage == HEIGHTS && !first.swap(true, Ordering::SeqCst) {
                thread::sleep(Duration::from_millis(50));
                panic!("on purpose");
            }
        })
    });
    let ((sender, answer), other) = (mpsc::channel(), evaluator.clone());
    thread::spawn(move || {
        wait_until(|| has_begun.load(Ordering::SeqCst));
        sender.send(other.planes(HEIGHTS, region, Kernel::Tuned))
    });
    let ask = AssertUnwindSafe(|| evaluator.planes(HEIGHTS, region, Kernel::Tuned));
    assert!(catch_unwind(ask).is_err());
    assert!(answer.recv_timeout(PATIENCE).unwrap() == defined(&evaluator.graph, HEIGHTS, region));
}
