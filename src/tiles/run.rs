//! Runs a run plan's steps on the GPU, a slice at a time, and can wait between any two slices.

use super::backlog::Allowance;
use super::cache::Key;
use super::engine::Engine;
use super::run_plan::{Output, RunPlan, Step};
use super::sources::{Source, Sources, new_texture};
use super::time_slice::{PassKind, Slice, Workload};
use crate::gpu::GpuError;
use crate::gpu::resources::rows;
use crate::gpu::runner::{Batch, Workspace};
use crate::graph::Graph;
use std::ops::Range;
use std::time::Duration;

/// A cheap stage with no more passes than this runs them without a pause.
const FEW_PASSES: usize = 3;

pub struct Run {
    /// The last is in hand.
    steps: Vec<Step>,
    sources: Sources,
    workspace: Workspace,
    /// The jobs of that step that are in the workspace. Those before them are done.
    jobs: Range<usize>,
    next_load: usize,
    /// The layout of that step's jobs, once it has begun.
    batch: Option<Batch>,
    /// The time that its slices have taken.
    pub spent: Duration,
}

/// Work that the GPU has been given.
pub struct Submitted {
    slice: Slice,
    began: Duration,
    /// The level, if the work is on a costly stage.
    costly_level: Option<u8>,
}

impl Run {
    pub fn new(engine: &mut Engine, graph: &Graph, run_plan: RunPlan) -> Self {
        let RunPlan { steps, mut sources, .. } = run_plan;
        for step in &steps {
            engine.runner.pipelines.compile(graph.stage(step.stage).program(), step.kernel);
        }
        sources.spare = std::mem::take(&mut engine.spare_textures);
        let workspace =
            engine.spare_workspace.take().unwrap_or_else(|| Workspace::new(&engine.gpu));
        Self {
            steps,
            sources,
            workspace,
            jobs: 0..0,
            next_load: 0,
            batch: None,
            spent: Duration::ZERO,
        }
    }

    pub fn is_done(&self) -> bool {
        self.steps.is_empty()
    }

    /// Submits as much as fits a slice, if anything does.
    pub fn submit(
        &mut self,
        engine: &mut Engine,
        graph: &Graph,
        allowance: &Allowance,
    ) -> Option<Submitted> {
        let slice = engine.backlog.next_slice(allowance);
        let mut submitted =
            Submitted { slice, began: engine.backlog.timeline.now(), costly_level: None };
        let mut has_work = false;
        while let Some(step) = self.steps.last() {
            let level = graph.stage(step.stage).is_costly().then_some(step.jobs[0].level);
            if !self.submit_batch(engine, graph, &mut submitted.slice) {
                break;
            }
            (has_work, submitted.costly_level) = (true, level.or(submitted.costly_level));
        }
        has_work.then_some(submitted)
    }

    /// Hands a slice to the backlog, which may wait for it.
    pub fn account(
        &mut self,
        engine: &mut Engine,
        submitted: Submitted,
        allowance: &mut Allowance,
    ) -> Result<(), GpuError> {
        let took = engine.backlog.add(submitted.slice, submitted.began, allowance)?;
        self.spent += took.max(Duration::from_nanos(1));
        engine.busy += took;
        engine.monitor.report(submitted.costly_level)
    }

    /// Hands its buffers and textures to the next run.
    pub fn end(self, engine: &mut Engine) {
        let Sources { spare, passing, .. } = self.sources;
        engine.spare_textures = if passing.is_empty() { spare } else { passing };
        engine.spare_workspace = Some(self.workspace);
    }

