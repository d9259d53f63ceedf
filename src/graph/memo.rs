//! Pieces of stages that threads share, within a budget in bytes.
//!
//! A thread claims the pieces that it is about to make, and others wait for them. While it holds a
//! claim it asks only for earlier stages and coarser levels, so waits cannot form a circle.

use super::Graph;
use super::cache_grid::{CHEAP_PIECE, COSTLY_PIECE, first_call, pieces_over};
use super::stage::Kernel;
use crate::cache::Cache;
use crate::layer::{id::StageId, plane::Plane};
use crate::math::coords::Region;
use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// Rough memory for the bookkeeping of one piece.
const OVERHEAD_BYTES: usize = 384;
/// With less, a chunk would make the same pieces many times over.
const MIN_BYTES: usize = 16 << 20;

/// Players far apart would otherwise push each other's erosion out, and each would make it again and again.
const FOCUS_BYTES: usize = 40 << 20;
const MAX_FURTHER_FOCI: usize = 48;

/// What one loader or streamer takes.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub bytes: usize,
    /// Its foci, less the first.
    pub further_foci: usize,
}

/// The pieces that one kernel makes of one stage.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub graph: &'a Graph,
    pub stage: StageId,
    pub kernel: Kernel,
}

impl Series<'_> {
    fn keys_over(self, region: Region) -> impl Iterator<Item = Key> {
        let (Self { graph, stage, kernel }, is_costly) = (self, self.is_costly());
        let squares = pieces_over(region, if is_costly { COSTLY_PIECE } else { CHEAP_PIECE });
        squares.map(move |square| Key {
            digest: graph.digest(stage, square),
            square,
            kernel,
            is_costly,
        })
    }

    fn is_costly(self) -> bool {
        self.graph.stage(self.stage).is_costly()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// Worlds that share a memo share the pieces on which they agree.
    digest: u64,
    square: Region,
    /// The reference is never handed the tuned kernel's results.
    kernel: Kernel,
    is_costly: bool,
}

/// All planes of a stage over one square.
type Piece = Arc<[Plane]>;

pub struct Memo {
    /// What the pieces may take while no budget is set.
    usual_bytes: usize,
    /// The bytes that loaders and streamers take out of the budget.
    reserved: AtomicUsize,
    further_foci: AtomicUsize,
    state: Mutex<State>,
    claim_ended: Condvar,
}

struct State {
    /// Separate caches for cheap and costly pieces, so that many cheap ones do not evict the costly
    /// ones.
    pieces: [Cache<Key, Piece>; 2],
    claimed: HashSet<Key>,
    /// A game's budget for the whole world, and the part of it that other caches take.
    budget: Option<(usize, usize)>,
}

/// A thread's claim on pieces that it is making. Dropping it releases them, so a panic leaves
/// nobody waiting.
struct Claim<'a> {
    memo: &'a Memo,
    keys: Vec<Key>,
}

impl Memo {
    pub fn new(usual_bytes: usize) -> Self {
        let pieces = [(); 2].map(|()| Cache::new(usize::MAX));
        let state = Mutex::new(State { pieces, claimed: HashSet::new(), budget: None });
        let (reserved, further_foci) = Default::default();
        Self { usual_bytes, reserved, further_foci, state, claim_ended: Condvar::new() }
    }

    pub fn budget(&self) -> Option<usize> {
        self.lock().budget.map(|it| it.0)
    }

    pub fn set_budget(&self, bytes: usize, for_other_caches: usize) {
        let mut state = self.lock();
        state.budget = Some((bytes, for_other_caches));
        self.shrink(&mut state);
    }

    /// Changes what one owner has reserved. Pieces make room when the next is made.
    pub fn reserve(&self, before: Share, now: Share) {
        self.reserved.fetch_add(now.bytes.wrapping_sub(before.bytes), Ordering::Relaxed);
        self.further_foci
            .fetch_add(now.further_foci.wrapping_sub(before.further_foci), Ordering::Relaxed);
    }

    /// The bytes of its pieces, and all that is reserved.
    pub fn used(&self) -> usize {
        let state = self.lock();
        state.bytes() + state.budget.map_or(0, |it| it.1) + self.reserved.load(Ordering::Relaxed)
    }

    fn shrink(&self, state: &mut State) {
        let reserved = self.reserved.load(Ordering::Relaxed);
        let left = |(bytes, others): (usize, usize)| {
            bytes.saturating_sub(others + reserved).max(MIN_BYTES)
        };
        let further_foci = self.further_foci.load(Ordering::Relaxed).min(MAX_FURTHER_FOCI);
        state.shrink_to(state.budget.map_or(self.usual_bytes + further_foci * FOCUS_BYTES, left));
    }

