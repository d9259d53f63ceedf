//! Runs stages on the CPU.
//!
//! A costly stage is always made in pieces that the memo keeps. A cheap one is made on exactly the
//! rectangle that is asked for, unless the caller has neighbours: see [`Evaluator::planes`].

use super::memo::{Memo, Series};
use super::{Graph, cancel};
use super::{shared_reads::SharedReads, stage::Kernel};
use crate::layer::id::{Input, StageId};
use crate::layer::plane::Plane;
use crate::math::coords::{Region, TILE_SIZE};
use rayon::prelude::*;
use std::sync::Arc;

pub const MEMO_BYTES: usize = 128 << 20;
/// A wider fill is cut into pieces, so that the planes between its stages stay small.
const WIDEST_FILL: u32 = 1024;

/// Runs a graph on the CPU. Clones share one memo.
#[derive(Clone)]
pub struct Evaluator {
    pub graph: Arc<Graph>,
    memo: Arc<Memo>,
}

impl Evaluator {
    pub fn new(graph: Graph, memo_bytes: usize) -> Self {
        Self { graph: Arc::new(graph), memo: Arc::new(Memo::new(memo_bytes)) }
    }

    pub fn memo(&self) -> &Arc<Memo> {
        &self.memo
    }

    /// Uses another evaluator's memo from now on.
    pub fn share_memo(&mut self, other: &Self) {
        self.memo = other.memo.clone();
    }

    /// Writes one plane into `out`. A region taller than a tile and its margins is shared between threads.
    pub fn fill(&self, wanted: Input, kernel: Kernel, out: &mut [u8]) {
        let region = wanted.region;
        if region.samples() == 0 {
            return;
        }
        if region.height <= TILE_SIZE + 2 {
            return self.fill_here(wanted, kernel, out);
        }
        let band_bytes = out.len() / region.height as usize * TILE_SIZE as usize;
        out.par_chunks_mut(band_bytes).enumerate().for_each(|(band, out)| {
            let region = region.part(0, band as u32 * TILE_SIZE, region.width, TILE_SIZE);
            self.fill_here(Input { region, ..wanted }, kernel, out);
        });
    }

    pub fn plane(&self, wanted: Input, kernel: Kernel) -> Plane {
        let mut plane = Plane::new(wanted.region, self.graph.encoding(wanted.plane));
        self.fill(wanted, kernel, plane.bytes_mut());
        plane
    }

    /// Writes one plane into `out` on the calling thread.
    pub fn fill_here(&self, wanted: Input, kernel: Kernel, out: &mut [u8]) {
        let region = wanted.region;
        let stage = self.graph.stage(self.graph.resolve(wanted.plane.stage, region));
        if stage.planes().len() == 1 && !stage.is_costly() && stage.inputs(region).is_empty() {
            return stage.fill(region, kernel, &[], &mut [out]);
        }
        let size = stage.planes()[wanted.plane.index].bytes();
        for part in region.pieces(WIDEST_FILL) {
            let wanted = Input { region: part, ..wanted };
            let out = &mut out[region.offset_of(&part) * size..];
            if part.width == region.width {
                Request::new(self, kernel, false).fill(wanted, &mut out[..part.samples() * size]);
                continue;
            }
            let mut made = Plane::new(part, stage.planes()[wanted.plane.index]);
            Request::new(self, kernel, false).fill(wanted, made.bytes_mut());
            let lines = out.chunks_mut(region.width as usize * size);
            lines
                .zip(made.bytes().chunks(part.width as usize * size))
                .for_each(|(line, made)| line[..made.len()].copy_from_slice(made));
        }
    }

    /// All planes of a stage on the calling thread. Only costly stages touch the memo.
    pub fn all_planes(&self, stage: StageId, region: Region, kernel: Kernel) -> Vec<Plane> {
        let mut request = Request::new(self, kernel, false);
        request.shared.add(&self.graph, stage, region);
        request.obtain(stage, region)
    }

    /// [`Evaluator::all_planes`] of several stages, which share what they read.
    pub fn stages(&self, stages: &[StageId], region: Region, kernel: Kernel) -> Vec<Vec<Plane>> {
        let mut request = Request::new(self, kernel, false);
        stages.iter().for_each(|stage| request.shared.add(&self.graph, *stage, region));
        let planes = |&stage: &StageId| {
            self.graph
                .planes(self.graph.resolve(stage, region))
                .map(|plane| request.read(plane.over(region)))
                .collect()
        };
        stages.iter().map(planes).collect()
    }

    /// All planes of a stage on the calling thread. Cheap stages too are made in pieces and kept,
    /// so that requests that overlap share their work.
    pub fn planes(&self, stage: StageId, region: Region, kernel: Kernel) -> Vec<Plane> {
        // It may use a pool, so it must come before this thread claims any piece.
        self.graph.prepare(stage, region);
        self.kept_planes(stage, region, kernel)
    }

    fn kept_planes(&self, stage: StageId, region: Region, kernel: Kernel) -> Vec<Plane> {
        let mut planes = self.blank(stage, region);
        let series = Series { graph: &self.graph, stage, kernel };
        self.memo.fill(series, &mut planes, |stage, area| {
            Request::new(self, kernel, true).run(stage, area)
        });
        planes
    }

    /// The coarsest level of a costly stage that some thread is making now.
    pub fn level_in_progress(&self) -> Option<u8> {
        self.memo.level_in_progress()
    }

