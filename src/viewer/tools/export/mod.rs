//! Exports a rectangle of the map.

mod choices;
mod form;
mod running;
mod selection;

pub use selection::follow_pointer;

use crate::export::content::Content;
use crate::export::estimate::bytes_text;
use crate::export::importers;
use crate::export::plan::Plan;
use crate::viewer::app::App;
use crate::viewer::browser::Browser;
use crate::viewer::design::ruler::length;
use crate::viewer::panels::theme::{ACCENT, WARNING};
use egui::{Button, Context, Label, ProgressBar, RichText, Ui};

#[derive(Default)]
pub struct Export {
    choices: choices::Choices,
    pointer: selection::Pointer,
    browser: Browser,
    running: Option<running::Running>,
    /// How the last export ended.
    outcome: Option<Result<running::Report, String>>,
}

impl Export {
    /// Gives up a rectangle that is being drawn, and says whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.pointer.dismiss()
    }
}

/// An export goes on while its panel is closed.
pub fn follow_job(ctx: &Context, app: &mut App) {
    let export = &mut app.tools.export;
    let Some(outcome) = export.running.as_mut().and_then(|running| running.poll(ctx)) else {
        return;
    };
    (export.running, export.outcome) = (None, Some(outcome.clone()));
    if !super::is_showing(app, super::Tool::Export) {
        let in_full = |it: running::Report| [vec![it.text], it.warnings].concat().join(" ");
        app.fields.tell(outcome.map_or_else(|why| why, in_full));
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    let before = app.tools.export.choices.clone();
    form::show(ui, app);
    if app.tools.export.choices != before {
        app.tools.export.outcome = None;
        ui.ctx().request_repaint();
    }
    ui.separator();
    let plan = app.tools.export.choices.plan(app);
    selection::draw(ui.ctx(), app, plan.as_ref().and_then(|plan| plan.as_ref().ok()));
    match &plan {
        None => drop(ui.label(RichText::new("Drag a rectangle on the map.").weak())),
        Some(Err(why)) => warn(ui, why),
        Some(Ok(plan)) => summary(ui, plan, !app.library.ledger.edits.is_empty()),
    }
    if let Some(running) = &app.tools.export.running {
        ui.horizontal(|ui| {
            let (share, text) = running.progress();
            ui.add(ProgressBar::new(share).text(text).desired_width(270.0).corner_radius(5));
            if ui.button("Cancel").clicked() {
                running.cancel();
            }
        });
    } else {
        buttons(ui, app, plan.and_then(Result::ok));
    }
    match &app.tools.export.outcome {
        Some(Ok(report)) => {
            ui.add(Label::new(&report.text).wrap());
            report.warnings.iter().for_each(|warning| warn(ui, warning));
        }
        Some(Err(why)) => warn(ui, why),
        None => {}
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
    // Heights that share their edges are the corners of squares.
    let metres = |samples: u32| {
        f64::from(samples - (plan.grid.side - plan.grid.step)) * f64::from(area.level).exp2()
    };
    let [across, down] = [area.width, area.height].map(|samples| length(metres(samples)));
    let unit = if plan.content.needs_chunks() { "blocks" } else { "samples" };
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
    if plan.content.needs_chunks() && has_edits {
        lines.push("With this world's edits".into());
    }
    if let Some(span) = plan.span().filter(|_| plan.content.is_heightmap()) {
        let step = 100.0 * span.step();
        lines.push(format!(
            "Heights from {:.0} to {:.0} m, in steps of {step:.1} cm",
            span.low, span.high
        ));
    }
    ui.add(Label::new(RichText::new(lines.join("\n")).weak()).wrap());
    importers::warnings(plan, plan.span()).iter().for_each(|warning| warn(ui, warning));
}

fn buttons(ui: &mut Ui, app: &mut App, plan: Option<Plan>) {
    ui.horizontal(|ui| {
        let replaces = plan.as_ref().is_some_and(|plan| {
            let first = plan.parts().take(1).flat_map(|part| part.paths);
            first.chain([plan.sidecar_path()]).any(|path| path.exists())
        });
        let start =
            Button::new(if replaces { "Replace files" } else { "Write files" }).fill(ACCENT);
        let start = ui.add_enabled(plan.is_some() && !app.library.ledger.is_loading, start);
        let copy = ui.add_enabled(plan.is_some(), Button::new("Copy the command"));
        let Some(plan) = plan else { return };
        if copy.on_hover_text("The same export, for a terminal or a build script").clicked() {
            ui.ctx().copy_text(choices::command(app, &plan));
            app.fields.tell(match app.design.document.is_edited() {
                true => "Copied the command. Save the world first, since it reads the file.",
                false => "Copied the command.",
            });
        }
        if start.clicked() {
            let running = running::Running::start(app, plan);
            (app.tools.export.running, app.tools.export.outcome) = (Some(running), None);
            ui.ctx().request_repaint();
        }
    });
}
