//! A rectangle of blocks on which trees and structures are drawn.

use super::blocks::STONE;
use super::{land::Land, tuned_kernel};
use crate::graph::stage::Kernel;
use crate::layer::id::{PlaneId, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Block, Region};

pub const BLOCKS: PlaneId = StageId::named("block").plane(0);

#[derive(Clone)]
pub struct Canvas(pub Plane);

impl Canvas {
    /// The `block` layer over a region of level 0.
    pub fn ground(land: &Land, region: Region) -> Self {
        let mut plane = Plane::new(region, Encoding::Id);
        match land.evaluator {
            Some(evaluator) => evaluator.fill_here(
                BLOCKS.unedited().over(region),
                Kernel::Tuned,
                plane.bytes_mut(),
            ),
            None => {
                let looks = &mut vec![[0; 4]; region.samples()];
                tuned_kernel::fill_blocks(land, region, plane.bytes_mut(), looks);
            }
        }
        Self(plane)
    }

    /// What lies outside counts as stone.
    #[inline]
    pub fn get(&self, at: Block) -> u8 {
        self.index(at).map_or(STONE, |index| self.0.bytes()[index])
    }

    #[inline]
    pub fn set(&mut self, at: Block, block: u8) {
        if let Some(index) = self.index(at) {
            self.0.bytes_mut()[index] = block;
        }
    }

    /// The blocks to the left, to the right, above and below.
    pub fn around(&self, at: Block) -> [u8; 4] {
        [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .map(|(dx, dz)| self.get(Block::new(at.x + dx, at.z + dz)))
    }

    #[inline]
    fn index(&self, at: Block) -> Option<usize> {
        let Region { x, z, width, height, .. } = self.0.region;
        let (column, row) = ((at.x - x) as u64, (at.z - z) as u64);
        (column < width.into() && row < height.into())
            .then(|| row as usize * width as usize + column as usize)
    }
}

/// A region's blocks, row by row.
pub fn blocks_of(region: Region) -> impl Iterator<Item = Block> {
    let columns = region.x..region.x + i64::from(region.width);
    (region.z..region.z + i64::from(region.height))
        .flat_map(move |z| columns.clone().map(move |x| Block::new(x, z)))
}

/// The block that is `across` to the right of another and `up` above it.
#[inline]
pub fn beside(from: Block, across: i32, up: i32) -> Block {
    Block::new(from.x + i64::from(across), from.z - i64::from(up))
}
