//! Finds the start: dry, gentle ground with room around it, on a scenic coast if there is one.
//!
//! Coarse samples give candidates, and each candidate is followed down, level by level, to single blocks.

use super::planes::{CLIMATE, GROUND, HEIGHT, HUMIDITY, SLOPE, TEMPERATURE, WATER};
use crate::chunk::place_to_stand::first_unobstructed;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::kind::generator_traits::Chunks;
use crate::layer::{id::PlaneId, plane::Plane};
use crate::math::coords::{Block, MAX_LEVEL, Region};
use crate::math::disc::offsets_within;
use crate::math::fixed::ONE;
use std::cmp::Reverse;

const SEARCH_SIDE: u32 = 96;
/// Samples around a place that count as its view.
const VIEW: u32 = 6;
/// The search for a coast is this many levels coarser than the map's opening level.
const COAST_LEVELS: u8 = 5;
/// How many candidates of each sort are followed.
const CANDIDATES: usize = 6;
/// How far a candidate may move at one level, in samples, and at level 0.
const REACH: u32 = 12;
const LAST_REACH: u32 = 32;
/// The ground is dry and gentle for this many blocks around the start.
const ROOM: u32 = 4;
pub const MAX_SLOPE_DEGREES: i32 = 20;
/// Coarse levels smooth slopes, so they must be gentler.
const MAX_COARSE_SLOPE: i32 = 10 * ONE;

/// `level` is the map's opening level, and `landmarks` are samples on the designer's shapes.
pub fn find(search: &Search, level: u8, landmarks: &[Region]) -> Option<Block> {
    let coasts = search.coasts(level + COAST_LEVELS).into_iter();
    let coasts = coasts.map(|coast| search.follow_shore(coast, level));
    // Rare land shows only in a wider search.
    let wider = (level + COAST_LEVELS..=MAX_LEVEL).step_by(4).take(3);
    let candidates = coasts
        .chain(landmarks.iter().copied().take(CANDIDATES))
        .chain(wider.flat_map(|level| search.inland(level)));
    let mut best = None::<(u32, Block)>;
    for (room, block) in candidates.filter_map(|candidate| search.follow(candidate)) {
        if room == ROOM {
            return Some(block);
        }
        best = best.filter(|it| it.0 >= room).or(Some((room, block)));
    }
    best.map(|it| it.1)
}

/// The search for the start. It holds each place as a region of one sample.
pub struct Search<'a> {
    pub evaluator: &'a Evaluator,
    pub chunks: &'a dyn Chunks,
    pub chunk_size: u32,
}

