//! Searches for seeds, and shows each hit as a picture that opens it.

use super::{conditions, job::start, widgets::progress};
use crate::gpu::GpuError;
use crate::launch::Viewport;
use crate::math::coords::{Block, MAX_LEVEL};
use crate::math::seed::Seed;
use crate::sampler::hardware::Hardware;
use crate::search::condition::{Around, Condition};
use crate::search::seeds::{SeedResults, SeedSearch};
use crate::task::{Link, Task};
use crate::viewer::messages::{Message, Messages};
use crate::viewer::panels::theme::{ACCENT, CARD, TEXT, TOOL_WIDTH, WARNING};
use crate::viewer::tools::thumbnail::{SIZE, Thumbnail};
use crate::viewer::{polling::poll, scene::Scene};
use crate::world::World;
use egui::{Button, Color32, Context, FontId, Rect, RichText, Sense, StrokeKind, Ui, vec2};
use indicatif::HumanCount;

/// One click finds this many.
const HITS_AT_ONCE: usize = 6;
const PICTURE_GAP: f32 = 6.0;

#[derive(Default)]
pub struct Seeds {
    /// The world that is searched. Only its definition matters, not its seed.
    world: Option<World>,
    conditions: Vec<Condition>,
    around: Around,
    /// The conditions that gave the hits.
    asked: (Vec<Condition>, Around),
    hits: Vec<Hit>,
    tried: u64,
    task: Option<Task<Result<(), GpuError>, SearchProgress>>,
    refusal: Option<String>,
}

/// A seed, the block around which it meets the conditions, and a picture of that place.
type Hit = (Seed, Block, Thumbnail);

/// What a running search has found since the last frame.
#[derive(Default)]
struct SearchProgress {
    hits: Vec<Hit>,
    tried: u64,
    share_done: f32,
}

impl Seeds {
    /// Starts afresh if the world's definition has changed, and collects new hits.
    pub fn follow(&mut self, ctx: &Context, world: &World) {
        if !self.world.as_ref().is_some_and(|it| std::ptr::eq(it.tree(), world.tree())) {
            let mut conditions = std::mem::take(&mut self.conditions);
            // Distances that suit one kind seldom suit another.
            conditions.retain(|_| self.world.as_ref().is_some_and(|it| it.kind() == world.kind()));
            conditions::fit(&mut conditions, world);
            *self = Self {
                world: Some(world.clone()),
                conditions,
                around: Around::usual(world),
                ..Self::default()
            };
        }
        let Some(task) = &mut self.task else { return };
        let ending = poll(ctx, task).map(|ended| ended?);
        let mut shared = task.progress();
        self.hits.append(&mut shared.hits);
        self.tried = self.tried.max(shared.tried);
        drop(shared);
        if let Some(result) = ending {
            (self.task, self.refusal) = (None, result.err().map(|error| error.to_string()));
        }
    }

    /// Goes on after the seeds that were tried, unless the conditions have changed.
    fn begin(&mut self, world: &World, hardware: &Hardware) {
        if !self.is_as_asked() {
            (self.asked, self.hits, self.tried) =
                ((self.conditions.clone(), self.around), Vec::new(), 0);
        }
        let mut search = match SeedSearch::new(
            &world.generator_alone(),
            &self.conditions,
            self.around,
            HITS_AT_ONCE,
        ) {
            Ok(search) => search,
            Err(error) => return self.refusal = Some(error.to_string()),
        };
        let (world, before, level) = (world.clone(), self.tried, self.picture_level());
        let around = self.around;
        (search.first, self.refusal) = (before.into(), None);
        self.task = Some(start(hardware, move |sampler, link: &Link<SearchProgress>| {
            let mut painted = 0;
            let mut report = |results: &SeedResults| {
                for seed in results.seeds[painted..].iter().take_while(|_| !link.is_cancelled()) {
                    let world = world.with_seed(*seed);
                    let centre = around.block(&world).unwrap_or_default();
                    let picture = Thumbnail::of(&world, centre, level);
                    let mut shared = link.progress();
                    shared.hits.push((*seed, centre, picture));
                    shared.tried = seed.bits() + 1;
                }
                painted = results.seeds.len();
                let mut shared = link.progress();
                (shared.tried, shared.share_done) =
                    (before + results.tried, search.share_done(results));
            };
            search.run(sampler, &mut SeedResults::default(), &mut report)
        }));
    }

    fn is_as_asked(&self) -> bool {
        self.asked.0 == self.conditions && self.asked.1 == self.around
    }

