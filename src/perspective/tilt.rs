//! How a view is tilted and turned, and where its light comes from.

use glam::{DVec2, DVec3};

/// Metres from the ground to the eyes of someone who walks.
pub const EYE_LEVEL: f64 = 1.7;
pub const EYE_HEIGHTS: [f64; 2] = [0.5, 1e7];

/// The default looks straight down, with north at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tilt {
    /// In degrees: 0 looks straight down, and 90 at the horizon.
    pub pitch: f64,
    /// In degrees: 0 looks north, and 90 east.
    pub heading: f64,
    /// At 0 the eye orbits the view's centre, and at 1 it stands over it.
    pub standing: f64,
    /// How many metres over the ground it stands.
    pub eye: f64,
    /// The height that counts as the ground at the centre. `None` takes it from the land.
    pub ground: Option<f64>,
    pub sun: Option<Sun>,
}

impl Tilt {
    /// Whether the map from above shows it.
    pub fn is_flat(&self) -> bool {
        self.pitch == 0.0 && self.heading == 0.0 && self.standing == 0.0 && self.sun.is_none()
    }

    /// Turns a direction on screen into one along x and z.
    pub fn turned(&self, on_screen: DVec2) -> DVec2 {
        DVec2::from_angle(self.heading.to_radians()).rotate(on_screen)
    }
}

/// In degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// 0 stands in the north, and 90 in the east.
    pub azimuth: f64,
    pub elevation: f64,
}

impl Default for Sun {
    /// Near enough to the map's hillshade that the two agree.
    fn default() -> Self {
        Self { azimuth: 280.0, elevation: 35.0 }
    }
}

impl Sun {
    /// A unit vector toward it.
    pub fn direction(self) -> DVec3 {
        let ((east, north), (up, along)) =
            (self.azimuth.to_radians().sin_cos(), self.elevation.to_radians().sin_cos());
        DVec3::new(east * along, up, -north * along)
    }
}
