//! The camera's third dimension: turning, tilting, standing, and keeping to the ground.

use super::{Camera, closed};
use crate::math::position::Position;
use crate::perspective::lens::{Lens, focal_px, on_plane};
use crate::perspective::projection::Projection;
use crate::perspective::tilt::{EYE_HEIGHTS, EYE_LEVEL, Tilt};
use glam::{DVec2, Vec3Swizzles};

/// Degrees for each point that the pointer moves: of heading and of pitch in orbit, and of both while standing.
const TURN: f64 = 0.8;
const TILT: f64 = 0.5;
const LOOK: f64 = 0.2;
/// Time constants in seconds.
const TILT_EASE: f64 = 0.2;
const GROUND_EASE: f64 = 0.25;
const STEP_EASE: f64 = 0.05;
/// The pitch of an orbit that the camera tilts to by itself.
pub const OBLIQUE: f64 = 62.0;
/// A view from above that is turned by less than this snaps back to north.
const SNAP_DEGREES: f64 = 5.0;
/// In radii of the orbit. Ground near the horizon would pull the eye across the world in one notch.
const FURTHEST_PIVOT: f64 = 16.0;
/// An eye that stands leaves for an orbit at least this many metres wide.
const LEAST_ORBIT: f64 = 70.0;

impl Camera {
    pub fn projection(&self) -> Projection {
        Projection::new(&self.view, &self.tilt, &self.land)
    }

    fn lens(&self) -> Lens {
        Lens::new(&self.view, &self.tilt, &self.land)
    }

    /// The tilt that it has, or is on its way to.
    pub fn aim(&self) -> Tilt {
        self.goal.unwrap_or(self.tilt)
    }

    pub fn is_standing(&self) -> bool {
        self.aim().standing == 1.0
    }

    pub fn tilt_to(&mut self, goal: Tilt) {
        if goal.standing == 0.0 && self.tilt.standing == 1.0 {
            self.fit_zoom_to_eye();
        }
        if self.tilt.standing == 0.0 {
            self.tilt.eye = goal.eye;
        }
        (self.goal, self.tilt.sun, self.is_anchored) = (Some(goal), goal.sun, true);
    }

    /// Takes the zoom of the orbit that an eye which stands would leave for.
    fn fit_zoom_to_eye(&mut self) {
        let radius = (2.0 * self.tilt.eye).max(LEAST_ORBIT);
        self.view.zoom = self.allowed((radius / focal_px(&self.view)).log2());
    }

    /// Looks straight down at once.
    pub fn flatten(&mut self) {
        (self.tilt, self.goal) = (Tilt::default(), None);
    }

    /// Turns and tilts by a movement of the pointer, in points.
    pub fn turn(&mut self, points: DVec2) {
        let (rates, steepest) = if self.is_standing() {
            (DVec2::splat(LOOK), 175.0)
        } else {
            (DVec2::new(TURN, TILT), 90.0)
        };
        let degrees = points * rates;
        for tilt in [&mut self.tilt].into_iter().chain(&mut self.goal) {
            tilt.heading = (tilt.heading + degrees.x).rem_euclid(360.0);
            tilt.pitch = (tilt.pitch - degrees.y).clamp(0.0, steepest);
        }
    }

    pub fn end_turn(&mut self) {
        if self.tilt.pitch == 0.0 && self.tilt.heading.min(360.0 - self.tilt.heading) < SNAP_DEGREES
        {
            self.tilt_to(Tilt { heading: 0.0, ..self.tilt });
        }
    }

    /// Takes hold of the ground at a pixel, for [`Camera::drag`].
    pub fn grip(&mut self, px: DVec2) {
        self.grip_height = self.projection().cast(px).map(|local| local.y + self.lens().altitude);
    }

    /// Keeps what was under one pixel under another: the ground in orbit, and the direction while standing.
    pub fn drag(&mut self, from_px: DVec2, to_px: DVec2) {
        if self.tilt.is_flat() {
            return self.pan(from_px - to_px);
        }
        let lens = self.lens();
        if self.is_standing() {
            return self.turn((from_px - to_px) / lens.focal_px.to_radians() / LOOK);
        }
        let under = |px: DVec2| on_plane(lens.ray(px), self.grip_height? - lens.altitude);
        let on_screen = self.tilt.turned(from_px - to_px);
        let on_ground = under(from_px)
            .zip(under(to_px))
            .map(|(from, to)| (from - to) / self.view.blocks_per_px());
        // Near the horizon, a pixel spans half the world.
        self.pan(on_ground.map_or(on_screen, |px| px.clamp_length_max(24.0 * on_screen.length())));
        self.is_anchored = false;
    }

