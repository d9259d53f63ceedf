//! Foliage, turf and frost as tiles for export, placed as `shaders/side/style.wgsl` paints them.

use super::blocks::{AIR, DIRT, GRASS, LEAVES, STONE, WATER};
use super::ground::FAR_ROCK;
use crate::kind::style::{Foliage, FoliageTile, Style};
use crate::layer::biome::Biome;
use crate::math::coords::Block;
use crate::math::hash::{GOLDEN_32, MIX_A, MIX_B};

const SNOW: [u8; 3] = [240, 247, 255];
/// Dirt this near the surface has turf even with a wall behind it.
const SHALLOW: u8 = 12;

// Each biome's tiles.
const PLAIN: u32 = 0;
const FROSTED: u32 = 1;
const TURF: u32 = 2;
const TILES_PER_BIOME: u32 = 3;

/// From the style that paints blocks.
pub fn of(style: &Style, biomes: &[Biome]) -> Foliage {
    let table = style.tables[1];
    let tiles = biomes.iter().flat_map(|biome| {
        let [color @ .., frost] = table[usize::from(biome.id)];
        let turf = if frost > 127 { SNOW } else { color };
        [
            (PLAIN, "foliage", [Some(color); 2]),
            (FROSTED, "frost", [Some(SNOW), Some(color)]),
            (TURF, "turf", [Some(turf), None]),
        ]
        .map(|(variant, name, halves)| FoliageTile {
            id: TILES_PER_BIOME * u32::from(biome.id) + variant,
            name: format!("{} {name}", biome.name),
            halves,
        })
    });
    let tile_at = move |at: Block, [above, id]: [u8; 2], look: i32| {
        let [wall, _, shade, biome] = look.to_le_bytes();
        let is_frosted = || 10 * dice(at) < 11 * u32::from(table[usize::from(biome)][3]);
        let is_lit = wall == AIR || wall >= FAR_ROCK || shade <= SHALLOW;
        let variant = match id {
            LEAVES if above < LEAVES && above != WATER && is_frosted() => FROSTED,
            LEAVES | GRASS => PLAIN,
            DIRT if above < STONE && above != WATER && is_lit => TURF,
            _ => return None,
        };
        Some(TILES_PER_BIOME * u32::from(biome) + variant)
    };
    Foliage { looks: style.planes[1], tiles: tiles.collect(), tile_at: Box::new(tile_at) }
}

/// The first byte of the painter's `random` for a block.
fn dice(at: Block) -> u32 {
    let [x, z] = [at.x, at.z].map(|it| it as u32 & 0xFFFF);
    let mix = |bits: u32, factor: u32| (bits ^ bits >> 15).wrapping_mul(factor);
    let bits = mix(mix(x.wrapping_mul(GOLDEN_32) ^ z.wrapping_mul(MIX_B), MIX_A), MIX_B);
    (bits ^ bits >> 16) & 255
}
