//! The overlay that paints biomes, and blends them with those around.

use crate::graph::builder::GraphBuilder;
use crate::graph::stage::{BulkData, Kernel, Pass, Plan, Program, Stage, shaders};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use crate::overlay::{Dab, Paint, bulk_data_from_raster};
use bytemuck::cast_slice_mut;
use std::sync::Arc;

pub static PROGRAM: Program = Program {
    name: "repaint",
    sources: shaders!["overlay/records", "terrain/repaint"],
    entries: &["repaint"],
};

pub struct Repaint {
    raster: Arc<dyn Paint>,
    under: StageId,
}

impl Repaint {
    pub fn lay_over(graph: &mut GraphBuilder, raster: Arc<dyn Paint>) {
        graph.overlay(super::planes::BIOME, |under, _| Arc::new(Self { raster, under }));
    }
}

bulk_data_from_raster!(Repaint, Dab, 0);

/// The four biomes and their weights at a sample, from those that were generated.
fn blended(dab: Dab, mut biomes: [u8; 4], mut weights: [u8; 4]) -> [[u8; 4]; 2] {
    let other = u8::try_from(dab.other()).unwrap_or(biomes[0]);
    if let Some(own) = dab.id() {
        let share = if other == own { 0 } else { dab.share() };
        let other = if share == 0 { own } else { other };
        return [[own, other, own, own], [255 - share, share, 0, 0]];
    }
    // Beside the paint, all four give it the same share of their weights, and the weakest its place.
    let share = u32::from(dab.share().min(weights[0] / 2));
    if share == 0 || other == biomes[0] {
        return [biomes, weights];
    }
    let slot = (1..3).find(|slot| biomes[*slot] == other).unwrap_or(3);
    let had = if biomes[slot] == other { weights[slot] } else { 0 };
    let thinned = |weight: u8| (u32::from(weight) * (255 - share) / 255) as u8;
    let gained = (thinned(had) + share as u8).min(thinned(weights[0]));
    weights = weights.map(thinned);
    (biomes[slot], weights[slot]) = (other, gained);
    weights[0] = 255 - weights[1] - weights[2] - weights[3];
    for slot in [3, 2] {
        if weights[slot] > weights[slot - 1] {
            weights.swap(slot, slot - 1);
            biomes.swap(slot, slot - 1);
        }
    }
    [std::array::from_fn(|slot| biomes[if weights[slot] == 0 { 0 } else { slot }]), weights]
}

impl Stage for Repaint {
    fn planes(&self) -> &[Encoding] {
        &[Encoding::Id, Encoding::Fixed, Encoding::Fixed]
    }

    fn reads(&self) -> Vec<StageId> {
        vec![self.under]
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        [1, 2].map(|index| self.under.plane(index).over(region)).to_vec()
    }

    fn bulk_data(&self) -> Option<&dyn BulkData> {
        Some(self)
    }

    fn fill(&self, region: Region, _: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let [winners, biomes, weights] = planes else { return };
        let [biomes, weights]: [&mut [i32]; 2] = [biomes, weights].map(|it| cast_slice_mut(it));
        for (at, dab) in self.raster.records(region).into_iter().enumerate() {
            let [ids, shares] = [0, 1].map(|input| inputs[input].words()[at].to_le_bytes());
            let blend = if dab == Dab::NONE { [ids, shares] } else { blended(dab, ids, shares) };
            winners[at] = blend[0][0];
            [biomes[at], weights[at]] = blend.map(i32::from_le_bytes);
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass = Pass { entry: "repaint", invocations: region.samples() as u32 / 4, argument: 0 };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}
