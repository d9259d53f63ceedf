//! Plans a run on the GPU: which stages must run first, and which inputs are already cached.
//!
//! What is cached is copied. A cheap stage is otherwise made on its exact rectangles and then
//! dropped. A costly one has to be made as tiles first, or, for a small read, as one window a level.

use super::Tile;
use super::cache::TileCache;
use super::sources::Sources;
use crate::graph::Graph;
use crate::graph::stage::{JOB_ALIGNMENT, Kernel};
use crate::layer::id::StageId;
use crate::math::coords::Region;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// A window this wide holds what the window below it reads with a margin of up to 80 or so. Reads at
/// one place then share one chain, in whatever order they ask for its levels.
const MIN_WINDOW: u32 = 192;
const LARGEST_WINDOW: u32 = 384;
/// What a window holds beyond what is asked of it, for the next read that differs a little.
const WINDOW_SLACK: u32 = 8;

/// All planes of a stage over one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StageTile {
    pub stage: StageId,
    pub tile: Tile,
}

/// Jobs of one stage, level and size.
pub struct Step {
    pub stage: StageId,
    pub kernel: Kernel,
    pub jobs: Vec<Region>,
    pub output: Output,
}

impl Step {
    pub fn of_tiles(stage: StageId, kernel: Kernel, tiles: Vec<Tile>) -> Self {
        let jobs = tiles.iter().map(|tile| tile.stored_region()).collect();
        Self { stage, kernel, jobs, output: Output::Tiles(tiles) }
    }
}

/// Where a step's results go.
pub enum Output {
    /// To later steps.
    Inputs,
    /// To later steps, and into the cache for later reads.
    Window,
    Tiles(Vec<Tile>),
    /// These bytes of each job, one job after another.
    Buffer(wgpu::Buffer, Range<usize>),
    Nowhere,
}

/// What a run starts from.
pub enum Goal {
    Step(Step),
    /// That its sources hold this region of a costly stage.
    Source(StageId, Region),
}

pub struct RunPlan {
    /// The last runs first.
    pub steps: Vec<Step>,
    pub sources: Sources,
    /// Costly tiles without which the steps cannot run.
    pub missing_tiles: Vec<StageTile>,
    /// By rank and level, readers first, so that all who read one are known when its turn comes.
    open: BTreeMap<(Reverse<usize>, u8, StageId), Vec<Region>>,
}

impl RunPlan {
    pub fn new(graph: &Graph, cache: &mut TileCache, goal: Goal, uses_windows: bool) -> Self {
        let mut run_plan = Self {
            steps: Vec::new(),
            sources: Sources::default(),
            missing_tiles: Vec::new(),
            open: BTreeMap::new(),
        };
        let kernel = if let Goal::Step(step) = &goal { step.kernel } else { Kernel::Tuned };
        match goal {
            Goal::Step(step) => run_plan.add(graph, step),
            Goal::Source(stage, region) => run_plan.want(graph, stage, region),
        }
        while let Some(((.., stage), mut regions)) = run_plan.open.pop_first() {
            let is_costly = graph.stage(stage).is_costly();
            // The reference kernel is run wherever that is cheap.
            if is_costly || kernel == Kernel::Tuned {
                regions.retain(|it| !run_plan.borrow_tiles(graph, cache, stage, *it));
            }
            if !is_costly {
                run_plan.add_exact(graph, stage, kernel, regions);
            } else if !(uses_windows && run_plan.use_windows(graph, cache, stage, &regions)) {
                let tiles = regions.into_iter().flat_map(Tile::holding);
                let absent = tiles.filter(|tile| !cache.has(graph, stage, *tile));
                run_plan.missing_tiles.extend(absent.map(|tile| StageTile { stage, tile }));
            }
        }
        run_plan
    }

    fn add(&mut self, graph: &Graph, step: Step) {
        for input in step.jobs.iter().flat_map(|job| graph.inputs(step.stage, *job)) {
            self.want(graph, input.plane.stage, input.region);
        }
        self.steps.push(step);
    }

    fn want(&mut self, graph: &Graph, stage: StageId, region: Region) {
        let regions =
            self.open.entry((Reverse(graph.rank(stage)), region.level, stage)).or_default();
        if region.samples() > 0 && !regions.contains(&region) {
            regions.push(region);
        }
    }

    /// Says whether cached tiles hold all of a region.
    fn borrow_tiles(
        &mut self,
        graph: &Graph,
        cache: &mut TileCache,
        stage: StageId,
        region: Region,
    ) -> bool {
        let lent = Tile::holding(region).map(|tile| cache.lend(graph, stage, tile));
        let Some(tiles) = lent.collect::<Option<Vec<_>>>() else { return false };
        tiles.into_iter().for_each(|tile| self.sources.add(stage, tile));
        true
    }

    fn add_exact(
        &mut self,
        graph: &Graph,
        stage: StageId,
        kernel: Kernel,
        mut regions: Vec<Region>,
    ) {
        regions.sort_by_key(|region| Reverse(region.samples()));
        let mut jobs: Vec<Region> = Vec::new();
        for region in regions {
            if !jobs.iter().any(|job| job.contains(&region)) {
                jobs.push(aligned(region));
            }
        }
        let size = |job: &Region| (job.width, job.height);
        jobs.sort_by_key(size);
        for jobs in jobs.chunk_by(|a, b| size(a) == size(b)) {
            self.add(graph, Step { stage, kernel, jobs: jobs.to_vec(), output: Output::Inputs });
        }
    }

    /// Says whether kept windows and at most one new one hold all the regions.
    fn use_windows(
        &mut self,
        graph: &Graph,
        cache: &mut TileCache,
        stage: StageId,
        regions: &[Region],
    ) -> bool {
        let absent = regions.iter().copied().filter(|region| {
            let window = cache.window_around(graph, stage, *region);
            window.map(|window| self.sources.add(stage, window)).is_none()
        });
        let Some(needed) = absent.reduce(Region::joined) else { return true };
        let fits = needed.width.max(needed.height) <= LARGEST_WINDOW;
        if fits {
            let jobs = vec![window_around(needed)];
            self.add(graph, Step { stage, kernel: Kernel::Tuned, jobs, output: Output::Window });
        }
        fits
    }
}

/// A region with its sides rounded up to those of a job.
pub fn aligned(region: Region) -> Region {
    let [width, height] =
        [region.width, region.height].map(|it| it.next_multiple_of(JOB_ALIGNMENT));
    Region { width, height, ..region }
}

fn window_around(needed: Region) -> Region {
    let widen = |start: i64, count: u32| {
        let side = (count + WINDOW_SLACK).max(MIN_WINDOW).next_multiple_of(JOB_ALIGNMENT);
        (start - i64::from((side - count) / 2), side)
    };
    let ((x, width), (z, height)) = (widen(needed.x, needed.width), widen(needed.z, needed.height));
    Region::new(needed.level, x, z, width, height)
}
