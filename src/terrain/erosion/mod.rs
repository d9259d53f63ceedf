//! Simulated erosion without seams: a pyramid of levels, each a pure function of its parent.
//!
//! A pass carries information one cell, so a margin of as many cells as there are passes makes any
//! window exact. What lies further away comes from the ancestors, where it is near.
//! Ancestors' windows settle at a few hundred cells a side, so a first query costs about one tile for each level.

pub mod cell;
pub mod coarsest_level;
pub mod droplets;
pub mod family;
pub mod grid;
pub mod inherit_rivers;
pub mod lakes;
pub mod parents;
pub mod plan;
pub mod river_course;
pub mod routing;
pub mod settings;
pub mod stencil;
pub mod upsample;
pub mod wear;

use super::keys::WorldFile;
use super::planes::{BARE_HEIGHT, RAIN, RAINFALL, RELIEF};
use super::program::params_and_job;
use super::resample::{around, holding};
use super::row_loops::vectors;
use super::{rain::Rain, relief::Relief};
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::{coords::Region, hash::hash_bytes, simd_lane::Lane};
use crate::math::{simd_pack::Pack, vectors::widest};
use bytemuck::{bytes_of, cast_slice, cast_slice_mut};
use fearless_simd::dispatch;
use grid::Grid;
use settings::{Settings, Step};
use std::ops::RangeInclusive;

pub struct Erosion {
    pub settings: Settings,
    pub levels: RangeInclusive<u8>,
    /// For the finest level first.
    steps: Vec<Vec<Step>>,
    params: Vec<u8>,
}

impl Erosion {
    pub fn new(world: &WorldFile, seed: u64, relief: &Relief, rain: &Rain) -> Self {
        let settings = Settings::read(world, seed, relief, rain.level);
        let levels = world.simulated_levels();
        let steps = levels.clone().map(|level| settings::steps(world, level)).collect();
        Self { params: bytes_of(&settings).to_vec(), settings, levels, steps }
    }

    pub fn steps(&self, level: u8) -> &[Step] {
        &self.steps[usize::from(level - self.levels.start())]
    }

    /// The sum of the steps' reaches.
    pub fn margin(&self, level: u8) -> u32 {
        self.settings.scales[usize::from(level)].margin
    }

    fn is_root(&self, level: u8) -> bool {
        level == *self.levels.end()
    }

    /// Each pass leaves out one more cell at the edge, where it would read what is no longer right.
    #[inline(always)]
    fn simulate<L: Lane>(&self, lane: L, grid: &mut Grid) {
        let (margin, mut reached) = (self.margin(grid.region.level) as usize, 0);
        let mut is_gathered = false;
        for &step in self.steps(grid.region.level) {
            let before = reached;
            reached += step.reach() as usize;
            let inset = reached.min(margin);
            match step {
                Step::Wear { hydraulic, thermal } => grid.wear(lane, inset, hydraulic, thermal),
                Step::RestoreMean => grid.restore_mean(lane, inset),
                Step::Shower(number) => grid.shower(number, inset),
                Step::Fill(_) => {
                    grid.fill_pits(lane, (before + 1..=reached).map(|inset| inset.min(margin)))
                }
                Step::Steer => grid.steer(lane, inset),
                Step::Gather => is_gathered = is_gathered || grid.gather(lane, inset),
                Step::Shores => grid.raise_shores(lane, inset),
                Step::Lakes => grid.make_lakes(inset),
            }
        }
    }
}

impl Stage for Erosion {
    params_and_job!();

    fn digest(&self) -> u64 {
        let mut schedule = vec![u64::from(*self.levels.start())];
        schedule.extend(self.steps.iter().flatten().map(|step| plan::code(*step)));
        hash_bytes(&[plan::PROGRAM.name.as_bytes(), &self.params, cast_slice(&schedule)].concat())
    }

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; cell::PLANES.len()]
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn reads(&self) -> Vec<StageId> {
        vec![RELIEF, RAIN]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let (level, cells) = (region.level, region.grown(self.margin(region.level)));
        let mut inputs =
            vec![RAINFALL.over(around(cells, level.max(self.settings.rain_level as u8), 1))];
        if self.is_root(level) {
            inputs.push(BARE_HEIGHT.over(coarsest_level::relief_under(cells)));
            return inputs;
        }
        let parents = holding(cells, level + 1).grown(upsample::PARENT_MARGIN);
        inputs.extend(cell::PLANES.map(|plane| plane.over(parents)));
        if self.settings.scales[usize::from(level)].gains_detail != 0 {
            inputs.extend([BARE_HEIGHT.over(cells), BARE_HEIGHT.over(parents)]);
        }
        inputs
    }

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let (margin, vectors) = (self.margin(region.level), vectors(kernel));
        let mut grid = Grid::new(&self.settings, region.grown(margin));

        if self.is_root(region.level) {
            grid.start_from_relief(&inputs[0], &inputs[1], vectors);
        } else {
            grid.start_from_parent(&inputs[0], &inputs[1..6], &inputs[6..], vectors);
        }
        match kernel {
            Kernel::Reference => self.simulate(0_i32, &mut grid),
            Kernel::Tuned => {
                dispatch!(widest(), simd => self.simulate(Pack::<_, 1>::splat(simd, 0), &mut grid))
            }
        }
        let mut planes: Vec<&mut [i32]> = planes.iter_mut().map(|it| cast_slice_mut(it)).collect();
        let (width, margin) = (region.width as usize, margin as usize);
        for row in 0..region.height as usize {
            let first = (row + margin) * grid.width() + margin;
            let [heights, links, rivers, surfaces, valleys] = &mut planes[..] else { return };
            for (at, cell) in (row * width..).zip(first..first + width) {
                [heights[at], links[at], rivers[at], surfaces[at], valleys[at]] =
                    grid.finished(cell);
            }
        }
    }

    fn program(&self) -> &'static Program {
        &plan::PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        plan::plan(
            region,
            self.margin(region.level),
            self.is_root(region.level),
            self.steps(region.level),
        )
    }
}
