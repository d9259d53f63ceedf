//! A scripted lap in three dimensions, beside the map from above at the same size.

use super::{milliseconds, percentiles, rig::Rig};
use crate::gpu::{GpuError, device::Gpu};
use crate::kind::style::NATURAL;
use crate::math::position::Position;
use crate::paint::{Look, frame::Frame, source::Source};
use crate::perspective::tilt::{EYE_LEVEL, Tilt};
use crate::sampler::hardware::Backend;
use crate::tiles::view::View;
use glam::{DVec2, UVec2};
use std::fmt;

const SIZE_PX: UVec2 = UVec2::new(1280, 720);
/// Frames in each part of a lap.
const PART: u32 = 60;
const FIRST_ZOOM: f64 = 3.0;
const LANDING_ZOOM: f64 = -4.0;
/// The map pans as far in a frame as the orbit does.
const PAN_PX: f64 = 12.0;
/// In metres: a run, and a flight of 100 m/s, at 20 frames a second.
const STEP: f64 = 0.4;
const FLIGHT: f64 = 5.0;

/// Each array has the median, the 95th and the 99th percentile.
#[derive(Debug, serde::Serialize)]
pub struct Report {
    pub frames: usize,
    pub frame_ms: [f64; 3],
    /// The map from above, over the same places at the same zooms.
    pub map_frame_ms: [f64; 3],
    /// Until the commands were handed to the driver.
    pub cpu_ms: [f64; 3],
    /// What the frame times led to: the least pixels across a quad, and the median share of the resolution.
    pub quad_px: f64,
    pub resolution: f64,
    pub peak_memory_mib_by_lap: Vec<f64>,
}

/// From the map over a place, it tilts, orbits, dives, walks and flies off.
pub fn lap(start: Position, size_px: UVec2) -> Vec<(View, Tilt)> {
    let (mut view, mut tilt) = (View { centre: start, zoom: FIRST_ZOOM, size_px }, Tilt::default());
    let step = |index: u32| {
        let (part, share) = (index / PART, f64::from(index % PART + 1) / f64::from(PART));
        let metres = match part {
            0 => {
                tilt.pitch = 65.0 * share;
                0.0
            }
            1 => {
                tilt.heading += 1.0;
                PAN_PX * view.blocks_per_px()
            }
            2 => {
                view.zoom = FIRST_ZOOM + (LANDING_ZOOM - FIRST_ZOOM) * share;
                0.0
            }
            3 => {
                let down = (4.0 * share).min(1.0);
                (tilt.standing, tilt.eye, tilt.pitch, tilt.heading) =
                    (down, EYE_LEVEL, 65.0 + 23.0 * down, tilt.heading + 1.5);
                STEP
            }
            _ => {
                (tilt.eye, tilt.pitch) = (EYE_LEVEL + 200.0 * share * share, 88.0 - 10.0 * share);
                view.zoom = LANDING_ZOOM + 3.0 * share;
                FLIGHT
            }
        };
        let ahead = tilt.turned(DVec2::NEG_Y) * metres;
        view.centre = view.centre.moved(ahead.x, ahead.y);
        (view, tilt)
    };
    (0..5 * PART).map(step).collect()
}

/// Each lap begins on a settled map, 20 km on from the last.
pub fn fly(gpu: &Gpu, backend: Backend, source: &Source, laps: usize) -> Result<Report, GpuError> {
    let (mut rig, start) = (
        Rig::new(gpu, backend, source),
        Position::centre(source.world.start().unwrap_or_default()),
    );
    let (mut frames, mut map_frames, mut on_cpu, mut peaks) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let frame = |(view, tilt): (View, Tilt), style| Frame {
        tilt,
        ..Frame::still(source, Look { style, ..Look::default() }, view)
    };
    let mut resolutions = Vec::new();
    // The first lap only has drivers compile their shaders.
    for number in 0..=laps {
        let (script, mut peak) =
            (lap(start.moved(20_000.0 * (number as f64 - 1.0), 0.0), SIZE_PX), 0.0);
        let script = Vec::from_iter(script.into_iter().step_by(if number == 0 { 3 } else { 1 }));
        rig.settle(script[0].0, frame(script[0], NATURAL).look)?;
        for (index, step) in script.iter().enumerate() {
            if index % 20 == 19 {
                peak = super::memory_mib().max(peak);
            }
            if number == 0 && index % 10 == 0 {
                rig.catch_up(&frame(*step, NATURAL))?;
            }
            let timing = rig.frame(&frame(*step, NATURAL))?;
            frames.extend((number > 0).then_some(milliseconds(timing.whole)));
            on_cpu.extend((number > 0).then_some(milliseconds(timing.on_cpu)));
            resolutions.push(rig.fineness.resolution());
        }
        peaks.extend((number > 0).then_some(peak));
    }
    let script = lap(start.moved(0.0, 20_000.0), SIZE_PX);
    rig.settle(script[0].0, Look::default())?;
    for (view, _) in script {
        map_frames.push(milliseconds(rig.frame(&frame((view, Tilt::default()), ""))?.whole));
    }
    Ok(Report {
        frames: frames.len(),
        frame_ms: percentiles(frames),
        map_frame_ms: percentiles(map_frames),
        cpu_ms: percentiles(on_cpu),
        quad_px: rig.fineness.quad_px(),
        resolution: percentiles(resolutions)[0],
        peak_memory_mib_by_lap: peaks,
    })
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, quad_px, resolution, .. } = self;
        writeln!(out, "{frames} frames in 3D at {}x{}", SIZE_PX.x, SIZE_PX.y)?;
        writeln!(
            out,
            "quads of {quad_px:.1} pixels, and {:.0}% of the resolution in motion\n",
            100.0 * resolution
        )?;
        super::frame_rows(
            out,
            &[
                ("in 3D", self.frame_ms),
                ("its CPU time", self.cpu_ms),
                ("from above", self.map_frame_ms),
            ],
        )?;
        let [median, _, slowest] = self.frame_ms;
        writeln!(out, "median in 3D / from above: {:.2}", median / self.map_frame_ms[0])?;
        writeln!(out, "99th / median in 3D: {:.2}", slowest / median)?;
        super::memory_row(out, &self.peak_memory_mib_by_lap)
    }
}
