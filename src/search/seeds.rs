//! Tries seeds in order. A GPU only rules seeds out, and the CPU decides on those that are left.

use super::condition::{Condition, Test};
use super::{Reader, Searcher, go_on, impossible, sifter, trial};
use crate::error::Error;
use crate::gpu::GpuError;
use crate::kind::sieve::{MOST_QUOTAS, Sieve};
use crate::math::seed::Seed;
use crate::tiles::engine::Pulse;
use crate::world::{World, find::grain::Grain};
use rayon::prelude::*;
use std::time::{Duration, Instant};

pub const MOST_CONDITIONS: usize = MOST_QUOTAS;
/// Unless the user says, as many seeds are tried as should take one core this many nanoseconds.
const USUAL_EFFORT: u64 = 30_000_000_000;
/// Between two reports.
const STEP_TIME: Duration = Duration::from_millis(100);
/// A dispatch of fewer seeds takes no less time, so timing it would never let the step grow.
const SHORTEST_SIFT: u32 = 1 << 14;
const LONGEST_STEP: u32 = 1 << 18;

/// A checked search for seeds.
pub struct Hunt {
    world: World,
    sieve: Option<Box<dyn Sieve>>,
    /// Those that the sieve does not answer, the cheapest first.
    tests: Vec<Test>,
    /// Seeds count up from here, and 0 follows 2^64-1.
    pub first: Seed,
    /// It ends after this many seeds, or this many hits.
    pub tries: u64,
    pub count: usize,
}

/// How far a search has come. Every hit among the seeds that were tried is in the list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Haul {
    pub seeds: Vec<Seed>,
    pub tried: u64,
}

impl Hunt {
    pub fn new(world: &World, conditions: &[Condition], count: usize) -> Result<Self, Error> {
        if conditions.len() > MOST_CONDITIONS {
            return Err(Error::OutOfRange(format!(
                "{} conditions are over the limit of {MOST_CONDITIONS}",
                conditions.len()
            )));
        }
        let mut tests =
            conditions.iter().map(|it| it.check(world)).collect::<Result<Vec<_>, _>>()?;
        impossible::refuse(world, conditions, &tests)?;
        tests.sort_by_cached_key(|test| trial::cost(world, test));
        let quota = |test: &Test| if let Test::Biome(quota) = test { Some(*quota) } else { None };
        let sieve = world.generator().sieve(&tests.iter().filter_map(quota).collect::<Vec<_>>());
        tests.retain(|test| sieve.is_none() || quota(test).is_none());

        let building = if tests.is_empty() { 1 } else { Grain::of(world).seed_cost };
        let sampling: u64 = tests.iter().map(|test| trial::cost(world, test)).sum();
        let cost = building + sampling + sieve.as_ref().map_or(0, |sieve| sieve.cost());
        let tries = (USUAL_EFFORT / cost).max(20);
        let tries = tries - tries % 10_u64.pow(tries.ilog10());
        Ok(Self { world: world.clone(), sieve, tests, first: 0.into(), tries, count })
    }

    /// The seed that comes after `tried` others.
    pub fn seed(&self, tried: u64) -> Seed {
        self.first.bits().wrapping_add(tried).into()
    }

    pub fn share_done(&self, haul: &Haul) -> f32 {
        (haul.tried as f32 / self.tries as f32).max(haul.seeds.len() as f32 / self.count as f32)
    }

    fn admits(&self, seed: Seed, pulse: &Pulse) -> Result<bool, GpuError> {
        if self.sieve.as_ref().is_some_and(|sieve| !sieve.admits(seed.bits())) {
            return Ok(false);
        }
        let mut reader = Reader { engine: None, pulse, report: &mut |_| () };
        Ok(self.tests.is_empty()
            || trial::passes(&self.world.with_seed(seed), &self.tests, &mut reader)?)
    }
}

impl Searcher {
    /// Goes on from `haul`, which keeps what was found if the search is stopped.
    pub fn seeds(
        &mut self,
        hunt: &Hunt,
        haul: &mut Haul,
        report: &mut dyn FnMut(&Haul),
    ) -> Result<(), GpuError> {
        let sifts = self.engine.is_some() && hunt.sieve.is_some();
        let fewest = if sifts { SHORTEST_SIFT } else { 1 };
        let (mut sifting, mut deciding) =
            (Pace::new(fewest), Pace::new(rayon::current_num_threads() as u32));
        while haul.tried < hunt.tries && haul.seeds.len() < hunt.count {
            let (start, span) =
                (haul.tried, (hunt.tries - haul.tried).min(sifting.step.into()) as u32);
            let candidates = sifting.time(span, || self.candidates(hunt, start, span))?;
            let mut rest = &candidates[..];
            while !rest.is_empty() {
                let (now, later) = rest.split_at(rest.len().min(deciding.step as usize));
                let pulse = &self.pulse;
                let admits =
                    |offset: &u32| hunt.admits(hunt.seed(start + u64::from(*offset)), pulse);
                let verdicts: Vec<_> =
                    deciding.time(now.len() as u32, || now.par_iter().map(admits).collect());
                for (offset, verdict) in now.iter().zip(verdicts) {
                    let index = start + u64::from(*offset);
                    haul.seeds.extend(verdict?.then(|| hunt.seed(index)));
                    haul.tried = index + 1;
                    if haul.seeds.len() == hunt.count {
                        report(haul);
                        return Ok(());
                    }
                }
                report(haul);
                go_on(pulse)?;
                rest = later;
            }
            haul.tried = start + u64::from(span);
            report(haul);
            go_on(&self.pulse)?;
        }
        Ok(())
    }

    /// The offsets from `start` of the seeds that the GPU does not rule out.
    fn candidates(&mut self, hunt: &Hunt, start: u64, span: u32) -> Result<Vec<u32>, GpuError> {
        let Some(engine) = &mut self.engine else { return Ok((0..span).collect()) };
        if let Some(sieve) = &hunt.sieve {
            return sifter::sift(engine, &hunt.world, &**sieve, hunt.seed(start).bits(), span);
        }
        let mut reader = Reader { engine: Some(engine), pulse: &self.pulse, report: &mut |_| () };
        let mut offsets = Vec::new();
        for offset in 0..span {
            let world = hunt.world.with_seed(hunt.seed(start + u64::from(offset)));
            offsets.extend(trial::passes(&world, &hunt.tests, &mut reader)?.then_some(offset));
        }
        Ok(offsets)
    }
}

/// How many seeds to take at once. It changes when results come, and never what they are.
struct Pace {
    step: u32,
    least: u32,
}

impl Pace {
    fn new(least: u32) -> Self {
        Self { step: least, least }
    }

    fn time<T>(&mut self, seeds: u32, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = work();
        let fitting = f64::from(seeds) * STEP_TIME.div_duration_f64(began.elapsed());
        self.step = (fitting as u32).min(4 * self.step).min(LONGEST_STEP).max(self.least);
        result
    }
}
