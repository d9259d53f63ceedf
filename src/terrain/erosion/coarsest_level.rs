//! Initialises the coarsest level from the relief, with a sea or a lake in every basin.

use super::grid::{Grid, RowInputs, Start};
use super::settings::{BASIN, COUNTRY};
use crate::layer::plane::Plane;
use crate::math::coords::Region;
use crate::math::curves::{UNIT, bound, scale, times};
use crate::math::fixed::ONE;
use crate::math::vectors::Vectors;
use crate::{math::simd_lane::Lane, terrain::resample::holding};

const BASIN_STEPS: u8 = BASIN.ilog2() as u8;
/// A lake's bowl reaches this many cells from its middle, and stays inside its basin.
const BOWL: i64 = 4;

/// The whole basins under a region, and one more cell for slopes.
pub fn relief_under(region: Region) -> Region {
    let Region { x, z, width, height, .. } = holding(region, region.level + BASIN_STEPS);
    Region::new(region.level, x << BASIN_STEPS, z << BASIN_STEPS, width * BASIN, height * BASIN)
        .grown(1)
}

/// The lowest cell away from a basin's edge, and its height. The first of equals wins.
fn lowest(relief: &Plane, basin: Region) -> (i32, [i64; 2]) {
    let inside = |start: i64| (start << BASIN_STEPS) + BOWL..((start + 1) << BASIN_STEPS) - BOWL;
    let cells =
        inside(basin.z).flat_map(|z| inside(basin.x).map(move |x| (relief.at(x, z), [x, z])));
    cells.min_by_key(|cell| cell.0).unwrap_or_default()
}

impl Grid<'_> {
    pub fn start_from_relief(&mut self, rain: &Plane, relief: &Plane, vectors: Vectors) {
        let (region, settings) = (self.region, self.settings);
        let basins = holding(region, region.level + BASIN_STEPS);
        let lows: Vec<_> = basins.pieces(1).map(|basin| lowest(relief, basin)).collect();
        let depth = (ONE / 8) << region.level.min(10);
        let mut inputs = RowInputs::new(self, rain, vectors);
        for (row, z) in (region.z..).take(region.height as usize).enumerate() {
            inputs.load(self, z, COUNTRY, vectors);
            let (bumps, country) = (&inputs.bumps, &inputs.other_noise);
            for (column, x) in (region.x..).take(self.width()).enumerate() {
                let (at, ground) = (row * self.width() + column, relief.at(x, z));
                let rise = |dx: i64, dz: i64| {
                    (relief.at(x + dx, z + dz) - relief.at(x - dx, z - dz)).abs() >> 2
                };
                // Hills come in patches, so that lowlands are not all alike.
                let hills = bound(20 + (country[column] >> 8), 6, 64);
                let steep = ((rise(1, 0) + rise(0, 1)) >> (region.level + 4)).min(255);
                let roughness = (hills + ground.max(0) / (20 * ONE) + steep).min(255);
                let bump = scale(scale(self.scale.noise, roughness << 7), inputs.bump(0, column));
                let height = (ground + bump).min(settings.highest);
                let mut start = Start::dry(height, roughness);

                let basin = Region { x: x >> BASIN_STEPS, z: z >> BASIN_STEPS, ..basins };
                let (low, middle) = lows[basins.offset_of(&basin)];
                let square = ((x - middle[0]).pow(2) + (z - middle[1]).pow(2)) as i32;
                let bowl =
                    times(bound(UNIT - square * (UNIT / 16), 0, UNIT), UNIT + bumps[column].min(0));
                if low >= settings.sea_floor && bowl > 0 {
                    start.height -= scale(start.height - (low.min(settings.highest) - depth), bowl);
                }
                if square == 0 {
                    start.is_sink = -1;
                    start.height = start.height.min(low);
                }
                let lake = low.min(settings.highest) - depth * 3 / 8;
                if lake > 0 && square < 16 && start.height < lake {
                    start.lake = lake;
                }
                start.is_sink |= start.height.is_under(settings.sea_floor);
                self.begin(at, start, &inputs, column);
            }
        }
    }
}
