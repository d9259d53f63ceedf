//! The camera: panning, zooming, inertia and flights. All distances are in physical pixels.

pub mod tilting;

use super::flight_path::FlightPath;
use crate::math::coords::{Block, MAX_LEVEL};
use crate::math::position::Position;
use crate::perspective::{land::Land, tilt::Tilt};
use crate::tiles::view::{CLOSEST_ZOOM, View};
use glam::{DVec2, UVec2};
use std::sync::Arc;

/// Time constants in seconds: after three of them, a motion is 95% done.
const ZOOM_EASE: f64 = 0.065;
const GLIDE: f64 = 0.22;
const STEERING: f64 = 0.08;
const FOLLOWING: f64 = 0.15;
const SLOWEST_PX: f64 = 12.0;
const FASTEST_PX: f64 = 6000.0;
/// The camera flies to a followed point that is further off, since panning would be a blur.
const FARTHEST_PAN_PX: f64 = 4000.0;
/// While the ground is more levels than this too coarse, a dive goes at a share of its speed.
const BLURRED_LEVELS: u8 = 2;
const HELD_BACK: f64 = 0.08;

#[derive(Clone)]
pub struct Camera {
    pub view: View,
    pub tilt: Tilt,
    /// The heights that the last frame showed.
    pub land: Arc<Land>,
    /// The height of the bridge that a walker is on.
    pub deck: Option<f64>,
    /// How many levels too coarse the last frame was.
    pub levels_short: u8,
    /// Whether the pointer holds the map.
    pub is_held: bool,
    /// How far it has been asked to zoom out since this was last taken, whether it did or not.
    pub asked_levels: f64,
    goal: Option<Tilt>,
    /// Whether the centre keeps to the ground. Dragging and zooming let go of it, so that the eye does not bob.
    is_anchored: bool,
    /// The height of the ground that the pointer has taken hold of.
    grip_height: Option<f64>,
    /// The zoom at which the world has nothing left to show.
    farthest_zoom: f64,
    glide_px: DVec2,
    steering_px: Option<DVec2>,
    /// The zoom still to be applied, and the pixel that stays in place meanwhile.
    easing: (f64, DVec2),
    flight: Option<FlightPath>,
    /// Whether the flight ends on foot.
    is_diving: bool,
    panned_px: DVec2,
    velocity_px: DVec2,
}

impl Camera {
    pub fn new(view: View, tilt: Tilt, feature_blocks: f64) -> Self {
        let zero = DVec2::ZERO;
        let mut camera = Self {
            view,
            tilt,
            land: Arc::default(),
            is_held: false,
            asked_levels: 0.0,
            goal: None,
            is_anchored: true,
            grip_height: None,
            farthest_zoom: 0.0,
            glide_px: zero,
            steering_px: None,
            easing: (0.0, zero),
            flight: None,
            is_diving: false,
            levels_short: 0,
            deck: None,
            panned_px: zero,
            velocity_px: zero,
        };
        camera.set_feature_size(feature_blocks);
        camera
    }

    pub fn set_feature_size(&mut self, feature_blocks: f64) {
        self.farthest_zoom = (feature_blocks.log2() + 3.0).min(MAX_LEVEL.into());
    }

    pub fn middle_px(&self) -> DVec2 {
        self.view.size_px.as_dvec2() / 2.0
    }

    /// Moves the camera east and south, so the map goes the other way.
    pub fn pan(&mut self, px: DVec2) {
        let blocks = px * self.view.blocks_per_px();
        self.view.centre = self.view.centre.moved(blocks.x, blocks.y);
        self.panned_px += px;
    }

    /// Zooms out by `levels` at once, keeping the point under `anchor_px` in place.
    pub fn zoom_about(&mut self, anchor_px: DVec2, levels: f64) {
        self.asked_levels += levels;
        self.zoom_by(anchor_px, levels);
    }

    fn zoom_by(&mut self, anchor_px: DVec2, levels: f64) {
        if self.is_standing() {
            return;
        }
        let (before, zoom) = (self.view.blocks_per_px(), self.allowed(self.view.zoom + levels));
        if self.tilt.is_flat() {
            let blocks = (anchor_px - self.middle_px()) * (before - zoom.exp2());
            self.view.centre = self.view.centre.moved(blocks.x, blocks.y);
        } else {
            self.scale_about(anchor_px, zoom.exp2() / before);
        }
        (self.view.zoom, self.flight) = (zoom, None);
    }

    /// Like [`Camera::zoom_about`], spread over about 200 ms.
    pub fn ease_zoom(&mut self, anchor_px: DVec2, levels: f64) {
        self.asked_levels += levels;
        if self.is_standing() {
            return;
        }
        self.easing =
            (self.allowed(self.view.zoom + self.easing.0 + levels) - self.view.zoom, anchor_px);
        self.flight = None;
    }

