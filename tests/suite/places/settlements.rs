//! The buildings, streets and deposits of places.

use super::{around, chunks_around, distance, with};
use crate::worlds::flat;
use vastmap::{Block, Building, BuildingKind, Chunk, World};

const KEYS: &str = "[places.village]\nspacing = 1200\nseparation = 400\nwhen = 'slope < 6 and height > 4'\naway_from.city = 900\nradius = 70\nbuildings = 20\n\
                    styles = { hut = 3, hall = 1 }\n[styles]\nhut = { shape = 'hut', data = 'res://hut' }\n\
                    hall = { smallest = [10, 6, 6], largest = [12, 7, 7] }\n[roads.lane]\nbetween = ['village']\n";

/// Those of some chunks, counted from a block.
fn buildings(chunks: &[Chunk], centre: Block) -> Vec<Building> {
    let mut all = Vec::new();
    for (chunk, building) in
        chunks.iter().flat_map(|chunk| chunk.buildings().iter().map(move |it| (chunk, it)))
    {
        let mut building = *building;
        building.x += (chunk.origin().x - centre.x) as f64;
        building.z += (chunk.origin().z - centre.z) as f64;
        building.id = 0;
        all.push(building);
    }
    all.sort_by(|a, b| a.x.total_cmp(&b.x));
    all
}

#[test]
fn buildings_stand_apart_on_dry_ground_along_roads_and_streets() {
    let (mut built, mut wanted, mut huts, mut streets) = (0, 0, 0, 0);
    for (preset, seed) in [("flat", 41), ("terrain", 42), ("frontier", 43)] {
        let world = with(preset, KEYS).with_seed(seed);
        for centre in around(&world, "village", world.start().unwrap(), 2500).into_iter().take(3) {
            let chunks = chunks_around(&world, centre, 72);
            let all = buildings(&chunks, centre);
            let radius = |it: &Building| it.size[0].hypot(it.size[2]) / 2.0;
            for (index, it) in all.iter().enumerate() {
                let block =
                    Block::new(centre.x + it.x.floor() as i64, centre.z + it.z.floor() as i64);
                assert!(it.x.hypot(it.z) + radius(it) <= 70.1);
                assert!(all[..index].iter().all(
                    |other| (it.x - other.x).hypot(it.z - other.z) > radius(it) + radius(other)
                ));
                assert!(
                    (radius(it)..radius(it) + 4.0)
                        .contains(&world.sample("road_distance", block).unwrap()),
                    "{preset} {block:?}"
                );
                assert!(
                    it.kind == BuildingKind::Hut && it.style == "hut"
                        || it.style == "hall" && (10.0..=12.0).contains(&it.size[0])
                );
                if preset != "flat" {
                    let over = world.sample("height", block).unwrap() - it.y;
                    assert!(
                        (0.0..4.0).contains(&over) && world.sample("water", block).unwrap() == 0.0,
                        "{block:?} {over}"
                    );
                }
            }
            (built, wanted) = (built + all.len(), wanted + 20);
            huts += all.iter().filter(|it| it.style == "hut").count();
            streets +=
                chunks.iter().flat_map(Chunk::roads).filter(|it| it.kind == "street").count();
        }
        assert_eq!(world.data_of("hut"), "res://hut");
    }
    assert!(wanted >= 160 && 100 * built >= 95 * wanted && streets > 0, "{built} of {wanted}");
    assert!((0.6..0.9).contains(&(huts as f64 / built as f64)), "{huts} of {built}");
}

#[test]
fn a_settlement_is_the_same_in_chunks_of_any_size_and_fills_up_without_roads() {
    for (count, far) in [(1, 0), (12, 1 << 53), (200, -(1 << 62) + 5000)] {
        let [small, large] = [16, 100]
            .map(|size| flat(&format!("chunks.size = {size}\n[places.a]\nbuildings = {count}")));
        let place =
            small.markers(Block::new(far, far), Block::new(far + 3000, far + 3000)).unwrap()[0];
        let [few, many] = [small, large].map(|world| {
            let mut all =
                buildings(&chunks_around(&world, place.at, place.radius.into()), place.at);
            all.retain(|it| it.x.hypot(it.z) <= place.radius.into());
            all
        });
        assert!(few == many && few.len() == count, "{} and {} of {count}", few.len(), many.len());
    }
}

