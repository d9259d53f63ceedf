//! Lets the rules of places that were written for a terrain world work in a flat one.

use super::written::{Role, Written};
use crate::formula::syntax::tree::{Expr, ExprKind, Operator};
use crate::formula::vocabulary::Vocabulary;

pub const WARNING: &str =
    "has conditions on `height` or `slope`, which are left out since this world has no relief";

/// Takes the comparisons that read `height` or `slope` out of each place's `when`, if nothing has those names.
pub fn leave_out(written: &mut Written, vocabulary: &Vocabulary) {
    let is_known = |name: &str| {
        vocabulary.layer(name).is_some()
            || written.parameter(name).is_some()
            || written.field_names.iter().any(|it| it == name)
    };
    let missing: Vec<&str> =
        ["height", "slope"].into_iter().filter(|name| !is_known(name)).collect();
    for formula in &mut written.formulas {
        if formula.role == Role::Place
            && formula.path[2] == "when"
            && reads(&formula.expr, &missing)
        {
            let always =
                Expr { kind: ExprKind::Name("true".into()), span: formula.expr.span.clone() };
            (formula.expr, formula.has_lost_relief) =
                (without(&formula.expr, &missing).unwrap_or(always), true);
        }
    }
}

fn reads(expr: &Expr, names: &[&str]) -> bool {
    expr.walk().any(|it| matches!(&it.kind, ExprKind::Name(name) if names.contains(&&**name)))
}

/// `None` if nothing is left.
fn without(expr: &Expr, names: &[&str]) -> Option<Expr> {
    let kind = match &expr.kind {
        ExprKind::Not(inner) => ExprKind::Not(without(inner, names)?.into()),
        ExprKind::Chain(_, rest) => match rest.first().map(|it| it.0) {
            Some(operator @ (Operator::And | Operator::Or)) => {
                let mut kept = expr.children().into_iter().filter_map(|it| without(it, names));
                let (first, rest) = (kept.next()?, Vec::from_iter(kept.map(|it| (operator, it))));
                if rest.is_empty() { first.kind } else { ExprKind::Chain(first.into(), rest) }
            }
            Some(operator)
                if operator.precedence() == Operator::COMPARING && reads(expr, names) =>
            {
                return None;
            }
            _ => expr.kind.clone(),
        },
        other => other.clone(),
    };
    Some(Expr { kind, span: expr.span.clone() })
}
