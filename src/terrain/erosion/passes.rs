//! The 3×3 stencil passes of erosion: wearing down, filling pits and routing water.

use super::cell::{Link, SINK, USUAL_RAIN, WAYS, area_code};
use super::grid::{FROZEN, Grid};
use super::settings::RIVER_LENGTH;
use crate::math::simd_lane::Lane;
use crate::terrain::planes::HIGHEST;

/// The water over a cell that no drain has reached yet.
const UNREACHED: i32 = 1 << 30;
/// Streams that gather more rain cut no faster.
const MAX_CUTTING_RAIN: i32 = 1024 * USUAL_RAIN;
const MAX_RAIN: i32 = (1 << 20) - 1;

/// Runs `$body` for each way, unrolled so that the way is a constant.
macro_rules! each_way {
    ($way:ident, $body:block) => { each_way!($way, $body, 0 1 2 3 4 5 6 7) };
    ($way:ident, $body:block, $($n:literal)*) => { $({ let $way: usize = $n; $body })* };
}

/// Where each row starts and ends, `inset` cells inside the grid.
#[inline(always)]
fn rows(grid: &Grid, inset: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (width, inset) = (grid.width(), inset.max(1));
    (inset..grid.region.height as usize - inset)
        .map(move |row| (row * width + inset, (row + 1) * width - inset))
}

/// A cell's neighbours. Taking the three rows first spares a check of bounds for each.
#[inline(always)]
fn around<L: Lane>(lane: L, words: &[i32], at: usize, width: usize) -> [L; 9] {
    let rows = [
        &words[at - width - 1..][..L::WIDTH + 2],
        &words[at - 1..][..L::WIDTH + 2],
        &words[at + width - 1..][..L::WIDTH + 2],
    ];
    let mut near = [lane; 9];
    each_way!(way, { near[way] = lane.read(rows[(WAYS[way][1] + 1) as usize], (WAYS[way][0] + 1) as usize); }, 0 1 2 3 4 5 6 7 8);
    near
}

/// The steepest drop over three bits for its way. Under 8, there is none.
#[inline(always)]
fn steepest<L: Lane>(heights: &[L; 9], hashes: L) -> L {
    let mut best = hashes.constant(0);
    each_way!(way, {
        let drop = (heights[8] - heights[way]).within(0, 1 << 27);
        let drop = drop - (drop >> 5) * ((hashes >> (4 * way as u32)) & 15);
        let slope = if way % 2 == 1 { drop - (drop >> 2) - (drop >> 5) } else { drop };
        best = best.max_with((slope << 3) + way as i32);
    });
    best
}

#[inline(always)]
fn min_drop<L: Lane>(traits: L, level: u8) -> L {
    (traits >> 16) << (u32::from(level) + 1)
}

