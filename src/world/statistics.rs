//! Counts what an area holds: the shares of its ids, the spread of its numbers, and its plants.

use super::{World, definition::Definition};
use crate::graph::stage::Kernel;
use crate::layer::{Encoding, Layer, plane::Plane};
use crate::math::coords::{Block, ChunkCoord, Region};
use crate::schema::edit::key_path;
use crate::schema::node::{Node, Origin, Value};
use rayon::prelude::*;
use std::sync::Arc;

pub const BINS: usize = 32;
/// The sampled chunks add up to a square of this many blocks a side. Chunks that lie apart share no
/// work.
const SAMPLE_BLOCKS: u32 = 512;

/// One layer over an area.
#[derive(Clone, Debug)]
pub struct Histogram {
    pub layer: Layer,
    /// Samples by id, or in even steps through the layer's range.
    pub counts: Vec<u64>,
    min: i32,
    max: i32,
    sum: i128,
}

impl Histogram {
    fn new(layer: &Layer) -> Self {
        let counts = vec![0; if layer.encoding == Encoding::Id { 256 } else { BINS }];
        Self { layer: layer.clone(), counts, min: i32::MAX, max: i32::MIN, sum: 0 }
    }

    fn add(&mut self, plane: &Plane) {
        for stored in plane.values() {
            let bin = match self.layer.encoding {
                Encoding::Id => stored as usize,
                Encoding::Fixed => {
                    ((self.layer.share(stored) * BINS as f64) as usize).min(BINS - 1)
                }
            };
            self.counts[bin] += 1;
            (self.min, self.max) = (self.min.min(stored), self.max.max(stored));
            self.sum += i128::from(stored);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
        (self.min, self.max) = (self.min.min(other.min), self.max.max(other.max));
        self.sum += other.sum;
    }

    pub fn samples(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Of an id or a bin.
    pub fn share(&self, index: usize) -> f64 {
        self.counts[index] as f64 / self.samples() as f64
    }

    /// Where a bin begins, in the layer's unit.
    pub fn edge(&self, bin: usize) -> f64 {
        let [low, high] = self.layer.range;
        low + (high - low) * bin as f64 / BINS as f64
    }

    /// The least, the mean and the greatest value, in the layer's unit.
    pub fn spread(&self) -> [f64; 3] {
        let mean = self.sum as f64 / self.samples() as f64;
        [self.min.into(), mean, self.max.into()].map(|stored| stored * self.layer.scale())
    }
}

/// Every layer over a region, which is at most a tile large.
pub fn histograms(world: &World, region: Region) -> Vec<Histogram> {
    let layers = || world.layers().iter();
    let mut stages: Vec<_> = layers().map(|layer| layer.plane.stage).collect();
    stages.sort_unstable();
    stages.dedup();
    let planes = world.evaluator().stages(&stages, region, Kernel::Tuned);
    let count = |layer: &Layer| {
        let mut histogram = Histogram::new(layer);
        histogram
            .add(&planes[stages.partition_point(|it| *it < layer.plane.stage)][layer.plane.index]);
        histogram
    };
    layers().map(count).collect()
}

/// How many plants `plants.max_per_chunk` removes from some chunks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Trimming {
    pub chunks: usize,
    /// Whether those are all that the area touches, and not a sample of them.
    pub is_complete: bool,
    pub kept: usize,
    pub trimmed: usize,
    pub trimmed_chunks: usize,
}

/// Counts in every chunk of a region, if it has at most `side` × `side`, and otherwise in a sample of
/// them. `None` in a world without plants.
pub fn trimming(world: &World, region: Region, side: u32) -> Option<Trimming> {
    let (mut tree, cap) = (world.tree().clone(), key_path("plants.max_per_chunk"));
    tree.at(&cap).number()?;
    tree.set(&cap, Node::new(Value::Integer(i32::MAX.into()), Origin::Preset)).ok()?;
    let uncapped =
        world.redefined(Definition { tree: Arc::new(tree), ..world.0.definition.clone() }).ok()?;

    let (size, Region { x, z, width, height, level }) = (world.chunk_size(), region);
    let end = |start: i64, count: u32| ((start + i64::from(count)) << level) - 1;
    let first = Block::new(x << level, z << level).chunk(size);
    let last = Block::new(end(x, width), end(z, height)).chunk(size);
    let counts = [last.x - first.x + 1, last.z - first.z + 1];
    let is_complete = counts[0].saturating_mul(counts[1]) <= i64::from(side.pow(2));
    let picks = |first: i64, count: i64| -> Vec<i64> {
        let picked =
            if is_complete { count } else { count.min((SAMPLE_BLOCKS / size).min(side).into()) };
        // Far apart, each would need a whole pyramid of ancestors.
        let step = if world.graph().is_slow() { 1 } else { count / picked };
        let start = first + (count - 1 - (picked - 1) * step) / 2;
        (0..picked).map(|index| start + index * step).collect()
    };
    let (columns, rows) = (picks(first.x, counts[0]), picks(first.z, counts[1]));
    let coords: Vec<_> =
        rows.iter().flat_map(|z| columns.iter().map(|x| ChunkCoord::new(*x, *z))).collect();
    let count = |coord: &ChunkCoord| {
        let plants = |world: &World| Some(world.chunk(*coord).ok()?.plants().len());
        Some((plants(world)?, plants(&uncapped)?))
    };
    let mut total = Trimming { is_complete, ..Trimming::default() };
    for (kept, all) in coords.par_iter().filter_map(count).collect::<Vec<_>>() {
        total.chunks += 1;
        total.kept += kept;
        total.trimmed += all - kept;
        total.trimmed_chunks += usize::from(all > kept);
    }
    Some(total)
}

impl std::fmt::Display for Trimming {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { chunks, kept, trimmed, trimmed_chunks, is_complete } = *self;
        let percent = 100.0 * trimmed as f64 / (kept + trimmed).max(1) as f64;
        write!(
            out,
            "The cap trims {trimmed} of {} plants ({percent:.1}%), in {trimmed_chunks} of {chunks} {}chunks.",
            kept + trimmed,
            if is_complete { "" } else { "sampled " }
        )
    }
}
