//! Maps blocks to one octave's lattice, at any period and angle, equally well at any distance.
//!
//! A lattice coordinate is the top half of the wrapping 64-bit sum `a·x + b·z`. Nothing is divided
//! and nothing grows with the distance from the origin. Three of the four multipliers are odd, and
//! so is their determinant. Then no shift, not even one of 2^62 along both axes, leaves both sums alone.

use super::basis::Basis;
use crate::math::coords::{MAX_LEVEL, Region};
use crate::math::hash::{Key, hash, long, words};
use bytemuck::{Pod, Zeroable};

/// Evenly spaced blocks along x.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub x: i64,
    pub z: i64,
    pub step: i64,
}

impl Row {
    /// The samples of a level, from the one with these indices.
    pub fn of_samples(level: u8, x: i64, z: i64) -> Self {
        let step = 1_i64 << level;
        Self { x: (x << level) + step / 2, z: (z << level) + step / 2, step }
    }

    pub fn skip(self, count: usize) -> Self {
        Self { x: self.x + self.step * count as i64, ..self }
    }
}

/// Rows of `width` blocks each, as far apart as the blocks in them. Their values lie in one list, row by row.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub first: Row,
    pub width: u32,
}

impl Grid {
    pub fn of_samples(region: Region) -> Self {
        Self { first: Row::of_samples(region.level, region.x, region.z), width: region.width }
    }

    /// Each row of a list, with the index of its first value.
    pub fn rows(self, list: &mut [i32]) -> impl Iterator<Item = (Row, usize, &mut [i32])> {
        let (first, width) = (self.first, self.width.max(1) as usize);
        let row = move |index: usize| Row { z: first.z + index as i64 * first.step, ..first };
        list.chunks_mut(width)
            .enumerate()
            .map(move |(index, line)| (row(index), index * width, line))
    }
}

/// The blocks at which a noise is read.
#[derive(Clone, Copy, Debug)]
pub enum Points<'a> {
    Row(Row),
    List(&'a [[i64; 2]]),
}

