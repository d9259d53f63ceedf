//! The heights of a road along its line, in fixed point.

use super::point::{PARTS, Point, corner_of};
use crate::math::coords::Block;
use crate::math::direction::{between, length};
use crate::math::fixed::ONE;

/// How far a bridge's deck lies over the water, where the road's grade allows.
const CLEARANCE: i64 = ONE as i64;
/// Heights are the mean of this many points to each side.
const SMOOTHING: usize = 3;

/// A place whose ground is levelled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    pub at: Block,
    pub radius: u32,
    pub height: i32,
}

impl Pad {
    /// How far outside it a point lies, which is negative inside it.
    pub(super) fn gap(&self, point: Point, origin: Block) -> i64 {
        length(between(corner_of(self.at, origin), point)) - i64::from(self.radius) * PARTS
    }

    pub fn holds(&self, point: Point, origin: Block) -> bool {
        self.gap(point, origin) <= 0
    }
}

/// Heights that follow the `surface` of the ground or the water, and keep to a grade. As far as that
/// allows, they are those of `levelled`, and meet the ground at both ends, where other roads do.
pub(super) fn profile(
    line: &[Point],
    surface: &[i64],
    levelled: &[Option<i64>],
    bridges: &[[usize; 2]],
    grade: i64,
) -> Vec<i64> {
    let climbs: Vec<i64> =
        line.array_windows().map(|&[a, b]| length(between(a, b)) * grade / PARTS).collect();
    // The highest line that keeps to the grade and lies under some heights, or the lowest over them.
    let envelope = |heights: &dyn Fn(usize) -> Option<i64>, sign: i64| -> Vec<i64> {
        let mut line = Vec::from_iter(
            (0..surface.len()).map(|at| heights(at).map_or(i64::MAX / 2, |it| sign * it)),
        );
        (1..line.len()).for_each(|at| line[at] = line[at].min(line[at - 1] + climbs[at - 1]));
        (1..line.len())
            .rev()
            .for_each(|at| line[at - 1] = line[at - 1].min(line[at] + climbs[at - 1]));
        line.into_iter().map(|it| sign * it).collect()
    };
    let mut wanted = smoothed(surface);
    for &[first, last] in bridges {
        (first..=last).for_each(|at| wanted[at] = wanted[at].max(surface[at]) + CLEARANCE);
    }
    let fixed =
        |at: usize| levelled[at].or((at == 0 || at == surface.len() - 1).then_some(surface[at]));
    let deck = |at: usize| {
        bridges
            .iter()
            .any(|&[first, last]| (first..=last).contains(&at))
            .then(|| surface[at] + CLEARANCE / 4)
    };
    let [under, over] = [1, -1].map(|sign| envelope(&|at| Some(wanted[at]), sign));
    let ([highest, lowest], afloat) =
        ([1, -1].map(|sign| envelope(&fixed, sign)), envelope(&deck, -1));
    (0..surface.len())
        .map(|at| under[at].midpoint(over[at]).max(lowest[at]).min(highest[at]).max(afloat[at]))
        .collect()
}

fn smoothed(heights: &[i64]) -> Vec<i64> {
    let mean = |index: usize| {
        let reach = SMOOTHING.min(index).min(heights.len() - 1 - index);
        heights[index - reach..=index + reach].iter().sum::<i64>() / (2 * reach as i64 + 1)
    };
    (0..heights.len()).map(mean).collect()
}
