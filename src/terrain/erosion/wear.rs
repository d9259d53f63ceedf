//! The passes that shape the land between the inherited rivers.
//!
//! What running water takes from a cell is booked as a debt. Debts spread out and come back as
//! uplift, so valleys sink and ridges rise while the land keeps its mean height.

use super::cell::{SINK, USUAL_RAIN};
use super::grid::{FROZEN, Grid, SUBMERGED};
use super::stencil::{around, each_way, min_drop, rows, steepest};
use crate::math::fixed::ONE;
use crate::math::simd_lane::Lane;
use crate::terrain::planes::HIGHEST;

/// Streams that gather more rain cut no faster.
const MAX_CUTTING_RAIN: i32 = 1024 * USUAL_RAIN;
/// Streams cut to just under the sea, which then runs up their mouths.
const BASE_LEVEL: i32 = -ONE / 2;
/// The largest share of its drop that a stream cuts in one pass.
const MAX_CUT: i32 = 30_000;
pub const MAX_DEBT: i32 = 4000 * ONE;

impl Grid<'_> {
    /// Raises each cell over the water beside it, and keeps that as its floor. So no river runs on
    /// a crest, and no lake stands over its shore.
    #[inline(always)]
    pub fn raise_shores<L: Lane>(&mut self, lane: L, inset: usize) {
        let width = self.width();
        for (first, end) in rows(self, inset) {
            for at in (first..end).step_by(L::WIDTH) {
                let waters = around(lane, &self.heights[1], at, width);
                let here = lane.read(&self.heights[0], at);
                let mut floor = here.at_most(BASE_LEVEL);
                each_way!(way, { floor = floor.max_with(waters[way]) });
                let floor =
                    (lane.read(&self.traits, at) & SUBMERGED).is(SUBMERGED).choose(here, floor);
                let height = here.max_with(floor);
                floor.write(&mut self.floors, at);
                height.write(&mut self.heights[0], at);
                let debt =
                    (lane.read(&self.debts[0], at) + here - height).within(-MAX_DEBT, MAX_DEBT);
                debt.write(&mut self.debts[0], at);
                debt.write(&mut self.losses[0], at);
            }
        }
    }

    /// Running water cuts toward each cell's receiver while the land rises, and steep slopes crumble.
    #[inline(always)]
    pub fn wear<L: Lane>(&mut self, lane: L, inset: usize, hydraulic: bool, thermal: bool) {
        let (width, settings, talus) = (self.width(), *self.settings, self.scale.talus);
        let (runs, crumbles) = (-i32::from(hydraulic), -i32::from(thermal));
        for (first, end) in rows(self, inset) {
            for at in (first..end).step_by(L::WIDTH) {
                let (debts, mut debt) = (around(lane, &self.debts[0], at, width), lane.constant(4));
                each_way!(way, { debt = debt + debts[way] });
                let (debt, traits) = (debt >> 3, lane.read(&self.traits, at));
                // Out at sea, only the debts move.
                if (traits & FROZEN).is(FROZEN).holds_everywhere() {
                    lane.read(&self.losses[0], at).write(&mut self.losses[1], at);
                    lane.read(&self.heights[0], at).write(&mut self.heights[1], at);
                    debt.within(-MAX_DEBT, MAX_DEBT).write(&mut self.debts[1], at);
                    lane.constant(SINK).write(&mut self.flows[1], at);
                    continue;
                }
                let heights = around(lane, &self.heights[0], at, width);
                let flows = around(lane, &self.flows[0], at, width);
                let floor = lane.read(&self.floors, at);
                let (here, pace, freedom) = (heights[8], traits & 511, traits >> 24);
                let (mut rain, mut lowest) = ((traits >> 9) & 63, heights[0]);
                let (mut scree, mut creep) = (lane.constant(0), lane.constant(0));
                each_way!(way, {
                    // However deep the water beside it, land slides down only toward its shore.
                    let rise = heights[way].at_least(BASE_LEVEL) - here;
                    let limit = if way % 2 == 1 { talus + (talus >> 5) * 13 } else { talus };
                    rain = rain + ((flows[way] >> 8) & (flows[way] & 15).is(way as i32 ^ 4));
                    scree = scree + ((rise - rise.within(-limit, limit)) >> (3 + way as u32 % 2));
                    creep = creep + (rise >> (4 + way as u32 % 2));
                    lowest = lowest.min_with(heights[way]);
                });
                let rain = rain.at_most(MAX_CUTTING_RAIN);
                let mut power = lane.constant(1 << 15);
                each_way!(line, { power = power.min_with(((rain * settings.cut_rates[line]) >> 8) + settings.cut_starts[line]); }, 0 1 2 3);
                let best = steepest(&heights, lane.read(&self.hashes, at));
                let is_pit = best.is_under(lane.constant(8));
                let cut = (best >> 3)
                    .min_with(here - floor)
                    .scaled(((power * pace) >> 8).within(0, MAX_CUT));
                // Ground that is about to crumble rises no further, and leaves its share to others.
                let foot =
                    heights[0].min_with(heights[2]).min_with(heights[4].min_with(heights[6]));
                let room = (foot - here + self.scale.steepest).at_least(0) >> 1;
                let due = debt.scaled(freedom << 7).min_with(room);
                let raised = here + due.scaled(lane.constant(settings.uplift));
                let worn = raised + creep.scaled((freedom * self.scale.creep) >> 6) - cut;
                let filled = worn.max_with(lowest + min_drop(traits, &self.scale));
                let worn = is_pit.choose(filled, worn).max_with(floor);
                let moves = lane.constant(0).is_under(freedom);
                let height = (here + ((worn - here) & runs) + (scree & crumbles))
                    .within(-HIGHEST, settings.highest)
                    .max_with(floor);
                (lane.read(&self.losses[0], at) + ((here - worn) & runs & moves))
                    .within(-MAX_DEBT, MAX_DEBT)
                    .write(&mut self.losses[1], at);
                moves.choose(height, here).write(&mut self.heights[1], at);
                (debt + ((raised - worn - due) & runs & moves))
                    .within(-MAX_DEBT, MAX_DEBT)
                    .write(&mut self.debts[1], at);
                let flow = (rain << 8) + is_pit.choose(lane.constant(SINK), best & 7);
                (traits & FROZEN)
                    .is(0)
                    .choose(flow, lane.constant(SINK))
                    .write(&mut self.flows[1], at);
            }
        }
        self.heights.swap(0, 1);
        self.flows.swap(0, 1);
        self.debts.swap(0, 1);
        self.losses.swap(0, 1);
    }

    /// Gives each cell what the cells around it have lost on average, so that four of them have
    /// about the height of their parent.
    #[inline(always)]
    pub fn restore_mean<L: Lane>(&mut self, lane: L, inset: usize) {
        let (width, settings) = (self.width(), self.settings);
        for (first, end) in rows(self, inset) {
            for at in (first..end).step_by(L::WIDTH) {
                let losses = around(lane, &self.losses[0], at, width);
                let mut lost = losses[8] >> 3;
                each_way!(way, {
                    // Water has lost nothing, and must not keep its shore from being restored.
                    let loss = losses[way].is(0).choose(losses[8], losses[way]);
                    lost = lost + (loss >> (3 + way as u32 % 2));
                });
                // In 1/64. A new river gets little back, so that its valley stays deep and its profile
                // concave. The rest makes up for that, and for weights that add up to 7/8.
                let rain = lane.read(&self.flows[0], at) >> 8;
                let spared = self.scale.spared;
                let gain = lane.constant(81 + spared / 8) - (rain >> 3).at_most(spared);
                let share = ((lane.read(&self.traits, at) >> 24) * settings.uplift * gain) >> 12;
                let here = lane.read(&self.heights[0], at);
                (here + lost.scaled(share))
                    .min_with(here.at_least(settings.highest))
                    .max_with(lane.read(&self.floors, at))
                    .write(&mut self.heights[1], at);
            }
        }
        self.heights.swap(0, 1);
    }
}
