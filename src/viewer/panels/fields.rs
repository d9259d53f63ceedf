//! The contents and the focus of the toolbar's text fields.

use crate::viewer::{actions::Action, keyboard::field_id};
use egui::Context;

#[derive(Default)]
pub struct Fields {
    pub seed: String,
    pub place: String,
    /// The path in the Open dialog, while that is up.
    pub path: Option<String>,
    /// The field that the last frame opened, and the keys typed for it in that frame.
    opened: Option<Action>,
    pub typed_ahead: Vec<egui::Event>,
    /// Whether Escape belonged to a field or a popup after the last frame. It is kept because egui
    /// drops the focus before a frame begins.
    pub is_escape_taken: bool,
}

impl Fields {
    pub fn focus(&mut self, ctx: &Context, action: Action) {
        match action {
            Action::OpenWorld => self.path = Some(String::new()),
            Action::EditSeed => self.seed.clear(),
            Action::Palette => {}
            _ => self.place.clear(),
        }
        self.opened = Some(action);
        ctx.memory_mut(|memory| memory.request_focus(field_id(action)));
        ctx.request_repaint();
    }

    /// Gives a field that has just opened the keys that were typed before it could take them.
    pub fn catch_up(&mut self, ctx: &Context) {
        let Some(action) = self.opened.take() else { return self.typed_ahead.clear() };
        ctx.memory_mut(|memory| memory.request_focus(field_id(action)));
        ctx.input_mut(|input| drop(input.events.splice(..0, self.typed_ahead.drain(..))));
    }
}
