//! `Library`, which loads edits from the store, sends writes to it, and retries after a failure.

use super::write_queue::{Write, WriteQueue};
use super::{edits::UndoableEdits, store_worker::StoreWorker};
use crate::store::worlds::{StoredWorld, Visit};
use crate::store::{Loaded, Store, StoreError};
use crate::viewer::{latest_task::LatestTask, messages::Messages, tools::thumbnail::Thumbnail};
use crate::world::World;
use crate::{edit::Change, edit::file::EditsFile, error::Error};
use std::{path::PathBuf, sync::Arc, time::Instant};

/// The oldest steps are forgotten once undo holds this many changes.
const MAX_UNDO_CHANGES: usize = 2_000_000;

/// What to do with a job's result, on the window's thread.
type Reply = Box<dyn FnOnce(&mut Library, &mut Messages)>;

#[derive(Default)]
pub struct Library {
    pub history: History,
    pub edits: UndoableEdits,
    pub queue: WriteQueue,
    /// Set while the window waits for the write queue to empty, so that it can close.
    pub closing: Option<Closing>,
    /// Why the store last failed, until it is tried again.
    pub failure: Option<String>,
    /// `None` if the viewer runs without a store.
    pub(super) worker: Option<StoreWorker<Reply>>,
    pub(super) shown: Option<Shown>,
    /// A world has just been opened, even if it is the one that was shown.
    pub was_opened: bool,
    pub(super) thumbnail: LatestTask<World, Option<Vec<u8>>>,
}

pub(super) struct Shown {
    pub(super) stored: StoredWorld,
    /// The path that its identity came from.
    pub(super) path: PathBuf,
    /// The world built from its stored definition.
    pub(super) world: World,
    pub(super) has_thumbnail: bool,
}

#[derive(Default)]
pub struct History {
    /// The latest first.
    pub entries: Vec<(Visit, Option<Thumbnail>)>,
    pub(super) is_current: bool,
}

/// The dialog that is up while unsaved writes keep the window from closing.
pub struct Closing {
    /// Where to write what the store refuses, and why the last try failed.
    pub folder: String,
    pub(super) failure: String,
}

impl Library {
    pub fn use_store(&mut self, folder: Result<PathBuf, StoreError>) {
        (self.worker, self.shown) = (Some(StoreWorker::new(folder)), None);
        self.send_next();
    }

    /// The world on screen, with the view of the last frame.
    pub fn shown(&self) -> Option<&StoredWorld> {
        self.shown.as_ref().map(|shown| &shown.stored)
    }

    #[cfg(feature = "internals")]
    pub fn is_idle(&self) -> bool {
        self.worker.as_ref().is_none_or(StoreWorker::is_idle) && self.thumbnail.is_idle()
    }

