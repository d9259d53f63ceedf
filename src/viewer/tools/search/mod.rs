//! The search tool: the nearest place, and seeds that meet conditions.

mod conditions;
mod places;
mod seeds;

use super::{Tool, WIDTH, is_showing};
use crate::gpu::GpuError;
use crate::layer::Label;
use crate::sampler::{Sampler, hardware::Hardware};
use crate::task::{Link, Task};
use crate::tiles::engine::Monitor;
use crate::viewer::panels::theme::{TEXT, color, spoken};
use crate::viewer::{app::App, design::over_map};
use crate::world::World;
use egui::{Atom, Button, Context, IdSalt, ProgressBar, Response, RichText, Ui, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Places,
    Seeds,
}

#[derive(Default)]
pub struct Search {
    page: Page,
    /// Whether the last frame showed the places, so that their field takes the keys only once.
    showed_places: bool,
    places: places::Places,
    seeds: seeds::Seeds,
}

pub fn begin_frame(ctx: &Context, app: &mut App) {
    app.tools.search.showed_places &= is_showing(app, Tool::Search);
    places::follow(ctx, app);
    app.tools.search.seeds.follow(ctx, &app.source.world);
}

pub fn show(ui: &mut Ui, app: &mut App) {
    over_map(ui.ctx(), app).iter().for_each(|painter| places::draw_pin(painter, app));
    let search = &mut app.tools.search;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for page in [Page::Places, Page::Seeds] {
            let button = Button::new(format!("{page:?}")).selected(search.page == page);
            if ui.add_sized([WIDTH / 2.0 - 1.0, 24.0], button).clicked() {
                search.page = page;
            }
        }
    });
    ui.add_space(2.0);
    let showed_places = std::mem::replace(&mut search.showed_places, search.page == Page::Places);
    match search.page {
        Page::Places => places::show(ui, app, !showed_places),
        Page::Seeds => seeds::show(ui, app),
    }
}

/// Starts a search on threads and a device of its own. It leaves one core to the map.
fn start<Progress: Default + Send + 'static, Found: Send + 'static>(
    hardware: &Hardware,
    job: impl FnOnce(&mut Sampler, &Link<Progress>) -> Result<Found, GpuError> + Send + 'static,
) -> Task<Result<Found, GpuError>, Progress> {
    let hardware = hardware.clone();
    Task::start(move |link| {
        let watched = link.clone();
        let monitor = Monitor::new(move |_| !watched.is_cancelled());
        let run = move || job(&mut Sampler::open(&hardware)?.monitored(monitor), &link);
        let threads = (rayon::current_num_threads() - 1).max(1);
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => pool.install(run),
            Err(_) => run(),
        }
    })
}

/// Says whether Stop was clicked.
fn progress(ui: &mut Ui, share_done: f32, text: String) -> bool {
    let row = ui.horizontal(|ui| {
        let bar = ProgressBar::new(share_done).text(RichText::new(text).color(TEXT));
        ui.add(bar.desired_width(WIDTH - 62.0).desired_height(24.0).corner_radius(5));
        ui.add_sized([54.0, 24.0], Button::new("Stop")).clicked()
    });
    row.inner
}

/// A button with a biome's colour in the legend, or a ring for a marker.
fn chip(ui: &mut Ui, world: &World, legend: &[Label], name: &str, is_chosen: bool) -> Response {
    let mark = IdSalt::new("mark");
    let button = Button::new((Atom::custom(mark, vec2(12.0, 12.0)), spoken(name)));
    let drawn = button.selected(is_chosen).truncate().atom_ui(ui);
    if let Some(area) = drawn.rect(mark) {
        let is_marker = world.marker_names().contains(&name);
        match legend.iter().find(|it| it.name == name && !is_marker) {
            Some(biome) => ui.painter().rect_filled(area, 3.0, color(biome.color)),
            None => ui.painter().circle_stroke(area.center(), 4.5, (2.0, TEXT)),
        };
    }
    drawn.response
}
