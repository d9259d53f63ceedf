//! Settlements: the streets and the buildings of a place. Points count from the corner of its centre.

pub mod keys;
mod lots;
mod streets;

pub use lots::Lot;

use crate::math::coords::Block;
use crate::math::hash::{Key, below, hash, join};
use crate::road::point::{PARTS, Point};
use crate::road::{ground::Spot, surface::Surface};
use crate::road::{profile::Pad, way::Way};
use keys::Builder;

/// How often more streets are laid out for the buildings that found no room.
const ROUNDS: i64 = 4;

#[derive(Default)]
pub struct Settlement {
    pub streets: Vec<Way>,
    pub lots: Vec<Lot>,
}

/// A place that is to be built on.
pub struct Site<'a> {
    pub key: Key,
    pub centre: Block,
    /// How far buildings may stand from that, in metres.
    pub reach: u32,
    pub ground: Surface<'a>,
    pub pads: Vec<Pad>,
    /// The roads that come within its reach.
    pub roads: Vec<Way>,
}

/// One step of a road or a street.
#[derive(Clone, Copy)]
struct Frontage {
    ends: [Point; 2],
    half_width: i64,
}

impl Site<'_> {
    pub fn settle(mut self, builder: &Builder) -> Settlement {
        let mut settlement = Settlement::default();
        if builder.count == 1 {
            settlement.lots.extend(self.middle_lot(builder));
            if !settlement.lots.is_empty() {
                return settlement;
            }
        }
        for round in 0..ROUNDS {
            self.add_streets(&mut settlement.streets, builder.frontage() * (3 + 2 * round) / 3);
            settlement.lots = self.lots(builder, &self.frontages(&settlement.streets));
            if settlement.lots.len() == builder.count {
                return settlement;
            }
        }
        if settlement.streets.is_empty() {
            let frontages = [self.frontages(&[]), Self::rim_of_green()].concat();
            let around = self.lots(builder, &frontages);
            if around.len() > settlement.lots.len() {
                settlement.lots = around;
            }
        }
        settlement
    }

    fn frontages(&self, streets: &[Way]) -> Vec<Frontage> {
        let mut all = Vec::new();
        for way in self.roads.iter().chain(streets) {
            let steps = way.steps_near([self.centre; 2], f64::from(self.reach) + 2.0);
            all.extend(steps.map(|(_, ends)| Frontage { ends, half_width: way.half_width() }));
        }
        all
    }

    fn spot(&mut self, point: Point) -> Spot {
        let (spot, pad) = (
            self.ground.at(point, self.centre),
            self.pads.iter().find(|it| it.holds(point, self.centre)),
        );
        Spot { height: pad.map_or(spot.height, |it| it.height), ..spot }
    }

    /// Random bits for one purpose.
    fn luck(&self, purpose: &str, index: usize) -> u32 {
        join(
            hash(self.key, self.centre.x, self.centre.z),
            hash(Key::new(0, purpose), index as i64, 0),
        )
    }

    fn pick(&self, purpose: &str, index: usize, count: i64) -> i64 {
        below(self.luck(purpose, index), count as u32).into()
    }

    fn reach_in_parts(&self) -> i64 {
        i64::from(self.reach) * PARTS
    }
}
