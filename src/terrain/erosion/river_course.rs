//! Where the parent level's rivers run among the finer cells: smoothed, bent and meandering.
//!
//! Places are in 1/256 of a child's cell, from the corner of the parent that a river leaves.

use super::cell::{Link, SINK, WAYS, half_width};
use super::parents::{DRY, Parents};
use super::settings::Settings;
use crate::math::curves::{UNIT, bound, times};
use crate::math::hash::join;
use crate::math::simd_lane::Lane;

/// A river meanders at the one level where its half width is from this to twice this. Two links
/// then make a loop of 8 to 16 widths.
pub const MEANDERING: i32 = 35;
const MAX_MOVE: i32 = 440;
const MAX_BULGE: i32 = 160;
/// From this gradient, in 1/65536, a river has neither meanders nor a flood plain.
const TORRENT: i32 = 1100;

/// A river from one parent to the next, as two straight pieces.
pub struct Reach {
    pub points: [[i32; 2]; 3],
    pub heights: [i32; 3],
    /// The level of a lake at either end, or [`DRY`].
    pub lake: i32,
    pub code: i32,
    pub half_width: i32,
    /// In 1/65536.
    pub gradient: i32,
    /// A share: how free it is to wind and to level its valley.
    pub calm: i32,
    pub is_sink: bool,
}

pub struct Courses<'a> {
    settings: &'a Settings,
    parents: &'a Parents<'a>,
    /// For each parent with a river, its place, and the way to the largest river that feeds it.
    nodes: Vec<([i32; 2], i32)>,
}

impl<'a> Courses<'a> {
    pub fn new(settings: &'a Settings, parents: &'a Parents<'a>) -> Self {
        let mut courses =
            Self { settings, parents, nodes: vec![([0; 2], SINK); parents.region.samples()] };
        for at in parents.channels(1) {
            courses.nodes[at] = courses.node(at);
        }
        courses
    }

    fn half_width(&self, at: usize) -> i32 {
        let (code, surface) = (self.parents.code(at), self.parents.heights[at]);
        half_width(code, surface, self.settings.width_factor) >> (self.parents.region.level - 1)
    }

    fn gradient(&self, at: usize) -> i32 {
        let next = self.parents.toward(at, self.parents.link(at).way());
        (self.parents.heights[at] - self.parents.heights[next]).max(0) >> self.parents.region.level
    }

    fn calm(&self, at: usize) -> i32 {
        let link = self.parents.link(at);
        if link.is_lake() || self.parents.heights[at] < 0 {
            return 0;
        }
        let slowness = UNIT - self.gradient(at).min(TORRENT) * UNIT / TORRENT;
        times(slowness, bound(UNIT * 5 / 4 - link.roughness() * 112, 0, UNIT))
    }

    /// Random bits that depend on nothing but the parent's words.
    fn luck(&self, at: usize) -> i32 {
        join(self.parents.heights[at] as u32, self.parents.link(at).0 as u32) as i32
    }

    fn node(&self, at: usize) -> ([i32; 2], i32) {
        let parents = self.parents;
        let feeds =
            |way: &i32| parents.link(parents.toward(at, *way)).0 & 31 == Link::CHANNEL | (*way ^ 4);
        let donor = (0..8).filter(feeds).max_by_key(|way| parents.code(parents.toward(at, *way)));
        let place = |way: i32| {
            let inside = parents.link(parents.toward(at, way)).place();
            [0, 1].map(|axis| 4 * inside[axis] + 2 + 512 * WAYS[way as usize][axis])
        };
        let (link, own) = (parents.link(at), place(SINK));
        let Some(donor) = donor.filter(|_| link.way() != SINK) else {
            return (own, donor.unwrap_or(SINK));
        };
        let (before, after, half_width) = (place(donor), place(link.way()), self.half_width(at));
        let (luck, side) = (self.luck(at), if link.0 & Link::LEFT != 0 { 1 } else { -1 });
        // A level before its loops, a river takes random bends, so that they do not lie in a row.
        // The two levels after them round their tips.
        let (swing, smoothing) = match 2 * half_width / MEANDERING {
            0 => (0, 1),
            1 => (3 * ((luck & 255) - 128), 1),
            2..4 => (side * (390 + 2 * (luck & 255)), 1),
            4..8 => (0, 4),
            8..16 => (0, 3),
            _ => (0, 0),
        };
        let swing = times(times(swing, self.settings.meanders), self.calm(at));
        let pull =
            [0, 1].map(|axis| ((before[axis] + after[axis] - 2 * own[axis]) * smoothing) >> 4);
        let [x, z] = heading(minus(after, before));
        let moved = [pull[0] + ((z * swing) >> 8), pull[1] - ((x * swing) >> 8)];
        ([0, 1].map(|axis| own[axis] + bound(moved[axis], -MAX_MOVE, MAX_MOVE)), donor)
    }

