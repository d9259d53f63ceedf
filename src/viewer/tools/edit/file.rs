//! The Edit tool's controls for writing the edits to a file, and for reading one.

use crate::edit::Change;
use crate::launch::read_edits;
use crate::viewer::text::{edit_count, typed_path};
use crate::viewer::{file_picker::FilePicker, library::Library, messages::Messages};
use crate::viewer::{panels::theme::WARNING, scene::Scene};
use egui::{Button, Context, RichText, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct EditsFile {
    typed: String,
    picker: FilePicker,
    /// An existing file, which the next press of the button replaces.
    replacing: Option<PathBuf>,
}

impl EditsFile {
    /// Call it on every frame, since the file dialog may outlast the panel.
    pub fn take_picked(&mut self, ctx: &Context) {
        if let Some(picked) = self.picker.picked(ctx) {
            self.typed = picked.path.display().to_string();
        }
    }
}

pub fn show(
    ui: &mut Ui,
    file: &mut EditsFile,
    scene: &Scene,
    library: &mut Library,
    out: &mut Messages,
) {
    ui.separator();
    ui.label(RichText::new("A separate file, for a saved game or the --edits flag").weak().small());
    let name = scene.world_args.path().file_stem().unwrap_or_default().to_string_lossy();
    let usual = format!("{name}-{}.edits.json", scene.source.world.seed());

    let field = TextEdit::singleline(&mut file.typed).hint_text(&usual).margin(vec2(7.0, 4.0));
    ui.add(field.desired_width(f32::INFINITY));
    let path = typed_path(if file.typed.trim().is_empty() { &usual } else { &file.typed });
    let path = std::path::absolute(&path).unwrap_or(path);
    file.replacing.take_if(|asked| *asked != path);
    let is_replacing = file.replacing.is_some();
    if is_replacing {
        ui.label(RichText::new("That file exists.").color(WARNING).small());
    }
    ui.horizontal_wrapped(|ui| {
        let is_ready = !library.edits.is_loading;
        if ui
            .add_enabled(is_ready, Button::new(if is_replacing { "Replace" } else { "Write" }))
            .clicked()
        {
            file.replacing = (!is_replacing && path.exists()).then(|| path.clone());
            if file.replacing.is_none() {
                write(scene, library, out, &path);
            }
        }
        if ui
            .add_enabled(is_ready, Button::new("Read"))
            .on_hover_text("Add a file's edits to these")
            .clicked()
        {
            read(scene, library, out, &path);
        }
        file.picker.button(ui, ("Edits", &["json"]), Some(&path));
    });
}

fn write(scene: &Scene, library: &Library, out: &mut Messages, path: &Path) {
    let (edits, inputs) = (&library.edits.current, scene.world_args.inputs(&scene.source.world));
    out.notify(match inputs.write(path, edits.to_json(&scene.source.world).as_bytes()) {
        Ok(()) => format!("Wrote {} to {}", edit_count(edits.len()), path.display()),
        Err(error) => format!("Not written: {error}"),
    });
}

fn read(scene: &Scene, library: &mut Library, out: &mut Messages, path: &Path) {
    let made = read_edits(&scene.source.world, path).and_then(|edits| {
        library.edits.make(&edits.additions().collect::<Vec<Change>>()).map(|()| edits.len())
    });
    library.end_step();
    out.notify(match made {
        Ok(count) => format!("Read {}. Undo takes them back.", edit_count(count)),
        Err(error) => format!("Not read: {error}"),
    });
}