impl Points<'_> {
    #[inline(always)]
    pub fn skip(self, count: usize) -> Self {
        match self {
            Self::Row(row) => Self::Row(row.skip(count)),
            Self::List(blocks) => Self::List(&blocks[count..]),
        }
    }

    #[inline(always)]
    pub fn block(self, index: usize) -> [i64; 2] {
        match self {
            Self::Row(row) => [row.skip(index).x, row.z],
            Self::List(blocks) => blocks[index],
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Octave {
    /// What one block along x and along z adds to `u`, in 2^-48 of a square.
    pub u_rates: [[u32; 2]; 2],
    pub v_rates: [[u32; 2]; 2],
    /// What a warp along x and z adds to `u`, and then to `v`, before `warp_shift`.
    pub warp_rates: [i32; 4],
    pub offset: [u32; 2],
    /// The cosine and sine of its angle, in 2^-14.
    pub turn: [i32; 2],
    pub salt: u32,
    pub amplitude: i32,
    /// The coarsest level that includes it.
    pub last_level: u32,
    pub warp_shift: u32,
}

impl Octave {
    /// The `index`th octave of a field. A warp of one moves it by `warp` blocks.
    pub fn new(key: Key, index: i64, basis: Basis, period: f64, warp: f64) -> Self {
        let random = |purpose: i64| hash(key, index, purpose);
        // A point on the unit circle without a sine, whose last bits differ between systems.
        let tangent = f64::from(random(0)) / f64::from(u32::MAX) * 2.0 - 1.0;
        let [cos, sin] =
            [1.0 - tangent * tangent, 2.0 * tangent].map(|it| it / (1.0 + tangent * tangent));
        let skew = if basis == Basis::Simplex { (3.0_f64.sqrt() - 1.0) / 2.0 } else { 0.0 };
        let (skew_x, skew_z) = (skew * (cos - sin), skew * (sin + cos));
        let rates = [cos + skew_x, sin + skew_z, skew_x - sin, skew_z + cos].map(|it| it / period);

        let wide = |axis: usize| {
            let rate = (rates[axis] * (1_u64 << 48) as f64).round() as i64;
            words(rate as u64 & !1 | u64::from(axis != 0))
        };
        let reach = 2.0 * warp * rates.iter().fold(0.0, |max: f64, it| max.max(it.abs()));
        let warp_shift =
            (0..31).rev().find(|bits| reach * f64::from(1 << bits) < 16384.0).unwrap_or(0);
        Self {
            u_rates: [wide(0), wide(1)],
            v_rates: [wide(2), wide(3)],
            warp_rates: rates
                .map(|it| (2.0 * warp * it * f64::from(1 << warp_shift)).round() as i32),
            offset: [random(1), random(2)],
            turn: [cos, sin].map(|it| (it * 16384.0).round() as i32),
            salt: random(3),
            amplitude: 0,
            last_level: MAX_LEVEL.into(),
            warp_shift,
        }
    }

    /// Lattice coordinates along a row.
    #[inline(always)]
    pub fn places(&self, row: Row, us: &mut [u32], vs: &mut [u32]) {
        for (rates, offset, out) in
            [(self.u_rates, self.offset[0], us), (self.v_rates, self.offset[1], vs)]
        {
            let (mut at, step) = start_and_step(rates, row);
            for place in out {
                *place = ((at >> 32) as u32).wrapping_add(offset);
                at = at.wrapping_add(step);
            }
        }
    }

    /// The lattice coordinates of one block.
    #[inline(always)]
    pub fn place(&self, [x, z]: [i64; 2]) -> [u32; 2] {
        let axis = |rates: [[u32; 2]; 2], offset: u32| {
            ((start_and_step(rates, Row { x, z, step: 0 }).0 >> 32) as u32).wrapping_add(offset)
        };
        [axis(self.u_rates, self.offset[0]), axis(self.v_rates, self.offset[1])]
    }

    /// Lattice coordinates at any points, each moved by `warp` along x and z.
    #[inline(always)]
    pub fn warped_places(
        &self,
        points: Points,
        warp: Option<[&[i32]; 2]>,
        us: &mut [u32],
        vs: &mut [u32],
    ) {
        match points {
            Points::Row(row) => self.places(row, us, vs),
            Points::List(blocks) => {
                for ((u, v), block) in us.iter_mut().zip(vs.iter_mut()).zip(blocks) {
                    [*u, *v] = self.place(*block);
                }
            }
        }
        let Some([xs, zs]) = warp else { return };
        for (((u, v), x), z) in us.iter_mut().zip(vs).zip(xs).zip(zs) {
            let moved = self.moved_by(*x, *z);
            (*u, *v) = (u.wrapping_add(moved[0]), v.wrapping_add(moved[1]));
        }
    }

    /// How far a warp moves both lattice coordinates. Only an unshifted sum can wrap, as they do.
    #[inline(always)]
    pub fn moved_by(&self, x: i32, z: i32) -> [u32; 2] {
        let [a, b, c, d] = self.warp_rates;
        let sum = |first: i32, second: i32| {
            (x.wrapping_mul(first).wrapping_add(z.wrapping_mul(second)) >> (self.warp_shift & 31))
                as u32
        };
        [sum(a, b), sum(c, d)]
    }
}

/// One lattice coordinate in 64 bits at a row's first block, and what each next block adds.
#[inline(always)]
pub fn start_and_step(rates: [[u32; 2]; 2], row: Row) -> (u64, u64) {
    let [per_x, per_z] = [long(rates[0]), long(rates[1])];
    (
        per_x.wrapping_mul(row.x as u64).wrapping_add(per_z.wrapping_mul(row.z as u64)),
        per_x.wrapping_mul(row.step as u64),
    )
}

/// The octaves that a level includes.
#[inline]
pub fn shown_at(octaves: &[Octave], level: u8) -> &[Octave] {
    &octaves[..octaves.iter().take_while(|it| it.last_level >= level.into()).count()]
}
