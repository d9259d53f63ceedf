//! Water is level where it should be, is held by its banks, and says what it is.

use super::places::{LANDS, Land, meeting};
use super::{Survey, neighbours, square, with_settings};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use vastmap::internals::terrain::waters::WaterKind;
use vastmap::{Block, Region, World};

fn river_size(survey: &Survey, cell: [i64; 2]) -> f64 {
    let is_still = |cell| matches!(survey.kind(cell), WaterKind::Sea | WaterKind::Lake);
    if neighbours(cell).any(is_still) { 0.0 } else { survey.square_kilometres(cell) }
}

/// Blocks around the largest river near each place, and where it meets a lake or the sea.
fn waterside(land: &Land) -> Vec<Survey> {
    let places = land.places().into_iter().flat_map(|at| {
        let lake = land.follow(at, 6, meeting(WaterKind::Lake));
        [land.follow(at, 7, river_size), lake, land.follow(at, 6, meeting(WaterKind::Sea))]
    });
    places.flatten().map(|at| Survey::new(&land.world, square(0, at, 192))).collect()
}

#[test]
fn no_water_stands_over_its_bank() {
    for land in LANDS.iter() {
        let (mut banks, mut low, mut worst) = (0, 0, 0.0_f64);
        for survey in waterside(land) {
            for cell in survey.cells(1).filter(|it| survey.kind(*it) != WaterKind::None) {
                let [x, z] = cell;
                for bank in [[x + 1, z], [x - 1, z], [x, z + 1], [x, z - 1]] {
                    if survey.kind(bank) == WaterKind::None {
                        let under = survey.surface(cell) - survey.height(bank);
                        (banks, low, worst) =
                            (banks + 1, low + usize::from(under > 0.25), worst.max(under));
                    }
                }
            }
        }
        assert!(
            banks > 2000 && low * 200 < banks && worst < 1.0,
            "seed {}: {low} of {banks} bank blocks lie under the water, by up to {worst} m",
            land.world.seed()
        );
    }
}

/// Whether the river is level square to its current at a block, and whether it falls along that.
fn section(world: &World, survey: &Survey, [x, z]: [i64; 2]) -> [bool; 2] {
    let [dx, dz] = ["current_x", "current_z"].map(|it| world.sample(it, Block::new(x, z)).unwrap());
    let speed = dx.hypot(dz);
    assert!((0.05..=4.0).contains(&speed), "{speed} m/s at {x},{z}");
    let water = |way: [f64; 2], reach: i32| {
        let step = |part: f64, steps: i32| (part / speed * f64::from(steps)).round() as i64;
        let cells = (0..reach).map(|steps| [x + step(way[0], steps), z + step(way[1], steps)]);
        let river = cells.take_while(|it| survey.kind(*it) == WaterKind::River);
        river.map(|it| survey.surface(it)).collect::<Vec<_>>()
    };
    let across = [water([dz, -dx], 60), water([-dz, dx], 60)].concat();
    let tilt = across.iter().copied().fold(f64::MIN, f64::max)
        - across.iter().copied().fold(f64::MAX, f64::min);
    let (ahead, behind) = (water([dx, dz], 12), water([-dx, -dz], 12));
    let fall = behind.last().unwrap() - ahead.last().unwrap();
    // The current is only about square to the banks, which matters on a steep river.
    let slant = 0.2 * fall * across.len() as f64 / (ahead.len() + behind.len()) as f64;
    [tilt < 0.1 + slant, fall > 0.0]
}

/// Not all sections are level, since some run up a tributary.
#[test]
fn a_wide_river_is_level_from_bank_to_bank_and_flows_downhill() {
    for land in LANDS.iter() {
        let mut sections = Vec::new();
        for at in [land.mountains, land.lowland] {
            let middle = land.follow(at, 7, river_size).unwrap();
            let survey = Survey::new(&land.world, square(0, middle, 640));
            let wet: Vec<_> =
                survey.cells(61).filter(|it| survey.kind(*it) == WaterKind::River).collect();
            sections.extend(
                wet.iter().step_by(wet.len() / 50).map(|it| section(&land.world, &survey, *it)),
            );
        }
        let [level, falling] = [0, 1].map(|part| sections.iter().filter(|it| it[part]).count());
        assert!(
            level * 10 >= sections.len() * 8 && falling * 100 >= sections.len() * 95,
            "seed {}: of {} sections, {level} are level and {falling} fall",
            land.world.seed(),
            sections.len()
        );
    }
}

#[test]
fn at_every_level_every_stream_has_a_way_on_that_does_not_climb() {
    for land in LANDS.iter() {
        for (level, at) in (3..=land.coarsest).flat_map(|level| land.places().map(|at| (level, at)))
        {
            let survey = Survey::new(&land.world, square(level, at, 160));
            survey.assert_drains();
            for cell in
                survey.rivers(32.0, 1).into_iter().filter(|it| survey.receiver(*it).is_none())
            {
                assert!(
                    neighbours(cell).any(|it| survey.surface(it) <= survey.surface(cell)),
                    "seed {}: {cell:?} of level {level} is a dead end",
                    land.world.seed()
                );
            }
        }
    }
}

