//! The ground and the water that roads are routed over.

use super::planes::{GROUND, WATER_KIND, WATER_LEVEL, WATERS, WET};
use super::waters::WaterKind;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::math::{coords::Region, fixed::ONE};
use crate::road::ground::{Spot, Water};

/// A stream that covers this much of a sample, out of 255, is a river there.
const LEAST_COVER: i32 = 8;
/// Lower than this over the nearest water, a finer level may be wet.
const SHORE: i32 = 4 * ONE;

pub fn spots(region: Region, evaluator: &Evaluator) -> Vec<Spot> {
    let [ground, waters] =
        [GROUND, WATERS].map(|it| evaluator.planes(it.unedited(), region, Kernel::Tuned));
    let spot = |at: usize| {
        let kind = waters[WATER_KIND.index].get(at);
        let has_stream = ground[WET.index].get(at) & 0xFF >= LEAST_COVER;
        let water = if kind == WaterKind::Sea as i32 || kind == WaterKind::Lake as i32 {
            Water::Open
        } else if kind == WaterKind::River as i32 || has_stream {
            Water::River
        } else {
            Water::None
        };
        let wet = ground[WET.index].get(at);
        Spot {
            height: waters[WATER_LEVEL.index].get(at),
            water,
            is_by_water: wet < SHORE || wet & 0xFF > 0,
        }
    };
    (0..region.samples()).map(spot).collect()
}
