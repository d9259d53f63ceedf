//! Times the making of scattered tiles, with all their set-up and no cache.

use super::engine::Engine;
use crate::gpu::GpuError;
use crate::kind::stage::Kernel;
use crate::math::coords::{Region, TILE_SIZE, WORLD_LIMIT};
use crate::world::{World, request};
use rayon::prelude::*;

pub const TILES: usize = 256;

/// Tiles from all over the world, the same on every run.
pub fn scattered_tiles(level: u8) -> Vec<Region> {
    let (mut random, limit) =
        (fastrand::Rng::with_seed(level.into()), (WORLD_LIMIT >> level) / i64::from(TILE_SIZE));
    (0..TILES)
        .map(|_| Region::tile(level, random.i64(-limit..limit), random.i64(-limit..limit)))
        .collect()
}

/// Where tiles are made.
pub enum Worker<'a> {
    /// The tiles stay on the GPU, as the viewer's do.
    Gpu(&'a mut Engine),
    OneThread,
    AllThreads,
}

impl Worker<'_> {
    /// Makes the `biome` layer of each tile.
    pub fn make(
        &mut self,
        world: &World,
        kernel: Kernel,
        tiles: &[Region],
    ) -> Result<(), GpuError> {
        let layer = &world.layers()[0];
        let buffer = || vec![0_u8; TILE_SIZE.pow(2) as usize];
        let fill = |out: &mut Vec<u8>, tile: &Region| {
            world.evaluator().fill_here(request(layer, *tile), kernel, std::hint::black_box(out));
        };
        match self {
            Self::Gpu(engine) => engine.generate(world.generator(), layer.stage, kernel, tiles)?,
            Self::OneThread => {
                let mut out = buffer();
                tiles.iter().for_each(|tile| fill(&mut out, tile));
            }
            Self::AllThreads => tiles.par_iter().with_max_len(4).for_each_init(buffer, fill),
        }
        Ok(())
    }
}
