//! A kind that uses all that the engine offers and the flat world does not.
//!
//! Heights come from the level above, with noise added and then blurred in several passes. Slopes
//! are a second stage that reads them. Each stage has a plane of numbers and a plane of ids.

use crate::worlds::preset;
use bytemuck::cast_slice;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use vastmap::internals::evaluator;
use vastmap::internals::kind::evaluate::Evaluator;
use vastmap::internals::kind::stage::{Input, JOB_BYTES, Kernel, Pass, Plan, Program, Stage};
use vastmap::internals::kind::{Catalog, Kind};
use vastmap::internals::layer::plane::Plane;
use vastmap::{Chunk, ChunkCoord, Encoding, Region, World};

pub const HEIGHTS: usize = 0;
pub const SLOPES: usize = 1;
/// The level that has no parent.
pub const TOP_LEVEL: u8 = 3;

pub static PROGRAM: Program = Program {
    name: "pyramid",
    sources: &[include_str!("pyramid.wgsl")],
    entries: &["inherit", "blur", "publish", "slopes"],
};

/// Also gives a count of the regions of heights that the CPU has filled.
pub fn pyramid(seed: u32, memo_bytes: usize) -> (Evaluator, Arc<AtomicUsize>) {
    let (params, fills) = ([seed, TOP_LEVEL.into()], Arc::<AtomicUsize>::default());
    let heights = Heights { params, fills: fills.clone() };
    let kind = Pyramid { heights, slopes: Slopes { params }, flat: preset() };
    (Evaluator::new(Box::new(kind), memo_bytes), fills)
}

struct Pyramid {
    heights: Heights,
    slopes: Slopes,
    /// Lends what the engines never ask for.
    flat: World,
}

impl Kind for Pyramid {
    fn catalog(&self) -> &Catalog {
        evaluator(&self.flat).kind.catalog()
    }

    fn stage(&self, index: usize) -> &dyn Stage {
        [&self.heights as &dyn Stage, &self.slopes][index]
    }

    fn chunk(&self, coord: ChunkCoord, _: &Evaluator) -> Chunk {
        self.flat.chunk(coord).unwrap()
    }
}

struct Heights {
    params: [u32; 2],
    fills: Arc<AtomicUsize>,
}

/// The top level has more passes than the runner has room for at first.
fn rounds(level: u8) -> u32 {
    if level == TOP_LEVEL { 15 } else { 2 }
}

impl Heights {
    fn noise(&self, level: u8, x: i64, z: i64) -> i32 {
        let place = (x as u32).wrapping_mul(0x9E37_79B9) ^ (z as u32).wrapping_mul(0x85EB_CA6B);
        (place ^ (self.params[0] + u32::from(level))).wrapping_mul(0xC2B2_AE35) as i32 >> 20
    }
}

impl Stage for Heights {
    fn digest(&self) -> u64 {
        2 * u64::from(self.params[0])
    }

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed, Encoding::Id]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        if region.level == TOP_LEVEL {
            return Vec::new();
        }
        let Region { x, z, width, height, level } = grown(region, rounds(region.level));
        let halved = |start: i64, count: u32| (count + (start & 1) as u32).div_ceil(2);
        let region = Region::new(level + 1, x >> 1, z >> 1, halved(x, width), halved(z, height));
        [0, 1].map(|plane| Input { stage: HEIGHTS, plane, region }).into()
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        self.fills.fetch_add(1, Ordering::Relaxed);
        let rounds = rounds(region.level);
        let mut heights = numbers(grown(region, rounds), |x, z| {
            let inherited: i32 = inputs.iter().map(|parent| at(parent, x >> 1, z >> 1)).sum();
            inherited + self.noise(region.level, x, z)
        });
        for round in 1..=rounds {
            heights = numbers(grown(region, rounds - round), |x, z| {
                let around = [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)];
                (around.map(|(x, z)| at(&heights, x, z)).iter().sum::<i32>() >> 2) + round as i32
            });
        }
        planes[0].copy_from_slice(heights.bytes());
        planes[1].iter_mut().zip(heights.values()).for_each(|(id, it)| *id = (it >> 2) as u8);
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        cast_slice(&self.params)
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        let margin = rounds(region.level);
        let grid = grown(region, margin);
        record[..12].copy_from_slice(cast_slice(&[grid.x as u32, grid.z as u32, margin]));
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let rounds = rounds(region.level);
        let grid = grown(region, rounds).samples() as u32;
        let pass = |entry, invocations, argument| Pass { entry, invocations, argument };
        let mut passes = vec![pass("inherit", grid, 0)];
        passes.extend((1..=rounds).map(|round| pass("blur", grid, round)));
        passes.push(pass("publish", region.samples() as u32 / 4, 0));
        Plan { scratch_words: 2 * grid, passes }
    }
}

struct Slopes {
    params: [u32; 2],
}

impl Stage for Slopes {
    fn digest(&self) -> u64 {
        2 * u64::from(self.params[0]) + 1
    }

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Id, Encoding::Fixed]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        vec![
            Input { stage: HEIGHTS, plane: 0, region: grown(region, 1) },
            Input { stage: HEIGHTS, plane: 1, region },
        ]
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let slopes = numbers(region, |x, z| {
            at(&inputs[0], x + 1, z + 1) - at(&inputs[0], x - 1, z - 1) + at(&inputs[1], x, z)
        });
        planes[0].iter_mut().zip(slopes.values()).for_each(|(id, it)| *id = it as u8);
        planes[1].copy_from_slice(slopes.bytes());
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        cast_slice(&self.params)
    }

    /// Its inputs are all that differs between regions.
    fn job(&self, _: Region, _: &mut [u8; JOB_BYTES]) {}

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass = Pass { entry: "slopes", invocations: region.samples() as u32 / 4, argument: 0 };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}

fn grown(region: Region, margin: u32) -> Region {
    let (x, z) = (region.x - i64::from(margin), region.z - i64::from(margin));
    Region::new(region.level, x, z, region.width + 2 * margin, region.height + 2 * margin)
}

fn at(plane: &Plane, x: i64, z: i64) -> i32 {
    let region = plane.region;
    plane.get(((z - region.z) * i64::from(region.width) + (x - region.x)) as usize)
}

fn numbers(region: Region, value: impl Fn(i64, i64) -> i32) -> Plane {
    let mut plane = Plane::new(region, Encoding::Fixed);
    let words: &mut [i32] = bytemuck::cast_slice_mut(plane.bytes_mut());
    for (line, z) in words.chunks_mut(region.width as usize).zip(region.z..) {
        line.iter_mut().zip(region.x..).for_each(|(word, x)| *word = value(x, z));
    }
    plane
}
