//! The cheapest way between two cells of one level, by A* in whole numbers.

use super::field::{Field, Node};
use super::ground::{Cell, Water};
use super::keys::RoadRule;
use crate::math::direction::{self, between, dot};
use crate::math::fixed::ONE;
use crate::math::hash::hash;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::LazyLock;

/// Costs are in this many parts of a metre on level ground, and factors in as many parts of one.
const WHOLE: i64 = 256;
/// What entering a river's cell costs, so that a road crosses seldom and by the shortest way.
const BRIDGE: i64 = 120 * WHOLE;
/// A right angle costs as much as this many metres on level ground.
const RIGHT_ANGLE: i64 = 56;
/// The share of its cost that a step along an earlier road has.
const SHARED: i64 = WHOLE / 2;
/// This near to its ends, in cells, a road takes whatever ground a coarse level shows.
const YARD: i64 = 1;

/// One of the 16 directions.
struct Step {
    by: Cell,
    /// The two cells that it passes.
    passed: [Cell; 2],
    length: i64,
    /// What the bend costs after each other step. Without that, a road would climb in tiny zigzags.
    bends: [i64; 16],
}

static STEPS: LazyLock<[Step; 16]> = LazyLock::new(|| {
    let quarter =
        [[[1, 0]; 3], [[1, 1], [1, 0], [0, 1]], [[2, 1], [1, 0], [1, 1]], [[1, 2], [0, 1], [1, 1]]];
    let cells = |index: usize| {
        quarter[index % 4]
            .map(|it: Cell| (0..index / 4).fold(it, |[across, down], _| [-down, across]))
    };
    std::array::from_fn(|index| {
        let [by, one, other] = cells(index);
        let bend = |before: usize| {
            let cosine =
                dot(cells(before)[0], by) * WHOLE.pow(3) / (length(cells(before)[0]) * length(by));
            RIGHT_ANGLE * (WHOLE - cosine).pow(2) / WHOLE
        };
        Step { by, passed: [one, other], length: length(by), bends: std::array::from_fn(bend) }
    })
});

pub(super) struct Search<'a> {
    pub rule: &'a RoadRule,
    pub field: Field<'a>,
    pub ends: [Cell; 2],
    /// The first search chooses the way, so it refuses steep steps. Later ones only pay for them.
    pub is_first: bool,
}

impl Search<'_> {
    /// From the first end to the second. Of equal ways, the one further up and left wins.
    pub fn run(mut self) -> Option<Vec<Cell>> {
        let ([start, goal], level, steps) = (self.ends, self.field.ground.level, &*STEPS);
        let left = |cell: Cell| length(between(cell, goal)) << level;
        // Cells count from the start here, which keeps the heap small.
        let mut open = BinaryHeap::from([Reverse((0, 0_i32, 0_i32))]);
        let first = self.field.index(start)?;
        self.field.nodes[first].cost = 0;
        while let Some(Reverse((_, down, across))) = open.pop() {
            let cell @ [x, z] = [start[0] + i64::from(across), start[1] + i64::from(down)];
            let index = self.field.index(cell)?;
            let node = self.field.nodes[index];
            if cell == goal {
                return self.way_to(goal);
            } else if !std::mem::take(&mut self.field.nodes[index].is_open) {
                continue;
            }
            let factor = self.factor(cell);
            for (number, step) in (0..).zip(steps) {
                let next = [x + step.by[0], z + step.by[1]];
                let so_far = node.cost + node.step.map_or(0, |it| step.bends[usize::from(it)]);
                let is_hopeful = |it: &Node| it.is_open && so_far < it.cost;
                let Some(to) =
                    self.field.index(next).filter(|it| is_hopeful(&self.field.nodes[*it]))
                else {
                    continue;
                };
                let Some(cost) = self.cost(cell, step, [node, self.field.nodes[to]], factor) else {
                    continue;
                };
                let reached = &mut self.field.nodes[to];
                if so_far + cost < reached.cost {
                    (reached.cost, reached.step) = (so_far + cost, Some(number));
                    let [across, down] = between(start, next).map(|it| it as i32);
                    open.push(Reverse((reached.cost + left(next), down, across)));
                }
            }
        }
        None
    }

    fn way_to(&mut self, mut cell: Cell) -> Option<Vec<Cell>> {
        let mut way = vec![cell];
        while let Some(step) = self.field.index(cell).and_then(|it| self.field.nodes[it].step) {
            cell = between(STEPS[usize::from(step)].by, cell);
            way.push(cell);
        }
        way.reverse();
        Some(way)
    }

    fn water(&mut self, cell: Cell) -> Option<Water> {
        self.field.index(cell).map(|it| self.field.nodes[it].spot.water)
    }

    /// `None` if the step cannot be taken.
    fn cost(
        &mut self,
        [x, z]: Cell,
        step: &Step,
        [before, after]: [Node; 2],
        factor: i64,
    ) -> Option<i64> {
        let [one, other] = step.passed.map(|[across, down]| self.water([x + across, z + down]));
        // A diagonal step touches only the corners of the cells that it passes.
        let is_diagonal = step.by[0].abs() == step.by[1].abs();
        let water =
            after.spot.water.max(if is_diagonal { one?.min(other?) } else { one?.max(other?) });
        let run = step.length << self.field.ground.level;
        let slope = i64::from(after.spot.height.abs_diff(before.spot.height)) * WHOLE / run;
        let is_near = |end: &Cell| {
            between([x + step.by[0], z + step.by[1]], *end).iter().all(|it| it.abs() <= YARD)
        };
        if (water == Water::Open || (self.is_first && 4 * slope > 5 * self.rule.grade))
            && !self.ends.iter().any(is_near)
        {
            return None;
        }
        // The length times 1 + (6 × slope)².
        let effort =
            WHOLE + (6 * slope.min(4 * i64::from(ONE)) * WHOLE / i64::from(ONE)).pow(2) / WHOLE;
        let cost =
            run * effort / WHOLE * factor / WHOLE * if slope > self.rule.grade { 3 } else { 1 };
        Some(match water {
            // An earlier road has its bridge already.
            _ if after.is_shared => cost * SHARED / WHOLE,
            Water::None => cost,
            _ => cost + BRIDGE,
        })
    }

    /// What steps from a cell cost more: by a smooth noise, so that a road over a plain is not a ruled
    /// line, and beside open water, whose shore moves a little at finer levels.
    fn factor(&mut self, cell @ [x, z]: Cell) -> i64 {
        let bits =
            (self.rule.side / 6).ilog2().saturating_sub(self.field.ground.level.into()).max(1);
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
            !self.is_first && beside.into_iter().any(|it| self.water(it) == Some(Water::Open));
        (WHOLE + noise) * if is_on_shore { 6 } else { 1 }
    }
}

/// In [`WHOLE`] parts of a cell.
fn length(cells: Cell) -> i64 {
    direction::length(cells.map(|it| it * WHOLE))
}
