//! Turns a formula's syntax tree into nodes of the graph, with its fields and functions written out.

use super::scope::{Argument, Budget, Outcome, Scope, Term};
use super::written::{Formula, Written};
use super::{settings::Settings, sources::SourceCall};
use crate::formula::arithmetic::{Op, value_of};
use crate::formula::dag::{Dag, Node, NodeId, ZERO};
use crate::formula::syntax::functions::{Builtin, bind, function};
use crate::formula::syntax::tree::{Call, Expr, ExprKind, Operator};
use crate::formula::vocabulary::Vocabulary;
use crate::math::fixed::from_fixed;
use crate::schema::problems::{shorten, suggest};
use std::cell::OnceCell;
use std::collections::HashMap;

const LARGEST_NUMBER: f64 = 32_768.0;
const MAX_CURVE_POINTS: usize = 32;
/// A factor that is stored less exactly than this share of itself gets a warning.
const ROUGH_FACTOR: f64 = 0.002;

/// Lowers one formula, whose names and calls have been checked.
pub struct Lowering<'a> {
    pub dag: &'a mut Dag,
    pub written: &'a Written,
    pub vocabulary: &'a Vocabulary,
    /// The fields that are done.
    pub fields: &'a HashMap<String, NodeId>,
    pub owner: &'a Formula,
    pub budget: &'a Budget,
    /// What may not be as the author meant.
    pub warnings: Vec<String>,
}

