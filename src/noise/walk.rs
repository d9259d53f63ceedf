//! Steps an octave's lattice coordinates through a grid of samples, as one list of all its rows.
//!
//! So a narrow region wastes no lanes, and nothing is set up again for each row.

use super::octave::{Grid, Octave, start_and_step};
use crate::math::hash::{long, words};
use crate::math::simd_pack::{MAX_LANES, Pack};
use fearless_simd::prelude::*;

/// So many vectors are worked on together.
pub const PACKED: usize = 4;
pub type Samples<S> = Pack<S, PACKED>;

/// For each vector of a pack, the lanes that pass one more row's end than the others on their way to the next vector.
pub type Wraps<S> = [<S as Simd>::mask32s; PACKED];

/// The columns of a vector's lanes.
pub struct Cursor<S: Simd> {
    columns: S::i32s,
    width: i32,
    /// The rows and the columns that every lane goes on by.
    stride: [u32; 2],
}

impl<S: Simd> Cursor<S> {
    #[inline(always)]
    pub fn new(simd: S, grid: Grid) -> Self {
        let (lanes, width) = (S::i32s::LEN as u32, grid.width.max(1));
        let mut columns = [0; MAX_LANES];
        for lane in 1..MAX_LANES {
            let next = columns[lane - 1] + 1;
            columns[lane] = if next == width as i32 { 0 } else { next };
        }
        let columns = S::i32s::from_slice(simd, &columns[..S::i32s::LEN]);
        Self { columns, width: width as i32, stride: [lanes / width, lanes % width] }
    }

    #[inline(always)]
    pub fn advance(&mut self) -> Wraps<S> {
        let mut wraps = [self.columns.simd_lt(0); PACKED];
        for wrap in &mut wraps {
            let columns = self.columns + self.stride[1] as i32;
            *wrap = columns.simd_ge(self.width);
            self.columns = wrap.select(columns - self.width, columns);
        }
        wraps
    }

    /// Begins at the first sample, so it comes before any `advance`.
    #[inline(always)]
    pub fn walk(&self, octave: &Octave, grid: Grid) -> Walk<S> {
        Walk([
            self.axis(octave.u_rates, octave.offset[0], grid),
            self.axis(octave.v_rates, octave.offset[1], grid),
        ])
    }

    #[inline(always)]
    fn axis(&self, rates: [[u32; 2]; 2], offset: u32, grid: Grid) -> Axis<S> {
        let (mut at, across) = start_and_step(rates, grid.first);
        let down = long(rates[1]).wrapping_mul(grid.first.step as u64);
        let wrap = down.wrapping_sub(across.wrapping_mul(self.width as u64));
        let (mut low, mut high) = ([0; MAX_LANES], [0; MAX_LANES]);
        for (lane, column) in self.columns.as_slice().iter().enumerate() {
            [low[lane], high[lane]] = words(at);
            at = at.wrapping_add(across).wrapping_add(if column + 1 == self.width {
                wrap
            } else {
                0
            });
        }
        let [rows, columns] = self.stride;
        let stride =
            down.wrapping_mul(rows.into()).wrapping_add(across.wrapping_mul(columns.into()));
        let simd = self.columns.token();
        Axis {
            low: S::u32s::from_slice(simd, &low[..S::u32s::LEN]),
            high: S::u32s::from_slice(simd, &high[..S::u32s::LEN]) + offset,
            strides: [words(stride), words(stride.wrapping_add(wrap))],
        }
    }
}

/// [`Octave::places`] for one pack after another.
pub struct Walk<S: Simd>([Axis<S>; 2]);

/// One lattice coordinate, with each lane's 64 bits in two words.
struct Axis<S: Simd> {
    low: S::u32s,
    high: S::u32s,
    /// Without and with a wrap.
    strides: [[u32; 2]; 2],
}

impl<S: Simd> Walk<S> {
    #[inline(always)]
    pub fn next(&mut self, wraps: &Wraps<S>) -> [Samples<S>; 2] {
        [self.0[0].next(wraps), self.0[1].next(wraps)]
    }
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn next(&mut self, wraps: &Wraps<S>) -> Samples<S> {
        let (mut low, mut high, [plain, wrapped]) = (self.low, self.high, self.strides);
        let mut places = Samples::splat(low.token(), 0);
        for (place, wrap) in places.0.iter_mut().zip(wraps) {
            *place = high.cast_signed();
            let (before, next) = (low, wrap.select(high + wrapped[1], high + plain[1]));
            low = wrap.select(low + wrapped[0], low + plain[0]);
            high = low.simd_lt(before).select(next + 1, next);
        }
        (self.low, self.high) = (low, high);
        places
    }
}
