//! A trait over `i32` and packs of SIMD vectors, so that a kernel is written once for both.

use super::fixed::UNIT;
use super::hash::{MIX_A, MIX_B};
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

/// A comparison gives all ones where it holds, and zero elsewhere.
pub trait Lane:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<i32, Output = Self>
    + Sub<i32, Output = Self>
    + Mul<i32, Output = Self>
    + BitAnd<i32, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const WIDTH: usize;

    /// `self` only selects the instruction set, here and in `constant`.
    fn read(self, words: &[i32], at: usize) -> Self;
    fn constant(self, value: i32) -> Self;
    fn write(self, words: &mut [i32], at: usize);
    fn min_with(self, other: Self) -> Self;
    fn max_with(self, other: Self) -> Self;
    fn is_under(self, other: Self) -> Self;
    fn is(self, value: i32) -> Self;

    /// `yes` where this comparison holds, and `no` elsewhere.
    fn choose(self, yes: Self, no: Self) -> Self;
    /// Whether this comparison holds in every lane.
    fn holds_everywhere(self) -> bool;
    /// The absolute value.
    fn size(self) -> Self;
    fn wrapping_times(self, other: Self) -> Self;
    fn unsigned_down(self, bits: u32) -> Self;
    fn down(self, bits: Self) -> Self;
    /// The square root of a number that is not negative, rounded down.
    fn root(self) -> Self;
    /// A quotient with `bits` more places, rounded down. Neither number is negative, and the result is under 2^22.
    fn over(self, divisor: Self, bits: u32) -> Self;

    #[inline(always)]
    fn at_least(self, min: i32) -> Self {
        self.max_with(self.constant(min))
    }

    #[inline(always)]
    fn at_most(self, max: i32) -> Self {
        self.min_with(self.constant(max))
    }

    #[inline(always)]
    fn within(self, min: i32, max: i32) -> Self {
        self.at_least(min).at_most(max)
    }

    /// What [`join`](super::hash::join) does to two halves once they are combined.
    #[inline(always)]
    fn scrambled(self) -> Self {
        let value = self.wrapping_times(self.constant(MIX_A as i32));
        let value = (value ^ value.unsigned_down(15)).wrapping_times(self.constant(MIX_B as i32));
        value ^ value.unsigned_down(15)
    }

    /// As [`times`](super::curves::times).
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        (self * other) >> 15
    }

    /// As [`ease`](super::curves::ease).
    #[inline(always)]
    fn eased(self) -> Self {
        let t = self.within(0, UNIT);
        t.times(t).times(self.constant(3 * UNIT) - t - t)
    }

    /// As [`decay`](super::curves::decay).
    #[inline(always)]
    fn decayed(self) -> Self {
        let halvings = self.within(0, 16 * UNIT);
        let (part, mut sum) = (halvings & (UNIT - 1), self.constant(1294));
        for term in [7571, 22661, UNIT] {
            sum = self.constant(term) - part.times(sum);
        }
        sum.down(halvings >> 15)
    }

    /// As [`scale`](super::curves::scale).
    #[inline(always)]
    fn scaled(self, share: Self) -> Self {
        (self >> 15) * share + (((self & 0x7FFF) * share) >> 15)
    }
}

impl Lane for i32 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn read(self, words: &[i32], at: usize) -> Self {
        words[at]
    }

    #[inline(always)]
    fn constant(self, value: i32) -> Self {
        value
    }

    #[inline(always)]
    fn write(self, words: &mut [i32], at: usize) {
        words[at] = self;
    }

    #[inline(always)]
    fn min_with(self, other: Self) -> Self {
        Ord::min(self, other)
    }

    #[inline(always)]
    fn max_with(self, other: Self) -> Self {
        Ord::max(self, other)
    }

    #[inline(always)]
    fn is_under(self, other: Self) -> Self {
        -Self::from(self < other)
    }

    #[inline(always)]
    fn is(self, value: i32) -> Self {
        -Self::from(self == value)
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        if self < 0 { yes } else { no }
    }

    #[inline(always)]
    fn holds_everywhere(self) -> bool {
        self < 0
    }

    #[inline(always)]
    fn size(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn wrapping_times(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }

    #[inline(always)]
    fn unsigned_down(self, bits: u32) -> Self {
        (self as u32 >> bits) as Self
    }

    #[inline(always)]
    fn down(self, bits: Self) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn root(self) -> Self {
        // A double holds the root closely enough that it never rounds up to a whole number.
        f64::from(self).sqrt() as Self
    }

    #[inline(always)]
    fn over(self, divisor: Self, bits: u32) -> Self {
        ((i64::from(self) << bits) / i64::from(divisor)) as Self
    }
}
