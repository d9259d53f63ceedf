//! Compares what a GPU makes with the CPU's reference, byte for byte.

use super::engine::Engine;
use crate::gpu::GpuError;
use crate::graph::Graph;
use crate::graph::evaluate::Evaluator;
use crate::graph::stage::Kernel;
use crate::layer::id::StageId;
use crate::layer::plane::Plane;
use crate::math::coords::{Block, Region, WORLD_LIMIT};
use std::fmt;
use std::ops::Range;

/// Blocks at which narrower arithmetic would break.
const LANDMARKS: [i64; 9] =
    [0, 1 << 31, -(1 << 31), 1 << 32, -(1 << 32), 1 << 53, -(1 << 53), WORLD_LIMIT, -WORLD_LIMIT];

/// At the world's edge on one axis, and beyond what a float can count on the other.
const FAR_OUT: Block = Block::new(WORLD_LIMIT, -(1 << 53));

/// Where to compare a stage at one level: at the landmarks, unless it needs a costly stage there.
///
/// Each place then costs a chain of ancestors. So there are two, `home` and one far out, and they
/// are the same at every level, which lets levels and stages share their chains.
pub fn places(
    graph: &Graph,
    stage: StageId,
    level: u8,
    home: Block,
    [width, height]: [u32; 2],
) -> Vec<Region> {
    match graph.finest_costly(stage, level) {
        Some(_) => [home, FAR_OUT].map(|block| around(block, level, width, height)).into(),
        None => landmark_regions(level, width, height).collect(),
    }
}

/// Regions that straddle each landmark on each axis, or touch it at the edge of the world.
pub fn landmark_regions(level: u8, width: u32, height: u32) -> impl Iterator<Item = Region> {
    let turned = LANDMARKS.into_iter().cycle().skip(level.into());
    LANDMARKS
        .into_iter()
        .zip(turned)
        .map(move |(x, z)| around(Block::new(x, z), level, width, height))
}

fn around(Block { x, z }: Block, level: u8, width: u32, height: u32) -> Region {
    let limit = WORLD_LIMIT >> level;
    let start = |block: i64, count: u32| {
        ((block >> level) - i64::from(count / 2)).clamp(-limit, limit + 1 - i64::from(count))
    };
    Region::new(level, start(x, width), start(z, height), width, height)
}

pub struct Difference {
    /// The path that disagreed with the reference.
    pub path: &'static str,
    pub expected: Plane,
    pub found: Plane,
}

impl Difference {
    pub fn between(path: &'static str, expected: &Plane, found: Plane) -> Option<Self> {
        (expected.bytes() != found.bytes()).then(|| Self {
            path,
            expected: expected.clone(),
            found,
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Region { x, z, width, level, .. } = self.expected.region;
        let mut differing = self
            .expected
            .values()
            .zip(self.found.values())
            .zip(0_i64..)
            .filter(|((a, b), _)| a != b);
        let Some(((expected, found), index)) = differing.next() else { return Ok(()) };
        let (x, z, others) =
            (x + index % i64::from(width), z + index / i64::from(width), differing.count());
        write!(
            out,
            "{} gave {found} instead of {expected} at sample {x},{z} of level {level}, and {others} more differ",
            self.path
        )
    }
}

/// Runs both GPU kernels and the CPU's tuned path against the CPU's reference, and gives the first
/// plane that differs.
pub fn compare_planes(
    engine: &mut Engine,
    evaluator: &Evaluator,
    stage: StageId,
    planes: Range<usize>,
    region: Region,
) -> Result<Option<(usize, Difference)>, GpuError> {
    let on_cpu = |kernel| match region.samples() {
        0 => planes
            .clone()
            .map(|plane| evaluator.plane(stage.plane(plane).over(region), kernel))
            .collect(),
        _ => evaluator.all_planes(stage, region, kernel)[planes.clone()].to_vec(),
    };
    let mut on_gpu =
        |kernel| engine.read_planes(&evaluator.graph, stage, planes.clone(), region, kernel);
    let expected: Vec<Plane> = on_cpu(Kernel::Reference);
    let results = [
        ("the GPU's tuned kernel", on_gpu(Kernel::Tuned)?),
        ("the GPU's reference kernel", on_gpu(Kernel::Reference)?),
        ("the CPU's tuned path", on_cpu(Kernel::Tuned)),
    ];
    Ok(results.into_iter().find_map(|(path, found)| {
        let mut pairs = planes.clone().zip(expected.iter().zip(found));
        pairs.find_map(|(plane, (expected, found))| {
            Some((plane, Difference::between(path, expected, found)?))
        })
    }))
}
