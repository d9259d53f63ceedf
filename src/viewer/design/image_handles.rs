//! A world file's images on the map: their outlines, and the handles that move, scale and turn them.

use super::{
    document::Document,
    shapes::{CHOSEN, GRIP_RADIUS},
};
use crate::image::keys::{ImageKeys, LONGEST_SIDE};
use crate::math::{coords::Block, position::Position};
use crate::perspective::projection::Projection;
use crate::schema::edit::{Edit, KeyPath, key_path, under};
use crate::schema::{node::Value, typed::Table};
use crate::viewer::controls::{is_on_map, to_point, to_px};
use crate::viewer::map_labels::{line, tag};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::{panels::theme::CARD, scene::Scene, text::length};
use egui::{Color32, Context, Event, Painter, PointerButton, Rect, Stroke, StrokeKind, Vec2};
use glam::DVec2;

const CORNERS: [[f64; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
/// How far outside an image its handle for turning stands.
const STALK_PX: f64 = 28.0;
/// A turn snaps to a multiple of 45° within this many degrees.
const SNAP: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Centre,
    Corner,
    Turn,
}

/// One image as the document places it.
#[derive(Clone)]
pub struct Frame {
    path: KeyPath,
    at: Block,
    size: DVec2,
    degrees: f64,
    fade: f64,
}

/// The image that is being dragged, as it was when the drag began.
pub type Grip = Option<(Frame, Part)>;

pub fn frames(document: &Document, scene: &Scene) -> Vec<Frame> {
    let frame = |(name, node): &(String, _)| {
        let (keys, images) = (ImageKeys::read(node), &scene.source.world.formulas().images);
        let size = keys.size.or_else(|| Some(images.iter().find(|it| it.name == *name)?.size))?;
        let ([x, z], size) =
            (keys.at.unwrap_or_default(), DVec2::from(size.map(|it| it.max(1) as f64)));
        Some(Frame {
            path: under(&key_path("images"), name),
            at: Block::new(x, z),
            size,
            degrees: keys.turn,
            fade: keys.fade,
        })
    };
    document
        .draft
        .tree
        .get("images")
        .entries()
        .iter()
        .filter_map(frame)
        .filter(|it| it.at.is_in_world())
        .collect()
}

impl Frame {
    /// The pixel of a point, where 1 is half of a side.
    fn px_of(&self, view: &Projection, point: [f64; 2], further_px: DVec2) -> DVec2 {
        let further = further_px * view.blocks_per_px_at(Position::corner(self.at));
        view.px_of(self.place(DVec2::from(point) * self.size / 2.0 + further))
    }

    /// The place some metres along its own axes from its centre.
    fn place(&self, metres: DVec2) -> Position {
        let offset = DVec2::from_angle(self.degrees.to_radians()).rotate(metres);
        Position::corner(self.at).shifted(offset.x, offset.y)
    }

    fn handles(&self, view: &Projection) -> impl Iterator<Item = (Part, DVec2)> + use<> {
        let own = [
            (Part::Centre, self.px_of(view, [0.0; 2], DVec2::ZERO)),
            (Part::Turn, self.px_of(view, [0.0, -1.0], DVec2::NEG_Y * STALK_PX)),
        ];
        own.into_iter()
            .chain(CORNERS.map(|corner| (Part::Corner, self.px_of(view, corner, DVec2::ZERO))))
    }

    fn dragged(&self, view: &Projection, part: Part, px: DVec2) -> Vec<Edit> {
        let set = |key: &str, value: Value| Edit::Set(under(&self.path, key), value);
        let Some(to) = view.ground_at(px) else { return Vec::new() };
        let metres = DVec2::from(to.offset_from(Position::corner(self.at)));
        match part {
            Part::Centre => {
                let Block { x, z } = to.clamped_to_world().block;
                vec![set("at", Value::list([x, z].map(Value::Integer)))]
            }
            Part::Corner => {
                let factor = (2.0 * metres.length() / self.size.length())
                    .min(LONGEST_SIDE as f64 / self.size.max_element());
                let size = (self.size * factor)
                    .to_array()
                    .map(|side| Value::Integer((side.round() as i64).max(1)));
                let fade = (self.fade > 0.0).then(|| {
                    set(
                        "fade",
                        Value::number((self.fade * factor).round().min(LONGEST_SIDE as f64)),
                    )
                });
                [set("size", Value::list(size))].into_iter().chain(fade).collect()
            }
            Part::Turn => {
                let degrees = metres.x.atan2(-metres.y).to_degrees();
                let snapped = (degrees / 45.0).round() * 45.0;
                vec![set(
                    "turn",
                    Value::number(
                        if (degrees - snapped).abs() < SNAP { snapped } else { degrees.round() }
                            + 0.0,
                    ),
                )]
            }
        }
    }
}

fn handle_at(ctx: &Context, view: &Projection, frames: &[Frame], px: DVec2) -> Grip {
    let all = frames
        .iter()
        .flat_map(|frame| frame.handles(view).map(move |it| (frame, it.0, it.1.distance(px))));
    let near = all.filter(|it| it.2 < GRIP_RADIUS * f64::from(ctx.pixels_per_point()));
    near.min_by(|a, b| a.2.total_cmp(&b.2)).map(|it| (it.0.clone(), it.1))
}

/// Returns whether a handle has the pointer in this frame.
pub fn drag(
    ctx: &Context,
    grip: &mut Grip,
    frames: &[Frame],
    document: &mut Document,
    view: &Projection,
    out: &mut Messages,
) -> bool {
    grip.take_if(|held| frames.iter().all(|it| it.path != held.0.path));
    let (mut is_captured, mut edits) = (grip.is_some(), Vec::new());
    for event in ctx.input(|input| input.events.clone()) {
        match (event, &*grip) {
            (Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. }, _) => {
                *grip = handle_at(ctx, view, frames, to_px(ctx, pos))
                    .filter(|_| pressed && is_on_map(ctx, pos));
                out.0.extend(grip.iter().map(|it| Message::Reveal(it.0.path.clone())));
                is_captured |= grip.is_some();
            }
            (Event::PointerMoved(pos), Some((frame, part))) => {
                edits = frame.dragged(view, *part, to_px(ctx, pos))
            }
            _ => {}
        }
    }
    document.edit(&edits);
    is_captured
}

