//! `App`, which owns all of the viewer's state. Only it, the window and the benchmark see the whole.

mod apply;
pub mod files;
mod frame;
mod saving;
mod worlds;

pub use worlds::RECENT_FILES;

use super::{actions::Action, design::designer::Designer, design::document::Opened};
use super::{biome_shares::Shares, readout::Readout, scene::Scene, tools::Tools};
use super::{library::Library, messages::Messages, navigation::HomeFlight};
use super::{map_names::MapNames, palette::Palette};
use super::{panels::fields::Fields, panels::notices::Notices, screenshots::Pictures};
use crate::{error::Error, kind::style::Effects};
use crate::{launch::Launch, sampler::hardware::Hardware};
use std::path::PathBuf;

pub struct App {
    pub scene: Scene,
    pub design: Designer,
    pub tools: Tools,
    pub library: Library,
    pub notices: Notices,
    pub readout: Readout,
    pub names: MapNames,
    pub biome_shares: Shares,
    pub pictures: Pictures,
    pub recent_files: Vec<PathBuf>,
    /// The adapter and backend for the map, pictures, exports and searches.
    pub hardware: Hardware,
    /// Sent by panels, and not yet applied.
    pub messages: Messages,
    /// Actions that need the real window, which performs them before the next frame.
    pub window_actions: Vec<Action>,
    /// Whether the presets and recipes are on offer.
    pub is_choosing_world: bool,
    palette: Option<Palette>,
    fields: Fields,
    /// The legend's figures for a layer other than the biomes.
    label_shares: Shares,
    home_flight: HomeFlight,
    /// The effects of a pasted view, which apply once its world has opened.
    pasted: Option<(Launch, Effects)>,
}

impl App {
    pub fn new(launch: &Launch) -> Result<Self, Error> {
        let Opened { source, style, document } = Opened::read(launch)?;
        Ok(Self {
            scene: Scene::new(launch, source, style),
            design: Designer::new(document),
            tools: Tools::default(),
            library: Library::default(),
            notices: Notices::default(),
            readout: Readout::default(),
            names: MapNames::default(),
            biome_shares: Shares::default(),
            pictures: Pictures::default(),
            recent_files: Vec::from_iter(launch.world_args.file()),
            hardware: Hardware::default(),
            messages: Messages::default(),
            window_actions: Vec::new(),
            is_choosing_world: false,
            palette: None,
            fields: Fields::default(),
            label_shares: Shares::default(),
            home_flight: HomeFlight::default(),
            pasted: None,
        })
    }
}
