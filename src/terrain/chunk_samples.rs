//! The ground, climate and biomes around one chunk, or at a coarser level around many.

use super::planes::{
    BIOME, BLEND_BIOMES, BLEND_WEIGHTS, CLIMATE, GROUND, HEIGHT, HUMIDITY, SLOPE, TEMPERATURE,
    WATER, WET, WINNER,
};
use super::resample::holding;
use crate::chunk::ground::{unit, water_height};
use crate::chunk::surface::{Blend, Building, Surface};
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::plane::Plane;
use crate::math::coords::{Block, Region};
use crate::math::fixed::from_fixed;

/// Its methods take blocks from the chunk's corner.
pub struct Surroundings {
    pub origin: Block,
    pub size: u32,
    ground: Vec<Plane>,
    climate: Vec<Plane>,
    biomes: Vec<Plane>,
    /// The biomes that the rules choose, if paint or an image is near.
    natural: Option<Plane>,
}

/// What decides whether something can grow or stand on a block, in fixed point.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    pub height: i32,
    pub slope: i32,
    /// Over the nearest water's surface; negative under it.
    pub above_water: i32,
    pub temperature: i32,
    pub humidity: i32,
}

impl Surroundings {
    pub fn new(evaluator: &Evaluator, origin: Block, size: u32, margin: u32, level: u8) -> Self {
        // Normals at the far edge read two blocks past it.
        let region = holding(Region::from_block(0, origin, size, size).grown(margin.max(2)), level);
        let [ground, climate, biomes] =
            [GROUND, CLIMATE, BIOME].map(|stage| evaluator.planes(stage, region, Kernel::Tuned));
        let rules = evaluator.graph.beneath(BIOME);
        let natural = (evaluator.graph.resolve(BIOME, region) != rules)
            .then(|| evaluator.planes(rules, region, Kernel::Tuned).swap_remove(WINNER.index));
        Self { origin, size, ground, climate, biomes, natural }
    }

    fn read(&self, plane: &Plane, x: i64, z: i64) -> i32 {
        plane.at_block(self.origin.x + x, self.origin.z + z)
    }

    pub fn biome(&self, x: i64, z: i64) -> u8 {
        self.read(&self.biomes[WINNER.index], x, z) as u8
    }

    /// Whether a block has another biome than its conditions would give it.
    pub fn is_painted(&self, x: i64, z: i64) -> bool {
        self.natural
            .as_ref()
            .is_some_and(|natural| self.read(natural, x, z) as u8 != self.biome(x, z))
    }

    pub fn conditions(&self, x: i64, z: i64) -> Conditions {
        Conditions {
            height: self.read(&self.ground[HEIGHT.index], x, z),
            slope: self.read(&self.ground[SLOPE.index], x, z),
            above_water: self.read(&self.ground[WET.index], x, z) & !0xFF,
            temperature: self.read(&self.climate[TEMPERATURE.index], x, z),
            humidity: self.read(&self.climate[HUMIDITY.index], x, z),
        }
    }

    pub fn biomes(&self) -> Vec<u8> {
        let ids = &self.biomes[WINNER.index];
        self.grid(self.size, |at| ids.bytes()[at])
    }

    /// It needs the samples of level 0.
    pub fn surface(&self, buildings: Vec<Building>) -> Surface {
        let [heights, depths] = [HEIGHT, WATER].map(|it| self.ground[it.index].words());
        let [biomes, weights] =
            [BLEND_BIOMES, BLEND_WEIGHTS].map(|it| self.biomes[it.index].words());
        let (stride, corners) = (self.ground[0].region.width as usize, self.size + 1);
        let normal = |at: usize| {
            let fall =
                |step: usize| from_fixed(heights[at - step]) - from_fixed(heights[at + step]);
            unit([fall(1), 2.0, fall(stride)]).map(|part| part as f32)
        };
        let blend = |at: usize| Blend {
            biomes: biomes[at].to_le_bytes(),
            weights: weights[at].to_le_bytes(),
        };
        let water_surface = |at: usize| {
            let level = |dx: i64, dz: i64| {
                let at = at.wrapping_add_signed((dz * stride as i64 + dx) as isize);
                (depths[at] > 0).then(|| from_fixed(heights[at]) + from_fixed(depths[at]))
            };
            water_height(from_fixed(heights[at]), 1.0, level)
        };
        let water = self.grid(corners, |at| from_fixed(depths[at]));
        let is_wet = water.iter().any(|depth| *depth > 0.0);
        Surface {
            heights: self.grid(corners, |at| from_fixed(heights[at])),
            normals: self.grid(corners, normal),
            water,
            water_heights: if is_wet { self.grid(corners, water_surface) } else { Vec::new() },
            blends: self.grid(self.size, blend),
            buildings,
        }
    }

    /// A value for each block of a square at the chunk's corner, from its index in the planes.
    fn grid<T>(&self, side: u32, value: impl Fn(usize) -> T) -> Vec<T> {
        let (whole, mut values) = (self.ground[0].region, Vec::with_capacity(side.pow(2) as usize));
        let corner = whole.offset_of(&Region::from_block(0, self.origin, side, side));
        for first in (corner..).step_by(whole.width as usize).take(side as usize) {
            values.extend((first..first + side as usize).map(&value));
        }
        values
    }
}
