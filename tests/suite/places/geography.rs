//! What the land has to name.

use super::{distance, features, with};
use std::collections::HashSet;
use vastmap::{Block, Feature, Region, World};

/// The id of `water_kind` at a level: none, sea, lake or river.
fn water_kind(world: &World, level: u8, at: Block) -> u8 {
    let mut id = [0_u8];
    world.fill("water_kind", Region::from_block(level, at, 1, 1), &mut id).unwrap();
    id[0]
}

#[test]
fn each_is_what_it_is_called_and_the_same_from_any_query() {
    let mut kinds = HashSet::new();
    for (preset, seed, near) in [("frontier", 51, 0), ("terrain", 52, -(1 << 62) + 90_000)] {
        let [world, other] = [(); 2].map(|()| with(preset, "[names]").with_seed(seed));
        let centre =
            world.find_where("height > 20", Block::new(near, near), 80_000).unwrap().unwrap().at;
        let mut all = features(&world, centre, 9000);
        if preset == "frontier" && all.iter().all(|it| it.kind != "sea") {
            let sea = world.find("sea", centre, 60_000).unwrap().unwrap().at;
            all.extend(features(&world, sea, 0));
        }
        assert_eq!(
            HashSet::<_>::from_iter(all.iter().map(|it| &it.name)).len(),
            all.len(),
            "{preset}"
        );
        for feature @ Feature { kind, at, course, .. } in all.iter().rev() {
            let height =
                |x: i64, z: i64| world.sample("height", Block::new(at.x + x, at.z + z)).unwrap();
            let is_right = match *kind {
                "summit" => {
                    let around = [3, 40, 250]
                        .into_iter()
                        .flat_map(|by| [[by, 0], [0, by], [-by, 0], [0, -by]]);
                    feature.height == Some(height(0, 0))
                        && around.into_iter().all(|[x, z]| height(x, z) <= height(0, 0) + 1.0)
                }
                "lake" => water_kind(&world, 3, *at) == if preset == "terrain" { 1 } else { 2 },
                "bay" | "sea" => water_kind(&world, 5, *at) == 1,
                "river" => {
                    let mut areas = [[0_i32]; 2];
                    for (area, end) in areas.iter_mut().zip([course[0], course[course.len() - 1]]) {
                        world.fill("drainage", Region::from_block(6, end, 1, 1), area).unwrap();
                    }
                    areas[0] < areas[1]
                        && course.contains(at)
                        && course.array_windows().all(|[a, b]| distance(*a, *b) < 1500.0)
                }
                _ => water_kind(&world, 8, *at) == 0 || *kind == "city",
            };
            assert!(is_right, "{preset}: {feature:?}");
            assert!(other.features(*at, *at).unwrap().contains(feature), "{feature:?}");
            kinds.insert(*kind);
        }
        let summits = all.iter().filter(|it| it.kind == "summit").map(|it| distance(centre, it.at));
        assert_eq!(
            world.find("summit", centre, 9000).unwrap().unwrap().distance.round(),
            summits.fold(f64::MAX, f64::min).round()
        );
    }
    assert!(
        ["summit", "river", "lake", "bay", "sea", "region"].iter().all(|it| kinds.contains(it)),
        "{kinds:?}"
    );
}

#[test]
fn a_flat_world_s_regions_are_named_after_their_biomes() {
    let world = with("flat", "[names]");
    let forests = features(&world, Block::new(1 << 61, 7), 4000)
        .into_iter()
        .filter(|it| it.name.as_ref().unwrap().ends_with("Forest"));
    let biomes: Vec<_> = forests.map(|it| &*world.biome_at(it.at).unwrap().name).collect();
    assert!(biomes.len() > 1 && biomes.iter().all(|it| *it == "forest"), "{biomes:?}");
}
