//! The flat world's seed filter. A new seed changes only three hash keys, so it is cheap.

use super::field::CellField;
use super::presence::{Cells, Presence, counts};
use super::seed_probes::{self, Job, Params};
use crate::graph::stage::{JOB_BYTES, Kernel, Pass, Plan, Program, Stage};
use crate::kind::seed_filter::{Demand, Quota, SeedFilter, seed_at};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use crate::math::hash::words;
use bytemuck::{Zeroable, bytes_of, cast_slice_mut};

pub struct FlatSeedFilter {
    field: CellField,
    /// The quotas on presence or absence at level 0, each with the cells to look at.
    by_cells: Vec<(Quota, Cells)>,
    by_samples: Vec<Quota>,
    params: Box<Params>,
}

impl FlatSeedFilter {
    pub fn new(field: &CellField, quotas: &[Quota]) -> Self {
        let suits_cells =
            |it: &Quota| it.disc.level == 0 && !matches!(it.demand, Demand::Between(..));
        let (by_cells, by_samples): (Vec<_>, _) = quotas.iter().copied().partition(suits_cells);
        let with_cells = |it: Quota| (it, Cells::new(&field.voronoi, it.disc.radius));
        let by_cells: Vec<_> = by_cells.into_iter().map(with_cells).collect();
        let params = Params::new(field, &by_cells, &by_samples);
        Self { field: field.clone(), by_cells, by_samples, params }
    }
}

fn is_met(field: &CellField, quota: &Quota, regions: &[Region]) -> bool {
    let mut counts = regions.iter().flat_map(|it| counts(field, &quota.disc, *it, quota.biome));
    match quota.demand {
        Demand::Present => counts.any(|count| count > 0),
        Demand::Absent => counts.all(|count| count == 0),
        Demand::Between(min, max) => (min..=max).contains(&counts.sum()),
    }
}

impl SeedFilter for FlatSeedFilter {
    fn admits(&self, seed: u64) -> bool {
        let (field, mut undecided) = (self.field.with_seed(seed), Vec::new());
        for (quota, cells) in &self.by_cells {
            let is_present = match cells.find(&field, &quota.disc, quota.biome) {
                Presence::Certain => true,
                Presence::Possible(regions) if regions.is_empty() => false,
                Presence::Possible(regions) => {
                    undecided.push((quota, regions));
                    continue;
                }
            };
            if is_present != (quota.demand == Demand::Present) {
                return false;
            }
        }
        undecided.iter().all(|(quota, regions)| is_met(&field, quota, regions))
            && self.by_samples.iter().all(|quota| is_met(&field, quota, &[quota.disc.bounds()]))
    }

    fn cost(&self) -> u64 {
        let cells: usize = self.by_cells.iter().map(|it| it.1.count()).sum();
        let samples: usize = self.by_samples.iter().map(|it| it.disc.bounds().samples()).sum();
        (2000 + 10 * cells + 6 * samples) as u64
    }
}

impl Stage for FlatSeedFilter {
    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed]
    }

    fn fill(&self, region: Region, _: Kernel, _: &[Plane], planes: &mut [&mut [u8]]) {
        for (verdict, at) in cast_slice_mut::<u8, i32>(planes[0]).iter_mut().zip(region.pieces(1)) {
            *verdict = self.params.admits(&self.field.with_seed(seed_at(at.x, at.z))).into();
        }
    }

    fn program(&self) -> &'static Program {
        &seed_probes::PROGRAM
    }

    fn params(&self) -> &[u8] {
        bytes_of(&*self.params)
    }

    fn job(&self, region: Region, record: &mut [u8; JOB_BYTES]) {
        let first_seed = words(seed_at(region.x, region.z));
        *record = bytemuck::cast(Job { first_seed, ..Job::zeroed() });
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let pass =
            Pass { entry: "filter_seeds", invocations: region.samples() as u32, argument: 0 };
        Plan { scratch_words: 0, passes: vec![pass] }
    }
}
