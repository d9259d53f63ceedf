//! The land measures as real land does, and the measures are right on land whose answer is known.

use super::places::LANDS;
use super::{Survey, square};
use vastmap::internals::landform::{Measures, elevations::Elevations, measure, survey};

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[test]
fn simulated_land_has_the_concavity_stream_lengths_and_landforms_of_real_land() {
    let windows = LANDS[..3]
        .iter()
        .flat_map(|land| land.places().map(|at| survey(&land.world, square(5, at, 512)).unwrap()));
    let all: Vec<Measures> = windows.collect();
    let concavity = median(all.iter().filter_map(|it| it.concavity).collect());
    let hack = median(all.iter().filter_map(|it| it.hack_exponent).collect());
    assert!((0.3..0.6).contains(&concavity) && (0.5..0.6).contains(&hack), "{all:#?}");
    assert!(
        all.iter().all(|it| it.ridges_and_valleys.unwrap() < 0.25 && it.pits.unwrap() < 0.005),
        "{all:#?}"
    );
}

#[test]
fn lowland_rivers_meander() {
    for land in &LANDS[..2] {
        let river = land.follow(land.lowland, 9, Survey::square_kilometres).unwrap();
        let width = 2.0 * land.world.sample("drainage", river).unwrap().sqrt();
        let found = survey(&land.world, square(width.log2() as u8 - 1, river, 512)).unwrap();
        assert!(found.sinuosity.unwrap() >= 1.5, "{found:?} for a river {width} m wide");
    }
}

fn land(width: usize, rows: usize, height: impl Fn(f64, f64) -> f64) -> Elevations {
    let heights =
        (0..width * rows).map(|at| height(30.0 * (at % width) as f64, 30.0 * (at / width) as f64));
    Elevations { heights: heights.collect(), width, spacing: [30.0; 2] }
}

#[test]
fn a_straight_valley_has_the_measures_that_it_was_built_with() {
    // Its area grows in step with its length, and its floor falls with the root of that.
    let valley = land(1500, 41, |x, z| {
        let (from_head, aside) = ((x - 90.0).abs(), (z - 600.0).abs());
        3000.0 - 4.0 * from_head.sqrt() + 0.6 * (510.0 - (aside - 510.0).abs())
    });
    let found = measure(&valley);
    assert!((found.concavity.unwrap() - 0.5).abs() < 0.06, "{found:?}");
    assert!((0.75..=1.0).contains(&found.hack_exponent.unwrap()), "{found:?}");
    assert_eq!(found.pits, Some(0.0));
}

#[test]
fn a_slope_has_no_ridges_and_a_bowl_is_a_pit() {
    let slope = measure(&land(60, 60, |x, z| 100.0 + 0.2 * x + 0.1 * z));
    assert_eq!((slope.ridges_and_valleys, slope.pits), (Some(0.0), Some(0.0)));
    let folds = measure(&land(66, 66, |x, _| 100.0 + 0.5 * (x % 600.0 - 300.0).abs()));
    assert!((0.1..=0.3).contains(&folds.ridges_and_valleys.unwrap()), "{folds:?}");
    let bowl = measure(&land(60, 60, |x, z| 100.0 + (x - 900.0).hypot(z - 900.0).min(450.0)));
    assert!((bowl.pits.unwrap() - std::f64::consts::PI / 16.0).abs() < 0.01, "{bowl:?}");
}