    /// Runs a job on the store. If it fails, the user is told and `then` gets `None`.
    pub(super) fn run_job<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Store) -> Result<T, StoreError> + Send + 'static,
        then: impl FnOnce(&mut Self, Option<T>, &mut Messages) + Send + 'static,
    ) {
        let Some(worker) = &mut self.worker else { return };
        worker.start(work, |outcome| -> Reply {
            Box::new(|library, out| {
                let value = outcome.map_err(|error| library.report(error, out)).ok();
                then(library, value, out);
            })
        });
    }

    fn report(&mut self, error: String, out: &mut Messages) {
        if self.failure.as_ref() != Some(&error) {
            log::warn!("{error}");
            out.notify(format!("History, bookmarks and edits are not being saved: {error}."));
            self.failure = Some(error);
        }
    }

    /// Adds the world on screen to the history, or updates it there.
    pub(super) fn record(&mut self, thumbnail: Option<Vec<u8>>) {
        // A queued save archives the world that it replaces, so that must not be overwritten yet.
        if let Some(stored) = self.shown().filter(|_| !self.queue.holds_a_save()).cloned() {
            self.run_job(
                move |store| store.visit(&stored, thumbnail.as_deref()),
                |library, outcome, _| {
                    library.history.is_current = false;
                    // The store works again, so the edits that have waited get another try.
                    if outcome.is_some() && library.failure.take().is_some() {
                        library.reload_edits();
                        library.send_next();
                    }
                },
            );
        }
    }

    /// Reopens the store and retries, after the user has fixed what was wrong.
    pub fn try_again(&mut self) {
        self.worker.iter_mut().for_each(StoreWorker::reopen);
        self.failure = None;
        // Reading comes first, so that damage is met before anything is written.
        self.reload_edits();
        self.record(None);
        self.send_next();
    }

    pub(super) fn queue_write(&mut self, write: Write) {
        if self.worker.is_some() {
            self.queue.writes.push_back(Arc::new(write));
            self.send_next();
        }
    }

    /// Sends the oldest write. One goes at a time, so that none overtakes one that failed.
    pub(super) fn send_next(&mut self) {
        let is_free = !self.queue.is_sending && self.worker.is_some();
        let Some(write) = self.queue.writes.front().filter(|_| is_free).cloned() else { return };
        let shown = self.shown().cloned();
        self.queue.is_sending = true;
        self.run_job(
            move |store| write.run(store, shown).map(|()| write),
            |library, done, out| {
                library.queue.is_sending = false;
                let Some(write) = done else {
                    return library.queue.failed_at = Some(Instant::now());
                };
                library.queue.writes.retain(|it| !Arc::ptr_eq(it, &write));
                if library.queue.writes.is_empty() {
                    library.queue.failed_at = None;
                }
                (library.failure, library.history.is_current) = (None, false);
                if library.edits.is_unread || matches!(*write, Write::Save { .. }) {
                    library.reload_edits();
                }
                library.send_next();
                if let Write::AddBookmark(_, name) = &*write {
                    out.notify(format!("Bookmarked “{name}”. Ctrl+B lists the bookmarks."));
                }
            },
        );
    }

    /// Stores the saved edits of another seed of the world on screen, whose file no longer names them.
    pub fn keep(&mut self, file: &EditsFile) {
        let Some(mut world) = self.shown().cloned() else { return };
        (world.identity.seed, world.seed_text) = (file.seed, file.seed.to_string());
        self.queue_write(Write::Keep(world, file.edits.additions().collect()));
    }

    /// Ends a stroke: it becomes one step of undo, and is saved.
    pub fn end_step(&mut self) {
        if let Some(undoing) = self.close_step() {
            self.edits.steps.record(undoing, MAX_UNDO_CHANGES, Vec::len);
        }
    }

    /// Undoes a step, or with `is_redo` redoes one. Returns whether there was one.
    pub fn undo(&mut self, is_redo: bool) -> Result<bool, Error> {
        self.end_step();
        let edits = &mut self.edits;
        let step = if is_redo { edits.steps.redo.pop() } else { edits.steps.undo.pop_back() };
        let Some(mut changes) = step else { return Ok(false) };
        changes.reverse();
        edits.make(&changes)?;
        match self.close_step() {
            Some(undoing) if is_redo => self.edits.steps.undo.push_back(undoing),
            undoing => self.edits.steps.redo.extend(undoing),
        }
        Ok(true)
    }

    fn close_step(&mut self) -> Option<Vec<Change>> {
        self.save_stroke();
        Some(std::mem::take(&mut self.edits.undoing)).filter(|it| !it.is_empty())
    }

    /// Saves the stroke as far as it has come.
    pub(super) fn save_stroke(&mut self) {
        let mut changes = std::mem::take(&mut self.edits.unsent);
        if let Some(stored) = self.shown().filter(|_| !changes.is_empty()).cloned() {
            self.edits.renames.reversed().apply_to_changes(&mut changes);
            let changes = changes.into_iter().map(|it| self.edits.saved.to_store(it)).collect();
            self.queue_write(Write::Edits(stored, changes));
        }
    }

    /// Reads the edits of the world on screen from the store.
    pub(super) fn reload_edits(&mut self) {
        let Some(shown) = &self.shown else { return };
        let (opened, world) = (shown.stored.clone(), shown.world.clone());
        self.edits.is_loading &= self.worker.is_some();
        // While a save is queued, the store would take the new file for an unrelated one.
        let source = self.queue.holds_a_save().then(|| self.queue.source_of(&opened.identity));
        let asked = opened.clone();
        self.run_job(
            move |store| match source {
                None => store.load(&asked, &world),
                Some(source) => {
                    let edits = store.world(&source)?.map(|_| store.edits(&source)).transpose()?;
                    Ok(Loaded { edits, was_another: false })
                }
            },
            move |library, loaded, _| {
                if library.shown().is_some_and(|it| it.is_same_world(&opened)) {
                    library.take_loaded(loaded);
                }
            },
        );
    }

    /// Adopts the edits from the store, and replays the queued writes on top.
    fn take_loaded(&mut self, loaded: Option<Loaded>) {
        let Some(shown) = self.shown().cloned() else { return };
        let edits = &mut self.edits;
        if loaded.as_ref().is_some_and(|it| it.was_another) {
            edits.begin(edits.saved.clone());
        }
        let was_loading = std::mem::take(&mut edits.is_loading);
        edits.is_unread = loaded.is_none() && (was_loading || edits.is_unread);
        match loaded.map(|it| it.edits) {
            // The store has been replaced, so those on screen are the last copy.
            Some(None) if edits.differs_from_file() => {
                let changes = edits.unsaved();
                self.queue_write(Write::Edits(shown, changes));
            }
            None if !was_loading => {}
            stored => {
                let mut stored = stored.flatten().unwrap_or_default();
                self.queue.replay(&shown.identity, &mut stored);
                edits.adopt(stored);
            }
        }
    }

    /// Handles the results of jobs that have ended, or with `waits` of all. Returns whether any had.
    pub fn take_replies(&mut self, waits: bool, out: &mut Messages) -> bool {
        let mut any = false;
        while let Some(reply) = self.worker.as_mut().and_then(|worker| worker.take_reply(waits)) {
            reply(self, out);
            any = true;
        }
        any
    }

    /// Blocks while the stored edits are still being read.
    pub fn flush_reads(&mut self, out: &mut Messages) {
        if self.edits.is_loading {
            self.take_replies(true, out);
        }
    }

    /// Blocks until everything has been saved or has failed. Call it once the window is gone.
    pub fn flush(&mut self, out: &mut Messages) {
        self.end_step();
        self.take_replies(true, out);
        if self.failure.is_none() {
            self.record(None);
        }
        self.send_next();
        self.take_replies(true, out);
    }
}
