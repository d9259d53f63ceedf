//! The performance card: frame time, tile rate, cache and queues.

use super::theme::card;
use crate::paint::chunk_detail::Details;
use crate::paint::{frame::Progress, landscape::Landscape};
use crate::viewer::scene::Scene;
use egui::{Align2, Context, RichText};
use std::time::Duration;

/// What the renderer reports to the panels.
#[derive(Default)]
pub struct RenderReport<'a> {
    pub details: Option<&'a Details>,
    pub landscape: Option<&'a Landscape>,
    pub performance: Performance,
}

#[derive(Clone, Debug, Default)]
pub struct Performance {
    pub adapter: String,
    pub frame_time: Duration,
    /// While tiles were last being made.
    pub tiles_per_second: f64,
    pub cached_tiles: usize,
    pub cached_bytes: usize,
    pub progress: Progress,
}

pub fn show(ctx: &Context, scene: &Scene, performance: &Performance, top: f32) {
    let Performance { adapter, frame_time, tiles_per_second, cached_tiles, cached_bytes, progress } =
        performance;
    let mut rows = vec![
        ("adapter", adapter.clone()),
        ("frame", format!("{:.1} ms", frame_time.as_secs_f64() * 1e3)),
        ("level", scene.camera.view.level().to_string()),
        ("tiles made", format!("{tiles_per_second:.0} per second")),
        (
            "cache",
            format!("{cached_tiles} tiles, {:.1} MiB", *cached_bytes as f64 / f64::from(1 << 20)),
        ),
        (
            "queue",
            format!("{} tiles, {} with chunks", progress.tiles_queued, progress.details_queued),
        ),
        ("plants", progress.plants.to_string()),
    ];
    if let Some(explorer) = &scene.explorer {
        let (loaded, pending) = (explorer.loader.chunks().iter(), explorer.loader.pending());
        rows.push(("chunks", format!("{} loaded, {} pending", loaded.len(), pending.len())));
        rows.push(("animals", explorer.population.animals().len().to_string()));
    }
    card(ctx, "performance", Align2::LEFT_TOP, top - 4.0, |ui| {
        egui::Grid::new("figures").min_row_height(14.0).spacing([14.0, 3.0]).show(ui, |ui| {
            for (name, value) in rows {
                ui.label(RichText::new(name).weak().small());
                ui.label(RichText::new(value).small());
                ui.end_row();
            }
        });
    });
}
