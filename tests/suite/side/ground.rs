//! Soil, water and diamonds, in the `block` layer and in chunks.

use super::random::random_side;
use super::*;

#[test]
fn no_water_has_air_beside_or_below_it() {
    let mut water = 0;
    for (world, finished) in &*SURVEYS {
        assert_no_fluid_leaks(finished);
        assert_no_fluid_leaks(&Area::ground(world, finished.region));
        water += finished.count(WATER);
    }
    assert!(water > 20_000, "{water}");
}

#[test]
fn no_square_has_two_diamonds_and_each_meets_the_air() {
    for (world, finished) in &*SURVEYS {
        assert!(assert_diamonds_are_lone_and_exposed(finished) > 10);
        assert!(assert_diamonds_are_lone_and_exposed(&Area::ground(world, finished.region)) > 10);
    }
}

#[test]
fn diamonds_replace_stone_and_nothing_else() {
    let [without, with] = ["[0, 0]", "[1, 1]"].map(|chance| {
        let world = side_with(&[&format!("diamonds.chance={chance}")]).unwrap();
        Area::ground(&world, Region::new(0, 0, 0, 400, 1024))
    });
    let changes: Vec<_> =
        without.ids.iter().zip(&with.ids).filter(|(old, new)| old != new).collect();
    assert!(changes.len() > 50 && changes.iter().all(|it| *it == (&STONE, &DIAMOND)));
}

#[test]
fn diamonds_are_commoner_at_high_density() {
    // For low, middle and high density: faces of stone, and diamonds.
    let mut counts = [[0.0; 2]; 3];
    for (seed, place) in PLACES {
        let (world, region) = (side(seed), region_around(0, place.x, place.z, 1500, 1280));
        let (ground, density) =
            (Area::ground(&world, region), layer::<i32>(&world, "density", region));
        for (column, id) in [STONE, DIAMOND].into_iter().enumerate() {
            for (at, _) in ground.with_neighbours(id).filter(|(_, around)| around.contains(&AIR)) {
                let density = f64::from(density[ground.index(at).unwrap()]) / 65536.0;
                counts[usize::from(density > 0.4) + usize::from(density > 0.65)][column] += 1.0;
            }
        }
    }
    assert!(counts.iter().all(|it| it[0] > 2000.0), "{counts:?}");
    let [low, middle, high] = counts.map(|[faces, diamonds]| diamonds / faces);
    assert!(2.0 * low < middle && 1.3 * middle < high, "{counts:?}");
}

#[test]
fn grass_grows_on_dirt_and_soil_lies_on_stone() {
    let (mut tufts, mut on_stone) = (0, 0);
    for (_, area) in &*SURVEYS {
        for (at, around) in area.with_neighbours(GRASS) {
            assert_eq!(around[3], DIRT, "{at:?}");
            let below = (1..60).filter_map(|down| area.index(Block::new(at.x, at.z + down)));
            on_stone += usize::from(below.map(|index| area.ids[index]).any(|id| id == STONE));
            tufts += 1;
        }
    }
    assert!(tufts > 500 && on_stone > tufts * 2 / 3, "{on_stone} of {tufts}");
}

#[test]
fn the_rules_hold_in_random_worlds() {
    let (mut fluid, mut diamonds, mut trunks) = (0, 0, 0);
    for (case, (_, place)) in (0..24).zip(PLACES.iter().cycle()) {
        let world = random_side(case);
        let ground = Area::ground(&world, region_around(0, place.x, place.z, 400, 1024));
        let some_dirt =
            ground.with_neighbours(DIRT).find(|it| it.1[2] == AIR).map_or(*place, |it| it.0);
        let finished = Area::finished(&world, region_around(0, some_dirt.x, some_dirt.z, 120, 60));
        for area in [ground, finished] {
            assert_no_fluid_leaks(&area);
            fluid += area.count(WATER) + area.count(LAVA);
            diamonds += assert_diamonds_are_lone_and_exposed(&area);
            trunks += assert_trunks_stand_on_dirt(&area).len();
        }
    }
    assert!(fluid > 100_000 && diamonds > 100 && trunks > 20, "{fluid}, {diamonds}, {trunks}");
}
