//! The panels around the map, and the lines drawn over it.

mod fonts;
mod help;
mod hovered;
mod legend;
mod minimap;
mod performance;
mod status;
pub(super) mod theme;
mod toolbar;

pub use hovered::show as show_hovered;
pub use performance::Performance;
pub use theme::apply as apply_theme;
pub use toolbar::typed_path;

use super::actions::{Action, Switch};
use super::design::over_map;
use super::shares::Shares;
use super::{app::App, grids::Grid, launch::Launch, tools::Tool};
use crate::paint::detail::Details;
use egui::{Align2, Color32, Context, Id, RichText};
use std::time::{Duration, Instant};
use theme::card;

const NOTICE: Duration = Duration::from_secs(5);

/// What the panels show that only the painter knows.
#[derive(Default)]
pub struct Readings<'a> {
    pub details: Option<&'a Details>,
    pub performance: Performance,
}

/// What is being typed, and what the viewer has to say.
#[derive(Default)]
pub struct Fields {
    seed: String,
    place: String,
    /// The path in the Open dialog, while that is up.
    path: Option<String>,
    /// The field that the last frame opened, and what was typed for it then.
    opened: Option<Action>,
    /// The legend's figures for a layer other than the biomes.
    label_shares: Shares,
    /// What [`takes_escape`] said after the last frame. egui drops the focus before a frame begins.
    pub is_escape_taken: bool,
    pub typed_ahead: Vec<egui::Event>,
    pub notice: Option<(String, Instant)>,
    /// The last world that could not be opened, and why.
    pub problems: Option<(Launch, String)>,
}

/// The text field that an action opens.
pub fn field_id(action: Action) -> Id {
    Id::unique(format!("{action:?}"))
}

/// Whether keys go to a text field. A button that Tab has reached leaves them to the map.
pub fn is_typing(ctx: &Context) -> bool {
    let fields = [Action::GoTo, Action::EditSeed, Action::OpenWorld, Action::Tool(Tool::Search)]
        .map(field_id);
    ctx.memory(|memory| memory.focused()).is_some_and(|id| fields.contains(&id))
        || ctx.text_edit_focused()
}

/// Whether Escape belongs to an open popup or to a field, and so must close nothing else. The
/// fields of the Open dialog and the Search tool stand for their cards, and leave it to those.
pub fn takes_escape(ctx: &Context) -> bool {
    let leaving = [Action::OpenWorld, Action::Tool(Tool::Search)].map(field_id);
    let is_left = ctx.memory(|memory| memory.focused()).is_some_and(|id| leaving.contains(&id));
    egui::Popup::is_any_open(ctx) || (is_typing(ctx) && !is_left)
}

impl Fields {
    pub fn focus(&mut self, ctx: &Context, action: Action) {
        match action {
            Action::OpenWorld => self.path = Some(String::new()),
            Action::EditSeed => self.seed.clear(),
            _ => self.place.clear(),
        }
        self.opened = Some(action);
        ctx.memory_mut(|memory| memory.request_focus(field_id(action)));
        ctx.request_repaint();
    }

    /// Gives a field that has just opened the keys that were typed before it could take them.
    pub fn catch_up(&mut self, ctx: &Context) {
        let Some(action) = self.opened.take() else { return self.typed_ahead.clear() };
        ctx.memory_mut(|memory| memory.request_focus(field_id(action)));
        ctx.input_mut(|input| drop(input.events.splice(..0, self.typed_ahead.drain(..))));
    }

    pub fn tell(&mut self, message: impl Into<String>) {
        self.notice = Some((message.into(), Instant::now()));
    }

    /// Closes a dialog, and says whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.problems.take().is_some() || self.path.take().is_some()
    }
}

pub fn show(ctx: &Context, app: &mut App, readings: &Readings) {
    let (screen, has_room) = (ctx.content_rect(), theme::has_room(ctx));
    let is_shown =
        |app: &App, switch: Switch| app.is_on(Switch::Panels) && app.is_on(switch) && has_room;
    app.minimap = None;
    let minimap = is_shown(app, Switch::Minimap).then(|| minimap::show(ctx, app));
    overlays(ctx, app);
    if app.is_on(Switch::Panels) {
        let toolbar = toolbar::show(ctx, app);
        if has_room || !(app.design.is_open || app.tools.is_open) {
            status::show(ctx, app, readings.details);
        }
        if is_shown(app, Switch::Legend) {
            let top = if toolbar.right() > screen.right() - legend::WIDTH - 48.0 {
                toolbar.bottom()
            } else {
                0.0
            };
            legend::show(ctx, app, top..minimap.map_or(screen.bottom(), |area| area.top()));
        }
        if is_shown(app, Switch::Performance) {
            performance::show(ctx, app, &readings.performance, toolbar.bottom());
        }
    }
    toolbar::open_dialog(ctx, app);
    if app.is_on(Switch::Help) {
        help::show(ctx, app);
    }
    notice(ctx, &mut app.fields);
    problems(ctx, app);
}

fn overlays(ctx: &Context, app: &App) {
    let (view, mut shapes) = (&app.camera.view, Vec::new());
    if let Some(grid) = Grid::of(ctx, app, Switch::ChunkGrid) {
        grid.lines(Color32::from_black_alpha(70), &mut shapes);
    }
    if let Some(grid) = Grid::of(ctx, app, Switch::CellGrid) {
        // Blue shows on snow and on forest alike, where white or black would not.
        grid.lines(Color32::from_rgba_unmultiplied(50, 110, 255, 190), &mut shapes);
        app.source.world.generator().cells.iter().for_each(|cells| grid.sites(cells, &mut shapes));
    }
    if let Some(grid) = Grid::of(ctx, app, Switch::TileGrid) {
        grid.lines(Color32::from_rgb(255, 96, 200), &mut shapes);
    }
    if let Some(explorer) = app.explorer.as_ref().filter(|_| app.is_on(Switch::Streaming)) {
        explorer.overlay(ctx, view, &mut shapes);
    }
    for painter in over_map(ctx, app) {
        painter.extend(shapes.clone());
    }
}

fn notice(ctx: &Context, fields: &mut Fields) {
    fields.notice.take_if(|notice| notice.1.elapsed() >= NOTICE);
    let Some((text, since)) = &fields.notice else { return };
    card(ctx, "notice", Align2::CENTER_BOTTOM, 96.0, |ui| {
        ui.set_max_width(widest_dialog(ctx));
        ui.add(egui::Label::new(text).wrap());
    });
    ctx.request_repaint_after(NOTICE.saturating_sub(since.elapsed()));
}

fn problems(ctx: &Context, app: &mut App) {
    let Some((launch, text)) = app.fields.problems.clone() else { return };
    card(ctx, "problems", Align2::CENTER_CENTER, 0.0, |ui| {
        let height = ctx.content_rect().height() * 0.6;
        ui.set_max_size(egui::vec2(widest_dialog(ctx), height + 80.0));
        ui.label(RichText::new("This world could not be opened").heading().color(theme::WARNING));
        egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(text).monospace()).wrap());
        });
        ui.horizontal(|ui| {
            if ui.button("Try again").on_hover_text("Read the file once more").clicked() {
                app.open(&launch);
            }
            if ui.button("Keep the present world").clicked() {
                app.fields.problems = None;
            }
        });
    });
}

fn widest_dialog(ctx: &Context) -> f32 {
    (ctx.content_rect().width() - 48.0).clamp(80.0, 820.0)
}
