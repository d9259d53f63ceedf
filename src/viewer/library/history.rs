//! Lists, bookmarks, forgets and reopens the worlds in the store.

use super::{Library, write_queue::Write};
use crate::launch::{Launch, Viewport, WorldArgs};
use crate::store::worlds::{Bookmark, Identity, StoredWorld, Visit};
use crate::tiles::view::View;
use crate::viewer::messages::{Message, Messages};
use crate::viewer::{design::prompt::AfterSave, tools::thumbnail::Thumbnail};

/// Reloads the history if it may have changed. Only the panel that shows it calls this.
pub fn refresh(library: &mut Library) {
    if std::mem::replace(&mut library.history.is_current, true) {
        return;
    }
    let decoded = |mut visit: Visit| {
        let thumbnail = visit.thumbnail.take().and_then(|png| Thumbnail::from_png(&png));
        (visit, thumbnail)
    };
    library.run_job(
        move |store| Ok(store.history()?.into_iter().map(decoded).collect()),
        |library, entries, _| library.history.entries = entries.unwrap_or_default(),
    );
}

/// What a bookmark of this view is called unless the user names it.
pub fn default_name(view: &View) -> String {
    let at = view.centre.clamped_to_world().block;
    format!("At {}, {}", at.x, at.z)
}

pub fn add_bookmark(library: &mut Library, view: &View, name: &str) {
    let name = Some(name.trim())
        .filter(|it| !it.is_empty())
        .map_or_else(|| default_name(view), str::to_owned);
    let Some(stored) = library.shown().cloned() else { return };
    // Report a failure again, since this time the user has asked for the write.
    library.failure = None;
    library.queue_write(Write::AddBookmark(stored, name));
}

pub fn rename_bookmark(library: &mut Library, id: i64, name: String) {
    library.queue_write(Write::RenameBookmark(id, name));
}

pub fn remove_bookmark(library: &mut Library, id: i64) {
    library.queue_write(Write::RemoveBookmark(id));
}

pub fn forget(library: &mut Library, identity: Identity) {
    library.run_job(
        move |store| store.forget(&identity).map(|()| identity),
        |library, forgotten, _| {
            forgotten.inspect(|identity| library.queue.forget(identity));
            library.history.is_current = false;
        },
    );
}

/// The view that stored flags give.
pub fn viewport_of(flags: &str) -> Viewport {
    Launch::from_line(&format!("vastmap {flags}")).unwrap_or_default().viewport
}

/// Shows a stored world at a bookmark, or else where it was left.
pub fn go(
    library: &mut Library,
    identity: Identity,
    bookmark: Option<Bookmark>,
    out: &mut Messages,
) {
    let (viewport, tuning) = bookmark.map_or((None, None), |it| (Some(it.viewport), it.definition));
    let is_wanted = |shown: &StoredWorld| {
        shown.identity == identity && tuning.as_ref().is_none_or(|it| *it == shown.definition)
    };
    if library.shown().is_some_and(is_wanted) {
        return out.0.extend(viewport.map(|flags| Message::LookAt(viewport_of(&flags))));
    }
    library.run_job(
        move |store| {
            // A store that cannot be written still opens it, from its old path.
            let identity = store.locate(&identity).unwrap_or(identity);
            store.world(&identity)
        },
        move |library, stored, out| match stored {
            Some(Some(stored)) => {
                let world_args = WorldArgs {
                    seed: Some(stored.seed_text),
                    ..WorldArgs::of(stored.identity.origin)
                };
                let viewport: Viewport = viewport_of(&viewport.unwrap_or(stored.viewport));
                let launch = Box::new(Launch { world_args, viewport });
                out.push(Message::Leave(AfterSave::Revisit(
                    launch,
                    tuning.unwrap_or(stored.definition),
                )));
            }
            Some(None) => {
                library.history.is_current = false;
                out.notify("Another window has forgotten that world.");
            }
            None => {}
        },
    );
}
