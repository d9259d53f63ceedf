//! The export rectangle: dragging it out on the map, and drawing the tiles that it is split into.

use super::choices::Choices;
use crate::export::content::Content;
use crate::export::plan::Plan;
use crate::math::{coords::Block, position::Position};
use crate::perspective::projection::Projection;
use crate::viewer::controls::{is_on_map, to_point, to_px};
use crate::viewer::{
    map_labels::{line, tag},
    panels::theme::CARD,
    scene::Scene,
    text::length,
};
use egui::{
    Color32, Context, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Stroke, StrokeKind,
    vec2,
};
use glam::DVec2;

/// In points.
const GRIP_RADIUS: f32 = 11.0;
const SMALLEST_DRAG: f32 = 4.0;
/// Finer splits show only their outline.
const SMALLEST_TILE: f32 = 6.0;
const SMALLEST_NAMED_TILE: f32 = 96.0;
const FILES: Color32 = Color32::from_rgb(255, 214, 92);

#[derive(Default)]
pub struct Pointer {
    /// Whether a drag draws. If `None`, it does while there is no rectangle.
    pub wants_to_draw: Option<bool>,
    /// The corner that stays while another is dragged, and where the drag began.
    anchor: Option<(Block, Pos2)>,
}

impl Pointer {
    /// Whether a drag draws a rectangle, instead of moving the map.
    pub fn is_armed(&self, choices: &Choices) -> bool {
        self.wants_to_draw.unwrap_or(choices.is_blank())
    }

    pub fn dismiss(&mut self) -> bool {
        self.anchor.take().is_some() | self.wants_to_draw.take_if(|wants| *wants).is_some()
    }
}

/// The block whose top-left corner is nearest to a pixel.
fn corner_at(view: &Projection, px: DVec2) -> Block {
    view.position_at(px).moved(0.5, 0.5).block
}

pub fn take_the_view(pointer: &mut Pointer, choices: &mut Choices, view: &Projection) {
    let from_above = Projection::flat(&view.view);
    let [one, other] =
        [DVec2::ZERO, view.view.size_px.as_dvec2()].map(|px| corner_at(&from_above, px));
    choices.select(one, other);
    *pointer = Pointer::default();
}

/// Clockwise from the top left.
fn corners(choices: &Choices) -> Option<[Block; 4]> {
    let (Block { x, z }, [width, height]) = choices.area().ok()?;
    let [right, bottom] = [(x, width), (z, height)].map(|(start, blocks)| {
        start.saturating_add_unsigned(blocks).min(crate::math::coords::WORLD_LIMIT + 1)
    });
    Some([(x, z), (right, z), (right, bottom), (x, bottom)].map(|(x, z)| Block::new(x, z)))
}

/// Far points are drawn just off the screen, since they would not fit a float.
fn on_screen(ctx: &Context, view: &Projection, px: DVec2) -> Pos2 {
    to_point(ctx, px.clamp(DVec2::splat(-200.0), view.view.size_px.as_dvec2() + 200.0))
}

fn point_of(ctx: &Context, view: &Projection, corner: Block) -> Pos2 {
    on_screen(ctx, view, view.px_of(Position::corner(corner)))
}

/// Draws or resizes the rectangle. Returns whether it takes the pointer from the map.
pub fn follow_pointer(
    ctx: &Context,
    pointer: &mut Pointer,
    choices: &mut Choices,
    view: &Projection,
) -> bool {
    let opposite = |choices: &Choices, pos: Pos2| {
        let corners = corners(choices)?;
        let is_near =
            |index: &usize| point_of(ctx, view, corners[*index]).distance(pos) < GRIP_RADIUS;
        (0..4).find(is_near).map(|index| corners[(index + 2) % 4])
    };
    let mut is_captured = pointer.anchor.is_some();
    for event in ctx.input(|input| input.events.clone()) {
        match (event, pointer.anchor) {
            (
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers },
                _,
            ) => {
                let draws = pointer.is_armed(choices) || modifiers.shift;
                let anchor = if draws {
                    Some(corner_at(view, to_px(ctx, pos)))
                } else {
                    opposite(choices, pos)
                };
                let is_on_map = is_on_map(ctx, pos)
                    && !egui::Popup::is_any_open(ctx)
                    && view.ground_at(to_px(ctx, pos)).is_some();
                pointer.anchor =
                    anchor.filter(|_| pressed && is_on_map).map(|anchor| (anchor, pos));
                is_captured |= pointer.anchor.is_some();
            }
            (Event::PointerMoved(pos), Some((anchor, began)))
                if pos.distance(began) >= SMALLEST_DRAG
                    && view.ground_at(to_px(ctx, pos)).is_some() =>
            {
                choices.select(anchor, corner_at(view, to_px(ctx, pos)));
                pointer.wants_to_draw = None;
            }
            (Event::WindowFocused(false), _) => pointer.anchor = None,
            _ => {}
        }
    }
    let (hovered, has_shift) =
        ctx.input(|input| (input.pointer.hover_pos(), input.modifiers.shift));
    let would_draw =
        |pos: Pos2| has_shift || pointer.is_armed(choices) || opposite(choices, pos).is_some();
    if pointer.anchor.is_some() || hovered.is_some_and(|pos| is_on_map(ctx, pos) && would_draw(pos))
    {
        ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
    is_captured
}

