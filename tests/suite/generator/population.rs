//! The live animals, over simulated walks.

use super::cases::{Case, is_likely, places};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::{sync::Arc, time::Duration};
use vastmap::{Animal, Block, ChunkCoord, LoadedChunks, Population, Position, World};

const SECOND: Duration = Duration::from_secs(1);
const HOME: Position = Position::centre(Block::new(-300, 200));

/// Makes `chunks` the square around the explorer that animals can be in, without a loader.
fn load_around(world: &World, explorer: Position, chunks: &mut LoadedChunks) {
    let (size, reach) = (world.chunk_size(), world.population(0).rules().despawn as u32 + 1);
    let (centre, radius) = (explorer.block.chunk(size), i64::from(reach.div_ceil(size)));
    let before = std::mem::take(chunks);
    for z in centre.z - radius..=centre.z + radius {
        for coord in (centre.x - radius..=centre.x + radius).map(|x| ChunkCoord::new(x, z)) {
            let known = before.get(coord).cloned();
            if let Some(chunk) = known.or_else(|| world.chunk(coord).ok().map(Arc::new)) {
                chunks.insert(chunk);
            }
        }
    }
}

fn at_home(world: &World) -> (Population, LoadedChunks) {
    let mut chunks = LoadedChunks::default();
    load_around(world, HOME, &mut chunks);
    (world.population(9), chunks)
}

fn run(population: &mut Population, seconds: u32, explorer: Position, chunks: &LoadedChunks) {
    (0..seconds).for_each(|_| population.update(SECOND, explorer, chunks));
}

fn largest_brood(animals: &[Animal]) -> usize {
    let brood = |animal: &Animal| animals.iter().filter(|other| other.home == animal.home).count();
    animals.iter().map(brood).max().unwrap_or(0)
}

/// What a walk saw, to show that it met the limits it checked.
#[derive(Debug, Default)]
struct Seen {
    max_alive: usize,
    largest_brood: usize,
    spawned: u64,
}

/// Walks, teleports and pauses, and checks every rule after every frame.
fn walk(case: &Case, frames: usize, rng: &mut Rng) -> Seen {
    let world = &case.world;
    let [spawn_min, spawn_max, despawn] =
        ["spawn_min", "spawn_max", "despawn"].map(|key| case.number(&format!("animals.{key}")));
    let residents = |id| case.weights(id, "animals").into_iter().map(move |it| (id, it.0));
    let habitats: BTreeSet<(u8, u16)> =
        world.biomes().iter().flat_map(|it| residents(it.id)).collect();
    let (mut population, mut chunks) = (world.population(rng.u64(..)), LoadedChunks::default());
    let (mut explorer, mut velocity, mut seen) = (HOME, [0.0; 2], Seen::default());
    for frame in 0..frames {
        let elapsed = match rng.u32(..100) {
            0 => Duration::from_secs(rng.u64(2..100_000)),
            1 => Duration::ZERO,
            _ => Duration::from_micros(rng.u64(1000..200_000)),
        };
        let seconds = elapsed.min(SECOND).as_secs_f64();
        if rng.u32(..50) == 0 {
            velocity = [(); 2].map(|()| (rng.f64() - 0.5) * 10.0);
        }
        explorer = match frame % 400 {
            399 => Position::centre(places(rng)[frame / 400 % 5]),
            199 => explorer.moved(90.0, -40.0),
            _ => explorer.moved(velocity[0] * seconds, velocity[1] * seconds),
        };
        load_around(world, explorer, &mut chunks);
        let before = population.animals().to_vec();
        population.update(elapsed, explorer, &chunks);

        let (animals, context) = (population.animals(), format!("{}, frame {frame}", case.name));
        // Time left over from earlier frames can add one step of 10 ms.
        let stride =
            |it: &Animal| world.species()[usize::from(it.species)].speed * (seconds + 0.01) + 1e-9;
        for old in &before {
            match animals.iter().find(|animal| animal.id == old.id) {
                Some(now) => {
                    assert!(now.position.distance(old.position) <= stride(old), "{context}")
                }
                None => {
                    assert!(old.position.distance(explorer) + stride(old) > despawn, "{context}")
                }
            }
        }
        for animal in animals {
            let distance = animal.position.distance(explorer);
            assert!(distance <= despawn && animal.position.block.is_in_world(), "{context}");
            let biome = chunks.biome_at(animal.position.block).unwrap();
            assert!(habitats.contains(&(biome, animal.species)), "{context}: {animal:?}");
            if before.iter().all(|old| old.id != animal.id) {
                let ring = spawn_min - stride(animal)..=spawn_max + stride(animal);
                assert!(ring.contains(&distance), "{context}: spawned {distance} m away");
                assert!(animal.id > seen.spawned, "{context}: an id was used again");
                seen.spawned = animal.id;
            }
        }
        seen.max_alive = seen.max_alive.max(animals.len());
        seen.largest_brood = seen.largest_brood.max(largest_brood(animals));
    }
    seen
}

#[test]
fn on_a_long_walk_the_preset_reaches_its_caps_of_48_and_4_and_keeps_its_distances() {
    let case = Case::preset();
    let rules = case.world.population(0).rules();
    assert_eq!([rules.spawn_min, rules.spawn_max, rules.despawn], [24.0, 96.0, 112.0]);
    let seen = walk(&case, 12_000, &mut Rng::with_seed(1));
    assert_eq!((seen.max_alive, seen.largest_brood), (48, 4));
    assert!(seen.spawned > 1000, "{seen:?}");
}

