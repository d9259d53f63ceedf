//! The preset is the world that the documentation describes.

use super::cases::Case;
use crate::worlds::{preset, region_around};
use fastrand::Rng;
use vastmap::internals::math::hash::{Key, hash};
use vastmap::{Block, Region, WORLD_LIMIT};

/// Percent of the world by id: grassland, forest, desert, snowfield, volcano, swamp.
const SHARES: [f64; 6] = [41.8, 23.6, 6.8, 14.1, 0.66, 13.0];

#[track_caller]
fn assert_shares(ids: &[u8], context: &str) {
    for (id, expected) in (0..).zip(SHARES) {
        let share = 100.0 * ids.iter().filter(|it| **it == id).count() as f64 / ids.len() as f64;
        assert!((share - expected).abs() <= 0.5, "{context}: biome {id} covers {share:.2}%");
    }
}

#[test]
fn a_million_scattered_blocks_have_the_documented_shares() {
    let (world, rng) = (preset(), &mut Rng::with_seed(1));
    for centre in [0, 1 << 60] {
        let mut near = || centre + rng.i64(-(1 << 23)..1 << 23);
        let mut biome = |_| world.biome_at(Block::new(near(), near())).unwrap().id;
        assert_shares(&(0..1_000_000).map(&mut biome).collect::<Vec<_>>(), &format!("at {centre}"));
    }
}

#[test]
fn sixteen_tiles_of_a_coarse_level_have_the_documented_shares() {
    for level in [9, 11, 20, 40] {
        let region = Region::new(level, -512, -512, 1024, 1024);
        let mut ids = vec![0_u8; region.samples()];
        preset().fill("biome", region, &mut ids).unwrap();
        assert_shares(&ids, &format!("level {level}"));
    }
}

/// The documented steps in floating point. It shares nothing with the generator but the hash.
struct Model {
    keys: [Key; 3],
    size: i64,
    site_jitter: f64,
    border_jitter: f64,
    climate_period: i64,
}

impl Model {
    fn new(case: &Case) -> Self {
        let key = |salt| Key::new(case.world.seed().bits(), salt);
        Self {
            keys: ["cells.warp", "cells.site", "cells.climate"].map(key),
            size: case.number("cells.size") as i64,
            site_jitter: case.number("cells.site_jitter"),
            border_jitter: case.number("cells.border_jitter"),
            climate_period: case.number("cells.climate_period") as i64,
        }
    }

    fn climate(&self, block: [i64; 2]) -> [f64; 2] {
        let [warp_key, site_key, climate_key] = self.keys;
        let warp = noise(warp_key, block, (self.size * 3 / 8).max(16));
        // In cells from the one that holds the block, since no float holds a far coordinate.
        let moved = [0, 1].map(|axis| {
            let shift = (2.0 * warp[axis] - 1.0) * self.border_jitter;
            (block[axis].rem_euclid(self.size) as f64 + shift) / self.size as f64
        });
        let mut nearest = (f64::INFINITY, [0; 2]);
        for step in 0..9 {
            let offset =
                [moved[0].floor() as i64 + step % 3 - 1, moved[1].floor() as i64 + step / 3 - 1];
            let cell = [0, 1].map(|axis| block[axis].div_euclid(self.size) + offset[axis]);
            let jitter = uniform(site_key, cell).map(|it| (2.0 * it - 1.0) * self.site_jitter);
            let [dx, dz] =
                [0, 1].map(|axis| offset[axis] as f64 + 0.5 + jitter[axis] - moved[axis]);
            if dx * dx + dz * dz < nearest.0 {
                nearest = (dx * dx + dz * dz, cell);
            }
        }
        noise(climate_key, nearest.1, self.climate_period)
    }
}

fn uniform(key: Key, [x, z]: [i64; 2]) -> [f64; 2] {
    let bits = hash(key, x, z);
    [bits % 65536, bits / 65536].map(|half| f64::from(half) / 65536.0)
}

