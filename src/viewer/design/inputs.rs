//! The form's input widget for each type of value.

use super::form_row::cell;
use super::limits::{allowed, range_of, three_digits};
use crate::formula::keys::LARGEST_PARAMETER;
use crate::schema::check::parse_color;
use crate::schema::node::{Node, Value};
use crate::schema::{Field, Step, Type};
use crate::viewer::{panels::theme::swatch, text::display_name};
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{
    ComboBox, DragValue, Event, Id, Key, RichText, ScrollArea, Slider, SliderClamping, TextEdit, Ui,
};

const NUMBER_WIDTH: f32 = 62.0;
const UNIT_WIDTH: f32 = 44.0;
/// A float holds every whole number up to here.
const EXACT: i64 = 1 << 53;

/// What the user did to a control.
pub enum Input {
    /// Typed or picked a value.
    Value(Value),
    /// Dragged a slider or a number here.
    Dragged(f64),
    /// Changed one number of a short list.
    Part(usize, Box<Input>),
}

/// Shows a key's control. `names` holds what a name may refer to.
pub fn input(ui: &mut Ui, field: &Field, node: &Node, names: &Node) -> Option<Input> {
    ui.spacing_mut().button_padding.x = 4.0;
    let width = ui.available_width();
    match field.ty {
        Type::Integer(_, max) if max > EXACT => {
            with_unit(ui, field, |ui| boxed(ui, field, node, width - UNIT_WIDTH - 4.0))
        }
        // A parameter has its slider at the top of the panel.
        Type::Decimal(_, LARGEST_PARAMETER) => boxed(ui, field, node, 2.0 * NUMBER_WIDTH),
        // An id is not a quantity, so it has no slider.
        Type::Integer(..) if field.key == "id" => boxed(ui, field, node, NUMBER_WIDTH),
        Type::Integer(..) | Type::Decimal(..) => with_unit(ui, field, |ui| {
            let slid = slider(ui, field, node, width - NUMBER_WIDTH - UNIT_WIDTH - 8.0);
            boxed(ui, field, node, NUMBER_WIDTH).or(slid)
        }),
        Type::Size(..) | Type::Tuple(..) => with_unit(ui, field, |ui| parts(ui, field, node)),
        Type::Choice(choices) => choice(ui, node, choices, names).map(Input::Value),
        Type::Text if !field.names.is_empty() => {
            choice(ui, node, &names.names(), names).map(Input::Value)
        }
        Type::Boolean => {
            let mut is_on = node.is_true();
            ui.checkbox(&mut is_on, "").changed().then_some(Input::Value(Value::Boolean(is_on)))
        }
        Type::Color => {
            let mut color = color_of(node)?;
            let is_picked = ui.color_edit_button_srgb(&mut color).changed();
            let typed = text(ui, node.text()?, 80.0).filter(|it| parse_color(it).is_some());
            typed.map(Value::Text).or(is_picked.then(|| Value::color(color))).map(Input::Value)
        }
        _ => text(ui, node.text().unwrap_or_default(), width).map(Value::Text).map(Input::Value),
    }
}

fn with_unit<R>(ui: &mut Ui, field: &Field, control: impl FnOnce(&mut Ui) -> R) -> R {
    let (result, unit) = (control(ui), field.unit.replace("per ", "/"));
    ui.add(egui::Label::new(RichText::new(unit).weak().size(11.0)).extend());
    result
}

fn slider(ui: &mut Ui, field: &Field, node: &Node, width: f32) -> Option<Input> {
    let ([min, max], mut number) = (range_of(field.ty), node.decimal());
    // Wide ranges get a logarithmic slider. An angle's range stays linear.
    let is_wide = if min > 0.0 { max / min >= 50.0 } else { max >= 1000.0 };
    ui.spacing_mut().slider_width = width;
    let slider = Slider::new(&mut number, min..=max)
        .clamping(SliderClamping::Edits)
        .logarithmic(is_wide || field.step == Step::Doubling)
        .smallest_positive(if min > 0.0 {
            min
        } else if max > 1000.0 {
            1.0
        } else {
            0.1
        });
    let is_moved = slide(ui, slider);
    is_moved.then(|| Input::Dragged(allowed(field, three_digits(number))))
}

/// Returns whether it moved. Motion after the button's release, in one slow frame, is ignored.
pub fn slide(ui: &mut Ui, slider: Slider) -> bool {
    let has_left = ui.input(|input| {
        let is_release =
            |event: &Event| matches!(event, Event::PointerButton { pressed: false, .. });
        let mut later = input.events.iter().skip_while(|event| !is_release(event));
        later.any(|event| matches!(event, Event::PointerMoved(_)))
    });
    ui.add(slider.trailing_fill(true).show_value(false)).changed() && !has_left
}

