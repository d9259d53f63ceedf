//! Runs loops with the widest SIMD instructions that the processor has.

use super::{
    simd_lane::Lane,
    simd_pack::{MAX_LANES, Pack},
};
use fearless_simd::{Level, dispatch};

/// Which instructions a loop is compiled with. Both give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vectors {
    /// Those that every processor of the target has.
    Baseline,
    Widest,
}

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

/// Work on each cell of some rows, which gives the same when it does a cell twice.
pub trait Sweep {
    /// Does as many cells as `lane` is wide. It must be `#[inline(always)]`.
    fn step<L: Lane>(&mut self, lane: L, row: usize, column: usize);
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

    pub fn sweep(self, rows: usize, width: usize, work: &mut impl Sweep) {
        if self == Self::Baseline || width < 2 * MAX_LANES {
            return sweep_with(0_i32, rows, width, work);
        }
        dispatch!(widest(), simd => sweep_with(Pack::<_, 2>::splat(simd, 0), rows, width, work));
    }
}

/// A row's last step overlaps the one before it.
#[inline(always)]
fn sweep_with<L: Lane>(lane: L, rows: usize, width: usize, work: &mut impl Sweep) {
    for row in 0..rows {
        for step in 0..width.div_ceil(L::WIDTH) {
            work.step(lane, row, (step * L::WIDTH).min(width - L::WIDTH));
        }
    }
}
