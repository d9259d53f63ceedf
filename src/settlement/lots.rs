//! Stands buildings beside roads and streets, from about the centre outward.

use super::keys::{Builder, radius_of};
use super::{Frontage, Site};
use crate::chunk::surface::BuildingKind;
use crate::math::direction::{angle, between, direction, gap, heading, length, moved};
use crate::math::fixed::ONE;
use crate::road::ground::Water;
use crate::road::point::{MIDDLE, PARTS, Point};

/// What stays free beside a street, between two buildings, and around the centre.
const VERGE: i64 = PARTS + PARTS / 8;
const ALLEY: i64 = PARTS;
const GREEN: i64 = 5 * PARTS;
/// The ground under one may rise by this share of its diagonal, in fixed point.
const STEEPEST: i64 = ONE as i64 / 3;

/// One building. Its width runs along its street.
#[derive(Clone, Copy, Debug)]
pub struct Lot {
    pub style: &'static str,
    pub kind: BuildingKind,
    pub centre: Point,
    /// Width, height and depth, in parts.
    pub size: [i64; 3],
    /// Radians, from +x toward +z.
    pub yaw: f64,
}

impl Lot {
    /// Of the circle around its footprint, in parts.
    pub fn radius(&self) -> i64 {
        radius_of(self.size)
    }

    fn is_clear_of(&self, frontages: &[Frontage]) -> bool {
        let radius = self.radius();
        frontages.iter().all(|it| gap(self.centre, it.ends) >= it.half_width + VERGE + radius)
    }
}

impl Site<'_> {
    /// Steps for buildings to face, in a place that is too small for a street.
    pub(super) fn rim_of_green() -> Vec<Frontage> {
        const STEPS: i32 = 32;
        let point = |step: i32| moved([0; 2], heading(step * 0x10000 / STEPS), GREEN - VERGE);
        (0..STEPS).map(|it| Frontage { ends: [point(it), point(it + 1)], half_width: 0 }).collect()
    }

    pub(super) fn lots(&mut self, builder: &Builder, frontages: &[Frontage]) -> Vec<Lot> {
        // Both sides of every step.
        let mut slots: Vec<usize> = (0..2 * frontages.len()).collect();
        slots.sort_by_cached_key(|slot| {
            length(frontages[slot / 2].ends[0]) + self.pick("order", *slot, self.reach_in_parts())
        });
        let mut lots: Vec<Lot> = Vec::new();
        for slot in slots {
            if lots.len() == builder.count {
                break;
            }
            let Frontage { ends: [from, to], half_width } = frontages[slot / 2];
            // The style goes by the building and not the slot, or small ones would be too common.
            let style = builder.pick(self.luck("style", lots.len()));
            let size = style.grown(self.luck("size", slot));
            let along = direction(between(from, to)).map(|it| if slot % 2 == 0 { it } else { -it });
            let setback = half_width
                + VERGE
                + radius_of(size)
                + PARTS / 4
                + self.pick("setback", slot, PARTS);
            let centre = moved(from, [-along[1], along[0]], setback);
            let lot = Lot { style: style.name, kind: style.kind, centre, size, yaw: angle(along) };
            let radius = lot.radius();
            if (GREEN + radius..=self.reach_in_parts() - radius).contains(&length(centre))
                && lots
                    .iter()
                    .all(|it| length(between(it.centre, centre)) >= it.radius() + radius + ALLEY)
                && lot.is_clear_of(frontages)
                && self.bears(centre, radius)
            {
                lots.push(lot);
            }
        }
        lots
    }

    /// A lone building at the very centre, if no road leads there.
    pub(super) fn middle_lot(&mut self, builder: &Builder) -> Option<Lot> {
        let style = builder.pick(self.luck("style", 0));
        let (size, yaw) =
            (style.grown(self.luck("size", 0)), angle(heading(self.luck("heading", 0) as i32)));
        let lot = Lot { style: style.name, kind: style.kind, centre: MIDDLE, size, yaw };
        let fits = lot.radius() <= self.reach_in_parts() && lot.is_clear_of(&self.frontages(&[]));
        (fits && self.bears(MIDDLE, lot.radius())).then_some(lot)
    }

    /// Whether the ground around a point is dry and gentle.
    fn bears(&mut self, [x, z]: Point, radius: i64) -> bool {
        let spots: [_; 9] = std::array::from_fn(|n| {
            self.spot([x + (n as i64 % 3 - 1) * radius, z + (n as i64 / 3 - 1) * radius])
        });
        let heights = spots.map(|it| i64::from(it.height));
        let is_gentle =
            |n: usize| (heights[n] - heights[8 - n]).abs() <= STEEPEST * 2 * radius / PARTS;
        spots.iter().all(|it| it.water == Water::None) && [1, 3].into_iter().all(is_gentle)
    }
}
