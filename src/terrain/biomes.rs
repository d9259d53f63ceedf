//! The stage that gives each sample its biome, and blend weights for the nearest four.

use super::biome_keys::{MAX_ENTRIES, Method};
use super::cities::Cities;
use super::classifier::{Classifier, Entry};
use super::keys::WorldFile;
use super::planes::{CLIMATE, GROUND, HEIGHT, HUMIDITY, SLOPE, TEMPERATURE, WET, WINNER};
use super::program::{params_and_job, pass, program};
use super::row_loops::{band_lists, bands, vectors};
use super::{biome_ranking::Ranking, resample::holding};
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, PlaneId, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use crate::math::simd_lane::Lane;
use crate::math::vectors::{Sweep, Vectors};
use bytemuck::{Zeroable, bytes_of, cast_slice, cast_slice_mut};

macro_rules! biomes_program {
    ($name:expr, $margins:expr) => {
        program!(
            $name,
            [
                "noise/basis/simplex",
                "noise/fractal",
                "terrain/biome_ranking",
                "terrain/cities",
                "terrain/biomes",
                $margins
            ],
            &["survey", "settled", "wild"]
        )
    };
}

pub static PROGRAM: Program = biomes_program!("biomes", "terrain/margins/none");
/// Apart from the other, since a software adapter would read a margin for every rule of every world.
pub static CONDITIONS_PROGRAM: Program =
    biomes_program!("biomes with conditions", "terrain/margins/inputs");

pub struct Biomes {
    pub classifier: Classifier,
    pub cities: Cities,
    /// The margin of each rule's `when`. They are the last inputs.
    pub conditions: Vec<PlaneId>,
    params: Vec<u8>,
}

impl Biomes {
    pub fn new(world: &WorldFile, seed: u64, conditions: &[PlaneId]) -> Self {
        let (classifier, cities) = (Classifier::read(world), Cities::new(world, seed));
        let (mut entries, mut octaves) = (classifier.entries.clone(), Vec::new());
        entries.resize(MAX_ENTRIES, Entry::zeroed());
        let outline = cities.outline.append_to(&mut octaves);
        let parts = [
            bytes_of(&classifier.metric),
            bytes_of(&cities.rules),
            bytes_of(&outline),
            cast_slice(&entries),
            cast_slice(&octaves),
        ];
        let params = parts.concat();
        let is_used = world.classifier.method == Method::Rules;
        Self {
            classifier,
            cities,
            conditions: if is_used { conditions.to_vec() } else { Vec::new() },
            params,
        }
    }

    /// Without `BLENDS`, it leaves the blends alone.
    fn choose<const BLENDS: bool>(
        &self,
        region: Region,
        vectors: Vectors,
        inputs: &[Plane],
        ids: &mut [u8],
        mut blends: [&mut [i32]; 2],
    ) {
        let sites = self
            .cities
            .show_at(region.level)
            .then(|| self.cities.sites_under(region, &inputs[5..]));
        let [mut winners, mut distances] = band_lists(region);
        for (band, indices) in bands(region) {
            let samples = [0, 1, 2, 3, 4].map(|n| &inputs[n].words()[indices.clone()]);
            let conditions = inputs[inputs.len() - self.conditions.len()..].iter();
            let margins: Vec<&[i32]> = conditions.map(|it| &it.words()[indices.clone()]).collect();
            let distances = &mut distances[..indices.len()];
            let is_near_city = sites.as_ref().is_some_and(|sites| {
                self.cities.measure(sites, band, [samples[1], samples[2]], vectors, distances)
            });
            let mut choice = Choice::<BLENDS> {
                stage: self,
                samples,
                margins: &margins,
                city_distances: is_near_city.then_some(distances),
                winners: &mut winners,
                blends: blends.each_mut().map(|it| it.get_mut(indices.clone()).unwrap_or_default()),
            };
            vectors.sweep(1, indices.len(), &mut choice);
            ids[indices].iter_mut().zip(&winners).for_each(|(id, winner)| *id = *winner as u8);
        }
    }
}

