//! The stage that turns simulated erosion into the `flow` and `drainage` layers.

use super::erosion::cell::{HEIGHT, LINK, Link, RIVER, SINK, WAYS, drained_area};
use super::planes::{AREA, EROSION, FLOW};
use super::program::{params_and_job, pass, program};
use super::{erosion::Erosion, resample::holding, row_loops::line};
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use bytemuck::bytes_of;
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
        [LINK, RIVER, HEIGHT].map(|plane| plane.over(region.grown(1))).to_vec()
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let [links, rivers, heights] = inputs else {
            planes[FLOW.index].fill(SINK as u8);
            return planes[AREA.index].fill(0);
        };
        let steps = links.region.level - region.level;
        for (row, z) in (region.z..).take(region.height as usize).enumerate() {
            let ways =
                &mut planes[FLOW.index][row * region.width as usize..][..region.width as usize];
            for (way, x) in ways.iter_mut().zip(region.x..) {
                let (x, z) = (x >> steps, z >> steps);
                let link = Link(links.at(x, z));
                let [dx, dz] = WAYS[link.way() as usize].map(i64::from);
                // A river's way through a lake climbs to the outlet, and could lead in a circle.
                let falls = heights.at(x + dx, z + dz) < heights.at(x, z);
                *way = if falls { link.way() } else { SINK } as u8;
            }
            for (area, x) in line(planes[AREA.index], region.width, row).iter_mut().zip(region.x..)
            {
                *area = drained_area(rivers.at(x >> steps, z >> steps) & 0xFFFF);
            }
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        Plan { scratch_words: 0, passes: vec![pass("fours", region.samples() as u32 / 4)] }
    }
}
