//! The loader's plan with simulated workers, and then the loader with real ones.

use super::cases::{Case, places};
use crate::worlds::{flat, preset};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};
use vastmap::internals::stream::plan::Plan;
use vastmap::{
    Block, Changes, ChunkCoord, EditStorage, Edits, Error, LoadedChunks, Loader, Position,
    StorageError, WORLD_LIMIT, World,
};

struct Simulation {
    world: World,
    plan: Plan,
    loaded: LoadedChunks,
    /// Every chunk that a worker was given, in order.
    started: Vec<ChunkCoord>,
    running: BTreeSet<ChunkCoord>,
}

impl Simulation {
    fn new(world: &World) -> Self {
        let streaming = vastmap::internals::generator(world).catalog.streaming;
        let plan = Plan::new(streaming, world.chunk_size());
        Self {
            world: world.clone(),
            plan,
            loaded: LoadedChunks::default(),
            started: Vec::new(),
            running: BTreeSet::new(),
        }
    }

    fn start_next(&mut self) -> Option<ChunkCoord> {
        self.plan.unmade(&self.loaded).into_iter().find(|coord| self.running.insert(*coord))
    }

    fn finish(&mut self, coord: ChunkCoord) {
        self.running.remove(&coord);
        self.plan.finish(self.world.chunk(coord).unwrap());
    }

    /// One frame, after which the workers finish up to `budget` chunks.
    fn frame(&mut self, focus: Position, budget: usize) -> Changes {
        let changes = self.plan.update(&[focus.moved(0.0, 0.0)], &mut self.loaded);
        for _ in 0..budget {
            let Some(coord) = self.start_next() else { break };
            self.started.push(coord);
            self.finish(coord);
        }
        changes
    }

    fn settle(&mut self, focus: Position) {
        (0..200).for_each(|_| drop(self.frame(focus, 8)));
        assert_eq!(self.plan.pending(), []);
    }
}

fn at(x: i64, z: i64) -> Position {
    Position::centre(Block::new(x, z))
}

fn coords(chunks: &LoadedChunks) -> BTreeSet<ChunkCoord> {
    chunks.iter().map(|chunk| chunk.coord()).collect()
}

/// The chunks of the world within `radius` of the one that holds `focus`.
fn square(world: &World, focus: Position, radius: usize) -> BTreeSet<ChunkCoord> {
    let (size, radius) = (i64::from(world.chunk_size()), radius as i64);
    let span = |at: i64| {
        let first = (at.div_euclid(size) - radius).max((-WORLD_LIMIT).div_euclid(size));
        first..=(at.div_euclid(size) + radius).min(WORLD_LIMIT.div_euclid(size))
    };
    let column = |x| span(focus.block.z).map(move |z| ChunkCoord::new(x, z));
    span(focus.block.x).flat_map(column).collect()
}

#[test]
fn standing_still_loads_the_square_nearest_first_each_once_and_two_a_frame() {
    let (mut simulation, focus) = (Simulation::new(&preset()), at(-40, 70));
    assert_eq!(simulation.frame(focus, usize::MAX).loaded, []);
    let mut handed = Vec::new();
    for frame in 0..50 {
        let loaded = simulation.frame(focus, usize::MAX).loaded;
        assert_eq!(loaded.len(), 2.min(81 - handed.len()), "frame {frame}");
        handed.extend(loaded.iter().map(|chunk| chunk.coord()));
    }
    assert_eq!(handed, simulation.started);
    assert!(handed.is_sorted_by_key(|it| (it.x + 2).pow(2) + (it.z - 2).pow(2)));
    assert_eq!(coords(&simulation.loaded), square(&preset(), focus, 4));
}

#[test]
fn a_chunk_ahead_is_made_before_its_mirror_image_behind() {
    for (dx, dz) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-2, 1)] {
        let mut simulation = Simulation::new(&preset());
        simulation.frame(at(16, 16), 0);
        simulation.frame(at(16 + dx, 16 + dz), usize::MAX);
        let turn = |x, z| simulation.started.iter().position(|it| *it == ChunkCoord::new(x, z));
        assert_eq!(turn(0, 0), Some(0));
        for ahead in simulation.started.iter().filter(|it| it.x * dx + it.z * dz > 0) {
            assert!(
                turn(ahead.x, ahead.z) < turn(-ahead.x, -ahead.z),
                "{ahead:?} toward {dx},{dz}"
            );
        }
    }
}

