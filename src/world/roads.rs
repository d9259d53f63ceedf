//! The roads of a world.

use super::World;
use super::limits::{check_rectangle, check_squares};
use crate::error::Error;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::kind::marker::Marker;
use crate::math::coords::{Block, Region};
use crate::math::disc::grown;
use crate::road::earthworks::bank_of;
use crate::road::{Ends, Towns, keys::RoadRule, profile::Pad, way::Way};

/// How many of a kind's squares one rectangle may span.
const MAX_SQUARES: u64 = 1024;

/// A road between two places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Road {
    /// Its name under `[roads]`.
    pub kind: &'static str,
    /// Its own name, in a world with `[names]`.
    pub name: Option<String>,
    /// In metres.
    pub width: f64,
    /// Where it begins.
    pub from: Marker,
    /// Where it ends.
    pub to: Marker,
    way: Way,
}

impl Road {
    /// Text that names it among the roads of its world, and is the same from every query.
    pub fn id(&self) -> String {
        format!(
            "{}:{},{}:{},{}",
            self.kind, self.from.at.x, self.from.at.z, self.to.at.x, self.to.at.z
        )
    }

    /// Its middle line as x, z and height, a few metres a step: metres east and south of the top-left corner of the block
    /// `from.at`, and the height of its surface.
    pub fn points(&self) -> &[[f64; 3]] {
        &self.way.course.points
    }

    /// The indices of the points at which each of its bridges begins and ends.
    pub fn bridges(&self) -> &[[usize; 2]] {
        &self.way.course.bridges
    }
}

impl World {
    /// The whole roads that touch a rectangle of blocks, both corners included. Edits do not move them.
    ///
    /// The rectangle may span 1,024 squares of the places that a kind of road joins.
    pub fn roads(&self, from: Block, to: Block) -> Result<Vec<Road>, Error> {
        let blocks = self.check_roads(from, to)?;
        self.check_places()?;
        let road = |(kind, (ends, way)): (usize, (Ends, Way))| {
            let between = &self.road_rules()[kind].between;
            let [from, to] = ends.map(|at| self.markers_near(between, [at; 2], 0).first().copied());
            let name = self.name_of_road(way.kind, [from?, to?]);
            Some(Road { kind: way.kind, name, width: way.width, from: from?, to: to?, way })
        };
        let of_kind =
            |kind: usize| self.roads_near(kind, blocks, 0).into_iter().map(move |it| (kind, it));
        Ok((0..self.road_rules().len()).flat_map(of_kind).filter_map(road).collect())
    }

    /// The rectangle between two corners, if it is not too large for [`World::roads`].
    pub(crate) fn check_roads(&self, from: Block, to: Block) -> Result<[Block; 2], Error> {
        let blocks = check_rectangle(from, to)?;
        for RoadRule { name, side, .. } in self.road_rules() {
            check_squares(blocks, *side, MAX_SQUARES, &format!("`roads.{name}`"))?;
        }
        Ok(blocks)
    }

    pub(crate) fn road_rules(&self) -> &[RoadRule] {
        &self.feature_rules().roads.rules
    }

    /// Those of a kind whose edge comes within `reach` of a rectangle of blocks.
    pub(crate) fn roads_near(
        &self,
        kind: usize,
        blocks: [Block; 2],
        reach: u32,
    ) -> Vec<(Ends, Way)> {
        let RoadRule { name, width, .. } = self.road_rules()[kind];
        let wider = grown(blocks, reach + (width / 2.0).ceil() as u32);
        let around = self.feature_rules().roads.around(kind, wider, self.natural()).into_iter();
        let all = around.map(|(ends, course)| (ends, Way { kind: name, width, course }));
        all.filter(|it| it.1.steps_near(blocks, reach.into()).next().is_some()).collect()
    }
}

impl Towns for World {
    fn evaluator(&self) -> &Evaluator {
        self.evaluator()
    }

    fn near(&self, kinds: &[&str], blocks: [Block; 2], reach: u32) -> Vec<Block> {
        kinds.iter().flat_map(|kind| self.sites_near(kind, blocks, reach)).collect()
    }

    fn settled(&self, kinds: &[&str], site: Block) -> Option<Block> {
        kinds.iter().find_map(|kind| self.marker_of_site(kind, site))
    }

    fn pads(&self, blocks: [Block; 2]) -> Vec<Pad> {
        let (Some(heights), mut pads) = (self.heights(), Vec::new()) else { return Vec::new() };
        for (kind, rule) in self.place_rules().iter().enumerate().filter(|it| it.1.is_levelled) {
            for at in self.places_near(kind, blocks, rule.radius + bank_of(rule.radius) + 1) {
                let centre = heights.over(Region::from_block(0, at, 1, 1));
                let height = self.natural().evaluator().plane(centre, Kernel::Tuned).get(0);
                pads.push(Pad { at, radius: rule.radius, height });
            }
        }
        pads
    }
}
