//! What tiles, chunks and first queries cost on the CPU. It uses only what the first release has, so that
//! `scripts/compare` can build it there too. Arguments choose the rows whose names contain them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::time::{Duration, Instant};
use vastmap::{Block, ChunkCoord, Error, Region, World};

const ROUNDS: usize = 3;
const TILES: i64 = 64;
/// In a range of the `continents` preset.
const MOUNTAINS: Block = Block::new(1_000_000, 1_100_000);

/// Places all over the world.
fn scattered(index: i64) -> Block {
    let spread = |factor: i64| (index + 1).wrapping_mul(factor) >> 3;
    Block::new(spread(0x1E37_79B9_7F4A_7C15), spread(0x3F58_476D_1CE4_E5B9))
}

/// Prints the best round's microseconds for each of `count` steps, and a hash of what they made. Each round has a new world.
fn row<T: Hash>(
    name: &str,
    preset: &str,
    count: i64,
    step: impl Fn(&World, i64) -> Result<T, Error>,
) -> Result<(), Error> {
    let name = format!("{preset}: {name}");
    let filters: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let is_chosen = filters.is_empty() || filters.iter().any(|it| name.contains(it));
    if !is_chosen || World::presets().all(|it| it != preset) {
        return Ok(());
    }
    let (mut best, mut hasher) = (Duration::MAX, DefaultHasher::new());
    for _ in 0..ROUNDS {
        let (world, mut spent) = (World::preset(preset)?, Duration::ZERO);
        for index in 0..count {
            let began = Instant::now();
            let made = black_box(step(&world, index)?);
            spent += began.elapsed();
            made.hash(&mut hasher);
        }
        best = best.min(spent);
    }
    println!("{name}\t{:.1}\t{:x}", best.as_secs_f64() * 1e6 / count as f64, hasher.finish());
    Ok(())
}

fn tiles(preset: &str, layer: &str, level: u8, count: i64) -> Result<(), Error> {
    let name = format!("{layer} tile at level {level}");
    let region = |index| Region::from_block(level, scattered(index), 256, 256);
    if layer == "biome" {
        return row(&name, preset, count, |world, index| {
            let mut ids = vec![0_u8; 1 << 16];
            world.fill(layer, region(index), &mut ids).map(|()| ids)
        });
    }
    row(&name, preset, count, |world, index| {
        let mut numbers = vec![0_i32; 1 << 16];
        world.fill(layer, region(index), &mut numbers).map(|()| numbers)
    })
}

fn chunk(world: &World, from: Block, [dx, dz]: [i64; 2]) -> Result<Vec<u8>, Error> {
    let first = from.chunk(world.chunk_size());
    Ok(world.chunk(ChunkCoord::new(first.x + dx, first.z + dz))?.biomes().to_vec())
}

fn main() -> Result<(), Error> {
    for layer in ["height", "biome"] {
        [0, 4, 8].into_iter().try_for_each(|level| tiles("terrain", layer, level, TILES))?;
    }
    row("scattered chunk", "terrain", 256, |world, n| chunk(world, scattered(n), [0, 0]))?;
    for preset in ["terrain", "continents", "frontier"] {
        row("chunk along a diagonal", preset, 2048, |world, n| chunk(world, MOUNTAINS, [n, n]))?;
    }
    for preset in ["continents", "frontier"] {
        row("first query", preset, 2, |world, n| {
            world.sample("height", scattered(n)).map(f64::to_bits)
        })?;
    }
    [0, 4, 8].into_iter().try_for_each(|level| tiles("frontier", "biome", level, 2))?;
    [4, 12].into_iter().try_for_each(|level| tiles("flat", "biome", level, 4 * TILES))
}
