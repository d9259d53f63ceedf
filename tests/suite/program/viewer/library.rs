//! Editing, bookmarks and history in the viewer, over a real store.

use super::user::User;
use egui::{Key, Modifiers};
use glam::DVec2;
use std::path::Path;
use tempfile::tempdir;
use vastmap::internals::schema::edit::{Edit as Tuning, key_path};
use vastmap::internals::schema::node::Value;
use vastmap::internals::store::FILE_NAME;
use vastmap::internals::viewer::actions::Tool;
use vastmap::{Block, Edit, Edits};

pub const MIDDLE: DVec2 = DVec2::new(640.0, 360.0);

impl User {
    pub fn at_home(home: &Path, arguments: &str) -> Self {
        let mut user = Self::new(arguments);
        user.app.library.use_store(Ok(home.to_owned()));
        user.await_store();
        user
    }

    pub fn await_store(&mut self) {
        for _ in 0..2 {
            self.idle(2);
            self.until("the store", |user| user.app.library.is_idle());
        }
    }

    pub fn edits(&self) -> Edits {
        Edits::clone(&self.app.library.edits.current)
    }

    pub fn paint(&mut self, from_px: DVec2, to_px: DVec2) {
        if !self.app.tools.is_showing(&self.app.scene, Tool::Edit) {
            self.tap(Key::F6);
        }
        self.drag(from_px, to_px);
        self.await_store();
    }

    pub fn open_library(&mut self) {
        self.chord(Modifiers::COMMAND, Key::B);
        self.await_store();
    }

    fn tune(&mut self) {
        self.app.design.document.edit(&[Tuning::Set(key_path("chunks.size"), Value::Integer(48))]);
        self.until("the world", |user| user.app.design.is_built());
        self.await_store();
    }

    pub fn quit(mut self) {
        self.app.library.flush(&mut self.app.messages);
    }
}

#[test]
fn a_bookmark_and_a_clearing_are_found_again_after_a_restart() {
    let home = tempdir().unwrap();
    let mut user = User::at_home(home.path(), "--seed dunes --at 4611686018427380000,-90 --zoom 4");
    let view = user.view();
    user.open_library();
    user.click_on("At 4611686018427380000, -90");
    user.enter("Oasis");
    user.tap(Key::F6);
    user.click_on("Clear");
    user.paint(MIDDLE, MIDDLE + 60.0);
    let edits = user.edits();
    assert!(user.view() == view && edits.len() > 400 && user.sees("edits, saved"));
    // No orderly end: what was called saved is there without one.
    drop(user);

    let mut user = User::at_home(home.path(), "side");
    user.open_library();
    assert!(
        user.sees("Seed dunes") && user.app.library.history.entries.iter().all(|it| it.1.is_some())
    );
    user.click_on("★  Oasis");
    user.await_store();
    user.settle();
    assert_eq!((user.view(), user.app.seed_text(), user.edits()), (view, "dunes".into(), edits));
    assert!(!user.app.design.document.is_edited());
}

#[test]
fn a_stroke_covers_its_line_and_is_one_step_of_undo() {
    let home = tempdir().unwrap();
    let mut user = User::at_home(home.path(), "--at 0,0 --zoom 8");
    user.tap(Key::K);
    user.tap(Key::F6);
    user.click_on("swamp");
    user.app.tools.editor.brush.width = 1;
    user.paint(MIDDLE + 2.0, MIDDLE + DVec2::new(82.0, 2.0));
    let line = (0..=10).map(|x| Edit::Biome(Block::new(x, 0), "swamp"));
    let first = crate::edits::edits_of(&user.app.scene.source.world, line);
    assert_eq!(user.edits(), first);
    user.click_on("desert");
    user.app.tools.editor.brush.width = 9;
    user.paint(MIDDLE - 90.0, MIDDLE + 130.0);
    let second = user.edits();
    for (modifiers, expected) in [
        (Modifiers::COMMAND, &first),
        (Modifiers::COMMAND, &Edits::default()),
        (Modifiers::COMMAND | Modifiers::SHIFT, &first),
        (Modifiers::COMMAND | Modifiers::SHIFT, &second),
        (Modifiers::COMMAND, &first),
    ] {
        user.chord(modifiers, Key::Z);
        assert_eq!(user.edits(), *expected);
    }
    user.quit();
    assert_eq!(User::at_home(home.path(), "").edits(), first);
}

#[test]
fn edits_stay_with_their_seed_through_tuning_saving_and_losing_the_file() {
    let home = tempdir().unwrap();
    let path = home.path().join("mine.toml");
    let mut user = User::at_home(home.path(), "--seed 1 --level 0");
    user.paint(MIDDLE, MIDDLE + 9.0);
    let edits = user.edits();
    user.app.reseed("2");
    user.await_store();
    assert!(user.edits().is_empty() && !edits.is_empty());
    user.app.reseed("1");
    user.tune();
    user.chord(Modifiers::COMMAND, Key::S);
    user.enter(path.to_str().unwrap());
    user.await_store();
    assert_eq!((user.app.scene.world_args.path(), &user.edits()), (&*path, &edits));
    user.quit();
    assert_eq!(User::at_home(home.path(), path.to_str().unwrap()).edits(), edits);

    for (text, is_edited) in [(Some("format = 1\nkind = \"flat\""), true), (None, false)] {
        text.map_or_else(|| std::fs::remove_file(&path), |it| std::fs::write(&path, it)).unwrap();
        let mut user = User::at_home(home.path(), "side");
        user.open_library();
        user.click_on("Open");
        user.await_store();
        assert_eq!((user.app.scene.source.world.chunk_size(), &user.edits()), (48, &edits));
        assert_eq!(user.app.design.document.is_edited(), is_edited);
    }
}

