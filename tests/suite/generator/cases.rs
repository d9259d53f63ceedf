//! Worlds whose files the tests read for themselves, and the places at which to try them.

use crate::worlds::{LANDMARKS, edgy};
use fastrand::Rng;
use std::fmt::Write;
use toml_edit::{DocumentMut, Item};
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::{request, world::load::preset_text};
use vastmap::{Block, Chunk, ChunkCoord, Region, WORLD_LIMIT, World, internals};

/// Chunk and plot sizes: both ends of each range, and pairs that do not divide.
const SIZES: [(u32, u32); 10] =
    [(16, 1), (256, 16), (17, 3), (32, 4), (100, 7), (255, 5), (33, 16), (40, 1), (64, 9), (21, 2)];
/// Each side of every step between the spacing classes, and both ends of the range.
const WIDTHS: [f64; 8] = [0.01, 0.379, 0.38, 0.649, 0.65, 1.199, 1.2, 30.0];

/// A world together with a file that spells out every key, so that oracles need not ask the world.
pub struct Case {
    pub name: String,
    pub world: World,
    file: DocumentMut,
}

impl Case {
    fn new(name: String, text: &str) -> Self {
        let world = World::from_toml(text).unwrap_or_else(|error| panic!("{name}: {error}"));
        Self { name, world, file: text.parse().unwrap() }
    }

    pub fn preset() -> Self {
        Self::new("the preset".into(), preset_text("flat").unwrap())
    }

    /// The preset, then `count` random worlds.
    pub fn all(count: u64) -> impl Iterator<Item = Self> {
        let random = |case| Self::new(format!("random world {case}"), &random_life(case));
        [Self::preset()].into_iter().chain((0..count).map(random))
    }

    /// Like [`Case::all`] without the wide margins of patch clean-up, which take most of the time.
    pub fn quick(count: u64) -> impl Iterator<Item = Self> {
        Self::all(count).map(|case| case.with("patches.min_area", 8).with("patches.passes", 2))
    }

    pub fn with(mut self, path: &str, value: impl Into<toml_edit::Value>) -> Self {
        *path.split('.').fold(self.file.as_item_mut(), |item, key| &mut item[key]) =
            toml_edit::value(value);
        Self::new(self.name, &self.file.to_string())
    }

    pub fn number(&self, path: &str) -> f64 {
        number(path.split('.').fold(self.file.as_item(), |item, key| &item[key]))
    }

    pub fn count(&self, path: &str) -> usize {
        self.number(path) as usize
    }

    pub fn density(&self, biome: u8) -> f64 {
        number(&self.biome(biome)["density"])
    }

    /// The species in a biome's `plants` or `animals`, by index, whose weight is above zero.
    pub fn weights(&self, biome: u8, list: &str) -> Vec<(u16, f64)> {
        let index = |name: &str| self.world.species().iter().position(|it| it.name == name);
        let table = self.biome(biome)[list].as_table_like().unwrap();
        let weights = table.iter().map(|(name, it)| (index(name).unwrap() as u16, number(it)));
        weights.filter(|(_, weight)| *weight > 0.0).collect()
    }

    pub fn total_weight(&self, biome: u8, list: &str) -> f64 {
        self.weights(biome, list).iter().map(|(_, weight)| weight).sum()
    }

    fn biome(&self, id: u8) -> &Item {
        let mut biomes = self.file["biomes"].as_table().unwrap().iter().map(|(_, biome)| biome);
        biomes.find(|biome| number(&biome["id"]) == f64::from(id)).unwrap()
    }
}

fn number(item: &Item) -> f64 {
    item.as_float().or(item.as_integer().map(|whole| whole as f64)).unwrap()
}

