//! Paints a view in plain colours on the CPU, for a machine without an adapter.

use super::source::{Look, Source};
use crate::kind::style::Effect;
use crate::math::coords::{Block, Region};
use crate::tiles::view::View;
use crate::world::map_pixels::PlantStyle;
use glam::DVec2;

const BEYOND_THE_EDGE: [u8; 4] = [18, 20, 26, 255];

/// RGBA pixels, each of which shows the sample under it.
pub fn pixels(source: &Source, look: Look, view: &View) -> Vec<u8> {
    let plants = if look.has(Effect::Plants) { PlantStyle::Dots } else { PlantStyle::Hidden };
    let (level, region) = (view.level(), view.region(view.level(), 1.0));
    let mut samples = vec![[0; 4]; region.samples()];
    source.world.paint(&source.layer, region, plants, look.has(Effect::Hillshade), &mut samples);
    let block_at = |px: u32| view.position_at(DVec2::splat(f64::from(px) + 0.5)).block;
    let columns: Vec<i64> = (0..view.size_px.x).map(|px| block_at(px).x).collect();
    let pixel = |x: i64, z: i64| match Block::new(x, z) {
        block if block.is_in_world() => {
            samples[region.offset_of(&Region::from_block(level, block, 1, 1))]
        }
        _ => BEYOND_THE_EDGE,
    };
    (0..view.size_px.y)
        .map(|px| block_at(px).z)
        .flat_map(|z| columns.iter().flat_map(move |x| pixel(*x, z)))
        .collect()
}
