//! The open world file: its text, its undo stack, and how it relates to the file on disk.

use crate::edit::{Edits, file::EditsFile};
use crate::error::Error;
use crate::image::keys::{ImageFile, ImageKeys};
use crate::launch::folder::{Stamp, WorldFolder};
use crate::launch::{Launch, world_file::WorldFile};
use crate::math::seed::Seed;
use crate::paint::source::Source;
use crate::schema::edit::Edit;
use crate::schema::{draft::Draft, typed::Table};
use crate::store::renames::Renames;
use crate::viewer::undo_stack::UndoStack;
use crate::world::folder::Folder;
use std::sync::Arc;

/// The oldest steps are forgotten once the history holds this much text.
const HISTORY_BYTES: usize = 32 << 20;

pub struct Document {
    pub draft: Draft,
    /// Increases with every change of the text.
    pub revision: u64,
    /// The file as it was last read or written.
    pub on_disk: Vec<u8>,
    pub stamp: Stamp,
    /// Where its images are.
    pub folder: WorldFolder,
    /// They go by the file on disk, so that undoing a save's change to the text does not hide them.
    pub saved_edits: Option<SavedEdits>,
    /// The text was not derived from the file on disk, so saving over that asks first.
    pub differs_from_file: bool,
    text: String,
    /// The text as it was opened or last saved.
    unedited: String,
    /// Biomes and species renamed since the file was saved.
    renames: Renames,
    steps: UndoStack<(String, Renames)>,
    /// Whether further changes belong to the last step, as they do during a drag.
    is_step_open: bool,
}

#[derive(Clone)]
pub struct SavedEdits {
    /// Of their file, unless they came from a pack or a flag.
    pub name: Option<String>,
    pub file: EditsFile,
    /// Of their file, when it was last read or written.
    pub stamp: Stamp,
}

impl SavedEdits {
    pub fn new(folder: &WorldFolder, name: Option<&str>, file: EditsFile) -> Self {
        // Nothing has checked a name in a pack, so it must never become a path.
        let name = name.filter(|_| !folder.is_pack()).map(str::to_owned);
        Self { stamp: name.as_ref().and_then(|it| folder.stamp_of(it)), name, file }
    }
}

/// A world that has just been opened, with its document.
pub struct Opened {
    pub source: Source,
    pub style: &'static str,
    pub document: Document,
}

impl Opened {
    pub fn read(launch: &Launch) -> Result<Self, Error> {
        Self::of(launch, launch.world_args.open()?)
    }

    pub fn of(launch: &Launch, file: WorldFile) -> Result<Self, Error> {
        let (source, style) = launch.load_from(&file)?;
        // Overrides are part of the world on screen, so they go into the text that is saved.
        let draft = file.draft(&source.world, &launch.world_args.overrides)?;
        let name = draft.tree.get("edits").text().filter(|_| launch.world_args.edits.is_none());
        let saved_edits =
            source.world.own_edits().map(|edits| SavedEdits::new(&file.folder, name, edits));
        let text = draft.text();
        let document = Document {
            draft,
            revision: 0,
            on_disk: file.bytes,
            stamp: file.stamp,
            folder: file.folder.without_edits(),
            saved_edits,
            differs_from_file: false,
            unedited: text.clone(),
            text,
            renames: Renames::default(),
            steps: UndoStack::default(),
            is_step_open: false,
        };
        Ok(Self { source, style, document })
    }
}

impl Document {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The edits that were saved with the file, if they are for this seed.
    pub fn edits_for(&self, seed: Seed) -> Option<&Arc<Edits>> {
        self.saved_edits.as_ref().filter(|it| it.file.seed == seed).map(|it| &it.file.edits)
    }

    /// The name of its edits file, if another program has written that since.
    pub fn changed_edits_file(&self) -> Option<&str> {
        let SavedEdits { name, stamp, .. } = self.saved_edits.as_ref()?;
        name.as_deref()
            .filter(|name| self.folder.stamp_of(name).is_some_and(|now| Some(now) != *stamp))
    }

