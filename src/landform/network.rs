//! Where the water on a grid of heights runs, and how much of it.

use super::elevations::Elevations;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// East first, and on clockwise, as in the `flow` layer.
pub const WAYS: [[isize; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// Heights are ordered in these steps, and a filled pit slopes by one for each sample.
const STEP: f64 = 1e-7;

pub struct Network {
    /// The sample that each drains to. No way leads in a circle.
    receivers: Vec<Option<usize>>,
    /// The km² that drain through each.
    pub areas: Vec<f64>,
}

impl Network {
    /// From a world's `flow` and `drainage` layers.
    pub fn of_layers(land: &Elevations, ways: &[u8], areas: Vec<f64>) -> Self {
        let receiver = |(at, way): (usize, &u8)| land.beside(at, *WAYS.get(usize::from(*way))?);
        Self { receivers: ways.iter().enumerate().map(receiver).collect(), areas }
    }

    /// Each sample drains to its steepest neighbour, once pits are filled. It also returns the filled heights.
    pub fn routed(land: &Elevations) -> (Self, Vec<f64>) {
        let (filled, order) = fill_pits(land);
        let receiver = |at: usize| {
            let slope = |to: usize| (filled[at] - filled[to]) as f64 / land.distance(at, to);
            let lower = WAYS.iter().filter_map(|way| land.beside(at, *way)).filter(|to| {
                !land.heights[*to].is_nan() && filled[*to] < filled[at] && !is_outlet(land, at)
            });
            lower.max_by(|a, b| slope(*a).total_cmp(&slope(*b)))
        };
        let receivers: Vec<_> = (0..filled.len()).map(receiver).collect();
        let mut areas = vec![land.spacing[0] * land.spacing[1] / 1e6; filled.len()];
        for &at in order.iter().rev() {
            if let Some(next) = receivers[at] {
                areas[next] += areas[at];
            }
        }
        (Self { receivers, areas }, filled.into_iter().map(|it| it as f64 * STEP).collect())
    }

    /// A sample, and all that its water passes.
    pub fn downstream(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |at| self.receivers[*at])
    }

    /// For each sample of a routed network: the metres of its longest stream, and whether its whole
    /// basin lies on the grid's dry land.
    pub fn lengths(&self, land: &Elevations) -> (Vec<f64>, Vec<bool>) {
        let mut order: Vec<usize> = (0..self.areas.len()).collect();
        order.sort_by(|a, b| self.areas[*a].total_cmp(&self.areas[*b]));
        let mut lengths = vec![0.0_f64; order.len()];
        let touches_outlet = |at: usize| {
            WAYS.iter().any(|way| land.beside(at, *way).is_none_or(|it| is_outlet(land, it)))
        };
        let mut is_whole: Vec<bool> = (0..order.len()).map(|at| !touches_outlet(at)).collect();
        for at in order {
            if let Some(next) = self.receivers[at] {
                lengths[next] = lengths[next].max(lengths[at] + land.distance(at, next));
                is_whole[next] &= is_whole[at];
            }
        }
        (lengths, is_whole)
    }
}

/// Water leaves at the grid's edge, and at any shore.
fn is_outlet(land: &Elevations, at: usize) -> bool {
    land.heights[at].is_nan()
        || WAYS.iter().any(|way| land.beside(at, *way).is_none_or(|it| land.heights[it].is_nan()))
}

/// Floods the land from its outlets, lowest first. It returns heights in [`STEP`]s, and that order.
fn fill_pits(land: &Elevations) -> (Vec<i64>, Vec<usize>) {
    let mut filled: Vec<i64> = land.heights.iter().map(|it| (it / STEP) as i64).collect();
    let mut is_reached: Vec<bool> = (0..filled.len()).map(|at| is_outlet(land, at)).collect();
    let shore = (0..filled.len()).filter(|at| is_reached[*at] && !land.heights[*at].is_nan());
    let mut queue: BinaryHeap<_> = shore.map(|at| Reverse((filled[at], at))).collect();
    let mut order = Vec::with_capacity(filled.len());
    while let Some(Reverse((height, at))) = queue.pop() {
        order.push(at);
        for next in WAYS.iter().filter_map(|way| land.beside(at, *way)) {
            if !std::mem::replace(&mut is_reached[next], true) {
                filled[next] = filled[next].max(height + 1);
                queue.push(Reverse((filled[next], next)));
            }
        }
    }
    (filled, order)
}
