//! The stage that describes the water for a game: its surface, its kind and its current.

use super::erosion::Erosion;
use super::erosion::cell::{self, VALLEY, Valley};
use super::erosion::parents::Parents;
use super::planes::{EROSION, GROUND, HEIGHT, WATER};
use super::program::{params_and_job, pass, program};
use super::resample::{Between, around, blend_square};
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use bytemuck::{bytes_of, cast_slice_mut};
use std::ops::Range;

pub static PROGRAM: Program =
    program!("waters", ["terrain/erosion/cell", "terrain/waters"], &["fours"]);

/// What covers the ground. Its number is the id in the `water_kind` layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaterKind {
    None,
    Sea,
    Lake,
    River,
}

/// Where erosion is not simulated, all water is a still sea.
pub struct Waters {
    /// The simulated levels.
    levels: Range<u8>,
    params: Vec<u8>,
}

impl Waters {
    pub fn new(erosion: Option<&Erosion>) -> Self {
        let levels = erosion.map_or(0..0, |it| *it.levels.start()..it.levels.end() + 1);
        Self { params: bytes_of(&[levels.start, levels.end].map(u32::from)).to_vec(), levels }
    }
}

impl Stage for Waters {
    params_and_job!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed, Encoding::Id, Encoding::Fixed, Encoding::Fixed]
    }

    fn reads(&self) -> Vec<StageId> {
        [GROUND].into_iter().chain((!self.levels.is_empty()).then_some(EROSION)).collect()
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let mut inputs = vec![HEIGHT.over(region), WATER.over(region)];
        if region.level < self.levels.end {
            let cells = around(region, region.level.max(self.levels.start), 0);
            inputs.extend(cell::PLANES.map(|plane| plane.over(cells)));
        }
        inputs
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let [levels, kinds, along_x, along_z] = planes else { return };
        let [levels, along_x, along_z] = [levels, along_x, along_z].map(|it| cast_slice_mut(it));
        let cells = (inputs.len() > 2).then(|| Parents::new(&inputs[2..]));
        let (heights, depths) = (inputs[0].words(), inputs[1].words());
        for (n, at) in region.pieces(1).enumerate() {
            let level = heights[n] + depths[n];
            let (kind, current) = match &cells {
                _ if depths[n] == 0 => (WaterKind::None, [0; 2]),
                Some(cells) if level != 0 => fresh_water(cells, at, level),
                _ => (WaterKind::Sea, [0; 2]),
            };
            (levels[n], kinds[n], [along_x[n], along_z[n]]) = (level, kind as u8, current);
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        Plan { scratch_words: 0, passes: vec![pass("fours", region.samples() as u32 / 4)] }
    }
}

fn fresh_water(cells: &Parents, at: Region, level: i32) -> (WaterKind, [i32; 2]) {
    let [across, down] = [at.x, at.z].map(|it| Between::new(it, cells.region.level - at.level));
    let corner = cells.index(across.node, down.node);
    if cells.lake(corner) == level || cells.lake_among(corner) == level {
        return (WaterKind::Lake, [0; 2]);
    }
    let current = |axis: usize| {
        let part = |word: i32| Valley(word).current()[axis] << 11;
        blend_square(&cells.planes[VALLEY.index], corner, [across.share, down.share], part)
    };
    (WaterKind::River, [current(0), current(1)])
}
