//! Seed filters, which test many seeds quickly without building a world for each.

use crate::graph::stage::{JOB_ALIGNMENT, Stage};
use crate::math::coords::Region;
use crate::math::disc::Disc;
use std::sync::Arc;

pub const MAX_QUOTAS: usize = 32;
/// A seed filter's samples are seeds, this many to a column.
pub const SEED_ROWS: u32 = JOB_ALIGNMENT;

/// How many samples of a disc around the origin may have a biome.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    pub biome: u8,
    pub disc: Disc,
    pub demand: Demand,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demand {
    /// At least one sample, whose block has the biome at level 0 too.
    Present,
    /// No such sample.
    Absent,
    /// A count in this range, both ends included.
    Between(u64, u64),
}

pub type MakeSeedFilter = Box<dyn Fn(&[Quota]) -> Arc<dyn SeedFilter> + Send + Sync>;

/// As a stage it has one plane of numbers, which is 0 for seeds that surely miss a quota.
pub trait SeedFilter: Stage {
    /// Whether a seed meets every quota.
    fn admits(&self, seed: u64) -> bool;

    /// Roughly how many nanoseconds that takes.
    fn cost(&self) -> u64;
}

pub fn seed_at(x: i64, z: i64) -> u64 {
    (x as u64).wrapping_mul(SEED_ROWS.into()).wrapping_add(z as u64)
}

/// The region whose columns hold at least `count` seeds in a row, from `first`.
pub fn region_of_seeds(first: u64, count: u32) -> Region {
    let [x, z] = [first / u64::from(SEED_ROWS), first % u64::from(SEED_ROWS)];
    Region::new(0, x as i64, z as i64, count.div_ceil(SEED_ROWS), SEED_ROWS)
}
