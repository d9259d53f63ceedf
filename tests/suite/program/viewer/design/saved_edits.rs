//! Sculpting in the viewer, and saving edits beside the world file.

use super::super::library::MIDDLE;
use super::User;
use egui::{Key, Modifiers};
use std::fs;
use tempfile::{TempDir, tempdir};
use vastmap::internals::launch::WorldArgs;
use vastmap::{Block, World};

const WORLD: &str = "format = 1\nkind = 'terrain'\nseed = 1\n";

fn open(folder: &TempDir, home: &TempDir, line: &str) -> User {
    User::at_home(home.path(), &format!("{}/{line} --at 0,0", folder.path().display()))
}

fn with_world() -> [TempDir; 2] {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("w.toml"), WORLD).unwrap();
    [folder, tempdir().unwrap()]
}

fn height(world: &World) -> f64 {
    world.sample("height", Block::new(0, 0)).unwrap()
}

impl User {
    fn brush(&mut self, mode: &str, from: f64, to: f64) {
        let before = self.edits();
        if !self.sees("Flatten") {
            self.tap(Key::F6);
        }
        self.click_on(mode);
        self.drag(MIDDLE + from, MIDDLE + to);
        self.until("the stroke", |user| {
            user.edits() != before && !user.app.library.edits.is_drawing()
        });
        self.await_store();
    }

    fn save(&mut self) {
        self.chord(Modifiers::COMMAND, Key::S);
        self.await_world();
        self.await_store();
    }
}

#[test]
fn each_brush_moves_the_ground_on_screen_near_and_far_and_is_one_step_of_undo() {
    for level in [0, 7] {
        let [folder, home] = with_world();
        let mut user = open(&folder, &home, &format!("w.toml --level {level}"));
        let shown = |user: &User| height(&user.app.scene.source.world);
        let ground = shown(&user);
        user.app.tools.editor.brush.width = 40 << level;
        user.brush("Raise", -3.0, 0.0);
        let raised = shown(&user);
        user.brush("Lower", -3.0, 0.0);
        assert!(
            raised > ground + 0.3 && shown(&user) < raised - 0.3,
            "{ground} {raised} at level {level}"
        );
        assert!(user.edits().len() < 3000);
        user.chord(Modifiers::COMMAND, Key::Z);
        assert_eq!(shown(&user), raised);
        let beside = user.view().position_at(MIDDLE + 30.0).block;
        let wanted = user.app.scene.source.world.sample("height", beside).unwrap();
        user.brush("Flatten", 30.0, 0.0);
        assert!((shown(&user) - wanted).abs() <= 0.2 * (raised - wanted).abs(), "level {level}");
    }
}

#[test]
fn saving_puts_the_edits_beside_the_file_and_the_store_keeps_only_later_ones() {
    let [folder, home] = with_world();
    let mut user = open(&folder, &home, "w.toml --level 0");
    user.brush("Raise", -3.0, 0.0);
    user.brush("Biome", 20.0, 60.0);
    user.save();
    let (saved, path) = (user.edits(), folder.path().join("w.toml"));
    assert!(
        fs::read_to_string(&path).unwrap().contains("edits = \"w.edits.json\"")
            && !user.sees("Ctrl+S puts")
    );
    assert_eq!(height(&WorldArgs::of(&path).load().unwrap()), height(&user.app.scene.source.world));

    user.brush("Restore", 30.0, 40.0);
    user.brush("Biome", -90.0, -80.0);
    let later = user.edits();
    assert!(user.sees("Ctrl+S puts"));
    drop(user);
    assert!(open(&folder, &tempdir().unwrap(), "w.toml").edits() == saved);
    let mut user = open(&folder, &home, "w.toml");
    assert!(user.edits() == later && open(&folder, &home, "w.toml --seed 2").edits().is_empty());

    user.save_as(&folder.path().join("all.vastmap"));
    assert!(open(&folder, &tempdir().unwrap(), "all.vastmap").edits() == later);
}

#[test]
fn a_colleague_s_edits_arrive_under_the_unsaved_ones() {
    let ([folder, home], other_home) = (with_world(), tempdir().unwrap());
    let mut user = open(&folder, &home, "w.toml --level 0");
    user.brush("Biome", 0.0, 1.0);
    user.save();
    user.brush("Biome", 100.0, 101.0);
    let mut colleague = open(&folder, &other_home, "w.toml --level 0");
    let (shared, own) = (colleague.edits().len(), user.edits().len());
    colleague.brush("Biome", -100.0, -101.0);
    colleague.save();
    let all = own + colleague.edits().len() - shared;
    user.until("their edits", |user| user.edits().len() == all);
}

/// A kill leaves the disk as one step of a save left it.
#[test]
fn every_state_that_a_save_passes_through_opens_with_all_the_edits() {
    let [folder, home] = with_world();
    let files = |of: &TempDir| -> Vec<_> {
        let paths =
            fs::read_dir(of).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_file());
        paths.map(|path| (fs::read(&path).unwrap(), path)).collect()
    };
    let put_back = |files: &[(Vec<u8>, std::path::PathBuf)]| {
        files.iter().for_each(|it| fs::write(&it.1, &it.0).unwrap())
    };
    for (mode, at) in [("Biome", 0.0), ("Restore", 4.0)] {
        let mut user = open(&folder, &home, "w.toml --level 0");
        user.brush(mode, at, at + 2.0);
        let (edits, store, text) =
            (user.edits(), files(&home), fs::read(folder.path().join("w.toml")).unwrap());
        user.save();
        drop(user);
        let done = files(&folder);
        for is_world_written in [false, true] {
            put_back(&done);
            put_back(&store);
            if !is_world_written {
                fs::write(folder.path().join("w.toml"), &text).unwrap();
            }
            assert!(open(&folder, &home, "w.toml").edits() == edits, "{mode} {is_world_written}");
        }
    }
}

