//! Hillshade on the CPU: the twin of `light_on` and `shaded` in the terrain's styles.

use super::color::{Rgb, mix};

const SHADOW: Rgb = [0.27, 0.32, 0.46];
const SUNLIGHT: Rgb = [255.0, 250.0, 226.0];

/// The light on ground that rises by `slope` along x and z, at a zoom. Flat ground gets 1.
pub fn light_on(slope: [f32; 2], zoom: f32) -> f32 {
    let [x, z] = slope.map(|it| it * (0.62 * (zoom - 6.5).max(0.0)).exp2());
    let [x, z] = [x, z].map(|it| it / (0.25 + 1.1 * (x * x + z * z).sqrt()).sqrt());
    let lights = [(0.707 * (x + z), 0.55), (x, 0.2), (z, 0.2), (0.707 * (x - z), 0.05)];
    let sum: f32 = lights.iter().map(|(facing, weight)| (1.0 + facing).max(0.0) * weight).sum();
    sum / (1.0 + x * x + z * z).sqrt()
}

pub fn shaded(color: Rgb, light: f32, contrast: f32) -> Rgb {
    let change = (light - 1.0) * contrast;
    let shadow = mix([1.0; 3], SHADOW, (-change).clamp(0.0, 1.0));
    mix(std::array::from_fn(|n| color[n] * shadow[n]), SUNLIGHT, (1.25 * change).clamp(0.0, 1.0))
}
