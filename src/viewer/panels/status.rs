//! The status bar: the scale, and the position and values under the cursor.

use super::theme::{TEXT, card, swatch};
use crate::layer::Encoding;
use crate::math::coords::Block;
use crate::paint::chunk_detail::Details;
use crate::viewer::{readout::Readout, scene::Scene, text::display_name};
use egui::{Align2, Context, FontId, RichText, Sense, Stroke, Ui, vec2};

const LONGEST_BAR: f32 = 110.0;
const ROW_HEIGHT: f32 = 30.0;
/// Under this width the card takes several rows, to keep clear of the minimap.
const ONE_ROW: f32 = 1100.0;

pub fn show(ctx: &Context, readout: &mut Readout, scene: &Scene, details: Option<&Details>) {
    let projection = scene.projection();
    let at = projection.position_at(scene.controls.pointer_px.unwrap_or(scene.camera.middle_px()));
    let (block, view) = (at.block, projection.view_at(at));
    if block.is_in_world() {
        readout.update(ctx, &scene.source, block, view.level());
    }
    let is_wide = ctx.content_rect().width() >= ONE_ROW;
    card(ctx, "status", Align2::LEFT_BOTTOM, 0.0, |ui| {
        ui.horizontal(|ui| {
            ui.set_height(ROW_HEIGHT);
            scale_bar(ui, view.blocks_per_px() * f64::from(ctx.pixels_per_point()));
            ui.separator();
            if is_wide && block.is_in_world() {
                place(ui, scene, block);
                ui.separator();
            }
            ground(ui, readout, scene, details, block);
        });
        if !is_wide && block.is_in_world() {
            place(ui, scene, block);
        }
    });
}

/// The block's coordinates above its chunk's. The width changes in steps, to keep the bar steady.
fn place(ui: &mut Ui, scene: &Scene, block: Block) {
    const NAMES_WIDTH: f32 = 44.0;
    let (chunk, font) = (block.chunk(scene.source.world.chunk_size()), FontId::proportional(13.0));
    let rows = [("block", block.x, block.z), ("chunk", chunk.x, chunk.z)].map(|(name, x, z)| {
        (name, ui.painter().layout_no_wrap(format!("{x}, {z}"), font.clone(), TEXT))
    });
    let width = (rows[0].1.size().x / 48.0).ceil().max(2.0) * 48.0;
    let (area, _) = ui.allocate_exact_size(vec2(NAMES_WIDTH + width, ROW_HEIGHT), Sense::hover());
    for ((name, numbers), corner) in rows.into_iter().zip([area.left_top(), area.left_center()]) {
        let weak = ui.visuals().weak_text_color();
        ui.painter().text(corner, Align2::LEFT_TOP, name, font.clone(), weak);
        ui.painter().galley(corner + vec2(NAMES_WIDTH, 0.0), numbers, TEXT);
    }
}

fn ground(ui: &mut Ui, readout: &Readout, scene: &Scene, details: Option<&Details>, block: Block) {
    if !block.is_in_world() {
        ui.label(RichText::new("beyond the edge of the world").weak());
        return;
    }
    for (layer, sampled) in &readout.values {
        let in_chunk = details.and_then(|details| details.id_at(layer, block));
        let value = in_chunk.map_or(*sampled, f64::from);
        if !layer.holds_biomes() {
            ui.label(RichText::new(display_name(layer.name)).weak());
        }
        if layer.encoding != Encoding::Id {
            let decimals = if matches!(layer.unit, "m" | "degrees") { 1 } else { 3 };
            ui.label(format!("{value:.decimals$} {}", layer.unit).trim_end());
        } else if let Some(label) = scene.legend(layer).iter().find(|it| f64::from(it.id) == value)
        {
            swatch(ui, label.color);
            ui.label(display_name(&label.name));
        }
    }
    if readout.is_approximate && !readout.values.is_empty() {
        ui.label(RichText::new("(approximate)").weak().small());
    }
}

fn scale_bar(ui: &mut Ui, metres_per_point: f64) {
    let max = metres_per_point * f64::from(LONGEST_BAR);
    let power = 10_f64.powf(max.log10().floor());
    let metres = [5.0, 2.0]
        .into_iter()
        .map(|step| step * power)
        .find(|metres| *metres <= max)
        .unwrap_or(power);
    let text = match metres {
        1e9.. => format!("{:.0} million km", metres / 1e9),
        1e3.. => format!("{:.0} km", metres / 1e3),
        _ => format!("{metres} m"),
    };
    let (area, _) = ui.allocate_exact_size(vec2(LONGEST_BAR, 24.0), Sense::hover());
    let left = area.left_bottom() - vec2(0.0, 2.0);
    let right = left + vec2((metres / metres_per_point) as f32, 0.0);
    let corners = vec![left - vec2(0.0, 6.0), left, right, right - vec2(0.0, 6.0)];
    ui.painter().line(corners, Stroke::new(1.5, TEXT));
    let font = FontId::proportional(12.0);
    ui.painter().text(left + vec2(6.0, -4.0), Align2::LEFT_BOTTOM, text, font, TEXT);
}
