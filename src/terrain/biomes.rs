//! The stage that gives each sample its biome, and blend weights for the nearest four.

use super::biome_keys::{MAX_ENTRIES, Method};
use super::cities::{Cities, OUT_OF_TOWN, Site};
use super::classifier::{Classifier, Entry};
use super::keys::WorldFile;
use super::planes::{CLIMATE, GROUND, HEIGHT, HUMIDITY, SLOPE, TEMPERATURE, WET};
use super::program::{params_and_job, pass, program};
use super::row_loops::{line, rows, vectors};
use super::{biome_ranking::Ranking, resample::holding};
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, PlaneId, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::Region;
use crate::noise::octave::Row;
use bytemuck::{Zeroable, bytes_of, cast_slice};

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

    /// The cities of the squares under a region, row by row.
    fn sites(&self, squares: Region, survey: &[Plane]) -> Vec<Option<Site>> {
        let site =
            |it: Region| self.cities.site([it.x, it.z], [&survey[0], &survey[1], &survey[2]]);
        squares.pieces(1).map(site).collect()
    }
}

/// Under water, a classifier sees the depth in place of the height, so lakes are like seas.
#[inline(always)]
pub fn elevation(height: i32, wet: i32) -> i32 {
    if wet < 0 { wet } else { height.max(0) }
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
        let (vectors, cities, width) = (vectors(kernel), &self.cities, region.width as usize);
        let squares = cities.show_at(region.level).then(|| holding(region, cities.square_level()));
        let sites = squares.map(|squares| (squares, self.sites(squares, &inputs[5..])));
        let (mut ranking, factors) = (Ranking::new(region.width), self.classifier.metric.factors);
        let [mut outlines, mut distances] = rows(region.width);
        let [winners, biomes, weights] = planes else { return };
        for (index, z) in (region.z..).take(region.height as usize).enumerate() {
            let [heights, slopes, wets, temperatures, humidities] =
                [0, 1, 2, 3, 4].map(|n| &inputs[n].row(z)[..width]);
            let row = Row::of_samples(region.level, region.x, z);
            let margins = inputs[inputs.len() - self.conditions.len()..].iter();
            let margins: Vec<&[i32]> = margins.map(|plane| plane.row(z)).collect();
            let mut is_near_city = false;
            if let Some((squares, sites)) = &sites {
                let sites = &sites
                    [((row.z >> squares.level) - squares.z) as usize * squares.width as usize..];
                let is_near = |site: &Site| {
                    (site.centre[1] - (row.z & ((1 << squares.level) - 1)) as i32).abs()
                        < 2 * site.radius
                };
                is_near_city = sites[..squares.width as usize].iter().flatten().any(is_near);
                if is_near_city {
                    cities.outline.fill(row, region.level, None, vectors, &mut outlines);
                    for n in 0..width {
                        let x = row.skip(n).x;
                        distances[n] = sites[((x >> squares.level) - squares.x) as usize].map_or(
                            OUT_OF_TOWN,
                            |site| {
                                cities.distance(
                                    cities.remoteness(site, [x, row.z]),
                                    outlines[n],
                                    slopes[n],
                                    wets[n],
                                )
                            },
                        );
                    }
                }
            }
            vectors.run(
                #[inline(always)]
                || {
                    let [high, warm, damp, steep] =
                        ranking.axes.each_mut().map(|axis| &mut axis[..width]);
                    for n in 0..width {
                        high[n] = (elevation(heights[n], wets[n]) >> 10) * factors[0];
                        warm[n] = temperatures[n] * factors[1];
                        damp[n] = humidities[n] * factors[2];
                        steep[n] = (slopes[n] >> 8) * factors[3];
                    }
                    ranking.classify(&self.classifier, [temperatures, humidities], &margins);
                    if is_near_city {
                        ranking.offer_city(cities.rules.biome, &distances);
                    }
                    ranking.blend(
                        line(biomes, region.width, index),
                        line(weights, region.width, index),
                    );
                },
            );
            for (id, winner) in winners[index * width..][..width].iter_mut().zip(&ranking.winners) {
                *id = *winner as u8;
            }
        }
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
