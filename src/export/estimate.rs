//! Rough sizes of files. Compressed ones are guessed from what the presets give.

use super::content::Content;
use super::request::Format;
use crate::layer::Encoding;
use crate::world::World;

const PLANTS_PER_PLOT: f64 = 0.2;

pub fn bytes_per_sample(world: &World, content: &Content, format: Format) -> f64 {
    let has_plants = world.species().iter().any(|species| !species.is_animal());
    let plots = 1.0 / f64::from(world.plot_size().pow(2));
    let plants = f64::from(has_plants) * PLANTS_PER_PLOT * plots;
    match (content, format) {
        (Content::Samples(layer), _) => match (layer.encoding, format) {
            (_, Format::R16) => 2.0,
            (Encoding::Id, Format::Npy) => 1.0,
            (Encoding::Fixed, Format::Npy) => 8.0,
            (Encoding::Id, _) => 0.04,
            (Encoding::Fixed, Format::Png) => 1.0,
            (Encoding::Fixed, _) => 3.0,
        },
        (Content::Splat { .. }, _) => 0.02 * world.biomes().len().next_multiple_of(4) as f64,
        (Content::ControlMap, _) => 0.5,
        (Content::WebMap(_), _) => 1.5,
        (Content::TileMap(_), _) => 2.2 + 125.0 * plants,
        (Content::Plants, Format::Csv) => 70.0 * plants,
        (Content::Plants, _) => 175.0 * plants,
        (Content::Features, Format::GeoJson) => 0.01,
        (Content::Features | Content::Buildings, _) => 0.001,
        (Content::SpawnPlots, Format::Csv) => 25.0 * plots,
        (Content::SpawnPlots, _) => 65.0 * plots,
        (Content::Mesh { .. }, _) => 60.0,
        // A scene's is that of its lists, for each block.
        (Content::Scene, _) => bytes_per_sample(world, &Content::Plants, format),
    }
}

/// A size as text, with two or three digits.
pub fn bytes_text(bytes: f64) -> String {
    let mut amount = (bytes / 1000.0).max(1.0);
    for unit in ["kB", "MB", "GB", "TB", "PB", "EB"] {
        if amount < 999.5 {
            return format!("{amount:.*} {unit}", usize::from(amount < 9.95));
        }
        amount /= 1000.0;
    }
    format!("{bytes:.1e} bytes")
}
