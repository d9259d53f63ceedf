//! Ending with work that is not yet safe.

use super::{library::MIDDLE, user::User};
use egui::{Key, Modifiers};
use std::fs;
use std::path::Path;
use tempfile::tempdir;
use vastmap::Edits;
use vastmap::internals::store::FILE_NAME;
use vastmap::internals::viewer::app::files;
use vastmap::internals::viewer::autosave::{Autosave, Recovery};
use vastmap::internals::viewer::design::prompt::AfterSave;
use vastmap::internals::viewer::session::{Session, Unsaved};

/// Makes every write fail, with SQLite's own way to refuse one, or lets them through again.
fn refuse_writes(home: &Path, refuses: bool) {
    let store = rusqlite::Connection::open(home.join(FILE_NAME)).unwrap();
    let events = ["INSERT ON worlds", "UPDATE ON bookmarks", "DELETE ON bookmarks"];
    for (number, event) in events.iter().enumerate() {
        let sql = match refuses {
            true => format!(
                "CREATE TRIGGER t{number} BEFORE {event} BEGIN SELECT RAISE(ABORT, 'no room'); END"
            ),
            false => format!("DROP TRIGGER t{number}"),
        };
        store.execute_batch(&sql).unwrap();
    }
}

impl User {
    fn closes(&mut self) -> bool {
        files::leave(&mut self.app, AfterSave::Close);
        self.await_store();
        self.app.design.files.may_close
    }

    fn closes_by(&mut self, answer: &str) -> bool {
        self.click_on(answer);
        self.await_store();
        self.app.design.files.may_close
    }
}

#[test]
fn closing_with_unsaved_strokes_asks_every_time() {
    for (answer, is_kept) in [("Save again", true), ("Discard", false)] {
        let home = tempdir().unwrap();
        let mut user = User::at_home(home.path(), "--level 0");
        let mut stored = Edits::default();
        for offset in [0.0, 60.0] {
            refuse_writes(home.path(), true);
            user.paint(MIDDLE + offset, MIDDLE + offset + 5.0);
            assert!(!user.closes() && !user.closes_by("Cancel") && !user.closes());
            assert!(!user.closes_by("Save again") && user.sees("no room"));
            if offset == 0.0 {
                user.click_on("Cancel");
                refuse_writes(home.path(), false);
                user.paint(MIDDLE - 50.0, MIDDLE - 55.0);
                stored = user.edits();
            }
        }
        if is_kept {
            refuse_writes(home.path(), false);
            stored = user.edits();
        }
        // The store may have been tried again unasked.
        assert!(user.app.design.files.may_close || user.closes_by(answer));
        assert_eq!(User::at_home(home.path(), "").edits(), stored);
    }
}

#[test]
fn what_the_store_refuses_is_written_to_files_for_every_world() {
    let (home, folder) = (tempdir().unwrap(), tempdir().unwrap());
    let mut user = User::at_home(home.path(), "--at 3,4 --level 0");
    refuse_writes(home.path(), true);
    let painted = ["1", "2"].map(|seed| {
        user.app.reseed(seed);
        user.await_store();
        user.paint(MIDDLE, MIDDLE + 5.0);
        (user.app.scene.source.world.clone(), user.edits())
    });
    user.chord(Modifiers::COMMAND, Key::D);
    assert!(!user.closes());
    for (parent, closes) in [(folder.path().join("missing"), false), (folder.path().into(), true)] {
        user.app.library.closing.as_mut().unwrap().folder = parent.display().to_string();
        assert_eq!(user.closes_by("Write to files"), closes);
    }
    let written = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    for (number, (world, edits)) in (1..).zip(painted) {
        let bytes = fs::read(written.join(format!("{number}-flat-{number}.edits.json"))).unwrap();
        assert!(!edits.is_empty() && Edits::from_bytes(&world, "e", &bytes).unwrap() == edits);
    }
    let bookmarks = fs::read_to_string(written.join("bookmarks.txt")).unwrap();
    assert!(bookmarks.contains("vastmap flat --seed 2 --at"), "{bookmarks}");
}

