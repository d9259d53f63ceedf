//! Tiles kept on the GPU, one texture per plane, within a budget in bytes and in planes.

use super::sources::{Source, new_texture};
use super::{STORED_SIZE, Tile};
use crate::cache::Cache;
use crate::gpu::device::Gpu;
use crate::graph::Graph;
use crate::layer::Encoding;
use crate::layer::id::{PlaneId, StageId};
use crate::math::coords::Region;
use std::sync::Arc;
use std::time::Instant;

/// The most planes that the cache holds for a usual view, however small they are.
pub const MAX_CACHED_PLANES: usize = 1440;
/// The cache grows in proportion to a view with more pixels than this.
const USUAL_PIXELS: f64 = 1920.0 * 1080.0;
/// Windows may take the budget divided by this, on top of the budget.
const WINDOW_SHARE: usize = 8;

/// Identifies a cached plane. It holds a digest, so worlds share the tiles on which they agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub digest: u64,
    pub plane: usize,
    pub tile: Tile,
}

impl Key {
    pub fn new(graph: &Graph, plane: PlaneId, tile: Tile) -> Self {
        Self { digest: graph.digest(plane.stage, tile.stored_region()), plane: plane.index, tile }
    }

    /// One for each of a stage's planes.
    pub fn all(graph: &Graph, stage: StageId, tile: Tile) -> impl Iterator<Item = Self> + use<> {
        let first = Self::new(graph, stage.plane(0), tile);
        graph.planes(stage).map(move |plane| Self { plane: plane.index, ..first })
    }
}

/// One plane of one tile, with its apron.
pub struct Entry {
    pub texture: wgpu::Texture,
    pub made: Instant,
    encoding: Encoding,
    /// While another holds this, the texture is not reused for a new tile.
    lease: Arc<()>,
}

pub struct TileCache {
    gpu: Gpu,
    planes: Cache<Key, Entry>,
    /// The bytes for a usual view.
    usual_budget: usize,
    max_planes: usize,
    is_unfinished: bool,
    /// Small regions of costly stages, kept from earlier reads, by digest and region.
    windows: Cache<(u64, Region), Source>,
}

impl TileCache {
    pub fn new(gpu: &Gpu, budget: usize) -> Self {
        let (mut planes, windows) = (Cache::new(budget), Cache::new(budget / WINDOW_SHARE));
        planes.next_round();
        Self {
            gpu: gpu.clone(),
            planes,
            usual_budget: budget,
            max_planes: MAX_CACHED_PLANES,
            is_unfinished: false,
            windows,
        }
    }

    /// Makes room for a screen of this many pixels, as far as the adapter allows.
    pub fn fit(&mut self, pixels: u32) {
        let scaled =
            |usual: usize| (usual as f64 * (f64::from(pixels) / USUAL_PIXELS).max(1.0)) as usize;
        self.planes.budget = scaled(self.usual_budget).min(self.gpu.tile_memory);
        self.max_planes = scaled(MAX_CACHED_PLANES);
    }

    /// Starts a round, such as a frame. What a round uses cannot be evicted during it, even over
    /// the budget.
    pub fn next_round(&mut self) {
        match std::mem::take(&mut self.is_unfinished) {
            true => self.planes.continue_round(),
            false => self.planes.next_round(),
        }
    }

    /// Protects what this round has used during the next one too, which goes on with its work.
    pub fn leave_unfinished(&mut self) {
        self.is_unfinished = true;
    }

    pub fn round(&self) -> u64 {
        self.planes.round()
    }

    /// Whether all of a tile's planes are here. Those that are stay for this round.
    pub fn has(&mut self, graph: &Graph, stage: StageId, tile: Tile) -> bool {
        Key::all(graph, stage, tile).filter(|key| self.get(*key).is_none()).count() == 0
    }

    /// All of a tile's planes, which keep their values for as long as the result lives.
    pub fn lend(&mut self, graph: &Graph, stage: StageId, tile: Tile) -> Option<Source> {
        self.has(graph, stage, tile).then(|| {
            let lend = |key| self.get(key).map(|it| (it.texture.clone(), it.lease.clone()));
            let (planes, leases) = Key::all(graph, stage, tile).filter_map(lend).unzip();
            Source { region: tile.stored_region(), planes, _leases: leases }
        })
    }

    pub(super) fn window_around(
        &mut self,
        graph: &Graph,
        stage: StageId,
        region: Region,
    ) -> Option<Source> {
        let holds =
            |it: &&(u64, Region)| it.1.contains(&region) && it.0 == graph.digest(stage, it.1);
        let key = *self.windows.keys().find(holds)?;
        self.windows.get(&key).cloned()
    }

    pub(super) fn insert_window(&mut self, graph: &Graph, stage: StageId, window: Source) {
        let bytes = 4 * window.planes.len() * window.region.samples();
        self.windows.insert((graph.digest(stage, window.region), window.region), window, bytes);
    }

    /// Drops a tile, so that a benchmark can make it again.
    pub fn forget(&mut self, graph: &Graph, stage: StageId, tile: Tile) {
        Key::all(graph, stage, tile).for_each(|key| drop(self.planes.remove(&key)));
    }

    /// Finds a tile and keeps it for this round.
    pub fn get(&mut self, key: Key) -> Option<&Entry> {
        self.planes.get(&key).map(|entry| &*entry)
    }

    /// A texture for the caller to fill, taken from the tiles used longest ago if the cache is full.
    pub fn insert(&mut self, key: Key, encoding: Encoding) -> wgpu::Texture {
        if let Some(entry) = self.get(key) {
            return entry.texture.clone();
        }
        let (bytes, mut spare) = (STORED_SIZE.pow(2) as usize * encoding.bytes(), None);
        while (self.planes.cost() + bytes > self.planes.budget || self.usage().0 >= self.max_planes)
            && let Some(evicted) = self.planes.pop_oldest()
        {
            let is_reusable =
                evicted.encoding == encoding && Arc::strong_count(&evicted.lease) == 1;
            spare = spare.or(is_reusable.then_some(evicted.texture));
        }
        let texture =
            spare.unwrap_or_else(|| new_texture(&self.gpu, key.tile.stored_region(), encoding));
        let (made, lease) = (Instant::now(), Arc::default());
        self.planes.insert(key, Entry { texture: texture.clone(), made, encoding, lease }, bytes);
        texture
    }

    /// How many planes it holds, and their bytes.
    pub fn usage(&self) -> (usize, usize) {
        (self.planes.keys().len(), self.planes.cost())
    }
}
