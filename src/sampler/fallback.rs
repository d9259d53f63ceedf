//! What is tried after a device has failed: the same adapter, then the next, and at last the CPU.

use super::hardware::{Backend, Hardware};
use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, describe, is_software, matching};
use std::time::{Duration, Instant};

/// A choice that has been lost this often is passed over. Any other fault counts as this many.
const MAX_LOSSES: usize = 3;
/// A failure counts for this long, so that a laptop may lose its device at every sleep.
const MEMORY: Duration = Duration::from_secs(3600);

/// An adapter that draws, and whether it also makes the samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub adapter: String,
    pub generates: bool,
}

impl Choice {
    pub fn backend(&self) -> Backend {
        if self.generates { Backend::Gpu } else { Backend::Cpu }
    }
}

impl std::fmt::Display for Choice {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let tiles = if self.generates { "" } else { ", with tiles from the CPU" };
        write!(out, "{}{tiles}", self.adapter)
    }
}

#[derive(Clone)]
pub struct Fallback {
    hardware: Hardware,
    failures: Vec<(Choice, GpuError, Instant)>,
}

impl Fallback {
    pub fn new(hardware: Hardware) -> Self {
        Self { hardware, failures: Vec::new() }
    }

    pub fn record(&mut self, choice: Choice, error: GpuError) {
        log::warn!("starting the graphics device again: {error}");
        self.failures.push((choice, error, Instant::now()));
    }

    /// What is left to try, the best first, each with its place in `adapters`. Those are names, with
    /// whether each is software.
    pub fn choices(&self, adapters: &[(String, bool)]) -> Vec<(usize, Choice)> {
        let backend = self.hardware.backend;
        let is_allowed = |generates: bool, is_software: bool| match generates {
            true => backend.generates_on(is_software),
            false => backend != Backend::Gpu,
        };
        let each = |generates: bool| {
            let allowed =
                adapters.iter().enumerate().filter(move |it| is_allowed(generates, it.1.1));
            allowed.map(move |(index, it)| (index, Choice { adapter: it.0.clone(), generates }))
        };
        each(true).chain(each(false)).filter(|it| self.losses(&it.1) < MAX_LOSSES).collect()
    }

    /// Opens the best choice that is left. With none, it gives the last failure.
    pub fn open(
        &mut self,
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<(Gpu, Choice), GpuError> {
        self.failures.retain(|it| it.2.elapsed() < MEMORY);
        let found = matching(instance, self.hardware.adapter.as_deref(), surface)?;
        let names: Vec<_> = found.iter().map(|it| (describe(it), is_software(it))).collect();
        for (index, choice) in self.choices(&names) {
            match Gpu::on(found[index].clone()) {
                Ok(mut gpu) => {
                    let is_full = |it: &&GpuError| matches!(it, GpuError::OutOfMemory);
                    gpu.tile_memory >>= self.errors(&choice).filter(is_full).count();
                    return Ok((gpu, choice));
                }
                Err(error) => self.failures.push((choice, error, Instant::now())),
            }
        }
        Err(self.failures.last().map_or_else(GpuError::no_adapter, |it| it.1.clone()))
    }

    /// The flags that lead to a choice, so that other work avoids what has failed.
    pub fn hardware_for(&self, choice: &Choice) -> Hardware {
        if self.failures.iter().all(|it| it.0 == *choice) {
            return self.hardware.clone();
        }
        let backend = if choice.generates { self.hardware.backend } else { Backend::Cpu };
        Hardware { backend, adapter: Some(choice.adapter.clone()) }
    }

    /// What to tell the user after a failure, now that `choice` is in use.
    pub fn message(&self, choice: &Choice) -> Option<String> {
        self.failures.last().map(|(failed, ..)| match failed == choice {
            true => "The graphics device was lost and has been started again.".into(),
            false => format!("{} failed. Now using {choice}.", failed.adapter),
        })
    }

    fn errors(&self, choice: &Choice) -> impl Iterator<Item = &GpuError> {
        self.failures.iter().filter(move |it| it.0 == *choice).map(|it| &it.1)
    }

    fn losses(&self, choice: &Choice) -> usize {
        self.errors(choice).map(|it| if it.is_transient() { 1 } else { MAX_LOSSES }).sum()
    }
}
