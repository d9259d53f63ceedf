//! The stored worlds and their bookmarks, and going back to one.

use super::Library;
use super::outbox::{self, Write};
use crate::store::worlds::{Bookmark, Identity, StoredWorld, Visit};
use crate::viewer::app::App;
use crate::viewer::design::files::{self, Then};
use crate::viewer::launch::{Launch, Recipe, Sight};
use crate::viewer::tools::thumbnail::Thumbnail;

#[derive(Default)]
pub struct History {
    /// The latest first.
    pub entries: Vec<(Visit, Option<Thumbnail>)>,
    pub(super) is_current: bool,
}

/// Reads the history if it may have changed. Only a panel that shows it needs to.
pub fn refresh(library: &mut Library) {
    if std::mem::replace(&mut library.history.is_current, true) {
        return;
    }
    let decoded = |mut visit: Visit| {
        let thumbnail = visit.thumbnail.take().and_then(|png| Thumbnail::from_png(&png));
        (visit, thumbnail)
    };
    library.ask(
        move |store| Ok(store.history()?.into_iter().map(decoded).collect()),
        |app, entries| app.library.history.entries = entries.unwrap_or_default(),
    );
}

/// What a bookmark of this view is called unless the user names it.
pub fn default_name(app: &App) -> String {
    let at = app.camera.view.centre.moved(0.0, 0.0).block;
    format!("At {}, {}", at.x, at.z)
}

pub fn add_bookmark(app: &mut App, name: &str) {
    let name = Some(name.trim())
        .filter(|it| !it.is_empty())
        .map_or_else(|| default_name(app), str::to_owned);
    let Some(stored) = app.library.shown().cloned() else { return };
    // A failure is news again, since this time the user has asked.
    app.library.trouble = None;
    outbox::push(&mut app.library, Write::AddBookmark(stored, name));
}

pub fn rename_bookmark(library: &mut Library, id: i64, name: String) {
    outbox::push(library, Write::RenameBookmark(id, name));
}

pub fn remove_bookmark(library: &mut Library, id: i64) {
    outbox::push(library, Write::RemoveBookmark(id));
}

pub fn forget(library: &mut Library, identity: Identity) {
    library.ask(
        move |store| store.forget(&identity).map(|()| identity),
        |app, forgotten| {
            forgotten.inspect(|identity| app.library.outbox.forget(identity));
            app.library.history.is_current = false;
        },
    );
}

/// Shows a stored world at a bookmark, or else where it was left.
pub fn go(app: &mut App, identity: Identity, bookmark: Option<Bookmark>) {
    let (sight, tuning) = bookmark.map_or((None, None), |it| (Some(it.sight), it.definition));
    let is_wanted = |shown: &StoredWorld| {
        shown.identity == identity && tuning.as_ref().is_none_or(|it| *it == shown.definition)
    };
    let read =
        |flags: &str| Launch::from_line(&format!("vastmap {flags}")).unwrap_or_default().sight;
    if app.library.shown().is_some_and(is_wanted) {
        return sight.into_iter().for_each(|flags| app.look_at(&read(&flags)));
    }
    app.library.ask(
        move |store| {
            // A store that cannot be written still opens it, from its old path.
            let identity = store.locate(&identity).unwrap_or(identity);
            store.world(&identity)
        },
        move |app, stored| match stored {
            Some(Some(stored)) => {
                let recipe =
                    Recipe { seed: Some(stored.seed_text), ..Recipe::of(stored.identity.origin) };
                let sight: Sight = read(&sight.unwrap_or(stored.sight));
                files::leave(
                    app,
                    Then::Revisit(
                        Launch { recipe, sight }.into(),
                        tuning.unwrap_or(stored.definition),
                    ),
                );
            }
            Some(None) => {
                app.library.history.is_current = false;
                app.fields.tell("Another window has forgotten that world.");
            }
            None => {}
        },
    );
}
