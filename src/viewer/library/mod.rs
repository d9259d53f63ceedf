//! Keeps the store in step with the world on screen.

pub mod closing;
pub mod history;
mod keeper;
pub mod ledger;
pub mod outbox;

use super::app::App;
use super::latest::Latest;
use super::tools::thumbnail::Thumbnail;
use crate::schema::text::decode;
use crate::store::renames::Renames;
use crate::store::worlds::StoredWorld;
use crate::store::{Store, StoreError};
use crate::world::World;
use closing::Closing;
use egui::{Context, Event};
use history::History;
use keeper::Keeper;
use ledger::Ledger;
use outbox::{Outbox, Write};
use std::path::PathBuf;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Library {
    pub history: History,
    pub ledger: Ledger,
    pub outbox: Outbox,
    /// The window is to close once the outbox is empty.
    pub closing: Option<Closing>,
    /// Why the store last failed, until it is tried again.
    pub trouble: Option<StoreError>,
    /// Without one, nothing is stored.
    keeper: Option<Keeper>,
    shown: Option<Shown>,
    /// A world has just been opened, even if it is the one that was shown.
    pub(super) is_opening: bool,
    thumbnail: Latest<World, Option<Vec<u8>>>,
}

struct Shown {
    stored: StoredWorld,
    /// What its identity was worked out from.
    path: PathBuf,
    /// What its definition gives.
    world: World,
    has_thumbnail: bool,
}

impl Library {
    pub fn keep_in(&mut self, folder: Result<PathBuf, StoreError>) {
        (self.keeper, self.shown) = (Some(Keeper::new(folder)), None);
        outbox::send(self);
    }

    /// The world on screen, with the view of the last frame.
    pub fn shown(&self) -> Option<&StoredWorld> {
        self.shown.as_ref().map(|shown| &shown.stored)
    }

    #[cfg(feature = "internals")]
    pub fn is_idle(&self) -> bool {
        self.keeper.as_ref().is_none_or(Keeper::is_idle) && self.thumbnail.is_idle()
    }

    /// `then` gets nothing if the store failed, which the user is told.
    fn ask<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
        then: impl FnOnce(&mut App, Option<T>) + Send + 'static,
    ) {
        let Some(keeper) = &mut self.keeper else { return };
        keeper.ask(work, |app, outcome| {
            let value = outcome.map_err(|error| report(app, error)).ok();
            then(app, value);
        });
    }

    fn record(&mut self, thumbnail: Option<Vec<u8>>) {
        // A save sets aside the world that it replaces, whose definition must last until then.
        if let Some(stored) = self.shown().filter(|_| !self.outbox.holds_a_save()).cloned() {
            self.ask(
                move |store| store.visit(&stored, thumbnail.as_deref()),
                |app, outcome| {
                    let library = &mut app.library;
                    library.history.is_current = false;
                    // The store works again, so the edits that have waited get another try.
                    if outcome.is_some() && library.trouble.take().is_some() {
                        ledger::reload(library);
                        outbox::send(library);
                    }
                },
            );
        }
    }

    /// After the user has mended what was wrong.
    pub fn try_again(&mut self) {
        self.keeper.iter_mut().for_each(Keeper::close);
        self.trouble = None;
        // Reading comes first, so that damage is met before anything is written.
        ledger::reload(self);
        self.record(None);
        outbox::send(self);
    }
}

fn report(app: &mut App, error: StoreError) {
    if app.library.trouble.as_ref() != Some(&error) {
        log::warn!("{error}");
        app.fields.tell(format!("History, bookmarks and edits are not being saved: {error}."));
        app.library.trouble = Some(error);
    }
}

/// Runs at the end of every frame.
pub fn follow(ctx: &Context, app: &mut App) {
    if take_replies(app, false) {
        ctx.request_repaint();
    }
    let (world, path) = (app.source.world.clone(), app.recipe.path());
    let is_same = |it: &Shown| {
        it.path == path
            && it.stored.identity.seed == world.seed()
            && it.world.kind() == world.kind()
    };
    if app.library.is_opening || !app.library.shown.as_ref().is_some_and(is_same) {
        begin(app, false);
    }
    if is_sound(app) {
        app.library.ledger.follow(app.design.document.renames());
    }
    keep_saving(ctx, &mut app.library);
    closing::show(ctx, app);

    let (is_tuned, is_at_rest) = (is_tuned(app), !app.camera.is_moving());
    let (sight, definition) = (app.launch().sight.flags(), sound_definition(app));
    let (library, centre) = (&mut app.library, app.camera.view.centre.moved(0.0, 0.0).block);
    let Some(shown) = library.shown.as_mut().filter(|_| library.keeper.is_some()) else { return };
    shown.stored.sight = sight;
    let is_held = ctx.input(|input| input.pointer.any_down());
    if let Some(definition) = definition.filter(|_| !is_held) {
        (shown.stored.definition, shown.world, shown.has_thumbnail) = (definition, world, false);
        shown.stored.is_tuned = is_tuned;
        // Loading compares the file with the stored definition, so it goes first.
        if !is_tuned {
            ledger::reload(library);
        }
        library.record(None);
    } else if !shown.has_thumbnail && is_at_rest {
        let (world, level) = (shown.world.clone(), shown.world.looks().opening_level + 2);
        let paint = move || Thumbnail::of(&world, centre, level).to_png();
        shown.has_thumbnail = library.thumbnail.want(ctx, shown.world.clone(), paint);
        if let Some((_, png)) = shown.has_thumbnail.then(|| library.thumbnail.take()).flatten() {
            library.record(png);
        }
    }
    // The user may have come from another window that shares the store.
    if ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
        library.history.is_current = false;
        ledger::reload(library);
    }
    if !library.keeper.as_ref().is_none_or(Keeper::is_idle) {
        ctx.request_repaint_after(POLL);
    }
}

