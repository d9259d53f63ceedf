//! Draws the prompts about saving, replacing and recovering a world file.

use super::inputs::select_all;
use super::prompt::{Files, Prompt};
use crate::export::file::file_name;
use crate::launch::Launch;
use crate::viewer::file_picker::{FilePicker, Filter};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::panels::theme::{ACCENT, WARNING};
use crate::viewer::text::typed_path;
use egui::{Button, Context, Id, Key, Modal, RichText, TextEdit, Ui, vec2};
use std::path::Path;

pub const WORLD_FILES: Filter = ("World files", &["toml"]);

/// `path` is the open world's.
pub fn show(ctx: &Context, files: &mut Files, path: &Path, out: &mut Messages) {
    out.0.extend(files.picker.picked(ctx).map(Message::WorldFilePicked));
    let Some(mut prompt) = files.prompt.take() else { return };
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(vec2(18.0, 16.0));
    let shown = Modal::new(Id::unique("prompt")).frame(frame).show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 80.0).clamp(80.0, 460.0));
        ask(ui, &mut files.picker, path, &mut prompt)
    });
    match shown.inner {
        Some(button) => out.push(Message::Answer(prompt, button)),
        None => files.prompt = Some(prompt),
    }
}

/// Draws a prompt, and returns the index of the button that was pressed.
fn ask(ui: &mut Ui, picker: &mut FilePicker, path: &Path, prompt: &mut Prompt) -> Option<usize> {
    let name = file_name(path);
    let (title, text, buttons): (_, String, &[&str]) = match prompt {
        Prompt::Unsaved(_) => (
            format!("Save your changes to {name}?"),
            "They will be lost if you do not.".into(),
            &["Save", "Discard", "Cancel"],
        ),
        Prompt::Name { .. } => (
            "Save the world as".into(),
            "A text file that the viewer, the command line and your game can all open.".into(),
            &["Save file", "Cancel"],
        ),
        Prompt::Replace(path, _) => (
            format!("Replace {}?", file_name(path)),
            format!("{} holds something that this window has not loaded.", path.display()),
            &["Replace", "Another name", "Cancel"],
        ),
        Prompt::Conflict => (
            format!("{name} has changed on disk"),
            "You have unsaved changes here too. If you load the file, Undo brings yours back."
                .into(),
            &["Load the file", "Keep my changes"],
        ),
        Prompt::Recover(unsaved) => (
            "Restore your unsaved changes?".into(),
            format!(
                "A window ended before it had saved its changes to {}.",
                file_name(Launch::from_line(&unsaved.view).unwrap_or_default().world_args.path())
            ),
            &["Restore", "Discard"],
        ),
    };
    ui.heading(title);
    ui.label(RichText::new(text).weak());
    let mut answer = None;
    if let Prompt::Name { typed, failure, .. } = prompt {
        answer = path_field(ui, typed);
        if !failure.is_empty() {
            ui.colored_label(WARNING, &*failure);
        }
    }
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        for (index, label) in buttons.iter().enumerate() {
            let button = Button::new(*label);
            if ui.add(if index == 0 { button.fill(ACCENT) } else { button }).clicked() {
                answer = Some(index);
            }
        }
        if let Prompt::Name { typed, .. } = prompt {
            picker.button(ui, WORLD_FILES, Some(&typed_path(typed)));
        }
    });
    answer
}

/// The field for a path. It keeps the focus, and opens with its text selected.
fn path_field(ui: &mut Ui, typed: &mut String) -> Option<usize> {
    let id = Id::unique("save as");
    let had_focus = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let edit = TextEdit::singleline(typed).id(id).desired_width(f32::INFINITY);
    let state = edit.margin(vec2(7.0, 4.0)).show(ui).state;
    let answer =
        ui.input(|it| [Key::Enter, Key::Escape].iter().position(|key| it.key_pressed(*key)));
    if !had_focus {
        select_all(ui, id, state, typed);
    }
    if answer.is_none() && !ui.memory(|memory| memory.has_focus(id)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    answer
}
