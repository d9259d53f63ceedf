//! The layout of one row of the form.

use egui::{Align, Button, Label, Layout, RichText, Ui, vec2};

const LABEL_WIDTH: f32 = 122.0;
const CROSS_WIDTH: f32 = 20.0;

/// A label with a tooltip, a control, and perhaps a cross. Returns whether that was clicked.
pub fn row<R>(
    ui: &mut Ui,
    label: &str,
    tip: impl FnOnce(&mut Ui),
    cross: Option<&str>,
    control: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    let width = ui.available_width();
    let whole = ui.horizontal(|ui| {
        let text =
            Label::new(RichText::new(label).size(13.0)).truncate().show_tooltip_when_elided(false);
        cell(ui, LABEL_WIDTH, |ui| ui.add(text)).on_hover_ui(tip);
        let result = cell(ui, width - LABEL_WIDTH - CROSS_WIDTH - 8.0, control);
        let button = Button::new(RichText::new("×").weak()).frame(false).min_size(vec2(14.0, 20.0));
        (result, cross.is_some_and(|tip| ui.add(button).on_hover_text(tip).clicked()))
    });
    whole.inner
}

/// Exactly this wide, whatever it holds.
pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (area, _) = ui.allocate_exact_size(vec2(width, 24.0), egui::Sense::hover());
    let builder =
        egui::UiBuilder::new().max_rect(area).layout(Layout::left_to_right(Align::Center));
    contents(&mut ui.new_child(builder))
}
