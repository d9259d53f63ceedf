//! The ground, climate and biomes around one chunk, or at a coarser level around many.

use super::planes::{
    BIOME, BLEND_BIOMES, BLEND_WEIGHTS, CLIMATE, GROUND, HEIGHT, HUMIDITY, SLOPE, TEMPERATURE,
    WATER, WET, WINNER,
};
use super::resample::holding;
use crate::chunk::ground::{unit, water_height};
use crate::chunk::surface::{Blend, Building, Surface};
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::layer::{id::PlaneId, plane::Plane};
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

    fn metres(&self, plane: PlaneId, x: i64, z: i64) -> f64 {
        from_fixed(self.read(&self.ground[plane.index], x, z))
    }

    pub fn biomes(&self) -> Vec<u8> {
        grid(self.size, |x, z| self.biome(x, z))
    }

    pub fn surface(&self, buildings: Vec<Building>) -> Surface {
        let normal = |x: i64, z: i64| {
            let fall = |dx: i64, dz: i64| {
                self.metres(HEIGHT, x - dx, z - dz) - self.metres(HEIGHT, x + dx, z + dz)
            };
            unit([fall(1, 0), 2.0, fall(0, 1)]).map(|part| part as f32)
        };
        let blend = |x: i64, z: i64| Blend {
            biomes: self.read(&self.biomes[BLEND_BIOMES.index], x, z).to_le_bytes(),
            weights: self.read(&self.biomes[BLEND_WEIGHTS.index], x, z).to_le_bytes(),
        };
        let water = |x: i64, z: i64| {
            let level = |dx: i64, dz: i64| {
                let [height, depth] = [HEIGHT, WATER].map(|it| self.metres(it, x + dx, z + dz));
                (depth > 0.0).then_some(height + depth)
            };
            water_height(self.metres(HEIGHT, x, z), 1.0, level)
        };
        let depths = grid(self.size + 1, |x, z| self.metres(WATER, x, z));
        let is_wet = depths.iter().any(|depth| *depth > 0.0);
        Surface {
            heights: grid(self.size + 1, |x, z| self.metres(HEIGHT, x, z)),
            normals: grid(self.size + 1, normal),
            water: depths,
            water_heights: if is_wet { grid(self.size + 1, water) } else { Vec::new() },
            blends: grid(self.size, blend),
            buildings,
        }
    }
}

fn grid<T>(side: u32, value: impl Fn(i64, i64) -> T) -> Vec<T> {
    let mut values = Vec::with_capacity(side.pow(2) as usize);
    for z in 0..side.into() {
        values.extend((0..side.into()).map(|x| value(x, z)));
    }
    values
}