    /// The node of a neighbour, from the corner of `at`.
    fn node_toward(&self, at: usize, way: i32) -> [i32; 2] {
        let node = self.nodes[self.parents.toward(at, way)].0;
        [0, 1].map(|axis| node[axis] + 512 * WAYS[way as usize][axis])
    }

    /// The direction of the main river through a node.
    fn tangent(&self, at: usize) -> [i32; 2] {
        let (own, donor) = self.nodes[at];
        let arriving = heading(minus(own, self.node_toward(at, donor)));
        let leaving = heading(minus(self.node_toward(at, self.parents.link(at).way()), own));
        heading([arriving[0] + leaving[0], arriving[1] + leaving[1]])
    }

    /// It reads parents up to two away, and their nodes.
    pub fn reach(&self, at: usize) -> Reach {
        let (parents, way) = (self.parents, self.parents.link(at).way());
        let (next, half_width) = (parents.toward(at, way), self.half_width(at));
        let (start, end) = (self.nodes[at].0, self.node_toward(at, way));
        let (chord, is_main) = (minus(end, start), self.nodes[next].1 == way ^ 4);

        // The middle lies on the arc that the tangents ask for. Young loops are rounded further.
        let ahead = heading(chord);
        let turn = |tangent: [i32; 2]| (tangent[0] * ahead[1] - tangent[1] * ahead[0]) >> 8;
        let curve = turn(self.tangent(at)) - if is_main { turn(self.tangent(next)) } else { 0 };
        // On a steep hillside, a step aside would be a step up or down.
        let wiggle =
            (((self.luck(at) >> 8) & 127) - 64) * (64 - (self.gradient(at) >> 9)).max(8) / 56;
        let bulge = match half_width / MEANDERING {
            0 => (curve >> 3) + wiggle,
            1..4 => curve >> 2,
            _ => curve >> 3,
        };
        let aside = [(chord[1] * bulge) >> 8, (-chord[0] * bulge) >> 8];
        let middle = [0, 1].map(|axis| {
            ((start[axis] + end[axis]) >> 1) + bound(aside[axis], -MAX_BULGE, MAX_BULGE)
        });

        // A tributary has done its falling when it comes to the bank of the river that it joins, but
        // for as much as that river falls itself.
        let (top, bottom) = (parents.heights[at], parents.heights[next]);
        let submerged = if is_main { 0 } else { self.half_width(next).min(120) };
        let beside = self.gradient(next) << (parents.region.level - 1);
        let half = (top - bottom) >> 1;
        let halfway = bottom + (half - (half >> 7) * submerged).max(half.min(beside));
        // A river flattens out as it meets the sea, which makes room for an estuary.
        let halfway = if top > 0 && bottom < 0 { halfway >> 2 } else { halfway };
        Reach {
            points: [start, middle, end],
            heights: [top, halfway, bottom],
            lake: if parents.lake(at) == DRY { parents.lake(next) } else { parents.lake(at) },
            code: parents.code(at),
            half_width,
            gradient: self.gradient(at),
            calm: self.calm(at),
            is_sink: way == SINK,
        }
    }
}

pub fn minus(to: [i32; 2], from: [i32; 2]) -> [i32; 2] {
    [to[0] - from[0], to[1] - from[1]]
}

/// The same direction with a length of 256, or zero.
#[inline]
pub fn heading([x, z]: [i32; 2]) -> [i32; 2] {
    let length = (x * x + z * z).root().max(1);
    [x * 256 / length, z * 256 / length]
}