#[test]
fn the_smallest_place_that_is_allowed_has_buildings_and_a_lone_one_stands_in_the_middle() {
    for (count, shape, roads) in [
        (1, "tower", ""),
        (1, "house", ""),
        (2, "house", ""),
        (3, "hut", ""),
        (6, "hut", ""),
        (1, "house", "[roads.lane]\nbetween = ['a']"),
        (2, "hut", "[roads.lane]\nbetween = ['a']"),
    ] {
        let text = |radius: i64| {
            format!(
                "format = 1\nkind = 'flat'\nstyles.own.shape = '{shape}'\n[places.a]\nspacing = 400\nseparation = 200\n\
                 radius = {radius}\nbuildings = {count}\nstyles.own = 1\n{roads}"
            )
        };
        let (radius, world) =
            (1..40).find_map(|it| Some((it, World::from_toml(&text(it)).ok()?))).unwrap();
        let places = around(&world, "a", Block::new(0, 0), 900);
        assert!(places.len() > 5);
        for centre in places {
            let all = buildings(&chunks_around(&world, centre, radius), centre);
            assert!(
                2 * all.len() >= count,
                "{} of {count} in {radius} m at {centre:?} {roads}",
                all.len()
            );
            assert!(count > 1 || !roads.is_empty() || (all[0].x, all[0].z) == (0.5, 0.5));
        }
    }
}

#[test]
fn a_deposit_scatters_as_many_as_its_richness_says() {
    let keys = "[fields]\nluck = 'noise(period = 900)'\n[places.lode]\nspacing = 600\nseparation = 300\nradius = 40\nscatter = 'boulder'\n\
                richness = '40 + 30 * luck'\nwhen = 'height > 20'";
    let world = with("terrain", keys).with_seed(44);
    let centres = around(
        &world,
        "lode",
        world.find("lode", Block::new(0, 0), 19_000).unwrap().unwrap().at,
        1500,
    );
    assert!(centres.len() > 2);
    for centre in centres.into_iter().take(4) {
        let (chunks, richness) = (
            chunks_around(&world, centre, 41),
            (40.0 + 30.0 * world.sample("luck", centre).unwrap()).round() as usize,
        );
        let mut gaps = Vec::new();
        for chunk in &chunks {
            assert!(
                chunk.plants().is_sorted_by(|a, b| a.id < b.id)
                    && chunk.places().iter().all(|it| it.richness as usize == richness)
            );
            for plant in chunk
                .plants()
                .iter()
                .filter(|it| distance(chunk.position_of(it).block, centre) <= 40.0)
            {
                let block = chunk.position_of(plant).block;
                assert!(
                    world.species()[usize::from(plant.species)].name == "boulder"
                        && (plant.y - world.sample("height", block).unwrap()).abs() < 2.0
                );
                gaps.push(distance(block, centre));
            }
        }
        assert!(
            gaps.len() == richness && gaps.iter().filter(|it| **it < 20.0).count() > richness / 2,
            "{richness}: {gaps:?}"
        );
    }
}

#[test]
fn wrong_buildings_and_deposits_are_refused_with_their_cause() {
    for (keys, cause) in [
        ("[places.a]\nbuildings = 40\nradius = 20", "do not fit"),
        ("[styles.hut]\n[places.a]\nstyles.hat = 1", "did you mean `hut`"),
        ("[styles.a]\n[places.a]", "the name of a kind of place"),
        ("[styles.a]\nsmallest = [5, 5, 5]\nlargest = [4, 6, 6]", "can be at most"),
        ("[places.a]\nscatter = 'deer'", "a plant or a rock"),
        ("[places.a]\nrichness = 4", "needs a `scatter`"),
        ("[places.a]\nlevel = 'yes'", "true or false"),
        ("[places.a]\nlevel = true\nradius = 600", "at most 512"),
    ] {
        let error = World::from_toml(&format!("format = 1\nkind = 'flat'\n{keys}"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
}
