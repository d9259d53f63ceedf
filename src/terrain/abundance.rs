//! The stage that looks up each sample's plant density and animal habitat from its biome.

use super::planes::{BIOME, WINNER};
use super::program::{params_and_job, pass, program};
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::life::Life;
use crate::math::coords::Region;
use bytemuck::{cast_slice, cast_slice_mut};

pub static PROGRAM: Program = program!("abundance", ["terrain/abundance"], &["each"]);

pub struct Abundance {
    /// For each biome, its value in each plane, and padding.
    pub table: Vec<[i32; 4]>,
    params: Vec<u8>,
}

impl Abundance {
    pub fn new(life: &Life) -> Self {
        let communities = (0..=u8::MAX).map(|id| life.community(id));
        let table: Vec<[i32; 4]> =
            communities.map(|it| [it.plant_density(), it.habitat(), 0, 0]).collect();
        Self { params: cast_slice(&table).to_vec(), table }
    }
}

impl Stage for Abundance {
    params_and_job!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; 2]
    }

    fn reads(&self) -> Vec<StageId> {
        vec![BIOME]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        vec![WINNER.over(region)]
    }

    fn fill(&self, _: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        for (index, plane) in planes.iter_mut().enumerate() {
            for (value, biome) in cast_slice_mut::<_, i32>(plane).iter_mut().zip(inputs[0].bytes())
            {
                *value = self.table[usize::from(*biome)][index];
            }
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        Plan { scratch_words: 0, passes: vec![pass("each", region.samples() as u32)] }
    }
}
