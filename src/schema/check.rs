//! Checks a tree against its schema, and brings each value into its one canonical form.

use super::node::{Node, Value};
use super::problems::{Problems, shorten, suggest};
use super::{Field, MOST_NAME_CHARS, MOST_TEXT_BYTES, Type, keys};
use crate::math::seed::Seed;

/// Afterwards colours and seeds are integers, and every wrong value is [`Value::Missing`].
pub fn check(node: &mut Node, ty: &Type, path: &str, problems: &mut Problems) {
    let origin = node.origin.clone();
    let help = match (ty, &mut node.value) {
        (Type::Table(fields), Value::Table(entries)) => {
            for field in fields.iter().filter(|field| field.required) {
                if !entries.iter().any(|entry| entry.0 == field.key) {
                    let help = format!("`{}` is {}", field.key, field.ty.allowed());
                    problems.add(&origin, format!("`{}` is missing", child(path, field.key)), help);
                }
            }
            return check_fields(entries, fields, path, problems);
        }
        (Type::Named { entry, most, .. }, Value::Table(entries)) if entries.len() <= *most => {
            for (name, inner) in entries {
                check_name(name, inner, path, problems);
                check(inner, entry, &child(path, name), problems);
            }
            return;
        }
        (Type::List { entry, most }, Value::List(items)) if items.len() <= *most => {
            for (index, item) in items.iter_mut().enumerate() {
                check(item, entry, &child(path, &index.to_string()), problems);
            }
            return;
        }
        (Type::Size(least, most), Value::List(items)) if items.len() == 3 => {
            for item in items {
                check(item, &Type::Decimal(*least, *most), path, problems);
            }
            return;
        }
        (Type::List { .. }, Value::Table(_)) => format!("write [[{path}]], with double brackets"),
        _ => match canonical(node, ty) {
            Ok(value) => return node.value = value,
            Err(help) => help,
        },
    };
    let message = format!("`{path}` must be {}, not {}", ty.allowed(), describe(&node.value));
    problems.add(&origin, message, help);
    node.value = Value::Missing;
}

fn check_fields(entries: &mut [(String, Node)], fields: &[Field], path: &str, out: &mut Problems) {
    for (key, inner) in entries {
        let path = child(path, key);
        match fields.iter().find(|field| field.key == key) {
            Some(field) => check(inner, &field.ty, &path, out),
            None => {
                out.add_unknown(
                    &inner.key_origin,
                    format!("unknown key `{path}`"),
                    key,
                    &keys(fields),
                );
            }
        }
    }
}

fn check_name(name: &str, node: &Node, path: &str, problems: &mut Problems) {
    let length = name.chars().count();
    if !(1..=MOST_NAME_CHARS).contains(&length)
        || name.trim() != name
        || name.contains(char::is_control)
    {
        let help = format!(
            "a name has 1 to {MOST_NAME_CHARS} characters, no control characters and no space at either end"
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
            if text.trim().parse::<f64>().is_ok() =>
        {
            return Err("write the number without quotes".into());
        }
        (Type::Integer(least, most), _) => whole
            .map(|number| number as i64)
            .filter(|n| (least..=most).contains(&n))
            .map(Value::Integer),
        (Type::Decimal(least, most), _) => {
            node.number().filter(|number| (least..=most).contains(&number)).map(Value::Decimal)
        }
        (Type::Choice(choices), Value::Text(text)) if !choices.contains(&text.as_str()) => {
            return Err(suggest(text, choices));
        }
        (Type::Choice(_) | Type::Text, Value::Text(text)) => {
            (text.len() <= MOST_TEXT_BYTES && !text.contains('\0')).then(|| node.value.clone())
        }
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

fn parse_color(text: &str) -> Option<i64> {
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
        Value::Missing | Value::Other => "a boolean or a date".into(),
    }
}

fn child(path: &str, key: &str) -> String {
    if path.is_empty() { shorten(key) } else { format!("{path}.{}", shorten(key)) }
}
