//! Measures the viewer's frames, without a window.

pub mod drag;
pub mod flight;
mod rig;
pub mod tilted;

use glam::UVec2;
use std::fmt;
use std::time::Duration;

const SIZE_PX: UVec2 = UVec2::new(1920, 1080);

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

/// The median, the 95th and the 99th percentile.
fn percentiles(mut times: Vec<f64>) -> [f64; 3] {
    times.sort_by(f64::total_cmp);
    [50, 95, 99].map(|percent| times[(times.len() * percent).div_ceil(100) - 1])
}

fn memory_mib() -> f64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem) as f64 / f64::from(1 << 20)
}

fn memory_row(out: &mut fmt::Formatter<'_>, peaks: &[f64]) -> fmt::Result {
    let peaks: Vec<String> = peaks.iter().map(|peak| format!("{peak:.0}")).collect();
    write!(out, "peak memory by lap, MiB: {}", peaks.join(" "))
}

fn frame_rows(out: &mut fmt::Formatter<'_>, rows: &[(&str, [f64; 3])]) -> fmt::Result {
    writeln!(out, "frame, ms     median    95th    99th")?;
    rows.iter().try_for_each(|(name, [median, high, highest])| {
        writeln!(out, "{name:12}{median:8.2}{high:8.2}{highest:8.2}")
    })
}

/// Named percentiles, and how the first row's slow frames compare with the last row's usual one.
fn frame_table(out: &mut fmt::Formatter<'_>, rows: &[(&str, [f64; 3])]) -> fmt::Result {
    frame_rows(out, rows)?;
    let [(name, busy), .., (_, cached)] = rows else { return Ok(()) };
    write!(out, "99th {name} / median cached: {:.2}", busy[2] / cached[0])
}
