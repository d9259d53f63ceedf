//! Settings: the arguments of sources, such as a period or a coordinate.
//!
//! They are the same everywhere in a world, and are worked out on load, beyond the range of a value.

use super::scope::{Budget, Outcome, Term};
use super::written::Written;
use crate::formula::syntax::functions::CONSTANTS;
use crate::formula::syntax::tree::{ExprKind, Number, Operator};
use crate::math::coords::WORLD_LIMIT;
use std::fmt::Write;

/// A decimal holds every whole number up to here.
const EXACT: f64 = (1_u64 << 53) as f64;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub written: &'a Written,
    pub budget: &'a Budget,
}

impl Settings<'_> {
    /// The number of a parameter or of a constant such as `pi`.
    pub fn named(self, name: &str) -> Option<f64> {
        let constant = || CONSTANTS.iter().find(|it| it.0 == name).map(|it| it.1);
        self.written.parameter(name).map(|parameter| parameter.value).or_else(constant)
    }

    pub fn within(self, key: &str, term: Term, [min, max]: [f64; 2]) -> Outcome<f64> {
        let number = self.number(key, term)?.decimal();
        if (min..=max).contains(&number) {
            return Ok(number);
        }
        term.resolved().fail(format!("`{key}` must be from {min} to {max}, not {number}"), "")
    }

    pub fn coordinate(self, key: &str, term: Term) -> Outcome<i64> {
        let block = match self.number(key, term)? {
            Number::Whole(number) => i64::try_from(number).ok(),
            Number::Decimal(number) => (number.abs() < EXACT).then(|| number.round() as i64),
        };
        match block.filter(|block| (-WORLD_LIMIT..=WORLD_LIMIT).contains(block)) {
            Some(block) => Ok(block),
            None => term.resolved().fail(
                format!("`{key}` must be a block within ±{WORLD_LIMIT}"),
                "write a far block as a whole number, with no point or exponent",
            ),
        }
    }

    fn number(self, key: &str, term: Term) -> Outcome<Number> {
        self.budget.enter(term)?;
        let term = term.resolved();
        let number = match &term.expr.kind {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Name(name) => self.named(name).map(Number::Decimal),
            ExprKind::Negate(inner) => {
                combine(Operator::Subtract, Number::Whole(0), self.number(key, term.beside(inner))?)
            }
            ExprKind::Chain(first, rest) => {
                let mut total = Some(self.number(key, term.beside(first))?);
                for (operator, next) in rest {
                    let next = self.number(key, term.beside(next))?;
                    total = total.and_then(|total| combine(*operator, total, next));
                }
                total
            }
            _ => None,
        };
        self.budget.leave();
        let help = "make it of numbers and parameters, with `+ - * /`";
        number.map_or_else(
            || term.fail(format!("`{key}` must be one number for the whole world"), help),
            Ok,
        )
    }

    /// Appends a setting as it was written, without its spaces. A parameter appears by its name, so
    /// that a source keeps its key, and with it its pattern, while that is dragged.
    pub fn spell(self, term: Term, out: &mut String) -> Outcome<()> {
        self.budget.enter(term)?;
        let term = term.resolved();
        match &term.expr.kind {
            ExprKind::Number(Number::Whole(number)) => _ = write!(out, "{number}"),
            ExprKind::Number(Number::Decimal(number)) => _ = write!(out, "{number}"),
            ExprKind::Name(word) | ExprKind::Text(word) => out.push_str(word),
            ExprKind::Chain(first, rest) => {
                out.push('(');
                self.spell(term.beside(first), out)?;
                for (operator, next) in rest {
                    out.push_str(operator.sign());
                    self.spell(term.beside(next), out)?;
                }
                out.push(')');
            }
            ExprKind::Negate(inner) => {
                out.push('-');
                self.spell(term.beside(inner), out)?;
            }
            // No setting can be one of these.
            ExprKind::List(_) | ExprKind::Not(_) | ExprKind::Call(_) => {}
        }
        self.budget.leave();
        Ok(())
    }
}

/// `None` for an operator that settings lack.
fn combine(operator: Operator, a: Number, b: Number) -> Option<Number> {
    let (x, y) = (a.decimal(), b.decimal());
    let decimal = match operator {
        Operator::Add => x + y,
        Operator::Subtract => x - y,
        Operator::Multiply => x * y,
        Operator::Divide => x / y,
        _ => return None,
    };
    // A parameter is a decimal, and may be added to a far coordinate.
    let whole = |number: Number| match number {
        Number::Whole(number) => Some(number),
        Number::Decimal(it) if x.abs().max(y.abs()) >= EXACT => {
            (it.abs() < EXACT).then(|| it.round() as i128)
        }
        Number::Decimal(_) => None,
    };
    let exact = match (operator, whole(a).zip(whole(b)), (a, b)) {
        (Operator::Add, Some((a, b)), _) => a.checked_add(b),
        (Operator::Subtract, Some((a, b)), _) => a.checked_sub(b),
        (Operator::Multiply, _, (Number::Whole(a), Number::Whole(b))) => a.checked_mul(b),
        (_, _, (Number::Whole(a), Number::Whole(b))) if a.checked_rem(b) == Some(0) => Some(a / b),
        _ => None,
    };
    Some(exact.map_or(Number::Decimal(decimal), Number::Whole))
}
