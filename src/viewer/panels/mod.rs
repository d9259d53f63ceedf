//! The panels around the map, and the lines drawn over it.

mod help;
mod legend;
mod minimap;
mod performance;
mod status;
mod theme;
mod toolbar;

pub use performance::Performance;
pub use theme::apply as apply_theme;

use super::actions::{Action, Switch};
use super::{app::App, grids::Grid};
use crate::paint::detail::Details;
use egui::{Align2, Color32, Context, Id, LayerId, Rect, RichText};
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
    pub notice: Option<(String, Instant)>,
    /// Why the last world could not be opened.
    pub problems: Option<String>,
}

/// The text field that an action opens.
fn field_id(action: Action) -> Id {
    Id::unique(format!("{action:?}"))
}

impl Fields {
    pub fn focus(&mut self, ctx: &Context, action: Action) {
        match action {
            Action::OpenWorld => self.path = Some(String::new()),
            Action::EditSeed => self.seed.clear(),
            _ => self.place.clear(),
        }
        ctx.memory_mut(|memory| memory.request_focus(field_id(action)));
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
    let screen = ctx.content_rect();
    let has_room = screen.width() >= 560.0 && screen.height() >= 400.0;
    let is_shown =
        |app: &App, switch: Switch| app.is_on(Switch::Panels) && app.is_on(switch) && has_room;
    app.minimap = None;
    let minimap = is_shown(app, Switch::Minimap).then(|| minimap::show(ctx, app));
    overlays(ctx, app, minimap);
    if app.is_on(Switch::Panels) {
        let toolbar = toolbar::show(ctx, app);
        status::show(ctx, app, readings.details);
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
    status::name_what_is_hovered(ctx, app, readings.details);
    toolbar::open_dialog(ctx, app);
    if app.is_on(Switch::Help) {
        help::show(ctx, app);
    }
    messages(ctx, &mut app.fields);
}

fn overlays(ctx: &Context, app: &App, minimap: Option<Rect>) {
    let (view, world, mut shapes) = (&app.camera.view, &app.source.world, Vec::new());
    if app.is_on(Switch::ChunkGrid) {
        Grid::new(ctx, view, world.chunk_size()).lines(Color32::from_black_alpha(80), &mut shapes);
    }
    if let Some(size) = world.generator().cell_size().filter(|_| app.is_on(Switch::CellGrid)) {
        let grid = Grid::new(ctx, view, size);
        grid.lines(Color32::from_white_alpha(150), &mut shapes);
        grid.sites(world.generator(), &mut shapes);
    }
    if app.is_on(Switch::TileGrid) {
        Grid::of_tiles(ctx, view).lines(Color32::from_rgb(255, 96, 200), &mut shapes);
    }
    if let Some(explorer) = app.explorer.as_ref().filter(|_| app.is_on(Switch::Streaming)) {
        explorer.overlay(ctx, view, &mut shapes);
    }
    // The minimap is painted with the map, under all of this, so its corner is left out.
    let screen = ctx.content_rect();
    let corner = minimap.map_or(screen.max, |area| area.min);
    let painter = ctx.layer_painter(LayerId::background());
    painter.with_clip_rect(screen.with_max_y(corner.y)).extend(shapes.clone());
    painter.with_clip_rect(screen.with_min_y(corner.y).with_max_x(corner.x)).extend(shapes);
}

fn messages(ctx: &Context, fields: &mut Fields) {
    fields.notice.take_if(|notice| notice.1.elapsed() >= NOTICE);
    if let Some((text, since)) = &fields.notice {
        card(ctx, "notice", Align2::CENTER_BOTTOM, 76.0, |ui| ui.label(text));
        ctx.request_repaint_after(NOTICE.saturating_sub(since.elapsed()));
    }
    if let Some(problems) = fields.problems.clone() {
        card(ctx, "problems", Align2::CENTER_CENTER, 0.0, |ui| {
            ui.label(
                RichText::new("This world could not be opened").heading().color(theme::WARNING),
            );
            egui::ScrollArea::both()
                .max_height(ctx.content_rect().height() * 0.6)
                .max_width(760.0)
                .show(ui, |ui| {
                    ui.add(egui::Label::new(RichText::new(problems).monospace()).extend());
                });
            if ui.button("Keep the present world").clicked() {
                fields.problems = None;
            }
        });
    }
}