impl Search<'_> {
    fn ground(&self, region: Region) -> Vec<Plane> {
        self.evaluator.planes(GROUND, region, Kernel::Tuned)
    }

    /// The best shores near the origin: mild, green, with sea on one side and mountains on the other.
    fn coasts(&self, level: u8) -> Vec<Region> {
        let area = around_origin(level);
        let heights = self.ground(area.grown(VIEW)).swap_remove(HEIGHT.index);
        let climate = self.evaluator.planes(CLIMATE, area, Kernel::Tuned);
        let highest = i64::from(heights.values().max().unwrap_or(0).max(1));
        let score = |at: &Region| {
            let view = heights.cropped(at.grown(VIEW));
            let sea = 1000 * view.values().filter(|it| *it < 0).count() / view.region.samples();
            let summit = 1000 * i64::from(view.values().max().unwrap_or(0)) / highest;
            let off = |plane: PlaneId, ideal: i64| {
                (1000 * i64::from(climate[plane.index].at(at.x, at.z)) / i64::from(ONE) - ideal)
                    .abs()
            };
            summit
                - 2 * (sea as i64 - 350).abs()
                - 4 * off(TEMPERATURE, 560)
                - 2 * off(HUMIDITY, 680)
                - 3 * at.x.abs().max(at.z.abs())
        };
        let mut shores: Vec<Region> = shore(&heights, area).collect();
        shores.sort_by_cached_key(score);
        shores.into_iter().rev().take(CANDIDATES).collect()
    }

    fn follow_shore(&self, mut at: Region, level: u8) -> Region {
        while at.level > level {
            let middle = finer(at);
            let heights = self.ground(middle.grown(VIEW + 1)).swap_remove(HEIGHT.index);
            let nearest = shore(&heights, middle.grown(VIEW))
                .min_by_key(|at| (at.x - middle.x).pow(2) + (at.z - middle.z).pow(2));
            at = nearest.unwrap_or(middle);
        }
        at
    }

    /// The most promising dry samples around the origin.
    fn inland(&self, level: u8) -> Vec<Region> {
        let area = around_origin(level);
        let ground = self.ground(area.grown(1));
        let mut land: Vec<Region> =
            area.pieces(1).filter(|at| ground[WATER.index].at(at.x, at.z) == 0).collect();
        land.sort_by_cached_key(|at| (drawbacks(&ground, *at), at.x.pow(2) + at.z.pow(2)));
        land.truncate(CANDIDATES);
        land
    }

    /// The best block that a candidate comes to, after how many blocks of room it has.
    fn follow(&self, mut at: Region) -> Option<(u32, Block)> {
        while at.level > 0 {
            let ground = self.ground(at.grown(REACH + 1));
            let inside = nearest_first(at, REACH).filter(|it| it.grown(1).is_in_world());
            at = finer(inside.min_by_key(|it| drawbacks(&ground, *it))?);
        }
        let ground = self.ground(at.grown(LAST_REACH + ROOM));
        let is_fit = |at: Region| {
            ground[WATER.index].at(at.x, at.z) == 0
                && ground[SLOPE.index].at(at.x, at.z) <= MAX_SLOPE_DEGREES * ONE
                && at.is_in_world()
        };
        let room =
            |at: Region| (0..=ROOM).take_while(|room| at.grown(*room).pieces(1).all(is_fit)).last();
        let mut places: Vec<(u32, Block)> = nearest_first(at, LAST_REACH)
            .filter_map(|it| Some((room(it)?, Block::new(it.x, it.z))))
            .collect();
        places.sort_by_key(|it| Reverse(it.0));
        let block = first_unobstructed(places.iter().map(|it| it.1), self.chunk_size, |at| {
            self.chunks.chunk(at, self.evaluator)
        })?;
        places.into_iter().find(|it| it.1 == block)
    }
}

/// What is wrong with a coarse sample and its neighbours: water, and then steepness. Where all are
/// under water, the shallowest leads toward land.
fn drawbacks(ground: &[Plane], at: Region) -> (usize, i32) {
    let around =
        |plane: PlaneId| at.grown(1).pieces(1).map(move |it| ground[plane.index].at(it.x, it.z));
    match around(WATER).filter(|depth| *depth > 0).count() {
        9 => (9, ground[WATER.index].at(at.x, at.z)),
        wet => (wet, around(SLOPE).fold(MAX_COARSE_SLOPE, i32::max)),
    }
}

fn around_origin(level: u8) -> Region {
    Region::new(level, 0, 0, 0, 0).grown(SEARCH_SIDE / 2)
}

fn finer(at: Region) -> Region {
    Region::new(at.level - 1, 2 * at.x, 2 * at.z, 1, 1)
}

fn nearest_first(at: Region, reach: u32) -> impl Iterator<Item = Region> {
    let offsets = offsets_within(reach.into()).into_iter();
    offsets.map(move |[dx, dz]| Region { x: at.x + dx, z: at.z + dz, ..at })
}

/// The samples of land that touch the sea.
fn shore(heights: &Plane, area: Region) -> impl Iterator<Item = Region> {
    area.pieces(1).filter(|at| {
        let is_sea = |[dx, dz]: [i64; 2]| heights.at(at.x + dx, at.z + dz) < 0;
        !is_sea([0, 0]) && [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().any(is_sea)
    })
}
