//! The start, and finding where a formula holds.

use super::{KINDS, at, values, world};
use vastmap::{Block, Error, Region, WORLD_LIMIT, World};

#[test]
fn a_start_that_the_file_gives_is_taken_as_it_is() {
    for kind in KINDS {
        assert_eq!(
            world(kind, &format!("start = [{WORLD_LIMIT}, -7]")).start(),
            Ok(Block::new(WORLD_LIMIT, -7))
        );
    }
}

#[test]
fn a_start_with_a_condition_meets_it_and_is_a_place_to_stand() {
    for (kind, when) in [
        ("flat", "biome == 'desert'"),
        ("terrain", "height > 300 and humidity > 0.4"),
        ("side", "biome == 'meadow'"),
    ] {
        for (seed, near) in [(1, 0), (2, 5000), (3, -WORLD_LIMIT)] {
            let keys = format!(
                "seed = {seed}\nstart = {{ near = [{near}, 0], when = \"ok\" }}\nfields.ok = \"{when}\""
            );
            let world = world(kind, &keys);
            let Block { x, z } = world.start().unwrap();
            assert_eq!(at(&world, "ok", x, z), 1.0);
            let nearest = world.find_where(when, Block::new(near, 0), u64::MAX).unwrap().unwrap();
            assert!(
                ((x - near) as f64).hypot(z as f64) < 1.5 * nearest.distance + 500.0,
                "{kind} {seed}"
            );
            match kind {
                "terrain" => {
                    assert!(at(&world, "water", x, z) == 0.0 && at(&world, "slope", x, z) <= 20.0)
                }
                "side" => {
                    let below = world.chunk(Block::new(x, z + 1).chunk(32)).unwrap();
                    let floor = below.section().unwrap().blocks()
                        [below.index_of(Block::new(x, z + 1)).unwrap()];
                    assert!(at(&world, "block", x, z) == 0.0 && crate::side::is_solid(floor));
                }
                _ => {}
            }
        }
    }
}

#[test]
fn a_start_that_cannot_be_met_is_an_error() {
    let error = world("flat", "start.when = 'humidity > 2'").start().unwrap_err().to_string();
    assert!(error.contains("no place to stand within 4194 km of 0,0"), "{error}");
}

#[test]
fn find_where_gives_the_nearest_block() {
    for (kind, from) in KINDS.into_iter().zip([0, WORLD_LIMIT - 600, -77]) {
        let world = world(kind, "fields.ore = 'spots(150, 5, 0.5) > 0.5 and humidity > 0.05'");
        let ore = values(&world, "ore", Region::new(0, from - 500, -500, 1001, 1001));
        let distances = (0..)
            .zip(ore)
            .filter(|it| it.1 > 0.0)
            .map(|(n, _)| f64::from(n % 1001 - 500).hypot(f64::from(n / 1001 - 500)));
        let found = world.find_where("ore", Block::new(from, 0), 500).unwrap().unwrap();
        assert!(
            (found.distance - distances.fold(f64::MAX, f64::min)).abs() < 1e-9
                && found.resolution == 1
        );
        assert_eq!(at(&world, "ore", found.at.x, found.at.z), 1.0);
        assert_eq!(
            world.find_where("ore", Block::new(from, 0), found.distance as u64 - 1),
            Ok(None)
        );
    }
}

#[test]
fn find_where_reaches_spots_that_coarse_levels_leave_out() {
    let world = world("terrain", "fields.ore = 'spots(600, 40) * (east_km(0) > 90)'");
    let found = world.find_where("ore > 0.5", Block::new(0, 0), u64::MAX).unwrap().unwrap();
    assert!(found.distance < 95_000.0 && at(&world, "ore", found.at.x, found.at.z) > 0.5);
}

#[test]
fn a_wrong_formula_in_a_search_is_marked() {
    let error =
        World::preset("flat").unwrap().find_where("1 < humidty", Block::new(0, 0), 9).unwrap_err();
    assert!(
        matches!(&error, Error::Formula(why) if why.contains("1 < humidty\n") && why.contains("did you mean `humidity`?")),
        "{error}"
    );
}

#[test]
fn a_small_area_that_positions_pin_down_is_found_exactly_however_far_it_is() {
    for (from, x) in
        [(0, 20_030), (0, 1_i64 << 44), (vastmap::WORLD_LIMIT - 9_000_000, vastmap::WORLD_LIMIT)]
    {
        let formula = format!("distance_km({x}, 70) < 0.0305 and humidity >= 0");
        let found = world("flat", "").find_where(&formula, Block::new(from, 70), u64::MAX).unwrap();
        assert_eq!(found.map(|it| (it.at, it.resolution)), Some((Block::new(x - 30, 70), 1)));
    }
    let start = world("flat", "start.when = 'distance_km(20030, 70) < 0.03'").start().unwrap();
    assert!((20_000..20_060).contains(&start.x));
}
