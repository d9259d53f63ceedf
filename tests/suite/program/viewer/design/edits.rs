//! What designing a world, and changing or moving its file, does to its edits.

use super::super::library::MIDDLE;
use super::User;
use egui::{Key, Modifiers};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;
use vastmap::internals::edit::{Aspect, Change, Mark, Slot};
use vastmap::internals::store::Store;
use vastmap::internals::store::worlds::{Identity, StoredWorld};
use vastmap::internals::viewer::app::files;
use vastmap::internals::viewer::design::prompt::Prompt;

use vastmap::internals::viewer::tools::edit::brush::{Brush, Mode};
use vastmap::{Block, Position};

const AT: Block = Block::new(3, 4);
const WORLD: &str = r##"format = 1
kind = "flat"
seed = 1
[biomes.plain]
id = 0
color = "#6a6"
[biomes.glade]
id = 1
color = "#abc"
[[rules]]
biome = "glade"
humidity = { above = 0.9 }
[[rules]]
biome = "plain"
[species.aa]
shape = "shrub"
color = "#b070c0"
smallest = [0.5, 0.3, 0.5]
largest = [1.1, 0.6, 1.1]
[species.ab]
shape = "shrub"
color = "#102030"
smallest = [0.5, 0.3, 0.5]
largest = [1.1, 0.6, 1.1]
"##;

/// A folder with a store and `w.toml`.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("w.toml", WORLD);
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name)
    }

    /// As an editor does, by putting a new file in its place.
    fn write(&self, name: &str, text: &str) {
        fs::write(self.path("swap"), text).unwrap();
        self.rename("swap", name);
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    fn open(&self, line: &str) -> User {
        User::at_home(self.0.path(), &format!("{} --at 0,0 --level 0", self.path(line).display()))
    }

    fn with_paint() -> Self {
        let home = Self::new();
        home.open("w.toml").mark(Mode::Biome, "glade", AT);
        home
    }

    fn counts<const N: usize>(&self, names: [&str; N]) -> [usize; N] {
        names.map(|name| self.open(name).edits().len())
    }
}

impl User {
    fn mark(&mut self, mode: Mode, name: &str, at: Block) {
        let (brush, app) =
            (Brush { mode, name: name.into(), width: 1, strength: 1.0 }, &mut self.app);
        let world = vastmap::internals::unedited(&app.scene.source.world);
        brush.draw(world, &mut app.library.edits, None, Position::centre(at), 0.0).unwrap();
        app.library.end_step();
        self.await_store();
    }

    /// The biome at `AT`, and the planted species beside it.
    fn marked(&self) -> String {
        let world = &self.app.scene.source.world;
        let chunk = world.chunk(AT.chunk(world.chunk_size())).unwrap();
        let planted = chunk.plants().iter().filter(|it| it.id >= 1 << 31);
        let names = planted.map(|it| &*world.species()[usize::from(it.species)].name);
        let biome = &*world.biome(chunk.biome_at(AT).unwrap()).unwrap().name;
        [biome].into_iter().chain(names).collect::<Vec<_>>().join(" ")
    }

    fn unfold(&mut self, table: &str, name: &str) {
        self.app.design.reveal(&[table.into(), name.into()]);
        self.idle(8);
    }

    fn type_name(&mut self, table: &str, old: &str, new: &str) {
        self.unfold(table, old);
        self.click(glam::DVec2::new(230.0, self.find("name").y));
        self.write(new);
    }

    fn rename(&mut self, table: &str, old: &str, new: &str) {
        self.type_name(table, old, new);
        self.tap(Key::Enter);
        self.await_world();
        assert!(self.text().contains(&format!("[{table}.{new}]")), "{}", self.text());
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.chord(Modifiers::COMMAND | modifiers, key);
        self.await_world();
        self.await_store();
    }
}

const TERRAIN: &str = "format = 1\nkind = \"terrain\"\nseed = 1\n";

#[test]
fn edits_go_with_a_moved_file_and_not_to_the_one_that_takes_its_name() {
    // Only Unix says which file is which, and so tells two of one kind apart.
    for text in [TERRAIN].into_iter().chain(cfg!(unix).then_some(WORLD)) {
        for (order, counts) in [(["w.toml", "old.toml"], [0, 1]), (["old.toml", "w.toml"], [1, 0])]
        {
            let home = Home::with_paint();
            home.rename("w.toml", "old.toml");
            home.write("w.toml", text);
            assert_eq!([home.counts(order), home.counts(order)], [counts; 2], "{order:?} {text}");
        }
    }
}

