//! Vectors of the plane in whole numbers. The system's sine and `atan2` differ between platforms.

use super::curves::{degrees, wave};
use super::fixed::ONE;

/// The length of a direction.
pub const WHOLE: i64 = 1 << 14;

#[inline]
pub fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

#[inline]
pub fn between(from: [i64; 2], to: [i64; 2]) -> [i64; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

/// Rounded down. A float's square root is exact to the last bit everywhere, and quicker than a whole one.
#[inline]
pub fn length(vector: [i64; 2]) -> i64 {
    (dot(vector, vector) as f64).sqrt() as i64
}

/// The direction of a vector, or +x if it has none.
pub fn direction(vector: [i64; 2]) -> [i64; 2] {
    match length(vector) {
        0 => [WHOLE, 0],
        length => vector.map(|part| part * WHOLE / length),
    }
}

/// The direction about so many 1/65536 of a turn from +x toward +z.
pub fn heading(turns: i32) -> [i64; 2] {
    direction([wave((turns & 0xFFFF) + 0x4000), wave(turns & 0xFFFF)].map(i64::from))
}

/// Where one comes by going some way in a direction.
pub fn moved(from: [i64; 2], direction: [i64; 2], by: i64) -> [i64; 2] {
    [0, 1].map(|axis| from[axis] + direction[axis] * by / WHOLE)
}

/// A direction's angle, in radians from +x toward +z.
pub fn angle([x, z]: [i64; 2]) -> f64 {
    let acute = degrees((x.abs().min(z.abs()) * 4096 / x.abs().max(z.abs())) as i32);
    let quarter = if z.abs() > x.abs() { 90 * ONE - acute } else { acute };
    let half = if x < 0 { 180 * ONE - quarter } else { quarter };
    let whole = if z < 0 { 360 * ONE - half } else { half } % (360 * ONE);
    f64::from(whole) * (std::f64::consts::PI / 180.0 / f64::from(ONE))
}

/// The distance from a point to the line between two others, which lie near each other.
#[inline]
pub fn gap(at: [i64; 2], [from, to]: [[i64; 2]; 2]) -> i64 {
    let (step, offset) = (between(from, to), between(from, at));
    let whole = dot(step, step).max(1);
    let along = dot(offset, step).clamp(0, whole);
    length(between(step.map(|part| part * along / whole), offset))
}
