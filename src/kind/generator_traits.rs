//! The traits and types of a generator's parts: chunks, blended biomes and side-view blocks.

use crate::chunk::{Chunk, place_to_stand::first_unobstructed};
use crate::error::Error;
use crate::graph::{builder::GraphBuilder, evaluate::Evaluator, stage::Kernel};
use crate::layer::{id::PlaneId, plane::Plane};
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::math::disc::{each_square, offsets_within};
use crate::overlay::{Covered, Limits, Paint, Raster, Shift};
use std::sync::Arc;

/// Makes what a game loads. Each `evaluator` runs the same world's graph.
pub trait Chunks: Send + Sync {
    fn chunk(&self, coord: ChunkCoord, evaluator: &Evaluator) -> Chunk;

    /// The chunks from a first to a last one, or at least their buildings and their plants of some height.
    /// Those may be judged from the samples of a level.
    fn sparse_chunks(
        &self,
        [first, last]: [ChunkCoord; 2],
        _level: u8,
        _min_height: f64,
        evaluator: &Evaluator,
    ) -> Vec<Chunk> {
        let coords = each_square([first, last].map(|it| [it.x, it.z]));
        let sparse = |chunk: Chunk| Chunk { biomes: Vec::new(), spawn_plots: Vec::new(), ..chunk };
        coords.map(|[x, z]| sparse(self.chunk(ChunkCoord::new(x, z), evaluator))).collect()
    }

    /// A place to stand, where a game begins and the viewer opens, or why there is none.
    fn start(&self, evaluator: &Evaluator) -> Result<Block, Error>;

    /// A place to stand close to a block, among those where the plane of ids `allowed` is 1.
    fn place_near(&self, at: Block, allowed: PlaneId, evaluator: &Evaluator) -> Option<Block>;
}

/// [`Chunks::place_near`] for a world that is seen from above. It prefers a block with room around it.
pub fn place_on_ground(
    chunks: &dyn Chunks,
    chunk_size: u32,
    at: Block,
    allowed: PlaneId,
    evaluator: &Evaluator,
) -> Option<Block> {
    const REACH: u32 = 32;
    const ROOM: u32 = 2;
    let around = |at: Block, reach: u32| Region::from_block(0, at, 1, 1).grown(reach);
    let plane = evaluator.plane(allowed.over(around(at, REACH + ROOM)), Kernel::Tuned);
    let is_allowed = |area: Region| area.pieces(1).all(|it| plane.at(it.x, it.z) == 1);
    let offsets = offsets_within(REACH.into()).into_iter();
    let mut blocks: Vec<Block> = offsets.map(|[x, z]| Block::new(at.x + x, at.z + z)).collect();
    blocks.retain(|block| block.is_in_world() && is_allowed(around(*block, 0)));
    blocks.sort_by_cached_key(|block| !is_allowed(around(*block, ROOM)));
    first_unobstructed(blocks.into_iter(), chunk_size, |coord| chunks.chunk(coord, evaluator))
}

/// Lays local data over the stages that it changes. A world without relief ignores heights.
pub trait Overlays: Send + Sync {
    fn paint(&self, graph: &mut GraphBuilder, biomes: Arc<dyn Paint>);

    /// It acts after erosion.
    fn sculpt(&self, _graph: &mut GraphBuilder, _shifts: Arc<dyn Raster<Shift>>) {}

    /// It acts after erosion too, and leaves all water where it is.
    fn cut_and_fill(&self, _graph: &mut GraphBuilder, _limits: Arc<dyn Raster<Limits>>) {}

    /// It acts before erosion, which works on them as far as `detail` lets it.
    fn replace_heights(
        &self,
        _graph: &mut GraphBuilder,
        _heights: Arc<dyn Raster<Covered>>,
        _detail: f64,
    ) {
    }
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
    fn finished_plane(&self, region: Region, evaluator: &Evaluator) -> Plane;

    /// The blocks of the tree that grows from a sapling, or why none does.
    fn grow_sapling(
        &self,
        at: Block,
        painted: Painted,
        evaluator: &Evaluator,
    ) -> Result<Vec<(Block, u8)>, String>;

    /// Whether a player can stand with their feet in a block, and come to no harm.
    fn is_safe(&self, feet: Block, block_at: &mut dyn FnMut(Block) -> u8) -> bool;

    /// The centre of the area that holds the start.
    fn spawn_area(&self, evaluator: &Evaluator) -> Result<Block, Error>;
}
