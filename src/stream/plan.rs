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
    /// At most `streaming.chunks_per_frame`, the most urgent first.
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
    focus: Position,
    has_focus: bool,
    /// The unit vector of the last move; zero before the first, and after a jump.
    heading: [f64; 2],
    /// In range and not handed over, the most urgent first.
    pending: Vec<ChunkCoord>,
    /// The pending chunks that no worker has taken, the most urgent last.
    queued: Vec<ChunkCoord>,
    started: HashSet<ChunkCoord>,
    finished: HashMap<ChunkCoord, Chunk>,
}

impl Plan {
    pub fn new(rules: Streaming, chunk_size: u32) -> Self {
        Self {
            rules,
            chunk_size,
            focus: Position::default(),
            has_focus: false,
            heading: [0.0; 2],
            pending: Vec::new(),
            queued: Vec::new(),
            started: HashSet::new(),
            finished: HashMap::new(),
        }
    }

    pub fn update(&mut self, focus: Position, loaded: &mut LoadedChunks) -> Changes {
        self.follow(focus);
        let keeps = self.keeps();
        self.finished.retain(|coord, _| keeps(*coord));
        let left: Vec<ChunkCoord> =
            loaded.iter().map(|chunk| chunk.coord()).filter(|at| !keeps(*at)).collect();
        let unloaded = left.into_iter().filter_map(|coord| loaded.remove(coord)).collect();

        self.pending = self.missing(loaded);
        let ready = self.pending.iter().filter_map(|coord| self.finished.remove(coord));
        let handed: Vec<Arc<Chunk>> =
            ready.take(self.rules.chunks_per_frame).map(Arc::new).collect();
        for chunk in &handed {
            loaded.insert(chunk.clone());
        }
        self.pending.retain(|coord| loaded.get(*coord).is_none());
        let is_new = |coord: &ChunkCoord| {
            !self.started.contains(coord) && !self.finished.contains_key(coord)
        };
        self.queued = self.pending.iter().rev().copied().filter(is_new).collect();
        Changes { loaded: handed, unloaded, errors: Vec::new() }
    }

    /// The chunk that a worker should make next.
    pub fn start_next(&mut self) -> Option<ChunkCoord> {
        let coord = self.queued.pop()?;
        self.started.insert(coord);
        Some(coord)
    }

    pub fn finish(&mut self, chunk: Chunk) {
        self.started.remove(&chunk.coord());
        if self.keeps()(chunk.coord()) {
            self.finished.insert(chunk.coord(), chunk);
        }
    }

    /// Whether a worker has finished a chunk that is yet to be handed over.
    pub fn holds(&self, coord: ChunkCoord) -> bool {
        self.finished.contains_key(&coord)
    }

    /// The chunks that workers have begun, and that have not been handed over.
    pub fn held(&self) -> impl Iterator<Item = ChunkCoord> {
        self.started.iter().chain(self.finished.keys()).copied()
    }

    pub fn has_queued(&self) -> bool {
        !self.queued.is_empty()
    }

    pub fn pending(&self) -> &[ChunkCoord] {
        &self.pending
    }

    fn follow(&mut self, focus: Position) {
        let focus = focus.clamped_to_world();
        let distance = focus.distance(self.focus);
        if !self.has_focus || distance > f64::from((2 * self.rules.radius + 1) * self.chunk_size) {
            self.heading = [0.0; 2];
        } else if distance > 0.0 {
            self.heading = focus.offset_from(self.focus).map(|metres| metres / distance);
        }
        (self.focus, self.has_focus) = (focus, true);
    }

    /// Chunks stay further out than they are loaded, so pacing across a border reloads nothing.
    fn keeps(&self) -> impl Fn(ChunkCoord) -> bool + use<> {
        let centre = self.focus.block.chunk(self.chunk_size);
        let reach = u64::from(self.rules.radius + self.rules.unload_margin);
        move |coord| coord.steps_to(centre) <= reach
    }

    fn missing(&self, loaded: &LoadedChunks) -> Vec<ChunkCoord> {
        let (centre, radius) =
            (self.focus.block.chunk(self.chunk_size), i64::from(self.rules.radius));
        let offsets = (-radius..=radius).flat_map(|dz| (-radius..=radius).map(move |dx| (dx, dz)));
        let rank = |(dx, dz): (i64, i64)| {
            let (x, z) = (dx as f64, dz as f64);
            let cost =
                (x * x + z * z).sqrt() - FORWARD_BIAS * (x * self.heading[0] + z * self.heading[1]);
            (cost, ChunkCoord::new(centre.x + dx, centre.z + dz))
        };
        let is_missing =
            |at: ChunkCoord| loaded.get(at).is_none() && at.is_in_world(self.chunk_size);
        let mut ranked: Vec<(f64, ChunkCoord)> =
            offsets.map(rank).filter(|(_, at)| is_missing(*at)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, coord)| coord).collect()
    }
}