#[test]
fn a_file_that_is_replaced_under_an_open_window_does_not_get_its_edits() {
    let home = Home::with_paint();
    let mut user = home.open("w.toml");
    home.rename("w.toml", "old.toml");
    home.write("w.toml", TERRAIN);
    user.until("the reload", |user| user.app.scene.source.world.kind() == "terrain");
    user.await_store();
    assert!(user.edits().is_empty());
    assert_eq!(home.counts(["old.toml", "w.toml"]), [1, 0]);
}

#[cfg(unix)]
#[test]
fn the_history_opens_a_replaced_world_from_where_its_file_has_gone() {
    let home = Home::with_paint();
    home.rename("w.toml", "old.toml");
    home.write("w.toml", WORLD);
    let mut user = User::at_home(home.0.path(), "side");
    user.open_library();
    user.click_on("Open");
    user.await_store();
    assert_eq!(
        (user.app.scene.world_args.path(), user.edits().len()),
        (&*home.path("old.toml"), 1)
    );
}

#[test]
fn a_file_keeps_its_edits_through_an_editor_that_leaves_a_backup() {
    let home = Home::with_paint();
    fs::copy(home.path("w.toml"), home.path("copy.toml")).unwrap();
    home.rename("w.toml", "w.toml~");
    home.write("w.toml", &format!("{WORLD}[cells]\nsize = 48\n"));
    assert_eq!(home.counts(["copy.toml", "w.toml"]), [0, 1]);
}

#[test]
fn saving_over_another_world_does_not_mix_their_edits_and_loses_neither() {
    let home = Home::with_paint();
    home.write("other.toml", WORLD);
    let mut user = home.open("other.toml");
    [7, 8].into_iter().for_each(|x| user.mark(Mode::Biome, "glade", Block::new(x, 0)));
    user.save_as(&home.path("w.toml"));
    user.click_on("Replace");
    user.open_library();
    assert!(user.edits().len() == 2 && user.sees("w (replaced 1)") && user.sees(", 1 edit"));
}

#[test]
fn a_new_biome_does_not_take_the_paint_of_a_removed_one() {
    let home = Home::with_paint();
    let mut user = home.open("w.toml");
    for (removed, added) in [("glade", "new_biome"), ("new_biome", "new_biome_2")] {
        user.mark(Mode::Biome, removed, AT);
        user.unfold("biomes", removed);
        user.click_on("Remove");
        user.await_world();
        user.click_on("Add a biome");
        user.until("the biome", |user| user.text().contains(&format!("[biomes.{added}]")));
        user.await_world();
        user.tap(Key::F6);
        user.await_text(&format!("This world has no {removed} now"));
    }
    user.rename("biomes", "new_biome_2", "new_biome");
    assert!(user.edits().unknown_names(&user.app.scene.source.world).is_empty());
}

#[test]
fn in_an_editor_paint_follows_a_renamed_biome_and_not_its_successor() {
    let home = Home::new();
    // Paint as version 0.1.0 stored it, with an id and no colour.
    let identity = Identity { origin: home.path("w.toml").display().to_string(), seed: 1.into() };
    let definition = WORLD.into();
    let world = StoredWorld { identity, definition, ..crate::program::store::stored("", 1) };
    let mark = Some(Mark { name: "glade".into(), detail: 1 });
    let paint = Change { slot: Slot::new(Aspect::Biome, 0, AT), mark };
    Store::open(home.0.path()).unwrap().save_edits(&world, &[paint]).unwrap();
    for (name, color, orphaned) in [
        ("bog", "#123", &["glade"][..]),
        ("lea", "#abc", &[]),
        ("lea", "#456", &[]),
        ("mead", "#456", &[]),
        ("fen", "#789", &["mead"]),
    ] {
        home.write("w.toml", &WORLD.replace("glade", name).replace("#abc", color));
        let user = home.open("w.toml");
        assert_eq!(user.edits().unknown_names(&user.app.scene.source.world), orphaned, "{name}");
    }
}

