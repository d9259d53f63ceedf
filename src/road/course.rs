//! A road as a smooth line, with its heights and its bridges.

use super::ground::{Ground, Water};
use super::keys::RoadRule;
use crate::math::coords::Block;
use crate::math::fixed::{ONE, from_fixed};

/// Points lie on a grid with this many parts to a metre.
const PARTS: i64 = 256;
/// A longer stretch of sea or lake is not bridged, in metres.
const WIDEST_POOL: i64 = 16;
/// How far a bridge's deck lies over the water, where the road's grade allows.
const CLEARANCE: i64 = ONE as i64;
/// Heights are the mean of this many points to each side.
const SMOOTHING: usize = 3;

/// Every number in it is a whole number of small parts, so it is the same on every machine.
#[derive(Debug, PartialEq)]
pub struct Course {
    /// Metres east and south of the top-left corner of its first block, and the height.
    pub points: Vec<[f64; 3]>,
    /// The indices of the points at which each bridge begins and ends.
    pub bridges: Vec<[usize; 2]>,
}

type Point = [i64; 2];

impl Course {
    /// `None` if it would cross the sea or a lake.
    pub(super) fn through(corners: &[Block], rule: &RoadRule, ground: &mut Ground) -> Option<Self> {
        let origin = corners[0];
        let middle =
            |at: &Block| [at.x - origin.x, at.z - origin.z].map(|it| it * PARTS + PARTS / 2);
        let line = rounded(&rounded(&relaxed(&Vec::from_iter(corners.iter().map(middle)))));
        let mut spot_at = |[x, z]: Point| {
            let block = [origin.x + x.div_euclid(PARTS), origin.z + z.div_euclid(PARTS)];
            ground.at(block.map(|it| it >> ground.level))
        };

        let (mut bridges, mut pool, mut runs) = (Vec::<[usize; 2]>::new(), 0, Vec::new());
        for (index, &[from, to]) in line.array_windows().enumerate() {
            let run = ((to[0] - from[0]).pow(2) + (to[1] - from[1]).pow(2)).isqrt();
            let steps = 2 * run / PARTS + 1;
            let along =
                |step: i64| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step / steps);
            let water =
                (0..=steps).map(|step| spot_at(along(step)).water).max().unwrap_or_default();
            pool = if water == Water::Open { pool + run } else { 0 };
            match bridges.last_mut() {
                _ if pool > WIDEST_POOL * PARTS => return None,
                _ if water == Water::None => {}
                Some(last) if last[1] == index => last[1] += 1,
                _ => bridges.push([index, index + 1]),
            }
            runs.push(run);
        }
        let heights: Vec<i64> = line.iter().map(|point| spot_at(*point).height.into()).collect();
        let mut heights = smoothed(&heights);
        for &[first, last] in &bridges {
            heights[first..=last].iter_mut().for_each(|height| *height += CLEARANCE);
        }
        let climbs: Vec<i64> = runs.iter().map(|run| run * rule.grade / PARTS).collect();
        let point = |(&[x, z], height): (&Point, i64)| {
            [x as f64 / PARTS as f64, z as f64 / PARTS as f64, from_fixed(height as i32)]
        };
        Some(Self {
            points: line.iter().zip(graded(&heights, &climbs)).map(point).collect(),
            bridges,
        })
    }
}

/// Moves each inner point halfway to the middle of its neighbours, which takes out the grid's zigzag.
fn relaxed(line: &[Point]) -> Vec<Point> {
    let inner = line
        .array_windows()
        .map(|[a, b, c]| [0, 1].map(|axis| (a[axis] + 2 * b[axis] + c[axis]) >> 2));
    [line[0]].into_iter().chain(inner).chain(line.last().copied()).collect()
}

/// Cuts every corner, and keeps the ends.
fn rounded(line: &[Point]) -> Vec<Point> {
    let quarter = |near: Point, far: Point| [0, 1].map(|axis| (3 * near[axis] + far[axis]) >> 2);
    let inner = line.array_windows().flat_map(|&[a, b]| [quarter(a, b), quarter(b, a)]);
    [line[0]].into_iter().chain(inner).chain(line.last().copied()).collect()
}

fn smoothed(heights: &[i64]) -> Vec<i64> {
    let mean = |index: usize| {
        let reach = SMOOTHING.min(index).min(heights.len() - 1 - index);
        heights[index - reach..=index + reach].iter().sum::<i64>() / (2 * reach as i64 + 1)
    };
    (0..heights.len()).map(mean).collect()
}

/// Halfway between the highest line under the heights and the lowest over them that keep to `climbs`.
fn graded(heights: &[i64], climbs: &[i64]) -> impl Iterator<Item = i64> {
    let under = |sign: i64| {
        let mut line: Vec<i64> = heights.iter().map(|height| sign * height).collect();
        (1..line.len()).for_each(|at| line[at] = line[at].min(line[at - 1] + climbs[at - 1]));
        (1..line.len())
            .rev()
            .for_each(|at| line[at - 1] = line[at - 1].min(line[at] + climbs[at - 1]));
        line
    };
    under(1).into_iter().zip(under(-1)).map(|(low, high)| (low - high) >> 1)
}
