//! The camera: panning, zooming, inertia and flights. All distances are in physical pixels.

use super::flight_path::FlightPath;
use crate::math::coords::{Block, MAX_LEVEL};
use crate::math::position::Position;
use crate::tiles::view::{CLOSEST_ZOOM, View};
use glam::{DVec2, UVec2};

/// Time constants in seconds: after three of them, a motion is 95% done.
const ZOOM_EASE: f64 = 0.065;
const GLIDE: f64 = 0.22;
const STEERING: f64 = 0.08;
const FOLLOWING: f64 = 0.15;
const SLOWEST_PX: f64 = 12.0;
const FASTEST_PX: f64 = 6000.0;
/// The camera flies to a followed point that is further off, since panning would be a blur.
const FARTHEST_PAN_PX: f64 = 4000.0;

#[derive(Clone, Debug)]
pub struct Camera {
    pub view: View,
    /// The zoom at which the world has nothing left to show.
    farthest_zoom: f64,
    glide_px: DVec2,
    steering_px: Option<DVec2>,
    /// The zoom still to be applied, and the pixel that stays in place meanwhile.
    easing: (f64, DVec2),
    flight: Option<FlightPath>,
    panned_px: DVec2,
    velocity_px: DVec2,
}

impl Camera {
    pub fn new(view: View, feature_blocks: f64) -> Self {
        let zero = DVec2::ZERO;
        let mut camera = Self {
            view,
            farthest_zoom: 0.0,
            glide_px: zero,
            steering_px: None,
            easing: (0.0, zero),
            flight: None,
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

    /// Moves the camera, so the map goes the other way.
    pub fn pan(&mut self, px: DVec2) {
        let blocks = px * self.view.blocks_per_px();
        self.view.centre = self.view.centre.moved(blocks.x, blocks.y);
        self.panned_px += px;
    }

    /// Zooms out by `levels` at once, keeping the point under `anchor_px` in place.
    pub fn zoom_about(&mut self, anchor_px: DVec2, levels: f64) {
        let before = self.view.blocks_per_px();
        self.view.zoom = self.allowed(self.view.zoom + levels);
        let blocks = (anchor_px - self.middle_px()) * (before - self.view.blocks_per_px());
        self.view.centre = self.view.centre.moved(blocks.x, blocks.y);
        self.flight = None;
    }

    /// Like [`Camera::zoom_about`], spread over about 200 ms.
    pub fn ease_zoom(&mut self, anchor_px: DVec2, levels: f64) {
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
        self.glide_px = px_per_second.clamp_length_max(FASTEST_PX);
    }

    /// Flies at this velocity during the next [`Camera::advance`].
    pub fn steer(&mut self, px_per_second: DVec2) {
        (self.steering_px, self.flight) = (Some(px_per_second), None);
    }

    pub fn fly_to(&mut self, block: Block, zoom: f64) {
        let to = view_of(block, zoom, self.view.size_px);
        (self.glide_px, self.easing.0) = (DVec2::ZERO, 0.0);
        let farthest = self.farthest_zoom.max(self.view.zoom).max(zoom);
        self.flight = Some(FlightPath::new(self.view, to, farthest));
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
            (self.view.centre, self.view.zoom) = flight.advance(seconds);
            self.flight.take_if(|flight| flight.has_landed());
        }
        let (left, anchor_px) = self.easing;
        if left != 0.0 {
            let step = if left.abs() < 0.002 { left } else { left * closed(seconds, ZOOM_EASE) };
            self.zoom_about(anchor_px, step);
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
    }

    pub fn velocity_px(&self) -> DVec2 {
        self.velocity_px
    }

    pub fn is_moving(&self) -> bool {
        self.flight.is_some() || self.easing.0 != 0.0 || self.glide_px != DVec2::ZERO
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
