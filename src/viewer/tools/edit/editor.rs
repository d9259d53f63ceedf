//! The Edit tool's state, and how pointer events become strokes.

use super::brush::{Brush, Mode};
use super::{file::EditsFile, sculptor::Sculptor};
use crate::edit::Edits;
use crate::math::{coords::ChunkCoord, position::Position};
use crate::viewer::controls::{is_on_map, to_px};
use crate::viewer::map_labels::line;
use crate::viewer::messages::{Message, Messages};
use crate::viewer::{latest_task::LatestTask, library::Library, scene::Scene};
use crate::world::World;
use egui::{Color32, Context, Event, PointerButton};

/// In a tilted view, a brush reaches ground that is this many levels coarser on screen than the middle.
const DEPTH_LEVELS: f64 = 3.0;

#[derive(Default)]
pub struct Editor {
    pub brush: Brush,
    /// `Some` while the button is down, with the end of the stroke once it has painted.
    stroke: Option<Option<Position>>,
    last_pointed: Option<Position>,
    /// It may go on a little after the button is up.
    sculptor: Option<Sculptor>,
    pub(super) file: EditsFile,
    /// The names that edits use and the world lacks.
    pub(super) unknown: LatestTask<(World, Edits), Vec<String>>,
    /// Makes the chunk under the pointer, so that a planting finds it in the world's cache.
    ground: LatestTask<(World, ChunkCoord), ()>,
}

impl Editor {
    pub(super) fn is_near_enough(&self, scene: &Scene) -> bool {
        scene.camera.view.zoom <= self.brush.mode.farthest_zoom()
    }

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
        self.follow_sculptor(ctx, scene, library, out);
        if is_shown {
            self.fit_to_world(scene);
        }
        if !is_shown || !self.is_near_enough(scene) || library.edits.is_loading {
            self.end_stroke(library);
            return false;
        }

        if let Some(px) = scene.controls.pointer_px {
            self.is_ground_ready(ctx, scene, px);
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    self.end_stroke(library);
                    if pressed && is_on_map(ctx, pos) && !egui::Popup::is_any_open(ctx) {
                        out.push(Message::StopCamera);
                        // One that is still being worked out goes on, in the same step of undo.
                        match &mut self.sculptor {
                            Some(sculptor) => sculptor.lift(),
                            None => library.end_step(),
                        }
                        self.stroke = Some(None);
                        self.draw(ctx, scene, library, to_px(ctx, pos), out);
                    }
                }
                Event::PointerMoved(pos) => self.draw(ctx, scene, library, to_px(ctx, pos), out),
                Event::WindowFocused(false) => self.end_stroke(library),
                _ => {}
            }
        }
        if let Some(px) =
            scene.controls.pointer_px.filter(|_| self.stroke.is_some() && self.sculptor.is_some())
        {
            self.draw(ctx, scene, library, px, out);
            ctx.request_repaint();
        }
        self.follow_sculptor(ctx, scene, library, out);
        true
    }

    fn follow_sculptor(
        &mut self,
        ctx: &Context,
        scene: &Scene,
        library: &mut Library,
        out: &mut Messages,
    ) {
        let Some(sculptor) = &mut self.sculptor else { return };
        let outcome = sculptor.follow(ctx, scene.source.world.unedited(), &mut library.edits);
        if outcome.is_err()
            || library.edits.is_loading
            || (sculptor.is_idle() && self.stroke.is_none())
        {
            outcome
                .err()
                .into_iter()
                .for_each(|error| out.notify(format!("Cannot do that: {error}.")));
            (self.sculptor, self.stroke) = (None, None);
            library.end_step();
        }
    }

    /// Resets a mode or a name that this world lacks, since the brush outlasts worlds, and keeps its
    /// width to what can be used at this zoom.
    pub(super) fn fit_to_world(&mut self, scene: &Scene) {
        let (brush, world) = (&mut self.brush, &scene.source.world);
        let modes = Mode::offered(world);
        if !modes.contains(&brush.mode) {
            brush.mode = modes[0];
        }
        let [narrowest, widest] = brush.mode.widths(scene.camera.view.zoom);
        // The narrowest is only a few pixels wide.
        brush.width = if brush.width < narrowest { 8 * narrowest } else { brush.width }.min(widest);
        let choices = brush.mode.choices(world);
        if let Some(first) = choices.first().filter(|_| choices.iter().all(|it| it.0 != brush.name))
        {
            brush.name.clone_from(&first.0);
        }
    }

    /// Whether the chunk at a pixel is made. Planting needs it, and erosion can take a second.
    fn is_ground_ready(&mut self, ctx: &Context, scene: &Scene, px: glam::DVec2) -> bool {
        let world = scene.source.world.unedited().clone();
        let coord = scene.projection().position_at(px).block.chunk(world.chunk_size());
        self.brush.mode != Mode::Plant
            || !world.graph().is_slow()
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
        let projection = scene.projection();
        let Some((last, to)) =
            self.stroke.zip(projection.ground_at(px)).filter(|it| it.1.block.is_in_world())
        else {
            return;
        };
        // Over a ridge the pointer jumps to the land behind it, and must not paint what lies hidden between.
        let hides_ground = |last: Position| {
            let [x, z] = to.offset_from(last);
            let middle = last.moved(x / 2.0, z / 2.0);
            projection.position_at(projection.px_of(middle)).distance(middle)
                > f64::from(self.brush.width).max(0.2 * last.distance(to))
        };
        let has_jumped = projection.lens().is_some() && self.last_pointed.is_some_and(hides_ground);
        self.last_pointed = Some(to);
        if let Some(sculptor) = self.sculptor.as_mut().filter(|_| has_jumped) {
            sculptor.lift();
        }
        let (last, zoom) = (last.filter(|_| !has_jumped), scene.camera.view.zoom);
        // Toward the horizon, one pixel would draw a line of kilometres.
        if projection.view_at(to).zoom > zoom.max(0.0) + DEPTH_LEVELS {
            self.stroke = Some(None);
            return self.sculptor.iter_mut().for_each(Sculptor::lift);
        }
        if let Some(touch) = self.brush.touch(to, zoom) {
            return self
                .sculptor
                .get_or_insert_default()
                .move_to(touch, ctx.input(|input| input.time));
        }
        match self.brush.draw(scene.source.world.unedited(), &mut library.edits, last, to, zoom) {
            Ok(reached) => self.stroke = Some(Some(reached)),
            Err(error) => {
                out.notify(format!("Cannot do that: {error}."));
                self.end_stroke(library);
            }
        }
    }

    fn end_stroke(&mut self, library: &mut Library) {
        if self.stroke.take().is_some() && self.sculptor.is_none() {
            library.end_step();
        }
    }

    pub fn undo(&mut self, library: &mut Library, is_redo: bool, out: &mut Messages) {
        (self.stroke, self.sculptor) = (None, None);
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
        let (projection, brush) = (scene.projection(), &self.brush);
        let Some(centre) = projection.ground_at(px).map(|at| brush.centre(at)) else { return };
        let blocks = if brush.mode.has_width() { brush.width } else { 1 };
        let radius = (f64::from(blocks) / 2.0)
            .max(2.0 * scene.pixels_per_point * projection.blocks_per_px_at(centre));
        if !scene.controls.is_dragging() {
            ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
        }
        scene
            .painters(ctx)
            .iter()
            .for_each(|it| line(it, &projection.circle_px(centre, radius), 1.5, Color32::WHITE));
    }
}
