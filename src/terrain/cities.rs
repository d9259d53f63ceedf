//! Places cities. Each square of a grid surveys its land at one fixed level, and may hold one.

use super::keys::WorldFile;
use super::planes::{SLOPE, TEMPERATURE, WET};
use super::resample::holding;
use crate::graph::{evaluate::Evaluator, stage::Kernel};
use crate::kind::marker::Marker;
use crate::layer::id::Input;
use crate::layer::plane::Plane;
use crate::math::coords::{Block, Region, level_within};
use crate::math::curves::{UNIT, bound, times};
use crate::math::fixed::{ONE, to_fixed, to_share};
use crate::math::hash::{Key, hash, join};
use crate::noise::fractal::{Fractal, Spectrum};
use crate::{math::vectors::Vectors, noise::octave::Grid};
use bytemuck::{Pod, Zeroable};

pub const MARKER_NAME: &str = "city";
/// Squares whose cities are surveyed together.
const SURVEY_SQUARES: u32 = 16;
/// A square is 2^4 samples of the survey wide.
pub const SURVEY_STEPS: u8 = 4;
const SURVEY_SIDE: i64 = 1 << SURVEY_STEPS;
/// No site is closer to its square's edge than this many samples, so no city leaves its square.
const INSET: i64 = 3;
/// A distance from a city's edge at which it has no weight left.
pub const OUT_OF_TOWN: i32 = 1 << 20;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct CityRules {
    pub key: Key,
    pub biome: i32,
    pub survey_level: u32,
    /// The chance of a city on a coast or a river, and away from both.
    pub chance_by_water: i32,
    pub chance_inland: i32,
    /// Of the largest city, in blocks.
    pub radius: i32,
    pub steepest: i32,
    pub coldest: i32,
    pub hottest: i32,
}

/// A city in its square.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// Blocks from the square's corner.
    pub centre: [i32; 2],
    pub radius: i32,
}

pub struct Cities {
    pub rules: CityRules,
    pub outline: Fractal,
}

impl Cities {
    pub fn new(world: &WorldFile, seed: u64) -> Self {
        let (keys, biome) = (&world.cities, world.biome_id(&world.cities.biome));
        let chance = if biome.is_none() { 0.0 } else { keys.chance };
        let rules = CityRules {
            key: Key::new(seed, "cities.site"),
            biome: biome.unwrap_or(0).into(),
            survey_level: (level_within(keys.spacing) - SURVEY_STEPS).into(),
            chance_by_water: to_share(chance),
            chance_inland: to_share(chance * (1.0 - keys.by_water)),
            radius: keys.radius as i32,
            steepest: to_fixed(keys.steepest),
            coldest: to_fixed(keys.coldest),
            hottest: to_fixed(keys.hottest),
        };
        let outline = Spectrum { gain: 0.6, ..Spectrum::new(keys.radius * 1.5, 3) };
        Self { rules, outline: Fractal::new(Key::new(seed, "cities.outline"), outline) }
    }

    /// The level whose samples are the grid's squares.
    pub fn square_level(&self) -> u8 {
        self.rules.survey_level as u8 + SURVEY_STEPS
    }

    /// Whether a level draws cities. Coarser levels show only their markers.
    pub fn show_at(&self, level: u8) -> bool {
        self.rules.chance_by_water > 0 && u32::from(level) <= self.rules.survey_level
    }

    /// What [`Cities::site`] reads for these squares: slope, wetness and temperature.
    pub fn survey(&self, squares: Region) -> [Input; 3] {
        let Region { x, z, width, height, level } = squares;
        let region = Region::new(
            level - SURVEY_STEPS,
            x * SURVEY_SIDE,
            z * SURVEY_SIDE,
            width << SURVEY_STEPS,
            height << SURVEY_STEPS,
        );
        // Otherwise a stroke could move a city that lies kilometres away.
        [SLOPE, WET, TEMPERATURE].map(|plane| plane.unedited().over(region))
    }

    /// The cities of some of the grid's squares, row by row.
    pub fn sites(&self, squares: Region, evaluator: &Evaluator) -> Vec<([i64; 2], Site)> {
        let survey = self.survey(squares).map(|Input { plane, region }| {
            evaluator.planes(plane.stage, region, Kernel::Tuned).swap_remove(plane.index)
        });
        let site = |it: Region| Some(([it.x, it.z], self.site([it.x, it.z], survey.each_ref())?));
        squares.pieces(1).filter_map(site).collect()
    }

    /// The cities of the squares under a region, from their [`Cities::survey`].
    pub fn sites_under(&self, region: Region, survey: &[Plane]) -> Vec<([i64; 2], Site)> {
        let site = |it: Region| {
            Some(([it.x, it.z], self.site([it.x, it.z], [&survey[0], &survey[1], &survey[2]])?))
        };
        holding(region, self.square_level()).pieces(1).filter_map(site).collect()
    }