impl Lowering<'_> {
    pub fn formula(&mut self, expr: &Expr) -> Outcome<NodeId> {
        self.value(Term { expr, scope: &Scope { formula: self.owner, arguments: Vec::new() } })
    }

    fn value(&mut self, term: Term) -> Outcome<NodeId> {
        self.budget.enter(term)?;
        let value = match &term.expr.kind {
            ExprKind::Number(number) => self.literal(term, number.decimal()),
            ExprKind::Name(name) => self.name(term, name),
            ExprKind::Negate(inner) => self.value(term.beside(inner)).map(|it| self.dag.negate(it)),
            ExprKind::Not(inner) => {
                self.value(term.beside(inner)).map(|it| self.dag.binary(Op::AtMost, it, ZERO))
            }
            ExprKind::Chain(first, rest) if rest[0].0.precedence() == Operator::COMPARING => {
                self.comparisons(term, first, rest)
            }
            ExprKind::Chain(first, rest) => self.chain(term, first, rest),
            ExprKind::Call(call) => self.call(term, call),
            ExprKind::Text(_) => term.fail(
                "text cannot be used as a number",
                "compare it with a layer of names, as in `biome == 'desert'`",
            ),
            ExprKind::List(_) => {
                term.fail("a list cannot be used as a number", "only `curve` takes one")
            }
        };
        self.budget.leave();
        value
    }

    fn literal(&mut self, term: Term, number: f64) -> Outcome<NodeId> {
        if number.abs() < LARGEST_NUMBER {
            return Ok(self.dag.number(number));
        }
        let help = "distances are in km; only settings, such as `period` or `x`, can be larger";
        term.fail(
            format!("a value must be above -32768 and below 32768, but this is {number}"),
            help,
        )
    }

    fn name(&mut self, term: Term, name: &str) -> Outcome<NodeId> {
        if let Some(Argument { term, value }) = term.argument() {
            let lowered = value.get().copied().map_or_else(|| self.value(*term), Ok)?;
            return Ok(*value.get_or_init(|| lowered));
        }
        if let Some(number) = (Settings { written: self.written, budget: self.budget }).named(name)
        {
            return self.literal(term, number);
        }
        // A field with a fault has been reported, and is not among those that are done.
        let Some(layer) = self.vocabulary.layer(name) else {
            return Ok(self.fields.get(name).copied().unwrap_or(ZERO));
        };
        let plane = layer.original_in(&self.owner.part).map_or(layer.plane, |it| it.plane);
        let stored = self.dag.input(plane, layer.encoding());
        Ok(self.dag.with(Op::Multiply, stored, layer.factor))
    }

    fn chain(&mut self, term: Term, first: &Expr, rest: &[(Operator, Expr)]) -> Outcome<NodeId> {
        let mut total = self.value(term.beside(first))?;
        for (operator, next) in rest {
            let op = match operator {
                Operator::Or => Op::Max,
                Operator::And => Op::Min,
                Operator::Add => Op::Add,
                Operator::Subtract => Op::Subtract,
                Operator::Multiply => Op::Multiply,
                _ => Op::Divide,
            };
            let next = self.value(term.beside(next))?;
            total = self.dag.binary(op, total, next);
        }
        match rest[0].0 {
            Operator::Or | Operator::And => total = self.dag.holds(total),
            Operator::Multiply | Operator::Divide => self.warn_of_rough_factors(term),
            _ => {}
        }
        Ok(total)
    }

    fn warn_of_rough_factors(&mut self, product: Term) {
        for factor in product.expr.children() {
            let mut factor = product.beside(factor).resolved();
            while let ExprKind::Negate(inner) = &factor.expr.kind {
                factor = factor.beside(inner).resolved();
            }
            let number = match &factor.expr.kind {
                ExprKind::Number(number) => number.decimal(),
                ExprKind::Name(name) => self.written.parameter(name).map_or(0.0, |it| it.value),
                _ => continue,
            };
            let stored = from_fixed(value_of(number));
            if (stored - number).abs() > ROUGH_FACTOR * number.abs() {
                self.warnings.push(format!(
                    "has the factor {number}, which is stored as {stored:.6}; dividing by a large number is more exact"
                ));
            }
        }
    }

    /// `a < b < c` holds where both of its comparisons do.
    fn comparisons(
        &mut self,
        term: Term,
        first: &Expr,
        rest: &[(Operator, Expr)],
    ) -> Outcome<NodeId> {
        let (mut left, mut all) = (term.beside(first), None);
        for (operator, right) in rest {
            let right = term.beside(right);
            let is_equation = matches!(operator, Operator::Equal | Operator::Unequal);
            let (a, b) = match (left.text(), right.text()) {
                (None, Some(_)) if is_equation => self.with_label(left, right)?,
                (Some(_), None) if is_equation => self.with_label(right, left)?,
                _ => (self.value(left)?, self.value(right)?),
            };
            let mut holds = match operator {
                Operator::Less => self.dag.binary(Op::Less, a, b),
                Operator::AtMost => self.dag.binary(Op::AtMost, a, b),
                Operator::Greater => self.dag.binary(Op::Less, b, a),
                Operator::AtLeast => self.dag.binary(Op::AtMost, b, a),
                _ => self.dag.binary(Op::Equal, a, b),
            };
            if *operator == Operator::Unequal {
                holds = self.dag.binary(Op::AtMost, holds, ZERO);
            }
            (left, all) =
                (right, Some(all.map_or(holds, |all| self.dag.binary(Op::Min, all, holds))));
        }
        Ok(all.unwrap_or(ZERO))
    }

    /// A layer of ids, and the id that a text names in it.
    fn with_label(&mut self, layer: Term, label: Term) -> Outcome<(NodeId, NodeId)> {
        let (ids, name) = (self.value(layer)?, label.text().unwrap_or_default());
        let found = match self.dag.node(ids) {
            Node::Input(plane, _) => self.vocabulary.layer_on(plane),
            _ => None,
        };
        let Some(found) = found.filter(|it| !it.labels.is_empty()) else {
            let named = self.vocabulary.layers.iter().filter(|it| !it.labels.is_empty());
            let help = format!(
                "only {} can",
                Vec::from_iter(named.map(|it| format!("`{}`", it.name))).join(", ")
            );
            return layer.fail("this cannot be compared with text", help);
        };
        match found.labels.iter().find(|it| it.1 == name) {
            Some((id, _)) => Ok((ids, self.dag.number((*id).into()))),
            None => {
                let help = suggest(name, &Vec::from_iter(found.labels.iter().map(|it| &*it.1)));
                label
                    .resolved()
                    .fail(format!("this world has no {} `{}`", found.name, shorten(name)), help)
            }
        }
    }

    fn call(&mut self, term: Term, call: &Call) -> Outcome<NodeId> {
        let Some(function) = function(&call.name.text) else {
            return self.own_function(term, call);
        };
        let bound = function.bind(call).map_err(|fault| term.failure(fault))?;
        let arguments: Vec<Option<Term>> =
            bound.iter().map(|it| it.map(|it| term.beside(it))).collect();
        if let (Builtin::Curve, [Some(value), Some(points)]) = (function.builtin, &arguments[..]) {
            return self.curve(*value, points.resolved());
        }
        if function.builtin.is_source() {
            let settings = Settings { written: self.written, budget: self.budget };
            return SourceCall {
                function,
                arguments: &arguments,
                owner: &self.owner.part,
                settings,
            }
            .lower(self.dag);
        }
        let mut values = Vec::new();
        for argument in arguments.into_iter().flatten() {
            values.push(self.value(argument)?);
        }
        Ok(self.dag.call(function.builtin, &values).expect("the others are lowered above"))
    }

    fn own_function(&mut self, term: Term, call: &Call) -> Outcome<NodeId> {
        let formula = self.written.function(&call.name.text).expect("its name has been checked");
        let names: Vec<&str> = formula.arguments.iter().map(String::as_str).collect();
        let bound = bind(call, &names, names.len(), false).map_err(|fault| term.failure(fault))?;
        let argument = |expr| Argument { term: term.beside(expr), value: OnceCell::new() };
        let scope =
            Scope { formula, arguments: bound.into_iter().flatten().map(argument).collect() };
        self.value(Term { expr: &formula.expr, scope: &scope })
    }

    fn curve(&mut self, value: Term, list: Term) -> Outcome<NodeId> {
        const FORM: &str = "write them as in `[[0, 0], [100, 0.5], [500, 1]]`";
        let items = match &list.expr.kind {
            ExprKind::List(items) if (2..=MAX_CURVE_POINTS).contains(&items.len()) => items,
            _ => {
                return list.fail(
                    format!("`points` must be a list of 2 to {MAX_CURVE_POINTS} points"),
                    FORM,
                );
            }
        };
        let (value, mut points) = (self.value(value)?, Vec::<[NodeId; 2]>::new());
        for item in items {
            let item = list.beside(item).resolved();
            let (ExprKind::List(_), [input, output]) = (&item.expr.kind, &item.expr.children()[..])
            else {
                return item.fail("a point must be a list of two values", FORM);
            };
            let point = [self.value(item.beside(input))?, self.value(item.beside(output))?];
            let before = points.last().and_then(|it| self.dag.constant_of(it[0]));
            if self
                .dag
                .constant_of(point[0])
                .is_none_or(|it| before.is_some_and(|before| it < before))
            {
                let message =
                    "a point's first value must be a fixed number, no less than the one before";
                return item.beside(input).fail(message, FORM);
            }
            points.push(point);
        }
        Ok(self.dag.curve(value, &points))
    }
}
