//! The Export tool, which exports a rectangle of the map.

mod choices;
mod form;
mod job;
mod selection;

use crate::export::content::Content;
use crate::export::engine_settings;
use crate::export::estimate::bytes_text;
use crate::export::plan::Plan;
use crate::viewer::panels::theme::{ACCENT, WARNING};
use crate::viewer::{
    design::document::Document, file_picker::FilePicker, library::edits::UndoableEdits,
};
use crate::viewer::{messages::Messages, scene::Scene, text::length};
use crate::{perspective::projection::Projection, sampler::hardware::Hardware};
use egui::{Button, Context, Label, ProgressBar, RichText, Ui};

#[derive(Default)]
pub struct Export {
    choices: choices::Choices,
    pointer: selection::Pointer,
    picker: FilePicker,
    running: Option<job::Running>,
    /// How the last export ended.
    outcome: Option<Result<job::Report, String>>,
}

impl Export {
    /// Gives up a rectangle that is being drawn, and returns whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.pointer.dismiss()
    }

    /// Polls the running export, and handles the pointer if the panel is open. Returns whether a
    /// drag of the rectangle has captured the pointer.
    pub fn begin_frame(
        &mut self,
        ctx: &Context,
        view: &Projection,
        is_shown: bool,
        out: &mut Messages,
    ) -> bool {
        if let Some(outcome) = self.running.as_mut().and_then(|running| running.poll(ctx)) {
            (self.running, self.outcome) = (None, Some(outcome.clone()));
            if !is_shown {
                let in_full = |it: job::Report| [vec![it.text], it.warnings].concat().join(" ");
                out.notify(outcome.map_or_else(|why| why, in_full));
            }
        }
        if !is_shown {
            self.pointer = selection::Pointer::default();
            return false;
        }
        let before = self.choices.clone();
        let is_captured =
            selection::follow_pointer(ctx, &mut self.pointer, &mut self.choices, view);
        self.outcome.take_if(|_| self.choices != before);
        is_captured
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene,
        document: &Document,
        edits: &UndoableEdits,
        hardware: &Hardware,
        out: &mut Messages,
    ) {
        let before = self.choices.clone();
        form::show(ui, &mut self.choices, &mut self.pointer, &mut self.picker, scene);
        if self.choices != before {
            self.outcome = None;
            ui.ctx().request_repaint();
        }
        ui.separator();
        let plan = self.choices.plan(scene);
        let valid = plan.as_ref().and_then(|plan| plan.as_ref().ok());
        selection::draw(ui.ctx(), &self.pointer, &self.choices, scene, valid);
        match &plan {
            None => drop(ui.label(RichText::new("Drag a rectangle on the map.").weak())),
            Some(Err(why)) => warn(ui, why),
            Some(Ok(plan)) => summary(ui, plan, !edits.current.is_empty()),
        }
        if let Some(running) = &self.running {
            ui.horizontal(|ui| {
                let (share, text) = running.progress();
                ui.add(ProgressBar::new(share).text(text).desired_width(270.0).corner_radius(5));
                if ui.button("Cancel").clicked() {
                    running.cancel();
                }
            });
        } else {
            let plan = plan.and_then(Result::ok);
            let (clicked_copy, clicked_start) = buttons(ui, plan.as_ref(), !edits.is_loading);
            if let Some(plan) = plan.as_ref().filter(|_| clicked_copy) {
                ui.ctx().copy_text(choices::command(
                    plan,
                    scene,
                    document,
                    edits.differs_from_file(),
                ));
                out.notify(match document.is_edited() {
                    true => "Copied the command. Save the world first, since it reads the file.",
                    false => "Copied the command.",
                });
            }
            if let Some(plan) = plan.filter(|_| clicked_start) {
                let running = job::Running::start(plan, &scene.world_args, document, hardware);
                (self.running, self.outcome) = (Some(running), None);
                ui.ctx().request_repaint();
            }
        }
        match &self.outcome {
            Some(Ok(report)) => {
                ui.add(Label::new(&report.text).wrap());
                report.warnings.iter().for_each(|warning| warn(ui, warning));
            }
            Some(Err(why)) => warn(ui, why),
            None => {}
        }
    }
}

fn warn(ui: &mut Ui, why: &str) {
    let mut letters = why.chars();
    let sentence: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    ui.add(Label::new(RichText::new(sentence).color(WARNING)).wrap());
}

fn summary(ui: &mut Ui, plan: &Plan, has_edits: bool) {
    let (area, [columns, rows]) = (plan.grid.area, plan.grid.count());
    let files = match plan.files() {
        1 => "1 file".into(),
        files => format!("{files} files"),
    };
    ui.label(RichText::new(format!("{files}, about {}", bytes_text(plan.bytes()))).strong());
    // Where tiles share their edges, N samples span only N - 1 steps.
    let metres = |samples: u32| {
        f64::from(samples - (plan.grid.side - plan.grid.step)) * f64::from(area.level).exp2()
    };
    let [across, down] = [area.width, area.height].map(|samples| length(metres(samples)));
    let unit = if plan.content.is_of_blocks() { "blocks" } else { "samples" };
    let mut lines = vec![format!("{} × {} {unit}, or {across} × {down}", area.width, area.height)];
    if [area.width, area.height].map(u64::from) != plan.request.size {
        lines.push("Grown to a legal size, as the yellow lines show".into());
    }
    if let Content::WebMap(_) = plan.content {
        lines.push(format!("Zooms 0 to {}", plan.grids().len() - 1));
    } else if plan.grid.tiles() > 1 {
        let edges = if plan.grid.side > plan.grid.step { " that share their edges" } else { "" };
        lines.push(format!("{columns} × {rows} tiles of {}{edges}", plan.grid.side));
    }
    if has_edits {
        lines.push("With this world's edits".into());
    }
    if let Some(span) = plan.span().filter(|_| plan.lead().content.is_heightmap()) {
        let step = 100.0 * span.step();
        lines.push(format!(
            "Heights from {:.0} to {:.0} m, in steps of {step:.1} cm",
            span.low, span.high
        ));
    }
    ui.add(Label::new(RichText::new(lines.join("\n")).weak()).wrap());
    engine_settings::warnings(plan, plan.span()).iter().for_each(|warning| warn(ui, warning));
}

/// Returns whether "Copy the command" was clicked, and whether the button that starts the export was.
fn buttons(ui: &mut Ui, plan: Option<&Plan>, has_edits_loaded: bool) -> (bool, bool) {
    let replaces = plan.is_some_and(|plan| {
        let first = plan.parts().take(1).flat_map(|part| part.paths);
        first.chain([plan.sidecar_path()]).any(|path| path.exists())
    });
    let row = ui.horizontal(|ui| {
        let start =
            Button::new(if replaces { "Replace files" } else { "Write files" }).fill(ACCENT);
        let start = ui.add_enabled(plan.is_some() && has_edits_loaded, start);
        let copy = ui.add_enabled(plan.is_some(), Button::new("Copy the command"));
        let copy = copy.on_hover_text("The same export, for a terminal or a build script");
        (copy.clicked(), start.clicked())
    });
    row.inner
}
