//! The stage that makes rainfall: more where ground rises into the wind, less behind a crest.
//! It reads the relief, without gullies, at 16 to 32 steps upwind.

use super::keys::WorldFile;
use super::planes::{BARE_HEIGHT, RELIEF};
use super::program::{params_and_job, pass, program};
use super::row_loops::vectors;
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Region, level_within};
use crate::math::fixed::{sine, to_share};
use crate::math::{curves::UNIT, simd_lane::Lane, vectors::Sweep};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice_mut};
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

/// Its places are those in `heights` for the first sample.
struct Rainfall<'a> {
    wind: Wind,
    heights: &'a [i32],
    /// Of the heights, and of the result.
    strides: [usize; 2],
    /// The places upwind, with their weights.
    crests: &'a [(usize, i32)],
    /// Of the sample itself, and of the two that it rises from.
    places: [usize; 3],
    out: &'a mut [i32],
}

impl Rainfall<'_> {
    #[inline(always)]
    fn land<L: Lane>(&self, lane: L, at: usize) -> L {
        lane.read(self.heights, at).at_least(0) >> 8
    }
}

impl Sweep for Rainfall<'_> {
    #[inline(always)]
    fn step<L: Lane>(&mut self, lane: L, row: usize, column: usize) {
        let ([own, near, far], at) = (self.places, row * self.strides[0] + column);
        let (here, mut crest) = (self.land(lane, at + own), lane.constant(0));
        for &(place, weight) in self.crests {
            crest =
                crest.max_with((self.land(lane, at + place) - here).scaled(lane.constant(weight)));
        }
        let foot = (self.land(lane, at + near) + self.land(lane, at + far)) >> 1;
        let lifted =
            (here - foot).scaled(lane.constant(self.wind.lift)).within(0, UNIT * 3 / 4) + UNIT;
        crest
            .scaled(lane.constant(self.wind.shadow))
            .decayed()
            .times(lifted)
            .write(self.out, row * self.strides[1] + column);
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

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let (wind, taps, land) = (self.wind, self.wind.taps(region.level), &inputs[0]);
        let tap = |steps: i32| {
            let [dx, dz] = wind.tap(steps);
            land.region.offset_of(&Region { x: region.x + dx, z: region.z + dz, ..region })
        };
        // A crest's shadow fades over the far half of the reach.
        let crest = |steps: i32| (tap(steps), (2 * UNIT * (taps + 1 - steps) / taps).min(UNIT));
        let crests: Vec<_> = (1..=taps).map(crest).collect();
        let places = [0, (taps + 7) / 8, (taps + 3) / 4].map(tap);
        let (heights, strides) =
            (land.words(), [land.region.width as usize, region.width as usize]);
        let mut work = Rainfall {
            wind,
            heights,
            strides,
            crests: &crests,
            places,
            out: cast_slice_mut(planes[0]),
        };
        vectors(kernel).sweep(region.height as usize, strides[1], &mut work);
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        Plan { scratch_words: 0, passes: vec![pass("fours", region.samples() as u32 / 4)] }
    }
}