/// A window on a world with one saved stroke.
fn with_saved_paint() -> ([TempDir; 2], User) {
    let [folder, home] = with_world();
    let mut user = open(&folder, &home, "w.toml --level 0");
    user.brush("Biome", 0.0, 1.0);
    user.save();
    ([folder, home], user)
}

#[test]
fn saving_with_edits_on_another_seed_keeps_those_of_the_first() {
    let ([folder, home], mut user) = with_saved_paint();
    user.brush("Restore", 5.0, 6.0);
    let first = user.edits();
    drop(user);
    let mut user = open(&folder, &home, "w.toml --level 0 --seed 2");
    user.brush("Biome", 50.0, 51.0);
    user.save();
    assert!(user.sees("w.edits.json is left as it was"));
    assert!(open(&folder, &tempdir().unwrap(), "w.toml").edits() == user.edits());
    assert!(open(&folder, &home, "w.toml --seed 1").edits() == first);
}

#[test]
fn saving_over_an_edits_file_that_could_not_be_loaded_asks_first() {
    let ([folder, _home], mut user) = with_saved_paint();
    let (path, edits) = (folder.path().join("w.edits.json"), user.edits());
    fs::write(&path, "<<<<<<< HEAD").unwrap();
    user.await_text("The edits stay as they were");
    user.save();
    assert_eq!(fs::read(&path).unwrap(), b"<<<<<<< HEAD");
    user.click_on("Replace");
    assert!(open(&folder, &tempdir().unwrap(), "w.toml").edits() == edits);
}

#[test]
fn a_pack_under_any_name_is_saved_as_a_pack_and_touches_no_other_file() {
    let ([folder, home], mut user) = with_saved_paint();
    let path = |name: &str| folder.path().join(name);
    user.save_as(&path("w.vastmap"));
    drop(user);
    fs::rename(path("w.vastmap"), path("w.bytes")).unwrap();
    let loose = fs::read(path("w.edits.json")).unwrap();
    let mut user = open(&folder, &home, "w.bytes --level 0");
    user.brush("Raise", -3.0, 0.0);
    user.save();
    let packed = World::from_bytes("w", &fs::read(path("w.bytes")).unwrap()).unwrap();
    assert!(
        height(&packed) == height(&user.app.scene.source.world)
            && fs::read(path("w.edits.json")).unwrap() == loose
    );
}

#[test]
fn a_world_whose_file_is_gone_opens_from_the_library_with_its_saved_edits() {
    let ([folder, home], user) = with_saved_paint();
    let edits = user.edits();
    user.quit();
    fs::remove_file(folder.path().join("w.toml")).unwrap();
    let mut user = User::at_home(home.path(), "side");
    user.open_library();
    user.click_on("Open");
    user.await_store();
    user.save();
    assert!(user.edits() == edits && open(&folder, &tempdir().unwrap(), "w.toml").edits() == edits);
}

#[test]
fn saved_paint_follows_a_biome_that_is_recoloured_and_later_renamed() {
    let [folder, home] = with_world();
    let path = folder.path().join("w.toml");
    let replace = |old: &str, new: &str| {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap()
    };
    replace(
        "'terrain'\nseed = 1",
        "'flat'\n[biomes.lea]\nid = 3\ncolor = '#abc'\n[[rules]]\nbiome = 'lea'",
    );
    let mut user = open(&folder, &home, "w.toml --level 0");
    user.paint(MIDDLE, MIDDLE + 1.0);
    user.save();
    drop(user);
    replace("#abc", "#123");
    open(&folder, &home, "w.toml").save();
    replace("lea", "mead");
    let user = open(&folder, &home, "w.toml");
    assert!(
        !user.edits().is_empty()
            && user.edits().unknown_names(&user.app.scene.source.world).is_empty()
    );
}

#[test]
fn every_one_of_some_quick_clicks_raises_the_ground() {
    let [folder, home] = with_world();
    let mut user = open(&folder, &home, "w.toml --level 0");
    user.brush("Raise", 90.0, 91.0);
    let before = user.app.scene.source.world.clone();
    let places = [-60.0, -30.0, 0.0].map(|it| MIDDLE + it);
    let click = |px: glam::DVec2| {
        let (pos, button, modifiers) =
            (egui::pos2(px.x as f32, px.y as f32), egui::PointerButton::Primary, Modifiers::NONE);
        [true, false].map(|pressed| egui::Event::PointerButton { pos, button, pressed, modifiers })
    };
    user.frame(places.map(click).concat());
    user.until("all three", |user| {
        let blocks = places.map(|px| user.view().position_at(px).block);
        blocks.iter().all(|at| {
            user.app.scene.source.world.sample("height", *at).unwrap()
                > before.sample("height", *at).unwrap()
        })
    });
}
