//! The ruler, which measures along points clicked on the map.

use crate::math::position::Position;
use crate::viewer::map_labels::{line, tag};
use crate::viewer::{controls::to_point, panels::theme::CARD, scene::Scene, text::length};
use egui::{Color32, Painter, Stroke};
use glam::DVec2;

#[derive(Default)]
pub struct Ruler {
    pub points: Vec<Position>,
}

pub fn show(painter: &Painter, ruler: &Ruler, scene: &Scene) {
    let (view, ctx) = (&scene.projection(), painter.ctx());
    let pointer = scene.controls.pointer_px.and_then(|px| view.ground_at(px));
    if pointer.is_some() && !scene.controls.is_dragging() {
        ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
    }
    let mut points: Vec<Position> = ruler.points.iter().copied().chain(pointer).collect();
    points.dedup();
    let pixels: Vec<DVec2> = points.iter().map(|it| view.px_of(*it)).collect();
    line(painter, &view.line_px(&points), 2.0, Color32::WHITE);
    let mut metres = 0.0;
    for (index, px) in pixels.iter().enumerate().filter(|_| !ruler.points.is_empty()) {
        let at = to_point(ctx, *px);
        painter.circle(at, 4.0, Color32::WHITE, Stroke::new(1.5, CARD));
        if index > 0 {
            metres += points[index].distance(points[index - 1]);
            tag(painter, at, length(metres));
        }
    }
}
