//! The eye of a tilted view, and its projection.
//!
//! "Local" points count from the eye, so they fit floats anywhere in the world.

use super::{land::Land, tilt::Tilt};
use crate::layer::color::smoothstep;
use crate::math::{position::Position, square::Square};
use crate::tiles::view::View;
use glam::{DMat4, DVec2, DVec3, DVec4, Vec3Swizzles};

/// The focal length in heights of the window, which gives it 55 degrees.
const FOCAL_LENGTH: f64 = 0.96;
/// A wider window than this many heights gets a longer lens.
const WIDEST: f64 = 2.2;
/// Perspective grows up to this pitch, so that the first degree looks like the map from above.
const FULL_PERSPECTIVE: f64 = 30.0;
const LEAST_PERSPECTIVE: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub origin: Position,
    pub altitude: f64,
    pub right: DVec3,
    pub up: DVec3,
    pub forward: DVec3,
    pub focal_px: f64,
    pub size_px: DVec2,
    /// The pixel that `forward` points at.
    pub centre_px: DVec2,
    /// Metres from the eye to the nearest ground.
    pub clearance: f64,
    /// From 0, where all rays are parallel, to 1, where they meet in the eye.
    perspective: f64,
    /// Metres to the view's centre, where `perspective` does not change the scale.
    pub distance: f64,
}

pub fn focal_px(view: &View) -> f64 {
    FOCAL_LENGTH * f64::from(view.size_px.y).max(f64::from(view.size_px.x) / WIDEST).max(1.0)
}

impl Lens {
    /// The eye stays above the land. If an orbit would take it lower, it looks down more steeply.
    pub fn new(view: &View, tilt: &Tilt, land: &Land) -> Self {
        let (focal_px, orbiting) = (focal_px(view), 1.0 - tilt.standing);
        let ground = tilt.ground.or_else(|| land.height_at(view.centre)).unwrap_or(0.0);
        let (aim, radius) =
            (ground + tilt.eye * tilt.standing, focal_px * view.blocks_per_px() * orbiting);
        let (ahead, pitch) = (tilt.turned(DVec2::NEG_Y), tilt.pitch.to_radians());
        let back = radius * pitch.sin();
        let origin = view.centre.shifted(-ahead.x * back, -ahead.y * back);
        let floor = land.height_at(origin).unwrap_or(ground) + 0.4 + 1.2 * orbiting + 0.03 * radius;
        let altitude = (aim + radius * pitch.cos()).max(floor);
        let pitch = pitch + (back.atan2(altitude - aim) - pitch) * orbiting;
        let ahead = DVec3::new(ahead.x, 0.0, ahead.y);
        let perspective = smoothstep(0.0, FULL_PERSPECTIVE, tilt.pitch).into();
        Self {
            origin,
            altitude,
            right: ahead.cross(DVec3::Y),
            up: ahead * pitch.cos() + DVec3::Y * pitch.sin(),
            forward: ahead * pitch.sin() - DVec3::Y * pitch.cos(),
            focal_px,
            size_px: view.size_px.as_dvec2(),
            centre_px: view.size_px.as_dvec2() / 2.0,
            clearance: clearance(land, origin, altitude, ground),
            perspective: tilt.standing.max(perspective).max(LEAST_PERSPECTIVE),
            distance: back.hypot(altitude - aim),
        }
    }

    /// The lens of a rectangle of this one's pixels. It may reach beyond them.
    #[must_use]
    pub fn part(&self, corner_px: DVec2, size_px: DVec2) -> Self {
        Self { centre_px: self.centre_px - corner_px, size_px, ..*self }
    }

    pub fn local(&self, at: Position, height: f64) -> DVec3 {
        let [x, z] = at.offset_from(self.origin);
        DVec3::new(x, height - self.altitude, z)
    }

    pub fn position_of(&self, local: DVec3) -> Position {
        self.origin.shifted(local.x, local.z)
    }

    /// The distance that sets a point's scale on screen. It is negative behind the eye.
    pub fn depth(&self, local: DVec3) -> f64 {
        local.dot(self.forward) * self.perspective + self.setback()
    }

    fn setback(&self) -> f64 {
        self.distance * (1.0 - self.perspective)
    }

    /// Nothing of less depth is drawn.
    pub fn near(&self) -> f64 {
        (0.02 * self.clearance).max(0.08)
    }

    /// A point behind the eye lands far off the screen, on its own side.
    pub fn px_of(&self, local: DVec3) -> DVec2 {
        let across = DVec2::new(local.dot(self.right), -local.dot(self.up));
        match self.depth(local) {
            depth if depth > 1e-3 => self.centre_px + across * self.focal_px / depth,
            _ => across.normalize_or(DVec2::Y) * 1e7,
        }
    }

    /// Where a pixel's ray starts, and its direction as a unit vector.
    pub fn ray(&self, px: DVec2) -> (DVec3, DVec3) {
        let across = (px - self.centre_px) / self.focal_px;
        let step = self.right * across.x - self.up * across.y + self.forward / self.perspective;
        (-self.forward * self.setback() / self.perspective, step.normalize())
    }

    /// Its depth is reversed, and has no far limit.
    pub fn clip_from_local(&self) -> DMat4 {
        let depth = (self.forward * self.perspective).extend(self.setback());
        let (scale, shift) =
            (2.0 * self.focal_px / self.size_px, 2.0 * self.centre_px / self.size_px - 1.0);
        let x = (self.right * scale.x).extend(0.0) + depth * shift.x;
        let y = (self.up * scale.y).extend(0.0) - depth * shift.y;
        DMat4::from_cols(x, y, DVec4::W * self.near(), depth).transpose()
    }

    pub fn frustum(&self) -> Frustum {
        let rows = self.clip_from_local().transpose();
        let [x, y, depth] = [rows.x_axis, rows.y_axis, rows.w_axis];
        Frustum { lens: *self, planes: [depth + x, depth - x, depth + y, depth - y, depth] }
    }
}

/// Probes around the point under the eye, since a slope may be nearer than that.
fn clearance(land: &Land, origin: Position, altitude: f64, ground: f64) -> f64 {
    let above = |at: Position| (altitude - land.height_at(at).unwrap_or(ground)).max(0.0);
    let under = above(origin);
    let probe = |index: u8| {
        let offset = DVec2::from_angle(2.4 * f64::from(index)) * under * f64::from(index) / 14.0;
        offset.length().hypot(above(origin.shifted(offset.x, offset.y)))
    };
    (1..12).map(probe).fold(under, f64::min)
}

/// The space that a lens sees.
pub struct Frustum {
    lens: Lens,
    planes: [DVec4; 5],
}

impl Frustum {
    /// Whether any of a square may be seen, between two heights and with a margin all round.
    pub fn sees(&self, square: Square, [low, high]: [f32; 2], margin: f64) -> bool {
        let half = DVec3::new(square.side(), f64::from(high - low), square.side()) / 2.0;
        self.sees_box(self.lens.local(square.corner(), low.into()) + half, half + margin)
    }

    pub fn sees_box(&self, centre: DVec3, half: DVec3) -> bool {
        self.planes
            .iter()
            .all(|it| it.truncate().dot(centre) + it.w + it.truncate().abs().dot(half) >= 0.0)
    }
}

/// Where a ray comes down through a height, if it does.
pub fn on_plane((start, direction): (DVec3, DVec3), local_height: f64) -> Option<DVec2> {
    let along = (local_height - start.y) / direction.y;
    (direction.y < -1e-3 && along > 0.0).then(|| (start + direction * along).xz())
}
