//! Opening worlds while the viewer runs.

use super::user::User;
use egui::{Event, FontId, Key, Modifiers};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const BROKEN: &str = "format = 1\nkind = \"flat\"\n[cells]\nsise = 48\n";
const MENDED: &str = "format = 1\nkind = \"flat\"\nseed = 9\n";

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub fn drop_file(user: &mut User, path: &Path) {
    let mut input = egui::RawInput::default();
    input.dropped_files.push(Arc::new(Dropped(path.into())));
    user.frame_with(input);
    user.idle(3);
}

#[test]
fn a_bad_world_never_replaces_a_good_one_however_it_arrives() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my world.toml");
    fs::write(&path, BROKEN).unwrap();
    let mut user = User::new("--seed 5");
    let (world, launch) = (user.app.scene.source.world.clone(), user.app.launch());
    let ways: [&dyn Fn(&mut User); 3] = [
        &|user| drop_file(user, &path),
        &|user| user.frame([Event::Paste("vastmap --set cells.sise=48 --at 900,900".into())]),
        &|user| {
            user.chord(Modifiers::COMMAND, Key::O);
            user.enter(&format!("\"{}\"", path.display()));
        },
    ];
    for open in ways {
        open(&mut user);
        user.settle();
        assert!(user.sees("did you mean `size`"));
        assert!(user.app.scene.source.world == world && user.app.launch() == launch);
        user.tap(Key::Escape);
        assert!(!user.sees("did you mean") && user.app.recent_files.is_empty());
    }
}

#[test]
fn a_mended_file_opens_on_trying_again_and_joins_the_picker() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut user) = (folder.path().join("isles.toml"), User::new(""));
    fs::write(&path, BROKEN).unwrap();
    drop_file(&mut user, &path);
    fs::write(&path, MENDED).unwrap();
    user.click_on("Try again");
    assert_eq!(user.app.seed_text(), "9");
    for (shown, picked, seed) in [("isles", "flat", "42"), ("flat", "isles", "9")] {
        user.click_on(shown);
        user.click_on(picked);
        assert_eq!(user.app.seed_text(), seed);
    }
}

#[test]
fn a_new_seed_changes_the_world_and_keeps_the_view() {
    let mut user = User::new("--at 70,80 --layer humidity");
    let before = user.app.launch();
    user.enter("n -1 ");
    assert_eq!(user.app.scene.source.world.seed(), u64::MAX.into());
    user.tap(Key::R);
    assert_ne!(user.app.scene.source.world.seed(), u64::MAX.into());
    assert!(user.sees(&user.app.seed_text()));
    assert_eq!(user.app.launch().viewport, before.viewport);
}

#[test]
fn a_seed_shows_as_its_file_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut user) = (folder.path().join("isles.toml"), User::new(""));
    let two_lines = "a\nb".parse::<vastmap::Seed>().unwrap().to_string();
    for (written, shown) in
        [("' misty isles'", "misty isles"), ("-1", "-1"), (r#""a\nb""#, &*two_lines)]
    {
        fs::write(&path, format!("format = 1\nkind = 'flat'\nseed = {written}\n")).unwrap();
        drop_file(&mut user, &path);
        assert_eq!(user.app.seed_text(), shown);
        assert_eq!(
            user.app.launch().world_args.load().unwrap().seed(),
            user.app.scene.source.world.seed()
        );
    }
}

#[cfg(unix)]
#[test]
fn a_file_is_the_same_stored_world_through_a_link() {
    use vastmap::internals::launch::WorldArgs;
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["isles.toml", "link.toml"].map(|name| folder.path().join(name));
    fs::write(&file, MENDED).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let [file, link] = [file, link].map(WorldArgs::of).map(|it| it.identity(&it.load().unwrap()));
    assert_eq!(file, link);
}

#[cfg(unix)]
#[test]
fn a_recent_file_whose_name_is_not_unicode_does_not_keep_the_session_from_being_saved() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    use vastmap::internals::viewer::session::Session;
    let recent_files = vec![OsStr::from_bytes(b"/caf\xe9.toml").into(), "/isles.toml".into()];
    let saved = serde_json::to_string(&Session { recent_files, ..Session::default() }).unwrap();
    let read: Session = serde_json::from_str(&saved).unwrap();
    assert_eq!(read.recent_files, [Path::new("/isles.toml")]);
}

#[test]
#[ignore = "needs the DejaVu fonts; tests/run installs them"]
fn names_in_scripts_that_the_built_in_font_lacks_use_the_systems_fonts() {
    let can_write = |ctx: &egui::Context| {
        ctx.fonts_mut(|fonts| fonts.has_glyphs(&FontId::proportional(14.0), "ტყեանտառ"))
    };
    let bare = egui::Context::default();
    bare.run_pass(egui::RawInput::default(), |_| {}).drop_without_applying_deltas();
    assert!(!can_write(&bare));
    assert!(can_write(&User::new("").ctx));
}
