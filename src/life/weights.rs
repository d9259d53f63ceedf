//! The species of a biome, with how common each is.

use super::{species::Species, thousandths::thousandths};
use crate::schema::typed::Named;

/// Species with their weights in thousandths, in order of species.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    pub(super) entries: Vec<(u16, u32)>,
    pub total: u32,
}

impl Weights {
    pub(super) fn new(table: &Named<f64>, species: &[Species]) -> Self {
        let entry = |(name, weight): &(String, f64)| {
            let index = species.binary_search_by(|species| species.name.cmp(name)).ok()?;
            Some((index as u16, thousandths(*weight))).filter(|entry| entry.1 > 0)
        };
        let mut entries: Vec<(u16, u32)> = table.0.iter().filter_map(entry).collect();
        entries.sort_unstable();
        Self { total: entries.iter().map(|entry| entry.1).sum(), entries }
    }

    /// The sum of the weights, each times a share in fixed point.
    pub fn total_by(&self, share: impl Fn(u16) -> i32) -> u32 {
        let parts = self.entries.iter().map(|it| u64::from(it.1) * share(it.0) as u64);
        parts.sum::<u64>().div_ceil(1 << 16) as u32
    }

    /// The species that a uniform 32-bit number picks.
    pub fn pick(&self, uniform: u32) -> Option<u16> {
        let ticket = crate::math::hash::below(uniform, self.total);
        let mut sum = 0;
        let winner = self.entries.iter().find(|entry| {
            sum += entry.1;
            ticket < sum
        });
        winner.map(|entry| entry.0)
    }

    pub fn contains(&self, species: u16) -> bool {
        self.entries.iter().any(|entry| entry.0 == species)
    }
}
