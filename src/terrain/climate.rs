//! The stage that makes temperature and humidity. Both vary slowly, so they are computed on a
//! coarser lattice; only the cooling with height is computed for each sample.

use super::erosion::cell::{VALLEY, Valley};
use super::keys::WorldFile;
use super::planes::{EROSION, GROUND, HEIGHT, HUMIDITY, RAIN, RAINFALL, TEMPERATURE};
use super::program::{params_and_job, pass, program};
use super::rain::Rain;
use super::resample::{Curve, Stretched, around};
use super::row_loops::{band_lists, bands, vectors};
use crate::graph::stage::{Kernel, Plan, Program, Stage};
use crate::layer::id::{Input, StageId};
use crate::layer::{Encoding, plane::Plane};
use crate::math::coords::{Region, level_within};
use crate::math::curves::{UNIT, bound, scale, times};
use crate::math::fixed::{ONE, to_share};
use crate::math::hash::{Key, long, words};
use crate::math::vectors::Vectors;
use crate::noise::fractal::{Fractal, FractalSpan, Spectrum};
use crate::noise::octave::Grid;
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut};

/// The lattice is this many levels coarser than the samples, while it stays fine enough.
const LATTICE_STEPS: u8 = 2;

pub static PROGRAM: Program = program!(
    "climate",
    ["noise/basis/simplex", "noise/fractal", "terrain/climate"],
    &["direct", "lattice", "fours"]
);

/// The start of the shader's `Params`; the octaves follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ClimateSettings {
    pub warps: [FractalSpan; 2],
    pub heat: FractalSpan,
    pub damp: FractalSpan,
    pub equator: [u32; 2],
    /// What one block adds to the latitude, of which 2^64 is the way to the next equator.
    pub per_block: [u32; 2],
    pub latitude: i32,
    pub heat_variation: i32,
    pub heat_bias: i32,
    /// Cooling for each 1/256 m.
    pub lapse: i32,
    pub damp_variation: i32,
    pub damp_bias: i32,
    pub coarsest_lattice: u32,
    pub rain_level: u32,
    /// The share of the missing humidity that ground beside water gains.
    pub moisture: i32,
    /// The finest simulated level.
    pub valley_level: u32,
    /// Levels from this one outward have no damp valleys.
    pub valley_levels_end: u32,
    pub padding: u32,
}

pub struct Climate {
    settings: ClimateSettings,
    warps: [Fractal; 2],
    heat: Fractal,
    damp: Fractal,
    params: Vec<u8>,
}

impl Climate {
    pub fn new(world: &WorldFile, seed: u64, rain: &Rain) -> Self {
        let fractal = |name: &str, spectrum| Fractal::new(Key::new(seed, name), spectrum);
        let warp = Spectrum { gain: 0.6, ..Spectrum::new(world.climate.warp_period, 6) };
        let field = |name: &str, period: f64, octaves: u32| {
            let spectrum = Spectrum::new(period, octaves);
            fractal(name, Spectrum { warp: world.climate.warp, kept: 2, ..spectrum })
        };
        let warps = [fractal("climate.warp.x", warp), fractal("climate.warp.z", warp)];
        let heat = field("temperature", world.temperature.period, 4);
        let damp = field("humidity", world.humidity.period, 5);
        let (equator, pole) = (world.temperature.equator, world.temperature.pole);
        let shortest =
            world.temperature.period.min(world.humidity.period).min(pole.abs_diff(equator) as f64);
        let levels = world.simulated_levels();
        let has_valleys = world.is_simulated() && world.rivers.moisture > 0.0;
        let mut octaves = Vec::new();
        let settings = ClimateSettings {
            warps: [warps[0].append_to(&mut octaves), warps[1].append_to(&mut octaves)],
            heat: heat.append_to(&mut octaves),
            damp: damp.append_to(&mut octaves),
            equator: words(equator as u64),
            per_block: words((1 << 63) / pole.abs_diff(equator)),
            latitude: to_share(world.temperature.latitude),
            heat_variation: to_share(world.temperature.variation),
            heat_bias: to_share(world.temperature.bias),
            lapse: to_share(world.temperature.lapse_rate * 256.0 / 1000.0),
            damp_variation: to_share(world.humidity.variation),
            damp_bias: to_share(world.humidity.bias),
            coarsest_lattice: level_within(shortest / 32.0).min(rain.level).into(),
            rain_level: rain.level.into(),
            moisture: if has_valleys { to_share(world.rivers.moisture) } else { 0 },
            valley_level: if has_valleys { (*levels.start()).into() } else { 0 },
            valley_levels_end: if has_valleys { u32::from(*levels.end()) + 1 } else { 0 },
            padding: 0,
        };
        let parts = [bytes_of(&settings), cast_slice(&octaves)];
        let params = parts.concat();
        Self { settings, warps, heat, damp, params }
    }

    /// The lattice's nodes around a region, in a size that does not depend on its place.
    fn lattice(&self, region: Region) -> Region {
        let level = (region.level + LATTICE_STEPS)
            .min(self.settings.coarsest_lattice as u8)
            .max(region.level);
        let nodes = |count: u32| (count >> (level - region.level)) + 3;
        Region {
            width: nodes(region.width).next_multiple_of(4),
            height: nodes(region.height),
            ..around(region, level, 0)
        }
    }

