//! Thousandths, the integer unit of sizes, places, weights and densities.

use crate::math::fixed::quantize;

pub const THOUSAND: u32 = 1000;

pub fn thousandths(value: f64) -> u32 {
    quantize(value, THOUSAND) as u32
}

pub fn from_thousandths(value: impl Into<f64>) -> f64 {
    value.into() / f64::from(THOUSAND)
}
