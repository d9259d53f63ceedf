//! Moves the scene's camera and explorer: flights, held keys, and going to the world's start.

use super::{
    actions::Stance, controls::held_direction, explorer::Explorer, latest_task::LatestTask,
};
use super::{library::edits::UndoableEdits, messages::Messages, scene::Scene};
use crate::paint::markers::opening_level;
use crate::{launch::Viewport, math::coords::Block, world::World};
use crate::{math::position::Position, perspective::tilt::Tilt};
use egui::Context;

const KEY_PAN_POINTS_PER_SECOND: f64 = 700.0;

impl Scene {
    /// Flies to a viewport, and takes its layer and style if this world has them.
    pub fn look_at(&mut self, viewport: &Viewport) {
        let world = &self.source.world;
        let name = viewport.layer.as_deref().unwrap_or(world.looks().opening_layer);
        if let Ok(layer) = world.layer(name) {
            self.source.layer = layer.clone();
        }
        let mut names = self.source.styles().map(|style| style.name);
        self.chosen.style = names.find(|name| Some(*name) == viewport.style_name()).unwrap_or("");
        drop(names);
        self.fly_exactly(viewport);
    }

    /// Flies to a viewport, and takes its tilt too if it has a zoom or any tilt.
    pub fn fly_exactly(&mut self, viewport: &Viewport) {
        let tilt = viewport.tilt();
        if self.source.can_be_tilted()
            && (viewport.view_zoom().is_some() || !tilt.is_flat())
            && tilt != (Tilt { ground: None, ..self.camera.aim() })
        {
            self.leave_for(Stance::of(&tilt, viewport.is_aloft()));
            self.camera.tilt_to(tilt);
        }
        self.fly(viewport);
    }

    pub fn fly(&mut self, viewport: &Viewport) {
        let view = self.camera.view;
        if viewport.at.is_some() || viewport.view_zoom().is_some() {
            let at = viewport.at.unwrap_or(view.centre.block);
            self.camera.fly_to(at, viewport.view_zoom().unwrap_or(view.zoom));
            self.explorer.iter_mut().for_each(|explorer| explorer.is_followed = false);
        }
    }

    pub fn spawn_explorer(&mut self, out: &mut Messages) {
        let view = self.camera.view;
        let at = self
            .projection()
            .position_at(self.controls.pointer_px.unwrap_or(self.camera.middle_px()))
            .clamped_to_world()
            .block;
        // Close enough to see animals, with most of their range in the window.
        let range = 1.7 * self.source.world.catalog().life.animals.despawn.max(16.0);
        let fitting = (range / f64::from(view.size_px.min_element().max(64))).log2();
        self.camera.fly_to(at, view.zoom.min(fitting));
        self.place_explorer(Position::centre(at), true, out);
        out.notify("Walk with W A S D or the arrows. Shift runs.");
    }

    pub fn place_explorer(&mut self, position: Position, is_followed: bool, out: &mut Messages) {
        match Explorer::new(&self.source.world, position) {
            Ok(explorer) => self.explorer.insert(explorer).is_followed = is_followed,
            Err(error) => out.notify(error.to_string()),
        }
    }

    /// Moves the camera and the explorer by one frame of input.
    pub fn navigate(
        &mut self,
        ctx: &Context,
        seconds: f64,
        edits: &UndoableEdits,
        out: &mut Messages,
    ) {
        let is_following = self.explorer.as_ref().is_some_and(|explorer| explorer.is_followed);
        self.controls.may_tilt = self.source.can_be_tilted();
        let dragged = self.controls.handle_pointer(ctx, &mut self.camera, is_following);
        self.follow_wheel(out);
        let direction = held_direction(ctx);
        if let Some(explorer) = self.explorer.as_mut().filter(|_| !edits.is_drawing()) {
            explorer.follow(&self.source.world);
        }
        if self.camera.is_standing() {
            self.move_standing(ctx, direction, seconds, out);
        } else if let Some(explorer) = &mut self.explorer {
            explorer.is_followed &= !dragged;
            explorer.advance(self.camera.tilt.turned(direction), seconds);
            if explorer.is_followed {
                self.camera.follow(explorer.position, seconds);
            }
        } else if direction != glam::DVec2::ZERO {
            self.camera
                .steer(direction * KEY_PAN_POINTS_PER_SECOND * f64::from(ctx.pixels_per_point()));
        }
        self.camera.advance(seconds);
    }
}

/// A flight to the world's start, which can take seconds to find.
#[derive(Default)]
pub struct HomeFlight {
    is_wanted: bool,
    start: LatestTask<World, Block>,
}

impl HomeFlight {
    /// Flies at once if the start is known, or else once [`HomeFlight::update`] has found it.
    pub fn begin(&mut self, scene: &mut Scene) {
        let (at, level) = (scene.source.world.known_start(), opening_level(&scene.source.world));
        self.is_wanted = at.is_none();
        if at.is_some() {
            scene.fly(&Viewport { at, level: Some(level), ..Viewport::default() });
        }
    }

    pub fn update(&mut self, ctx: &Context, scene: &mut Scene) {
        if self.is_wanted {
            let world = scene.source.world.clone();
            if self.start.request(ctx, world.clone(), move || world.start().unwrap_or_default()) {
                self.begin(scene);
            }
            self.is_wanted &= !self.start.has_failed();
        }
    }
}
