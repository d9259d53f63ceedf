//! What lives in a world: species, plants, spawn plots and the moving animals.

pub mod keys;
pub mod plants;
pub mod population;
pub mod species;

use crate::layer::color::{Rgb, mix, rgb};
use crate::math::fixed::quantize;
use crate::schema::node::Node;
use species::Species;

/// Sizes, places, weights and densities are held in thousandths.
pub const THOUSAND: u32 = 1000;

pub fn thousandths(value: f64) -> u32 {
    quantize(value, THOUSAND) as u32
}

pub fn from_thousandths(value: impl Into<f64>) -> f64 {
    value.into() / f64::from(THOUSAND)
}

/// A world's species, and which of them live in each biome.
#[derive(Clone, Debug)]
pub struct Life {
    /// In order of name, so that the order of a file's tables changes nothing.
    pub species: Vec<Species>,
    /// By biome id; always 256.
    communities: Vec<Community>,
    pub plot_size: u32,
    pub max_plants_per_chunk: usize,
    pub animals: population::AnimalRules,
}

impl Life {
    pub fn read(world: &Node) -> Self {
        let entries = world.get("species").entries().iter();
        let mut species: Vec<Species> =
            entries.map(|(name, node)| Species::read(name, node)).collect();
        species.sort_by(|a, b| a.name.cmp(&b.name));
        let mut communities = vec![Community::default(); 256];
        for (_, biome) in world.get("biomes").entries() {
            communities[biome.get("id").integer() as usize] = Community::read(biome, &species);
        }
        Self {
            species,
            communities,
            plot_size: world.get("plants.plot_size").integer() as u32,
            max_plants_per_chunk: world.get("plants.max_per_chunk").integer() as usize,
            animals: population::AnimalRules::read(world.get("animals")),
        }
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

/// The life of one biome.
#[derive(Clone, Debug, Default)]
pub struct Community {
    /// Thousandths of a living thing per 100 m², plants and animals together.
    density: u32,
    pub plants: Weights,
    pub animals: Weights,
}

impl Community {
    fn read(biome: &Node, species: &[Species]) -> Self {
        Self {
            density: thousandths(biome.get("density").decimal()),
            plants: Weights::read(biome.get("plants"), species),
            animals: Weights::read(biome.get("animals"), species),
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

/// Species with their weights in thousandths, in order of species.
#[derive(Clone, Debug, Default)]
pub struct Weights {
    entries: Vec<(u16, u32)>,
    pub total: u32,
}

impl Weights {
    fn read(table: &Node, species: &[Species]) -> Self {
        let entry = |(name, weight): &(String, Node)| {
            let index = species.binary_search_by(|species| species.name.cmp(name)).ok()?;
            Some((index as u16, thousandths(weight.decimal()))).filter(|entry| entry.1 > 0)
        };
        let mut entries: Vec<(u16, u32)> = table.entries().iter().filter_map(entry).collect();
        entries.sort_unstable();
        Self { total: entries.iter().map(|entry| entry.1).sum(), entries }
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
