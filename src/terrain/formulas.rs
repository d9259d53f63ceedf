//! What a terrain world offers to formulas, and where their stages go in its graph.

use super::keys::WorldFile;
use super::layers::{AREA_SCALE, WATER_KINDS, WAYS};
use super::planes::{
    AREA, CLIMATE, CURRENTS, FLOW, HABITAT, HEIGHT, HIGHEST, PLANT_DENSITY, RELIEF, SLOPE, WATER,
    WATER_KIND, WATER_LEVEL, WINNER,
};
use super::{ground::RELIEF_LEVEL, start::MAX_SLOPE_DEGREES};
use crate::formula::run::stage::{FormulaStage, Sampling};
use crate::formula::vocabulary::{
    BuiltinLayer, HEIGHT_FORMULA, HUMIDITY_FORMULA, Original, RULES, TEMPERATURE_FORMULA,
    Vocabulary,
};
use crate::formula::{compiled::Formulas, dag::Dag, source::Source, tape::Tape};
use crate::graph::builder::GraphBuilder;
use crate::layer::{Encoding, id::PlaneId, id::StageId};
use crate::math::coords::{MAX_LEVEL, level_within};
use crate::math::fixed::ONE;
use crate::schema::{node::Node, typed::Table};
use std::sync::Arc;

// Where the relief and the climate move to when formulas take their places.
const PLAIN_RELIEF: &str = "plain relief";
const PLAIN_CLIMATE: &str = "plain climate";
const CLIMATE_FORMULAS: [&str; 2] = [TEMPERATURE_FORMULA, HUMIDITY_FORMULA];

const AFTER_GROUND: &[&str] = &[HEIGHT_FORMULA];
const AFTER_BIOMES: &[&str] = &[HEIGHT_FORMULA, TEMPERATURE_FORMULA, HUMIDITY_FORMULA, RULES];

pub fn vocabulary(tree: &Node) -> Vocabulary {
    let world = WorldFile::read(tree);
    let of_ground = |name, plane: PlaneId, span: f64| BuiltinLayer {
        span,
        ..BuiltinLayer::numbers(name, plane, AFTER_GROUND)
    };
    let labelled = |name, plane: PlaneId, labels: &[(&str, [u8; 3])]| {
        BuiltinLayer::ids(name, plane, (0..).zip(labels.iter().map(|it| it.0)), AFTER_GROUND)
    };
    let is_replaced = CLIMATE_FORMULAS.iter().any(|key| !tree.get(key).is_missing());
    let climate = if is_replaced { StageId::named(PLAIN_CLIMATE) } else { CLIMATE };
    let of_climate = |name, index: usize, weight: f64| {
        of_ground(name, climate.plane(index), 1.0 / weight).replaceable(
            tree,
            CLIMATE_FORMULAS[index],
            [0, ONE],
        )
    };
    // With these spans, a comparison in a `when` blends as widely as the same bound in its rule.
    let weights = &world.classifier.weights;
    let metres = 1000.0 / weights.height;
    let plane = StageId::named(PLAIN_RELIEF).plane(0);
    let original = Some(Original { part: HEIGHT_FORMULA, plane, limits: [-HIGHEST, HIGHEST] });
    let mut layers = vec![
        BuiltinLayer::biomes(tree, WINNER, AFTER_BIOMES),
        BuiltinLayer { original, follows: Vec::new(), ..of_ground("height", HEIGHT, metres) },
        of_ground("slope", SLOPE, 90.0 / weights.slope),
        of_climate("temperature", 0, weights.temperature),
        of_climate("humidity", 1, weights.humidity),
        BuiltinLayer::plant_density(tree, PLANT_DENSITY, AFTER_BIOMES),
        BuiltinLayer::numbers("habitat", HABITAT, AFTER_BIOMES),
        of_ground("water", WATER, 1.0),
        of_ground("water_level", WATER_LEVEL, metres),
        labelled("water_kind", WATER_KIND, &WATER_KINDS),
        of_ground("current_x", CURRENTS[0], 1.0),
        of_ground("current_z", CURRENTS[1], 1.0),
    ];
    if world.is_simulated() {
        let factor = AREA_SCALE * f64::from(ONE);
        layers.extend([
            labelled("flow", FLOW, &WAYS),
            BuiltinLayer { factor, ..of_ground("drainage", AREA, 1.0) },
        ]);
    }
    let standing = format!("water == 0 and slope <= {MAX_SLOPE_DEGREES}");
    Vocabulary { layers, sharpness: Some(world.classifier.sharpness), standing }
}

/// The coarsest level whose samples, once interpolated, show all that the height's formula makes.
pub fn lattice_level(formulas: &Formulas) -> u8 {
    let Some(tape) = formulas.tape(HEIGHT_FORMULA) else { return MAX_LEVEL };
    let finest = tape.sources.iter().map(Source::finest_blocks).fold(f64::MAX, f64::min);
    level_within(finest / 4.0).min(RELIEF_LEVEL)
}

/// The graph has the relief and the climate by now.
pub fn add_stages(formulas: &Formulas, seed: u64, graph: &mut GraphBuilder) {
    let sampling = Sampling::default();
    formulas.rules.add_stages(seed, sampling, graph);
    let mut wraps =
        Vec::from_iter(formulas.tape(HEIGHT_FORMULA).map(|it| (RELIEF, PLAIN_RELIEF, it.clone())));
    let replaced = CLIMATE_FORMULAS.map(|key| formulas.add_stage(key, seed, sampling, graph));
    if replaced != [None; 2] {
        // The climate's readers expect both planes in one stage, so this one only copies them.
        let mut dag = Dag::default();
        let outputs = [0, 1].map(|index| {
            let plane = replaced[index].unwrap_or(StageId::named(PLAIN_CLIMATE).plane(index));
            (dag.input(plane, Encoding::Fixed), Encoding::Fixed)
        });
        wraps.push((
            CLIMATE,
            PLAIN_CLIMATE,
            Arc::new(Tape::new(&dag, &outputs).expect("it has four steps")),
        ));
    }
    for (target, name, tape) in wraps {
        let wrapped = graph.wrap(target, name, |_| FormulaStage::new(&tape, seed, sampling));
        wrapped.expect("the tape writes the same planes");
    }
}
