//! Makes tiles and regions on the GPU, after whatever their stages read.

use super::cache::{Cache, Key, format_of};
use super::{STORED_SIZE, Tile};
use crate::gpu::device::{Gpu, extent, rows, texels};
use crate::gpu::runner::{Batch, Runner};
use crate::gpu::{GpuError, readback::Readback};
use crate::kind::Kind;
use crate::kind::evaluate::Evaluator;
use crate::kind::stage::{Input, JOB_ALIGNMENT, Kernel};
use crate::layer::plane::Plane;
use crate::math::coords::{Region, TILE_SIZE};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

pub const CACHE_BYTES: usize = 96 << 20;
/// No submission of cached tiles is planned to take longer, since systems reset a GPU that stays busy.
const LONGEST_SUBMISSION: Duration = Duration::from_millis(40);

/// What makes the tiles that go into the cache.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Maker {
    Gpu,
    Cpu,
}

/// All planes of a stage over one tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Task {
    stage: usize,
    tile: Tile,
}

pub struct Engine {
    pub gpu: Gpu,
    pub cache: Cache,
    pub tiles_made: u64,
    runner: Runner,
    /// Seconds per tile as last measured, by stage and level.
    costs: HashMap<(usize, u8), f64>,
}

pub fn key(kind: &dyn Kind, stage: usize, plane: usize, tile: Tile) -> Key {
    Key { digest: kind.stage(stage).digest(), plane, tile }
}

impl Engine {
    pub fn new(gpu: &Gpu, cache_bytes: usize) -> Self {
        let cache = Cache::new(gpu, cache_bytes);
        Self {
            gpu: gpu.clone(),
            cache,
            tiles_made: 0,
            runner: Runner::new(gpu),
            costs: HashMap::new(),
        }
    }

    /// Makes the missing tiles in order until `allowance` is spent, but always at least one.
    /// Returns how many are still missing, counting those that they are made from.
    pub fn make(
        &mut self,
        evaluator: &Evaluator,
        stage: usize,
        tiles: &[Tile],
        maker: Maker,
        allowance: Duration,
    ) -> Result<usize, GpuError> {
        let kind = &*evaluator.kind;
        let tasks = self.missing(kind, tiles.iter().map(|tile| Task { stage, tile: *tile }), maker);
        if tasks.is_empty() {
            return Ok(0);
        }
        // Earlier work must not count against the tiles.
        self.gpu.wait()?;
        let (start, mut done) = (Instant::now(), 0);
        while let Some(first) = tasks.get(done) {
            let group = (first.stage, first.tile.level);
            let left =
                allowance.saturating_sub(start.elapsed()).min(LONGEST_SUBMISSION).as_secs_f64();
            let affordable = self.costs.get(&group).map_or(usize::from(left > 0.0), |cost| {
                // Rounding up lets batches grow where the wait for a submission is most of the cost.
                if left < *cost { 0 } else { (left / cost).ceil() as usize }
            });
            if affordable == 0 && done > 0 && allowance != Duration::MAX {
                break;
            }
            let alike =
                tasks[done..].iter().take_while(|task| (task.stage, task.tile.level) == group);
            let tiles: Vec<Tile> = alike.take(affordable.max(1)).map(|task| task.tile).collect();
            let began = Instant::now();
            match maker {
                Maker::Gpu => self.make_on_gpu(kind, first.stage, &tiles),
                Maker::Cpu => self.make_on_cpu(evaluator, first.stage, &tiles),
            }
            self.gpu.wait()?;
            self.costs
                .insert(group, (began.elapsed().as_secs_f64() / tiles.len() as f64).max(1e-7));
            done += tiles.len();
        }
        Ok(tasks.len() - done)
    }

    /// Makes regions of one level and size and leaves them on the GPU, as a benchmark needs.
    pub fn generate(
        &mut self,
        kind: &dyn Kind,
        stage: usize,
        kernel: Kernel,
        regions: &[Region],
    ) -> Result<(), GpuError> {
        let batch = Batch::new(kind, stage, kernel, regions);
        for regions in regions.chunks(batch.capacity()) {
            self.cache.next_round();
            let encoder = self.record(kind, stage, kernel, &batch, regions);
            self.gpu.queue.submit([encoder.finish()]);
        }
        self.gpu.wait()
    }

