//! The stage that runs a tape. It writes one plane for each of the tape's results.

use super::gpu::{self, Job};
use super::plain;
use super::shortcuts::{Work, work_in};
use super::tuned::{Machine, RUN};
use crate::formula::source::Seeded;
use crate::formula::tape::{Action, Tape};
use crate::graph::stage::{JOB_BYTES, Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, PlaneId, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Region, sample_block};
use crate::math::hash::words;
use crate::noise::octave::{Points, Row};
use bytemuck::{Zeroable, cast_slice_mut};
use std::sync::Arc;

/// A site is given by the low 16 bits of its coordinates, so it lies at most this far from its sample.
const SITE_REACH: i64 = 1 << 15;

/// Where a stage reads its formulas, and in how much detail.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampling {
    /// In a world of cells, which places coarse samples by [`sample_block`]: their side.
    pub cell_size: Option<u32>,
    /// A plane of [`pack_site`], to read each sample at its cell's site. All inputs must then have
    /// one value in each cell.
    pub sites: Option<PlaneId>,
    /// Whether every level has all the octaves and spots of level 0.
    pub is_exact: bool,
}

pub fn pack_site([x, z]: [i64; 2]) -> i32 {
    (x as i32 & 0xFFFF) | (z as i32) << 16
}

fn unpack_site(site: i32, [x, z]: [i64; 2]) -> [i64; 2] {
    let near = |at: i64, low: i32| at + i64::from((low as i16).wrapping_sub(at as i16));
    [near(x, site), near(z, site >> 16)]
}

pub struct FormulaStage {
    tape: Arc<Tape>,
    sources: Vec<Seeded>,
    sampling: Sampling,
    params: Box<gpu::Params>,
}

impl FormulaStage {
    pub fn new(tape: &Arc<Tape>, seed: u64, sampling: Sampling) -> Arc<Self> {
        let sources: Vec<Seeded> = tape.sources.iter().map(|it| it.seeded(seed)).collect();
        let sites = sampling.sites.map(|_| tape.inputs.len());
        let params = gpu::params(tape, &sources, sampling.cell_size, sites, sampling.is_exact);
        Arc::new(Self { tape: tape.clone(), sources, sampling, params })
    }

    fn planes_read(&self) -> impl Iterator<Item = PlaneId> {
        self.tape.inputs.iter().map(|it| it.0).chain(self.sampling.sites)
    }

    fn detail(&self, level: u8) -> u8 {
        if self.sampling.is_exact { 0 } else { level }
    }

    fn is_scattered(&self, level: u8) -> bool {
        self.sampling.cell_size.is_some_and(|size| 1 << level > u64::from(size))
    }

    fn block(&self, level: u8, [x, z]: [i64; 2]) -> [i64; 2] {
        match self.sampling.cell_size {
            Some(size) => [x, z].map(|index| sample_block(index, level, size)),
            None => Points::Row(Row::of_samples(level, x, z)).block(0),
        }
    }

    /// The block at which each sample is read, row by row.
    fn blocks(&self, region: Region, inputs: &[Plane]) -> Vec<[i64; 2]> {
        let mut blocks = Vec::with_capacity(region.samples());
        for z in (region.z..).take(region.height as usize) {
            let xs = (region.x..).take(region.width as usize);
            blocks.extend(xs.map(|x| self.block(region.level, [x, z])));
        }
        if let Some(sites) = inputs.get(self.tape.inputs.len()) {
            blocks.iter_mut().zip(sites.words()).for_each(|(at, it)| *at = unpack_site(*it, *at));
        }
        blocks
    }

    /// What is left to do of each step in a region.
    pub fn work(&self, region: Region) -> Vec<Work> {
        let reach = if self.sampling.sites.is_some() { SITE_REACH } else { 0 };
        let Region { x, z, width, height, level } = region;
        let first = self.block(level, [x, z]).map(|it| it - reach);
        let last = [x + i64::from(width.max(1)) - 1, z + i64::from(height.max(1)) - 1];
        work_in(
            &self.tape,
            [first, self.block(level, last).map(|it| it + reach)],
            self.detail(level),
        )
    }

