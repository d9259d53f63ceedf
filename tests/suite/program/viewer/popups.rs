//! Menus, fields and captions keep to themselves.

use super::user::User;
use egui::{Id, Key, Modifiers, Popup};
use glam::DVec2;
use vastmap::internals::schema::edit::key_path;

#[test]
fn escape_closes_an_open_popup_and_nothing_else() {
    let mut user = User::new("terrain --at 0,0");
    user.chord(Modifiers::COMMAND, Key::E);
    for menu in ["Automatic", "View", "atlas"] {
        user.click_on(menu);
        assert!(Popup::is_any_open(&user.ctx), "{menu}");
        user.tap(Key::Escape);
        assert!(!Popup::is_any_open(&user.ctx) && user.app.tools.is_open, "{menu}");
    }
    user.click_on("Go to x, z");
    for stays_open in [true, false] {
        user.tap(Key::Escape);
        assert_eq!(user.app.tools.is_open, stays_open);
    }

    let mut user = User::new("");
    user.app.design.reveal(&key_path("biomes.desert"));
    user.click(DVec2::new(600.0, 360.0));
    user.await_text("Edit the rule");
    user.click_on("Add a plant");
    assert!(user.sees("New species…"));
    user.tap(Key::Escape);
    assert!(!user.sees("New species…") && user.sees("Edit the rule"));
}

#[test]
fn a_caption_keeps_clear_of_the_inspector_and_the_other_panels() {
    let mut user = User::new("");
    user.tap(Key::E);
    let animals =
        |user: &User| user.app.scene.explorer.as_ref().unwrap().population.animals().to_vec();
    let has_animal = (0..500_000).any(|_| {
        user.frame([]);
        !animals(&user).is_empty()
    });
    assert!(has_animal);
    user.settle();
    user.app.scene.explorer.as_mut().unwrap().is_followed = false;
    for name in ["inspector", "legend", "compass", "minimap"] {
        let area = |user: &User| user.ctx.memory(|it| it.area_rect(Id::unique(name))).unwrap();
        let mut px = DVec2::new(500.0, 360.0);
        if name == "minimap" {
            px = DVec2::new(area(&user).center().x.into(), area(&user).top().into()) - 6.0;
        } else if name != "inspector" {
            px = DVec2::new(area(&user).left().into(), area(&user).center().y.into()) - 6.0;
        }
        let offset = (user.size_px.as_dvec2() / 2.0 - px) * user.view().blocks_per_px();
        user.app.scene.camera.view.centre = animals(&user)[0].position.moved(offset.x, offset.y);
        if name == "inspector" {
            user.click(px)
        } else {
            user.move_to(px)
        }
        user.idle(3);
        assert!(!user.area_of(" m long, ").intersects(area(&user)), "{name}");
        user.tap(Key::Escape);
    }
}
