//! A scripted flight that measures the map as the viewer drives it, without a window.

use super::{SIZE_PX, frame_table, milliseconds, percentiles};
use super::{rig::Rig, rig::Timing, tilted};
use crate::gpu::{GpuError, device::Gpu};
use crate::graph::stage::Kernel;
use crate::kind::style::Effect;
use crate::math::coords::{Block, Region, WORLD_LIMIT};
use crate::paint::source::Source;
use crate::paint::{Look, frame::Frame};
use crate::sampler::hardware::Backend;
use crate::tiles::view::View;
use glam::{DVec2, UVec2};
use std::fmt;
use std::time::Instant;

/// At a block to a pixel, the preset draws over 50,000 plants in a view this large.
const CROWDED_PX: UVec2 = UVec2::new(3200, 1800);
const PAN_PX_PER_FRAME: DVec2 = DVec2::new(56.0, 21.0);
/// One view in this many is drawn again after its lap with everything cached.
const REVISIT: usize = 9;

#[derive(Debug, serde::Serialize)]
pub struct Report {
    pub frames: usize,
    /// The median, the 95th and the 99th percentile.
    pub frame_ms: [f64; 3],
    /// The same over the flight's views with everything cached.
    pub cached_frame_ms: [f64; 3],
    pub jumps: Vec<Jump>,
    pub peak_memory_mib_by_lap: Vec<f64>,
    /// How many plants a very large view at level 0 draws.
    pub plants: usize,
    /// The median time to prepare and record that view's map, with them and without.
    pub plant_frame_cpu_ms: [f64; 2],
    /// `None` for a world that cannot be tilted.
    pub tilted: Option<tilted::Report>,
}

#[derive(Debug, serde::Serialize)]
pub struct Jump {
    pub level: u8,
    pub sharp_after_ms: f64,
    /// The part of that which was not drawing.
    pub making_ms: f64,
    /// What the view's tiles cost when the GPU makes them in one go.
    pub batch_ms: f64,
}

impl Rig<'_> {
    fn map_frame(
        &mut self,
        view: View,
        velocity_px: DVec2,
        look: Look,
    ) -> Result<Timing, GpuError> {
        self.frame(&Frame { velocity_px, ..Frame::still(self.source, look, view) })
    }

    fn plants_cost(&mut self, view: View) -> Result<(usize, [f64; 2]), GpuError> {
        let plants = self.settle(view, Look::default())?.progress.plants;
        let mut times = [Vec::new(), Vec::new()];
        for round in 0..42 {
            let look = Look::default().with(Effect::Plants, round % 2 == 0);
            times[round % 2].push(milliseconds(self.map_frame(view, DVec2::ZERO, look)?.on_cpu));
        }
        Ok((plants, times.map(|times| percentiles(times)[0])))
    }

    fn batch_ms(&mut self, view: &View) -> Result<f64, GpuError> {
        let tiles: Vec<Region> =
            view.tiles(view.level(), 0.0).iter().map(|tile| tile.stored_region()).collect();
        let began = Instant::now();
        let (graph, stage) = (self.source.world.graph(), self.source.layer.plane.stage);
        self.sampler.engine()?.generate(graph, stage, Kernel::Tuned, &tiles)?;
        Ok(milliseconds(began.elapsed()))
    }
}

/// Where the parts of a flight begin. The first three only warm it up, and each lap takes eight.
pub fn places() -> impl Iterator<Item = Block> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut far = move || random.i64(-WORLD_LIMIT / 2..WORLD_LIMIT / 2);
    std::iter::repeat_with(move || Block::new(far(), far()))
}

/// The median, the 95th and the 99th percentile of the frames of a short, fast pan from a view's centre.
pub fn pan(gpu: &Gpu, backend: Backend, source: &Source, from: View) -> Result<[f64; 3], GpuError> {
    let (mut bench, view) = (Rig::new(gpu, backend, source), View { size_px: SIZE_PX, ..from });
    bench.settle(view, Look::default())?;
    let frame = |view| {
        Ok(milliseconds(bench.map_frame(view, PAN_PX_PER_FRAME * 60.0, Look::default())?.whole))
    };
    panning(view).map(frame).collect::<Result<_, _>>().map(percentiles)
}

fn panning(from: View) -> impl Iterator<Item = View> {
    let centre = move |step: i32| {
        from.position_at(SIZE_PX.as_dvec2() / 2.0 + PAN_PX_PER_FRAME * f64::from(step))
    };
    (1..=40).map(move |step| View { centre: centre(step), ..from })
}

