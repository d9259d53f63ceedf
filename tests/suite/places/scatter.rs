//! Places in squares.

use super::{around, distance, nearest, with};
use crate::edits::edits_of;
use crate::worlds::LANDMARKS;
use vastmap::{Block, Edit, Position, SculptTool};

const ORIGIN: Block = Block::new(0, 0);

#[test]
fn random_rules_give_the_same_separate_places_from_any_query_order_and_thread() {
    for case in 0..18 {
        let rng = &mut fastrand::Rng::with_seed(case);
        let (spacing, landmark) = (rng.i64(32..3000), LANDMARKS[case as usize % LANDMARKS.len()]);
        let (separation, gap) = (rng.i64(1..=spacing), rng.i64(1..spacing / 2));
        let keys = format!(
            "[places.a]\nspacing = {spacing}\nseparation = {separation}\nprefer = 'humidity'\nwhen = 'temperature > 0.1'\non = 'any'\n\
             [places.b]\nspacing = {}\nchance = 0.7\non = 'any'\naway_from.a = {gap}\nnear.a = {spacing}",
            rng.i64(spacing..2 * spacing)
        );
        let fresh = || with(if case % 3 == 0 { "terrain" } else { "flat" }, &keys).with_seed(case);
        let (centre, reach) = (Block::new(landmark, -landmark), 6 * spacing);
        let world = fresh();
        let [first, second] = ["a", "b"].map(|kind| around(&world, kind, centre, reach));
        let wider = around(&world, "a", centre, reach + spacing);
        assert!(wider.iter().all(|at| nearest(*at, &wider) >= separation as f64), "{keys}");
        assert!(
            second.iter().all(|at| (gap as f64..=spacing as f64).contains(&nearest(*at, &wider))),
            "{keys}"
        );

        let (other, mut all) = (fresh(), [first, second].concat());
        rng.shuffle(&mut all);
        std::thread::scope(|scope| {
            for part in all.chunks(all.len().div_ceil(3).max(1)) {
                scope.spawn(|| {
                    assert!(
                        part.iter().all(|at| !other.markers(*at, *at).unwrap().is_empty()),
                        "{keys}"
                    )
                });
            }
        });
        assert_eq!(around(&other, "a", centre, reach + spacing), wider, "{keys}");
    }
}

#[test]
fn places_stand_anywhere_in_their_squares_and_as_often_as_chance_says() {
    for centre in [ORIGIN, Block::new(1 << 61, -(1 << 61))] {
        let world = with("flat", "[places.a]\nspacing = 100\nchance = 0.6\nradius = 0");
        let all = around(&world, "a", centre, 3000);
        assert!((2050..2270).contains(&all.len()), "{}", all.len());
        for tenth in 0..10 {
            let count = all.iter().filter(|at| at.x.rem_euclid(100) / 10 == tenth).count();
            assert!((165..270).contains(&count), "{count} in tenth {tenth}");
        }
    }
}

#[test]
fn the_candidate_that_is_most_preferred_wins() {
    let keys = "[fields]\nluck = 'noise(period = 90)'\n[places.a]\nspacing = 400\nradius = 0\n";
    let worlds = ["", "prefer = 'luck'"].map(|more| with("flat", &format!("{keys}{more}")));
    let luck = worlds.map(|world| {
        Vec::from_iter(
            around(&world, "a", ORIGIN, 3000).iter().map(|at| world.sample("luck", *at).unwrap()),
        )
    });
    let mean = |all: &[f64]| all.iter().sum::<f64>() / all.len() as f64;
    assert!(
        mean(&luck[0]).abs() < 0.1 && mean(&luck[1]) > 0.4,
        "{} {}",
        mean(&luck[0]),
        mean(&luck[1])
    );
}

#[test]
fn a_place_is_on_land_unless_it_asks_for_water_and_can_keep_near_a_city() {
    let world = with(
        "terrain",
        "[places.hut]\n[places.wreck]\non = 'water'\n[places.farm]\nspacing = 700\nnear.city = 900",
    );
    let is_wet = |at: &Block| world.sample("water", *at).unwrap() > 0.0;
    let [huts, wrecks, farms] =
        ["hut", "wreck", "farm"].map(|it| around(&world, it, ORIGIN, 20_000));
    let cities = around(&world, "city", ORIGIN, 21_000);
    assert!(
        huts.len() > 50
            && wrecks.len() > 50
            && !huts.iter().any(is_wet)
            && wrecks.iter().all(is_wet)
    );
    assert!(farms.len() > 5 && farms.iter().all(|at| nearest(*at, &cities) <= 900.0));
    assert_eq!(cities, around(&vastmap::World::preset("terrain").unwrap(), "city", ORIGIN, 21_000));
}

#[test]
fn a_chunk_has_its_places_and_no_plant_near_any_and_edits_move_none() {
    for preset in ["flat", "terrain"] {
        let keys = "[places.glade]\nspacing = 300\nradius = 40\nwhen = 'plant_density > 1.5'\ndata = 'text'";
        let (world, bare) = (with(preset, keys), with(preset, ""));
        let from = bare.find_where("plant_density > 1.5", ORIGIN, 1 << 20).unwrap().unwrap().at;
        let at = world.find("glade", from, 9000).unwrap().unwrap().at;
        let all = around(&world, "glade", from, 9000);
        assert_eq!(
            distance(from, at),
            all.iter().map(|it| distance(from, *it)).fold(f64::MAX, f64::min)
        );
        let mut cleared = 0;
        for [x, z] in [[0, 0], [32, 0], [-32, 32], [64, -64]] {
            let coord = Block::new(at.x + x, at.z + z).chunk(32);
            let [chunk, before] = [&world, &bare].map(|it| it.chunk(coord).unwrap());
            let stays = |plant: &&vastmap::Plant| {
                all.iter().all(|it| distance(before.position_of(plant).block, *it) > 40.0)
            };
            assert!(chunk.plants().iter().eq(before.plants().iter().filter(stays)), "{preset}");
            let held = chunk
                .places()
                .iter()
                .filter(|it| (it.kind, it.at, it.radius, &*it.data) == ("glade", at, 40, "text"));
            assert_eq!(held.count(), usize::from([x, z] == [0, 0]));
            cleared += before.plants().len() - chunk.plants().len();
        }
        assert!(cleared > 5, "{preset}");

        let mut list = vec![Edit::Biome(at, &world.biomes()[0].name)];
        list.extend((preset == "terrain").then_some(Edit::Sculpt(
            Position::centre(at),
            900.0,
            SculptTool::Lower(2000.0),
        )));
        let fresh = with(preset, keys);
        assert!(around(&fresh.with_edits(&edits_of(&fresh, list)), "glade", at, 0) == [at]);
    }
}
