//! Makes some planes of a stage over a large region, on all of the CPU's threads.

use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::{id::StageId, plane::Plane};
use crate::math::coords::{Region, TILE_SIZE};
use rayon::prelude::*;
use std::ops::Range;

pub fn read(
    evaluator: &Evaluator,
    stage: StageId,
    indices: Range<usize>,
    region: Region,
) -> Vec<Plane> {
    if indices.len() == 1 {
        return vec![evaluator.plane(stage.plane(indices.start).over(region), Kernel::Tuned)];
    }
    let encodings = &evaluator.graph.stage(stage).planes()[indices.clone()];
    let mut planes: Vec<Plane> = encodings.iter().map(|it| Plane::new(region, *it)).collect();
    let pieces: Vec<Region> = region.pieces(TILE_SIZE).collect();
    for group in pieces.chunks(4 * rayon::current_num_threads()) {
        let made = group.par_iter().map(|piece| evaluator.all_planes(stage, *piece, Kernel::Tuned));
        for piece in made.collect::<Vec<_>>() {
            for (plane, part) in planes.iter_mut().zip(&piece[indices.clone()]) {
                let row_bytes = part.region.width as usize * part.encoding.bytes();
                plane.paste(part.region, part.bytes(), row_bytes);
            }
        }
    }
    planes
}
