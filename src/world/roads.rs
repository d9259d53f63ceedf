//! The roads of a world, and the strips that they clear in chunks.

use super::World;
use super::limits::LIMIT;
use crate::chunk::Chunk;
use crate::error::Error;
use crate::graph::evaluate::Evaluator;
use crate::kind::marker::Marker;
use crate::math::coords::Block;
use crate::math::disc::corners;
use crate::road::{Course, Ends, Towns, keys::RoadRule};
use std::sync::Arc;

/// How many of a kind's squares one rectangle may span.
const MAX_SQUARES: u64 = 1024;
/// Plants and buildings keep this far from a road's edge, in metres.
const VERGE: f64 = 1.0;

/// Two neighbouring points of a road.
type Step = [[f64; 2]; 2];

/// A road between two places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Road {
    /// Its name under `[roads]`.
    pub kind: &'static str,
    /// In metres.
    pub width: f64,
    /// Where it begins.
    pub from: Marker,
    /// Where it ends.
    pub to: Marker,
    course: Arc<Course>,
}

impl Road {
    /// Text that names it among the roads of its world, and is the same from every query.
    pub fn id(&self) -> String {
        format!(
            "{}:{},{}:{},{}",
            self.kind, self.from.at.x, self.from.at.z, self.to.at.x, self.to.at.z
        )
    }

    /// Its middle line, a few metres a step: metres east and south of the top-left corner of the block
    /// `from.at`, and the height of its surface.
    pub fn points(&self) -> &[[f64; 3]] {
        &self.course.points
    }

    /// The indices of the points at which each of its bridges begins and ends.
    pub fn bridges(&self) -> &[[usize; 2]] {
        &self.course.bridges
    }
}

impl World {
    /// The whole roads that touch a rectangle of blocks, both corners included. Edits do not move them.
    ///
    /// The rectangle may span 1,024 squares of the places that a kind of road joins.
    pub fn roads(&self, from: Block, to: Block) -> Result<Vec<Road>, Error> {
        if !from.is_in_world() || !to.is_in_world() {
            return Err(Error::OutOfRange(format!("the rectangle reaches outside {LIMIT}")));
        }
        let low = Block::new(from.x.min(to.x), from.z.min(to.z));
        let high = Block::new(from.x.max(to.x), from.z.max(to.z));
        for RoadRule { name, side, .. } in self.road_rules() {
            let [across, down] = [high.x.abs_diff(low.x), high.z.abs_diff(low.z)]
                .map(|it| it / u64::from(*side) + 1);
            if across.saturating_mul(down) > MAX_SQUARES {
                return Err(Error::OutOfRange(format!(
                    "for `roads.{name}`, the rectangle spans {across}x{down} squares of {side} blocks, over the limit of {MAX_SQUARES}"
                )));
            }
        }
        self.check_places()?;
        Ok((0..self.road_rules().len())
            .flat_map(|kind| self.roads_near(kind, [low, high], 0.0))
            .collect())
    }

    pub(crate) fn road_rules(&self) -> &[RoadRule] {
        &self.generator().roads.rules
    }

    /// Those of a kind whose edge comes within `verge` of a rectangle of blocks.
    pub(crate) fn roads_near(&self, kind: usize, blocks: [Block; 2], verge: f64) -> Vec<Road> {
        let (world, rule) = (self.unedited(), &self.road_rules()[kind]);
        let road = |(ends, course): (Ends, Arc<Course>)| {
            steps_near(ends[0], &course, blocks, rule.width / 2.0 + verge).next()?;
            let [from, to] =
                ends.map(|at| world.markers_near(&rule.between, [at; 2], 0).first().copied());
            Some(Road { kind: rule.name, width: rule.width, from: from?, to: to?, course })
        };
        self.courses_around(kind, blocks, verge).into_iter().filter_map(road).collect()
    }

    /// Those that may come so near, which includes some that do not.
    fn courses_around(
        &self,
        kind: usize,
        [low, high]: [Block; 2],
        verge: f64,
    ) -> Vec<(Ends, Arc<Course>)> {
        let reach = (self.road_rules()[kind].width / 2.0 + verge).ceil() as i64;
        let grown = [(low, -reach), (high, reach)].map(|(at, by)| Block::new(at.x + by, at.z + by));
        self.generator().roads.around(kind, grown, self.unedited())
    }

    /// Removes the plants and buildings that stand on a road.
    pub(super) fn clear_roads(&self, chunk: &mut Chunk) {
        let buildings = chunk.surface().into_iter().flat_map(|it| it.buildings());
        let overhang = buildings.map(|it| it.size[0] + it.size[2]).fold(0.0, f64::max);
        let blocks = corners(self.blocks_of(chunk.coord));
        for (kind, rule) in self.road_rules().iter().enumerate() {
            let (reach, courses) =
                (rule.width / 2.0 + VERGE, self.courses_around(kind, blocks, VERGE + overhang));
            let steps: Vec<Step> = courses
                .iter()
                .flat_map(|(ends, course)| steps_near(ends[0], course, blocks, reach + overhang))
                .collect();
            let is_clear = |at: [f64; 2], radius: f64| {
                steps
                    .iter()
                    .all(|step| squared_gap(at, *step) >= (reach + radius) * (reach + radius))
            };
            chunk.plants.retain(|plant| is_clear([plant.x, plant.z], 0.0));
            if let Some(surface) = &mut chunk.surface {
                let radius =
                    |[width, _, depth]: [f64; 3]| (width * width + depth * depth).sqrt() / 2.0;
                surface.buildings.retain(|it| is_clear([it.x, it.z], radius(it.size)));
            }
        }
    }
}

/// The steps of a course from `origin` that may lie within `reach` of a rectangle of blocks, in metres
/// from that rectangle's first corner.
fn steps_near(
    origin: Block,
    course: &Course,
    [low, high]: [Block; 2],
    reach: f64,
) -> impl Iterator<Item = Step> {
    let shift = [origin.x - low.x, origin.z - low.z].map(|it| it as f64);
    let size = [high.x - low.x + 1, high.z - low.z + 1].map(|it| it as f64);
    let steps = course
        .points
        .array_windows()
        .map(move |ends| ends.map(|it| [it[0] + shift[0], it[1] + shift[1]]));
    steps.filter(move |[a, b]| {
        (0..2).all(|axis| {
            a[axis].max(b[axis]) >= -reach && a[axis].min(b[axis]) <= size[axis] + reach
        })
    })
}

fn squared_gap([x, z]: [f64; 2], [from, to]: Step) -> f64 {
    let ([x, z], [across, down]) = ([x - from[0], z - from[1]], [to[0] - from[0], to[1] - from[1]]);
    let along =
        ((x * across + z * down) / (across * across + down * down).max(1e-9)).clamp(0.0, 1.0);
    (x - along * across) * (x - along * across) + (z - along * down) * (z - along * down)
}

impl Towns for World {
    fn evaluator(&self) -> &Evaluator {
        self.evaluator()
    }

    fn near(&self, kinds: &[&str], blocks: [Block; 2], reach: u32) -> Vec<Block> {
        self.markers_near(kinds, blocks, reach).iter().map(|it| it.at).collect()
    }
}
