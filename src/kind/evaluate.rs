//! Runs stages on the CPU, remembering recent inputs so that neighbours share their ancestors.

use super::Kind;
use super::stage::{Input, Kernel};
use crate::layer::plane::Plane;
use crate::math::coords::{Region, TILE_SIZE};
use rayon::prelude::*;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

pub const MEMO_BYTES: usize = 64 << 20;
const MEMO_ENTRIES: usize = 1024;

pub struct Evaluator {
    pub kind: Box<dyn Kind>,
    memo_bytes: usize,
    /// Stages with all their planes over one region, the most recently used first.
    memo: Mutex<VecDeque<(usize, Arc<[Plane]>)>>,
}

impl Evaluator {
    pub fn new(kind: Box<dyn Kind>, memo_bytes: usize) -> Self {
        Self { kind, memo_bytes, memo: Mutex::default() }
    }

    /// Writes one plane into `out`. A region taller than a tile is shared between threads.
    pub fn fill(&self, wanted: Input, kernel: Kernel, out: &mut [u8]) {
        let region = wanted.region;
        if region.samples() == 0 {
            return;
        }
        if region.height <= TILE_SIZE {
            return self.fill_here(wanted, kernel, out);
        }
        let band_bytes = out.len() / region.height as usize * TILE_SIZE as usize;
        out.par_chunks_mut(band_bytes).enumerate().for_each(|(band, out)| {
            let region = region.part(0, band as u32 * TILE_SIZE, region.width, TILE_SIZE);
            self.fill_here(Input { region, ..wanted }, kernel, out);
        });
    }

    pub fn plane(&self, wanted: Input, kernel: Kernel) -> Plane {
        let mut plane =
            Plane::new(wanted.region, self.kind.stage(wanted.stage).planes()[wanted.plane]);
        self.fill(wanted, kernel, plane.bytes_mut());
        plane
    }

    /// Writes one plane into `out` on the calling thread.
    pub fn fill_here(&self, wanted: Input, kernel: Kernel, out: &mut [u8]) {
        if self.kind.stage(wanted.stage).planes().len() == 1 {
            self.run(wanted.stage, wanted.region, kernel, &mut [out]);
        } else {
            out.copy_from_slice(
                self.all_planes(wanted.stage, wanted.region, kernel)[wanted.plane].bytes(),
            );
        }
    }

    fn run(&self, stage: usize, region: Region, kernel: Kernel, planes: &mut [&mut [u8]]) {
        let stage = self.kind.stage(stage);
        let inputs = stage.inputs(region).into_iter().map(|input| self.recall(input, kernel));
        stage.fill(region, kernel, &inputs.collect::<Vec<Plane>>(), planes);
    }

    pub fn all_planes(&self, stage: usize, region: Region, kernel: Kernel) -> Vec<Plane> {
        let encodings = self.kind.stage(stage).planes().iter();
        let mut planes: Vec<Plane> = encodings.map(|it| Plane::new(region, *it)).collect();
        let mut bytes: Vec<&mut [u8]> = planes.iter_mut().map(Plane::bytes_mut).collect();
        self.run(stage, region, kernel, &mut bytes);
        planes
    }

    fn recall(&self, wanted: Input, kernel: Kernel) -> Plane {
        // The reference must not be handed what a tuned kernel made.
        if kernel == Kernel::Reference {
            return self.all_planes(wanted.stage, wanted.region, kernel).swap_remove(wanted.plane);
        }
        let lock = || self.memo.lock().unwrap_or_else(PoisonError::into_inner);
        let covers = |(stage, planes): &(usize, Arc<[Plane]>)| {
            *stage == wanted.stage
                && planes[0].region.intersection(&wanted.region) == Some(wanted.region)
        };
        let known = {
            let mut memo = lock();
            memo.iter().position(covers).and_then(|at| memo.remove(at))
        };
        let planes = known.map_or_else(
            || self.all_planes(wanted.stage, wanted.region, kernel).into(),
            |entry| entry.1,
        );
        let plane = planes[wanted.plane].cropped(wanted.region);

        let mut memo = lock();
        memo.push_front((wanted.stage, planes));
        let mut bytes = 0;
        let fitting = memo.iter().take(MEMO_ENTRIES).take_while(|(_, planes)| {
            bytes += planes.iter().map(|plane| plane.bytes().len()).sum::<usize>();
            bytes <= self.memo_bytes
        });
        let fitting = fitting.count();
        memo.truncate(fitting);
        plane
    }
}
