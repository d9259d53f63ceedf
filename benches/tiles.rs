//! Tiles per second of each preset, on the best adapter and on the CPU, with both kernels.
//!
//! `cargo bench --bench tiles [PRESET]...` takes about three minutes for each layer, and prints a
//! table in Markdown. It times the `biome` layer, and the layer that the viewer opens if that is
//! another. Presets with a costly stage are left to `vastmap bench`. `WGPU_BACKEND` chooses the backend.

use std::collections::HashMap;
use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::request;
use vastmap::internals::sampler::throughput::{TileBench, Worker};
use vastmap::internals::tiles::engine::{CACHE_BYTES, Engine};
use vastmap::internals::{evaluator, generator};
use vastmap::{Region, TILE_SIZE, World};

const LEVELS: [u8; 5] = [0, 2, 4, 8, 20];
const LAPS: usize = 5;
/// The other presets are compared with this one's `biome` layer.
const YARDSTICK: &str = "terrain";

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let mut presets: Vec<&str> = World::presets().collect();
    presets.retain(|name| {
        *name == YARDSTICK || wanted.is_empty() || wanted.iter().any(|it| it == name)
    });
    presets.sort_by_key(|name| *name != YARDSTICK);
    let gpu = Gpu::open(&headless_instance(), None, None);
    match &gpu {
        Ok(gpu) => eprintln!("adapter: {}", describe(&gpu.adapter)),
        Err(error) => eprintln!("note: timing only the CPU, because {error}"),
    }
    println!(
        "| Worker | Preset | Layer | Level | Reference, tiles/s | Tuned, tiles/s | Tuned, million samples/s | Tuned / reference | Tuned / {YARDSTICK} |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    if let Ok(gpu) = &gpu {
        measure("GPU", Worker::Gpu(&mut Engine::new(gpu, CACHE_BYTES)), &presets);
    }
    measure("One thread", Worker::OneThread, &presets);
    measure("All threads", Worker::AllThreads, &presets);
}

fn measure(name: &str, mut worker: Worker, presets: &[&str]) {
    let mut yardstick = HashMap::new();
    for preset in presets {
        let world = World::preset(preset).expect("the preset loads");
        let (graph, looks) = (&evaluator(&world).graph, &generator(&world).looks);
        let opens =
            |layer: &&vastmap::Layer| ["biome", looks.opening_layer].contains(&layer.name());
        for layer in world.layers().iter().filter(opens) {
            let stage = request(layer, Region::tile(0, 0, 0)).plane.stage;
            if *preset != YARDSTICK && graph.finest_costly(stage, 0).is_some() {
                continue;
            }
            for level in LEVELS {
                let [reference, tuned] = [Kernel::Reference, Kernel::Tuned]
                    .map(|kernel| tiles_per_second(&mut worker, &world, stage, kernel, level));
                if *preset == YARDSTICK {
                    yardstick.entry(level).or_insert(tuned);
                }
                let compared =
                    yardstick.get(&level).map_or(String::new(), |it| format!("{:.2}", tuned / it));
                println!(
                    "| {name} | {preset} | {} | {level} | {reference:.0} | {tuned:.0} | {:.1} | {:.1} | {compared} |",
                    layer.name(),
                    tuned * f64::from(TILE_SIZE.pow(2)) / 1e6,
                    tuned / reference,
                );
            }
        }
    }
}

/// In the median lap.
fn tiles_per_second(
    worker: &mut Worker,
    world: &World,
    stage: StageId,
    kernel: Kernel,
    level: u8,
) -> f64 {
    let bench =
        TileBench::new(worker, evaluator(world), stage, kernel, level).expect("the device works");
    let mut laps = [(); LAPS].map(|()| bench.lap(worker).expect("the device works"));
    laps.sort();
    bench.tiles.len() as f64 / laps[LAPS / 2].as_secs_f64()
}
