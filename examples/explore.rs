//! A game loop without a window or a GPU: an explorer runs through a world, chunks load around it,
//! and animals come and go.
//!
//! `cargo run --no-default-features --example explore -- [SEED] [WORLD_FILE]`

use std::time::Duration;
use std::{env, error::Error, fs, process::ExitCode, thread};
use vastmap::{Block, Loader, Position, Seed, World};

const FRAMES_PER_SECOND: u32 = 60;
const SECONDS: u32 = 8;
const METRES_PER_SECOND: [f64; 2] = [16.0, -6.0];

fn main() -> ExitCode {
    match load_world().and_then(|world| explore(&world)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn load_world() -> Result<World, Box<dyn Error>> {
    let world = match env::args().nth(2) {
        Some(path) => {
            let bytes = fs::read(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
            World::from_bytes(&path, &bytes)?
        }
        None => World::preset("flat")?,
    };
    let seed: Option<Seed> = env::args().nth(1).map(|text| text.parse()).transpose()?;
    Ok(world.with_seed(seed.unwrap_or(world.seed())))
}

fn explore(world: &World) -> Result<(), Box<dyn Error>> {
    let mut loader = Loader::new(world, 1)?;
    let mut population = world.population(1);
    // A position is a whole block and a fraction, so it is as exact out here as at the origin.
    let mut explorer = Position::centre(Block::new(1 << 60, -(1 << 60)));
    let mut plants_in_scene = 0;

    let frame_time = Duration::from_secs(1) / FRAMES_PER_SECOND;
    let [dx, dz] = METRES_PER_SECOND.map(|speed| speed * frame_time.as_secs_f64());
    for frame in 1..=SECONDS * FRAMES_PER_SECOND {
        explorer = explorer.moved(dx, dz);

        // A game builds a chunk's ground and plants here, and takes them away again.
        let changes = loader.update(explorer);
        for chunk in &changes.loaded {
            plants_in_scene += chunk.plants().len();
        }
        for chunk in &changes.unloaded {
            plants_in_scene -= chunk.plants().len();
        }
        population.update(frame_time, explorer, loader.chunks());

        if frame % FRAMES_PER_SECOND == 0 {
            let biome = loader.chunks().biome_at(explorer.block).and_then(|id| world.biome(id));
            print!(
                "{} s: {}, {} chunks, {plants_in_scene} plants, {} animals",
                frame / FRAMES_PER_SECOND,
                biome.map_or("loading", |biome| &biome.name),
                loader.chunks().iter().len(),
                population.animals().len(),
            );
            let animals = population.animals().iter();
            let distances = animals.map(|it| (it.position.distance(explorer), it.species));
            if let Some((metres, species)) = distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
                let species = &world.species()[usize::from(species)];
                print!("; nearest: {} at {metres:.0} m", species.name);
            }
            println!();
        }
        thread::sleep(frame_time);
    }
    Ok(())
}
