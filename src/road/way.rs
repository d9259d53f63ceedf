//! A road or a street as it lies on the land, whatever it joins.

use super::course::Course;
use super::point::{PARTS, Point, corner_of, metres, parts};
use crate::chunk::features::RoadPiece;
use crate::math::coords::Block;
use std::sync::Arc;

/// Plants and buildings keep this far from a way's edge, and the ground is level there, in metres.
pub const VERGE: f64 = 1.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub kind: &'static str,
    /// In metres.
    pub width: f64,
    pub course: Arc<Course>,
}

impl Way {
    /// What tells it from any other way. One that has left its cache may be made twice.
    pub fn identity(&self) -> (&'static str, [i64; 2], [Point; 2]) {
        let Course { origin, points, .. } = &*self.course;
        (
            self.kind,
            [origin.x, origin.z],
            [points[0], points[points.len() - 1]].map(|[x, z, _]| [x, z].map(parts)),
        )
    }

    /// From its middle line to its edge, in parts.
    pub fn half_width(&self) -> i64 {
        parts(self.width / 2.0)
    }

    /// [`Course::steps_near`], with `reach` counted from its edge.
    pub fn steps_near(
        &self,
        blocks: [Block; 2],
        reach: f64,
    ) -> impl Iterator<Item = (usize, [Point; 2])> {
        self.course.steps_near(blocks, self.width / 2.0 + reach)
    }

    /// The runs of its steps whose middles lie in a rectangle of blocks.
    pub fn pieces(&self, blocks: [Block; 2]) -> Vec<RoadPiece> {
        let size = corner_of(blocks[1], blocks[0]).map(|it| it + PARTS);
        let is_inside = |(_, [a, b]): &(usize, [Point; 2])| {
            (0..2).all(|axis| (0..size[axis]).contains(&((a[axis] + b[axis]) >> 1)))
        };
        let (course, steps) =
            (&self.course, Vec::from_iter(self.course.steps_near(blocks, 0.0).filter(is_inside)));
        let point = |index: usize, [x, z]: Point| [metres(x), metres(z), course.points[index][2]];
        let piece = |run: &[(usize, [Point; 2])]| RoadPiece {
            kind: self.kind,
            width: self.width,
            is_bridge: course.is_bridge(run[0].0),
            points: [point(run[0].0, run[0].1[0])]
                .into_iter()
                .chain(run.iter().map(|it| point(it.0 + 1, it.1[1])))
                .collect(),
        };
        steps
            .chunk_by(|a, b| a.0 + 1 == b.0 && course.is_bridge(a.0) == course.is_bridge(b.0))
            .map(piece)
            .collect()
    }
}
