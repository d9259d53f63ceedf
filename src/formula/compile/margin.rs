//! How far a sample lies from the border of a condition, so that a rule's `when` can blend.
//!
//! Each value gets a span: about how much it changes over the stretch in which a climate runs
//! through its whole range. A comparison's margin is the difference of its sides, divided by their
//! span. Where a value is level, as at the ends of a ramp, its span is zero and every border is far.

use super::shaping::LOG_SCALE;
use crate::formula::arithmetic::Op;
use crate::formula::dag::{Dag, Node, NodeId, ZERO};
use crate::formula::source::{Pattern, Source};
use crate::formula::vocabulary::Vocabulary;
use std::collections::HashMap;
use std::f64::consts::LN_2;

/// A span shrinks to zero over the last part of the way to a level stretch, so that nothing jumps.
const TAPER: f64 = 16.0;

pub struct Margins<'a> {
    vocabulary: &'a Vocabulary,
    sharpness: f64,
    /// The span and the margin of each node so far.
    known: HashMap<NodeId, (NodeId, NodeId)>,
}

impl<'a> Margins<'a> {
    pub fn new(vocabulary: &'a Vocabulary, sharpness: f64) -> Self {
        Self { vocabulary, sharpness, known: HashMap::new() }
    }

    /// Above zero exactly where the condition is, and never zero. A blend weight falls by e for each 1.
    pub fn of(&mut self, dag: &mut Dag, condition: NodeId) -> NodeId {
        for id in dag.reachable(&[ZERO, condition]) {
            if !self.known.contains_key(&id) {
                let span = self.span(dag, id);
                let margin = self.margin(dag, id, span);
                self.known.insert(id, (span, margin));
            }
        }
        self.known[&condition].1
    }

    fn margin(&self, dag: &mut Dag, id: NodeId, span: NodeId) -> NodeId {
        let (span_of, margin_of) = (|id| self.known[&id].0, |id| self.known[&id].1);
        match dag.node(id) {
            Node::Apply(op @ (Op::Min | Op::Max), [a, b, _]) => {
                dag.binary(op, margin_of(a), margin_of(b))
            }
            Node::Apply(Op::Less, [ZERO, b, _]) => margin_of(b),
            Node::Apply(Op::AtMost, [a, ZERO, _]) => dag.negate(margin_of(a)),
            Node::Apply(Op::Less | Op::AtMost, [a, b, _]) => {
                let (gap, span) =
                    (dag.binary(Op::Subtract, b, a), dag.binary(Op::Add, span_of(a), span_of(b)));
                self.signed(dag, id, gap, span)
            }
            _ => self.signed(dag, id, id, span),
        }
    }

    fn signed(&self, dag: &mut Dag, holds: NodeId, gap: NodeId, span: NodeId) -> NodeId {
        let (gap, least) = (dag.unary(Op::Abs, gap), dag.constant(1));
        let gap = dag.binary(Op::Max, gap, least);
        let spans = dag.binary(Op::Divide, gap, span);
        let size = dag.with(Op::Multiply, spans, self.sharpness);
        let size = dag.binary(Op::Max, size, least);
        let negative = dag.negate(size);
        dag.select(holds, size, negative)
    }

    fn span(&self, dag: &mut Dag, id: NodeId) -> NodeId {
        match dag.node(id) {
            Node::Constant(_) => ZERO,
            Node::Input(plane, _) => {
                dag.number(self.vocabulary.layer_on(plane).map_or(1.0, |it| it.span / it.factor))
            }
            Node::Sample(index, _) => match dag.source(index) {
                Source::Noise { .. } | Source::Offset { .. } => dag.number(2.0),
                Source::Sites { pattern: Pattern::Edges, .. } => dag.number(1.0),
                Source::Sites { pattern: Pattern::Spots(_), .. } => {
                    dag.with(Op::Multiply, id, TAPER)
                }
                Source::Bearing { .. } => dag.number(90.0),
                Source::Sites { .. } | Source::Random { .. } => ZERO,
            },
            Node::Apply(op, operands) => {
                chain_rule(dag, id, op, operands, operands.map(|it| self.known[&it].0))
            }
        }
    }
}

/// The span of an operation's result, from its operands and their spans.
fn chain_rule(
    dag: &mut Dag,
    result: NodeId,
    op: Op,
    [a, b, _]: [NodeId; 3],
    spans: [NodeId; 3],
) -> NodeId {
    let by_size = |dag: &mut Dag, op: Op, span: NodeId, value: NodeId| {
        let size = dag.unary(Op::Abs, value);
        if span == ZERO { ZERO } else { dag.binary(op, span, size) }
    };
    match op {
        Op::Less | Op::AtMost | Op::Equal | Op::Floor | Op::Terrace => ZERO,
        Op::Abs | Op::Sine | Op::Modulo => spans[0],
        Op::Add | Op::Subtract => dag.binary(Op::Add, spans[0], spans[1]),
        Op::Hypot => dag.binary(Op::Max, spans[0], spans[1]),
        Op::Select => dag.select(a, spans[1], spans[2]),
        Op::Multiply => {
            let parts = (by_size(dag, op, spans[0], b), by_size(dag, op, spans[1], a));
            dag.binary(Op::Add, parts.0, parts.1)
        }
        Op::Divide => {
            let of_divisor = by_size(dag, Op::Multiply, spans[1], result);
            let both = dag.binary(Op::Add, spans[0], of_divisor);
            by_size(dag, op, both, b)
        }
        Op::Min | Op::Max => {
            let [first, second] = [(a, spans[0]), (b, spans[1])].map(|(operand, span)| {
                let (gap, taper) = (dag.binary(Op::Subtract, result, operand), dag.number(TAPER));
                let slack = by_size(dag, Op::Multiply, taper, gap);
                dag.binary(Op::Add, span, slack)
            });
            if spans[..2] == [ZERO; 2] { ZERO } else { dag.binary(Op::Min, first, second) }
        }
        Op::Root => {
            let doubled = dag.with(Op::Multiply, result, 2.0);
            by_size(dag, Op::Divide, spans[0], doubled)
        }
        Op::Log2 => {
            let share = by_size(dag, Op::Divide, spans[0], a);
            dag.with(Op::Multiply, share, LOG_SCALE / LN_2)
        }
        Op::Exp2 => {
            let share = dag.with(Op::Divide, spans[0], LOG_SCALE / LN_2);
            dag.binary(Op::Multiply, share, result)
        }
    }
}
