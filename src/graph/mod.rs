//! A world's stages, sorted by what they read, and running them on the CPU.

pub mod builder;
pub mod cache_grid;
pub mod cancel;
pub mod evaluate;
pub mod memo;
mod shared_reads;
pub mod stage;

use crate::cache::SharedCache;
use crate::layer::Encoding;
use crate::layer::id::{Input, PlaneId, StageId};
use crate::math::{coords::Region, hash::hash_bytes};
use stage::{JOB_ALIGNMENT, SlowSource, Stage};
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

/// Enough for the tiles of several views, with all that they read.
const CACHED_DIGESTS: usize = 1 << 15;

/// A world's stages. A [`builder::GraphBuilder`] makes one, and it never changes afterwards.
pub struct Graph {
    /// Sorted, so that each stage comes after those that it reads.
    nodes: Vec<Node>,
    has_edits: bool,
    /// The parts of digests that depend on the region. Every frame asks for those of its tiles.
    local_digests: SharedCache<(StageId, Region), u64>,
}

#[derive(Clone)]
struct Node {
    id: StageId,
    name: String,
    stage: Arc<dyn Stage>,
    /// The id by which the stage reads itself. It differs from `id` once another has wrapped it.
    original_id: StageId,
    /// For an overlay, the stage that it lies over.
    under: Option<StageId>,
    is_edit: bool,
    /// Whether it reads bulk data, itself or through other stages.
    is_local: bool,
    /// Whether some of that data has a slow source.
    is_slow: bool,
    /// A hash of its settings and those of all that it reads. It is lazy, since a seed search never
    /// needs it.
    digest: Arc<OnceLock<u64>>,
}

impl Graph {
    fn of_sorted(nodes: Vec<Node>) -> Self {
        let has_edits = nodes.iter().any(|node| node.is_edit);
        Self { nodes, has_edits, local_digests: SharedCache::new(CACHED_DIGESTS) }
    }

    /// Its stages, each after those that it reads.
    #[cfg(feature = "internals")]
    pub fn ids(&self) -> impl Iterator<Item = StageId> {
        self.nodes.iter().map(|node| node.id)
    }

    /// A stage's place in that order.
    pub fn rank(&self, id: StageId) -> usize {
        self.nodes.iter().position(|node| node.id == id.plain()).expect("the graph has the stage")
    }

    pub fn stage(&self, id: StageId) -> &dyn Stage {
        &*self.node(id).stage
    }

    pub fn name(&self, id: StageId) -> &str {
        &self.node(id).name
    }

    pub fn encoding(&self, plane: PlaneId) -> Encoding {
        self.stage(plane.stage).planes()[plane.index]
    }

    /// All that a stage writes.
    pub fn planes(&self, id: StageId) -> impl Iterator<Item = PlaneId> + use<> {
        (0..self.stage(id).planes().len()).map(move |index| id.plane(index))
    }

    /// The stage that must run to make `id` over a region: the topmost overlay that reaches it, or else
    /// the stage under them all.
    pub fn resolve(&self, mut id: StageId, region: Region) -> StageId {
        while let Node { under: Some(under), stage, is_edit, .. } = self.node(id) {
            let is_passed_over = *is_edit && id != id.plain();
            if !is_passed_over && stage.bulk_data().is_some_and(|data| data.reaches(region)) {
                break;
            }
            id = under.read_by(id);
        }
        if self.has_edits && self.node(id).is_local { id } else { id.plain() }
    }

    /// The stage under all of the overlays of `id`.
    pub fn beneath(&self, id: StageId) -> StageId {
        self.node(id).under.map_or(id, |under| self.beneath(under))
    }

    /// What a stage reads to make a region.
    pub fn inputs(&self, id: StageId, region: Region) -> Vec<Input> {
        let node = self.node(id);
        let mut inputs = node.stage.inputs(region);
        for Input { plane, region: read } in &mut inputs {
            if plane.stage == node.original_id {
                debug_assert!(read.level > region.level, "`{}` reads its own level", node.name);
                plane.stage = id;
            }
            plane.stage = self.resolve(plane.stage.read_by(id), *read);
            debug_assert!(self.rank(plane.stage) <= self.rank(id), "`{}` hides a read", node.name);
        }
        inputs
    }

