//! Formulas as a graph of operations, with constants folded and equal parts shared.

use super::arithmetic::{Op, value_of};
use super::source::Source;
use crate::layer::{Encoding, id::PlaneId};
use crate::math::fixed::ONE;
use std::collections::HashMap;

/// A node's operands always have smaller ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(u32);

/// The constant zero, which also stands for operands that are not used.
pub const ZERO: NodeId = NodeId(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(i32),
    /// A sample of another stage. An id reads as that whole number.
    Input(PlaneId, Encoding),
    /// An index among the sources, and the two values that warp it.
    Sample(usize, [NodeId; 2]),
    Apply(Op, [NodeId; 3]),
}

impl Node {
    pub fn operands(&self) -> &[NodeId] {
        match self {
            Self::Constant(_) | Self::Input(..) => &[],
            Self::Sample(_, warps) => warps,
            Self::Apply(op, operands) => &operands[..op.operands()],
        }
    }
}

pub struct Dag {
    nodes: Vec<Node>,
    ids: HashMap<Node, NodeId>,
    sources: Vec<Source>,
    /// By their debug text, since they hold floats.
    source_indices: HashMap<String, usize>,
}

impl Default for Dag {
    fn default() -> Self {
        let (nodes, ids) = (vec![Node::Constant(0)], [(Node::Constant(0), ZERO)].into());
        Self { nodes, ids, sources: Vec::new(), source_indices: HashMap::new() }
    }
}

impl Dag {
    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id.0 as usize]
    }

    pub fn source(&self, index: usize) -> &Source {
        &self.sources[index]
    }

    pub fn constant_of(&self, id: NodeId) -> Option<i32> {
        if let Node::Constant(value) = self.node(id) { Some(value) } else { None }
    }

    /// All that some nodes depend on, each after its operands. The order follows from the formulas
    /// alone, and not from what else the graph holds.
    pub fn reachable(&self, roots: &[NodeId]) -> Vec<NodeId> {
        let (mut order, mut seen) = (Vec::new(), std::collections::HashSet::new());
        let mut open: Vec<(NodeId, bool)> = roots.iter().rev().map(|id| (*id, false)).collect();
        while let Some((id, has_operands)) = open.pop() {
            if has_operands {
                order.push(id);
            } else if seen.insert(id) {
                open.push((id, true));
                open.extend(self.node(id).operands().iter().rev().map(|it| (*it, false)));
            }
        }
        order
    }

    pub fn constant(&mut self, value: i32) -> NodeId {
        self.share(Node::Constant(value))
    }

    pub fn number(&mut self, number: f64) -> NodeId {
        self.constant(value_of(number))
    }

    pub fn input(&mut self, plane: PlaneId, encoding: Encoding) -> NodeId {
        self.share(Node::Input(plane, encoding))
    }

    pub fn sample(&mut self, source: Source, warps: [NodeId; 2]) -> NodeId {
        let index = *self.source_indices.entry(format!("{source:?}")).or_insert_with(|| {
            self.sources.push(source);
            self.sources.len() - 1
        });
        self.share(Node::Sample(index, warps))
    }

    pub fn unary(&mut self, op: Op, a: NodeId) -> NodeId {
        self.apply(op, [a, ZERO, ZERO])
    }

    pub fn binary(&mut self, op: Op, a: NodeId, b: NodeId) -> NodeId {
        self.apply(op, [a, b, ZERO])
    }

    /// An operation whose second operand is a number.
    pub fn with(&mut self, op: Op, a: NodeId, b: f64) -> NodeId {
        let b = self.number(b);
        self.binary(op, a, b)
    }

    pub fn select(&mut self, condition: NodeId, yes: NodeId, no: NodeId) -> NodeId {
        self.apply(Op::Select, [condition, yes, no])
    }

    pub fn negate(&mut self, a: NodeId) -> NodeId {
        self.binary(Op::Subtract, ZERO, a)
    }

    /// One where a value is above zero, and otherwise zero.
    pub fn holds(&mut self, a: NodeId) -> NodeId {
        match self.node(a) {
            Node::Apply(Op::Less | Op::AtMost | Op::Equal, _) => a,
            _ => self.binary(Op::Less, ZERO, a),
        }
    }

    pub fn clamp(&mut self, a: NodeId, min: NodeId, max: NodeId) -> NodeId {
        let raised = self.binary(Op::Max, a, min);
        self.binary(Op::Min, raised, max)
    }

    /// Folds only where that gives exactly what the operation would.
    fn apply(&mut self, op: Op, operands: [NodeId; 3]) -> NodeId {
        let [a, b, c] = operands;
        match (op, operands.map(|id| self.constant_of(id))) {
            (_, [Some(a), Some(b), Some(c)]) => self.constant(op.apply([a, b, c])),
            (Op::Select, [Some(1..), ..]) => b,
            (Op::Select, [Some(_), ..]) => c,
            (Op::Select, _) if b == c => b,
            (Op::Add | Op::Subtract, [_, Some(0), _]) => a,
            (Op::Multiply | Op::Divide, [_, Some(ONE), _]) => a,
            (Op::Add, [Some(0), ..]) | (Op::Multiply, [Some(ONE), ..]) => b,
            (Op::Multiply, [Some(0), ..] | [_, Some(0), _]) => ZERO,
            (Op::Min | Op::Max, _) if a == b => a,
            _ => self.share(Node::Apply(op, operands)),
        }
    }

    fn share(&mut self, node: Node) -> NodeId {
        *self.ids.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            NodeId(self.nodes.len() as u32 - 1)
        })
    }
}