#[test]
fn among_blocks_no_river_lies_under_its_only_way_out() {
    for land in LANDS.iter() {
        let mountains = Survey::new(
            &land.world,
            square(0, land.follow(land.mountains, 3, river_size).unwrap_or(land.mountains), 512),
        );
        for survey in waterside(land).into_iter().chain([mountains]) {
            let is_river = |cell: &[i64; 2]| survey.kind(*cell) == WaterKind::River;
            let inside: HashSet<_> = survey.cells(1).filter(is_river).collect();
            // From the edge and from still water, go up every river.
            let is_exit =
                |cell: &[i64; 2]| !inside.contains(cell) && survey.kind(*cell) != WaterKind::None;
            let centimetres = |cell: [i64; 2]| (100.0 * survey.surface(cell)) as i64;
            let exits = survey.cells(0).filter(is_exit);
            let mut open: BinaryHeap<_> = exits.map(|it| Reverse((centimetres(it), it))).collect();
            let mut left = inside.clone();
            while let Some(Reverse((way_out, cell))) = open.pop() {
                for next in neighbours(cell).filter(|it| inside.contains(it)) {
                    if centimetres(next) > way_out - 50 && left.remove(&next) {
                        open.push(Reverse((way_out.max(centimetres(next)), next)));
                    }
                }
            }
            assert!(
                left.is_empty(),
                "seed {}: {} blocks, such as {:?}",
                land.world.seed(),
                left.len(),
                left.iter().min()
            );
        }
    }
}

/// The lakes that lie wholly inside a survey.
fn lakes(survey: &Survey) -> Vec<Vec<[i64; 2]>> {
    let (mut seen, inside) = (HashSet::new(), survey.cells(2).collect::<HashSet<_>>());
    let mut found = Vec::new();
    for first in survey.cells(2).filter(|it| survey.kind(*it) == WaterKind::Lake) {
        let mut cells = Vec::from_iter(seen.insert(first).then_some(first));
        let mut done = 0;
        while let Some(&cell) = cells.get(done).filter(|it| inside.contains(*it)) {
            let is_same = |it: &[i64; 2]| {
                survey.kind(*it) == WaterKind::Lake && survey.surface(*it) == survey.surface(first)
            };
            cells.extend(neighbours(cell).filter(is_same).filter(|it| seen.insert(*it)));
            done += 1;
        }
        if done == cells.len() && done > 0 {
            found.push(cells);
        }
    }
    found
}

#[test]
fn lakes_of_many_sizes_are_held_by_their_shores_spill_into_rivers_and_are_wet_close_up() {
    let mut sizes = HashSet::new();
    for land in LANDS.iter() {
        let (mut count, mut spilling, mut visited, mut wet) = (0, 0, 0, 0);
        for (level, at) in (5..land.coarsest).flat_map(|level| land.places().map(|at| (level, at)))
        {
            let survey = Survey::new(&land.world, square(level, at, 160));
            for (index, lake) in lakes(&survey).into_iter().filter(|it| it.len() >= 6).enumerate() {
                let surface = survey.surface(lake[0]);
                for &cell in lake.iter().filter(|it| survey.height(**it) < surface - 0.001) {
                    assert!(
                        neighbours(cell).all(|it| survey.surface(it) >= surface),
                        "the lake leaks at {cell:?} of level {level}"
                    );
                }
                let largest =
                    lake.iter().map(|it| survey.square_kilometres(*it)).fold(0.0, f64::max);
                let is_outlet = |it: [i64; 2]| {
                    let lower =
                        survey.receiver(it).is_some_and(|next| survey.surface(next) < surface);
                    (lower || survey.surface(it) < surface)
                        && survey.square_kilometres(it) > largest / 2.0
                };
                let spills = lake.iter().any(|cell| neighbours(*cell).any(is_outlet));
                (count, spilling) = (count + 1, spilling + usize::from(spills));
                sizes.insert((lake.len() << (2 * level)).ilog2() / 2);
                if index == 0 {
                    let [x, z] =
                        *lake.iter().min_by_key(|[x, z]| survey.heights.at(*x, *z)).unwrap();
                    let middle = Block::new((2 * x + 1) << (level - 1), (2 * z + 1) << (level - 1));
                    let is_same = land.world.sample("water_level", middle).unwrap() == surface;
                    (visited, wet) = (visited + 1, wet + usize::from(is_same));
                }
            }
        }
        let seed = land.world.seed();
        // A narrow lake winds, so that now and then the very middle of a sample is its shore.
        assert!(
            visited >= 4 && wet * 4 >= visited * 3,
            "seed {seed}: {wet} of {visited} lakes are there close up"
        );
        assert!(spilling * 10 >= count * 8, "seed {seed}: {spilling} of {count} lakes spill");
    }
    assert!(sizes.len() >= 5, "the lakes have only the sizes {sizes:?}");
}

