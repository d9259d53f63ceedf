//! The edits of the world on screen, and their undo.

use super::Library;
use super::outbox::{self, Write};
use crate::edit::{Aspect, Change, Edits};
use crate::error::Error;
use crate::store::{Loaded, renames::Renames};
use std::collections::VecDeque;
use std::sync::Arc;

/// The oldest steps are forgotten once undo holds this many changes.
const MAX_UNDONE: usize = 2_000_000;

#[derive(Default)]
pub struct Ledger {
    pub edits: Arc<Edits>,
    /// Until the store has answered, an edit would not know what it replaces.
    pub is_loading: bool,
    /// The store failed to give them, so there may be more than these.
    pub is_unread: bool,
    /// From the names in the store to those on screen.
    renames: Renames,
    /// What of the stroke under way is not yet in the outbox.
    unsent: Vec<Change>,
    /// What undoes that stroke.
    undoing: Vec<Change>,
    earlier: VecDeque<Vec<Change>>,
    later: Vec<Vec<Change>>,
}

impl Ledger {
    /// Adds to the step under way.
    pub fn make(&mut self, changes: &[Change]) -> Result<(), Error> {
        if changes.iter().all(|it| self.edits.get(it.at, it.aspect) == it.mark.as_ref()) {
            return Ok(());
        }
        let undoing = Arc::make_mut(&mut self.edits).make(changes)?;
        self.unsent.extend(
            undoing
                .iter()
                .map(|it| Change { mark: self.edits.get(it.at, it.aspect).cloned(), ..*it }),
        );
        self.undoing.extend(undoing);
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn is_drawing(&self) -> bool {
        !self.undoing.is_empty()
    }

    pub fn uses_name(&self, aspect: Aspect, name: &str) -> bool {
        self.edits.iter().any(|it| it.1 == aspect && *it.2.name == *name)
    }

    /// With the names that the store knows them by.
    pub(super) fn stored_edits(&self) -> Edits {
        let mut edits = Edits::clone(&self.edits);
        self.renames.reversed().apply(&mut edits);
        edits
    }

    /// Makes room for another world.
    pub(super) fn begin(&mut self) {
        *self = Self { renames: self.renames.clone(), is_loading: true, ..Self::default() };
    }

    /// Gives the edits, and their undo, the names of a definition that has these renames.
    pub(super) fn follow(&mut self, renames: &Renames) {
        if self.renames != *renames {
            let difference = self.renames.reversed().then(renames);
            difference.apply(Arc::make_mut(&mut self.edits));
            let steps = self.earlier.iter_mut().chain(&mut self.later);
            for step in steps.chain([&mut self.unsent, &mut self.undoing]) {
                difference.apply_to_changes(step);
            }
            self.renames = renames.clone();
        }
    }

    /// The store is about to take the names on screen.
    pub(super) fn take_renames(&mut self) -> Renames {
        std::mem::take(&mut self.renames)
    }

    /// Takes edits that have the store's names.
    fn adopt(&mut self, mut edits: Edits) {
        self.renames.apply(&mut edits);
        self.unsent.iter().for_each(|change| drop(edits.set(change)));
        if *self.edits != edits {
            self.edits = Arc::new(edits);
        }
    }
}

/// Ends a stroke: it becomes one step of undo, and is saved.
pub fn end_step(library: &mut Library) {
    if let Some(undoing) = close_step(library) {
        let ledger = &mut library.ledger;
        ledger.later.clear();
        ledger.earlier.push_back(undoing);
        while ledger.earlier.iter().skip(1).map(Vec::len).sum::<usize>() > MAX_UNDONE {
            ledger.earlier.pop_front();
        }
    }
}

/// Takes a step back, or with `is_redo` forward again. Says whether there was one.
pub fn undo(library: &mut Library, is_redo: bool) -> Result<bool, Error> {
    end_step(library);
    let ledger = &mut library.ledger;
    let step = if is_redo { ledger.later.pop() } else { ledger.earlier.pop_back() };
    let Some(mut changes) = step else { return Ok(false) };
    changes.reverse();
    ledger.make(&changes)?;
    match close_step(library) {
        Some(undoing) if is_redo => library.ledger.earlier.push_back(undoing),
        undoing => library.ledger.later.extend(undoing),
    }
    Ok(true)
}

fn close_step(library: &mut Library) -> Option<Vec<Change>> {
    save(library);
    Some(std::mem::take(&mut library.ledger.undoing)).filter(|it| !it.is_empty())
}

/// Saves the stroke as far as it has come.
pub(super) fn save(library: &mut Library) {
    let mut changes = std::mem::take(&mut library.ledger.unsent);
    if let Some(stored) = library.shown().filter(|_| !changes.is_empty()).cloned() {
        library.ledger.renames.reversed().apply_to_changes(&mut changes);
        outbox::push(library, Write::Edits(stored, changes));
    }
}

pub(super) fn reload(library: &mut Library) {
    let Some(shown) = &library.shown else { return };
    let (opened, world) = (shown.stored.clone(), shown.world.clone());
    library.ledger.is_loading &= library.keeper.is_some();
    // Until the store has heard of a save, it would take the new file for a stranger's.
    let source = library.outbox.holds_a_save().then(|| library.outbox.source_of(&opened.identity));
    let asked = opened.clone();
    library.ask(
        move |store| match source {
            None => store.load(&asked, &world),
            Some(source) => {
                let edits = store.world(&source)?.map(|_| store.edits(&source)).transpose()?;
                Ok(Loaded { edits, was_another: false })
            }
        },
        move |app, loaded| {
            if app.library.shown().is_some_and(|it| it.is_same_world(&opened)) {
                take(&mut app.library, loaded);
            }
        },
    );
}

/// Takes what the store holds, and makes again what has not reached it.
fn take(library: &mut Library, loaded: Option<Loaded>) {
    let Some(shown) = library.shown().cloned() else { return };
    let ledger = &mut library.ledger;
    if loaded.as_ref().is_some_and(|it| it.was_another) {
        ledger.begin();
    }
    let was_loading = std::mem::take(&mut ledger.is_loading);
    ledger.is_unread = loaded.is_none() && (was_loading || ledger.is_unread);
    match loaded.map(|it| it.edits) {
        // The store has been replaced, so those on screen are the last copy.
        Some(None) if !ledger.edits.is_empty() => {
            let changes = ledger.stored_edits().changes(true).collect();
            outbox::push(library, Write::Edits(shown, changes));
        }
        None if !was_loading => {}
        stored => {
            let mut edits = stored.flatten().unwrap_or_default();
            library.outbox.replay(&shown.identity, &mut edits);
            ledger.adopt(edits);
        }
    }
}
