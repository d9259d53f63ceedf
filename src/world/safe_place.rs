//! Finds where a player can be put down.

use super::{World, check_block};
use crate::chunk::place_to_stand::first_unobstructed;
use crate::error::Error;
use crate::graph::stage::Kernel;
use crate::kind::generator_traits::Blocks;
use crate::math::coords::{Block, Region};
use crate::math::direction::{between, length};
use crate::math::{disc::offsets_within, fixed::ONE};
use crate::road::point::{PARTS, corner_of};
use crate::terrain::planes::{GROUND, SLOPE, WATER};
use crate::terrain::start::MAX_SLOPE_DEGREES;
use std::collections::HashMap;

/// The search widens in these steps, in blocks, so that a near answer comes quickly.
const RINGS: [u32; 4] = [8, 32, 128, 512];

impl World {
    /// The nearest block within a distance, of up to 512, on which a player can be put down.
    ///
    /// It is dry, no steeper than 20°, and clear of trees and buildings. In a side world it is the block for
    /// a player's feet: in air, on solid ground, and away from what burns or pricks.
    pub fn find_safe_place(&self, near: Block, within: u32) -> Result<Option<Block>, Error> {
        check_block(near)?;
        if let [.., limit] = RINGS
            && within > limit
        {
            let why = format!("a safe place is sought within at most {limit} blocks, not {within}");
            return Err(Error::OutOfRange(why));
        }
        let mut searched = -1;
        Ok(RINGS.into_iter().find_map(|ring| {
            let reach = i64::from(ring.min(within));
            let squares = std::mem::replace(&mut searched, reach * reach) + 1..=reach * reach;
            if squares.is_empty() {
                return None;
            }
            let offsets = offsets_within(reach).into_iter();
            let blocks = (offsets.filter(|[x, z]| squares.contains(&(x * x + z * z))))
                .map(|[x, z]| Block::new(near.x + x, near.z + z))
                .filter(|it| it.is_in_world());
            match &self.generator().blocks {
                Some(rules) => self.first_in_air(blocks, &**rules),
                None => self
                    .first_on_ground(blocks, Region::from_block(0, near, 2, 2).grown(reach as u32)),
            }
        }))
    }

    /// About the nearest block within a distance where the ground itself lets a player stand.
    pub(crate) fn find_standing(&self, near: Block, within: u64) -> Result<Option<Block>, Error> {
        let standing = (self.entry().vocabulary)(self.tree()).standing;
        Ok(self.find_where(&standing, near, within)?.map(|it| it.at))
    }

    fn first_on_ground(&self, blocks: impl Iterator<Item = Block>, area: Region) -> Option<Block> {
        let planes =
            self.heights().map(|_| self.evaluator().all_planes(GROUND, area, Kernel::Tuned));
        let is_fit = |at: &Block| {
            planes.as_ref().is_none_or(|planes| {
                Region::from_block(0, *at, 2, 2).pieces(1).all(|corner| {
                    let [water, slope] =
                        [WATER, SLOPE].map(|it| planes[it.index].at(corner.x, corner.z));
                    water == 0 && slope <= MAX_SLOPE_DEGREES * ONE
                })
            })
        };
        self.first_clear(blocks.filter(is_fit))
    }

    /// The first of some blocks on which a player touches no tree or building.
    pub(super) fn first_clear(&self, blocks: impl Iterator<Item = Block>) -> Option<Block> {
        // The middle of a building may lie in a chunk that the test for obstacles does not make.
        let is_outdoors = |at: &Block| {
            let is_outside = |&(kind, centre): &(usize, Block)| {
                let point = corner_of(*at, centre);
                self.settlement(kind, centre)
                    .lots
                    .iter()
                    .all(|lot| length(between(lot.centre, point)) > lot.radius() + 2 * PARTS)
            };
            self.built_near([*at; 2], 0).places.iter().all(is_outside)
        };
        first_unobstructed(blocks.filter(is_outdoors), self.chunk_size(), |it| {
            self.chunk_unchecked(it)
        })
    }

    fn first_in_air(
        &self,
        mut blocks: impl Iterator<Item = Block>,
        rules: &dyn Blocks,
    ) -> Option<Block> {
        let mut chunks = HashMap::new();
        let mut block_at = |at: Block| {
            let coord = at.chunk(self.chunk_size());
            let chunk = chunks.entry(coord).or_insert_with(|| self.chunk_unchecked(coord));
            chunk.section().zip(chunk.index_of(at)).map_or(0, |(it, index)| it.blocks()[index])
        };
        blocks.find(|feet| rules.is_safe(*feet, &mut block_at))
    }
}
