//! The streets of every city: the edges of a world-wide Voronoi diagram, whose cells are the city
//! blocks. Lengths are in millimetres.

use crate::life::THOUSAND;
use crate::math::curves::degrees;
use crate::math::fixed::ONE;
use crate::math::hash::{Key, hash, pair};

/// From the middle of a street to its side.
pub const HALF_WIDTH: i64 = 3200;
/// The length of a direction.
pub const WHOLE: i64 = 1 << 14;
/// Blocks on a side of the squares that hold one cell's centre each.
const SPACING: i64 = 62;
const METRE: i64 = THOUSAND as i64;

pub struct Streets(Key);

/// A street as it is seen from a place.
#[derive(Clone, Copy, Debug)]
pub struct Street {
    /// The direction from it toward the place.
    pub inward: [i64; 2],
    /// The distance from the place to the middle of the street.
    pub distance: i64,
}

impl Streets {
    pub fn new(seed: u64) -> Self {
        Self(Key::new(seed, "cities.streets"))
    }

    /// The streets around the cell that holds a place, the nearest first. `place` counts from `block`.
    pub fn around(&self, block: [i64; 2], place: [i64; 2]) -> [Street; 8] {
        let home =
            [0, 1].map(|axis| (block[axis] + place[axis].div_euclid(METRE)).div_euclid(SPACING));
        let mut centres: [[i64; 2]; 9] = std::array::from_fn(|index| {
            let square = [home[0] + index as i64 % 3 - 1, home[1] + index as i64 / 3 - 1];
            let shares = pair(hash(self.0, square[0], square[1]));
            [0, 1].map(|axis| {
                let inside = (SPACING * METRE * (8192 + i64::from(shares[axis]) * 3 / 4)) >> 16;
                (square[axis] * SPACING - block[axis]) * METRE + inside - place[axis]
            })
        });
        centres.sort_by_key(|centre| dot(*centre, *centre));
        let [own, others @ ..] = centres;
        let mut streets = others.map(|other| {
            let gap = [own[0] - other[0], own[1] - other[1]];
            let length = dot(gap, gap).isqrt();
            let distance = (dot(other, other) - dot(own, own)) / (2 * length);
            Street { inward: gap.map(|part| part * WHOLE / length), distance }
        });
        streets.sort_by_key(|street| street.distance);
        streets
    }
}

impl Street {
    pub fn along(&self) -> [i64; 2] {
        [-self.inward[1], self.inward[0]]
    }

    /// The angle of [`Street::along`], in radians from +x toward +z. The system's `atan2` differs
    /// between platforms.
    pub fn angle(&self) -> f64 {
        let [x, z] = self.along();
        let acute = degrees((x.abs().min(z.abs()) * 4096 / x.abs().max(z.abs())) as i32);
        let quarter = if z.abs() > x.abs() { 90 * ONE - acute } else { acute };
        let half = if x < 0 { 180 * ONE - quarter } else { quarter };
        let whole = if z < 0 { 360 * ONE - half } else { half } % (360 * ONE);
        f64::from(whole) * (std::f64::consts::PI / 180.0 / f64::from(ONE))
    }
}

pub fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}
