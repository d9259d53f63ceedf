//! Designing a world in the viewer: the open document, its editors, and the answers to "why?".

mod biomes;
pub mod commonness;
mod diagram;
pub mod dialogs;
pub mod disk;
pub mod document;
mod entries;
pub mod files;
mod form;
mod inputs;
mod inspector;
mod limits;
mod panel;
mod probe;
pub mod ruler;
mod shapes;
mod statistics;

pub use dialogs::browse_button;

use super::{app::App, controls::to_point, launch::Sight, panels::Readings};
use super::{latest::Latest, polling};
use crate::kind::reasons::Climate;
use crate::math::coords::{Block, Region};
use crate::math::seed::Seed;
use crate::paint::source::Source;
use crate::schema::edit::KeyPath;
use crate::task::{TaskError, catch_panic};
use crate::world::{World, warnings::Warning};
use document::Document;
use egui::{Context, LayerId, Painter};
use files::{Files, Question, Then};
use panel::Tab;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Panel,
    Statistics,
    Ruler,
    Undo,
    Redo,
    Save,
    SaveAs,
}

pub struct Designer {
    pub document: Document,
    pub files: Files,
    pub is_open: bool,
    /// Why the document as it stands gives no world.
    pub problems: Vec<String>,
    tab: Tab,
    /// The entry that is unfolded, and whether the panel has yet to scroll to it.
    unfolded: KeyPath,
    must_scroll: bool,
    /// The revision that the map's world, or `problems`, came from.
    built_revision: u64,
    builder: Latest<(u64, Seed), Result<World, Vec<String>>>,
    start: Latest<World, Block>,
    is_going_home: bool,
    warnings: Latest<World, Vec<Warning>>,
    scaling: Option<commonness::Scaling>,
    is_adding_biome: bool,
    /// The climate and the biome from which a new one takes its place.
    room: Latest<(World, Region), Option<(Climate, String)>>,
    cursor: probe::Probe,
    pin: Option<probe::Probe>,
    survey: statistics::Survey,
    ruler: Option<ruler::Ruler>,
    placing: shapes::Placing,
}

impl Designer {
    pub fn new(document: Document) -> Self {
        Self {
            built_revision: document.revision,
            document,
            files: Files::default(),
            is_open: false,
            problems: Vec::new(),
            tab: Tab::Table("biomes"),
            unfolded: KeyPath::new(),
            must_scroll: false,
            builder: Latest::default(),
            start: Latest::default(),
            is_going_home: false,
            warnings: Latest::default(),
            scaling: None,
            is_adding_biome: false,
            room: Latest::default(),
            cursor: probe::Probe::default(),
            pin: None,
            survey: statistics::Survey::default(),
            ruler: None,
            placing: shapes::Placing::default(),
        }
    }

    /// Takes the document of a world that has just been opened.
    pub fn begin(&mut self, document: Document) {
        let old = std::mem::replace(self, Self::new(document));
        (self.files, self.is_open, self.tab) = (old.files, old.is_open, old.tab);
    }

    /// Whether the map's world is the document's, or the document is known to give none.
    pub fn is_built(&self) -> bool {
        self.built_revision == self.document.revision
            && self.scaling.as_ref().is_none_or(commonness::Scaling::is_done)
    }

    /// Closes the topmost thing that Escape closes, and says whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.files.question.take_if(|it| !matches!(it, Question::Recover(_))).is_some()
            || self.placing.form.take().is_some()
            || self.ruler.take().is_some()
            || self.pin.take().is_some()
    }

    /// Opens the panel at a part of the file.
    pub fn reveal(&mut self, path: &[String]) {
        self.tab = Tab::holding(self.document.draft.keys, &path[0]);
        (self.is_open, self.unfolded, self.must_scroll) = (true, path.to_vec(), true);
    }
}

pub fn perform(app: &mut App, command: Command) {
    let design = &mut app.design;
    match command {
        _ if design.files.question.is_some() => {}
        Command::Panel => design.is_open = !design.is_open,
        Command::Statistics => {
            design.is_open = !design.is_open || design.tab != Tab::Statistics;
            design.tab = Tab::Statistics;
        }
        Command::Ruler if design.ruler.take().is_some() => {}
        Command::Ruler => {
            design.ruler = Some(ruler::Ruler::default());
            app.fields.tell("Click points on the map to measure. Esc puts the ruler away.");
        }
        Command::Undo if !design.document.undo() => app.fields.tell("There is nothing to undo."),
        Command::Redo if !design.document.redo() => app.fields.tell("There is nothing to redo."),
        Command::Undo | Command::Redo => {}
        Command::Save => files::save(app, Then::Stay),
        Command::SaveAs => files::ask_for_name(app, Then::Stay),
    }
}

