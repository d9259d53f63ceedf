//! Each classifier against a plain reading of its definition, and the blend around the winner.

use super::field::{Field, max, share};
use super::{assert_near, biome_id, plain, terrain};
use vastmap::internals::evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::PlaneId;
use vastmap::internals::terrain::planes::BIOME;
use vastmap::internals::terrain::planes::{BLEND_BIOMES, BLEND_WEIGHTS, WINNER};
use vastmap::{Blend, Region, World};

const WIDE: Region = Region::new(10, -60, -60, 120, 120);
const RULES: &str = "rules = [\
    { biome = 'ocean', height = { below = 0 } }, \
    { biome = 'gray_rocks', slope = { above = 8 } }, \
    { biome = 'taiga', temperature = { below = 0.4 }, humidity = { above = 0.3, below = 0.7 } }, \
    { biome = 'steppe' }]";
const BANDS: &str = "classifier.method = 'whittaker'\nbands = [\
    { below = 0, grid = [['ocean']] }, \
    { below = 100, grid = [['tundra', 'taiga'], ['steppe', 'savanna', 'swamps']] }, \
    { polygons = [{ biome = 'canyons', points = [[0, 0], [1, 0], [1, 1], [0.5, 0.25]] }, \
                  { biome = 'gray_rocks', points = [[0, 0], [0, 1], [1, 1], [0.5, 0.25]] }] }]";
const POINTS: &str =
    "classifier = { method = 'nearest', weights = { height = 1, temperature = 2, humidity = 0.5 } }
    points = [{ biome = 'ocean', temperature = 0.5, band = { below = 0 } }, \
    { biome = 'taiga', temperature = 0.2, humidity = 0.7, band = { above = 0 } }, \
    { biome = 'steppe', temperature = 0.5, humidity = 0.2, height = 100, band = { above = 0 } }, \
    { biome = 'savanna', temperature = 0.6, humidity = 0.8, height = 600, band = { above = 0 } }]";

/// Height, temperature, humidity and slope.
type Reading = fn([f64; 4]) -> &'static str;

fn by_rules([height, heat, damp, slope]: [f64; 4]) -> &'static str {
    match () {
        () if height < 0.0 => "ocean",
        () if slope >= 8.0 => "gray_rocks",
        () if heat < 0.4 && (0.3..0.7).contains(&damp) => "taiga",
        () => "steppe",
    }
}

fn by_bands([height, heat, damp, _]: [f64; 4]) -> &'static str {
    let cell = |row: &[&'static str]| row[((damp * row.len() as f64) as usize).min(row.len() - 1)];
    match height {
        ..0.0 => "ocean",
        ..100.0 if heat < 0.5 => cell(&["tundra", "taiga"]),
        ..100.0 => cell(&["steppe", "savanna", "swamps"]),
        _ if damp < (0.5 * heat).max(1.5 * heat - 0.5) => "canyons",
        _ => "gray_rocks",
    }
}

fn by_points([height, heat, damp, _]: [f64; 4]) -> &'static str {
    let points =
        [("taiga", 0.2, 0.7, height), ("steppe", 0.5, 0.2, 100.0), ("savanna", 0.6, 0.8, 600.0)];
    let distance = |it: &(&str, f64, f64, f64)| {
        (2.0 * (heat - it.1)).hypot(0.5 * (damp - it.2)).hypot((height - it.3) / 1000.0)
    };
    let nearest = points.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    if height < 0.0 { "ocean" } else { nearest.unwrap().0 }
}

fn agreement(world: &World, reading: Reading) -> f64 {
    let axes = ["height", "temperature", "humidity", "slope"].map(|it| Field::of(world, it, WIDE));
    let biomes = Field::of(world, "biome", WIDE).values.into_iter().enumerate();
    share(biomes.map(|(n, id)| {
        world.biome(id as u8).unwrap().name == reading(axes.each_ref().map(|axis| axis.values[n]))
    }))
}

#[test]
fn each_classifier_chooses_as_its_definition_says() {
    let cases: [(&str, Reading); 3] = [(RULES, by_rules), (BANDS, by_bands), (POINTS, by_points)];
    for (index, (settings, reading)) in cases.into_iter().enumerate() {
        let world = terrain(&format!("{settings}\ncities.chance = 0"));
        // What is left lies within rounding of a border.
        assert!(agreement(&world, reading) > 0.998, "{}: {settings}", agreement(&world, reading));
        assert!(agreement(&world, cases[(index + 1) % 3].1) < 0.8);
    }
}

