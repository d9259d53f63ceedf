//! The stage that makes rainfall: more where ground rises into the wind, less behind a crest.

use super::keys::WorldFile;
use super::planes::{BARE_HEIGHT, RELIEF};
use super::program::{params_and_job, pass, program};
use super::row_loops::line;
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Region, level_within};
use crate::math::curves::{UNIT, bound, decay, scale, times};
use crate::math::fixed::{sine, to_share};
use bytemuck::{Pod, Zeroable, bytes_of};
use std::f64::consts::LOG2_E;

pub static PROGRAM: Program = program!("rain", ["terrain/rain"], &["fours"]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Wind {
    pub upwind: [i32; 2],
    /// In blocks.
    pub reach: u32,
    /// Halvings of the rain for each 1/256 m of crest.
    pub shadow: i32,
    /// The share of rain added for each 1/256 m of rise.
    pub lift: i32,
    pub padding: u32,
}

pub struct Rain {
    wind: Wind,
    /// Finer levels read this one, so that rain is the same at every zoom.
    pub level: u8,
    params: Vec<u8>,
}

impl Rain {
    pub fn new(world: &WorldFile) -> Self {
        let keys = &world.wind;
        let per_km = |amount: f64| to_share(amount * 128.0 / 1000.0);
        let wind = Wind {
            upwind: [to_share(sine(keys.from)), to_share(-sine(keys.from + 90.0))],
            reach: keys.reach as u32,
            shadow: per_km(keys.shadow * LOG2_E),
            lift: per_km(keys.lift),
            padding: 0,
        };
        let params = bytes_of(&wind).to_vec();
        Self { wind, level: level_within(keys.reach / 16.0), params }
    }
}

impl Wind {
    fn taps(&self, level: u8) -> i32 {
        (u64::from(self.reach) >> level).min(32) as i32
    }

    fn tap(&self, steps: i32) -> [i64; 2] {
        self.upwind.map(|part| i64::from((part * steps + UNIT / 2) >> 15))
    }
}

impl Stage for Rain {
    params_and_job!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed]
    }

    fn reads(&self) -> Vec<StageId> {
        vec![RELIEF]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let [x, z] = self.wind.tap(self.wind.taps(region.level));
        let (width, height) =
            (region.width + x.unsigned_abs() as u32, region.height + z.unsigned_abs() as u32);
        let region =
            Region::new(region.level, region.x + x.min(0), region.z + z.min(0), width, height);
        vec![BARE_HEIGHT.over(region)]
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let (wind, taps, width) = (self.wind, self.wind.taps(region.level), region.width as usize);
        for (index, z) in (region.z..).take(region.height as usize).enumerate() {
            let upwind = |steps: i32| {
                let [dx, dz] = wind.tap(steps);
                let heights = &inputs[0].row(z + dz)
                    [(region.x + dx - inputs[0].region.x) as usize..][..width];
                heights.iter().map(|height| height.max(&0) >> 8)
            };
            let crests = line(planes[0], region.width, index);
            crests.fill(0);
            for steps in 1..=taps {
                // A crest's shadow fades over the far half of the reach.
                let weight = (2 * UNIT * (taps + 1 - steps) / taps).min(UNIT);
                for ((crest, here), there) in crests.iter_mut().zip(upwind(0)).zip(upwind(steps)) {
                    *crest = scale(there - here, weight).max(*crest);
                }
            }
            let foot = upwind((taps + 7) / 8).zip(upwind((taps + 3) / 4));
            for ((rain, here), (near, far)) in crests.iter_mut().zip(upwind(0)).zip(foot) {
                let lifted =
                    UNIT + bound(scale(here - ((near + far) >> 1), wind.lift), 0, UNIT * 3 / 4);
                *rain = times(decay(scale(*rain, wind.shadow)), lifted);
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
