//! The overlay that cuts and fills the ground under roads and levelled places. It moves no water.

use super::ground_overlay::GroundChange;
use super::planes::{HEIGHT, SLOPE, WATER, WET};
use super::program::program;
use super::slope::slope;
use crate::graph::stage::Program;
use crate::layer::id::{Input, StageId};
use crate::layer::plane::Plane;
use crate::math::{coords::Region, fixed::ONE};
use crate::overlay::Limits;

/// A cut stops this far over the nearest water, so that it never floods.
pub const FREEBOARD: i32 = ONE / 8;

pub static PROGRAM: Program =
    program!("cut and fill", ["terrain/slope", "terrain/cut_and_fill"], &["heights", "finish"]);

fn limited(height: i32, water: i32, wet: i32, Limits { lowest, highest }: Limits) -> i32 {
    let deepest = height - ((wet & !0xFF) - FREEBOARD).max(0);
    if water > 0 { height } else { height.max(lowest).min(highest).max(deepest) }
}

impl GroundChange for Limits {
    fn program() -> &'static Program {
        &PROGRAM
    }

    fn inputs(under: StageId, region: Region) -> Vec<Input> {
        let around = [HEIGHT, WATER, WET].map(|it| under.plane(it.index).over(region.grown(1)));
        around.into_iter().chain([under.plane(SLOPE.index).over(region)]).collect()
    }

    fn fill(limits: &[Self], region: Region, inputs: &[Plane], planes: [&mut [i32]; 4]) {
        let [before, water, wet, old_slopes] = [0, 1, 2, 3].map(|index| inputs[index].words());
        let limits = limits.iter().copied().enumerate();
        let after =
            Vec::from_iter(limits.map(|(at, it)| limited(before[at], water[at], wet[at], it)));
        let (width, stride) = (region.width as usize, region.width as usize + 2);
        let [heights, slopes, waters, wets] = planes;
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
}
