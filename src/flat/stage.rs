//! The stage that makes one layer of the flat world, and the data that its shaders read.

use super::{field::CellField, tuned_kernel};
use crate::graph::stage::{JOB_BYTES, Kernel, Pass, Plan, Program, Stage, shaders};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Region, sample_block};
use crate::math::fixed::split;
use crate::math::hash::{Key, hash_bytes, words};
use crate::noise::columns::Narrow;
use crate::rules::MAX_RULES;
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice_mut};

pub static PROGRAM: Program = Program {
    name: "flat",
    sources: shaders![
        "math/hash",
        "math/int64",
        "math/fixed",
        "math/coords",
        "noise/value",
        "noise/voronoi",
        "flat/rules",
        "flat/field",
        "flat/tuned_kernel",
        "flat/voronoi_culling"
    ],
    entries: &["direct", "patches", "cull", "refine"],
};

/// Samples on a side of what one invocation of the tuned kernels writes.
pub const PATCH: u32 = 4;
/// The most patches that one invocation of `refine` takes from the work list.
const PATCHES_PER_INVOCATION: u32 = 16;

/// A number to divide by, with `(2^32 - 1) / value`, which turns the division into multiplications.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Divisor {
    pub value: u32,
    pub reciprocal: u32,
    pub padding: [u32; 2],
}

impl Divisor {
    fn new(value: u32) -> Self {
        Self { value, reciprocal: u32::MAX / value, padding: [0; 2] }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    pub cell_size: Divisor,
    pub warp_period: Divisor,
    pub climate_period: Divisor,
    pub warp_reach: i32,
    pub site_reach: i32,
    pub output: u32,
    pub rule_count: u32,
    pub rules: [[u32; 4]; MAX_RULES],
}

/// Where a job's first sample lies on one axis. The tuned kernels count from here in 32 bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Start {
    pub cell: [u32; 2],
    pub warp_line: [u32; 2],
    pub cell_remainder: u32,
    pub warp_remainder: u32,
    pub padding: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    pub warp_key: Key,
    pub site_key: Key,
    pub climate_key: Key,
    pub first_x: [u32; 2],
    pub first_z: [u32; 2],
    pub start_x: Start,
    pub start_z: Start,
}

pub struct FlatStage {
    pub field: CellField,
    encoding: [Encoding; 1],
    params: Box<Params>,
    digest: u64,
}

impl FlatStage {
    pub fn new(field: CellField, encoding: Encoding) -> Self {
        let voronoi = &field.voronoi;
        let params = Box::new(Params {
            cell_size: Divisor::new(voronoi.cell_size),
            warp_period: Divisor::new(voronoi.warp_period),
            climate_period: Divisor::new(field.climate_period),
            warp_reach: voronoi.warp_reach,
            site_reach: voronoi.site_reach,
            output: field.output as u32,
            rule_count: field.rules.len() as u32,
            rules: field.packed_rules(),
        });
        let used = std::mem::offset_of!(Params, rules) + 16 * field.rules.len();
        let parts =
            [b"flat", &bytes_of(&*params)[..used], bytes_of(&voronoi.site_key), &[encoding as u8]];
        Self { digest: hash_bytes(&parts.concat()), field, encoding: [encoding], params }
    }

    fn fill_as<T: Narrow>(&self, region: Region, kernel: Kernel, out: &mut [T]) {
        match kernel {
            Kernel::Reference => self.field.fill(region, out),
            Kernel::Tuned => tuned_kernel::fill(&self.field, region, out),
        }
    }

    fn start(&self, index: i64, level: u8) -> Start {
        let voronoi = &self.field.voronoi;
        let block = sample_block(index, level, voronoi.cell_size);
        let (cell, cell_remainder) = split(block, voronoi.cell_size);
        let (warp_line, warp_remainder) = split(block, voronoi.warp_period);
        Start {
            cell: words(cell as u64),
            warp_line: words(warp_line as u64),
            cell_remainder,
            warp_remainder,
            padding: [0; 2],
        }
    }

    /// The side of the squares to cull. One must span at most two squares of the warp's lattice,
    /// and little enough of a cell for most to hold one value.
    fn square_side(&self, level: u8) -> Option<u32> {
        let voronoi = &self.field.voronoi;
        let span = |side: u32| u64::from(side - 1) << level;
        let fits = |side: &u32| {
            let share = if *side > PATCH { 4 } else { 2 };
            span(*side) <= u64::from(voronoi.warp_period.min(voronoi.cell_size / share))
        };
        [2 * PATCH, PATCH].into_iter().find(fits)
    }
}

impl Stage for FlatStage {
    fn digest(&self) -> u64 {
        self.digest
    }

    fn planes(&self) -> &[Encoding] {
        &self.encoding
    }

    fn fill(&self, region: Region, kernel: Kernel, _inputs: &[Plane], planes: &mut [&mut [u8]]) {
        match self.encoding[0] {
            Encoding::Id => self.fill_as::<u8>(region, kernel, planes[0]),
            Encoding::Fixed => self.fill_as::<i32>(region, kernel, cast_slice_mut(planes[0])),
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        bytes_of(&*self.params)
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        *record = bytemuck::cast(Job {
            warp_key: self.field.voronoi.warp_key,
            site_key: self.field.voronoi.site_key,
            climate_key: self.field.climate_key,
            first_x: words(region.x as u64),
            first_z: words(region.z as u64),
            start_x: self.start(region.x, region.level),
            start_z: self.start(region.z, region.level),
        });
    }

    fn plan(&self, region: Region, kernel: Kernel) -> Plan {
        let samples = region.samples() as u32;
        let patches = samples / PATCH.pow(2);
        let pass = |entry, invocations, argument| Pass { entry, invocations, argument };
        let (scratch_words, passes) = match (kernel, self.square_side(region.level)) {
            (Kernel::Reference, _) => (0, vec![pass("direct", samples / 4, 0)]),
            (Kernel::Tuned, None) => (0, vec![pass("patches", patches, 0)]),
            (Kernel::Tuned, Some(side)) => {
                let workers = patches.div_ceil(PATCHES_PER_INVOCATION).next_multiple_of(64);
                (
                    patches,
                    vec![
                        pass("cull", samples / side.pow(2), side),
                        pass("refine", workers, workers),
                    ],
                )
            }
        };
        Plan { scratch_words, passes }
    }
}
