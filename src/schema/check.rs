//! Validates a parsed world file against its schema, and normalises each value.

use super::node::{Node, Origin, Value};
use super::problems::{Problems, nearest, shorten, suggest};
use super::{Field, MAX_NAME_CHARS, MAX_TEXT_BYTES, Type, keys};
use crate::math::seed::Seed;

/// Reports every fault. Afterwards colours and seeds are integers, and every wrong value is [`Value::Missing`].
pub fn check(node: &mut Node, ty: &Type, path: &str, problems: &mut Problems) {
    node.attach_schema(*ty);
    check_node(node, ty, path, &|| None, "", problems);
}

/// Reports when the first number is greater than the second.
pub fn check_order(nodes: [&Node; 2], keys: [&str; 2], problems: &mut Problems) {
    if let [Some(small), Some(large)] = nodes.map(Node::number)
        && small > large
    {
        let message = format!("`{}` ({small}) can be at most `{}` ({large})", keys[0], keys[1]);
        let help = match nodes.iter().position(|node| node.origin == Origin::Preset) {
            Some(inherited) => format!("`{}` comes from the preset; set it too", keys[inherited]),
            None => "change either".into(),
        };
        problems.add_for_several(&nodes.map(|node| &node.origin), message, help);
    }
}

/// Checks one node and all under it. `look_alike` finds a sibling with a similar name, in case this
/// one's is a typo. `meaning` is offered as help when there is no better hint.
fn check_node(
    node: &mut Node,
    ty: &Type,
    path: &str,
    look_alike: &dyn Fn() -> Option<String>,
    meaning: &str,
    problems: &mut Problems,
) {
    let origin = node.origin.clone();
    let help = match (ty, &mut node.value) {
        (Type::Table(fields), Value::Table(entries)) => {
            for field in fields.iter().filter(|field| field.required) {
                if !entries.iter().any(|entry| entry.0 == field.key) {
                    let mut help = format!("`{}` is {}", field.key, field.ty.allowed());
                    if let Some(name) = problems.is_under_limit().then(look_alike).flatten() {
                        help += &format!("; or did you mean `{name}`?");
                    }
                    problems.add(&origin, format!("`{}` is missing", child(path, field.key)), help);
                }
            }
            return check_fields(entries, fields, path, problems);
        }
        (Type::Named { entry, max, .. }, Value::Table(entries)) if entries.len() <= *max => {
            let names: Vec<String> = entries.iter().map(|entry| entry.0.clone()).collect();
            for (name, inner) in entries {
                let look_alike = || {
                    let others = names.iter().filter(|other| *other != name).map(String::as_str);
                    nearest(name, &others.collect::<Vec<_>>()).map(|other| child(path, other))
                };
                check_name(name, inner, path, problems);
                check_node(inner, entry, &child(path, name), &look_alike, "", problems);
            }
            return;
        }
        (Type::List { entry, max }, Value::List(items)) if items.len() <= *max => {
            for (index, item) in items.iter_mut().enumerate() {
                check(item, entry, &child(path, &index.to_string()), problems);
            }
            return;
        }
        (Type::Size(min, max), Value::List(items)) if items.len() == 3 => {
            for (index, item) in items.iter_mut().enumerate() {
                check(item, &Type::Decimal(*min, *max), &format!("{path}.{index}"), problems);
            }
            return;
        }
        (Type::Tuple(entry, names), Value::List(items)) if items.len() == names.len() => {
            for (index, item) in items.iter_mut().enumerate() {
                check(item, entry, &format!("{path}.{index}"), problems);
            }
            return;
        }
        (Type::List { entry: Type::Table(_), .. }, Value::Table(_)) => {
            format!("write [[{path}]], with double brackets")
        }
        (Type::Named { .. }, Value::List(_)) => format!("give each a name, as in [{path}.NAME]"),
        _ => match canonical(node, ty) {
            Ok(value) => return node.value = value,
            Err(help) => help,
        },
    };
    let message = match (ty, &node.value) {
        (Type::Formula, Value::Text(text)) if text.len() > MAX_TEXT_BYTES => {
            format!("`{path}` has {} bytes, over the limit of {MAX_TEXT_BYTES}", text.len())
        }
        (Type::Seed, Value::Text(_)) => format!("`{path}` cannot be used"),
        (_, value) => format!("`{path}` must be {}, not {}", ty.allowed(), describe(value)),
    };
    problems.add(&origin, message, if help.is_empty() { meaning } else { &help });
    node.value = Value::Missing;
}

