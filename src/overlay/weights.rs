//! The weights with which neighbouring cells of a grid make the value at a place between them.

/// Places and weights have this many bits after the point.
pub const BITS: u32 = 24;
pub const WHOLE: i64 = 1 << BITS;

/// How four cells in a line are blended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cubic {
    /// Catmull-Rom, which gives each cell's own value at its centre.
    Through,
    /// A B-spline, which is smoother and never overshoots.
    Smooth,
}

impl Cubic {
    /// The first of the four cells around a place, and their weights. Cell `n` spans `n` to `n + 1`.
    #[inline]
    pub fn taps(self, place: i64) -> (i64, [i64; 4]) {
        let from_centre = place - WHOLE / 2;
        let t = from_centre & (WHOLE - 1);
        let square = (t * t) >> BITS;
        let cube = (square * t) >> BITS;
        let [a, c, d] = match self {
            Self::Through => {
                [2 * square - cube - t, 4 * square - 3 * cube + t, cube - square].map(|it| it / 2)
            }
            Self::Smooth => {
                [WHOLE - 3 * t + 3 * square - cube, WHOLE + 3 * (t + square - cube), cube]
                    .map(|it| it / 6)
            }
        };
        ((from_centre >> BITS) - 1, [a, WHOLE - a - c - d, c, d])
    }
}

#[inline]
pub fn blend(values: [i64; 4], weights: [i64; 4]) -> i64 {
    (values.into_iter().zip(weights).map(|it| it.0 * it.1).sum::<i64>() + WHOLE / 2) >> BITS
}

/// The first of the three cells around a place, and their votes out of 1,024. At a cell's centre, that
/// cell outvotes its eight neighbours together.
#[inline]
pub fn votes(place: i64) -> (i64, [i32; 3]) {
    let t = ((place & (WHOLE - 1)) >> (BITS - 10)) as i32;
    let [before, after] = [1024 - t, t].map(|it| (it * it) >> 11);
    ((place >> BITS) - 1, [before, 1024 - before - after, after])
}
