//! What a kind of world provides: its keys, a graph of stages, and a few optional parts.

pub mod biome_reasons;
pub mod catalog;
pub mod features;
pub mod generator_traits;
pub mod keys;
pub mod marker;
mod painted_layers;
pub mod seed_filter;
pub mod shapes;
pub mod style;

use crate::formula::{compiled::Formulas, vocabulary::Vocabulary};
use crate::graph::builder::GraphBuilder;
use crate::noise::voronoi::Voronoi;
use crate::road::ground::ReadSpots;
use crate::schema::{Field, edit::KeyPath, node::Node, problems::Problems};
use biome_reasons::MakeReasons;
use catalog::Catalog;
use generator_traits::{Blend, Blocks, Chunks, Overlays};
use marker::MarkerGrid;
use painted_layers::PaintedLayers;
use seed_filter::MakeSeedFilter;
use shapes::Shapes;
use std::sync::Arc;
use style::Looks;

/// Registers a kind of world: its name, schema, presets and constructor.
pub struct Kind {
    pub name: &'static str,
    pub keys: &'static [Field],
    /// Names and world files. The first gives the defaults for every file of this kind.
    pub presets: &'static [(&'static str, &'static str)],
    /// Checks between keys. Values that are wrong on their own are missing by now.
    pub check: fn(&Node, &mut Problems),
    pub idle_keys: fn(&Node) -> Option<IdleKeys>,
    /// What its formulas can read. It takes any file, as `check` does.
    pub vocabulary: fn(&Node) -> Vocabulary,
    /// Adds the stages of a checked world with a seed to a graph, and returns all its other parts.
    pub build: fn(&Node, &Formulas, u64, &mut GraphBuilder) -> Generator,
    /// The layers that an image can replace.
    pub replaceable: &'static [&'static str],
    /// What a designer can place on its map.
    pub shapes: Option<&'static Shapes>,
}

/// The keys that a checked world does not use, and why.
pub type IdleKeys = (Vec<KeyPath>, &'static str);

/// The parts of one world with one seed, other than its graph of stages.
pub struct Generator {
    pub catalog: Catalog,
    pub chunks: Arc<dyn Chunks>,
    /// Explains why samples have their biomes.
    pub reasons: MakeReasons,
    pub overlays: Arc<dyn Overlays>,
    /// How many blocks around itself a chunk reads samples that edits can change.
    pub reach: u32,
    pub looks: Looks,
    /// Every name that one of the kind's own markers can have, even if the settings place none.
    pub marker_names: Vec<&'static str>,
    pub markers: Option<MarkerGrid>,
    /// Reads the ground that roads run over, if it has relief.
    pub road_ground: Option<ReadSpots>,
    /// The km² that a stream must drain to hold water, if it has rivers.
    pub river_source: Option<f64>,
    pub blend: Option<Blend>,
    pub blocks: Option<Arc<dyn Blocks>>,
    /// Its cells, if each has one biome.
    pub cells: Option<Voronoi>,
    /// A quicker way to test seeds than building a world for each.
    pub seed_filter: Option<MakeSeedFilter>,
}

impl Generator {
    /// A generator with none of the optional parts.
    pub fn new(catalog: Catalog, chunks: Arc<dyn Chunks>, reasons: MakeReasons) -> Self {
        Self {
            overlays: Arc::new(PaintedLayers::of(&catalog)),
            reach: 0,
            catalog,
            chunks,
            reasons,
            looks: Looks::default(),
            marker_names: Vec::new(),
            markers: None,
            road_ground: None,
            river_source: None,
            blend: None,
            blocks: None,
            cells: None,
            seed_filter: None,
        }
    }

    /// The side of its cells in blocks.
    pub fn cell_size(&self) -> Option<u32> {
        self.cells.map(|cells| cells.cell_size)
    }
}