/// Each lap pans fast at three zooms, zooms through 20 levels, and jumps far at four.
pub fn fly(gpu: &Gpu, backend: Backend, source: &Source, laps: usize) -> Result<Report, GpuError> {
    let (mut bench, look, mut places) = (Rig::new(gpu, backend, source), Look::default(), places());
    let mut far_view =
        |zoom: f64| View::centred_on(places.next().unwrap_or_default(), zoom, SIZE_PX);
    // Drivers compile shaders on first use, which belongs to start-up.
    for view in [-3.0, 2.0, 6.0].map(&mut far_view) {
        bench.map_frame(view, DVec2::ZERO, look)?;
        bench.settle(view, look)?;
    }

    let (mut frames, mut jumps, mut peaks) = (Vec::new(), Vec::new(), Vec::new());
    let mut cached = Vec::new();
    for _ in 0..laps {
        let (mut peak, first) = (0.0, frames.len());
        let mut frame = |bench: &mut Rig, view: View, velocity_px: DVec2| {
            let timing = bench.map_frame(view, velocity_px, look)?;
            frames.push((view, milliseconds(timing.whole)));
            peak = super::memory_mib().max(peak);
            Ok::<_, GpuError>(timing)
        };
        for view in [0.0, 2.0, 5.0].map(&mut far_view).into_iter().flat_map(panning) {
            frame(&mut bench, view, PAN_PX_PER_FRAME * 60.0)?;
        }
        let start = far_view(14.0);
        for step in 0..=120 {
            frame(&mut bench, View { zoom: 14.0 - f64::from(step) / 6.0, ..start }, DVec2::ZERO)?;
        }
        for view in [0.0, 2.0, 4.0, 8.0].map(&mut far_view) {
            let mut jump =
                Jump { level: view.level(), sharp_after_ms: 0.0, making_ms: 0.0, batch_ms: 0.0 };
            let mut is_sharp = false;
            while !is_sharp {
                let timing = frame(&mut bench, view, DVec2::ZERO)?;
                jump.sharp_after_ms += milliseconds(timing.whole);
                jump.making_ms += milliseconds(timing.progress.tile_time);
                is_sharp = timing.progress.is_sharp;
            }
            while !frame(&mut bench, view, DVec2::ZERO)?.progress.is_settled() {}
            jumps.push(Jump { batch_ms: bench.batch_ms(&view)?, ..jump });
        }
        peaks.push(peak);
        for (view, _) in frames[first..].iter().step_by(REVISIT) {
            cached.push(milliseconds(bench.settle(*view, look)?.whole));
        }
    }

    let cached_frame_ms = percentiles(cached);
    jumps.truncate(4);
    let (plants, plant_frame_cpu_ms) =
        bench.plants_cost(View { size_px: CROWDED_PX, ..far_view(0.0) })?;
    let frame_ms = percentiles(frames.iter().map(|frame| frame.1).collect());
    drop(bench);
    Ok(Report {
        tilted: source
            .can_be_tilted()
            .then(|| tilted::fly(gpu, backend, source, laps))
            .transpose()?,
        frames: frames.len(),
        frame_ms,
        cached_frame_ms,
        jumps,
        peak_memory_mib_by_lap: peaks,
        plants,
        plant_frame_cpu_ms,
    })
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} frames at {}x{}\n", self.frames, SIZE_PX.x, SIZE_PX.y)?;
        frame_table(out, &[("in flight", self.frame_ms), ("all cached", self.cached_frame_ms)])?;
        writeln!(
            out,
            "\n\njump to level   sharp after, ms   not drawing, ms   one batch, ms   ratio"
        )?;
        for Jump { level, sharp_after_ms, making_ms, batch_ms } in &self.jumps {
            writeln!(
                out,
                "{level:13}{sharp_after_ms:18.1}{making_ms:18.2}{batch_ms:16.2}{:8.2}",
                making_ms / batch_ms
            )?;
        }
        let [with, without] = self.plant_frame_cpu_ms;
        let plants = self.plants;
        writeln!(out, "\nCPU time with {plants} plants: {with:.3} ms; without: {without:.3} ms")?;
        super::memory_row(out, &self.peak_memory_mib_by_lap)?;
        self.tilted.iter().try_for_each(|it| write!(out, "\n\n{it}"))
    }
}
