//! The toolbar (world, seed, layer, "Go to" and the View menu) and its Open dialog.

use super::fields::Fields;
use super::theme::{CARD, GAP, TEXT, card, scrolling};
use crate::launch::WorldArgs;
use crate::viewer::actions::{Action, BINDINGS, Command, Switch, Tool, tip};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::scene::Scene;
use crate::viewer::text::{display_name, typed_path};
use crate::viewer::{design::dialogs::WORLD_FILES, file_picker::FilePicker, keyboard::field_id};
use crate::world::World;
use egui::{Align2, Button, ComboBox, Context, Key, Rect, RichText, TextEdit, Ui};
use std::path::{Path, PathBuf};

/// Under this width the toolbar takes two rows.
const ONE_ROW: f32 = 1135.0;
/// Under this width a long seed does not widen its field.
const LONG_SEED_ROW: f32 = 720.0;
const STYLES_WIDTH: f32 = 110.0;
const LONGEST_NAME: usize = 18;

/// What the toolbar reads and writes during one frame.
pub struct Toolbar<'a> {
    pub fields: &'a mut Fields,
    pub scene: &'a Scene,
    pub seed: String,
    pub recent_files: &'a [PathBuf],
    pub is_design_open: bool,
    pub are_tools_open: bool,
    pub tool: Tool,
    pub out: &'a mut Messages,
}

impl Toolbar<'_> {
    pub fn show(mut self, ctx: &Context) -> Rect {
        let styles = if self.scene.offers(Action::NextStyle) { STYLES_WIDTH } else { 0.0 };
        let is_wide = ctx.content_rect().width() >= ONE_ROW + styles + 2.0 * GAP;
        let contents = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                self.world_row(ui);
                if is_wide {
                    ui.separator();
                    self.navigation_row(ui);
                }
            });
            if !is_wide {
                ui.horizontal(|ui| self.navigation_row(ui));
            }
        };
        card(ctx, "toolbar", Align2::LEFT_TOP, 0.0, contents).response.rect
    }

    fn world_row(&mut self, ui: &mut Ui) {
        ComboBox::from_id_salt("world")
            .width(84.0)
            .selected_text(stem(self.scene.world_args.path()))
            .show_ui(ui, |ui| {
                let presets = World::presets().map(PathBuf::from);
                for world in presets.chain(self.recent_files.iter().cloned()) {
                    let entry =
                        ui.selectable_label(world == self.scene.world_args.path(), stem(&world));
                    if entry.on_hover_text(world.display().to_string()).clicked() {
                        self.out.open(WorldArgs::of(world));
                    }
                }
                for (label, action) in
                    [("New world…", Action::NewWorld), ("Open a file…", Action::OpenWorld)]
                {
                    if ui.selectable_label(false, label).clicked() {
                        self.out.perform(action);
                    }
                }
            });

        ui.label(RichText::new("Seed").weak());
        let current = self.seed.clone();
        let may_grow = ui.ctx().content_rect().width() >= LONG_SEED_ROW;
        let width = if may_grow && current.chars().count() > 10 { 174.0 } else { 96.0 };
        if field(ui, Action::EditSeed, &mut self.fields.seed, &current, width) != Typing::Unfinished
        {
            let typed = self.fields.seed.clone();
            if typed.trim() != current && !typed.is_empty() {
                self.out.push(Message::SetSeed(typed));
            }
        }
        if !ui.memory(|memory| memory.has_focus(field_id(Action::EditSeed))) {
            self.fields.seed = self.seed.clone();
        }
        let die = self
            .button(ui, Button::new("").min_size(egui::vec2(28.0, 24.0)), Action::RandomSeed)
            .center();
        ui.painter().rect_filled(Rect::from_center_size(die, egui::Vec2::splat(15.0)), 3.5, TEXT);
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, 1.0)] {
            ui.painter().circle_filled(die + 3.8 * egui::vec2(x, y), 1.5, CARD);
        }

        let (scene, source) = (self.scene, &self.scene.source);
        let layers = ComboBox::from_id_salt("layer").width(120.0).height(f32::INFINITY);
        layers.selected_text(display_name(source.layer.name)).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            // The list can be longer than the window, so the file's own layers come early.
            let fields = &source.world.formulas().fields;
            let mut layers = Vec::from_iter(source.world.layers());
            layers[1..].sort_by_key(|layer| fields.iter().all(|it| it.name != layer.name));
            for layer in layers {
                if ui.selectable_label(*layer == source.layer, display_name(layer.name)).clicked() {
                    self.out.push(Message::SetLayer(layer.clone()));
                }
            }
        });
        if let Some(shown) = source.style(scene.chosen).filter(|_| scene.offers(Action::NextStyle))
        {
            let styles = ComboBox::from_id_salt("style").width(96.0);
            styles.selected_text(shown.name).show_ui(ui, |ui| {
                for style in source.styles() {
                    if ui.selectable_label(style.name == shown.name, style.name).clicked() {
                        self.out.push(Message::SetStyle(style.name));
                    }
                }
            });
        }
    }

    fn navigation_row(&mut self, ui: &mut Ui) {
        if field(ui, Action::GoTo, &mut self.fields.place, "Go to x, z", 150.0) == Typing::Entered
            && !self.fields.place.is_empty()
        {
            self.out.push(Message::GoTo(std::mem::take(&mut self.fields.place)));
        }
        for (label, is_on, action) in [
            ("Explore", self.scene.explorer.is_some(), Action::ToggleExplorer),
            ("Design", self.is_design_open, Action::Design(Command::Panel)),
            ("Tools", self.are_tools_open, Action::Tool(self.tool)),
        ] {
            self.button(ui, Button::new(label).selected(is_on), action);
        }
        let room = ui.ctx().content_rect().bottom() - ui.min_rect().bottom() - 2.0 * GAP;
        ui.menu_button("View", |ui| scrolling(room).show(ui, |ui| self.view_menu(ui)));
        self.button(ui, Button::new("Actions"), Action::Palette);
        let help = Button::new("?").selected(self.scene.is_on(Switch::Help));
        self.button(ui, help, Action::Toggle(Switch::Help));
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let in_menu = |action: Action| {
            matches!(
                action,
                Action::Toggle(_)
                    | Action::CopyView
                    | Action::PasteView
                    | Action::SavePicture
                    | Action::Bookmark
                    | Action::GoHome
                    | Action::Design(Command::Statistics | Command::Ruler)
            )
        };
        let offered =
            BINDINGS.iter().filter(|it| in_menu(it.action) && self.scene.offers(it.action));
        let mut group = 0;
        for binding in offered.collect::<Vec<_>>() {
            let next = match binding.action {
                Action::Toggle(Switch::Effect(_)) => 1,
                Action::Toggle(Switch::Legend) => 3,
                Action::Toggle(_) => group.max(2),
                _ => 0,
            };
            if std::mem::replace(&mut group, next) != next {
                ui.separator();
            }
            let is_on =
                matches!(binding.action, Action::Toggle(switch) if self.scene.is_on(switch));
            let entry = ui.add(
                Button::new(format!("      {}", binding.label)).shortcut_text(binding.shortcut),
            );
            if is_on {
                let tick = [(4.0, 0.0), (7.5, 3.5), (14.0, -4.0)]
                    .map(|at| entry.rect.left_center() + at.into());
                ui.painter().line(tick.into(), egui::Stroke::new(1.8, TEXT));
            }
            if entry.clicked() {
                self.out.perform(binding.action);
            }
        }
    }

    fn button(&mut self, ui: &mut Ui, button: Button, action: Action) -> Rect {
        let response = ui.add(button).on_hover_text(tip(action));
        if response.clicked() {
            self.out.perform(action);
        }
        response.rect
    }
}

