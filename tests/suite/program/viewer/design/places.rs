//! Adding and tuning a kind of place.

use super::User;
use egui::Key;
use glam::DVec2;

#[test]
fn a_kind_of_place_is_added_and_a_click_says_why_a_square_has_none() {
    let mut user = User::new("--level 2");
    user.tap(Key::F2);
    for text in ["Places", "Add a place"] {
        user.click_on(text);
    }
    user.await_world();
    assert_eq!(user.app.scene.source.world.marker_names(), ["new_place"]);
    for text in ["More settings", "spacing"] {
        user.click_on(text);
    }
    user.await_world();
    assert!(user.text().contains("spacing = 1500"), "{}", user.text());
    user.click(DVec2::new(700.0, 360.0));
    user.await_text("This square's new place is at");
    user.set("places.new_place.chance", 0.0);
    user.await_text("This square has no new place: `chance` leaves it empty.");
}

#[test]
fn a_new_kind_of_road_joins_the_places_at_once() {
    let mut user = User::new("--level 2");
    user.tap(Key::F2);
    for text in ["Places", "Add a place", "Add a road"] {
        user.click_on(text);
        user.await_world();
    }
    let [from, to] = [-3000, 3000].map(|it| vastmap::Block::new(it, it));
    assert!(user.app.scene.source.world.roads(from, to).unwrap().len() > 5, "{}", user.text());
}

#[test]
fn names_are_switched_on_and_off_and_a_place_is_levelled() {
    let mut user = User::with_screen("--level 2", glam::UVec2::new(1280, 1100), 1.0);
    user.tap(Key::F2);
    for text in ["Places", "Name places and the land"] {
        user.click_on(text);
    }
    user.await_world();
    user.until("names", |user| !user.app.names.shown.is_empty());
    for text in ["Add a list", "Add a place"] {
        user.click_on(text);
        user.await_world();
    }
    for text in ["More settings", "level"] {
        user.click_on(text);
    }
    user.await_world();
    assert!(
        user.text().contains("level = true")
            && user.text().contains("[\"Word\"]")
            && user.app.design.problems.is_empty(),
        "{}",
        user.text()
    );
    user.click_on("Name places and the land");
    user.await_world();
    assert!(!user.text().contains("names"), "{}", user.text());
}
