//! `Designer`, the state of the design panel. It rebuilds the world when the document changes.

use super::field_thumbnails::Thumbnails;
use super::image_drop::Dropped;
use super::image_handles::{self, Frame, Grip};
use super::prompt::{Files, Prompt};
use super::shapes::{Placing, Shown};
use super::share_slider::{self, ShareSlider};
use super::{
    document::Document, inspector_task::Probe, ruler::Ruler, statistics::Statistics, tabs::Tab,
};
use crate::kind::biome_reasons::Climate;
use crate::launch::folder::WorldFolder;
use crate::math::{coords::Region, seed::Seed};
use crate::task::{TaskError, catch_panic};
use crate::viewer::actions::{Command, Switch};
use crate::viewer::{latest_task::LatestTask, messages::Messages, polling, scene::Scene};
use crate::world::{World, warnings::Warning};
use crate::{paint::source::Source, schema::edit::KeyPath, schema::problems::Summary};
use egui::Context;

pub struct Designer {
    pub document: Document,
    pub files: Files,
    pub is_open: bool,
    /// The errors that keep the document from giving a world.
    pub problems: Vec<Summary>,
    pub(super) tab: Tab,
    /// The entry that is unfolded, and whether the panel has yet to scroll to it.
    pub(super) unfolded: KeyPath,
    pub(super) must_scroll: bool,
    /// The revision that the map's world, or `problems`, came from.
    built_revision: u64,
    builder: LatestTask<(u64, Seed), Result<World, Vec<Summary>>>,
    pub(super) warnings: LatestTask<World, Vec<Warning>>,
    pub(super) share_slider: Option<ShareSlider>,
    pub(super) is_adding_biome: bool,
    /// The climate that a new biome will take, and the biome that has it now.
    pub(super) biome_site: LatestTask<(World, Region), Option<(Climate, String)>>,
    pub(super) cursor: Probe,
    pub(super) pin: Option<Probe>,
    pub(super) statistics: Statistics,
    pub(super) ruler: Option<Ruler>,
    pub(super) placing: Placing,
    pub(super) image_grip: Grip,
    /// Images that are still being read, the first to be dropped first.
    pub dropped: Vec<Dropped>,
    /// Whether the user must be told if the next build fails, since a file has caused it.
    pub reports_problems: bool,
    pub(super) thumbnails: Thumbnails,
    /// A layer for the map to show, once the document's world has it.
    pub(super) wanted_layer: Option<String>,
    /// Whether a formula has the keyboard. All that is typed into it is one undo step.
    pub(super) is_typing: bool,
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
            builder: LatestTask::default(),
            warnings: LatestTask::default(),
            share_slider: None,
            is_adding_biome: false,
            biome_site: LatestTask::default(),
            cursor: Probe::default(),
            pin: None,
            statistics: Statistics::default(),
            ruler: None,
            placing: Placing::default(),
            image_grip: None,
            dropped: Vec::new(),
            reports_problems: false,
            thumbnails: Thumbnails::default(),
            wanted_layer: None,
            is_typing: false,
        }
    }

    /// Takes the document of a world that has just been opened.
    pub fn begin(&mut self, document: Document) {
        let old = std::mem::replace(self, Self::new(document));
        (self.files, self.is_open, self.tab) = (old.files, old.is_open, old.tab);
    }

    /// Whether the document has been built: the map shows its world, or `problems` says why not.
    pub fn is_built(&self) -> bool {
        self.built_revision == self.document.revision
            && self.share_slider.as_ref().is_none_or(ShareSlider::is_done)
    }

    /// Closes the topmost thing that Escape closes, and returns whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.files.prompt.take_if(|it| !matches!(it, Prompt::Recover(_))).is_some()
            || self.placing.form.take().is_some()
            || self.ruler.take().is_some()
            || self.pin.take().is_some()
    }

    /// Opens the panel at a part of the file.
    pub fn reveal(&mut self, path: &[String]) {
        self.tab = Tab::holding(self.document.draft.keys, &path[0]);
        (self.is_open, self.unfolded, self.must_scroll) = (true, path.to_vec(), true);
    }

    /// Takes the document of the same file after another program has changed it.
    pub fn reload(&mut self, mut document: Document) {
        document.continue_from(&mut self.document);
        let (unfolded, pin) = (self.unfolded.clone(), self.pin.take());
        self.begin(document);
        (self.unfolded, self.pin) = (unfolded, pin.map(|it| Probe::at(it.block)));
    }

    pub(super) fn is_showing(&self, scene: &Scene) -> bool {
        self.is_open && scene.is_on(Switch::Panels)
    }

    pub(super) fn shown_shapes(&self, scene: &Scene) -> Shown {
        let shapes = scene.source.world.entry().shapes?;
        let entries = self.document.draft.tree.get(shapes.key).items().iter();
        (self.is_showing(scene) && self.tab == Tab::Table(shapes.key))
            .then(|| (shapes, entries.map(shapes.outline).collect()))
    }

    pub(super) fn shown_images(&self, scene: &Scene) -> Vec<Frame> {
        let is_shown = self.is_showing(scene) && self.tab == Tab::Table("images");
        if is_shown { image_handles::frames(&self.document, scene) } else { Vec::new() }
    }

    /// Builds the world again from the same text, since a file that it names has changed.
    pub fn rebuild(&mut self) {
        self.document.revision += 1;
        self.reports_problems = true;
    }

    /// Whether an undo or a redo is meant for the world file, and not for brush strokes.
    pub fn takes(&self, command: Command) -> bool {
        let Self { document, is_open, .. } = self;
        *is_open || if command == Command::Redo { document.can_redo() } else { document.can_undo() }
    }

    /// Performs any command but the two that save, which also change the scene and the library.
    pub fn perform(&mut self, command: Command, out: &mut Messages) {
        match command {
            Command::Panel => self.is_open = !self.is_open,
            Command::Statistics => {
                self.is_open = !self.is_open || self.tab != Tab::Statistics;
                self.tab = Tab::Statistics;
            }
            Command::Ruler if self.ruler.take().is_some() => {}
            Command::Ruler => {
                self.ruler = Some(Ruler::default());
                out.notify("Click points on the map to measure. Esc puts the ruler away.");
            }
            Command::Undo if !self.document.undo() => out.notify("There is nothing to undo."),
            Command::Redo if !self.document.redo() => out.notify("There is nothing to redo."),
            Command::Undo | Command::Redo | Command::Save | Command::SaveAs => {}
        }
    }

    /// Closes the undo step unless a drag goes on, and returns the document's world once it is new.
    pub fn end_frame(&mut self, ctx: &Context, shown: &Source, is_behind: bool) -> Option<World> {
        let is_held = ctx.input(|input| input.pointer.any_down());
        share_slider::follow(ctx, &mut self.share_slider, &mut self.document);
        let is_typing = std::mem::take(&mut self.is_typing);
        if !is_held && !is_typing && self.share_slider.as_ref().is_none_or(ShareSlider::is_done) {
            self.document.end_step();
        }
        let (revision, seed) = (self.document.revision, shown.world.seed());
        if revision == self.built_revision {
            return None;
        }
        ctx.request_repaint_after(polling::POLL);
        // A map that got a new world on every frame of a drag would never finish one.
        if is_held && is_behind {
            return None;
        }
        let mut world = None;
        if let Some(((built, _), outcome)) = self.builder.take().filter(|it| it.0.1 == seed) {
            self.built_revision = built;
            self.problems = outcome.as_ref().err().cloned().unwrap_or_default();
            world = outcome.ok();
            ctx.request_repaint();
        }
        if revision != self.built_revision && self.builder.is_idle() {
            let (text, old) = (self.document.text().to_owned(), shown.clone());
            let folder = self.document.folder.clone();
            let failed = |error: TaskError| Err(vec![error.to_string().into()]);
            let job = move || catch_panic(|| build(&text, &folder, &old)).unwrap_or_else(failed);
            self.builder.request(ctx, (revision, seed), job);
        }
        world
    }
}

/// Builds a world, and fills its lazy caches so that no frame has to.
fn build(text: &str, folder: &WorldFolder, old: &Source) -> Result<World, Vec<Summary>> {
    let world = World::load_edited(text, folder)?.with_seed(old.world.seed()).after(&old.world);
    for layer in [world.layer(old.layer.name).ok(), world.layers().first()].into_iter().flatten() {
        world.shares(layer);
    }
    Ok(world)
}
