//! Roads between places.

use super::{around, block_of, chunks_around, distance, roads, with};
use crate::worlds::LANDMARKS;
use std::collections::HashSet;
use vastmap::{Block, Road, World};

const KEYS: &str = "[places.village]\nspacing = 1000\nseparation = 400\nwhen = 'slope < 8 and height > 2'\n\
                    [roads.lane]\nbetween = ['village']\nwidth = 6\nsteepest = 10\n";

fn run([a, b]: &[[f64; 3]; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The share of some places that lie in the largest network.
fn joined_share(places: &[Block], roads: &[Road]) -> f64 {
    let network = |first: &Block| {
        let (mut seen, mut open) = (HashSet::from([*first]), vec![*first]);
        while let Some(at) = open.pop() {
            let touching =
                roads.iter().map(|it| [it.from.at, it.to.at]).filter(|ends| ends.contains(&at));
            open.extend(touching.flatten().filter(|end| seen.insert(*end)));
        }
        places.iter().filter(|it| seen.contains(it)).count()
    };
    places.iter().map(network).max().unwrap() as f64 / places.len() as f64
}

#[test]
fn a_place_with_a_count_in_a_small_ring_does_not_shorten_the_roads_of_others() {
    let keys = "[places.home]\ncount = 1\nring_km = [0.05, 0.2]\n[places.village]\nspacing = 600\n\
                [roads.lane]\nbetween = ['home', 'village']";
    let world = with("flat", keys);
    let (all, start) = (roads(&world, Block::default(), 3000), world.start().unwrap());
    let places = ["home", "village"].map(|kind| around(&world, kind, start, 1200)).concat();
    assert!(places.len() > 6);
    assert_eq!(joined_share(&places, &all), 1.0);
}

#[test]
fn roads_are_the_same_from_any_query_order_and_thread_and_join_relative_neighbours() {
    for (case, landmark) in (0..).zip(LANDMARKS) {
        let rng = &mut fastrand::Rng::with_seed(case);
        let spacing = rng.i64(60..500);
        let keys =
            format!("[places.a]\nspacing = {spacing}\nchance = 0.9\n[roads.r]\nbetween = ['a']");
        let fresh = || with(if case % 3 == 0 { "terrain" } else { "flat" }, &keys).with_seed(case);
        let (world, other, centre) = (fresh(), fresh(), Block::new(landmark, -landmark));
        let (mut all, places) =
            (roads(&world, centre, 2 * spacing), around(&world, "a", centre, 9 * spacing));
        assert!(!all.is_empty() || world.kind() == "terrain", "{keys}");
        rng.shuffle(&mut all);
        std::thread::scope(|scope| {
            for part in all.chunks(all.len().div_ceil(3).max(1)) {
                let has = |road: &Road| {
                    let at = block_of(road, road.points()[road.points().len() / 2]);
                    !at.is_in_world() || other.roads(at, at).unwrap().contains(road)
                };
                scope.spawn(move || assert!(part.iter().all(has)));
            }
        });
        for road @ Road { from, to, .. } in &all {
            let length = distance(from.at, to.at);
            assert!(
                places.iter().all(|it| distance(*it, from.at).max(distance(*it, to.at)) >= length),
                "{}",
                road.id()
            );
            let ends = [road.points()[0], *road.points().last().unwrap()];
            assert_eq!(ends.map(|it| block_of(road, it)), [from.at, to.at]);
        }
    }
}

#[test]
fn on_gentle_land_nearly_every_village_is_reached() {
    let gentle = "[formulas]\nheight = '120 + 60 * noise(period = 2500, octaves = 4)'\n";
    for (world, centre) in [
        (
            with(
                "flat",
                "[places.village]\nspacing = 1000\nchance = 0.9\n[roads.lane]\nbetween = ['village']",
            ),
            1 << 61,
        ),
        (with("terrain", &format!("{KEYS}{gentle}")).with_seed(11), 0),
    ] {
        let centre = Block::new(centre, centre);
        let share =
            joined_share(&around(&world, "village", centre, 3500), &roads(&world, centre, 4500));
        assert!(share >= 0.95, "{share}");
    }
}

#[test]
fn in_eroded_land_roads_keep_their_grade_stay_near_the_ground_and_bridge_only_rivers() {
    let (mut bridged, mut climbed, mut straight) = (0, 0.0, 0.0);
    for seed in [21, 22] {
        let world = with("eroded", KEYS).with_seed(seed);
        let (all, natural) =
            (roads(&world, world.start().unwrap(), 2000), with("eroded", "").with_seed(seed));
        let (sample, mut gaps) =
            (|layer: &str, at: Block| world.sample(layer, at).unwrap(), Vec::new());
        assert!(all.len() > 3, "seed {seed}");
        for road in &all {
            let steepest = road
                .points()
                .array_windows()
                .map(|it| (it[0][2] - it[1][2]).abs() / run(it).max(0.01));
            assert!(
                steepest.fold(0.0, f64::max) <= 10_f64.to_radians().tan() + 1e-3,
                "{}",
                road.id()
            );
            for (index, point) in road.points().iter().enumerate().step_by(4) {
                let at = block_of(road, *point);
                let is_on_bridge =
                    road.bridges().iter().any(|[first, last]| (first..=last).contains(&&index));
                assert!(
                    is_on_bridge || sample("water", at) == 0.0,
                    "{} is wet at {at:?}",
                    road.id()
                );
                gaps.push((point[2] - natural.sample("water_level", at).unwrap()).abs());
            }
            for &[first, last] in road.bridges() {
                let length: f64 = road.points()[first..=last].array_windows().map(run).sum();
                assert!(length < 120.0, "{} has a bridge of {length} m", road.id());
            }
            bridged += road.bridges().len();
            // What a walker climbs and descends, against the straight line, in as many steps.
            let (last, end) = (road.points().len() - 1, *road.points().last().unwrap());
            let effort = |point: &dyn Fn(usize) -> [f64; 3]| -> f64 {
                let heights =
                    Vec::from_iter((0..=40).map(|step| {
                        natural.sample("height", block_of(road, point(step))).unwrap()
                    }));
                heights.array_windows().map(|[a, b]| (a - b).abs()).sum()
            };
            climbed += effort(&|step| road.points()[step * last / 40]);
            straight += effort(&|step| end.map(|it| it * step as f64 / 40.0));
        }
        gaps.sort_by(f64::total_cmp);
        assert!(gaps[gaps.len() * 95 / 100] < 1.5, "seed {seed}: {}", gaps[gaps.len() * 95 / 100]);
    }
    assert!(
        bridged > 0 && climbed < 0.85 * straight,
        "{bridged} bridges; {climbed} m against {straight} m"
    );
}

#[test]
fn no_plant_or_building_stands_on_a_road() {
    let world = with("terrain", &KEYS.replace("['village']", "['village', 'city']"));
    let (bare, city) = (
        with("terrain", ""),
        world.find("city", Block::new(-3800, -9800), 1 << 20).unwrap().unwrap().at,
    );
    let all = roads(&world, city, 1);
    let mut removed = [0, 0];
    let points =
        all.iter().flat_map(|road| road.points().iter().step_by(9).map(move |it| (road, it)));
    for (road, point) in points {
        let [chunk, before] =
            [&world, &bare].map(|it| it.chunk(block_of(road, *point).chunk(32)).unwrap());
        let shift = [chunk.origin().x - road.from.at.x, chunk.origin().z - road.from.at.z]
            .map(|it| it as f64);
        let gap = |x: f64, z: f64| {
            road.points()
                .iter()
                .map(|it| (x + shift[0] - it[0]).hypot(z + shift[1] - it[1]))
                .fold(f64::MAX, f64::min)
        };
        let [buildings, earlier] = [&chunk, &before].map(|it| it.surface().unwrap().buildings());
        assert!(chunk.plants().iter().all(|it| gap(it.x, it.z) > 3.0));
        assert!(
            buildings.iter().all(|it| gap(it.x, it.z) > 3.0 + it.size[0].max(it.size[2]) / 2.0)
        );
        removed[0] += before.plants().len().saturating_sub(chunk.plants().len());
        removed[1] += earlier.len() - buildings.len();
    }
    assert!(removed[0] > 0 && removed[1] > 0, "{removed:?}");
}

#[test]
fn a_wrong_road_is_refused_with_its_cause() {
    for (keys, cause) in [
        ("[roads.r]", "between"),
        ("[roads.r]\nbetween = []", "is empty"),
        ("[places.hut]\n[roads.r]\nbetween = ['hat']", "did you mean `hut`"),
        ("[places.hut]\n[roads.street]\nbetween = ['hut']", "a built-in kind"),
        ("[places.hut]\n[roads.hut]\nbetween = ['hut']", "the name of a kind of place"),
    ] {
        let error = World::from_toml(&format!("format = 1\nkind = 'flat'\n{keys}"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
    let error =
        with("terrain", KEYS).roads(Block::new(0, 0), Block::new(40_000, 40_000)).unwrap_err();
    assert!(error.to_string().contains("over the limit of 1024"), "{error}");
}

#[test]
fn each_step_of_a_road_is_in_exactly_one_chunk_of_any_size() {
    for (size, centre) in [(32, 0), (50, -(1 << 62) + 900)] {
        let keys =
            format!("chunks.size = {size}\n[places.a]\nspacing = 300\n[roads.r]\nbetween = ['a']");
        let world = crate::worlds::flat(&keys);
        let road = roads(&world, Block::new(centre, centre), 200).remove(0);
        let mut steps = Vec::new();
        for chunk in
            chunks_around(&world, road.from.at, 800).iter().filter(|it| !it.roads().is_empty())
        {
            let shift = [chunk.origin().x - road.from.at.x, chunk.origin().z - road.from.at.z]
                .map(|it| it as f64);
            let pieces = chunk.roads().iter().flat_map(|it| it.points.array_windows::<2>());
            steps.extend(
                pieces.map(|ends| ends.map(|[x, z, height]| [x + shift[0], z + shift[1], height])),
            );
        }
        // Where roads have merged, each of them has the step.
        let all = roads(&world, road.from.at, 800);
        for step in road.points().array_windows::<2>() {
            let has = |other: &&Road| {
                let shift = [road.from.at.x - other.from.at.x, road.from.at.z - other.from.at.z]
                    .map(|it| it as f64);
                other.points().array_windows().any(|it| {
                    *it == step.map(|[x, z, height]| [x + shift[0], z + shift[1], height])
                })
            };
            assert_eq!(
                steps.iter().filter(|it| *it == step).count(),
                all.iter().filter(has).count()
            );
        }
    }
}

#[test]
fn a_later_kind_leaves_to_an_earlier_one_the_places_that_it_joins() {
    let places =
        "[places.a]\nspacing = 500\n[places.b]\nspacing = 600\n[roads.main]\nbetween = ['a']\n";
    let [alone, both] = ["", "[roads.path]\nbetween = ['a', 'b']"]
        .map(|more| roads(&with("flat", &format!("{places}{more}")), Block::new(0, 0), 1500));
    let (main, paths): (Vec<_>, Vec<_>) = both.into_iter().partition(|it| it.kind == "main");
    assert!(
        main == alone
            && paths.len() > 10
            && paths.iter().all(|it| [it.from.name, it.to.name].contains(&"b"))
    );
}
