//! The stage that gives each sample the temperature, humidity and density of the cell that holds it.

use super::params::{Fields, Params};
use super::{stage::Job, tuned_kernel::lines};
use crate::graph::stage::{JOB_BYTES, Kernel, Pass, Plan, Program, Stage, shaders};
use crate::layer::{Encoding, plane::Plane};
use crate::math::{coords::Region, hash::words};
use bytemuck::{Zeroable, bytes_of, cast_slice_mut};
use std::sync::Arc;

pub static PROGRAM: Program = Program {
    name: "cell climate",
    sources: shaders![
        "math/hash",
        "math/int64",
        "math/fixed",
        "math/coords",
        "noise/value",
        "noise/lattice",
        "noise/voronoi",
        "side/params",
        "side/fields",
        "side/cell_climate"
    ],
    entries: &["cell_climate"],
};

pub struct CellClimate(pub Arc<Params>);

impl Stage for CellClimate {
    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; 3]
    }

    fn fill(&self, region: Region, _: Kernel, _: &[Plane], planes: &mut [&mut [u8]]) {
        let fields: &Fields = &self.0.fields;
        let [xs, zs] = lines(fields, region);
        for (at, block) in zs.iter().flat_map(|z| xs.iter().map(|x| [*x, *z])).enumerate() {
            let values = fields.cell_fields(block.map(|it| it >> fields.cell_bits));
            planes.iter_mut().zip(values).for_each(|(plane, it)| cast_slice_mut(plane)[at] = it);
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        bytes_of(&self.0.fields)
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        let (first_x, first_z) = (words(region.x as u64), words(region.z as u64));
        *record = bytemuck::cast(Job { first_x, first_z, ..Job::zeroed() });
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass =
            Pass { entry: "cell_climate", invocations: region.samples() as u32, argument: 0 };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}
