//! The questions about files, and the system's file dialog where there is one.

use super::files::{self, Question, Then};
use super::inputs::select_all;
use crate::viewer::app::App;
use crate::viewer::browser::Picked;
use crate::viewer::launch::Launch;
use crate::viewer::panels::theme::{ACCENT, WARNING};
use crate::viewer::panels::typed_path;
use egui::{Button, Context, Id, Key, Modal, RichText, TextEdit, Ui, vec2};
use std::path::Path;

/// Offers the system's dialog beside a typed path. With a path, it asks where to save.
pub fn browse_button(ui: &mut Ui, app: &mut App, save_as: Option<&Path>) {
    app.design.files.browser.button(ui, ("World files", &["toml"]), save_as);
}

fn follow_browser(ctx: &Context, app: &mut App) {
    let files = &mut app.design.files;
    let Some(Picked { path, is_for_saving }) = files.browser.picked(ctx) else { return };
    if !is_for_saving {
        app.fields.dismiss();
        app.open_world(path);
    } else if let Some(Question::Name { then, .. }) = files.question.take() {
        // The system's dialog has asked about replacing, unless an extension is yet to come.
        let save = if path.extension().is_some() { files::save_to } else { files::save_as };
        save(app, path, then);
    }
}

pub fn show(ctx: &Context, app: &mut App) {
    follow_browser(ctx, app);
    let Some(mut question) = app.design.files.question.take() else { return };
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(vec2(18.0, 16.0));
    let shown = Modal::new(Id::unique("question")).frame(frame).show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 80.0).clamp(80.0, 460.0));
        ask(ui, app, &mut question)
    });
    match shown.inner {
        Some(answer) => {
            act(app, question, answer);
            ctx.request_repaint();
        }
        None => app.design.files.question = Some(question),
    }
}

/// The index of the button that was pressed.
fn ask(ui: &mut Ui, app: &mut App, question: &mut Question) -> Option<usize> {
    let name = file_name(app.recipe.path());
    let (title, text, buttons): (_, String, &[&str]) = match question {
        Question::Unsaved(_) => (
            format!("Save your changes to {name}?"),
            "They will be lost if you do not.".into(),
            &["Save", "Discard", "Cancel"],
        ),
        Question::Name { .. } => (
            "Save the world as".into(),
            "A text file that the viewer, the command line and your game can all open.".into(),
            &["Save file", "Cancel"],
        ),
        Question::Replace(path, _) => (
            format!("Replace {}?", file_name(path)),
            format!("{} holds something that this window has not loaded.", path.display()),
            &["Replace", "Another name", "Cancel"],
        ),
        Question::Conflict => (
            format!("{name} has changed on disk"),
            "You have unsaved changes here too. If you load the file, Undo brings yours back."
                .into(),
            &["Load the file", "Keep my changes"],
        ),
        Question::Recover(unsaved) => (
            "Restore your unsaved changes?".into(),
            format!(
                "A window ended before it had saved its changes to {}.",
                file_name(Launch::from_line(&unsaved.view).unwrap_or_default().recipe.path())
            ),
            &["Restore", "Discard"],
        ),
    };
    ui.heading(title);
    ui.label(RichText::new(text).weak());
    let mut answer = None;
    if let Question::Name { typed, trouble, .. } = question {
        answer = path_field(ui, typed);
        if !trouble.is_empty() {
            ui.colored_label(WARNING, &*trouble);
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
        if let Question::Name { typed, .. } = question {
            browse_button(ui, app, Some(&typed_path(typed)));
        }
    });
    answer
}

/// It keeps the focus, and opens with all its text selected, so that typing replaces that.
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

fn act(app: &mut App, question: Question, answer: usize) {
    match (question, answer) {
        (Question::Unsaved(then), 0) => files::save(app, then),
        (Question::Unsaved(then), 1) => files::proceed(app, then),
        (Question::Name { typed, then, .. }, 0) if typed.trim().is_empty() => {
            files::ask_for_name(app, then);
        }
        (Question::Name { typed, then, .. }, 0) => files::save_as(app, typed_path(&typed), then),
        (Question::Replace(path, then), 0) => files::save_to(app, path, then),
        (Question::Replace(_, then), 1) => files::ask_for_name(app, then),
        (Question::Conflict, 0) => files::reload(app),
        (Question::Recover(unsaved), 0) => files::recover(app, &unsaved),
        _ => files::proceed(app, Then::Stay),
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
