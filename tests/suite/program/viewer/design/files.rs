//! Files that change, and work that must not be lost.

use super::{User, digests};
use egui::{Key, Modifiers};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;
use vastmap::internals::launch::WorldArgs;
use vastmap::internals::viewer::app::files;
use vastmap::internals::viewer::design::prompt::{AfterSave, Prompt};

const HEAD: &str = "# Mine\nformat = 1\nkind = \"flat\"\n";

fn opened(keys: &str, flags: &str) -> (TempDir, PathBuf, User) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, format!("{HEAD}{keys}")).unwrap();
    let user = User::new(&format!("{} {flags}", path.display()));
    (folder, path, user)
}

fn cell_size(user: &User) -> u32 {
    vastmap::internals::generator(&user.app.scene.source.world).cell_size().unwrap()
}

#[test]
fn a_save_holds_the_seed_and_the_overrides_that_were_on_screen() {
    for seed in ["-1", "18446744073709551615", "ash"] {
        let (_folder, path, mut user) =
            opened("seed = 18446744073709551614\n", "--set cells.size=48");
        user.app.reseed(seed);
        let shown = user.app.scene.source.world.clone();
        user.chord(Modifiers::COMMAND, Key::S);
        user.await_world();
        let saved = WorldArgs::of(&path).load().unwrap();
        assert_eq!((digests(&saved), saved.seed()), (digests(&shown), shown.seed()));
        assert_eq!(user.app.scene.world_args, WorldArgs::of(path));
    }
}

