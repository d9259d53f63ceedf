//! Writing the edits to a file for a game, and reading one.

use super::count_of;
use crate::edit::Change;
use crate::export::file::Inputs;
use crate::viewer::app::App;
use crate::viewer::browser::Browser;
use crate::viewer::launch::read_edits;
use crate::viewer::library::ledger;
use crate::viewer::panels::{theme::WARNING, typed_path};
use egui::{Button, Context, RichText, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Exchange {
    typed: String,
    browser: Browser,
    /// A file that is there already, and that the next press replaces.
    replacing: Option<PathBuf>,
}

pub fn show(ui: &mut Ui, app: &mut App) {
    ui.separator();
    ui.label(RichText::new("A file for your game, or for the --edits flag").weak().small());
    let name = app.recipe.path().file_stem().unwrap_or_default().to_string_lossy();
    let usual = format!("{name}-{}.edits.json", app.source.world.seed());
    let exchange = &mut app.tools.editor.file;
    let field = TextEdit::singleline(&mut exchange.typed).hint_text(&usual).margin(vec2(7.0, 4.0));
    ui.add(field.desired_width(f32::INFINITY));
    let path = typed_path(if exchange.typed.trim().is_empty() { &usual } else { &exchange.typed });
    let path = std::path::absolute(&path).unwrap_or(path);
    exchange.replacing.take_if(|asked| *asked != path);
    let is_replacing = exchange.replacing.is_some();
    if is_replacing {
        ui.label(RichText::new("That file exists.").color(WARNING).small());
    }
    ui.horizontal_wrapped(|ui| {
        let is_ready = !app.library.ledger.is_loading;
        if ui
            .add_enabled(is_ready, Button::new(if is_replacing { "Replace" } else { "Write" }))
            .clicked()
        {
            app.tools.editor.file.replacing =
                (!is_replacing && path.exists()).then(|| path.clone());
            if app.tools.editor.file.replacing.is_none() {
                write(app, &path);
            }
        }
        if ui
            .add_enabled(is_ready, Button::new("Read"))
            .on_hover_text("Add a file's edits to these")
            .clicked()
        {
            read(app, &path);
        }
        app.tools.editor.file.browser.button(ui, ("Edits", &["json"]), Some(&path));
    });
}

pub fn follow(ctx: &Context, app: &mut App) {
    let exchange = &mut app.tools.editor.file;
    if let Some(picked) = exchange.browser.picked(ctx) {
        exchange.typed = picked.path.display().to_string();
    }
}

fn write(app: &mut App, path: &Path) {
    let (edits, inputs) = (&app.library.ledger.edits, Inputs::new(app.recipe.file()));
    app.fields.tell(match inputs.write(path, edits.to_json(&app.source.world).as_bytes()) {
        Ok(()) => format!("Wrote {} to {}", count_of(edits.len()), path.display()),
        Err(error) => format!("Not written: {error}"),
    });
}

fn read(app: &mut App, path: &Path) {
    let made = read_edits(&app.source.world, path).and_then(|edits| {
        app.library.ledger.make(&edits.changes(true).collect::<Vec<Change>>()).map(|()| edits.len())
    });
    ledger::end_step(&mut app.library);
    app.fields.tell(match made {
        Ok(count) => format!("Read {}. Undo takes them back.", count_of(count)),
        Err(error) => format!("Not read: {error}"),
    });
}
