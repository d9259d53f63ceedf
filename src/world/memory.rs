//! Shares one budget of memory between a world's caches and what streams from it.

use super::World;
use crate::error::Error;
use crate::graph::memo::{Memo, Share};
use std::sync::Arc;

const MIB: usize = 1 << 20;
const MIN_BUDGET: usize = 64 * MIB;
const MAX_BUDGET: u64 = 1 << 40;
/// What the caches of places, roads, buildings and names hold when they are full.
const FEATURE_BYTES: usize = 72 * MIB;
/// What a worker needs while it makes something, spare buffers included, with and without simulated erosion.
const WORKER_BYTES: [usize; 2] = [22 * MIB, 4 * MIB];

impl World {
    /// Sets how many bytes this world, its loaders and its streamers may take together, from 64 MiB.
    /// Worlds that are made from it get the same budget.
    ///
    /// What the foci need comes first, and the world keeps samples in the rest, or in 16 MiB if that is more.
    /// Without a budget it keeps 128 MiB of samples, and up to 72 MiB of places and roads. Each focus after
    /// a loader's or a streamer's first adds 40 MiB of samples, up to 2 GiB.
    pub fn set_memory_budget(&self, bytes: usize) -> Result<(), Error> {
        if bytes < MIN_BUDGET || bytes as u64 > MAX_BUDGET {
            let why =
                format!("a memory budget is from {MIN_BUDGET} to {MAX_BUDGET} bytes, not {bytes}");
            return Err(Error::OutOfRange(why));
        }
        self.apply_budget(bytes);
        Ok(())
    }

    /// An estimate of the bytes that count against the budget now. It is over the budget only if the foci need more.
    pub fn memory_used(&self) -> usize {
        self.evaluator().memo().used()
    }

    pub(super) fn with_budget_of(self, other: &Self) -> Self {
        other.evaluator().memo().budget().inspect(|bytes| self.apply_budget(*bytes));
        self
    }

    fn apply_budget(&self, bytes: usize) {
        let for_features =
            if self.0.features_digest == 0 { 0 } else { FEATURE_BYTES.min(bytes / 8) };
        let share = for_features as f64 / FEATURE_BYTES as f64;
        if for_features > 0 {
            self.0.features.limit(share);
            self.0.landmarks.0.limit(share);
        }
        self.evaluator().memo().set_budget(bytes, for_features);
    }

    pub(crate) fn reservation(&self, workers: usize) -> Reservation {
        let for_workers = workers * WORKER_BYTES[usize::from(!self.graph().is_costly())];
        let mut reservation = Reservation {
            memo: self.evaluator().memo().clone(),
            for_workers,
            share: Share::default(),
        };
        reservation.hold(0, 0);
        reservation
    }
}

/// The part of a world's budget that one loader or streamer takes.
pub struct Reservation {
    memo: Arc<Memo>,
    for_workers: usize,
    share: Share,
}

impl Reservation {
    /// Says how many bytes of chunks or patches it has now, and for how many foci. It never waits.
    pub fn hold(&mut self, bytes: usize, foci: usize) {
        let now = Share { bytes: self.for_workers + bytes, further_foci: foci.saturating_sub(1) };
        self.memo.reserve(std::mem::replace(&mut self.share, now), now);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.memo.reserve(self.share, Share::default());
    }
}