#[test]
fn a_file_from_windows_keeps_its_line_endings() {
    let (_folder, path, mut user) = opened("", "");
    fs::write(&path, format!("\u{FEFF}{HEAD}[cells]\nsize = 50\n").replace('\n', "\r\n")).unwrap();
    user.until("the reload", |user| cell_size(user) == 50);
    user.set("cells.size", 40.0);
    user.chord(Modifiers::COMMAND, Key::S);
    let expected = format!("{HEAD}[cells]\nsize = 40\n").replace('\n', "\r\n");
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn a_file_that_an_editor_replaces_reloads_and_a_broken_one_leaves_the_last_good_world() {
    let (folder, path, mut user) = opened("", "--at 500,600 --layer humidity");
    let viewport = user.app.launch().viewport;
    let replace = |keys: &str| {
        fs::write(folder.path().join("swap"), format!("{HEAD}{keys}")).unwrap();
        fs::rename(folder.path().join("swap"), &path).unwrap();
    };
    replace("cells.size = 48");
    user.until("the reload", |user| cell_size(user) == 48);
    replace("cells.sise = 20");
    user.await_text("did you mean `size`");
    assert_eq!(cell_size(&user), 48);
    replace("cells.size = 20");
    user.until("the mended file", |user| cell_size(user) == 20);
    assert!(!user.sees("did you mean") && user.app.launch().viewport == viewport);
}

#[test]
fn a_change_on_disk_asks_before_it_replaces_edits_and_so_does_saving_over_it() {
    let (_folder, path, mut user) = opened("", "");
    user.set("cells.size", 30.0);
    for (size, answer, shown) in [(40, "Keep my changes", 30), (50, "Load the file", 50)] {
        let theirs = format!("{HEAD}cells.size = {size}");
        fs::write(&path, &theirs).unwrap();
        user.await_text("has changed on disk");
        assert_eq!(cell_size(&user), 30);
        user.click_on(answer);
        assert_eq!(cell_size(&user), shown);
        if shown == 30 {
            user.chord(Modifiers::COMMAND, Key::S);
            assert!(user.sees("Replace mine.toml?"));
            user.click_on("Cancel");
            assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
        }
    }
    user.chord(Modifiers::COMMAND, Key::Z);
    user.until("the edit to come back", |user| cell_size(user) == 30);
}

#[test]
fn closing_or_opening_another_world_asks_about_unsaved_edits() {
    type Way = (fn(&mut User), fn(&User) -> bool);
    let ways: [Way; 2] = [
        (
            |user| files::leave(&mut user.app, AfterSave::Close),
            |user| user.app.design.files.may_close,
        ),
        (|user| user.app.open_world("flat"), |user| user.app.scene.world_args.is_preset()),
    ];
    for (leave, has_left) in ways {
        for (answer, leaves, saves) in
            [("Cancel", false, false), ("Discard", true, false), ("Save", true, true)]
        {
            let (_folder, path, mut user) = opened("", "");
            user.set("cells.size", 30.0);
            leave(&mut user);
            user.idle(3);
            assert!(!has_left(&user) && user.sees("Save your changes to mine.toml?"));
            user.click_on(answer);
            let is_saved = fs::read_to_string(path).unwrap().contains("size = 30");
            assert_eq!((has_left(&user), is_saved), (leaves, saves), "{answer}");
            assert_eq!(files::unsaved(&user.app).is_some(), !leaves);
        }
    }
}

#[test]
fn a_save_that_fails_says_why_and_keeps_the_edits_and_the_window() {
    let (folder, path, mut user) = opened("", "");
    user.set("cells.size", 30.0);
    user.save_as(&folder.path().join("no such folder/world.toml"));
    assert!(user.sees("Not saved") && user.app.design.document.is_edited());
    user.tap(Key::Escape);
    user.set("cells.border_jitter", 31.0);
    files::leave(&mut user.app, AfterSave::Close);
    user.idle(3);
    user.click_on("Save");
    assert!(user.sees("Mend or undo") && !user.app.design.files.may_close);
    assert_eq!(fs::read_to_string(path).unwrap(), HEAD);
}

#[test]
fn edits_that_outlived_their_window_are_restored_even_if_their_file_is_gone() {
    let (folder, _, mut user) = opened("", "");
    user.set("cells.size", 30.0);
    let unsaved = files::unsaved(&user.app).unwrap();
    drop((user, folder));
    let mut user = User::new("side --at 0,0");
    user.app.design.files.prompt = Some(Prompt::Recover(unsaved.clone()));
    user.idle(3);
    user.click_on("Restore");
    user.await_world();
    assert_eq!((cell_size(&user), user.text()), (30, &*unsaved.text));
}

#[test]
fn saving_restored_edits_asks_only_if_the_file_has_changed_meanwhile() {
    for (keys, asks) in [("", false), ("cells.size = 40", true)] {
        let (_folder, path, mut user) = opened("", "");
        user.set("cells.size", 30.0);
        let unsaved = files::unsaved(&user.app).unwrap();
        fs::write(&path, format!("{HEAD}{keys}")).unwrap();
        let mut user = User::new("side --at 0,0");
        user.app.design.files.prompt = Some(Prompt::Recover(unsaved));
        user.idle(3);
        user.click_on("Restore");
        user.chord(Modifiers::COMMAND, Key::S);
        let is_written = fs::read_to_string(&path).unwrap().contains("size = 30");
        assert_eq!((user.sees("Replace mine.toml?"), is_written), (asks, !asks));
    }
}

#[test]
fn loading_a_file_that_has_become_another_kind_asks_about_the_edits_that_undo_cannot_bring_back() {
    let (_folder, path, mut user) = opened("", "");
    user.set("cells.size", 30.0);
    fs::write(&path, HEAD.replace("flat", "side")).unwrap();
    user.await_text("has changed on disk");
    user.click_on("Load the file");
    assert!(user.sees("Save your changes") && cell_size(&user) == 30);
}

#[test]
fn a_save_while_typing_holds_what_was_typed() {
    let (_folder, path, mut user) =
        opened("[species.aa]\nshape = 'shrub'\ncolor = '#123'\nsmallest = [1, 1, 1]\n", "");
    user.app.design.reveal(&["species".into(), "aa".into()]);
    user.idle(8);
    user.click(glam::DVec2::new(230.0, user.find("name").y));
    user.idle(2);
    user.write("bb");
    user.chord(Modifiers::COMMAND, Key::S);
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.contains("[species.bb]"), "{saved}");
}