    /// Fills all planes of a stage from kept pieces, and calls `make` for those that are missing.
    pub fn fill(
        &self,
        series: Series,
        planes: &mut [Plane],
        make: impl Fn(StageId, Region) -> Vec<Plane>,
    ) {
        // Where an overlay does not reach, its key is that of the stage under it. It must not claim that
        // key, or it would wait for itself.
        let mut by_stage: BTreeMap<StageId, Vec<Key>> = BTreeMap::new();
        for key in series.keys_over(planes[0].region) {
            by_stage.entry(series.graph.resolve(series.stage, key.square)).or_default().push(key);
        }
        for (stage, wanted) in by_stage {
            self.fill_pieces(wanted, planes, &|area| make(stage, area));
        }
    }

    fn fill_pieces(
        &self,
        mut wanted: Vec<Key>,
        planes: &mut [Plane],
        make: &dyn Fn(Region) -> Vec<Plane>,
    ) {
        while !wanted.is_empty() {
            let (found, call) = self.find_or_claim(&mut wanted);
            found.iter().for_each(|piece| paste(planes, piece));
            let Some((area, claim)) = call else { continue };
            let made = make(area);
            let cut = |key: &Key| made.iter().map(|plane| plane.cropped(key.square)).collect();
            let pieces: Vec<Piece> = claim.keys.iter().map(cut).collect();
            pieces.iter().for_each(|piece| paste(planes, piece));
            let mut state = self.lock();
            for (key, piece) in claim.keys.iter().zip(pieces) {
                let bytes = bytes_of(&piece);
                state.cache_of(key).insert(*key, piece, bytes);
            }
            self.shrink(&mut state);
            // The claim takes the lock as it ends.
            drop(state);
        }
    }

    pub fn level_in_progress(&self) -> Option<u8> {
        self.lock().claimed.iter().filter(|key| key.is_costly).map(|key| key.square.level).max()
    }

    pub fn forget(&self, series: Series, region: Region) {
        let mut state = self.lock();
        series.keys_over(region).for_each(|key| drop(state.cache_of(&key).remove(&key)));
    }

    #[cfg(feature = "internals")]
    pub fn bytes(&self) -> usize {
        self.lock().bytes()
    }

    /// Removes from `wanted` the cached pieces, and claims one call's worth of the rest. Waits
    /// while other threads have claimed all of them.
    fn find_or_claim(&self, wanted: &mut Vec<Key>) -> (Vec<Piece>, Option<(Region, Claim<'_>)>) {
        let (mut state, mut found) = (self.lock(), Vec::new());
        loop {
            wanted.retain(|key| {
                state.cache_of(key).get(key).map(|it| found.push(it.clone())).is_none()
            });
            let is_free = |key: &Key| !state.claimed.contains(key);
            let free: Vec<Region> =
                wanted.iter().filter(|it| is_free(it)).map(|it| it.square).collect();
            if !free.is_empty() {
                let area = first_call(free, wanted[0].is_costly);
                let keys: Vec<Key> =
                    wanted.extract_if(.., |it| area.contains(&it.square) && is_free(it)).collect();
                state.claimed.extend(&keys);
                return (found, Some((area, Claim { memo: self, keys })));
            }
            if wanted.is_empty() {
                return (found, None);
            }
            state = self.claim_ended.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        let mut state = self.memo.lock();
        for key in &self.keys {
            state.claimed.remove(key);
        }
        self.memo.claim_ended.notify_all();
    }
}

impl State {
    fn cache_of(&mut self, key: &Key) -> &mut Cache<Key, Piece> {
        &mut self.pieces[usize::from(key.is_costly)]
    }

    /// Drops the oldest pieces of whichever cache is the larger.
    fn shrink_to(&mut self, budget: usize) {
        while self.bytes() > budget {
            let larger = usize::from(self.pieces[1].cost() > self.pieces[0].cost());
            self.pieces[larger].pop_oldest();
        }
    }

    fn bytes(&self) -> usize {
        self.pieces.iter().map(Cache::cost).sum()
    }
}

fn bytes_of(piece: &[Plane]) -> usize {
    OVERHEAD_BYTES + piece.iter().map(|plane| plane.bytes().len()).sum::<usize>()
}

fn paste(planes: &mut [Plane], sources: &[Plane]) {
    for (plane, source) in planes.iter_mut().zip(sources) {
        let row_bytes = source.region.width as usize * source.encoding.bytes();
        plane.paste(source.region, source.bytes(), row_bytes);
    }
}
