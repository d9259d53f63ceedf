//! The form that draws any part of a world file from its schema, and collects the user's changes.

use super::inputs::{self, Input};
use super::{designer::Designer, form_row::row, limits::furthest_legal};
use crate::name::keys::REGION_KM;
use crate::place::keys::{CITY, PlaceKeys};
use crate::road::keys::RoadKeys;
use crate::schema::draft::Draft;
use crate::schema::edit::{Edit, KeyPath, key_path, under};
use crate::schema::node::{Node, Origin, Value};
use crate::schema::typed::Table;
use crate::schema::{Field, Type};
use crate::viewer::text::{capitalised, display_name};
use crate::viewer::{biome_shares::Shares, library::edits::UndoableEdits, scene::Scene};
use crate::world::World;
use egui::{Align, RichText, Ui, vec2};

pub struct Form<'a> {
    pub design: &'a Designer,
    pub world: &'a World,
    pub shown_layer: &'static str,
    pub shares: &'a Shares,
    pub edits: &'a UndoableEdits,
    pub draft: &'a Draft,
    pub offers_adding: bool,
    pub must_scroll: bool,
    /// See [`crate::kind::biome_reasons::Reasons::includes_above`].
    pub includes_above: bool,
    /// The document's biomes by name, each as its colour in the legend.
    pub biome_colors: Node,
    pub outcome: Outcome,
}

#[derive(Default)]
pub struct Outcome {
    pub edits: Vec<Edit>,
    /// Renames, applied last because the frame's other edits still use the old names.
    pub renames: Vec<Edit>,
    /// The same renames, for the painted edits.
    pub renamed_edits: crate::store::renames::Renames,
    pub unfold: Option<KeyPath>,
    pub reveal: Option<KeyPath>,
    pub scale: Option<(String, f64)>,
    pub adds_biome: bool,
    pub show_layer: Option<String>,
    pub is_typing: bool,
    /// The problem that has stopped a slider.
    pub limit: Option<String>,
}

impl<'a> Form<'a> {
    pub fn new(
        design: &'a Designer,
        scene: &'a Scene,
        shares: &'a Shares,
        edits: &'a UndoableEdits,
    ) -> Self {
        let draft = &design.document.draft;
        Self {
            design,
            world: &scene.source.world,
            shown_layer: scene.source.layer.name,
            shares,
            edits,
            draft,
            offers_adding: true,
            must_scroll: design.must_scroll,
            includes_above: scene.source.world.reasons().includes_above(),
            biome_colors: biome_colors(scene, draft),
            outcome: Outcome::default(),
        }
    }

