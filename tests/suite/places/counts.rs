//! Places of which there are exactly so many.

use super::{around, distance, nearest, with};
use vastmap::{Block, World};

#[test]
fn every_seed_has_exactly_so_many_in_the_ring_and_none_elsewhere() {
    for (start, ring) in [(0, [0.0, 0.3]), (-(1_i64 << 62), [2.0, 6.0]), (1 << 53, [40.0, 40.1])] {
        let keys = format!(
            "start = [{start}, {start}]\n[places.altar]\ncount = 7\nseparation = 90\nring_km = {ring:?}"
        );
        let (file, start) = (crate::worlds::flat(&keys), Block::new(start, start));
        for world in (0..12).map(|seed| file.with_seed(seed)) {
            let all = around(&world, "altar", start, 1 << 40);
            let is_right = |at: &Block| {
                (ring[0]..=ring[1]).contains(&(distance(*at, start) / 1000.0))
                    && nearest(*at, &all) >= 90.0
            };
            assert!(all.len() == 7 && all.iter().all(is_right), "{keys} {all:?}");
            assert!(all.contains(&world.find("altar", start, u64::MAX).unwrap().unwrap().at));
        }
    }
}

#[test]
fn a_broken_promise_names_its_kind_and_its_cause() {
    for (kind, keys, cause) in [
        ("flat", "when = 'temperature > 2 * humidity + 1'", "`when` fails"),
        ("flat", "on = 'water'", "no candidate lies in water"),
        ("flat", "away_from.hut = 900", "too near to `hut`"),
        ("flat", "ring_km = [0, 0.1]\nseparation = 190", "`separation` leaves no room"),
        ("terrain", "near.city = 1", "too far from `city`"),
    ] {
        let places = format!("[places.hut]\nspacing = 200\n[places.altar]\ncount = 3\n{keys}");
        let error = World::from_toml(&format!("format = 1\nkind = '{kind}'\n{places}"))
            .unwrap_err()
            .to_string();
        assert!(error.contains("`places.altar` needs 3") && error.contains(cause), "{error}");
        let (world, at) = (with(kind, &places), Block::new(0, 0));
        assert!(world.markers(at, at).is_err() && world.chunk(at.chunk(32)).is_ok());
    }
}
