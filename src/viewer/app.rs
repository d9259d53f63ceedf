//! The viewer's state, and what each frame of input does to it.

use super::actions::{self, Action, Switch};
use super::camera::{Camera, view_of};
use super::controls::Controls;
use super::design::{self, Command, Designer, document::Opened};
use super::explorer::Explorer;
use super::grids::Grid;
use super::launch::{Launch, Recipe};
use super::library::{self, Library};
use super::panels::{self, Fields, Readings};
use super::tools::{self, Tool, Tools};
use super::{copying, pictures::Pictures, polling, readout::Readout, shares::Shares};
use crate::error::Error;
use crate::kind::style::Effects;
use crate::layer::{Encoding, Label, Layer};
use crate::paint::{Look, source::Source};
use crate::sampler::hardware::Hardware;
use crate::tiles::view::View;
use egui::Context;
use glam::UVec2;
use std::collections::HashSet;
use std::path::PathBuf;

pub struct App {
    pub recipe: Recipe,
    pub source: Source,
    pub camera: Camera,
    pub controls: Controls,
    pub explorer: Option<Explorer>,
    pub design: Designer,
    pub tools: Tools,
    pub library: Library,
    /// A layer, and the id in it that is highlighted.
    pub highlight: Option<(&'static str, u8)>,
    pub fields: Fields,
    pub readout: Readout,
    pub biome_shares: Shares,
    pub pictures: Pictures,
    /// The effects of a pasted view, which apply once its world has opened.
    pub(super) pasted: Option<(Launch, Effects)>,
    pub recent_files: Vec<PathBuf>,
    /// The minimap's view and its top-left pixel, as last laid out.
    pub minimap: Option<(View, UVec2)>,
    /// What only the window can do.
    pub errands: Vec<Action>,
    /// What makes the samples of the map, and of pictures, exports and searches.
    pub hardware: Hardware,
    /// Its style and effects. They stay from one world and layer to the next.
    pub chosen: Look,
    switches: HashSet<Switch>,
}

impl App {
    pub fn new(launch: &Launch) -> Result<Self, Error> {
        let Opened { source, style, document } = Opened::read(launch)?;
        let at = launch.sight.at.unwrap_or_else(|| source.world.start().unwrap_or_default());
        let view = view_of(
            at,
            launch.sight.view_zoom().unwrap_or(source.world.looks().opening_level.into()),
            UVec2::ZERO,
        );
        let on = [Switch::Streaming, Switch::Legend, Switch::Minimap, Switch::Panels];
        let mut app = Self {
            recipe: launch.recipe.clone(),
            camera: Camera::new(view, source.world.catalog().feature_blocks),
            source: source.clone(),
            controls: Controls::default(),
            explorer: None,
            design: Designer::new(document),
            tools: Tools::default(),
            library: Library::default(),
            highlight: None,
            fields: Fields::default(),
            readout: Readout::default(),
            biome_shares: Shares::default(),
            pictures: Pictures::default(),
            pasted: None,
            recent_files: Vec::new(),
            minimap: None,
            errands: Vec::new(),
            hardware: Hardware::default(),
            chosen: Look { style, ..Look::default() },
            switches: on.into(),
        };
        app.adopt(launch.recipe.clone(), source);
        Ok(app)
    }

    /// Runs one frame, `seconds` after the last.
    pub fn update(&mut self, ctx: &Context, size_px: UVec2, seconds: f64, readings: &Readings) {
        self.camera.view.size_px = size_px;
        self.fields.catch_up(ctx);
        for action in actions::pressed(ctx, &mut self.fields.typed_ahead) {
            self.perform(ctx, action);
        }
        self.receive(ctx);
        let failure = polling::take_reported(ctx).map(|error| format!("Sorry, {error}"));
        if let Some(news) = failure.or_else(|| self.pictures.follow(ctx)) {
            self.fields.tell(news);
        }
        design::begin_frame(ctx, self);
        tools::begin_frame(ctx, self);
        self.travel(ctx, seconds);
        panels::show(ctx, self, readings);
        design::show(ctx, self, readings);
        tools::show(ctx, self);
        panels::show_hovered(ctx, self, readings.details);
        library::follow(ctx, self);
        self.fields.is_escape_taken = panels::takes_escape(ctx);
        if self.camera.is_moving() || self.explorer.is_some() || !self.errands.is_empty() {
            ctx.request_repaint();
        }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Effect(effect) => self.chosen.has(effect),
            _ => self.switches.contains(&switch),
        }
    }

