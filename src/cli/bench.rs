//! `vastmap bench`: measures tile throughput, or the viewer's frame times.

use super::messages::say;
use crate::gpu::GpuError;
use crate::gpu::device::{Gpu, describe, is_software};
use crate::graph::stage::Kernel;
use crate::launch::{WorldArgs, parse_level};
use crate::paint::source::Source;
use crate::sampler::hardware::Hardware;
use crate::sampler::throughput::{TILES, TileBench, Worker};
use crate::tiles::engine::{CACHE_BYTES, Engine};
use crate::viewer::bench::{drag::drag, flight::fly, tilted};
use crate::world::World;
use serde_json::json;
use std::io::Write;
use std::time::{Duration, Instant};

const TIME_PER_ROW: Duration = Duration::from_millis(1500);
const TIME_PER_TURN: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    world_args: WorldArgs,
    /// The levels to measure
    #[arg(long, value_name = "L,L,...", value_delimiter = ',', default_value = "0,2,4,8,20,40", value_parser = parse_level)]
    levels: Vec<u8>,
    /// Measure a scripted flight of this many laps instead: over the map, and in 3D
    #[arg(long, value_name = "LAPS", num_args = 0..=1, require_equals = true, default_missing_value = "1", value_parser = clap::value_parser!(u8).range(1..=100))]
    flight: Option<u8>,
    /// Measure frames at 1920x1080 instead, while the slider of this key is dragged
    #[arg(long, value_name = "KEY", require_equals = true, conflicts_with = "flight")]
    drag: Option<Option<String>>,
    /// Fly only the laps in 3D
    #[arg(long, requires = "flight")]
    tilted: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hardware: Hardware,
}

impl Bench {
    pub fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let world = super::edits::load(&self.world_args)?;
        if self.flight.is_some() || self.drag.is_some() {
            crate::task::put_frames_first();
        }
        if let Some(laps) = self.flight {
            let gpu = announce(self.hardware.require_gpu()?);
            let source = Source { layer: world.layers()[0].clone(), world };
            if self.tilted {
                anyhow::ensure!(
                    source.can_be_tilted(),
                    "this world is seen from the side, so it cannot be tilted"
                );
                return self
                    .print(out, &tilted::fly(&gpu, self.hardware.backend, &source, laps.into())?);
            }
            let report = fly(&gpu, self.hardware.backend, &source, laps.into())?;
            return self.print(out, &report);
        }
        if let Some(key) = &self.drag {
            let gpu = announce(self.hardware.require_gpu()?);
            return self
                .print(out, &drag(&gpu, self.hardware.backend, &self.world_args, key.as_deref())?);
        }
        let mut engine = super::backend::open_gpu(&self.hardware, "measuring the CPU alone")?
            .map(|gpu| Engine::new(&announce(gpu), CACHE_BYTES));
        note_costly_levels(&world, &self.levels);
        let mut figures = Vec::new();
        if !self.json {
            writeln!(
                out,
                "Tiles of 256x256 biome samples per second, over up to {TILES} scattered tiles\n"
            )?;
            writeln!(out, "level  backend  threads   reference       tuned   ratio")?;
        }
        for &level in &self.levels {
            let mut workers: Vec<_> =
                engine.iter_mut().map(|engine| ("gpu", 1, Worker::Gpu(engine))).collect();
            workers.push(("cpu", 1, Worker::OneThread));
            workers.extend(
                Some(("cpu", rayon::current_num_threads(), Worker::AllThreads))
                    .filter(|all| all.1 > 1),
            );
            for (backend, threads, mut worker) in workers {
                let [reference, tuned] =
                    measure(&mut worker, &world, level, [Kernel::Reference, Kernel::Tuned])?;
                figures.extend([("reference", reference), ("tuned", tuned)].map(
                    |(kernel, rate)| {
                        json!({
                            "world": self.world_args.name(), "backend": backend, "kernel": kernel,
                            "level": level, "threads": threads, "tiles_per_second": rate,
                        })
                    },
                ));
                if !self.json {
                    writeln!(
                        out,
                        "{level:5}  {backend:7}  {threads:7}{:>12}{:>12}{:8.1}",
                        rounded(reference),
                        rounded(tuned),
                        tuned / reference
                    )?;
                    out.flush()?;
                }
            }
        }
        if self.json {
            writeln!(out, "{}", json!(figures))?;
        }
        Ok(())
    }

    fn print(
        &self,
        out: &mut impl Write,
        report: &(impl ToString + serde::Serialize),
    ) -> anyhow::Result<()> {
        let text = if self.json { serde_json::to_string(report)? } else { report.to_string() };
        Ok(writeln!(out, "{text}")?)
    }
}

fn note_costly_levels(world: &World, levels: &[u8]) {
    let is_costly =
        |level: &&u8| world.graph().finest_costly(world.layers()[0].plane.stage, **level).is_some();
    let costly: Vec<String> = levels.iter().filter(is_costly).map(u8::to_string).collect();
    if !costly.is_empty() {
        say(format!(
            "note: a tile on its own would need a chain of coarser ones at level {}. Those figures are for neighbouring tiles whose ancestors are given",
            costly.join(", ")
        ));
    }
}

fn rounded(rate: f64) -> String {
    format!("{rate:.*}", usize::from(rate < 100.0))
}

fn announce(gpu: Gpu) -> Gpu {
    let warning = if is_software(&gpu.adapter) {
        ", a software adapter: its figures say little about real GPUs"
    } else {
        ""
    };
    say(format!("adapter: {}{warning}", describe(&gpu.adapter)));
    gpu
}

/// Tiles per second of some kernels, each at its best. They take turns, so
/// that their ratio holds on a machine whose speed drifts.
pub fn measure<const N: usize>(
    worker: &mut Worker,
    world: &World,
    level: u8,
    kernels: [Kernel; N],
) -> Result<[f64; N], GpuError> {
    let bench = |kernel| {
        TileBench::new(worker, world.evaluator(), world.layers()[0].plane.stage, kernel, level)
    };
    let courses = kernels.into_iter().map(bench).collect::<Result<Vec<_>, _>>()?;
    let (mut rates, start) = ([0.0; N], Instant::now());
    while rates[0] == 0.0 || start.elapsed() < TIME_PER_ROW {
        for (bench, best) in courses.iter().zip(&mut rates) {
            let turn = Instant::now();
            while *best == 0.0 || turn.elapsed() < TIME_PER_TURN {
                *best =
                    f64::max(*best, bench.tiles.len() as f64 / bench.lap(worker)?.as_secs_f64());
            }
        }
    }
    Ok(rates)
}
