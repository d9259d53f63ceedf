//! Copies the parent level's rivers into a finer level, where they stay fixed during erosion.
//!
//! Places are in 1/256 of a child's cell, from the corner of the parent that a river leaves.

use super::cell::{
    HEIGHT, LINK, Link, NO_BANK, RIVER, SINK, SURFACE, WAYS, half_width, nearest_on, river_depth,
};
use super::{grid::Grid, settings::MEANDERS};
use crate::layer::plane::Plane;
use crate::math::curves::{UNIT, bound, scale, times};
use crate::math::vectors::Vectors;
use crate::terrain::row_loops::rows;

/// How many parents away a river can claim a cell, and give it a bank.
pub const CLAIM_REACH: i32 = 2;
pub const BANK_REACH: i32 = 4;
/// From this half width, a river has banks of its own and winds no further.
const WIDE: i32 = 128;
/// Wider rivers take their banks from the parent's.
const WIDEST: i32 = 512;
/// Banks further away than this are left out.
const FURTHEST_BANK: i32 = 640;
const MAX_MOVE: i32 = 300;

/// What a cell gets from the parent's rivers. Neither depends on the order in which they come.
#[derive(Clone, Copy)]
pub struct InheritedRiver {
    /// The height and link of the lowest river that passes.
    pub claim: Option<(i32, i32)>,
    /// The area code of the largest river that passes.
    pub code: i32,
    /// The nearest bank, and its river's surface.
    pub bank: (i32, i32),
}

/// A river from one parent to the next.
struct Reach {
    ends: [[i32; 2]; 2],
    heights: [i32; 2],
    link: Link,
    code: i32,
}

