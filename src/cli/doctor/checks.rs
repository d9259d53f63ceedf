//! What the doctor measures. Each check writes lines of text.

use crate::cli::{bench::measure, verify::verify_stage};
use crate::gpu::device::{Gpu, is_software};
use crate::graph::stage::Kernel;
use crate::paint::{Look, picture::Painter, source::Source};
use crate::sampler::{Sampler, hardware::Backend, throughput::Worker};
use crate::tiles::{engine::Engine, view::View};
use crate::viewer::bench::flight::pan;
use crate::world::World;
use glam::UVec2;
use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, Write};

const PARITY_LEVELS: [u8; 4] = [0, 5, 12, 40];
const THROUGHPUT_LEVELS: [u8; 2] = [0, 8];
const PICTURE_PX: UVec2 = UVec2::new(640, 360);

pub fn system(out: &mut Vec<u8>) -> anyhow::Result<()> {
    use std::env::consts::{ARCH, OS};
    let build = if cfg!(debug_assertions) { "a debug build" } else { "a release build" };
    writeln!(out, "vastmap {}, {build}, on {OS}, {ARCH}", env!("CARGO_PKG_VERSION"))?;
    Ok(writeln!(out, "threads: {}", rayon::current_num_threads())?)
}

pub fn parity(out: &mut Vec<u8>, engine: &mut Engine, world: &World) -> anyhow::Result<()> {
    let mut stages = HashSet::new();
    for layer in world.layers().iter().filter(|it| stages.insert(it.plane.stage)) {
        let samples = verify_stage(engine, world, layer, &PARITY_LEVELS)?;
        let stage = world.graph().name(layer.plane.stage);
        writeln!(out, "{stage}: identical in {samples} samples of levels {PARITY_LEVELS:?}")?;
    }
    Ok(())
}

pub fn throughput(
    out: &mut Vec<u8>,
    mut engine: Option<&mut Engine>,
    world: &World,
) -> anyhow::Result<()> {
    for level in THROUGHPUT_LEVELS {
        let gpu = engine.as_mut().map(|engine| ("GPU", Worker::Gpu(engine)));
        for (name, mut worker) in gpu.into_iter().chain([("CPU", Worker::AllThreads)]) {
            let [rate] = measure(&mut worker, world, level, [Kernel::Tuned])?;
            writeln!(out, "level {level}, {name}: {rate:.1} tiles a second")?;
        }
    }
    Ok(())
}

pub fn frames(out: &mut Vec<u8>, gpu: &Gpu, backend: Backend, world: &World) -> anyhow::Result<()> {
    let maker = if backend.generates_on(is_software(&gpu.adapter)) { "GPU" } else { "CPU" };
    let [median, high, highest] = pan(gpu, backend, &source(world), opening_view(world))?;
    writeln!(out, "panning at 1920x1080, with tiles from the {maker}")?;
    Ok(writeln!(out, "median {median:.1} ms, 95th percentile {high:.1} ms, 99th {highest:.1} ms")?)
}

pub fn compile_times(out: &mut Vec<u8>, engine: &Engine) -> anyhow::Result<()> {
    for ((program, entry), it) in BTreeMap::from_iter(&engine.runner.pipelines.compiled) {
        writeln!(out, "{:8.1} ms  {program}: {entry}", it.took.as_secs_f64() * 1e3)?;
    }
    Ok(())
}

/// A PNG of what the viewer opens with.
pub fn picture(gpu: Option<&Gpu>, backend: Backend, world: &World) -> anyhow::Result<Vec<u8>> {
    let (mut sampler, mut png) = (Sampler::new(gpu, backend), Cursor::new(Vec::new()));
    let pixels = Painter::new(&sampler, &source(world), Look::default())
        .paint(&mut sampler, opening_view(world))?;
    let (color, format) = (image::ColorType::Rgba8, image::ImageFormat::Png);
    image::write_buffer_with_format(&mut png, &pixels, PICTURE_PX.x, PICTURE_PX.y, color, format)?;
    Ok(png.into_inner())
}

fn source(world: &World) -> Source {
    Source { layer: world.layers()[0].clone(), world: world.clone() }
}

fn opening_view(world: &World) -> View {
    View::centred_on(
        world.start().unwrap_or_default(),
        world.looks().opening_level.into(),
        PICTURE_PX,
    )
}
