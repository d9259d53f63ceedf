//! The overlay that gives painted samples the value of their id.

use super::{Dab, Paint, bulk_data_from_raster};
use crate::graph::builder::GraphBuilder;
use crate::graph::stage::{BulkData, Kernel, Pass, Plan, Program, Stage, shaders};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use bytemuck::{cast_slice, cast_slice_mut};
use std::sync::Arc;

pub static PROGRAM: Program = Program {
    name: "paint",
    sources: shaders!["overlay/records", "overlay/paint_stage"],
    entries: &["paint", "keep"],
};

/// It changes the first plane, and keeps any others.
pub struct PaintStage {
    raster: Arc<dyn Paint>,
    under: StageId,
    planes: Vec<Encoding>,
    /// By id.
    values: Box<[i32; 256]>,
}

impl PaintStage {
    pub fn lay_over(
        graph: &mut GraphBuilder,
        target: StageId,
        raster: &Arc<dyn Paint>,
        value: &dyn Fn(u8) -> i32,
    ) {
        let values = Box::new(std::array::from_fn(|id| value(id as u8)));
        graph.overlay(target, |under, planes| {
            Arc::new(Self { raster: raster.clone(), under, planes: planes.to_vec(), values })
        });
    }
}

bulk_data_from_raster!(PaintStage, Dab, 0);

impl Stage for PaintStage {
    fn planes(&self) -> &[Encoding] {
        &self.planes
    }

    fn reads(&self) -> Vec<StageId> {
        vec![self.under]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        (0..self.planes.len()).map(|index| self.under.plane(index).over(region)).collect()
    }

    fn bulk_data(&self) -> Option<&dyn BulkData> {
        Some(self)
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        planes.iter_mut().zip(inputs).for_each(|(out, under)| out.copy_from_slice(under.bytes()));
        for (at, dab) in self.raster.records(region).into_iter().enumerate() {
            let Some(value) = dab.id().map(|id| self.values[usize::from(id)]) else { continue };
            match self.planes[0] {
                Encoding::Id => planes[0][at] = value as u8,
                Encoding::Fixed => cast_slice_mut(planes[0])[at] = value,
            }
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn params(&self) -> &[u8] {
        cast_slice(&*self.values)
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass = |argument: u32| Pass {
            entry: if argument == 0 { "paint" } else { "keep" },
            invocations: region.samples() as u32 / 4,
            argument,
        };
        Plan { scratch_words: 0, passes: (0..self.planes.len() as u32).map(pass).collect() }
    }
}
