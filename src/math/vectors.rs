//! Runs plain loops with the widest SIMD instructions that the processor has.

/// Which instructions a loop is compiled with. Both give the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vectors {
    /// Those that every processor of the target has.
    Baseline,
    Widest,
}

/// Rows are padded to a multiple of this, so that no loop ends in slow single steps.
pub const ROW_STEP: usize = 8;

impl Vectors {
    /// `work`, and all that it calls, must be `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Baseline => work(),
            Self::Widest => fearless_simd::dispatch!(fearless_simd::Level::new(), _simd => work()),
        }
    }
}
