//! The Export panel.

use super::user::User;
use egui::{Event, Key, Modifiers};
use glam::DVec2;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use vastmap::{Block, Edit};

fn exporting(arguments: &str) -> User {
    let mut user = User::new(arguments);
    user.chord(Modifiers::COMMAND, Key::E);
    user
}

/// Types into the field that shows `hint`.
fn fill_in(user: &mut User, hint: &str, text: &str) {
    user.click_on(hint);
    user.frame([Event::Text(text.into())]);
    user.tap(Key::Enter);
}

fn pick(user: &mut User, shown: &str, wanted: &str) {
    user.click_on(shown);
    user.click_on(wanted);
}

fn write_files(user: &mut User, folder: &Path, sidecar: &str) -> Value {
    user.click_on("Write files");
    user.until("the export", |user| user.sees("Wrote "));
    serde_json::from_slice(&files(folder)[sidecar]).unwrap()
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    let read = |it: std::fs::DirEntry| {
        (it.file_name().into_string().unwrap(), std::fs::read(it.path()).unwrap_or_default())
    };
    entries.map(read).collect()
}

#[test]
fn a_dragged_rectangle_is_exported_and_the_copied_command_writes_the_same_files() {
    let (folder, far) = (tempfile::tempdir().unwrap(), 1_i64 << 60);
    let mut user = exporting(&format!("terrain --seed 'misty isles' --at {far},0 --level 0"));
    let view = user.view();
    user.drag(DVec2::new(900.0, 400.0), DVec2::new(700.0, 300.0));
    assert_eq!(user.view(), view, "drawing moved the map");
    assert!(user.sees(&format!("{}, -60", far + 60)) && user.sees("200 × 100"));
    assert!(user.sees("1 file, about 132 kB") && user.sees("257 × 257 samples"));

    pick(&mut user, "Automatic", "129 × 129");
    pick(&mut user, "The world's, so all exports match", "This area's, for finer steps");
    assert!(user.sees("2 × 1 tiles of 129 that share their edges") && user.sees("1, 0"));
    fill_in(&mut user, "terrain-height.raw", &folder.path().join("my land").display().to_string());
    let sidecar = write_files(&mut user, folder.path(), "my land.raw.json");
    assert_eq!(sidecar["origin"], json!([(far + 60).to_string(), "-60"]));
    assert!(user.sees("Replace files"));

    let written = files(folder.path());
    assert_eq!(
        Vec::from_iter(written.keys()),
        ["my land.raw.json", "my land_0_0.raw", "my land_1_0.raw"]
    );
    written.keys().for_each(|name| std::fs::remove_file(folder.path().join(name)).unwrap());
    user.click_on("Copy the command");
    let words = shlex::split(&user.clipboard).unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_vastmap"));
    command.args(&words[1..]).args(["--backend", "cpu"]).assert().success();
    assert!(files(folder.path()) == written, "{}", user.clipboard);
}

#[test]
fn once_there_is_a_rectangle_a_drag_resizes_it_by_a_corner_or_moves_the_map() {
    let mut user = exporting("flat --at 0,0 --level 2");
    user.drag(DVec2::new(640.0, 360.0), DVec2::new(740.0, 410.0));
    assert!(user.sees("0, 0") && user.sees("400 × 200"));
    user.idle(40);
    user.drag(DVec2::new(642.0, 361.0), DVec2::new(600.0, 300.0));
    assert!(user.sees("-160, -240") && user.sees("560 × 440"));
    let view = user.view();
    user.drag(DVec2::new(800.0, 500.0), DVec2::new(850.0, 500.0));
    assert!(user.view() != view && user.sees("560 × 440"));
    user.click_on("Take the view");
    pick(&mut user, "Tiled, or a Godot tile map", "Anything else");
    assert!(
        user.sees("5120 × 2880")
            && user.sees("Automatic: 2 m a sample")
            && user.sees("2560 × 1440 samples")
    );
}

#[test]
fn what_cannot_be_exported_is_explained_and_does_not_start() {
    for (corner, size, reason) in [
        ("5", "9x9", "two coordinates"),
        ("0,0", "wide", "size in metres"),
        ("2^62,0", "9x9", "outside the world"),
        ("-2^62,0", "18446744073709551615x9", "over the limit"),
        ("0,0", "900000x900000", "TB, and is over the limit"),
    ] {
        let mut user = exporting("flat");
        fill_in(&mut user, "x, z of the top left", corner);
        fill_in(&mut user, "width x height in metres", size);
        user.click_on("Write files");
        assert!(user.sees(reason) && !user.sees("Cancel") && !user.sees("Wrote"), "{reason}");
    }
}

