//! Which world the viewer shows: opening another, a new seed, and the view as text.

use super::app::App;
use super::design::{document::Opened, files};
use super::launch::{Launch, Recipe, Sight};
use super::{panels::is_typing, place::parse_place};
use crate::math::seed::Seed;
use crate::paint::source::Source;
use crate::schema::node::Value;
use crate::world::World;
use egui::Context;
use std::path::PathBuf;

pub const RECENT_FILES: usize = 8;

impl App {
    /// What would open this view again.
    pub fn launch(&self) -> Launch {
        let view = &self.camera.view;
        let level = Some(view.zoom as u8).filter(|level| f64::from(*level) == view.zoom);
        let pixels = format!("{:.4e}", view.blocks_per_px().recip()).parse().ok();
        let looks = self.source.world.looks();
        let layer = Some(self.source.layer.name).filter(|name| *name != looks.opening_layer);
        let style = self.source.styles().skip(1).find(|style| style.name == self.chosen.style);
        let sight = Sight {
            at: Some(view.centre.moved(0.0, 0.0).block),
            level,
            zoom: pixels.filter(|_| level.is_none()),
            layer: layer.map(str::to_owned),
            style: style.map(|style| style.name.to_owned()),
        };
        Launch { recipe: Recipe { seed: Some(self.seed_text()), ..self.recipe.clone() }, sight }
    }

    /// As it was typed, or as the world file has it.
    pub fn seed_text(&self) -> String {
        let seed = self.source.world.seed();
        let written = match &self.design.document.draft.tree.get("seed").value {
            Value::Text(text) => Some(text.trim().to_owned()),
            Value::Integer(number) => Some(number.to_string()),
            _ => None,
        };
        // The document can be ahead of the map, and a field or a command holds only one line.
        let is_usable =
            |text: &String| text.parse().ok() == Some(seed) && !text.contains(char::is_control);
        self.recipe.seed.clone().or(written.filter(is_usable)).unwrap_or_else(|| seed.to_string())
    }

    /// Opens a copied view, or flies to coordinates.
    pub fn go(&mut self, text: &str) {
        self.fields.notice = None;
        if !text.trim_start().starts_with("vastmap") {
            return match parse_place(text) {
                Ok(block) => self.fly(&Sight { at: Some(block), ..Sight::default() }),
                Err(why) => self.fields.tell(format!("Cannot go there: {why}")),
            };
        }
        match Launch::with_effects_from_line(text) {
            Ok((launch, effects)) => {
                self.pasted = Some((launch.clone(), effects));
                self.open(&launch);
            }
            Err(why) => self.fields.tell(format!("Cannot open this view: {why}")),
        }
    }

    /// Shows another world. If it has problems they are shown instead, and this world stays.
    pub fn open(&mut self, launch: &Launch) {
        files::leave(self, files::Then::Open(launch.clone().into()));
    }

    pub(super) fn show_opened(&mut self, launch: &Launch, opened: Opened) {
        self.chosen.style = opened.style;
        if let Some((_, effects)) = self.pasted.take().filter(|it| it.0 == *launch) {
            self.chosen.effects = effects;
        }
        self.design.begin(opened.document);
        self.adopt(launch.recipe.clone(), opened.source);
        (self.highlight, self.library.is_opening) = (None, true);
        self.fly(&launch.sight);
    }

    /// Shows the open world as it is after a change, on the same layer if it still has that.
    pub(super) fn replace_world(&mut self, world: World) {
        let layer = world.layer(self.source.layer.name).unwrap_or(&world.layers()[0]).clone();
        self.adopt(self.recipe.clone(), Source { world, layer });
    }

    pub fn open_world(&mut self, world: impl Into<PathBuf>) {
        self.open(&Recipe::of(world).into());
    }

    pub fn reseed(&mut self, text: &str) {
        match text.parse::<Seed>() {
            Ok(seed) => {
                let source = Source {
                    world: self.source.world.with_seed(seed),
                    layer: self.source.layer.clone(),
                };
                self.adopt(
                    Recipe { seed: Some(text.trim().to_owned()), ..self.recipe.clone() },
                    source,
                );
            }
            Err(error) => self.fields.tell(format!("The seed stays as it was: {error}")),
        }
    }

    pub(super) fn adopt(&mut self, recipe: Recipe, source: Source) {
        if let Some(path) = recipe.file() {
            self.recent_files.retain(|recent| *recent != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(RECENT_FILES);
        }
        self.camera.set_feature_size(source.world.catalog().feature_blocks);
        (self.recipe, self.source, self.fields.problems) = (recipe, source, None);
        if let Some(old) = self.explorer.take() {
            self.place_explorer(old.position, old.is_followed);
        }
    }

    /// Takes what was pasted or dropped onto the map.
    pub(super) fn receive(&mut self, ctx: &Context) {
        let (events, dropped) =
            ctx.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
        for event in events.iter().filter(|_| !is_typing(ctx)) {
            if let egui::Event::Paste(text) = event {
                self.go(text);
            }
        }
        if let Some(file) = dropped.first() {
            self.open_world(file.path());
        }
    }
}