    /// Makes one plane and reads it back. Each batch is computed while the one before is copied.
    pub fn read(
        &mut self,
        kind: &dyn Kind,
        wanted: Input,
        kernel: Kernel,
    ) -> Result<Plane, GpuError> {
        let Input { stage, plane: index, region } = wanted;
        let mut plane = Plane::new(region, kind.stage(stage).planes()[index]);
        let side = |length: u32| length.min(TILE_SIZE).next_multiple_of(JOB_ALIGNMENT);
        let (width, height) = (side(region.width), side(region.height));
        let jobs: Vec<Region> =
            region.pieces(TILE_SIZE).map(|piece| Region { width, height, ..piece }).collect();
        if jobs.is_empty() {
            return Ok(plane);
        }
        let (gpu, batch) = (self.gpu.clone(), Batch::new(kind, stage, kernel, &jobs));
        let placement = batch.planes[index];
        let job_bytes = placement.row_bytes() * height as usize;
        let mut collect = |(readback, regions): (Readback, &[Region])| {
            readback.read(&gpu, |bytes| {
                for (region, bytes) in regions.iter().zip(bytes.chunks(job_bytes)) {
                    plane.paste(*region, bytes, placement.row_bytes());
                }
            })
        };

        let capacity = batch.capacity().min(jobs.len());
        let (mut in_flight, mut spare) = (None, None);
        for regions in jobs.chunks(capacity) {
            self.cache.next_round();
            let mut encoder = self.record(kind, stage, kernel, &batch, regions);
            let work = self.runner.work_for(&batch);
            let buffer =
                spare.take().unwrap_or_else(|| Readback::buffer(&gpu, capacity * job_bytes));
            for job in 0..regions.len() {
                let (from, to) = (batch.start_of(job, placement) as u64, (job * job_bytes) as u64);
                encoder.copy_buffer_to_buffer(&work, from, &buffer, to, job_bytes as u64);
            }
            if let Some(earlier) =
                in_flight.replace((Readback::submit(&gpu, encoder, buffer), regions))
            {
                spare = Some(collect(earlier)?);
            }
        }
        in_flight.map(collect).transpose()?;
        Ok(plane)
    }

    /// The tasks that are not cached, each after those that it reads.
    fn missing(
        &mut self,
        kind: &dyn Kind,
        wanted: impl Iterator<Item = Task>,
        maker: Maker,
    ) -> Vec<Task> {
        let (mut seen, mut tasks) = (HashSet::new(), Vec::new());
        let mut is_missing = |task: &Task| {
            let planes = 0..kind.stage(task.stage).planes().len();
            let absent = planes
                .filter(|plane| self.cache.get(key(kind, task.stage, *plane, task.tile)).is_none());
            absent.count() > 0 && seen.insert(*task)
        };
        tasks.extend(wanted.filter(&mut is_missing));
        let (mut next, mut has_inputs) = (0, false);
        // The CPU's evaluator finds its own inputs.
        while maker == Maker::Gpu && next < tasks.len() {
            let Task { stage, tile } = tasks[next];
            let read = sources(kind, stage, tile.stored_region()).inspect(|_| has_inputs = true);
            tasks.extend(read.filter(&mut is_missing));
            next += 1;
        }
        if has_inputs {
            tasks.sort_by_key(|task| (task.stage, Reverse(task.tile.level)));
        }
        tasks
    }

    fn make_on_gpu(&mut self, kind: &dyn Kind, stage: usize, tiles: &[Tile]) {
        let regions: Vec<Region> = tiles.iter().map(|tile| tile.stored_region()).collect();
        let batch = Batch::new(kind, stage, Kernel::Tuned, &regions);
        for (tiles, regions) in tiles.chunks(batch.capacity()).zip(regions.chunks(batch.capacity()))
        {
            let mut encoder = self.record(kind, stage, Kernel::Tuned, &batch, regions);
            let buffer = &self.runner.work_for(&batch);
            for (job, tile) in tiles.iter().enumerate() {
                for (plane, encoding) in kind.stage(stage).planes().iter().enumerate() {
                    let texture = self.cache.insert(key(kind, stage, plane, *tile), *encoding);
                    let layout = rows(
                        batch.start_of(job, batch.planes[plane]),
                        batch.planes[plane].row_bytes(),
                    );
                    let source = wgpu::TexelCopyBufferInfo { buffer, layout };
                    encoder.copy_buffer_to_texture(
                        source,
                        texture.as_image_copy(),
                        extent([STORED_SIZE; 2]),
                    );
                }
            }
            self.gpu.queue.submit([encoder.finish()]);
        }
        self.tiles_made += tiles.len() as u64;
    }