#[test]
fn a_cancelled_export_and_a_closed_window_leave_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut user = exporting("flat");
    fill_in(&mut user, "x, z of the top left", "0,0");
    fill_in(&mut user, "width x height in metres", "30000x30000");
    fill_in(&mut user, "flat-biome.tmj", &folder.path().join("a").display().to_string());
    let begin = |user: &mut User| {
        user.click_on("Write files");
        user.until("a file to be begun", |user| {
            user.sees("%") && folder.path().read_dir().unwrap().count() > 0
        });
    };
    begin(&mut user);
    user.click_on("Cancel");
    user.until("the end", |user| user.sees("No file was written"));
    assert!(files(folder.path()).is_empty());
    begin(&mut user);
    drop(user);
    assert!(files(folder.path()).is_empty());
}

#[test]
fn a_tile_map_has_the_maps_edits() {
    let (folder, mut user) = (tempfile::tempdir().unwrap(), exporting("side"));
    let world = user.app.scene.source.world.clone();
    let edit = Edit::Block(Block::new(2, 1), "portal");
    Arc::make_mut(&mut user.app.library.edits.current).add(&world, edit).unwrap();
    fill_in(&mut user, "x, z of the top left", "0,0");
    fill_in(&mut user, "width x height in metres", "5x3");
    fill_in(&mut user, "side-block.tmj", &folder.path().join("a.tmj").display().to_string());
    let sidecar = write_files(&mut user, folder.path(), "a.tmj.json");
    let map: Value = serde_json::from_slice(&files(folder.path())["a.tmj"]).unwrap();
    let id = map["layers"][0]["data"][7].as_u64().unwrap() as usize - 1;
    assert_eq!((&sidecar["ids"][id]["name"], &sidecar["edits"]), (&json!("portal"), &json!(1)));
    user.click_on("Copy the command");
    assert!(
        user.clipboard.starts_with("vastmap edits side ") && user.clipboard.contains("--edits ")
    );
}

#[test]
fn a_fitted_range_that_is_too_tall_for_unity_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let peak = "{ shape = \"peak\", at = [0, 0], radius = 900, height = 9000 }";
    let valley =
        "{ shape = \"valley\", path = [[3000, 0], [3001, 0]], radius = 900, height = 9000 }";
    let mut user = exporting(&format!("terrain --set 'shapes=[{peak}, {valley}]'"));
    fill_in(&mut user, "x, z of the top left", "-32,-32");
    fill_in(&mut user, "width x height in metres", "3100x64");
    pick(&mut user, "The world's, so all exports match", "This area's, for finer steps");
    fill_in(&mut user, "terrain-height.raw", &folder.path().join("a").display().to_string());
    write_files(&mut user, folder.path(), "a.raw.json");
    assert!(user.sees("10000 m high"));
}

#[test]
fn neither_an_export_nor_the_edits_are_written_over_the_open_world_file() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "format = 1\nkind = \"flat\"\n");
    let path = folder.path().join("w.tmj").display().to_string();
    std::fs::write(&path, text).unwrap();
    let argument = format!("{} --seed 5", shlex::try_quote(&path).unwrap());
    let mut user = exporting(&argument);
    fill_in(&mut user, "x, z of the top left", "0,0");
    fill_in(&mut user, "width x height in metres", "5x3");
    fill_in(&mut user, "w-biome.tmj", &path);
    user.click_on("Replace files");
    user.until("the refusal", |user| user.sees("would replace the input"));

    let mut user = User::new(&argument);
    user.tap(Key::F6);
    fill_in(&mut user, "w-5.edits.json", &path);
    user.click_on("Write");
    user.click_on("Replace");
    assert!(user.sees("would replace the input"));
    assert_eq!(files(folder.path()), BTreeMap::from([("w.tmj".into(), text.into())]));
}

#[test]
fn the_panel_writes_a_whole_scene_and_its_command_writes_the_same() {
    let (folder, mut user) =
        (tempfile::tempdir().unwrap(), exporting("terrain --at 4096,1024 --level 0"));
    let scene = folder.path().join("my.scene");
    user.drag(DVec2::new(900.0, 400.0), DVec2::new(800.0, 300.0));
    pick(&mut user, "Unity", "Godot, as a mesh");
    assert!(user.count("scene") == 1 && user.sees("Folder"));
    fill_in(&mut user, "terrain-scene", &scene.display().to_string());
    assert_eq!(write_files(&mut user, &scene, "scene.json")["for"], "godot");
    let written = files(&scene);
    assert!(written.contains_key("land.glb") && written.contains_key("plants.jsonl"));

    std::fs::remove_dir_all(&scene).unwrap();
    user.click_on("Copy the command");
    let words = shlex::split(&user.clipboard).unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_vastmap"));
    command.args(&words[1..]).args(["--backend", "cpu"]).assert().success();
    assert!(files(&scene) == written, "{}", user.clipboard);
}
