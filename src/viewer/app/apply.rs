//! Applies messages from the panels and actions from the keyboard.

use super::{App, files};
use crate::import::is_image;
use crate::launch::{Launch, Viewport, WorldArgs, parse_place};
use crate::viewer::actions::{Action, Command, Switch, Tool};
use crate::viewer::design::image_drop;
use crate::viewer::{clipboard, design::prompt::AfterSave, keyboard::is_typing, library::history};
use crate::viewer::{messages::Message, overlays::Grid, palette::Palette};
use crate::{layer::Encoding, perspective::tilt::Tilt};
use egui::Context;
use std::path::{Path, PathBuf};

impl App {
    /// Applies every waiting message, and those that they send in turn.
    pub(super) fn apply_messages(&mut self, ctx: &Context) {
        while !self.messages.0.is_empty() {
            std::mem::take(&mut self.messages.0).into_iter().for_each(|it| self.apply(ctx, it));
            ctx.request_repaint();
        }
    }

    fn apply(&mut self, ctx: &Context, message: Message) {
        let scene = &mut self.scene;
        match message {
            Message::Perform(action) => self.perform(ctx, action),
            Message::Notify(text) => self.notices.notify(text),
            Message::Focus(action) => self.fields.focus(ctx, action),
            Message::Fly(viewport) => scene.fly(&viewport),
            Message::LookAt(viewport) => scene.look_at(&viewport),
            Message::ZoomTo(zoom) => scene.zoom_to(zoom, &mut self.messages),
            Message::StopCamera => scene.camera.stop(),
            Message::GoTo(text) => {
                self.go(&text);
                // Refused text goes back into the field, to be corrected.
                if self.notices.notice.is_some() {
                    self.fields.place = text;
                }
            }
            Message::SetSeed(text) => {
                self.reseed(&text);
                self.fields.seed = self.seed_text();
            }
            Message::SetLayer(layer) => scene.source.layer = layer,
            Message::SetStyle(style) => scene.chosen.style = style,
            Message::SetSun(sun) => {
                scene.camera.tilt_to(Tilt { sun: Some(sun), ..scene.camera.aim() })
            }
            Message::SetBrush(mode) => {
                self.tools.editor.brush.mode = mode;
                if let Some(layer) = mode.layer(&scene.source.world) {
                    scene.source.layer = layer.clone();
                }
                self.open_tool(Tool::Edit);
            }
            Message::SetHighlight(highlight) => scene.highlight = highlight,
            Message::Reveal(path) => {
                scene.switches.insert(Switch::Panels);
                self.design.reveal(&path);
            }
            Message::Leave(then) => files::leave(self, then),
            Message::Answer(prompt, button) => files::answer(self, prompt, button),
            Message::WorldFilePicked(picked) => files::use_picked(self, picked),
        }
    }

