//! Times the making of tiles with all their set-up: scattered ones, or neighbours where that is costly.

use super::cpu_tiles::CpuTiles;
use crate::gpu::GpuError;
use crate::graph::evaluate::Evaluator;
use crate::graph::stage::Kernel;
use crate::layer::id::StageId;
use crate::math::coords::{Region, TILE_SIZE, WORLD_LIMIT};
use crate::tiles::run_plan::{Goal, Output, RunPlan, Step};
use crate::tiles::{Tile, engine::Engine};
use rayon::prelude::*;
use std::collections::HashSet;
use std::time::{Duration, Instant};

pub const TILES: usize = 256;
/// Fewer tiles are taken where more would take longer than this.
const LONGEST_LAP: Duration = Duration::from_secs(1);
/// Where neighbouring tiles are timed. Its bits alternate, so at every level it lies well inside a
/// tile and needs few ancestors.
const NEIGHBOURHOOD: i64 = 0x1555_5555_5555_5555;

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
    /// The CPU makes all planes of the stage, and hands over the first.
    fn make(
        &mut self,
        evaluator: &Evaluator,
        stage: StageId,
        kernel: Kernel,
        tiles: &[Region],
    ) -> Result<(), GpuError> {
        let size = evaluator.graph.stage(stage).planes()[0].bytes();
        let buffer = || vec![0_u8; size * TILE_SIZE.pow(2) as usize];
        let fill = |out: &mut Vec<u8>, &region: &Region| {
            evaluator.fill_here(stage.plane(0).over(region), kernel, std::hint::black_box(out));
        };
        match self {
            Self::Gpu(engine) => engine.generate(&evaluator.graph, stage, kernel, tiles)?,
            Self::OneThread => {
                let mut out = buffer();
                tiles.iter().for_each(|tile| fill(&mut out, tile));
            }
            Self::AllThreads => tiles.par_iter().with_max_len(4).for_each_init(buffer, fill),
        }
        Ok(())
    }
}

/// Tiles that one worker makes again and again with one kernel.
pub struct TileBench<'a> {
    evaluator: &'a Evaluator,
    stage: StageId,
    kernel: Kernel,
    pub tiles: Vec<Region>,
    /// The finest costly stage that the tiles need, and its tiles under them, which each lap makes
    /// again. Their neighbours and ancestors stay cached, as they would for a moving view.
    remade: Option<(StageId, Vec<Tile>)>,
}

impl<'a> TileBench<'a> {
    /// Finds how many tiles suit the worker. This also compiles shaders and starts threads.
    pub fn new(
        worker: &mut Worker,
        evaluator: &'a Evaluator,
        stage: StageId,
        kernel: Kernel,
        level: u8,
    ) -> Result<Self, GpuError> {
        let mut bench =
            Self { evaluator, stage, kernel, tiles: scattered_tiles(level), remade: None };
        let Some((costly, costly_level)) = evaluator.graph.finest_costly(stage, level) else {
            let few = (2 * rayon::current_num_threads()).min(TILES);
            worker.make(evaluator, stage, kernel, &bench.tiles[..2])?;
            let began = Instant::now();
            worker.make(evaluator, stage, kernel, &bench.tiles[..few])?;
            let fitting = few as f64 * LONGEST_LAP.div_duration_f64(began.elapsed());
            bench.tiles.truncate(few.max(fitting as usize));
            return Ok(bench);
        };
        // A square of whole costly tiles, so that each is made for as many tiles as it serves.
        let up = costly_level.saturating_sub(level);
        let min = 1_u32 << up.clamp(1, 4);
        for side in [min, 2 * min].into_iter().filter(|side| side.pow(2) as usize <= TILES) {
            let corner = (NEIGHBOURHOOD >> level) & -i64::from(side * TILE_SIZE);
            let square = Region::new(level, corner, corner, side * TILE_SIZE, side * TILE_SIZE);
            let under: HashSet<Tile> = Tile::over(square).map(|tile| tile.ancestor(up)).collect();
            bench.tiles = square.pieces(TILE_SIZE).collect();
            bench.remade = Some((costly, under.into_iter().collect()));
            bench.prepare(worker)?;
            if 8 * bench.lap(worker)? > LONGEST_LAP {
                break;
            }
        }
        Ok(bench)
    }

    /// Makes the tiles once, and says how long that took.
    pub fn lap(&self, worker: &mut Worker) -> Result<Duration, GpuError> {
        for (stage, tile) in self.remade.iter().flat_map(|it| it.1.iter().map(|tile| (it.0, *tile)))
        {
            match worker {
                Worker::Gpu(engine) => engine.cache.forget(&self.evaluator.graph, stage, tile),
                _ => self.evaluator.forget(stage, tile.region(), self.kernel),
            }
        }
        let began = Instant::now();
        worker.make(self.evaluator, self.stage, self.kernel, &self.tiles)?;
        Ok(began.elapsed())
    }

    /// Fills the caches with the untimed inputs, in the quickest way.
    fn prepare(&self, worker: &mut Worker) -> Result<(), GpuError> {
        let Self { evaluator, stage, kernel, .. } = *self;
        let Worker::Gpu(engine) = worker else {
            return Worker::AllThreads.make(evaluator, stage, kernel, &self.tiles);
        };
        let step = Step { stage, kernel, jobs: self.tiles.clone(), output: Output::Nowhere };
        let mut given = RunPlan::new(&evaluator.graph, &mut engine.cache, Goal::Step(step), false)
            .missing_tiles;
        // The tiles that each lap makes need their own parents.
        if let Some((stage, tiles)) = &self.remade {
            let goal = Goal::Step(Step::of_tiles(*stage, kernel, tiles.clone()));
            given.extend(
                RunPlan::new(&evaluator.graph, &mut engine.cache, goal, false).missing_tiles,
            );
        }
        // The CPU is far quicker at these than a software adapter, and they are not timed.
        CpuTiles::default().make(engine, evaluator, given, Duration::MAX)?;
        Ok(())
    }
}
