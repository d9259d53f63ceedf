//! What places cost on one thread: those of a cold square against its heights, and a chunk with them
//! against one without.

use std::time::Instant;
use vastmap::internals::world::load::preset_text;
use vastmap::{Block, ChunkCoord, Error, Region, World};

const VILLAGES: &str = "[places.village]\nspacing = 1500\nseparation = 600\nchance = 0.9\nradius = 60\n\
                        when = 'slope < 8 and height > 2'\nprefer = 'humidity'";
const ROUNDS: u64 = 3;

/// The seconds that some work takes, summed over a cold world of each seed.
fn timed(world: &World, work: &dyn Fn(&World, Block) -> Result<(), Error>) -> Result<f64, Error> {
    let of_seed = |seed: u64| {
        let (start, cold) = (world.with_seed(seed).start()?, world.with_seed(seed));
        let began = Instant::now();
        work(&cold, start).map(|()| began.elapsed().as_secs_f64())
    };
    (1..=ROUNDS).map(of_seed).sum::<Result<f64, _>>().map(|sum| sum / ROUNDS as f64)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    for preset in ["terrain", "frontier"] {
        let (bare, world) = (
            World::preset(preset)?,
            World::from_toml(&format!("{}\n{VILLAGES}", preset_text(preset)?))?,
        );
        for side in [10_000, 20_000] {
            let corner = |start: Block, sign: i64| {
                Block::new(start.x + sign * side / 2, start.z + sign * side / 2)
            };
            let places =
                timed(&world, &|world, at| world.markers(corner(at, -1), corner(at, 1)).map(drop))?;
            let heights = timed(&world, &|world, at| {
                let region =
                    Region::from_block(3, corner(at, -1), side as u32 / 8, side as u32 / 8);
                world.fill("height", region, &mut vec![0_i32; region.samples()])
            })?;
            println!(
                "{preset}, {side} m: places {places:.3} s, heights at level 3 {heights:.3} s, ratio {:.2}",
                places / heights
            );
        }
        let walk = |world: &World, at: Block| {
            let ChunkCoord { x, z } = at.chunk(world.chunk_size());
            (0..512).try_for_each(|step| world.chunk(ChunkCoord::new(x + step, z)).map(drop))
        };
        println!(
            "{preset}, 512 chunks in a line: {:.2} times as long with places",
            timed(&world, &walk)? / timed(&bare, &walk)?
        );
    }
    Ok(())
}
