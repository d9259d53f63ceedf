//! The overlay that cuts and fills the ground under roads and levelled places. It moves no water.

use super::planes::{GROUND, HEIGHT, SLOPE, WATER, WET};
use super::program::{pass, program};
use super::slope::slope;
use crate::graph::builder::GraphBuilder;
use crate::graph::stage::{BulkData, Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::{coords::Region, fixed::ONE};
use crate::overlay::{Limits, Raster, bulk_data_from_raster};
use bytemuck::cast_slice_mut;
use std::sync::Arc;

/// A cut stops this far over the nearest water, so that it never floods.
pub const FREEBOARD: i32 = ONE / 8;

pub static PROGRAM: Program =
    program!("cut and fill", ["terrain/slope", "terrain/cut_and_fill"], &["heights", "finish"]);

pub struct CutAndFill {
    raster: Arc<dyn Raster<Limits>>,
    under: StageId,
}

impl CutAndFill {
    pub fn lay_over(graph: &mut GraphBuilder, raster: Arc<dyn Raster<Limits>>) {
        graph.overlay(GROUND, |under, _| Arc::new(Self { raster, under }));
    }
}

bulk_data_from_raster!(CutAndFill, Limits, 1);

fn limited(height: i32, water: i32, wet: i32, Limits { lowest, highest }: Limits) -> i32 {
    let deepest = height - ((wet & !0xFF) - FREEBOARD).max(0);
    if water > 0 { height } else { height.max(lowest).min(highest).max(deepest) }
}

impl Stage for CutAndFill {
    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; 4]
    }

    fn reads(&self) -> Vec<StageId> {
        vec![self.under]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let around =
            [HEIGHT, WATER, WET].map(|it| self.under.plane(it.index).over(region.grown(1)));
        around.into_iter().chain([self.under.plane(SLOPE.index).over(region)]).collect()
    }

    fn bulk_data(&self) -> Option<&dyn BulkData> {
        Some(self)
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let [before, water, wet, old_slopes] = [0, 1, 2, 3].map(|index| inputs[index].words());
        let limits = self.raster.records(region.grown(1)).into_iter().enumerate();
        let after =
            Vec::from_iter(limits.map(|(at, it)| limited(before[at], water[at], wet[at], it)));
        let (width, stride) = (region.width as usize, region.width as usize + 2);
        let [heights, slopes, waters, wets] = planes else { return };
        let [heights, slopes, waters, wets] =
            [heights, slopes, waters, wets].map(|it| cast_slice_mut(it));
        for row in 0..region.height as usize {
            for (n, at) in (row * width..).zip((row + 1) * stride + 1..).take(width) {
                let rises =
                    |it: &[i32]| [it[at + 1] - it[at - 1], it[at + stride] - it[at - stride]];
                let new @ [along_x, along_z] = rises(&after);
                // Nearly all ground stays as it is, and a slope takes long.
                slopes[n] = if new == rises(before) {
                    old_slopes[n]
                } else {
                    slope(along_x, along_z, region.level)
                };
                (heights[n], waters[n]) = (after[at], water[at]);
                wets[n] = wet[at] + ((after[at] - before[at]) & !0xFF);
            }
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
