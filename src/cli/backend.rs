//! Opens what `--backend` and `--adapter` ask for, and says when the CPU stands in for a GPU.

use super::messages::say;
use crate::gpu::{GpuError, device::Gpu};
use crate::sampler::Sampler;
use crate::sampler::hardware::{Backend, Device, Hardware};

/// The GPU, unless the CPU was asked for. `auto` without one says what happens `instead`.
pub fn open_gpu(hardware: &Hardware, instead: &str) -> Result<Option<Gpu>, GpuError> {
    let device = hardware.open()?;
    if let Device::Missing(why) = &device {
        say(format!("note: {instead}, because {why}"));
    }
    Ok(device.gpu().cloned())
}

/// `on_cpu` is what the note calls the work, such as `searching on the CPU`.
pub fn open_sampler(hardware: &Hardware, on_cpu: &str) -> Result<Sampler, GpuError> {
    Ok(noted(
        Sampler::new(open_gpu(hardware, on_cpu)?.as_ref(), hardware.backend).recovering(hardware),
        on_cpu,
    ))
}

/// A sampler for pictures, which need an adapter for all but plain colours.
pub fn open_for_painting(hardware: &Hardware) -> Result<Sampler, GpuError> {
    const PLAIN: &str = "drawing plain colours on the CPU";
    if hardware.backend == Backend::Cpu {
        say(format!("note: {PLAIN}"));
    }
    let sampler = Sampler::new(open_gpu(hardware, PLAIN)?.as_ref(), hardware.backend);
    Ok(noted(sampler.recovering(hardware), "making tiles on the CPU"))
}

fn noted(sampler: Sampler, on_cpu: &str) -> Sampler {
    if sampler.gpu().is_some() && !sampler.uses_gpu() {
        say(format!("note: {on_cpu}, which is faster than this machine's software adapter"));
    }
    sampler
}
