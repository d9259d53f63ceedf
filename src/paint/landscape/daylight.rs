//! The colours of the light and of the sky, by the height of the sun.

use crate::layer::color::smoothstep;
use crate::perspective::tilt::Sun;
use glam::{Vec3, vec3};

/// Light is linear, and the sky's colours are in sRGB.
pub struct Daylight {
    pub sunlight: Vec3,
    pub skylight: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// The horizon under the sun.
    pub glow: Vec3,
    /// From 0 by day to 1 at sunset.
    pub dusk: f32,
}

impl Daylight {
    pub fn of(sun: Sun) -> Self {
        let dusk = 1.0 - smoothstep(1.0, 30.0, sun.elevation);
        // An eye adapts, so level ground stays about as bright while the sun sinks.
        let exposure = 0.98 / (0.25 + sun.direction().y as f32).powf(0.75);
        Self {
            sunlight: vec3(1.26, 1.12, 0.84).lerp(vec3(2.0, 0.98, 0.33), dusk) * exposure,
            skylight: vec3(0.35, 0.43, 0.62).lerp(vec3(0.33, 0.39, 0.62), dusk),
            zenith: vec3(0.3, 0.52, 0.84).lerp(vec3(0.27, 0.38, 0.62), dusk),
            horizon: vec3(0.75, 0.84, 0.93).lerp(vec3(0.8, 0.73, 0.74), dusk),
            glow: vec3(0.94, 0.94, 0.91).lerp(vec3(1.0, 0.78, 0.5), dusk),
            dusk,
        }
    }
}
