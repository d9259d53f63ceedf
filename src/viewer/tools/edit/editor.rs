//! The Edit tool's state, and how pointer events become strokes.

use super::brush::{Brush, Mode};
use super::file::EditsFile;
use crate::edit::Edits;
use crate::math::{coords::ChunkCoord, position::Position};
use crate::viewer::controls::{is_on_map, to_point, to_px};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::{latest_task::LatestTask, library::Library, scene::Scene};
use crate::world::World;
use egui::{Color32, Context, Event, PointerButton, Stroke};

/// Further out than this, a flick of the hand would make millions of edits.
const FARTHEST_ZOOM: f64 = 2.0;

#[derive(Default)]
pub struct Editor {
    pub brush: Brush,
    /// `Some` while the button is down, with the end of the stroke once it has painted.
    stroke: Option<Option<Position>>,
    pub(super) file: EditsFile,
    /// The names that edits use and the world lacks.
    pub(super) unknown: LatestTask<(World, Edits), Vec<String>>,
    /// Makes the chunk under the pointer, so that a planting finds it in the world's cache.
    ground: LatestTask<(World, ChunkCoord), ()>,
}

pub fn is_near_enough(scene: &Scene) -> bool {
    scene.camera.view.zoom <= FARTHEST_ZOOM
}

impl Editor {
    /// Paints with the pointer. Returns whether the brush takes it from the map.
    pub fn begin_frame(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        library: &mut Library,
        is_shown: bool,
        out: &mut Messages,
    ) -> bool {
        self.file.take_picked(ctx);
        let is_ready = is_shown && is_near_enough(scene) && !library.edits.is_loading;
        if !is_ready {
            self.end_stroke(library);
            return false;
        }
        self.fit_to_world(&scene.source.world);

        if let Some(px) = scene.controls.pointer_px {
            self.is_ground_ready(ctx, scene, px);
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    self.end_stroke(library);
                    if pressed && is_on_map(ctx, pos) && !egui::Popup::is_any_open(ctx) {
                        out.push(Message::StopCamera);
                        self.stroke = Some(None);
                        self.draw(ctx, scene, library, to_px(ctx, pos), out);
                    }
                }
                Event::PointerMoved(pos) => self.draw(ctx, scene, library, to_px(ctx, pos), out),
                Event::WindowFocused(false) => self.end_stroke(library),
                _ => {}
            }
        }
        true
    }

    /// Resets a mode or a name that this world lacks, since the brush outlasts worlds.
    pub(super) fn fit_to_world(&mut self, world: &World) {
        let brush = &mut self.brush;
        let modes = Mode::offered(world);
        if !modes.contains(&brush.mode) {
            brush.mode = modes[0];
        }
        let choices = brush.mode.choices(world);
        if let Some(first) = choices.first().filter(|_| choices.iter().all(|it| it.0 != brush.name))
        {
            brush.name.clone_from(&first.0);
        }
    }

    /// Whether the chunk at a pixel is made. Planting needs it, and erosion can take a second.
    fn is_ground_ready(&mut self, ctx: &Context, scene: &Scene, px: glam::DVec2) -> bool {
        let world = scene.source.world.clone();
        let coord = scene.camera.view.position_at(px).block.chunk(world.chunk_size());
        self.brush.mode != Mode::Plant
            || !world.graph().is_costly()
            || self.ground.request(ctx, (world.clone(), coord), move || drop(world.chunk(coord)))
    }

    fn draw(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        library: &mut Library,
        px: glam::DVec2,
        out: &mut Messages,
    ) {
        if self.stroke.is_some() && !self.is_ground_ready(ctx, scene, px) {
            if self.stroke == Some(None) {
                out.notify("The ground there is still being made. Try again in a moment.");
            }
            return;
        }
        let to = scene.camera.view.position_at(px);
        let Some(last) = self.stroke.filter(|_| to.block.is_in_world()) else { return };
        match self.brush.draw(&scene.source.world, &mut library.edits, last, to) {
            Ok(reached) => self.stroke = Some(Some(reached)),
            Err(error) => {
                out.notify(format!("Cannot do that: {error}."));
                self.end_stroke(library);
            }
        }
    }

    fn end_stroke(&mut self, library: &mut Library) {
        if self.stroke.take().is_some() {
            library.end_step();
        }
    }

    pub fn undo(&mut self, library: &mut Library, is_redo: bool, out: &mut Messages) {
        self.end_stroke(library);
        match library.undo(is_redo) {
            Ok(true) => {}
            Ok(false) => out
                .notify(format!("There is no edit to {}.", if is_redo { "redo" } else { "undo" })),
            Err(error) => out.notify(format!("Cannot do that: {error}.")),
        }
    }

    /// Draws the brush around the cursor.
    pub(super) fn outline(&self, ctx: &Context, scene: &Scene) {
        let Some(px) = scene.controls.pointer_px.filter(|_| scene.controls.is_captured) else {
            return;
        };
        let (view, brush) = (&scene.camera.view, &self.brush);
        let centre = to_point(ctx, view.px_of(brush.centre(view.position_at(px))));
        let blocks = if brush.mode.has_width() { brush.width } else { 1 };
        let radius =
            (f64::from(blocks) / 2.0 / view.blocks_per_px()) as f32 / ctx.pixels_per_point();
        if !scene.controls.is_dragging() {
            ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
        }
        for painter in scene.painters(ctx) {
            for stroke in
                [Stroke::new(3.5, Color32::from_black_alpha(110)), Stroke::new(1.5, Color32::WHITE)]
            {
                painter.circle_stroke(centre, radius.max(2.0), stroke);
            }
        }
    }
}