#[test]
fn pacing_across_a_chunk_corner_loads_and_unloads_nothing_again() {
    let mut simulation = Simulation::new(&preset());
    let stops = [at(0, 0), at(-1, 0), at(-1, -1), at(0, -1)];
    stops.into_iter().for_each(|stop| simulation.settle(stop));
    assert_eq!(simulation.started.len(), 100);
    for stop in stops.into_iter().cycle().take(100) {
        let changes = simulation.frame(stop, 8);
        assert_eq!((changes.loaded, changes.unloaded), (vec![], vec![]));
    }
    assert_eq!(simulation.started.len(), 100);
}

/// Workers are slow, finish out of order and are often outrun.
#[test]
fn on_any_walk_no_wanted_chunk_is_made_twice_and_every_change_is_reported() {
    let rng = &mut Rng::with_seed(1);
    for case in Case::quick(10).filter(|case| case.world.chunk_size() <= 64) {
        let (world, radius) = (&case.world, case.count("streaming.radius"));
        let (mut simulation, mut focus) = (Simulation::new(world), at(0, 0));
        let (mut in_flight, mut made) = (Vec::new(), BTreeSet::new());
        let mut reported = BTreeSet::new();
        for frame in 0..500 {
            let stride = f64::from(world.chunk_size()) * [0.0, 0.3, 1.0, 5.0][frame / 25 % 4];
            focus = match frame % 100 {
                0 => Position::centre(places(rng)[frame / 100]),
                _ => focus.moved((rng.f64() - 0.5) * stride, (rng.f64() - 0.5) * stride),
            };
            let wanted = square(world, focus, radius);
            let kept = square(world, focus, radius + case.count("streaming.unload_margin"));
            let changes = simulation.frame(focus, 0);
            let context = format!("{}, frame {frame}", case.name);
            assert!(changes.loaded.len() <= case.count("streaming.chunks_per_frame"), "{context}");
            for coord in changes.unloaded.iter().map(|chunk| chunk.coord()) {
                assert!(!kept.contains(&coord) && reported.remove(&coord), "{context}");
            }
            for coord in changes.loaded.iter().map(|chunk| chunk.coord()) {
                assert!(wanted.contains(&coord) && reported.insert(coord), "{context}");
            }
            assert!(
                reported == coords(&simulation.loaded) && reported.is_subset(&kept),
                "{context}"
            );
            let pending: BTreeSet<ChunkCoord> = simulation.plan.pending().iter().copied().collect();
            assert_eq!(pending, &wanted - &reported, "{context}");

            made.retain(|coord| kept.contains(coord));
            for _ in 0..rng.usize(..8) {
                if in_flight.len() < 4
                    && let Some(coord) = simulation.start_next()
                {
                    assert!(wanted.contains(&coord) && !in_flight.contains(&coord), "{context}");
                    assert!(!made.contains(&coord), "{context}: {coord:?} was made twice");
                    in_flight.push(coord);
                } else if !in_flight.is_empty() {
                    let coord = in_flight.swap_remove(rng.usize(..in_flight.len()));
                    simulation.finish(coord);
                    made.extend(kept.get(&coord));
                }
            }
        }
        in_flight.into_iter().for_each(|it| simulation.finish(it));
        simulation.settle(focus);
        assert!(coords(&simulation.loaded).is_superset(&square(world, focus, radius)));
    }
}

#[test]
fn what_the_focus_outruns_is_forgotten_whether_queued_started_or_finished() {
    let (world, home) = (preset(), at(0, 0));
    let mut simulation = Simulation::new(&world);
    simulation.frame(home, 30);
    let late = simulation.start_next().unwrap();
    for step in 1..=500 {
        assert_eq!(simulation.frame(at(step * 1000, 0), 3).loaded, []);
        assert_eq!(simulation.plan.pending().len(), 81);
    }
    simulation.finish(late);

    // Had anything been kept, it would be handed over or skipped now.
    simulation.started.clear();
    assert_eq!(simulation.frame(home, usize::MAX).loaded, []);
    assert_eq!(simulation.started.len(), 81);
    assert_eq!(BTreeSet::from_iter(simulation.started), square(&world, home, 4));
}