    fn make_on_cpu(&mut self, evaluator: &Evaluator, stage: usize, tiles: &[Tile]) {
        let make = |tile: &Tile| evaluator.all_planes(stage, tile.stored_region(), Kernel::Tuned);
        for (tile, planes) in tiles.iter().zip(tiles.par_iter().map(make).collect::<Vec<_>>()) {
            for (index, plane) in planes.iter().enumerate() {
                let texture =
                    self.cache.insert(key(&*evaluator.kind, stage, index, *tile), plane.encoding);
                self.gpu.write_texture(&texture, 0, [0; 2], [STORED_SIZE; 2], plane.bytes());
            }
        }
        self.gpu.queue.submit([]);
        self.tiles_made += tiles.len() as u64;
    }

    /// Makes what the regions read, and returns commands that gather it and run their passes.
    fn record(
        &mut self,
        kind: &dyn Kind,
        stage: usize,
        kernel: Kernel,
        batch: &Batch,
        regions: &[Region],
    ) -> wgpu::CommandEncoder {
        let needed = self.missing(
            kind,
            regions.iter().flat_map(|region| sources(kind, stage, *region)),
            Maker::Gpu,
        );
        for alike in needed.chunk_by(|a, b| (a.stage, a.tile.level) == (b.stage, b.tile.level)) {
            self.make_on_gpu(
                kind,
                alike[0].stage,
                &alike.iter().map(|task| task.tile).collect::<Vec<_>>(),
            );
        }

        let mut encoder = self.gpu.encoder("stage");
        let buffer = &self.runner.work_for(batch);
        for (job, region) in regions.iter().enumerate() {
            for (input, placement) in
                kind.stage(stage).inputs(*region).into_iter().zip(batch.inputs)
            {
                let gathered = self.gather(&mut encoder, kind, input);
                let layout = rows(batch.start_of(job, placement), placement.row_bytes());
                let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
                encoder.copy_texture_to_buffer(
                    gathered.as_image_copy(),
                    destination,
                    gathered.size(),
                );
            }
        }
        self.runner.record(&mut encoder, kind.stage(stage), kernel, batch, regions);
        encoder
    }

    /// Joins an input's pieces from cached tiles. They cannot go into the buffer one by one:
    /// Direct3D 12 overwrites the gaps between rows when a copy's offset is not aligned.
    fn gather(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        kind: &dyn Kind,
        input: Input,
    ) -> wgpu::Texture {
        let format = format_of(kind.stage(input.stage).planes()[input.plane]);
        let size = [input.region.width, input.region.height];
        let gathered =
            self.gpu.texture("input", size, format, 1, wgpu::TextureUsages::TEXTURE_BINDING);
        for tile in Tile::over(input.region) {
            let cached = self.cache.get(key(kind, input.stage, input.plane, tile));
            let entry = cached.expect("inputs were just made, and stay for the round");
            let Some(shared) = tile.region().intersection(&input.region) else { continue };
            let inside = |outer: Region| [(shared.x - outer.x) as u32, (shared.z - outer.z) as u32];
            encoder.copy_texture_to_texture(
                texels(&entry.texture.texture, inside(tile.stored_region())),
                texels(&gathered, inside(input.region)),
                extent([shared.width, shared.height]),
            );
        }
        gathered
    }
}

/// The tiles that a stage reads to make a region.
fn sources(kind: &dyn Kind, stage: usize, region: Region) -> impl Iterator<Item = Task> {
    let inputs = kind.stage(stage).inputs(region).into_iter();
    inputs.flat_map(|input| {
        Tile::over(input.region).map(move |tile| Task { stage: input.stage, tile })
    })
}
