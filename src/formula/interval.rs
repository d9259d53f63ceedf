//! Interval arithmetic: bounds on what an operation gives, from bounds on its operands.

use super::arithmetic::{MAX, Op, saturate};
use crate::math::fixed::ONE;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub min: i32,
    pub max: i32,
}

impl Interval {
    pub const ANY: Self = Self::new(-MAX, MAX);

    pub const fn new(min: i32, max: i32) -> Self {
        Self { min, max }
    }

    pub const fn only(value: i32) -> Self {
        Self::new(value, value)
    }

    pub fn constant(self) -> Option<i32> {
        (self.min == self.max).then_some(self.min)
    }

    pub fn saturates(self) -> bool {
        self.min == -MAX || self.max == MAX
    }

    fn joined(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    fn abs(self) -> Self {
        Self::new(self.min.max(-self.max).max(0), self.max.max(-self.min))
    }
}

/// The operand that an operation surely passes on, if there is one.
pub fn chosen(op: Op, [a, b, _]: [Interval; 3]) -> Option<usize> {
    let (first, second) = match op {
        Op::Min => (a.max <= b.min, b.max <= a.min),
        Op::Max => (a.min >= b.max, b.min >= a.max),
        Op::Select if a.min > 0 => return Some(1),
        Op::Select if a.max <= 0 => return Some(2),
        _ => return None,
    };
    first.then_some(0).or(second.then_some(1))
}

/// `is_square` says that the first two operands are one value.
pub fn of(op: Op, operands: [Interval; 3], is_square: bool) -> Interval {
    let [a, b, c] = operands;
    if operands[..op.operands()].iter().all(|it| it.min == it.max) {
        return Interval::only(op.apply([a.min, b.min, c.min]));
    }
    // For an operation that never turns back in either operand.
    let corners = |a: Interval, b: Interval| {
        let at = |a: i32, b: i32| Interval::only(op.apply([a, b, 0]));
        at(a.min, b.min).joined(at(a.min, b.max)).joined(at(a.max, b.min)).joined(at(a.max, b.max))
    };
    match op {
        Op::Multiply if is_square => corners(a.abs(), a.abs()),
        Op::Add | Op::Subtract | Op::Multiply | Op::Min | Op::Max => corners(a, b),
        Op::Less | Op::AtMost | Op::Floor | Op::Root | Op::Log2 | Op::Exp2 => corners(a, b),
        Op::Equal if a.max < b.min || b.max < a.min => Interval::only(0),
        Op::Equal => Interval::new(0, ONE),
        Op::Select => chosen(op, operands).map_or(b.joined(c), |index| operands[index]),
        Op::Abs => a.abs(),
        Op::Divide if b.min >= 0 || b.max < 0 || a.constant() == Some(0) => corners(a, b),
        Op::Divide => Interval::ANY,
        Op::Modulo => Interval::new(0, (b.abs().max - 1).max(0)),
        Op::Terrace if b.constant().is_some() => corners(a, b),
        Op::Terrace => Interval::new(saturate(i64::from(a.min) - i64::from(b.abs().max)), a.max),
        Op::Hypot => corners(a.abs(), b.abs()),
        Op::Sine => Interval::new(-ONE, ONE),
    }
}
