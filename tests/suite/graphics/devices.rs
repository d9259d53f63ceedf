//! The first adapter of each backend, opened once and lent to one test at a time.
//!
//! `VASTMAP_REQUIRE_BACKENDS=vulkan,gl` makes a missing backend a failure.
//! `VASTMAP_SKIP_GPU_TESTS=1` skips what needs an adapter, unless a backend is required.

use super::rig::Rig;
use crate::worlds::preset;
use std::io::Write;
use std::sync::{LazyLock, Mutex, PoisonError};
use vastmap::internals::gpu::device::{Gpu, adapters, describe, headless_instance};
use vastmap::internals::gpu::resources::{extent, rows};
use vastmap::internals::gpu::{GpuError, readback::Readback};
use vastmap::internals::graph::Graph;
use vastmap::internals::graph::evaluate::Evaluator;
use vastmap::internals::graph::stage::Kernel;
use vastmap::internals::layer::id::StageId;
use vastmap::internals::layer::id::{Input, PlaneId};
use vastmap::internals::layer::plane::Plane;
use vastmap::internals::paint::source::Source;
use vastmap::internals::sampler::hardware::Backend;
use vastmap::internals::tiles::cache::{Key, TileCache};
use vastmap::internals::tiles::engine::{CACHE_BYTES, Engine};
use vastmap::internals::tiles::parity::{Difference, compare_planes};
use vastmap::internals::tiles::{STORED_SIZE, Tile};

/// A GL context serves one thread at a time, and wgpu panics after waiting a few seconds for it.
/// Sharing the painter and its engine also compiles each shader only once.
static PAINTERS: LazyLock<Result<Vec<Mutex<Rig>>, String>> = LazyLock::new(open_all);

fn open_all() -> Result<Vec<Mutex<Rig>>, String> {
    let required = std::env::var("VASTMAP_REQUIRE_BACKENDS").unwrap_or_default().to_lowercase();
    if required.is_empty() && std::env::var("VASTMAP_SKIP_GPU_TESTS").is_ok_and(|it| it == "1") {
        // Unlike `eprintln!`, this is shown when the tests pass.
        let note =
            b"\nnote: VASTMAP_SKIP_GPU_TESTS=1, so tests that need an adapter check nothing\n";
        std::io::stderr().write_all(note).unwrap();
        return Ok(Vec::new());
    }
    let mut chosen: Vec<wgpu::Adapter> = Vec::new();
    for adapter in adapters(&headless_instance()) {
        if chosen.iter().all(|it| it.get_info().backend != adapter.get_info().backend) {
            chosen.push(adapter);
        }
    }
    let found: Vec<&str> = chosen.iter().map(|it| it.get_info().backend.to_str()).collect();
    let mut names = required.split(',').map(str::trim).filter(|name| !name.is_empty());
    if let Some(missing) = names.find(|name| !found.contains(name)) {
        return Err(format!(
            "VASTMAP_REQUIRE_BACKENDS asks for {missing}, but only {found:?} were found. On Debian \
             or Ubuntu: apt install mesa-vulkan-drivers libvulkan1 libegl1 libegl-mesa0 libgl1-mesa-dri"
        ));
    }
    if chosen.is_empty() {
        let error = GpuError::no_adapter();
        return Err(format!("{error}\nTo skip these tests, set VASTMAP_SKIP_GPU_TESTS=1"));
    }
    let source = Source::new(preset(), "biome").unwrap();
    let open = |adapter| {
        let mut gpu = Gpu::on(adapter).map_err(|error| error.to_string())?;
        // One backend runs the kernels as real GPUs get them.
        if gpu.backend() == wgpu::Backend::Gl {
            gpu.lanes = 2;
        }
        Ok(Mutex::new(Rig::new(&gpu, Backend::Gpu, &source)))
    };
    chosen.into_iter().map(open).collect()
}

/// Runs `test` on each adapter, with an empty cache.
pub fn with_each_adapter(mut test: impl FnMut(&mut Rig)) {
    for painter in PAINTERS.as_ref().unwrap_or_else(|why| panic!("{why}")) {
        let painter = &mut *painter.lock().unwrap_or_else(PoisonError::into_inner);
        println!("adapter: {}", describe(&painter.gpu.adapter));
        empty_cache(painter, CACHE_BYTES);
        painter.sampler.backend = Backend::Gpu;
        test(painter);
        painter.gpu.wait().unwrap();
    }
}

pub fn empty_cache(engine: &mut Engine, budget: usize) {
    engine.cache = TileCache::new(&engine.gpu, budget);
}

/// [`compare_planes`] for one plane.
pub fn compare(
    engine: &mut Engine,
    evaluator: &Evaluator,
    wanted: Input,
) -> Result<Option<Difference>, GpuError> {
    let Input { plane: PlaneId { stage, index }, region } = wanted;
    Ok(compare_planes(engine, evaluator, stage, index..index + 1, region)?.map(|found| found.1))
}

#[track_caller]
pub fn assert_parity(engine: &mut Engine, evaluator: &Evaluator, wanted: Input) {
    if let Some(difference) = compare(engine, evaluator, wanted).unwrap() {
        panic!("{wanted:?}: {difference}");
    }
}

#[track_caller]
pub fn assert_same(path: &'static str, expected: &Plane, found: Plane) {
    if let Some(difference) = Difference::between(path, expected, found) {
        panic!("{difference}");
    }
}

/// Reads a tile's textures back, apron included, and compares them with the CPU's reference.
#[track_caller]
pub fn assert_cached(engine: &mut Engine, evaluator: &Evaluator, stage: StageId, tile: Tile) {
    let planes = evaluator.all_planes(stage, tile.stored_region(), Kernel::Reference);
    for (index, expected) in planes.iter().enumerate() {
        assert_same("the cache", expected, cached(engine, &evaluator.graph, stage, index, tile));
    }
}

fn cached(engine: &mut Engine, graph: &Graph, stage: StageId, index: usize, tile: Tile) -> Plane {
    let Engine { gpu, cache, .. } = engine;
    let entry = cache.get(Key::new(graph, stage.plane(index), tile)).expect("the tile is cached");
    let mut plane = Plane::new(tile.stored_region(), graph.stage(stage).planes()[index]);
    let row_bytes = (STORED_SIZE as usize * plane.encoding.bytes())
        .next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
    let buffer = Readback::buffer(gpu, row_bytes * STORED_SIZE as usize);
    let mut encoder = gpu.encoder("cached tile");
    encoder.copy_texture_to_buffer(
        entry.texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows(0, row_bytes) },
        extent([STORED_SIZE; 2]),
    );
    let paste = |bytes: &[u8]| plane.paste(tile.stored_region(), bytes, row_bytes);
    Readback::submit(gpu, encoder, buffer).read(gpu, paste).unwrap();
    plane
}
