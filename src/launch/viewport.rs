//! The flags that say where to look: place, zoom, layer and style.

use super::{coordinates::parse_pair, shell_quoting::flag};
use crate::math::coords::{Block, MAX_LEVEL};
use crate::tiles::view::CLOSEST_ZOOM;

/// A place on the map, and what is shown there.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct Viewport {
    /// The block at the centre
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_pair)]
    pub at: Option<Block>,
    /// Level of detail, 0 to 40: one pixel shows 2^L × 2^L blocks
    #[arg(long, value_name = "L", allow_negative_numbers = true, value_parser = parse_level)]
    pub level: Option<u8>,
    /// Pixels per block, up to 64, instead of --level
    #[arg(long, value_name = "PIXELS", conflicts_with = "level", allow_negative_numbers = true, value_parser = parse_zoom)]
    pub zoom: Option<f64>,
    /// The layer to show [default: biome, or block in a side world]
    #[arg(long, value_name = "NAME")]
    pub layer: Option<String>,
    /// How to paint it: atlas or storybook in a terrain world
    #[arg(long, value_name = "NAME")]
    pub style: Option<String>,
}

pub fn parse_level(text: &str) -> Result<u8, String> {
    let level = text.trim().parse().ok().filter(|level| *level <= MAX_LEVEL);
    level.ok_or_else(|| format!("a level is a whole number from 0 to {MAX_LEVEL}"))
}

fn parse_zoom(text: &str) -> Result<f64, String> {
    let allowed = CLOSEST_ZOOM..=f64::from(MAX_LEVEL) + 1e-9;
    let pixels = text.trim().parse::<f64>().ok().filter(|pixels| allowed.contains(&-pixels.log2()));
    pixels.ok_or_else(|| format!("pixels per block must be from 2^-{MAX_LEVEL} to 64"))
}

impl Viewport {
    /// These values as command-line flags.
    pub fn flags(&self) -> String {
        let mut words = Vec::new();
        words.extend(self.at.map(|at| format!("--at {},{}", at.x, at.z)));
        words.extend(self.level.map(|level| format!("--level {level}")));
        words.extend(self.zoom.map(|pixels| {
            if pixels < 1e-4 { format!("--zoom {pixels:e}") } else { format!("--zoom {pixels}") }
        }));
        words.extend(self.layer.iter().map(|layer| flag("layer", layer)));
        words.extend(self.style.iter().map(|style| flag("style", style)));
        words.join(" ")
    }

    /// Log2 of blocks per pixel, if either flag gave it.
    pub fn view_zoom(&self) -> Option<f64> {
        self.level.map(f64::from).or(self.zoom.map(|pixels| (-pixels.log2()).min(MAX_LEVEL.into())))
    }
}
