//! The facade over every kind of world.

pub mod biome_shares;
mod built;
mod chunk_features;
pub mod definition;
mod districts;
mod earthworks;
pub mod edits;
pub mod features;
mod fields;
pub mod find;
pub mod folder;
pub mod geography;
mod ground;
#[cfg(feature = "godot")]
pub mod ground_map;
mod grow_tree;
mod images;
pub mod kinds;
mod limits;
pub mod load;
pub mod map_pixels;
pub mod markers;
mod mask_layers;
mod masks;
pub mod memory;
pub mod pack;
mod palette;
mod parameters;
pub mod patch;
pub mod roads;
mod safe_place;
mod start;
pub mod statistics;
pub mod warnings;

#[cfg(feature = "app")]
pub use limits::MAX_REGION_SIDE;
pub use limits::{check_block, check_region};

use crate::chunk::Chunk;
use crate::error::Error;
use crate::formula::compiled::Formulas;
use crate::graph::evaluate::{Evaluator, MEMO_BYTES};
use crate::graph::{Graph, builder::GraphBuilder, stage::Kernel};
use crate::kind::features::Features;
use crate::kind::{Generator, Kind, biome_reasons::Reasons, catalog::Catalog, style::Looks};
use crate::layer::{Encoding, Layer, Meaning, Sample, biome::Biome};
use crate::life::{population::Population, species::Species};
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::math::seed::Seed;
use crate::schema::node::Node;
use crate::schema::problems::{Summary, shorten, suggest};
use definition::Definition;
use folder::{Folder, NoFolder};
use limits::{LIMIT, check_length};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// One infinite world: a checked world file and a seed. Clones are cheap and share one world.
///
/// Any number of threads can use it at once. It keeps what it has worked out, within
/// [a budget](World::set_memory_budget). That changes how long a call takes, and never what it gives.
///
/// ```
/// use vastmap::{Block, Region, World};
///
/// let world = World::preset("flat")?.with_seed(7);
/// let far = Block::new(1 << 60, -5);
/// let mut ids = vec![0_u8; 64 * 64];
/// world.fill("biome", Region::from_block(0, far, 64, 64), &mut ids)?;
/// assert_eq!(ids[0], world.biome_at(far)?.id);
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone)]
pub struct World(Arc<Shared>);

#[derive(Clone)]
struct Shared {
    definition: Definition,
    seed: Seed,
    generator: Arc<Generator>,
    features: Arc<Features>,
    /// Equal in worlds that have the same features, and zero in those that have none.
    features_digest: u64,
    landmarks: Arc<geography::landmark::Kept>,
    evaluator: Evaluator,
    start: OnceLock<Result<Block, Error>>,
    /// For each layer, how much of the world each palette entry covers.
    shares: Arc<[OnceLock<Box<[f32; 256]>>]>,
    /// The world before its places and roads have changed any sample, if they do.
    natural: Option<World>,
    edited: Option<Edited>,
}

/// What a world with edits has besides its graph.
#[derive(Clone)]
struct Edited {
    unedited: World,
    /// The lowest first.
    layers: Vec<Arc<edits::layer::EditLayer>>,
}

impl World {
    /// A world that ships with the library, by one of the names in [`World::presets`].
    pub fn preset(name: &str) -> Result<Self, Error> {
        Self::load(name, load::preset_text(name)?.as_bytes(), &[])
    }

