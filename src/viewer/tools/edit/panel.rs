//! The Edit tool's panel.

use super::{brush::Mode, editor::Editor};
use crate::edit::Edits;
use crate::viewer::messages::{Message, Messages};
use crate::viewer::panels::theme::{WARNING, color};
use crate::viewer::text::{display_name, edit_count};
use crate::viewer::tools::library::show_failure;
use crate::viewer::{library::Library, library::edits::UndoableEdits, scene::Scene};
use egui::{Align, Button, Layout, RichText, Slider, Ui, vec2};

/// Where single plants can be told apart.
const WORKING_ZOOM: f64 = -2.0;

pub fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    scene: &Scene,
    library: &mut Library,
    out: &mut Messages,
) {
    editor.fit_to_world(scene);
    editor.outline(ui.ctx(), scene);
    show_failure(ui, library);
    modes(ui, editor, scene, out);
    if editor.is_near_enough(scene) {
        let help = editor.brush.mode.help();
        let tilts = if scene.source.can_be_tilted() { ", and with Ctrl it tilts" } else { "" };
        ui.label(RichText::new(format!("{help}\nThe right button pans{tilts}.")).weak().small());
    }
    let shows_plants = matches!(editor.brush.mode, Mode::Clear | Mode::Plant | Mode::Sapling);
    if scene.camera.view.zoom > 0.0 && (shows_plants || !editor.is_near_enough(scene)) {
        ui.horizontal(|ui| {
            if ui.button("Zoom in").clicked() {
                out.push(Message::ZoomTo(WORKING_ZOOM));
            }
            ui.label(match editor.is_near_enough(scene) {
                true => RichText::new("Plants are too small to see from here.").weak().small(),
                false => RichText::new("This is too far out to edit.").color(WARNING).small(),
            });
        });
    }
    let brush = &mut editor.brush;
    if brush.mode.has_width() {
        ui.horizontal(|ui| {
            let [narrowest, widest] = brush.mode.widths(scene.camera.view.zoom);
            slider(
                ui,
                "Width",
                Slider::new(&mut brush.width, narrowest..=widest).logarithmic(true).suffix(" m"),
            );
        });
    }
    if brush.mode.sculpts() && brush.mode != Mode::Flatten {
        ui.horizontal(|ui| {
            slider(ui, "Strength", Slider::new(&mut brush.strength, 0.05..=1.0).max_decimals(2))
        });
    }
    palette(ui, editor, scene);
    ui.separator();
    status(ui, editor, library, out);
    unknown_names(ui, editor, scene, &library.edits);
    super::file::show(ui, &mut editor.file, scene, library, out);
}

fn slider(ui: &mut Ui, label: &str, slider: Slider) {
    let label = ui.label(label).rect.width();
    ui.add_space(56.0 - label);
    ui.spacing_mut().slider_width = 190.0;
    ui.add(slider);
}

fn modes(ui: &mut Ui, editor: &Editor, scene: &Scene, out: &mut Messages) {
    for row in Mode::offered(&scene.source.world).chunk_by(|a, b| a.sculpts() == b.sculpts()) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &mode in row {
                if ui
                    .add(Button::new(format!("{mode:?}")).selected(editor.brush.mode == mode))
                    .clicked()
                {
                    out.push(Message::SetBrush(mode));
                }
            }
        });
    }
}

fn palette(ui: &mut Ui, editor: &mut Editor, scene: &Scene) {
    let mut choices = editor.brush.mode.choices(&scene.source.world);
    if editor.brush.mode == Mode::Biome {
        let on_the_map = scene.legend(&scene.source.world.layers()[0]);
        choices.iter_mut().zip(on_the_map).for_each(|(choice, label)| choice.1 = label.color);
    }
    let brush = &mut editor.brush;
    let scroll = egui::ScrollArea::vertical().id_salt(brush.mode as u8).auto_shrink([false, true]);
    scroll.max_height(210.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.spacing_mut().button_padding = vec2(4.0, 2.0);
        let size = vec2((ui.available_width() - 6.0) / 3.0, 24.0);
        for row in choices.chunks(3) {
            ui.horizontal(|ui| {
                for (name, fill) in row {
                    let text = RichText::new(format!("      {}", display_name(name))).small();
                    let entry =
                        Button::selectable(brush.name == *name, text).truncate().right_text("");
                    let entry = ui.add_sized(size, entry);
                    let dot = entry.rect.left_center() + vec2(10.0, 0.0);
                    let swatch = egui::Rect::from_center_size(dot, vec2(11.0, 11.0));
                    ui.painter().rect_filled(swatch, 3.0, color(*fill));
                    if entry.clicked() {
                        brush.name.clone_from(name);
                    }
                }
            });
        }
    });
}

fn status(ui: &mut Ui, editor: &mut Editor, library: &mut Library, out: &mut Messages) {
    let edits = &library.edits;
    let (count, steps) = (edit_count(edits.current.len()), [edits.can_redo(), edits.can_undo()]);
    let (queue, is_drawing) = (&library.queue, edits.is_drawing());
    let is_saving = (queue.is_sending() || is_drawing) && library.failure.is_none();
    let text = match (!queue.holds_work() && !is_drawing, is_saving) {
        _ if edits.is_loading => RichText::new("Reading the edits…").weak(),
        (true, _) if edits.is_unread => RichText::new("Stored edits are not shown").color(WARNING),
        (true, _) if edits.current.is_empty() => RichText::new("No edits").weak(),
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
                editor.undo(library, label == "Redo", out);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.label(text));
    });
    if library.edits.differs_from_file() {
        ui.label(
            RichText::new("Ctrl+S puts them beside the world file, for commands and games.")
                .weak()
                .small(),
        );
    }
}

/// Warns of edits that name a biome or species which the world lacks.
fn unknown_names(ui: &mut Ui, editor: &mut Editor, scene: &Scene, edits: &UndoableEdits) {
    let (world, edits) = (scene.source.world.unedited().clone(), edits.current.clone());
    let (key, unknown) = ((world.clone(), Edits::clone(&edits)), &mut editor.unknown);
    unknown.request(ui.ctx(), key, move || Edits::unknown_names(&edits, &world));
    if let Some(names) = unknown.result().filter(|names| !names.is_empty()) {
        let text =
            format!("This world has no {} now. Those edits wait until it has.", names.join(", "));
        ui.label(RichText::new(text).color(WARNING).small());
    }
}
