//! The palette that finds actions by name.

use super::user::{User, key, keystrokes};
use egui::{Key, Modifiers};
use vastmap::internals::viewer::actions::{Action, BINDINGS, Switch, Tool};
use vastmap::internals::viewer::tools::edit::brush::Mode;

const HINT: &str = "Search actions";

fn search(user: &mut User, query: &str) {
    user.chord(Modifiers::COMMAND, Key::K);
    user.frame(keystrokes(query));
    user.idle(3);
}

fn run(user: &mut User, query: &str) {
    search(user, query);
    user.tap(Key::Enter);
}

#[test]
fn every_key_binding_is_found_by_its_label() {
    let mut users = ["flat", "terrain --style storybook", "frontier"].map(User::new);
    let is_for_the_palette_itself = |action| matches!(action, Action::Palette | Action::Cancel);
    for binding in BINDINGS.iter().filter(|it| !is_for_the_palette_itself(it.action)) {
        let user = users.iter_mut().find(|it| it.app.scene.offers(binding.action));
        let user = user.unwrap_or_else(|| panic!("no world offers {}", binding.label));
        search(user, &binding.label.to_uppercase());
        assert!(
            user.count(binding.label) > 0 && user.count(binding.shortcut) > 0,
            "{}",
            binding.label
        );
        user.tap(Key::Escape);
        assert_eq!(user.count(&binding.label.to_uppercase()), 0);
    }
}

#[test]
fn it_runs_layers_styles_brushes_settings_and_worlds() {
    let mut user = User::new("terrain");
    run(&mut user, "story");
    assert_eq!(user.app.scene.chosen.style, "storybook");
    run(&mut user, "layer plant_d");
    assert_eq!(user.app.scene.source.layer.name(), "plant_density");
    run(&mut user, "flatten");
    assert!(user.app.tools.is_showing(&user.app.scene, Tool::Edit));
    assert_eq!(user.app.tools.editor.brush.mode, Mode::Flatten);
    run(&mut user, "unreal");
    assert!(user.app.tools.is_showing(&user.app.scene, Tool::Export));
    run(&mut user, "lapse rate");
    assert!(user.app.design.is_open && user.sees("lapse rate"));
    search(&mut user, "add biome colour");
    assert!(user.sees("Design: Biomes"));
    search(&mut user, "save");
    assert!(user.find("Save the world").y < user.find("Save a picture").y);
    run(&mut user, "danger-rings");
    assert_eq!(user.app.scene.world_args.name(), "danger-rings");
}

#[test]
fn typed_letters_are_no_shortcuts_and_arrows_choose() {
    let mut user = User::new("flat");
    let (seed, view) = (user.app.seed_text(), user.view());
    // All in one frame, as from a quick typist.
    let chord = [true, false].map(|is| key(Key::K, is, Modifiers::COMMAND));
    user.frame(chord.into_iter().chain(keystrokes("grid")));
    user.idle(3);
    user.tap(Key::ArrowDown);
    user.tap(Key::Enter);
    assert!(user.app.scene.is_on(Switch::CellGrid) && !user.app.scene.is_on(Switch::ChunkGrid));
    assert_eq!((user.app.seed_text(), user.view()), (seed, view));

    run(&mut user, "no such thing");
    assert!(user.sees("Nothing has all"));
    user.click(glam::DVec2::new(100.0, 400.0));
    assert!(!user.sees("Nothing has all"));
}

#[test]
fn the_mouse_works_too_and_a_field_that_it_opens_takes_the_keys() {
    let mut user = User::new("flat");
    user.click_on("Actions");
    assert!(user.sees(HINT));
    user.click_on("Go to coordinates");
    assert!(!user.sees(HINT));
    user.enter("500, -70");
    user.settle();
    assert_eq!(user.view().centre.block, vastmap::Block::new(500, -70));
}
