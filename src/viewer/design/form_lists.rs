//! Lists and named tables in the form, whose entries can be unfolded, added, moved and removed.

use super::fields::following_rename;
use super::inputs::{self, color_of};
use super::names::{aspect_of, free_name, unused_name};
use super::rule_text::{conditions, singular};
use super::{form::Form, form_row::row, tabs::Tab};
use crate::edit::Aspect;
use crate::life::species::is_animal_shape;
use crate::place::keys::{CITY, FORMULAS, LAND_KINDS};
use crate::schema::edit::{Edit, KeyPath, key_path, removal, renaming, under};
use crate::schema::node::{Node, Value};
use crate::schema::{Field, Type};
use crate::store::renames::Renames;
use crate::viewer::panels::theme::{CAUTION, TEXT, color};
use crate::viewer::text::{capitalised, display_name};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Button, Color32, FontId, Rect, RichText, Sense, Shape, Stroke, Ui, vec2};

impl Form<'_> {
    pub fn collection(&mut self, ui: &mut Ui, path: &[String], field: &Field, label: &str) {
        let (Type::Named { entry, max, .. } | Type::List { entry, max }) = field.ty else {
            return;
        };
        let (node, is_list) = (self.node(path), matches!(field.ty, Type::List { .. }));
        let names = node.names().into_iter().map(str::to_owned);
        let keys: Vec<_> = names.chain((0..node.items().len()).map(|it| it.to_string())).collect();
        if !label.is_empty() {
            ui.add_space(4.0);
            ui.label(RichText::new(capitalised(label)).strong()).on_hover_text(field.meaning());
        }
        let (inner, has_room) = (Field { ty: *entry, required: false, ..*field }, keys.len() < max);
        if label.is_empty() && has_room && self.offers_adding {
            self.adder(ui, path, &inner, is_list);
        }
        for (number, key) in (1..).zip(&keys) {
            let path = under(path, key);
            match entry {
                Type::Table(_) => self.entry(ui, &path, &inner, is_list),
                _ if is_list => {
                    self.field(ui, &path, &inner, &format!("{} {number}", noun(&inner)))
                }
                _ => {
                    self.field(ui, &path, &inner, &display_name(key));
                    if path[0] == "names"
                        && ui.button(RichText::new("Remove the list").size(13.0)).clicked()
                    {
                        self.outcome.edits.push(Edit::Remove(path.clone()));
                    }
                    self.named_entry(ui, &path, inner.names);
                }
            }
        }
        if !label.is_empty() && has_room {
            self.adder(ui, path, &inner, is_list);
        }
    }

    fn adder(&mut self, ui: &mut Ui, path: &[String], entry: &Field, is_list: bool) {
        let (node, noun) = (self.node(path), noun(entry));
        let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
        let title = format!("Add {article} {noun}");
        if !is_list && (["places", "styles"].contains(&entry.names) || entry.key == "patterns") {
            let title = if entry.names == "styles" { &title } else { "Add a kind" };
            return inputs::menu(ui, title, |ui| self.names_to_add(ui, path, entry));
        } else if !is_list && !entry.names.is_empty() {
            return inputs::menu(ui, &title, |ui| self.members_to_add(ui, path, entry));
        }
        // The generator fixes the names in a table of plain values, so none can be added.
        if !is_list && !matches!(entry.ty, Type::Table(_)) && entry.key != "words" {
            return;
        }
        if !ui.button(RichText::new(title).size(13.0)).clicked() {
            return;
        }
        if path == ["biomes"] {
            self.outcome.adds_biome = true;
        } else if is_list {
            // A new rule goes first, since the last one matches everything.
            let (index, model) = match entry.key {
                "rules" => (0, node.items().first()),
                _ => (node.items().len(), node.items().last()),
            };
            let path = under(path, index);
            let value = model.map_or_else(|| self.first_value(&path, entry), |it| it.value.clone());
            self.outcome.edits.push(Edit::Insert(path.clone(), value));
            self.outcome.reveal = matches!(entry.ty, Type::Table(_)).then_some(path);
        } else {
            let path = under(path, self.unused_name(path, &format!("new_{noun}")));
            let model = node.entries().first().map(|entry| entry.1.value.clone());
            let mut value = model.unwrap_or_else(|| self.first_value(&path, entry));
            if let Type::Table(keys) = entry.ty
                && let Some(main) = keys.iter().find(|key| key.is_main)
            {
                value = self.first_value(&under(&path, main.key), main);
            }
            self.outcome.show_layer = (path[0] == "fields").then(|| path[1].clone());
            self.outcome.edits.push(Edit::Set(path.clone(), value));
            self.outcome.reveal = Some(path);
        }
    }

    /// A menu of the kinds that a place may be near to or away from, of its styles, or of what can have patterns.
    fn names_to_add(&mut self, ui: &mut Ui, path: &[String], entry: &Field) {
        let tree = &self.draft.tree;
        let [places, roads, styles] =
            ["places", "roads", "styles"].map(|it| tree.named(it).names());
        let cities = Vec::from_iter((!tree.named("cities").is_missing()).then_some(CITY));
        let (names, value) = match entry.names {
            "places" => (
                places.into_iter().take_while(|name| *name != path[1]).chain(cities).collect(),
                Value::Integer(500),
            ),
            "styles" => (styles, Value::Integer(1)),
            _ => {
                ([places, cities, roads, LAND_KINDS.into()].concat(), self.first_value(path, entry))
            }
        };
        for name in names.into_iter().filter(|name| tree.at(path).named(name).is_missing()) {
            if ui.button(display_name(name)).clicked() {
                self.outcome.edits.push(Edit::Set(under(path, name), value.clone()));
            }
        }
    }

    /// A menu of the species that a biome does not have yet, and of a new one.
    fn members_to_add(&mut self, ui: &mut Ui, path: &[String], entry: &Field) {
        let (all, present) = (self.draft.tree.named(entry.names), self.node(path));
        let fits = |it: &&(String, Node)| {
            it.1.get("shape").text().is_some_and(is_animal_shape) == (entry.key == "animals")
        };
        let weight = Value::Integer(if entry.key == "animals" { 1 } else { 4 });
        if let Some((_, model)) = all.entries().iter().find(fits)
            && ui.button("New species…").clicked()
        {
            let name =
                self.unused_name(&key_path(entry.names), &format!("new_{}", singular(entry.key)));
            let species = under(&key_path(entry.names), &name);
            self.outcome.edits.push(Edit::Set(species, model.value.clone()));
            self.outcome.edits.push(Edit::Set(under(path, &name), weight.clone()));
            self.outcome.unfold = Some(under(path, name));
        }
        let mut names: Vec<&String> = all.entries().iter().filter(fits).map(|it| &it.0).collect();
        names.sort();
        for name in names.into_iter().filter(|name| present.named(name).is_missing()) {
            if inputs::option(ui, name, all, false) {
                self.outcome.edits.push(Edit::Set(under(path, name), weight.clone()));
            }
        }
    }

    /// The editor of a species under its row in a biome, while that row is unfolded.
    fn named_entry(&mut self, ui: &mut Ui, row: &[String], table: &str) {
        let field = self.draft.keys.iter().find(|field| field.key == table);
        let Some(&field @ Field { ty: Type::Named { entry, .. }, .. }) = field else { return };
        if self.design.unfolded != row {
            return;
        }
        let (list, path) = (&row[..row.len() - 1], under(&key_path(table), &row[row.len() - 1]));
        let frame = egui::Frame::new().fill(Color32::from_white_alpha(8)).corner_radius(6);
        let editor = frame.inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.push_id(&path, |ui| {
                self.name(ui, &path);
                if let Some(renamed) =
                    self.outcome.unfold.as_mut().filter(|it| it[..].starts_with(&path[..1]))
                {
                    *renamed = [list, &renamed[1..]].concat();
                }
                self.field(ui, &path, &Field { ty: *entry, ..field }, "");
                if ui.button(RichText::new("Done").size(13.0)).clicked() {
                    self.outcome.unfold = Some(list.to_vec());
                }
            });
        });
        self.scroll_to(ui, editor.response.rect);
    }

    /// Scrolls to what has just unfolded. The innermost entry calls first, and wins.
    fn scroll_to(&mut self, ui: &Ui, area: Rect) {
        if std::mem::take(&mut self.must_scroll) {
            ui.scroll_to_rect(area, None);
        }
    }

    fn entry(&mut self, ui: &mut Ui, path: &[String], field: &Field, is_listed: bool) {
        let is_unfolded = self.design.unfolded.starts_with(path);
        let header = self.header(ui, path, is_listed, is_unfolded);
        if header.clicked() {
            self.outcome.unfold = Some(path[..path.len() - usize::from(is_unfolded)].to_vec());
        }
        if path[0] == "fields" {
            self.field_card(ui, path);
        }
        if !is_unfolded {
            return;
        }
        let frame = egui::Frame::new().fill(Color32::from_white_alpha(5)).corner_radius(6);
        let body = frame.inner_margin(vec2(6.0, 6.0)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.push_id(path, |ui| {
                if !is_listed && !self.draft.inherits(path) {
                    self.name(ui, path);
                }
                if path[0] == "biomes" {
                    self.share_slider(ui, &path[1]);
                }
                self.field(ui, path, field, "");
                ui.horizontal(|ui| self.actions(ui, path, is_listed));
            });
        });
        self.scroll_to(ui, header.rect.union(body.response.rect));
    }

    /// An entry's header: a colour, a title and a note. A rule's note is its conditions.
    pub fn header(
        &self,
        ui: &mut Ui,
        path: &[String],
        is_listed: bool,
        is_unfolded: bool,
    ) -> egui::Response {
        let (node, key) = (self.node(path), &path[path.len() - 1]);
        let texts = node.entries().iter().filter(|entry| !FORMULAS.contains(&&*entry.0));
        let lead = texts.filter_map(|entry| entry.1.text()).next().unwrap_or_default();
        let (title, note, fill) = match key.parse::<usize>() {
            Ok(index) if is_listed && self.design.tab == Tab::Table("biomes") => {
                let title = format!("{} {}", capitalised(singular(&path[0])), index + 1);
                (title, conditions(node, true, self.includes_above), None)
            }
            Ok(index) if is_listed => {
                let biome = self.biome_colors.named(lead);
                (
                    format!("{}  {}", index + 1, display_name(lead)),
                    conditions(node, true, self.includes_above),
                    color_of(biome),
                )
            }
            _ if path[0] == "biomes" => {
                (display_name(key), self.share_text(key), color_of(self.biome_colors.named(key)))
            }
            // Formulas use these names just as they are written.
            _ if self.design.tab == Tab::Fields => {
                (key.clone(), node.named("about").text().unwrap_or_default().to_owned(), None)
            }
            _ => (display_name(key), display_name(lead), color_of(node)),
        };
        let warning =
            self.design.warnings.result().into_iter().flatten().find(|it| it.path == path);
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::click());
        let (painter, weak) = (ui.painter(), ui.visuals().weak_text_color());
        if is_unfolded || response.hovered() {
            painter.rect_filled(area, 5.0, ui.style().interact(&response).weak_bg_fill);
        }
        let corners = if is_unfolded {
            [(-4., -2.), (4., -2.), (0., 3.)]
        } else {
            [(-2., -4.), (3., 0.), (-2., 4.)]
        };
        let corners = corners.map(|(x, y)| area.left_center() + vec2(10.0 + x, y));
        painter.add(Shape::convex_polygon(corners.into(), weak, Stroke::NONE));
        let mut left = area.left() + 22.0;
        if let Some(fill) = fill {
            let square =
                Rect::from_center_size(egui::pos2(left + 7.0, area.center().y), vec2(14.0, 14.0));
            painter.rect_filled(square, 4.0, color(fill));
            left += 21.0;
        }
        let line = |text: String, size: f32, ink: Color32, width: f32| {
            let mut job = LayoutJob::simple_singleline(text, FontId::proportional(size), ink);
            job.wrap = TextWrapping::truncate_at_width(width);
            painter.layout_job(job)
        };
        let title = line(title, 14.0, if warning.is_some() { CAUTION } else { TEXT }, 200.0);
        let note = line(note, 12.0, weak, area.right() - left - title.size().x - 18.0);
        for (x, galley) in [(area.right() - 6.0 - note.size().x, note), (left, title)] {
            painter.galley(egui::pos2(x, area.center().y - galley.size().y / 2.0), galley, TEXT);
        }
        match warning {
            Some(warning) => response.on_hover_text(warning.message.replace('`', "")),
            None => response,
        }
    }

    fn name(&mut self, ui: &mut Ui, path: &[String]) {
        let tip = |ui: &mut Ui| drop(ui.label("Whatever uses this name follows when it changes"));
        let (typed, _) = row(ui, "name", tip, None, |ui| inputs::text(ui, &path[1], 180.0));
        if let Some(name) =
            typed.as_deref().map(str::trim).filter(|it| !it.is_empty() && *it != path[1])
        {
            let (tree, keys) = (&self.draft.tree, self.draft.keys);
            // A name that formulas use can have no space.
            let name = if self.design.tab == Tab::Fields {
                name.replace(' ', "_")
            } else {
                name.to_owned()
            };
            let name = free_name(self.node(&path[..1]), &name);
            let in_formulas = following_rename(tree, Type::Table(keys), path, &name);
            self.outcome.renames = [in_formulas, renaming(tree, keys, path, &name)].concat();
            self.outcome.show_layer =
                (path[0] == "fields" && self.shown_layer == path[1]).then(|| name.clone());
            // Edits follow the rename, unless this entry has none and takes a name that orphaned
            // edits use.
            let uses = |aspect: Aspect, name: &str| self.edits.uses_name(aspect, name);
            let aspect = aspect_of(&path[0]).filter(|it| uses(*it, &path[1]) || !uses(*it, &name));
            self.outcome.renamed_edits =
                aspect.map(|it| Renames::one(it, &path[1], &name)).unwrap_or_default();
            self.outcome.unfold = Some(under(&path[..1], name));
        }
    }

    fn unused_name(&self, table: &[String], wish: &str) -> String {
        unused_name(self.node(table), &table[0], wish, self.edits)
    }

    fn actions(&mut self, ui: &mut Ui, path: &[String], is_listed: bool) {
        let (key, outer) = (&path[path.len() - 1], &path[..path.len() - 1]);
        let edits = self.edits;
        let mut button = |label: &str, is_enabled: bool| {
            ui.add_enabled(is_enabled, Button::new(RichText::new(label).size(13.0))).clicked()
        };
        let mut change = |edits: Vec<Edit>, unfold: KeyPath| {
            self.outcome.edits.extend(edits);
            self.outcome.unfold = Some(unfold);
        };
        let (draft, copy) = (self.draft, self.draft.tree.at(path).value.clone());
        if let Some(index) = key.parse::<usize>().ok().filter(|_| is_listed) {
            let count = draft.tree.at(outer).items().len();
            for (label, to) in [("Earlier", index.wrapping_sub(1)), ("Later", index + 1)] {
                if button(label, to < count) {
                    change(vec![Edit::Move(path.to_vec(), to)], under(outer, to));
                }
            }
            if button("Duplicate", true) {
                change(vec![Edit::Insert(under(outer, index + 1), copy)], under(outer, index + 1));
            }
            if button("Remove", true) {
                change(vec![Edit::Remove(path.to_vec())], outer.to_vec());
            }
            return;
        }
        if path[0] != "biomes" && button("Duplicate", true) {
            let twin = under(outer, unused_name(draft.tree.at(outer), &outer[0], key, edits));
            change(vec![Edit::Set(twin.clone(), copy)], twin);
        }
        if !draft.inherits(path) && button("Remove", true) {
            change(removal(&draft.tree, draft.keys, path), outer.to_vec());
        }
    }
}

/// What one entry of a collection is called.
fn noun(entry: &Field) -> &'static str {
    match entry.ty {
        Type::List { .. } if entry.key == "words" => "list",
        Type::List { .. } => "row",
        Type::Text if entry.key == "between" => "kind",
        Type::Text if ["words", "patterns"].contains(&entry.key) => singular(entry.key),
        Type::Text if entry.key == "replaces" => "block",
        Type::Text if entry.key != "arguments" => "cell",
        _ => singular(entry.key),
    }
}
