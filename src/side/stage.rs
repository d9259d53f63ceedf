//! The stage that makes one layer of the side world.

use super::fields::Output;
use super::land::Land;
use super::params::{Fields, Params};
use super::{ground, tuned_kernel};
use crate::graph::stage::{JOB_BYTES, Kernel, Pass, Plan, Program, Stage, shaders};
use crate::layer::id::{Input, PlaneId, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use crate::math::hash::{hash_bytes, words};
use crate::noise::columns::Narrow;
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice_mut};
use std::sync::Arc;

macro_rules! side_program {
    ($name:expr, $cells:expr) => {
        Program {
            name: $name,
            sources: shaders![
                "math/hash", "math/int64", "math/fixed", "math/coords", "noise/value",
                "noise/lattice", "noise/voronoi", "side/params", "side/fields", $cells, "side/profile",
                "side/body", "side/strata", "side/ground", "side/reference_kernel", "side/tuned_kernel"
            ],
            // The reference; a field by rectangles; the density; a first pass at the blocks, which
            // lists the words of four blocks that it cannot decide; and a second pass over that list.
            entries: &["direct", "rectangles", "densities", "drafts", "settle_listed"],
        }
    };
}

pub static PROGRAM: Program = side_program!("side", "side/cells/own");
pub static STEERED_PROGRAM: Program = side_program!("steered side", "side/cells/steered");

/// The owner of a block, or of its neighbour, lies at most this many cells from the one that holds it.
pub const CELL_MARGIN: u32 = 3;
/// The pass argument that makes the reference kernel write blocks, not an [`Output`].
pub const WRITE_BLOCKS: u32 = 4;
/// Each invocation of a tuned kernel makes a strip 4 samples wide and this many high.
pub const STRIP_ROWS: u32 = 8;
/// The most undecided words that one invocation of `settle_listed` works on.
pub const WORDS_PER_WORKER: u32 = 32;
/// Below this many samples, setting up the CPU's tables costs more than it saves.
const MIN_TUNED_SAMPLES: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    pub first_x: [u32; 2],
    pub first_z: [u32; 2],
    /// The low words of the input's first sample, and padding.
    pub first_cell: [u32; 4],
    pub padding: [[u32; 4]; 6],
}

pub struct SideStage {
    params: Arc<Params>,
    /// The field to make. With `None` it makes the blocks, and a second plane that says how to paint them.
    output: Option<Output>,
    /// A plane that gives each cell its biome, or its value of the field, in place of the settings.
    cells: Option<PlaneId>,
}

impl SideStage {
    pub fn new(params: &Arc<Params>, output: Option<Output>, cells: Option<PlaneId>) -> Self {
        Self { params: params.clone(), output, cells }
    }

    fn samples(&self, region: Region) -> impl Iterator<Item = (i64, i64)> {
        let [xs, zs] = tuned_kernel::lines(&self.params.fields, region);
        (0..region.samples()).map(move |at| (xs[at % xs.len()], zs[at / xs.len()]))
    }

    fn fill_field<T: Narrow>(
        &self,
        land: &Land,
        output: Output,
        region: Region,
        is_tuned: bool,
        out: &mut [T],
    ) {
        if is_tuned {
            return tuned_kernel::fill_field(land, output, region, out);
        }
        let fields = &self.params.fields;
        for (sample, (x, z)) in out.iter_mut().zip(self.samples(region)) {
            let steered =
                land.is_steered().then(|| land.steered(fields.owner_cell(x, z))).flatten();
            *sample = T::narrow(steered.unwrap_or_else(|| fields.sample(output, x, z)));
        }
    }
}

/// The cells that hold a region's samples, or the region itself at a level that is wider than a cell.
pub fn cells_over(fields: &Fields, region: Region) -> Region {
    let steps = (fields.cell_bits as u8).saturating_sub(region.level);
    let span = |first: i64, count: u32| {
        let last = (first + i64::from(count) - 1) >> steps;
        (first >> steps, (last - (first >> steps) + 1) as u32)
    };
    let ((x, width), (z, height)) = (span(region.x, region.width), span(region.z, region.height));
    Region::new(region.level + steps, x, z, width, height)
}

impl Stage for SideStage {
    fn digest(&self) -> u64 {
        let name = self.program().name.as_bytes();
        match self.output {
            Some(output) => {
                hash_bytes(&[name, bytes_of(&self.params.fields), &[output as u8]].concat())
            }
            None => hash_bytes(&[name, bytes_of(&*self.params)].concat()),
        }
    }

    fn planes(&self) -> &[Encoding] {
        match self.output {
            None => &[Encoding::Id, Encoding::Fixed],
            Some(Output::Biome) => &[Encoding::Id],
            Some(_) => &[Encoding::Fixed],
        }
    }

    fn reads(&self) -> Vec<StageId> {
        self.cells.iter().map(|plane| plane.stage).collect()
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let around = |plane: &PlaneId| {
            plane.over(cells_over(&self.params.fields, region).grown(CELL_MARGIN))
        };
        self.cells.iter().map(around).collect()
    }

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let land = &Land::new(&self.params, inputs.first());
        let is_tuned = kernel == Kernel::Tuned && region.samples() >= MIN_TUNED_SAMPLES;
        let (first, rest) = planes.split_at_mut(1);
        match self.output {
            Some(Output::Biome) => {
                self.fill_field::<u8>(land, Output::Biome, region, is_tuned, first[0])
            }
            Some(output) => {
                self.fill_field::<i32>(land, output, region, is_tuned, cast_slice_mut(first[0]))
            }
            None if is_tuned => {
                tuned_kernel::fill_blocks(land, region, first[0], rest[0].as_chunks_mut().0);
            }
            None => {
                let samples = first[0].iter_mut().zip(rest[0].as_chunks_mut().0);
                for ((block, look), (x, z)) in samples.zip(self.samples(region)) {
                    let sample = ground::sample(land, x, z);
                    (*block, *look) = (sample.block, sample.look);
                }
            }
        }
    }

    fn program(&self) -> &'static Program {
        if self.cells.is_some() { &STEERED_PROGRAM } else { &PROGRAM }
    }

    fn params(&self) -> &[u8] {
        bytes_of(&*self.params)
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        let (first_x, first_z) = (words(region.x as u64), words(region.z as u64));
        let cells = self.inputs(region).first().map(|input| input.region);
        let first_cell = cells.map_or([0; 4], |it| [it.x as u32, it.z as u32, 0, 0]);
        *record = bytemuck::cast(Job { first_x, first_z, first_cell, ..Job::zeroed() });
    }

    fn plan(&self, region: Region, kernel: Kernel) -> Plan {
        let fours = region.samples() as u32 / 4;
        let pass = |entry, invocations, argument| Pass { entry, invocations, argument };
        let alone = |pass| Plan { scratch_words: 0, passes: vec![pass] };
        match (kernel, self.output) {
            (Kernel::Reference, output) => {
                alone(pass("direct", fours, output.map_or(WRITE_BLOCKS, |it| it as u32)))
            }
            (Kernel::Tuned, Some(Output::Density)) => {
                alone(pass("densities", fours / STRIP_ROWS, 0))
            }
            (Kernel::Tuned, Some(output)) => {
                alone(pass("rectangles", fours / STRIP_ROWS, output as u32))
            }
            (Kernel::Tuned, None) => {
                let workers = fours.div_ceil(WORDS_PER_WORKER).next_multiple_of(64);
                let passes = vec![
                    pass("drafts", fours / STRIP_ROWS, 0),
                    pass("settle_listed", workers, workers),
                ];
                Plan { scratch_words: fours, passes }
            }
        }
    }
}
