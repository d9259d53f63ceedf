//! Finds the stages that one request reads several times over nearly the same ground, so that each is made once.

use super::Graph;
use crate::layer::id::StageId;
use crate::math::coords::Region;

/// The regions over which to make each stage.
#[derive(Default)]
pub struct SharedReads(Vec<(StageId, Region)>);

impl SharedReads {
    /// Adds all that a stage reads to make a region.
    pub fn add(&mut self, graph: &Graph, stage: StageId, region: Region) {
        if graph.stage(stage).is_costly() {
            return;
        }
        for input in graph.inputs(graph.resolve(stage, region), region) {
            let (stage, mut region) = (input.plane.stage, input.region);
            // A costly stage is shared through the memo, and an overlay's data might not be ready further out.
            if graph.stage(stage).is_costly() || graph.stage(stage).bulk_data().is_some() {
                continue;
            }
            let near =
                self.0.iter().position(|it| it.0 == stage && are_cheaper_joined(it.1, region));
            if let Some((_, known)) = near.map(|index| self.0.swap_remove(index)) {
                region = known.joined(region);
                if region == known {
                    self.0.push((stage, region));
                    continue;
                }
            }
            self.0.push((stage, region));
            self.add(graph, stage, region);
        }
    }

    /// The region to make when a part of it is wanted.
    pub fn around(&self, stage: StageId, wanted: Region) -> Region {
        let all = self.0.iter().filter(|it| it.0 == stage && it.1.contains(&wanted));
        all.map(|it| it.1).max_by_key(Region::samples).unwrap_or(wanted)
    }
}

fn are_cheaper_joined(one: Region, other: Region) -> bool {
    one.level == other.level
        && one.intersection(&other).is_some()
        && one.joined(other).samples() < one.samples() + other.samples()
}
