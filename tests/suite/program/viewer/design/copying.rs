//! What a copied view holds of a world that is being designed.

use super::{User, digests};
use egui::{Event, Key};
use vastmap::internals::schema::edit::{key_path, removal, renaming};

fn assert_pasted_is_the_same(user: &mut User) {
    user.await_world();
    assert_eq!(user.app.design.problems, []);
    user.frame([Event::Copy]);
    user.idle(3);
    assert!(user.sees("Paste it here"), "{}", user.clipboard);
    let mut other = User::new("");
    other.tap(Key::X);
    other.frame([Event::Paste(user.clipboard.clone())]);
    let [here, there] = [&user.app, &other.app].map(|app| {
        let world = &app.scene.source.world;
        (
            digests(world),
            world.biomes().to_vec(),
            world.species().to_vec(),
            app.scene.chosen.effects,
        )
    });
    assert_eq!(here, there, "{}", user.clipboard);
}

#[test]
fn a_copied_view_has_the_effects_and_every_sort_of_unsaved_change() {
    for (preset, biome) in [("terrain", "taiga"), ("flat", "swamp"), ("side", "volcano")] {
        let mut user = User::new(&format!("{preset} --at 0,0 --seed 9 --layer biome"));
        user.tap(if preset == "terrain" { Key::J } else { Key::X });
        user.tap(Key::F2);
        user.click_on("Add a biome");
        user.await_text("new_biome");
        assert_pasted_is_the_same(&mut user);
        assert!(user.clipboard.contains("new_biome") && user.clipboard.contains("--without "));

        let document = &mut user.app.design.document;
        let (path, keys) = (key_path(&format!("biomes.{biome}")), document.draft.keys);
        let added = key_path("biomes.new_biome");
        document.edit(&renaming(&document.draft.tree, keys, &added, "it's \"a.b=c\""));
        // A side world's file only adds to the preset's biomes.
        if !document.draft.inherits(&path) {
            document.edit(&removal(&document.draft.tree, keys, &path));
        }
        assert_pasted_is_the_same(&mut user);
    }
}

#[test]
fn a_copied_view_says_what_it_cannot_hold() {
    let mut user = User::new("");
    user.set("cells.border_jitter", 100.0);
    user.tap(Key::B);
    let mut edits = vastmap::Edits::default();
    edits
        .add(&user.app.scene.source.world, vastmap::Edit::Biome(Default::default(), "swamp"))
        .unwrap();
    user.app.library.edits.current = edits.into();
    user.frame([Event::Copy]);
    user.idle(3);
    assert!(
        user.sees(
            "cannot hold the unsaved design changes, or your unsaved strokes, or the highlight"
        )
    );
    assert!(!user.clipboard.contains("--set"));
}
