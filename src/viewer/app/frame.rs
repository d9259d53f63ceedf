//! The steps of one frame, in order: input, camera, panels, design, tools, store.

use super::{App, files};
use crate::viewer::actions::{Action, Stance, Switch};
use crate::viewer::design::{self, dialogs};
use crate::viewer::library::{close_dialog, visits};
use crate::viewer::palette::entries;
use crate::viewer::panels::{
    RenderReport, chooser, compass, help, hovered, legend, minimap, performance, status, theme,
    toolbar,
};
use crate::viewer::{keyboard, overlays, polling, scene::Scene};
use egui::Context;
use glam::UVec2;

impl App {
    /// Runs one frame, `seconds` after the last.
    pub fn update(&mut self, ctx: &Context, size_px: UVec2, seconds: f64, rendered: &RenderReport) {
        self.scene.camera.view.size_px = size_px;
        self.scene.pixels_per_point = ctx.pixels_per_point().into();
        if let Some(landscape) = rendered.landscape {
            self.scene.camera.land = landscape.land().clone();
            self.scene.camera.levels_short = rendered.performance.progress.levels_short;
            let is_walking = self.scene.stance() == Stance::Walk;
            self.scene.camera.deck = is_walking
                .then(|| landscape.stands.deck_at(self.scene.camera.view.centre))
                .flatten();
            self.scene.awaits_landscape = landscape.opacity == 0.0;
        }
        let saves = self.take_input(ctx);
        self.scene.navigate(ctx, seconds, &self.library.edits, &mut self.messages);
        self.show_panels(ctx, rendered);
        self.show_design(ctx, rendered.performance.progress.is_behind);
        saves.into_iter().for_each(|action| self.messages.perform(action));
        let Self { scene, tools, library, design, hardware, messages, .. } = self;
        tools.show(ctx, scene, library, &design.document, hardware, messages);
        self.apply_messages(ctx);
        hovered::show(ctx, &self.scene, rendered);
        self.sync_library(ctx);
        self.show_edits(ctx, rendered.performance.progress.is_behind);
        self.fields.is_escape_taken = keyboard::takes_escape(ctx);
        let is_moving = self.scene.camera.is_moving() || self.scene.explorer.is_some();
        if is_moving || !self.window_actions.is_empty() {
            ctx.request_repaint();
        }
    }

    /// Handles keys, news from background tasks, and tools that take the pointer before the map.
    /// Returns the saves that must wait until a field has given up its text.
    fn take_input(&mut self, ctx: &Context) -> Vec<Action> {
        self.fields.catch_up(ctx);
        let mut pressed = keyboard::pressed(ctx, &mut self.fields.typed_ahead);
        let is_typing = keyboard::is_typing(ctx) && self.design.files.prompt.is_none();
        let saves: Vec<_> =
            pressed.extract_if(.., |it| is_typing && keyboard::saves(*it)).collect();
        if !saves.is_empty() {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        pressed.into_iter().for_each(|action| self.messages.perform(action));
        self.apply_messages(ctx);
        self.receive(ctx);
        let failure = polling::take_reported(ctx).map(|error| format!("Sorry, {error}"));
        if let Some(news) = failure.or_else(|| self.pictures.follow(ctx)) {
            self.notices.notify(news);
        }
        files::follow_disk(ctx, self);
        let Self { scene, tools, library, design, home_flight, messages, .. } = self;
        home_flight.update(ctx, scene);
        tools.is_open &= !design.is_open;
        scene.controls.is_captured = design::drag_handle(ctx, design, scene, messages)
            | tools.begin_frame(ctx, scene, library, messages);
        self.apply_messages(ctx);
        saves
    }

    fn show_panels(&mut self, ctx: &Context, rendered: &RenderReport) {
        let (screen, has_room) = (ctx.content_rect(), theme::has_room(ctx));
        let is_shown =
            |scene: &Scene, it| scene.is_on(Switch::Panels) && scene.is_on(it) && has_room;
        let (minimap_area, minimap) = is_shown(&self.scene, Switch::Minimap)
            .then(|| minimap::show(ctx, &self.scene, &mut self.messages))
            .unzip();
        self.scene.minimap = minimap;
        if is_shown(&self.scene, Switch::Panels) && self.scene.source.can_be_tilted() {
            compass::show(ctx, &self.scene, minimap_area, &mut self.messages);
        }
        self.names.show(ctx, &self.scene);
        overlays::show(ctx, &self.scene);
        if self.scene.is_on(Switch::Panels) {
            let toolbar = toolbar::Toolbar {
                seed: self.seed_text(),
                fields: &mut self.fields,
                scene: &self.scene,
                recent_files: &self.recent_files,
                is_design_open: self.design.is_open,
                are_tools_open: self.tools.is_open,
                tool: self.tools.chosen,
                out: &mut self.messages,
            };
            let toolbar = toolbar.show(ctx);
            self.apply_messages(ctx);
            let scene = &self.scene;
            if has_room || !(self.design.is_open || self.tools.is_open) {
                status::show(ctx, &mut self.readout, scene, rendered.details);
            }
            if is_shown(scene, Switch::Legend) {
                let is_covered = toolbar.right() > screen.right() - legend::WIDTH - 48.0;
                let top = if is_covered { toolbar.bottom() } else { 0.0 };
                let room = top..minimap_area.map_or(screen.bottom(), |area| area.top());
                let is_biomes = scene.source.layer.holds_biomes();
                let shares =
                    if is_biomes { &mut self.biome_shares } else { &mut self.label_shares };
                legend::show(ctx, shares, scene, room, &mut self.messages);
            }
            if is_shown(scene, Switch::Performance) {
                performance::show(ctx, scene, &rendered.performance, toolbar.bottom());
            }
        }
        let Self { scene, fields, design, notices, messages, .. } = self;
        toolbar::open_dialog(ctx, fields, &mut design.files.picker, messages);
        if scene.is_on(Switch::Help) {
            help::show(ctx, scene, messages);
        }
        notices.show(ctx, messages);
        self.is_choosing_world = self.is_choosing_world && chooser::show(ctx, messages);
        self.palette.take_if(|palette| {
            let entries = entries::all(scene, &design.document.draft, &self.recent_files);
            !palette.show(ctx, entries, messages)
        });
        self.apply_messages(ctx);
    }

    /// `is_behind` says that the map still shows an earlier world.
    fn show_design(&mut self, ctx: &Context, is_behind: bool) {
        design::show_on_map(ctx, &mut self.design, &self.scene, &mut self.messages);
        self.apply_messages(ctx);
        let Self { scene, design, biome_shares, library, messages, .. } = self;
        design::panel::show(ctx, design, scene, biome_shares, &library.edits, is_behind, messages);
        self.apply_messages(ctx);
        let path = self.scene.world_args.path();
        dialogs::show(ctx, &mut self.design.files, path, &mut self.messages);
        self.apply_messages(ctx);
        if let Some(world) = self.design.end_frame(ctx, &self.scene.source, is_behind) {
            self.replace_world(world);
        }
        if self.design.is_built() && std::mem::take(&mut self.design.reports_problems) {
            let first = self
                .design
                .problems
                .first()
                .map(|it| format!("The map stays as it was: {}", it.line));
            first.into_iter().for_each(|text| self.notices.notify(text));
        }
    }

    fn sync_library(&mut self, ctx: &Context) {
        if self.library.take_replies(false, &mut self.messages) {
            ctx.request_repaint();
        }
        self.apply_messages(ctx);
        visits::follow(ctx, &mut self.library, &self.scene, &self.design);
        self.design.files.may_close |= close_dialog::show(ctx, &mut self.library);
    }
}
