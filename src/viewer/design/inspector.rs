//! The card of a clicked block: its values, and the part of the file that chose its biome.

use super::entries::{conditions, singular};
use super::{diagram, panel::capitalised, probe::Finding};
use crate::edit::Aspect;
use crate::kind::reasons::Cause;
use crate::layer::{Encoding, Layer};
use crate::math::{coords::Block, position::Position};
use crate::schema::edit::{KeyPath, key_path, under};
use crate::viewer::actions::Switch;
use crate::viewer::panels::theme::{CARD, GAP, scrolling, spoken, swatch};
use crate::viewer::{app::App, controls::to_point};
use egui::{Align, Align2, Color32, Context, Id, LayerId, Layout, RichText, Stroke, Ui, vec2};

const WIDTH: f32 = 290.0;
const TITLE_AND_MARGINS: f32 = 54.0;

pub fn show(ctx: &Context, app: &mut App) {
    let Some(mut pin) = app.design.pin.take() else { return };
    let (screen, block) = (ctx.content_rect(), pin.block);
    let point = to_point(ctx, app.camera.view.px_of(Position::centre(block)));
    let mut is_closed = !app.is_on(Switch::Panels);
    if screen.contains(point) && !is_closed {
        pin.update(ctx, &app.source.world, 0, true);
        ctx.layer_painter(LayerId::background()).circle(
            point,
            5.0,
            Color32::WHITE,
            Stroke::new(2.0, CARD),
        );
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
                ui.allocate_ui_with_layout(
                    vec2(WIDTH, 20.0),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        is_closed = ui.add(egui::Button::new("×").frame(false)).clicked();
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            let title = RichText::new(format!("Block {}, {}", block.x, block.z));
                            ui.add(egui::Label::new(title.weak().small()).truncate());
                        });
                    },
                );
                let Some(finding) = pin.finding() else {
                    return drop(ui.label("Reading the block…"));
                };
                let scroll = scrolling(room.height() - TITLE_AND_MARGINS);
                if let Some(path) = scroll.show(ui, |ui| contents(ui, app, block, finding)).inner {
                    app.design.reveal(&path);
                }
            });
        });
    }
    app.design.pin = (!is_closed).then_some(pin);
}

/// Gives the part of the file that the user wants to edit.
fn contents(ui: &mut Ui, app: &App, block: Block, finding: &Finding) -> Option<KeyPath> {
    let (world, cause) = (&finding.world, &finding.cause);
    let name_of = |layer: &Layer, id: u8| {
        let label = world.legend(layer).into_iter().find(|label| label.id == id);
        label.map_or(id.to_string(), |label| spoken(&label.name))
    };
    let biome = world.biome(finding.values[0].1 as u8)?;
    ui.horizontal(|ui| {
        let labels = app.legend(&app.source.world.layers()[0]);
        swatch(ui, labels.iter().find(|it| it.id == biome.id).map_or(biome.color, |it| it.color));
        ui.add(egui::Label::new(RichText::new(spoken(&biome.name)).heading()).truncate());
    });
    ui.label(reason(finding, cause, finding.is_only_nearest));
    if let Some((layer, id)) = &finding.in_chunk {
        let note =
            format!("In the finished chunk, the {} here is {}.", layer.name, name_of(layer, *id));
        ui.label(RichText::new(note).weak().small());
    }
    for (layer, _) in &finding.values {
        let edits = &app.library.ledger.edits;
        if let Some(id) = Aspect::painting(layer).and_then(|it| edits.id_at(world, block, it)) {
            let note = format!("An edit makes the {} here {}.", layer.name, name_of(layer, id));
            ui.label(RichText::new(note).weak().small());
        }
    }
    egui::Grid::new("values").min_row_height(16.0).spacing([16.0, 1.0]).show(ui, |ui| {
        for (layer, value) in &finding.values[1..] {
            ui.label(RichText::new(spoken(layer.name)).weak().size(13.0));
            let text = match layer.encoding {
                Encoding::Id => name_of(layer, *value as u8),
                Encoding::Fixed => with_unit(*value, layer.unit),
            };
            ui.label(RichText::new(text).size(13.0));
            ui.end_row();
        }
    });
    let mut wanted = diagram::show(ui, app, finding, 150.0);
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

/// A cause in words, counted from 1.
pub fn reason(finding: &Finding, cause: &Cause, is_only_nearest: bool) -> String {
    let (path, node) = (&cause.path, finding.world.tree().at(&cause.path));
    let number = |depth: usize| path[depth].parse::<usize>().map_or(0, |index| index + 1);
    let title = match path.len() {
        1 => return format!("The {} put it here, over what the climate gives", path[0]),
        2 => format!("{} {}", capitalised(singular(&path[0])), number(1)),
        4 => return format!("Band {}, {} {}", number(1), singular(&path[2]), number(3)),
        _ => return format!("Band {}, row {}, column {}", number(1), number(3), number(4)),
    };
    let note = if is_only_nearest { " is the nearest, as none matches" } else { "" };
    format!("{title}{note}: {}", conditions(node, false, finding.includes_above))
}

pub fn with_unit(value: f64, unit: &str) -> String {
    match unit {
        "m" => format!("{value:.1} m"),
        "degrees" => format!("{value:.1}°"),
        _ => format!("{value:.3} {unit}").trim_end().to_owned(),
    }
}