fn blends(world: &World, region: Region) -> Vec<(u8, Blend)> {
    let planes = evaluator(world).all_planes(BIOME, region, Kernel::Tuned);
    let bytes = |plane: PlaneId, n: usize| planes[plane.index].get(n).to_le_bytes();
    let blend = |n| Blend { biomes: bytes(BLEND_BIOMES, n), weights: bytes(BLEND_WEIGHTS, n) };
    (0..region.samples()).map(|n| (bytes(WINNER, n)[0], blend(n))).collect()
}

fn weight_of(blend: &Blend, biome: u8) -> f64 {
    let parts = blend.biomes.iter().zip(blend.weights).filter(|it| *it.0 == biome);
    parts.map(|it| f64::from(it.1) / 255.0).sum()
}

#[test]
fn blend_weights_sum_to_a_whole_with_the_winner_first() {
    for settings in ["", RULES, BANDS, POINTS] {
        for sharpness in [1, 20, 100] {
            let world = terrain(&format!("{settings}\nclassifier.sharpness = {sharpness}"));
            let blends = blends(&world, Region::new(8, -40, -40, 80, 80));
            for (winner, Blend { biomes, weights }) in &blends {
                assert_eq!(weights.iter().map(|it| u32::from(*it)).sum::<u32>(), 255);
                assert!(biomes[0] == *winner && weights.is_sorted_by(|a, b| a >= b));
                for n in 1..4 {
                    assert_eq!(weights[n] == 0, biomes[..n].contains(&biomes[n]), "{biomes:?}");
                }
            }
            assert!(blends.iter().any(|it| it.1.weights[1] > 60));
        }
    }
}

/// On a plain at a height of 100 m, the temperature runs from 0 to 1 over these blocks.
const POLE_TO_EQUATOR: Region = Region::new(0, 0, 0, 1, 4096);

fn belts(settings: &str) -> World {
    plain(&format!(
        "temperature.latitude = 1\ntemperature.pole = 0\ntemperature.equator = 4096\n{settings}"
    ))
}

#[test]
fn blend_weights_change_gradually_where_the_winner_jumps() {
    // These biases lead past corners where four biomes or more meet.
    for (settings, bias) in [("", -0.2), ("", 0.05), (RULES, 0.0), (BANDS, -0.1), (POINTS, 0.0)] {
        let world =
            belts(&format!("{settings}\nclassifier.sharpness = 20\nhumidity.bias = {bias}"));
        let blends = blends(&world, POLE_TO_EQUATOR);
        let change = |pair: &[(u8, Blend)]| {
            let biomes = pair[0].1.biomes.into_iter().chain(pair[1].1.biomes);
            max(biomes.map(|it| (weight_of(&pair[0].1, it) - weight_of(&pair[1].1, it)).abs()))
        };
        let largest = max(blends.windows(2).map(change));
        assert!(largest < 0.025, "{largest}: {settings}");
        assert!(blends.windows(2).any(|pair| pair[0].0 != pair[1].0));
    }
}

#[test]
fn a_rule_joins_no_blend_at_a_border_that_it_does_not_reach() {
    // The rules for tundra and taiga end at the same temperature, but only get what is wetter.
    for (bias, expected) in [(-0.45, ["snow_desert", "steppe"]), (0.25, ["taiga", "mixed_forest"])]
    {
        let world = belts(&format!("humidity.bias = {bias}"));
        let border = blends(&world, Region::new(0, 0, 1433, 1, 1))[0].1;
        for name in expected {
            assert_near(weight_of(&border, biome_id(&world, name)), 0.5, 0.1);
        }
    }
}

#[test]
fn two_biomes_blend_as_a_softmax_of_their_distances() {
    let rules =
        "rules = [{ biome = 'taiga', temperature = { below = 0.5 } }, { biome = 'steppe' }]";
    let points = "classifier.method = 'nearest'
        points = [{ biome = 'taiga', temperature = 0 }, { biome = 'steppe', temperature = 1 }]";
    // A step toward one point is also a step away from the other.
    for (settings, steps) in [(rules, 1.0), (points, 2.0)] {
        for sharpness in [5.0, 40.0] {
            let world = belts(&format!(
                "{settings}\nclassifier.sharpness = {sharpness}\nclassifier.weights.temperature = 1"
            ));
            let (taiga, heats) =
                (biome_id(&world, "taiga"), Field::of(&world, "temperature", POLE_TO_EQUATOR));
            for ((_, blend), heat) in blends(&world, POLE_TO_EQUATOR).iter().zip(heats.values) {
                let expected = 1.0 / (1.0 + (steps * sharpness * (heat - 0.5)).exp());
                assert_near(weight_of(blend, taiga), expected, 0.025);
            }
        }
    }
}
