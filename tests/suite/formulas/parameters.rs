//! Parameters, as `--set`, games and the design panel change them.

use super::{at, file, steered_worlds, world};
use vastmap::internals::schema::edit::{Edit, key_path};
use vastmap::internals::schema::{draft::Draft, node::Value};
use vastmap::internals::{evaluator, load, request, terrain::KIND};
use vastmap::{Error, Region, World};

const KEYS: &str = "[parameters]\nsafe_km = { value = 1.5, min = 0, max = 10, about = 'Safe' }\nspread = 0.4 # wide\n\
    [fields]\ndanger = 'ramp(distance_km(0, 0), safe_km, 12)'\nblight = { formula = 'spread * noise(900 * spread)', unit = 'm' }";

#[test]
fn a_game_lists_and_sets_them() {
    let world = world("flat", KEYS).with_seed(9);
    let listed =
        world.parameters().iter().map(|it| (&*it.name, it.value, it.min, it.max, &*it.about));
    assert!(listed.eq([
        ("safe_km", 1.5, 0.0, 10.0, "Safe"),
        ("spread", 0.4, f64::NEG_INFINITY, f64::INFINITY, "")
    ]));
    let tuned = world.with_parameters(&[("safe_km", 4.0)]).unwrap();
    assert_eq!(
        (tuned.seed(), tuned.with_seed(3).parameters()[0].value, world.parameters()[0].value),
        (9.into(), 4.0, 1.5)
    );
    assert_eq!(at(&tuned, "danger", 8000, 0), 0.5);

    let refusal = |name: &str, value: f64| world.with_parameters(&[(name, value)]).unwrap_err();
    assert!(
        matches!(refusal("safe", 1.0), Error::Name(why) if why.contains("did you mean `safe_km`?"))
    );
    for value in [10.5, -1.0, f64::NAN, f64::INFINITY] {
        assert!(
            matches!(refusal("safe_km", value), Error::OutOfRange(why) if why.contains("from 0 to 10"))
        );
    }
    assert!(
        matches!(refusal("spread", 0.0), Error::World(why) if why.contains("`period` must be from 2") && why.contains("^^^"))
    );
}

#[test]
fn an_override_sets_the_value_and_keeps_the_rest() {
    let set = |setting: &str| load("my.toml", file("flat", KEYS).as_bytes(), &[setting.into()]);
    let parameter = |setting: &str, index: usize| set(setting).unwrap().parameters()[index].clone();
    let safe = parameter("parameters.safe_km=3", 0);
    assert_eq!((safe.value, safe.max, &*safe.about), (3.0, 10.0, "Safe"));
    assert_eq!(
        (parameter("parameters.spread=2", 1).value, parameter("parameters.spread.max=2", 1).max),
        (2.0, 2.0)
    );
    let replaced = set("fields.blight=spread + 2").unwrap();
    assert!(
        (at(&replaced, "blight", 0, 0) - 2.4).abs() < 1e-4
            && replaced.layer("blight").unwrap().unit() == "m"
    );
    assert_eq!(at(&set("fields.new=7").unwrap(), "new", 0, 0), 7.0);
    for (setting, words) in [
        ("parameters.safe_km=11", "must be at most 10"),
        ("parameters.saf_km=3", "did you mean `safe_km`?"),
    ] {
        let error = set(setting).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("in --set"), "{error}");
    }
}

#[test]
fn a_change_remakes_only_the_layers_that_read_it_and_needs_no_other_shader() {
    let rules = "rules = [{ biome = 'swamps', when = 'blight > 0.1' }, { biome = 'steppe' }]";
    let world = world("terrain", &format!("{rules}\n{KEYS}"));
    let stages = |world: &World| -> Vec<(&str, u64, &str)> {
        let (graph, tile) = (&evaluator(world).graph, Region::tile(0, 0, 0));
        let stages =
            world.layers().iter().map(|layer| (layer.name(), request(layer, tile).plane.stage));
        stages
            .map(|(name, id)| (name, graph.digest(id, tile), graph.stage(id).program().name))
            .collect()
    };
    for (name, changed) in
        [("safe_km", &["danger"][..]), ("spread", &["biome", "plant_density", "habitat", "blight"])]
    {
        let pairs =
            stages(&world).into_iter().zip(stages(&world.with_parameters(&[(name, 1.0)]).unwrap()));
        let differing =
            pairs.inspect(|it| assert_eq!(it.0.2, it.1.2)).filter(|it| it.0.1 != it.1.1);
        assert_eq!(Vec::from_iter(differing.map(|it| it.0.0)), changed);
    }
}

#[test]
fn stages_that_give_different_samples_have_different_digests() {
    let twins = [world(
        "terrain",
        "[fields]\na = 'temperature'\nb = 'humidity'\nc = 'height'\nd = 'slope'",
    )];
    for world in twins.into_iter().chain(steered_worlds()) {
        let graph = &evaluator(&world).graph;
        let digests: std::collections::HashSet<u64> =
            graph.ids().map(|id| graph.digest(id, Region::tile(0, 0, 0))).collect();
        assert_eq!(digests.len(), graph.ids().count());
    }
}

#[test]
fn editing_keeps_a_short_form_short_until_it_needs_more_keys() {
    let mut draft = Draft::new(
        &file("terrain", &format!("start = [1, 2]\n{KEYS}")),
        KIND.presets[0].1,
        KIND.keys,
    )
    .unwrap();
    let mut set = |key: &str, number: f64| {
        draft.apply(&[Edit::Set(key_path(key), Value::number(number))]);
        World::from_toml(&draft.text()).unwrap();
        draft.text()
    };
    assert!(set("parameters.spread.value", 0.7).contains("\nspread = 0.7 # wide\n"));
    assert!(set("parameters.safe_km.value", 2.0).contains("safe_km = { value = 2, min = 0,"));
    assert!(
        set("parameters.spread.max", 3.0).contains("\nspread = { value = 0.7, max = 3 } # wide\n")
    );
    assert!(set("start.at.1", 5.0).contains("[1, 5]"));
}

#[test]
fn formulas_that_differ_only_in_the_sort_of_a_source_have_different_digests() {
    let formulas = [
        "east_km(0)",
        "bearing(0, 0)",
        "noise(100, name = 'q', kind = 'perlin')",
        "noise(100, name = 'q', kind = 'value')",
        "cells(100) * 100",
        "cell_edge(100)",
    ];
    let digest = |formula| {
        let (world, tile) = (super::with_field("flat", formula), vastmap::Region::tile(0, 0, 0));
        let stage = vastmap::internals::request(world.layer("f").unwrap(), tile).plane.stage;
        vastmap::internals::evaluator(&world).graph.digest(stage, tile)
    };
    assert_eq!(std::collections::BTreeSet::from(formulas.map(digest)).len(), formulas.len());
}

#[test]
fn a_field_cannot_take_a_key_that_samples_print() {
    for name in ["x", "z", "biome_id"] {
        assert!(
            super::refusal("flat", &format!("fields.{name} = '1'")).contains("cannot be called")
        );
    }
}