    /// Moves the centre so that the ground under a pixel stays there, if the zoom now changes by a factor.
    pub(super) fn scale_about(&mut self, anchor_px: DVec2, factor: f64) {
        let (lens, Some(pivot)) = (self.lens(), self.projection().cast(anchor_px)) else { return };
        let centre = lens.local(self.view.centre, self.ground());
        let shift =
            (pivot - centre).clamp_length_max(FURTHEST_PIVOT * lens.distance) * (1.0 - factor);
        self.view.centre = self.view.centre.moved(shift.x, shift.z);
        (self.tilt.ground, self.is_anchored) = (Some(self.ground() + shift.y), false);
    }

    fn ground(&self) -> f64 {
        self.tilt.ground.or_else(|| self.land.height_at(self.view.centre)).unwrap_or(0.0)
    }

    /// What the centre keeps to.
    fn floor(&self) -> Option<f64> {
        self.land.height_at(self.view.centre).map(|land| self.deck.map_or(land, |it| it.max(land)))
    }

    /// Flies an eye that stands by some metres along x and z, and upward. It keeps its altitude over hills.
    pub fn soar(&mut self, along: DVec2, up: f64) {
        let altitude = self.ground() + self.tilt.eye + up;
        self.view.centre = self.view.centre.moved(along.x, along.y);
        self.tilt.ground = self.land.height_at(self.view.centre).or(self.tilt.ground);
        self.tilt.eye = (altitude - self.ground()).clamp(EYE_LEVEL, EYE_HEIGHTS[1]);
        self.goal.iter_mut().for_each(|goal| goal.eye = self.tilt.eye);
    }

    /// Puts an eye that stands at a place, unless it is flying somewhere.
    pub fn stand_at(&mut self, at: Position) {
        if self.flight.is_none() {
            self.view.centre = at;
        }
    }

    pub(super) fn advance_tilt(&mut self, seconds: f64) {
        if let Some(goal) = self.goal {
            self.approach(goal, closed(seconds, TILT_EASE));
        }
        if self.tilt.is_flat() {
            (self.tilt.ground, self.is_anchored) = (None, true);
        } else if self.is_anchored {
            let ease = if self.tilt.standing == 1.0 { STEP_EASE } else { GROUND_EASE };
            let eased = |land: f64| {
                self.ground()
                    + (land - self.ground())
                        * if self.is_on_ground() { 1.0 } else { closed(seconds, ease) }
            };
            self.tilt.ground = self.floor().map(eased).or(self.tilt.ground);
        } else if !self.is_held && !self.is_moving() {
            self.anchor();
        }
        // Tools go by the zoom, so it follows the height of an eye that stands.
        if self.tilt.standing == 1.0 && self.flight.is_none() {
            self.fit_zoom_to_eye();
        }
    }

    /// Whether the centre is within a fraction of a pixel of the land that it keeps to.
    pub(super) fn is_on_ground(&self) -> bool {
        let gap = self.floor().map_or(0.0, |land| (land - self.ground()).abs());
        !self.is_anchored || gap < 0.1 * self.view.blocks_per_px()
    }

    fn approach(&mut self, mut goal: Tilt, share: f64) {
        // It comes down to stand only once it has arrived.
        let is_waiting = goal.standing == 1.0 && self.flight.is_some();
        if is_waiting {
            (goal.standing, goal.pitch) = (0.0, goal.pitch.min(OBLIQUE));
        }
        let turn = (goal.heading - self.tilt.heading + 180.0).rem_euclid(360.0) - 180.0;
        let Tilt { pitch, heading, standing, eye, .. } = &mut self.tilt;
        let gaps = [goal.pitch - *pitch, turn, 300.0 * (goal.standing - *standing)];
        *pitch += gaps[0] * share;
        *heading = (*heading + turn * share).rem_euclid(360.0);
        *standing += (goal.standing - *standing) * share;
        *eye += (goal.eye - *eye) * share * goal.standing;
        if !is_waiting
            && gaps.iter().all(|it| it.abs() < 0.1)
            && (goal.eye - *eye).abs() * goal.standing <= 0.01 * goal.eye
        {
            (self.tilt, self.goal) = (Tilt { ground: self.tilt.ground, ..goal }, None);
        }
    }

    /// Makes the ground in the middle of the window the centre, without moving the eye.
    fn anchor(&mut self) {
        let lens = self.lens();
        if let Some(hit) = self.projection().cast(self.middle_px()) {
            let zoom = (lens.depth(hit) / lens.focal_px).log2();
            if zoom == self.allowed(zoom) && (zoom - self.view.zoom).abs() < 4.0 {
                (self.view.centre, self.view.zoom) =
                    (lens.position_of(hit).clamped_to_world(), zoom);
                self.tilt.ground = Some(lens.altitude + hit.y);
                // An eye that the land has lifted looks down more steeply than it was asked to.
                self.tilt.pitch = lens
                    .forward
                    .xz()
                    .length()
                    .atan2(-lens.forward.y)
                    .to_degrees()
                    .clamp(0.0, self.tilt.pitch);
            }
        }
        self.is_anchored = true;
    }
}
