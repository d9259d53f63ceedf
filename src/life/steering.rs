//! What a world's formulas say about the plants and animals in one area.

use super::{species::Species, weights::Weights};
use crate::layer::plane::Plane;
use crate::math::coords::{Block, Region};
use crate::math::fixed::ONE;

/// A world without such formulas has no planes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steering {
    /// Plants per 100 m², in place of what the biomes give.
    pub density: Option<Plane>,
    /// The value of `when` for each species that has one.
    pub shares: Vec<(u16, Plane)>,
}

impl Steering {
    /// The share of a species that lives at a block, from 0 to [`ONE`].
    #[inline]
    pub fn share(&self, species: u16, at: Block) -> i32 {
        let plane = self.shares.iter().find(|it| it.0 == species);
        plane.map_or(ONE, |it| it.1.at_block(at.x, at.z).clamp(0, ONE))
    }

    /// The sum of some species' weights, each times its share.
    #[inline]
    pub fn weight(&self, weights: &Weights, at: Block) -> u32 {
        if self.shares.is_empty() {
            weights.total
        } else {
            weights.total_by(|it| self.share(it, at))
        }
    }

    /// The animals' shares over a smaller area, for a chunk to keep.
    pub fn of_animals(&self, species: &[Species], area: Region) -> Self {
        let wanted = self.shares.iter().filter(|it| species[usize::from(it.0)].is_animal());
        Self { density: None, shares: wanted.map(|it| (it.0, it.1.cropped(area))).collect() }
    }
}
