//! The inspector: a card with a clicked block's values, and the rule that chose its biome.

use super::inspector_task::{BlockInfo, Probe};
use super::rule_text::{passed_over, reason};
use super::{diagram, rule_text::singular};
use crate::edit::Aspect;
use crate::layer::{Encoding, Layer};
use crate::math::{coords::Block, position::Position};
use crate::schema::edit::{KeyPath, key_path, under};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::panels::theme::{CARD, GAP, scrolling, swatch};
use crate::viewer::text::{display_name, with_unit};
use crate::viewer::{actions::Switch, controls::to_point, scene::Scene};
use egui::{Align, Align2, Color32, Context, Id, LayerId, Layout, RichText, Stroke, Ui, vec2};

const WIDTH: f32 = 290.0;
/// Of the rules that lost by their `when` alone, this many before the winner are named.
const MAX_PASSED_OVER: usize = 3;
const TITLE_AND_MARGINS: f32 = 54.0;

pub fn show(ctx: &Context, pinned: &mut Option<Probe>, scene: &Scene, out: &mut Messages) {
    let Some(mut pin) = pinned.take() else { return };
    let (screen, block) = (ctx.content_rect(), pin.block);
    let point = to_point(ctx, scene.projection().px_of(Position::centre(block)));
    let mut is_closed = !scene.is_on(Switch::Panels);
    if screen.contains(point) && !is_closed {
        pin.update(ctx, &scene.source.world, 0, true);
        let edge = Stroke::new(2.0, CARD);
        ctx.layer_painter(LayerId::background()).circle(point, 5.0, Color32::WHITE, edge);
        let is_left = point.x + WIDTH + 250.0 > screen.right() && point.x > WIDTH + 50.0;
        let (pivot, gap) =
            if is_left { (Align2::RIGHT_CENTER, -16.0) } else { (Align2::LEFT_CENTER, 16.0) };
        let area = egui::Area::new(Id::unique("inspector")).order(egui::Order::Foreground);
        let area = area.pivot(pivot).fixed_pos(point + vec2(gap, 0.0));
        // Where it can, it keeps clear of the toolbar and the status.
        let room = screen.shrink2(vec2(GAP, if screen.height() >= 640.0 { 68.0 } else { GAP }));
        area.constrain_to(room).show(ctx, |ui| {
            egui::Frame::popup(ui.style()).inner_margin(vec2(12.0, 10.0)).show(ui, |ui| {
                ui.set_width(WIDTH);
                let layout = Layout::right_to_left(Align::Center);
                ui.allocate_ui_with_layout(vec2(WIDTH, 20.0), layout, |ui| {
                    is_closed = ui.add(egui::Button::new("×").frame(false)).clicked();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let title = RichText::new(format!("Block {}, {}", block.x, block.z));
                        ui.add(egui::Label::new(title.weak().small()).truncate());
                    });
                });
                let Some(info) = pin.info() else {
                    return drop(ui.label("Reading the block…"));
                };
                let scroll = scrolling(room.height() - TITLE_AND_MARGINS);
                if let Some(path) = scroll.show(ui, |ui| contents(ui, scene, block, info)).inner {
                    out.push(Message::Reveal(path));
                }
            });
        });
    }
    *pinned = (!is_closed).then_some(pin);
}

/// Returns the part of the file that the user wants to edit.
fn contents(ui: &mut Ui, scene: &Scene, block: Block, info: &BlockInfo) -> Option<KeyPath> {
    let (world, cause) = (&info.world, &info.cause);
    let name_of = |layer: &Layer, id: u8| {
        let label = world.legend(layer).into_iter().find(|label| label.id == id);
        label.map_or(id.to_string(), |label| display_name(&label.name))
    };
    let biome = world.biome(info.values[0].1 as u8)?;
    ui.horizontal(|ui| {
        let labels = scene.legend(&scene.source.world.layers()[0]);
        swatch(ui, labels.iter().find(|it| it.id == biome.id).map_or(biome.color, |it| it.color));
        ui.add(egui::Label::new(RichText::new(display_name(&biome.name)).heading()).truncate());
    });
    // Paint and images lie over what the rules choose.
    let rules =
        if cause.biome == biome.id { String::new() } else { "Drawn by hand over: ".to_owned() };
    ui.label(rules + &reason(info, cause, info.is_only_nearest));
    for cause in info.passed_over.iter().rev().take(MAX_PASSED_OVER).rev() {
        ui.label(RichText::new(passed_over(info, cause)).weak().small());
    }
    if let Some((layer, id)) = &info.in_chunk {
        let note =
            format!("In the finished chunk, the {} here is {}.", layer.name, name_of(layer, *id));
        ui.label(RichText::new(note).weak().small());
    }
    for (layer, _) in &info.values {
        if let Some(id) = Aspect::painting(layer).and_then(|it| world.painted(it, block)) {
            let note = format!("An edit makes the {} here {}.", layer.name, name_of(layer, id));
            ui.label(RichText::new(note).weak().small());
        }
    }
    for (kind, outcome) in &info.places {
        let note = match outcome {
            Ok(Block { x, z }) => format!("This square's {} is at {x}, {z}.", display_name(kind)),
            Err(why) => format!("This square has no {}: {why}.", display_name(kind)),
        };
        ui.label(RichText::new(note).weak().small());
    }
    egui::Grid::new("values").min_row_height(16.0).spacing([16.0, 1.0]).show(ui, |ui| {
        for (layer, value) in &info.values[1..] {
            ui.label(RichText::new(display_name(layer.name)).weak().size(13.0));
            let text = match layer.encoding {
                Encoding::Id => name_of(layer, *value as u8),
                Encoding::Fixed => with_unit(*value, layer.unit),
            };
            ui.label(RichText::new(text).size(13.0));
            ui.end_row();
        }
    });
    let mut wanted = diagram::show(ui, scene, info, 150.0);
    ui.horizontal(|ui| {
        let biome = under(&key_path("biomes"), &biome.name);
        for path in [&cause.path, &biome] {
            let noun = if path.len() > 1 { singular(&path[0]) } else { &path[0] };
            if ui.button(format!("Edit the {noun}")).clicked() {
                wanted = Some(path.clone());
            }
        }
    });
    wanted
}
