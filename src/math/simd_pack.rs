//! Several SIMD vectors that are worked on as one.
//!
//! Noise is a long chain of multiplications. With one vector the processor would mostly wait for the last result.

use super::simd_lane::Lane;
use fearless_simd::prelude::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

/// The most lanes that one vector has.
pub const MAX_LANES: usize = 16;

/// `N` of the processor's widest vectors of 32-bit lanes. All its arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Pack<S: Simd, const N: usize>(pub [S::i32s; N]);

/// A pack whose every vector is `$value`, with the named packs standing for their vectors.
macro_rules! each {
    ($first:ident = $from:expr $(, $other:ident)* => $value:expr) => {{
        let mut result = $from;
        for n in 0..N {
            let $first = result.0[n];
            $(let $other = $other.0[n];)*
            result.0[n] = $value;
        }
        result
    }};
}

macro_rules! operators {
    ($($trait:ident $method:ident $operand:ty),*) => {$(
        impl<S: Simd, const N: usize> $trait<$operand> for Pack<S, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $operand) -> Self {
                each!(own = self => own.$method(other))
            }
        }
    )*};
    ($($trait:ident $method:ident),*) => {$(
        operators!($trait $method i32);

        impl<S: Simd, const N: usize> $trait for Pack<S, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each!(own = self, other => own.$method(other))
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor, BitXor bitxor);
operators!(Shl shl u32, Shr shr u32);

impl<S: Simd, const N: usize> Pack<S, N> {
    #[inline(always)]
    pub fn splat(simd: S, value: i32) -> Self {
        Self([S::i32s::splat(simd, value); N])
    }

    /// Like `read`, with zeros past the end of the list.
    #[inline(always)]
    pub fn read_some(self, words: &[i32], at: usize) -> Self {
        if at + Self::WIDTH <= words.len() {
            return self.read(words, at);
        }
        let mut padded = [[0; MAX_LANES]; N];
        padded.as_flattened_mut()[..words.len() - at].copy_from_slice(&words[at..]);
        self.read(padded.as_flattened(), 0)
    }

    /// Like `write`, but only up to the end of the list.
    #[inline(always)]
    pub fn write_some(self, words: &mut [i32], at: usize) {
        if at + Self::WIDTH <= words.len() {
            return self.write(words, at);
        }
        let (mut padded, rest) = ([[0; MAX_LANES]; N], &mut words[at..]);
        self.write(padded.as_flattened_mut(), 0);
        rest.copy_from_slice(&padded.as_flattened()[..rest.len()]);
    }

    /// The largest power of two that a positive number under 2^15 can be multiplied by, and stay so.
    #[inline(always)]
    pub fn headroom(self) -> Self {
        const EXPONENT: i32 = 0x7F80_0000;
        let exponents = each!(own = self => own.to_float::<S::f32s>().bitcast()) & EXPONENT;
        let inverse = self.constant((2 * 127 + 14) << 23) - exponents;
        each!(own = inverse => own.bitcast::<S::f32s>().to_int())
    }

    #[inline(always)]
    pub fn as_halves(self) -> Halves<S, N> {
        Halves(self)
    }
}

impl<S: Simd, const N: usize> Lane for Pack<S, N> {
    const WIDTH: usize = N * S::i32s::LEN;

    #[inline(always)]
    fn read(mut self, words: &[i32], at: usize) -> Self {
        let (words, lanes) = (&words[at..at + Self::WIDTH], S::i32s::LEN);
        for n in 0..N {
            self.0[n] = S::i32s::from_slice(self.0[0].token(), &words[n * lanes..][..lanes]);
        }
        self
    }

    #[inline(always)]
    fn constant(self, value: i32) -> Self {
        Self::splat(self.0[0].token(), value)
    }

    #[inline(always)]
    fn write(self, words: &mut [i32], at: usize) {
        let (words, lanes) = (&mut words[at..at + Self::WIDTH], S::i32s::LEN);
        for n in 0..N {
            self.0[n].store_slice(&mut words[n * lanes..][..lanes]);
        }
    }

    #[inline(always)]
    fn min_with(self, other: Self) -> Self {
        each!(own = self, other => own.min(other))
    }

    #[inline(always)]
    fn max_with(self, other: Self) -> Self {
        each!(own = self, other => own.max(other))
    }

    #[inline(always)]
    fn size(self) -> Self {
        each!(own = self => own.abs())
    }

    #[inline(always)]
    fn is_under(self, other: Self) -> Self {
        let (yes, no) = (self.constant(-1), self.constant(0));
        each!(own = self, other, yes, no => own.simd_lt(other).select(yes, no))
    }

    #[inline(always)]
    fn is(self, value: i32) -> Self {
        let (yes, no) = (self.constant(-1), self.constant(0));
        each!(own = self, yes, no => own.simd_eq(value).select(yes, no))
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        each!(own = self, yes, no => own.simd_lt(0).select(yes, no))
    }

    #[inline(always)]
    fn holds_everywhere(self) -> bool {
        let mut all = self.0[0];
        for n in 1..N {
            all &= self.0[n];
        }
        all.simd_lt(0).all_true()
    }

    #[inline(always)]
    fn wrapping_times(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn unsigned_down(self, bits: u32) -> Self {
        each!(own = self => (own.cast_unsigned() >> bits).cast_signed())
    }

    #[inline(always)]
    fn down(self, bits: Self) -> Self {
        each!(own = self, bits => own >> bits)
    }

    // Floats only make a guess that is off by at most one, and integers then mend it.
    #[inline(always)]
    fn root(self) -> Self {
        let guess = each!(own = self => own.to_float::<S::f32s>().sqrt().to_int());
        let guess = guess + (self - guess * guess).is_under(self.constant(0));
        guess - (guess + guess).is_under(self - guess * guess)
    }

    #[inline(always)]
    fn over(self, divisor: Self, bits: u32) -> Self {
        let factor = (1 << bits) as f32;
        let guess = each!(own = self, divisor => {
            (own.to_float::<S::f32s>() * factor / divisor.to_float::<S::f32s>()).to_int()
        });
        let rest = (self << bits) - guess * divisor;
        guess + rest.is_under(self.constant(0)) - (divisor - 1).is_under(rest)
    }
}

/// Two signed 16-bit numbers in each lane.
#[derive(Clone, Copy)]
pub struct Halves<S: Simd, const N: usize>(pub Pack<S, N>);

/// Like `each`, on vectors of 16-bit lanes.
macro_rules! each_half {
    ($first:ident = $from:expr $(, $other:ident)* => $value:expr) => {{
        $(let $other = $other.0;)*
        Halves(each!($first = $from.0 $(, $other)* => {
            let $first: S::i16s = $first.bitcast();
            $(let $other: S::i16s = $other.bitcast();)*
            $value.bitcast()
        }))
    }};
}

impl<S: Simd, const N: usize> Halves<S, N> {
    #[inline(always)]
    pub fn of(low: Pack<S, N>, high: Pack<S, N>) -> Self {
        Self((low & 0xFFFF) | (high << 16))
    }

    #[inline(always)]
    pub fn constant(self, low: i32, high: i32) -> Self {
        Self(self.0.constant(low & 0xFFFF | high << 16))
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        each_half!(own = self, other => own + other)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        each_half!(own = self, other => own - other)
    }

    /// The sum, held within ±32,767.
    #[inline(always)]
    pub fn bounded_plus(self, other: Self) -> Self {
        each_half!(own = self, other => own.saturating_add(other).max(-i16::MAX))
    }

    /// The low 16 bits of each product.
    #[inline(always)]
    pub fn low_product(self, other: Self) -> Self {
        each_half!(own = self, other => own * other)
    }

    /// The high 16 bits of each product.
    #[inline(always)]
    pub fn high_product(self, other: Self) -> Self {
        each_half!(own = self, other => high_product::<S>(own, other))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Pack<S, N> {
        each_half!(own = self, other => own.pairwise_dot_product(other)).0
    }

    #[inline(always)]
    pub fn size(self) -> Self {
        each_half!(own = self => own.abs())
    }

    #[inline(always)]
    pub fn down(self, bits: u32) -> Self {
        each_half!(own = self => own >> bits)
    }

    #[inline(always)]
    pub fn unsigned_down(self, bits: u32) -> Self {
        each_half!(own = self => own.cast_unsigned() >> bits)
    }

    /// Takes its low half from half `LOW`, and its high half from half `HIGH`.
    #[inline(always)]
    pub fn pick<const LOW: u8, const HIGH: u8>(self) -> Self {
        let mut bytes = [0; 4 * MAX_LANES];
        for (index, byte) in (0_u8..).zip(&mut bytes) {
            *byte = (index & 13) + 2 * if index & 2 == 0 { LOW } else { HIGH };
        }
        let order = S::u8s::from_slice(self.0.0[0].token(), &bytes[..S::u8s::LEN]);
        each_half!(own = self => own.bitcast::<S::u8s>().swizzle_dyn_within_blocks(order))
    }
}

/// The portable form widens and narrows around the one instruction that does this.
#[inline(always)]
fn high_product<S: Simd>(left: S::i16s, right: S::i16s) -> S::i16s {
    #[cfg(target_arch = "x86_64")]
    {
        let (simd, left, right) = (left.token(), left.as_slice(), right.as_slice());
        if let Some(avx512) = simd.level().as_avx512() {
            return S::i16s::from_slice(simd, &x86::high_product_512(avx512, left, right));
        } else if let Some(avx2) = simd.level().as_avx2() {
            return S::i16s::from_slice(simd, &x86::high_product_256(avx2, left, right));
        }
    }
    let (first, second) = left.widening_mul(right);
    (first >> 16).relaxed_narrow(second >> 16)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use fearless_simd::{i16x16, i16x32, prelude::*};
    use std::arch::x86_64::{_mm256_mulhi_epi16, _mm512_mulhi_epi16};

    macro_rules! high_product {
        ($name:ident, $level:ident, $vector:ident, $lanes:literal, $instruction:ident) => {
            fearless_simd::kernel!(
                #[inline(always)]
                pub fn $name(simd: $level, left: &[i16], right: &[i16]) -> [i16; $lanes] {
                    let (left, right) =
                        ($vector::from_slice(simd, left), $vector::from_slice(simd, right));
                    $vector::simd_from(simd, $instruction(left.into(), right.into())).to_array()
                }
            );
        };
    }

    high_product!(high_product_256, Avx2, i16x16, 16, _mm256_mulhi_epi16);
    high_product!(high_product_512, Avx512, i16x32, 32, _mm512_mulhi_epi16);
}
