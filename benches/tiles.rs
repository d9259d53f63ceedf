//! Tiles per second on the best adapter and on the CPU, with the reference and the tuned kernels.
//!
//! `cargo bench --bench tiles` takes about four minutes. An element is one tile of the flat preset's
//! `biome` layer, and `WGPU_BACKEND` chooses the backend.

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use std::time::Duration;
use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::kind::stage::Kernel;
use vastmap::internals::tiles::engine::{CACHE_BYTES, Engine};
use vastmap::internals::tiles::throughput::{Worker, scattered_tiles};
use vastmap::{MAX_LEVEL, World};

const LEVELS: [u8; 4] = [0, 2, 4, MAX_LEVEL];

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_millis(2500))
        .configure_from_args();
    match Gpu::open(&headless_instance(), None, None) {
        Ok(gpu) => {
            eprintln!("adapter: {}", describe(&gpu.adapter));
            measure(&mut criterion, "gpu", Worker::Gpu(&mut Engine::new(&gpu, CACHE_BYTES)));
        }
        Err(error) => eprintln!("note: timing only the CPU, because {error}"),
    }
    measure(&mut criterion, "one thread", Worker::OneThread);
    measure(&mut criterion, "all threads", Worker::AllThreads);
    criterion.final_summary();
}

fn measure(criterion: &mut Criterion, name: &str, mut worker: Worker) {
    let world = World::preset("flat").expect("the preset loads");
    // Compiling the shaders would otherwise fill the first warm-up.
    worker.make(&world, Kernel::Tuned, &scattered_tiles(0)[..1]).expect("the device works");
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for (label, kernel) in [("reference", Kernel::Reference), ("tuned", Kernel::Tuned)] {
        for level in LEVELS {
            let tiles = scattered_tiles(level);
            group.throughput(Throughput::Elements(tiles.len() as u64));
            group.bench_function(BenchmarkId::new(label, format!("level {level}")), |bencher| {
                bencher.iter(|| worker.make(&world, kernel, &tiles).expect("the device works"));
            });
        }
    }
    group.finish();
}
