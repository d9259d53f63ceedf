//! Lines and labels that stay readable over any part of the map.

use super::controls::to_point;
use super::panels::theme::{CARD, TEXT};
use crate::math::{coords::Block, position::Position};
use crate::perspective::projection::Projection;
use egui::{Color32, FontId, Painter, Pos2, Rect, Stroke, vec2};
use glam::DVec2;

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
                let ends = [from, near(from, to)].map(|px| to_point(painter.ctx(), px));
                painter.line_segment(ends, stroke);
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

/// A dot on a block, with a few words beside it.
pub fn pin(painter: &Painter, view: &Projection, block: Block, color: Color32, text: String) {
    let px = view.px_of(Position::centre(block));
    // Further off, it would not fit a float.
    if px.length() < 1e6 {
        let at = to_point(painter.ctx(), px);
        painter.circle_filled(at, 9.0, Color32::from_black_alpha(90));
        painter.circle(at, 5.5, color, (2.0, Color32::WHITE));
        tag(painter, at, text);
    }
}