/// A number to type or to drag.
fn boxed(ui: &mut Ui, field: &Field, node: &Node, width: f32) -> Option<Input> {
    if let Type::Integer(min, max) = field.ty
        && max > EXACT
    {
        let typed = text(ui, &describe(node), width)?.trim().parse::<i64>().ok()?;
        return Some(Input::Value(Value::Integer(typed.clamp(min, max))));
    }
    let ([min, max], mut number) = (range_of(field.ty), node.decimal());
    let speed = (number.abs() / 100.0).max((max - min).min(10.0) / 200.0);
    let drag = DragValue::new(&mut number)
        .speed(speed)
        .update_while_editing(false)
        .custom_formatter(|number, _| number.to_string());
    let response = cell(ui, width, |ui| ui.add_sized([width, 22.0], drag));
    let number = (response.changed() && number.is_finite()).then(|| allowed(field, number))?;
    Some(if response.dragged() {
        Input::Dragged(number)
    } else {
        Input::Value(Value::number(number))
    })
}

fn parts(ui: &mut Ui, field: &Field, node: &Node) -> Option<Input> {
    let (part, count) = (Field { ty: field.ty.inner("")?, ..*field }, node.items().len());
    let width = (ui.available_width() - UNIT_WIDTH) / count as f32 - 4.0;
    let mut changed = None;
    for (index, item) in node.items().iter().enumerate() {
        if let Some(new) = ui.push_id(index, |ui| boxed(ui, &part, item, width)).inner {
            changed = Some(Input::Part(index, new.into()));
        }
    }
    changed
}

fn choice(ui: &mut Ui, node: &Node, choices: &[&str], names: &Node) -> Option<Value> {
    let (chosen, mut picked) = (node.text().unwrap_or_default(), None);
    let list = ComboBox::from_id_salt("choice").width(ui.available_width() - UNIT_WIDTH - 4.0);
    list.height(320.0).truncate().selected_text(display_name(chosen)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for name in choices {
            if option(ui, name, names, *name == chosen) {
                picked = Some(Value::Text((*name).to_owned()));
            }
        }
    });
    picked
}

/// A name in a menu, with its colour if it has one. Returns whether it was clicked.
pub fn option(ui: &mut Ui, name: &str, names: &Node, is_chosen: bool) -> bool {
    let line = ui.horizontal(|ui| {
        color_of(names.named(name)).inspect(|color| swatch(ui, *color));
        ui.selectable_label(is_chosen, display_name(name)).clicked()
    });
    line.inner
}

pub fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(RichText::new(title).size(13.0), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ScrollArea::vertical().max_height(320.0).show(ui, contents);
    });
}

/// A field that gives its new text once the user leaves it. It opens with all of it selected.
pub fn text(ui: &mut Ui, present: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id("text");
    let earlier = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut typed = earlier.clone().unwrap_or_else(|| present.to_owned());
    let edit = TextEdit::singleline(&mut typed).id(id).margin(egui::vec2(6.0, 3.0));
    let state = edit.desired_width(width - 12.0).show(ui).state;
    if !ui.memory(|memory| memory.has_focus(id)) {
        return Some(typed)
            .filter(|it| it != present && !ui.input(|it| it.key_pressed(Key::Escape)));
    }
    if earlier.is_none() {
        select_all(ui, id, state, &typed);
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    None
}

pub fn select_all(ui: &Ui, id: Id, mut state: TextEditState, text: &str) {
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    state.cursor.set_char_range(Some(all));
    state.store(ui.ctx(), id);
}

/// A colour, or that of a table which has one.
pub fn color_of(node: &Node) -> Option<[u8; 3]> {
    let [.., red, green, blue] =
        parse_color(node.text().or(node.named("color").text())?)?.to_be_bytes();
    Some([red, green, blue])
}

pub fn describe(node: &Node) -> String {
    match &node.value {
        Value::Integer(number) => number.to_string(),
        Value::Decimal(number) => number.to_string(),
        Value::Text(text) => display_name(text),
        Value::List(items) => Vec::from_iter(items.iter().map(describe)).join(", "),
        Value::Table(entries) => {
            let entry =
                |(key, node): &(String, Node)| format!("{} {}", display_name(key), describe(node));
            Vec::from_iter(entries.iter().map(entry)).join(", ")
        }
        Value::Boolean(is_on) => is_on.to_string(),
        Value::Missing | Value::Date => String::new(),
    }
}
