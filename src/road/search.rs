//! The cheapest way between two cells of one level, by A* in whole numbers.

use super::ground::{Cell, CellMap, Ground, Water};
use super::keys::RoadRule;
use crate::math::fixed::ONE;
use crate::math::hash::hash;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Costs are in this many parts of a metre on level ground, and factors in as many parts of one.
const WHOLE: i64 = 256;
/// A quarter of the 16 directions: a step, and the two cells that it passes.
const STEPS: [(Cell, [Cell; 2]); 4] = [
    ([1, 0], [[1, 0]; 2]),
    ([1, 1], [[1, 0], [0, 1]]),
    ([2, 1], [[1, 0], [1, 1]]),
    ([1, 2], [[0, 1], [1, 1]]),
];
/// What entering a river's cell costs, so that a road crosses seldom and by the shortest way.
const BRIDGE: i64 = 120 * WHOLE;
/// A right angle costs as much as this many metres on level ground.
const RIGHT_ANGLE: i64 = 56;
/// The share of its cost that a step along an earlier road has.
const SHARED: i64 = WHOLE / 2;
/// This near to its ends, in cells, a road takes whatever ground a coarse level shows.
const YARD: i64 = 1;

pub(super) struct Search<'a, 'b> {
    pub rule: &'a RoadRule,
    pub ground: &'a mut Ground<'b>,
    pub ends: [Cell; 2],
    pub is_allowed: &'a dyn Fn(Cell) -> bool,
    /// The cells of the roads that it may join.
    pub shared: &'a CellMap<()>,
    /// The first search chooses the way, so it refuses steep steps. Later ones only pay for them.
    pub is_first: bool,
}

impl Search<'_, '_> {
    /// From the first end to the second. Of equal ways, the one further up and left wins.
    pub fn run(mut self) -> Option<Vec<Cell>> {
        let [start, goal] = self.ends;
        let level = self.ground.level;
        let least = |[x, z]: Cell| (length([x - goal[0], z - goal[1]]) << level) * SHARED / WHOLE;
        // For each cell, its cost so far and the cell before it.
        let mut best: CellMap<(i64, Cell)> = CellMap::from_iter([(start, (0, start))]);
        let mut open = BinaryHeap::from([Reverse((least(start), start[1], start[0]))]);
        while let Some(Reverse((estimate, z, x))) = open.pop() {
            let (cell, cost) = ([x, z], best[&[x, z]].0);
            if cell == goal {
                let mut way = Vec::from_iter(std::iter::successors(Some(goal), |it| {
                    (*it != start).then(|| best[it].1)
                }));
                way.reverse();
                return Some(way);
            } else if estimate > cost + least(cell) {
                continue;
            }
            let (factor, before) = (self.factor(cell), best[&cell].1);
            for (turns, (step, passed)) in (0..4).flat_map(|turns| STEPS.map(|it| (turns, it))) {
                let moved = |by: Cell| {
                    let [across, down] = (0..turns).fold(by, |[across, down], _| [-down, across]);
                    [x + across, z + down]
                };
                let next = moved(step);
                if !(self.is_allowed)(next) || best.get(&next).is_some_and(|it| it.0 <= cost) {
                    continue;
                }
                let Some(more) = self.cost(cell, next, passed.map(moved), factor) else { continue };
                let more = more + turn([before, cell, next]);
                if best.get(&next).is_none_or(|it| cost + more < it.0) {
                    best.insert(next, (cost + more, cell));
                    open.push(Reverse((cost + more + least(next), next[1], next[0])));
                }
            }
        }
        None
    }

    /// `None` if the step cannot be taken.
    fn cost(&mut self, from: Cell, to: Cell, passed: [Cell; 2], factor: i64) -> Option<i64> {
        let is_near = |end: &Cell| (0..2).all(|axis| (to[axis] - end[axis]).abs() <= YARD);
        let is_in_yard = self.ends.iter().any(is_near);
        let (step, [before, after]) =
            ([to[0] - from[0], to[1] - from[1]], [from, to].map(|it| self.ground.at(it)));
        let [one, other] = passed.map(|it| self.ground.at(it).water);
        // A diagonal step touches only the corners of the cells that it passes.
        let water = after.water.max(if step[0].abs() == step[1].abs() {
            one.min(other)
        } else {
            one.max(other)
        });
        let run = length(step) << self.ground.level;
        let slope = (i64::from(after.height) - i64::from(before.height)).abs() * WHOLE / run;
        let is_steep = slope > self.rule.grade;
        if !is_in_yard
            && (water == Water::Open || (self.is_first && 4 * slope > 5 * self.rule.grade))
        {
            return None;
        }
        // The length times 1 + (6 × slope)².
        let effort =
            WHOLE + (6 * slope.min(4 * i64::from(ONE)) * WHOLE / i64::from(ONE)).pow(2) / WHOLE;
        let cost = run * effort / WHOLE * factor / WHOLE * if is_steep { 3 } else { 1 };
        Some(match water {
            // An earlier road has its bridge already.
            _ if self.shared.contains_key(&to) => cost * SHARED / WHOLE,
            Water::None => cost,
            _ => cost + BRIDGE,
        })
    }

    /// What steps from a cell cost more: by a smooth noise, so that a road over a plain is not a ruled
    /// line, and beside open water, whose shore moves a little at finer levels.
    fn factor(&mut self, cell @ [x, z]: Cell) -> i64 {
        let bits = (self.rule.side / 6).ilog2().saturating_sub(self.ground.level.into()).max(1);
        let [(left, across), (top, down)] = cell.map(|it| (it >> bits, it & ((1 << bits) - 1)));
        let corner = |right: i64, below: i64| {
            i64::from(hash(self.rule.key, left + right, top + below) >> 24)
        };
        let blend = |a: i64, b: i64, part: i64| a + (((b - a) * part) >> bits);
        let noise = blend(
            blend(corner(0, 0), corner(1, 0), across),
            blend(corner(0, 1), corner(1, 1), across),
            down,
        );
        let beside = [[x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]];
        let is_on_shore =
            !self.is_first && beside.into_iter().any(|it| self.ground.at(it).water == Water::Open);
        (WHOLE + noise) * if is_on_shore { 6 } else { 1 }
    }
}

/// What a bend costs. Without it, a road would climb in tiny zigzags instead of long hairpins.
fn turn([before, at, after]: [Cell; 3]) -> i64 {
    let [old, new] = [[before, at], [at, after]].map(|[a, b]| [b[0] - a[0], b[1] - a[1]]);
    let product = (old[0] * new[0] + old[1] * new[1]) * WHOLE.pow(3);
    let cosine = product.checked_div(length(old) * length(new)).unwrap_or(WHOLE);
    RIGHT_ANGLE * (WHOLE - cosine).pow(2) / WHOLE
}

/// In [`WHOLE`] parts of a cell.
fn length([x, z]: Cell) -> i64 {
    // Square roots are exact to the last bit everywhere, and quicker than whole ones.
    (((x * x + z * z) * WHOLE * WHOLE) as f64).sqrt() as i64
}
