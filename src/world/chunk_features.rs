//! Gives a chunk its places, roads, buildings and deposits, and clears the ground that they take.

use super::World;
use crate::chunk::features::Place;
use crate::chunk::{Chunk, Plant, SCATTERED, surface::Building};
use crate::graph::stage::Kernel;
use crate::kind::marker::Marker;
use crate::life::plants::yaw_of;
use crate::math::coords::{Block, Region};
use crate::math::direction::{between, gap, length};
use crate::math::disc::{Ranked, corners};
use crate::math::fixed::from_fixed;
use crate::math::hash::{hash, join};
use crate::place::rule::Rule;
use crate::road::point::{PARTS, Point, block_of, corner_of, metres, parts};
use crate::road::way::{VERGE, Way};
use crate::settlement::Lot;

/// The ids of the buildings of places begin here, above those of any city.
const FIRST_BUILDING: u32 = 1 << 30;
/// No building of a city reaches further from its centre, in metres.
const WIDEST_BUILDING: f64 = 10.0;

/// What is built around a chunk, counted from its corner.
struct Obstacles {
    /// Each with the distance from its middle line to the end of its verge.
    steps: Vec<([Point; 2], i64)>,
    lots: Vec<Lot>,
}

impl Obstacles {
    fn leave_room(&self, x: f64, z: f64, radius: i64) -> bool {
        let at = [x, z].map(parts);
        let is_off = |(ends, half): &([Point; 2], i64)| {
            let is_far = |axis: usize| {
                (at[axis] - ends[0][axis]).abs()
                    > half + radius + (ends[1][axis] - ends[0][axis]).abs()
            };
            is_far(0) || is_far(1) || gap(at, *ends) >= half + radius
        };
        self.steps.iter().all(is_off)
            && self.lots.iter().all(|lot| length(between(lot.centre, at)) >= lot.radius() + radius)
    }
}

impl World {
    pub(super) fn add_features(&self, chunk: &mut Chunk) {
        if self.feature_rules().is_empty() {
            return;
        }
        let (blocks, origin) = (corners(self.blocks_of(chunk.coord)), chunk.origin());
        let built = self.built_near(blocks, 0);
        let overhang = if chunk.buildings().is_empty() { 0.0 } else { WIDEST_BUILDING };
        let steps_of = |way: &Way| {
            Vec::from_iter(
                way.steps_near(blocks, VERGE + overhang)
                    .map(|it| (it.1, way.half_width() + parts(VERGE))),
            )
        };
        let mut places = built.places.clone();
        places.retain(|&(kind, at)| {
            Ranked::nearest_of(at, blocks)
                .is_within(u64::from(self.place_rules()[kind].radius) + WIDEST_BUILDING as u64)
        });
        places.sort_by_key(|&(kind, at)| (kind, at.z, at.x));
        let mut obstacles =
            Obstacles { steps: built.ways.iter().flat_map(steps_of).collect(), lots: Vec::new() };
        for &(kind, at) in &places {
            let shift = corner_of(origin, at);
            obstacles.lots.extend(
                self.settlement(kind, at)
                    .lots
                    .iter()
                    .map(|lot| Lot { centre: between(shift, lot.centre), ..*lot }),
            );
        }

        let is_cleared = |plant: &Plant| {
            let block = Block::new(origin.x + plant.x as i64, origin.z + plant.z as i64);
            places.iter().any(|&(kind, at)| {
                Ranked::new(at, block).is_within(self.place_rules()[kind].radius.into())
            })
        };
        chunk
            .plants
            .retain(|plant| !is_cleared(plant) && obstacles.leave_room(plant.x, plant.z, 0));
        chunk.buildings_mut().retain(|it| {
            obstacles.leave_room(it.x, it.z, length([it.size[0], it.size[2]].map(parts)) / 2)
        });

        chunk.roads = built.ways.iter().flat_map(|way| way.pieces(blocks)).collect();
        let is_inside = |lot: &&Lot| chunk.index_of(block_of(lot.centre, origin)).is_some();
        let buildings = obstacles.lots.iter().filter(is_inside).zip(FIRST_BUILDING..);
        let buildings: Vec<Building> =
            buildings.filter_map(|(lot, id)| self.building(lot, id, origin)).collect();
        chunk.buildings_mut().extend(buildings);
        for (kind, at) in places {
            let rule @ &Rule { name, radius, .. } = &self.place_rules()[kind];
            let richness = self.richness(rule, at);
            self.scatter(rule, at, richness, &obstacles, chunk);
            if chunk.index_of(at).is_some() {
                let own_name = self.name_of(&Marker { name, at, radius });
                chunk.places.push(Place {
                    kind: name,
                    name: own_name,
                    at,
                    radius,
                    richness,
                    data: rule.data.clone(),
                });
            }
        }
    }

    pub(super) fn richness(&self, rule: &Rule, at: Block) -> u32 {
        rule.deposit.map_or(0, |deposit| deposit.richness(at, self.natural().evaluator()))
    }

    /// `None` if an edit has flooded its ground. That is read only as far as edits reach a chunk.
    fn building(&self, lot: &Lot, id: u32, origin: Block) -> Option<Building> {
        let ([x, z], mut y) = (lot.centre.map(metres), 0.0);
        if let Some((heights, water)) = self.heights().zip(self.layer("water").ok()) {
            let reach = self.generator().reach.min((lot.radius() / PARTS) as u32);
            let under = Region::from_block(0, block_of(lot.centre, origin), 1, 1).grown(reach);
            let planes = self.evaluator().planes(heights.plane.stage, under, Kernel::Tuned);
            let is_covered = |it: &Region| {
                length(between(lot.centre, corner_of(Block::new(it.x, it.z), origin)))
                    <= lot.radius()
            };
            let covered = || under.pieces(1).filter(is_covered);
            if covered().any(|it| planes[water.plane.index].at(it.x, it.z) > 0) {
                return None;
            }
            y = from_fixed(covered().map(|it| planes[heights.plane.index].at(it.x, it.z)).min()?);
        }
        Some(Building {
            id,
            kind: lot.kind,
            style: lot.style,
            x,
            y,
            z,
            size: lot.size.map(metres),
            yaw: lot.yaw,
        })
    }

    fn scatter(
        &self,
        rule: &Rule,
        centre: Block,
        richness: u32,
        obstacles: &Obstacles,
        chunk: &mut Chunk,
    ) {
        let Some(deposit) = rule.deposit else { return };
        for at in deposit.cluster(rule.key, centre, rule.radius, richness) {
            let Some(index) = chunk.index_of(at) else { continue };
            let (id, bits) = (SCATTERED + index as u32, hash(rule.key, at.z, at.x));
            let within = [3, 4].map(|salt| i64::from(join(bits, salt) >> 24));
            let [x, z] = between(within.map(|it| -it), corner_of(at, chunk.origin())).map(metres);
            let size = self.species()[usize::from(deposit.species)].grown(join(bits, 5));
            let is_free = obstacles.leave_room(x, z, 0)
                && (deposit.may_be_wet || chunk.footing(at).water_depth == 0.0);
            if let Err(position) = chunk.plants.binary_search_by_key(&id, |plant| plant.id)
                && is_free
            {
                let y = chunk.surface().map_or(0.0, |surface| surface.plant_height(x, z, 0.0));
                let plant = Plant {
                    id,
                    species: deposit.species,
                    x,
                    y,
                    z,
                    size,
                    yaw: yaw_of(join(bits, 6)),
                    spacing: 0.0,
                };
                chunk.plants.insert(position, plant);
            }
        }
    }
}
