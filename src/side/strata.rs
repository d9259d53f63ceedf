//! Chooses the ground's solid blocks: soil on subsoil on rock, with veins and ores.

use super::blocks::AIR;
use super::noises::Noises;
use super::params::{Biome, full};
use crate::math::fixed::ONE;

/// One bit for each two of 64 rows of banded subsoil.
pub const BANDS: u32 = 0x0C10_7046;

/// The block `depth` rows under a surface that is `height` above sea level. `bed` is the soil of a
/// shore or of what lies under a fluid.
#[inline]
pub fn layered(
    biome: &Biome,
    noises: &Noises,
    depth: i32,
    height: i32,
    y: i32,
    bed: Option<u8>,
) -> u8 {
    // From 0.75 to 1.25 of a depth.
    let varied = |blocks: u8| (i32::from(blocks) * (384 + (noises.patch[1] >> 8)) + 256) >> 9;
    let mut soil = (biome.soil, varied(biome.soil_depth));
    if let Some(bed) = bed {
        soil = (bed, varied(4));
    } else if biome.cap_line > 0 {
        // Soil thins out on the way up to the cap, and leaves bare rock between them.
        let over = height - i32::from(biome.cap_line) + (noises.patch[0] >> 13);
        soil = if over > 0 {
            (biome.cap, 1 + ((over * (128 + (noises.fine[0] >> 9))) >> 8))
        } else {
            (biome.soil, soil.1.min((-over - 8) >> 1))
        };
    }
    let is_band =
        (BANDS >> ((y + (noises.broad[0] >> 12)) >> 1 & 31)) & 1 != 0 && biome.bands != AIR;
    if depth < soil.1 {
        soil.0
    } else if depth >= varied(biome.subsoil_depth) {
        rock(biome, noises)
    } else if is_band {
        biome.bands
    } else {
        biome.subsoil
    }
}

#[inline]
pub fn rock(biome: &Biome, noises: &Noises) -> u8 {
    let vein = (5 * noises.patch[1] + 2 * noises.cave[1] + noises.fine[0]) >> 3;
    if biome.ore != AIR && noises.fine[1] > ONE * 7 / 8 && noises.patch[1] < ONE / 4 {
        biome.ore
    } else if vein >> 8 >= 256 - full(biome.veins) {
        biome.vein
    } else {
        biome.rock
    }
}
