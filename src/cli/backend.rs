//! The flags that choose between GPU and CPU.

use super::say;
use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, headless_instance};
use crate::tiles::engine::Maker;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Backend {
    /// The GPU if there is one, and otherwise the CPU
    #[default]
    Auto,
    /// The GPU, or an error
    Gpu,
    Cpu,
}

#[derive(Clone, Debug, clap::Args)]
pub struct BackendFlags {
    /// What makes the tiles
    #[arg(long, value_enum, default_value_t)]
    pub backend: Backend,
    /// Use the GPU whose name contains this; see `vastmap adapters`
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
}

impl BackendFlags {
    pub fn maker(&self) -> Maker {
        match self.backend {
            Backend::Auto => Maker::Auto,
            Backend::Gpu => Maker::Gpu,
            Backend::Cpu => Maker::Cpu,
        }
    }

    pub fn require_gpu(&self) -> Result<Gpu, GpuError> {
        Gpu::open(&headless_instance(), self.adapter.as_deref(), None)
    }

    /// The GPU, unless the CPU was asked for. `auto` without one says what happens `instead`.
    pub fn gpu(&self, instead: &str) -> Result<Option<Gpu>, GpuError> {
        if self.backend == Backend::Cpu {
            return Ok(None);
        }
        match self.require_gpu() {
            Err(error)
                if self.backend == Backend::Auto
                    && !matches!(error, GpuError::UnknownAdapter { .. }) =>
            {
                say(format!("note: {instead}, because {error}"));
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }
}