    /// Writes each sample's [`Cities::distance`], from its slope and its wetness, unless no city is near. It says whether one is.
    pub fn measure(
        &self,
        sites: &[([i64; 2], Site)],
        region: Region,
        [slopes, wets]: [&[i32]; 2],
        vectors: Vectors,
        out: &mut [i32],
    ) -> bool {
        let steps = self.square_level() - region.level;
        let near = |&(square @ [x, z], site): &([i64; 2], Site)| {
            // Beyond twice its radius, every sample is out of town.
            let (centre, reach) = (self.centre(square, site), 2 * i64::from(site.radius));
            let corner = Block::new(centre.x - reach, centre.z - reach);
            let side = ((2 * reach) >> region.level) as u32 + 2;
            let own = Region::new(region.level, x << steps, z << steps, 1 << steps, 1 << steps);
            Some((
                Region::from_block(region.level, corner, side, side)
                    .intersection(&own)?
                    .intersection(&region)?,
                site,
            ))
        };
        let parts: Vec<(Region, Site)> = sites.iter().filter_map(near).collect();
        if !parts.is_empty() {
            out.fill(OUT_OF_TOWN);
        }
        for &(part, site) in &parts {
            let (grid, mut outlines) = (Grid::of_samples(part), vec![0; part.samples()]);
            self.outline.fill(grid, part.level, None, vectors, &mut outlines);
            let squares: Vec<i32> = (0..part.width as usize)
                .map(|n| self.squared_gap(site, 0, grid.first.skip(n).x))
                .collect();
            for (index, (row, _, outlines)) in grid.rows(&mut outlines).enumerate() {
                let (first, across) = (
                    region.offset_of(&part) + index * region.width as usize,
                    self.squared_gap(site, 1, row.z),
                );
                let samples =
                    squares.iter().zip(&*outlines).zip(&slopes[first..]).zip(&wets[first..]);
                for (distance, (((along, outline), slope), wet)) in
                    out[first..].iter_mut().zip(samples)
                {
                    *distance = self.distance((along + across) >> 12, *outline, *slope, *wet);
                }
            }
        }
        !parts.is_empty()
    }

    /// The cities of the squares from `first` to `last`, row by row.
    pub fn markers(&self, first: [i64; 2], last: [i64; 2], evaluator: &Evaluator) -> Vec<Marker> {
        let [width, height] = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as u32);
        let squares = Region::new(self.square_level(), first[0], first[1], width, height);
        let mut sites: Vec<_> =
            squares.pieces(SURVEY_SQUARES).flat_map(|piece| self.sites(piece, evaluator)).collect();
        sites.sort_by_key(|([x, z], _)| (*z, *x));
        let marker = |(square, site): ([i64; 2], Site)| Marker {
            name: MARKER_NAME,
            at: self.centre(square, site),
            radius: site.radius as u32 * 7 / 4,
        };
        sites.into_iter().map(marker).collect()
    }

    /// The city of a square: on its best gentle, temperate land, by water if it can be.
    pub fn site(&self, [x, z]: [i64; 2], survey: [&Plane; 3]) -> Option<Site> {
        let (rules, [slopes, wets, temperatures]) = (&self.rules, survey);
        let random_bits = hash(rules.key, x, z);
        let roll = (random_bits >> 17) as i32;
        if roll >= rules.chance_by_water {
            return None;
        }
        let mut best = None;
        for row in INSET..SURVEY_SIDE - INSET {
            for column in INSET..SURVEY_SIDE - INSET {
                let (x, z) = (x * SURVEY_SIDE + column, z * SURVEY_SIDE + row);
                let is_wet = |[dx, dz]: [i64; 2]| {
                    let wet = wets.at(x + dx, z + dz);
                    wet < 0 || wet & 0xFF >= 96
                };
                let is_by_water =
                    [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().any(is_wet);
                let (slope, place) = (slopes.at(x, z), (row * SURVEY_SIDE + column) as i32);
                let suits = 2 * slope < rules.steepest
                    && wets.at(x, z) > 3 * ONE
                    && (rules.coldest..=rules.hottest).contains(&temperatures.at(x, z))
                    && (is_by_water || roll < rules.chance_inland);
                let water_bonus = if is_by_water {
                    (rules.chance_by_water - rules.chance_inland) >> 2
                } else {
                    0
                };
                let score = 8192 + water_bonus + (join(random_bits, place as u32) >> 23) as i32
                    - (slope >> 10);
                best = best.max(suits.then_some(score << 8 | place));
            }
        }
        let middle = |index: i32| (2 * index + 1) << (rules.survey_level - 1);
        let size = random_bits as i32 & (UNIT - 1);
        let radius = times(rules.radius, UNIT / 2 + times(size, size) / 2);
        best.map(|best| Site { centre: [middle(best & 15), middle((best >> 4) & 15)], radius })
    }

    /// No city's centre is closer to its square's edge than this many blocks.
    pub fn min_inset(&self) -> u64 {
        (2 * INSET as u64 + 1) << (self.rules.survey_level - 1)
    }

    /// Where a square's city lies in the world.
    pub fn centre(&self, [x, z]: [i64; 2], site: Site) -> Block {
        let level = self.square_level();
        Block::new(
            (x << level) + i64::from(site.centre[0]),
            (z << level) + i64::from(site.centre[1]),
        )
    }

    /// The squared distance from a block to its square's city, in 1/4096 of the radius' square.
    pub fn remoteness(&self, site: Site, block: [i64; 2]) -> i32 {
        (self.squared_gap(site, 0, block[0]) + self.squared_gap(site, 1, block[1])) >> 12
    }

    fn squared_gap(&self, site: Site, axis: usize, block: i64) -> i32 {
        let inside = (block & ((1 << self.square_level()) - 1)) as i32;
        (((inside - site.centre[axis]).abs().min(2 * site.radius) << 12) / site.radius).pow(2)
    }

    /// How far a sample lies outside the city: negative inside it. Water and steep ground cut it off.
    pub fn distance(&self, remoteness: i32, outline: i32, slope: i32, wet: i32) -> i32 {
        let beyond = (remoteness - 4096 + outline / 5) << 9;
        let flooded = (192 - (wet >> 8).clamp(-4096, 4096)) << 11;
        bound(beyond.max(slope - self.rules.steepest).max(flooded), -OUT_OF_TOWN, OUT_OF_TOWN)
    }
}
