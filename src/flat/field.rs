//! The reference definition of the flat world's layers: one value for each Voronoi cell.

use crate::math::coords::{Region, sample_block};
use crate::math::hash::Key;
use crate::noise::{columns::Narrow, value::value_noise, voronoi::Voronoi};
use crate::rules::{MAX_RULES, Rule, classify};

pub const CLIMATE_SALT: &str = "cells.climate";

#[derive(Clone, Debug)]
pub struct CellField {
    pub voronoi: Voronoi,
    pub climate_key: Key,
    pub climate_period: u32,
    /// Each rule's value is the layer's: a biome's id, plant density or habitat.
    pub rules: Vec<Rule>,
    pub output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    Temperature = 0,
    Humidity = 1,
    Rule = 2,
}

impl CellField {
    pub fn with_seed(&self, seed: u64) -> Self {
        let (voronoi, climate_key) = (self.voronoi.with_seed(seed), Key::new(seed, CLIMATE_SALT));
        Self { voronoi, climate_key, ..self.clone() }
    }

    /// The rules as shaders read them: packed low bounds, packed high bounds, value and padding.
    pub fn packed_rules(&self) -> [[u32; 4]; MAX_RULES] {
        let mut table = [[0; 4]; MAX_RULES];
        for (packed, rule) in table.iter_mut().zip(&self.rules) {
            let [low, high] = rule.packed();
            *packed = [low, high, rule.value as u32, 0];
        }
        table
    }

    #[inline]
    pub fn sample(&self, x: i64, z: i64) -> i32 {
        self.cell_value(self.voronoi.cell_at(x, z))
    }

    #[inline]
    pub fn cell_value(&self, cell: [i64; 2]) -> i32 {
        let climate = value_noise(self.climate_key, cell[0], cell[1], self.climate_period);
        match self.output {
            Output::Temperature => climate[0],
            Output::Humidity => climate[1],
            Output::Rule => classify(&self.rules, climate),
        }
    }

    pub fn fill<T: Narrow>(&self, region: Region, out: &mut [T]) {
        let block = |index: i64| sample_block(index, region.level, self.voronoi.cell_size);
        for (line, z) in out.chunks_mut(region.width as usize).zip(region.z..) {
            for (sample, x) in line.iter_mut().zip(region.x..) {
                *sample = T::narrow(self.sample(block(x), block(z)));
            }
        }
    }
}
