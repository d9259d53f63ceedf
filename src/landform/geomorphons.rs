//! Landforms by the geomorphons of Jasiewicz and Stepinski (2013): in how many of eight directions
//! the ground in sight lies higher, and in how many lower.

use super::elevations::Elevations;
use super::network::WAYS;

/// How many samples away the eye looks.
const SIGHT: isize = 3;
/// Ground within this many degrees of level is flat.
const FLAT: f64 = 1.0;

/// The share of the dry samples that lie on a ridge or in a valley.
pub fn ridges_and_valleys(land: &Elevations) -> Option<f64> {
    let forms: Vec<bool> = (0..land.heights.len())
        .filter_map(|at| sides(land, at))
        .map(|[higher, lower]| is_crest(lower, higher) || is_crest(higher, lower))
        .collect();
    let count = forms.iter().filter(|it| **it).count();
    (!forms.is_empty()).then(|| count as f64 / forms.len() as f64)
}

/// A ridge, by how many directions fall and rise. With the two exchanged, it is a valley.
fn is_crest(falling: usize, rising: usize) -> bool {
    matches!((falling, rising), (5..=7, 0..=1) | (6, 2))
}

/// In how many directions the ground lies higher, and lower. It is `None` if any is out of sight.
fn sides(land: &Elevations, at: usize) -> Option<[usize; 2]> {
    let mut counts = [0; 2];
    for [dx, dz] in WAYS {
        let (mut highest, mut lowest) = (f64::MIN, f64::MAX);
        for step in 1..=SIGHT {
            let other = land.beside(at, [dx * step, dz * step])?;
            let slope = (land.heights[other] - land.heights[at]) / land.distance(at, other);
            if slope.is_nan() {
                return None;
            }
            (highest, lowest) = (highest.max(slope), lowest.min(slope));
        }
        let tilt = (highest.atan() + lowest.atan()).to_degrees();
        if tilt.abs() > FLAT {
            counts[usize::from(tilt < 0.0)] += 1;
        }
    }
    Some(counts)
}
