//! The overlay that moves the finished ground, and works out its slope and water again.

use super::ground_overlay::GroundChange;
use super::planes::{HEIGHT, HIGHEST, WATER, WET};
use super::program::program;
use super::slope::slope;
use crate::graph::stage::Program;
use crate::layer::id::{Input, StageId};
use crate::layer::plane::Plane;
use crate::math::coords::Region;
use crate::math::curves::{UNIT, bound, scale};
use crate::math::fixed::ONE;
use crate::overlay::Shift;

/// As high as simulated ground may be.
pub const TALLEST: i32 = 16_000 * ONE;

pub static PROGRAM: Program =
    program!("reshape", ["terrain/slope", "terrain/reshape"], &["heights", "finish"]);

fn shifted(height: i32, Shift { rise, pull, target, .. }: Shift) -> i32 {
    let risen = bound(height + rise, -HIGHEST, TALLEST);
    let target = if pull < 0 { target.min(risen) } else { target };
    risen + scale(target - risen, pull.abs())
}

impl GroundChange for Shift {
    fn program() -> &'static Program {
        &PROGRAM
    }

    fn inputs(under: StageId, region: Region) -> Vec<Input> {
        let [height, water, wet] = [HEIGHT, WATER, WET].map(|it| under.plane(it.index));
        vec![height.over(region.grown(1)), water.over(region), wet.over(region)]
    }

    fn fill(shifts: &[Self], region: Region, inputs: &[Plane], planes: [&mut [i32]; 4]) {
        let before = inputs[0].words();
        let after: Vec<i32> = before.iter().zip(shifts).map(|it| shifted(*it.0, *it.1)).collect();
        let (width, stride) = (region.width as usize, region.width as usize + 2);
        let [heights, slopes, waters, wets] = planes;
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
}