    /// Takes the edits from a file in its folder.
    pub fn read_edits(&mut self, name: &str) -> Result<(), String> {
        let (stamp, kind) = (self.folder.stamp_of(name), self.draft.tree.get("kind").text());
        let read = self.folder.with_edits().edits(name)?.filter(|it| Some(&*it.kind) == kind);
        let file = read.ok_or("they are for another kind of world")?;
        self.saved_edits =
            Some(SavedEdits { stamp, ..SavedEdits::new(&self.folder, Some(name), file) });
        Ok(())
    }

    pub fn image_files(&self) -> Vec<ImageFile> {
        self.draft
            .tree
            .get("images")
            .entries()
            .iter()
            .map(|it| ImageKeys::read(&it.1).image_file())
            .collect()
    }

    pub fn renames(&self) -> &Renames {
        &self.renames
    }

    /// The text with its renames, which is all that the store or a recovery needs to show it again.
    pub fn definition(&self) -> String {
        self.renames.attach(&self.text)
    }

    /// Records renames that the last step has made in the text.
    pub fn add_renames(&mut self, renames: &Renames) {
        self.renames = self.renames.clone().then(renames);
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.unedited || !self.renames.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        !self.steps.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.steps.redo.is_empty()
    }

    pub fn edit(&mut self, edits: &[Edit]) {
        if !edits.is_empty() {
            self.draft.apply(edits);
            self.record();
        }
    }

    /// Replaces the text with another version of this world, and applies edits to that.
    pub fn rewrite(&mut self, text: &str, edits: &[Edit]) {
        self.draft.restore(text);
        self.draft.apply(edits);
        self.record();
    }

    pub fn end_step(&mut self) {
        self.is_step_open = false;
    }

    /// The next change belongs to the last step, so that it is never undone alone.
    pub fn continue_step(&mut self) {
        self.is_step_open = true;
    }

    pub fn undo(&mut self) -> bool {
        let Some(step) = self.steps.undo.pop_back() else { return false };
        let left = self.return_to(step);
        self.steps.redo.push(left);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(step) = self.steps.redo.pop() else { return false };
        let left = self.return_to(step);
        self.steps.undo.push_back(left);
        true
    }

    pub fn mark_saved(&mut self, bytes: Vec<u8>) {
        (self.unedited, self.on_disk) = (self.text.clone(), bytes);
        self.differs_from_file = false;
        let back = std::mem::take(&mut self.renames).reversed();
        for (_, renames) in self.steps.iter_mut() {
            *renames = back.clone().then(renames);
        }
    }

    /// Ties a document from the store to its file, which holds `bytes` and parses to `present`.
    pub fn attach_to_file(&mut self, bytes: Vec<u8>, present: Option<Self>) {
        self.unedited = present.as_ref().map_or(String::new(), |it| it.text.clone());
        self.saved_edits = present.as_ref().and_then(|it| it.saved_edits.clone());
        (self.on_disk, self.differs_from_file) = (bytes, self.is_edited());
        present.into_iter().for_each(|mut present| self.continue_from(&mut present));
    }

    /// Takes over an older document's undo stack, with that document as its last step.
    pub fn continue_from(&mut self, older: &mut Self) {
        if older.draft.tree.get("kind").text() == self.draft.tree.get("kind").text() {
            self.steps.undo = std::mem::take(&mut older.steps.undo);
            let step = (older.text.clone(), older.renames.clone());
            self.steps.undo.extend(Some(step).filter(|it| it.0 != self.text));
        }
    }

    fn return_to(&mut self, (text, renames): (String, Renames)) -> (String, Renames) {
        self.draft.restore(&text);
        (self.revision, self.is_step_open) = (self.revision + 1, false);
        (std::mem::replace(&mut self.text, text), std::mem::replace(&mut self.renames, renames))
    }

    fn record(&mut self) {
        let before = std::mem::replace(&mut self.text, self.draft.text());
        if before == self.text {
            return;
        }
        if !std::mem::replace(&mut self.is_step_open, true) {
            self.steps.record((before, self.renames.clone()), HISTORY_BYTES, |it| it.0.len());
        }
        self.revision += 1;
    }
}
