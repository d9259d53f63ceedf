//! What formulas and the climate read from an image.

use super::{grey, numbers, picture, placed};
use vastmap::internals::{evaluator, request};
use vastmap::{Block, Region, WORLD_LIMIT, World};

const FIELDS: &str = "[fields]\nvalue = 'it'\ncover = 'it_cover'\n";

fn at(world: &World, layer: &str, x: i64, z: i64) -> f64 {
    (world.sample(layer, Block::new(x, z)).unwrap() * 100.0).round() / 100.0
}

#[test]
fn an_image_gives_its_range_and_a_cover_with_its_alpha_and_fade() {
    let pixels =
        picture([40, 40], |x, z| ([if x < 20 { 0 } else { 255 }], if z < 20 { 255 } else { 51 }));
    let world = placed(
        "terrain",
        pixels,
        &format!("size = [400, 400]\nrange = [-8, 12]\nfade = 40\n{FIELDS}"),
    );
    assert_eq!([-100, 100].map(|x| at(&world, "value", x, -100).round()), [-8.0, 12.0]);
    let covers = [(100, -100), (100, 100), (200, -100), (-201, -100)]
        .map(|it| at(&world, "cover", it.0, it.1));
    assert_eq!(covers, [1.0, 0.2, 0.0, 0.0]);
    assert!((at(&world, "cover", 180, -100) - 0.5).abs() < 0.03);
}

#[test]
fn it_turns_clockwise_and_is_the_same_at_the_edge_of_the_world() {
    let lit = |turn: u32, [x, z]: [i64; 2]| {
        let top_right = grey([20, 10], |x, z| if x >= 10 && z < 5 { 255 } else { 0 });
        let world =
            placed("terrain", top_right, &format!("at = [{x}, {z}]\nturn = {turn}\n{FIELDS}"));
        numbers(&world, "value", Region::new(0, x - 12, z - 12, 24, 24))
    };
    for (turn, columns, rows) in [(0, 12..22, 7..12), (90, 12..17, 12..22), (180, 2..12, 12..17)] {
        let expected =
            (0..24 * 24).map(|at| columns.contains(&(at % 24)) && rows.contains(&(at / 24)));
        assert!(lit(turn, [0, 0]).iter().map(|it| *it > 0.5).eq(expected), "{turn}");
    }
    assert_eq!(lit(33, [0, 0]), lit(33, [WORLD_LIMIT - 12, 12 - WORLD_LIMIT]));
}

#[test]
fn eight_bits_are_enlarged_without_terraces_and_coarse_levels_get_means() {
    let gentle = grey([64, 8], |x, _| (x / 6) as u8);
    let world =
        placed("terrain", gentle, &format!("size = [1024, 128]\nrange = [0, 2550]\n{FIELDS}"));
    let row = numbers(&world, "value", Region::new(0, -300, 0, 600, 1));
    // The true slope is 10 for each 96 m.
    assert!(row.windows(2).all(|it| (0.07..0.14).contains(&(it[1] - it[0]))), "{row:?}");

    let checkers = grey([256, 256], |x, z| 255 * ((x + z) % 2) as u8);
    let means =
        numbers(&placed("terrain", checkers, FIELDS), "value", Region::new(4, -6, -6, 12, 12));
    assert!(means.iter().all(|it| (it - 0.5).abs() < 0.01), "{means:?}");
}

#[test]
fn it_replaces_the_climate_in_every_kind_and_only_where_it_lies() {
    for preset in ["flat", "terrain", "side"] {
        let keys = "size = [2000, 2000]\nrange = [0, 0.9]\nreplaces = 'humidity'";
        let (world, bare) =
            (placed(preset, grey([2, 2], |_, _| 255), keys), World::preset(preset).unwrap());
        assert_eq!(at(&world, "humidity", 30, 40), 0.9, "{preset}");
        let away = Region::new(3, 400, -50, 40, 40);
        assert_eq!(numbers(&world, "humidity", away), numbers(&bare, "humidity", away), "{preset}");
    }
}

#[test]
fn a_changed_image_changes_the_digests_only_of_tiles_that_it_can_reach() {
    let keys = "size = [500, 500]\nrange = [0, 90]\nreplaces = 'height'";
    let worlds = [10, 200].map(|value| placed("terrain", grey([4, 4], |_, _| value), keys));
    let is_same = |x: i64| {
        let digests = worlds.each_ref().map(|world| {
            let wanted = request(&world.layers()[0], Region::tile(0, x, 0));
            evaluator(world).graph.digest(wanted.plane.stage, wanted.region)
        });
        digests[0] == digests[1]
    };
    assert_eq!([0, 1000, -1000].map(is_same), [false, true, true]);
}

#[test]
fn the_ends_of_every_key_s_range_give_values_within_each_layer_s_range() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut one_of = |values: &[&'static str]| *rng.choice(values).unwrap();
        let keys = [
            ("at", one_of(&["[4611686018427387904, -4611686018427387904]", "[0, 0]"])),
            ("size", one_of(&["[1, 1]", "[1, 16000000]", "[16000000, 16000000]", "[77, 300]"])),
            ("turn", one_of(&["-360", "45", "360"])),
            ("range", one_of(&["[-32767, 32767]", "[32767, -32767]", "[0, 0]"])),
            ("fade", one_of(&["0", "16000000", "0.001"])),
            ("detail", one_of(&["0", "0.1", "1"])),
            ("replaces", one_of(&["'height'", "'biome'", "'temperature'"])),
        ];
        let keys = String::from_iter(keys.map(|(key, value)| format!("{key} = {value}\n")));
        println!("{keys}");
        let pixels = grey([3, 5], |x, z| 255 * ((x + z) % 2) as u8);
        crate::generator::limits::exercise(&placed("terrain", pixels, &keys));
    }
}
