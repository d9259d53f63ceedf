//! The ground at a point and along a ray, made on the calling thread.

use super::World;
use super::patch::lattice::Lattice;
use crate::chunk::ground::{Ground, Quad};
use crate::chunk::ray::{Ray, RayHit};
use crate::error::Error;
use crate::graph::cache_grid::CHEAP_PIECE;
use crate::graph::stage::Kernel;
use crate::math::coords::{Block, Region};
use crate::math::position::Position;

impl World {
    /// The ground at a point, on the triangles of the finest mesh.
    ///
    /// In a new area it can take seconds. [`LoadedChunks::ground_at`](crate::LoadedChunks::ground_at) never waits.
    pub fn ground_at(&self, at: Position) -> Result<Ground, Error> {
        self.check_has_ground()?;
        at.check()?;
        let lattice = Lattice::read(self, Region::from_block(0, at.block, 2, 2));
        let quad = lattice.quad(at.block.x, at.block.z);
        Ok(Quad { biome: self.biome_in_chunk(at.block), ..quad }.ground(at.fraction, 1.0))
    }

    /// The first hit on the finest mesh or its water. It makes all the ground that the ray passes over.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<RayHit>, Error> {
        self.check_has_ground()?;
        let mut last: Option<(Region, Lattice)> = None;
        let hit = ray.cast(|block| {
            let square = Region::from_block(0, block, 1, 1).snapped(CHEAP_PIECE);
            let vertices = Region { width: square.width + 1, height: square.height + 1, ..square };
            last.take_if(|it| it.0 != square);
            let (_, lattice) = last.get_or_insert_with(|| (square, Lattice::read(self, vertices)));
            Some(lattice.quad(block.x, block.z))
        })?;
        Ok(hit.map(|hit| RayHit { biome: self.biome_in_chunk(hit.position.block), ..hit }))
    }

    pub(crate) fn check_has_ground(&self) -> Result<(), Error> {
        let why =
            "this world is seen from the side, so it has blocks and no ground to make a mesh of";
        self.blocks().map_or(Ok(()), |_| Err(Error::Layer(why.into())))
    }

    fn biome_in_chunk(&self, at: Block) -> u8 {
        if self.heights().is_none() {
            // Only a chunk is rid of tiny patches.
            return self.chunk_unchecked(at.chunk(self.chunk_size())).biome_at(at).unwrap_or(0);
        }
        let (plane, region) = (self.layers()[0].plane, Region::from_block(0, at, 1, 1));
        self.evaluator().planes(plane.stage, region, Kernel::Tuned)[plane.index].get(0) as u8
    }
}
