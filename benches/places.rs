//! What places and roads cost on one thread: those of a cold square against its heights, and a chunk with
//! them against one without.

use std::time::Instant;
use vastmap::internals::world::load::preset_text;
use vastmap::{Block, ChunkCoord, Error, Region, World};

const KEYS: &str = "[places.village]\nspacing = 1500\nseparation = 600\nchance = 0.9\nradius = 60\n\
                    when = 'slope < 8 and height > 2'\nprefer = 'humidity'\n\
                    [roads.highway]\nbetween = ['village', 'city']\nwidth = 6\n[names]";
const ROUNDS: u64 = 2;

fn seconds(work: impl FnOnce() -> Result<(), Error>) -> Result<f64, Error> {
    let began = Instant::now();
    work().map(|()| began.elapsed().as_secs_f64())
}

fn square(centre: Block, side: i64) -> [Block; 2] {
    [-side / 2, side / 2].map(|by| Block::new(centre.x + by, centre.z + by))
}

/// The mean seconds that some work takes on the square around the start, in a cold world of each seed.
fn cold(
    world: &World,
    side: i64,
    work: impl Fn(&World, [Block; 2]) -> Result<(), Error>,
) -> Result<f64, Error> {
    let of_seed = |seed: u64| {
        let (start, cold) = (world.with_seed(seed).start()?, world.with_seed(seed));
        seconds(|| work(&cold, square(start, side)))
    };
    (1..=ROUNDS).map(of_seed).sum::<Result<f64, _>>().map(|sum| sum / ROUNDS as f64)
}

/// The time of chunks along known roads, over that of the same chunks in a world without any.
fn chunk_ratio(world: &World, bare: &World) -> Result<f64, Error> {
    let [low, high] = square(world.start()?, 6000);
    let mut times = [0.0; 2];
    for road in world.roads(low, high)?.iter().take(8) {
        let Block { x: left, z: top } = road.from.at;
        let block = |[x, z, _]: &[f64; 3]| Block::new(left + *x as i64, top + *z as i64);
        let mut chunks: Vec<ChunkCoord> =
            road.points().iter().map(|it| block(it).chunk(world.chunk_size())).collect();
        chunks.dedup();
        // A few chunks route the roads nearby and simulate the erosion. They are kept, so the others are timed.
        for chunk in chunks.iter().step_by(4).chain(chunks.last()) {
            world.chunk(*chunk).and(bare.chunk(*chunk))?;
        }
        for chunk in chunks.chunks(4).flat_map(|it| &it[1..]) {
            for (time, world) in times.iter_mut().zip([world, bare]) {
                *time += seconds(|| world.chunk(*chunk).map(drop))?;
            }
        }
    }
    Ok(times[0] / times[1])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    for (preset, keys) in [("terrain", KEYS), ("frontier", "")] {
        let text = preset_text(preset)?;
        let world = World::from_toml(&format!("{text}\n{keys}"))?;
        let bare = World::from_toml(text.split("[places.").next().unwrap_or_default())?;
        for side in [10_000, 20_000] {
            let places =
                cold(&world, side, |world, [low, high]| world.markers(low, high).map(drop))?;
            let roads = cold(&world, side, |world, [low, high]| world.roads(low, high).map(drop))?;
            let all = cold(&world, side, |world, [low, high]| {
                world.roads(low, high).and(world.features(low, high)).map(drop)
            })?;
            let heights = cold(&world, side, |world, [low, _]| {
                let region = Region::from_block(3, low, side as u32 / 8, side as u32 / 8);
                world.fill("height", region, &mut vec![0_i32; region.samples()])
            })?;
            println!(
                "{preset}, {side} m: heights at level 3 {heights:.2} s; places {:.2} times that, with roads {:.2}, with names {:.2}",
                places / heights,
                roads / heights,
                all / heights
            );
        }
        let ratio = chunk_ratio(&world, &bare)?;
        println!("{preset}: a chunk along a known road takes {ratio:.2} times as long");
    }
    Ok(())
}
