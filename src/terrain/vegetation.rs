//! Which candidate plants the ground allows, before they compete for room.

use super::streets::{HALF_WIDTH, Streets, dot};
use super::surroundings::{Conditions, Surroundings};
use crate::chunk::Plant;
use crate::chunk::surface::{Building, Surface};
use crate::life::plants::{Candidate, Planter};
use crate::life::{Life, THOUSAND, thousandths};
use crate::math::curves::{UNIT, ease, times};
use crate::math::fixed::{ONE, quantize};
use crate::math::hash::{Key, hash};
use crate::noise::fractal::{Fractal, Spectrum, bias_for};
use crate::rules::biome_named;
use crate::schema::node::Node;

/// The keys of a species that limit where it grows.
pub const LIMITS: [&str; 5] = ["height", "slope", "above_water", "temperature", "humidity"];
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
    /// The biome that has them.
    city: Option<u8>,
}

/// What a species bears of one condition, and what it likes best.
#[derive(Clone, Copy, Debug)]
struct Need {
    min: Option<i64>,
    max: Option<i64>,
    best: Option<i64>,
}

impl Need {
    fn read(species: &Node, key: &str) -> Self {
        let value =
            |side: &str| species.get(key).get(side).number().map(|it| quantize(it, ONE as u32));
        // Only a species that asks for water grows in it.
        let min = value("above").or((key == "above_water").then_some(0));
        Self { min, max: value("below"), best: value("best") }
    }

    /// The share of plants that grow: none past a limit, and more toward the best value.
    fn liking(&self, value: i32) -> i32 {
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
    pub fn new(world: &Node, seed: u64, life: &Life) -> Self {
        let needs = life.species.iter().map(|species| {
            LIMITS.map(|key| Need::read(world.get("species").named(&species.name), key))
        });
        let woods = Spectrum::new(world.get("clearings.period").decimal(), 3);
        let city = biome_named(world, world.get("cities.biome"));
        Self {
            planter: Planter::new(seed, life),
            needs: needs.collect(),
            thinning: Key::new(seed, "plants.thinning"),
            woods: Fractal::new(Key::new(seed, "plants.clearings"), woods),
            clearing_bias: bias_for(world.get("clearings.share").decimal()),
            streets: Streets::new(seed),
            city: city.get("id").number().map(|id| id as u8),
        }
    }

    /// Blocks around a chunk that are read: a plant can stand anywhere in the outermost plots.
    pub fn margin(&self, life: &Life) -> u32 {
        self.planter.margin() + life.plot_size / 2 + 1
    }

    pub fn plants(&self, life: &Life, around: &Surroundings, surface: &Surface) -> Vec<Plant> {
        let mut candidates =
            self.planter.candidates(life, around.origin, around.size, |x, z| around.biome(x, z));
        candidates.retain(|candidate| self.thrives(life, around, candidate));
        let mut plants = self.planter.plants(life, around.origin, around.size, &candidates);
        plants.retain(|plant| !surface.buildings().iter().any(|it| is_in_the_way(plant, it)));
        plants
            .iter_mut()
            .for_each(|plant| plant.y = surface.plant_height(plant.x, plant.z, f64::INFINITY));
        plants
    }

    fn thrives(&self, life: &Life, around: &Surroundings, candidate: &Candidate) -> bool {
        let [x, z] = candidate
            .disc
            .place
            .map(|millimetres| i64::from(millimetres.div_euclid(THOUSAND as i32)));
        let Conditions { height, slope, above_water, temperature, humidity } =
            around.conditions(x, z);
        let species = usize::from(candidate.species);
        let values = [height, slope, above_water, temperature, humidity];
        let chance = self.needs[species]
            .iter()
            .zip(values)
            .fold(UNIT, |chance, (need, value)| times(chance, need.liking(value)));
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
