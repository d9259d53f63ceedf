//! Makes a side world's chunks, finds its start, and grows trees from saplings.

use super::block_grid::blocks_of;
use super::blocks::{LETTERS, STONE};
use super::{
    fields::Output, landscape::Landscape, spawn, structures::Site, tuned_kernel, vegetation::Growth,
};
use crate::chunk::{Chunk, section::Section};
use crate::error::Error;
use crate::graph::evaluate::Evaluator;
use crate::kind::generator_traits::{Blocks, Chunks, Painted};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::math::hash::Key;
use fearless_simd::Level;

pub struct SideChunks {
    pub size: u32,
    pub landscape: Landscape,
    pub spawn_key: Key,
}

impl Chunks for SideChunks {
    fn chunk(&self, coord: ChunkCoord, _: &Evaluator) -> Chunk {
        let size = self.size;
        let area = Region::from_block(0, coord.origin(size), size, size);
        let mut biomes = vec![0; area.samples()];
        tuned_kernel::fill_field(
            Level::new(),
            &self.landscape.params.fields,
            Output::Biome,
            area,
            &mut biomes,
        );
        let sites = self.landscape.structures.sites_over(&self.landscape.params, area);
        let section = Section {
            blocks: self.landscape.finished(area).0.bytes().to_vec(),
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

    fn start(&self, _: &Evaluator) -> Result<Block, Error> {
        Ok(spawn::find_start(&self.landscape, self.spawn_area()?))
    }
}

impl Blocks for SideChunks {
    fn finished_plane(&self, region: Region) -> Plane {
        let Region { x, z, width, height, level } = region;
        let finished = self.landscape.finished(Region::new(
            0,
            x << level,
            z << level,
            width << level,
            height << level,
        ));
        let ([xs, zs], mut plane) = (
            tuned_kernel::lines(&self.landscape.params.fields, region),
            Plane::new(region, Encoding::Id),
        );
        let places = zs.iter().flat_map(|z| xs.iter().map(|x| Block::new(*x, *z)));
        plane.bytes_mut().iter_mut().zip(places).for_each(|(id, at)| *id = finished.get(at));
        plane
    }

    fn grow_sapling(&self, at: Block, painted: Painted) -> Result<Vec<(Block, u8)>, String> {
        let (mut built, _) = self.landscape.built(Growth::window(Region::from_block(0, at, 1, 1)));
        for (at, block) in blocks_of(built.0.region).filter_map(|at| Some((at, painted(at)?))) {
            built.set(at, block);
        }
        self.landscape.growth.sapling(&self.landscape.params.fields, &built, at)
    }

    fn spawn_area(&self) -> Result<Block, Error> {
        spawn::find_area(&self.landscape, self.spawn_key)
    }
}