    /// Submits the passes of one batch that fit, and says whether any did.
    fn submit_batch(&mut self, engine: &mut Engine, graph: &Graph, slice: &mut Slice) -> bool {
        let Some(step) = self.steps.last() else { return false };
        let (stage, first) = (graph.stage(step.stage), step.jobs[0]);
        let passes = stage.plan(first, step.kernel).passes;
        let can_pause = stage.is_costly() || passes.len() > FEW_PASSES;
        let passes_per_load = if can_pause { 1 } else { FEW_PASSES };
        let loads = passes.chunks(passes_per_load).map(|passes| Workload {
            kind: PassKind {
                program: stage.program().name,
                entry: passes[0].entry,
                stage: step.stage,
                level: first.level,
                kernel: step.kernel,
            },
            invocations: passes.iter().map(|pass| u64::from(pass.invocations)).sum(),
        });
        let loads: Vec<Workload> = loads.collect();
        let (speeds, from) = (&engine.backlog.speeds, self.next_load);
        if loads.get(from).is_some_and(|load| !slice.admits(speeds, *load, self.jobs.len().max(1)))
        {
            return false;
        }

        let (gpu, mut encoder) = (&engine.gpu, engine.gpu.encoder("stage"));
        let batch = *self
            .batch
            .get_or_insert_with(|| Batch::new(graph, step.stage, step.kernel, &step.jobs));
        if self.jobs.is_empty() {
            let count = slice.room_for(speeds, &loads).min(batch.capacity(gpu));
            self.jobs.end = step.jobs.len().min(self.jobs.start + count);
            let regions = &step.jobs[self.jobs.clone()];
            self.workspace.load(gpu, &mut encoder, stage, &batch, regions, &passes);
            for (job, region) in regions.iter().enumerate() {
                let inputs = graph.inputs(step.stage, *region).into_iter().zip(batch.inputs);
                for (input, placement) in inputs.filter(|it| it.0.region.samples() > 0) {
                    let layout = rows(batch.start_of(job, placement), placement.row_bytes());
                    let to = wgpu::TexelCopyBufferInfo { buffer: &self.workspace.work, layout };
                    let encoding = graph.encoding(input.plane);
                    self.sources.copy(gpu, &mut encoder, input, encoding, to);
                }
            }
        }
        let jobs = self.jobs.len();
        while let Some(load) = loads.get(self.next_load)
            && (self.next_load == from || slice.admits(speeds, *load, jobs))
        {
            slice.add(speeds, *load, jobs);
            self.next_load += 1;
        }
        let range = from * passes_per_load..passes.len().min(self.next_load * passes_per_load);
        let work = (jobs * range.len()) as f64 / passes.len().max(1) as f64;
        engine.runner.record(&mut encoder, &self.workspace, stage.program(), &passes, range, jobs);
        if self.next_load == loads.len() {
            self.finish_batch(engine, graph, &mut encoder, &batch);
        }
        engine.backlog.timeline.submit(encoder.finish(), work);
        true
    }

    /// Copies the results to where they go, and moves on.
    fn finish_batch(
        &mut self,
        engine: &mut Engine,
        graph: &Graph,
        encoder: &mut wgpu::CommandEncoder,
        batch: &Batch,
    ) {
        let Some(step) = self.steps.last() else { return };
        let (stage, buffer) = (graph.stage(step.stage), &self.workspace.work);
        for (job, index) in self.jobs.clone().enumerate() {
            let (region, encodings) = (step.jobs[index], stage.planes().iter().copied());
            let planes: Vec<wgpu::Texture> = match &step.output {
                Output::Inputs => {
                    encodings.map(|it| self.sources.texture(&engine.gpu, region, it)).collect()
                }
                Output::Window => {
                    encodings.map(|it| new_texture(&engine.gpu, region, it)).collect()
                }
                Output::Tiles(tiles) => {
                    engine.tiles_made += 1;
                    let keys = Key::all(graph, step.stage, tiles[index]).zip(encodings);
                    keys.map(|(key, encoding)| engine.cache.insert(key, encoding)).collect()
                }
                Output::Buffer(readback, bytes) => {
                    let from = (4 * job * batch.job_words as usize + bytes.start) as u64;
                    let length = bytes.len() as u64;
                    encoder.copy_buffer_to_buffer(
                        buffer,
                        from,
                        readback,
                        index as u64 * length,
                        length,
                    );
                    continue;
                }
                Output::Nowhere => continue,
            };
            for (texture, placement) in planes.iter().zip(batch.planes) {
                let layout = rows(batch.start_of(job, placement), placement.row_bytes());
                let from = wgpu::TexelCopyBufferInfo { buffer, layout };
                encoder.copy_buffer_to_texture(from, texture.as_image_copy(), texture.size());
            }
            let source = Source { region, planes, _leases: Vec::new() };
            if matches!(step.output, Output::Window) {
                engine.cache.insert_window(graph, step.stage, source.clone());
            }
            if matches!(step.output, Output::Inputs | Output::Window) {
                self.sources.add(step.stage, source);
            }
        }
        (self.jobs.start, self.next_load) = (self.jobs.end, 0);
        if self.jobs.end == step.jobs.len() {
            self.steps.pop();
            (self.jobs, self.batch) = (0..0, None);
        }
    }

    /// Its sources, once it is done.
    pub fn sources(&mut self) -> &mut Sources {
        &mut self.sources
    }
}