    fn radius(&self) -> u64 {
        self.asked.0.iter().map(|it| it.radius).max().unwrap_or(0)
    }

    /// The level at which the widest disc fits a picture.
    fn picture_level(&self) -> u8 {
        let blocks = (2 * self.radius()).div_ceil(SIZE[1].into());
        (blocks.next_power_of_two().ilog2() as u8).min(MAX_LEVEL)
    }
}

pub fn show(
    ui: &mut Ui,
    seeds: &mut Seeds,
    scene: &Scene,
    hardware: &Hardware,
    out: &mut Messages,
) {
    let legend = scene.legend(&scene.source.world.layers()[0]);
    let world = scene.source.world.clone();
    ui.add_enabled_ui(seeds.task.is_none(), |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(RichText::new("Conditions around the").weak());
            for around in [Around::Origin, Around::Start] {
                ui.selectable_value(&mut seeds.around, around, around.noun());
            }
        });
        conditions::edit(ui, &world, &legend, &mut seeds.conditions)
    });
    ui.separator();
    let summary = format!("{} found among {} seeds", seeds.hits.len(), HumanCount(seeds.tried));
    if let Some(share_done) = seeds.task.as_ref().map(|task| task.progress().share_done) {
        if progress(ui, share_done, summary) {
            seeds.task = None;
        }
    } else {
        ui.horizontal(|ui| {
            let goes_on = seeds.is_as_asked() && seeds.tried > 0;
            let title = if goes_on { "Find more" } else { "Find seeds" };
            if ui.add(Button::new(title).fill(ACCENT)).clicked() {
                seeds.begin(&world, hardware);
                ui.ctx().request_repaint();
            } else if seeds.tried > 0 {
                let text = RichText::new(summary);
                ui.label(if seeds.hits.is_empty() { text.color(WARNING) } else { text.weak() });
            }
        });
    }
    if let Some(why) = seeds.refusal.as_ref().filter(|_| seeds.is_as_asked()) {
        ui.label(RichText::new(format!("Cannot search: {why}")).color(WARNING));
    }
    let (radius, mut opened) = (seeds.radius() as f64, None);
    let ring = (radius / f64::from(seeds.picture_level()).exp2() / f64::from(SIZE[0])) as f32;
    for pair in seeds.hits.chunks(2) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = PICTURE_GAP;
            for (seed, centre, picture) in pair {
                if hit(ui, *seed, picture, ring, *seed == world.seed()) {
                    opened = Some((*seed, *centre));
                }
            }
        });
    }
    if let Some((seed, centre)) = opened {
        let fitting = f64::from(scene.camera.view.size_px.min_element()) / (2.0 * radius.max(64.0));
        let zoom = Some(fitting.log2().floor().clamp(-f64::from(MAX_LEVEL), 2.0).exp2());
        out.push(Message::SetSeed(seed.to_string()));
        out.fly(Viewport { at: Some(centre), zoom, ..Viewport::default() });
    }
}

/// `ring` is the widest disc's radius, as a share of the picture's width. Returns whether it was clicked.
fn hit(ui: &mut Ui, seed: Seed, picture: &Thumbnail, ring: f32, is_open: bool) -> bool {
    let width = (TOOL_WIDTH - PICTURE_GAP) / 2.0;
    let (area, response) = ui
        .allocate_exact_size(vec2(width, width * SIZE[1] as f32 / SIZE[0] as f32), Sense::click());
    if !ui.is_rect_visible(area) {
        return false;
    }
    picture.image(ui, width).paint_at(ui, area);
    let painter = ui.painter();
    for stroke in [(3.0, Color32::from_black_alpha(70)), (1.2, Color32::WHITE)] {
        painter.circle_stroke(area.center(), ring * width - stroke.0 / 2.0, stroke);
    }
    let text = painter.layout_no_wrap(format!("Seed {seed}"), FontId::proportional(12.0), TEXT);
    let tag =
        Rect::from_min_size(area.left_bottom() + vec2(8.0, -6.0 - text.size().y), text.size());
    painter.rect_filled(tag.expand2(vec2(4.0, 2.0)), 4.0, if is_open { ACCENT } else { CARD });
    painter.galley(tag.min, text, TEXT);
    if is_open || response.hovered() {
        let edge = (2.0, if is_open { ACCENT } else { TEXT });
        painter.rect_stroke(area, 5.0, edge, StrokeKind::Inside);
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