pub fn draw(
    ctx: &Context,
    pointer: &Pointer,
    choices: &Choices,
    scene: &Scene,
    plan: Option<&Plan>,
) {
    let view = &scene.projection();
    let Some(corners) = corners(choices) else { return };
    let points = corners.map(|corner| point_of(ctx, view, corner));
    let chosen = Rect::from_two_pos(points[0], points[2]);
    for painter in scene.painters(ctx) {
        if view.lens().is_some() {
            line(
                &painter,
                &view.line_px(&[0, 1, 2, 3, 0].map(|it| Position::corner(corners[it]))),
                1.5,
                Color32::WHITE,
            );
        } else {
            dim_around(&painter, plan.map_or(chosen, |plan| draw_files(&painter, view, plan)));
            outline(&painter, chosen, 1.5, Color32::WHITE);
        }
        for point in points {
            painter.circle(point, 5.0, Color32::WHITE, Stroke::new(1.5, CARD));
        }
        if pointer.anchor.is_some() {
            let [width, height] =
                choices.area().unwrap_or_default().1.map(|blocks| length(blocks as f64));
            let at = ctx.pointer_latest_pos().unwrap_or(points[2]);
            tag(&painter, at, format!("{width} × {height}"));
        }
    }
}

/// Draws the tiles, and gives all that they cover.
fn draw_files(painter: &Painter, view: &Projection, plan: &Plan) -> Rect {
    let (ctx, area) = (painter.ctx(), plan.grid.area);
    let corner_px =
        view.px_of(Position::corner(Block::new(area.x << area.level, area.z << area.level)));
    let sample_px = (f64::from(area.level) - view.view.zoom).exp2();
    let point = |samples: [u32; 2]| {
        on_screen(ctx, view, corner_px + DVec2::from(samples.map(f64::from)) * sample_px)
    };
    let whole = Rect::from_two_pos(point([0, 0]), point([area.width, area.height]));
    let ([columns, rows], step) = (plan.grid.count(), plan.grid.step);
    let tile_points = (f64::from(step) * sample_px) as f32 / ctx.pixels_per_point();
    for stroke in [Stroke::new(3.0, Color32::from_black_alpha(70)), Stroke::new(1.0, FILES)] {
        for index in (1..columns.max(rows)).filter(|_| tile_points >= SMALLEST_TILE) {
            let at = point([index * step; 2]);
            if index < columns {
                painter.vline(at.x, whole.y_range(), stroke);
            }
            if index < rows {
                painter.hline(whole.x_range(), at.y, stroke);
            }
        }
    }
    outline(painter, whole, 2.0, FILES);
    if tile_points >= SMALLEST_NAMED_TILE
        && plan.grid.tiles() > 1
        && !matches!(plan.content, Content::WebMap(_))
    {
        for (place, _) in plan.grid.regions() {
            let at = point(place.map(|index| index * step));
            if painter.clip_rect().contains(at) {
                let [x, y] = plan.index_of(place);
                tag(painter, at + vec2(0.0, 36.0), format!("{x}, {y}"));
            }
        }
    }
    whole
}

/// A line with a dark edge, which shows on any ground.
fn outline(painter: &Painter, area: Rect, width: f32, color: Color32) {
    for stroke in
        [Stroke::new(width + 2.0, Color32::from_black_alpha(120)), Stroke::new(width, color)]
    {
        painter.rect_stroke(area, 0.0, stroke, StrokeKind::Middle);
    }
}

fn dim_around(painter: &Painter, kept: Rect) {
    let all = painter.ctx().content_rect().union(kept);
    let beside = all.with_min_y(kept.top()).with_max_y(kept.bottom());
    // A mesh has no soft edges, which would show where these meet.
    let mut mesh = egui::Mesh::default();
    for part in [
        all.with_max_y(kept.top()),
        all.with_min_y(kept.bottom()),
        beside.with_max_x(kept.left()),
        beside.with_min_x(kept.right()),
    ] {
        mesh.add_colored_rect(part, Color32::from_black_alpha(80));
    }
    painter.add(mesh);
}