#[test]
fn a_tuned_preset_that_was_worked_in_outlasts_opening_the_preset_again() {
    let home = tempdir().unwrap();
    let mut user = User::at_home(home.path(), "--level 0");
    user.tune();
    user.paint(MIDDLE, MIDDLE + 9.0);
    let edits = user.edits();
    user.quit();
    let mut user = User::at_home(home.path(), "");
    assert_eq!((user.app.scene.source.world.chunk_size(), &user.edits()), (32, &edits));
    user.open_library();
    user.click_on("★  As it was tuned");
    user.await_store();
    assert_eq!((user.app.scene.source.world.chunk_size(), &user.edits()), (48, &edits));
}

#[cfg(unix)]
#[test]
fn the_edits_on_screen_outlast_the_loss_of_the_store() {
    let home = tempdir().unwrap();
    let mut user = User::at_home(home.path(), "--level 0");
    user.paint(MIDDLE, MIDDLE + 5.0);
    std::fs::remove_file(home.path().join(FILE_NAME)).unwrap();
    user.paint(MIDDLE + 50.0, MIDDLE + 55.0);
    let edits = user.edits();
    user.click_on("Try again");
    user.await_store();
    assert_eq!([user.edits(), User::at_home(home.path(), "").edits()], [edits.clone(), edits]);
}

#[test]
fn two_windows_see_each_other_s_edits() {
    let home = tempdir().unwrap();
    let mut users = [(); 2].map(|()| User::at_home(home.path(), "--level 0"));
    users[0].paint(MIDDLE, MIDDLE + 5.0);
    users[1].paint(MIDDLE + 100.0, MIDDLE + 105.0);
    let count = users[0].edits().len();
    for user in &mut users {
        user.frame([egui::Event::WindowFocused(true)]);
        user.await_store();
        assert_eq!(user.edits().len(), 2 * count);
    }
}

#[test]
fn with_a_damaged_store_the_map_works_and_edits_wait_for_a_sound_one() {
    let home = tempdir().unwrap();
    let (path, junk) = (home.path().join(FILE_NAME), "junk ".repeat(200));
    std::fs::write(&path, &junk).unwrap();
    let mut user = User::at_home(home.path(), "--level 0");
    assert!(user.sees("is damaged"));
    user.paint(MIDDLE, MIDDLE + 5.0);
    let edits = user.edits();
    assert!(user.sees("edits, not saved"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), junk);

    std::fs::remove_file(&path).unwrap();
    user.click_on("Try again");
    user.await_store();
    assert!(user.sees("edits, saved"));
    assert_eq!(User::at_home(home.path(), "").edits(), edits);
}

#[test]
fn bookmarks_are_renamed_and_removed_and_a_world_with_one_is_forgotten_only_when_confirmed() {
    let home = tempdir().unwrap();
    let mut user = User::at_home(home.path(), "--at 3,4");
    user.chord(Modifiers::COMMAND, Key::D);
    user.open_library();
    user.click_on("Rename");
    user.enter("Camp");
    user.app.reseed("99");
    user.await_store();
    assert!(user.sees("★  Camp"));
    let beside =
        |user: &User, text: &str| DVec2::new(user.find("Open").x + 44.0, user.find(text).y);
    for (answer, worlds) in [("Keep", 2), ("Forget", 1)] {
        user.click(beside(&user, "Open"));
        user.click_on(answer);
        user.await_store();
        assert_eq!(user.app.library.history.entries.len(), worlds);
        if worlds == 1 {
            user.chord(Modifiers::COMMAND, Key::D);
            user.await_store();
        }
    }
    user.click(user.find("Rename") + DVec2::new(52.0, 0.0));
    user.click_on("Remove");
    user.await_store();
    assert!(!user.sees("★"));
}

#[test]
fn the_panel_writes_a_file_that_it_reads_again_and_asks_before_replacing() {
    let home = tempdir().unwrap();
    let path = home.path().join("e.json");
    let mut user = User::at_home(home.path(), "--seed 5 --level 0");
    user.paint(MIDDLE, MIDDLE + 5.0);
    let edits = user.edits();
    user.click_on("flat-5.edits.json");
    user.enter(path.to_str().unwrap());
    user.click_on("Write");
    user.click_on("Undo");
    user.click_on("Write");
    assert!(user.edits().is_empty() && user.sees("That file exists"));
    user.click_on("Read");
    assert_eq!(user.edits(), edits);
}
