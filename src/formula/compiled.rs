//! A world file's formulas, compiled. They do not depend on the seed.

use super::parameter::Parameter;
use super::run::stage::{FormulaStage, Sampling};
use super::tape::Tape;
use super::vocabulary::{Vocabulary, plane_of};
use crate::graph::builder::GraphBuilder;
use crate::image::placed::Placed;
use crate::layer::id::{PlaneId, StageId};
use crate::math::coords::Block;
use crate::schema::edit::KeyPath;
use std::sync::Arc;

/// The stage that is 1 where `start.when` holds and a player might stand.
pub const START: &str = "start";
/// The stage that is 1 where what a search looks for holds.
pub const SOUGHT: &str = "where";

#[derive(Default)]
pub struct Formulas {
    pub parameters: Vec<Parameter>,
    pub images: Vec<Arc<Placed>>,
    pub fields: Vec<Field>,
    /// Each with the name of its stage, such as `formulas.height` or [`START`].
    pub tapes: Vec<(String, Arc<Tape>)>,
    /// For each rule that has a `when`. Where biomes blend it is a margin, and otherwise the value.
    pub rules: Conditions,
    pub ores: Conditions,
    /// For the species that have a `when`, whose names follow.
    pub shares: Conditions,
    pub species: Vec<String>,
    pub start: Option<Start>,
    /// What warnings need. A world without formulas has none.
    pub sources: Option<Sources>,
}

/// A layer that the file defines.
pub struct Field {
    pub name: String,
    pub unit: String,
    pub range: Option<[f64; 2]>,
    pub tape: Arc<Tape>,
}

#[derive(Clone, Copy, Debug)]
pub enum Start {
    At(Block),
    Near(Block),
}

/// Several formulas, in as few stages as hold them, so that they share what they have in common.
#[derive(Default)]
pub struct Conditions {
    pub stages: Vec<(String, Arc<Tape>)>,
    /// One for each formula.
    pub planes: Vec<PlaneId>,
}

/// The formulas as they were written.
pub struct Sources {
    pub vocabulary: Vocabulary,
    pub each: Vec<Single>,
    pub unused_parameters: Vec<String>,
}

/// One formula on its own.
pub struct Single {
    pub path: KeyPath,
    pub title: String,
    pub is_condition: bool,
    pub tape: Arc<Tape>,
    pub warnings: Vec<String>,
}

impl Formulas {
    pub fn tape(&self, name: &str) -> Option<&Arc<Tape>> {
        self.tapes.iter().find(|it| it.0 == name).map(|it| &it.1)
    }

    /// Only its rules and its named tapes, which read other stages in place of some.
    pub fn steering_with(&self, moved: &dyn Fn(StageId) -> StageId) -> Self {
        let rewired = |(name, tape): &(String, Arc<Tape>)| {
            let mut tape = Tape::clone(tape);
            tape.inputs.iter_mut().for_each(|input| input.0.stage = moved(input.0.stage));
            (name.clone(), Arc::new(tape))
        };
        let stages = self.rules.stages.iter().map(rewired).collect();
        let rules = Conditions { stages, planes: self.rules.planes.clone() };
        Self { tapes: self.tapes.iter().map(rewired).collect(), rules, ..Self::default() }
    }

    /// Adds the stage with this name, if the file has its formula, and gives its plane.
    pub fn add_stage(
        &self,
        name: &str,
        seed: u64,
        sampling: Sampling,
        graph: &mut GraphBuilder,
    ) -> Option<PlaneId> {
        graph.add(name, FormulaStage::new(self.tape(name)?, seed, sampling));
        Some(plane_of(name))
    }
}

impl Conditions {
    pub fn add_stages(&self, seed: u64, sampling: Sampling, graph: &mut GraphBuilder) {
        for (name, tape) in &self.stages {
            graph.add(name, FormulaStage::new(tape, seed, sampling));
        }
    }
}

/// For each entry of a list, its index among those that have a `when`.
pub fn condition_indices(has_when: impl Iterator<Item = bool>) -> Vec<Option<usize>> {
    let mut indices = 0..;
    has_when.map(|has_when| has_when.then(|| indices.next()).flatten()).collect()
}
