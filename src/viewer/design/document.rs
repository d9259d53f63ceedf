//! The open world file, with its history and what is known of it on disk.

use crate::error::Error;
use crate::paint::source::Source;
use crate::schema::draft::Draft;
use crate::schema::edit::Edit;
use crate::schema::problems::Problems;
use crate::schema::text::{apply_override, decode};
use crate::store::renames::Renames;
use crate::viewer::launch::Launch;

/// The oldest steps are forgotten once the history holds this much text.
const HISTORY_BYTES: usize = 32 << 20;

pub struct Document {
    pub draft: Draft,
    /// Grows with every change of the text.
    pub revision: u64,
    /// The file as it was last read or written.
    pub on_disk: Vec<u8>,
    /// The text does not come from that file, so saving over it asks first.
    pub has_departed: bool,
    text: String,
    /// The text as it was opened or last saved.
    unedited: String,
    /// From the names in the file to those in the text.
    renames: Renames,
    earlier: Vec<(String, Renames)>,
    later: Vec<(String, Renames)>,
    /// Whether further changes belong to the last step, as they do during a drag.
    is_step_open: bool,
}

/// What opening a world gives.
pub struct Opened {
    pub source: Source,
    pub style: &'static str,
    pub document: Document,
}

impl Opened {
    pub fn read(launch: &Launch) -> Result<Self, Error> {
        Self::from_bytes(launch, launch.recipe.read()?)
    }

    pub fn from_bytes(launch: &Launch, bytes: Vec<u8>) -> Result<Self, Error> {
        let (source, style) = launch.load_from(&bytes)?;
        let entry = source.world.entry();
        let draft =
            Draft::new(&decode(&bytes).map_err(Error::World)?, entry.presets[0].1, entry.keys);
        let mut draft =
            draft.ok_or_else(|| Error::World(format!("cannot edit {}", launch.recipe.name())))?;
        // They are part of the world on screen, and so of what is saved.
        for setting in &launch.recipe.overrides {
            let mut tree = draft.tree.clone();
            if let Some(path) = apply_override(&mut tree, setting, &mut Problems::default()) {
                draft.apply(&[Edit::Set(path.clone(), tree.at(&path).value.clone())]);
            }
        }
        let text = draft.text();
        let document = Document {
            draft,
            revision: 0,
            on_disk: bytes,
            has_departed: false,
            unedited: text.clone(),
            text,
            renames: Renames::default(),
            earlier: Vec::new(),
            later: Vec::new(),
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

    /// Adds to the last step, which has made them in the text.
    pub fn add_renames(&mut self, renames: &Renames) {
        self.renames = self.renames.clone().then(renames);
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.unedited || !self.renames.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    pub fn edit(&mut self, edits: &[Edit]) {
        if !edits.is_empty() {
            self.draft.apply(edits);
            self.record();
        }
    }

    /// Edits another text of this world in place of the present one.
    pub fn rewrite(&mut self, text: &str, edits: &[Edit]) {
        self.draft.restore(text);
        self.draft.apply(edits);
        self.record();
    }

    pub fn end_step(&mut self) {
        self.is_step_open = false;
    }

    pub fn undo(&mut self) -> bool {
        let Some(step) = self.earlier.pop() else { return false };
        let left = self.return_to(step);
        self.later.push(left);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(step) = self.later.pop() else { return false };
        let left = self.return_to(step);
        self.earlier.push(left);
        true
    }

    pub fn mark_saved(&mut self, bytes: Vec<u8>) {
        (self.unedited, self.on_disk) = (self.text.clone(), bytes);
        self.has_departed = false;
        let back = std::mem::take(&mut self.renames).reversed();
        for (_, renames) in self.earlier.iter_mut().chain(&mut self.later) {
            *renames = back.clone().then(renames);
        }
    }

    /// Takes a file for the one that it was opened from. `present` is that file's own document.
    pub fn depart_from(&mut self, bytes: Vec<u8>, present: Option<Self>) {
        self.unedited = present.as_ref().map_or(String::new(), |it| it.text.clone());
        (self.on_disk, self.has_departed) = (bytes, self.is_edited());
        present.into_iter().for_each(|mut present| self.succeed(&mut present));
    }

    /// Makes another document of the same kind a step back from this one.
    pub fn succeed(&mut self, older: &mut Self) {
        if older.draft.tree.get("kind").text() == self.draft.tree.get("kind").text() {
            self.earlier = std::mem::take(&mut older.earlier);
            let step = (older.text.clone(), older.renames.clone());
            self.earlier.extend(Some(step).filter(|it| it.0 != self.text));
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
            self.earlier.push((before, self.renames.clone()));
            while self.earlier.iter().map(|it| it.0.len()).sum::<usize>() > HISTORY_BYTES {
                self.earlier.remove(0);
            }
        }
        self.later.clear();
        self.revision += 1;
    }
}
