//! Lays out a batch of jobs in one buffer and records a stage's passes over it.

use super::device::{Gpu, UNIFORM, buffer_binding};
use crate::kind::Kind;
use crate::kind::stage::{
    JOB_BYTES, Kernel, MOST_INPUTS, MOST_PLANES, PARAMS_BYTES, Pass, Program,
};
use crate::layer::Encoding;
use crate::math::coords::Region;
use bytemuck::{Pod, Zeroable};
use std::collections::HashMap;
use wgpu::BufferUsages;

pub const MOST_JOBS: usize = 128;
pub const WORKGROUP: u32 = 64;
/// Batches are cut to fit this, which also keeps each submission short.
const WORK_BYTES: usize = 16 << 20;
/// Rows that are copied to or from textures, and dynamic offsets, are aligned to this.
const ALIGNMENT: usize = 256;
/// Direct3D 12 copies through a temporary buffer unless a plane starts at a multiple of 512 bytes.
const PLANE_ALIGNMENT_WORDS: u32 = 128;

/// A stage's whole shader, as the app compiles it.
pub fn assemble(program: &Program) -> String {
    [&[include_str!("../../shaders/engine.wgsl")], program.sources].concat().join("\n")
}

/// Where a plane lies among one job's words.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Placement {
    pub offset: u32,
    pub stride: u32,
    pub holds_ids: u32,
    pub padding: u32,
}