    /// Temperature at sea level and humidity, at the lattice's nodes.
    fn nodes(&self, nodes: Region, rain: &Plane, vectors: Vectors) -> [Plane; 2] {
        let (settings, level) = (self.settings, nodes.level);
        let rain = Stretched::new(rain, nodes, Curve::Straight, vectors);
        let [mut warm, mut wet] = [(); 2].map(|()| Plane::new(nodes, Encoding::Fixed));
        let mut buffers = band_lists::<3>(nodes);
        for (band, indices) in bands(nodes) {
            let (heats, damps) =
                (&mut warm.words_mut()[indices.clone()], &mut wet.words_mut()[indices]);
            let [warp_x, warp_z, rains] = buffers.each_mut().map(|it| &mut it[..heats.len()]);
            let grid = Grid::of_samples(band);
            self.warps[0].fill(grid, level, None, vectors, warp_x);
            self.warps[1].fill(grid, level, None, vectors, warp_z);
            self.heat.fill(grid, level, Some([warp_x, warp_z]), vectors, heats);
            self.damp.fill(grid, level, Some([warp_x, warp_z]), vectors, damps);
            rain.rows(band.z, Curve::Straight, vectors, rains);
            vectors.run(
                #[inline(always)]
                || {
                    for (row, _, heats) in grid.rows(heats) {
                        let base = settings.warmth_at(row.z);
                        // A shader keeps both in one word, so each has 16 bits.
                        for heat in heats {
                            let warmth = (base + scale(*heat, settings.heat_variation)) >> 1;
                            *heat = bound(warmth, -UNIT / 2, UNIT * 3 / 2 - 1) << 2;
                        }
                    }
                    for (damp, rain) in damps.iter_mut().zip(&*rains) {
                        let usual =
                            UNIT / 2 + settings.damp_bias + scale(*damp, settings.damp_variation);
                        *damp = bound(scale(usual, *rain), 0, UNIT) << 1;
                    }
                },
            );
        }
        [warm, wet]
    }

    /// Raises the humidity beside rivers and lakes.
    fn dampen(&self, region: Region, valleys: &Plane, vectors: Vectors, humidities: &mut [i32]) {
        let mut shares = valleys.clone();
        shares.words_mut().iter_mut().for_each(|word| *word = Valley(*word).moisture() << 7);
        let (shares, moisture) =
            (Stretched::new(&shares, region, Curve::Straight, vectors), self.settings.moisture);
        let [mut buffer] = band_lists(region);
        for (band, indices) in bands(region) {
            shares.rows(band.z, Curve::Straight, vectors, &mut buffer[..indices.len()]);
            vectors.run(
                #[inline(always)]
                || {
                    for (humidity, share) in humidities[indices].iter_mut().zip(&buffer) {
                        *humidity += scale(ONE - *humidity, times(*share, moisture));
                    }
                },
            );
        }
    }
}

impl ClimateSettings {
    fn warmth_at(&self, z: i64) -> i32 {
        let turn = (z as u64).wrapping_sub(long(self.equator)).wrapping_mul(long(self.per_block));
        let from_equator = ((turn >> 32) as i32 >> 16).abs();
        UNIT / 2 + self.heat_bias + scale(UNIT / 2 - from_equator, self.latitude)
    }
}

impl Stage for Climate {
    params_and_job!();

    fn planes(&self) -> &[Encoding] {
        &[Encoding::Fixed; 2]
    }

    fn reads(&self) -> Vec<StageId> {
        [GROUND, RAIN]
            .into_iter()
            .chain((self.settings.valley_levels_end > 0).then_some(EROSION))
            .collect()
    }

    fn inputs(&self, region: Region) -> Vec<Input> {
        let lattice = self.lattice(region);
        let rain = around(lattice.grown(1), lattice.level.max(self.settings.rain_level as u8), 1);
        let valleys = (u32::from(region.level) < self.settings.valley_levels_end).then(|| {
            VALLEY.over(around(region, region.level.max(self.settings.valley_level as u8), 1))
        });
        [HEIGHT.over(region), RAINFALL.over(rain)].into_iter().chain(valleys).collect()
    }

    fn fill(&self, region: Region, kernel: Kernel, inputs: &[Plane], planes: &mut [&mut [u8]]) {
        let vectors = vectors(kernel);
        let nodes = self.nodes(around(region, self.lattice(region).level, 1), &inputs[1], vectors);
        for (nodes, out) in nodes.iter().zip(planes.iter_mut()) {
            if nodes.region.level == region.level {
                nodes.copy_to(region, cast_slice_mut(out));
            } else {
                Stretched::new(nodes, region, Curve::Straight, vectors).rows(
                    region.z,
                    Curve::Straight,
                    vectors,
                    cast_slice_mut(out),
                );
            }
        }
        let (temperatures, lapse) =
            (cast_slice_mut::<_, i32>(planes[TEMPERATURE.index]), self.settings.lapse);
        vectors.run(
            #[inline(always)]
            || {
                for (temperature, height) in temperatures.iter_mut().zip(inputs[0].words()) {
                    *temperature = bound(*temperature - scale(height.max(&0) >> 8, lapse), 0, ONE);
                }
            },
        );
        if let Some(valleys) = inputs.get(2) {
            self.dampen(region, valleys, vectors, cast_slice_mut(planes[HUMIDITY.index]));
        }
    }

    fn program(&self) -> &'static Program {
        &PROGRAM
    }

    fn plan(&self, region: Region, kernel: Kernel) -> Plan {
        let (samples, nodes) = (region.samples() as u32, self.lattice(region).samples() as u32);
        match kernel {
            Kernel::Reference => Plan { scratch_words: 0, passes: vec![pass("direct", samples)] },
            Kernel::Tuned => Plan {
                scratch_words: nodes,
                passes: vec![pass("lattice", nodes / 4), pass("fours", samples / 4)],
            },
        }
    }
}
