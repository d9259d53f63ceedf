//! A trait over `i32` and a SIMD vector of eight, so that a stencil is written once for both.

use fearless_simd::{i32x8, prelude::*};
use std::ops::{Add, BitAnd, BitOr, Mul, Shl, Shr, Sub};

/// A comparison gives all ones where it holds, and zero elsewhere.
pub trait Lane:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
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
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        no + ((yes - no) & self)
    }

    #[inline(always)]
    fn within(self, min: i32, max: i32) -> Self {
        self.max_with(self.constant(min)).min_with(self.constant(max))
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
}

impl<S: Simd> Lane for i32x8<S> {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn read(self, words: &[i32], at: usize) -> Self {
        Self::from_slice(self.simd, &words[at..at + 8])
    }

    #[inline(always)]
    fn constant(self, value: i32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn write(self, words: &mut [i32], at: usize) {
        self.store_slice(&mut words[at..at + 8]);
    }

    #[inline(always)]
    fn min_with(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn max_with(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn is_under(self, other: Self) -> Self {
        self.simd_lt(other).select(self.constant(-1), self.constant(0))
    }

    #[inline(always)]
    fn is(self, value: i32) -> Self {
        self.simd_eq(value).select(self.constant(-1), self.constant(0))
    }
}
