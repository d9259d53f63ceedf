//! A tape: formulas as a list of steps over a few registers. Every evaluator runs one.

use super::arithmetic::Op;
use super::dag::{Dag, Node, NodeId};
use super::interval::{self, Interval};
use super::source::Source;
use crate::graph::stage::MAX_PLANES;
use crate::layer::{Encoding, id::PlaneId};
use std::collections::HashMap;

// Together these fill a stage's parameters.
pub const MAX_STEPS: usize = 1000;
pub const MAX_CONSTANTS: usize = 400;
pub const MAX_SOURCES: usize = 32;
pub const MAX_OCTAVES: usize = 64;
pub const REGISTERS: usize = 64;

/// A register, or from [`REGISTERS`] on, a constant.
pub type Slot = u16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Reads the input with this index.
    Load(usize),
    /// Samples the source with this index, warped by two operands.
    Sample(usize),
    Apply(Op),
    /// Writes an operand to the output with this index.
    Store(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub action: Action,
    /// A register that is none of the operands. A store has no use for it.
    pub target: usize,
    /// Those that the action does not use are constants.
    pub operands: [Slot; 3],
}

#[derive(Clone, Debug, Default)]
pub struct Tape {
    /// Loads come first, and stores last.
    pub steps: Vec<Step>,
    /// The first is zero.
    pub constants: Vec<i32>,
    pub inputs: Vec<(PlaneId, Encoding)>,
    pub sources: Vec<Source>,
    pub outputs: Vec<Encoding>,
    pub registers: usize,
}

/// A limit that some formulas pass.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it needs {count} {what}, over the limit of {limit}")]
pub struct TooLarge {
    what: &'static str,
    count: usize,
    limit: usize,
}

fn within(what: &'static str, count: usize, limit: usize) -> Result<(), TooLarge> {
    if count <= limit { Ok(()) } else { Err(TooLarge { what, count, limit }) }
}

impl Tape {
    pub fn new(dag: &Dag, outputs: &[(NodeId, Encoding)]) -> Result<Self, TooLarge> {
        within("results", outputs.len(), MAX_PLANES)?;
        let roots: Vec<NodeId> = outputs.iter().map(|it| it.0).collect();
        let (constants, mut order): (Vec<NodeId>, Vec<NodeId>) =
            dag.reachable(&roots).into_iter().partition(|id| dag.constant_of(*id).is_some());
        within("steps", order.len() + roots.len(), MAX_STEPS)?;
        order.sort_by_key(|id| !matches!(dag.node(*id), Node::Input(..)));

        let mut tape = Self { constants: vec![0], ..Self::default() };
        let mut slots: HashMap<NodeId, Slot> = HashMap::new();
        for (id, value) in constants.iter().filter_map(|id| Some((*id, dag.constant_of(*id)?))) {
            tape.constants.extend((value != 0).then_some(value));
            let index = if value == 0 { 0 } else { tape.constants.len() - 1 };
            slots.insert(id, (REGISTERS + index) as Slot);
        }
        within("different numbers", tape.constants.len(), MAX_CONSTANTS)?;
        tape.add_steps(dag, &order, &roots, &mut slots);
        for (index, (id, encoding)) in outputs.iter().enumerate() {
            let operands = [slots[id], REGISTERS as Slot, REGISTERS as Slot];
            tape.steps.push(Step { action: Action::Store(index), target: 0, operands });
            tape.outputs.push(*encoding);
        }
        within("noises, cells, spots and positions", tape.sources.len(), MAX_SOURCES)?;
        within("octaves", tape.sources.iter().map(Source::octaves).sum(), MAX_OCTAVES)?;
        within("values at once", tape.registers, REGISTERS)?;
        Ok(tape)
    }

    /// A register is free again after the last step that reads it.
    fn add_steps(
        &mut self,
        dag: &Dag,
        order: &[NodeId],
        roots: &[NodeId],
        slots: &mut HashMap<NodeId, Slot>,
    ) {
        let mut last_reader: HashMap<NodeId, NodeId> = HashMap::new();
        for id in order {
            last_reader.extend(dag.node(*id).operands().iter().map(|operand| (*operand, *id)));
        }
        last_reader.retain(|id, _| !roots.contains(id) && dag.constant_of(*id).is_none());
        let mut free: Vec<usize> = Vec::new();
        for &id in order {
            let (node, mut operands) = (dag.node(id), [REGISTERS as Slot; 3]);
            let target = free.pop().unwrap_or(self.registers);
            self.registers = self.registers.max(target + 1);
            for (slot, operand) in operands.iter_mut().zip(node.operands()) {
                *slot = slots[operand];
                if last_reader.get(operand) == Some(&id) && !free.contains(&usize::from(*slot)) {
                    free.push((*slot).into());
                }
            }
            let action = match node {
                Node::Input(plane, encoding) => {
                    self.inputs.push((plane, encoding));
                    Action::Load(self.inputs.len() - 1)
                }
                Node::Sample(index, _) => {
                    self.sources.push(dag.source(index).clone());
                    Action::Sample(self.sources.len() - 1)
                }
                Node::Apply(op, _) => Action::Apply(op),
                Node::Constant(_) => unreachable!("constants take no step"),
            };
            slots.insert(id, target as Slot);
            self.steps.push(Step { action, target, operands });
        }
    }

    /// The first value of every slot: registers that hold zero, and then the constants.
    pub fn slots(&self) -> impl Iterator<Item = i32> {
        std::iter::repeat_n(0, REGISTERS).chain(self.constants.iter().copied())
    }

    /// For each step, bounds on its operands and on its result. `input` and `source` bound those.
    pub fn intervals(
        &self,
        input: impl Fn(PlaneId) -> Interval,
        source: impl Fn(&Source) -> Interval,
    ) -> Vec<([Interval; 3], Interval)> {
        let mut slots: Vec<Interval> = self.slots().map(Interval::only).collect();
        let bound = |step: &Step| {
            let operands = step.operands.map(|slot| slots[usize::from(slot)]);
            let result = match step.action {
                Action::Load(index) => input(self.inputs[index].0),
                Action::Sample(index) => source(&self.sources[index]),
                Action::Apply(op) => {
                    interval::of(op, operands, step.operands[0] == step.operands[1])
                }
                Action::Store(_) => return (operands, operands[0]),
            };
            slots[step.target] = result;
            (operands, result)
        };
        self.steps.iter().map(bound).collect()
    }
}