    pub fn switch_on(&mut self, switch: Switch) {
        self.switches.insert(switch);
    }

    /// Whether an action means anything for this world, layer and style.
    pub fn offers(&self, action: Action) -> bool {
        match action {
            Action::Toggle(Switch::Effect(effect)) => self.source.effects(self.chosen).has(effect),
            Action::Toggle(Switch::CellGrid) => self.source.world.generator().cell_size().is_some(),
            Action::NextStyle => self.source.styles().count() > 1,
            _ => true,
        }
    }

    pub fn look(&self) -> Look {
        let highlight = self.highlight.filter(|it| it.0 == self.source.layer.name).map(|it| it.1);
        self.source.narrowed(Look { highlight, ..self.chosen })
    }

    /// What the ids of a layer stand for, in the colours that they have on the map.
    pub fn legend(&self, layer: &Layer) -> Vec<Label> {
        let mut labels = self.source.world.legend(layer);
        if let Some(tint) = self.source.tints(self.chosen).filter(|_| *layer == self.source.layer) {
            labels.iter_mut().for_each(|label| label.color = tint(label.id));
        }
        labels
    }

    pub fn perform(&mut self, ctx: &Context, action: Action) {
        let world = self.source.world.clone();
        match action {
            _ if !self.offers(action) => self.fields.tell("This map has no such choice."),
            Action::ZoomIn => self.camera.ease_zoom(self.camera.middle_px(), -1.0),
            Action::ZoomOut => self.camera.ease_zoom(self.camera.middle_px(), 1.0),
            Action::GoHome => design::go_home(self),
            Action::Design(command @ (Command::Undo | Command::Redo))
                if tools::is_showing(self, Tool::Edit) =>
            {
                tools::edit::undo(self, command == Command::Redo);
            }
            Action::Bookmark => library::history::add_bookmark(self, ""),
            Action::Design(command) => design::perform(self, command),
            Action::Tool(tool) => tools::toggle(self, tool),
            Action::GoTo | Action::EditSeed | Action::OpenWorld => {
                self.switch_on(Switch::Panels);
                self.fields.focus(ctx, action);
            }
            Action::RandomSeed => self.reseed(&fastrand::u32(..).to_string()),
            Action::NextLayer => {
                let later =
                    world.layers().iter().skip_while(|layer| **layer != self.source.layer).nth(1);
                self.source.layer = later.unwrap_or(&world.layers()[0]).clone();
            }
            Action::NextStyle => {
                let shown = self.source.style(self.chosen).map(|style| style.name);
                let names = || self.source.styles().map(|style| style.name);
                let later = names().skip_while(|name| Some(*name) != shown).nth(1);
                self.chosen.style = later.or(names().next()).unwrap_or_default();
            }
            Action::NextHighlight => {
                if self.source.layer.encoding != Encoding::Id {
                    self.source.layer = world.layers()[0].clone();
                }
                let (layer, last) = (&self.source.layer, self.look().highlight);
                let next = world.legend(layer).into_iter().find(|label| Some(label.id) > last);
                self.highlight = next.map(|label| (layer.name, label.id));
            }
            Action::ToggleExplorer if self.explorer.is_some() => self.explorer = None,
            Action::ToggleExplorer => self.drop_explorer(ctx),
            Action::CopyView => copying::copy_view(ctx, self),
            Action::PasteView | Action::SavePicture => self.errands.push(action),
            Action::Cancel if self.fields.is_escape_taken => {}
            Action::Cancel => {
                if !self.fields.dismiss()
                    && !self.switches.remove(&Switch::Help)
                    && !self.design.dismiss()
                    && !self.tools.export.dismiss()
                    && !std::mem::take(&mut self.tools.is_open)
                {
                    self.highlight = None;
                }
            }
            Action::Toggle(Switch::Effect(effect)) => {
                self.chosen = self.chosen.with(effect, !self.chosen.has(effect));
            }
            Action::Toggle(switch) => {
                if !self.switches.remove(&switch) {
                    self.switches.insert(switch);
                    if Grid::of(ctx, self, switch).is_some_and(|grid| grid.is_too_fine()) {
                        self.fields.tell("Zoom in to see this grid.");
                    }
                }
            }
        }
    }
}
