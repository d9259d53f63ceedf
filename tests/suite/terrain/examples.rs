//! Each example world opens on what it is there to show, and the manual's snippets load.

use super::field::{Field, share};
use super::{biome_id, sample};
use crate::generator::page;
use std::collections::BTreeSet;
use vastmap::World;
use vastmap::internals::load;

pub const NAMES: [&str; 6] = ["island", "mesas", "nearest", "rain-shadow", "rules", "whittaker"];
/// Samples on a side of the middle of the first view, which is 720 pixels high.
const SIDE: usize = 180;

pub fn text(name: &str) -> String {
    page::read(&format!("examples/worlds/{name}.toml"))
}

fn example(name: &str, settings: &[&str]) -> World {
    let settings: Vec<String> = settings.iter().map(|it| it.to_string()).collect();
    load(name, text(name).as_bytes(), &settings).unwrap_or_else(|error| panic!("{error}"))
}

fn first_view(world: &World, layer: &str) -> Field {
    let level = vastmap::internals::generator(world).looks.opening_level + 2;
    Field::around(world, layer, level, world.start().unwrap(), SIDE as u32)
}

/// The names of the biomes that cover a hundredth of a field or more.
fn biomes_in<'a>(world: &'a World, ids: &Field) -> BTreeSet<&'a str> {
    let shown = world.biomes().iter().filter(|it| ids.share(|id| id == f64::from(it.id)) >= 0.01);
    shown.map(|biome| biome.name.as_str()).collect()
}

#[test]
fn the_island_lies_whole_in_the_first_view() {
    let has_sea_all_round = |world: &World| {
        let heights = first_view(world, "height");
        let rim = (0..SIDE).flat_map(|n| [(n, 0), (n, SIDE - 1), (0, n), (SIDE - 1, n)]);
        assert!(heights.share(|height| height > 0.0) > 0.1 && heights.max() > 700.0);
        share(rim.map(|(column, row)| heights.at(column, row) < 0.0)) > 0.97
    };
    assert!(has_sea_all_round(&example("island", &[])));
    assert!(!has_sea_all_round(&example("island", &["continents.land=1"])));
}

#[test]
fn the_mesas_have_flats_and_cliffs_with_little_between() {
    let shares = |settings: &[&str]| {
        let slopes = first_view(&example("mesas", settings), "slope");
        [slopes.share(|slope| slope < 3.0), slopes.share(|slope| slope > 28.0)]
    };
    let (with, without) = (shares(&[]), shares(&["shaping.terraces=0"]));
    assert!(with[0] > 0.4 && with[0] > 2.0 * without[0], "{with:?} {without:?}");
    assert!(with[1] > 0.05 && with[1] > 1.3 * without[1], "{with:?} {without:?}");
}

#[test]
fn the_ridge_has_forest_to_windward_and_steppe_in_its_lee() {
    for (settings, windward) in [(&[][..], -1), (&["wind.from=90"], 1)] {
        let world = example("rain-shadow", settings);
        assert!(first_view(&world, "height").max() > 1000.0);
        for (side, name) in [(windward, "mixed_forest"), (-windward, "steppe")] {
            let id = f64::from(biome_id(&world, name));
            let places = (-20..20).map(|step| sample(&world, "biome", side * 3800, step * 200));
            assert!(share(places.map(|biome| biome == id)) > 0.7, "{name}");
        }
    }
}

#[test]
fn each_classifiers_example_opens_on_several_biomes_and_has_all_that_it_names() {
    for name in ["rules", "whittaker", "nearest"] {
        let (world, text) = (example(name, &[]), text(name));
        let shown = biomes_in(&world, &first_view(&world, "biome"));
        assert!(shown.len() >= 5, "{name}: {shown:?}");
        let all = Field::around(&world, "biome", 9, world.start().unwrap(), 300);
        for biome in world.biomes().iter().filter(|biome| biome.name != "city") {
            let is_named = text.contains(&format!("\"{}\"", biome.name));
            assert_eq!(all.values.contains(&biome.id.into()), is_named, "{name}: {}", biome.name);
        }
    }
}

#[test]
fn the_manuals_snippets_are_worlds() {
    let manual = page::read("docs/reference/terrain-world.md");
    for snippet in page::blocks(&manual, "toml") {
        let text = format!("format = 1\nkind = \"terrain\"\n{snippet}");
        assert_eq!(World::from_toml(&text).err(), None);
    }
    for name in NAMES {
        assert!(manual.contains(&format!("../examples/worlds/{name}.toml")), "{name}");
    }
}
