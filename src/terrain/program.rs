//! GPU boilerplate that the terrain's stages share: program sources and job records.

use crate::graph::stage::{JOB_BYTES, Pass};
use crate::layer::id::Input;
use crate::math::coords::Region;
use crate::math::hash::words;
use bytemuck::{Pod, Zeroable};

/// A program of the shared arithmetic and these files of `shaders/`.
macro_rules! program {
    ($name:expr, [$($file:expr),*], $entries:expr) => {
        crate::graph::stage::Program {
            name: $name,
            sources: crate::graph::stage::shaders![
                "math/hash", "math/int64", "math/fixed", "math/coords", "math/curves", "noise/basis",
                "noise/octave", "noise/row", "terrain/resample", $($file),*
            ],
            entries: $entries,
        }
    };
}
pub(crate) use program;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    pub first_x: [u32; 2],
    pub first_z: [u32; 2],
    /// For each of the first inputs, the low words of its first sample, its width and its height.
    pub windows: [[u32; 4]; 7],
}

pub fn write_job(region: Region, inputs: &[Input], record: &mut [u8; JOB_BYTES]) {
    let mut job =
        Job { first_x: words(region.x as u64), first_z: words(region.z as u64), ..Job::zeroed() };
    for (window, Input { region, .. }) in job.windows.iter_mut().zip(inputs) {
        *window = [region.x as u32, region.z as u32, region.width, region.height];
    }
    *record = bytemuck::cast(job);
}

/// The methods of `Stage` that are the same for every stage with a field `params`.
macro_rules! params_and_job {
    () => {
        fn params(&self) -> &[u8] {
            &self.params
        }

        fn job(&self, region: Region, record: &mut [u8; crate::graph::stage::JOB_BYTES]) {
            crate::terrain::program::write_job(region, &self.inputs(region), record);
        }
    };
}
pub(crate) use params_and_job;

pub fn pass(entry: &'static str, invocations: u32) -> Pass {
    Pass { entry, invocations, argument: 0 }
}