    pub fn node(&self, path: &[String]) -> &'a Node {
        self.draft.tree.at(path)
    }

    /// Draws one top-level key. One that has a tab to itself needs no heading.
    pub fn section(&mut self, ui: &mut Ui, field: &Field, has_heading: bool) {
        let path = key_path(field.key);
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        if self.design.must_scroll && self.design.unfolded == path {
            ui.scroll_to_cursor(Some(Align::TOP));
        }
        if has_heading {
            ui.label(RichText::new(capitalised(field.key)).size(15.0).strong());
            ui.label(RichText::new(field.help.replace('`', "")).weak().small());
        }
        if field.key != "names" || self.switch(ui, &path, "Name places and the land") {
            self.field(ui, &path, field, "");
        }
        ui.add_space(12.0);
    }

    /// A checkbox for a table that takes effect by being there. Returns whether it is.
    fn switch(&mut self, ui: &mut Ui, path: &[String], label: &str) -> bool {
        let was_on = !self.node(path).is_missing();
        if ui.checkbox(&mut { was_on }, label).changed() {
            self.outcome.edits.push(match was_on {
                true => Edit::Remove(path.to_vec()),
                false => Edit::Set(path.to_vec(), Value::Table(Vec::new())),
            });
        }
        was_on
    }

    /// Draws a value, a table or a collection. `label` is empty under a heading.
    pub fn field(&mut self, ui: &mut Ui, path: &[String], field: &Field, label: &str) {
        ui.push_id(path.last(), |ui| match field.ty {
            Type::Table(fields) => {
                self.members(ui, path, field, fields, label);
                if label.is_empty() {
                    self.more_keys(ui, path, fields);
                }
            }
            Type::Named { .. } | Type::List { .. } => self.collection(ui, path, field, label),
            _ => self.value(ui, path, field, label),
        });
    }

    fn members(&mut self, ui: &mut Ui, path: &[String], of: &Field, fields: &[Field], label: &str) {
        for field in fields {
            let (path, is_shown) = (under(path, field.key), matches!(field.ty, Type::Named { .. }));
            // A field's formula is on its card.
            let is_on_card = path[0] == "fields" && field.is_main;
            if is_shown || !is_on_card && !self.node(&path).is_missing() {
                // Bounds take the unit and the meaning of what they bound.
                let unit = if field.unit.is_empty() { of.unit } else { field.unit };
                let label = format!("{label} {}", display_name(field.key));
                self.field(ui, &path, &Field { unit, ..*field }, label.trim());
            }
        }
    }

    /// A menu of the keys that a table leaves out.
    fn more_keys(&mut self, ui: &mut Ui, path: &[String], fields: &[Field]) {
        let mut absent = Vec::new();
        for field in fields {
            let path = under(path, field.key);
            match field.ty {
                Type::Table(inner) => {
                    absent.extend(inner.iter().map(|it| (under(&path, it.key), it)))
                }
                Type::Named { .. } => {}
                _ => absent.push((path, field)),
            }
        }
        absent.retain(|it| self.node(&it.0).is_missing());
        if absent.is_empty() {
            return;
        }
        let is_rule = fields.iter().any(|field| field.names == "biomes");
        let title = match &*path[0] {
            "formulas" => "Replace a layer",
            _ if is_rule => "Add a condition",
            _ => "More settings",
        };
        inputs::menu(ui, title, |ui| {
            for (full, field) in absent {
                let entry = ui.button(display_name(&full[path.len()..].join(" ")));
                if entry.on_hover_text(field.meaning().replace('`', "")).clicked() {
                    let value = self.first_value(&full, field);
                    self.outcome.edits.push(Edit::Set(full, value));
                }
            }
        });
    }

    /// A value for a key that had none: if possible, one that changes nothing yet.
    pub fn first_value(&self, path: &[String], field: &Field) -> Value {
        let beside = |key: &str| self.node(&under(&path[..path.len() - 1], key));
        let inner = |ty: &Type| self.first_value(&under(path, 0), &Field { ty: *ty, ..*field });
        if path[0] == "places"
            && let Some(value) = first_of_place(self.node(&path[..2]), field.key)
        {
            return value;
        }
        match field.ty {
            Type::Integer(min, max) => Value::Integer(0.clamp(min, max)),
            Type::Decimal(min, max) => Value::number(match field.key {
                "min" => beside("value").decimal().min(0.0),
                "max" => (2.0 * beside("value").decimal()).max(1.0),
                "width" if path[0] == "roads" => RoadKeys::read(self.node(&path[..2])).width(),
                "steepest" if path[0] == "roads" => {
                    RoadKeys::read(self.node(&path[..2])).steepest()
                }
                "region_km" => REGION_KM,
                "above" => min,
                "below" => max,
                "best" => {
                    let limit = |key: &str, open: f64| beside(key).number().unwrap_or(open);
                    (limit("above", min) + limit("below", max)) / 2.0
                }
                _ => 0_f64.clamp(min, max),
            }),
            Type::Size(..) if !beside("smallest").is_missing() => beside("smallest").value.clone(),
            Type::Size(..) if path[0] == "styles" => Value::list([6, 5, 6].map(Value::Integer)),
            Type::Size(..) => Value::list([1, 1, 1].map(Value::Integer)),
            Type::Tuple(..) if path[0] == "fields" => Value::list([0, 1].map(Value::Integer)),
            Type::Tuple(entry, names) => Value::list(names.iter().map(|_| inner(entry))),
            Type::Choice(choices) => Value::Text(choices[0].to_owned()),
            Type::Boolean => Value::Boolean(true),
            Type::Color => Value::color([128; 3]),
            Type::Formula => Value::Text(first_formula(path)),
            Type::Text if path[0] == "ores" => {
                Value::Text(if field.key == "block" { "gold" } else { "stone" }.into())
            }
            Type::Text if path[0] == "names" => {
                Value::Text(if path[1] == "words" { "Word" } else { "{name}" }.into())
            }
            Type::Text if field.key == "scatter" => {
                let rocks = self.world.species().iter().filter(|it| !it.is_animal());
                Value::Text(
                    rocks
                        .min_by_key(|it| it.shape != "rock")
                        .map(|it| it.name.clone())
                        .unwrap_or_default(),
                )
            }
            Type::Text if field.key == "arguments" => Value::Text("v".into()),
            Type::Text
                if field.names == "places"
                    && self.draft.tree.named("places").names().is_empty() =>
            {
                Value::Text(CITY.into())
            }
            Type::Text | Type::Seed => {
                let names = self.draft.tree.named(field.names).names();
                Value::Text(names.first().copied().unwrap_or_default().to_owned())
            }
            Type::List { entry, .. } => Value::list([inner(entry)]),
            Type::Named { .. } => Value::Table(Vec::new()),
            Type::Table(fields) => Value::table(
                (fields.iter().filter(|it| it.required))
                    .map(|it| (it.key, self.first_value(&under(path, it.key), it))),
            ),
        }
    }

    fn value(&mut self, ui: &mut Ui, path: &[String], field: &Field, label: &str) {
        let (node, names) = (self.node(path), self.draft.tree.named(field.names));
        let is_inherited = self.draft.inherits(path);
        let default = is_inherited.then(|| inputs::describe(self.draft.defaults.at(path)));
        let cross = match &default {
            Some(default) if *default == inputs::describe(node) => None,
            Some(default) => Some(format!("Back to the preset's {default}")),
            None => (!field.required).then(|| "Remove".to_owned()),
        };
        let tip = |ui: &mut Ui| {
            ui.set_max_width(320.0);
            ui.label(field.meaning().replace('`', ""));
            let default = default.iter().map(|it| format!("; the preset has {it}"));
            let facts =
                format!("{}: {}{}", path.join("."), field.ty.allowed(), String::from_iter(default));
            ui.label(RichText::new(facts).weak().small());
        };
        let names = if field.names == "biomes" { &self.biome_colors } else { names };
        // A formula takes the panel's whole width, under its label.
        let is_formula = matches!(field.ty, Type::Formula);
        let control =
            |ui: &mut Ui| if is_formula { None } else { inputs::input(ui, field, node, names) };
        let (input, is_crossed) = row(ui, label, tip, cross.as_deref(), control);
        if is_formula {
            self.formula(ui, path);
        }
        let changed = input.map(|input| self.resolve(path, field, input));
        let is_tinted = path[0] == "biomes"
            && field.key == "color"
            && inputs::color_of(node) != inputs::color_of(self.biome_colors.named(&path[1]));
        if is_tinted {
            let note = RichText::new("The map tints it. J shows it as written.").weak().small();
            row(ui, "", |_| {}, None, |ui| ui.label(note));
        }
        self.outcome.edits.extend(changed.map(|value| Edit::Set(path.to_vec(), value)));
        if is_crossed {
            self.outcome.edits.push(match is_inherited {
                // Setting it keeps the comment on its line.
                true => Edit::Set(path.to_vec(), self.draft.defaults.at(path).value.clone()),
                false => Edit::Remove(path.to_vec()),
            });
        }
    }

    /// Turns input into a value. A drag stops at the limit, but a typed value is taken as it is.
    fn resolve(&mut self, path: &[String], field: &Field, input: Input) -> Value {
        match input {
            Input::Value(value) => value,
            Input::Dragged(wanted) => {
                let (kind, tree) = (self.world.entry(), &self.draft.tree);
                let (number, limit) = furthest_legal(kind, tree, (path, field), wanted);
                self.outcome.limit = limit;
                Value::number(number)
            }
            Input::Part(index, input) => {
                let part = Field { ty: field.ty.inner("").unwrap_or(field.ty), ..*field };
                let items = self.node(path).items().iter();
                let mut values: Vec<Value> = items.map(|it| it.value.clone()).collect();
                values[index] = self.resolve(&under(path, index), &part, *input);
                Value::list(values)
            }
        }
    }
}

