//! The window closes once the store has everything, or the user has said what becomes of the rest.

use super::outbox::{self, Write};
use super::{Library, ledger};
use crate::edit::Edits;
use crate::store::worlds::StoredWorld;
use crate::viewer::app::App;
use crate::viewer::design::disk;
use crate::viewer::launch::{Launch, Recipe};
use crate::viewer::panels::theme::{ACCENT, WARNING};
use crate::viewer::panels::typed_path;
use crate::world::World;
use anyhow::Context as _;
use egui::{Button, Context, Id, Key, Modal, RichText, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

pub struct Closing {
    /// Where to write what the store does not take, and why the last try failed.
    pub folder: String,
    trouble: String,
}

pub fn begin(app: &mut App) {
    let library = &mut app.library;
    ledger::end_step(library);
    outbox::send(library);
    app.design.files.may_close = !library.outbox.holds_work();
    let folder = std::env::current_dir().unwrap_or_default().display().to_string();
    library.closing = Some(Closing { folder, trouble: String::new() });
}

pub(super) fn show(ctx: &Context, app: &mut App) {
    let library = &mut app.library;
    let Some(mut closing) = library.closing.take() else { return };
    if !library.outbox.holds_work() {
        app.design.files.may_close = true;
        return;
    }
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(vec2(18.0, 16.0));
    let shown = Modal::new(Id::unique("closing")).frame(frame).show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 80.0).clamp(80.0, 460.0));
        ask(ui, library, &mut closing)
    });
    library.closing = shown.inner.then_some(closing);
    if !shown.inner || !library.outbox.holds_work() {
        ctx.request_repaint();
    }
}

/// Says whether the window is still to close.
fn ask(ui: &mut Ui, library: &mut Library, closing: &mut Closing) -> bool {
    let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
    let Some(trouble) = &library.trouble else {
        ui.heading("Saving…");
        return !ui.button("Cancel").clicked() && !is_escaped;
    };
    ui.heading("Some edits or bookmarks are not saved");
    ui.colored_label(WARNING, format!("The cause: {trouble}."));
    ui.label(RichText::new("They can be written to files in this folder instead.").weak());
    let field = TextEdit::singleline(&mut closing.folder).desired_width(f32::INFINITY);
    ui.add(field.margin(vec2(7.0, 4.0)));
    if !closing.trouble.is_empty() {
        ui.colored_label(WARNING, &closing.trouble);
    }
    ui.add_space(6.0);
    let answers = ui.horizontal(|ui| {
        if ui.add(Button::new("Save again").fill(ACCENT)).clicked() {
            library.try_again();
        }
        if ui.button("Write to files").clicked() {
            match write_files(library, &typed_path(&closing.folder)) {
                Ok(_) => library.outbox.writes.clear(),
                Err(error) => closing.trouble = format!("Not written: {error:#}"),
            }
        }
        if ui.button("Discard").clicked() {
            library.outbox.writes.clear();
        }
        !ui.button("Cancel").clicked()
    });
    answers.inner && !is_escaped
}

/// Writes what is not in the store to a new folder within `parent`, and gives that: an edits file
/// for each world, and the bookmarks as copied views.
pub fn write_files(library: &Library, parent: &Path) -> anyhow::Result<PathBuf> {
    let folder = tempfile::Builder::new().prefix("vastmap-unsaved-").tempdir_in(parent)?;
    let (mut worlds, mut bookmarks) = (Vec::<&StoredWorld>::new(), String::new());
    for write in &library.outbox.writes {
        if let Write::AddBookmark(world, name) = &**write {
            let seed = Some(world.seed_text.clone());
            let view = Launch::from(Recipe { seed, ..Recipe::of(&world.identity.origin) });
            bookmarks += &format!("{name}\n{} {}\n\n", view.to_line(), world.sight);
        } else if let Some(world) = write.world() {
            worlds.retain(|it| it.identity != world.identity);
            worlds.push(world);
        }
    }
    for (number, stored) in (1..).zip(worlds) {
        let (identity, mut edits) = (&stored.identity, Edits::default());
        match library.shown().is_some_and(|it| it.identity == *identity) {
            true => edits = library.ledger.stored_edits(),
            false => library.outbox.replay(identity, &mut edits),
        }
        let world = World::from_toml(&stored.definition)
            .with_context(|| format!("cannot read the world {}", identity.origin))?;
        let stem = Path::new(&identity.origin).file_stem().unwrap_or_default().display();
        let path = folder.path().join(format!("{number}-{stem}-{}.edits.json", identity.seed));
        disk::write(&path, edits.to_json(&world.with_seed(identity.seed)).as_bytes())?;
    }
    if !bookmarks.is_empty() {
        disk::write(&folder.path().join("bookmarks.txt"), bookmarks.as_bytes())?;
    }
    Ok(folder.keep())
}
