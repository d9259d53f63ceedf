//! The loader's decisions, apart from its threads.

use crate::chunk::{Chunk, LoadedChunks};
use crate::error::Error;
use crate::kind::keys::Streaming;
use crate::math::{coords::ChunkCoord, position::Position};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// What one [`Loader::update`](crate::Loader::update) changed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// At most `streaming.chunks_per_frame` for each focus, the most urgent first.
    pub loaded: Vec<Arc<Chunk>>,
    /// The chunks that left the range. Their edits have been saved.
    pub unloaded: Vec<Arc<Chunk>>,
    /// What the storage failed to do. A chunk that could not be saved stays loaded, and is tried
    /// again. One whose edits could not be read comes as it was generated, and takes no edit.
    pub errors: Vec<Error>,
}

/// A chunk straight ahead counts as this much nearer, and one straight behind as this much further.
const FORWARD_BIAS: f64 = 0.4;

pub struct Plan {
    rules: Streaming,
    chunk_size: u32,
    foci: Vec<Focus>,
    /// The middles of the squares that are prefetched.
    prefetched: Vec<ChunkCoord>,
    /// In range and not handed over, the most urgent first.
    pending: Vec<ChunkCoord>,
    finished: HashMap<ChunkCoord, Chunk>,
}

#[derive(Clone, Copy)]
struct Focus {
    at: Position,
    centre: ChunkCoord,
    /// The unit vector of the last move; zero before the first, and after a jump.
    heading: [f64; 2],
}

impl Plan {
    pub fn new(rules: Streaming, chunk_size: u32) -> Self {
        let (foci, prefetched, pending, finished) = Default::default();
        Self { rules, chunk_size, foci, prefetched, pending, finished }
    }

    pub fn update(&mut self, foci: &[Position], loaded: &mut LoadedChunks) -> Changes {
        self.foci = foci.iter().enumerate().map(|(index, at)| self.moved(index, *at)).collect();
        self.forget_unwanted();
        // Neighbours are kept by the same focus, so the search begins with the last one's.
        let mut keeper = 0;
        let mut has_left = |coord: &ChunkCoord| {
            let mut order = (keeper..foci.len()).chain(0..keeper);
            let found = order.find(|it| coord.steps_to(self.foci[*it].centre) <= self.kept_steps());
            found.map(|index| keeper = index).is_none()
        };
        let left: Vec<ChunkCoord> =
            loaded.iter().map(|chunk| chunk.coord()).filter(&mut has_left).collect();
        let unloaded = left.into_iter().filter_map(|coord| loaded.remove(coord)).collect();

        self.pending = self.missing(self.foci.iter().map(|it| (it.centre, it.heading)), loaded);
        let ready = self.pending.iter().filter_map(|coord| self.finished.remove(coord));
        let handed: Vec<Arc<Chunk>> =
            ready.take(self.rules.chunks_per_frame * foci.len()).map(Arc::new).collect();
        for chunk in &handed {
            loaded.insert(chunk.clone());
        }
        self.pending.retain(|coord| loaded.get(*coord).is_none());
        Changes { loaded: handed, unloaded, errors: Vec::new() }
    }

    pub fn prefetch(&mut self, places: &[Position]) {
        self.prefetched = places.iter().map(|at| at.block.chunk(self.chunk_size)).collect();
        self.forget_unwanted();
    }

    /// The chunks that workers should make, the most urgent first.
    pub fn unmade(&self, loaded: &LoadedChunks) -> Vec<ChunkCoord> {
        let mut later = self.missing(self.prefetched.iter().map(|it| (*it, [0.0; 2])), loaded);
        later.retain(|coord| {
            self.foci.iter().all(|it| coord.steps_to(it.centre) > self.rules.radius.into())
        });
        self.pending.iter().copied().chain(later).filter(|coord| !self.holds(*coord)).collect()
    }

    pub fn finish(&mut self, chunk: Chunk) {
        if self.keeps_made(chunk.coord()) {
            self.finished.insert(chunk.coord(), chunk);
        }
    }

    #[cfg(feature = "godot")]
    pub fn retain_finished(&mut self, keeps: impl Fn(ChunkCoord) -> bool) {
        self.finished.retain(|coord, _| keeps(*coord));
    }

    /// Whether a worker has finished a chunk that is yet to be handed over.
    pub fn holds(&self, coord: ChunkCoord) -> bool {
        self.finished.contains_key(&coord)
    }

    /// Whether a chunk that is made now may yet be handed over.
    pub fn keeps_made(&self, coord: ChunkCoord) -> bool {
        let mut centres = self.foci.iter().map(|it| &it.centre).chain(&self.prefetched);
        centres.any(|centre| coord.steps_to(*centre) <= self.kept_steps())
    }

    pub fn is_ready(&self, at: Position, loaded: &LoadedChunks) -> bool {
        let missing =
            self.missing([(at.block.chunk(self.chunk_size), [0.0; 2])].into_iter(), loaded);
        missing.into_iter().all(|coord| self.holds(coord))
    }

    pub fn pending(&self) -> &[ChunkCoord] {
        &self.pending
    }

    fn moved(&self, index: usize, at: Position) -> Focus {
        let jump = f64::from((2 * self.rules.radius + 1) * self.chunk_size);
        let heading = self.foci.get(index).map_or([0.0; 2], |old| match at.distance(old.at) {
            0.0 => old.heading,
            distance if distance > jump => [0.0; 2],
            distance => at.offset_from(old.at).map(|metres| metres / distance),
        });
        Focus { at, centre: at.block.chunk(self.chunk_size), heading }
    }

    /// Chunks stay further out than they are loaded, so pacing across a border reloads nothing.
    fn kept_steps(&self) -> u64 {
        (self.rules.radius + self.rules.unload_margin).into()
    }

    fn forget_unwanted(&mut self) {
        let mut finished = std::mem::take(&mut self.finished);
        finished.retain(|coord, _| self.keeps_made(*coord));
        self.finished = finished;
    }

    /// The chunks in range of some centres with their headings that are not loaded, the most urgent first.
    fn missing(
        &self,
        centres: impl Iterator<Item = (ChunkCoord, [f64; 2])>,
        loaded: &LoadedChunks,
    ) -> Vec<ChunkCoord> {
        let (radius, mut ranked) = (i64::from(self.rules.radius), Vec::new());
        for (centre, heading) in centres {
            for (dx, dz) in
                (-radius..=radius).flat_map(|dz| (-radius..=radius).map(move |dx| (dx, dz)))
            {
                let (at, x, z) =
                    (ChunkCoord::new(centre.x + dx, centre.z + dz), dx as f64, dz as f64);
                if loaded.get(at).is_none() && at.is_in_world(self.chunk_size) {
                    ranked.push((
                        (x * x + z * z).sqrt() - FORWARD_BIAS * (x * heading[0] + z * heading[1]),
                        at,
                    ));
                }
            }
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut seen = HashSet::new();
        ranked.into_iter().map(|(_, coord)| coord).filter(|coord| seen.insert(*coord)).collect()
    }
}
