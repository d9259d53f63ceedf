//! Each operator and function gives what its help says, in every kind of world.

use super::{KINDS, at, values, with_field, world};
use std::f64::consts::PI;
use vastmap::Region;
use vastmap::internals::formula::syntax::functions::FUNCTIONS;

const MAX: f64 = 32768.0 - 1.0 / 65536.0;

fn ramp(v: f64, from: f64, to: f64) -> f64 {
    ((v - from) / (to - from)).clamp(0.0, 1.0)
}

type Case = (&'static str, fn(f64) -> f64);

/// Formulas of `v`, which runs from -4 to 4.
const CASES: &[Case] = &[
    ("v + 2 * v - v / 4 - -1", |v| 2.75 * v + 1.0),
    ("(v + 2) * (v - 1)", |v| (v + 2.0) * (v - 1.0)),
    ("10 - v - 3 + 8 / 2 / 4 * v", |_| 7.0),
    ("(v < 1) + 2 * (v <= 1) + 4 * (v > 2) + 8 * (v >= 2) + 16 * (v == 3) + 32 * (v != 3)", |v| {
        [v < 1.0, v <= 1.0, v > 2.0, v >= 2.0, v == 3.0, v != 3.0]
            .iter()
            .rev()
            .fold(0.0, |sum, it| 2.0 * sum + f64::from(*it))
    }),
    ("-1 < v <= 2", |v| f64::from(-1.0 < v && v <= 2.0)),
    ("v > 3 or v > -2 and not v > 0", |v| f64::from(v > 3.0 || (v > -2.0 && v <= 0.0))),
    ("(v and 5) + 2 * (v or false) + 4 * (not v)", |v| if v > 0.0 { 3.0 } else { 4.0 }),
    ("v # a comment\n + 1_0 + .5 + 1e1 # another", |v| v + 20.5),
    ("min(v, 1, -v) + max(v, 0.5)", |v| v.min(1.0).min(-v) + v.max(0.5)),
    ("clamp(v, high = 2, low = -1)", |v| v.clamp(-1.0, 2.0)),
    ("abs(v) + floor(v)", |v| v.abs() + v.floor()),
    ("mod(v, 1.5) + mod(v, -0.75) + mod(v, 0)", |v| v.rem_euclid(1.5) + v.rem_euclid(0.75)),
    ("sqrt(v * 1000)", |v| (v * 1000.0).max(0.0).sqrt()),
    ("pow(v, 3) + pow(v, 0) + pow(v + 5, -2)", |v| v.powi(3) + 1.0 + (v + 5.0).powi(-2)),
    ("pow(v, 1.5) + pow(3, v)", |v| v.max(0.0).powf(1.5) + 3_f64.powf(v)),
    ("exp(v * 2)", |v| (v * 2.0).exp()),
    ("log(v * 900 + 3700)", |v| (v * 900.0 + 3700.0).ln()),
    ("sin(v * 50) + cos(v * pi)", |v| (v * 50.0).sin() + (v * PI).cos()),
    ("if(v, 10, v) + if(v < 2, 1, 2)", |v| {
        (if v > 0.0 { 10.0 } else { v }) + if v < 2.0 { 1.0 } else { 2.0 }
    }),
    ("mix(3, 7, v) + mix(v, 8, 0.25)", |v| 3.0 + 4.0 * v + 0.75 * v + 2.0),
    ("ramp(v, -1, 3) + 2 * ramp(v, 2, 0)", |v| ramp(v, -1.0, 3.0) + 2.0 * ramp(v, 2.0, 0.0)),
    ("ramp(v, 1, 1)", |v| f64::from(v > 1.0)),
    ("smoothstep(v, -2, 3)", |v| ramp(v, -2.0, 3.0).powi(2) * (3.0 - 2.0 * ramp(v, -2.0, 3.0))),
    ("band(v, -1, 1, 2)", |v| ramp(v.abs(), 3.0, 1.0)),
    ("band(v, -1, 2)", |v| f64::from((-1.0..=2.0).contains(&v))),
    ("terrace(v, 0.75)", |v| (v / 0.75).floor() * 0.75),
    ("curve(v, [[-2, 5], [0, 1], [1, 1], [3, 9]])", |v| {
        5.0 - 4.0 * ramp(v, -2.0, 0.0) + 8.0 * ramp(v, 1.0, 3.0)
    }),
    ("v * 30000", |v| (v * 30000.0).clamp(-MAX, MAX)),
    ("32767 + v", |v| (32767.0 + v).min(MAX)),
    ("v / 0", |v| if v == 0.0 { 0.0 } else { MAX.copysign(v) }),
    ("exp(v * 100) > 1", |v| f64::from(v > 0.0)),
];

#[test]
fn every_function_of_values_agrees_with_floats_whether_folded_or_not() {
    let fields =
        CASES.iter().enumerate().map(|(index, case)| format!("f{index} = '''{}'''\n", case.0));
    let fields: String = fields.collect();
    let check = |found: f64, (formula, expected): Case, v: f64| {
        assert!(
            (found - expected(v)).abs() <= 2e-4 + 2e-6 * expected(v).abs(),
            "{formula} at {v}: {found}, not {}",
            expected(v)
        );
    };
    for kind in KINDS {
        let varying = world(kind, &format!("[fields]\nv = 'east_km(0) * 125'\n{fields}"));
        let row = Region::new(0, -32, 0, 65, 1);
        let vs = values(&varying, "v", row);
        for (index, case) in CASES.iter().enumerate() {
            values(&varying, &format!("f{index}"), row)
                .iter()
                .zip(&vs)
                .for_each(|it| check(*it.0, *case, *it.1));
        }
    }
    for v in (-32..=32).map(|it| f64::from(it) / 8.0) {
        let fixed = world("flat", &format!("parameters.v = {v}\n[fields]\n{fields}"));
        CASES
            .iter()
            .enumerate()
            .for_each(|(index, case)| check(at(&fixed, &format!("f{index}"), 0, 0), *case, v));
    }
    for function in FUNCTIONS.iter().filter(|it| !it.builtin.is_source()) {
        assert!(
            CASES.iter().any(|case| case.0.contains(&format!("{}(", function.name))),
            "{}",
            function.name
        );
    }
}

#[test]
fn a_formula_reads_every_built_in_layer_in_its_unit() {
    for (kind, keys) in [
        ("flat", ""),
        ("side", ""),
        ("terrain", "erosion = { mode = 'simulated', coarsest = 9, finest = 8 }"),
    ] {
        let names: Vec<&str> = world(kind, keys).layers().iter().map(|it| it.name()).collect();
        let copies: String =
            names.iter().map(|name| format!("\nfields.my_{name} = '{name}'")).collect();
        let world = world(kind, &format!("{keys}{copies}"));
        for region in [Region::new(8, -20, 3, 40, 30), Region::new(13, 5, 5, 9, 9)] {
            for name in &names {
                let capped = values(&world, name, region).into_iter().map(|it| it.min(MAX));
                assert!(
                    values(&world, &format!("my_{name}"), region).into_iter().eq(capped),
                    "{kind} {name}"
                );
            }
        }
    }
}

#[test]
fn layers_of_ids_compare_with_their_names() {
    let region = Region::new(6, -40, -40, 80, 80);
    for (kind, layer, label) in
        [("flat", "biome", "desert"), ("side", "block", "stone"), ("terrain", "water_kind", "sea")]
    {
        let world =
            with_field(kind, &format!("({layer} == \"{label}\") + 2 * ('{label}' != {layer})"));
        let labels = world.layer(layer).unwrap().labels();
        let id = labels
            .iter()
            .find(|it| it.name == label)
            .map_or_else(|| super::id_of(&world, label), |it| it.id.into());
        let expected: Vec<f64> = values(&world, layer, region)
            .iter()
            .map(|it| if *it == id { 1.0 } else { 2.0 })
            .collect();
        assert!(expected.contains(&1.0));
        assert_eq!(values(&world, "f", region), expected);
    }
}

#[test]
fn functions_take_values_settings_and_text_by_place_or_name() {
    let world = world(
        "flat",
        r#"
        parameters.size = 250
        [functions]
        half = "0.5"
        lumps = { arguments = ["size", "height", "key"], formula = "height * noise(2 * size, name = key) + half()" }
        is = { arguments = ["name"], formula = "biome == name" }
        [fields]
        late = "early + 1"
        early = "lumps(size, key = 'a', height = humidity) + is('forest')"
        plain = "humidity * noise(500, name = 'a') + 0.5 + (biome == 'forest') + 1"
    "#,
    );
    let region = Region::new(4, -30, 9, 60, 60);
    assert_eq!(values(&world, "late", region), values(&world, "plain", region));
    assert_eq!(
        Vec::from_iter(world.layers()[5..].iter().map(|it| it.name())),
        ["late", "early", "plain"]
    );
}
