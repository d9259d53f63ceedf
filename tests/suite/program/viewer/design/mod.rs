//! Designing a world in the viewer.

mod copying;
mod edits;
mod files;
mod formulas;
mod images;
mod places;
mod saved_edits;
mod saving;
mod tuning;
mod why;

use super::user::User;
use egui::{Key, Modifiers};
use glam::DVec2;
use std::path::Path;
use std::time::{Duration, Instant};
use vastmap::internals::schema::edit::{Edit, key_path};
use vastmap::internals::schema::node::Value;
use vastmap::{ChunkCoord, Region, World, internals::evaluator};

impl User {
    /// Runs frames while background work goes on. The deadline only turns a hang into a failure.
    pub fn until(&mut self, what: &str, has_happened: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !has_happened(self) {
            assert!(began.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(2) + began.elapsed() / 20);
            self.frame([]);
        }
        self.idle(3);
    }

    pub fn await_text(&mut self, part: &str) {
        self.until(part, |user| user.sees(part));
    }

    fn await_world(&mut self) {
        self.until("the world", |user| user.app.design.is_built());
    }

    fn set(&mut self, key: &str, number: f64) {
        self.app.design.document.edit(&[Edit::Set(key_path(key), Value::number(number))]);
        self.await_world();
    }

    /// The slider in the row of a label, at a share of its length.
    fn slider(&self, label: &str, share: f64) -> DVec2 {
        DVec2::new(160.0 + 100.0 * share, self.find(label).y)
    }

    /// Replaces what the field that shows `old` holds.
    fn retype(&mut self, old: &str, new: &str) {
        self.click_on(old);
        self.enter(new);
        self.await_world();
    }

    fn save_as(&mut self, path: &Path) {
        self.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.frame([egui::Event::Text(path.display().to_string())]);
        self.tap(Key::Enter);
    }

    fn text(&self) -> &str {
        self.app.design.document.text()
    }
}

/// Of the stage behind each layer, by the layer's name.
fn digests(world: &World) -> Vec<(&'static str, u64)> {
    let digest = |layer| {
        let stage = vastmap::internals::request(layer, Region::tile(0, 0, 0)).plane.stage;
        evaluator(world).graph.digest(stage, vastmap::Region::tile(0, 0, 0))
    };
    world.layers().iter().map(|layer| (layer.name(), digest(layer))).collect()
}

/// Over other samples than those from which the viewer works out its shares.
fn share(world: &World, biome: &str) -> f64 {
    let id = world.biomes().iter().find(|it| it.name == biome).unwrap().id;
    let mut ids = vec![0_u8; 192 * 192];
    world.fill("biome", Region::new(30, 1000, -3000, 192, 192), &mut ids).unwrap();
    ids.iter().filter(|it| **it == id).count() as f64 / ids.len() as f64
}

#[test]
fn a_newcomer_triples_the_volcanoes_adds_a_biome_with_plants_saves_and_opens_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut user) = (folder.path().join("mine.toml"), User::new("--seed 7"));
    let before = share(&user.app.scene.source.world, "volcano");
    user.tap(Key::K);
    for text in ["Design", "volcano"] {
        user.click_on(text);
    }
    user.retype("1.00", "3");
    let factor = share(&user.app.scene.source.world, "volcano") / before;
    assert!((2.6..3.4).contains(&factor), "{factor}");

    user.click_on("volcano");
    user.click_on("Add a biome");
    user.await_text("new_biome");
    user.await_world();
    user.retype("new_biome", "heath");
    for text in ["Add a plant", "fern"] {
        user.click_on(text);
    }
    user.await_world();
    user.save_as(&path);
    assert!(user.sees("Saved") && !user.app.design.document.is_edited());

    let (designed, again) = (&user.app.scene.source.world, User::new(&path.display().to_string()));
    let world = &again.app.scene.source.world;
    assert_eq!((digests(world), world.seed()), (digests(designed), 7.into()));
    assert!(again.sees("heath") && share(world, "heath") > 0.01);
    let heath = world.biomes().iter().find(|it| it.name == "heath").unwrap().id;
    let coords = (-40..40).flat_map(|x| (-8..8).map(move |z| ChunkCoord::new(2 * x, 4 * z)));
    let is_heath =
        |at: &ChunkCoord| world.chunk(*at).unwrap().biomes().iter().all(|id| *id == heath);
    let at = coords.into_iter().find(is_heath).unwrap();
    let chunk = world.chunk(at).unwrap();
    assert_eq!(chunk.plants(), designed.chunk(at).unwrap().plants());
    let is_fern = |it: &&vastmap::Plant| world.species()[usize::from(it.species)].name == "fern";
    assert!(chunk.plants().iter().filter(is_fern).count() >= 3);
    let saved = std::fs::read_to_string(&path).unwrap();
    let preset = include_str!("../../../../../assets/flat.toml");
    assert_eq!(comments(&saved), comments(preset));
}

fn comments(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.find("# ").map(|at| &line[at..])).collect()
}