impl Placement {
    pub fn row_bytes(&self) -> usize {
        4 * self.stride as usize
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Batch {
    pub level: u32,
    pub width: u32,
    pub height: u32,
    pub job_words: u32,
    pub scratch: Placement,
    pub planes: [Placement; MOST_PLANES],
    pub inputs: [Placement; MOST_INPUTS],
}

impl Batch {
    /// The layout for regions of one level and size.
    pub fn new(kind: &dyn Kind, stage: usize, kernel: Kernel, regions: &[Region]) -> Self {
        let (stage, first) = (kind.stage(stage), regions[0]);
        let mut batch = Self {
            level: first.level.into(),
            width: first.width,
            height: first.height,
            ..Self::zeroed()
        };
        for (index, encoding) in stage.planes().iter().enumerate() {
            batch.planes[index] = batch.place(*encoding, first.width, first.height);
        }
        // An input's size can vary with the place of its job, so each gets room for the largest.
        let mut inputs = stage.inputs(first);
        for region in &regions[1..] {
            for (largest, input) in inputs.iter_mut().zip(stage.inputs(*region)) {
                largest.region.width = largest.region.width.max(input.region.width);
                largest.region.height = largest.region.height.max(input.region.height);
            }
        }
        for (index, input) in inputs.iter().enumerate() {
            let encoding = kind.stage(input.stage).planes()[input.plane];
            batch.inputs[index] = batch.place(encoding, input.region.width, input.region.height);
        }
        batch.scratch = batch.place(Encoding::Fixed, stage.plan(first, kernel).scratch_words, 1);
        batch
    }

    fn place(&mut self, encoding: Encoding, width: u32, height: u32) -> Placement {
        let stride = ((width as usize * encoding.bytes()).next_multiple_of(ALIGNMENT) / 4) as u32;
        let offset = self.job_words;
        self.job_words += (stride * height).next_multiple_of(PLANE_ALIGNMENT_WORDS);
        Placement { offset, stride, holds_ids: u32::from(encoding == Encoding::Id), padding: 0 }
    }

    /// How many jobs run together.
    pub fn capacity(&self) -> usize {
        (WORK_BYTES / (4 * self.job_words as usize)).clamp(1, MOST_JOBS)
    }

    /// Where a job's plane starts in the work buffer, in bytes.
    pub fn start_of(&self, job: usize, plane: Placement) -> usize {
        4 * (job * self.job_words as usize + plane.offset as usize)
    }
}

pub struct Runner {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    pipelines: HashMap<(&'static str, &'static str), wgpu::ComputePipeline>,
    batch: wgpu::Buffer,
    passes: wgpu::Buffer,
    params: wgpu::Buffer,
    jobs: wgpu::Buffer,
    counters: wgpu::Buffer,
    work: wgpu::Buffer,
}

impl Runner {
    pub fn new(gpu: &Gpu) -> Self {
        let storage = buffer_binding(wgpu::BufferBindingType::Storage { read_only: false }, false);
        let per_pass = buffer_binding(wgpu::BufferBindingType::Uniform, true);
        let types = [UNIFORM, per_pass, UNIFORM, UNIFORM, storage, storage];
        Self {
            layout: gpu.layout("stage", wgpu::ShaderStages::COMPUTE, &types),
            pipelines: HashMap::new(),
            batch: gpu.buffer("batch", size_of::<Batch>(), BufferUsages::UNIFORM),
            passes: gpu.buffer("passes", 16 * ALIGNMENT, BufferUsages::UNIFORM),
            params: gpu.buffer("params", PARAMS_BYTES, BufferUsages::UNIFORM),
            jobs: gpu.buffer("jobs", MOST_JOBS * JOB_BYTES, BufferUsages::UNIFORM),
            counters: gpu.buffer("counters", 4 * MOST_JOBS, BufferUsages::STORAGE),
            work: gpu.buffer("work", WORK_BYTES, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            gpu: gpu.clone(),
        }
    }

    /// The buffer that holds a batch's inputs, scratch and results, grown if one job needs more.
    pub fn work_for(&mut self, batch: &Batch) -> wgpu::Buffer {
        let needed = 4 * batch.job_words as usize;
        if needed as u64 > self.work.size() {
            self.work = self.gpu.buffer("work", needed, self.work.usage());
        }
        self.work.clone()
    }

    /// Compiles a program's kernels, unless that has been done.
    pub fn compile(&mut self, program: &Program) {
        if self.pipelines.contains_key(&(program.name, program.entries[0])) {
            return;
        }
        let module = self.gpu.shader(program.name, &assemble(program));
        let layout = self.gpu.pipeline_layout(program.name, &[&self.layout]);
        for entry in program.entries {
            let pipeline =
                self.gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some(entry),
                    layout: Some(&layout),
                    module: &module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    cache: None,
                });
            self.pipelines.insert((program.name, entry), pipeline);
        }
    }

    /// Records the passes of up to [`Batch::capacity`] jobs. Submit them before recording more.
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        stage: &dyn crate::kind::stage::Stage,
        kernel: Kernel,
        batch: &Batch,
        regions: &[Region],
    ) {
        self.compile(stage.program());
        let mut records = vec![[0; JOB_BYTES]; regions.len()];
        for (region, record) in regions.iter().zip(&mut records) {
            stage.job(*region, record);
        }
        let passes = stage.plan(regions[0], kernel).passes;
        self.write_passes(&passes);
        self.gpu.queue.write_buffer(&self.batch, 0, bytemuck::bytes_of(batch));
        self.gpu.queue.write_buffer(&self.params, 0, stage.params());
        self.gpu.queue.write_buffer(&self.jobs, 0, records.as_flattened());
        encoder.clear_buffer(&self.counters, 0, None);

        let one_pass = wgpu::BufferBinding {
            buffer: &self.passes,
            offset: 0,
            size: wgpu::BufferSize::new(16),
        };
        let resources = [
            self.batch.as_entire_binding(),
            wgpu::BindingResource::Buffer(one_pass),
            self.params.as_entire_binding(),
            self.jobs.as_entire_binding(),
            self.work.as_entire_binding(),
            self.counters.as_entire_binding(),
        ];
        let bindings = self.gpu.bind("stage", &self.layout, &resources);
        let mut compute = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        for (index, pass) in passes.iter().enumerate() {
            compute.set_pipeline(&self.pipelines[&(stage.program().name, pass.entry)]);
            compute.set_bind_group(0, &bindings, &[(index * ALIGNMENT) as u32]);
            compute.dispatch_workgroups(
                pass.invocations.div_ceil(WORKGROUP),
                regions.len() as u32,
                1,
            );
        }
    }

    fn write_passes(&mut self, passes: &[Pass]) {
        let mut words = vec![0; passes.len() * ALIGNMENT / 4];
        for (record, pass) in words.chunks_mut(ALIGNMENT / 4).zip(passes) {
            record[0] = pass.argument;
        }
        if (passes.len() * ALIGNMENT) as u64 > self.passes.size() {
            self.passes =
                self.gpu.buffer("passes", passes.len() * ALIGNMENT, BufferUsages::UNIFORM);
        }
        self.gpu.queue.write_buffer(&self.passes, 0, bytemuck::cast_slice(&words));
    }
}