/// Saves a stroke while it is drawn, and tries again what has failed.
fn keep_saving(ctx: &Context, library: &mut Library) {
    if library.outbox.writes.is_empty() {
        ledger::save(library);
    } else {
        if library.outbox.is_due() {
            outbox::send(library);
        }
        ctx.request_repaint_after(outbox::RETRY);
    }
}

/// Whether the map's world is the document's.
fn is_sound(app: &App) -> bool {
    app.design.is_built() && app.design.problems.is_empty()
}

fn is_tuned(app: &App) -> bool {
    app.design.document.is_edited() || !app.recipe.overrides.is_empty()
}

/// The document's text, if the map has a new world and that is the document's.
fn sound_definition(app: &App) -> Option<String> {
    let is_new = app.library.shown.as_ref().is_some_and(|it| it.world != app.source.world);
    (is_new && is_sound(app)).then(|| app.design.document.definition())
}

/// The world on screen has been saved with these renames, perhaps under another name.
pub fn note_save(app: &mut App, renames: &Renames) {
    app.library.ledger.follow(renames);
    begin(app, true);
}

/// Leaves one stored world for another.
fn begin(app: &mut App, is_saved: bool) {
    let (world, path) = (app.source.world.clone(), app.recipe.path().to_owned());
    let is_replaced = app
        .library
        .shown
        .as_ref()
        .is_some_and(|it| it.path == path && it.world.kind() != world.kind());
    let earlier =
        app.library.shown.as_ref().filter(|it| it.path == path && !is_saved && !is_replaced);
    // A document with problems is no definition, so a new seed takes the last sound one.
    let definition = sound_definition(app)
        .or(earlier.map(|it| it.stored.definition.clone()))
        .unwrap_or_else(|| match is_sound(app) {
            true => app.design.document.definition(),
            false => decode(&app.design.document.on_disk).unwrap_or_default(),
        });
    let (identity, sight) = (app.recipe.identity(&world), app.launch().sight.flags());
    let stored = StoredWorld {
        identity,
        seed_text: app.seed_text(),
        definition,
        is_tuned: is_tuned(app),
        sight,
    };
    let is_opening = std::mem::take(&mut app.library.is_opening);
    let replaces_tuning = !is_saved && (is_opening || !app.design.document.is_edited());

    let library = &mut app.library;
    ledger::end_step(library);
    if !is_replaced {
        library.record(None);
    }
    let left =
        library.shown.replace(Shown { stored: stored.clone(), path, world, has_thumbnail: false });
    match left.map(|it| it.stored) {
        Some(left) if is_saved && left.identity.seed == stored.identity.seed => {
            let renames = library.ledger.take_renames();
            outbox::push(library, Write::Save { from: left.identity, to: stored.clone(), renames });
        }
        Some(left) if left.is_same_world(&stored) => ledger::reload(library),
        _ => {
            library.ledger.begin();
            ledger::reload(library);
        }
    }
    if replaces_tuning {
        library.ask(move |store| store.keep_tuning(&stored), |_, _| {});
    }
    library.record(None);
}

fn take_replies(app: &mut App, waits: bool) -> bool {
    let mut any = false;
    while let Some(reply) = app.library.keeper.as_mut().and_then(|keeper| keeper.reply(waits)) {
        reply(app);
        any = true;
    }
    any
}

/// Waits until everything has been saved, or has failed. It is for when the window is gone.
pub fn flush(app: &mut App) {
    ledger::end_step(&mut app.library);
    take_replies(app, true);
    if app.library.trouble.is_none() {
        app.library.record(None);
    }
    outbox::send(&mut app.library);
    take_replies(app, true);
}
