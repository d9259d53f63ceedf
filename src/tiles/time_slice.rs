//! Cuts a GPU's work into slices that fit a time, from what earlier slices took. No device is needed.

use crate::graph::stage::Kernel;
use crate::layer::id::StageId;
use std::collections::HashMap;
use std::time::Duration;

/// No slice is planned to take longer, since systems reset a GPU that stays busy.
pub const LONGEST_SLICE: Duration = Duration::from_millis(40);

/// Passes whose invocations take about equally long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PassKind {
    pub program: &'static str,
    pub entry: &'static str,
    pub stage: StageId,
    pub level: u8,
    pub kernel: Kernel,
}

/// Passes that run without a pause, for one job.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub kind: PassKind,
    pub invocations: u64,
}

/// A kernel is taken to be up to this much slower at a level where it has not been timed.
const GUESS: f64 = 4.0;

/// Seconds per invocation, as measured so far.
#[derive(Default)]
pub struct Speeds {
    measured: HashMap<PassKind, f64>,
    /// Where timing a pass alone costs far more than the pass, a guess is better.
    may_guess: bool,
}

impl Speeds {
    pub fn new(may_guess: bool) -> Self {
        Self { measured: HashMap::new(), may_guess }
    }

    fn of_kind(&self, kind: &PassKind) -> Option<f64> {
        self.measured.get(kind).copied().or_else(|| {
            let is_alike = |it: &PassKind| *it == PassKind { level: it.level, ..*kind };
            let alike = self.measured.iter().filter(|it| self.may_guess && is_alike(it.0));
            alike.map(|it| GUESS * it.1).reduce(f64::max)
        })
    }

    fn seconds(&self, load: Workload, jobs: usize) -> Option<f64> {
        self.of_kind(&load.kind).map(|seconds| seconds * invocations(load, jobs))
    }

    /// What a slice should take, by all that is known now.
    pub fn of_slice(&self, slice: &Slice) -> Option<Duration> {
        let parts = slice.invocations.iter().map(|(kind, count)| Some(self.of_kind(kind)? * count));
        parts.sum::<Option<f64>>().map(|it| Duration::from_secs_f64(it.max(1e-7)))
    }

    pub fn learn(&mut self, slice: &Slice, took: Duration) {
        let took = took.as_secs_f64().max(1e-7);
        let planned = self.of_slice(slice).map_or(took, |it| it.as_secs_f64());
        let ratio = took / planned;
        let learnt = slice.invocations.iter().map(|(kind, invocations)| {
            let seconds = match self.of_kind(kind) {
                None => took / invocations,
                // Any kind of pass may have made a slice slow. A quick one says most about its largest part.
                Some(seconds) if ratio > 1.0 => seconds * ratio,
                Some(seconds) => seconds * ratio.powf(seconds * invocations / planned),
            };
            (*kind, seconds)
        });
        self.measured.extend(Vec::from_iter(learnt));
    }
}

/// Work that is submitted and timed together.
pub struct Slice {
    budget: f64,
    /// Whether it takes its first load whatever that costs.
    is_forced: bool,
    /// What its first load may take. If this is zero, there is no time to try a new kind either.
    first_budget: f64,
    planned: f64,
    invocations: HashMap<PassKind, f64>,
}

impl Slice {
    pub fn new(budget: Duration, is_forced: bool) -> Self {
        let budget = budget.min(LONGEST_SLICE).as_secs_f64();
        Self { budget, is_forced, first_budget: budget, planned: 0.0, invocations: HashMap::new() }
    }

    #[must_use]
    pub fn with_first_budget(self, budget: Duration) -> Self {
        Self { first_budget: budget.min(LONGEST_SLICE).as_secs_f64(), ..self }
    }

    #[must_use]
    pub fn joined(mut self, other: Self) -> Self {
        for (kind, invocations) in other.invocations {
            *self.invocations.entry(kind).or_default() += invocations;
        }
        self
    }

    /// Whether a load still fits. One that has never been timed can always start a slice.
    pub fn admits(&self, speeds: &Speeds, load: Workload, jobs: usize) -> bool {
        let fits =
            |budget: f64| speeds.seconds(load, jobs).is_some_and(|it| self.planned + it <= budget);
        let is_trial = self.first_budget > 0.0 && !speeds.measured.contains_key(&load.kind);
        fits(self.budget)
            || (self.invocations.is_empty()
                && (self.is_forced || is_trial || fits(self.first_budget)))
    }

    /// How many jobs can run together if each of their loads is to fit.
    pub fn room_for(&self, speeds: &Speeds, loads: &[Workload]) -> usize {
        let longest = loads.iter().try_fold(0.0, |max, it| Some(speeds.seconds(*it, 1)?.max(max)));
        // Rounding up lets batches grow where the wait for a submission is most of the cost.
        longest.map_or(1, |seconds| ((self.budget - self.planned) / seconds).ceil() as usize).max(1)
    }

    pub fn add(&mut self, speeds: &Speeds, load: Workload, jobs: usize) {
        self.planned += speeds.seconds(load, jobs).unwrap_or(f64::INFINITY);
        *self.invocations.entry(load.kind).or_default() += invocations(load, jobs);
    }
}

fn invocations(load: Workload, jobs: usize) -> f64 {
    load.invocations.max(1) as f64 * jobs as f64
}