pub fn show(painter: &Painter, frames: &[Frame], unfolded: &[String], scene: &Scene) {
    let (ctx, view) = (painter.ctx(), &scene.projection());
    for frame in frames {
        let color = if unfolded.starts_with(&frame.path) { CHOSEN } else { Color32::WHITE };
        line(
            painter,
            &view.line_px(
                &[0, 1, 2, 3, 0].map(|it| frame.place(DVec2::from(CORNERS[it]) * frame.size / 2.0)),
            ),
            1.5,
            color,
        );
        line(
            painter,
            &[0.0, STALK_PX].map(|it| frame.px_of(view, [0.0, -1.0], DVec2::NEG_Y * it)),
            1.5,
            color,
        );
        for (part, px) in frame.handles(view) {
            let (at, edge) = (to_point(ctx, px), Stroke::new(1.5, CARD));
            match part {
                Part::Centre => painter.circle(at, 6.5, color, edge),
                Part::Turn => painter.circle(at, 5.0, CARD, Stroke::new(2.0, color)),
                Part::Corner => painter.rect(
                    Rect::from_center_size(at, Vec2::splat(10.0)),
                    2.0,
                    color,
                    edge,
                    StrokeKind::Middle,
                ),
            };
            if part == Part::Turn && color == CHOSEN {
                tag(
                    painter,
                    at,
                    format!(
                        "{}, {} × {}",
                        frame.path[1],
                        length(frame.size.x),
                        length(frame.size.y)
                    ),
                );
            }
        }
    }
    if scene.controls.pointer_px.and_then(|px| handle_at(ctx, view, frames, px)).is_some() {
        ctx.set_cursor_icon(egui::CursorIcon::Move);
    }
}
