//! The legend: each biome or label with its share, or a numeric layer's colour scale.

use super::theme::{GAP, TEXT, card, color};
use crate::layer::scale::{Scale, landmark, palette};
use crate::layer::{Encoding, Layer, color::opaque};
use crate::paint::source::Source;
use crate::viewer::messages::{Message, Messages};
use crate::viewer::text::{display_name, percent};
use crate::viewer::{biome_shares::Shares, scene::Scene};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Context, FontId, Mesh, Rect, RichText, Sense, Ui, vec2};
use std::ops::Range;

pub const WIDTH: f32 = 176.0;

/// `room` is the stretch of the window's right edge that is free.
pub fn show(
    ctx: &Context,
    counted: &mut Shares,
    scene: &Scene,
    room: Range<f32>,
    out: &mut Messages,
) {
    card(ctx, "legend", Align2::RIGHT_TOP, room.start, |ui| {
        ui.set_width(WIDTH);
        if scene.source.layer.encoding == Encoding::Id {
            let height = (room.end - room.start - 2.0 * GAP - 20.0).max(0.0);
            ui.set_max_height(height);
            egui::ScrollArea::vertical()
                .max_height(height)
                .show(ui, |ui| labels(ui, counted, scene, out));
        } else {
            scale(ui, &scene.source.layer);
        }
    });
}

fn labels(ui: &mut Ui, counted: &mut Shares, scene: &Scene, out: &mut Messages) {
    let Source { world, layer } = scene.source.clone();
    counted.update(ui.ctx(), &world, &layer);
    let caption = RichText::new(counted.caption(&world, &layer)).weak().size(11.0);
    let shares =
        Vec::from_iter(world.legend(&layer).iter().map(|it| counted.of(&world, &layer, &it.name)));
    if !caption.is_empty() {
        let layout = egui::Layout::right_to_left(egui::Align::Min);
        ui.allocate_ui_with_layout(vec2(WIDTH - 5.0, 13.0), layout, |ui| ui.label(caption));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (label, share) in scene.legend(&layer).into_iter().zip(shares) {
        let (row, response) = ui.allocate_exact_size(vec2(WIDTH, 23.0), Sense::click());
        let (painter, is_highlighted) = (ui.painter(), scene.look().highlight == Some(label.id));
        if is_highlighted || response.hovered() {
            let fill = ui.style().interact_selectable(&response, is_highlighted).weak_bg_fill;
            painter.rect_filled(row, 5.0, fill);
        }
        let inside = row.shrink2(vec2(5.0, 0.0));
        let swatch =
            Rect::from_center_size(inside.left_center() + vec2(7.0, 0.0), vec2(14.0, 14.0));
        painter.rect_filled(swatch, 4.0, color(label.color));
        let font = FontId::proportional(14.0);
        let mut name = LayoutJob::simple_singleline(display_name(&label.name), font, TEXT);
        name.wrap = TextWrapping::truncate_at_width(inside.width() - 58.0);
        let name = painter.layout_job(name);
        painter.galley(inside.left_center() + vec2(22.0, -name.size().y / 2.0), name, TEXT);
        let share = share.map(|it| percent(it.into())).unwrap_or_default();
        let ink = if is_highlighted { TEXT } else { ui.visuals().weak_text_color() };
        painter.text(
            inside.right_center(),
            Align2::RIGHT_CENTER,
            share,
            FontId::proportional(12.0),
            ink,
        );
        let tip = format!("{} (id {}). Click to highlight it.", label.name, label.id);
        if response.on_hover_text(tip).clicked() {
            out.push(Message::SetHighlight((!is_highlighted).then_some((layer.name, label.id))));
        }
    }
}

fn scale(ui: &mut Ui, layer: &Layer) {
    ui.horizontal(|ui| {
        ui.label(display_name(layer.name));
        ui.label(RichText::new(layer.unit).weak().small());
    });
    let (area, _) = ui.allocate_exact_size(vec2(WIDTH, 32.0), Sense::hover());
    let mut ramp = Mesh::default();
    for (index, [red, green, blue, _]) in (0_u32..).zip(palette(layer).0.map(opaque)) {
        let top = area.min + vec2(WIDTH * index as f32 / 255.0, 0.0);
        ramp.colored_vertex(top, color([red, green, blue]));
        ramp.colored_vertex(top + vec2(0.0, 13.0), color([red, green, blue]));
        if let Some(before) = (2 * index).checked_sub(2) {
            ramp.add_triangle(before, before + 1, before + 2);
            ramp.add_triangle(before + 1, before + 2, before + 3);
        }
    }
    ui.painter().add(ramp);
    let [low, high] = layer.range;
    let middle = landmark(layer);
    let middle_at = Scale::of(layer).entry((middle / layer.scale()) as i32) as f32 / 255.0;
    for (anchor, share, value) in [
        (Align2::LEFT_BOTTOM, 0.0, low),
        (Align2::CENTER_BOTTOM, middle_at, middle),
        (Align2::RIGHT_BOTTOM, 1.0, high),
    ] {
        let steps = if value.abs() < 100.0 { 100.0 } else { 1.0 };
        let text = ((value * steps).round() / steps).to_string();
        let at = area.left_bottom() + vec2(WIDTH * share, 0.0);
        let weak = ui.visuals().weak_text_color();
        ui.painter().text(at, anchor, text, FontId::proportional(12.0), weak);
    }
}
