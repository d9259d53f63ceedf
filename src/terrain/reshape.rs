//! The overlay that moves the finished ground, and works out its slope and water again.

use super::planes::{GROUND, HEIGHT, HIGHEST, WATER, WET};
use super::program::{pass, program};
use super::slope::slope;
use crate::graph::builder::GraphBuilder;
use crate::graph::stage::{BulkData, Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use crate::math::curves::{UNIT, bound, scale};
use crate::math::fixed::ONE;
use crate::overlay::{Raster, Shift, bulk_data_from_raster};
use bytemuck::cast_slice_mut;
use std::sync::Arc;

/// As high as simulated ground may be.
pub const TALLEST: i32 = 16_000 * ONE;

pub static PROGRAM: Program =
    program!("reshape", ["terrain/slope", "terrain/reshape"], &["heights", "finish"]);

pub struct Reshape {
    raster: Arc<dyn Raster<Shift>>,
    under: StageId,
}

impl Reshape {
    pub fn lay_over(graph: &mut GraphBuilder, raster: Arc<dyn Raster<Shift>>) {
        graph.overlay(GROUND, |under, _| Arc::new(Self { raster, under }));
    }
}

bulk_data_from_raster!(Reshape, Shift, 1);

fn shifted(height: i32, Shift { rise, pull, target, .. }: Shift) -> i32 {
    let risen = bound(height + rise, -HIGHEST, TALLEST);
    let target = if pull < 0 { target.min(risen) } else { target };
    risen + scale(target - risen, pull.abs())
}

impl Stage for Reshape {
    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; 4]
    }

    fn reads(&self) -> Vec<StageId> {
        vec![self.under]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let [height, water, wet] = [HEIGHT, WATER, WET].map(|it| self.under.plane(it.index));
        vec![height.over(region.grown(1)), water.over(region), wet.over(region)]
    }

    fn bulk_data(&self) -> Option<&dyn BulkData> {
        Some(self)
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let (shifts, before) = (self.raster.records(region.grown(1)), inputs[0].words());
        let after: Vec<i32> = before.iter().zip(&shifts).map(|it| shifted(*it.0, *it.1)).collect();
        let (width, stride) = (region.width as usize, region.width as usize + 2);
        let [heights, slopes, waters, wets] = planes else { return };
        let [heights, slopes, waters, wets] =
            [heights, slopes, waters, wets].map(|it| cast_slice_mut(it));
        for (n, (&water, &wet)) in inputs[1].words().iter().zip(inputs[2].words()).enumerate() {
            let at = (n / width + 1) * stride + n % width + 1;
            let Shift { rise, flood, pull, .. } = shifts[at];
            // `wet` lacks the lowest byte, which is the height's own beside the sea.
            let above = if water > 0 { -water } else { wet & !0xFF | before[at] & 0xFF };
            let mut surface = before[at] - above;
            if rise < 0 && flood > 0 {
                surface = surface.max(flood);
            }
            let above = after[at] - (surface - scale(surface, pull.abs()));
            heights[n] = after[at];
            slopes[n] = slope(
                after[at + 1] - after[at - 1],
                after[at + stride] - after[at - stride],
                region.level,
            );
            waters[n] = (-above).max(0);
            wets[n] = above & !0xFF | scale(wet & 0xFF, UNIT - pull.abs());
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let around = region.grown(1).samples() as u32;
        let passes = vec![pass("heights", around), pass("finish", region.samples() as u32 / 4)];
        Plan { scratch_words: around, passes }
    }
}
