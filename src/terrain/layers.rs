//! The layers that a terrain world offers, with their units and ranges.

use super::abundance::Abundance;
use super::erosion::settings::total_noise;
use super::height_bounds::relief_bounds;
use super::keys::WorldFile;
use super::planes::{
    AREA, CURRENTS, FLOW, HABITAT, HEIGHT, HIGHEST, HUMIDITY, PLANT_DENSITY, SLOPE, TEMPERATURE,
    WATER, WATER_KIND, WATER_LEVEL, WINNER,
};
use super::shapes::deepest_stack;
use crate::formula::{
    compiled::Formulas, ranges::range_of, tape::Tape, vocabulary::HEIGHT_FORMULA,
};
use crate::image::{keys::Replaced, sampling::Seeded};
use crate::layer::{Label, Layer, Meaning, color, id::PlaneId};
use crate::math::fixed::{ONE, from_fixed};

pub const WAYS: [(&str, [u8; 3]); 9] = [
    ("east", [226, 124, 104]),
    ("south-east", [214, 160, 78]),
    ("south", [158, 180, 84]),
    ("south-west", [84, 184, 132]),
    ("west", [70, 178, 192]),
    ("north-west", [104, 156, 226]),
    ("north", [168, 134, 222]),
    ("north-east", [216, 120, 176]),
    ("sink", [30, 44, 72]),
];

/// In the order of `WaterKind`.
pub const WATER_KINDS: [(&str, [u8; 3]); 4] = [
    ("none", [226, 218, 196]),
    ("sea", [44, 92, 150]),
    ("lake", [70, 178, 192]),
    ("river", [104, 156, 226]),
];
/// The km² of one stored step of `drainage`.
pub const AREA_SCALE: f64 = 1.0 / 1024.0;
/// In metres.
const DEEPEST_LAKE: f64 = 1200.0;
/// In m/s.
const FASTEST_CURRENT: f64 = 4.0;

pub fn layers(world: &WorldFile, formulas: &Formulas, abundance: &Abundance) -> Vec<Layer> {
    let formula = formulas.tape(HEIGHT_FORMULA);
    let own = formula.map_or_else(|| height_range(world), |it| formula_range(world, formulas, it));
    let images = formulas.images.iter().filter(|it| it.keys.replaces == Some(Replaced::Height));
    let images = images.map(|image| with_slack(world, Seeded::bounds(image)));
    let [lowest, highest] = images.fold(own, |all, it| [all[0].min(it[0]), all[1].max(it[1])]);
    let range = |plane: PlaneId| {
        let max =
            abundance.table.iter().map(|values| values[plane.index]).max().filter(|max| *max > 0);
        [0.0, from_fixed(max.unwrap_or(ONE))]
    };
    let mut layers = vec![
        Layer::ids("biome", WINNER),
        Layer {
            unit: "m",
            meaning: Meaning::Height,
            original_range: formula.map(|_| relief_bounds(world)),
            ..Layer::numbers("height", HEIGHT, [lowest, highest], color::HEAT)
        },
        Layer { unit: "degrees", ..Layer::numbers("slope", SLOPE, [0.0, 90.0], color::AMBER) },
        Layer::numbers("temperature", TEMPERATURE, [0.0, 1.0], color::HEAT),
        Layer::numbers("humidity", HUMIDITY, [0.0, 1.0], color::WET),
        Layer {
            unit: "per 100 m²",
            ..Layer::numbers("plant_density", PLANT_DENSITY, range(PLANT_DENSITY), color::GREEN)
        },
        Layer {
            unit: "weight",
            ..Layer::numbers("habitat", HABITAT, range(HABITAT), color::AMBER)
        },
    ];
    let label = |(id, (name, color)): (u8, (&str, [u8; 3]))| Label { id, name: name.into(), color };
    if world.is_simulated() {
        let (labels, scale) = (Some((0..).zip(WAYS).map(label).collect()), AREA_SCALE);
        let areas = [0.0, f64::from(i32::MAX) * scale];
        let (finest_level, max_level) = world.simulated_levels().into_inner();
        layers.extend([
            Layer { labels, finest_level, max_level, ..Layer::ids("flow", FLOW) },
            Layer {
                unit: "km²",
                meaning: Meaning::Drainage,
                scale,
                finest_level,
                max_level,
                ..Layer::numbers("drainage", AREA, areas, color::WET)
            },
        ]);
    }
    let lakes = if world.is_simulated() { (highest / 2.0).min(DEEPEST_LAKE) } else { 0.0 };
    let deepest = lakes.max(-lowest);
    let current = |name: &'static str, plane: PlaneId| Layer {
        unit: "m/s",
        ..Layer::numbers(name, plane, [-FASTEST_CURRENT, FASTEST_CURRENT], color::HEAT)
    };
    layers.extend([
        Layer { unit: "m", ..Layer::numbers("water", WATER, [0.0, deepest], color::WET) },
        Layer {
            unit: "m",
            ..Layer::numbers("water_level", WATER_LEVEL, [0.0, highest.max(1.0)], color::AMBER)
        },
        Layer {
            labels: Some((0..).zip(WATER_KINDS).map(label).collect()),
            ..Layer::ids("water_kind", WATER_KIND)
        },
        current("current_x", CURRENTS[0]),
        current("current_z", CURRENTS[1]),
    ]);
    layers
}

/// What the height's formula can give.
fn formula_range(world: &WorldFile, formulas: &Formulas, formula: &Tape) -> [f64; 2] {
    let of_image = |plane: PlaneId| formulas.sources.as_ref()?.vocabulary.layer_on(plane)?.range;
    with_slack(world, range_of(formula, &|it| of_image(it).unwrap_or_else(|| relief_bounds(world))))
}

/// Bounds on the relief, with room for the bumps and the erosion that follow it.
fn with_slack(world: &WorldFile, [low, high]: [f64; 2]) -> [f64; 2] {
    let mut slack = world.relief.roughness + 16.0 + (high - low) / 20.0;
    if world.is_simulated() {
        slack += 2.0 * total_noise(world) + 256.0;
    }
    let limit = from_fixed(HIGHEST);
    [(low - slack).floor().clamp(-limit, -1.0), (high + slack).ceil().clamp(1.0, limit)]
}

/// [`relief_bounds`], widened for a simulation, which must drain and so cuts nothing off.
fn height_range(world: &WorldFile) -> [f64; 2] {
    let [lowest, highest] = relief_bounds(world);
    if !world.is_simulated() {
        return [lowest, highest];
    }
    let (depth, noise, stack) = (world.continents.depth, total_noise(world), deepest_stack(world));
    // The sea's floor takes half of the hills, and a quarter of the noise unless shapes make it steep.
    let dug = if stack > 0.0 { stack + noise } else { noise / 4.0 };
    let floor = depth + world.relief.hills / 2.0 + world.relief.roughness + dug;
    // Ragged coasts and the bowls of lakes reach below a shallow sea.
    let coast = depth / 2.0 + 2.0 * noise + 256.0;
    let deepest = floor.max(coast) + world.shaping.sea_level.max(0.0);
    // The simulation stops raising land at nine tenths, and then filled pits slope up from there.
    let filled = (0.9 * highest + noise / 2.0).ceil().min(from_fixed(HIGHEST));
    [lowest.min(-deepest.ceil()).max(-from_fixed(HIGHEST)), highest.max(filled)]
}
