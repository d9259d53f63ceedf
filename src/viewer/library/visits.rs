//! Notices when the world on screen changes, and records that in the store.

use super::write_queue::{RETRY, Write};
use super::{Library, store_worker::StoreWorker, sync::Shown};
use crate::edit::Change;
use crate::schema::parse::decode;
use crate::store::worlds::StoredWorld;
use crate::viewer::{design::designer::Designer, scene::Scene, tools::thumbnail::Thumbnail};
use egui::{Context, Event};
use std::time::Duration;

const POLL: Duration = Duration::from_millis(30);

/// Runs at the end of every frame.
pub fn follow(ctx: &Context, library: &mut Library, scene: &Scene, design: &Designer) {
    let (world, path) = (scene.source.world.unedited().clone(), scene.world_args.path());
    let is_same = |it: &Shown| {
        it.path == path
            && it.stored.identity.seed == world.seed()
            && it.world.kind() == world.kind()
    };
    if library.was_opened || !library.shown.as_ref().is_some_and(is_same) {
        begin(library, scene, design, false);
    }
    library.edits.rebase(design.document.edits_for(world.seed()));
    if is_valid(design) {
        library.edits.follow(design.document.renames());
    }
    keep_saving(ctx, library);

    let (is_tuned, is_at_rest) = (is_tuned(scene, design), !scene.camera.is_moving());
    let (viewport, definition) =
        (scene.viewport().flags(), valid_definition(library, scene, design));
    let centre = scene.camera.view.centre.clamped_to_world().block;
    let Some(shown) = library.shown.as_mut().filter(|_| library.worker.is_some()) else { return };
    shown.stored.viewport = viewport;
    let is_held = ctx.input(|input| input.pointer.any_down());
    if let Some(definition) = definition.filter(|_| !is_held) {
        (shown.stored.definition, shown.world, shown.has_thumbnail) = (definition, world, false);
        shown.stored.is_tuned = is_tuned;
        // Loading compares the file with the stored definition, so it goes first.
        if !is_tuned {
            library.reload_edits();
        }
        library.record(None);
    } else if !shown.has_thumbnail && is_at_rest {
        let (world, level) = (shown.world.clone(), shown.world.looks().opening_level + 2);
        let paint = move || Thumbnail::of(&world, centre, level).to_png();
        shown.has_thumbnail = library.thumbnail.request(ctx, shown.world.clone(), paint);
        if let Some((_, png)) = shown.has_thumbnail.then(|| library.thumbnail.take()).flatten() {
            library.record(png);
        }
    }
    // The user may have come from another window that shares the store.
    if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
        library.history.is_current = false;
        library.reload_edits();
    }
    if !library.worker.as_ref().is_none_or(StoreWorker::is_idle) {
        ctx.request_repaint_after(POLL);
    }
}

/// Saves a stroke while it is drawn, and tries again what has failed.
fn keep_saving(ctx: &Context, library: &mut Library) {
    if library.queue.writes.is_empty() {
        library.save_stroke();
    } else {
        if library.queue.is_due() {
            library.send_next();
        }
        ctx.request_repaint_after(RETRY);
    }
}

/// Whether the document is valid and the map shows its world.
fn is_valid(design: &Designer) -> bool {
    design.is_built() && design.problems.is_empty()
}

fn is_tuned(scene: &Scene, design: &Designer) -> bool {
    design.document.is_edited() || !scene.world_args.overrides.is_empty()
}

/// The document's text, if it is valid and the map's world has changed since it was stored.
fn valid_definition(library: &Library, scene: &Scene, design: &Designer) -> Option<String> {
    let is_new =
        library.shown.as_ref().is_some_and(|it| it.world != *scene.source.world.unedited());
    (is_new && is_valid(design)).then(|| design.document.definition())
}

/// Records that the world on screen was saved with its edits and renames, perhaps under another name.
pub fn note_save(library: &mut Library, scene: &Scene, design: &Designer) {
    library.end_step();
    let in_the_file = library.edits.unsaved().into_iter().map(|it| Change { mark: None, ..it });
    let in_the_file: Vec<Change> = in_the_file.chain(library.edits.repeats.drain(..)).collect();
    begin(library, scene, design, true);
    if let Some(saved) = design.document.edits_for(scene.source.world.seed()) {
        library.edits.saved = saved.clone();
    }
    if let Some(stored) = library.shown().filter(|_| !in_the_file.is_empty()).cloned() {
        library.queue_write(Write::Edits(stored, in_the_file));
    }
}

/// Switches the library to the world on screen.
fn begin(library: &mut Library, scene: &Scene, design: &Designer, is_saved: bool) {
    let (world, path) = (scene.source.world.unedited().clone(), scene.world_args.path().to_owned());
    let is_replaced =
        library.shown.as_ref().is_some_and(|it| it.path == path && it.world.kind() != world.kind());
    let earlier = library.shown.as_ref().filter(|it| it.path == path && !is_saved && !is_replaced);
    // An invalid document is never stored, so a new seed takes the last valid definition.
    let definition = valid_definition(library, scene, design)
        .or(earlier.map(|it| it.stored.definition.clone()))
        .unwrap_or_else(|| match is_valid(design) {
            true => design.document.definition(),
            false => decode(&design.document.on_disk).unwrap_or_default(),
        });
    let (identity, viewport) = (scene.world_args.identity(&world), scene.viewport().flags());
    let stored = StoredWorld {
        identity,
        seed_text: scene.seed_text(&design.document),
        definition,
        is_tuned: is_tuned(scene, design),
        viewport,
    };
    let was_opened = std::mem::take(&mut library.was_opened);
    let replaces_tuning = !is_saved && (was_opened || !design.document.is_edited());

    library.end_step();
    if !is_replaced {
        library.record(None);
    }
    let left =
        library.shown.replace(Shown { stored: stored.clone(), path, world, has_thumbnail: false });
    match left.map(|it| it.stored) {
        Some(left) if is_saved && left.identity.seed == stored.identity.seed => {
            let renames = library.edits.take_renames();
            library.queue_write(Write::Save { from: left.identity, to: stored.clone(), renames });
        }
        Some(left) if left.is_same_world(&stored) => library.reload_edits(),
        _ => {
            library.edits.begin(
                design.document.edits_for(stored.identity.seed).cloned().unwrap_or_default(),
            );
            library.reload_edits();
        }
    }
    if replaces_tuning {
        library.run_job(move |store| store.keep_tuning(&stored), |_, _, _| {});
    }
    library.record(None);
}
