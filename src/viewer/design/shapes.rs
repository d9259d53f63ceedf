//! A world file's shapes on the map: placed by a click, moved and resized by their handles.

use super::document::Document;
use crate::kind::shapes::{Outline, Shapes};
use crate::math::{coords::Block, position::Position};
use crate::perspective::projection::Projection;
use crate::schema::edit::{Edit, KeyPath, key_path, under};
use crate::schema::node::Value;
use crate::viewer::controls::{is_on_map, to_point, to_px};
use crate::viewer::map_labels::{line, tag};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::text::{capitalised, length};
use crate::viewer::{panels::theme::CARD, scene::Scene};
use egui::{Button, Color32, Context, Event, Painter, PointerButton, RichText, Stroke, Ui};
use glam::DVec2;

/// In points.
pub const GRIP_RADIUS: f64 = 11.0;
const NEW_RADIUS_PX: f64 = 80.0;
pub const CHOSEN: Color32 = Color32::from_rgb(255, 214, 92);

#[derive(Default)]
pub struct Placing {
    /// What the next click on the map places.
    pub form: Option<&'static str>,
    grip: Option<Handle>,
}

#[derive(Clone, Copy)]
struct Handle {
    shape: usize,
    part: Part,
    px: DVec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Point(usize),
    /// Moves every point of a line.
    Whole,
    Radius,
}

/// The kind's shapes and the document's outlines of them, while their tab is showing.
pub type Shown = Option<(&'static Shapes, Vec<Outline>)>;

pub fn buttons(ui: &mut Ui, placing: &mut Placing, shapes: &Shapes) {
    let placing = &mut placing.form;
    ui.horizontal(|ui| {
        ui.label("Place");
        for form in shapes.forms {
            let is_chosen = *placing == Some(form);
            if ui.add(Button::new(capitalised(form)).selected(is_chosen)).clicked() {
                *placing = (!is_chosen).then_some(form);
            }
        }
    });
    let hint = match placing {
        Some(form) => format!("Now click on the map where the {form} should be."),
        None => "Pick a form and click on the map. Drag its handles to move and size it.".into(),
    };
    ui.label(RichText::new(hint).weak().small());
}

/// Adds a shape at a click, if a form is waiting to be placed, and returns its path.
pub fn place(
    placing: &mut Placing,
    shown: Shown,
    document: &mut Document,
    view: &Projection,
    at: Position,
) -> Option<KeyPath> {
    let (shapes, outlines) = shown?;
    let form = placing.form.take()?;
    let radius = tidy(NEW_RADIUS_PX * view.blocks_per_px_at(at));
    let path = under(&key_path(shapes.key), outlines.len());
    let shape = (shapes.new)(form, at.clamped_to_world().block, radius);
    document.edit(&[Edit::Insert(path.clone(), shape)]);
    Some(path)
}

fn tidy(metres: f64) -> f64 {
    format!("{metres:.2e}").parse::<f64>().unwrap_or(metres).round()
}

fn places(outline: &Outline) -> Vec<Position> {
    outline.points.iter().map(|it| Position::centre(it.1)).collect()
}

fn middle(first: Position, second: Position) -> Position {
    let [x, z] = second.offset_from(first);
    first.moved(x / 2.0, z / 2.0)
}

fn handles(view: &Projection, shape: usize, outline: &Outline) -> Vec<Handle> {
    let (places, handle) = (places(outline), |part, at| Handle { shape, part, px: view.px_of(at) });
    let mut handles: Vec<_> =
        (0..).zip(&places).map(|(n, at)| handle(Part::Point(n), *at)).collect();
    handles.extend(places.last().map(|at| handle(Part::Radius, at.shifted(outline.radius, 0.0))));
    handles.extend(places.get(1).map(|at| handle(Part::Whole, middle(places[0], *at))));
    handles
}

fn handle_at(ctx: &Context, view: &Projection, outlines: &[Outline], px: DVec2) -> Option<Handle> {
    let all =
        outlines.iter().enumerate().flat_map(|(shape, outline)| handles(view, shape, outline));
    let near =
        all.filter(|it| it.px.distance(px) < GRIP_RADIUS * f64::from(ctx.pixels_per_point()));
    near.min_by(|a, b| a.px.distance(px).total_cmp(&b.px.distance(px)))
}

/// Returns whether a handle has the pointer in this frame.
pub fn drag(
    ctx: &Context,
    placing: &mut Placing,
    shown: Shown,
    document: &mut Document,
    view: &Projection,
    out: &mut Messages,
) -> bool {
    let mut grip = placing.grip.take();
    let Some((shapes, outlines)) = shown else { return false };
    let (mut is_captured, mut moved) = (grip.is_some(), None);
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                let may_grip = pressed && is_on_map(ctx, pos);
                grip = handle_at(ctx, view, &outlines, to_px(ctx, pos)).filter(|_| may_grip);
                if let Some(handle) = grip {
                    out.push(Message::Reveal(under(&key_path(shapes.key), handle.shape)));
                    is_captured = true;
                }
            }
            Event::PointerMoved(pos) => moved = grip.map(|it| (it, to_px(ctx, pos))).or(moved),
            _ => {}
        }
    }
    if let Some((handle, px)) = moved
        && let Some(outline) = outlines.get(handle.shape)
    {
        let edits =
            dragged(view, &under(&key_path(shapes.key), handle.shape), outline, handle.part, px);
        document.edit(&edits);
    }
    placing.grip = grip;
    is_captured
}

