//! The open world file: its text, its undo stack, and how it relates to the file on disk.

use crate::error::Error;
use crate::launch::Launch;
use crate::paint::source::Source;
use crate::schema::edit::Edit;
use crate::schema::parse::{apply_override, decode};
use crate::schema::problems::Problems;
use crate::schema::{Type, draft::Draft};
use crate::store::renames::Renames;
use crate::viewer::undo_stack::UndoStack;

/// The oldest steps are forgotten once the history holds this much text.
const HISTORY_BYTES: usize = 32 << 20;

pub struct Document {
    pub draft: Draft,
    /// Increases with every change of the text.
    pub revision: u64,
    /// The file as it was last read or written.
    pub on_disk: Vec<u8>,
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

/// A world that has just been opened, with its document.
pub struct Opened {
    pub source: Source,
    pub style: &'static str,
    pub document: Document,
}

impl Opened {
    pub fn read(launch: &Launch) -> Result<Self, Error> {
        Self::from_bytes(launch, launch.world_args.read()?)
    }

    pub fn from_bytes(launch: &Launch, bytes: Vec<u8>) -> Result<Self, Error> {
        let (source, style) = launch.load_from(&bytes)?;
        let entry = source.world.entry();
        let draft =
            Draft::new(&decode(&bytes).map_err(Error::World)?, entry.presets[0].1, entry.keys);
        let mut draft = draft
            .ok_or_else(|| Error::World(format!("cannot edit {}", launch.world_args.name())))?;
        // Overrides are part of the world on screen, so they go into the text that is saved.
        for setting in &launch.world_args.overrides {
            let mut tree = draft.tree.clone();
            if let Some(path) = apply_override(
                &mut tree,
                Type::Table(draft.keys),
                setting,
                &mut Problems::default(),
            ) {
                draft.apply(&[Edit::Set(path.clone(), tree.at(&path).value.clone())]);
            }
        }
        let text = draft.text();
        let document = Document {
            draft,
            revision: 0,
            on_disk: bytes,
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
