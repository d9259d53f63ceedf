//! The Edit tool's panel.

use super::brush::{Mode, WIDEST};
use crate::edit::Edits;
use crate::viewer::app::App;
use crate::viewer::panels::theme::{WARNING, color, spoken};
use crate::viewer::tools::shelf;
use egui::{Align, Button, Layout, RichText, Slider, Ui, vec2};

/// Where single plants can be told apart.
const WORKING_ZOOM: f64 = -2.0;

pub fn show(ui: &mut Ui, app: &mut App) {
    super::fit_to_world(app);
    super::outline(ui.ctx(), app);
    shelf::trouble(ui, app);
    modes(ui, app);
    if super::is_near_enough(app) {
        let help = app.tools.editor.brush.mode.help();
        ui.label(RichText::new(format!("{help}\nThe right button pans.")).weak().small());
    }
    if app.camera.view.zoom > 0.0 {
        ui.horizontal(|ui| {
            if ui.button("Zoom in").clicked() {
                app.camera.fly_to(app.camera.view.centre.block, WORKING_ZOOM);
            }
            ui.label(match super::is_near_enough(app) {
                true => RichText::new("Plants are too small to see from here.").weak().small(),
                false => RichText::new("This is too far out to edit.").color(WARNING).small(),
            });
        });
    }
    let brush = &mut app.tools.editor.brush;
    if brush.mode.has_width() {
        ui.horizontal(|ui| {
            ui.label("Width");
            ui.spacing_mut().slider_width = 220.0;
            ui.add(Slider::new(&mut brush.width, 1..=WIDEST).logarithmic(true).suffix(" m"));
        });
    }
    palette(ui, app);
    ui.separator();
    status(ui, app);
    super::file::show(ui, app);
}

fn modes(ui: &mut Ui, app: &mut App) {
    let world = app.source.world.clone();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for mode in Mode::offered(&world) {
            let button =
                Button::new(format!("{mode:?}")).selected(app.tools.editor.brush.mode == mode);
            if let (true, Ok(layer)) = (ui.add(button).clicked(), world.layer(mode.layer(&world))) {
                (app.tools.editor.brush.mode, app.source.layer) = (mode, layer.clone());
            }
        }
    });
}

fn palette(ui: &mut Ui, app: &mut App) {
    let mut choices = app.tools.editor.brush.mode.choices(&app.source.world);
    if app.tools.editor.brush.mode == Mode::Biome {
        let on_the_map = app.legend(&app.source.world.layers()[0]);
        choices.iter_mut().zip(on_the_map).for_each(|(choice, label)| choice.1 = label.color);
    }
    let brush = &mut app.tools.editor.brush;
    let scroll = egui::ScrollArea::vertical().id_salt(brush.mode as u8).auto_shrink([false, true]);
    scroll.max_height(210.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.spacing_mut().button_padding = vec2(4.0, 2.0);
        let size = vec2((ui.available_width() - 6.0) / 3.0, 24.0);
        for row in choices.chunks(3) {
            ui.horizontal(|ui| {
                for (name, fill) in row {
                    let text = RichText::new(format!("      {}", spoken(name))).small();
                    let entry =
                        Button::selectable(brush.name == *name, text).truncate().right_text("");
                    let entry = ui.add_sized(size, entry);
                    let dot = entry.rect.left_center() + vec2(10.0, 0.0);
                    ui.painter().rect_filled(
                        egui::Rect::from_center_size(dot, vec2(11.0, 11.0)),
                        3.0,
                        color(*fill),
                    );
                    if entry.clicked() {
                        brush.name.clone_from(name);
                    }
                }
            });
        }
    });
}

fn status(ui: &mut Ui, app: &mut App) {
    let ledger = &app.library.ledger;
    let (count, steps) = (count_of(ledger.edits.len()), [ledger.can_redo(), ledger.can_undo()]);
    let (outbox, is_drawing) = (&app.library.outbox, ledger.is_drawing());
    let is_saving = (outbox.is_sending() || is_drawing) && app.library.trouble.is_none();
    let text = match (!outbox.holds_work() && !is_drawing, is_saving) {
        _ if ledger.is_loading => RichText::new("Reading the edits…").weak(),
        (true, _) if ledger.is_unread => RichText::new("Stored edits are not shown").color(WARNING),
        (true, _) if ledger.edits.is_empty() => RichText::new("No edits").weak(),
        (true, _) => RichText::new(format!("{count}, saved")).weak(),
        (false, true) => RichText::new(format!("{count}, saving…")).weak(),
        (false, false) => RichText::new(format!("{count}, not saved")).color(WARNING),
    };
    let size = vec2(ui.available_width(), 24.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        for ((label, keys), is_enabled) in
            [("Redo", "Ctrl+Shift+Z"), ("Undo", "Ctrl+Z")].into_iter().zip(steps)
        {
            if ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(keys).clicked() {
                super::undo(app, label == "Redo");
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(text));
    });
    dormant(ui, app);
}

/// Names what tuning has taken from under some edits.
fn dormant(ui: &mut Ui, app: &mut App) {
    let (world, edits) = (app.source.world.clone(), app.library.ledger.edits.clone());
    let (question, unknown) =
        ((world.clone(), Edits::clone(&edits)), &mut app.tools.editor.unknown);
    unknown.want(ui.ctx(), question, move || Edits::unknown_names(&edits, &world));
    if let Some(names) = unknown.answer().filter(|names| !names.is_empty()) {
        let text =
            format!("This world has no {} now. Those edits wait until it has.", names.join(", "));
        ui.label(RichText::new(text).color(WARNING).small());
    }
}

pub fn count_of(edits: usize) -> String {
    format!("{} edit{}", indicatif::HumanCount(edits as u64), if edits == 1 { "" } else { "s" })
}
