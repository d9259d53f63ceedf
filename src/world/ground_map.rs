//! Paints the map of a world with relief in the colours of its ground, so that it matches the scene.

use super::World;
use crate::graph::stage::Kernel;
use crate::layer::color::{Palette, Rgb, along, mix, opaque, plant_tint, rgb};
use crate::math::{coords::Region, fixed::from_fixed};
use crate::terrain::planes::{GROUND, HEIGHT, WATER, WET};

/// From the shore to the deep.
const SEA: &[[u8; 3]] = &[[128, 186, 200], [78, 142, 178], [50, 102, 148], [36, 74, 118]];
const FRESH_WATER: Rgb = [84.0, 150.0, 196.0];
/// A map is lighter than the ground.
const BRIGHTNESS: f32 = 1.16;

pub fn paint(world: &World, region: Region, pixels: &mut [[u8; 4]]) {
    let woods = 0.35 + 0.45 * plant_tint(region.level.into());
    let palette = Palette::from_fn(|id| {
        let colors = world.looks().ground_colors.iter().find(|it| it.biome == id);
        colors.map_or(Rgb::default(), |it| {
            mix(it.bare, it.wooded, woods).map(|channel| BRIGHTNESS * channel)
        })
    });
    world.paint_in(&palette, &world.layers()[0], region, [region.level == 0, true], pixels);
    let planes = world.evaluator().all_planes(GROUND, region, Kernel::Tuned);
    for (index, pixel @ &mut [red, green, blue, _]) in pixels.iter_mut().enumerate() {
        let [height, depth, wet] = [HEIGHT, WATER, WET].map(|it| planes[it.index].get(index));
        *pixel = opaque(match from_fixed(depth) as f32 {
            0.0 => {
                mix(rgb([red, green, blue]), FRESH_WATER, ((wet & 0xFF) as f32 / 128.0).min(1.0))
            }
            _ if height + depth > 0 => FRESH_WATER,
            metres => along(SEA, (metres / (metres + 150.0)).sqrt()),
        });
    }
}
