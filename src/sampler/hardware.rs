//! The user's choice between GPU and CPU, which reaches everything that makes samples.

use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, headless_instance};

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Backend {
    /// A hardware GPU if there is one, and otherwise the CPU
    #[default]
    Auto,
    /// The GPU, even a software adapter, or an error
    Gpu,
    Cpu,
}

impl Backend {
    /// Whether samples are made on an adapter. The CPU is faster than any software adapter.
    pub fn generates_on(self, is_software: bool) -> bool {
        self == Self::Gpu || (self == Self::Auto && !is_software)
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Hardware {
    /// What makes the tiles
    #[arg(long, value_enum, default_value_t)]
    pub backend: Backend,
    /// Use the GPU whose name contains this; see `vastmap adapters`
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
}

/// What [`Hardware::open`] found.
pub enum Device {
    Gpu(Gpu),
    /// The CPU was asked for.
    NotWanted,
    /// `auto` found no adapter that works, for this reason.
    Missing(GpuError),
}

impl Device {
    pub fn gpu(&self) -> Option<&Gpu> {
        if let Self::Gpu(gpu) = self { Some(gpu) } else { None }
    }
}

impl Hardware {
    /// A device of its own on the chosen adapter, whatever the backend.
    pub fn require_gpu(&self) -> Result<Gpu, GpuError> {
        Gpu::open(&headless_instance(), self.adapter.as_deref(), None)
    }

    /// Fails only if the user has asked for what this machine lacks.
    pub fn open(&self) -> Result<Device, GpuError> {
        if self.backend == Backend::Cpu {
            return Ok(Device::NotWanted);
        }
        match self.require_gpu() {
            Ok(gpu) => Ok(Device::Gpu(gpu)),
            Err(error @ GpuError::UnknownAdapter { .. }) => Err(error),
            Err(error) if self.backend == Backend::Auto => Ok(Device::Missing(error)),
            Err(error) => Err(error),
        }
    }
}
