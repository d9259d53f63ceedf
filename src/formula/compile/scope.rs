//! What names mean inside one formula or one call of a function, and the limits on expanding calls.

use super::written::Formula;
use crate::formula::dag::NodeId;
use crate::formula::syntax::tree::{Expr, ExprKind, Fault};
use std::cell::{Cell, OnceCell};
use std::ops::Range;

/// The most parts that a formula may have once its functions are written out.
const MAX_PARTS: u32 = 10_000;
const MAX_EXPANDED_DEPTH: u32 = 256;

/// A fault, with the key of the formula in whose text it lies.
pub struct Failure {
    pub path: Vec<String>,
    pub fault: Fault,
}

pub type Outcome<T> = Result<T, Box<Failure>>;

pub struct Scope<'a> {
    pub formula: &'a Formula,
    /// One for each of the formula's own.
    pub arguments: Vec<Argument<'a>>,
}

/// An argument stays an expression, since a function may use it as a value, a setting or a text.
pub struct Argument<'a> {
    pub term: Term<'a>,
    pub value: OnceCell<NodeId>,
}

/// An expression, with the scope in which it was written.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub expr: &'a Expr,
    pub scope: &'a Scope<'a>,
}

impl<'a> Term<'a> {
    pub fn beside(self, expr: &'a Expr) -> Self {
        Self { expr, ..self }
    }

    /// The argument that it names, if it does.
    pub fn argument(self) -> Option<&'a Argument<'a>> {
        let ExprKind::Name(name) = &self.expr.kind else { return None };
        self.scope.arguments.get(self.scope.formula.arguments.iter().position(|it| it == name)?)
    }

    /// Itself, or what the caller gave if it names an argument.
    pub fn resolved(mut self) -> Self {
        while let Some(argument) = self.argument() {
            self = argument.term;
        }
        self
    }

    pub fn text(self) -> Option<&'a str> {
        if let ExprKind::Text(text) = &self.resolved().expr.kind { Some(text) } else { None }
    }

    pub fn fail<T>(self, message: impl Into<String>, help: impl Into<String>) -> Outcome<T> {
        Err(self.failure(Fault::new(self.span(), message, help)))
    }

    pub fn failure(self, fault: Fault) -> Box<Failure> {
        Box::new(Failure { path: self.scope.formula.path.clone(), fault })
    }

    pub fn span(self) -> &'a Range<usize> {
        &self.expr.span
    }
}

/// Keeps functions that call others many times from taking long, or from overflowing the stack.
#[derive(Default)]
pub struct Budget {
    parts: Cell<u32>,
    depth: Cell<u32>,
}

impl Budget {
    /// Counts one part, until the matching [`Budget::leave`].
    pub fn enter(&self, term: Term) -> Outcome<()> {
        self.parts.set(self.parts.get() + 1);
        self.depth.set(self.depth.get() + 1);
        let excess = match (self.parts.get() > MAX_PARTS, self.depth.get() > MAX_EXPANDED_DEPTH) {
            (true, _) => format!("has more than {MAX_PARTS} parts"),
            (_, true) => format!("is nested more than {MAX_EXPANDED_DEPTH} deep"),
            _ => return Ok(()),
        };
        term.fail(
            format!("with its functions written out, a formula {excess}"),
            "call fewer functions",
        )
    }

    pub fn leave(&self) {
        self.depth.set(self.depth.get() - 1);
    }
}
