//! Gullies that run downhill and branch, as a function of one point and the slope there.
//!
//! Each lattice point sends out a wave whose crests follow the slope. An octave's own flanks then
//! tilt the slope that steers the next, and a mask keeps finer octaves off its crests and creases.

use super::basis::{Basis, Corner, triangle};
use super::octave::{Grid, Octave, shown_at};
use crate::math::coords::level_within;
use crate::math::curves::{UNIT, bound, ease, scale, times, wave};
use crate::math::fixed::{to_fixed, to_share};
use crate::math::hash::Key;

/// A slope of 45 degrees, and the length of a direction.
pub const GRADE: i32 = 1 << 14;
pub const STEEPEST: i32 = 2 * GRADE - 1;
/// Gullies are no deeper on slopes steeper than this.
pub const DEEPEST_AT: i32 = GRADE * 5 / 8;

#[derive(Clone, Debug)]
pub struct Gullies {
    /// How far an octave's flanks tilt the slope, as a share of it.
    pub tilt: i32,
    pub octaves: Vec<Octave>,
}

/// What one sample carries from octave to octave.
#[derive(Clone, Copy)]
struct Cut {
    slope: [i32; 2],
    mask: i32,
    /// The last octave's value, which stands in where the mask is closed.
    profile: i32,
}

impl Gullies {
    pub fn new(key: Key, wavelength: f64, octaves: u32, strength: f64) -> Self {
        let lengths = std::iter::successors(Some(wavelength), |length| Some(length / 2.0));
        let octave = |(length, index): (f64, i64)| Octave {
            amplitude: to_fixed(length * strength * 0.1),
            last_level: level_within(length / 3.0).into(),
            ..Octave::new(key, index, Basis::Simplex, length, 0.0)
        };
        let kept = lengths.take(octaves as usize).filter(|length| *length >= 3.0 && strength > 0.0);
        Self { tilt: to_share(strength.min(1.5)), octaves: kept.zip(0..).map(octave).collect() }
    }

    /// What they add to the heights on a grid, in 1/65536 m. `slopes` are along x and z.
    pub fn fill(&self, grid: Grid, level: u8, slopes: [&[i32]; 2], out: &mut [i32]) {
        let octaves = shown_at(&self.octaves, level);
        for (row, start, line) in grid.rows(out) {
            for (n, sum) in line.iter_mut().enumerate() {
                *sum = self.at(octaves, [row.skip(n).x, row.z], slopes.map(|it| it[start + n]));
            }
        }
    }

    fn at(&self, octaves: &[Octave], block: [i64; 2], slope: [i32; 2]) -> i32 {
        let (steepness, mut cut) = (steepness_of(slope), Cut { slope, mask: UNIT, profile: 0 });
        let depth = |octave: &Octave| {
            cut = deepen(cut, octave, octave.place(block), times(steepness, self.tilt));
            scale(octave.amplitude, (cut.profile * steepness) >> 14)
        };
        octaves.iter().map(depth).sum()
    }
}

/// Zero on a summit, where the slope has no direction and waves would turn like a pinwheel.
#[inline(always)]
fn steepness_of(slope: [i32; 2]) -> i32 {
    let downhill = direction(slope);
    let length = (slope[0] * downhill[0] + slope[1] * downhill[1]) >> 14;
    let short = (2 * DEEPEST_AT - length).max(0);
    times(DEEPEST_AT - short * short / (4 * DEEPEST_AT), ease(length * 24))
}

#[inline(always)]
fn deepen(cut: Cut, octave: &Octave, [u, v]: [u32; 2], tilt: i32) -> Cut {
    let [x, z] = direction(cut.slope);
    let [cos, sin] = octave.turn;
    let across = [(x * sin - z * cos) >> 14, (x * cos + z * sin) >> 14];
    let [a, b, c] = triangle(u, v, octave.salt);
    let (a, b, c) = (ripple(a, across), ripple(b, across), ripple(c, across));
    // Waves that cancel are brought most of the way back to full size.
    let [crest, flank] =
        lengthen(lengthen([(a[0] + b[0] + c[0]) >> 16, (a[1] + b[1] + c[1]) >> 16]));
    let push = times((bound(flank * 4, -GRADE, GRADE) * tilt) >> 14, cut.mask);
    let open = UNIT - times(UNIT - cut.mask, UNIT - cut.mask);
    Cut {
        slope: [
            bound(cut.slope[0] + ((z * push) >> 14), -STEEPEST, STEEPEST),
            bound(cut.slope[1] - ((x * push) >> 14), -STEEPEST, STEEPEST),
        ],
        mask: times(open, ease(flank.abs() * 3)),
        profile: cut.profile + scale(2 * crest - cut.profile, cut.mask),
    }
}

/// The cosine and sine of one corner's wave, times its weight.
#[inline(always)]
fn ripple(corner: Corner, across: [i32; 2]) -> [i32; 2] {
    let turns = ((corner.x * across[0] + corner.y * across[1]) >> 12) + (corner.hash >> 16) as i32;
    let weight = corner.weight();
    [wave(turns + UNIT / 2) * weight, wave(turns) * weight]
}

/// A vector of length [`GRADE`], without a division or a root.
#[inline(always)]
fn direction([x, z]: [i32; 2]) -> [i32; 2] {
    let bits = ((x.abs() | z.abs() | 1).leading_zeros() - 17) & 31;
    lengthen(lengthen(lengthen(lengthen(lengthen([(x << bits) >> 1, (z << bits) >> 1])))))
}

/// One of Newton's steps toward length [`GRADE`].
#[inline(always)]
fn lengthen([x, z]: [i32; 2]) -> [i32; 2] {
    let factor = 3 * GRADE - ((x * x + z * z) >> 14);
    [times(x, factor), times(z, factor)]
}
