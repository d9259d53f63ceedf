//! `fastnoise-lite`: one warp, one nine-site search and two value noises for each sample.
//!
//! Each noise has its cheapest setting that does the job. The library tells the nearest site's hash
//! but not its cell, so climate is taken at the cell that holds the warped point. That is the same
//! arithmetic, though the map has square cells. Its hash is 32-bit, and it has no area call.

use crate::workload::{
    BORDER_JITTER, Bound, CELL_SIZE, CLIMATE_PERIOD, FALLBACK_BIOME, RULES, Rule, SIDE,
    SITE_JITTER, WARP_PERIOD, Window,
};
use fastnoise_lite::{
    CellularDistanceFunction, CellularReturnType, DomainWarpType, FastNoiseLite, NoiseType,
};
use std::hint::black_box;

/// How far the library moves a site at a jitter of 1, in cells.
const FULL_JITTER: f32 = 0.437;

pub struct Noises {
    warp: FastNoiseLite,
    cells: FastNoiseLite,
    climate: [FastNoiseLite; 2],
}

impl Noises {
    pub fn new() -> Self {
        let noise = |seed: i32, kind: NoiseType, period: f32| {
            let mut noise = FastNoiseLite::with_seed(seed);
            noise.set_noise_type(Some(kind));
            noise.set_frequency(Some(1.0 / period));
            noise
        };
        // `BasicGrid` is value noise that gives both axes from one set of hashes, as ours does.
        let mut warp = noise(1, NoiseType::Value, WARP_PERIOD);
        warp.set_domain_warp_type(Some(DomainWarpType::BasicGrid));
        warp.set_domain_warp_amp(Some(BORDER_JITTER));
        let mut cells = noise(2, NoiseType::Cellular, CELL_SIZE);
        cells.set_cellular_distance_function(Some(CellularDistanceFunction::EuclideanSq));
        cells.set_cellular_return_type(Some(CellularReturnType::CellValue));
        cells.set_cellular_jitter(Some(SITE_JITTER / FULL_JITTER));
        let climate = [3, 4].map(|seed| noise(seed, NoiseType::Value, CLIMATE_PERIOD));
        Self { warp, cells, climate }
    }

    pub fn fill(&self, window: Window, out: &mut [u8]) {
        let mut sites = 0.0;
        for (row, line) in out.chunks_mut(SIDE).enumerate() {
            let z = window.z + row as f32 * window.step;
            for (column, biome) in line.iter_mut().enumerate() {
                let (x, z) = self.warp.domain_warp_2d(window.x + column as f32 * window.step, z);
                sites += self.cells.get_noise_2d(x, z);
                let (x, z) = (cell_of(x), cell_of(z));
                let temperature = self.climate[0].get_noise_2d(x, z);
                *biome = classify(temperature, self.climate[1].get_noise_2d(x, z));
            }
        }
        // Nothing else reads the search, which must not be optimised away.
        black_box(sites);
    }
}

/// Truncates, because `floor` is a call into the C library under default build flags.
fn cell_of(block: f32) -> f32 {
    (block / CELL_SIZE) as i32 as f32
}

fn classify(temperature: f32, humidity: f32) -> u8 {
    let holds = |bound: Bound, value: f32| match bound {
        Bound::Any => true,
        Bound::Above(limit) => value > limit,
        Bound::Below(limit) => value < limit,
    };
    // Last to first and without branches, which coarse levels would mispredict.
    RULES.iter().rev().fold(FALLBACK_BIOME, |later, rule: &Rule| {
        let matches = holds(rule.temperature, temperature) & holds(rule.humidity, humidity);
        std::hint::select_unpredictable(matches, rule.biome, later)
    })
}
