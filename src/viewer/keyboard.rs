//! Turns key presses into actions, unless a text field has the focus.

use super::actions::{Action, BINDINGS, Command, Tool};
use egui::{Context, Event, Id, Key};
use std::collections::HashSet;

const OPEN_A_FIELD: [Action; 5] = [
    Action::GoTo,
    Action::EditSeed,
    Action::OpenWorld,
    Action::Palette,
    Action::Tool(Tool::Search),
];

/// The text field that an action opens.
pub fn field_id(action: Action) -> Id {
    Id::unique(format!("{action:?}"))
}

/// Whether keys go to a text field. A focused button does not count.
pub fn is_typing(ctx: &Context) -> bool {
    let fields = OPEN_A_FIELD.map(field_id);
    ctx.memory(|memory| memory.focused()).is_some_and(|id| fields.contains(&id))
        || ctx.text_edit_focused()
}

/// Whether an open popup or a field takes Escape, so that it must close nothing else. In the Open
/// dialog, the palette and the Search tool, Escape closes the whole card instead.
pub fn takes_escape(ctx: &Context) -> bool {
    let leaving = [Action::OpenWorld, Action::Palette, Action::Tool(Tool::Search)].map(field_id);
    let is_left = ctx.memory(|memory| memory.focused()).is_some_and(|id| leaving.contains(&id));
    egui::Popup::is_any_open(ctx) || (is_typing(ctx) && !is_left)
}

pub fn saves(action: Action) -> bool {
    matches!(action, Action::Design(Command::Save | Command::SaveAs))
}

/// The keys that went down as part of a shortcut. They move nothing, even if Ctrl comes up first.
pub fn shortcut_keys(ctx: &Context) -> HashSet<Key> {
    let id = Id::unique("shortcut keys");
    let mut keys: HashSet<Key> = ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    ctx.input(|input| {
        for event in &input.events {
            match event {
                Event::Key { key, pressed: true, repeat: false, modifiers, .. }
                    if modifiers.command =>
                {
                    keys.insert(*key)
                }
                Event::Key { key, pressed: true, repeat: false, .. } => keys.remove(key),
                _ => false,
            };
        }
    });
    ctx.data_mut(|data| data.insert_temp(id, keys.clone()));
    keys
}

/// The actions of this frame's keys. Keys that follow one that opens a field move to `typed_ahead`,
/// because a field takes no input in the frame in which it appears.
pub fn pressed(ctx: &Context, typed_ahead: &mut Vec<Event>) -> Vec<Action> {
    let (mut actions, is_typing) = (Vec::new(), is_typing(ctx));
    ctx.input_mut(|input| {
        for index in 0..input.events.len() {
            let action = match &input.events[index] {
                Event::Copy => Some(Action::CopyView),
                Event::Key { key, pressed: true, modifiers, repeat, .. } => BINDINGS
                    .iter()
                    .find(|it| {
                        it.keys.contains(key)
                            && it.shortcut.starts_with("Ctrl+") == modifiers.command
                            && (!modifiers.command
                                || modifiers.shift == it.shortcut.contains("Shift+"))
                    })
                    .map(|binding| binding.action)
                    .filter(|action| !repeat || matches!(action, Action::ZoomIn | Action::ZoomOut)),
                _ => None,
            };
            let works_while_typing =
                |it: &Action| matches!(it, Action::Tool(_) | Action::Palette) || saves(*it);
            let action = action.filter(|it| !is_typing || works_while_typing(it));
            actions.extend(action);
            if action.is_some_and(|it| OPEN_A_FIELD.contains(&it)) {
                // Later keys go to the field, except for the shortcut's own letter.
                let has_letter = matches!(input.events.get(index + 1), Some(Event::Text(_)));
                let is_typed = |event: &mut Event| {
                    matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_))
                };
                let typed = input.events.extract_if(index.., is_typed);
                typed_ahead.extend(typed.skip(1 + usize::from(has_letter)));
                // Earlier keys have been handled, so the field must not see them.
                input.events.retain_mut(|event| !is_typed(event));
                return;
            }
        }
    });
    actions
}
