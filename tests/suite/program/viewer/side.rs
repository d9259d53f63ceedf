//! The viewer in a side world.

use super::user::User;
use crate::side::side;
use egui::{Key, Modifiers};

#[test]
fn a_side_world_opens_on_its_blocks_at_the_spawn_and_can_be_explored() {
    let mut user = User::new("side --seed 7");
    assert_eq!(user.view().centre.block, side(7).start().unwrap());
    assert_eq!(user.app.source.layer.name(), "block");
    user.tap(Key::E);
    let before = user.app.explorer.as_ref().unwrap().position;
    user.hold(Key::D, Modifiers::NONE, 90);
    let explorer = user.app.explorer.as_ref().unwrap();
    assert!(explorer.position.offset_from(before)[0] > 1.0);
    assert!(explorer.population.animals().is_empty());
}
