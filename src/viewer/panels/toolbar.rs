//! The world, seed, layer and place, and the menu of everything else.

use super::field_id;
use super::theme::{CARD, GAP, TEXT, card, scrolling, spoken};
use crate::viewer::actions::{Action, BINDINGS, Switch, tip};
use crate::viewer::app::App;
use crate::viewer::design::{Command, browse_button};
use crate::world::World;
use egui::{Align2, Button, ComboBox, Context, Key, Rect, RichText, TextEdit, Ui};
use std::path::{Path, PathBuf};

/// Under this width the toolbar takes two rows.
const ONE_ROW: f32 = 1060.0;
/// Under this width a long seed does not widen its field.
const LONG_SEED_ROW: f32 = 720.0;
const STYLES_WIDTH: f32 = 110.0;
const LONGEST_NAME: usize = 18;

pub fn show(ctx: &Context, app: &mut App) -> Rect {
    let styles = if app.offers(Action::NextStyle) { STYLES_WIDTH } else { 0.0 };
    let is_wide = ctx.content_rect().width() >= ONE_ROW + styles + 2.0 * GAP;
    let contents = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            world_row(ui, app);
            if is_wide {
                ui.separator();
                travel_row(ui, app);
            }
        });
        if !is_wide {
            ui.horizontal(|ui| travel_row(ui, app));
        }
    };
    card(ctx, "toolbar", Align2::LEFT_TOP, 0.0, contents).response.rect
}

fn world_row(ui: &mut Ui, app: &mut App) {
    ComboBox::from_id_salt("world").width(84.0).selected_text(stem(app.recipe.path())).show_ui(
        ui,
        |ui| {
            let presets = World::presets().map(PathBuf::from);
            for world in presets.chain(app.recent_files.clone()) {
                let entry = ui.selectable_label(world == app.recipe.path(), stem(&world));
                if entry.on_hover_text(world.display().to_string()).clicked() {
                    app.open_world(world);
                }
            }
            if ui.selectable_label(false, "Open a file…").clicked() {
                app.perform(ui.ctx(), Action::OpenWorld);
            }
        },
    );

    ui.label(RichText::new("Seed").weak());
    let current = app.seed_text();
    let may_grow = ui.ctx().content_rect().width() >= LONG_SEED_ROW;
    let width = if may_grow && current.chars().count() > 10 { 174.0 } else { 96.0 };
    if field(ui, Action::EditSeed, &mut app.fields.seed, &current, width) != Typing::Unfinished {
        let typed = app.fields.seed.clone();
        if typed.trim() != current && !typed.is_empty() {
            app.reseed(&typed);
        }
    }
    if !ui.memory(|memory| memory.has_focus(field_id(Action::EditSeed))) {
        app.fields.seed = app.seed_text();
    }
    let die = button(ui, app, Button::new("").min_size(egui::vec2(28.0, 24.0)), Action::RandomSeed)
        .center();
    ui.painter().rect_filled(Rect::from_center_size(die, egui::Vec2::splat(15.0)), 3.5, TEXT);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, 1.0)] {
        ui.painter().circle_filled(die + 3.8 * egui::vec2(x, y), 1.5, CARD);
    }

    let world = app.source.world.clone();
    ComboBox::from_id_salt("layer")
        .width(120.0)
        .selected_text(spoken(app.source.layer.name))
        .show_ui(ui, |ui| {
            for layer in world.layers() {
                ui.selectable_value(&mut app.source.layer, layer.clone(), spoken(layer.name));
            }
        });
    if let Some(shown) = app.source.style(app.chosen).filter(|_| app.offers(Action::NextStyle)) {
        ComboBox::from_id_salt("style").width(96.0).selected_text(shown.name).show_ui(ui, |ui| {
            for style in app.source.styles() {
                if ui.selectable_label(style.name == shown.name, style.name).clicked() {
                    app.chosen.style = style.name;
                }
            }
        });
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

/// A path as people paste it: in quotes, or from `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

fn travel_row(ui: &mut Ui, app: &mut App) {
    if field(ui, Action::GoTo, &mut app.fields.place, "Go to x, z", 150.0) == Typing::Entered
        && !app.fields.place.is_empty()
    {
        let text = std::mem::take(&mut app.fields.place);
        app.go(&text);
        // What was refused stays, to be corrected.
        if app.fields.notice.is_some() {
            app.fields.place = text;
        }
    }
    button(
        ui,
        app,
        Button::new("Explore").selected(app.explorer.is_some()),
        Action::ToggleExplorer,
    );
    button(
        ui,
        app,
        Button::new("Design").selected(app.design.is_open),
        Action::Design(Command::Panel),
    );
    button(
        ui,
        app,
        Button::new("Tools").selected(app.tools.is_open),
        Action::Tool(app.tools.chosen),
    );
    let room = ui.ctx().content_rect().bottom() - ui.min_rect().bottom() - 2.0 * GAP;
    ui.menu_button("View", |ui| scrolling(room).show(ui, |ui| view_menu(ui, app)));
    button(
        ui,
        app,
        Button::new("?").selected(app.is_on(Switch::Help)),
        Action::Toggle(Switch::Help),
    );
}

fn view_menu(ui: &mut Ui, app: &mut App) {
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
    let offered = BINDINGS.iter().filter(|it| in_menu(it.action) && app.offers(it.action));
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
        let is_on = matches!(binding.action, Action::Toggle(switch) if app.is_on(switch));
        let entry =
            ui.add(Button::new(format!("      {}", binding.label)).shortcut_text(binding.shortcut));
        if is_on {
            let tick = [(4.0, 0.0), (7.5, 3.5), (14.0, -4.0)]
                .map(|at| entry.rect.left_center() + at.into());
            ui.painter().line(tick.into(), egui::Stroke::new(1.8, TEXT));
        }
        if entry.clicked() {
            app.perform(ui.ctx(), binding.action);
        }
    }
}

pub fn open_dialog(ctx: &Context, app: &mut App) {
    let Some(mut path) = app.fields.path.take() else { return };
    card(ctx, "open", Align2::CENTER_TOP, 90.0, |ui| {
        ui.heading("Open a world file");
        ui.label(RichText::new("Type its path, or drop the file on the window.").weak());
        ui.horizontal(|ui| {
            let width = (ctx.content_rect().width() - 400.0).clamp(120.0, 340.0);
            let typing = field(ui, Action::OpenWorld, &mut path, "my-world.toml", width);
            let opens = ui.button("Open").clicked() || typing == Typing::Entered;
            let escapes = ui.input(|it| it.key_pressed(Key::Escape)) && !app.fields.is_escape_taken;
            let cancels = ui.button("Cancel").clicked() || escapes;
            browse_button(ui, app, None);
            if opens && !path.trim().is_empty() {
                app.open_world(typed_path(&path));
            } else if !cancels {
                ui.memory_mut(|memory| memory.request_focus(field_id(Action::OpenWorld)));
                app.fields.path = Some(path.clone());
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

fn button(ui: &mut Ui, app: &mut App, button: Button, action: Action) -> Rect {
    let response = ui.add(button).on_hover_text(tip(action));
    if response.clicked() {
        app.perform(ui.ctx(), action);
    }
    response.rect
}
