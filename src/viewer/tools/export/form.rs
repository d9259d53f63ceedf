//! The Export tool's form.

use super::choices::{Choices, PURPOSES, extension, has_range, tile_sides};
use super::selection::{self, Pointer};
use crate::export::file::file_name;
use crate::export::request::Format;
use crate::math::coords::MAX_LEVEL;
use crate::viewer::text::{display_name, length};
use crate::viewer::{file_picker::FilePicker, scene::Scene};
use egui::{Button, ComboBox, Grid, Label, RichText, TextEdit, Ui, vec2};

const FIELD_WIDTH: f32 = 270.0;

pub fn show(
    ui: &mut Ui,
    choices: &mut Choices,
    pointer: &mut Pointer,
    picker: &mut FilePicker,
    scene: &Scene,
) {
    Grid::new("export").num_columns(2).min_col_width(62.0).spacing([8.0, 6.0]).show(ui, |ui| {
        area_rows(ui, choices, pointer, scene);
        content_rows(ui, choices, scene);
        file_rows(ui, choices, picker, scene);
    });
}

fn row<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.label(RichText::new(label).weak());
    let inner = ui.horizontal(contents).inner;
    ui.end_row();
    inner
}

fn field(ui: &mut Ui, text: &mut String, hint: &str) {
    let edit = TextEdit::singleline(text).hint_text(hint).margin(vec2(7.0, 4.0));
    ui.add_sized([FIELD_WIDTH, 24.0], edit);
}

/// A row with a menu, which gives the option that was clicked in this frame.
fn menu<T>(
    ui: &mut Ui,
    label: &str,
    shown: String,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let mut picked = None;
    row(ui, label, |ui| {
        let menu = ComboBox::from_id_salt(label).selected_text(&shown).width(FIELD_WIDTH);
        menu.height(330.0).show_ui(ui, |ui| {
            for (option, text) in options {
                if ui.selectable_label(text == shown, text).clicked() {
                    picked = Some(option);
                }
            }
        });
    });
    picked
}

fn area_rows(ui: &mut Ui, choices: &mut Choices, pointer: &mut Pointer, scene: &Scene) {
    row(ui, "Area", |ui| {
        let is_armed = pointer.is_armed(choices);
        let draw = ui.add(Button::new("Draw on the map").selected(is_armed));
        if draw.on_hover_text("Or drag with Shift at any time. Drag a corner to resize.").clicked()
        {
            pointer.wants_to_draw = Some(!is_armed);
        }
        if ui.button("Take the view").clicked() {
            selection::take_the_view(pointer, choices, &scene.projection());
        }
    });

    row(ui, "Corner", |ui| field(ui, &mut choices.corner, "x, z of the top left"));
    row(ui, "Size", |ui| field(ui, &mut choices.size, "width x height in metres"));
}

fn content_rows(ui: &mut Ui, choices: &mut Choices, scene: &Scene) {
    let world = &scene.source.world;
    let offered = || PURPOSES.iter().filter(|it| !it.0.contents(world).is_empty());
    let shown = offered().find(|it| it.0 == choices.purpose(world)).map_or("", |it| it.1);
    if let Some(purpose) = menu(ui, "For", shown.into(), offered().map(|it| (it.0, it.1.into()))) {
        (choices.purpose, choices.layer) = (Some(purpose), "");
    }
    let (purpose, content) = (choices.purpose(world), choices.content(world));
    let layers = purpose.contents(world).into_iter().map(|it| (it.name(), display_name(it.name())));
    choices.layer =
        menu(ui, "Layer", display_name(content.name()), layers).unwrap_or(choices.layer);

    if !content.is_of_blocks() {
        let fitting = Choices { level: None, ..choices.clone() }.level(world);
        let text = |level: Option<u8>| {
            let metres = length(f64::from(level.unwrap_or(fitting)).exp2()).replace(".0 ", " ");
            format!("{}: {metres} a sample", level.map_or("Automatic".into(), |it| it.to_string()))
        };
        let levels = [None].into_iter().chain((0..=MAX_LEVEL).map(Some)).map(|it| (it, text(it)));
        choices.level = menu(ui, "Level", text(choices.level), levels).unwrap_or(choices.level);
    }
    let sides = tile_sides(purpose.target());
    if !sides.is_empty() {
        let unsplit = if purpose.target().is_some() { "Automatic" } else { "All in one file" };
        let text =
            |side: Option<u32>| side.map_or(unsplit.into(), |side| format!("{side} × {side}"));
        let options =
            [None].into_iter().chain(sides.iter().copied().map(Some)).map(|it| (it, text(it)));
        let shown = text(choices.tile.filter(|side| sides.contains(side)));
        choices.tile = menu(ui, "Tiles", shown, options).unwrap_or(choices.tile);
    }
}

fn file_rows(ui: &mut Ui, choices: &mut Choices, picker: &mut FilePicker, scene: &Scene) {
    let (world, path) = (&scene.source.world, choices.path(scene));

    let (target, content) = (choices.purpose(world).target(), choices.content(world));
    let (formats, format) = (content.formats(target), Format::of(&path));
    if has_range(&content, target, &path) {
        let text = |fits: bool| {
            String::from(if fits {
                "This area's, for finer steps"
            } else {
                "The world's, so all exports match"
            })
        };
        let fits = &mut choices.fits_range;
        *fits =
            menu(ui, "Range", text(*fits), [false, true].map(|it| (it, text(it)))).unwrap_or(*fits);
    }
    if formats.len() > 1 {
        row(ui, "Format", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for option in formats {
                let extension = extension(*option, target);
                if ui.selectable_label(format == Some(*option), format!(".{extension}")).clicked() {
                    choices.path = path.with_extension(extension).display().to_string();
                }
            }
        });
    }
    let label = if content.is_folder() { "Folder" } else { "File" };
    let full = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
    row(ui, label, |ui| field(ui, &mut choices.path, &file_name(&path)));
    row(ui, "", |ui| {
        ui.set_max_width(FIELD_WIDTH);
        ui.horizontal_wrapped(|ui| {
            let extension = path.extension().and_then(|it| it.to_str()).unwrap_or("*");
            picker.button(ui, ("Exports", &[extension]), Some(&full));
            ui.add(Label::new(RichText::new(full.display().to_string()).weak().small()).wrap());
        });
    });
    if let Some(picked) = picker.picked(ui.ctx()) {
        choices.path = picked.path.display().to_string();
    }
}