    fn perform(&mut self, ctx: &Context, action: Action) {
        let (scene, out) = (&mut self.scene, &mut self.messages);
        let world = scene.source.world.clone();
        match action {
            _ if !scene.offers(action) => out.notify("This map has no such choice."),
            Action::ZoomIn => scene.camera.ease_zoom(scene.camera.middle_px(), -1.0),
            Action::ZoomOut => scene.camera.ease_zoom(scene.camera.middle_px(), 1.0),
            Action::GoHome => self.home_flight.begin(scene),
            Action::Design(command @ (Command::Undo | Command::Redo))
                if self.tools.is_showing(scene, Tool::Edit) || !self.design.takes(command) =>
            {
                self.tools.editor.undo(&mut self.library, command == Command::Redo, out);
            }
            Action::Bookmark => history::add_bookmark(&mut self.library, &scene.camera.view, ""),
            Action::Design(_) if self.design.files.prompt.is_some() => {}
            Action::Design(Command::Save) => files::save(self, AfterSave::Stay),
            Action::Design(Command::SaveAs) => files::ask_for_name(self, AfterSave::Stay),
            Action::Design(command) => self.design.perform(command, out),
            Action::Tool(tool) if self.tools.is_showing(scene, tool) => self.tools.is_open = false,
            Action::Tool(tool) => self.open_tool(tool),
            Action::NewWorld => self.is_choosing_world = true,
            Action::Palette => {
                self.close_dialog();
                self.palette = Some(Palette::default());
                self.fields.focus(ctx, action);
            }
            Action::GoTo | Action::EditSeed | Action::OpenWorld => {
                scene.switches.insert(Switch::Panels);
                self.is_choosing_world = false;
                self.fields.focus(ctx, action);
            }
            Action::RandomSeed => self.reseed(&fastrand::u32(..).to_string()),
            Action::NextLayer => {
                let later =
                    world.layers().iter().skip_while(|layer| **layer != scene.source.layer).nth(1);
                scene.source.layer = later.unwrap_or(&world.layers()[0]).clone();
            }
            Action::NextStyle => {
                let shown = scene.source.style(scene.chosen).map(|style| style.name);
                let names = || scene.source.styles().map(|style| style.name);
                let later = names().skip_while(|name| Some(*name) != shown).nth(1);
                scene.chosen.style = later.or(names().next()).unwrap_or_default();
            }
            Action::NextHighlight => {
                if scene.source.layer.encoding != Encoding::Id {
                    scene.source.layer = world.layers()[0].clone();
                }
                let (layer, last) = (&scene.source.layer, scene.look().highlight);
                let next = world.legend(layer).into_iter().find(|label| Some(label.id) > last);
                scene.highlight = next.map(|label| (layer.name, label.id));
            }
            Action::ToggleExplorer if scene.explorer.is_some() => scene.explorer = None,
            Action::ToggleExplorer => scene.spawn_explorer(out),
            Action::Stance(stance) => scene.take_stance(stance, out),
            Action::FaceNorth => scene.camera.tilt_to(Tilt { heading: 0.0, ..scene.camera.aim() }),
            Action::CopyView => {
                let has_unsaved_edits = self.library.edits.differs_from_file();
                out.notify(clipboard::copy_view(
                    ctx,
                    scene,
                    &self.design.document,
                    has_unsaved_edits,
                ));
            }
            Action::PasteView | Action::SavePicture => self.window_actions.push(action),
            Action::Cancel if self.fields.is_escape_taken => {}
            Action::Cancel => {
                if !self.close_dialog()
                    && !self.scene.switches.remove(&Switch::Help)
                    && !self.design.dismiss()
                    && !self.tools.export.dismiss()
                    && !std::mem::take(&mut self.tools.is_open)
                {
                    self.scene.highlight = None;
                }
            }
            Action::Toggle(Switch::Effect(effect)) => {
                scene.chosen = scene.chosen.with(effect, !scene.chosen.has(effect));
            }
            Action::Toggle(switch) => {
                if !scene.switches.remove(&switch) {
                    scene.switches.insert(switch);
                    if Grid::of(ctx, scene, switch).is_some_and(|grid| grid.is_too_fine()) {
                        out.notify("Zoom in to see this grid.");
                    }
                }
            }
        }
    }

    fn open_tool(&mut self, tool: Tool) {
        (self.tools.chosen, self.tools.is_open, self.design.is_open) = (tool, true, false);
        self.scene.switches.insert(Switch::Panels);
    }

    /// Queues a picture of the view, to be saved in a folder.
    pub fn save_picture(&mut self, folder: PathBuf) {
        self.pictures.request(&self.scene, &self.hardware, folder);
        self.notices.notify("Saving a picture…");
    }

    /// Opens a copied view, or flies to coordinates.
    pub fn go(&mut self, text: &str) {
        self.notices.notice = None;
        if !text.trim_start().starts_with("vastmap") {
            return match parse_place(text) {
                Ok(block) => self.scene.fly(&Viewport { at: Some(block), ..Viewport::default() }),
                Err(why) => self.notices.notify(format!("Cannot go there: {why}")),
            };
        }
        match Launch::with_effects_from_line(text) {
            Ok((launch, effects)) => {
                self.pasted = Some((launch.clone(), effects));
                self.open(&launch);
            }
            Err(why) => self.notices.notify(format!("Cannot open this view: {why}")),
        }
    }

    /// Shows another world. If it has problems they are shown instead, and this world stays.
    pub fn open(&mut self, launch: &Launch) {
        files::leave(self, AfterSave::Open(launch.clone().into()));
    }

    pub fn open_world(&mut self, world: impl Into<PathBuf>) {
        self.open(&WorldArgs::of(world).into());
    }

    /// Handles text pasted, or a file dropped, onto the map.
    pub(super) fn receive(&mut self, ctx: &Context) {
        let (events, dropped) =
            ctx.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
        for event in events.iter().filter(|_| !is_typing(ctx)) {
            if let egui::Event::Paste(text) = event {
                self.go(text);
            }
        }
        let (images, others): (Vec<_>, Vec<_>) =
            dropped.iter().map(|it| it.path()).partition(|it| is_image(it));
        match others.first() {
            Some(world) => self.open_world(world),
            None => {
                let begin = |path: &Path| {
                    image_drop::begin(&self.design.document, &self.scene, path.into())
                };
                self.design.dropped.extend(images.into_iter().map(begin));
            }
        }
    }
}
