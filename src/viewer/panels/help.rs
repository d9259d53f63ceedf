//! The list of keys.

use super::theme::card;
use crate::viewer::actions::{Action, BINDINGS, Switch};
use crate::viewer::app::App;
use egui::{Align2, Context, RichText, Ui};

const MOTIONS: [(&str, &str); 5] = [
    ("Drag", "Pan"),
    ("Click", "Why a block is what it is"),
    ("Wheel, double click", "Zoom about the cursor"),
    ("W A S D, arrows", "Fly, or walk the explorer"),
    ("Shift", "Faster"),
];

pub fn show(ctx: &Context, app: &mut App) {
    let offered: Vec<_> = BINDINGS.iter().filter(|it| app.offers(it.action)).collect();
    let rows = |switches: bool| {
        let bindings =
            offered.iter().filter(move |it| matches!(it.action, Action::Toggle(_)) == switches);
        bindings.map(|binding| (binding.shortcut, binding.label))
    };
    card(ctx, "help", Align2::CENTER_CENTER, 0.0, |ui| {
        let height = (ctx.content_rect().height() - 90.0).max(0.0);
        ui.set_max_height(height + 40.0);
        egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                column(ui, "Move and do", MOTIONS.into_iter().chain(rows(false)));
                ui.add_space(24.0);
                column(ui, "Show or hide", rows(true));
            });
        });
        if ui.button("Close").clicked() {
            app.perform(ctx, Action::Toggle(Switch::Help));
        }
    });
}

fn column(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (&'static str, &'static str)>) {
    ui.vertical(|ui| {
        ui.heading(title);
        egui::Grid::new(title).min_row_height(18.0).spacing([18.0, 3.0]).show(ui, |ui| {
            for (shortcut, label) in rows {
                ui.label(RichText::new(shortcut).weak());
                ui.label(label);
                ui.end_row();
            }
        });
    });
}
