//! The painted and planted edits of the world on screen, with their undo stack.

use crate::edit::{Aspect, Change, Edits};
use crate::error::Error;
use crate::store::renames::Renames;
use crate::viewer::undo_stack::UndoStack;
use std::sync::Arc;

#[derive(Default)]
pub struct UndoableEdits {
    pub current: Arc<Edits>,
    /// The stored edits are still loading. Editing waits, since it must know what it replaces.
    pub is_loading: bool,
    /// The stored edits could not be read, so there may be more than these.
    pub is_unread: bool,
    /// Maps the names in the store to those on screen.
    pub(super) renames: Renames,
    /// Changes of the current stroke that are not yet in the write queue.
    pub(super) unsent: Vec<Change>,
    /// The changes that undo the current stroke.
    pub(super) undoing: Vec<Change>,
    pub(super) steps: UndoStack<Vec<Change>>,
}

impl UndoableEdits {
    /// Applies changes as part of the current undo step.
    pub fn make(&mut self, changes: &[Change]) -> Result<(), Error> {
        if changes.iter().all(|it| self.current.get(it.at, it.aspect) == it.mark.as_ref()) {
            return Ok(());
        }
        let undoing = Arc::make_mut(&mut self.current).make(changes)?;
        let made =
            |it: &Change| Change { mark: self.current.get(it.at, it.aspect).cloned(), ..*it };
        self.unsent.extend(undoing.iter().map(made));
        self.undoing.extend(undoing);
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.steps.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.steps.redo.is_empty()
    }

    pub fn is_drawing(&self) -> bool {
        !self.undoing.is_empty()
    }

    pub fn uses_name(&self, aspect: Aspect, name: &str) -> bool {
        self.current.iter().any(|it| it.1 == aspect && *it.2.name == *name)
    }

    /// The edits, under the names that the store knows.
    pub(super) fn stored_edits(&self) -> Edits {
        let mut edits = Edits::clone(&self.current);
        self.renames.reversed().apply(&mut edits);
        edits
    }

    /// Clears the edits, before another world's are loaded.
    pub(super) fn begin(&mut self) {
        *self = Self { renames: self.renames.clone(), is_loading: true, ..Self::default() };
    }

    /// Applies the document's renames to the edits and to their undo stack.
    pub(super) fn follow(&mut self, renames: &Renames) {
        if self.renames != *renames {
            let difference = self.renames.reversed().then(renames);
            difference.apply(Arc::make_mut(&mut self.current));
            for step in self.steps.iter_mut().chain([&mut self.unsent, &mut self.undoing]) {
                difference.apply_to_changes(step);
            }
            self.renames = renames.clone();
        }
    }

    /// Takes the renames, when they are about to be applied to the store.
    pub(super) fn take_renames(&mut self) -> Renames {
        std::mem::take(&mut self.renames)
    }

    /// Replaces the edits with those loaded from the store.
    pub(super) fn adopt(&mut self, mut edits: Edits) {
        self.renames.apply(&mut edits);
        self.unsent.iter().for_each(|change| drop(edits.set(change)));
        if *self.current != edits {
            self.current = Arc::new(edits);
        }
    }
}
