//! Lays out streets: first from the centre into the widest gaps between the roads, and then off those.

use super::{Frontage, Site};
use crate::math::direction::{between, direction, gap, heading, length, moved};
use crate::math::fixed::ONE;
use crate::place::keys::STREET;
use crate::road::course::Course;
use crate::road::point::{MIDDLE, PARTS, Point};
use crate::road::{ground::Water, way::Way};

/// In metres.
const WIDTH: f64 = 3.0;
const STEP: i64 = 4 * PARTS;
/// The tangent of its steepest climb, in fixed point.
const GRADE: i64 = ONE as i64 / 4;
/// The least room between two streets, once they have left their junction.
const ROOM: i64 = 20 * PARTS;
const FEWEST_STEPS: usize = 4;
const CANDIDATES: usize = 16;

impl Site<'_> {
    /// Adds streets until they and the roads are so long together, or no more fit.
    pub(super) fn add_streets(&mut self, streets: &mut Vec<Way>, wanted: i64) {
        loop {
            let mut frontages = self.frontages(streets);
            frontages.retain(|it| length(it.ends[0]) < self.reach_in_parts());
            if frontages.iter().map(|it| length(between(it.ends[0], it.ends[1]))).sum::<i64>()
                >= wanted
            {
                return;
            }
            let first = streets.len() * CANDIDATES;
            let lines = (first..first + CANDIDATES).map(|index| self.candidate(index, &frontages));
            let openness =
                |line: &Vec<Point>| line.iter().map(|at| room_at(*at, &frontages)).sum::<i64>();
            let Some(line) = lines.filter(|it| it.len() > FEWEST_STEPS).max_by_key(openness) else {
                return;
            };
            let Some(course) =
                Course::along(&line, self.centre, GRADE, &mut self.ground, &self.pads)
            else {
                return;
            };
            streets.push(Way { kind: STREET, width: WIDTH, course: course.into() });
        }
    }

    /// A gentle curve, which ends at the rim, at water, at a steep slope or near another street.
    fn candidate(&mut self, index: usize, frontages: &[Frontage]) -> Vec<Point> {
        let branch = frontages.get(self.pick("street", index, 2 * frontages.len() as i64) as usize);
        let (start, mut ahead) = match branch {
            Some(Frontage { ends: [from, to], .. }) => {
                let ([x, z], side) =
                    (direction(between(*from, *to)), 2 * self.pick("side", index, 2) - 1);
                (*from, [-z * side, x * side])
            }
            None => (MIDDLE, heading(self.luck("heading", index) as i32)),
        };
        let (bend, mut line) = (self.pick("bend", index, 121) - 60, vec![start]);
        loop {
            let (last, gone) = (line[line.len() - 1], line.len() as i64 * STEP);
            let next = moved(last, ahead, STEP);
            let [before, after] = [last, next].map(|it| self.spot(it));
            let sides = [-STEP, STEP].map(|by| self.spot(moved(next, [-ahead[1], ahead[0]], by)));
            if length(next) > self.reach_in_parts() - STEP
                || gone > 2 * self.reach_in_parts()
                || [before, after].iter().chain(&sides).any(|it| it.water != Water::None)
                || i64::from(after.height.abs_diff(before.height)) > GRADE * STEP / PARTS
                || room_at(next, frontages) < ROOM.min(gone * 2 / 3)
            {
                return line;
            }
            line.push(next);
            ahead =
                direction([ahead[0] - ahead[1] * bend / 1024, ahead[1] + ahead[0] * bend / 1024]);
        }
    }
}

/// The distance to the nearest middle line, up to twice the room that a street needs.
fn room_at(point: Point, frontages: &[Frontage]) -> i64 {
    let is_near = |it: &&Frontage| between(it.ends[0], point).iter().all(|it| it.abs() < 3 * ROOM);
    frontages.iter().filter(is_near).map(|it| gap(point, it.ends)).fold(2 * ROOM, i64::min)
}
