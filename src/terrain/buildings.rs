//! Places houses and towers along a city's streets. Each lot of a world-wide grid is filled on its
//! own, so none depends on a neighbour.

use super::chunk_samples::Surroundings;
use super::cities::{Cities, Site};
use super::resample::holding;
use super::streets::{HALF_WIDTH, Street, Streets};
use crate::chunk::surface::{Building, BuildingKind};
use crate::life::{THOUSAND, from_thousandths};
use crate::math::coords::Region;
use crate::math::direction::{WHOLE, angle, dot};
use crate::math::fixed::from_fixed;
use crate::math::hash::{Key, below, hash, join};

/// The side of a lot in blocks. No building leaves its lot, so chunks of 32 blocks cut none.
const LOT: i64 = 32;
const METRE: i64 = THOUSAND as i64;
const AXES: [[i64; 2]; 2] = [[WHOLE, 0], [0, WHOLE]];
const ATTEMPTS: u32 = 160;
/// Within this squared distance from the centre, towers grow ever more likely and taller.
const DOWNTOWN: i64 = 560;
/// Millimetres that a building keeps free on each side.
const YARD: i64 = 250;
/// How far it may stand out of its row to stay in its lot.
const SLACK: i64 = 2200;

pub struct Builder {
    key: Key,
    streets: Streets,
}

/// A building in millimetres from its lot's corner. Its width runs along its street.
#[derive(Clone, Copy)]
struct Plan {
    kind: BuildingKind,
    centre: [i64; 2],
    size: [i64; 3],
    street: Street,
}

impl Builder {
    pub fn new(seed: u64) -> Self {
        Self { key: Key::new(seed, "cities.buildings"), streets: Streets::new(seed) }
    }

    /// The buildings that lie wholly inside a chunk. `site_at` gives the city of a block's square.
    pub fn buildings(
        &self,
        cities: &Cities,
        around: &Surroundings,
        site_at: impl Fn([i64; 2]) -> Option<Site>,
    ) -> Vec<Building> {
        let (origin, size) = (around.origin, around.size);
        let lots = holding(Region::from_block(0, origin, size, size), LOT.ilog2() as u8);
        let mut buildings = Vec::new();
        for (lot, first_id) in lots.pieces(1).zip((0..).step_by(ATTEMPTS as usize)) {
            let corner = [lot.x * LOT, lot.z * LOT];
            let Some(site) = site_at(corner) else { continue };
            let remoteness = cities.remoteness(site, corner.map(|at| at + LOT / 2));
            for (plan, id) in self.plans(corner, remoteness.into()).into_iter().zip(first_id..) {
                let shift = [corner[0] - origin.x, corner[1] - origin.z];
                let centre = [0, 1].map(|axis| shift[axis] * METRE + plan.centre[axis]);
                let plan = Plan { centre, ..plan };
                buildings.extend(plan.footing(cities, around).map(|lowest| Building {
                    id,
                    kind: plan.kind,
                    style: plan.kind.name(),
                    x: from_thousandths(centre[0] as i32),
                    y: from_fixed(lowest),
                    z: from_thousandths(centre[1] as i32),
                    size: plan.size.map(|side| from_thousandths(side as i32)),
                    yaw: angle(plan.street.along()),
                }));
            }
        }
        buildings
    }

    /// Each attempt moves to the side of the nearest street, and stays if there is room.
    fn plans(&self, corner: [i64; 2], remoteness: i64) -> Vec<Plan> {
        let (random_bits, mut plans) = (hash(self.key, corner[0], corner[1]), Vec::<Plan>::new());
        // Toward the edge of town there are fewer attempts, and so wider gaps.
        let attempts = i64::from(ATTEMPTS) * 1024 / (1024 + remoteness * remoteness / 2400);
        for attempt in 0..attempts as u32 {
            let pick = |purpose: u32, min: i64, max: i64| {
                min + i64::from(below(
                    join(random_bits, attempt << 8 | purpose),
                    (max - min + 1) as u32,
                ))
            };
            let (kind, ranges) = if pick(0, 0, DOWNTOWN) > remoteness {
                let tallest = 30_000 + 110 * (DOWNTOWN - remoteness);
                (BuildingKind::Tower, [[8500, 13_000], [18_000, tallest], [8500, 11_000]])
            } else {
                (BuildingKind::House, [[5600, 9600], [4500, 7500], [5000, 6200]])
            };
            let size = [0, 1, 2].map(|n| pick(1 + n as u32, ranges[n][0], ranges[n][1]));
            let place = [4, 5].map(|purpose| pick(purpose, 0, LOT * METRE - 1));
            let streets = self.streets.around(corner, place);
            let street = streets[0];
            let setback = HALF_WIDTH + pick(6, 0, 400 + remoteness / 4) + size[2] / 2;
            let mut plan = Plan { kind, centre: place, size, street };
            plan.centre = [0, 1].map(|n| {
                let in_row = place[n] + street.inward[n] * (setback - street.distance) / WHOLE;
                in_row.clamp(plan.reach(AXES[n]), LOT * METRE - 1 - plan.reach(AXES[n]))
            });
            let step = [0, 1].map(|n| plan.centre[n] - place[n]);
            let distance = |it: &Street| it.distance + dot(step, it.inward) / WHOLE;
            let leaves_free =
                |it: &Street| distance(it) - plan.reach(it.inward) >= HALF_WIDTH - SLACK / 2;
            if distance(&street) - setback <= SLACK
                && streets.iter().all(leaves_free)
                && plans.iter().all(|other| plan.is_clear_of(other) || other.is_clear_of(&plan))
            {
                plans.push(plan);
            }
        }
        plans
    }
}

impl Plan {
    /// How far it and its yard reach from its centre in a direction.
    fn reach(&self, direction: [i64; 2]) -> i64 {
        let [along, across] =
            [self.street.along(), self.street.inward].map(|it| dot(it, direction));
        (along.abs() * self.size[0] + across.abs() * self.size[2]) / (2 * WHOLE * WHOLE) + YARD
    }

    /// The first and last column of the blocks under it, and then the rows.
    fn blocks(&self) -> [[i64; 2]; 2] {
        let reaches = AXES.map(|axis| self.reach(axis));
        [0, 1].map(|n| [-1, 1].map(|side| (self.centre[n] + side * reaches[n]).div_euclid(METRE)))
    }

    /// Whether one of its walls separates it from the other building.
    fn is_clear_of(&self, other: &Self) -> bool {
        let gap = [0, 1].map(|axis| other.centre[axis] - self.centre[axis]);
        let parts = |it: [i64; 2]| dot(gap, it).abs() / WHOLE >= self.reach(it) + other.reach(it);
        parts(self.street.along()) || parts(self.street.inward)
    }

    /// The lowest ground under it, if all of that is dry, in town and in the chunk.
    fn footing(&self, cities: &Cities, around: &Surroundings) -> Option<i32> {
        let [[left, right], [top, bottom]] = self.blocks();
        if left.min(top) < 0 || right.max(bottom) >= around.size.into() {
            return None;
        }
        let mut under = (top..=bottom).flat_map(|z| (left..=right).map(move |x| (x, z)));
        under.try_fold(i32::MAX, |lowest, (x, z)| {
            let ground = around.conditions(x, z);
            (i32::from(around.biome(x, z)) == cities.rules.biome && ground.above_water > 0)
                .then(|| lowest.min(ground.height))
        })
    }
}
