//! How much lives in each sample's biome.

use super::program::{Identity, described_by_identity, pass, program};
use super::{BIOME, biomes::WINNER};
use crate::kind::stage::{Input, Kernel, Plan, Program, Stage};
use crate::layer::{Encoding, plane::Plane};
use crate::life::Life;
use crate::math::coords::Region;
use bytemuck::{cast_slice, cast_slice_mut};

pub const PLANT_DENSITY: usize = 0;
pub const HABITAT: usize = 1;

pub static PROGRAM: Program = program!("census", ["terrain/census"], &["each"]);

pub struct Census {
    /// For each biome, its value in each plane, and padding.
    pub table: Vec<[i32; 4]>,
    pub identity: Identity,
}

impl Census {
    pub fn new(life: &Life, biomes: &dyn Stage) -> Self {
        let communities = (0..=u8::MAX).map(|id| life.community(id));
        let table: Vec<[i32; 4]> =
            communities.map(|it| [it.plant_density(), it.habitat(), 0, 0]).collect();
        Self {
            identity: Identity::new(PROGRAM.name, &[cast_slice(&table)], &[biomes.digest()]),
            table,
        }
    }
}

impl Stage for Census {
    described_by_identity!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; 2]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        vec![Input { stage: BIOME, plane: WINNER, region }]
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
