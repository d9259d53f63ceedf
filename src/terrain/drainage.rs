//! The stage that turns simulated erosion into the `flow` and `drainage` layers.

use super::erosion::cell::{HEIGHT, LINK, RIVER, SINK, SURFACE, drained_area};
use super::erosion::parents::Parents;
use super::planes::{AREA, EROSION, FLOW};
use super::program::{params_and_job, pass, program};
use super::{erosion::Erosion, resample::holding};
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use bytemuck::{bytes_of, cast_slice_mut};
use std::ops::RangeInclusive;

pub static PROGRAM: Program =
    program!("drainage", ["terrain/erosion/cell", "terrain/drainage"], &["fours"]);

/// Finer levels repeat the finest simulated one. At coarser ones, every sample is a sink.
pub struct Drainage {
    levels: RangeInclusive<u8>,
    params: Vec<u8>,
}

impl Drainage {
    pub fn new(erosion: &Erosion) -> Self {
        let ends = [*erosion.levels.start(), *erosion.levels.end()].map(u32::from);
        Self { levels: erosion.levels.clone(), params: bytes_of(&ends).to_vec() }
    }
}

impl Stage for Drainage {
    params_and_job!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Id, Encoding::Fixed]
    }

    fn reads(&self) -> Vec<StageId> {
        vec![EROSION]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        if region.level > *self.levels.end() {
            return Vec::new();
        }
        let region = holding(region, region.level.max(*self.levels.start()));
        [HEIGHT, LINK, RIVER, SURFACE].map(|plane| plane.over(region.grown(1))).to_vec()
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        if inputs.is_empty() {
            planes[FLOW.index].fill(SINK as u8);
            return planes[AREA.index].fill(0);
        }
        let cells = Parents::new(inputs);
        let steps = cells.region.level - region.level;
        let [ways, areas] = planes else { return };
        let samples = ways.iter_mut().zip(cast_slice_mut(areas)).zip(region.pieces(1));
        for ((way, area), sample) in samples {
            let at = cells.index(sample.x >> steps, sample.z >> steps);
            (*way, *area) = (falling_way(&cells, at) as u8, drained_area(cells.code(at)));
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        Plan { scratch_words: 0, passes: vec![pass("fours", region.samples() as u32 / 4)] }
    }
}

/// A river's way through a lake climbs to the outlet, and could lead in a circle. It ends there.
fn falling_way(cells: &Parents, at: usize) -> i32 {
    let way = cells.link(at).way();
    let next = cells.toward(at, way);
    let falls = cells.heights[next] < cells.heights[at] && cells.surface(next) <= cells.surface(at);
    if falls { way } else { SINK }
}
