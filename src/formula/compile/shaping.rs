//! The functions of values, built from the few operations that evaluators know.

use crate::formula::arithmetic::{LOG_BITS, Op};
use crate::formula::dag::{Dag, NodeId, ZERO};
use crate::formula::syntax::functions::Builtin;
use crate::math::fixed::ONE;
use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_E};

/// How much larger a logarithm is stored than a value.
pub const LOG_SCALE: f64 = (1 << (LOG_BITS - 16)) as f64;
/// A fixed whole power up to this is made by multiplying.
const MAX_WHOLE_POWER: i32 = 64;

impl Dag {
    /// `None` for a function that takes more than values.
    pub fn call(&mut self, builtin: Builtin, values: &[NodeId]) -> Option<NodeId> {
        let [a, b, c, d] = std::array::from_fn(|index| values.get(index).copied().unwrap_or(ZERO));
        let mut fold = |op: Op| values[1..].iter().fold(a, |all, it| self.binary(op, all, *it));
        Some(match builtin {
            Builtin::Min => fold(Op::Min),
            Builtin::Max => fold(Op::Max),
            Builtin::Clamp => self.clamp(a, b, c),
            Builtin::Abs => self.unary(Op::Abs, a),
            Builtin::Floor => self.unary(Op::Floor, a),
            Builtin::Mod => self.binary(Op::Modulo, a, b),
            Builtin::Sqrt => self.unary(Op::Root, a),
            Builtin::Pow => self.power(a, b),
            Builtin::Exp => {
                let exponent = self.with(Op::Multiply, a, LOG2_E * LOG_SCALE);
                self.unary(Op::Exp2, exponent)
            }
            Builtin::Log => {
                let log = self.unary(Op::Log2, a);
                self.with(Op::Divide, log, LOG_SCALE / LN_2)
            }
            Builtin::Sin => self.unary(Op::Sine, a),
            Builtin::Cos => {
                let size = self.unary(Op::Abs, a);
                let turned = self.with(Op::Subtract, size, 3.0 * FRAC_PI_2);
                self.unary(Op::Sine, turned)
            }
            Builtin::If => self.select(a, b, c),
            Builtin::Mix => self.mix(a, b, c),
            Builtin::Ramp => self.ramp(a, b, c),
            Builtin::Smoothstep => self.smoothstep(a, b, c),
            Builtin::Band => self.band(a, [b, c], d),
            Builtin::Terrace => self.binary(Op::Terrace, a, b),
            _ => return None,
        })
    }

    /// `points` rise in their first value.
    pub fn curve(&mut self, value: NodeId, points: &[[NodeId; 2]]) -> NodeId {
        points.windows(2).fold(points[0][1], |before, pair| {
            let ([from, low], [to, high]) = (pair[0], pair[1]);
            let (share, is_past) = (self.ramp(value, from, to), self.binary(Op::Less, from, value));
            let along = self.mix(low, high, share);
            self.select(is_past, along, before)
        })
    }

    fn ramp(&mut self, value: NodeId, from: NodeId, to: NodeId) -> NodeId {
        let (gone, whole) =
            (self.binary(Op::Subtract, value, from), self.binary(Op::Subtract, to, from));
        let (share, one) = (self.binary(Op::Divide, gone, whole), self.constant(ONE));
        self.clamp(share, ZERO, one)
    }

    fn smoothstep(&mut self, value: NodeId, from: NodeId, to: NodeId) -> NodeId {
        let share = self.ramp(value, from, to);
        let (square, falling) =
            (self.binary(Op::Multiply, share, share), self.with(Op::Multiply, share, -2.0));
        let factor = self.with(Op::Add, falling, 3.0);
        let eased = self.binary(Op::Multiply, square, factor);
        self.with(Op::Min, eased, 1.0)
    }

    fn band(&mut self, value: NodeId, [low, high]: [NodeId; 2], edge: NodeId) -> NodeId {
        let (under, over) =
            (self.binary(Op::Subtract, low, value), self.binary(Op::Subtract, value, high));
        let (outside, edge) = (self.binary(Op::Max, under, over), self.binary(Op::Max, edge, ZERO));
        let (fallen, one) = (self.ramp(outside, ZERO, edge), self.constant(ONE));
        self.binary(Op::Subtract, one, fallen)
    }

    /// Both forms are exact at 0 and at 1. The first has tighter bounds, and the second lets an
    /// area skip the side that has no weight there.
    fn mix(&mut self, a: NodeId, b: NodeId, share: NodeId) -> NodeId {
        let ends = self.constant_of(a).zip(self.constant_of(b));
        if let Some(rise) = ends.and_then(|(a, b)| b.checked_sub(a)).filter(|it| *it > i32::MIN) {
            let rise = self.constant(rise);
            let risen = self.binary(Op::Multiply, rise, share);
            return self.binary(Op::Add, a, risen);
        }
        let one = self.constant(ONE);
        let rest = self.binary(Op::Subtract, one, share);
        let parts = (self.binary(Op::Multiply, a, rest), self.binary(Op::Multiply, b, share));
        self.binary(Op::Add, parts.0, parts.1)
    }

    fn power(&mut self, base: NodeId, exponent: NodeId) -> NodeId {
        let whole = self.constant_of(exponent).filter(|it| it % ONE == 0).map(|it| it / ONE);
        let Some(whole) = whole.filter(|it| it.abs() <= MAX_WHOLE_POWER) else {
            let log = self.unary(Op::Log2, base);
            let scaled = self.binary(Op::Multiply, log, exponent);
            let power = self.unary(Op::Exp2, scaled);
            return self.select(base, power, ZERO);
        };
        let one = self.constant(ONE);
        // A small power has few digits left, so it must not be divided by.
        let base = if whole < 0 { self.binary(Op::Divide, one, base) } else { base };
        let mut power = one;
        for bit in (0..=MAX_WHOLE_POWER.ilog2()).rev() {
            power = self.binary(Op::Multiply, power, power);
            if whole.abs() >> bit & 1 == 1 {
                power = self.binary(Op::Multiply, power, base);
            }
        }
        power
    }
}
