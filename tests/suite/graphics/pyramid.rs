//! A graph that uses all that the engines offer and the flat world does not.
//!
//! Heights are costly: they come from the level above, with noise added and then blurred in several
//! passes. Slopes read them with a margin. Shade and cover mix earlier stages, over the same region
//! and at coarser levels. Each stage has a plane of numbers and a plane of ids.

use bytemuck::cast_slice;
use std::sync::{Arc, Mutex, OnceLock};
use vastmap::internals::graph::builder::GraphBuilder;
use vastmap::internals::graph::evaluate::Evaluator;
use vastmap::internals::graph::stage::{JOB_BYTES, Kernel, Pass, Plan, Program, Stage};
use vastmap::internals::layer::id::Input;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::layer::plane::Plane;
use vastmap::{Encoding, Region};

pub const NOISE: StageId = StageId::named("noise");
pub const HEIGHTS: StageId = StageId::named("heights");
pub const SLOPES: StageId = StageId::named("slopes");
pub const SHADE: StageId = StageId::named("shade");
pub const COVER: StageId = StageId::named("cover");
/// The first level that has no parent, in [`pyramid`].
pub const TOP_LEVEL: u8 = 3;

pub static PROGRAM: Program = Program {
    name: "pyramid",
    sources: &[include_str!("pyramid.wgsl")],
    entries: &["inherit", "blur", "publish", "slopes", "mixture"],
};

pub fn pyramid(seed: u32, memo_bytes: usize) -> (Evaluator, Arc<Probe>) {
    pyramid_up_to(TOP_LEVEL, seed, memo_bytes)
}

/// With a top level of 0, heights have no ancestors and no stage is costly.
pub fn pyramid_up_to(top_level: u8, seed: u32, memo_bytes: usize) -> (Evaluator, Arc<Probe>) {
    let (graph, probe) = stages(top_level, seed);
    (Evaluator::new(graph.build().unwrap(), memo_bytes), probe)
}

pub fn stages(top_level: u8, seed: u32) -> (GraphBuilder, Arc<Probe>) {
    let probe = Arc::<Probe>::default();
    let shade = vec![(SLOPES, 1, 0), (NOISE, 0, 3)];
    let both = |stage, up| [(stage, 0, up), (stage, 1, up)];
    let cover = [(SHADE, 0), (SLOPES, 0), (SLOPES, 2), (SHADE, 2), (NOISE, 0), (NOISE, 1)];
    let cover = cover.into_iter().flat_map(|(stage, up)| both(stage, up)).collect();
    // Readers come first, which the builder must put right.
    let all = [
        ("cover", cover),
        ("shade", shade),
        ("slopes", vec![]),
        ("heights", vec![]),
        ("noise", vec![]),
    ];
    let mut graph = GraphBuilder::default();
    for ((name, mixed), number) in all.into_iter().zip([4, 3, 2, 1, 0]) {
        let ups = mixed.iter().rev().fold(0, |ups, input| ups << 2 | u32::from(input.2));
        let params = [seed + 64 * number, top_level.into(), mixed.len() as u32, ups];
        let id = StageId::named(name);
        graph.add(name, Arc::new(Step { id, top_level, mixed, params, probe: probe.clone() }));
    }
    (graph, probe)
}

/// Sees what the engines ask of the stages.
#[derive(Default)]
pub struct Probe {
    pub fills: Log,
    pub jobs: Log,
    pub before_fill: OnceLock<Box<dyn Fn(StageId, Region) + Send + Sync>>,
}

#[derive(Default)]
pub struct Log(Mutex<Vec<(StageId, Region)>>);

impl Log {
    /// The stages and regions since the last call.
    pub fn take(&self) -> Vec<(StageId, Region)> {
        std::mem::take(&mut self.0.lock().unwrap())
    }

    /// The regions of one stage since the last call.
    pub fn take_of(&self, stage: StageId) -> Vec<Region> {
        self.take().into_iter().filter(|call| call.0 == stage).map(|call| call.1).collect()
    }
}

struct Step {
    id: StageId,
    top_level: u8,
    /// What a mixture adds to its noise: stages, planes, and how many levels further up.
    mixed: Vec<(StageId, usize, u8)>,
    params: [u32; 4],
    probe: Arc<Probe>,
}

impl Step {
    /// The top of a pyramid has more passes than the runner has room for at first.
    fn rounds(&self, level: u8) -> u32 {
        match self.id {
            HEIGHTS if level == self.top_level && level > 0 => 15,
            HEIGHTS => 2,
            _ => 0,
        }
    }