#[test]
fn a_focus_past_the_edge_loads_the_corner_of_the_world() {
    let mut simulation = Simulation::new(&preset());
    simulation
        .settle(Position { block: Block::new(i64::MAX, i64::MIN), fraction: [f64::NAN, 7.0] });
    assert_eq!(coords(&simulation.loaded), square(&preset(), at(WORLD_LIMIT, -WORLD_LIMIT), 4));
    assert_eq!(simulation.started.len(), 25);
}

/// Updates until nothing is pending, and gives the chunks in the order they were handed over.
fn drain(loader: &mut Loader, focus: Position) -> Vec<ChunkCoord> {
    let (mut handed, start) = (Vec::new(), Instant::now());
    loop {
        let loaded = loader.update(focus).loaded;
        assert!(loaded.len() <= 2);
        handed.extend(loaded.iter().map(|chunk| chunk.coord()));
        if loader.pending().is_empty() {
            return handed;
        }
        // Only so that a lost wake-up fails instead of hanging.
        assert!(start.elapsed() < Duration::from_secs(300), "stuck at {:?}", loader.pending());
        std::thread::sleep(Duration::from_micros(200));
    }
}

#[test]
fn worker_threads_deliver_the_same_chunks_as_direct_calls() {
    let world = preset();
    for workers in [1, 2, 64] {
        let mut loader = Loader::new(&world, workers).unwrap();
        for focus in [at(5, -5), at(-WORLD_LIMIT, WORLD_LIMIT), at(1 << 53, -1 << 32)] {
            for step in 1..=100 {
                loader.update(at(step * 100, 1 << 20));
                assert!(loader.chunks().iter().len() <= 121 && loader.pending().len() <= 81);
            }
            let mut handed = drain(&mut loader, focus);
            handed.sort_unstable();
            assert_eq!(handed, Vec::from_iter(square(&world, focus, 4)), "{workers} workers");
            assert_eq!(coords(loader.chunks()), square(&world, focus, 4));
            assert!(loader.chunks().iter().all(|it| **it == world.chunk(it.coord()).unwrap()));
        }
    }
}

#[test]
fn a_storage_that_panics_is_reported_and_its_chunks_still_arrive() {
    struct Faulty;
    impl EditStorage for Faulty {
        fn load(&self, _: &World, coord: ChunkCoord) -> Result<Edits, StorageError> {
            assert_ne!(coord, ChunkCoord::new(0, 0), "a fault in the game");
            Ok(Edits::default())
        }

        fn save(&self, _: &World, _: ChunkCoord, _: &Edits) -> Result<(), StorageError> {
            Ok(())
        }
    }
    let mut loader =
        Loader::with_storage(&flat("streaming.radius = 1"), 1, Arc::new(Faulty)).unwrap();
    let (mut errors, start) = (Vec::new(), Instant::now());
    while loader.chunks().iter().len() < 9 {
        errors.extend(loader.update(at(0, 0)).errors);
        // Only so that a dead worker fails instead of hanging.
        assert!(start.elapsed() < Duration::from_secs(300), "stuck at {:?}", loader.pending());
        std::thread::sleep(Duration::from_micros(200));
    }
    let why = "cannot load the edits of chunk 0,0: the storage panicked";
    assert_eq!(errors, [Error::Storage(why.into())]);
}

#[test]
fn a_loader_can_be_dropped_with_its_queue_full() {
    let mut loader = Loader::new(&flat("chunks.size = 256\nstreaming.radius = 16"), 3).unwrap();
    assert_eq!(loader.update(at(0, 0)).loaded, []);
    assert_eq!(loader.pending().len(), 33 * 33);
    drop(loader);
}

#[test]
fn a_loader_can_be_shared_with_another_thread_and_moved_to_one() {
    let mut loader = Loader::new(&flat("streaming.radius = 0"), 1).unwrap();
    let shown = std::thread::scope(|scope| scope.spawn(|| format!("{loader:?}")).join().unwrap());
    assert_eq!(shown, "Loader { loaded: 0, workers: 1, .. }");
    let handed = std::thread::spawn(move || drain(&mut loader, at(0, 0))).join().unwrap();
    assert_eq!(handed, [ChunkCoord::new(0, 0)]);
}

#[test]
fn a_loader_refuses_no_workers_and_too_many() {
    for workers in [0, 65, usize::MAX] {
        let refusal = Loader::new(&preset(), workers).err();
        assert!(matches!(refusal, Some(Error::OutOfRange(why)) if why.contains("1 to 64")));
    }
}
