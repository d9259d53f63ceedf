//! Designer's shapes on the map: placed by a click, moved and sized by their handles.

use super::panel::{Tab, capitalised, is_showing};
use super::ruler::{length, line, tag};
use crate::kind::shapes::{Outline, Shapes};
use crate::math::{coords::Block, position::Position};
use crate::schema::edit::{Edit, KeyPath, key_path, under};
use crate::schema::node::Value;
use crate::viewer::app::App;
use crate::viewer::controls::{is_on_map, to_point, to_px};
use crate::viewer::panels::theme::CARD;
use egui::{Button, Color32, Context, Event, Painter, PointerButton, RichText, Stroke, Ui};
use glam::DVec2;

/// In points.
const GRIP_RADIUS: f64 = 11.0;
const NEW_RADIUS_PX: f64 = 80.0;
const CHOSEN: Color32 = Color32::from_rgb(255, 214, 92);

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

pub fn buttons(ui: &mut Ui, app: &mut App, shapes: &Shapes) {
    let placing = &mut app.design.placing.form;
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

/// The kind's shapes and the document's outlines, while their tab is showing.
fn showing(app: &App) -> Option<(&'static Shapes, Vec<Outline>)> {
    let shapes = app.source.world.entry().shapes?;
    let entries = app.design.document.draft.tree.get(shapes.key).items().iter();
    (is_showing(app) && app.design.tab == Tab::Table(shapes.key))
        .then(|| (shapes, entries.map(shapes.outline).collect()))
}

/// Says whether the click was meant for this.
pub fn place(app: &mut App, at: Position) -> bool {
    let Some((shapes, outlines)) = showing(app) else { return false };
    let Some(form) = app.design.placing.form.take() else { return false };
    let radius = tidy(NEW_RADIUS_PX * app.camera.view.blocks_per_px());
    let path = under(&key_path(shapes.key), outlines.len());
    let shape = (shapes.new)(form, at.moved(0.0, 0.0).block, radius);
    app.design.document.edit(&[Edit::Insert(path.clone(), shape)]);
    app.design.reveal(&path);
    true
}

fn tidy(metres: f64) -> f64 {
    format!("{metres:.2e}").parse::<f64>().unwrap_or(metres).round()
}

fn pixels(app: &App, outline: &Outline) -> Vec<DVec2> {
    outline.points.iter().map(|it| app.camera.view.px_of(Position::centre(it.1))).collect()
}

fn handles(app: &App, shape: usize, outline: &Outline) -> Vec<Handle> {
    let (pixels, handle) = (pixels(app, outline), |part, px| Handle { shape, part, px });
    let mut handles: Vec<_> =
        (0..).zip(&pixels).map(|(n, px)| handle(Part::Point(n), *px)).collect();
    let radius_px = outline.radius / app.camera.view.blocks_per_px();
    handles.extend(pixels.last().map(|px| handle(Part::Radius, px + DVec2::X * radius_px)));
    handles.extend(pixels.get(1).map(|px| handle(Part::Whole, px.midpoint(pixels[0]))));
    handles
}

fn handle_at(ctx: &Context, app: &App, outlines: &[Outline], px: DVec2) -> Option<Handle> {
    let all = outlines.iter().enumerate().flat_map(|(shape, outline)| handles(app, shape, outline));
    let near =
        all.filter(|it| it.px.distance(px) < GRIP_RADIUS * f64::from(ctx.pixels_per_point()));
    near.min_by(|a, b| a.px.distance(px).total_cmp(&b.px.distance(px)))
}

/// Says whether a handle has the pointer in this frame.
pub fn drag(ctx: &Context, app: &mut App) -> bool {
    let mut grip = app.design.placing.grip.take();
    let Some((shapes, outlines)) = showing(app) else { return false };
    let (mut is_lent, mut moved) = (grip.is_some(), None);
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                let may_grip = pressed && is_on_map(ctx, pos);
                grip = handle_at(ctx, app, &outlines, to_px(ctx, pos)).filter(|_| may_grip);
                if let Some(handle) = grip {
                    app.design.reveal(&under(&key_path(shapes.key), handle.shape));
                    is_lent = true;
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
            dragged(app, &under(&key_path(shapes.key), handle.shape), outline, handle.part, px);
        app.design.document.edit(&edits);
    }
    app.design.placing.grip = grip;
    is_lent
}

fn dragged(app: &App, path: &[String], outline: &Outline, part: Part, px: DVec2) -> Vec<Edit> {
    let (view, pixels) = (&app.camera.view, pixels(app, outline));
    let put = |(key, _): &(KeyPath, Block), at: Position| {
        let Block { x, z } = at.moved(0.0, 0.0).block;
        Edit::Set([path, key].concat(), Value::list([x, z].map(Value::Integer)))
    };
    match (part, &pixels[..]) {
        (Part::Point(index), _) => {
            Vec::from_iter(outline.points.get(index).map(|it| put(it, view.position_at(px))))
        }
        (Part::Whole, [first, second, ..]) => {
            let by = ((px - first.midpoint(*second)) * view.blocks_per_px()).round();
            outline
                .points
                .iter()
                .map(|it| put(it, Position::centre(it.1).moved(by.x, by.y)))
                .collect()
        }
        (Part::Radius, [.., last]) => {
            let radius = tidy(px.distance(*last) * view.blocks_per_px());
            let radius = Value::number(radius.clamp(outline.radii[0], outline.radii[1]));
            vec![Edit::Set(under(path, outline.radius_key), radius)]
        }
        _ => Vec::new(),
    }
}

pub fn show(painter: &Painter, app: &App) {
    let Some((shapes, outlines)) = showing(app) else { return };
    let (ctx, placing) = (painter.ctx(), &app.design.placing);
    for (shape, outline) in outlines.iter().enumerate() {
        let is_chosen = app.design.unfolded == under(&key_path(shapes.key), shape);
        let color = if is_chosen { CHOSEN } else { Color32::WHITE };
        let (pixels, radius_px) =
            (pixels(app, outline), outline.radius / app.camera.view.blocks_per_px());
        line(painter, &pixels, 2.0, color);
        if let Some(centre) = pixels.last() {
            let turn = |step: u8| DVec2::from_angle(f64::from(step) / 72.0 * std::f64::consts::TAU);
            let circle: Vec<_> = (0..=72).map(|step| centre + turn(step) * radius_px).collect();
            line(painter, &circle, 1.2, color);
        }
        for Handle { part, px, .. } in handles(app, shape, outline) {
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
    let Some(px) = app.controls.pointer_px else { return };
    if placing.form.is_some() {
        ctx.set_cursor_icon(egui::CursorIcon::Crosshair);
    } else if placing.grip.or_else(|| handle_at(ctx, app, &outlines, px)).is_some() {
        ctx.set_cursor_icon(egui::CursorIcon::Move);
    }
}