    /// The names of the presets.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        load::presets().map(|preset| preset.0)
    }

    /// Loads the text of a world file. Keys that it leaves out come from its kind's preset.
    ///
    /// ```
    /// use vastmap::World;
    ///
    /// let file = "format = 1\nkind = \"flat\"\nchunks.size = 64";
    /// assert_eq!(World::from_toml(file)?.chunk_size(), 64);
    /// let refusal = World::from_toml(&file.replace("64", "9000")).unwrap_err();
    /// assert!(refusal.to_string().contains("chunks.size"));
    /// # Ok::<(), vastmap::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::from_bytes("world file", text.as_bytes())
    }

    /// Loads a world file as it was saved, in UTF-8 or UTF-16, or a pack. Messages call it `file_name`.
    ///
    /// A world with images or saved edits must come as a pack, which `vastmap pack` writes.
    pub fn from_bytes(file_name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let world = Self::load(file_name, bytes, &[])?;
        world.check_places().map(|()| world)
    }

    /// `overrides` are `KEY=VALUE`, applied in order over the file and its defaults.
    pub(crate) fn load(file_name: &str, bytes: &[u8], overrides: &[String]) -> Result<Self, Error> {
        Self::load_in(&NoFolder, file_name, bytes, overrides)
    }

    /// The same for a file whose images and edits are in a folder.
    pub(crate) fn load_in(
        folder: &dyn Folder,
        file_name: &str,
        bytes: &[u8],
        overrides: &[String],
    ) -> Result<Self, Error> {
        let definition = load::define(file_name, bytes, overrides, folder)?;
        Ok(Self::new(definition.clone(), definition.seed(), None)?.with_saved_edits())
    }

    /// Loads a text that is being edited, whose problems need no line numbers. It gets no edits.
    pub(crate) fn load_edited(text: &str, folder: &dyn Folder) -> Result<Self, Vec<Summary>> {
        let definition = Definition { edits: None, ..load::define_edited(text, folder)? };
        Self::new(definition.clone(), definition.seed(), None)
            .map_err(|error| vec![error.to_string().into()])
    }

    /// The same definition with another seed. Edits belong to one seed, so only that one has them.
    #[must_use]
    pub fn with_seed(&self, seed: impl Into<Seed>) -> Self {
        let seed = seed.into();
        let world = Self::new(self.0.definition.clone(), seed, None)
            .expect("the same stages have made a graph before")
            .with_budget_of(self);
        if seed == self.seed() { world.with_edits_of(self) } else { world.with_saved_edits() }
    }

    /// A changed definition with the same seed and edits. It shares what this world has worked out.
    pub(crate) fn redefined(&self, definition: Definition) -> Result<Self, Error> {
        Ok(Self::new(definition, self.seed(), Some(self))?.with_budget_of(self).with_edits_of(self))
    }

    fn with_edits_of(self, other: &Self) -> Self {
        other.edits().fold(self, |world, edits| world.with_shared_edits(edits))
    }

    fn with_saved_edits(self) -> Self {
        match self.saved_edits().filter(|file| file.seed == self.seed()) {
            Some(file) => self.with_shared_edits(&file.edits),
            None => self,
        }
    }

    /// The same without edits, for any seed.
    #[cfg(feature = "app")]
    pub(crate) fn generator_alone(&self) -> Self {
        let definition = Definition { edits: None, ..self.0.definition.clone() };
        Self::new(definition, self.seed(), Some(self))
            .expect("the same stages have made a graph before")
    }

    /// The edits that its file names, for whichever seed they are.
    pub(crate) fn saved_edits(&self) -> Option<&crate::edit::file::EditsFile> {
        self.0.definition.edits.as_ref()
    }

    /// It has no edits. It shares what it has in common with an `earlier` world.
    fn new(definition: Definition, seed: Seed, earlier: Option<&Self>) -> Result<Self, Error> {
        let (generator, graph) = definition.build(seed.bits())?;
        let (species, ground) = (&generator.catalog.life.species, generator.road_ground);
        let mut features = Features::read(&definition.tree, seed.bits(), species, ground);
        let has_features = !features.is_empty() || features.names.is_some();
        let features_digest = if has_features { definition.features_digest(seed) } else { 0 };
        let (mut evaluator, mut landmarks) = (Evaluator::new(graph, MEMO_BYTES), Arc::default());
        if let Some(earlier) = earlier {
            evaluator.share_memo(earlier.evaluator());
            if earlier.0.features_digest == features_digest {
                features.share(&earlier.0.features);
                landmarks = Arc::clone(&earlier.0.landmarks);
            }
        }
        let natural = Self(Arc::new(Shared {
            definition,
            seed,
            shares: generator.catalog.layers.iter().map(|_| OnceLock::new()).collect(),
            generator: generator.into(),
            features: features.into(),
            features_digest,
            landmarks,
            evaluator,
            start: OnceLock::new(),
            natural: None,
            edited: None,
        }));
        Ok(natural.built_on())
    }

    /// The parts of a world like this one, whose graph has more overlays.
    fn overlaid(&self, graph: GraphBuilder) -> Shared {
        let mut shared = Shared { start: OnceLock::new(), ..Shared::clone(&self.0) };
        shared.evaluator.graph =
            graph.build().expect("overlays read only what they lie over").into();
        shared
    }

    /// The world without edits, places and roads. Those are chosen and routed in it.
    pub(crate) fn natural(&self) -> &Self {
        self.0.natural.as_ref().unwrap_or(self.unedited())
    }

    pub(crate) fn feature_rules(&self) -> &Features {
        &self.0.features
    }

    /// The name of its generator, such as `flat`.
    pub fn kind(&self) -> &'static str {
        self.entry().name
    }

    /// The seed of its file, or the one that [`World::with_seed`] gave it.
    pub fn seed(&self) -> Seed {
        self.0.seed
    }

    /// What can be sampled. The first is `biome`, and the file's own fields come last.
    pub fn layers(&self) -> &[Layer] {
        &self.catalog().layers
    }

    /// The layer with a name, such as `height`.
    pub fn layer(&self, name: &str) -> Result<&Layer, Error> {
        self.layers().iter().find(|layer| layer.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.layers().iter().map(Layer::name).collect();
            Error::Layer(format!(
                "this world has no layer `{}`; {}",
                shorten(name),
                suggest(name, &names)
            ))
        })
    }

    /// The biomes in order of id. Ids may have gaps.
    pub fn biomes(&self) -> &[Biome] {
        &self.catalog().biomes
    }

    /// The biome with an id, if there is one.
    pub fn biome(&self, id: u8) -> Option<&Biome> {
        let index = self.biomes().binary_search_by_key(&id, |biome| biome.id).ok()?;
        self.biomes().get(index)
    }

    /// The plants and animals in order of name.
    pub fn species(&self) -> &[Species] {
        &self.catalog().life.species
    }

    /// Blocks on a side of a chunk.
    pub fn chunk_size(&self) -> u32 {
        self.catalog().chunk_size
    }

    /// Blocks on a side of a plot.
    pub fn plot_size(&self) -> u32 {
        self.catalog().life.plot_size
    }

    /// One layer's value at a block, in the layer's unit.
    pub fn sample(&self, layer: &str, at: Block) -> Result<f64, Error> {
        let (layer, region) = (self.layer(layer)?, Region::from_block(0, at, 1, 1));
        let mut word = [0_i32];
        let bytes = &mut bytemuck::cast_slice_mut(&mut word)[..layer.encoding.bytes()];
        self.fill_bytes(layer, region, bytes)?;
        let stored = if layer.encoding == Encoding::Id { i32::from(bytes[0]) } else { word[0] };
        Ok(f64::from(stored) * layer.scale())
    }

    /// The sampled biome at a block. In a chunk, a tiny patch of it may have been removed.
    pub fn biome_at(&self, at: Block) -> Result<&Biome, Error> {
        let id = self.sample("biome", at)? as u8;
        self.biome(id).ok_or_else(|| Error::Layer(format!("this world has no biome with id {id}")))
    }

    /// Writes a layer's stored samples row by row. Regions over 256 rows use rayon's threads.
    ///
    /// `out` holds exactly [`Region::samples`] of the type that the layer's [`Encoding`] names. The
    /// region lies inside the world, and has at most 65,536 samples a side.
    pub fn fill<S: Sample>(&self, layer: &str, region: Region, out: &mut [S]) -> Result<(), Error> {
        let layer = self.layer(layer)?;
        if layer.encoding != S::ENCODING {
            let holds = if layer.encoding == Encoding::Id { "8-bit ids" } else { "32-bit numbers" };
            return Err(Error::Layer(format!("the layer `{}` holds {holds}", layer.name)));
        }
        self.fill_bytes(layer, region, bytemuck::cast_slice_mut(out))
    }

    fn fill_bytes(&self, layer: &Layer, region: Region, out: &mut [u8]) -> Result<(), Error> {
        check_region(layer, region)?;
        check_length(region.samples(), out.len() / layer.encoding.bytes())?;
        self.evaluator().fill(layer.over(region), Kernel::Tuned, out);
        Ok(())
    }

    /// Makes an authoritative chunk on the calling thread.
    pub fn chunk(&self, coord: ChunkCoord) -> Result<Chunk, Error> {
        if !coord.is_in_world(self.chunk_size()) {
            let ChunkCoord { x, z } = coord;
            return Err(Error::OutOfRange(format!("chunk {x},{z} lies outside {LIMIT}")));
        }
        Ok(self.chunk_unchecked(coord))
    }

    /// It may lie a little past the edge of the world.
    pub(crate) fn chunk_unchecked(&self, coord: ChunkCoord) -> Chunk {
        let mut chunk = self.generator().chunks.chunk(coord, self.evaluator());
        self.add_features(&mut chunk);
        self.finish(&mut chunk);
        chunk
    }

    /// An empty population of this world's animals. Equal seeds and updates give equal animals.
    pub fn population(&self, random_seed: u64) -> Population {
        Population::new(self.catalog().life.clone(), random_seed)
    }

    /// Makes a new world share the cached samples of an earlier one, as when a design is tuned.
    pub(crate) fn after(&self, earlier: &Self) -> Self {
        let world = Self::new(self.0.definition.clone(), self.seed(), Some(earlier));
        let world = world.expect("the same stages have made a graph before").with_edits_of(self);
        for (new, old) in [(&world, self), (world.natural(), self.natural())] {
            old.0.start.get().map(|start| new.0.start.set(start.clone()));
        }
        world
    }

    /// The height of the ground, in a world with relief.
    pub(crate) fn heights(&self) -> Option<&Layer> {
        self.layers().iter().find(|layer| layer.meaning == Meaning::Height)
    }

    /// The blocks, in a world that is seen from the side.
    pub(crate) fn blocks(&self) -> Option<&Layer> {
        self.layers().iter().find(|layer| layer.meaning == Meaning::Blocks)
    }

    pub(crate) fn entry(&self) -> &'static Kind {
        self.0.definition.kind
    }

    /// The checked world file.
    pub(crate) fn tree(&self) -> &Node {
        &self.0.definition.tree
    }

    #[cfg(feature = "internals")]
    pub(crate) fn definition(&self) -> &Definition {
        &self.0.definition
    }

    pub(crate) fn formulas(&self) -> &Formulas {
        &self.0.definition.formulas
    }

    pub(crate) fn reasons(&self) -> Box<dyn Reasons> {
        (self.generator().reasons)(self.tree())
    }

    pub(crate) fn evaluator(&self) -> &Evaluator {
        &self.0.evaluator
    }

    pub(crate) fn graph(&self) -> &Graph {
        &self.0.evaluator.graph
    }

    pub(crate) fn generator(&self) -> &Generator {
        &self.0.generator
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        &self.generator().catalog
    }

    pub(crate) fn looks(&self) -> &Looks {
        &self.generator().looks
    }
}

/// Worlds are equal when one is a clone of the other. Two that were loaded from one file are not.
impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("World")
            .field("kind", &self.kind())
            .field("seed", &self.seed())
            .finish()
    }
}