#[test]
fn bookmarks_that_fail_to_be_added_renamed_or_removed_are_tried_again() {
    type Step = (fn(&mut User), &'static [&'static str]);
    let home = tempdir().unwrap();
    let mut user = User::at_home(home.path(), "--at 3,4");
    user.open_library();
    let steps: [Step; 3] = [
        (|user| user.chord(Modifiers::COMMAND, Key::D), &["At 3, 4"]),
        (
            |user| {
                user.click_on("Rename");
                user.enter("Camp");
            },
            &["Camp"],
        ),
        (
            |user| {
                user.click(user.find("Rename") + glam::DVec2::new(52.0, 0.0));
                user.click_on("Remove");
            },
            &[],
        ),
    ];
    for (step, names) in steps {
        refuse_writes(home.path(), true);
        step(&mut user);
        user.await_store();
        assert!(user.sees("no room") && !user.closes() && !user.closes_by("Cancel"));
        refuse_writes(home.path(), false);
        user.until("another try", |user| !user.app.library.queue.holds_work());
        user.await_store();
        let bookmarks = &user.app.library.history.entries[0].0.bookmarks;
        assert_eq!(bookmarks.iter().map(|it| &it.name).collect::<Vec<_>>(), names);
    }
}

#[test]
fn a_stroke_is_saved_while_it_is_drawn() {
    let home = tempdir().unwrap();
    let mut user = User::at_home(home.path(), "--level 0");
    user.tap(Key::F6);
    user.move_to(MIDDLE);
    user.button(MIDDLE, true);
    user.await_store();
    assert!(!user.edits().is_empty() && User::at_home(home.path(), "").edits() == user.edits());
}

#[test]
fn what_the_store_refused_is_saved_by_the_next_window() {
    let home = tempdir().unwrap();
    let mut user = User::at_home(home.path(), "--level 0");
    refuse_writes(home.path(), true);
    user.paint(MIDDLE, MIDDLE + 5.0);
    let (autosave, edits) = (start(home.path()).0, user.edits());
    let writes = user.app.library.queue.backlog();
    autosave.update(Session::default(), Recovery { design: None, writes });
    autosave.finish().unwrap();
    drop(user);

    refuse_writes(home.path(), false);
    let mut user = User::new("side");
    user.app.library.queue.inherit(start(home.path()).1.writes);
    user.app.library.use_store(Ok(home.path().into()));
    user.await_store();
    assert!(!edits.is_empty() && User::at_home(home.path(), "").edits() == edits);
}

fn start(home: &Path) -> (Autosave, Recovery) {
    let memory = fs::read(home.join("viewer.json")).map(|it| serde_json::from_slice(&it).unwrap());
    Autosave::start(home.into(), &memory.unwrap_or_default())
}

fn end(autosave: Autosave, text: Option<&str>) {
    let design =
        text.map(|it| Unsaved { view: "vastmap flat".into(), text: it.into(), file: None });
    autosave.update(Session::default(), Recovery { design, writes: Vec::new() });
    autosave.finish().unwrap();
}

#[test]
fn each_window_keeps_its_own_recovery_and_that_of_version_0_1_0_is_offered() {
    let home = tempdir().unwrap();
    let windows = [(); 3].map(|()| start(home.path()).0);
    windows.into_iter().zip([Some("a"), Some("b"), None]).for_each(|(it, text)| end(it, text));
    let released = r#"{"unsaved": {"view": "vastmap flat", "text": "old"}}"#;
    fs::write(home.path().join("viewer.json"), released).unwrap();
    let (window, offered) = start(home.path());
    end(window, Some(&offered.design.unwrap().text));

    let windows = [(); 4].map(|()| start(home.path()));
    let mut texts = windows.each_ref().map(|it| it.1.design.as_ref().map(|it| &*it.text));
    texts.sort();
    assert_eq!(texts, [None, Some("a"), Some("b"), Some("old")]);
    windows.into_iter().for_each(|it| end(it.0, None));
    assert_eq!(fs::read_dir(home.path().join("recovery")).unwrap().count(), 0);
}
