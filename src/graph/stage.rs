//! A stage is a pure function of a region, written once for the CPU and once as data for a GPU.

use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::{coords::Region, hash::hash_bytes};

/// The engine rounds the sides of a GPU job's region up to a multiple of this.
pub const JOB_ALIGNMENT: u32 = 8;
/// The size of the `Job` struct in a stage's shaders.
pub const JOB_BYTES: usize = 128;
/// The most that the `Params` struct in a stage's shaders may take.
pub const PARAMS_BYTES: usize = 16384;
pub const MAX_INPUTS: usize = 72;
pub const MAX_PLANES: usize = 16;

/// Which of two equal implementations to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kernel {
    /// The definition, one sample at a time.
    Reference,
    Tuned,
}

pub trait Stage: Send + Sync {
    /// A hash of its own settings. The graph adds the digests of what it reads, and of its data.
    fn digest(&self) -> u64 {
        hash_bytes(&[self.program().name.as_bytes(), self.params()].concat())
    }

    /// What it writes.
    fn planes(&self) -> &[Encoding];

    /// Whether a region of any size takes long to make, because of its margin, its passes and its
    /// ancestors. Such a stage is always made in pieces that are kept and shared.
    fn is_costly(&self) -> bool {
        false
    }

    /// The other stages that it depends on anywhere, by which the graph is sorted. It may also read
    /// itself at a coarser level, and does not list that.
    fn reads(&self) -> Vec<StageId> {
        Vec::new()
    }

    /// Exactly which planes and regions it needs to make `region`.
    fn inputs(&self, _region: Region) -> Vec<Input> {
        Vec::new()
    }

    /// What it reads besides planes, such as an image, if that is too much for [`Stage::params`].
    fn bulk_data(&self) -> Option<&dyn BulkData> {
        None
    }

    /// Writes each plane row by row. `inputs` are in the order that [`Stage::inputs`] gave.
    ///
    /// It stays on the calling thread: the threads of a pool may all be waiting for its result.
    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]);

    /// Writes one plane with the tuned kernel and gives true, if that is quicker than making them all.
    fn fill_alone(
        &self,
        _plane: usize,
        _region: Region,
        _inputs: &[Plane],
        _out: &mut [u8],
    ) -> bool {
        false
    }

    fn program(&self) -> &'static Program;

    /// The shaders' `params`, shared by all jobs.
    fn params(&self) -> &[u8] {
        &[0; 16]
    }

    /// The shaders' `jobs[n]`: whatever differs from one region to the next.
    fn job(&self, _region: Region, _record: &mut [u8; JOB_BYTES]) {}

    /// The passes for a region. They may depend on its level and size, but not on its place.
    fn plan(&self, region: Region, kernel: Kernel) -> Plan;
}

/// Data that is handed out by region, so that changing a part of it remakes only what that reaches.
pub trait BulkData {
    /// Whether any of it lies under a region. An overlay is skipped where none does.
    fn reaches(&self, region: Region) -> bool;

    /// All that the samples of a region depend on, in a layout of the stage's choice. A shader reads
    /// it with `data_word`. A GPU holds one copy for each job, so keep it to a few megabytes.
    fn words(&self, region: Region) -> Vec<u32>;

    fn word_count(&self, region: Region) -> usize;

    /// A hash of all that those words depend on.
    fn digest(&self, region: Region) -> u64;

    /// Its source, if that must work the data out first. `reaches` and `digest` are quick all the same.
    fn slow_source(&self) -> Option<&dyn SlowSource> {
        None
    }
}

/// Works out bulk data that takes long, such as where roads run, and keeps it.
pub trait SlowSource {
    /// Whether the data of a region would come at once.
    fn is_prepared(&self, region: Region) -> bool;

    /// It may use a thread pool.
    fn prepare(&self, region: Region);
}

/// WGSL files, joined in order after the engine's own `shaders/engine.wgsl`.
#[derive(Debug)]
pub struct Program {
    pub name: &'static str,
    pub sources: &'static [&'static str],
    /// Its kernels. One that only [`Kernel::Reference`] dispatches is called `direct`.
    pub entries: &'static [&'static str],
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub scratch_words: u32,
    pub passes: Vec<Pass>,
}

/// One dispatch. The invocation id's `x` counts within a job, and its `y` is the job.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub entry: &'static str,
    /// Per job. The engine rounds it up to whole workgroups, so a kernel checks its bounds.
    pub invocations: u32,
    /// Reaches the kernel as `this_pass.argument`, so that one kernel can serve many passes.
    pub argument: u32,
}

/// The texts of these files of `shaders/`, for [`Program::sources`].
macro_rules! shaders {
    ($($file:expr),* $(,)?) => {
        &[$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $file, ".wgsl"))),*]
    };
}
pub(crate) use shaders;
