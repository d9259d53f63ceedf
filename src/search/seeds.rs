//! Tries seeds in order. A GPU only rules seeds out, and the CPU decides on those that are left.

use super::condition::{Around, Condition, Test};
use super::{check, impossible, scan::SamplerScan};
use crate::error::Error;
use crate::gpu::GpuError;
use crate::graph::{builder::GraphBuilder, evaluate::Evaluator};
use crate::kind::seed_filter::{MAX_QUOTAS, SEED_ROWS, SeedFilter, region_of_seeds};
use crate::math::{coords::Block, seed::Seed};
use crate::sampler::Sampler;
use crate::tiles::engine::Monitor;
use crate::world::{World, find::effort::Effort};
use rayon::prelude::*;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const MAX_CONDITIONS: usize = MAX_QUOTAS;
/// Sets the default number of seeds to try: as many as should take one core this many nanoseconds.
const USUAL_EFFORT: u64 = 30_000_000_000;
/// The time to aim for between two progress reports.
const STEP_TIME: Duration = Duration::from_millis(100);
/// The fewest seeds in a GPU's step. Fewer take no less time, so timing them would never let the
/// step grow.
const MIN_FILTER_STEP: u32 = 1 << 14;
const LONGEST_STEP: u32 = 1 << 18;

/// A checked search for seeds.
pub struct SeedSearch {
    world: World,
    seed_filter: Option<Arc<dyn SeedFilter>>,
    /// The conditions that the seed filter does not answer, the cheapest first.
    conditions: Vec<Condition>,
    around: Around,
    /// Seeds count up from here, and 0 follows 2^64-1.
    pub first: Seed,
    /// It ends after this many seeds, or this many hits.
    pub tries: u64,
    pub count: usize,
}

/// How far a search has come. Every hit among the seeds that were tried is in the list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeedResults {
    pub seeds: Vec<Seed>,
    pub tried: u64,
}

/// Whether some seeds may have too few of a kind of place.
fn has_counted_places(world: &World) -> bool {
    world.place_rules().iter().any(|rule| rule.counted.is_some())
}

impl SeedSearch {
    pub fn new(
        world: &World,
        conditions: &[Condition],
        around: Around,
        count: usize,
    ) -> Result<Self, Error> {
        let has_counts = has_counted_places(world);
        if conditions.is_empty() && !has_counts {
            let message = "there is nothing to look for; give --near, --without or --share";
            return Err(Error::OutOfRange(message.into()));
        } else if conditions.len() > MAX_CONDITIONS {
            return Err(Error::OutOfRange(format!(
                "{} conditions are over the limit of {MAX_CONDITIONS}",
                conditions.len()
            )));
        }
        let tests = conditions.iter().map(|it| it.check(world, Block::default()));
        let tests = tests.collect::<Result<Vec<_>, _>>()?;
        impossible::refuse(world, around, conditions, &tests)?;
        let mut tests: Vec<(Test, Condition)> =
            tests.into_iter().zip(conditions.iter().cloned()).collect();
        tests.sort_by_cached_key(|it| check::cost(world, &it.0));
        let quota =
            |it: &(Test, Condition)| if let Test::Biome(quota) = it.0 { Some(quota) } else { None };
        let quotas: Vec<_> = tests.iter().filter_map(quota).collect();
        let seed_filter =
            world.generator().seed_filter.as_ref().filter(|_| around == Around::Origin);
        let seed_filter = seed_filter.map(|make| make(&quotas));
        tests.retain(|test| seed_filter.is_none() || quota(test).is_none());

        let starting =
            if around == Around::Start || has_counts { Effort::of(world).start_cost } else { 0 };
        let building = if tests.is_empty() && !has_counts {
            1
        } else {
            Effort::of(world).seed_cost + starting
        };
        let sampling: u64 = tests.iter().map(|it| check::cost(world, &it.0)).sum();
        let cost =
            building + sampling + seed_filter.as_ref().map_or(0, |seed_filter| seed_filter.cost());
        let tries = (USUAL_EFFORT / cost).max(20);
        let tries = tries - tries % 10_u64.pow(tries.ilog10());
        let conditions = tests.into_iter().map(|it| it.1).collect();
        Ok(Self {
            world: world.clone(),
            seed_filter,
            conditions,
            around,
            first: 0.into(),
            tries,
            count,
        })
    }

    /// The seed that comes after `tried` others.
    pub fn seed(&self, tried: u64) -> Seed {
        self.first.bits().wrapping_add(tried).into()
    }

    pub fn share_done(&self, results: &SeedResults) -> f32 {
        (results.tried as f32 / self.tries as f32)
            .max(results.seeds.len() as f32 / self.count as f32)
    }

