//! Dropping an image on the window, placing it, and following its file.

use super::super::{library::MIDDLE, worlds::drop_file};
use super::User;
use crate::images::island;
use crate::program::commands::images::grey_png;
use egui::{Key, Modifiers};
use glam::DVec2;
use std::fs;
use tempfile::{TempDir, tempdir};
use vastmap::Block;
use vastmap::internals::formulas;

/// A world in one folder, on whose middle an island from another has been dropped.
fn with_island() -> (TempDir, User) {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let (path, image) = (folder.path().join("w.toml"), elsewhere.path().join("my isle.png"));
    fs::write(&path, "format = 1\nkind = 'terrain'\n").unwrap();
    fs::write(&image, grey_png(64, island)).unwrap();
    let mut user = User::at_home(folder.path(), &format!("{} --at 0,0 --level 3", path.display()));
    user.move_to(MIDDLE);
    drop_file(&mut user, &image);
    user.await_text("Placed my isle.png");
    user.await_world();
    user.settle();
    (folder, user)
}

fn height(user: &User, x: i64, z: i64) -> f64 {
    user.app.scene.source.world.sample("height", Block::new(x, z)).unwrap()
}

#[test]
fn a_dropped_image_is_moved_scaled_turned_and_saved_with_its_world() {
    let (folder, mut user) = with_island();
    assert!(height(&user, -300, -300) > 200.0 && height(&user, -1200, 1200) < 0.0);
    let placing = |user: &User| {
        let image = &formulas(&user.app.scene.source.world).images[0];
        (image.keys.at.unwrap(), image.size, image.keys.turn)
    };
    assert_eq!(placing(&user), ([0, 0], [3456; 2], 0.0));
    let centre = user.view().px_of(vastmap::Position::corner(Block::new(0, 0)));
    for (from, to) in [
        ([216.0, 216.0], [108.0, 108.0]),
        ([0.0, -136.0], [150.0, 0.0]),
        ([0.0, 0.0], [50.0, 25.0]),
    ] {
        user.drag(centre + DVec2::from(from), centre + DVec2::from(to));
        user.await_world();
    }
    assert_eq!(placing(&user), ([400, 200], [1728; 2], 90.0));

    user.chord(Modifiers::COMMAND, Key::S);
    let other = tempdir().unwrap();
    user.save_as(&other.path().join("copy.toml"));
    user.save_as(&other.path().join("all.vastmap"));
    for path in [
        folder.path().join("w.toml"),
        other.path().join("copy.toml"),
        other.path().join("all.vastmap"),
    ] {
        let again = User::new(&path.display().to_string());
        assert_eq!(
            (placing(&again), height(&again, 450, 150)),
            (placing(&user), height(&user, 450, 150))
        );
    }
}

#[test]
fn the_map_follows_an_image_that_is_saved_again_and_outlasts_a_damaged_one() {
    let (folder, mut user) = with_island();
    let (image, before) = (folder.path().join("my isle.png"), height(&user, -300, -300));
    fs::write(&image, &grey_png(64, island)[..99]).unwrap();
    user.await_text("The map stays as it was");
    assert_eq!(height(&user, -300, -300), before);
    fs::write(&image, grey_png(32, |_, _| 0)).unwrap();
    user.until("the new image", |user| height(user, -300, -300) < 0.0);

    let (junk, text) = (folder.path().join("junk.tif"), user.text().to_owned());
    fs::write(&junk, "II*\0junk").unwrap();
    drop_file(&mut user, &junk);
    user.await_text("Cannot place junk.tif");
    assert_eq!(user.text(), text);
}
