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

/// Seconds per invocation, as measured so far.
#[derive(Default)]
pub struct Speeds(HashMap<PassKind, f64>);

impl Speeds {
    fn seconds(&self, load: Workload, jobs: usize) -> Option<f64> {
        self.0.get(&load.kind).map(|seconds| seconds * invocations(load, jobs))
    }

    pub fn learn(&mut self, slice: &Slice, took: Duration) {
        let took = took.as_secs_f64().max(1e-7);
        let ratio = took / slice.planned;
        for (kind, invocations) in &slice.invocations {
            let seconds = match self.0.get(kind) {
                None => took / invocations,
                // Any kind of pass may have made a slice slow. A quick one says most about its largest part.
                Some(seconds) if ratio > 1.0 => seconds * ratio,
                Some(seconds) => seconds * ratio.powf(seconds * invocations / slice.planned),
            };
            self.0.insert(*kind, seconds);
        }
    }
}

/// The work between two waits for the GPU.
pub struct Slice {
    budget: f64,
    /// Whether it takes its first load whatever that costs.
    is_forced: bool,
    planned: f64,
    invocations: HashMap<PassKind, f64>,
}

impl Slice {
    pub fn new(budget: Duration, is_forced: bool) -> Self {
        let budget = budget.min(LONGEST_SLICE).as_secs_f64();
        Self { budget, is_forced, planned: 0.0, invocations: HashMap::new() }
    }

    /// Whether a load still fits. One that has never been timed gets a slice to itself.
    pub fn admits(&self, speeds: &Speeds, load: Workload, jobs: usize) -> bool {
        match (self.invocations.is_empty(), speeds.seconds(load, jobs)) {
            (true, _) if self.is_forced => true,
            (is_empty, None) => is_empty && self.budget > 0.0,
            (_, Some(seconds)) => self.planned + seconds <= self.budget,
        }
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
