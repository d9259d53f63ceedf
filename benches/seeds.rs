//! Seeds per second on the flat world, against a loop that loads each world and fills the area.
//!
//! `cargo bench --bench seeds` takes about a minute, and prints a table in Markdown. The loop is
//! given every advantage: it parses the file once, uses every thread, and is not charged for looking
//! at what it filled. `WGPU_BACKEND` chooses the backend.

use rayon::prelude::*;
use std::hint::black_box;
use std::time::{Duration, Instant};
use vastmap::internals::evaluator;
use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::request;
use vastmap::internals::sampler::{Sampler, hardware::Backend};
use vastmap::internals::search::condition::{Around, Condition, Wish};
use vastmap::internals::search::seeds::{SeedResults, SeedSearch};
use vastmap::internals::tiles::engine::{CACHE_BYTES, Engine};
use vastmap::{Region, World};

const LAP: Duration = Duration::from_millis(500);
const LAPS: usize = 3;
/// Enough to fill a dispatch.
const MIN_SEARCHED: u64 = 1 << 14;

const QUERIES: [&[(Wish, &str, u64)]; 5] = [
    &[(Wish::Near, "swamp", 128), (Wish::Near, "volcano", 128)],
    &[(Wish::Near, "swamp", 500), (Wish::Near, "volcano", 500)],
    &[(Wish::Near, "swamp", 2000), (Wish::Near, "volcano", 2000)],
    &[(Wish::Near, "volcano", 500), (Wish::Without, "snowfield", 500)],
    &[(Wish::Share([30.0, 100.0]), "forest", 500)],
];

fn main() {
    let world = World::preset("flat").expect("the preset loads");
    let gpu = Gpu::open(&headless_instance(), None, None);
    match &gpu {
        Ok(gpu) => eprintln!("adapter: {}", describe(&gpu.adapter)),
        Err(error) => eprintln!("note: timing only the CPU, because {error}"),
    }
    println!("| Backend | Conditions | Hits | Plain loop, seeds/s | Search, seeds/s | Ratio |");
    println!("|---|---|---|---|---|---|");
    measure("CPU", &world, None);
    if let Ok(gpu) = &gpu {
        measure("GPU", &world, Some(gpu));
    }
}

fn measure(backend: &str, world: &World, gpu: Option<&Gpu>) {
    let mut sampler = Sampler::new(gpu, Backend::Gpu);
    let mut engine = gpu.map(|gpu| Engine::new(gpu, CACHE_BYTES));
    for query in QUERIES {
        let condition = |&(wish, name, radius): &(Wish, &str, u64)| Condition {
            wish,
            name: name.into(),
            radius,
        };
        let conditions: Vec<Condition> = query.iter().map(condition).collect();
        let mut seed_search = SeedSearch::new(world, &conditions, Around::Origin, usize::MAX)
            .expect("the names are the preset's");
        let mut results = SeedResults::default();
        let search = seeds_per_second(MIN_SEARCHED, |tries| {
            (seed_search.tries, results) = (tries, SeedResults::default());
            seed_search.run(&mut sampler, &mut results, &mut |_| ()).expect("the device works");
        });
        let plain =
            seeds_per_second(2, |tries| fill_each(world, query[0].2, tries, engine.as_mut()));
        let names: Vec<String> = conditions.iter().map(describe_condition).collect();
        println!(
            "| {backend} | `{}` | {:.1}% | {plain:.0} | {search:.0} | {:.0} |",
            names.join(" "),
            100.0 * results.seeds.len() as f64 / results.tried as f64,
            search / plain,
        );
    }
}

fn describe_condition(Condition { wish, name, radius }: &Condition) -> String {
    match wish {
        Wish::Near => format!("--near {name}:{radius}"),
        Wish::Without => format!("--without {name}:{radius}"),
        Wish::Share([min, max]) => format!("--share {name}:{min}-{max}%:{radius}"),
    }
}

fn fill_each(world: &World, radius: u64, seeds: u64, engine: Option<&mut Engine>) {
    let (first, side) = (-(radius as i64), 2 * radius as u32);
    let wanted = request(&world.layers()[0], Region::new(0, first, first, side, side));
    let Some(engine) = engine else {
        let buffer = || vec![0; wanted.region.samples()];
        return (0..seeds).into_par_iter().for_each_init(buffer, |ids, seed| {
            evaluator(&world.with_seed(seed)).fill_here(wanted, Kernel::Tuned, black_box(ids));
        });
    };
    for seed in 0..seeds {
        let plane = engine.read(&evaluator(&world.with_seed(seed)).graph, wanted, Kernel::Tuned);
        black_box(plane.expect("the device works"));
    }
}

/// In the best lap. Finding the length of a lap also warms up.
fn seeds_per_second(fewest: u64, mut run: impl FnMut(u64)) -> f64 {
    let mut time = |seeds: u64| {
        let began = Instant::now();
        run(seeds);
        began.elapsed()
    };
    time(1);
    let seeds = (0..).map(|bits| fewest << bits).find(|seeds| time(*seeds) > LAP).expect("it ends");
    seeds as f64 / (0..LAPS).map(|_| time(seeds)).min().expect("there are laps").as_secs_f64()
}
