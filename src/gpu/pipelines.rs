//! Compiles the stages' kernels: at once, or for a window on other threads.

use super::{GpuError, device::Gpu, pipeline_cache::PipelineCache};
use crate::graph::stage::{Kernel, Program};
use crate::task::Task;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A stage's whole shader, as the app compiles it for a device's [`Gpu::lanes`].
pub fn assemble(program: &Program, lanes: u32) -> String {
    let lanes = format!("const LANES = {lanes}i;");
    [&[&lanes, include_str!("../../shaders/engine.wgsl")], program.sources].concat().join("\n")
}

/// The kernels to compile for a program. All are compiled together, so that no later request waits
/// for one. The reference is left out until it is asked for, since it is often the slowest to
/// compile.
pub fn entries_for(program: &Program, kernel: Kernel) -> impl Iterator<Item = &'static str> {
    let entries = program.entries.iter().copied();
    entries.filter(move |entry| kernel == Kernel::Reference || *entry != "direct")
}

/// A program's name, and that of one of its kernels.
type Name = (&'static str, &'static str);

pub struct Compiled {
    pipeline: wgpu::ComputePipeline,
    pub took: Duration,
}

/// What is missing of a program.
struct Order {
    program: &'static Program,
    entries: Vec<&'static str>,
}

#[derive(Clone)]
struct Compiler {
    gpu: Gpu,
    layout: wgpu::PipelineLayout,
    cache: Option<PipelineCache>,
}

impl Compiler {
    fn compile(&self, Order { program, entries }: &Order) -> Vec<(Name, Compiled)> {
        let (began, name) = (Instant::now(), program.name);
        let module = self.gpu.bounded_shader(name, &assemble(program, self.gpu.lanes));
        let compile = |entry: &&'static str| {
            let began = Instant::now();
            let pipeline =
                self.gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some(entry),
                    layout: Some(&self.layout),
                    module: &module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    cache: self.cache.as_ref().map(|it| &it.cache),
                });
            ((name, *entry), Compiled { pipeline, took: began.elapsed() })
        };
        let compiled = entries.iter().map(compile).collect();
        self.cache.iter().for_each(PipelineCache::save);
        let thread = std::thread::current();
        log::debug!("compiled {name} in {:.0?} on {:?}", began.elapsed(), thread.name());
        compiled
    }
}

pub struct Pipelines {
    compiler: Compiler,
    pub compiled: HashMap<Name, Compiled>,
    is_for_a_window: bool,
    waiting: Vec<Order>,
    /// By program.
    tasks: HashMap<&'static str, Task<Vec<(Name, Compiled)>>>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, bindings: &wgpu::BindGroupLayout) -> Self {
        let layout = gpu.pipeline_layout("stage", &[bindings]);
        Self {
            compiler: Compiler { gpu: gpu.clone(), layout, cache: None },
            compiled: HashMap::new(),
            is_for_a_window: false,
            waiting: Vec::new(),
            tasks: HashMap::new(),
        }
    }

    /// From now on, frames get their kernels only through [`Self::work_in_background`].
    pub fn serve_a_window(&mut self, cache: Option<PipelineCache>) {
        (self.is_for_a_window, self.compiler.cache) = (true, cache);
    }

    pub fn get(&self, program: &Program, entry: &'static str) -> &wgpu::ComputePipeline {
        &self.compiled[&(program.name, entry)].pipeline
    }

    /// Compiles those of [`entries_for`] that have not been compiled.
    pub fn compile(&mut self, program: &'static Program, kernel: Kernel) {
        if let Some(order) = self.missing(program, kernel) {
            self.compiled.extend(self.compiler.compile(&order));
        }
    }

    /// Whether a frame may use a program. If not, it is ordered.
    pub fn order(&mut self, program: &'static Program, kernel: Kernel) -> bool {
        let missing = self.is_for_a_window.then(|| self.missing(program, kernel)).flatten();
        let Some(order) = missing else { return true };
        if self.waiting.iter().all(|it| it.program.name != program.name)
            && !self.tasks.contains_key(program.name)
        {
            self.waiting.push(order);
        }
        false
    }

    /// Takes in what has been compiled, and starts on what was ordered. Call it between frames.
    pub fn work_in_background(&mut self) -> Result<(), GpuError> {
        let ended: Vec<_> = self
            .tasks
            .iter_mut()
            .filter_map(|(name, task)| Some((*name, task.try_take()?)))
            .collect();
        for (name, result) in ended {
            self.tasks.remove(name);
            self.compiled.extend(result.map_err(|error| GpuError::Driver(error.to_string()))?);
        }
        let threads = if self.has_one_context() { 1 } else { rayon::current_num_threads() };
        while self.tasks.len() < threads && !self.waiting.is_empty() {
            let (order, compiler) = (self.waiting.remove(0), self.compiler.clone());
            self.tasks.insert(order.program.name, Task::start(move |_| compiler.compile(&order)));
        }
        Ok(())
    }

    pub fn is_compiling(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// Whether a compiler holds the device. wgpu panics if another thread waits for it for long.
    pub fn holds_the_device(&self) -> bool {
        self.has_one_context() && self.is_compiling()
    }

    /// Waits for the compilers, since a driver may crash if its device or process ends under them.
    pub fn finish(&mut self) {
        self.tasks.drain().for_each(|(_, mut task)| task.wait(Duration::from_secs(20)));
    }

    fn has_one_context(&self) -> bool {
        self.compiler.gpu.backend() == wgpu::Backend::Gl
    }

    fn missing(&self, program: &'static Program, kernel: Kernel) -> Option<Order> {
        let entries: Vec<_> = entries_for(program, kernel)
            .filter(|entry| !self.compiled.contains_key(&(program.name, entry)))
            .collect();
        (!entries.is_empty()).then_some(Order { program, entries })
    }
}
