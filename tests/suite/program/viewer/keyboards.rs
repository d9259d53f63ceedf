//! Keyboards that are not American.

use egui::{Event, Key, Modifiers};
use vastmap::internals::viewer::key_positions::KeyPositions;

/// What the viewer gets for a key with a letter and a position.
fn meaning(
    keys: &mut KeyPositions,
    [letter, position]: [Key; 2],
    pressed: bool,
    modifiers: Modifiers,
) -> Key {
    let mut events = [Event::Key {
        key: letter,
        physical_key: Some(position),
        pressed,
        repeat: false,
        modifiers,
    }];
    keys.translate(&mut events);
    let [Event::Key { key, .. }] = events else { unreachable!() };
    key
}

#[test]
fn on_azerty_the_keys_that_fly_stay_together_and_shortcuts_keep_their_letters() {
    for (key, modifiers, expected) in [
        ([Key::Z, Key::W], Modifiers::NONE, Key::W),
        ([Key::Q, Key::A], Modifiers::SHIFT, Key::A),
        ([Key::W, Key::Z], Modifiers::NONE, Key::Z),
        ([Key::M, Key::Semicolon], Modifiers::NONE, Key::M),
        ([Key::Z, Key::W], Modifiers::COMMAND, Key::Z),
        ([Key::Q, Key::A], Modifiers::ALT, Key::Q),
    ] {
        assert_eq!(meaning(&mut KeyPositions::default(), key, true, modifiers), expected);
    }
}

#[test]
fn a_key_is_released_as_it_was_pressed() {
    let keys = &mut KeyPositions::default();
    meaning(keys, [Key::Questionmark, Key::Slash], true, Modifiers::SHIFT);
    assert_eq!(meaning(keys, [Key::Slash; 2], false, Modifiers::NONE), Key::Questionmark);
    assert_eq!(meaning(keys, [Key::Slash; 2], true, Modifiers::NONE), Key::Slash);
}
