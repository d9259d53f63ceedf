//! The help card, which lists the keys.

use super::theme::{card, scrolling};
use crate::viewer::actions::{Action, BINDINGS, Switch};
use crate::viewer::{messages::Messages, scene::Scene};
use egui::{Align2, Context, RichText, Ui};

const MOTIONS: [(&str, &str); 6] = [
    ("Drag", "Pan"),
    ("Right drag, Ctrl+drag", "Turn and tilt"),
    ("Click", "Why a block is what it is"),
    ("Wheel, double click", "Zoom about the cursor"),
    ("W A S D, arrows", "Fly, or walk the explorer"),
    ("Shift", "Faster"),
];

/// Under this width the lists stand one above the other.
const SIDE_BY_SIDE: f32 = 1080.0;

#[derive(Clone, Copy, PartialEq)]
enum List {
    Look,
    Do,
    Show,
}

impl List {
    fn holding(action: Action) -> Self {
        match action {
            Action::ZoomIn | Action::ZoomOut | Action::GoTo | Action::GoHome => Self::Look,
            Action::NextLayer | Action::NextStyle | Action::NextHighlight => Self::Look,
            Action::ToggleExplorer | Action::Cancel => Self::Look,
            Action::Stance(_) | Action::FaceNorth => Self::Look,
            Action::Toggle(_) => Self::Show,
            _ => Self::Do,
        }
    }
}

pub fn show(ctx: &Context, scene: &Scene, out: &mut Messages) {
    let screen = ctx.content_rect();
    card(ctx, "help", Align2::CENTER_CENTER, 0.0, |ui| {
        scrolling(screen.height() - 90.0).show(ui, |ui| {
            if screen.width() >= SIDE_BY_SIDE {
                ui.horizontal_top(|ui| lists(ui, scene))
            } else {
                ui.vertical(|ui| lists(ui, scene))
            }
        });
        if ui.button("Close").clicked() {
            out.perform(Action::Toggle(Switch::Help));
        }
    });
}

fn lists(ui: &mut Ui, scene: &Scene) {
    let rows = |list: List| {
        let offered = BINDINGS.iter().filter(|it| scene.offers(it.action));
        offered.filter(move |it| List::holding(it.action) == list).map(|it| (it.shortcut, it.label))
    };
    column(ui, "Look around", MOTIONS.into_iter().chain(rows(List::Look)));
    ui.add_space(16.0);
    column(ui, "Do", rows(List::Do));
    ui.add_space(16.0);
    column(ui, "Show or hide", rows(List::Show));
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