    /// A view opened beyond the farthest zoom may stay there, but goes no further.
    fn allowed(&self, zoom: f64) -> f64 {
        zoom.clamp(CLOSEST_ZOOM, self.farthest_zoom.max(self.view.zoom))
    }

    pub fn stop(&mut self) {
        (self.glide_px, self.flight) = (DVec2::ZERO, None);
    }

    /// Keeps the camera gliding after a drag ends.
    pub fn throw(&mut self, px_per_second: DVec2) {
        if !self.is_standing() {
            self.glide_px = self.tilt.turned(px_per_second).clamp_length_max(FASTEST_PX);
        }
    }

    /// Flies at this velocity during the next [`Camera::advance`].
    pub fn steer(&mut self, px_per_second: DVec2) {
        (self.steering_px, self.flight, self.is_anchored) =
            (Some(self.tilt.turned(px_per_second)), None, true);
    }

    pub fn fly_to(&mut self, block: Block, zoom: f64) {
        let to = view_of(block, zoom, self.view.size_px);
        (self.glide_px, self.easing.0, self.is_anchored) = (DVec2::ZERO, 0.0, true);
        // An eye that stands rises for the flight, and comes down again.
        self.goal = self.goal.or(self.is_standing().then_some(self.tilt));
        let farthest = self.farthest_zoom.max(self.view.zoom).max(zoom);
        (self.flight, self.is_diving) = (Some(FlightPath::new(self.view, to, farthest)), false);
    }

    /// A flight that slows down rather than land on ground that is still a blur.
    pub fn dive_to(&mut self, block: Block, zoom: f64) {
        self.fly_to(block, zoom);
        self.is_diving = true;
    }

    /// Closes in on a moving point, unless a flight is under way.
    pub fn follow(&mut self, target: Position, seconds: f64) {
        let gap_px = self.view.px_of(target) - self.middle_px();
        match self.flight {
            Some(_) => {}
            None if gap_px.length() > FARTHEST_PAN_PX => self.fly_to(target.block, self.view.zoom),
            None => self.pan(gap_px * closed(seconds, FOLLOWING)),
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        if let Some(flight) = &mut self.flight {
            let is_early = self.is_diving && self.levels_short > BLURRED_LEVELS;
            (self.view.centre, self.view.zoom) =
                flight.advance(seconds * if is_early { HELD_BACK } else { 1.0 });
            self.flight.take_if(|flight| flight.has_landed());
        }
        let (left, anchor_px) = self.easing;
        if left != 0.0 {
            let step = if left.abs() < 0.002 { left } else { left * closed(seconds, ZOOM_EASE) };
            self.zoom_by(anchor_px, step);
            self.easing.0 -= step;
            // The steps' rounding must not leave the zoom a hair off a whole level.
            if self.easing.0 == 0.0 && (self.view.zoom - self.view.zoom.round()).abs() < 1e-9 {
                self.view.zoom = self.view.zoom.round();
            }
        }
        // The exact integral of the velocity's approach to its goal, so frame rate does not matter.
        let (goal, ease) =
            self.steering_px.take().map_or((DVec2::ZERO, GLIDE), |goal| (goal, STEERING));
        let change = (goal - self.glide_px) * closed(seconds, ease);
        self.pan(goal * seconds - change * ease);
        self.glide_px += change;
        if goal == DVec2::ZERO && self.glide_px.length() < SLOWEST_PX {
            self.glide_px = DVec2::ZERO;
        }
        self.velocity_px = std::mem::take(&mut self.panned_px) / seconds.max(1e-3);
        self.advance_tilt(seconds);
    }

    pub fn velocity_px(&self) -> DVec2 {
        self.velocity_px
    }

    pub fn is_moving(&self) -> bool {
        let is_tilting = self.goal.is_some() || !self.is_on_ground();
        self.flight.is_some() || self.easing.0 != 0.0 || self.glide_px != DVec2::ZERO || is_tilting
    }
}

/// A view whose centre lies in `block` at any zoom, so that zooming in arrives there.
pub fn view_of(block: Block, zoom: f64, size_px: UVec2) -> View {
    let aligned = View::centred_on(block, zoom, size_px);
    if aligned.centre.block == block {
        aligned
    } else {
        View { centre: Position::corner(block), ..aligned }
    }
}

/// The share of a gap that closes in `seconds`.
fn closed(seconds: f64, time_constant: f64) -> f64 {
    1.0 - (-seconds / time_constant).exp()
}
