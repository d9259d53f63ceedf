use super::{id_of, rare_oases, scan, squared, terrain};
use crate::worlds::{LANDMARKS, flat, preset, random_cells};
use std::convert::Infallible;
use vastmap::internals::evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::Input;
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::world::find::{PlaceQuery, Scanner, Target};
use vastmap::{Block, Error, Found, WORLD_LIMIT, World};

const ORIGIN: Block = Block::new(0, 0);

/// Also for a biome that shares its name with a marker.
fn find_biome(world: &World, name: &str, from: Block, within: u64) -> (Option<Found>, usize) {
    struct Counter(usize);
    impl Scanner for Counter {
        type Stop = Infallible;
        fn read(&mut self, world: &World, wanted: Input) -> Result<Plane, Infallible> {
            self.0 += wanted.region.samples();
            Ok(evaluator(world).plane(wanted, Kernel::Tuned))
        }
    }
    let query = PlaceQuery::new(world, Target::biome(world, name).unwrap(), from, within).unwrap();
    let mut counter = Counter(0);
    let Ok(found) = query.run(&mut counter);
    if let Some(found) = found {
        assert_eq!(world.biome_at(found.at).unwrap().name, name);
        assert_eq!(found.distance, (squared(from, found.at) as f64).sqrt());
        assert!(found.distance <= within as f64);
    }
    (found, counter.0)
}

/// Checks the first biomes, and says how many of them were found.
fn assert_exact(world: &World, from: Block, within: u64, biomes: usize) -> usize {
    let mut nearest = [None; 256];
    for (at, id) in scan(world, from, within, 0) {
        let (rank, best) = ((squared(from, at), at.z, at.x), &mut nearest[usize::from(id)]);
        *best = Some(best.map_or(rank, |best| rank.min(best)));
    }
    let check = |biome: &&vastmap::Biome| {
        let found = find_biome(world, &biome.name, from, within).0.map(|it| (it.at, it.resolution));
        let expected = nearest[usize::from(biome.id)].map(|(_, z, x)| (Block::new(x, z), 1));
        assert_eq!(found, expected, "{} from {from:?} in {world:?}", biome.name);
        found.is_some()
    };
    world.biomes().iter().take(biomes).filter(check).count()
}

#[test]
fn nearby_the_answer_is_the_first_block_of_a_plain_scan_even_at_the_edge_of_the_world() {
    let (side, mut found) = (World::preset("side").unwrap(), 0);
    for (index, x) in LANDMARKS.into_iter().enumerate() {
        let from = Block::new(x, LANDMARKS[[0, 8, 3, 7, 5, 2, 1, 7, 7][index]]);
        found += assert_exact(&preset().with_seed(index as u64), from, 700, 6);
        found += assert_exact(&side, from, 400, 24);
        found += assert_exact(&flat(&random_cells(index as u64)), from, 150, 12);
    }
    assert!(found > 80, "{found}");
}

#[test]
fn terrain_is_exact_nearby_too() {
    let world = World::preset("terrain").unwrap();
    assert!(assert_exact(&world, world.start().unwrap(), 150, 26) > 1);
    assert!(assert_exact(&world, Block::new(WORLD_LIMIT, -WORLD_LIMIT), 100, 26) > 0);
}

#[test]
fn the_limit_of_a_search_is_part_of_it() {
    let world = preset();
    let found = world.find("volcano", ORIGIN, u64::MAX).unwrap().unwrap();
    let enough = found.distance.ceil() as u64;
    assert_eq!(world.find("volcano", ORIGIN, enough), Ok(Some(found)));
    assert_eq!(world.find("volcano", ORIGIN, enough - 1), Ok(None));
    assert_eq!(world.find("volcano", found.at, 0).unwrap().unwrap().distance, 0.0);
}

#[test]
fn far_away_no_sample_at_the_stated_resolution_is_nearer() {
    let mut resolutions = Vec::new();
    for case in 0..18 {
        let cells = ["size = 512", "size = 64\nclimate_period = 2"][case % 2];
        let world = rare_oases(cells, [0.93, 0.992][case % 2]).with_seed(case as u64);
        let from = Block::new(LANDMARKS[case / 2], LANDMARKS[8 - case / 2]);
        let found = find_biome(&world, "oasis", from, u64::MAX).0.unwrap();
        resolutions.push(found.resolution);
        if found.resolution > 1 {
            assert!(found.distance > 4096.0 && found.resolution as f64 <= found.distance / 250.0);
            let samples = scan(&world, from, found.distance as u64, found.resolution.ilog2() as u8);
            let mut nearer = samples.filter(|it| squared(from, it.0) < squared(from, found.at));
            assert_eq!(nearer.find(|it| it.1 == 7), None, "case {case}");
        }
    }
    assert!(resolutions.iter().filter(|it| **it > 1).count() > 9, "{resolutions:?}");
    assert!(resolutions.iter().any(|it| *it > 64), "{resolutions:?}");
}

