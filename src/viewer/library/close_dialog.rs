//! Holds the window open until the store has every write, or the user has dealt with the rest.

use super::{Library, sync::Closing, write_queue::Write};
use crate::edit::Edits;
use crate::export::file::Inputs;
use crate::launch::{Launch, WorldArgs};
use crate::store::worlds::StoredWorld;
use crate::viewer::panels::theme::{ACCENT, WARNING};
use crate::viewer::text::typed_path;
use crate::world::World;
use crate::world::folder::BlankFolder;
use anyhow::Context as _;
use egui::{Button, Context, Id, Key, Modal, RichText, TextEdit, Ui, vec2};
use std::path::{Path, PathBuf};

/// Sends what is left to the store. Returns whether the window may close at once.
pub fn begin(library: &mut Library) -> bool {
    library.end_step();
    library.send_next();

    let folder = std::env::current_dir().unwrap_or_default().display().to_string();
    library.closing = Some(Closing { folder, failure: String::new() });
    !library.queue.holds_work()
}

/// Returns whether the window may now close.
pub fn show(ctx: &Context, library: &mut Library) -> bool {
    let Some(mut closing) = library.closing.take() else { return false };
    if !library.queue.holds_work() {
        return true;
    }
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(vec2(18.0, 16.0));
    let shown = Modal::new(Id::unique("closing")).frame(frame).show(ctx, |ui| {
        ui.set_width((ctx.content_rect().width() - 80.0).clamp(80.0, 460.0));
        ask(ui, library, &mut closing)
    });
    library.closing = shown.inner.then_some(closing);
    if !shown.inner || !library.queue.holds_work() {
        ctx.request_repaint();
    }
    false
}

/// Draws the dialog. Returns false if the user has cancelled closing.
fn ask(ui: &mut Ui, library: &mut Library, closing: &mut Closing) -> bool {
    let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
    let Some(failure) = &library.failure else {
        ui.heading("Saving…");
        return !ui.button("Cancel").clicked() && !is_escaped;
    };
    ui.heading("Some edits or bookmarks are not saved");
    ui.colored_label(WARNING, format!("The cause: {failure}."));
    ui.label(RichText::new("They can be written to files in this folder instead.").weak());
    let field = TextEdit::singleline(&mut closing.folder).desired_width(f32::INFINITY);
    ui.add(field.margin(vec2(7.0, 4.0)));
    if !closing.failure.is_empty() {
        ui.colored_label(WARNING, &closing.failure);
    }
    ui.add_space(6.0);
    let answers = ui.horizontal(|ui| {
        if ui.add(Button::new("Save again").fill(ACCENT)).clicked() {
            library.try_again();
        }
        if ui.button("Write to files").clicked() {
            match write_files(library, &typed_path(&closing.folder)) {
                Ok(_) => library.queue.writes.clear(),
                Err(error) => closing.failure = format!("Not written: {error:#}"),
            }
        }
        if ui.button("Discard").clicked() {
            library.queue.writes.clear();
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
    for write in &library.queue.writes {
        if let Write::AddBookmark(world, name) = &**write {
            let seed = Some(world.seed_text.clone());
            let view = Launch::from(WorldArgs { seed, ..WorldArgs::of(&world.identity.origin) });
            bookmarks += &format!("{name}\n{} {}\n\n", view.to_line(), world.viewport);
        } else if let Some(world) = write.world() {
            worlds.retain(|it| it.identity != world.identity);
            worlds.push(world);
        }
    }
    for (number, stored) in (1..).zip(worlds) {
        let (identity, mut edits) = (&stored.identity, Edits::default());
        match library.shown().is_some_and(|it| it.identity == *identity) {
            true => edits = library.edits.stored_edits(),
            false => library.queue.replay(identity, &mut edits),
        }
        let edits = Edits::default().updated(edits);
        let world = World::load_edited(&stored.definition, &BlankFolder).ok();
        let world = world.with_context(|| format!("cannot read the world {}", identity.origin))?;
        let stem = Path::new(&identity.origin).file_stem().unwrap_or_default().display();
        let path = folder.path().join(format!("{number}-{stem}-{}.edits.json", identity.seed));
        Inputs::new([]).write(&path, edits.to_json(&world.with_seed(identity.seed)).as_bytes())?;
    }
    if !bookmarks.is_empty() {
        Inputs::new([]).write(&folder.path().join("bookmarks.txt"), bookmarks.as_bytes())?;
    }
    Ok(folder.keep())
}