impl Grid<'_> {
    /// Running water cuts toward each cell's receiver while the land rises, and steep slopes crumble.
    #[inline(always)]
    pub fn wear<L: Lane>(&mut self, lane: L, inset: usize, hydraulic: bool, thermal: bool) {
        let (width, settings, talus) = (self.width(), *self.settings, self.scale.talus);
        let (runs, crumbles) = (-i32::from(hydraulic), -i32::from(thermal));
        for (first, end) in rows(self, inset) {
            for at in (first..end).step_by(L::WIDTH) {
                let mut heights = around(lane, &self.heights[0], at, width);
                // However deep the sea beside it, land wears down only toward `sea_floor`.
                each_way!(way, {
                    heights[way] = heights[way].max_with(lane.constant(settings.sea_floor));
                });
                let flows = around(lane, &self.flows[0], at, width);
                let (here, traits, uplift) =
                    (heights[8], lane.read(&self.traits, at), lane.read(&self.uplifts, at));
                let (mut rain, mut lowest) = ((traits >> 9) & 63, heights[0]);
                let (mut scree, mut creep) = (lane.constant(0), lane.constant(0));
                each_way!(way, {
                    let (rise, limit) = (
                        heights[way] - here,
                        if way % 2 == 1 { talus + (talus >> 5) * 13 } else { talus },
                    );
                    rain = rain + ((flows[way] >> 8) & (flows[way] & 15).is(way as i32 ^ 4));
                    scree = scree + ((rise - rise.within(-limit, limit)) >> (3 + way as u32 % 2));
                    creep = creep + (rise >> (4 + way as u32 % 2));
                    lowest = lowest.min_with(heights[way]);
                });
                let (rain, pace) = (rain.min_with(lane.constant(MAX_CUTTING_RAIN)), traits & 511);
                let mut power = lane.constant(1 << 15);
                each_way!(line, { power = power.min_with(((rain * settings.cut_rates[line]) >> 8) + settings.cut_starts[line]); }, 0 1 2 3);
                let best = steepest(&heights, lane.read(&self.hashes, at));
                let is_pit = best.is_under(lane.constant(8));
                let cut = ((best >> 3) - (uplift >> 2))
                    .max_with(lane.constant(0))
                    .scaled((power.max_with(lane.constant(0)) * pace) >> 8);
                let worn = here + uplift + creep.scaled(pace * settings.creep) - cut;
                let worn = is_pit
                    .choose(worn.max_with(lowest + min_drop(traits, self.region.level)), worn);
                let height = (here + ((worn - here) & runs) + (scree & crumbles))
                    .within(-HIGHEST, settings.highest);
                let is_free = (traits & FROZEN).is(0);
                is_free.choose(height, here).write(&mut self.heights[1], at);
                let flow = (rain << 8) + is_pit.choose(lane.constant(SINK), best & 7);
                is_free.choose(flow, lane.constant(SINK)).write(&mut self.flows[1], at);
            }
        }
        self.heights.swap(0, 1);
        self.flows.swap(0, 1);
    }

    /// Lets water fall from far above to just over the lowest way out, and raises the ground to it.
    /// The water only falls, so a cell that is reached keeps a lower neighbour, however few the passes.
    #[inline(always)]
    pub fn fill_pits<L: Lane>(&mut self, lane: L, insets: impl Iterator<Item = usize>) {
        let width = self.width();
        for ((water, height), traits) in
            self.flows[0].iter_mut().zip(&self.heights[0]).zip(&self.traits)
        {
            *water = if traits & FROZEN != 0 { *height } else { UNREACHED };
        }
        self.flows[1].fill(UNREACHED);
        for inset in insets {
            for (first, end) in rows(self, inset) {
                for at in (first..end).step_by(L::WIDTH) {
                    let near = around(lane, &self.flows[0], at, width);
                    let drop = min_drop(lane.read(&self.traits, at), self.region.level);
                    let beside =
                        near[0].min_with(near[2]).min_with(near[4].min_with(near[6])) + drop;
                    let across = near[1].min_with(near[3]).min_with(near[5].min_with(near[7]))
                        + drop
                        + (drop >> 1);
                    near[8]
                        .min_with(lane.read(&self.heights[0], at).max_with(beside.min_with(across)))
                        .write(&mut self.flows[1], at);
                }
            }
            self.flows.swap(0, 1);
        }
        for (height, water) in self.heights[0].iter_mut().zip(&mut self.flows[0]) {
            *height = if *water < UNREACHED { *water } else { *height };
            *water = SINK;
        }
        self.flows[1].fill(SINK);
    }

    /// A river keeps its way if that leads down, and other cells take the steepest. What has none
    /// is a sink, and gets a lake if it stands above water. From here on, `heights[1]` and `uplifts`
    /// take turns to hold each cell's lake over its area code.
    #[inline(always)]
    pub fn steer<L: Lane>(&mut self, lane: L, inset: usize) {
        let width = self.width();
        self.uplifts.fill(0);
        self.heights[1].fill(0);
        for (first, end) in rows(self, inset) {
            for at in (first..end).step_by(L::WIDTH) {
                let (heights, link, traits) = (
                    around(lane, &self.heights[0], at, width),
                    lane.read(&self.links, at),
                    lane.read(&self.traits, at),
                );
                let is_frozen = (traits & FROZEN).is(FROZEN);
                let mut keeps = is_frozen & (link & 15).is(SINK);
                each_way!(way, {
                    keeps =
                        keeps | ((link & 15).is(way as i32) & heights[way].is_under(heights[8]));
                });
                let best = steepest(&heights, lane.read(&self.hashes, at));
                let way = keeps.choose(
                    link & 15,
                    best.is_under(lane.constant(8)).choose(lane.constant(SINK), best & 7),
                );
                let lake =
                    ((link >> 19) & 0x1FFF).max_with(((heights[8] >> 17) + 1) & way.is(SINK));
                let is_river = (link & Link::CHANNEL).is(Link::CHANNEL)
                    | (way.is(SINK) & lane.constant(0).is_under(lake));
                ((((traits >> 9) & 63) << 8) + (is_river & (RIVER_LENGTH << 4)) + way)
                    .write(&mut self.flows[0], at);
                ((lake << 16) + (lane.read(&self.rivers, at) & 0xFFFF))
                    .write(&mut self.uplifts, at);
            }
        }
    }

    #[inline(always)]
    pub fn gather<L: Lane>(&mut self, lane: L, inset: usize, trims: bool) {
        let large = if trims { area_code(MAX_CUTTING_RAIN, self.region.level) } else { i32::MAX };
        let width = self.width();
        for (first, end) in rows(self, inset) {
            for at in (first..end).step_by(L::WIDTH) {
                let (flows, marks) = (
                    around(lane, &self.flows[0], at, width),
                    around(lane, &self.uplifts, at, width),
                );
                let (own_way, own_code) = (flows[8] & 15, marks[8] & 0xFFFF);
                let (mut rain, mut length) =
                    ((lane.read(&self.traits, at) >> 9) & 63, (flows[8] >> 4) & 15);
                let (mut arriving, mut lake) = (lane.constant(0), marks[8]);
                each_way!(way, {
                    let feeds = (flows[way] & 15).is(way as i32 ^ 4);
                    rain = rain + ((flows[way] >> 8) & feeds);
                    length = length.max_with((((flows[way] >> 4) & 15) + 1) & feeds);
                    arriving = arriving.max_with(marks[way] & 0xFFFF & feeds);
                    lake = own_way.is(way as i32).choose(marks[way], lake);
                });
                // Where two rivers touched, one bed was left without its water, and would show as a spur.
                let is_cut_off = lane.constant(large).is_under(own_code)
                    & (arriving + (3 << 10)).is_under(own_code);
                let code = is_cut_off.choose(arriving, own_code.max_with(arriving));
                let flow = (rain.min_with(lane.constant(MAX_RAIN)) << 8)
                    + (length.min_with(lane.constant(RIVER_LENGTH)) << 4)
                    + own_way;
                flow.write(&mut self.flows[1], at);
                ((lake & !0xFFFF) + code).write(&mut self.heights[1], at);
            }
        }
        self.flows.swap(0, 1);
        std::mem::swap(&mut self.uplifts, &mut self.heights[1]);
    }
}
