//! What a side world offers to formulas, and the stages by which they steer its biomes and ores.

use super::block_grid::BLOCKS;
use super::blocks::{BASALT, GRANITE, MARBLE, NAMES, SANDSTONE, SLATE, STONE, id_of};
use super::keys::{Ore, Rule, STEPS, WorldFile};
use super::{cell_climate::CellClimate, land::CELL_BIOMES, params::Params, rules::steps};
use crate::formula::compiled::{Formulas, condition_indices};
use crate::formula::run::rule_stage::{RuleRecord, RuleStage};
use crate::formula::run::stage::{FormulaStage, Sampling};
use crate::formula::vocabulary::{
    BuiltinLayer, HUMIDITY_FORMULA, ORES, Original, RULES, TEMPERATURE_FORMULA, Vocabulary,
    plane_of,
};
use crate::formula::{arithmetic::Op, dag::Dag, dag::ZERO, tape::Tape};
use crate::graph::builder::GraphBuilder;
use crate::layer::{Encoding, id::PlaneId, id::StageId};
use crate::math::fixed::ONE;
use crate::schema::node::Node;
use std::sync::Arc;

const CELL_CLIMATE: &str = "cell climate";
/// Where the `block` stage moves to when ores take its place.
const PLAIN_BLOCKS: &str = "plain block";
const CLIMATE_FORMULAS: [&str; 2] = [TEMPERATURE_FORMULA, HUMIDITY_FORMULA];
const AFTER_BIOMES: &[&str] = &[TEMPERATURE_FORMULA, HUMIDITY_FORMULA, RULES];
const ROCKS: [u8; 6] = [STONE, SLATE, GRANITE, MARBLE, BASALT, SANDSTONE];

pub fn vocabulary(world: &Node) -> Vocabulary {
    let of_climate = |name: &'static str, index: usize| {
        let (part, plane) = (CLIMATE_FORMULAS[index], StageId::named(CELL_CLIMATE).plane(index));
        let original = Some(Original { part, plane, limits: [0, ONE - 1] });
        BuiltinLayer { original, ..BuiltinLayer::numbers(name, plane_of(name), &[]) }
    };
    let original = Some(Original { part: ORES, plane: plane_of(PLAIN_BLOCKS), limits: [0; 2] });
    let blocks = BuiltinLayer::ids("block", BLOCKS, (0..).zip(NAMES.iter().copied()), AFTER_BIOMES);
    let layers = vec![
        BuiltinLayer::biomes(world, plane_of("biome"), AFTER_BIOMES),
        BuiltinLayer { original, ..blocks },
        of_climate("temperature", 0),
        of_climate("humidity", 1),
        BuiltinLayer::numbers("density", plane_of("density"), &[]),
    ];
    Vocabulary { layers, sharpness: None, standing: "block == 'air'".into() }
}

/// The planes with a value for each cell that formulas have a part in.
#[derive(Clone, Copy, Default)]
pub struct CellPlanes {
    /// Temperature and humidity, where a formula replaces them.
    pub replaced: [Option<PlaneId>; 2],
    /// What the rules read, and the biomes that they give.
    pub steered: Option<([PlaneId; 3], PlaneId)>,
}

pub fn add_cell_stages(
    world: &WorldFile,
    formulas: &Formulas,
    params: &Arc<Params>,
    seed: u64,
    graph: &mut GraphBuilder,
) -> CellPlanes {
    let sampling = Sampling { cell_size: Some(world.cells.size), sites: None, is_exact: true };
    let replaced = CLIMATE_FORMULAS.map(|key| formulas.add_stage(key, seed, sampling, graph));
    if replaced == [None; 2] && formulas.rules.planes.is_empty() {
        return CellPlanes::default();
    }
    formulas.rules.add_stages(seed, sampling, graph);
    let climate = graph.add(CELL_CLIMATE, Arc::new(CellClimate(params.clone())));
    let axes = [0, 1, 2]
        .map(|index| replaced.get(index).copied().flatten().unwrap_or(climate.plane(index)));
    let record = |(rule, condition): (&Rule, Option<usize>)| {
        let first_of = |step: usize| (step << 16).div_ceil(STEPS) as i32;
        let bounds = steps(rule).map(|steps| [first_of(steps.start), first_of(steps.end) - 1]);
        RuleRecord::new(bounds, condition, world.biome_of(rule).into())
    };
    let conditions = condition_indices(world.rules.iter().map(|rule| rule.when.is_some()));
    let rules = world.rules.iter().zip(conditions).map(record).collect();
    let biomes = RuleStage::new(axes, &formulas.rules.planes, rules, Encoding::Id);
    CellPlanes {
        replaced,
        steered: Some((axes, graph.add(CELL_BIOMES, Arc::new(biomes)).plane(0))),
    }
}

/// The graph has the `block` stage by now.
pub fn add_ores(world: &WorldFile, formulas: &Formulas, seed: u64, graph: &mut GraphBuilder) {
    if world.ores.is_empty() {
        return;
    }
    let sampling = Sampling { cell_size: Some(world.cells.size), ..Sampling::default() };
    formulas.ores.add_stages(seed, sampling, graph);
    let tape = Arc::new(ore_tape(&world.ores, &formulas.ores.planes));
    let wrapped =
        graph.wrap(BLOCKS.stage, PLAIN_BLOCKS, |_| FormulaStage::new(&tape, seed, sampling));
    wrapped.expect("the tape writes the same planes");
}

/// Puts the ores into the plain blocks, and passes on how those are painted.
fn ore_tape(ores: &[Ore], conditions: &[PlaneId]) -> Tape {
    let (mut dag, plain) = (Dag::default(), StageId::named(PLAIN_BLOCKS));
    let ground = dag.input(plain.plane(0), Encoding::Id);
    let mut block = ground;
    for (ore, condition) in ores.iter().zip(conditions).rev() {
        let named =
            ore.replaces.as_ref().map(|names| names.iter().filter_map(|it| id_of(it)).collect());
        let is_host = named.unwrap_or(ROCKS.to_vec()).into_iter().fold(ZERO, |any, host| {
            let is_this = dag.with(Op::Equal, ground, host.into());
            dag.binary(Op::Max, is_this, any)
        });
        let (holds, id) = (
            dag.input(*condition, Encoding::Fixed),
            dag.number(id_of(&ore.block).unwrap_or(STONE).into()),
        );
        let is_ore = dag.binary(Op::Min, is_host, holds);
        block = dag.select(is_ore, id, block);
    }
    let looks = dag.input(plain.plane(1), Encoding::Fixed);
    Tape::new(&dag, &[(block, Encoding::Id), (looks, Encoding::Fixed)])
        .expect("the keys' limits keep it small")
}
