//! The stage that changes the finished ground by a raster's records, and works out its slope and water again.

use super::planes::GROUND;
use super::program::pass;
use crate::graph::builder::GraphBuilder;
use crate::graph::stage::{BulkData, Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use crate::overlay::{Raster, bulk_data_from_raster};
use bytemuck::{Pod, cast_slice_mut};
use std::sync::Arc;

/// A record that says what happens to the ground at one sample.
pub trait GroundChange: Pod {
    /// It has the passes `heights` and `finish`.
    fn program() -> &'static Program;

    fn inputs(under: StageId, region: Region) -> Vec<Input>;

    /// `records` cover one more sample on each side. `planes` are height, slope, water and wetness.
    fn fill(records: &[Self], region: Region, inputs: &[Plane], planes: [&mut [i32]; 4]);
}

pub fn change_ground<R: GroundChange>(graph: &mut GraphBuilder, raster: Arc<dyn Raster<R>>) {
    graph.overlay(GROUND, |under, _| Arc::new(GroundOverlay { raster, under }));
}

struct GroundOverlay<R> {
    raster: Arc<dyn Raster<R>>,
    under: StageId,
}

bulk_data_from_raster!(GroundOverlay<R>, R, 1, R: GroundChange);

impl<R: GroundChange> Stage for GroundOverlay<R> {
    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; 4]
    }

    fn reads(&self) -> Vec<StageId> {
        vec![self.under]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        R::inputs(self.under, region)
    }

    fn bulk_data(&self) -> Option<&dyn BulkData> {
        Some(self)
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let [heights, slopes, waters, wets] = planes else { return };
        let planes = [heights, slopes, waters, wets].map(|it| cast_slice_mut(it));
        R::fill(&self.raster.records(region.grown(1)), region, inputs, planes);
    }

    fn program(&self) -> &'static Program {
        R::program()
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let around = region.grown(1).samples() as u32;
        let passes = vec![pass("heights", around), pass("finish", region.samples() as u32 / 4)];
        Plan { scratch_words: around, passes }
    }
}
