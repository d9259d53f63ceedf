//! The operations that formulas are made of. This file defines them; `shaders/formula` has the twins.
//!
//! A value is Q16.16 within ±[`MAX`]. A result that would lie further out stops there.

use crate::math::fixed::ONE;
use crate::math::hash::below as multiply_high;

pub const MAX: i32 = i32::MAX;
/// The fraction bits of what [`Op::Log2`] gives and [`Op::Exp2`] takes.
pub const LOG_BITS: u32 = 26;
/// `ln(2)^k / k!` in 2^-30, the highest power first.
const EXP_TERMS: [u32; 10] = [
    109,
    1419,
    16377,
    165_394,
    1_431_680,
    10_327_387,
    59_597_083,
    257_941_248,
    744_261_118,
    1 << 30,
];
/// `(π/2)^k / k!` for odd `k`, likewise.
const SINE_TERMS: [u32; 5] = [172_272, 5_026_995, 85_569_306, 693_598_668, 1_686_629_713];
const TURNS_PER_RADIAN: u64 = 683_565_276;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    /// The second operand where the first is above zero, and otherwise the third.
    Select,
    Abs,
    Floor,
    Divide,
    /// From zero up to the size of the second operand.
    Modulo,
    /// The first operand, rounded down to a multiple of the second.
    Terrace,
    Root,
    Hypot,
    Log2,
    Exp2,
    Sine,
}

impl Op {
    pub fn operands(self) -> usize {
        match self {
            Self::Abs | Self::Floor | Self::Root | Self::Log2 | Self::Exp2 | Self::Sine => 1,
            Self::Select => 3,
            _ => 2,
        }
    }

    #[inline(always)]
    pub fn apply(self, [a, b, c]: [i32; 3]) -> i32 {
        match self {
            Self::Add => a.saturating_add(b).max(-MAX),
            Self::Subtract => a.saturating_sub(b).max(-MAX),
            Self::Multiply => multiply(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => truth(a < b),
            Self::AtMost => truth(a <= b),
            Self::Equal => truth(a == b),
            Self::Select if a > 0 => b,
            Self::Select => c,
            Self::Abs => a.wrapping_abs(),
            Self::Floor => (a & -ONE).max(-MAX),
            Self::Divide => divide(a, b),
            Self::Modulo => modulo(a, b),
            Self::Terrace => a.saturating_sub(modulo(a, b)).max(-MAX),
            Self::Root => root((a.max(0) as u64) << 16),
            Self::Hypot => root(square(a) + square(b)),
            Self::Log2 => log2(a),
            Self::Exp2 => exp2(a),
            Self::Sine => sine(a),
        }
    }
}

#[inline(always)]
pub fn saturate(wide: i64) -> i32 {
    wide.clamp((-MAX).into(), MAX.into()) as i32
}

/// The nearest value to a decimal.
pub fn value_of(number: f64) -> i32 {
    saturate((number * f64::from(ONE)).round() as i64)
}

#[inline(always)]
fn truth(holds: bool) -> i32 {
    i32::from(holds) * ONE
}

/// Rounds to the nearest.
#[inline(always)]
pub fn multiply(a: i32, b: i32) -> i32 {
    saturate((i64::from(a) * i64::from(b)).wrapping_add(1 << 15) >> 16)
}

/// Rounds toward zero. Dividing by zero saturates, except that 0 / 0 is 0.
pub fn divide(a: i32, b: i32) -> i32 {
    (i64::from(a) << 16).checked_div(b.into()).map_or(a.signum() * MAX, saturate)
}

fn modulo(a: i32, b: i32) -> i32 {
    a.checked_rem_euclid(b).unwrap_or(0)
}

#[inline(always)]
pub fn square(a: i32) -> u64 {
    u64::from(a.unsigned_abs()).wrapping_mul(a.unsigned_abs().into())
}

fn root(square: u64) -> i32 {
    saturate(square.isqrt() as i64)
}

/// Each squaring gives one bit. Zero and less count as the smallest value above zero.
#[inline(always)]
fn log2(a: i32) -> i32 {
    let zeros = a.max(1).leading_zeros();
    let (mut rest, mut log) = ((a.max(1) as u32) << zeros, 15 - zeros as i32);
    for _ in 0..LOG_BITS {
        let squared = multiply_high(rest, rest);
        let bit = squared >> 31;
        (rest, log) = (squared << (1 - bit), 2 * log + bit as i32);
    }
    log
}

#[inline(always)]
fn exp2(exponent: i32) -> i32 {
    let (whole, fraction) = (exponent >> LOG_BITS, (exponent as u32) << (32 - LOG_BITS));
    let power = EXP_TERMS.iter().fold(0, |sum, term| term + multiply_high(sum, fraction));
    match whole {
        15.. => MAX,
        ..-17 => 0,
        _ => ((((power << 1) >> (14 - whole)) + 1) >> 1) as i32,
    }
}

#[inline(always)]
fn sine(radians: i32) -> i32 {
    let turn = ((u64::from(radians.unsigned_abs()) * TURNS_PER_RADIAN) >> 16) as u32;
    let quarter = ((turn << 1) as i32).unsigned_abs();
    let square = multiply_high(quarter, quarter);
    let sum = SINE_TERMS.iter().fold(0, |sum, term| term - (multiply_high(sum, square) << 2));
    let size = (((multiply_high(sum, quarter) + (1 << 12)) >> 13) as i32).min(ONE);
    if (radians < 0) == (turn >> 31 == 1) { size } else { -size }
}
