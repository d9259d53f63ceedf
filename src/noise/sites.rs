//! Voronoi cells and spots around one random site in each square of an octave's lattice.
//!
//! As in `basis.rs`, a lattice coordinate has 16 bits of square and 16 of fraction.

use crate::math::curves::bound;
use crate::math::fixed::ONE;
use crate::math::hash::{GOLDEN_32, join, pair};

/// No point is counted as further than this from its cell's edge, in squares.
pub const DEEPEST: i32 = ONE * 3 / 4;

/// One of the nine squares around a point.
#[inline(always)]
fn square_hash(u: u32, v: u32, salt: u32, index: u32) -> u32 {
    let [u, v] = [(u >> 16) + index % 3, (v >> 16) + index / 3];
    join(u << 16, (v & 0xFFFF) ^ salt)
}

/// From a point to a place in that square.
#[inline(always)]
fn offset(u: u32, v: u32, index: u32, place: [i32; 2]) -> [i32; 2] {
    let axis =
        |at: u32, square: u32, place: i32| (square as i32 - 1) * ONE + place - (at & 0xFFFF) as i32;
    [axis(u, index % 3, place[0]), axis(v, index / 3, place[1])]
}

/// A value from 0 to just under 1 that says nothing about where the square's site lies.
#[inline(always)]
fn draw(hash: u32) -> i32 {
    (join(hash, GOLDEN_32) >> 16) as i32
}

#[derive(Clone, Copy)]
struct Site {
    hash: u32,
    /// From the point, in 2^-13 of a square.
    x: i32,
    y: i32,
    squared: i32,
}

/// A site keeps an eighth from its square's edge, so that the nine squares hold all that matter.
#[inline(always)]
fn site(u: u32, v: u32, salt: u32, index: u32) -> Site {
    let hash = square_hash(u, v, salt, index);
    let [across, down] = pair(hash);
    let [x, y] = offset(u, v, index, [ONE / 8 + ((across * 3) >> 2), ONE / 8 + ((down * 3) >> 2)]);
    let [x, y] = [x >> 3, y >> 3];
    Site { hash, x, y, squared: x * x + y * y }
}

#[inline(always)]
fn nearest_site(u: u32, v: u32, salt: u32) -> Site {
    let mut nearest = site(u, v, salt, 0);
    for index in 1..9 {
        let other = site(u, v, salt, index);
        nearest = if other.squared < nearest.squared { other } else { nearest };
    }
    nearest
}

/// A random value for the cell that holds a point, from 0 to just under 1.
#[inline(always)]
pub fn cell_value(u: u32, v: u32, salt: u32) -> i32 {
    draw(nearest_site(u, v, salt).hash)
}

/// The distance to the nearest edge of that cell, in squares.
#[inline(always)]
pub fn cell_edge(u: u32, v: u32, salt: u32) -> i32 {
    let (own, mut nearest) = (nearest_site(u, v, salt), DEEPEST as u32);
    for index in 0..9 {
        let other = site(u, v, salt, index);
        let apart = (((other.x - own.x).pow(2) + (other.y - own.y).pow(2)) as u32).isqrt();
        let distance = (4 * (other.squared - own.squared) as u32).checked_div(apart);
        nearest = nearest.min(distance.unwrap_or(u32::MAX));
    }
    nearest as i32
}

/// The size and the frequency of spots.
#[derive(Clone, Copy, Debug)]
pub struct Spots {
    /// In 2^-16 of a square, from 1 up to a whole square.
    pub radius: i32,
    /// `2^30 / radius`, rounded up so that a spot has ended at its radius.
    pub reciprocal: i32,
    pub chance: i32,
}

impl Spots {
    pub fn new(radius: i32, chance: i32) -> Self {
        Self { radius, reciprocal: (1_u32 << 30).div_ceil(radius as u32) as i32, chance }
    }

    /// One at a spot's centre, and falling like a dome to zero at its rim.
    #[inline(always)]
    pub fn at(self, u: u32, v: u32, salt: u32) -> i32 {
        let mut highest = 0;
        for index in 0..9 {
            let hash = square_hash(u, v, salt, index);
            let [x, y] = offset(u, v, index, pair(hash));
            let fall = |offset: i32| {
                let share = (bound(offset.abs(), 0, self.radius) * self.reciprocal) >> 15;
                (share * share) >> 14
            };
            let height = if draw(hash) < self.chance { ONE - fall(x) - fall(y) } else { 0 };
            highest = highest.max(height);
        }
        highest
    }
}
