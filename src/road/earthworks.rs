//! The limits that roads and levelled places set to the ground. Each is level across, and has a bank on
//! every side that steepens until it limits nothing.

use super::point::{PARTS, Point, corner_of, parts};
use super::profile::Pad;
use super::way::{VERGE, Way};
use crate::math::coords::Region;
use crate::math::direction::{between, dot, length};
use crate::math::disc::corners;
use crate::math::fixed::{ONE, to_fixed};
use crate::overlay::Limits;
use std::ops::Range;

/// How far a road's banks reach from its verge, in metres.
pub const BANK: u32 = 16;
/// A bank limits the ground to this many metres over or under its foot, at most.
const TALLEST_BANK: i64 = 4000;

/// How far the banks of a levelled place reach from its rim, in metres.
pub fn bank_of(radius: u32) -> u32 {
    radius.max(BANK)
}

/// A record for each sample of a region, row by row.
pub fn limits(region: Region, ways: &[Way], pads: &[Pad]) -> Vec<Limits> {
    if ways.is_empty() && pads.is_empty() {
        return vec![Limits::NONE; region.samples()];
    }
    let mut site = Site { region, bounds: vec![[Bound::NONE; 2]; region.samples()] };
    pads.iter().for_each(|pad| site.add_pad(pad));
    ways.iter().for_each(|way| site.add_way(way));
    site.bounds.into_iter().map(reconciled).collect()
}

/// The tightest limit so far on one side. A lower limit is negated, so that less is tighter in both.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bound {
    height: i32,
    /// How far that is from the height of what sets it.
    slack: i32,
}

impl Bound {
    const NONE: Self = Self { height: i32::MAX, slack: 0 };
}

/// Where two things ask for different heights, the nearer has more say.
fn reconciled([low, high]: [Bound; 2]) -> Limits {
    let (lowest, highest) = (-low.height, high.height);
    if lowest <= highest {
        return Limits { lowest, highest };
    }
    let [to_low, to_high] = [high.slack, low.slack].map(|it| i64::from(it) + 64);
    let height =
        ((i64::from(lowest) * to_low + i64::from(highest) * to_high) / (to_low + to_high)) as i32;
    Limits { lowest: height, highest: height }
}

/// Points count from the first block of its region.
struct Site {
    region: Region,
    bounds: Vec<[Bound; 2]>,
}

impl Site {
    /// Where a sample is taken. At level 0 that is the corner of its block, as in a chunk's mesh.
    fn place(&self, index: usize) -> i64 {
        (((index as i64) << self.region.level) + ((1 << self.region.level) >> 1)) * PARTS
    }

    /// The columns and the rows that may lie within `reach` of the box of two points.
    fn spans(&self, [a, b]: [Point; 2], reach: i64) -> [Range<usize>; 2] {
        [(0, self.region.width), (1, self.region.height)].map(|(axis, count)| {
            let index = |at: i64| {
                (at.div_euclid(PARTS) >> self.region.level).clamp(0, count.into()) as usize
            };
            index(a[axis].min(b[axis]) - reach)
                ..index(a[axis].max(b[axis]) + reach + (PARTS << self.region.level))
        })
    }

    /// Limits a sample that lies `beyond` the edge of something level. A bank begins at 1 in 2.
    fn limit(&mut self, [column, row]: [usize; 2], height: i32, beyond: i64, bank: i64) {
        if beyond < bank {
            let rise = beyond.max(0) * bank * (i64::from(ONE) / PARTS / 2) / (bank - beyond.max(0));
            let slack = rise.min(TALLEST_BANK * i64::from(ONE)) as i32;
            let [low, high] = &mut self.bounds[row * self.region.width as usize + column];
            *low = Bound { height: slack - height, slack }.min(*low);
            *high = Bound { height: slack + height, slack }.min(*high);
        }
    }

    fn add_pad(&mut self, pad: &Pad) {
        let (origin, bank) = (corners(self.region)[0], i64::from(bank_of(pad.radius)) * PARTS);
        let [columns, rows] =
            self.spans([corner_of(pad.at, origin); 2], i64::from(pad.radius) * PARTS + bank);
        for at in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            self.limit(at, pad.height, pad.gap(at.map(|it| self.place(it)), origin), bank);
        }
    }

    /// A step limits only the samples to which it is nearer than its neighbours are, so the road is level across.
    fn add_way(&mut self, way: &Way) {
        let (half, bank) = (way.half_width() + parts(VERGE), i64::from(BANK) * PARTS);
        let (course, last) = (&way.course, way.course.points.len() - 2);
        let point = |index: usize| [0, 1].map(|axis| parts(course.points[index][axis]));
        for (index, [from, to]) in way.steps_near(corners(self.region), VERGE + f64::from(BANK)) {
            let (step, earlier) =
                (between(from, to), between(point(index.saturating_sub(1)), point(index)));
            let [first, second] = [index, index + 1].map(|it| to_fixed(course.points[it][2]));
            let (whole, run) = (dot(step, step).max(1), length(step).max(1));
            let [columns, rows] = self.spans([from, to], half + bank);
            for row in rows {
                for column in columns.clone() {
                    let offset = between(from, [self.place(column), self.place(row)]);
                    let along = dot(offset, step);
                    let (height, gap) = if (0..whole).contains(&along) {
                        let across = (offset[0] * step[1] - offset[1] * step[0]).abs() / run;
                        (first + (i64::from(second - first) * along / whole) as i32, across)
                    } else if along < 0 && dot(offset, earlier) >= 0 {
                        (first, length(offset))
                    } else if along > 0 && index == last {
                        (second, length(between(step, offset)))
                    } else {
                        continue;
                    };
                    self.limit([column, row], height, gap - half, bank);
                }
            }
        }
    }
}
