//! Reads a world's samples and chunks for the file writers, a few at a time, and reports progress.
//! A band of rows grows with the number of threads, up to 16 million samples.

use super::decimals::tidy;
use super::error::ExportError;
use super::progress::{STEPS, Watcher};
use crate::chunk::Chunk;
use crate::error::Error;
use crate::layer::{Layer, id::PlaneId, plane::Plane};
use crate::math::coords::{Block, ChunkCoord, Region, TILE_SIZE};
use crate::sampler::Sampler;
use crate::world::World;
use rayon::prelude::*;

const BAND_SAMPLES: u32 = 1 << 24;
/// The blocks of the chunks that are made together.
const BATCH_BLOCKS: usize = 1 << 18;

pub struct WorldReader<'a> {
    pub world: &'a World,
    pub sampler: Sampler,
    pub watcher: Watcher<'a>,
    /// In samples.
    pub done: u64,
    pub total: u64,
}

impl WorldReader<'_> {
    pub fn advance(&mut self, samples: usize) -> Result<(), ExportError> {
        self.done += samples as u64;
        let steps = self.done.min(self.total) * u64::from(STEPS) / self.total.max(1);
        if (self.watcher)(steps as u32) { Ok(()) } else { Err(ExportError::Cancelled) }
    }

    /// Gives a layer in bands of whole rows: from the top, or with `upward` from the bottom.
    pub fn bands(
        &mut self,
        layer: &Layer,
        region: Region,
        upward: bool,
        mut take: impl FnMut(&Plane) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        self.bands_of_planes(&[layer.plane], region, upward, |planes| take(&planes[0]))
    }

    pub fn bands_of_planes(
        &mut self,
        planes: &[PlaneId],
        region: Region,
        upward: bool,
        mut take: impl FnMut(&[Plane]) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        // Enough to keep every thread or a GPU busy, in memory that the width bounds.
        let busy = if self.sampler.uses_gpu() { 8 } else { rayon::current_num_threads() as u32 };
        let rows = (BAND_SAMPLES / region.width).next_multiple_of(TILE_SIZE).min(busy * TILE_SIZE);
        let mut firsts: Vec<u32> = (0..region.height).step_by(rows as usize).collect();
        if upward {
            firsts.reverse();
        }
        for first in firsts {
            let band = region.part(0, first, region.width, rows);
            take(&self.sampler.read_planes(self.world.evaluator(), planes, band)?)?;
            self.advance(band.samples())?;
        }
        Ok(())
    }

    /// Asks the world something that may take long, in a way that can be stopped.
    pub fn query<T: Send + 'static>(
        &self,
        ask: impl FnOnce(&World) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, ExportError> {
        let world = self.world.clone();
        Ok(self.sampler.on_cpu(self.world.evaluator(), move || ask(&world))??)
    }

    /// Gives every authoritative chunk that overlaps a region of level 0, row by row and edited.
    pub fn chunks(
        &mut self,
        region: Region,
        mut take: impl FnMut(&Chunk) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        let size = self.world.chunk_size();
        let first = Block::new(region.x, region.z).chunk(size);
        let [right, bottom] = [region.width, region.height].map(|side| i64::from(side) - 1);
        let last = Block::new(region.x + right, region.z + bottom).chunk(size);
        let mut coords = (first.z..=last.z)
            .flat_map(|z| (first.x..=last.x).map(move |x| ChunkCoord::new(x, z)))
            .peekable();
        let together = (BATCH_BLOCKS / size.pow(2) as usize).max(rayon::current_num_threads());
        while coords.peek().is_some() {
            let batch: Vec<ChunkCoord> = coords.by_ref().take(together).collect();
            let world = self.world.clone();
            let make = move || batch.into_par_iter().map(|at| world.chunk_unchecked(at)).collect();
            let chunks: Vec<Chunk> = self.sampler.on_cpu(self.world.evaluator(), make)?;
            chunks.iter().try_for_each(&mut take)?;
            let inside = chunks.iter().filter_map(|it| blocks_of(it).intersection(&region));
            self.advance(inside.map(|it| it.samples()).sum())?;
        }
        Ok(())
    }
}

pub fn blocks_of(chunk: &Chunk) -> Region {
    Region::from_block(0, chunk.origin(), chunk.size(), chunk.size())
}

/// Metres from a region's corner to a point that lies `offset` from a block's, if it is inside.
pub fn local(region: Region, block: Block, offset: [f64; 2]) -> Option<[f64; 2]> {
    let axis = |blocks: i64, offset: f64, side: u32| {
        let is_inside = (0..side.into()).contains(&(blocks + offset.floor() as i64));
        is_inside.then(|| tidy(blocks as f64 + offset))
    };
    Some([
        axis(block.x - region.x, offset[0], region.width)?,
        axis(block.z - region.z, offset[1], region.height)?,
    ])
}
