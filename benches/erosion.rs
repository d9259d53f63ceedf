//! What simulated erosion costs on one CPU thread: a tile, a cold query, and a long walk.

use std::hint::black_box;
use std::time::{Duration, Instant};
use vastmap::internals::evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::terrain::planes::EROSION;
use vastmap::internals::world::load::preset_text;
use vastmap::{Block, ChunkCoord, Error, Region, World};

/// In a range of the `continents` preset.
const MOUNTAINS: Block = Block::new(1_000_000, 1_100_000);
const WALK_CHUNKS: i64 = 2048;
/// The two worlds take turns of this many chunks, so that their ratio holds if the machine drifts.
const TURN: i64 = 128;

fn main() -> Result<(), Error> {
    let continents = World::preset("continents")?;
    for level in [3, 7, 11] {
        let nanoseconds = tile_time(&continents, level).as_secs_f64() * 1e9 / 65536.0;
        println!("level {level}: {nanoseconds:.0} ns per kept cell of a tile, parent given");
    }
    for preset in ["continents", "frontier"] {
        // Places and roads have a benchmark of their own.
        let land = preset_text(preset)?.split("[places.").next().unwrap_or_default();
        let cold = || World::from_toml(land).and_then(|world| world.sample("height", MOUNTAINS));
        cold()?;
        println!("cold point query in `{preset}`: {:.2?}", best_of(3, || drop(black_box(cold()))));
    }
    let terrain = World::preset("terrain")?;
    for (name, step) in [("east", [1, 0]), ("south-east", [1, 1])] {
        let [simulated, fast] =
            walk([(&continents, MOUNTAINS), (&terrain, terrain.start()?)], step)?;
        let ratio = simulated.div_duration_f64(fast);
        println!(
            "walking {name}: {simulated:.2?} a chunk, against {fast:.2?} in `terrain`: {ratio:.2} times"
        );
    }
    Ok(())
}

fn best_of(runs: u32, mut work: impl FnMut()) -> Duration {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(timed).min().unwrap_or_default()
}

fn tile_time(world: &World, level: u8) -> Duration {
    let (evaluator, region) = (evaluator(world), Region::from_block(level, MOUNTAINS, 256, 256));
    let stage = evaluator.graph.stage(EROSION);
    let inputs: Vec<Plane> =
        stage.inputs(region).into_iter().map(|it| evaluator.plane(it, Kernel::Tuned)).collect();
    let mut planes: Vec<Plane> = stage.planes().iter().map(|it| Plane::new(region, *it)).collect();
    let mut bytes: Vec<&mut [u8]> = planes.iter_mut().map(Plane::bytes_mut).collect();
    best_of(7, || stage.fill(region, Kernel::Tuned, &inputs, black_box(&mut bytes)))
}

/// The mean time of a chunk in each world, along a line one chunk wide whose first is known.
fn walk(worlds: [(&World, Block); 2], [dx, dz]: [i64; 2]) -> Result<[Duration; 2], Error> {
    let chunk = |(world, from): (&World, Block), step: i64| {
        let first = from.chunk(world.chunk_size());
        world
            .chunk(ChunkCoord::new(first.x + dx * step, first.z + dz * step))
            .map(|chunk| drop(black_box(chunk)))
    };
    worlds.into_iter().try_for_each(|world| chunk(world, 0))?;
    let mut totals = [Duration::ZERO; 2];
    for first in (1..=WALK_CHUNKS).step_by(TURN as usize) {
        for (world, total) in worlds.into_iter().zip(&mut totals) {
            let start = Instant::now();
            (first..first + TURN).try_for_each(|step| chunk(world, step))?;
            *total += start.elapsed();
        }
    }
    Ok(totals.map(|total| total / WALK_CHUNKS as u32))
}
