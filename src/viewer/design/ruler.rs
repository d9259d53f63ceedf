//! Measures along points that are clicked on the map.

use crate::math::position::Position;
use crate::viewer::panels::theme::{CARD, TEXT};
use crate::viewer::{app::App, controls::to_point};
use egui::{Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};
use glam::DVec2;

#[derive(Default)]
pub struct Ruler {
    pub points: Vec<Position>,
}

pub fn show(painter: &Painter, app: &App) {
    let Some(ruler) = &app.design.ruler else { return };
    let (view, ctx) = (&app.camera.view, painter.ctx());
    let pointer = app.controls.pointer_px.map(|px| view.position_at(px));
    if pointer.is_some() && !app.controls.is_dragging() {
        ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
    }
    let mut points: Vec<Position> = ruler.points.iter().copied().chain(pointer).collect();
    points.dedup();
    let pixels: Vec<DVec2> = points.iter().map(|it| view.px_of(*it)).collect();
    line(painter, &pixels, 2.0, Color32::WHITE);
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

/// A line with a dark edge, which shows on any ground.
pub fn line(painter: &Painter, pixels: &[DVec2], width: f32, color: Color32) {
    // Far ends are drawn nearer, in the same direction, since they would not fit a float.
    let near = |from: DVec2, to: DVec2| from + (to - from).clamp_length_max(1e6);
    for stroke in
        [Stroke::new(width + 2.0, Color32::from_black_alpha(120)), Stroke::new(width, color)]
    {
        for pair in pixels.windows(2) {
            let is_nearer = pair[0].length() < pair[1].length();
            let (from, to) = if is_nearer { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
            if from.length() < 1e6 {
                painter.line_segment(
                    [from, near(from, to)].map(|px| to_point(painter.ctx(), px)),
                    stroke,
                );
            }
        }
    }
}

/// A few words beside a point.
pub fn tag(painter: &Painter, at: Pos2, text: String) {
    let text = painter.layout_no_wrap(text, FontId::proportional(13.0), TEXT);
    let area = Rect::from_min_size(at + vec2(14.0, -24.0), text.size());
    painter.rect_filled(area.expand2(vec2(6.0, 3.0)), 5.0, CARD);
    painter.galley(area.min, text, TEXT);
}

pub fn length(metres: f64) -> String {
    match metres {
        1e9.. => format!("{:.2} million km", metres / 1e9),
        1e4.. => format!("{:.2} km", metres / 1e3),
        1e2.. => format!("{metres:.0} m"),
        _ => format!("{metres:.1} m"),
    }
}