/// A world's name, cut so that the toolbar keeps its size.
fn stem(path: &Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into_owned(),
    }
}

pub fn open_dialog(
    ctx: &Context,
    fields: &mut Fields,
    picker: &mut FilePicker,
    out: &mut Messages,
) {
    let Some(mut path) = fields.path.take() else { return };
    card(ctx, "open", Align2::CENTER_TOP, 90.0, |ui| {
        ui.heading("Open a world file");
        ui.label(RichText::new("Type its path, or drop the file on the window.").weak());
        ui.horizontal(|ui| {
            let width = (ctx.content_rect().width() - 400.0).clamp(120.0, 340.0);
            let typing = field(ui, Action::OpenWorld, &mut path, "my-world.toml", width);
            let opens = ui.button("Open").clicked() || typing == Typing::Entered;
            let escapes = ui.input(|it| it.key_pressed(Key::Escape)) && !fields.is_escape_taken;
            let cancels = ui.button("Cancel").clicked() || escapes;
            picker.button(ui, WORLD_FILES, None);
            if opens && !path.trim().is_empty() {
                out.open(WorldArgs::of(typed_path(&path)));
            } else if !cancels {
                ui.memory_mut(|memory| memory.request_focus(field_id(Action::OpenWorld)));
                fields.path = Some(path.clone());
            }
        });
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Typing {
    Unfinished,
    Entered,
    ClickedAway,
}

fn field(ui: &mut Ui, action: Action, text: &mut String, hint: &str, width: f32) -> Typing {
    let edit = TextEdit::singleline(text)
        .id(field_id(action))
        .hint_text(hint)
        .desired_width(width)
        .margin(egui::vec2(7.0, 4.0));
    // egui reports a loss only if an earlier frame ended with the focus here.
    let has_focus = |ui: &Ui| ui.memory(|memory| memory.has_focus(field_id(action)));
    let had_focus = has_focus(ui);
    match (
        ui.add(edit).lost_focus() || (had_focus && !has_focus(ui)),
        ui.input(|input| [Key::Enter, Key::Escape].map(|key| input.key_pressed(key))),
    ) {
        (true, [true, _]) => Typing::Entered,
        (true, [_, false]) => Typing::ClickedAway,
        _ => Typing::Unfinished,
    }
}