#[test]
fn a_rename_carries_edits_through_undo_redo_and_saving() {
    let home = Home::new();
    home.open("w.toml --seed 2").mark(Mode::Plant, "aa", AT);
    let mut user = home.open("w.toml");
    user.mark(Mode::Biome, "glade", AT);
    user.mark(Mode::Plant, "aa", AT);
    user.rename("species", "aa", "elm");
    user.mark(Mode::Plant, "elm", Block::new(4, 4));
    assert_eq!(user.marked(), "glade elm elm");
    for (modifiers, key, shown, in_file) in [
        (Modifiers::NONE, Key::Z, "aa", "aa"),
        (Modifiers::SHIFT, Key::Z, "elm", "aa"),
        (Modifiers::NONE, Key::S, "elm", "elm"),
        (Modifiers::NONE, Key::Z, "aa", "elm"),
        (Modifiers::NONE, Key::S, "aa", "aa"),
    ] {
        user.press(modifiers, key);
        user.frame([egui::Event::WindowFocused(true)]);
        user.await_store();
        assert_eq!(user.marked(), format!("glade {shown} {shown}"));
        assert_eq!(home.open("w.toml").marked(), format!("glade {in_file} {in_file}"));
        assert!(home.open("w.toml --seed 2").marked().ends_with(in_file));
    }
    user.rename("biomes", "glade", "lea");
    user.set("biomes.lea.id", 9.0);
    user.save_as(&home.path("new.toml"));
    user.await_store();
    assert_eq!([user.marked(), home.open("new.toml").marked()], ["lea aa aa"; 2]);
    assert_eq!(home.open("w.toml").marked(), "glade aa aa");
}

#[test]
fn a_rename_that_is_saved_before_the_map_shows_it_keeps_its_edits() {
    for (table, old, marked) in [("species", "aa", "glade new"), ("biomes", "glade", "new aa")] {
        let home = Home::with_paint();
        let mut user = home.open("w.toml");
        user.mark(Mode::Plant, "aa", AT);
        user.type_name(table, old, "new");
        user.press(Modifiers::NONE, Key::S);
        assert_eq!([user.marked(), home.open("w.toml").marked()], [marked; 2]);
        let saved = fs::read_to_string(home.path("w.edits.json")).unwrap();
        assert!(saved.contains("\"new\"") && !saved.contains(&format!("\"{old}\"")), "{saved}");
    }
}

#[test]
fn renames_that_are_never_saved_leave_the_file_s_edits_and_come_back_with_their_tuning() {
    let home = Home::with_paint();
    let mut user = home.open("w.toml");
    user.mark(Mode::Plant, "aa", AT);
    user.mark(Mode::Plant, "ab", Block::new(4, 4));
    user.rename("species", "aa", "elm");
    user.rename("species", "ab", "aa");
    user.await_store();
    assert_eq!(user.marked(), "glade elm aa");
    let unsaved = files::unsaved(&user.app).unwrap();
    drop(user);

    let mut user = home.open("w.toml");
    assert_eq!(user.marked(), "glade aa ab");
    user.open_library();
    user.click_on("★  As it was tuned");
    user.await_store();
    assert_eq!(user.marked(), "glade elm aa");

    let mut user = home.open("w.toml");
    user.app.design.files.prompt = Some(Prompt::Recover(unsaved));
    user.idle(3);
    user.click_on("Restore");
    user.press(Modifiers::NONE, Key::S);
    assert_eq!([user.marked(), home.open("w.toml").marked()], ["glade elm aa"; 2]);
}

#[test]
fn a_tuning_outlasts_opening_its_plain_world_in_the_same_window() {
    let home = tempfile::tempdir().unwrap();
    let mut user = User::at_home(home.path(), "flat --set chunks.size=48 --level 0");
    user.paint(MIDDLE, MIDDLE + 5.0);
    user.app.open_world("flat");
    user.open_library();
    user.click_on("★  As it was tuned");
    user.await_store();
    assert_eq!(user.app.scene.source.world.chunk_size(), 48);
}

#[test]
fn a_stroke_is_undone_after_its_tool_has_been_put_away() {
    let home = Home::new();
    let mut user = home.open("w.toml");
    user.mark(Mode::Biome, "glade", AT);
    user.press(Modifiers::NONE, Key::Z);
    assert_eq!(user.edits().len(), 0);
    user.press(Modifiers::SHIFT, Key::Z);
    assert_eq!(user.edits().len(), 1);
}
