//! Stops a slider where the world would become invalid. Many limits depend on other keys, such as
//! a biome's density on the plot size, so it runs the kind's own checks.

use crate::kind::Kind;
use crate::schema::check::check;
use crate::schema::node::{Node, Origin, Value};
use crate::schema::{Field, Step, Type, problems::Problems};

/// Enough to come from any slider's end to three digits of its limit.
const MAX_HALVINGS: usize = 40;

pub fn range_of(ty: Type) -> [f64; 2] {
    match ty {
        Type::Integer(min, max) => [min as f64, max as f64],
        Type::Decimal(min, max) => [min, max],
        _ => [0.0; 2],
    }
}

/// The nearest value in the key's own range and steps.
pub fn allowed(field: &Field, number: f64) -> f64 {
    let [min, max] = range_of(field.ty);
    let number = match (field.step, field.ty) {
        (Step::Of(step), _) => (number / step).round() * step,
        (Step::Doubling, _) => number.max(1.0).log2().round().exp2(),
        (_, Type::Integer(..)) => number.round(),
        _ => number,
    };
    number.clamp(min, max)
}

pub fn three_digits(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

/// The first problem that a world would have with some numbers changed.
pub fn problem_with(kind: &Kind, world: &Node, changes: &[(&[String], f64)]) -> Option<String> {
    let (mut tree, mut problems) = (world.clone(), Problems::default());
    for (path, number) in changes {
        tree.set(path, Node::new(Value::number(*number), Origin::File(0..0))).ok()?;
    }
    check(&mut tree, &Type::Table(kind.keys), "", &mut problems);
    (kind.check)(&tree, &mut problems);
    problems.summaries().into_iter().next().map(|it| it.line)
}

/// How far a number can go toward `wanted`, and the problem that stops it short.
/// A world that is already broken stops nothing, so that a slider can mend it.
pub fn furthest_legal(
    kind: &Kind,
    world: &Node,
    (path, field): (&[String], &Field),
    wanted: f64,
) -> (f64, Option<String>) {
    let problem_at = |number: f64| problem_with(kind, world, &[(path, number)]);
    let (mut legal, mut illegal) = (world.at(path).decimal(), wanted);
    let Some(mut problem) = problem_at(wanted).filter(|_| problem_at(legal).is_none()) else {
        return (wanted, None);
    };
    for _ in 0..MAX_HALVINGS {
        let middle = allowed(field, three_digits(legal.midpoint(illegal)));
        let is_between = (middle - legal) * (illegal - middle) > 1e-12;
        match is_between.then(|| problem_at(middle)) {
            None => break,
            Some(None) => legal = middle,
            Some(Some(found)) => (illegal, problem) = (middle, found),
        }
    }
    (legal, Some(problem))
}
