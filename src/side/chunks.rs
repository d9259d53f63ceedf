//! Makes a side world's chunks, finds its start, and grows trees from saplings.

use super::block_grid::blocks_of;
use super::blocks::{LETTERS, STONE};
use super::land::{CellValues, Land};
use super::structures::{Site, Structures};
use super::{landscape::Landscape, params::Params, spawn, tuned_kernel, vegetation::Growth};
use crate::chunk::{Chunk, section::Section};
use crate::error::Error;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::kind::generator_traits::{Blocks, Chunks, Painted};
use crate::layer::id::{PlaneId, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::math::hash::Key;
use std::sync::Arc;

pub struct SideChunks {
    pub size: u32,
    pub params: Arc<Params>,
    pub growth: Growth,
    pub structures: Structures,
    pub spawn_key: Key,
    /// Whether formulas choose the cells' biomes, and whether they place ores.
    pub is_steered: bool,
    pub has_ores: bool,
}

impl SideChunks {
    pub fn landscape<'a>(&'a self, evaluator: &'a Evaluator) -> Landscape<'a> {
        let cells = if self.is_steered { CellValues::Graph(evaluator) } else { CellValues::Own };
        let evaluator = (self.is_steered || self.has_ores).then_some(evaluator);
        let land = Land { params: &self.params, cells, evaluator };
        Landscape { land, growth: &self.growth, structures: &self.structures }
    }
}

impl Chunks for SideChunks {
    fn chunk(&self, coord: ChunkCoord, evaluator: &Evaluator) -> Chunk {
        let (size, landscape) = (self.size, self.landscape(evaluator));
        let area = Region::from_block(0, coord.origin(size), size, size);
        let mut biomes = vec![0; area.samples()];
        evaluator.fill_here(
            StageId::named("biome").plane(0).over(area),
            Kernel::Tuned,
            &mut biomes,
        );
        let sites = self.structures.sites_over(&landscape.land, area);
        let section = Section {
            blocks: landscape.finished(area).0.bytes().to_vec(),
            structures: sites
                .iter()
                .map(Site::structure)
                .filter(|it| it.at.chunk(size) == coord)
                .collect(),
            letters: LETTERS,
            first_solid: STONE,
        };
        Chunk { section: Some(section), ..Chunk::bare(coord, size, biomes) }
    }

    fn start(&self, evaluator: &Evaluator) -> Result<Block, Error> {
        let start =
            spawn::find_start(&self.landscape(evaluator), self.spawn_area(evaluator)?, |_| true);
        Ok(start.expect("a spawn area has places to stand"))
    }

    fn place_near(&self, at: Block, allowed: PlaneId, evaluator: &Evaluator) -> Option<Block> {
        let allowed = |area: Region| evaluator.plane(allowed.over(area), Kernel::Tuned);
        spawn::find_near(&self.landscape(evaluator), at, allowed)
    }
}

impl Blocks for SideChunks {
    fn finished_plane(&self, region: Region, evaluator: &Evaluator) -> Plane {
        let Region { x, z, width, height, level } = region;
        let finished = self.landscape(evaluator).finished(Region::new(
            0,
            x << level,
            z << level,
            width << level,
            height << level,
        ));
        let ([xs, zs], mut plane) =
            (tuned_kernel::lines(&self.params.fields, region), Plane::new(region, Encoding::Id));
        let places = zs.iter().flat_map(|z| xs.iter().map(|x| Block::new(*x, *z)));
        plane.bytes_mut().iter_mut().zip(places).for_each(|(id, at)| *id = finished.get(at));
        plane
    }

    fn grow_sapling(
        &self,
        at: Block,
        painted: Painted,
        evaluator: &Evaluator,
    ) -> Result<Vec<(Block, u8)>, String> {
        let landscape = self.landscape(evaluator);
        let (mut built, _) = landscape.built(Growth::window(Region::from_block(0, at, 1, 1)));
        for (at, block) in blocks_of(built.0.region).filter_map(|at| Some((at, painted(at)?))) {
            built.set(at, block);
        }
        self.growth.sapling(&landscape.land, &built, at)
    }

    fn is_safe(&self, feet: Block, block_at: &mut dyn FnMut(Block) -> u8) -> bool {
        spawn::is_safe(feet, block_at)
    }

    fn spawn_area(&self, evaluator: &Evaluator) -> Result<Block, Error> {
        spawn::find_area(&self.landscape(evaluator), self.spawn_key)
    }
}