    fn machine(&self, region: Region, longest: usize) -> Machine<'_> {
        Machine::new(
            &self.tape,
            &self.sources,
            self.work(region),
            self.detail(region.level),
            longest,
        )
    }

    fn fill_plainly(&self, region: Region, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let mut slots: Vec<i32> = self.tape.slots().collect();
        for (at, block) in self.blocks(region, inputs).into_iter().enumerate() {
            plain::evaluate(
                &self.tape,
                &self.sources,
                (block, self.detail(region.level)),
                &mut slots,
                |index| read(&inputs[index], at),
                |index, value| write(planes[index], self.tape.outputs[index], at, &[value]),
            );
        }
    }

    fn fill_rows(&self, region: Region, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let width = region.width as usize;
        let rows = (RUN / width).clamp(1, region.height as usize);
        let (mut machine, mut lines) = (self.machine(region, rows * width), Vec::new());
        for first in (0..region.height as usize).step_by(rows) {
            let zs =
                (first..(first + rows).min(region.height as usize)).map(|it| region.z + it as i64);
            lines.clear();
            lines.extend(zs.map(|z| Points::Row(Row::of_samples(region.level, region.x, z))));
            let start = first * width;
            let load = |index: usize, out: &mut [i32]| match inputs[index].encoding {
                Encoding::Fixed => {
                    out.copy_from_slice(&inputs[index].words()[start..][..out.len()])
                }
                Encoding::Id => {
                    (start..).zip(out).for_each(|(at, it)| *it = read(&inputs[index], at))
                }
            };
            let store = |index: usize, values: &[i32]| {
                write(planes[index], self.tape.outputs[index], start, values);
            };
            machine.run(&lines, width, load, store);
        }
    }

    /// For samples that are not evenly spaced. Neighbours that share a site are worked out once.
    fn fill_points(&self, region: Region, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let (blocks, width) = (self.blocks(region, inputs), region.width as usize);
        let (mut distinct, mut index_of) = (Vec::new(), Vec::with_capacity(blocks.len()));
        for (at, block) in blocks.iter().enumerate() {
            let twin =
                [1, width].into_iter().find(|back| at >= *back && blocks[at - back] == *block);
            index_of.push(twin.map_or(distinct.len(), |back| index_of[at - back]));
            distinct.extend(twin.is_none().then_some(at));
        }
        let mut machine = self.machine(region, RUN.min(distinct.len()));
        let mut results = vec![Vec::with_capacity(distinct.len()); planes.len()];
        for run in distinct.chunks(RUN) {
            let points: Vec<[i64; 2]> = run.iter().map(|at| blocks[*at]).collect();
            let load = |index: usize, out: &mut [i32]| {
                out.iter_mut().zip(run).for_each(|(it, at)| *it = read(&inputs[index], *at));
            };
            let store = |index: usize, values: &[i32]| results[index].extend_from_slice(values);
            machine.run(&[Points::List(&points)], run.len(), load, store);
        }
        for ((plane, encoding), results) in planes.iter_mut().zip(&self.tape.outputs).zip(results) {
            write(plane, *encoding, 0, &Vec::from_iter(index_of.iter().map(|it| results[*it])));
        }
    }
}

#[inline]
fn read(plane: &Plane, at: usize) -> i32 {
    plane.get(at) << if plane.encoding == Encoding::Id { 16 } else { 0 }
}

fn write(plane: &mut [u8], encoding: Encoding, start: usize, values: &[i32]) {
    match encoding {
        Encoding::Fixed => cast_slice_mut(plane)[start..][..values.len()].copy_from_slice(values),
        Encoding::Id => {
            plane[start..].iter_mut().zip(values).for_each(|(id, it)| *id = (it >> 16) as u8)
        }
    }
}

impl Stage for FormulaStage {
    /// The parameters lack what sort of step each is, and which plane of a stage an input is.
    fn digest(&self) -> u64 {
        let planes = self.planes_read().map(|plane| plane.index as u8);
        let mut layout: Vec<u8> =
            planes.chain(self.tape.outputs.iter().map(|it| *it as u8)).collect();
        layout.extend(
            self.tape.steps.iter().flat_map(|it| gpu::kernel_of(&self.tape, it.action).bytes()),
        );
        crate::math::hash::hash_bytes(&[b"formula", self.params(), &layout].concat())
    }

    fn planes(&self) -> &[Encoding] {
        &self.tape.outputs
    }

    fn reads(&self) -> Vec<StageId> {
        self.planes_read().map(|plane| plane.stage).collect()
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        self.planes_read().map(|plane| plane.over(region)).collect()
    }

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        if kernel == Kernel::Reference || region.samples() <= 1 {
            self.fill_plainly(region, inputs, planes);
        } else if self.sampling.sites.is_some() || self.is_scattered(region.level) {
            self.fill_points(region, inputs, planes);
        } else {
            self.fill_rows(region, inputs, planes);
        }
    }

    fn program(&self) -> &'static Program {
        &gpu::PROGRAM
    }

    fn params(&self) -> &[u8] {
        self.params.used_bytes(self.tape.steps.len())
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        let bit = |(step, work): (&crate::formula::tape::Step, Work)| match (step.action, work) {
            (Action::Sample(index), Work::Run) => 1 << index,
            _ => 0,
        };
        *record = bytemuck::cast(Job {
            first_x: words(region.x as u64),
            first_z: words(region.z as u64),
            needed: self.tape.steps.iter().zip(self.work(region)).map(bit).sum(),
            ..Job::zeroed()
        });
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        gpu::plan(&self.tape, region)
    }
}
