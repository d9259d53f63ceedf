//! Searches for seeds, and shows each hit as a picture that opens it.

use super::{Task, WIDTH, conditions, progress, start};
use crate::gpu::GpuError;
use crate::math::coords::{Block, MAX_LEVEL};
use crate::math::seed::Seed;
use crate::sampler::hardware::Hardware;
use crate::search::condition::Condition;
use crate::search::seeds::{SeedResults, SeedSearch};
use crate::viewer::panels::theme::{ACCENT, CARD, TEXT, WARNING};
use crate::viewer::tools::thumbnail::{SIZE, Thumbnail};
use crate::viewer::{app::App, launch::Sight, polling::poll};
use crate::world::World;
use egui::{Button, Color32, Context, FontId, Rect, RichText, Sense, StrokeKind, Ui, vec2};
use indicatif::HumanCount;

/// One click finds this many.
const HITS_AT_ONCE: usize = 6;
const PICTURE_GAP: f32 = 6.0;

#[derive(Default)]
pub struct Seeds {
    /// A world with the definition that all of this belongs to. Its seed does not matter.
    world: Option<World>,
    conditions: Vec<Condition>,
    /// Those that gave the hits.
    asked: Vec<Condition>,
    hits: Vec<(Seed, Thumbnail)>,
    tried: u64,
    task: Option<Task<Result<(), GpuError>, News>>,
    refusal: Option<String>,
}

/// What a search has to tell since the window last looked.
#[derive(Default)]
struct News {
    hits: Vec<(Seed, Thumbnail)>,
    tried: u64,
    share_done: f32,
}

impl Seeds {
    /// Drops what belongs to another definition, and takes what has been found.
    pub fn follow(&mut self, ctx: &Context, world: &World) {
        if !self.world.as_ref().is_some_and(|it| std::ptr::eq(it.tree(), world.tree())) {
            let mut conditions = std::mem::take(&mut self.conditions);
            // Distances that suit one kind seldom suit another.
            conditions.retain(|_| self.world.as_ref().is_some_and(|it| it.kind() == world.kind()));
            conditions::fit(&mut conditions, world);
            *self = Self { world: Some(world.clone()), conditions, ..Self::default() };
        }
        let Some(task) = &mut self.task else { return };
        let ending = poll(ctx, task).map(|ended| ended?);
        let mut news = task.progress();
        self.hits.append(&mut news.hits);
        self.tried = self.tried.max(news.tried);
        drop(news);
        if let Some(result) = ending {
            (self.task, self.refusal) = (None, result.err().map(|error| error.to_string()));
        }
    }

    /// Goes on after the seeds that were tried, unless the conditions have changed.
    fn begin(&mut self, world: &World, hardware: &Hardware) {
        if self.asked != self.conditions {
            (self.asked, self.hits, self.tried) = (self.conditions.clone(), Vec::new(), 0);
        }
        let mut seed_search = match SeedSearch::new(world, &self.conditions, HITS_AT_ONCE) {
            Ok(seed_search) => seed_search,
            Err(error) => return self.refusal = Some(error.to_string()),
        };
        let (world, before, level) = (world.clone(), self.tried, self.picture_level());
        (seed_search.first, self.refusal) = (before.into(), None);
        self.task = Some(start(hardware, move |sampler, link: &super::Link<News>| {
            let mut painted = 0;
            let mut report = |results: &SeedResults| {
                for seed in results.seeds[painted..].iter().take_while(|_| !link.is_cancelled()) {
                    let picture = Thumbnail::of(&world.with_seed(*seed), Block::default(), level);
                    let mut news = link.progress();
                    news.hits.push((*seed, picture));
                    news.tried = seed.bits() + 1;
                }
                painted = results.seeds.len();
                let mut news = link.progress();
                (news.tried, news.share_done) =
                    (before + results.tried, seed_search.share_done(results));
            };
            seed_search.run(sampler, &mut SeedResults::default(), &mut report)
        }));
    }

    fn radius(&self) -> u64 {
        self.asked.iter().map(|it| it.radius).max().unwrap_or(0)
    }

    /// The level at which the widest disc fits a picture.
    fn picture_level(&self) -> u8 {
        let blocks = (2 * self.radius()).div_ceil(SIZE[1].into());
        (blocks.next_power_of_two().ilog2() as u8).min(MAX_LEVEL)
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    let legend = app.legend(&app.source.world.layers()[0]);
    let (world, seeds) = (app.source.world.clone(), &mut app.tools.search.seeds);
    ui.label(RichText::new("Conditions on the land around the origin").weak());
    ui.add_enabled_ui(seeds.task.is_none(), |ui| {
        conditions::edit(ui, &world, &legend, &mut seeds.conditions)
    });
    ui.separator();
    let tally = format!("{} found among {} seeds", seeds.hits.len(), HumanCount(seeds.tried));
    if let Some(share_done) = seeds.task.as_ref().map(|task| task.progress().share_done) {
        if progress(ui, share_done, tally) {
            seeds.task = None;
        }
    } else {
        ui.horizontal(|ui| {
            let goes_on = seeds.asked == seeds.conditions && seeds.tried > 0;
            let title = if goes_on { "Find more" } else { "Find seeds" };
            if ui.add(Button::new(title).fill(ACCENT)).clicked() {
                seeds.begin(&world, &app.hardware);
                ui.ctx().request_repaint();
            } else if seeds.tried > 0 {
                let text = RichText::new(tally);
                ui.label(if seeds.hits.is_empty() { text.color(WARNING) } else { text.weak() });
            }
        });
    }
    if let Some(why) = seeds.refusal.as_ref().filter(|_| seeds.asked == seeds.conditions) {
        ui.label(RichText::new(format!("Cannot search: {why}")).color(WARNING));
    }
    let (radius, mut opened) = (seeds.radius() as f64, None);
    let ring = (radius / f64::from(seeds.picture_level()).exp2() / f64::from(SIZE[0])) as f32;
    for pair in seeds.hits.chunks(2) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = PICTURE_GAP;
            for (seed, picture) in pair {
                if hit(ui, *seed, picture, ring, *seed == world.seed()) {
                    opened = Some(*seed);
                }
            }
        });
    }
    if let Some(seed) = opened {
        let fitting = f64::from(app.camera.view.size_px.min_element()) / (2.0 * radius.max(64.0));
        let zoom = Some(fitting.log2().floor().clamp(-f64::from(MAX_LEVEL), 2.0).exp2());
        app.reseed(&seed.to_string());
        app.fly(&Sight { at: Some(Block::default()), zoom, ..Sight::default() });
    }
}

/// `ring` is the widest disc's radius, as a share of the picture's width. Says whether it was clicked.
fn hit(ui: &mut Ui, seed: Seed, picture: &Thumbnail, ring: f32, is_open: bool) -> bool {
    let width = (WIDTH - PICTURE_GAP) / 2.0;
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
        painter.rect_stroke(
            area,
            5.0,
            (2.0, if is_open { ACCENT } else { TEXT }),
            StrokeKind::Inside,
        );
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
