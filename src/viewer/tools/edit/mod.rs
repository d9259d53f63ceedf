//! The Edit tool: painting and planting on the map.

pub mod brush;
mod file;
mod panel;

pub use panel::{count_of, show};

use super::{Tool, is_showing};
use crate::edit::Edits;
use crate::math::{coords::ChunkCoord, position::Position};
use crate::viewer::app::App;
use crate::viewer::controls::{is_on_map, to_point, to_px};
use crate::viewer::design::over_map;
use crate::viewer::latest::Latest;
use crate::viewer::library::ledger;
use crate::world::World;
use brush::{Brush, Mode};
use egui::{Color32, Context, Event, PointerButton, Stroke};

/// Further out than this, a flick of the hand would make millions of edits.
const FARTHEST_ZOOM: f64 = 2.0;

#[derive(Default)]
pub struct Editor {
    pub brush: Brush,
    /// While the button is down: where the brush last left its mark, if it has.
    stroke: Option<Option<Position>>,
    file: file::Exchange,
    /// The names that edits use and the world lacks.
    unknown: Latest<(World, Edits), Vec<String>>,
    /// Makes the chunk under the pointer, so that a planting finds it in the world's cache.
    ground: Latest<(World, ChunkCoord), ()>,
}

fn is_near_enough(app: &App) -> bool {
    app.camera.view.zoom <= FARTHEST_ZOOM
}

pub fn begin_frame(ctx: &Context, app: &mut App) {
    file::follow(ctx, app);
    let is_ready =
        is_showing(app, Tool::Edit) && is_near_enough(app) && !app.library.ledger.is_loading;
    if !is_ready {
        return end_stroke(app);
    }
    fit_to_world(app);
    app.controls.is_lent = true;
    if let Some(px) = app.controls.pointer_px {
        is_ground_ready(ctx, app, px);
    }
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                end_stroke(app);
                if pressed && is_on_map(ctx, pos) && !egui::Popup::is_any_open(ctx) {
                    app.camera.stop();
                    app.tools.editor.stroke = Some(None);
                    draw(ctx, app, to_px(ctx, pos));
                }
            }
            Event::PointerMoved(pos) => draw(ctx, app, to_px(ctx, pos)),
            Event::WindowFocused(false) => end_stroke(app),
            _ => {}
        }
    }
}

/// The brush may have been chosen in another world.
fn fit_to_world(app: &mut App) {
    let (world, brush) = (&app.source.world, &mut app.tools.editor.brush);
    let modes = Mode::offered(world);
    if !modes.contains(&brush.mode) {
        brush.mode = modes[0];
    }
    let choices = brush.mode.choices(world);
    if let Some(first) = choices.first().filter(|_| choices.iter().all(|it| it.0 != brush.name)) {
        brush.name.clone_from(&first.0);
    }
}

/// A planting checks its ground, which can take a second to make where erosion is simulated.
fn is_ground_ready(ctx: &Context, app: &mut App, px: glam::DVec2) -> bool {
    let (world, editor) = (app.source.world.clone(), &mut app.tools.editor);
    let coord = app.camera.view.position_at(px).block.chunk(world.chunk_size());
    editor.brush.mode != Mode::Plant
        || !world.graph().is_costly()
        || editor.ground.want(ctx, (world.clone(), coord), move || drop(world.chunk(coord)))
}

fn draw(ctx: &Context, app: &mut App, px: glam::DVec2) {
    if app.tools.editor.stroke.is_some() && !is_ground_ready(ctx, app, px) {
        if app.tools.editor.stroke == Some(None) {
            app.fields.tell("The ground there is still being made. Try again in a moment.");
        }
        return;
    }
    let (editor, to) = (&mut app.tools.editor, app.camera.view.position_at(px));
    let Some(last) = editor.stroke.filter(|_| to.block.is_in_world()) else { return };
    match editor.brush.draw(&app.source.world, &mut app.library.ledger, last, to) {
        Ok(reached) => editor.stroke = Some(Some(reached)),
        Err(error) => {
            app.fields.tell(format!("Cannot do that: {error}."));
            end_stroke(app);
        }
    }
}

fn end_stroke(app: &mut App) {
    if app.tools.editor.stroke.take().is_some() {
        ledger::end_step(&mut app.library);
    }
}

pub fn undo(app: &mut App, is_redo: bool) {
    end_stroke(app);
    match ledger::undo(&mut app.library, is_redo) {
        Ok(true) => {}
        Ok(false) => app
            .fields
            .tell(format!("There is no edit to {}.", if is_redo { "redo" } else { "undo" })),
        Err(error) => app.fields.tell(format!("Cannot do that: {error}.")),
    }
}

fn outline(ctx: &Context, app: &App) {
    let Some(px) = app.controls.pointer_px.filter(|_| app.controls.is_lent) else { return };
    let (view, brush) = (&app.camera.view, &app.tools.editor.brush);
    let centre = to_point(ctx, view.px_of(brush.centre(view.position_at(px))));
    let blocks = if brush.mode.has_width() { brush.width } else { 1 };
    let radius = (f64::from(blocks) / 2.0 / view.blocks_per_px()) as f32 / ctx.pixels_per_point();
    if !app.controls.is_dragging() {
        ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
    }
    for painter in over_map(ctx, app) {
        for stroke in
            [Stroke::new(3.5, Color32::from_black_alpha(110)), Stroke::new(1.5, Color32::WHITE)]
        {
            painter.circle_stroke(centre, radius.max(2.0), stroke);
        }
    }
}