fn check_fields(entries: &mut [(String, Node)], fields: &[Field], path: &str, out: &mut Problems) {
    for (key, inner) in entries {
        let inner_path = child(path, key);
        if let Some(field) = fields.iter().find(|field| field.key == key) {
            check_node(inner, &field.ty, &inner_path, &|| None, &field.meaning(), out);
            continue;
        }
        let message = format!("unknown key `{inner_path}`");
        match proper_place(key, fields, path) {
            Some(help) => out.add(&inner.key_origin, message, help),
            None => out.add_unknown(&inner.key_origin, message, key, &keys(fields)),
        }
    }
}

/// A hint for a key that is spelt right but stands in the wrong table.
fn proper_place(key: &str, fields: &[Field], path: &str) -> Option<String> {
    if ["format", "kind", "seed", "start"].contains(&key) || (key == "rules" && !path.is_empty()) {
        return Some(format!("`{key}` belongs at the top of the file, before any [table]"));
    }
    let holds_key = |field: &&Field| matches!(field.ty, Type::Table(it) if keys(it).contains(&key));
    let full_key = |field: &Field| format!("`{}.{key}`", child(path, field.key));
    let places: Vec<String> = fields.iter().filter(holds_key).map(full_key).collect();
    (!places.is_empty()).then(|| format!("did you mean {}?", places.join(" or ")))
}

fn check_name(name: &str, node: &Node, path: &str, problems: &mut Problems) {
    let length = name.chars().count();
    if !(1..=MAX_NAME_CHARS).contains(&length)
        || name.trim() != name
        || name.contains(char::is_control)
    {
        let help = format!(
            "a name has 1 to {MAX_NAME_CHARS} characters, no control characters and no space at either end"
        );
        problems.add(
            &node.key_origin,
            format!("{:?} cannot be a name in `{path}`", shorten(name)),
            help,
        );
    }
}

/// The value in its canonical form, or a hint on how to mend it.
fn canonical(node: &Node, ty: &Type) -> Result<Value, String> {
    const EXACT: f64 = (1_u64 << 53) as f64;
    let whole = node.number().filter(|number| number.fract() == 0.0 && number.abs() < EXACT);
    let value = match (ty, &node.value) {
        (Type::Integer(..) | Type::Decimal(..), Value::Text(text))
            if matches!(node.origin, Origin::File(_)) && text.trim().parse::<f64>().is_ok() =>
        {
            return Err("write the number without quotes".into());
        }
        (Type::Integer(min, max), Value::Integer(number)) => {
            (min..=max).contains(&number).then_some(Value::Integer(*number))
        }
        (Type::Integer(min, max), _) => whole
            .map(|number| number as i64)
            .filter(|n| (min..=max).contains(&n))
            .map(Value::Integer),
        (Type::Decimal(min, max), _) => {
            node.number().filter(|number| (min..=max).contains(&number)).map(Value::Decimal)
        }
        (Type::Choice(choices), Value::Text(text)) if !choices.contains(&text.as_str()) => {
            return Err(suggest(text, choices));
        }
        (Type::Choice(_) | Type::Text | Type::Formula, Value::Text(text)) => {
            (text.len() <= MAX_TEXT_BYTES && !text.contains('\0')).then(|| node.value.clone())
        }
        (Type::Formula, _) => node.number().map(|number| Value::Text(number.to_string())),
        (Type::Boolean, Value::Boolean(_)) => Some(node.value.clone()),
        (Type::Color, Value::Text(text)) => parse_color(text).map(Value::Integer),
        (Type::Seed, Value::Integer(bits)) => Some(Value::Integer(*bits)),
        (Type::Seed, Value::Text(text)) => {
            let seed = text.parse::<Seed>().map_err(|error| error.to_string())?;
            Some(Value::Integer(seed.bits() as i64))
        }
        (Type::Seed, _) => whole.map(|number| Value::Integer(number as i64)),
        _ => None,
    };
    value.ok_or_else(String::new)
}

pub fn parse_color(text: &str) -> Option<i64> {
    let digits = text.trim().strip_prefix('#')?.chars().map(|digit| digit.to_digit(16));
    let digits = digits.collect::<Option<Vec<u32>>>()?;
    match digits.len() {
        3 => Some(digits.iter().fold(0, |color, digit| (color << 8) | i64::from(digit * 17))),
        6 => Some(digits.iter().fold(0, |color, digit| (color << 4) | i64::from(*digit))),
        _ => None,
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::Integer(number) => number.to_string(),
        Value::Decimal(number) => format!("{number:?}"),
        Value::Text(text) => format!("{:?}", shorten(text)),
        Value::List(items) => format!("a list of {}", items.len()),
        Value::Table(entries) => format!("a table of {}", entries.len()),
        Value::Boolean(is_on) => format!("`{is_on}`"),
        Value::Missing | Value::Date => "a date".into(),
    }
}

fn child(path: &str, key: &str) -> String {
    if path.is_empty() { shorten(key) } else { format!("{path}.{}", shorten(key)) }
}
