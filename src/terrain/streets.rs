//! The streets of every city: the edges of a world-wide Voronoi diagram, whose cells are the city
//! blocks. Lengths are in millimetres. `shaders/terrain/style/streets.wgsl` draws the same ones.

use crate::life::THOUSAND;
use crate::math::direction::{WHOLE, dot};
use crate::math::hash::{Key, hash, pair};

/// From the middle of a street to its side.
pub const HALF_WIDTH: i64 = 3200;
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

    pub fn key(&self) -> Key {
        self.0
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
}
