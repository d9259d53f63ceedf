//! Makes regions on the GPU outside the cache: for files, comparisons and benchmarks.

use super::backlog::Allowance;
use super::engine::Engine;
use super::run::Run;
use super::run_plan::{Goal, Output, RunPlan, Step, aligned};
use crate::gpu::resources::rows;
use crate::gpu::runner::Batch;
use crate::gpu::{GpuError, readback::Readback};
use crate::graph::Graph;
use crate::graph::stage::Kernel;
use crate::layer::id::StageId;
use crate::layer::plane::Plane;
use crate::math::coords::{Region, TILE_SIZE};
use std::ops::Range;

impl Engine {
    /// Makes one plane and reads it back.
    #[cfg(feature = "internals")]
    pub fn read(
        &mut self,
        graph: &Graph,
        wanted: crate::layer::id::Input,
        kernel: Kernel,
    ) -> Result<Plane, GpuError> {
        let (stage, index, region) = (wanted.plane.stage, wanted.plane.index, wanted.region);
        Ok(self.read_planes(graph, stage, index..index + 1, region, kernel)?.swap_remove(0))
    }

    /// Makes some planes of a stage and reads them back. Costly inputs always use the tuned kernel.
    ///
    /// A region no larger than a tile takes one window of each costly level, and those are kept.
    pub fn read_planes(
        &mut self,
        graph: &Graph,
        stage: StageId,
        indices: Range<usize>,
        region: Region,
        kernel: Kernel,
    ) -> Result<Vec<Plane>, GpuError> {
        let stage = graph.resolve(stage, region);
        let encodings = &graph.stage(stage).planes()[indices.clone()];
        let mut planes: Vec<Plane> = encodings.iter().map(|it| Plane::new(region, *it)).collect();
        let size = aligned(region.part(0, 0, TILE_SIZE, TILE_SIZE));
        let jobs: Vec<Region> =
            region.pieces(TILE_SIZE).map(|it| Region { x: it.x, z: it.z, ..size }).collect();
        if jobs.is_empty() {
            return Ok(planes);
        }
        let (gpu, batch) = (self.gpu.clone(), Batch::new(graph, stage, kernel, &jobs));
        let placements = &batch.planes[indices.clone()];
        let last = placements[placements.len() - 1];
        let bytes = batch.start_of(0, placements[0])
            ..batch.start_of(0, last) + last.row_bytes() * size.height as usize;
        let mut collect = |(readback, regions): (Readback, &[Region])| {
            readback.read(&gpu, |all| {
                for (region, job) in regions.iter().zip(all.chunks(bytes.len())) {
                    for (plane, placement) in planes.iter_mut().zip(placements) {
                        let start = batch.start_of(0, *placement) - bytes.start;
                        plane.paste(*region, &job[start..], placement.row_bytes());
                    }
                }
            })
        };

        let (capacity, is_small) = (batch.capacity(&gpu).min(jobs.len()), jobs.len() == 1);
        let is_kept = is_small && kernel == Kernel::Tuned && graph.stage(stage).is_costly();
        let (mut in_flight, mut spare) = (None, None);
        for regions in jobs.chunks(capacity) {
            let buffer =
                spare.take().unwrap_or_else(|| Readback::buffer(&gpu, capacity * bytes.len()));
            let goal = || match is_kept {
                true => Goal::Source(stage, region),
                false => {
                    let output = Output::Buffer(buffer.clone(), bytes.clone());
                    Goal::Step(Step { stage, kernel, jobs: regions.to_vec(), output })
                }
            };
            let mut run = self.begin(graph, Kernel::Tuned, is_small, goal)?;
            // Each batch is computed while the one before is copied.
            self.finish(graph, &mut run, || {
                spare = in_flight.take().map(&mut collect).transpose()?.or(spare.take());
                Ok(())
            })?;
            let mut encoder = gpu.encoder("readback");
            for ((plane, encoding), placement) in
                indices.clone().zip(encodings).zip(placements).filter(|_| is_kept)
            {
                let layout =
                    rows(batch.start_of(0, *placement) - bytes.start, placement.row_bytes());
                let to = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
                run.sources().copy(
                    &gpu,
                    &mut encoder,
                    stage.plane(plane).over(region),
                    *encoding,
                    to,
                );
            }
            in_flight = Some((Readback::submit(&gpu, encoder, buffer), regions));
            run.end(self);
        }
        in_flight.map(collect).transpose()?;
        Ok(planes)
    }

    /// Makes regions of one level and size and leaves them on the GPU, as a benchmark needs.
    pub fn generate(
        &mut self,
        graph: &Graph,
        stage: StageId,
        kernel: Kernel,
        regions: &[Region],
    ) -> Result<(), GpuError> {
        let together = match graph.stage(stage).inputs(regions[0]).is_empty() {
            true => regions.len(),
            false => Batch::new(graph, stage, kernel, regions).capacity(&self.gpu),
        };
        for jobs in regions.chunks(together) {
            let goal =
                || Goal::Step(Step { stage, kernel, jobs: jobs.to_vec(), output: Output::Nowhere });
            let mut run = self.begin(graph, kernel, false, goal)?;
            self.finish(graph, &mut run, || Ok(()))?;
            run.end(self);
        }
        self.backlog.drain().map(drop)
    }

    /// Makes the costly tiles that a goal lacks with `kernel`, and gives the run that reaches it.
    fn begin(
        &mut self,
        graph: &Graph,
        kernel: Kernel,
        uses_windows: bool,
        goal: impl Fn() -> Goal,
    ) -> Result<Run, GpuError> {
        self.cache.next_round();
        loop {
            let run_plan = RunPlan::new(graph, &mut self.cache, goal(), uses_windows);
            if run_plan.missing_tiles.is_empty() {
                return Ok(Run::new(self, graph, run_plan));
            }
            self.complete(graph, kernel, &run_plan.missing_tiles)?;
        }
    }

    /// Submits all of a run, and calls `meanwhile` whenever the GPU is busy.
    fn finish(
        &mut self,
        graph: &Graph,
        run: &mut Run,
        mut meanwhile: impl FnMut() -> Result<(), GpuError>,
    ) -> Result<(), GpuError> {
        let mut allowance = Allowance::ENDLESS;
        while let Some(submitted) = run.submit(self, graph, &allowance) {
            meanwhile()?;
            run.account(self, submitted, &mut allowance)?;
        }
        Ok(())
    }
}
