//! Chooses how fine a tilted view is from how long its frames take. No device is needed.

use crate::paint::frame::FINEST_PX;
use std::time::Duration;

/// Quads grow to this many pixels. If frames are still too slow, a moving picture gets fewer pixels.
const COARSEST_PX: f64 = 11.0;
const LEAST_RESOLUTION: f64 = 0.5;
/// The resolution changes in this many steps, since each needs new textures.
const STEPS: f64 = 8.0;
/// What a software adapter aims at.
const SOFTWARE_FRAME: Duration = Duration::from_millis(62);

/// The pixels that a quad would span if the resolution never fell.
#[derive(Clone, Copy, Debug)]
pub struct Fineness(f64);

impl Fineness {
    pub fn new(is_software: bool) -> Self {
        Self(if is_software { 1.3 * COARSEST_PX } else { 1.5 * FINEST_PX })
    }

    pub fn quad_px(self) -> f64 {
        self.0.min(COARSEST_PX)
    }

    pub fn resolution(self) -> f64 {
        (STEPS * self.quad_px() / self.0).round() / STEPS
    }

    /// Takes the time of a frame in motion. `refresh` is the display's period where a real GPU draws.
    /// The steps are small, so that the ground morphs as gently as it does in flight.
    pub fn record(&mut self, frame: Duration, refresh: Option<Duration>) {
        let step = match refresh {
            Some(period) if frame > period.mul_f64(1.5) => 1.02,
            Some(_) => 0.9995,
            None if frame > SOFTWARE_FRAME => 1.01,
            None if frame < SOFTWARE_FRAME.mul_f64(0.75) => 0.995,
            None => 1.0,
        };
        self.0 = (self.0 * step).clamp(FINEST_PX, COARSEST_PX / LEAST_RESOLUTION);
    }
}
