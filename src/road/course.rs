//! A road as a smooth line, with its heights and its bridges.

use super::point::{PARTS, Point, corner_of, metres, parts};
use super::profile::{Pad, profile};
use super::{ground::Water, surface::Surface};
use crate::math::coords::Block;
use crate::math::direction::{between, length};
use crate::math::fixed::from_fixed;

/// A longer stretch of sea or lake is not bridged, in metres.
const WIDEST_POOL: i64 = 16;

/// Every number in it is a whole number of small parts, so it is the same on every machine.
#[derive(Debug, PartialEq)]
pub struct Course {
    pub origin: Block,
    /// Metres east and south of the top-left corner of `origin`, and the height.
    pub points: Vec<[f64; 3]>,
    /// The indices of the points at which each bridge begins and ends.
    pub bridges: Vec<[usize; 2]>,
}

/// A smooth line from the first of some blocks to the last, counted from the first.
pub(super) fn smooth_line(corners: &[Block]) -> Vec<Point> {
    let middle = |at: &Block| corner_of(*at, corners[0]).map(|it| it + PARTS / 2);
    rounded(&rounded(&relaxed(&Vec::from_iter(corners.iter().map(middle)))))
}

impl Course {
    /// `None` if it would cross the sea or a lake. `grade` is the tangent of its steepest climb.
    pub fn along(
        line: &[Point],
        origin: Block,
        grade: i64,
        ground: &mut Surface,
        pads: &[Pad],
    ) -> Option<Self> {
        let mut spot_at = |point: Point| ground.at(point, origin);
        let (mut bridges, mut pool) = (Vec::<[usize; 2]>::new(), 0);
        for (index, &[from, to]) in line.array_windows().enumerate() {
            let run = length(between(from, to));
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
        }
        let surface: Vec<i64> = line.iter().map(|point| spot_at(*point).height.into()).collect();
        let levelled = |point: &Point| {
            pads.iter().find(|pad| pad.holds(*point, origin)).map(|pad| pad.height.into())
        };
        let heights =
            profile(line, &surface, &Vec::from_iter(line.iter().map(levelled)), &bridges, grade);
        let point =
            |(&[x, z], height): (&Point, i64)| [metres(x), metres(z), from_fixed(height as i32)];
        Some(Self { origin, points: line.iter().zip(heights).map(point).collect(), bridges })
    }

    /// Whether the step from the point with an index is on a bridge.
    pub fn is_bridge(&self, step: usize) -> bool {
        self.bridges.iter().any(|&[first, last]| (first..last).contains(&step))
    }

    /// Its steps whose boxes come within `reach` metres of a rectangle of blocks: the index of each, and
    /// its ends, counted from the rectangle's first corner.
    pub fn steps_near(
        &self,
        [low, high]: [Block; 2],
        reach: f64,
    ) -> impl Iterator<Item = (usize, [Point; 2])> {
        let shift = [self.origin.x - low.x, self.origin.z - low.z].map(|it| it as f64);
        let size = [high.x - low.x + 1, high.z - low.z + 1].map(|it| it as f64);
        let is_near = move |(_, [a, b]): &(usize, &[[f64; 3]; 2])| {
            (0..2).all(|axis| {
                a[axis].max(b[axis]) + shift[axis] >= -reach
                    && a[axis].min(b[axis]) + shift[axis] <= size[axis] + reach
            })
        };
        let steps = self.points.array_windows().enumerate().filter(is_near);
        steps.map(move |(index, ends)| {
            (index, ends.map(|it| [0, 1].map(|axis| parts(it[axis] + shift[axis]))))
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
