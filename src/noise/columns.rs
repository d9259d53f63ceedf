//! Vectors of eight and of sixteen columns, with what the cellular kernels need of both.

use fearless_simd::{i16x16, i16x32, i32x8, i32x16, prelude::*, u16x16, u16x32};

/// The lanes of kernels that have only one width.
pub const LANES: usize = 8;

pub trait Columns: SimdInt<Self::Simd, Element = i32, Mask: Select<Self>> {
    type Simd: Simd;

    fn all(simd: Self::Simd, value: i32) -> Self;
    fn unsigned_down(self, bits: u32) -> Self;
    /// With two 16-bit numbers in each lane: from `from` to the point that lies this share of `span` beyond `corner`.
    fn squared_distance(self, span: Self, corner: Self, from: Self) -> Self;
    /// Holds both unsigned halves of each lane between those of two others.
    fn halves_within(self, low: Self, high: Self) -> Self;
}

macro_rules! columns {
    ($words:ident, $signed:ident, $unsigned:ident, $level:ident, $as_level:ident, $instruction:ident, $lanes:literal) => {
        impl<S: Simd> Columns for $words<S> {
            type Simd = S;

            #[inline(always)]
            fn all(simd: S, value: i32) -> Self {
                Self::splat(simd, value)
            }

            #[inline(always)]
            fn unsigned_down(self, bits: u32) -> Self {
                (self.cast_unsigned() >> bits).cast_signed()
            }

            #[inline(always)]
            fn squared_distance(self, span: Self, corner: Self, from: Self) -> Self {
                #[cfg(target_arch = "x86_64")]
                fearless_simd::kernel!(
                    #[inline(always)]
                    fn high_product(
                        simd: $level,
                        left: [u16; $lanes],
                        right: [u16; $lanes],
                    ) -> [u16; $lanes] {
                        let (left, right) =
                            ($unsigned::load_array(simd, left), $unsigned::load_array(simd, right));
                        $unsigned::simd_from(
                            simd,
                            std::arch::x86_64::$instruction(left.into(), right.into()),
                        )
                        .to_array()
                    }
                );
                let (share, span): ($unsigned<S>, $unsigned<S>) = (self.bitcast(), span.bitcast());
                let (first, second) = share.widening_mul(span);
                let site = (first >> 16).relaxed_narrow(second >> 16);
                // The portable form widens and narrows around the one instruction that does this.
                #[cfg(target_arch = "x86_64")]
                let site = match self.simd.level().$as_level() {
                    Some(level) => $unsigned::load_array(
                        self.simd,
                        high_product(level, share.to_array(), span.to_array()),
                    ),
                    None => site,
                };
                let offset = site.cast_signed()
                    + (corner.bitcast::<$signed<S>>() - from.bitcast::<$signed<S>>());
                offset.pairwise_dot_product(offset)
            }

            #[inline(always)]
            fn halves_within(self, low: Self, high: Self) -> Self {
                let [low, high]: [$unsigned<S>; 2] = [low.bitcast(), high.bitcast()];
                self.bitcast::<$unsigned<S>>().max(low).min(high).bitcast()
            }
        }
    };
}

columns!(i32x8, i16x16, u16x16, Avx2, as_avx2, _mm256_mulhi_epu16, 16);
columns!(i32x16, i16x32, u16x32, Avx512, as_avx512, _mm512_mulhi_epu16, 32);

/// A sample type that a lane can be narrowed to.
pub trait Narrow: Copy {
    fn narrow(lane: i32) -> Self;
    fn narrow_all<S: Simd>(lanes: i32x8<S>) -> [Self; LANES];
}

impl Narrow for u8 {
    #[inline(always)]
    fn narrow(lane: i32) -> Self {
        lane as u8
    }

    #[inline(always)]
    fn narrow_all<S: Simd>(lanes: i32x8<S>) -> [Self; LANES] {
        let (low, high) = lanes.cast_unsigned().split();
        let halves = low.relaxed_narrow(high);
        bytemuck::cast::<_, [[u8; LANES]; 2]>(halves.relaxed_narrow(halves).to_array())[0]
    }
}

impl Narrow for i32 {
    #[inline(always)]
    fn narrow(lane: i32) -> Self {
        lane
    }

    #[inline(always)]
    fn narrow_all<S: Simd>(lanes: i32x8<S>) -> [Self; LANES] {
        lanes.to_array()
    }
}

/// Writes as many lanes as `out` has room for.
#[inline(always)]
pub fn store<V: Columns, T: Narrow>(lanes: V, out: &mut [T]) {
    for first in (0..V::LEN).step_by(LANES) {
        let narrowed = T::narrow_all(i32x8::from_slice(
            lanes.token(),
            &lanes.as_slice()[first..first + LANES],
        ));
        let Some(out) = out.get_mut(first..) else { return };
        match out.first_chunk_mut() {
            Some(whole) => *whole = narrowed,
            None => out.copy_from_slice(&narrowed[..out.len()]),
        }
    }
}
