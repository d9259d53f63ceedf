//! A grid of heights to measure.

use std::ops::RangeInclusive;

/// Measuring takes about 100 bytes for each.
pub const MAX_SAMPLES: u64 = 1 << 24;
/// In metres.
pub const SPACINGS: RangeInclusive<f64> = 0.01..=100_000.0;

/// Heights in metres, row by row. Sea, lakes and missing data are NaN.
pub struct Elevations {
    pub heights: Vec<f64>,
    pub width: usize,
    /// Metres from one sample to the next, along a row and down a column.
    pub spacing: [f64; 2],
}

impl Elevations {
    pub fn rows(&self) -> usize {
        self.heights.len() / self.width
    }

    /// The sample that lies at an offset, if there is one.
    pub fn beside(&self, at: usize, [dx, dz]: [isize; 2]) -> Option<usize> {
        let x = (at % self.width).checked_add_signed(dx).filter(|x| *x < self.width)?;
        let z = (at / self.width).checked_add_signed(dz).filter(|z| *z < self.rows())?;
        Some(z * self.width + x)
    }

    pub fn distance(&self, from: usize, to: usize) -> f64 {
        let across = (from % self.width).abs_diff(to % self.width) as f64;
        let down = (from / self.width).abs_diff(to / self.width) as f64;
        (across * self.spacing[0]).hypot(down * self.spacing[1])
    }
}
