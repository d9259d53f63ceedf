//! The tools panel. It shows one tool at a time, in the design panel's place.

pub mod edit;
pub mod export;
mod search;
mod shelf;
pub mod thumbnail;

use super::actions::{Action, BINDINGS, Switch};
use super::app::App;
use super::panels::theme::side_card;
use egui::{Align, Context, Layout, ScrollArea, vec2};

/// What a tool's contents may take across.
pub const WIDTH: f32 = 348.0;
const SCROLL_BAR: f32 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tool {
    #[default]
    Search,
    Library,
    Edit,
    Export,
}

/// Each tool's state, which outlasts the panel.
#[derive(Default)]
pub struct Tools {
    pub chosen: Tool,
    pub editor: edit::Editor,
    search: search::Search,
    shelf: shelf::Shelf,
    pub is_open: bool,
    pub export: export::Export,
}

pub fn is_showing(app: &App, tool: Tool) -> bool {
    app.tools.is_open && app.tools.chosen == tool && app.is_on(Switch::Panels)
}

pub fn toggle(app: &mut App, tool: Tool) {
    if is_showing(app, tool) { app.tools.is_open = false } else { open(app, tool) }
}

pub fn open(app: &mut App, tool: Tool) {
    (app.tools.chosen, app.tools.is_open, app.design.is_open) = (tool, true, false);
    app.switch_on(Switch::Panels);
}

/// Runs on every frame, open or not, before the map takes the pointer. A tool that wants the
/// pointer sets `app.controls.is_lent`.
pub fn begin_frame(ctx: &Context, app: &mut App) {
    app.tools.is_open &= !app.design.is_open;
    search::begin_frame(ctx, app);
    edit::begin_frame(ctx, app);
    export::follow_pointer(ctx, app);
    export::follow_job(ctx, app);
}

pub fn show(ctx: &Context, app: &mut App) {
    let tool = app.tools.chosen;
    if !is_showing(app, tool) {
        return;
    }
    side_card(ctx, app.is_on(Switch::Performance), "tools", |ui, height| {
        ui.set_width(WIDTH + SCROLL_BAR);
        ui.set_max_height(height);
        let floor = ui.cursor().top() + height;
        tabs(ui, app);
        ui.separator();
        let scroll = ScrollArea::vertical().id_salt(tool).auto_shrink([false, true]);
        let room = (floor - ui.cursor().top()).max(0.0);
        scroll.max_height(room).min_scrolled_height(room).show(ui, |ui| {
            ui.set_width(WIDTH);
            match tool {
                Tool::Search => search::show(ui, app),
                Tool::Library => shelf::show(ui, app),
                Tool::Edit => edit::show(ui, app),
                Tool::Export => export::show(ui, app),
            }
        });
    });
}

fn tabs(ui: &mut egui::Ui, app: &mut App) {
    let size = vec2(WIDTH + SCROLL_BAR, 24.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        app.tools.is_open &= !ui.button("×").on_hover_text("Close  (Esc)").clicked();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for binding in BINDINGS {
                if let Action::Tool(tool) = binding.action {
                    ui.selectable_value(&mut app.tools.chosen, tool, format!("{tool:?}"))
                        .on_hover_text(format!("{}  ({})", binding.label, binding.shortcut));
                }
            }
        });
    });
}
