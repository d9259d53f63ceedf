//! Places a terrain chunk's plants: drops the candidates that the ground, climate or a city rules
//! out, before the rest compete for room.

use super::biome_keys::Needs;
use super::chunk_samples::{Conditions, Surroundings};
use super::keys::WorldFile;
use super::streets::{HALF_WIDTH, Streets};
use crate::chunk::Plant;
use crate::chunk::surface::{Building, Surface};
use crate::life::plants::{Candidate, Planter};
use crate::life::{Life, steering::Steering, thousandths};
use crate::math::curves::{UNIT, ease, times};
use crate::math::direction::dot;
use crate::math::fixed::{ONE, quantize};
use crate::math::hash::{Key, hash};
use crate::noise::fractal::{Fractal, Spectrum, bias_for};

/// The share of its plants that a species keeps at the limits of what it bears.
const AT_THE_LIMIT: i64 = UNIT as i64 / 8;
/// Plants at least this tall, in millimetres, leave clearings open.
const TREE_HEIGHT: u32 = 3000;

pub struct Vegetation {
    pub planter: Planter,
    /// By species.
    needs: Vec<[Need; 5]>,
    thinning: Key,
    woods: Fractal,
    clearing_bias: i32,
    streets: Streets,
    /// The biome that has streets.
    city: Option<u8>,
}

/// A species' limits on one condition, and its optimum.
#[derive(Clone, Copy, Debug)]
struct Need {
    min: Option<i64>,
    max: Option<i64>,
    best: Option<i64>,
}

impl Need {
    fn new(needs: &Needs) -> Self {
        let [min, max, best] = [needs.limits.above, needs.limits.below, needs.best]
            .map(|value| value.map(|it| quantize(it, ONE as u32)));
        Self { min, max, best }
    }

    /// The share of plants that grow: none past a limit, and more toward the best value.
    fn suitability(&self, value: i32) -> i32 {
        let value = i64::from(value);
        if self.min.is_some_and(|min| value < min) || self.max.is_some_and(|max| value >= max) {
            return 0;
        }
        let Some(best) = self.best.filter(|best| *best != value) else { return UNIT };
        let limit = if value < best { self.min } else { self.max };
        let fall = limit
            .map_or(0, |limit| (i64::from(UNIT) - AT_THE_LIMIT) * (value - best) / (limit - best));
        UNIT - fall as i32
    }
}

impl Vegetation {
    pub fn new(world: &WorldFile, seed: u64, life: &Life) -> Self {
        let species = life.species.iter().filter_map(|it| world.species.get(&it.name));
        let needs = species.map(|it| {
            let all = [&it.height, &it.slope, &it.above_water, &it.temperature, &it.humidity];
            let [height, slope, mut above_water, temperature, humidity] = all.map(Need::new);
            // Only a species that asks for water grows in it.
            above_water.min.get_or_insert(0);
            [height, slope, above_water, temperature, humidity]
        });
        let woods = Spectrum::new(world.clearings.period, 3);
        Self {
            planter: Planter::new(seed, life),
            needs: needs.collect(),
            thinning: Key::new(seed, "plants.thinning"),
            woods: Fractal::new(Key::new(seed, "plants.clearings"), woods),
            clearing_bias: bias_for(world.clearings.share),
            streets: Streets::new(seed),
            city: world.biome_id(&world.cities.biome),
        }
    }

    pub fn plants(
        &self,
        life: &Life,
        around: &Surroundings,
        steering: &Steering,
        surface: &Surface,
    ) -> Vec<Plant> {
        let mut candidates =
            self.planter
                .candidates(life, around.origin, around.size, steering, |x, z| around.biome(x, z));
        candidates.retain(|candidate| self.thrives(life, around, candidate));
        let mut plants = self.planter.plants(life, around.origin, around.size, &candidates);
        plants.retain(|plant| !surface.buildings().iter().any(|it| is_in_the_way(plant, it)));
        plants
            .iter_mut()
            .for_each(|plant| plant.y = surface.plant_height(plant.x, plant.z, f64::INFINITY));
        plants
    }

    /// The candidates that thrive and have room, among them all that can grow to a height.
    pub fn tall_plants(
        &self,
        life: &Life,
        around: &Surroundings,
        steering: &Steering,
        min_height: f64,
    ) -> Vec<Candidate> {
        // A plant gives way only to those that keep at least as much room.
        let tall = life.species.iter().filter(|it| !it.is_animal() && it.largest[1] >= min_height);
        let Some(spacing) = tall.map(|it| it.spacing()).min() else { return Vec::new() };
        let mut candidates =
            self.planter
                .candidates(life, around.origin, around.size, steering, |x, z| around.biome(x, z));
        candidates.retain(|it| it.disc.spacing >= spacing && self.thrives(life, around, it));
        Planter::spaced(&candidates, around.size).collect()
    }

    fn thrives(&self, life: &Life, around: &Surroundings, candidate: &Candidate) -> bool {
        let [x, z] = candidate.block();
        let Conditions { height, slope, above_water, temperature, humidity } =
            around.conditions(x, z);
        let species = usize::from(candidate.species);
        // A painted forest grows whatever the height and the climate.
        let is_painted = around.is_painted(x, z);
        let natural = |value: i32| (!is_painted).then_some(value);
        let values = [
            natural(height),
            Some(slope),
            Some(above_water),
            natural(temperature),
            natural(humidity),
        ];
        let suitabilities = self.needs[species]
            .iter()
            .zip(values)
            .filter_map(|(need, it)| Some(need.suitability(it?)));
        let chance = suitabilities.fold(UNIT, times);
        let roll = (hash(self.thinning, candidate.plot[0], candidate.plot[1]) >> 17) as i32;
        let biome = around.biome(x, z);
        let is_in_a_street = || {
            let (corner, place) = ([around.origin.x, around.origin.z], candidate.disc.place);
            self.streets.around(corner, place.map(i64::from))[0].distance < 2 * HALF_WIDTH
        };
        if roll >= chance
            || !life.community(biome).plants.contains(candidate.species)
            || (self.city == Some(biome) && is_in_a_street())
        {
            return false;
        }
        let woods =
            || self.woods.at(around.origin.x + x, around.origin.z + z, 0) - self.clearing_bias;
        thousandths(life.species[species].smallest[1]) < TREE_HEIGHT
            || is_painted
            || roll < times(chance, ease(UNIT / 2 + 6 * woods()))
    }
}

fn is_in_the_way(plant: &Plant, building: &Building) -> bool {
    let millimetres = |metres: f64| i64::from(thousandths(metres));
    let gap = [(plant.x, building.x), (plant.z, building.z)];
    crowds_building(
        gap.map(|(plant, building)| millimetres(plant) - millimetres(building)),
        [building.size[0], building.size[2]].map(millimetres),
        millimetres(plant.size[0]),
    )
}

/// Whether a plant is nearer to a building's centre than half the building's diagonal plus a quarter
/// of its own width. Squaring both sides twice leaves no root to round.
pub fn crowds_building(gap: [i64; 2], building_sides: [i64; 2], plant_width: i64) -> bool {
    let [gap, diagonal, width] =
        [gap, building_sides, [plant_width, 0]].map(|it| i128::from(dot(it, it)));
    let excess = 16 * gap - 4 * diagonal - width;
    excess < 0 || excess * excess < 16 * width * diagonal
}
