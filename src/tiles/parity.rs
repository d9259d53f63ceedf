//! Compares what a GPU makes with the CPU's reference, byte for byte.

use super::engine::Engine;
use crate::gpu::GpuError;
use crate::kind::evaluate::Evaluator;
use crate::kind::stage::{Input, Kernel};
use crate::layer::plane::Plane;
use crate::math::coords::{Region, WORLD_LIMIT};
use std::fmt;

/// Blocks at which narrower arithmetic would break.
const LANDMARKS: [i64; 9] =
    [0, 1 << 31, -(1 << 31), 1 << 32, -(1 << 32), 1 << 53, -(1 << 53), WORLD_LIMIT, -WORLD_LIMIT];

/// Regions that straddle each landmark on each axis, or touch it at the edge of the world.
pub fn landmark_regions(level: u8, width: u32, height: u32) -> impl Iterator<Item = Region> {
    let limit = WORLD_LIMIT >> level;
    let start = move |block: i64, count: u32| {
        ((block >> level) - i64::from(count / 2)).clamp(-limit, limit + 1 - i64::from(count))
    };
    let turned = LANDMARKS.into_iter().cycle().skip(level.into());
    LANDMARKS
        .into_iter()
        .zip(turned)
        .map(move |(x, z)| Region::new(level, start(x, width), start(z, height), width, height))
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

/// Runs both GPU kernels and the CPU's tuned path against the CPU's reference.
pub fn compare(
    engine: &mut Engine,
    evaluator: &Evaluator,
    wanted: Input,
) -> Result<Option<Difference>, GpuError> {
    let expected = evaluator.plane(wanted, Kernel::Reference);
    let results = [
        ("the GPU's reference kernel", engine.read(&*evaluator.kind, wanted, Kernel::Reference)?),
        ("the GPU's tuned kernel", engine.read(&*evaluator.kind, wanted, Kernel::Tuned)?),
        ("the CPU's tuned path", evaluator.plane(wanted, Kernel::Tuned)),
    ];
    Ok(results.into_iter().find_map(|(path, found)| Difference::between(path, &expected, found)))
}
