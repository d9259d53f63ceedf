//! The viewer in a side world.

use super::user::User;
use crate::side::side;
use egui::{Key, Modifiers};
use vastmap::{Position, internals::viewer::explorer::Explorer};

#[test]
fn a_side_world_opens_on_its_blocks_at_the_spawn_and_can_be_explored() {
    let mut user = User::new("side --seed 7");
    assert_eq!(user.view().centre.block, side(7).start().unwrap());
    assert_eq!(user.app.scene.source.layer.name(), "block");
    user.tap(Key::E);
    let before = user.app.scene.explorer.as_ref().unwrap().position;
    user.hold(Key::W, Modifiers::NONE, 30);
    let explorer = user.app.scene.explorer.as_ref().unwrap();
    assert!(explorer.position.offset_from(before)[1] < -1.0);
    assert!(explorer.population.animals().is_empty());
}

#[test]
fn the_explorer_stops_at_rock_however_long_its_step() {
    let (world, down) = (side(7), glam::DVec2::Y);
    let start = world.start().unwrap();
    let mut explorer = Explorer::new(&world, Position::centre(start)).unwrap();
    while explorer.loader.chunks().iter().len() < 81 {
        explorer.advance(glam::DVec2::ZERO, 0.0);
        std::thread::yield_now();
    }
    for seconds in [0.01, 0.1, 5.0] {
        explorer.advance(down, seconds);
        assert_eq!(explorer.position.block, start);
    }
}
