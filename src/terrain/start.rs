//! Finds a handsome coast near the origin: mild, green, with sea on one side and mountains on the other.

use super::climate::{HUMIDITY, TEMPERATURE};
use super::ground::HEIGHT;
use super::{CLIMATE, GROUND};
use crate::kind::{evaluate::Evaluator, stage::Kernel};
use crate::layer::plane::Plane;
use crate::math::coords::{Block, Region};
use crate::math::fixed::ONE;
use crate::noise::octave::Row;

const SEARCH_SIDE: u32 = 96;
/// Samples around a place that count as its view.
const VIEW: u32 = 6;

/// Searches at level `coarse`, and follows the shore down to level `fine`. Without any shore, the origin.
pub fn start(evaluator: &Evaluator, coarse: u8, fine: u8) -> Block {
    let area = Region::new(coarse, 0, 0, 0, 0).grown(SEARCH_SIDE / 2);
    let heights =
        |region: Region| evaluator.planes(GROUND, region, Kernel::Tuned).swap_remove(HEIGHT);
    let (ground, climate) =
        (heights(area.grown(VIEW)), evaluator.planes(CLIMATE, area, Kernel::Tuned));
    let highest = i64::from(ground.values().max().unwrap_or(0).max(1));
    let charm = |at: &Region| {
        let view = ground.cropped(at.grown(VIEW));
        let sea = 1000 * view.values().filter(|height| *height < 0).count() / view.region.samples();
        let summit = 1000 * i64::from(view.values().max().unwrap_or(0)) / highest;
        let off = |plane: usize, ideal: i64| {
            (1000 * i64::from(climate[plane].at(at.x, at.z)) / i64::from(ONE) - ideal).abs()
        };
        summit
            - 2 * (sea as i64 - 350).abs()
            - 4 * off(TEMPERATURE, 560)
            - 2 * off(HUMIDITY, 680)
            - 3 * at.x.abs().max(at.z.abs())
    };
    let Some(mut best) = shore(&ground, area).max_by_key(charm) else { return Block::default() };
    while best.level > fine {
        let middle = Region::new(best.level - 1, 2 * best.x, 2 * best.z, 1, 1);
        let ground = heights(middle.grown(VIEW + 1));
        let nearest = shore(&ground, middle.grown(VIEW))
            .min_by_key(|at| (at.x - middle.x).pow(2) + (at.z - middle.z).pow(2));
        best = nearest.unwrap_or(middle);
    }
    let Row { x, z, .. } = Row::of_samples(best.level, best.x, best.z);
    Block::new(x, z)
}

/// The samples of land that touch the sea.
fn shore(heights: &Plane, area: Region) -> impl Iterator<Item = Region> {
    area.pieces(1).filter(|at| {
        let is_sea = |[dx, dz]: [i64; 2]| heights.at(at.x + dx, at.z + dz) < 0;
        !is_sea([0, 0]) && [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().any(is_sea)
    })
}