    /// A hash of all that a stage's samples over a region depend on. Caches go by it, so worlds share
    /// what they agree on, and bulk data changes no digest where it does not reach.
    pub fn digest(&self, id: StageId, region: Region) -> u64 {
        self.settings_digest(self.node(id)) ^ self.local_digest(id, region)
    }

    /// Zero if no bulk data reaches the region.
    fn local_digest(&self, id: StageId, region: Region) -> u64 {
        if !self.node(id).is_local {
            return 0;
        }
        self.local_digests.get_or_make((id, region), || (self.digest_of_data(id, region), 1))
    }

    fn digest_of_data(&self, id: StageId, region: Region) -> u64 {
        let resolved = self.resolve(id, region);
        let stage = self.stage(resolved);
        let inputs = self.inputs(resolved, region).into_iter();
        let mut parts: Vec<u64> =
            inputs.map(|it| self.local_digest(it.plane.stage, it.region)).collect();
        if let Some(data) = stage.bulk_data().filter(|data| data.reaches(region)) {
            parts.extend([stage.digest(), data.digest(region)]);
        }
        if parts.iter().all(|it| *it == 0) { 0 } else { hash_bytes(bytemuck::cast_slice(&parts)) }
    }

    /// The slow sources that making `id` over a region reads, each with the region that it is read over.
    pub fn slow_sources(&self, id: StageId, region: Region) -> Vec<(&dyn SlowSource, Region)> {
        let (mut reads, mut next, mut found) = (Vec::new(), 0, Vec::new());
        reads.extend(self.node(id).is_slow.then(|| (self.resolve(id, region), region)));
        while let Some(&(id, region)) = reads.get(next) {
            let source = self.stage(id).bulk_data().and_then(|data| data.slow_source());
            found.extend(source.map(|source| (source, region)));
            for Input { plane, region } in self.inputs(id, region) {
                if self.node(plane.stage).is_slow && !reads.contains(&(plane.stage, region)) {
                    reads.push((plane.stage, region));
                }
            }
            next += 1;
        }
        found
    }

    /// Has those sources work out their data now.
    pub fn prepare(&self, id: StageId, region: Region) {
        self.slow_sources(id, region)
            .into_iter()
            .for_each(|(source, region)| source.prepare(region));
    }

    /// Whether even one sample can take too long for a frame.
    pub fn is_slow(&self) -> bool {
        self.is_costly() || self.nodes.iter().any(|node| node.is_slow)
    }

    /// Whether any stage is costly.
    pub fn is_costly(&self) -> bool {
        self.nodes.iter().any(|node| node.stage.is_costly())
    }

    /// The finest level at which making `id` at `level` needs a costly stage, and that stage.
    pub fn finest_costly(&self, id: StageId, level: u8) -> Option<(StageId, u8)> {
        let (mut open, mut seen, mut found) = (vec![(id, level)], HashSet::new(), Vec::new());
        while let Some((id, level)) = open.pop() {
            if self.stage(id).is_costly() {
                found.push((id, level));
            } else if seen.insert((id, level)) {
                let anywhere = Region::new(level, 0, 0, JOB_ALIGNMENT, JOB_ALIGNMENT);
                let inputs = self.inputs(id, anywhere).into_iter();
                open.extend(inputs.map(|input| (input.plane.stage, input.region.level)));
            }
        }
        found.into_iter().min_by_key(|(id, level)| (*level, self.rank(*id)))
    }

    fn settings_digest(&self, node: &Node) -> u64 {
        *node.digest.get_or_init(|| {
            if let Some(under) = node.under {
                return self.settings_digest(self.node(under));
            }
            let read = node.stage.reads().into_iter().map(|id| self.settings_digest(self.node(id)));
            let parts: Vec<u64> = read.chain([node.stage.digest()]).collect();
            hash_bytes(bytemuck::cast_slice(&parts))
        })
    }

    fn node(&self, id: StageId) -> &Node {
        &self.nodes[self.rank(id)]
    }
}
