//! Where the viewer looks: flights, the held keys and the explorer.

use super::{app::App, controls::held_direction, explorer::Explorer, launch::Sight};
use crate::math::position::Position;
use egui::Context;

const FLYING_POINTS_PER_SECOND: f64 = 700.0;

impl App {
    /// Flies to a sight, and takes its layer and style if this world has them.
    pub fn look_at(&mut self, sight: &Sight) {
        let world = &self.source.world;
        let name = sight.layer.as_deref().unwrap_or(world.looks().opening_layer);
        if let Ok(layer) = world.layer(name) {
            self.source.layer = layer.clone();
        }
        let mut names = self.source.styles().map(|style| style.name);
        self.chosen.style = names.find(|name| Some(*name) == sight.style.as_deref()).unwrap_or("");
        drop(names);
        self.fly(sight);
    }

    pub fn fly(&mut self, sight: &Sight) {
        let view = self.camera.view;
        if sight.at.is_some() || sight.view_zoom().is_some() {
            self.camera.fly_to(
                sight.at.unwrap_or(view.centre.block),
                sight.view_zoom().unwrap_or(view.zoom),
            );
            self.explorer.iter_mut().for_each(|explorer| explorer.is_followed = false);
        }
    }

    pub(super) fn drop_explorer(&mut self, ctx: &Context) {
        let view = self.camera.view;
        let at = view
            .position_at(self.controls.pointer_px.unwrap_or(self.camera.middle_px()))
            .moved(0.0, 0.0)
            .block;
        // Close enough to see animals, with most of their range in the window.
        let range = 1.7 * self.source.world.catalog().life.animals.despawn.max(16.0);
        let fitting = (range / f64::from(view.size_px.min_element().max(64))).log2();
        self.camera.fly_to(at, view.zoom.min(fitting));
        self.place_explorer(Position::centre(at), true);
        self.fields.tell("Walk with W A S D or the arrows. Shift runs.");
        ctx.request_repaint();
    }

    pub(super) fn place_explorer(&mut self, position: Position, is_followed: bool) {
        match Explorer::new(&self.source.world, position) {
            Ok(explorer) => self.explorer.insert(explorer).is_followed = is_followed,
            Err(error) => self.fields.tell(error.to_string()),
        }
    }

    pub(super) fn travel(&mut self, ctx: &Context, seconds: f64) {
        let is_following = self.explorer.as_ref().is_some_and(|explorer| explorer.is_followed);
        let dragged = self.controls.point(ctx, &mut self.camera, is_following);
        let direction = held_direction(ctx);
        if let Some(explorer) = &mut self.explorer {
            explorer.is_followed &= !dragged;
            if !self.library.ledger.is_drawing() {
                explorer.follow_edits(&self.source.world, &self.library.ledger.edits);
            }
            explorer.advance(direction, seconds);
            if explorer.is_followed {
                self.camera.follow(explorer.position, seconds);
            }
        } else if direction != glam::DVec2::ZERO {
            self.camera
                .steer(direction * FLYING_POINTS_PER_SECOND * f64::from(ctx.pixels_per_point()));
        }
        self.camera.advance(seconds);
    }
}