    fn heights(&self, region: Region, inputs: &[Plane]) -> Plane {
        let rounds = self.rounds(region.level);
        let mut heights = numbers(grown(region, rounds), |x, z| {
            let inherited: i32 = inputs[1..].iter().map(|parent| at(parent, x >> 1, z >> 1)).sum();
            inherited + at(&inputs[0], x, z)
        });
        for round in 1..=rounds {
            heights = numbers(grown(region, rounds - round), |x, z| {
                let around = [(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)];
                (around.map(|(x, z)| at(&heights, x, z)).iter().sum::<i32>() >> 2) + round as i32
            });
        }
        heights
    }

    fn mixture(&self, level: u8, x: i64, z: i64, inputs: &[Plane]) -> i32 {
        let place = (x as u32).wrapping_mul(0x9E37_79B9) ^ (z as u32).wrapping_mul(0x85EB_CA6B);
        let noise = (place ^ (self.params[0] + u32::from(level))).wrapping_mul(0xC2B2_AE35);
        let terms = inputs.iter().zip(&self.mixed).zip(1..);
        let terms = terms.map(|((plane, (.., up)), weight)| weight * at(plane, x >> up, z >> up));
        (noise as i32 >> 20) + terms.sum::<i32>()
    }
}

impl Stage for Step {
    fn planes(&self) -> &[Encoding] {
        match self.id {
            SLOPES => &[Encoding::Id, Encoding::Fixed],
            _ => &[Encoding::Fixed, Encoding::Id],
        }
    }

    fn is_costly(&self) -> bool {
        self.id == HEIGHTS && self.top_level > 0
    }

    fn reads(&self) -> Vec<StageId> {
        match self.id {
            HEIGHTS => vec![NOISE],
            SLOPES => vec![HEIGHTS],
            _ => self.mixed.iter().map(|it| it.0).collect(),
        }
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let input = |stage: StageId, plane, region| stage.plane(plane).over(region);
        match self.id {
            HEIGHTS => {
                let grid = grown(region, self.rounds(region.level));
                let parents = if region.level < self.top_level { 0..2 } else { 0..0 };
                let parents = parents.map(|plane| input(HEIGHTS, plane, coarser(grid, 1)));
                [input(NOISE, 0, grid)].into_iter().chain(parents).collect()
            }
            SLOPES => vec![input(HEIGHTS, 0, grown(region, 1)), input(HEIGHTS, 1, region)],
            _ => self.mixed.iter().map(|it| input(it.0, it.1, coarser(region, it.2))).collect(),
        }
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        self.probe.before_fill.get().inspect(|hook| hook(self.id, region));
        self.probe.fills.0.lock().unwrap().push((self.id, region));
        let made = match self.id {
            HEIGHTS => self.heights(region, inputs),
            SLOPES => numbers(region, |x, z| {
                at(&inputs[0], x + 1, z + 1) - at(&inputs[0], x - 1, z - 1) + at(&inputs[1], x, z)
            }),
            _ => numbers(region, |x, z| self.mixture(region.level, x, z, inputs)),
        };
        let (of_numbers, shift) = if self.id == SLOPES { (1, 0) } else { (0, 2) };
        planes[of_numbers].copy_from_slice(made.bytes());
        let ids = planes[1 - of_numbers].iter_mut().zip(made.values());
        ids.for_each(|(id, it)| *id = (it >> shift) as u8);
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        cast_slice(&self.params)
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        self.probe.jobs.0.lock().unwrap().push((self.id, region));
        let margin = self.rounds(region.level);
        let grid = grown(region, margin);
        record[..12].copy_from_slice(cast_slice(&[grid.x as u32, grid.z as u32, margin]));
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass = |entry, invocations, argument| Pass { entry, invocations, argument };
        let (rounds, fours) = (self.rounds(region.level), region.samples() as u32 / 4);
        if self.id != HEIGHTS {
            let entry = if self.id == SLOPES { "slopes" } else { "mixture" };
            return Plan { scratch_words: 0, passes: vec![pass(entry, fours, 0)] };
        }
        let grid = grown(region, rounds).samples() as u32;
        let mut passes = vec![pass("inherit", grid, 0)];
        passes.extend((1..=rounds).map(|round| pass("blur", grid, round)));
        passes.push(pass("publish", fours, 0));
        Plan { scratch_words: 2 * grid, passes }
    }
}

/// The samples over a region, `up` levels further up.
fn coarser(Region { x, z, width, height, level }: Region, up: u8) -> Region {
    let count = |start: i64, count: u32| {
        (((start + i64::from(count) - 1) >> up) - (start >> up)) as u32 + 1
    };
    Region::new(level + up, x >> up, z >> up, count(x, width), count(z, height))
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
