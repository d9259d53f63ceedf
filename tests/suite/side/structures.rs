//! The five structures and their markers.

use super::*;

/// A block that each has at least this many of.
const SIGNS: [(u8, usize); 5] =
    [(PORTAL, 80), (PORTAL, 100), (TENTACLE, 400), (BRICK, 600), (DIAMOND, 6)];

#[test]
fn all_five_occur_rarely_and_lie_whole_in_the_chunks_around_their_markers() {
    for (seed, place) in PLACES {
        let (world, in_one_piece) =
            (side(seed), side_with(&["chunks.size=256"]).unwrap().with_seed(seed));
        let bare = side_with(&["structures.frequency=0"]).unwrap().with_seed(seed);
        let markers = markers_around(&world, place);
        assert!(markers.len() < 128 * 128 / 20, "{} markers", markers.len());
        assert!(markers_around(&bare, place).is_empty());
        for (name, (sign, min)) in STRUCTURES.into_iter().zip(SIGNS) {
            let marker =
                markers.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("no {name}"));
            let chunk = world.chunk(marker.at.chunk(32)).unwrap();
            let [structure] = chunk.section().unwrap().structures() else { panic!("{marker:?}") };
            assert_eq!((structure.name, structure.at), (name, marker.at));

            let [width, height] = structure.size;
            let bounds = Region::from_block(0, structure.from, width, height);
            let area = Area::finished(&world, bounds);
            assert!(area == Area::finished(&in_one_piece, bounds), "{marker:?}");
            assert!(area.count(sign) >= min, "{marker:?} has {} of its block", area.count(sign));
            assert_no_fluid_leaks(&area);
            assert_diamonds_are_lone_and_exposed(&area);

            let ground = Area::ground(&bare, bounds);
            let built = (0..area.ids.len())
                .filter(|at| is_solid(area.ids[*at]) && !is_solid(ground.ids[*at]));
            for at in built.map(|index| area.place(index)).filter(|at| area.get(*at) == sign) {
                let distance = (at.x - marker.at.x).pow(2) + (at.z - marker.at.z).pow(2);
                assert!(distance <= i64::from(marker.radius).pow(2), "{at:?} of {marker:?}");
            }
        }
    }
}

#[test]
fn structures_among_lakes_and_pools_keep_the_rules() {
    let chances = "{ portal_temple = 0.2, portal_eye = 0.1, tentacle_rock = 0.2, four_fort = 0.2, diamond_boulder = 0.3 }";
    let settings = [
        "rules=[{ biome = \"underground\", density = { above = 0.6 } }, { biome = \"swamp\" }]",
        "biomes.swamp.lake_size=12",
        &format!("biomes.swamp.structures={chances}"),
        "biomes.underground.structures.diamond_boulder=1",
        "chunks.size=128",
    ];
    let world = side_with(&settings).unwrap();
    let mut wet = 0;
    for marker in world.markers(Block::new(0, 0), Block::new(3000, 3000)).unwrap() {
        let area = Area::finished(&world, region_around(0, marker.at.x, marker.at.z, 100, 90));
        assert_no_fluid_leaks(&area);
        assert_diamonds_are_lone_and_exposed(&area);
        assert_trunks_stand_on_dirt(&area);
        wet += usize::from(area.count(WATER) > 0);
    }
    assert!(wet > 10, "{wet}");
}