impl Grid<'_> {
    pub fn inherit(&self, parent: &[Plane], vectors: Vectors) -> Vec<InheritedRiver> {
        let (area, nodes) = (parent[LINK.index].region, self.nodes(parent, vectors));
        let mut inherited_rivers =
            vec![
                InheritedRiver { claim: None, code: 0, bank: (NO_BANK, i32::MAX) };
                self.region.samples()
            ];
        let (width, height) = (area.width as i32, area.height as i32);
        for (column, row) in
            (2..height - 2).flat_map(|row| (2..width - 2).map(move |column| (column, row)))
        {
            let at = (row * width + column) as usize;
            let link = Link(parent[LINK.index].words()[at]);
            if !link.is_channel() {
                continue;
            }
            let [dx, dz] = WAYS[link.way() as usize];
            let next = (at as i32 + dz * width + dx) as usize;
            let reach = Reach {
                ends: [nodes[at], [nodes[next][0] + 512 * dx, nodes[next][1] + 512 * dz]],
                heights: [at, next].map(|at| self.lowered(parent[HEIGHT.index].words()[at])),
                link,
                code: parent[RIVER.index].words()[at] & 0xFFFF,
            };
            let corner = [
                (2 * area.x - self.region.x) as i32 + 2 * column,
                (2 * area.z - self.region.z) as i32 + 2 * row,
            ];
            let index = |[x, z]: [i32; 2]| {
                let (x, z) = (corner[0] + x, corner[1] + z);
                ((x as u32) < self.region.width && (z as u32) < self.region.height)
                    .then(|| z as usize * self.width() + x as usize)
            };
            self.claim(&reach, index, &mut inherited_rivers);
            self.add_banks(&reach, index, &mut inherited_rivers);
        }
        inherited_rivers
    }

    fn half_width(&self, code: i32) -> i32 {
        half_width(code, self.settings.width_factor) >> self.region.level
    }

    /// Where each parent's river passes: smoothed toward its neighbours, then moved by noise.
    fn nodes(&self, parent: &[Plane], vectors: Vectors) -> Vec<[i32; 2]> {
        let (area, links) = (parent[LINK.index].region, parent[LINK.index].words());
        let (width, code) =
            (area.width as usize, |at: usize| parent[RIVER.index].words()[at] & 0xFFFF);
        let mut nodes = vec![[0; 2]; area.samples()];
        let mut bends = rows::<2>(area.width);
        for row in 1..area.height as usize - 1 {
            for (index, out) in MEANDERS.into_iter().zip(&mut bends) {
                self.noise(index, area.x, area.z + row as i64, vectors, out);
            }
            for at in
                (row * width + 1..(row + 1) * width - 1).filter(|at| Link(links[*at]).is_channel())
            {
                let toward = |way: usize| {
                    at.wrapping_add_signed((WAYS[way][1] * width as i32 + WAYS[way][0]) as isize)
                };
                let place = |way: usize, axis: usize| {
                    4 * Link(links[toward(way)]).place()[axis] + 2 + 512 * WAYS[way][axis]
                };
                let feeds =
                    |way: &usize| links[toward(*way)] & 31 == Link::CHANNEL | (*way as i32 ^ 4);
                let donor = (0..8).filter(feeds).max_by_key(|way| code(toward(*way)));
                let (way, half_width) = (Link(links[at]).way(), self.half_width(code(at)));
                // A river winds most on flat land, and at a few times its own width.
                let flatness = UNIT - ((parent[SURFACE.index].words()[at] & 255) << 7);
                let winding = times(
                    times(flatness, self.settings.meanders),
                    (UNIT / 5 + (half_width.min(WIDE) << 9)).min(UNIT),
                );
                let amount = if half_width < WIDE { 200 + times(1500, winding) } else { 0 };
                nodes[at] = [0, 1].map(|axis| {
                    let own = place(SINK as usize, axis);
                    let pull = donor.filter(|_| way != SINK).map_or(0, |donor| {
                        place(donor, axis) + place(way as usize, axis) - 2 * own
                    });
                    let moved = bound((pull * 3) >> 4, -128, 128)
                        + times(amount, bends[axis][at - row * width]);
                    own + bound(moved, -MAX_MOVE, MAX_MOVE)
                });
            }
        }
        nodes
    }

    /// Each step along the way claims its cell and points at the next. A sink claims one cell.
    fn claim(
        &self,
        reach: &Reach,
        index: impl Fn([i32; 2]) -> Option<usize>,
        inherited_rivers: &mut [InheritedRiver],
    ) {
        let [start, end] = reach.ends;
        let cells = |axis: usize| ((end[axis] >> 8) - (start[axis] >> 8)).abs();
        let steps = if reach.link.way() == SINK { 1 } else { cells(0).max(cells(1)) };
        let point = |step: i32| {
            [0, 1].map(|axis| {
                ((start[axis] + 2048) * (steps - step) + (end[axis] + 2048) * step) / steps - 2048
            })
        };
        for step in 0..steps {
            let (here, next) = (point(step), point(step + 1));
            let cell = here.map(|at| at >> 8);
            debug_assert!(
                cell.iter().all(|at| (at >> 1).abs() <= CLAIM_REACH),
                "a shader would miss this claim"
            );
            let Some(at) = index(cell) else { continue };
            let way = WAYS
                .iter()
                .position(|way| *way == [(next[0] >> 8) - cell[0], (next[1] >> 8) - cell[1]]);
            let link = Link::new(
                way.map_or(SINK, |way| way as i32),
                true,
                here.map(|at| (at & 255) >> 1),
                self.lowered_lake(reach.link),
            );
            let claim =
                (reach.heights[0] - (reach.heights[0] - reach.heights[1]) / steps * step, link.0);
            inherited_rivers[at].claim =
                Some(inherited_rivers[at].claim.map_or(claim, |other| other.min(claim)));
            inherited_rivers[at].code = inherited_rivers[at].code.max(reach.code);
        }
    }

    fn add_banks(
        &self,
        reach: &Reach,
        index: impl Fn([i32; 2]) -> Option<usize>,
        inherited_rivers: &mut [InheritedRiver],
    ) {
        let half_width = self.half_width(reach.code);
        if half_width < WIDE || reach.link.way() == SINK {
            return;
        }
        let depth = river_depth(super::cell::half_width(reach.code, self.settings.width_factor));
        let near = -2 * BANK_REACH..2 * BANK_REACH + 2;
        for cell in near.clone().flat_map(|z| near.clone().map(move |x| [x, z])) {
            let Some(at) = index(cell) else { continue };
            let [start, end] =
                reach.ends.map(|end| [0, 1].map(|axis| 4 * (end[axis] - 256 * cell[axis] - 128)));
            let (square, along) = nearest_on(start, end);
            let bank = ((square as u32).isqrt() as i32 >> 2) - half_width.min(WIDEST);
            if bank < FURTHEST_BANK {
                let surface = reach.heights[0]
                    + scale(reach.heights[1] - reach.heights[0], along << 3)
                    + depth;
                inherited_rivers[at].bank = inherited_rivers[at].bank.min((bank >> 2, surface));
            }
        }
    }
}
