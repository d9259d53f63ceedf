//! The card with the pictures of presets and recipes.

use super::user::User;
use egui::{Key, Modifiers};
use vastmap::internals::{launch::built_in, viewer::starters::STARTERS};

#[test]
fn every_built_in_world_has_a_picture_that_opens_it() {
    let mut user = User::new("flat");
    assert_eq!(STARTERS.len(), built_in::names().count());
    for name in built_in::names() {
        let starter = STARTERS.iter().find(|it| it.name == name).unwrap();
        user.chord(Modifiers::COMMAND, Key::N);
        user.idle(10);
        let picture = user.find(starter.about) - glam::DVec2::new(0.0, 80.0);
        user.click(picture);
        assert_eq!(user.app.scene.world_args.name(), name);
        assert!(!user.sees("Choose a world") && !user.app.design.document.is_edited(), "{name}");
    }
}

#[test]
fn escape_closes_it_and_a_recipe_is_saved_under_a_new_name() {
    let mut user = User::new("danger-rings");
    user.chord(Modifiers::COMMAND, Key::N);
    assert!(user.sees("Choose a world"));
    user.tap(Key::Escape);
    assert!(!user.sees("Choose a world"));
    user.chord(Modifiers::COMMAND, Key::S);
    assert!(user.sees("Save the world as"));
}
