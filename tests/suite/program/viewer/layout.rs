//! Whatever opens fits a window of 1280x720, at scale 1 and 2.

use super::user::{User, wheel};
use egui::{Id, Key, Modifiers, MouseWheelUnit, Rect};
use glam::UVec2;

/// The world with the most choices, and a long seed.
fn users() -> [User; 2] {
    let arguments = "terrain --level 0 --style storybook --seed 18446744073709551615";
    [1.0, 2.0].map(|scale| User::with_screen(arguments, UVec2::new(1280, 720), scale))
}

fn card(user: &User, name: &str) -> Rect {
    let area = user.ctx.memory(|memory| memory.area_rect(Id::unique(name))).unwrap();
    assert!(user.ctx.content_rect().contains_rect(area), "{name} covers {area}");
    area
}

#[test]
fn every_card_lies_inside_the_window_and_side_panels_keep_clear_of_the_toolbar() {
    for mut user in users() {
        for (name, key) in [("design", Key::F2), ("tools", Key::F6)] {
            user.tap(key);
            let area = card(&user, name);
            assert!(area.top() >= card(&user, "toolbar").bottom(), "{name} covers {area}");
            assert!(area.height() > 200.0, "{name} covers {area}");
        }
        user.tap(Key::F1);
        card(&user, "help");
        user.chord(Modifiers::COMMAND, Key::O);
        card(&user, "open");
        user.chord(Modifiers::COMMAND, Key::K);
        card(&user, "palette");
        user.tap(Key::Escape);
        user.chord(Modifiers::COMMAND, Key::N);
        card(&user, "chooser");
    }
}

#[test]
fn the_last_entry_of_the_view_menu_can_be_reached() {
    for mut user in users() {
        user.click_on("View");
        user.move_to(user.find("Fly to the start"));
        user.frame([wheel(MouseWheelUnit::Point, -2000.0)]);
        user.idle(60);
        assert!(user.find("Keys").y < 720.0);
    }
}
