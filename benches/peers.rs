//! The CPU generator against float noise libraries, and a chunk against the point sampler.
//!
//! `cargo bench --no-default-features --bench peers` times every level. Put levels after `--` to
//! time only those. Rivals take turns within each round and keep their best round, so a ratio
//! holds up on a machine whose speed drifts.

#[path = "peers/lite.rs"]
mod lite;
#[path = "peers/quick.rs"]
mod quick;
#[path = "peers/workload.rs"]
mod workload;

use fastrand::Rng;
use rayon::prelude::*;
use std::{hint::black_box, process::ExitCode, time::Instant};
use vastmap::internals::{evaluator, graph::stage::Kernel, request};
use vastmap::{ChunkCoord, MAX_LEVEL, Region, WORLD_LIMIT, World};
use workload::{SAMPLES, TILES, Window};

const ROUNDS: usize = 4;
/// Without arguments, only these get every column, which keeps a run to about a minute.
const DETAILED_LEVELS: [u8; 6] = [0, 2, 4, 6, 12, MAX_LEVEL];
const CHUNKS: usize = 4096;

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let parse =
        |word: String| word.parse::<u8>().ok().filter(|level| *level <= MAX_LEVEL).ok_or(word);
    let named: Vec<u8> = match words.map(parse).collect() {
        Ok(levels) => levels,
        Err(word) => {
            eprintln!("error: `{word}` is not a level from 0 to {MAX_LEVEL}");
            return ExitCode::from(2);
        }
    };
    let world = World::preset("flat").expect("the preset loads");
    check_peers(&world);
    if cfg!(debug_assertions) {
        println!("This is a debug build, so its figures mean nothing.");
    }
    println!("The flat preset's biome layer over {TILES} scattered tiles, best of {ROUNDS} rounds");
    let threads = format!("{} threads", rayon::current_num_threads());
    print_row(["", "tuned,", "tuned /", "tuned /", "tuned /", &threads]);
    print_row(["level", "Msamples/s", "fastnoise-lite", "quick-noise", "reference", "/ one"]);
    if named.is_empty() {
        for level in 0..=MAX_LEVEL {
            compare_tiles(&world, level, DETAILED_LEVELS.contains(&level));
        }
    }
    for level in named {
        compare_tiles(&world, level, true);
    }
    compare_chunks(&world);
    ExitCode::SUCCESS
}

/// A peer that is set up wrongly can be fast because it makes nothing.
fn check_peers(world: &World) {
    const LEVEL: u8 = 4;
    let check = |peer: &str, fill: &dyn Fn(Window, &mut [u8])| {
        let mut tiles = vec![0; 8 * SAMPLES];
        for (tile, window) in tiles.chunks_mut(SAMPLES).zip(workload::windows(LEVEL)) {
            fill(window, tile);
        }
        for biome in world.biomes() {
            assert!(tiles.contains(&biome.id), "the map from {peer} has no {}", biome.name);
        }
    };
    check("fastnoise-lite", &|window, out| lite::Noises::new().fill(window, out));
    for fill in quick::forms(Window::step_at(LEVEL)) {
        check("quick-noise", &fill);
    }
}

fn compare_tiles(world: &World, level: u8, is_detailed: bool) {
    let (regions, windows) = (workload::regions(level), workload::windows(level));
    let noises = lite::Noises::new();
    let out = &mut vec![0; SAMPLES];
    let [mut tuned, mut lite, mut quick, mut reference, mut parallel] = [Best::UNTIMED; 5];
    for round in 0..ROUNDS {
        // What takes long covers the tiles once, a share in each round.
        let share = round * TILES / ROUNDS..(round + 1) * TILES / ROUNDS;
        let ours = if is_detailed { &regions } else { &regions[share.clone()] };
        tuned.time_each(ours, |region| fill_tuned(world, *region, out));
        lite.time_each(&windows[share.clone()], |window| noises.fill(*window, black_box(out)));
        if !is_detailed {
            continue;
        }
        for fill in quick::forms(Window::step_at(level)) {
            quick.time_each(&windows, |window| fill(*window, black_box(out)));
        }
        reference.time_each(&regions[share], |region| fill_reference(world, *region, out));
        // These two are brief, so they need more turns to find every core free.
        for _ in 0..ROUNDS {
            tuned.time_each(&regions, |region| fill_tuned(world, *region, out));
            parallel.time(TILES, || {
                let fill = |out: &mut Vec<u8>, region: &Region| fill_tuned(world, *region, out);
                regions.par_iter().with_max_len(4).for_each_init(|| vec![0; SAMPLES], fill);
            });
        }
    }
    print_row([
        &level.to_string(),
        &format!("{:.0}", SAMPLES as f64 / tuned.seconds / 1e6),
        &tuned.times_as_fast_as(lite),
        &tuned.times_as_fast_as(quick),
        &tuned.times_as_fast_as(reference),
        &parallel.times_as_fast_as(tuned),
    ]);
}

fn compare_chunks(world: &World) {
    let (size, rng) = (world.chunk_size(), &mut Rng::with_seed(0));
    let limit = WORLD_LIMIT / i64::from(size);
    let mut anywhere = || rng.i64(-limit..limit);
    let coords: Vec<_> = (0..CHUNKS).map(|_| ChunkCoord::new(anywhere(), anywhere())).collect();
    let out = &mut vec![0; (size * size) as usize];
    let [mut whole, mut sampled] = [Best::UNTIMED; 2];
    for _ in 0..ROUNDS {
        whole.time_each(&coords, |coord| {
            black_box(world.chunk(*coord).expect("the chunk is in the world"));
        });
        sampled.time_each(&coords, |coord| {
            let [x, z] = [coord.x, coord.z].map(|index| index * i64::from(size));
            fill_reference(world, Region::new(0, x, z, size, size), out);
        });
    }
    println!(
        "\nA whole chunk takes {:.1} µs, {:.2}x the {:.1} µs of {} point samples ({CHUNKS} chunks)",
        whole.seconds * 1e6,
        whole.seconds / sampled.seconds,
        sampled.seconds * 1e6,
        out.len(),
    );
}

fn fill_tuned(world: &World, region: Region, out: &mut [u8]) {
    world.fill("biome", region, black_box(out)).expect("the region is in the world");
}

/// The point sampler, called once for each sample.
fn fill_reference(world: &World, region: Region, out: &mut [u8]) {
    let wanted = request(world.layer("biome").expect("every world has biomes"), region);
    evaluator(world).fill_here(wanted, Kernel::Reference, black_box(out));
}

fn print_row([level, rate, lite, quick, reference, threads]: [&str; 6]) {
    let row = format!("{level:>5}{rate:>12}{lite:>16}{quick:>13}{reference:>11}{threads:>13}");
    println!("{}", row.trim_end());
}

/// The least time per item of any round so far.
#[derive(Clone, Copy)]
struct Best {
    seconds: f64,
}

impl Best {
    const UNTIMED: Self = Self { seconds: f64::INFINITY };

    fn time(&mut self, items: usize, work: impl FnOnce()) {
        let start = Instant::now();
        work();
        self.seconds = self.seconds.min(start.elapsed().as_secs_f64() / items as f64);
    }

    fn time_each<T>(&mut self, items: &[T], work: impl FnMut(&T)) {
        self.time(items.len(), || items.iter().for_each(work));
    }

    /// Empty unless both were timed.
    fn times_as_fast_as(self, other: Self) -> String {
        let ratio = other.seconds / self.seconds;
        if ratio.is_normal() { format!("{ratio:.2}x") } else { String::new() }
    }
}
