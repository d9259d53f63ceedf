//! Lays out a batch of jobs in one buffer and records a stage's passes over it.

use super::device::{Gpu, WORKGROUP};
use super::pipelines::Pipelines;
use super::resources::{UNIFORM, buffer_binding};
use crate::graph::Graph;
use crate::graph::stage::{
    JOB_BYTES, Kernel, MAX_INPUTS, MAX_PLANES, PARAMS_BYTES, Pass, Program, Stage,
};
use crate::layer::{Encoding, id::StageId};
use crate::math::coords::Region;
use bytemuck::{Pod, Zeroable};
use std::ops::Range;
use wgpu::BufferUsages;

pub const MAX_JOBS: usize = 128;
/// A work buffer grows from this as batches need.
const FIRST_WORK_BYTES: usize = 16 << 20;
/// Rows that are copied to or from textures, and dynamic offsets, are aligned to this.
const ALIGNMENT: usize = 256;
/// Direct3D 12 copies through a temporary buffer unless a plane starts at a multiple of 512 bytes.
const PLANE_ALIGNMENT_WORDS: u32 = 128;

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
    pub planes: [Placement; MAX_PLANES],
    pub inputs: [Placement; MAX_INPUTS],
    pub data: Placement,
}

impl Batch {
    /// The layout for regions of one level and size.
    pub fn new(graph: &Graph, id: StageId, kernel: Kernel, regions: &[Region]) -> Self {
        let (stage, first) = (graph.stage(id), regions[0]);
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
        let mut inputs = graph.inputs(id, first);
        for region in &regions[1..] {
            for (largest, input) in inputs.iter_mut().zip(stage.inputs(*region)) {
                largest.region.width = largest.region.width.max(input.region.width);
                largest.region.height = largest.region.height.max(input.region.height);
            }
        }
        for (index, input) in inputs.iter().enumerate() {
            let encoding = graph.encoding(input.plane);
            batch.inputs[index] = batch.place(encoding, input.region.width, input.region.height);
        }
        if let Some(data) = stage.bulk_data() {
            let words = regions.iter().map(|region| data.word_count(*region)).max();
            batch.data = batch.place(Encoding::Fixed, words.unwrap_or(0) as u32, 1);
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
    pub fn capacity(&self, gpu: &Gpu) -> usize {
        (gpu.work_memory / (4 * self.job_words as usize)).clamp(1, MAX_JOBS)
    }

    /// Where a job's plane starts in the work buffer, in bytes.
    pub fn start_of(&self, job: usize, plane: Placement) -> usize {
        4 * (job * self.job_words as usize + plane.offset as usize)
    }
}

/// The buffers of one batch. A batch that pauses keeps its own, so that others can run meanwhile.
pub struct Workspace {
    batch: wgpu::Buffer,
    passes: wgpu::Buffer,
    params: wgpu::Buffer,
    jobs: wgpu::Buffer,
    counters: wgpu::Buffer,
    /// Inputs, bulk data, scratch and results.
    pub work: wgpu::Buffer,
}

impl Workspace {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            batch: gpu.buffer("batch", size_of::<Batch>(), BufferUsages::UNIFORM),
            passes: gpu.buffer("passes", 16 * ALIGNMENT, BufferUsages::UNIFORM),
            params: gpu.buffer("params", PARAMS_BYTES, BufferUsages::UNIFORM),
            jobs: gpu.buffer("jobs", MAX_JOBS * JOB_BYTES, BufferUsages::UNIFORM),
            counters: gpu.buffer("counters", 4 * MAX_JOBS, BufferUsages::STORAGE),
            work: gpu.buffer(
                "work",
                FIRST_WORK_BYTES,
                BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            ),
        }
    }

    /// Sets up a batch of up to [`Batch::capacity`] jobs. Submit it before loading another.
    pub fn load(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        stage: &dyn Stage,
        batch: &Batch,
        regions: &[Region],
        passes: &[Pass],
    ) {
        let mut records = vec![[0; JOB_BYTES]; regions.len()];
        for (region, record) in regions.iter().zip(&mut records) {
            stage.job(*region, record);
        }
        let mut arguments = vec![0; passes.len() * ALIGNMENT / 4];
        for (record, pass) in arguments.chunks_mut(ALIGNMENT / 4).zip(passes) {
            record[0] = pass.argument;
        }
        for (label, buffer, bytes) in [
            ("work", &mut self.work, batch.start_of(regions.len(), Placement::zeroed())),
            ("passes", &mut self.passes, 4 * arguments.len()),
        ] {
            if bytes as u64 > buffer.size() {
                *buffer = gpu.buffer(label, bytes.next_power_of_two(), buffer.usage());
            }
        }
        gpu.queue.write_buffer(&self.passes, 0, bytemuck::cast_slice(&arguments));
        gpu.queue.write_buffer(&self.batch, 0, bytemuck::bytes_of(batch));
        gpu.queue.write_buffer(&self.params, 0, stage.params());
        gpu.queue.write_buffer(&self.jobs, 0, records.as_flattened());
        for (job, region) in regions.iter().enumerate() {
            let Some(words) = stage.bulk_data().map(|data| data.words(*region)) else { break };
            let start = batch.start_of(job, batch.data) as u64;
            gpu.queue.write_buffer(&self.work, start, bytemuck::cast_slice(&words));
        }
        encoder.clear_buffer(&self.counters, 0, None);
    }
}

pub struct Runner {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    pub pipelines: Pipelines,
}

impl Runner {
    pub fn new(gpu: &Gpu) -> Self {
        let storage = buffer_binding(wgpu::BufferBindingType::Storage { read_only: false }, false);
        let per_pass = buffer_binding(wgpu::BufferBindingType::Uniform, true);
        let types = [UNIFORM, per_pass, UNIFORM, UNIFORM, storage, storage];
        let layout = gpu.layout("stage", wgpu::ShaderStages::COMPUTE, &types);
        Self { pipelines: Pipelines::new(gpu, &layout), layout, gpu: gpu.clone() }
    }

    /// Records a range of the passes of a loaded batch, whose program has been compiled.
    pub fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        workspace: &Workspace,
        program: &Program,
        passes: &[Pass],
        range: Range<usize>,
        jobs: usize,
    ) {
        let one_pass = wgpu::BufferBinding {
            buffer: &workspace.passes,
            offset: 0,
            size: wgpu::BufferSize::new(16),
        };
        let resources = [
            workspace.batch.as_entire_binding(),
            wgpu::BindingResource::Buffer(one_pass),
            workspace.params.as_entire_binding(),
            workspace.jobs.as_entire_binding(),
            workspace.work.as_entire_binding(),
            workspace.counters.as_entire_binding(),
        ];
        let bindings = self.gpu.bind("stage", &self.layout, &resources);
        let mut compute = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
        for (index, pass) in range.clone().zip(&passes[range]) {
            compute.set_pipeline(self.pipelines.get(program, pass.entry));
            compute.set_bind_group(0, &bindings, &[(index * ALIGNMENT) as u32]);
            compute.dispatch_workgroups(pass.invocations.div_ceil(WORKGROUP), jobs as u32, 1);
        }
    }
}
