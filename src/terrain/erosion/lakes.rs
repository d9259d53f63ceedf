//! Digs lakes behind chosen cells of the rivers, and makes every lake end at its shore.
//!
//! A lake's level is the height of its outlet, and only land that drains there is lowered. So it is
//! full to its rim, and the river goes on from it.

use super::cell::{Link, NO_BANK, half_width, neighbour};
use super::grid::{FROZEN, Grid};
use super::parents::DRY;
use super::river_course::MEANDERING;
use super::settings::RIVER_LENGTH;
use super::stencil::rows;
use crate::math::curves::scale;
use crate::math::fixed::ONE;
use crate::math::hash::join;

/// The most cells that a lake reaches upstream. The passes that gather rain leave the margin for it.
const LAKE_LENGTH: i32 = RIVER_LENGTH;
/// A lower outlet would make a lagoon with a step down to the sea.
const LOWEST_OUTLET: i32 = 2 * ONE;

impl Grid<'_> {
    /// It leaves the level of each cell's lake in `losses`.
    pub fn make_lakes(&mut self, inset: usize) {
        let cells = |inset: usize| rows(self, inset).flat_map(|(first, end)| first..end);
        let (dug, kept) = (cells(inset - 1), cells(inset));
        let mut depths = vec![0; self.links.len()];
        // Outlets are rare, so only the cells around them look for one.
        let (mut is_near, reach) = (vec![false; depths.len()], LAKE_LENGTH as usize);
        for at in cells((inset - 1).saturating_sub(reach)) {
            depths[at] = self.depth_behind(at);
            if depths[at] > 0 {
                let first = at.saturating_sub(reach * self.width() + reach);
                let lines = is_near[first..].chunks_mut(self.width()).take(2 * reach + 1);
                lines
                    .for_each(|line| line.iter_mut().take(2 * reach + 1).for_each(|it| *it = true));
            }
        }
        for at in dug {
            let height = self.heights[0][at];
            [self.heights[1][at], self.debts[1][at]] =
                if self.is_lake(at) && height < self.surfaces[at] {
                    [height, self.surfaces[at]]
                } else if is_near[at] {
                    self.dug(at, &depths)
                } else {
                    [height, DRY]
                };
        }
        for at in kept {
            let (height, lake) = (self.heights[1][at], self.debts[1][at]);
            let leaks = |way: i32| {
                let other = self.toward(at, way);
                self.heights[1][other].max(self.debts[1][other]) < lake
            };
            self.heights[0][at] = if lake != DRY && (0..8).any(leaks) { lake - 1 } else { height };
            // A pit that no drain has reached holds a puddle, so that every sink has water.
            let below = self.toward(at, self.flows[0][at] & 15);
            let is_pit = self.heights[1][below].max(self.debts[1][below]) >= height;
            self.losses[0][at] =
                if lake == DRY && is_pit && height >= 0 { height + 1 } else { lake };
        }
    }

    pub fn lake_after(&self, at: usize) -> Option<i32> {
        Some(self.losses[0][at]).filter(|lake| *lake != DRY)
    }

    fn is_lake(&self, at: usize) -> bool {
        Link(self.links[at]).is_lake()
    }

    fn toward(&self, at: usize, way: i32) -> usize {
        neighbour(at, way, self.region.width)
    }

    /// How far the land upstream is lowered if this cell is an outlet, and otherwise zero.
    #[inline]
    fn depth_behind(&self, at: usize) -> i32 {
        if self.traits[at] & FROZEN == 0 {
            return 0;
        }
        let luck = join(self.hashes[at] as u32, 0) as i32;
        let (height, code, level) =
            (self.heights[0][at], self.rivers[at] & 0xFFFF, self.region.level);
        let is_outlet = luck & 0xFFFF < self.settings.lakes
            && height >= LOWEST_OUTLET
            && code >= self.settings.source
            && self.rivers[at] >> 16 == NO_BANK
            && half_width(code, height, self.settings.width_factor) >> level < MEANDERING;
        if !is_outlet {
            return 0;
        }
        let rise = |way: i32| (self.heights[0][self.toward(at, way)] - height).max(0) >> 3;
        let relief = (0..8).map(rise).sum::<i32>().min(500 * ONE);
        ONE + relief + scale(relief, ((luck >> 16) & 255) << 8)
    }

    /// A cell's height, and the level of its lake or [`DRY`].
    #[inline]
    fn dug(&self, at: usize, depths: &[i32]) -> [i32; 2] {
        let height = self.heights[0][at];
        let mut cell = at;
        for steps in 1..=LAKE_LENGTH {
            cell = self.toward(cell, self.flows[0][cell] & 15);
            if self.is_lake(cell) {
                break;
            }
            if depths[cell] > 0 {
                // Less is taken upstream than downstream, so all that stays dry still falls.
                let taken = depths[cell] / 6 * (LAKE_LENGTH + 1 - steps).min(6);
                let (lowered, lake) = (height - taken, self.heights[0][cell]);
                return if lowered < lake {
                    [lake - 1 - (lake - lowered) / 4 * steps.min(3), lake]
                } else {
                    [lowered + 1, DRY]
                };
            }
        }
        [height, DRY]
    }
}
