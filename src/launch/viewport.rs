//! The flags that say where to look: place, zoom, tilt, layer and style.

use super::{coordinates::parse_pair, shell_quoting::flag};
use crate::kind::style::NATURAL;
use crate::math::coords::{Block, MAX_LEVEL};
use crate::perspective::tilt::{EYE_HEIGHTS, Sun, Tilt};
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
    /// How to paint it: atlas, storybook or natural in a terrain world [default: natural with --eye]
    #[arg(long, value_name = "NAME")]
    pub style: Option<String>,
    /// Tilt the view: 0 looks straight down, 90 at the horizon
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = parse_pitch)]
    pub pitch: Option<f64>,
    /// Turn the view: 0 looks north, 90 east
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = parse_bearing)]
    pub heading: Option<f64>,
    /// Stand this far above the ground at --at, instead of orbiting it. The pitch is then 90 unless given
    #[arg(long, value_name = "METRES", conflicts_with_all = ["level", "zoom"], allow_negative_numbers = true, value_parser = parse_eye)]
    pub eye: Option<f64>,
    /// Where the light comes from, in degrees [default: 280,35]
    #[arg(long, value_name = "AZIMUTH,ELEVATION", allow_hyphen_values = true, value_parser = parse_sun)]
    pub sun: Option<Sun>,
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

fn within(text: &str, [least, most]: [f64; 2], what: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|it| (least..=most).contains(it));
    number.ok_or_else(|| format!("{what} is a number from {least} to {most}"))
}

fn parse_pitch(text: &str) -> Result<f64, String> {
    within(text, [0.0, 180.0], "a pitch")
}

fn parse_bearing(text: &str) -> Result<f64, String> {
    within(text, [-360.0, 360.0], "a direction").map(|it| it.rem_euclid(360.0))
}

fn parse_eye(text: &str) -> Result<f64, String> {
    within(text, EYE_HEIGHTS, "the height of the eye")
}

fn parse_sun(text: &str) -> Result<Sun, String> {
    let (azimuth, elevation) =
        text.split_once(',').ok_or("give a direction and a height in degrees, such as 250,10")?;
    Ok(Sun {
        azimuth: parse_bearing(azimuth)?,
        elevation: within(elevation, [1.0, 90.0], "the sun's elevation")?,
    })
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
        for (name, number) in [("pitch", self.pitch), ("heading", self.heading), ("eye", self.eye)]
        {
            words.extend(number.map(|it| format!("--{name} {it}")));
        }
        words.extend(self.sun.map(|it| format!("--sun {},{}", it.azimuth, it.elevation)));
        words.join(" ")
    }

    pub fn tilt(&self) -> Tilt {
        let standing = f64::from(u8::from(self.eye.is_some()));
        Tilt {
            pitch: self.pitch.unwrap_or(90.0 * standing),
            heading: self.heading.unwrap_or(0.0),
            standing,
            eye: self.eye.unwrap_or(0.0),
            ground: None,
            sun: self.sun,
        }
    }

    /// Whether the eye stands too high to walk.
    pub fn is_aloft(&self) -> bool {
        self.eye.is_some_and(|metres| metres > 3.0)
    }

    /// The style that is asked for, by its flag or by `--eye`.
    pub fn style_name(&self) -> Option<&str> {
        self.style.as_deref().or(self.eye.map(|_| NATURAL))
    }

    /// Log2 of blocks per pixel, if either flag gave it.
    pub fn view_zoom(&self) -> Option<f64> {
        self.level.map(f64::from).or(self.zoom.map(|pixels| (-pixels.log2()).min(MAX_LEVEL.into())))
    }
}
