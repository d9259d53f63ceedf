//! Houses and towers. Each lot of a world-wide grid throws its own, so none depends on a neighbour.

use super::cities::{Cities, Site};
use super::surroundings::Surroundings;
use crate::chunk::surface::{Building, BuildingKind};
use crate::life::{THOUSAND, from_thousandths};
use crate::math::coords::Region;
use crate::math::curves::{UNIT, root};
use crate::math::fixed::ONE;
use crate::math::hash::{Key, below, hash, join};
use crate::noise::fractal::{Fractal, Spectrum};

/// The side of a lot in blocks. No building leaves its lot, so chunks of 32 blocks cut none.
const LOT: i64 = 32;
const THROWS: u32 = 16;
/// Inside this remoteness, towers grow ever more likely and taller.
const DOWNTOWN: i32 = 700;

pub struct Builder {
    key: Key,
    /// Houses line up with it, and leave winding lanes where it is near zero.
    lanes: Fractal,
}

/// A building in millimetres from its lot's corner.
#[derive(Clone, Copy)]
struct Plan {
    kind: BuildingKind,
    centre: [i32; 2],
    size: [i32; 3],
    /// Of the circle around its footprint.
    radius: i32,
    turn: u16,
}

impl Builder {
    pub fn new(seed: u64) -> Self {
        let lanes = Fractal::new(Key::new(seed, "cities.lanes"), Spectrum::new(170.0, 1));
        Self { key: Key::new(seed, "cities.buildings"), lanes }
    }

    /// The buildings that lie wholly inside a chunk. `site_at` gives the city of a block's square.
    pub fn buildings(
        &self,
        cities: &Cities,
        around: &Surroundings,
        site_at: impl Fn([i64; 2]) -> Option<Site>,
    ) -> Vec<Building> {
        let (origin, size) = (around.origin, i64::from(around.size));
        let lots = super::window::holding(
            Region::from_block(0, origin, around.size, around.size),
            LOT.ilog2() as u8,
        );
        let mut buildings = Vec::new();
        for (lot, first_id) in lots.pieces(1).zip((0..).step_by(THROWS as usize)) {
            let corner = [lot.x * LOT, lot.z * LOT];
            let Some(site) = site_at(corner) else { continue };
            for (plan, id) in self
                .plans(corner, |block| cities.remoteness(site, block))
                .into_iter()
                .zip(first_id..)
            {
                let centre = [0, 1].map(|axis| {
                    (corner[axis] - [origin.x, origin.z][axis]) as i32 * THOUSAND as i32
                        + plan.centre[axis]
                });
                let [columns, rows] = centre.map(|at| {
                    let [first, last] = [at - plan.radius, at + plan.radius]
                        .map(|it| i64::from(it.div_euclid(THOUSAND as i32)));
                    first..last + 1
                });
                if columns.start.min(rows.start) < 0 || columns.end.max(rows.end) > size {
                    continue;
                }
                let mut under = rows.flat_map(|z| columns.clone().map(move |x| (x, z)));
                let lowest = under.try_fold(i32::MAX, |lowest, (x, z)| {
                    (i32::from(around.biome(x, z)) == cities.charter.biome)
                        .then(|| lowest.min(around.conditions(x, z).height))
                });
                buildings.extend(lowest.map(|lowest| Building {
                    id,
                    kind: plan.kind,
                    x: from_thousandths(centre[0]),
                    y: f64::from(lowest) / f64::from(ONE),
                    z: from_thousandths(centre[1]),
                    size: plan.size.map(from_thousandths),
                    yaw: f64::from(plan.turn) * (std::f64::consts::TAU / 65536.0),
                }));
            }
        }
        buildings
    }

    fn plans(&self, corner: [i64; 2], remoteness_of: impl Fn([i64; 2]) -> i32) -> Vec<Plan> {
        let (fate, mut plans) = (hash(self.key, corner[0], corner[1]), Vec::<Plan>::new());
        let remoteness = remoteness_of(corner.map(|at| at + LOT / 2));
        // Toward the edge of town there are fewer throws, and so wider gaps.
        for throw in 0..THROWS - (remoteness as u32 / 300).min(THROWS - 2) {
            let pick = |purpose: u32, least: i32, most: i32| {
                least + below(join(fate, throw << 8 | purpose), (most - least + 1) as u32) as i32
            };
            let (kind, size) = if pick(0, 0, DOWNTOWN) > remoteness {
                let tallest = 30_000 + 90 * (DOWNTOWN - remoteness);
                (
                    BuildingKind::Tower,
                    [pick(1, 8000, 12_000), pick(2, 18_000, tallest), pick(3, 8000, 11_000)],
                )
            } else {
                (
                    BuildingKind::House,
                    [pick(1, 6500, 10_000), pick(2, 4500, 7500), pick(3, 5000, 6800)],
                )
            };
            let radius = root((size[0].pow(2) + size[2].pow(2)) as u32) / 2 + 1;
            let centre = [4, 5]
                .map(|purpose| pick(purpose, radius, LOT as i32 * THOUSAND as i32 - radius - 1));
            let [x, z] =
                [0, 1].map(|axis| corner[axis] + i64::from(centre[axis]) / i64::from(THOUSAND));
            let lane = self.lanes.at(x, z, 0);
            let overlaps = |other: &Plan| {
                let [dx, dz] = [0, 1].map(|axis| i64::from(other.centre[axis] - centre[axis]));
                dx * dx + dz * dz < i64::from(other.radius + radius).pow(2)
            };
            if lane.abs() > UNIT / 24 && !plans.iter().any(overlaps) {
                let turn = (lane / 2 + pick(6, 0, 3) * (UNIT / 2) + pick(7, -600, 600)) as u16;
                plans.push(Plan { kind, centre, size, radius, turn });
            }
        }
        plans
    }
}
