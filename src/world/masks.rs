//! The layers that show where roads and places are, and how far the nearest is.

use super::{World, mask_layers::FAR};
use crate::formula::vocabulary::{FURTHEST, ROAD_LAYERS, feature_layers};
use crate::graph::{builder::GraphBuilder, stage::SlowSource};
use crate::layer::id::StageId;
use crate::math::curves::UNIT;
use crate::math::direction::gap;
use crate::math::{coords::Region, disc::corners, fixed::ONE, hash::hash_bytes};
use crate::overlay::{Covered, Raster, value_stage::ValueStage};
use crate::road::point::{PARTS, Point, corner_of};
use std::sync::Arc;

/// Samples on a side of the squares for which what is too far to matter is left out.
const PATCH: u32 = 8;

/// `graph` is that of `natural`.
pub fn lay_over(natural: &World, graph: &mut GraphBuilder) {
    for [mask, _] in feature_layers(natural.tree()) {
        let max_level = natural.layer(mask).map_or(0, |layer| layer.max_level);
        let raster = Arc::new(Nearness { world: natural.clone(), mask, max_level });
        graph.overlay(StageId::named(mask), |_, _| Arc::new(ValueStage { raster, under: None }));
    }
}

struct Nearness {
    world: World,
    mask: &'static str,
    max_level: u8,
}

/// A step of a road with half its width, or the centre of a place with its radius.
type Shape = ([Point; 2], i64);

impl Nearness {
    /// Counted from the first block of the region.
    fn shapes(&self, region: Region) -> Vec<Shape> {
        let (blocks, built) =
            (corners(region), self.world.built_near(corners(region), FURTHEST + 2));
        if self.mask == ROAD_LAYERS[0] {
            let ways = built.ways.iter();
            return ways
                .flat_map(|way| {
                    way.steps_near(blocks, FURTHEST.into()).map(|it| (it.1, way.half_width()))
                })
                .collect();
        }
        let radius =
            |kind: usize| i64::from(self.world.place_rules()[kind].radius) * PARTS + PARTS / 2;
        built
            .places
            .iter()
            .map(|&(kind, at)| {
                ([corner_of(at, blocks[0]).map(|it| it + PARTS / 2); 2], radius(kind))
            })
            .collect()
    }
}

impl Raster<Covered> for Nearness {
    fn reaches(&self, region: Region) -> bool {
        region.level <= self.max_level
    }

    fn digest(&self, _: Region) -> u64 {
        self.world.0.features_digest ^ hash_bytes(self.mask.as_bytes())
    }

    fn records(&self, region: Region) -> Vec<Covered> {
        let (shapes, side) = (self.shapes(region), PARTS << region.level);
        let middle = |it: Region| {
            [(it.x - region.x, it.width), (it.z - region.z, it.height)]
                .map(|(first, count)| first * side + i64::from(count) * side / 2)
        };
        let beyond = |point: Point, (ends, half): &Shape| gap(point, *ends) - half;
        let (furthest, mut records) = (i64::from(FURTHEST) * PARTS, vec![FAR; region.samples()]);
        for patch in region.pieces(PATCH) {
            let gaps: Vec<i64> = shapes.iter().map(|it| beyond(middle(patch), it)).collect();
            // No sample of the patch is further from its middle than three quarters of its side.
            let limit = gaps.iter().fold(furthest, |least, it| least.min(*it))
                + 3 * i64::from(PATCH) * side / 2;
            let near: Vec<&Shape> =
                shapes.iter().zip(gaps).filter(|it| it.1 <= limit).map(|it| it.0).collect();
            for sample in patch.pieces(1) {
                let least =
                    near.iter().map(|it| beyond(middle(sample), it)).fold(furthest, i64::min);
                let cover =
                    (i64::from(UNIT) * (side / 2 - least) / side).clamp(0, UNIT.into()) as i32;
                records[region.offset_of(&sample)] =
                    Covered { value: (least.max(0) * i64::from(ONE) / PARTS) as i32, cover, ..FAR };
            }
        }
        records
    }

    fn slow_source(&self) -> Option<&dyn SlowSource> {
        Some(self)
    }
}

impl SlowSource for Nearness {
    fn is_prepared(&self, region: Region) -> bool {
        self.world.knows_built_near(corners(region), FURTHEST + 2)
    }

    fn prepare(&self, region: Region) {
        self.world.prepare_built_near(corners(region), FURTHEST + 2);
    }
}
