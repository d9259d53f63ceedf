//! An image's values at halving sizes, so that a coarse level reads means and not single pixels.

use crate::overlay::weights::{Cubic, blend};

/// The radii of the blurs that take the terraces out of 8 bits.
const SMOOTHING: [usize; 4] = [8, 4, 2, 1];

/// The full size first, and 1×1 last.
pub struct Pyramid {
    pub grids: Vec<Grid>,
    /// The least and the greatest value.
    pub bounds: [i32; 2],
}

pub struct Grid {
    size: [usize; 2],
    values: Vec<i32>,
    /// Empty if it is opaque.
    alpha: Vec<u8>,
}

impl Pyramid {
    /// `step` is that of values which were rounded coarsely.
    pub fn new(size: [u32; 2], values: Vec<i32>, alpha: Vec<u8>, step: Option<i32>) -> Self {
        let mut grids = vec![Grid { size: size.map(|side| side as usize), values, alpha }];
        while let Some(last) = grids.last().filter(|it| it.size != [1, 1]) {
            grids.push(last.halved());
        }
        for coarse in (1..grids.len()).rev() {
            let (finer, coarser) = grids.split_at_mut(coarse);
            finer[coarse - 1].fill_holes(&coarser[0]);
        }
        let values = grids[0].values.iter();
        let bounds =
            values.fold([i32::MAX, i32::MIN], |[min, max], it| [min.min(*it), max.max(*it)]);
        if let Some(step) = step {
            grids[0].smooth_within(step / 2);
        }
        Self { grids, bounds }
    }
}

impl Grid {
    fn opacity(&self, at: usize) -> i64 {
        self.alpha.get(at).map_or(255, |alpha| (*alpha).into())
    }

    /// What is transparent does not count toward a value.
    fn halved(&self) -> Self {
        let ([width, height], size) = (self.size, self.size.map(|side| side.div_ceil(2)));
        let (mut values, mut alpha) = (Vec::with_capacity(size[0] * size[1]), Vec::new());
        for z in (0..height).step_by(2) {
            let rows = [z, (z + 1).min(height - 1)].map(|row| row * width);
            for x in (0..width).step_by(2) {
                let next = (x + 1).min(width - 1);
                let four = [rows[0] + x, rows[0] + next, rows[1] + x, rows[1] + next];
                let weight: i64 = four.iter().map(|at| self.opacity(*at)).sum();
                let sum: i64 =
                    four.iter().map(|at| self.opacity(*at) * i64::from(self.values[*at])).sum();
                values.push(sum.div_euclid(weight.max(1)) as i32);
                alpha.extend((!self.alpha.is_empty()).then_some(((weight + 3) / 4) as u8));
            }
        }
        Self { size, values, alpha }
    }

    /// Gives transparent pixels the values around them, so that they do not show in a blend.
    fn fill_holes(&mut self, coarser: &Self) {
        for at in (0..self.alpha.len()).filter(|at| self.alpha[*at] == 0) {
            let [x, z] = [at % self.size[0], at / self.size[0]];
            self.values[at] = coarser.values[z / 2 * coarser.size[0] + x / 2];
        }
    }

    /// Blurs it, but moves no value further than `slack`.
    fn smooth_within(&mut self, slack: i32) {
        let ([width, height], original) = (self.size, self.values.clone());
        let mut across = vec![0; original.len()];
        for radius in SMOOTHING {
            let count = 2 * radius as i64 + 1;
            let clamped = |at: usize, step: isize, length: usize| {
                at.saturating_add_signed(step).min(length - 1)
            };
            let reach = radius as isize;
            for (row, out) in self.values.chunks(width).zip(across.chunks_mut(width)) {
                let at = |x: usize, step: isize| i64::from(row[clamped(x, step, width)]);
                let mut sum: i64 = (-reach..=reach).map(|step| at(0, step)).sum();
                for (x, mean) in out.iter_mut().enumerate() {
                    *mean = (sum / count) as i32;
                    sum += at(x, reach + 1) - at(x, -reach);
                }
            }
            let row = |z: usize, step: isize| &across[clamped(z, step, height) * width..][..width];
            let mut sums = vec![0_i64; width];
            for step in -reach..=reach {
                sums.iter_mut().zip(row(0, step)).for_each(|(sum, it)| *sum += i64::from(*it));
            }
            for (z, (out, original)) in
                self.values.chunks_mut(width).zip(original.chunks(width)).enumerate()
            {
                let (entering, leaving) = (row(z, reach + 1), row(z, -reach));
                for x in 0..width {
                    out[x] =
                        ((sums[x] / count) as i32).clamp(original[x] - slack, original[x] + slack);
                    sums[x] += i64::from(entering[x] - leaving[x]);
                }
            }
        }
    }

    /// The value at a place in its pixels, and the alpha times 128.
    #[inline]
    pub fn at(&self, place: [i64; 2], cubic: Cubic) -> (i64, i64) {
        let [(columns, across), (rows, down)] = [0, 1].map(|axis| {
            let (first, weights) = cubic.taps(place[axis]);
            let last = self.size[axis] as i64 - 1;
            ([0, 1, 2, 3].map(|step| (first + step).clamp(0, last) as usize), weights)
        });
        let blended = |read: &dyn Fn(usize) -> i64| {
            blend(rows.map(|z| blend(columns.map(|x| read(z * self.size[0] + x)), across)), down)
        };
        let alpha = match self.alpha.is_empty() {
            true => 255 * 128,
            false => blended(&|at| 128 * i64::from(self.alpha[at])).clamp(0, 255 * 128),
        };
        (blended(&|at| self.values[at].into()), alpha)
    }
}
