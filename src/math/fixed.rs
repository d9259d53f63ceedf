//! Fixed point. Decimals become integers by one multiplication and one rounding, which IEEE 754
//! defines exactly, so every platform loads the same world.

use std::f64::consts::PI;

/// One, in the values of layers and noises.
pub const ONE: i32 = 1 << 16;
/// One, in shares and in the values of gradient noise.
pub const UNIT: i32 = 1 << 15;
/// One, in blend weights.
pub const WEIGHT_ONE: u32 = 1 << 15;

/// `value` in steps of `1 / one`, halves rounded away from zero.
pub fn quantize(value: f64, one: u32) -> i64 {
    (value * f64::from(one)).round() as i64
}

/// A height, an angle or a climate as layers store it.
pub fn to_fixed(value: f64) -> i32 {
    quantize(value, ONE as u32) as i32
}

/// A stored sample in its own unit.
#[inline]
pub fn from_fixed(stored: i32) -> f64 {
    f64::from(stored) / f64::from(ONE)
}

/// A factor in steps of `1 / UNIT`.
pub fn to_share(value: f64) -> i32 {
    quantize(value, UNIT as u32) as i32
}

/// A power series, because the system's sine differs in its last bits from one to another.
pub fn sine(degrees: f64) -> f64 {
    let angle = (if degrees > 180.0 { degrees - 360.0 } else { degrees }) * PI / 180.0;
    (1..16)
        .rev()
        .fold(1.0, |rest, term| 1.0 - rest * angle * angle / f64::from(2 * term * (2 * term + 1)))
        * angle
}

/// Smoothstep of `remainder / period`, as a weight. `period` is at most 2^16.
#[inline]
pub fn fade(remainder: u32, period: u32) -> i32 {
    let t = (remainder << 15) / period;
    ((((t * t) >> 15) * (3 * WEIGHT_ONE - 2 * t)) >> 15) as i32
}

/// Blends two 16-bit values, rounding down.
#[inline]
pub fn lerp(from: i32, to: i32, weight: i32) -> i32 {
    from + (((to - from) * weight) >> 15)
}

/// Maps a 16-bit value onto `-reach..reach`. `reach` is at most 2^15.
#[inline]
pub fn spread(value: i32, reach: i32) -> i32 {
    ((value * reach) >> 15) - reach
}

/// The lattice square that holds `coordinate`, and the distance from that square's start.
#[inline]
pub fn split(coordinate: i64, period: u32) -> (i64, u32) {
    let period = i64::from(period);
    (coordinate.div_euclid(period), coordinate.rem_euclid(period) as u32)
}
