//! Widgets that both pages of the Search tool use.

use crate::layer::Label;
use crate::viewer::panels::theme::{TEXT, TOOL_WIDTH, color};
use crate::viewer::text::display_name;
use crate::world::World;
use egui::{Atom, Button, IdSalt, ProgressBar, Response, RichText, Ui, vec2};

/// Returns whether Stop was clicked.
pub fn progress(ui: &mut Ui, share_done: f32, text: String) -> bool {
    let row = ui.horizontal(|ui| {
        let bar = ProgressBar::new(share_done).text(RichText::new(text).color(TEXT));
        ui.add(bar.desired_width(TOOL_WIDTH - 62.0).desired_height(24.0).corner_radius(5));
        ui.add_sized([54.0, 24.0], Button::new("Stop")).clicked()
    });
    row.inner
}

/// A button with a biome's colour in the legend, or a ring for a marker.
pub fn chip(ui: &mut Ui, world: &World, legend: &[Label], name: &str, is_chosen: bool) -> Response {
    let mark = IdSalt::new("mark");
    let button = Button::new((Atom::custom(mark, vec2(12.0, 12.0)), display_name(name)));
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
