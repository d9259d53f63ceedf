//! Neither the noise's lattice nor the lattices that fields are interpolated from can be seen.

use super::arithmetic::{BASES, noise_field};
use super::field::{Field, max, mean};
use super::terrain;
use vastmap::Block;
use vastmap::internals::math::hash::Key;
use vastmap::internals::noise::fractal::{Fractal, Spectrum};
use vastmap::internals::noise::{basis::Basis, octave::Row};

/// How strongly slopes favour directions that repeat 2, 4 or 6 times in a turn: 1 if all do.
fn leaning(slopes: impl Iterator<Item = [f64; 2]>) -> f64 {
    let angles: Vec<f64> = slopes.map(|[x, z]| z.atan2(x)).collect();
    max([2.0, 4.0, 6.0].map(|fold| {
        let [x, z] = [f64::cos, f64::sin].map(|wave| mean(angles.iter().map(|it| wave(fold * it))));
        x.hypot(z)
    }))
}

fn leaning_of_noise(fractal: &Fractal) -> f64 {
    let [east, west, south, north] = [[1, 0], [-1, 0], [0, 1], [0, -1]]
        .map(|[x, z]| noise_field(fractal, Row { x, z, step: 7777 }, 160));
    leaning(east.pairs(&west).zip(south.pairs(&north)).map(|(x, z)| [x.0 - x.1, z.0 - z.1]))
}

fn leaning_of_ground(heights: &Field) -> f64 {
    leaning(heights.inside().map(|(column, row)| heights.gradient(column, row)))
}

#[test]
fn slopes_of_a_fractal_favour_no_direction() {
    for key in (0..3).map(|seed| Key::new(seed, "test")) {
        let fractal = |basis, octaves| {
            Fractal::new(key, Spectrum { basis, ..Spectrum::new(1024.0, octaves) })
        };
        let leanings = BASES.map(|basis| leaning_of_noise(&fractal(basis, 6)));
        let squares = leaning_of_noise(&fractal(Basis::Value, 1));
        println!("{leanings:?}, against {squares} for one octave of value noise");
        assert!(leanings[0] < 0.02 && max(leanings) < 0.04 && squares > 0.08);
    }
}

#[test]
fn slopes_of_the_ground_favour_no_direction() {
    // Small mountains everywhere, so that one window holds hundreds.
    let world = terrain(
        "continents.land = 1\nranges.share = 1\nrelief = { period = 160, height = 60, hills = 0 }
        relief.warp = 0\ngullies.wavelength = 32",
    );
    let mut heights = Field::around(&world, "height", 2, Block::new(0, 0), 600);
    assert!(leaning_of_ground(&heights) < 0.025, "{}", leaning_of_ground(&heights));

    let ripple = |index: usize| 0.8 * (index as f64).sin();
    heights.values.iter_mut().enumerate().for_each(|(n, height)| *height += ripple(n % 600));
    assert!(leaning_of_ground(&heights) > 0.05);
}

/// The bend of the most bent of every `pitch` columns, against their mean.
fn creases(field: &Field, pitch: usize) -> f64 {
    let mut bends = vec![0.0; pitch];
    for (column, row) in field.inside().filter(|it| it.0 <= (field.width - 2) / pitch * pitch) {
        let beside = field.at(column - 1, row) + field.at(column + 1, row);
        bends[column % pitch] += (beside - 2.0 * field.at(column, row)).abs();
    }
    max(bends.clone()) / mean(bends)
}

#[test]
fn the_ground_has_no_creases_along_the_lattices_that_it_is_interpolated_from() {
    for mode in ["none", "fast"] {
        let world = terrain(&format!(
            "continents.land = 1\nranges.share = 1\nrelief.roughness = 0\nerosion.mode = '{mode}'"
        ));
        let heights = Field::around(&world, "height", 0, Block::new(5000, 5000), 514);
        assert!(creases(&heights, 16) < 1.4, "{mode}: {}", creases(&heights, 16));

        let straight = |index: usize| {
            let (first, part) = (index - index % 514 % 16, (index % 514 % 16) as f64 / 16.0);
            let next = heights.values.get(first + 16).unwrap_or(&0.0);
            heights.values[first] * (1.0 - part) + next * part
        };
        let values = (0..heights.values.len()).map(straight).collect();
        assert!(creases(&Field { width: 514, values }, 16) > 8.0);
    }
}
