//! The passes that make every cell drain: filling pits, choosing ways and gathering the rain.

use super::cell::{Link, SINK, USUAL_RAIN, Valley, WAYS, area_code, river_speed};
use super::grid::{FROZEN, Grid};
use super::settings::{RIVER_LENGTH, RIVER_RAIN};
use super::stencil::{around, each_way, min_drop, rows, steepest};
use crate::math::simd_lane::Lane;

/// The water over a cell that no drain has reached yet.
const UNREACHED: i32 = 1 << 30;
const MAX_RAIN: i32 = (1 << 20) - 1;
/// The most rain that a river has where it begins, and how much its area code can grow in one cell.
const SPRING_RAIN: i32 = 128 * USUAL_RAIN;
const MAX_GROWTH: i32 = 1280;
/// Beside the area code in a cell's mark: it lies under a lake.
const LAKE_MARK: i32 = Link::LAKE << 16;

impl Grid<'_> {
    /// Lets water fall from far above to just over the lowest way out, and raises the ground to it.
    /// The water only falls, so a cell that is reached keeps a lower neighbour, however few the passes.
    #[inline(always)]
    pub fn fill_pits<L: Lane>(&mut self, lane: L, insets: impl Iterator<Item = usize>) {
        let width = self.width();
        for ((water, height), traits) in
            self.flows[0].iter_mut().zip(&*self.heights[0]).zip(&*self.traits)
        {
            *water = if traits & FROZEN != 0 { *height } else { UNREACHED };
        }
        self.flows[1].fill(UNREACHED);
        for inset in insets {
            let mut is_still = lane.constant(-1);
            for (first, end) in rows(self, inset) {
                for at in (first..end).step_by(L::WIDTH) {
                    let near = around(lane, &self.flows[0], at, width);
                    let drop = min_drop(lane.read(&self.traits, at), &self.scale);
                    let beside =
                        near[0].min_with(near[2]).min_with(near[4].min_with(near[6])) + drop;
                    let across = near[1].min_with(near[3]).min_with(near[5].min_with(near[7]))
                        + drop
                        + (drop >> 1);
                    let water = near[8].min_with(
                        lane.read(&self.heights[0], at).max_with(beside.min_with(across)),
                    );
                    water.write(&mut self.flows[1], at);
                    is_still = is_still & (water ^ near[8]).is(0);
                }
            }
            self.flows.swap(0, 1);
            if is_still.holds_everywhere() {
                break;
            }
        }
        for (height, water) in self.heights[0].iter_mut().zip(&mut *self.flows[0]) {
            *height = if *water < UNREACHED { *water } else { *height };
            *water = SINK;
        }
        self.flows[1].fill(SINK);
    }

    /// A river keeps its way if that leads down or through a lake, and other cells take the
    /// steepest. From here on, `debts` hold each cell's mark: its area code and [`LAKE_MARK`].
    #[inline(always)]
    pub fn steer<L: Lane>(&mut self, lane: L, inset: usize) {
        let width = self.width();
        for (first, end) in rows(self, inset) {
            for at in (first..end).step_by(L::WIDTH) {
                let heights = around(lane, &self.heights[0], at, width);
                let (link, traits) = (lane.read(&self.links, at), lane.read(&self.traits, at));
                let is_lake = (link & Link::LAKE).is(Link::LAKE);
                let mut keeps = (traits & FROZEN).is(FROZEN) & ((link & 15).is(SINK) | is_lake);
                each_way!(way, {
                    keeps =
                        keeps | ((link & 15).is(way as i32) & heights[way].is_under(heights[8]));
                });
                let best = steepest(&heights, lane.read(&self.hashes, at));
                let is_pit = best.is_under(lane.constant(8));
                let way = keeps.choose(link & 15, is_pit.choose(lane.constant(SINK), best & 7));
                let is_river = (link & Link::CHANNEL).is(Link::CHANNEL)
                    | (way.is(SINK) & lane.constant(-1).is_under(heights[8]));
                ((((traits >> 9) & 63) << 8) + (is_river & (RIVER_LENGTH << 4)) + way)
                    .write(&mut self.flows[0], at);
                ((is_lake & LAKE_MARK) + (lane.read(&self.rivers, at) & 0xFFFF))
                    .write(&mut self.debts[0], at);
            }
        }
    }

    /// It says whether all has stayed as it was, so that more such passes would change nothing.
    #[inline(always)]
    pub fn gather<L: Lane>(&mut self, lane: L, inset: usize) -> bool {
        let mut changes = lane.constant(0);
        let (spring, width) = (area_code(SPRING_RAIN, self.region.level), self.width());
        for (first, end) in rows(self, inset) {
            for at in (first..end).step_by(L::WIDTH) {
                let flows = around(lane, &self.flows[0], at, width);
                let marks = around(lane, &self.debts[0], at, width);
                let (mut rain, mut length) =
                    ((lane.read(&self.traits, at) >> 9) & 63, (flows[8] >> 4) & 15);
                let (mut arriving, mut any_mark) = (lane.constant(0), marks[8]);
                each_way!(way, {
                    let feeds = (flows[way] & 15).is(way as i32 ^ 4);
                    rain = rain + ((flows[way] >> 8) & feeds);
                    length = length.max_with((((flows[way] >> 4) & 15) + 1) & feeds);
                    arriving = arriving.max_with(marks[way] & 0xFFFF & feeds);
                    any_mark = any_mark | marks[way];
                });
                // A river that has lost its headwaters to another swells again from a spring.
                let own = (marks[8] & 0xFFFF).max_with(arriving);
                let swollen = own.min_with(arriving.at_least(spring) + MAX_GROWTH);
                let code = (any_mark & LAKE_MARK).is(0).choose(swollen, own);
                let flow = (rain.at_most(MAX_RAIN) << 8)
                    + (length.at_most(RIVER_LENGTH) << 4)
                    + (flows[8] & 15);
                flow.write(&mut self.flows[1], at);
                let mark = (marks[8] & LAKE_MARK) + code;
                mark.write(&mut self.debts[1], at);
                changes = changes | (flow ^ flows[8]) | (mark ^ marks[8]);
            }
        }
        self.flows.swap(0, 1);
        self.debts.swap(0, 1);
        changes.is(0).holds_everywhere()
    }

    /// A cell's words in the order of the planes, once all steps have run.
    #[inline]
    pub fn finished(&self, at: usize) -> [i32; 5] {
        let (flow, level) = (self.flows[0][at], self.region.level);
        let (way, lake) = (flow & 15, self.lake_after(at));
        let is_river = flow >> 8 >= RIVER_RAIN || (flow >> 4) & 15 >= RIVER_LENGTH;
        let flags = if is_river { Link::CHANNEL } else { 0 } | lake.map_or(0, |_| Link::LAKE);
        let link = self.links[at] & !(15 | Link::CHANNEL | Link::LAKE) | flags | way;
        let code = (self.debts[0][at] & 0xFFFF).max(area_code(flow >> 8, level));
        let mut valley = Valley(self.valleys[at]);
        // A stream that is new at this level has not been drawn with a current.
        if code >= self.settings.source && valley.current() == [0; 2] {
            let speed = river_speed(code, 1024) * if way % 2 == 1 { 3 } else { 4 };
            let current = WAYS[way as usize].map(|part| part * speed / 4);
            valley = Valley::new(valley.moisture(), current);
        }
        let surface = lake.unwrap_or(self.surfaces[at]);
        [self.heights[0][at], link, self.rivers[at] & !0xFFFF | code, surface, valley.0]
    }
}
