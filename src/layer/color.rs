//! Plain colours for layers. They are for looking at, so floats are fine here.

use super::{Encoding, Layer};

/// Red, green and blue in sRGB, each from 0 to 255.
pub type Rgb = [f32; 3];

pub const HEAT: &[[u8; 3]] =
    &[[44, 62, 128], [86, 156, 206], [226, 236, 226], [244, 178, 92], [176, 48, 44]];
pub const WET: &[[u8; 3]] =
    &[[166, 116, 60], [226, 204, 144], [176, 216, 190], [66, 156, 170], [26, 70, 128]];
pub const GREEN: &[[u8; 3]] = &[[240, 236, 214], [178, 212, 140], [78, 158, 88], [18, 84, 54]];
pub const AMBER: &[[u8; 3]] = &[[238, 234, 226], [246, 200, 120], [216, 116, 66], [118, 44, 74]];

pub const DUSK: &[[u8; 3]] = &[
    [250, 244, 220],
    [250, 204, 126],
    [234, 132, 84],
    [182, 64, 100],
    [104, 40, 112],
    [34, 22, 66],
];

/// One colour for each id, or for 256 even steps through a layer's range.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette(pub Box<[Rgb; 256]>);

impl Palette {
    pub fn from_fn(color: impl Fn(u8) -> Rgb) -> Self {
        Self(Box::new(std::array::from_fn(|index| color(index as u8))))
    }

    /// The mean colour of a world in which each entry covers its share of the ground.
    pub fn mean(&self, shares: &[f32; 256]) -> Rgb {
        let channel =
            |n: usize| self.0.iter().zip(shares).map(|(color, share)| color[n] * share).sum();
        [channel(0), channel(1), channel(2)]
    }
}

impl Layer {
    /// Whether its samples are biome ids, and not numbers or ids with labels of their own.
    pub(crate) fn holds_biomes(&self) -> bool {
        self.encoding == Encoding::Id && self.labels.is_none()
    }
}

/// The colour at a share of the way along evenly spaced stops.
pub fn along(ramp: &[[u8; 3]], share: f32) -> Rgb {
    let at = share.clamp(0.0, 1.0) * (ramp.len() - 1) as f32;
    let stop = (at as usize).min(ramp.len() - 2);
    mix(rgb(ramp[stop]), rgb(ramp[stop + 1]), at - stop as f32)
}

/// How far to blend toward the mean colour at a zoom (log2 of blocks per pixel). Once a pixel spans
/// whole features, neighbouring samples are unrelated and would look like static.
pub fn calm(zoom: f64, feature_blocks: f64) -> f32 {
    let features_per_pixel = zoom - feature_blocks.log2();
    1.0 - (-(features_per_pixel + 3.0).max(0.0) * 1.25).exp2() as f32
}

/// How much of the plants' tint the ground shows at a zoom. Closer in, they are drawn one by one.
pub fn plant_tint(zoom: f64) -> f32 {
    smoothstep(0.0, 0.8, zoom)
}

pub fn smoothstep(from: f64, to: f64, value: f64) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    (t * t * (3.0 - 2.0 * t)) as f32
}

pub fn rgb(color: [u8; 3]) -> Rgb {
    color.map(f32::from)
}

pub fn mix(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    std::array::from_fn(|n| from[n] + (to[n] - from[n]) * amount)
}

pub fn opaque(color: Rgb) -> [u8; 4] {
    let [red, green, blue] = color.map(|channel| channel.round() as u8);
    [red, green, blue, 255]
}
