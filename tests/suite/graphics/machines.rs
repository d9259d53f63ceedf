//! Large screens, adapters that fail, and compiling beside a window.

use super::devices::with_each_adapter;
use super::pictures::{PLAIN, Picture, biomes};
use crate::program::wait_until;
use crate::worlds::preset;
use glam::{DVec2, UVec2};
use std::collections::HashSet;
use std::time::Duration;
use vastmap::internals::evaluator;
use vastmap::internals::gpu::device::{Gpu, describe, headless_instance};
use vastmap::internals::gpu::{GpuError, pipeline_cache::PipelineCache};
use vastmap::internals::layer::id::StageId;
use vastmap::internals::paint::{frame::Frame, picture::Painter};
use vastmap::internals::sampler::Sampler;
use vastmap::internals::sampler::fallback::{Choice, Fallback};
use vastmap::internals::sampler::hardware::{Backend, Hardware};
use vastmap::internals::tiles::{Tile, view::View};
use vastmap::{Block, World};

#[test]
fn a_4k_terrain_view_pans_there_and_back_without_making_a_tile_twice() {
    let (source, mut is_done) = (biomes(&World::preset("terrain").unwrap()), false);
    let mut view = View::centred_on(Block::new(9000, 0), 6.2, UVec2::new(3840, 2160));
    with_each_adapter(|rig| {
        if std::mem::replace(&mut is_done, true) {
            return;
        }
        rig.sampler.backend = Backend::Cpu;
        let (mut seen, mut counts) = (HashSet::new(), vec![rig.tiles_made]);
        for step in [0.0, 1920.0, 1920.0, -1920.0, -1920.0] {
            view.centre = view.position_at(view.size_px.as_dvec2() / 2.0 + DVec2::new(step, 0.0));
            seen.extend(view.tiles(view.level(), 0.0));
            rig.prepare(&Frame::still(&source, PLAIN, view)).unwrap();
            counts.push(rig.tiles_made);
        }
        assert!(counts[3] > counts[0] && counts[5] == counts[3], "{counts:?}");
        println!("{} tiles take {:?}", seen.len(), rig.cache.usage());
        assert!(rig.cache.usage().1 > vastmap::internals::tiles::engine::CACHE_BYTES);
    });
}

/// The choices of a laptop in turn, as each fails for as long as it is offered.
fn laptop(backend: Backend, error: &GpuError) -> Vec<String> {
    let adapters =
        [("dGPU", false), ("iGPU", false), ("soft", true)].map(|it| (it.0.to_owned(), it.1));
    let (mut fallback, mut tried) =
        (Fallback::new(Hardware { backend, adapter: None }), Vec::new());
    while let Some((_, choice)) = fallback.choices(&adapters).into_iter().next() {
        tried.push(format!("{}{}", choice.adapter, if choice.generates { "" } else { "+cpu" }));
        fallback.record(choice, error.clone());
        assert!(tried.len() < 99);
    }
    tried
}

#[test]
fn an_adapter_that_fails_gives_way_to_the_next_and_at_last_to_the_cpu() {
    let broken = GpuError::Driver(String::new());
    assert_eq!(
        laptop(Backend::Auto, &broken),
        ["dGPU", "iGPU", "dGPU+cpu", "iGPU+cpu", "soft+cpu"]
    );
    assert_eq!(laptop(Backend::Gpu, &broken), ["dGPU", "iGPU", "soft"]);
    assert_eq!(laptop(Backend::Cpu, &broken), ["dGPU+cpu", "iGPU+cpu", "soft+cpu"]);
    assert_eq!(
        laptop(Backend::Auto, &GpuError::Lost(String::new()))[..4],
        ["dGPU", "dGPU", "dGPU", "iGPU"]
    );
}

#[test]
fn a_device_that_ran_out_of_memory_gets_half_the_cache() {
    with_each_adapter(|rig| {
        let adapter = describe(&rig.gpu.adapter);
        let mut fallback =
            Fallback::new(Hardware { backend: Backend::Gpu, adapter: Some(adapter.clone()) });
        fallback.record(Choice { adapter, generates: true }, GpuError::OutOfMemory);
        assert_eq!(
            fallback.open(&headless_instance(), None).unwrap().0.tile_memory,
            rig.gpu.tile_memory / 2
        );
    });
}

#[test]
fn a_painter_replaces_a_lost_device_but_not_for_ever() {
    let (source, view) =
        (biomes(&preset()), View::centred_on(Block::new(5, 5), 2.0, UVec2::splat(64)));
    with_each_adapter(|rig| {
        let hardware =
            Hardware { backend: Backend::Gpu, adapter: Some(describe(&rig.gpu.adapter)) };
        let mut sampler = Sampler::open(&hardware).unwrap();
        let (mut painter, expected) =
            (Painter::new(&sampler, &source, PLAIN), Picture::still(rig, &source, PLAIN, &view));
        for _ in 0..2 {
            sampler.gpu().unwrap().device.destroy();
            Picture::new(view.size_px, &painter.paint(&mut sampler, view).unwrap())
                .assert_like(&expected, 0, &view);
        }
        sampler.gpu().unwrap().device.destroy();
        assert!(matches!(painter.paint(&mut sampler, view), Err(GpuError::Lost(_))));
    });
}

#[test]
fn a_window_s_frames_compile_nothing_and_a_damaged_cache_does_no_harm() {
    let (world, tile, home) =
        (preset(), Tile { level: 1, x: 2, z: 3 }, tempfile::tempdir().unwrap());
    let stage = StageId::named("biome");
    with_each_adapter(|rig| {
        for is_damaged_next in [false, true, false] {
            let gpu =
                Gpu::open(&headless_instance(), Some(&describe(&rig.gpu.adapter)), None).unwrap();
            let (mut sampler, cache) =
                (Sampler::new(Some(&gpu), Backend::Gpu), PipelineCache::open(&gpu, home.path()));
            let has_cache = cache.is_some();
            assert_eq!(has_cache, gpu.backend() == wgpu::Backend::Vulkan);
            sampler.engine().unwrap().runner.pipelines.serve_a_window(cache);
            let frame = |sampler: &mut Sampler| {
                sampler
                    .make_tiles(evaluator(&world), &[stage], &[tile], Duration::from_secs(9))
                    .unwrap()
            };
            assert_eq!([frame(&mut sampler), frame(&mut sampler)], [1, 1]);
            let pipelines = &mut sampler.engine().unwrap().runner.pipelines;
            assert!(pipelines.compiled.is_empty());
            wait_until("the kernels", || {
                pipelines.work_in_background().map(|()| !pipelines.is_compiling()).unwrap()
            });
            assert_eq!(frame(&mut sampler), 0);
            super::devices::assert_cached(
                sampler.engine().unwrap(),
                evaluator(&world),
                stage,
                tile,
            );
            let files: Vec<_> =
                std::fs::read_dir(home.path()).unwrap().map(|it| it.unwrap().path()).collect();
            assert!(!has_cache || files.len() == 1, "{files:?}");
            files
                .iter()
                .filter(|_| is_damaged_next)
                .for_each(|it| std::fs::write(it, [7; 99]).unwrap());
        }
    });
}