fn biome_colors(scene: &Scene, draft: &Draft) -> Node {
    let is_tinted = scene.source.layer.holds_biomes() && scene.source.tints(scene.chosen).is_some();
    let legend = if is_tinted { scene.legend(&scene.source.layer) } else { Vec::new() };
    let colors = draft.tree.get("biomes").entries().iter().map(|(name, biome)| {
        let tint = legend.iter().find(|label| label.name == *name);
        (name, tint.map_or_else(|| biome.get("color").value.clone(), |it| Value::color(it.color)))
    });
    Node::new(Value::table(colors), Origin::Preset)
}

/// What a key of a kind of place means when it is left out.
fn first_of_place(kind: &Node, key: &str) -> Option<Value> {
    let (keys, whole) = (PlaceKeys::read(kind), |number: u32| Value::Integer(number.into()));
    Some(match key {
        "spacing" => whole(keys.spacing()),
        "separation" => whole(keys.separation()),
        "radius" => whole(keys.radius()),
        "chance" => whole(1),
        "buildings" => whole(if kind.named("radius").is_missing() {
            12
        } else {
            (keys.radius() / 12).pow(2).min(12)
        }),
        "ring_km" => Value::list(keys.ring().map(|metres| whole(metres / 1000))),
        _ => return None,
    })
}

/// One that changes nothing where that can be, and otherwise one that shows at once.
fn first_formula(path: &[String]) -> String {
    match &*path[0] {
        "formulas" => path[1].clone(),
        "fields" | "functions" => "noise(period = 1000, octaves = 3)".into(),
        "places" if path[2] == "prefer" => "humidity".into(),
        "places" if path[2] == "richness" => "12".into(),
        "ores" => "spots(spacing = 60, radius = 5)".into(),
        _ => "true".into(),
    }
}
