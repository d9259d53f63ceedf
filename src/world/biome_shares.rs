//! How much of a world each biome covers, as a designer would count it.

use super::{World, map_pixels::OVERVIEW};
use crate::graph::stage::Kernel;
use crate::math::coords::{Block, Region};
use crate::math::disc::corners;
use crate::math::hash::{Key, hash};

/// How many single blocks are counted, where they are quick to make.
const BLOCKS: i64 = 2048;
/// The levels at which an island is sought. Squares of 128 samples span 500 m to 8,000 km there.
const ISLAND_LEVELS: [u8; 8] = [16, 14, 12, 10, 8, 6, 4, 2];
/// With this many samples of land, its outline is known well enough.
const ISLAND_SAMPLES: usize = 200;

pub struct BiomeShares {
    pub by_id: [f32; 256],
    /// Whether they are shares of the area around the world's only land.
    pub is_of_island: bool,
}

impl World {
    /// Whether single blocks are counted. A coarse level has no slopes, rain shadows or cities, but with
    /// simulated erosion each block would take a second.
    fn has_finer_shares(&self) -> bool {
        self.heights().is_some() && !self.graph().is_costly()
    }

    /// It can take a good part of a second, and longer for an eroded island.
    pub(crate) fn biome_shares(&self) -> BiomeShares {
        let (island, mut counts) = (self.island(), [0_u32; 256]);
        for region in self.samples_of(island) {
            let input = self.layers()[0].over(region);
            let plane = self.natural().evaluator().plane(input, Kernel::Tuned);
            plane.values().for_each(|id| counts[id as usize] += 1);
        }
        let total = counts.iter().sum::<u32>() as f32;
        BiomeShares { by_id: counts.map(|it| it as f32 / total), is_of_island: island.is_some() }
    }

    /// The samples that [`World::biome_shares`] counts.
    pub(crate) fn share_samples(&self) -> Vec<Region> {
        self.samples_of(self.island())
    }

    fn samples_of(&self, island: Option<Region>) -> Vec<Region> {
        if !self.has_finer_shares() {
            return vec![island.unwrap_or(OVERVIEW)];
        }
        let key = Key::new(0, "shares");
        let block = |index| {
            let [x, z] = [0, 1].map(|axis| i64::from(hash(key, index, axis)));
            let Some([low, high]) = island.map(corners) else { return [251 * x, 251 * z] };
            [low.x + x % (high.x - low.x + 1), low.z + z % (high.z - low.z + 1)]
        };
        (0..BLOCKS).map(block).map(|[x, z]| Region::new(0, x, z, 1, 1)).collect()
    }

    /// The rectangle that holds the land around the start, if the rest of the world is sea.
    fn island(&self) -> Option<Region> {
        let heights = self.heights()?;
        let land_in = |region: Region| -> Vec<Region> {
            let plane = self.natural().evaluator().plane(heights.over(region), Kernel::Tuned);
            region.pieces(1).filter(|it| plane.at(it.x, it.z) > 0).collect()
        };
        if !land_in(OVERVIEW).is_empty() {
            return None;
        }
        let Block { x, z } = self.natural().start().ok()?;
        let around = |level| Region::new(level, (x >> level) - 64, (z >> level) - 64, 128, 128);
        let squares = ISLAND_LEVELS.into_iter().map(around).filter(Region::is_in_world);
        let land = squares.map(land_in).find(|it| it.len() >= ISLAND_SAMPLES)?;
        land.into_iter().reduce(Region::joined)
    }
}
