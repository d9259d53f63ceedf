//! The ways to see the land: from above, in orbit, in flight and on foot.

use super::actions::Stance;
use super::{camera::tilting::OBLIQUE, controls::held_climb, messages::Messages, scene::Scene};
use crate::kind::style::NATURAL;
use crate::math::position::Position;
use crate::perspective::lens::focal_px;
use crate::perspective::tilt::{EYE_HEIGHTS, EYE_LEVEL, Tilt};
use egui::Context;
use glam::DVec2;

/// The zoom at which a dive turns into walking.
const LANDING_ZOOM: f64 = -4.5;
/// The wheel goes on down to walking only from this pitch on.
const LEAST_LANDING_PITCH: f64 = 35.0;

/// A walker's speed, as a share of the explorer's on the map.
const WALKING_PACE: f64 = 0.4;
/// A flyer covers its height over the ground in about a second, and at least this many metres.
const SLOWEST_FLIGHT: f64 = 14.0;
/// In metres over the ground.
const LOWEST_TAKEOFF: f64 = 12.0;

impl Stance {
    pub fn of(tilt: &Tilt, is_flying: bool) -> Self {
        match tilt {
            _ if tilt.is_flat() => Self::Map,
            _ if tilt.standing == 0.0 => Self::Orbit,
            _ if is_flying => Self::Fly,
            _ => Self::Walk,
        }
    }
}

impl Scene {
    pub fn stance(&self) -> Stance {
        Stance::of(&self.camera.aim(), self.is_flying)
    }

    pub fn take_stance(&mut self, stance: Stance, out: &mut Messages) {
        let aim = self.camera.aim();
        self.leave_for(stance);
        let goal = match stance {
            Stance::Map => Tilt::default(),
            Stance::Orbit => Tilt { pitch: OBLIQUE, standing: 0.0, ..aim },
            Stance::Fly => {
                let orbit = focal_px(&self.camera.view) * self.camera.view.blocks_per_px();
                out.notify(
                    "Fly with W A S D, and climb with Space or Page Up. Drag to look around.",
                );
                Tilt {
                    pitch: aim.pitch.max(78.0),
                    standing: 1.0,
                    eye: if aim.standing == 1.0 { aim.eye } else { 0.5 * orbit }
                        .clamp(LOWEST_TAKEOFF, EYE_HEIGHTS[1]),
                    ..aim
                }
            }
            Stance::Walk => {
                let pointed = self
                    .controls
                    .pointer_px
                    .filter(|_| aim.standing == 0.0)
                    .map(|px| self.projection().position_at(px));
                self.land_at(pointed.unwrap_or(self.camera.view.centre), out);
                Tilt { pitch: 88.0, standing: 1.0, eye: EYE_LEVEL, ..aim }
            }
        };
        self.camera.tilt_to(goal);
        match stance {
            Stance::Walk if self.chosen.style != NATURAL => {
                self.style_of_the_map = Some(std::mem::replace(&mut self.chosen.style, NATURAL))
            }
            Stance::Map => {
                self.chosen.style = self
                    .style_of_the_map
                    .take()
                    .filter(|_| self.chosen.style == NATURAL)
                    .unwrap_or(self.chosen.style)
            }
            _ => {}
        }
    }

    /// The walker stays behind, and an explorer no longer leads an eye that flies.
    pub(super) fn leave_for(&mut self, stance: Stance) {
        if self.stance() == Stance::Walk && stance != Stance::Walk {
            self.explorer = None;
        }
        self.is_flying = stance == Stance::Fly;
        self.explorer.iter_mut().for_each(|it| it.is_followed &= stance != Stance::Fly);
    }

    /// An eye that stands has no zoom, so it rises to an orbit.
    pub fn zoom_to(&mut self, zoom: f64, out: &mut Messages) {
        if self.camera.is_standing() {
            self.take_stance(Stance::Orbit, out);
        }
        self.camera.fly_to(self.camera.view.centre.block, zoom);
    }

    fn land_at(&mut self, at: Position, out: &mut Messages) {
        let at = at.clamped_to_world();
        if !self.camera.is_standing() {
            self.camera.dive_to(at.block, self.camera.view.zoom.min(LANDING_ZOOM));
        }
        self.place_explorer(at, true, out);
        out.notify("Walk with W A S D. Drag to look around, and turn the wheel to rise.");
    }

    /// Lets the wheel go on from the closest orbit to walking, and back.
    pub(super) fn follow_wheel(&mut self, out: &mut Messages) {
        let (levels, aim) = (std::mem::take(&mut self.camera.asked_levels), self.camera.aim());
        match self.stance() {
            Stance::Orbit
                if levels < 0.0
                    && aim.pitch >= LEAST_LANDING_PITCH
                    && self.camera.view.zoom <= LANDING_ZOOM =>
            {
                self.controls.pointer_px = None;
                self.take_stance(Stance::Walk, out);
            }
            Stance::Walk if levels > 0.0 => self.take_stance(Stance::Orbit, out),
            Stance::Fly if levels != 0.0 => self.camera.tilt_to(Tilt {
                eye: (aim.eye * levels.exp2()).clamp(EYE_LEVEL, EYE_HEIGHTS[1]),
                ..aim
            }),
            _ => {}
        }
    }

    /// Moves an eye that stands by one frame of the keys that are held. `direction` is on screen.
    pub(super) fn move_standing(
        &mut self,
        ctx: &Context,
        direction: DVec2,
        seconds: f64,
        out: &mut Messages,
    ) {
        let (tilt, climb) = (self.camera.tilt, held_climb(ctx));
        if self.is_flying && (direction != DVec2::ZERO || climb != 0.0) {
            let (metres, (level, down)) =
                (tilt.eye.max(SLOWEST_FLIGHT) * seconds, tilt.pitch.to_radians().sin_cos());
            self.camera.soar(
                tilt.turned(direction * DVec2::new(1.0, level)) * metres,
                (direction.y * down + climb) * metres,
            );
        } else if !self.is_flying && direction != DVec2::ZERO && self.explorer.is_none() {
            self.place_explorer(self.camera.view.centre, true, out);
        }
        if let Some(explorer) = self.explorer.as_mut() {
            let walks = !self.is_flying && tilt.standing > 0.5;
            if walks {
                explorer.position = self.camera.view.centre;
            }
            explorer.advance(
                if walks { tilt.turned(direction) * WALKING_PACE } else { DVec2::ZERO },
                seconds,
            );
            if walks {
                self.camera.stand_at(explorer.position);
            }
        }
        if direction != DVec2::ZERO || climb != 0.0 {
            ctx.request_repaint();
        }
    }
}
