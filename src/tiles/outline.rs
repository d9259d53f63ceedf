//! Works out where the inputs of some jobs come from.
//!
//! What is cached is copied. A cheap stage is otherwise made on its exact rectangles and then
//! dropped. A costly one has to be made as tiles first, or, for a small read, as one window a level.

use super::Tile;
use super::cache::Cache;
use super::sources::Sources;
use crate::kind::Kind;
use crate::kind::stage::{JOB_ALIGNMENT, Kernel};
use crate::math::coords::Region;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// A window this wide holds what the window below it reads with a margin of up to 80 or so. Reads at
/// one place then share one chain, in whatever order they ask for its levels.
const LEAST_WINDOW: u32 = 192;
const LARGEST_WINDOW: u32 = 384;
/// What a window holds beyond what is asked of it, for the next read that differs a little.
const WINDOW_SLACK: u32 = 8;

/// All planes of a stage over one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    pub stage: usize,
    pub tile: Tile,
}

/// Jobs of one stage, level and size.
pub struct Step {
    pub stage: usize,
    pub kernel: Kernel,
    pub jobs: Vec<Region>,
    pub output: Output,
}

impl Step {
    pub fn of_tiles(stage: usize, kernel: Kernel, tiles: Vec<Tile>) -> Self {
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
    Source(usize, Region),
}

pub struct Outline {
    /// The last runs first.
    pub steps: Vec<Step>,
    pub sources: Sources,
    /// Costly tiles without which the steps cannot run.
    pub lacking: Vec<Task>,
    /// By stage and level, readers first, so that all who read one are known when its turn comes.
    open: BTreeMap<(Reverse<usize>, u8), Vec<Region>>,
}

impl Outline {
    pub fn new(kind: &dyn Kind, cache: &mut Cache, goal: Goal, uses_windows: bool) -> Self {
        let mut outline = Self {
            steps: Vec::new(),
            sources: Sources::default(),
            lacking: Vec::new(),
            open: BTreeMap::new(),
        };
        let kernel = if let Goal::Step(step) = &goal { step.kernel } else { Kernel::Tuned };
        match goal {
            Goal::Step(step) => outline.add(kind, step),
            Goal::Source(stage, region) => outline.want(stage, region),
        }
        while let Some(((Reverse(stage), _), mut regions)) = outline.open.pop_first() {
            let is_costly = kind.stage(stage).is_costly();
            // The reference kernel is run wherever that is cheap.
            if is_costly || kernel == Kernel::Tuned {
                regions.retain(|it| !outline.borrow_tiles(kind, cache, stage, *it));
            }
            if !is_costly {
                outline.add_exact(kind, stage, kernel, regions);
            } else if !(uses_windows && outline.use_windows(kind, cache, stage, &regions)) {
                let tiles = regions.into_iter().flat_map(Tile::holding);
                let absent = tiles.filter(|tile| !cache.has(kind.stage(stage), *tile));
                outline.lacking.extend(absent.map(|tile| Task { stage, tile }));
            }
        }
        outline
    }

    fn add(&mut self, kind: &dyn Kind, step: Step) {
        for input in step.jobs.iter().flat_map(|job| kind.stage(step.stage).inputs(*job)) {
            self.want(input.stage, input.region);
        }
        self.steps.push(step);
    }

    fn want(&mut self, stage: usize, region: Region) {
        let regions = self.open.entry((Reverse(stage), region.level)).or_default();
        if region.samples() > 0 && !regions.contains(&region) {
            regions.push(region);
        }
    }

    /// Says whether cached tiles hold all of a region.
    fn borrow_tiles(
        &mut self,
        kind: &dyn Kind,
        cache: &mut Cache,
        stage: usize,
        region: Region,
    ) -> bool {
        let lent = Tile::holding(region).map(|tile| cache.lend(kind.stage(stage), tile));
        let Some(tiles) = lent.collect::<Option<Vec<_>>>() else { return false };
        tiles.into_iter().for_each(|tile| self.sources.add(stage, tile));
        true
    }

    fn add_exact(
        &mut self,
        kind: &dyn Kind,
        stage: usize,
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
            self.add(kind, Step { stage, kernel, jobs: jobs.to_vec(), output: Output::Inputs });
        }
    }

    /// Says whether kept windows and at most one new one hold all the regions.
    fn use_windows(
        &mut self,
        kind: &dyn Kind,
        cache: &mut Cache,
        stage: usize,
        regions: &[Region],
    ) -> bool {
        let absent = regions.iter().copied().filter(|region| {
            let window = cache.window_around(kind.stage(stage), *region);
            window.map(|window| self.sources.add(stage, window)).is_none()
        });
        let Some(needed) = absent.reduce(Region::joined) else { return true };
        let fits = needed.width.max(needed.height) <= LARGEST_WINDOW;
        if fits {
            let jobs = vec![window_around(needed)];
            self.add(kind, Step { stage, kernel: Kernel::Tuned, jobs, output: Output::Window });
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
        let side = (count + WINDOW_SLACK).max(LEAST_WINDOW).next_multiple_of(JOB_ALIGNMENT);
        (start - i64::from((side - count) / 2), side)
    };
    let ((x, width), (z, height)) = (widen(needed.x, needed.width), widen(needed.z, needed.height));
    Region::new(needed.level, x, z, width, height)
}
