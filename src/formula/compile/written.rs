//! Gathers and parses every formula of a world file, and checks the names that the file defines.

use crate::formula::keys::{FunctionKeys, MAX_CONDITIONS, ParameterKeys};
use crate::formula::parameter::Parameter;
use crate::formula::syntax::functions::{CONSTANTS, function};
use crate::formula::syntax::tree::{Expr, Fault};
use crate::formula::syntax::{parser::parse, tokens::is_name};
use crate::formula::vocabulary::{ORES, RULES, Vocabulary};
use crate::schema::edit::{KeyPath, key_path, under};
use crate::schema::node::{Node, Origin};
use crate::schema::problems::{InFormula, Problems, shorten};
use crate::schema::typed::Table;

/// What `export --layer` takes besides layers.
const EXPORTS: [&str; 5] = ["splat", "plants", "spawn_plots", "buildings", "features"];
const MAX_UNIT_CHARS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Field,
    Function,
    Replacement,
    /// The `when` of an entry of `rules` or of `ores`.
    Condition,
    Species,
    /// One of the formulas of a kind of place.
    Place,
    Start,
    /// What a search looks for. It is not in the file.
    Sought,
}

pub struct Formula {
    pub role: Role,
    /// Where it is written.
    pub path: KeyPath,
    /// What it belongs to, such as `fields.danger` or `rules`. This also keys its sources.
    pub part: String,
    /// Of its field, function or species.
    pub name: String,
    /// A function's.
    pub arguments: Vec<String>,
    pub expr: Expr,
    pub text: String,
    pub origin: Origin,
    /// Whether its conditions on relief were left out, in a world that has none.
    pub has_lost_relief: bool,
}

impl Formula {
    /// Its key as messages give it.
    pub fn title(&self) -> String {
        title(self.role, &self.path)
    }

    pub fn report(&self, fault: Fault, problems: &mut Problems) {
        report(self.role, &self.path, &self.text, &self.origin, fault, problems);
    }
}

fn title(role: Role, path: &[String]) -> String {
    let keys = path.iter().take(if matches!(role, Role::Field | Role::Function) { 2 } else { 3 });
    match role {
        Role::Sought => "the formula".into(),
        _ => format!("`{}`", Vec::from_iter(keys.map(|key| shorten(key))).join(".")),
    }
}

fn report(
    role: Role,
    path: &[String],
    text: &str,
    origin: &Origin,
    fault: Fault,
    out: &mut Problems,
) {
    let place = InFormula {
        path: path.to_vec(),
        text: text.to_owned(),
        span: fault.span,
        message: fault.message,
    };
    out.add_in_formula(origin, &title(role, path), place, fault.help);
}

#[derive(Default)]
pub struct Written {
    pub parameters: Vec<Parameter>,
    /// Those that could be parsed.
    pub formulas: Vec<Formula>,
    /// The names of all fields and of all functions, parsed or not.
    pub field_names: Vec<String>,
    pub function_names: Vec<String>,
}

impl Written {
    pub fn read(world: &Node, sought: Option<&str>, problems: &mut Problems) -> Self {
        let names = |table: &str| world.get(table).names().into_iter().map(str::to_owned).collect();
        let parameter = |it: &(String, Node)| Parameter::new(&it.0, ParameterKeys::read(&it.1));
        let mut written = Self {
            parameters: world.get("parameters").entries().iter().map(parameter).collect(),
            formulas: Vec::new(),
            field_names: names("fields"),
            function_names: names("functions"),
        };
        let mut add = |role: Role, path: KeyPath, problems: &mut Problems| {
            let Some(text) = world.at(&path).text() else { return };
            written.add(role, &path, text, &world.at(&path).origin, world, problems);
        };
        for (table, key, role) in [
            ("fields", Some("formula"), Role::Field),
            ("functions", Some("formula"), Role::Function),
            ("formulas", None, Role::Replacement),
            ("species", Some("when"), Role::Species),
            ("places", Some("when"), Role::Place),
            ("places", Some("prefer"), Role::Place),
            ("places", Some("richness"), Role::Place),
        ] {
            for name in world.named(table).names() {
                let path = [table, name].into_iter().chain(key).map(str::to_owned);
                add(role, path.collect(), problems);
            }
        }
        for list in [RULES, ORES] {
            let entries = world.named(list).items().iter().enumerate();
            let conditions = entries.filter(|it| it.1.named("when").text().is_some());
            for (count, (index, entry)) in conditions.enumerate() {
                if count == MAX_CONDITIONS {
                    let message = format!("more than {MAX_CONDITIONS} `{list}` have a `when`");
                    let help = "join those that give one biome with `or`";
                    problems.add(&entry.named("when").origin, message, help);
                    break;
                }
                add(Role::Condition, under(&under(&key_path(list), index), "when"), problems);
            }
        }
        add(Role::Start, key_path("start.when"), problems);
        if let Some(text) = sought {
            written.add(Role::Sought, &key_path("where"), text, &Origin::Preset, world, problems);
        }
        written
    }