#[test]
fn the_lakes_key_sets_how_many_there_are() {
    let wet = |lakes: &str| {
        let world = with_settings("frontier", &[lakes, "erosion.finest=6"]);
        let survey = Survey::new(&world, square(6, Block::default(), 600));
        survey.cells(0).filter(|it| survey.kind(*it) == WaterKind::Lake).count()
    };
    let [none, some, many] = ["rivers.lakes=0", "rivers.lakes=2", "rivers.lakes=8"].map(wet);
    assert!(4 * none < some && 2 * some < many, "{none}, {some} and {many} cells of lake");
}

#[test]
fn a_slow_river_has_a_flat_and_damp_plain() {
    let land = &LANDS[0];
    let river = land.follow(land.lowland, 7, river_size).unwrap();
    let width = 2.0 * land.world.sample("drainage", river).unwrap().sqrt();
    let region = square(width.log2() as u8 - 1, river, 16);
    let survey = Survey::new(&land.world, region);
    let surface = land.world.sample("water_level", river).unwrap();
    let is_plain = |it: &[i64; 2]| (survey.height(*it) - surface).abs() < 0.02 * width + 1.0;
    let dry: Vec<_> = survey.cells(0).filter(|it| survey.kind(*it) == WaterKind::None).collect();
    let plain = dry.iter().filter(|it| is_plain(it)).count();
    assert!(
        dry.len() > 50 && plain * 10 > dry.len() * 8,
        "{plain} of {} samples are level",
        dry.len()
    );

    let arid = with_settings("continents", &["seed=1977", "rivers.moisture=0"]);
    let arid = vastmap::internals::after(arid, &land.world);
    let [with, without] = [&land.world, &arid].map(|it| it.sample("humidity", river).unwrap());
    assert!(with - without > 0.3 * (1.0 - without), "{without}, and {with} by the river");
}

#[test]
fn a_river_widens_into_an_estuary() {
    for land in &LANDS[..2] {
        let mouth = land.follow(land.coast, 9, meeting(WaterKind::Sea)).unwrap();
        let fine = Survey::new(&land.world, square(3, mouth, 24));
        let width =
            2.0 * fine.cells(0).map(|it| fine.square_kilometres(it)).fold(0.0, f64::max).sqrt();
        let level = (width.log2() as u8).saturating_sub(2);
        let survey = Survey::new(&land.world, square(level, mouth, 64));
        let is_deep_in = |cell: [i64; 2]| {
            let reach = (width / f64::from(1 << level)) as i64;
            let mut disc = (-reach..=reach).flat_map(|dz| (-reach..=reach).map(move |dx| [dx, dz]));
            survey.kind(cell) == WaterKind::River
                && disc.all(|[dx, dz]| {
                    dx * dx + dz * dz > reach * reach
                        || survey.kind([cell[0] + dx, cell[1] + dz]) != WaterKind::None
                })
        };
        assert!(
            survey.cells(9).any(is_deep_in),
            "a river of {width} m is not twice as wide at {mouth:?}"
        );
    }
}

#[test]
fn without_a_simulation_all_water_is_a_still_sea() {
    let world = World::preset("terrain").unwrap();
    let region = Region::new(8, -32, -32, 64, 64);
    let [heights, depths, levels, currents] =
        ["height", "water", "water_level", "current_x"].map(|name| {
            let mut stored = vec![0_i32; region.samples()];
            world.fill(name, region, &mut stored).unwrap();
            stored
        });
    let mut kinds = vec![0_u8; region.samples()];
    world.fill("water_kind", region, &mut kinds).unwrap();
    let labels = world.layer("water_kind").unwrap().labels();
    assert!(kinds.contains(&0) && kinds.contains(&1));
    for (n, height) in heights.into_iter().enumerate() {
        let kind = if height < 0 { "sea" } else { "none" };
        assert_eq!((depths[n], levels[n], currents[n]), ((-height).max(0), height.max(0), 0));
        assert_eq!(labels[usize::from(kinds[n])].name, kind);
    }
}

#[test]
fn frontier_has_a_coast_a_river_a_lake_and_a_range_within_10_km_of_the_start() {
    for seed in [42, 100, 200, 300, 400] {
        let world = World::preset("frontier").unwrap().with_seed(seed);
        let start = world.start().unwrap();
        let survey = Survey::new(&world, square(6, start, 314));
        let is_near = |[x, z]: &[i64; 2]| {
            (x - (start.x >> 6)).pow(2) + (z - (start.z >> 6)).pow(2) < 156 * 156
        };
        let has = |wanted: &dyn Fn([i64; 2]) -> bool| {
            survey.cells(0).filter(is_near).filter(|it| wanted(*it)).count() > 15
        };
        assert!(has(&|it| survey.kind(it) == WaterKind::Sea), "seed {seed} has no coast");
        assert!(has(&|it| survey.kind(it) == WaterKind::Lake), "seed {seed} has no lake");
        assert!(
            has(&|it| survey.height(it) > 0.0 && survey.square_kilometres(it) > 6.0),
            "seed {seed} has no river"
        );
        assert!(has(&|it| survey.height(it) > 600.0), "seed {seed} has no range");
    }
}