/// Flies to the start, once a task has found that. The search can take seconds.
pub fn go_home(app: &mut App) {
    match app.source.world.known_start() {
        Some(start) => {
            let level = Some(app.source.world.looks().opening_level);
            app.design.is_going_home = false;
            app.fly(&Sight { at: Some(start), level, ..Sight::default() });
        }
        None => app.design.is_going_home = true,
    }
}

/// Runs before the map takes the pointer, since a shape's handle takes it first.
pub fn begin_frame(ctx: &Context, app: &mut App) {
    files::follow_disk(ctx, app);
    app.controls.is_lent = shapes::drag(ctx, app);
    if app.design.is_going_home {
        let world = app.source.world.clone();
        if app.design.start.want(ctx, world.clone(), move || world.start().unwrap_or_default()) {
            go_home(app);
        }
        app.design.is_going_home &= !app.design.start.has_failed();
    }
}

pub fn show(ctx: &Context, app: &mut App, readings: &Readings) {
    if let Some(at) = app.controls.clicked_px.map(|px| app.camera.view.position_at(px)) {
        if let Some(ruler) = &mut app.design.ruler {
            ruler.points.push(at);
        } else if !shapes::place(app, at) && at.block.is_in_world() {
            app.design.pin = Some(probe::Probe::at(at.block));
        }
    }
    if app.controls.is_double_clicked {
        app.design.pin = None;
    }
    for painter in over_map(ctx, app) {
        shapes::show(&painter, app);
        ruler::show(&painter, app);
    }
    inspector::show(ctx, app);
    let is_behind = readings.performance.progress.is_behind;
    panel::show(ctx, app, is_behind);
    dialogs::show(ctx, app);

    let is_held = ctx.input(|input| input.pointer.any_down());
    let design = &mut app.design;
    commonness::follow(ctx, &mut design.scaling, &mut design.document);
    if !is_held && design.scaling.as_ref().is_none_or(commonness::Scaling::is_done) {
        design.document.end_step();
    }
    // A map that got a new world on every frame of a drag would never finish one.
    follow_document(ctx, app, is_held && is_behind);
}

/// Together they cover the window but for the minimap's corner, which is painted with the map.
pub fn over_map(ctx: &Context, app: &App) -> [Painter; 2] {
    let screen = ctx.content_rect();
    let corner = app.minimap.map_or(screen.max, |it| to_point(ctx, it.1.as_dvec2()));
    [screen.with_max_y(corner.y), screen.with_min_y(corner.y).with_max_x(corner.x)]
        .map(|part| ctx.layer_painter(LayerId::background()).with_clip_rect(part))
}

/// Makes the document's world in the background, and gives it to the map.
fn follow_document(ctx: &Context, app: &mut App, must_wait: bool) {
    let (design, old) = (&mut app.design, app.source.clone());
    let (revision, seed) = (design.document.revision, old.world.seed());
    if revision == design.built_revision {
        return;
    }
    ctx.request_repaint_after(polling::POLL);
    if must_wait {
        return;
    }
    if let Some(((built, _), outcome)) = design.builder.take().filter(|it| it.0.1 == seed) {
        design.built_revision = built;
        design.problems = outcome.as_ref().err().cloned().unwrap_or_default();
        if let Ok(world) = outcome {
            app.replace_world(world);
        }
        ctx.request_repaint();
    }
    let design = &mut app.design;
    if revision != design.built_revision && design.builder.is_idle() {
        let text = design.document.text().to_owned();
        let failed = |error: TaskError| Err(vec![error.to_string()]);
        let job = move || catch_panic(|| build(&text, &old)).unwrap_or_else(failed);
        design.builder.want(ctx, (revision, seed), job);
    }
}

/// Also works out whatever a frame would otherwise be the first to ask for.
fn build(text: &str, old: &Source) -> Result<World, Vec<String>> {
    let world = World::load_edited(text)?.with_seed(old.world.seed()).after(&old.world);
    for layer in [world.layer(old.layer.name).ok(), world.layers().first()].into_iter().flatten() {
        world.shares(layer);
    }
    world.graph().is_costly();
    Ok(world)
}
