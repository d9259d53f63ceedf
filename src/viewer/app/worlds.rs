//! Changes the world on screen: a newly opened one, a rebuilt one, or a new seed.

use super::App;
use crate::launch::{Launch, WorldArgs};
use crate::math::seed::Seed;
use crate::paint::source::Source;
use crate::viewer::scene::Scene;
use crate::viewer::{design::document::Opened, navigation::HomeFlight};
use crate::world::World;
use egui::Context;
use std::sync::Arc;

pub const RECENT_FILES: usize = 8;

impl App {
    /// The arguments that would open this view again.
    pub fn launch(&self) -> Launch {
        self.scene.launch(&self.design.document)
    }

    pub fn seed_text(&self) -> String {
        self.scene.seed_text(&self.design.document)
    }

    pub(super) fn show_opened(&mut self, launch: &Launch, opened: Opened) {
        self.scene.chosen.style = opened.style;
        if let Some((_, effects)) = self.pasted.take().filter(|it| it.0 == *launch) {
            self.scene.chosen.effects = effects;
        }
        self.design.begin(opened.document);
        self.is_choosing_world = false;
        self.home_flight = HomeFlight::default();
        self.adopt(launch.world_args.clone(), opened.source);
        (self.scene.highlight, self.library.was_opened) = (None, true);
        self.scene.fly_exactly(&launch.viewport);
    }

    /// Shows a rebuilt version of the open world, on the same layer if it still has that.
    pub(super) fn replace_world(&mut self, world: World) {
        let layer = world.layer(self.scene.source.layer.name).unwrap_or(&world.layers()[0]).clone();
        self.adopt(self.scene.world_args.clone(), Source { world, layer });
    }

    /// Gives the world on screen the edits as they are now.
    pub(super) fn show_edits(&mut self, ctx: &Context, is_behind: bool) {
        let (world, edits) = (&self.scene.source.world, &self.library.edits);
        let is_current = match world.edits().next() {
            // A map that got a new world on every frame of a stroke would never finish one.
            Some(shown) => Arc::ptr_eq(shown, &edits.current) || (is_behind && edits.is_drawing()),
            None => edits.current.is_empty(),
        };
        if !is_current {
            self.scene.source.world = world.unedited().with_shared_edits(&edits.current);
            ctx.request_repaint();
        }
    }

    /// Closes the card that lies over all others. Returns whether one was up.
    pub(super) fn close_dialog(&mut self) -> bool {
        self.palette.take().is_some()
            || std::mem::take(&mut self.is_choosing_world)
            || self.notices.problems.take().is_some()
            || self.fields.path.take().is_some()
    }

    pub fn reseed(&mut self, text: &str) {
        match text.parse::<Seed>() {
            Ok(seed) => {
                let Scene { source, world_args, .. } = &self.scene;
                let source = Source { world: source.world.with_seed(seed), ..source.clone() };
                let seed = Some(text.trim().to_owned());
                // An edits file is for one seed, and the document keeps it for that one.
                self.adopt(WorldArgs { seed, edits: None, ..world_args.clone() }, source);
            }
            Err(error) => self.notices.notify(format!("The seed stays as it was: {error}")),
        }
    }

    pub(super) fn adopt(&mut self, world_args: WorldArgs, source: Source) {
        if let Some(path) = world_args.file() {
            self.recent_files.retain(|recent| *recent != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(RECENT_FILES);
        }
        self.scene.camera.set_feature_size(source.world.catalog().feature_blocks);
        (self.scene.world_args, self.scene.source, self.notices.problems) =
            (world_args, source, None);
        if !self.scene.source.can_be_tilted() {
            self.scene.camera.flatten();
        }
        if let Some(old) = self.scene.explorer.take() {
            self.scene.place_explorer(old.position, old.is_followed, &mut self.messages);
        }
    }
}