fn dragged(
    view: &Projection,
    path: &[String],
    outline: &Outline,
    part: Part,
    px: DVec2,
) -> Vec<Edit> {
    let Some(to) = view.ground_at(px) else { return Vec::new() };
    let put = |(key, _): &(KeyPath, Block), at: Position| {
        let Block { x, z } = at.clamped_to_world().block;
        Edit::Set([path, key].concat(), Value::list([x, z].map(Value::Integer)))
    };
    match (part, &places(outline)[..]) {
        (Part::Point(index), _) => Vec::from_iter(outline.points.get(index).map(|it| put(it, to))),
        (Part::Whole, [first, second, ..]) => {
            let by = DVec2::from(to.offset_from(middle(*first, *second))).round();
            outline
                .points
                .iter()
                .map(|it| put(it, Position::centre(it.1).moved(by.x, by.y)))
                .collect()
        }
        (Part::Radius, [.., last]) => {
            let radius = tidy(to.distance(*last));
            let radius = Value::number(radius.clamp(outline.radii[0], outline.radii[1]));
            vec![Edit::Set(under(path, outline.radius_key), radius)]
        }
        _ => Vec::new(),
    }
}

pub fn show(
    painter: &Painter,
    placing: &Placing,
    shown: Shown,
    unfolded: &[String],
    scene: &Scene,
) {
    let Some((shapes, outlines)) = shown else { return };
    let (ctx, view) = (painter.ctx(), &scene.projection());
    for (shape, outline) in outlines.iter().enumerate() {
        let is_chosen = unfolded == under(&key_path(shapes.key), shape);
        let color = if is_chosen { CHOSEN } else { Color32::WHITE };
        line(painter, &view.line_px(&places(outline)), 2.0, color);
        if let Some(centre) = places(outline).last() {
            line(painter, &view.circle_px(*centre, outline.radius), 1.2, color);
        }
        for Handle { part, px, .. } in handles(view, shape, outline) {
            let (at, edge) = (to_point(ctx, px), Stroke::new(1.5, CARD));
            match part {
                Part::Point(_) => painter.circle(at, 6.5, color, edge),
                Part::Radius => painter.circle(at, 4.5, CARD, Stroke::new(2.0, color)),
                Part::Whole => {
                    let square = egui::Rect::from_center_size(at, egui::Vec2::splat(11.0));
                    painter.rect(square, 2.0, color, edge, egui::StrokeKind::Middle)
                }
            };
            if part == Part::Radius && is_chosen {
                tag(painter, at, format!("{}, {}", outline.form, length(outline.radius)));
            }
        }
    }
    let Some(px) = scene.controls.pointer_px else { return };
    if placing.form.is_some() {
        ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
    } else if placing.grip.or_else(|| handle_at(ctx, view, &outlines, px)).is_some() {
        ctx.set_cursor_icon(egui::CursorIcon::Move);
    }
}
