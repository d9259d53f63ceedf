//! The Stats tab: shares, histograms and plant counts for the area in view.

use super::{diagram, inspector_task::Probe};
use crate::layer::Encoding;
use crate::layer::color::opaque;
use crate::layer::scale::{Scale, palette};
use crate::math::coords::{MAX_LEVEL, Region, WORLD_LIMIT};
use crate::tiles::view::View;
use crate::viewer::panels::theme::{TEXT, color};
use crate::viewer::text::{capitalised, display_name, percent, with_unit};
use crate::viewer::{latest_task::LatestTask, messages::Messages, scene::Scene};
use crate::world::World;
use crate::world::statistics::{BINS, Histogram, Trimming, histograms, trimming};
use egui::{Align2, FontId, RichText, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart, Plot};

/// About how many samples are counted along the view's longer side.
const SAMPLES_ACROSS: f64 = 160.0;
const CHUNKS_A_SIDE: u32 = 8;

#[derive(Default)]
pub struct Statistics {
    layers: LatestTask<(World, Region), Vec<Histogram>>,
    plants: LatestTask<(World, Region), Option<Trimming>>,
}

/// A coarse grid of samples over the part of a view that lies in the world.
pub fn sample_of(view: &View) -> Region {
    let across = f64::from(view.size_px.max_element().max(1));
    let level = (view.zoom + (across / SAMPLES_ACROSS).log2()).ceil().clamp(0.0, MAX_LEVEL.into());
    let Region { x, z, width, height, level } = view.region(level as u8, 0.0);
    let limit = WORLD_LIMIT >> level;
    let inside = |start: i64, count: u32| {
        let [first, last] = [start, start + i64::from(count) - 1].map(|it| it.clamp(-limit, limit));
        (first, ((last - first + 1) as u32).min(256))
    };
    let ((x, width), (z, height)) = (inside(x, width), inside(z, height));
    Region::new(level, x, z, width, height)
}

pub fn show(
    ui: &mut Ui,
    statistics: &mut Statistics,
    cursor: &mut Probe,
    scene: &Scene,
    out: &mut Messages,
) {
    let (world, region) = (scene.source.world.clone(), sample_of(&scene.camera.view));
    let other = world.clone();
    // In an eroded world chunks need the finest level, which a distant view has not made.
    let has_chunks = !world.graph().is_slow() || scene.camera.view.level() <= 2;
    let key = (world.clone(), region);
    let is_current =
        statistics.layers.request(ui.ctx(), key.clone(), move || histograms(&other, region));
    let count_plants = move || trimming(&world, region, CHUNKS_A_SIDE);
    let has_plants =
        is_current && has_chunks && statistics.plants.request(ui.ctx(), key, count_plants);
    let Some(layers) = statistics.layers.result().cloned() else {
        return drop(ui.label(RichText::new("Counting…").weak()));
    };
    let samples = format!("{} samples", layers[0].samples());
    heading(ui, "Biomes in view", if is_current { &samples } else { "counting again…" });
    shares(ui, scene, &layers[0]);
    heading(ui, "Climate", "the dot is the cursor's block");
    diagram::at_cursor(ui, cursor, scene, 170.0, out);
    if !scene.source.world.species().is_empty() {
        heading(ui, "Plants", if has_plants || !has_chunks { "" } else { "counting again…" });
        ui.label(match statistics.plants.result() {
            _ if !has_chunks => "Zoom in to see how many the cap trims.".into(),
            Some(Some(trimming)) => trimming.to_string(),
            _ => "Counting…".into(),
        });
    }
    for histogram in &layers[1..] {
        let layer = &histogram.layer;
        if layer.encoding == Encoding::Id {
            heading(ui, &capitalised(layer.name), "");
            shares(ui, scene, histogram);
        } else {
            let [min, mean, max] = histogram.spread().map(|it| with_unit(it, layer.unit));
            let min = min.split(' ').next().unwrap_or_default();
            heading(ui, &capitalised(layer.name), &format!("{min} to {max}, mean {mean}"));
            plot(ui, histogram);
        }
    }
}

fn heading(ui: &mut Ui, title: &str, note: &str) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(15.0).strong());
        ui.add(egui::Label::new(RichText::new(note).weak().small()).truncate());
    });
}

fn shares(ui: &mut Ui, scene: &Scene, histogram: &Histogram) {
    const NAME_WIDTH: f32 = 130.0;
    let mut labels = scene.legend(&histogram.layer);
    labels.retain(|label| histogram.counts[usize::from(label.id)] > 0);
    labels.sort_by_key(|label| std::cmp::Reverse(histogram.counts[usize::from(label.id)]));
    let largest = labels.first().map_or(1.0, |label| histogram.share(label.id.into()));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for label in labels {
            let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
            let (share, font) = (histogram.share(label.id.into()), FontId::proportional(13.0));
            let length = ((row.width() - NAME_WIDTH - 50.0) * (share / largest) as f32).max(2.0);
            let bar =
                egui::Rect::from_min_size(row.min + vec2(NAME_WIDTH, 3.0), vec2(length, 12.0));
            let names = ui.painter().with_clip_rect(row.with_max_x(bar.left() - 4.0));
            let name = display_name(&label.name);
            names.text(row.left_center(), Align2::LEFT_CENTER, name, font.clone(), TEXT);
            let (painter, weak) = (ui.painter(), ui.visuals().weak_text_color());
            painter.rect_filled(bar, 3.0, color(label.color));
            let end = bar.right_center() + vec2(6.0, 0.0);
            painter.text(end, Align2::LEFT_CENTER, percent(share), font, weak);
        }
    });
}

fn plot(ui: &mut Ui, histogram: &Histogram) {
    let layer = &histogram.layer;
    let (colors, scale) = (palette(layer), Scale::of(layer));
    let bar = |bin: usize| {
        let (from, to) = (histogram.edge(bin), histogram.edge(bin + 1));
        let middle = (from + to) / 2.0;
        let [red, green, blue, _] = opaque(colors.0[scale.entry((middle / layer.scale()) as i32)]);
        let range = format!("{} to {}", with_unit(from, layer.unit), with_unit(to, layer.unit));
        let bar = Bar::new(middle, histogram.share(bin)).width((to - from) * 0.9).name(range);
        bar.fill(color([red, green, blue])).stroke(egui::Stroke::NONE)
    };
    let chart = BarChart::new(layer.name, (0..BINS).map(bar).collect())
        .element_formatter(Box::new(|bar, _| format!("{}: {}", bar.name, percent(bar.value))));
    Plot::new(layer.name)
        .height(84.0)
        .show_axes([true, false])
        .show_grid(false)
        .show_background(false)
        .show_crosshair(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show(ui, |plot| plot.bar_chart(chart));
}
