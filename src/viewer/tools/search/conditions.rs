//! The editor for the conditions of a seed search.

use super::widgets::chip;
use crate::layer::Label;
use crate::search::condition::{Condition, Wish};
use crate::search::seeds::MAX_CONDITIONS;
use crate::viewer::{panels::theme::TOOL_WIDTH, text::display_name};
use crate::world::World;
use crate::world::find::{effort::FARTHEST, target::names};
use egui::{Button, ComboBox, DragValue, RichText, Ui};

const WISHES: [Wish; 3] = [Wish::Near, Wish::Without, Wish::Share([25.0, 100.0])];
const WISH_WIDTH: f32 = 84.0;
const RADIUS_WIDTH: f32 = 84.0;
const REMOVE_WIDTH: f32 = 26.0;
const GAP: f32 = 4.0;

/// Drops conditions that name something this world lacks, and leaves at least one.
pub fn fit(conditions: &mut Vec<Condition>, world: &World) {
    let known = names(world);
    conditions.retain(|it| known.contains(&&*it.name));
    if conditions.is_empty() {
        conditions.push(another(conditions, world));
    }
}

fn another(conditions: &[Condition], world: &World) -> Condition {
    let unused =
        world.biomes().iter().rev().find(|it| conditions.iter().all(|used| used.name != it.name));
    let usual = ((world.catalog().feature_blocks / 1e4).round() as u64 * 1000).max(500);
    Condition {
        wish: Wish::Near,
        name: unused.unwrap_or(&world.biomes()[0]).name.clone(),
        radius: conditions.last().map_or(usual, |last| last.radius),
    }
}

pub fn edit(ui: &mut Ui, world: &World, legend: &[Label], conditions: &mut Vec<Condition>) {
    ui.spacing_mut().item_spacing.x = GAP;
    let (can_remove, mut index) = (conditions.len() > 1, 0);
    conditions.retain_mut(|condition| {
        index += 1;
        !ui.push_id(index, |ui| row(ui, world, legend, condition, can_remove)).inner
    });
    if ui.add_enabled(conditions.len() < MAX_CONDITIONS, Button::new("+ Add a condition")).clicked()
    {
        conditions.push(another(conditions, world));
    }
}

/// Returns whether it is to be removed.
fn row(
    ui: &mut Ui,
    world: &World,
    legend: &[Label],
    condition: &mut Condition,
    can_remove: bool,
) -> bool {
    let Condition { wish, name, radius } = condition;
    let line = ui.horizontal(|ui| {
        let wishes = ComboBox::from_id_salt("wish").width(WISH_WIDTH);
        wishes.selected_text(title(*wish)).show_ui(ui, |ui| {
            for other in WISHES {
                let is_chosen = title(other) == title(*wish);
                if ui.selectable_label(is_chosen, title(other)).clicked() && !is_chosen {
                    *wish = other;
                }
            }
        });
        let width = TOOL_WIDTH - WISH_WIDTH - RADIUS_WIDTH - REMOVE_WIDTH - 3.0 * GAP;
        ui.allocate_ui(egui::vec2(width, 24.0), |ui| {
            let menu = ComboBox::from_id_salt("name").width(width).height(340.0).truncate();
            menu.selected_text(display_name(name)).show_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.set_min_width(170.0);
                for other in names(world) {
                    if chip(ui, world, legend, other, other == name).clicked() {
                        other.clone_into(name);
                    }
                }
            });
        });
        let speed = (*radius as f64 / 100.0).max(1.0);
        let distance = DragValue::new(radius).range(0..=FARTHEST).speed(speed).suffix(" m");
        ui.add_sized([RADIUS_WIDTH, 24.0], distance).on_hover_text("From the origin, in blocks");
        ui.add_enabled(can_remove, Button::new("×")).on_hover_text("Remove").clicked()
    });
    if let Wish::Share([min, max]) = wish {
        ui.horizontal(|ui| {
            ui.add_space(WISH_WIDTH + GAP);
            ui.add(DragValue::new(min).range(0.0..=*max).max_decimals(2).suffix("%"));
            ui.label(RichText::new("to").weak());
            ui.add(DragValue::new(max).range(*min..=100.0).max_decimals(2).suffix("%"));
            ui.label(RichText::new("of the area").weak());
        });
    }
    line.inner
}

fn title(wish: Wish) -> &'static str {
    match wish {
        Wish::Near => "Near",
        Wish::Without => "Without",
        Wish::Share(_) => "Share",
    }
}
