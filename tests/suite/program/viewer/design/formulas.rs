//! The formula editor, the sliders of parameters, and what a click says of a `when`.

use super::{User, digests};
use egui::{Key, Modifiers};
use glam::DVec2;
use tempfile::TempDir;
use vastmap::Block;

const WORLD: &str = "format = 1
kind = 'flat'
rules = [{ biome = 'swamp', when = 'danger > 0.5' }, { biome = 'forest' }]

[parameters]
ore_richness = { value = 0.5, min = 0, max = 1 }

[fields]
danger = 'east_km(0)' # grows to the east
iron = 'spots(300, 40, chance = ore_richness)'
";

fn designing(arguments: &str) -> (TempDir, User) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.toml");
    std::fs::write(&path, WORLD).unwrap();
    let mut user = User::new(&format!("{} {arguments}", path.display()));
    user.tap(Key::F2);
    user.click_on("Fields");
    (folder, user)
}

fn danger(user: &User) -> f64 {
    user.app.scene.source.world.sample("danger", Block::new(2000, 0)).unwrap()
}

#[test]
fn the_map_follows_typing_and_keeps_the_last_good_world_while_the_formula_has_a_fault() {
    let (_folder, mut user) = designing("");
    user.click_on("east_km(0)");
    user.tap(Key::End);
    user.write(" * 3");
    user.await_world();
    assert_eq!(danger(&user), 6.0);

    user.write(" + irn ");
    user.await_text("did you mean iron");
    assert_eq!(danger(&user), 6.0);

    (0..4).for_each(|_| user.tap(Key::Backspace));
    user.write("smo");
    user.idle(3);
    assert!(user.sees("smoothstep(v, from, to)") && user.sees("level at both ends"));
    user.tap(Key::Tab);
    user.write("1, 0, 2)");
    user.await_world();
    assert_eq!(danger(&user), 6.5);
    assert!(user.text().contains("east_km(0) * 3 + smoothstep(1, 0, 2)"));
    assert!(user.text().contains("# grows to the east") && !user.sees("did you mean"));

    user.tap(Key::Escape);
    user.chord(Modifiers::COMMAND, Key::Z);
    user.await_world();
    assert_eq!(user.text(), WORLD);
}

#[test]
fn a_parameters_slider_changes_only_what_reads_it() {
    let (_folder, mut user) = designing("");
    user.click_on("Rules");
    let before = digests(&user.app.scene.source.world);
    user.drag(user.slider("ore richness", 0.2), user.slider("ore richness", 1.5));
    user.await_world();
    let world = &user.app.scene.source.world;
    assert!(world.parameters()[0].value > 0.6);
    let changed = digests(world).into_iter().filter(|it| !before.contains(it));
    assert_eq!(Vec::from_iter(changed.map(|it| it.0)), ["iron"]);
}

#[test]
fn a_click_shows_each_field_and_the_when_that_decided() {
    for (at, said) in [(3000, "Rule 1: danger > 0.5"), (-3000, "Not swamp: rule 1 needs")] {
        let (_folder, mut user) = designing(&format!("--at {at},0 --level 0"));
        user.tap(Key::F2);
        user.click(DVec2::new(640.5, 360.5));
        user.await_text(said);
        assert!(user.sees("danger > 0.5") && user.sees("iron"));
        assert!(user.sees(&format!("{:.3}", f64::from(at) / 1000.0)));
    }
}