#[test]
fn a_far_place_lies_on_the_near_edge_of_its_patch() {
    let world = rare_oases("size = 512", 0.95).with_seed(3);
    let found = world.find("oasis", ORIGIN, u64::MAX).unwrap().unwrap();
    assert!(found.resolution > 1);
    let mut nearer =
        scan(&world, found.at, 8, 0).filter(|it| squared(ORIGIN, it.0) < squared(ORIGIN, found.at));
    assert!(nearer.all(|it| it.1 != 7));
}

#[test]
fn a_search_for_the_impossible_costs_the_same_for_each_doubling_and_ends() {
    let world = rare_oases("", 0.9);
    let [near, far, all] = [1 << 20, 1 << 40, u64::MAX].map(|within| {
        let (found, samples) = find_biome(&world, "void", Block::new(-5, 9), within);
        assert_eq!(found, None);
        samples
    });
    assert!(far - near < 20 * 1_100_000 && all - far < 7 * 1_100_000, "{near} {far} {all}");
    assert_eq!(world.find("void", Block::new(WORLD_LIMIT, -WORLD_LIMIT), u64::MAX), Ok(None));
}

#[test]
fn far_terrain_is_true_at_level_0_and_as_near_as_the_samples_that_are() {
    let world = World::preset("terrain").unwrap();
    for name in ["sandy_desert", "snowy_peak", "mangroves", "shallow_water"] {
        let found = find_biome(&world, name, ORIGIN, u64::MAX).0.unwrap();
        let within = (found.distance as u64).saturating_sub(2 * found.resolution);
        let samples = scan(&world, ORIGIN, within, found.resolution.ilog2() as u8);
        let mut leads = samples.filter(|it| it.1 == id_of(&world, name));
        assert_eq!(leads.find(|it| world.biome_at(it.0).unwrap().name == name), None, "{name}");
    }
}

#[test]
fn the_biome_of_a_city_is_found_beyond_the_levels_that_show_it() {
    let world = terrain("[cities]\nspacing = 1024\nradius = 100\nchance = 0.0005\nby_water = 0");
    let centre = world.find("city", ORIGIN, u64::MAX).unwrap().unwrap();
    let edge = find_biome(&world, "city", ORIGIN, u64::MAX).0.unwrap();
    assert!(edge.resolution > 64, "{edge:?}");
    assert!(edge.distance < centre.distance && squared(edge.at, centre.at) < 200 * 200);
}

#[test]
fn the_nearest_marker_is_the_nearest_of_a_plain_list() {
    let mut found = 0;
    for (preset, within) in [("terrain", 30_000), ("side", 9_000)] {
        let world = World::preset(preset).unwrap();
        for from in [Block::new(-700, 31_000), Block::new(WORLD_LIMIT, 1 - WORLD_LIMIT)] {
            let corner = |by: i64| {
                let [x, z] = [from.x, from.z].map(|at| (at + by).clamp(-WORLD_LIMIT, WORLD_LIMIT));
                Block::new(x, z)
            };
            let all = world.markers(corner(-within), corner(within)).unwrap();
            assert!(all.iter().all(|it| world.marker_names().contains(&it.name)));
            for name in world.marker_names() {
                let places = all.iter().filter(|it| it.name == name).map(|it| it.at);
                let nearest = places.min_by_key(|at| (squared(from, *at), at.z, at.x));
                let expected = nearest.filter(|at| squared(from, *at) <= (within * within) as u128);
                let answer = world.find(name, from, within as u64).unwrap();
                assert_eq!(answer.map(|it| (it.at, it.resolution)), expected.map(|at| (at, 1)));
                found += usize::from(answer.is_some());
            }
        }
    }
    assert!(found > 6, "{found}");
    assert_eq!(terrain("cities.chance = 0").find("city", ORIGIN, 100), Ok(None));
}

#[test]
fn a_bad_name_or_place_is_refused_with_the_cause() {
    let side = World::preset("side").unwrap();
    let message = |world: &World, name| world.find(name, ORIGIN, 10).unwrap_err().to_string();
    assert!(message(&preset(), "dessert").contains("did you mean `desert`?"));
    assert!(message(&side, "for_fort").contains("did you mean `four_fort`?"));
    assert!(message(&preset(), "city").contains("no biome `city`"));
    assert_eq!(side.find(" Coral Reef", ORIGIN, 99_999), side.find("coral_reef", ORIGIN, 99_999));
    let outside = preset().find("desert", Block::new(i64::MIN, 0), 10);
    assert!(matches!(outside, Err(Error::OutOfRange(_))));
}