fn noise(key: Key, at: [i64; 2], period: i64) -> [f64; 2] {
    let [x, z] = at.map(|it| it.div_euclid(period));
    let [u, v] = at.map(|it| it.rem_euclid(period) as f64 / period as f64);
    let [u, v] = [u, v].map(|t| t * t * (3.0 - 2.0 * t));
    let [a, b, c, d] = [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]].map(|it| uniform(key, it));
    [0, 1].map(|n| (a[n] * (1.0 - u) + b[n] * u) * (1.0 - v) + (c[n] * (1.0 - u) + d[n] * u) * v)
}

fn documented_biome([temperature, humidity]: [f64; 2]) -> &'static str {
    match (temperature, humidity) {
        (t, _) if t < 0.25 => "snowfield",
        (t, h) if t > 0.85 && h < 0.20 => "volcano",
        (t, h) if t > 0.65 && h < 0.35 => "desert",
        (t, h) if t > 0.40 && h > 0.70 => "swamp",
        (t, h) if t > 0.35 && h > 0.50 => "forest",
        _ => "grassland",
    }
}

#[test]
fn the_three_steps_in_float64_agree_on_999_of_1000_blocks() {
    const BLOCKS: usize = 40_000;
    let rng = &mut Rng::with_seed(2);
    let sized = |size: i64| Case::preset().with("cells.size", size).with("seed", size);
    let wild = sized(20).with("cells.border_jitter", 20).with("cells.site_jitter", 0.5);
    for case in [Case::preset(), sized(48), sized(100), sized(4096), wild] {
        let (model, world) = (Model::new(&case), &case.world);
        for reach in [1 << 20, WORLD_LIMIT] {
            let (mut same_biome, mut same_climate) = (0, 0);
            for _ in 0..BLOCKS {
                let block = Block::new(rng.i64(-reach..=reach), rng.i64(-reach..=reach));
                let climate = model.climate([block.x, block.z]);
                let is_near = |(layer, expected): (&str, f64)| {
                    (world.sample(layer, block).unwrap() - expected).abs() < 0.001
                };
                let biome = &world.biome_at(block).unwrap().name;
                same_biome += usize::from(biome == documented_biome(climate));
                same_climate +=
                    usize::from(["temperature", "humidity"].into_iter().zip(climate).all(is_near));
            }
            let context = format!("cells of {} within {reach}", model.size);
            assert!(same_biome * 1000 >= BLOCKS * 999, "{context}: {same_biome} biomes");
            assert!(same_climate * 1000 >= BLOCKS * 999, "{context}: {same_climate} climates");
        }
    }
}

#[test]
fn plant_density_and_habitat_follow_from_the_biome() {
    for case in Case::all(6) {
        let region = region_around(8, -1 << 40, 77, 48, 48);
        let mut ids = vec![0_u8; region.samples()];
        let [mut densities, mut habitats] = [(); 2].map(|()| vec![0_i32; region.samples()]);
        case.world.fill("biome", region, &mut ids).unwrap();
        case.world.fill("plant_density", region, &mut densities).unwrap();
        case.world.fill("habitat", region, &mut habitats).unwrap();
        for (index, id) in ids.into_iter().enumerate() {
            let [plants, animals] = ["plants", "animals"].map(|list| case.total_weight(id, list));
            let density = case.density(id) * plants / (plants + animals).max(f64::MIN_POSITIVE);
            for (name, stored, expected) in [
                ("plant_density", densities[index], density),
                ("habitat", habitats[index], animals),
            ] {
                let layer = case.world.layer(name).unwrap();
                let value = f64::from(stored) * layer.scale();
                assert!((value - expected).abs() <= layer.scale(), "{}: {name} of {id}", case.name);
                assert!(layer.range().contains(&value), "{}: {name} of {id}", case.name);
            }
        }
    }
}