/// Small cells make many patches and borders. Every other world is as dense as is allowed.
fn random_life(case: u64) -> String {
    let rng = &mut Rng::with_seed(case);
    let (chunk, plot) = SIZES[case as usize % SIZES.len()];
    let cell = [4, 9, 5, 24, 4, 6, 64][case as usize % 7];
    let (min_area, passes) =
        [(8, 2), (128, 1), (16, 8), (40, 3), (2, 1), (64, 2), (1, 8), (20, 0), (25, 5)]
            [case as usize % 9];
    let spawn_min = edgy(rng, 0.0, 40.0);
    let spawn_max = spawn_min + 8.0 + edgy(rng, 0.0, 40.0);
    let mut text = format!(
        "format = 1\nkind = \"flat\"\nseed = {}\nchunks.size = {chunk}\n\
         cells = {{ size = {cell}, site_jitter = {}, border_jitter = {}, climate_period = {} }}\n\
         patches = {{ min_area = {min_area}, passes = {passes}, scope = \"world\" }}\n\
         plants = {{ plot_size = {plot}, max_per_chunk = {} }}\n\
         streaming = {{ radius = {}, unload_margin = {}, chunks_per_frame = {} }}\n\
         [animals]\nmax_alive = {}\nmax_per_chunk = {}\nattempts_per_second = {}\n\
         spawn_min = {spawn_min}\nspawn_max = {spawn_max}\ndespawn = {}\n[species]\n",
        rng.i64(..),
        edgy(rng, 0.0, 0.5),
        edgy(rng, 0.0, f64::from(cell)),
        rng.u32(1..=2),
        rng.u32(0..40),
        rng.u32(0..5),
        rng.u32(1..=3),
        rng.u32(1..=5),
        rng.u32(1..60),
        rng.u32(1..9),
        rng.u32(1..=256),
        spawn_max + edgy(rng, 0.0, 30.0),
    );
    for (index, width) in WIDTHS.iter().enumerate() {
        let sizes = format!("smallest = [{width}, 1, 2], largest = [{}, 3, 2]", width + 2.0);
        writeln!(text, "p{index} = {{ shape = \"shrub\", color = \"#282\", {sizes} }}").unwrap();
    }
    writeln!(text, "deer = {{ speed = {} }}", edgy(rng, 0.0, 20.0)).unwrap();
    for (biome, id) in [200, 0, 254, 7, 31].into_iter().enumerate() {
        // The first biome has no animals and the second no plants.
        let mut weights = |count: usize, is_empty: bool| -> Vec<u32> {
            let mut weight = || if is_empty { 0 } else { [0, 1, 3, 10, 1000][rng.usize(..5)] };
            (0..count).map(|_| weight()).collect()
        };
        let (plants, animals) = (weights(WIDTHS.len(), biome == 1), weights(2, biome == 0));
        let [green, all] = [0, animals.iter().sum()].map(|more| more + plants.iter().sum::<u32>());
        let max = 100_000 * all / (plot * plot * green).max(1);
        let max = max.min(1_000_000);
        let density = f64::from(if case.is_multiple_of(2) { max } else { rng.u32(0..=max) });
        let plants = plants.iter().enumerate().map(|(index, it)| format!("p{index} = {it}"));
        writeln!(
            text,
            "[biomes.b{biome}]\nid = {id}\ncolor = \"#abc\"\ndensity = {}\nplants = {{ {} }}\n\
             animals = {{ deer = {}, frog = {} }}\n[[rules]]\nbiome = \"b{biome}\"\n{}",
            density / 1000.0,
            plants.collect::<Vec<_>>().join(", "),
            animals[0],
            animals[1],
            [
                "temperature.below = 0.3",
                "humidity.below = 0.3",
                "temperature.above = 0.65",
                "humidity.above = 0.55",
                ""
            ][biome]
        )
        .unwrap();
    }
    text
}

/// The origin, two corners of the world, and two other pairs of landmarks that `rng` chooses.
pub fn places(rng: &mut Rng) -> [Block; 5] {
    let mut landmark = || LANDMARKS[rng.usize(..LANDMARKS.len())];
    [
        Block::new(0, 0),
        Block::new(WORLD_LIMIT, -WORLD_LIMIT),
        Block::new(-WORLD_LIMIT, WORLD_LIMIT),
        Block::new(landmark(), landmark()),
        Block::new(landmark(), landmark()),
    ]
}

/// The square of blocks that a few chunks around `place` cover, and those chunks row by row.
pub fn chunks_around(world: &World, place: Block) -> (Region, Vec<Chunk>) {
    let size = i64::from(world.chunk_size());
    let count = (96 / size).max(2);
    let (first, last) = ((-WORLD_LIMIT).div_euclid(size), WORLD_LIMIT.div_euclid(size));
    let start = |at: i64| (at.div_euclid(size) - count / 2).clamp(first, last + 1 - count);
    let (x, z) = (start(place.x), start(place.z));
    let chunk = |index| world.chunk(ChunkCoord::new(x + index % count, z + index / count)).unwrap();
    let side = (count * size) as u32;
    (Region::new(0, x * size, z * size, side, side), (0..count * count).map(chunk).collect())
}

/// A layer from the reference kernel. Unlike `World::fill`, it reads past the world's edge.
pub fn reference(world: &World, layer: &str, region: Region) -> Plane {
    let wanted = request(world.layer(layer).unwrap(), region);
    internals::evaluator(world).plane(wanted, Kernel::Reference)
}

pub fn grown(region: Region, margin: u32) -> Region {
    let (x, z) = (region.x - i64::from(margin), region.z - i64::from(margin));
    Region::new(region.level, x, z, region.width + 2 * margin, region.height + 2 * margin)
}

/// The stored sample with these indices.
pub fn sample_of(plane: &Plane, x: i64, z: i64) -> i32 {
    let region = plane.region;
    assert!((0..i64::from(region.width)).contains(&(x - region.x)), "{x} is outside {region:?}");
    plane.get(((z - region.z) * i64::from(region.width) + (x - region.x)) as usize)
}

/// Fails with the first differing item, not with two whole buffers.
#[track_caller]
pub fn assert_same<T: PartialEq + std::fmt::Debug>(actual: &[T], expected: &[T], context: &str) {
    if let Some(at) = actual.iter().zip(expected).position(|(a, b)| a != b) {
        panic!("{context}: item {at} is {:?}, not {:?}", actual[at], expected[at]);
    }
    assert_eq!(actual.len(), expected.len(), "{context}: the lengths differ");
}

/// Whether `hits` of `trials` is within five standard deviations of what `chance` predicts.
pub fn is_likely(hits: usize, trials: usize, chance: f64) -> bool {
    let mean = trials as f64 * chance;
    (hits as f64 - mean).abs() <= 5.0 * (mean * (1.0 - chance)).max(0.0).sqrt() + 2.0
}
