//! What lives in a world: species, their mix in each biome, plants and live animals.

pub mod check;
pub mod keys;
pub mod plants;
pub mod population;
pub mod species;
pub mod steering;
mod thousandths;
pub mod weights;

pub use thousandths::{THOUSAND, from_thousandths, thousandths};

use crate::layer::color::{Rgb, mix, rgb};
use keys::{AnimalRules, BiomeKeys, PlantRules, SpeciesKeys};
use species::Species;
use std::iter::empty;
use weights::Weights;

/// A world's species, and which of them live in each biome.
#[derive(Clone, Debug)]
pub struct Life {
    /// In order of name, so that the order of a file's tables changes nothing.
    pub species: Vec<Species>,
    /// By biome id; always 256.
    communities: Vec<Community>,
    pub plot_size: u32,
    pub max_plants_per_chunk: usize,
    pub animals: AnimalRules,
}

impl Life {
    pub fn new<'a>(
        biomes: impl Iterator<Item = &'a BiomeKeys>,
        species: impl Iterator<Item = (&'a str, &'a SpeciesKeys)>,
        plants: PlantRules,
        animals: AnimalRules,
    ) -> Self {
        let (species, mut communities) = (sorted_species(species), vec![Community::default(); 256]);
        for biome in biomes {
            communities[usize::from(biome.id)] = Community::new(biome, &species);
        }
        let PlantRules { plot_size, max_per_chunk } = plants;
        Self { species, communities, plot_size, max_plants_per_chunk: max_per_chunk, animals }
    }

    /// For a world where nothing lives. Plots still need a size, and the explorer a range to show.
    pub fn none() -> Self {
        let animals = AnimalRules {
            max_alive: 0,
            max_per_chunk: 0,
            attempts_per_second: 0,
            spawn_min: 0.0,
            spawn_max: 0.0,
            despawn: 112.0,
        };
        Self::new(empty(), empty(), PlantRules { plot_size: 4, max_per_chunk: 0 }, animals)
    }

    #[inline]
    pub fn community(&self, biome: u8) -> &Community {
        &self.communities[usize::from(biome)]
    }

    /// A biome's ground colour as it looks from afar, under `strength` of its plants' cover.
    pub fn tinted(&self, biome: u8, ground: Rgb, strength: f32) -> Rgb {
        let community = self.community(biome);
        let per_square_metre = f64::from(community.plant_density()) / 65536.0 / 100.0;
        community.plants.entries.iter().fold(ground, |color, &(index, weight)| {
            let species = &self.species[usize::from(index)];
            let mean = |axis: usize| (species.smallest[axis] + species.largest[axis]) / 2.0;
            let share = f64::from(weight) / f64::from(community.plants.total);
            let cover = 1.0 - (-per_square_metre * share * mean(0) * mean(2) * 0.75).exp();
            mix(color, rgb(species.color), cover as f32 * strength)
        })
    }
}

fn sorted_species<'a>(keys: impl Iterator<Item = (&'a str, &'a SpeciesKeys)>) -> Vec<Species> {
    let mut species: Vec<Species> = keys.map(|(name, keys)| keys.to_species(name)).collect();
    species.sort_by(|a, b| a.name.cmp(&b.name));
    species
}

/// The plants and animals of one biome.
#[derive(Clone, Debug, Default)]
pub struct Community {
    /// Thousandths of a living thing per 100 m², plants and animals together.
    density: u32,
    pub plants: Weights,
    pub animals: Weights,
}

impl Community {
    fn new(biome: &BiomeKeys, species: &[Species]) -> Self {
        Self {
            density: thousandths(biome.density),
            plants: Weights::new(&biome.plants, species),
            animals: Weights::new(&biome.animals, species),
        }
    }

    /// The chance that a plot holds a candidate plant, where 2^32 is certainty.
    pub fn plant_chance(&self, plot_size: u32) -> u64 {
        self.plant_share(u128::from(plot_size.pow(2)) << 32, 100) as u64
    }

    /// Candidate plants per 100 m², in fixed point.
    pub fn plant_density(&self) -> i32 {
        self.plant_share(1 << 16, 1) as i32
    }

    /// The sum of the animals' weights, in fixed point.
    pub fn habitat(&self) -> i32 {
        ((u64::from(self.animals.total) << 16) / u64::from(THOUSAND)) as i32
    }

    /// The plants' share of the density, times `numerator / denominator`, rounded down once.
    fn plant_share(&self, numerator: u128, denominator: u128) -> u128 {
        let all = u128::from(self.plants.total + self.animals.total).max(1);
        numerator * u128::from(self.density) * u128::from(self.plants.total)
            / (denominator * all * u128::from(THOUSAND))
    }
}