#[test]
fn caps_distances_and_habitats_hold_in_random_worlds() {
    let rng = &mut Rng::with_seed(2);
    for case in Case::quick(10).skip(1) {
        let seen = walk(&case, 1000, rng);
        assert!(seen.spawned > 0, "{}", case.name);
        assert!(seen.max_alive <= case.count("animals.max_alive"), "{}: {seen:?}", case.name);
        assert!(
            seen.largest_brood <= case.count("animals.max_per_chunk"),
            "{}: {seen:?}",
            case.name
        );
    }
}

#[test]
fn animals_appear_inside_the_ring_on_plots_of_their_home_by_the_weights() {
    let case = Case::preset().with("animals.attempts_per_second", 40);
    let (mut population, chunks) = at_home(&case.world);
    let mut counts = BTreeMap::<u8, Vec<u16>>::new();
    let (mut nearest, mut furthest) = (f64::MAX, 0.0_f64);
    for _ in 0..150 {
        // They are made at the end of a whole second, so they have not moved yet.
        population.update(SECOND, HOME, &chunks);
        for animal in population.animals().to_vec() {
            let Block { x, z } = animal.position.block;
            let mut plots = chunks.get(animal.home).unwrap().spawn_plots().iter();
            let plot = plots.find(|it| it.plot == [x, z].map(|at| at.div_euclid(4))).unwrap();
            counts.entry(plot.biome).or_default().push(animal.species);
            nearest = nearest.min(animal.position.distance(HOME));
            furthest = furthest.max(animal.position.distance(HOME));
            assert_eq!(population.remove(animal.id), Some(animal));
        }
    }
    assert!((24.0..25.0).contains(&nearest) && (95.0..=96.0).contains(&furthest));
    assert!(counts.keys().any(|biome| case.weights(*biome, "animals").len() > 1));
    for (biome, spawned) in counts {
        for (species, weight) in case.weights(biome, "animals") {
            let hits = spawned.iter().filter(|it| **it == species).count();
            let chance = weight / case.total_weight(biome, "animals");
            assert!(is_likely(hits, spawned.len(), chance), "{species} in {biome}: {hits}");
        }
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    let (world, rng) = (Case::preset().world, &mut Rng::with_seed(3));
    let (mut steady, chunks) = at_home(&world);
    let fresh = steady.clone();
    run(&mut steady, 40, HOME, &chunks);
    assert_eq!(steady.animals().len(), 48);
    for micros in [999..1000, 6944..6945, 16_667..16_668, 333_333..333_334, 0..900_000] {
        let (mut population, mut left) = (fresh.clone(), 40 * SECOND);
        while !left.is_zero() {
            let frame = Duration::from_micros(rng.u64(micros.clone())).min(left);
            population.update(frame, HOME, &chunks);
            left -= frame;
        }
        assert_eq!(population.animals(), steady.animals(), "frames of {micros:?} µs");
    }
    let mut other = world.population(10);
    run(&mut other, 40, HOME, &chunks);
    assert_ne!(other.animals(), steady.animals());
}

#[test]
fn attempts_come_once_a_second_and_a_long_pause_causes_no_burst() {
    let (mut population, chunks) = at_home(&Case::preset().world);
    population.update(Duration::from_millis(999), HOME, &chunks);
    assert_eq!(population.animals(), []);
    population.update(Duration::MAX, HOME, &chunks);
    let first = population.animals().len();
    assert!((1..=8).contains(&first), "{first}");
    (0..100).for_each(|_| population.update(Duration::ZERO, HOME, &chunks));
    assert_eq!(population.animals().len(), first);
    population.update(3600 * SECOND, HOME, &chunks);
    assert!((first + 1..=first + 8).contains(&population.animals().len()));
}

#[test]
fn animals_wander() {
    let (mut population, chunks) = at_home(&Case::preset().world);
    run(&mut population, 10, HOME, &chunks);
    let before = population.animals().to_vec();
    run(&mut population, 20, HOME, &chunks);
    let has_stayed = |old: &&Animal| {
        let mut now = population.animals().iter();
        now.any(|it| it.id == old.id && it.position.distance(old.position) < 1.0)
    };
    assert!(before.iter().filter(has_stayed).count() * 10 < before.len());
}

#[test]
fn a_persistent_animal_outlives_a_teleport_and_counts_toward_the_cap() {
    let world = Case::preset().world;
    let (mut population, mut chunks) = at_home(&world);
    run(&mut population, 3, HOME, &chunks);
    let pet = population.animals()[2].id;
    assert!(population.set_persistent(pet, true));

    let away = Position::centre(Block::new(1 << 61, -1 << 61));
    load_around(&world, away, &mut chunks);
    population.update(Duration::ZERO, away, &chunks);
    assert_eq!(population.animals().iter().map(|it| it.id).collect::<Vec<_>>(), [pet]);
    run(&mut population, 15, away, &chunks);
    assert_eq!((population.animals().len(), population.animals()[0].id), (48, pet));

    assert!(population.set_persistent(pet, false));
    population.update(Duration::ZERO, away, &chunks);
    assert!(!population.set_persistent(pet, true) && population.remove(pet).is_none());
}

#[test]
fn nothing_appears_without_loaded_chunks_or_with_a_limit_of_zero() {
    let mut unloaded = Case::preset().world.population(1);
    run(&mut unloaded, 5, HOME, &LoadedChunks::default());
    assert_eq!(unloaded.animals(), []);
    for key in ["max_alive", "max_per_chunk", "attempts_per_second"] {
        let (mut population, chunks) =
            at_home(&Case::preset().with(&format!("animals.{key}"), 0).world);
        run(&mut population, 5, HOME, &chunks);
        assert_eq!(population.animals(), [], "{key}");
    }
}
