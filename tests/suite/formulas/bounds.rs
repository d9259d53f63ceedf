//! Intervals hold every value, and skipping by them changes none.

use super::{OPS, random::case, values, with_field, world};
use fastrand::Rng;
use vastmap::Region;
use vastmap::internals::formula::arithmetic::MAX;
use vastmap::internals::formula::interval::{self, Interval};
use vastmap::internals::formula::run::shortcuts::Work;
use vastmap::internals::formula::run::stage::{FormulaStage, Sampling};
use vastmap::internals::formula::run::tuned;
use vastmap::internals::formula::tape::Action;
use vastmap::internals::{formulas, world::warnings::warnings};

fn any_value(rng: &mut Rng) -> i32 {
    let edge = rng.choice([0, 65536, -65536, MAX, -MAX, 1 << 26, 46341 << 8]).unwrap();
    let value =
        if rng.bool() { edge.saturating_add(rng.i32(-2..3)) } else { rng.i32(..) >> rng.u8(..32) };
    value.max(-MAX)
}

#[test]
fn every_operation_stays_within_its_interval_and_is_the_same_in_vectors() {
    let rng = &mut Rng::with_seed(1);
    for op in OPS {
        let rows: [Vec<i32>; 3] =
            std::array::from_fn(|_| (0..60_000).map(|_| any_value(rng)).collect());
        let mut results = vec![0; rows[0].len()];
        tuned::apply(op, rows.each_ref().map(Vec::as_slice), &mut results);
        for (index, result) in results.into_iter().enumerate() {
            let operands = rows.each_ref().map(|row| row[index]);
            assert_eq!(op.apply(operands), result, "{op:?} of {operands:?}");
            let bounds = operands.map(|value| {
                let [a, b] = [(); 2].map(|()| {
                    if rng.bool() {
                        any_value(rng)
                    } else {
                        value.saturating_add(rng.i32(-1..2)).max(-MAX)
                    }
                });
                Interval::new(value.min(a).min(b), value.max(a).max(b))
            });
            let Interval { min, max } = interval::of(op, bounds, false);
            assert!(
                -MAX <= min && (min..=max).contains(&result),
                "{op:?} of {operands:?} in {bounds:?}"
            );
        }
    }
}

#[test]
fn a_fields_range_holds_its_values() {
    for (world, regions) in (0..400).map(case) {
        let range = world.layer("f").unwrap().range();
        let outside = |it: &f64| *it < range.start() - 1e-5 || *it > range.end() + 1e-5;
        assert_eq!(
            regions.iter().flat_map(|it| values(&world, "f", *it)).find(outside),
            None,
            "{range:?}"
        );
    }
}

#[test]
fn the_ranges_of_usual_formulas_are_tight_and_round() {
    for (formula, low, high) in [
        ("ramp(distance_km(0, 0), 1.5, 12)", 0.0, 1.0),
        ("smoothstep(humidity, 0.2, 0.6) * 40", 0.0, 40.0),
        ("noise(500) + 0.4", -0.6, 1.4),
        ("mix(100, 110, temperature)", 100.0, 110.0),
        ("curve(noise(90), [[-1, 5], [0, 2], [1, 9]])", 2.0, 9.0),
        ("pow(noise(90), 2)", 0.0, 1.0),
        ("slope", 0.0, 90.0),
        ("cells(80)", 0.0, 1.0),
        ("3", 3.0, 4.0),
    ] {
        assert_eq!(
            with_field("terrain", formula).layer("f").unwrap().range(),
            low..=high,
            "{formula}"
        );
    }
    let given =
        world("flat", "fields.f = { formula = 'distance_km(0, 0)', range = [0, 20], unit = 'km' }");
    let layer = given.layer("f").unwrap();
    assert_eq!((layer.range(), layer.unit()), (0.0..=20.0, "km"));
}

#[test]
fn a_tile_skips_a_noise_that_a_ramp_has_turned_off() {
    let world = with_field(
        "terrain",
        "ramp(distance_km(0, 0), 2, 5) * noise(300, 8) + max(noise(90), east_km(0) - 8)",
    );
    let tape = &formulas(&world).fields[0].tape;
    let noises = |x: i64| {
        let work =
            FormulaStage::new(tape, 1, Sampling::default()).work(Region::new(0, x, 0, 256, 256));
        let is_noise =
            |action: Action| matches!(action, Action::Sample(it) if tape.sources[it].octaves() > 0);
        tape.steps.iter().zip(work).filter(|it| is_noise(it.0.action) && it.1 == Work::Run).count()
    };
    assert_eq!([0, 3000, 20_000].map(noises), [1, 2, 1]);
}

#[test]
fn check_warns_of_what_is_constant_saturates_or_is_unused() {
    let warned = |keys: &str| {
        Vec::from_iter(warnings(&world("terrain", keys)).into_iter().map(|it| it.message))
            .join("\n")
    };
    for (keys, warning) in [
        ("fields.f = 'humidity > 2'", "`fields.f` is 0 everywhere"),
        ("fields.f = 'height * height / 1000'", "`fields.f` can pass ±32768"),
        ("fields.f = 'distance_km(0, 0) * 1000'", "can pass ±32768"),
        ("fields.f = 'height * 0.0001'", "stored as 0.000107"),
        ("parameters.k = 0.00001\nfields.f = '-k * height'", "stored as 0.000015"),
        ("species.oak.when = 'slope < 0'", "`species.oak.when` is never above 0"),
        ("parameters.spare = 1", "no formula reads `parameters.spare`"),
        ("start = [0, 0]\nformulas.height = '-50'", "`start` is no place to stand"),
    ] {
        assert!(warned(keys).contains(warning), "{keys}: {}", warned(keys));
    }
    let fine = "parameters.p = 2\nstart = [0, 0]\nformulas.height = 'max(height, 30 - distance_km(0, 0))'\n[fields]\n\
        a = 'ramp(distance_km(0, 0), 0.5, 0.51)'\nb = 'min(height * height, 9) * 0.01'\nc = 'p * 3'\nd = 'band(height, 5, 9)'";
    assert_eq!(warned(fine), "");
}
