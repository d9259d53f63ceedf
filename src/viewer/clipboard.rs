//! Copies the view as a command line, including its effects and unsaved design changes.

use super::design::document::{Document, Opened};
use super::scene::Scene;
use crate::launch::{WorldArgs, without_flag};
use crate::schema::edit::{KeyPath, under};
use crate::schema::{node::Node, toml_writer::inline};
use crate::world::World;
use egui::Context;

/// Returns the notice to show.
pub fn copy_view(
    ctx: &Context,
    scene: &Scene,
    document: &Document,
    has_unsaved_edits: bool,
) -> String {
    let (mut launch, mut left_out) = (scene.launch(document), Vec::new());
    if document.is_edited() {
        match with_changes(&launch.world_args, document) {
            Some(world_args) => launch.world_args = world_args,
            None => left_out.push("the unsaved design changes"),
        }
    }
    left_out.extend(has_unsaved_edits.then_some("your unsaved strokes"));
    left_out.extend(scene.look().highlight.map(|_| "the highlight"));
    let words = [launch.to_line()].into_iter().chain(without_flag(scene.chosen.effects));
    ctx.copy_text(Vec::from_iter(words).join(" "));
    match left_out.is_empty() {
        true => "Copied the view. Paste it here or into a terminal.".into(),
        false => format!("Copied the view. It cannot hold {}.", left_out.join(", or ")),
    }
}

/// The arguments plus `--set` overrides that reproduce the document, if that is possible.
fn with_changes(world_args: &WorldArgs, document: &Document) -> Option<WorldArgs> {
    let file = world_args.reopen(&document.folder).ok()?;
    let saved = Opened::of(&world_args.clone().into(), file.clone()).ok()?.document.draft.tree;
    let (mut changed, edited) = (world_args.clone(), &document.draft.tree);
    for path in differences(&saved, edited, &[]) {
        let keys = Vec::from_iter(path.iter().map(|key| toml_edit::Key::new(key).to_string()));
        changed.overrides.push(format!("{}={}", keys.join("."), inline(&edited.at(&path).value)));
    }
    let (copied, wanted) = (
        changed.load_from(&file).ok()?,
        World::load_edited(document.text(), &document.folder).ok()?,
    );
    differences(copied.tree(), wanted.tree(), &[]).is_empty().then_some(changed)
}

/// The deepest paths that turn `old` into `new` when they are set. An override cannot remove a key
/// or change a list's length, so such a table or list is set whole.
fn differences(old: &Node, new: &Node, path: &[String]) -> Vec<KeyPath> {
    let names = old.names();
    if !names.is_empty() && names.iter().all(|name| !new.named(name).is_missing()) {
        // A copied view has its own `--seed`.
        let entries = new.entries().iter().filter(|it| !path.is_empty() || it.0 != "seed");
        entries.flat_map(|(key, it)| differences(old.named(key), it, &under(path, key))).collect()
    } else if !old.items().is_empty() && old.items().len() == new.items().len() {
        let pairs = old.items().iter().zip(new.items()).enumerate();
        pairs.flat_map(|(index, (old, new))| differences(old, new, &under(path, index))).collect()
    } else if inline(&old.value).to_string() == inline(&new.value).to_string() {
        Vec::new()
    } else {
        vec![path.to_vec()]
    }
}
