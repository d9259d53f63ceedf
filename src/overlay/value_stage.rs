//! The stage that gives local values to formulas, or mixes them into a plane.

use super::{Covered, Raster, bulk_data_from_raster};
use crate::graph::stage::{BulkData, Kernel, Pass, Plan, Program, Stage, shaders};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::{coords::Region, curves::scale};
use bytemuck::cast_slice_mut;
use std::sync::Arc;

pub static PROGRAM: Program = Program {
    name: "values",
    sources: shaders!["math/curves", "overlay/records", "overlay/value_stage"],
    entries: &["offer", "mix_in"],
};

pub struct ValueStage {
    pub raster: Arc<dyn Raster<Covered>>,
    /// The stage of one plane that it mixes its values into. Without one, it writes the values and
    /// their cover.
    pub under: Option<StageId>,
}

bulk_data_from_raster!(ValueStage, Covered, 0);

impl Stage for ValueStage {
    fn planes(&self) -> &[Encoding] {
        if self.under.is_some() { &[Encoding::Fixed] } else { &[Encoding::Fixed; 2] }
    }

    fn reads(&self) -> Vec<StageId> {
        Vec::from_iter(self.under)
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        self.under.iter().map(|under| under.plane(0).over(region)).collect()
    }

    fn bulk_data(&self) -> Option<&dyn BulkData> {
        Some(self)
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        for (at, Covered { value, cover, cover_of_lower }) in
            self.raster.records(region).into_iter().enumerate()
        {
            let mut put = |plane: usize, value: i32| cast_slice_mut(planes[plane])[at] = value;
            if let Some(under) = inputs.first().map(|plane| plane.words()[at]) {
                put(
                    0,
                    under
                        + scale(value - under, if under < value { cover_of_lower } else { cover }),
                );
            } else {
                put(0, value);
                put(1, 2 * cover);
            }
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let entry = if self.under.is_some() { "mix_in" } else { "offer" };
        let pass = Pass { entry, invocations: region.samples() as u32 / 4, argument: 0 };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}
