//! Makes keys mean the same on every keyboard layout.

use egui::{Event, Key};
use std::collections::HashMap;

const FLYING: [Key; 4] = [Key::W, Key::A, Key::S, Key::D];

/// What each key that is down was pressed as, by its position.
#[derive(Default)]
pub struct KeyPositions(HashMap<Key, Key>);

impl KeyPositions {
    /// The keys that fly go by their position, and so do those that bear their letters. A key is
    /// released as it was pressed, whatever Shift did meanwhile.
    pub fn translate(&mut self, events: &mut [Event]) {
        for event in events {
            match event {
                Event::Key {
                    key, physical_key: Some(position), pressed: true, modifiers, ..
                } => {
                    let is_plain = !(modifiers.command || modifiers.ctrl || modifiers.alt);
                    let flies = is_plain && (FLYING.contains(position) || FLYING.contains(key));
                    *key = *self.0.entry(*position).or_insert(if flies { *position } else { *key });
                }
                Event::Key { key, physical_key: Some(position), .. } => {
                    *key = self.0.remove(position).unwrap_or(*key);
                }
                Event::WindowFocused(false) => self.0.clear(),
                _ => {}
            }
        }
    }
}
