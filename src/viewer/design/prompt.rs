//! The state of saving a world file: the prompt that is up, and what happens after the save.

use super::watch::{Waker, Watch};
use crate::launch::Launch;
use crate::viewer::{file_picker::FilePicker, session::Unsaved};
use std::path::PathBuf;

#[derive(Default)]
pub struct Files {
    pub prompt: Option<Prompt>,
    pub wake: Option<Waker>,
    /// The window should close, and has nothing left to save.
    pub may_close: bool,
    pub picker: FilePicker,
    pub watch: Option<Watch>,
}

/// What to go on with once unsaved changes have been saved or discarded.
#[derive(Clone, Debug)]
pub enum AfterSave {
    Stay,
    Open(Box<Launch>),
    /// Opens a stored world, with its definition.
    Revisit(Box<Launch>, String),
    Close,
}

#[derive(Clone, Debug)]
pub enum Prompt {
    Unsaved(AfterSave),
    /// Asks where to save. `failure` is why the last try failed.
    Name {
        typed: String,
        failure: String,
        then: AfterSave,
    },
    Replace(PathBuf, AfterSave),
    /// The file has changed on disk while there are unsaved changes here.
    Conflict,
    /// An earlier window ended without saving.
    Recover(Unsaved),
}
