//! What a panel or tool can ask the app to do. `app/apply.rs` applies the messages between panels.

use super::design::prompt::{AfterSave, Prompt};
use super::{actions::Action, file_picker::Picked, tools::edit::brush::Mode};
use crate::launch::{Launch, Viewport};
use crate::{layer::Layer, perspective::tilt::Sun, schema::edit::KeyPath};

pub enum Message {
    /// Does what a key would do.
    Perform(Action),
    /// Shows a notice for a few seconds.
    Notify(String),
    /// Focuses the text field that this action opens.
    Focus(Action),
    Fly(Viewport),
    /// Flies, and also switches to the viewport's layer and style.
    LookAt(Viewport),
    ZoomTo(f64),
    StopCamera,
    /// Coordinates or a copied view, from the "Go to" field.
    GoTo(String),
    SetSeed(String),
    SetLayer(Layer),
    SetStyle(&'static str),
    SetSun(Sun),
    /// Opens the Edit tool with this brush.
    SetBrush(Mode),
    SetHighlight(Option<(&'static str, u8)>),
    /// Opens the design panel at this part of the world file.
    Reveal(KeyPath),
    /// Leaves this world, after asking about unsaved changes.
    Leave(AfterSave),
    /// A prompt, and the index of the button that was pressed.
    Answer(Prompt, usize),
    WorldFilePicked(Picked),
}

impl Message {
    pub fn open(launch: impl Into<Launch>) -> Self {
        Self::Leave(AfterSave::Open(Box::new(launch.into())))
    }
}

#[derive(Default)]
pub struct Messages(pub Vec<Message>);

impl Messages {
    pub fn push(&mut self, message: Message) {
        self.0.push(message);
    }

    pub fn perform(&mut self, action: Action) {
        self.push(Message::Perform(action));
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.push(Message::Notify(text.into()));
    }

    pub fn fly(&mut self, viewport: Viewport) {
        self.push(Message::Fly(viewport));
    }

    pub fn open(&mut self, launch: impl Into<Launch>) {
        self.push(Message::open(launch));
    }
}
