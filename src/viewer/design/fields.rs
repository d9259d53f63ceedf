//! The form's rows for formulas: each field with its thumbnail, and the list of functions.

use super::completion::{Glossary, Sort};
use super::{form::Form, formula_editor, inputs::describe};
use crate::formula::syntax::rename::{Reference, renamed};
use crate::schema::Type;
use crate::schema::edit::{Edit, KeyPath, key_path, under};
use crate::schema::node::{Node, Value};
use crate::viewer::panels::theme::{ACCENT, TEXT};
use crate::viewer::tools::thumbnail::SIZE;
use egui::{Color32, RichText, Sense, StrokeKind, Ui, vec2};

const PICTURE_WIDTH: f32 = 96.0;

impl Form<'_> {
    /// The editor of the formula at a path.
    pub fn formula(&mut self, ui: &mut Ui, path: &[String]) {
        let node = self.node(path);
        let text = node.text().map_or_else(|| describe(node), str::to_owned);
        let faults = self.design.problems.iter().filter_map(|it| it.in_formula.as_ref());
        let fault = faults.into_iter().find(|fault| fault.path == path);
        let edited = formula_editor::show(
            ui,
            &text,
            &Glossary::new(self.world, &self.draft.tree, path),
            fault,
        );
        self.outcome
            .edits
            .extend(edited.text.map(|text| Edit::Set(path.to_vec(), Value::Text(text))));
        self.outcome.is_typing |= edited.has_focus;
    }

    /// What shows of a field even while it is folded: its picture and its formula.
    pub fn field_card(&mut self, ui: &mut Ui, path: &[String]) {
        let name = &path[1];
        ui.push_id(name, |ui| {
            ui.horizontal_top(|ui| {
                let size = vec2(PICTURE_WIDTH, PICTURE_WIDTH * SIZE[1] as f32 / SIZE[0] as f32);
                let (area, response) = ui.allocate_exact_size(size, Sense::click());
                let picture =
                    self.design.thumbnails.result().into_iter().flatten().find(|it| it.0 == name);
                match picture.filter(|_| ui.is_rect_visible(area)) {
                    Some((_, picture)) => picture.image(ui, PICTURE_WIDTH).paint_at(ui, area),
                    None => drop(ui.painter().rect_filled(area, 5.0, Color32::from_white_alpha(8))),
                }
                let is_shown = self.shown_layer == name;
                if is_shown || response.hovered() {
                    let edge = (2.0, if is_shown { ACCENT } else { TEXT });
                    ui.painter().rect_stroke(area, 5.0, edge, StrokeKind::Inside);
                }
                let tip = if is_shown { "Show the biomes again" } else { "Show it on the map" };
                if response.on_hover_text(tip).clicked() {
                    self.outcome.show_layer =
                        Some(if is_shown { "biome" } else { name }.to_owned());
                }
                ui.vertical(|ui| self.formula(ui, &under(path, "formula")));
            });
        });
        ui.add_space(4.0);
    }

    /// Every function that a formula can call.
    pub fn function_list(&self, ui: &mut Ui) {
        let title = RichText::new("Built-in functions").size(15.0).strong();
        egui::CollapsingHeader::new(title).show_unindented(ui, |ui| {
            let glossary = Glossary::new(self.world, &self.draft.defaults, &key_path("fields"));
            for word in glossary.words.iter().filter(|word| word.sort == Sort::Function) {
                ui.add_space(4.0);
                formula_editor::describe(ui, word);
            }
        });
    }
}

/// The edits by which all formulas follow when the entry at `path` is renamed.
pub fn following_rename(tree: &Node, schema: Type, path: &[String], new: &str) -> Vec<Edit> {
    let reference = match &*path[0] {
        "biomes" => Reference::Label,
        "parameters" | "fields" | "functions" | "images" => Reference::Name,
        _ => return Vec::new(),
    };
    let (mut edits, mut open) = (Vec::new(), vec![(KeyPath::new(), tree, schema)]);
    while let Some((at, node, ty)) = open.pop() {
        if let (Type::Formula, Some(text)) = (ty, node.text()) {
            // Inside a function, an argument hides all else of its name.
            let arguments = tree.at(&at[..at.len() - 1]).named("arguments").items();
            if !arguments.iter().any(|it| it.text() == Some(&path[1])) {
                let mut changed = renamed(text, reference, &path[1], new);
                if path[0] == "images" {
                    let [old, new] = [&path[1], new].map(|name| format!("{name}_cover"));
                    changed = renamed(changed.as_deref().unwrap_or(text), reference, &old, &new)
                        .or(changed);
                }
                edits.extend(changed.map(|text| Edit::Set(at.clone(), Value::Text(text))));
            }
        }
        let items = node.items().iter().enumerate().map(|(index, item)| (index.to_string(), item));
        let inner = node.entries().iter().map(|it| (it.0.clone(), &it.1)).chain(items);
        open.extend(
            inner.filter_map(|(key, node)| Some((under(&at, &key), node, ty.inner(&key)?))),
        );
    }
    edits
}