    fn add(
        &mut self,
        role: Role,
        path: &[String],
        text: &str,
        origin: &Origin,
        world: &Node,
        problems: &mut Problems,
    ) {
        let expr = match parse(text) {
            Ok(expr) => expr,
            Err(fault) => return report(role, path, text, origin, fault, problems),
        };
        let is_named = !matches!(role, Role::Condition | Role::Start | Role::Sought);
        let function = (role == Role::Function).then(|| FunctionKeys::read(world.at(&path[..2])));
        self.formulas.push(Formula {
            role,
            path: path.to_vec(),
            part: path[..1 + usize::from(is_named)].join("."),
            name: path.get(1).filter(|_| is_named).cloned().unwrap_or_default(),
            arguments: function.map(|it| it.arguments).unwrap_or_default(),
            expr,
            text: text.to_owned(),
            origin: origin.clone(),
            has_lost_relief: false,
        });
    }

    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Formula> {
        self.formulas.iter().filter(move |formula| formula.role == role)
    }

    pub fn function(&self, name: &str) -> Option<&Formula> {
        self.with_role(Role::Function).find(|function| function.name == name)
    }
}

/// Checks what the file defines, other than the text of its formulas.
pub fn check_definitions(world: &Node, vocabulary: &Vocabulary, problems: &mut Problems) {
    let covers: Vec<String> =
        world.get("images").names().iter().map(|it| format!("{it}_cover")).collect();
    let mut taken: Vec<(&str, &str)> =
        covers.iter().map(|it| (&**it, "an image's cover")).collect();
    for (table, noun) in [
        ("parameters", "a parameter"),
        ("fields", "a field"),
        ("functions", "a function"),
        ("images", "an image"),
    ] {
        for (name, entry) in world.get(table).entries() {
            let earlier = taken.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
            let is_reserved = CONSTANTS.iter().any(|it| it.0 == name)
                || EXPORTS.contains(&&**name)
                || (table == "fields" && is_key_of_samples(name, vocabulary));
            let clash = earlier
                .or(vocabulary.layer(name).map(|_| "a built-in layer".into()))
                .or(function(name)
                    .filter(|_| table == "functions")
                    .map(|_| "a built-in function".into()))
                .or(is_reserved.then(|| "something built in".into()));
            check_name(name, &entry.key_origin, noun, clash, problems);
            taken.push((name, noun));
        }
    }
    for (name, parameter) in world.get("parameters").entries() {
        let Parameter { value, min, max, .. } =
            Parameter::new(name, ParameterKeys::read(parameter));
        let bound = match parameter.get("value").number() {
            Some(_) if value < min => format!("at least {min}"),
            Some(_) if value > max => format!("at most {max}"),
            _ => continue,
        };
        let message = format!("`parameters.{}` must be {bound}, not {value}", shorten(name));
        problems.add(&parameter.get("value").origin, message, "its `min` and `max` set the limits");
    }
    for (name, field) in world.get("fields").entries() {
        check_field(field, &format!("fields.{}", shorten(name)), problems);
    }
    for (_, function) in world.get("functions").entries() {
        let arguments = function.get("arguments").items();
        for (index, argument) in arguments.iter().enumerate() {
            let Some(name) = argument.text() else { continue };
            let is_repeated = arguments[..index].iter().any(|it| it.text() == Some(name));
            let clash = is_repeated.then(|| "another argument".into());
            check_name(name, &argument.origin, "an argument", clash, problems);
        }
    }
    let start = world.get("start");
    if start.names().contains(&"at") && start.names().len() > 1 {
        let message = "`start` has `at`, which leaves nothing to search for".into();
        problems.add(&start.get("at").origin, message, "write `near` in place of `at`");
    }
}

/// What `sample` prints besides layers.
fn is_key_of_samples(name: &str, vocabulary: &Vocabulary) -> bool {
    let of_ids = name.strip_suffix("_id").and_then(|layer| vocabulary.layer(layer));
    matches!(name, "x" | "z") || of_ids.is_some_and(|layer| !layer.labels.is_empty())
}

fn check_name(name: &str, origin: &Origin, what: &str, clash: Option<String>, out: &mut Problems) {
    let help = match clash {
        _ if !is_name(name) => "a name has letters, digits and `_`, does not begin with a digit, \
            and is not `and`, `or` or `not`"
            .to_owned(),
        Some(other) if other == "a built-in layer" => {
            format!("that is {other}; choose another name, or change the layer under [formulas]")
        }
        Some(other) => format!("that is the name of {other}"),
        None => return,
    };
    out.add(origin, format!("{what} cannot be called `{}`", shorten(name)), help);
}

fn check_field(field: &Node, path: &str, problems: &mut Problems) {
    let (range, unit) = (field.get("range"), field.get("unit"));
    if let [Some(low), Some(high)] = [0, 1].map(|index| range.item(index).number())
        && high - low < 0.001
    {
        let message =
            format!("`{path}.range` must rise by 0.001 or more, not from {low} to {high}");
        problems.add(&range.origin, message, "give the low end first");
    }
    if unit
        .text()
        .is_some_and(|it| it.chars().count() > MAX_UNIT_CHARS || it.contains(char::is_control))
    {
        let message =
            format!("`{path}.unit` must be one line of at most {MAX_UNIT_CHARS} characters");
        problems.add(&unit.origin, message, "put longer text in `about`");
    }
}