/// The lists of one band.
struct Choice<'a, const BLENDS: bool> {
    stage: &'a Biomes,
    /// The stage's first inputs.
    samples: [&'a [i32]; 5],
    margins: &'a [&'a [i32]],
    city_distances: Option<&'a [i32]>,
    winners: &'a mut [i32],
    blends: [&'a mut [i32]; 2],
}

impl<const BLENDS: bool> Sweep for Choice<'_, BLENDS> {
    #[inline(always)]
    fn step<L: Lane>(&mut self, lane: L, _: usize, at: usize) {
        let ([heights, slopes, wets, temperatures, humidities], classifier) =
            (self.samples, &self.stage.classifier);
        let (climate, factors) =
            ([lane.read(temperatures, at), lane.read(humidities, at)], classifier.metric.factors);
        let axes = [
            (elevation(lane.read(heights, at), lane.read(wets, at)) >> 10) * factors[0],
            climate[0] * factors[1],
            climate[1] * factors[2],
            (lane.read(slopes, at) >> 8) * factors[3],
        ];
        let mut ranking = Ranking::<L, BLENDS>::new(classifier, axes, climate, self.margins, at);
        if let Some(distances) = self.city_distances {
            ranking.offer_city(self.stage.cities.rules.biome, lane.read(distances, at));
        }
        ranking.winner.write(self.winners, at);
        if BLENDS {
            let [biomes, weights] = ranking.blend();
            biomes.write(self.blends[0], at);
            weights.write(self.blends[1], at);
        }
    }
}

/// Under water, a classifier sees the depth in place of the height, so lakes are like seas.
#[inline(always)]
pub fn elevation<L: Lane>(height: L, wet: L) -> L {
    wet.is_under(wet.constant(0)).choose(wet, height.at_least(0))
}

impl Stage for Biomes {
    params_and_job!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Id, Encoding::Fixed, Encoding::Fixed]
    }

    fn reads(&self) -> Vec<StageId> {
        [GROUND, CLIMATE].into_iter().chain(self.conditions.iter().map(|it| it.stage)).collect()
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let own = [HEIGHT, SLOPE, WET, TEMPERATURE, HUMIDITY];
        let mut inputs = own.map(|plane| plane.over(region)).to_vec();
        if self.cities.show_at(region.level) {
            inputs.extend(self.cities.survey(holding(region, self.cities.square_level())));
        }
        inputs.extend(self.conditions.iter().map(|plane| plane.over(region)));
        inputs
    }

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let [winners, biomes, weights] = planes else { return };
        self.choose::<true>(
            region,
            vectors(kernel),
            inputs,
            winners,
            [cast_slice_mut(biomes), cast_slice_mut(weights)],
        );
    }

    fn fill_alone(&self, plane: usize, region: Region, inputs: &[Plane], out: &mut [u8]) -> bool {
        if plane == WINNER.index {
            self.choose::<false>(region, Vectors::Widest, inputs, out, [&mut [], &mut []]);
        }
        plane == WINNER.index
    }

    fn program(&self) -> &'static Program {
        if self.conditions.is_empty() { &PROGRAM } else { &CONDITIONS_PROGRAM }
    }

    fn plan(&self, region: Region, _: Kernel) -> Plan {
        let fours = region.samples() as u32 / 4;
        if !self.cities.show_at(region.level) {
            return Plan { scratch_words: 0, passes: vec![pass("wild", fours)] };
        }
        let squares_over = |count: u32| (count >> (self.cities.square_level() - region.level)) + 2;
        let squares = squares_over(region.width) * squares_over(region.height);
        Plan {
            scratch_words: squares,
            passes: vec![pass("survey", squares), pass("settled", fours)],
        }
    }
}
