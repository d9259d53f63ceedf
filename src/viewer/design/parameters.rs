//! The sliders of a world's parameters, at the top of the design panel.

use super::form_row::{cell, row};
use super::{inputs::slide, limits::three_digits};
use crate::formula::keys::{LARGEST_PARAMETER, ParameterKeys};
use crate::schema::edit::Edit;
use crate::schema::node::{Node, Value};
use crate::schema::typed::Table;
use crate::viewer::text::display_name;
use egui::{DragValue, ScrollArea, Slider, SliderClamping, Ui};

const NUMBER_WIDTH: f32 = 62.0;
/// More sliders than fit this height scroll.
const MAX_HEIGHT: f32 = 148.0;

/// `room` is the panel's height, of which they take at most a quarter.
pub fn show(ui: &mut Ui, tree: &Node, room: f32) -> Vec<Edit> {
    let (parameters, mut edits) = (tree.get("parameters").entries(), Vec::new());
    if parameters.is_empty() {
        return edits;
    }
    let scroll =
        ScrollArea::vertical().id_salt("parameters").max_height(MAX_HEIGHT.min(room / 4.0));
    scroll.min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        for (name, node) in parameters {
            let keys = ParameterKeys::read(node);
            let about = if keys.about.is_empty() {
                format!("parameters.{name}")
            } else {
                keys.about.clone()
            };
            let tip = |ui: &mut Ui| drop(ui.label(about));
            let moved = ui.push_id(name, |ui| {
                row(ui, &display_name(name), tip, None, |ui| input(ui, &keys)).0
            });
            let path = ["parameters", name, "value"].map(str::to_owned).to_vec();
            edits.extend(moved.inner.map(|value| Edit::Set(path, Value::number(value))));
        }
    });
    edits
}

fn input(ui: &mut Ui, keys: &ParameterKeys) -> Option<f64> {
    let [min, max] =
        [keys.min.unwrap_or(-LARGEST_PARAMETER), keys.max.unwrap_or(LARGEST_PARAMETER)];
    let ([low, high], mut slid, mut typed) = (slider_range(ui, keys), keys.value, keys.value);
    ui.spacing_mut().slider_width = ui.available_width() - NUMBER_WIDTH - 4.0;
    let slider = Slider::new(&mut slid, low..=high).clamping(SliderClamping::Edits);
    let is_slid = slide(ui, slider.logarithmic(low > 0.0 && high / low >= 50.0));
    let number = DragValue::new(&mut typed).speed((high - low) / 200.0).update_while_editing(false);
    let number = number.custom_formatter(|number, _| number.to_string());
    let is_typed =
        cell(ui, NUMBER_WIDTH, |ui| ui.add_sized([NUMBER_WIDTH, 22.0], number)).changed();
    // Three digits of the way along, so that a narrow range far from zero has steps too.
    let slid = is_slid.then(|| {
        if high - low < low.abs() { low + three_digits(slid - low) } else { three_digits(slid) }
    });
    slid.or(is_typed.then_some(typed)).filter(|it| it.is_finite()).map(|it| it.max(min).min(max))
}

/// An end that the file leaves open lies well past the value, and stays put while that is in range.
fn slider_range(ui: &Ui, keys: &ParameterKeys) -> [f64; 2] {
    let (id, size) = (ui.make_persistent_id("reach"), keys.value.abs());
    let kept = ui
        .data(|data| data.get_temp::<[f64; 2]>(id))
        .filter(|it| (it[0]..=it[1]).contains(&keys.value));
    let reach = if size <= 1.0 { 1.0 } else { three_digits(2.0 * size) };
    let open = kept.unwrap_or([if keys.value < 0.0 { -reach } else { 0.0 }, reach]);
    ui.data_mut(|data| data.insert_temp(id, open));
    [keys.min.unwrap_or(open[0]), keys.max.unwrap_or(open[1])]
}
