//! Cutting work into slices, against a made-up device.

use std::time::Duration;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::tiles::time_slice::{LONGEST_SLICE, PassKind, Slice, Speeds, Workload};

fn load(entry: &'static str) -> Workload {
    let kind = PassKind {
        program: "test",
        entry,
        stage: StageId::named("test"),
        level: 0,
        kernel: Kernel::Tuned,
    };
    Workload { kind, invocations: 1000 }
}

/// Runs passes that take these many microseconds each, and gives the time of each slice.
fn run(speeds: &mut Speeds, budget: Duration, passes: &[(&'static str, u64)]) -> Vec<Duration> {
    let (mut passes, mut times) = (passes.iter().peekable(), Vec::new());
    while passes.peek().is_some() {
        let (mut slice, mut took) = (Slice::new(budget, true), Duration::ZERO);
        while let Some((entry, micros)) = passes.next_if(|it| slice.admits(speeds, load(it.0), 1)) {
            slice.add(speeds, load(entry), 1);
            took += Duration::from_micros(*micros);
        }
        speeds.learn(&slice, took);
        times.push(took);
    }
    times
}

#[test]
fn half_a_second_of_unlike_passes_keeps_to_any_budget_from_the_start() {
    let tile =
        [vec![("enlarge", 7000)], vec![("erode", 6000); 60], vec![("fill", 500); 280]].concat();
    for budget in [Duration::from_millis(10), Duration::MAX] {
        let (speeds, longest) = (&mut Speeds::default(), budget.min(LONGEST_SLICE));
        for _ in 0..3 {
            let times = run(speeds, budget, &tile);
            assert!(times.iter().all(|time| *time <= longest), "{times:?}");
            assert!(times.len() as u32 * longest < 2 * times.iter().sum::<Duration>(), "{times:?}");
        }
    }
}

#[test]
fn a_slow_first_use_is_soon_forgotten() {
    let (speeds, tile) = (&mut Speeds::default(), [("erode", 100), ("fill", 100)].repeat(50));
    run(speeds, Duration::MAX, &[("erode", 900_000), ("fill", 30_000)]);
    run(speeds, Duration::MAX, &tile);
    assert_eq!(run(speeds, Duration::MAX, &tile).len(), 1);
}

#[test]
fn a_batch_holds_one_job_until_it_is_timed_and_then_as_many_as_fit() {
    let (speeds, loads) = (&mut Speeds::default(), [load("erode"), load("fill")]);
    let slice = Slice::new(Duration::from_millis(10), false);
    assert_eq!(slice.room_for(speeds, &loads), 1);
    run(speeds, Duration::MAX, &[("erode", 3000), ("fill", 100)]);
    assert_eq!(slice.room_for(speeds, &loads), 4);
    assert!(!Slice::new(Duration::from_millis(2), false).admits(speeds, loads[0], 1));
}
