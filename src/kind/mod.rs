//! What a kind of world declares. A kind describes work, and the engines run it.

pub mod costly;
pub mod evaluate;
mod keys;
pub mod marker;
mod memo;
pub mod pieces;
pub mod sieve;
pub mod stage;
pub mod start;
pub mod style;
pub mod why;

pub use keys::{CHUNKS, FORMAT, KIND, SEED, STREAMING};

use crate::chunk::Chunk;
use crate::error::Error;
use crate::layer::{Layer, biome::Biome, plane::Plane};
use crate::life::{Life, keys::read_biomes};
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::math::position::Position;
use crate::schema::{Field, node::Node, problems::Problems};
use evaluate::Evaluator;
use marker::Marker;
use sieve::{Quota, Sieve};
use stage::Stage;
use std::{ops::Range, sync::Arc};
use style::{CloseUp, Foliage, Style};
use why::{Reasons, Shapes};

/// A kind's line in the list of kinds.
pub struct KindEntry {
    pub name: &'static str,
    pub keys: &'static [Field],
    /// Names and world files. The first gives the defaults for every file of this kind.
    pub presets: &'static [(&'static str, &'static str)],
    /// Checks between keys. Values that are wrong on their own are missing by now.
    pub check: fn(&Node, &mut Problems),
    pub build: fn(&Node, u64) -> Box<dyn Kind>,
}

/// The id that an edit has given to a block, if any has.
pub type Painted<'a> = &'a dyn Fn(Block) -> Option<u8>;

/// A plane that repeats what the `biome` layer says: its stage, its index, and its word for a sample
/// that is all of one biome.
pub type BiomePlane = (usize, usize, fn(u8) -> u32);

/// One checked world with one seed.
pub trait Kind: Send + Sync {
    fn catalog(&self) -> &Catalog;

    /// A stage may read only earlier stages, or itself at a coarser level.
    fn stage(&self, index: usize) -> &dyn Stage;

    /// `evaluator` runs this kind's own stages, here and below.
    fn chunk(&self, coord: ChunkCoord, evaluator: &Evaluator) -> Chunk;

    /// A place to stand, where a game begins and the viewer opens, or why there is none.
    fn start(&self, evaluator: &Evaluator) -> Result<Block, Error> {
        let near_origin = start::offsets_within(16).into_iter().map(|[x, z]| Block::new(x, z));
        Ok(start::first_unobstructed(evaluator, near_origin).unwrap_or_default())
    }

    /// The centre of the area that holds the start, in a kind that draws such an area first.
    fn spawn_area(&self) -> Option<Result<Block, Error>> {
        None
    }

    /// The level of detail at which the viewer opens: far enough out to show what the world is.
    fn start_level(&self) -> u8 {
        2
    }

    /// The layer that the viewer and `render` show unless another is asked for.
    fn opening_layer(&self) -> &'static str {
        "biome"
    }

    /// Its own ways to paint layers. Build them once, with the world: the painter asks on every frame.
    fn styles(&self) -> &[Style] {
        &[]
    }

    /// The layer that the map takes from chunks close up, if there is one.
    fn close_up(&self) -> Option<CloseUp> {
        None
    }

    /// That layer as chunks have it, for a kind that can tell faster than by making every chunk.
    /// The region is a tile with its apron, at a level up to [`CloseUp::coarsest_level`].
    fn close_up_plane(&self, _region: Region, _evaluator: &Evaluator) -> Option<Plane> {
        None
    }

    /// The colours that biomes give to that layer's ids, if any.
    fn foliage(&self) -> Option<Foliage> {
        None
    }

    /// What else the map must change to show a painted biome.
    fn biome_planes(&self) -> &'static [BiomePlane] {
        &[]
    }

    /// In a world whose biomes blend: two neighbouring planes of the `biome` layer's stage, which
    /// hold four biomes to a word and their four weights.
    fn blend_planes(&self) -> Option<Range<usize>> {
        None
    }

    /// The side in blocks of the squares that hold at most one marker each, if there are any.
    fn marker_spacing(&self) -> Option<u32> {
        None
    }

    /// The squared distance from the origin within which no seed has a marker.
    fn marker_gap_squared(&self) -> u64 {
        0
    }

    /// What its markers can be called.
    fn marker_names(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// The biome that lies around its markers, and that coarse levels leave out.
    fn marker_biome(&self) -> Option<u8> {
        None
    }

    /// The markers whose centres lie in the squares from `first` to `last`, row by row.
    fn markers(&self, _first: [i64; 2], _last: [i64; 2], _evaluator: &Evaluator) -> Vec<Marker> {
        Vec::new()
    }

    /// A quicker way to test seeds than building a world for each.
    fn sieve(&self, _quotas: &[Quota]) -> Option<Box<dyn Sieve>> {
        None
    }

    /// The blocks of the tree that grows from a sapling, or why none does.
    fn grow_sapling(&self, _at: Block, _painted: Painted) -> Result<Vec<(Block, u8)>, String> {
        Err("this kind of world has no dirt".into())
    }

    /// The side of its Voronoi cells in blocks, if it has any.
    fn cell_size(&self) -> Option<u32> {
        None
    }

    /// Why samples have their biomes. `world` is the definition that it was built from.
    fn reasons(&self, _world: &Node) -> Option<Box<dyn Reasons + '_>> {
        None
    }

    /// What a designer can place on its map.
    fn shapes(&self) -> Option<&'static Shapes> {
        None
    }

    /// The site of a cell.
    fn site(&self, _cell: [i64; 2]) -> Option<Position> {
        None
    }
}

/// What every kind has.
pub struct Catalog {
    /// The first is `biome`.
    pub layers: Vec<Layer>,
    pub biomes: Vec<Biome>,
    pub life: Arc<Life>,
    pub chunk_size: u32,
    pub streaming: Streaming,
    /// The width in blocks of the largest features. Samples further apart are unrelated.
    pub feature_blocks: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Streaming {
    pub radius: u32,
    pub unload_margin: u32,
    pub chunks_per_frame: usize,
}

impl Catalog {
    pub fn read(world: &Node, layers: Vec<Layer>, life: Life, feature_blocks: f64) -> Self {
        let streaming = Streaming {
            radius: world.get("streaming.radius").integer() as u32,
            unload_margin: world.get("streaming.unload_margin").integer() as u32,
            chunks_per_frame: world.get("streaming.chunks_per_frame").integer() as usize,
        };
        let chunk_size = world.get("chunks.size").integer() as u32;
        Self {
            layers,
            biomes: read_biomes(world),
            life: Arc::new(life),
            chunk_size,
            streaming,
            feature_blocks,
        }
    }
}
