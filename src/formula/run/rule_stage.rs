//! The stage that applies ordered rules to planes, for worlds of cells whose rules read formulas.

use crate::graph::stage::{JOB_BYTES, Kernel, Pass, Plan, Program, Stage};
use crate::layer::id::{Input, PlaneId, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::{coords::Region, hash::hash_bytes};
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

pub static PROGRAM: Program = Program {
    name: "rules",
    sources: &[include_str!("../../../shaders/formula/rule_stage.wgsl")],
    entries: &["choose"],
};

/// The first inputs, on which rules have bounds. The conditions follow.
pub const AXES: usize = 3;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RuleRecord {
    /// Both bounds are included. The last number is the input that must be above zero, or 0 for none.
    pub low: [i32; 4],
    /// The last number is what the rule gives.
    pub high: [i32; 4],
}

impl RuleRecord {
    /// `condition` is an index among the stage's conditions.
    pub fn new(bounds: [[i32; 2]; AXES], condition: Option<usize>, value: i32) -> Self {
        let [a, b, c] = bounds;
        let input = condition.map_or(0, |index| (AXES + index) as i32);
        Self { low: [a[0], b[0], c[0], input], high: [a[1], b[1], c[1], value] }
    }
}

pub struct RuleStage {
    planes_read: Vec<PlaneId>,
    rules: Vec<RuleRecord>,
    encoding: [Encoding; 1],
}

impl RuleStage {
    /// Some rule must match every sample.
    pub fn new(
        axes: [PlaneId; AXES],
        conditions: &[PlaneId],
        rules: Vec<RuleRecord>,
        encoding: Encoding,
    ) -> Self {
        Self { planes_read: [&axes, conditions].concat(), rules, encoding: [encoding] }
    }
}

impl Stage for RuleStage {
    fn digest(&self) -> u64 {
        let planes: Vec<u8> = self.planes_read.iter().map(|plane| plane.index as u8).collect();
        hash_bytes(&[b"rules", self.params(), &planes, &[self.encoding[0] as u8]].concat())
    }

    fn planes(&self) -> &[Encoding] {
        &self.encoding
    }

    fn reads(&self) -> Vec<StageId> {
        self.planes_read.iter().map(|plane| plane.stage).collect()
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        self.planes_read.iter().map(|plane| plane.over(region)).collect()
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let inputs: Vec<&[i32]> = inputs.iter().map(Plane::words).collect();
        let mut value = 0;
        for at in 0..region.samples() {
            let matches = |RuleRecord { low, high }: &&RuleRecord| {
                (0..AXES).all(|axis| (low[axis]..=high[axis]).contains(&inputs[axis][at]))
                    && (low[AXES] == 0 || inputs[low[AXES] as usize][at] > 0)
            };
            // Most samples lie in the cell of the one before.
            if at == 0 || inputs.iter().any(|input| input[at] != input[at - 1]) {
                value = self.rules.iter().find(matches).map_or(0, |rule| rule.high[AXES]);
            }
            match self.encoding[0] {
                Encoding::Id => planes[0][at] = value as u8,
                Encoding::Fixed => cast_slice_mut(planes[0])[at] = value,
            }
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        cast_slice(&self.rules)
    }

    fn job(&self, _: Region, _: &mut [u8; JOB_BYTES]) {}

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let (invocations, argument) = (region.samples() as u32 / 4, self.rules.len() as u32);
        Plan { scratch_words: 0, passes: vec![Pass { entry: "choose", invocations, argument }] }
    }
}
