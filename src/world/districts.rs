//! What is built in an area. It is gathered and kept in squares, so that chunks and tiles find it quickly.

use super::World;
use crate::kind::features::District;
use crate::math::coords::Block;
use crate::math::disc::{blocks_of, each_square, grown, squares_near};
use crate::road::surface::Surface;
use crate::road::{Towns, earthworks::BANK, way::Way};
use crate::settlement::{Settlement, Site};
use std::collections::HashSet;
use std::sync::Arc;

/// In blocks.
const SIDE: u32 = 256;
/// A district has the ways and places that come this near to it, so that their banks are known.
const MARGIN: u32 = BANK + 2;

impl World {
    /// All that is built within `reach` of a rectangle of blocks or has a bank there, and perhaps more.
    pub(crate) fn built_near(&self, blocks: [Block; 2], reach: u32) -> Arc<District> {
        let mut parts: Vec<_> =
            squares(blocks, reach).map(|square| self.district(square)).collect();
        if parts.len() == 1 {
            return parts.swap_remove(0);
        }
        let (mut all, mut ways, mut pads, mut places) =
            (District::default(), HashSet::new(), HashSet::new(), HashSet::new());
        for part in parts {
            all.ways.extend(part.ways.iter().filter(|it| ways.insert(it.identity())).cloned());
            all.pads.extend(part.pads.iter().filter(|it| pads.insert((it.at, it.radius))));
            all.places.extend(part.places.iter().filter(|it| places.insert(**it)));
        }
        all.into()
    }

    /// Whether [`World::built_near`] would answer at once.
    pub(super) fn knows_built_near(&self, blocks: [Block; 2], reach: u32) -> bool {
        squares(blocks, reach).all(|square| self.feature_rules().districts.get(&square).is_some())
    }

    /// Makes it so.
    pub(super) fn prepare_built_near(&self, blocks: [Block; 2], reach: u32) {
        // Places with a count need the start, whose search uses a pool. A shortage is reported elsewhere.
        let _ = self.check_places();
        squares(blocks, reach).for_each(|square| drop(self.district(square)));
    }

    fn district(&self, square: [i64; 2]) -> Arc<District> {
        self.feature_rules().districts.get_or_make(square, || {
            let blocks = blocks_of([square; 2], SIDE);
            let mut district = District {
                ways: self.all_roads_near(blocks, MARGIN),
                pads: self.pads(blocks),
                places: Vec::new(),
            };
            for (kind, rule) in self.place_rules().iter().enumerate() {
                for at in self.places_near(kind, blocks, rule.radius + MARGIN) {
                    district.places.push((kind, at));
                    district.ways.extend(self.settlement(kind, at).streets.iter().cloned());
                }
            }
            let cost = 1 + (district.ways.len() + district.places.len()) / 8;
            (district.into(), cost)
        })
    }

    fn all_roads_near(&self, blocks: [Block; 2], reach: u32) -> Vec<Way> {
        (0..self.road_rules().len())
            .flat_map(|kind| self.roads_near(kind, blocks, reach))
            .map(|it| it.1)
            .collect()
    }

    /// The streets and the buildings of the place of a kind at a block.
    pub(crate) fn settlement(&self, kind: usize, centre: Block) -> Arc<Settlement> {
        let (features, rule) = (self.feature_rules(), &self.place_rules()[kind]);
        let builder = &features.builders[kind];
        if builder.count == 0 {
            return Arc::default();
        }
        features.settlements.get_or_make((kind, centre), || {
            let reach = builder.reach(rule.radius);
            let site = Site {
                key: rule.key,
                centre,
                reach,
                ground: Surface::new(features.roads.source(self.natural().evaluator())),
                pads: self.pads(grown([centre; 2], reach)),
                roads: self.all_roads_near([centre; 2], reach + 2),
            };
            (site.settle(builder).into(), builder.count)
        })
    }
}

fn squares(blocks: [Block; 2], reach: u32) -> impl Iterator<Item = [i64; 2]> {
    each_square(squares_near(blocks, reach.saturating_sub(MARGIN).into(), SIDE))
}
