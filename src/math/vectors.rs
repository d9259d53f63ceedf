//! Runs loops with the widest SIMD instructions that the processor has.

use super::{simd_lane::Lane, simd_pack::Pack};
use fearless_simd::{Level, dispatch};

/// Which instructions a loop is compiled with. Both give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vectors {
    /// Those that every processor of the target has.
    Baseline,
    Widest,
}

/// The most lanes that one vector has.
pub const MAX_LANES: usize = 16;

#[cfg(feature = "internals")]
thread_local! {
    /// Holds this thread to narrower instructions, so that one machine can test and time them all.
    pub static NARROWER: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

#[inline]
pub fn widest() -> Level {
    #[cfg(feature = "internals")]
    if let Some(level) = NARROWER.get() {
        return level;
    }
    Level::new()
}

/// Work on each index of some lists, which gives the same when it does an index twice.
pub trait Sweep {
    /// Does as many indices from `at` as `lane` is wide. It must be `#[inline(always)]`.
    fn step<L: Lane>(&mut self, lane: L, at: usize);
}

impl Vectors {
    /// `work`, and all that it calls, must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Baseline => work(),
            Self::Widest => dispatch!(widest(), _simd => work()),
        }
    }

    pub fn sweep(self, count: usize, work: &mut impl Sweep) {
        if self == Self::Baseline || count < 2 * MAX_LANES {
            return sweep_with(0_i32, count, work);
        }
        dispatch!(widest(), simd => sweep_with(Pack::<_, 2>::splat(simd, 0), count, work));
    }
}

/// The last step overlaps the one before it.
#[inline(always)]
fn sweep_with<L: Lane>(lane: L, count: usize, work: &mut impl Sweep) {
    for step in 0..count.div_ceil(L::WIDTH) {
        work.step(lane, (step * L::WIDTH).min(count - L::WIDTH));
    }
}
