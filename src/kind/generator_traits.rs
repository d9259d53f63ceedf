//! The traits and types of a generator's parts: chunks, blended biomes and side-view blocks.

use crate::chunk::Chunk;
use crate::error::Error;
use crate::graph::evaluate::Evaluator;
use crate::layer::{id::PlaneId, plane::Plane};
use crate::math::coords::{Block, ChunkCoord, Region};

/// Makes what a game loads. Each `evaluator` runs the same world's graph.
pub trait Chunks: Send + Sync {
    fn chunk(&self, coord: ChunkCoord, evaluator: &Evaluator) -> Chunk;

    /// A place to stand, where a game begins and the viewer opens, or why there is none.
    fn start(&self, evaluator: &Evaluator) -> Result<Block, Error>;
}

/// The planes of a world whose biomes blend into each other.
#[derive(Clone, Copy, Debug)]
pub struct Blend {
    /// Four ids in each word, the strongest in the low byte.
    pub biomes: PlaneId,
    /// Their four weights, which add up to 255.
    pub weights: PlaneId,
}

/// Gives the id with which an edit has replaced a block, if any has.
pub type Painted<'a> = &'a dyn Fn(Block) -> Option<u8>;

/// The extra operations of a world of blocks that is seen from the side.
pub trait Blocks: Send + Sync {
    /// The blocks as chunks have them, with trees and structures, at a fine level.
    fn finished_plane(&self, region: Region) -> Plane;

    /// The blocks of the tree that grows from a sapling, or why none does.
    fn grow_sapling(&self, at: Block, painted: Painted) -> Result<Vec<(Block, u8)>, String>;

    /// The centre of the area that holds the start.
    fn spawn_area(&self) -> Result<Block, Error>;
}