    fn admits(&self, seed: Seed, monitor: &Monitor) -> Result<bool, GpuError> {
        if self.seed_filter.as_ref().is_some_and(|seed_filter| !seed_filter.admits(seed.bits())) {
            return Ok(false);
        }
        Ok((self.conditions.is_empty() && !has_counted_places(&self.world))
            || self.passes(seed, &mut Sampler::cpu().monitored(monitor.clone()))?)
    }

    /// Builds a seed's world and samples it.
    fn passes(&self, seed: Seed, sampler: &mut Sampler) -> Result<bool, GpuError> {
        let (world, scan) =
            (self.world.with_seed(seed), &mut SamplerScan { sampler, report: &mut |_| () });
        let Some(centre) = self.around.block(&world) else { return Ok(false) };
        let tests = self
            .conditions
            .iter()
            .map(|it| it.check(&world, centre).expect("it has passed before"));
        Ok(check::passes(&world, centre, &Vec::from_iter(tests), scan)?
            && world.check_places().is_ok())
    }

    /// Goes on from `results`, which keeps what was found if the search is stopped.
    pub fn run(
        &self,
        sampler: &mut Sampler,
        results: &mut SeedResults,
        report: &mut dyn FnMut(&SeedResults),
    ) -> Result<(), GpuError> {
        let filters_on_gpu = sampler.uses_gpu() && self.seed_filter.is_some();
        let fewest = if filters_on_gpu { MIN_FILTER_STEP } else { 1 };
        let (mut filtering, mut deciding) =
            (Pace::new(fewest), Pace::new(rayon::current_num_threads() as u32));
        while results.tried < self.tries && results.seeds.len() < self.count {
            let (start, span) =
                (results.tried, (self.tries - results.tried).min(filtering.step.into()) as u32);
            let candidates = filtering.time(span, || self.candidates(sampler, start, span))?;
            let mut rest = &candidates[..];
            while !rest.is_empty() {
                let (now, later) = rest.split_at(rest.len().min(deciding.step as usize));
                let monitor = sampler.monitor();
                let admits =
                    |offset: &u32| self.admits(self.seed(start + u64::from(*offset)), monitor);
                let verdicts: Vec<_> =
                    deciding.time(now.len() as u32, || now.par_iter().map(admits).collect());
                for (offset, verdict) in now.iter().zip(verdicts) {
                    let index = start + u64::from(*offset);
                    results.seeds.extend(verdict?.then(|| self.seed(index)));
                    results.tried = index + 1;
                    if results.seeds.len() == self.count {
                        report(results);
                        return Ok(());
                    }
                }
                report(results);
                monitor.report(None)?;
                rest = later;
            }
            results.tried = start + u64::from(span);
            report(results);
            sampler.monitor().report(None)?;
        }
        Ok(())
    }

    /// The offsets from `start` of the seeds that the GPU does not rule out.
    fn candidates(
        &self,
        sampler: &mut Sampler,
        start: u64,
        span: u32,
    ) -> Result<Vec<u32>, GpuError> {
        // The CPU finds the start, and has made most of what is then asked about.
        if !sampler.uses_gpu() || self.around == Around::Start {
            return Ok((0..span).collect());
        }
        if let Some(seed_filter) = &self.seed_filter {
            return filter_seeds(sampler, seed_filter.clone(), self.seed(start).bits(), span);
        }
        let mut offsets = Vec::new();
        for offset in 0..span {
            let seed = self.seed(start + u64::from(offset));
            offsets.extend(self.passes(seed, sampler)?.then_some(offset));
        }
        Ok(offsets)
    }
}

/// Of `count` seeds from `first`, the offsets of those that a seed filter does not rule out.
pub fn filter_seeds(
    sampler: &mut Sampler,
    seed_filter: Arc<dyn SeedFilter>,
    first: u64,
    count: u32,
) -> Result<Vec<u32>, GpuError> {
    // As a graph of one stage, it is batched and sliced like any other.
    let (mut stages, region) = (GraphBuilder::default(), region_of_seeds(first, count));
    let wanted = stages.add("seed filter", seed_filter).plane(0).over(region);
    let evaluator = Evaluator::new(stages.build().expect("it reads no other stage"), 0);
    let verdicts = sampler.read(&evaluator, wanted)?;
    let index = |offset: u32| (offset % SEED_ROWS * region.width + offset / SEED_ROWS) as usize;
    Ok((0..count).filter(|offset| verdicts.words()[index(*offset)] != 0).collect())
}

/// How many seeds to take at once. It changes when results come, and never what they are.
struct Pace {
    step: u32,
    min: u32,
}

impl Pace {
    fn new(min: u32) -> Self {
        Self { step: min, min }
    }

    fn time<T>(&mut self, seeds: u32, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = work();
        let fitting = f64::from(seeds) * STEP_TIME.div_duration_f64(began.elapsed());
        self.step = (fitting as u32).min(4 * self.step).min(LONGEST_STEP).max(self.min);
        result
    }
}
