//! A caption beside the cursor that names the marker, animal or plant under it.

use super::performance::RenderReport;
use super::theme::{TEXT, color};
use crate::kind::style::Effect;
use crate::paint::landscape::stands::passes_through;
use crate::viewer::{controls::to_point, scene::Scene, text::display_name};
use egui::{Align2, Context, FontId, Id, LayerId, Order, Pos2, Rect, Vec2, vec2};
use glam::DVec2;

const MARGIN: Vec2 = vec2(10.0, 7.0);
const SWATCH: f32 = 12.0;
const GAP: f32 = 8.0;
/// From the cursor to the caption's nearest corner, on each axis.
const OFFSET: f32 = 14.0;
/// In a tilted view, nothing further off is named. It is in metres.
const FURTHEST: f64 = 150.0;

struct Caption<'a> {
    color: Option<[u8; 3]>,
    name: &'a str,
    note: String,
}

/// Call it after every panel, since it keeps clear of them.
pub fn show(ctx: &Context, scene: &Scene, rendered: &RenderReport) {
    let details = rendered.details;
    let Some(pointer_px) = scene.controls.pointer_px else { return };
    let marker = details.and_then(|details| details.markers.at(pointer_px)).map(|it| Caption {
        color: None,
        name: it.name,
        note: format!("at {}, {}", it.at.x, it.at.z),
    });
    let Some(caption) = marker.or_else(|| living(ctx, scene, rendered, pointer_px)) else { return };
    let painter = ctx.layer_painter(LayerId::new(Order::Background, Id::unique("hovered")));
    let style = ctx.global_style();
    let name = painter.layout_no_wrap(display_name(caption.name), FontId::proportional(14.0), TEXT);
    let weak = style.visuals.weak_text_color();
    let note = painter.layout_no_wrap(caption.note, FontId::proportional(12.0), weak);
    let indent = caption.color.map_or(0.0, |_| SWATCH + GAP);
    let size = name.size() + vec2(indent + GAP + note.size().x, 0.0) + 2.0 * MARGIN;
    let Some(area) = free_place(ctx, to_point(ctx, pointer_px), size) else { return };

    painter.add(egui::Frame::popup(&style).inner_margin(0).paint(area.shrink(1.0)));
    let left = area.left_center() + vec2(MARGIN.x, 0.0);
    if let Some(fill) = caption.color {
        let square = Align2::LEFT_CENTER.anchor_size(left, Vec2::splat(SWATCH));
        painter.rect_filled(square, 3.0, color(fill));
    }
    for (x, text) in [(indent + name.size().x + GAP, note), (indent, name)] {
        painter.galley(left + vec2(x, -text.size().y / 2.0), text, TEXT);
    }
}

/// The first corner of the cursor at which a caption is in the window and clear of every panel.
fn free_place(ctx: &Context, cursor: Pos2, size: Vec2) -> Option<Rect> {
    let panels: Vec<Rect> = ctx.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let layers = layers.filter(|layer| layer.order != Order::Background);
        layers.filter_map(|layer| memory.area_rect(layer.id)).collect()
    });
    let corners = [Align2::LEFT_TOP, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM];
    let places = corners.map(|corner| corner.anchor_size(cursor - OFFSET * corner.to_sign(), size));
    places.into_iter().find(|place| {
        ctx.content_rect().contains_rect(*place) && !panels.iter().any(|it| it.intersects(*place))
    })
}

/// The species and the size of the animal or plant under a pixel of the map from above.
fn from_above(
    ctx: &Context,
    scene: &Scene,
    rendered: &RenderReport,
    px: DVec2,
) -> Option<(u16, [f64; 3])> {
    let view = &scene.camera.view;
    let (at, metres_per_point) =
        (view.position_at(px), view.blocks_per_px() * f64::from(ctx.pixels_per_point()));
    let animal = scene
        .explorer
        .as_ref()
        .and_then(|explorer| explorer.animal_at(at, 11.0 * metres_per_point));
    let shows_plants = scene.look().has(Effect::Plants) && view.zoom <= -1.0;
    let plant = || rendered.details.filter(|_| shows_plants)?.plant_at(at, 3.0 * metres_per_point);
    animal.map(|it| (it.species, it.size)).or_else(|| plant().map(|it| (it.species, it.size)))
}

/// The same in a tilted view.
fn in_landscape(scene: &Scene, rendered: &RenderReport, px: DVec2) -> Option<(u16, [f64; 3])> {
    let (projection, land) = (scene.projection(), &scene.camera.land);
    let (lens, reach) = (
        projection.lens()?,
        projection.cast(px).map_or(FURTHEST, |it| FURTHEST.min(it.length() + 2.0)),
    );
    let animal = scene.explorer.iter().flat_map(|it| it.population.animals()).find(|it| {
        let foot = lens.local(it.position, land.height_at(it.position).unwrap_or(0.0));
        foot.length() < reach && passes_through(lens.ray(px), foot, it.size)
    });
    animal.map(|it| (it.species, it.size)).or_else(|| {
        rendered
            .landscape
            .filter(|_| scene.look().has(Effect::Plants))?
            .stands
            .plant_at(lens, px, reach)
    })
}

fn living<'a>(
    ctx: &Context,
    scene: &'a Scene,
    rendered: &RenderReport,
    px: DVec2,
) -> Option<Caption<'a>> {
    let (index, [width, height, _]) = match scene.camera.tilt.is_flat() {
        true => from_above(ctx, scene, rendered, px)?,
        false => in_landscape(scene, rendered, px).filter(|_| !scene.controls.is_dragging())?,
    };
    let species = scene.source.world.species().get(usize::from(index))?;
    let across = if species.is_animal() { "long" } else { "wide" };
    let note = format!("{width:.1} m {across}, {height:.1} m tall");
    Some(Caption { color: Some(species.color), name: &species.name, note })
}