    /// Drops the kept pieces that overlap a region, so that a benchmark can make them again.
    pub fn forget(&self, stage: StageId, region: Region, kernel: Kernel) {
        self.memo.forget(Series { graph: &self.graph, stage, kernel }, region);
    }

    /// The bytes that the memo holds.
    #[cfg(feature = "internals")]
    pub fn memo_bytes(&self) -> usize {
        self.memo.bytes()
    }

    fn made(&self, stage: StageId, region: Region, kernel: Kernel, inputs: &[Plane]) -> Vec<Plane> {
        let mut planes = self.blank(stage, region);
        let mut bytes: Vec<&mut [u8]> = planes.iter_mut().map(Plane::bytes_mut).collect();
        self.graph.stage(stage).fill(region, kernel, inputs, &mut bytes);
        planes
    }

    fn blank(&self, stage: StageId, region: Region) -> Vec<Plane> {
        self.graph.stage(stage).planes().iter().map(|it| Plane::new(region, *it)).collect()
    }
}

/// One call's walk through the stages.
struct Request<'a> {
    evaluator: &'a Evaluator,
    kernel: Kernel,
    keeps_cheap_stages: bool,
    shared: SharedReads,
    /// Every input so far, with all the planes of its stage.
    inputs: Vec<(StageId, Region, Vec<Plane>)>,
}

impl<'a> Request<'a> {
    fn new(evaluator: &'a Evaluator, kernel: Kernel, keeps_cheap_stages: bool) -> Self {
        Self {
            evaluator,
            kernel,
            keeps_cheap_stages,
            shared: SharedReads::default(),
            inputs: Vec::new(),
        }
    }

    fn obtain(&mut self, stage: StageId, region: Region) -> Vec<Plane> {
        if self.keeps_cheap_stages || self.evaluator.graph.stage(stage).is_costly() {
            self.evaluator.kept_planes(stage, region, self.kernel)
        } else {
            self.run(stage, region)
        }
    }

    /// Writes one plane, and makes no more of the others than its stage must.
    fn fill(&mut self, Input { plane, region }: Input, out: &mut [u8]) {
        let (evaluator, kernel) = (self.evaluator, self.kernel);
        let id = evaluator.graph.resolve(plane.stage, region);
        let stage = evaluator.graph.stage(id);
        if stage.is_costly() {
            return out.copy_from_slice(self.obtain(plane.stage, region)[plane.index].bytes());
        }
        self.shared.add(&evaluator.graph, id, region);
        self.with_inputs(id, region, |inputs| {
            if kernel == Kernel::Reference || !stage.fill_alone(plane.index, region, inputs, out) {
                out.copy_from_slice(
                    evaluator.made(id, region, kernel, inputs)[plane.index].bytes(),
                );
            }
        });
    }

    fn run(&mut self, stage: StageId, region: Region) -> Vec<Plane> {
        let (evaluator, kernel) = (self.evaluator, self.kernel);
        let stage = evaluator.graph.resolve(stage, region);
        self.with_inputs(stage, region, |inputs| evaluator.made(stage, region, kernel, inputs))
    }

    fn with_inputs<R>(
        &mut self,
        stage: StageId,
        region: Region,
        work: impl FnOnce(&[Plane]) -> R,
    ) -> R {
        let graph = &self.evaluator.graph;
        let wanted = graph.inputs(stage, region);
        // Such an overlay lies everywhere. Keeping what is under it would take a wider ring of pieces.
        if graph.stage(stage).bulk_data().is_some_and(|data| data.slow_source().is_some())
            && let Some(Input { plane, region }) = wanted.first()
        {
            let under = self.run(plane.stage, *region);
            self.inputs.push((plane.stage, *region, under));
        }
        let places: Vec<_> = wanted.iter().map(|it| (self.find(*it), it.plane.index)).collect();
        // A whole plane is lent, not copied, unless it is read again.
        let is_lent = |n: usize, whole: Region| {
            whole == wanted[n].region && !places[n + 1..].contains(&places[n])
        };
        let take = |(n, &(at, index)): (usize, &(usize, usize))| {
            let (_, whole, planes) = &mut self.inputs[at];
            let plane = &mut planes[index];
            if is_lent(n, *whole) {
                std::mem::replace(plane, Plane::new(Region { width: 0, ..*whole }, plane.encoding))
            } else {
                plane.cropped(wanted[n].region)
            }
        };
        let inputs: Vec<Plane> = places.iter().enumerate().map(take).collect();
        cancel::check();
        let result = work(&inputs);
        for (n, plane) in inputs.into_iter().enumerate() {
            let (_, whole, planes) = &mut self.inputs[places[n].0];
            if is_lent(n, *whole) {
                planes[places[n].1] = plane;
            }
        }
        result
    }

    /// Where an input lies among those so far, once it has been made.
    fn find(&mut self, Input { plane, region }: Input) -> usize {
        let known = self.inputs.iter().position(|it| it.0 == plane.stage && it.1.contains(&region));
        known.unwrap_or_else(|| {
            let region = self.shared.around(plane.stage, region);
            let planes = self.obtain(plane.stage, region);
            self.inputs.push((plane.stage, region, planes));
            self.inputs.len() - 1
        })
    }

    fn read(&mut self, wanted: Input) -> Plane {
        let at = self.find(wanted);
        self.inputs[at].2[wanted.plane.index].cropped(wanted.region)
    }
}
