//! Seeded world files and places that reach the ends of what is allowed.

use fastrand::Rng;
use std::fmt::Write;
use vastmap::{Block, Region, WORLD_LIMIT, World};

/// Where narrower arithmetic would break.
pub const LANDMARKS: [i64; 9] =
    [0, 1 << 31, -(1 << 31), 1 << 32, -(1 << 32), 1 << 53, -(1 << 53), WORLD_LIMIT, -WORLD_LIMIT];

pub fn preset() -> World {
    World::preset("flat").unwrap()
}

/// The preset with more lines of TOML.
pub fn flat(keys: &str) -> World {
    World::from_toml(&format!("format = 1\nkind = \"flat\"\n{keys}"))
        .unwrap_or_else(|error| panic!("{error}"))
}

/// A region centred on a block, pushed inside the world if it would stick out.
pub fn region_around(level: u8, x: i64, z: i64, width: u32, height: u32) -> Region {
    let limit = WORLD_LIMIT >> level;
    let start = |at: i64, count: u32| {
        ((at >> level) - i64::from(count / 2)).clamp(-limit, limit + 1 - i64::from(count))
    };
    Region::new(level, start(x, width), start(z, height), width, height)
}

/// Each end of the range a quarter of the time, and otherwise anything between.
pub fn edgy(rng: &mut Rng, min: f64, max: f64) -> f64 {
    match rng.u8(..4) {
        0 => min,
        1 => max,
        _ => min + (max - min) * rng.f64(),
    }
}

/// The seed, cells, biomes and rules of a random allowed world, as lines for [`flat`].
pub fn random_cells(case: u64) -> String {
    let rng = &mut Rng::with_seed(case);
    const SIZES: [u32; 12] = [4, 48, 100, 4096, 5, 16, 43, 64, 255, 1000, 4095, 0];
    let size = Some(SIZES[case as usize % SIZES.len()])
        .filter(|size| *size > 0)
        .unwrap_or(rng.u32(4..=4096));
    let period = [1, 1024, 2, 3, 7, 8, rng.u32(1..=1024)][case as usize % 7];
    let (site, border) = (edgy(rng, 0.0, 0.5), edgy(rng, 0.0, f64::from(size)));
    let mut text = format!(
        "seed = \"{}\"\n[cells]\nsize = {size}\nsite_jitter = {site}\nborder_jitter = {border}\nclimate_period = {period}\n",
        rng.u64(..)
    );
    let (biomes, rules) = [(6, 12), (255, 256), (2, 2), (30, 60), (1, 1)][case as usize % 5];
    for biome in 0..biomes {
        let (id, density, weight) = (254 - biome, edgy(rng, 0.0, 6.0), edgy(rng, 0.0, 1000.0));
        let life = format!("plants = {{ oak = 1000 }}\nanimals = {{ deer = {weight} }}");
        writeln!(
            text,
            "[biomes.b{biome}]\nid = {id}\ncolor = \"#abc\"\ndensity = {density}\n{life}"
        )
        .unwrap();
    }
    for rule in 0..rules {
        writeln!(text, "[[rules]]\nbiome = \"b{}\"", rule % biomes).unwrap();
        for axis in ["temperature", "humidity"].iter().filter(|_| rule + 1 < rules) {
            let above = (rng.f64() - 0.1).max(0.0);
            let below = (above + 0.1 + rng.f64() * 0.5).min(1.0);
            writeln!(text, "{axis} = {{ above = {above}, below = {below} }}").unwrap();
        }
    }
    text
}

/// The terrain preset, and a gentle, green place well above its sea.
pub fn inland() -> (World, Block) {
    let world = World::preset("terrain").unwrap();
    let wanted = "height > 60 and height < 200 and slope < 3 and plant_density > 2";
    let at = world.find_where(wanted, Block::new(0, 0), 1 << 20).unwrap().unwrap().at;
    (world, at)
}

/// A preset's file. `eroded` is that of `frontier` without the formulas that make the land around its start gentle.
pub fn text_of(preset: &str) -> String {
    let text = |name| vastmap::internals::world::load::preset_text(name).unwrap();
    if preset != "eroded" {
        return text(preset).into();
    }
    let (before, rest) = text("frontier").split_once("\n[formulas]").unwrap();
    let after = rest.split_once("\n[functions.").unwrap().1;
    format!(
        "{before}\n[start]\nnear = [0, 0]\nwhen = 'height > 3 and slope < 10'\n[functions.{after}"
    )
}
