//! The painted and planted edits of the world on screen, with their undo stack.

use crate::edit::{Aspect, Change, Edits, Mark, Slot};
use crate::error::Error;
use crate::layer::biome::Biome;
use crate::store::renames::Renames;
use crate::viewer::undo_stack::UndoStack;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Default)]
pub struct UndoableEdits {
    pub current: Arc<Edits>,
    /// Those of the world's file, under the names that it has. The store holds only the difference.
    pub(super) saved: Arc<Edits>,
    /// Changes that drop the store's rows which say only what the file does.
    pub(super) repeats: Vec<Change>,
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
        if changes.iter().all(|it| self.current.get(it.slot) == it.mark.as_ref()) {
            return Ok(());
        }
        let undoing = Arc::make_mut(&mut self.current).make(changes)?;
        let made = |it: &Change| Change { mark: self.current.get(it.slot).cloned(), ..*it };
        self.unsent.extend(undoing.iter().map(made));
        self.undoing.extend(undoing);
        Ok(())
    }

    /// Gives paint its biome's present name, id and colour, by which it is found after a later rename.
    pub fn note_biomes(&mut self, biomes: &[Biome]) {
        let mut updates = BTreeMap::new();
        let paint = self.current.iter().filter(|it| it.0.aspect == Aspect::Biome);
        let changes: Vec<Change> = paint
            .filter_map(|(slot, mark)| {
                let update =
                    || mark.sure_biome(biomes).map(Mark::of_biome).filter(|new| new != mark);
                Some(Change {
                    slot,
                    mark: Some(updates.entry(mark).or_insert_with(update).clone()?),
                })
            })
            .collect();
        if !changes.is_empty() {
            Arc::make_mut(&mut self.current).extend(changes);
        }
    }

    /// Whether a command that reads the world's file would lack any of them.
    pub fn differs_from_file(&self) -> bool {
        self.current != self.saved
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
        self.current.iter().any(|it| it.0.aspect == aspect && *it.1.name == *name)
    }

    /// The edits, under the names that the store knows.
    pub(super) fn stored_edits(&self) -> Edits {
        let mut edits = Edits::clone(&self.current);
        self.renames.reversed().apply(&mut edits);
        edits
    }

    /// What the store must hold for all of the edits.
    pub(super) fn unsaved(&self) -> Vec<Change> {
        self.stored_edits()
            .changes_since(&self.saved)
            .into_iter()
            .map(|it| self.saved.to_store(it))
            .collect()
    }

    /// Starts with the edits of another world's file, before those of the store are loaded.
    pub(super) fn begin(&mut self, saved: Arc<Edits>) {
        let (renames, mut current) = (self.renames.clone(), saved.clone());
        if !renames.is_empty() {
            renames.apply(Arc::make_mut(&mut current));
        }
        *self = Self { renames, current, saved, is_loading: true, ..Self::default() };
    }

    /// Takes the file's edits anew, if another program has changed them, and keeps the unsaved ones on top.
    pub(super) fn rebase(&mut self, saved: Option<&Arc<Edits>>) {
        if saved.map_or(!self.saved.is_empty(), |it| *it != self.saved) {
            let mut unsaved = Edits::default();
            unsaved.extend(self.unsaved());
            self.saved = saved.cloned().unwrap_or_default();
            self.adopt(unsaved);
        }
        // Equal edits in another place would be compared in full on every frame.
        self.saved = saved.unwrap_or(&self.saved).clone();
    }

    /// Applies the document's renames to the edits and to their undo stack.
    pub fn follow(&mut self, renames: &Renames) {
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

    /// Replaces the edits with the file's, and what the store holds beyond them.
    pub(super) fn adopt(&mut self, stored: Edits) {
        let is_repeat = |it: &(Slot, &Mark)| {
            self.saved.get(it.0).map_or(*it.1 == Mark::removal(), |mark| mark == it.1)
        };
        self.repeats =
            stored.iter().filter(is_repeat).map(|it| Change { slot: it.0, mark: None }).collect();
        let mut edits = Edits::clone(&self.saved).updated(stored);
        self.renames.apply(&mut edits);
        edits.extend(self.unsent.iter().cloned());
        if *self.current != edits {
            self.current = Arc::new(edits);
        }
    }
}
