//! Decodes and parses world files, and applies `--set` overrides.

use super::node::{Node, Origin, Value};
use super::problems::{Problems, line_around, shorten};
use super::{MAX_NAME_CHARS, Type};
use std::{borrow::Cow, ops::Range};
use toml_edit::{Document, DocumentMut};

/// The largest world file, in bytes.
pub const MAX_FILE_BYTES: usize = 1 << 20;
const NOT_TEXT: &str = "it is not a text file: it contains NUL bytes, as pictures and other binary \
    files do. So does text in UTF-32, or in UTF-16 with no byte-order mark";

/// Reads a world file, with any style of line ending.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    // For a large binary file, "not text" is a more useful error than "too large".
    let text = decode_any_size(&bytes[..bytes.len().min(MAX_FILE_BYTES)]);
    if bytes.len() > MAX_FILE_BYTES && !text.as_ref().is_err_and(|why| why == NOT_TEXT) {
        return Err("it is larger than 1 MiB, the limit for a world file".into());
    }
    // DOS tools end a file with Ctrl-Z.
    Ok(text?.trim_end_matches('\u{1A}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads UTF-8, or what a byte-order mark announces.
pub fn decode_any_size(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(NOT_TEXT.into());
    }
    if is_damaged {
        let line = text.split('\u{FFFD}').next().unwrap_or_default().split('\n').count();
        return Err(format!(
            "line {line} is not valid {}; save the file as UTF-8",
            encoding.name()
        ));
    }
    Ok(text)
}

/// Parses TOML, and also a seed that is too large for a TOML integer. `text` is patched for
/// that, and then restored.
pub fn parse(text: &mut String, is_preset: bool, problems: &mut Problems) -> Option<Node> {
    let locate = |span| if is_preset { Origin::Preset } else { Origin::File(span) };
    let read = |text: &str| match Document::parse(text) {
        Ok(document) => Ok(Node::from_toml(document.as_item(), 0..0, &locate)),
        Err(error) => Err((error.span().unwrap_or(0..0), error.message().to_owned())),
    };
    let outcome = read(text).or_else(|fault| {
        let span = fault.0.clone();
        let literal = text.get(span.clone()).unwrap_or_default().to_owned();
        let Some(digits) = large_number(&literal) else { return Err(fault) };
        // A string of the same length stands in, which keeps every span true to the file.
        text.replace_range(span.clone(), &format!("'{}'", " ".repeat(span.len() - 2)));
        let retried = read(text);
        text.replace_range(span.clone(), &literal);
        let (mut tree, seed) = (retried?, Node::new(Value::Text(digits), locate(span)));
        let is_seed = tree.get("seed").origin == seed.origin;
        if is_seed && tree.set(&["seed".into()], seed).is_ok() { Ok(tree) } else { Err(fault) }
    });
    let report = |(span, message): (Range<usize>, String)| {
        let help = hint(&text[line_around(text, span.start)]);
        problems.add(&locate(span), format!("this is not valid TOML: {message}"), help);
    };
    outcome.map_err(report).ok()
}

/// The text as a document to edit. A seed that is too large for a TOML integer gets quotes.
pub fn editable(text: &str) -> Option<DocumentMut> {
    let quoted = |error: toml_edit::TomlError| {
        let (span, mut text) = (error.span()?, text.to_owned());
        let digits = large_number(text.get(span.clone())?)?;
        text.replace_range(span, &format!("\"{digits}\""));
        text.parse().ok()
    };
    text.parse().map_or_else(quoted, Some)
}

/// The decimal digits of a literal that is long enough to overflow a TOML integer.
fn large_number(literal: &str) -> Option<String> {
    let literal = literal.replace('_', "");
    if let Some(hex) = literal.strip_prefix("0x").filter(|hex| hex.len() >= 16) {
        return u128::from_str_radix(hex, 16).ok().map(|number| number.to_string());
    }
    let digits = literal.strip_prefix(['-', '+']).unwrap_or(&literal);
    (digits.len() > 18 && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(literal)
}

/// Names the usual causes of a line that looks right but does not parse.
fn hint(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
    let is_invisible =
        |c: char| (c.is_whitespace() && !c.is_ascii()) || "\u{200B}\u{FEFF}".contains(c);
    if line.contains(['“', '”', '‘', '’', '„']) {
        "this line has curly quotes; use straight ones (\")"
    } else if line.contains(is_invisible) {
        "this line has a no-break or invisible space; retype its spaces"
    } else if value.starts_with('#') {
        "a colour needs quotes, or its # starts a comment"
    } else if value.starts_with(|c: char| c.is_ascii_digit()) && value.contains(',') {
        "write numbers with a decimal point and no commas, such as 0.35 or 1024"
    } else if value.starts_with('.') {
        "write a digit before the decimal point, such as 0.35"
    } else if value.contains('\\') {
        "put a path with backslashes in single quotes"
    } else if line.trim_start().starts_with('[') && !line.is_ascii() {
        "put a name with other letters than a to z in quotes, such as [biomes.\"forêt\"]"
    } else {
        ""
    }
}

/// Applies one `KEY=VALUE`, and gives its path. A value that is not TOML is taken as text.
pub fn apply_override(
    tree: &mut Node,
    schema: Type,
    setting: &str,
    problems: &mut Problems,
) -> Option<Vec<String>> {
    let origin = Origin::Override(setting.into());
    // A name in quotes may hold an equals sign of its own. The limits bound the work on bad input.
    let splits = setting.match_indices('=').map(|(at, _)| (&setting[..at], &setting[at + 1..]));
    let at_valid_key =
        splits.take(MAX_NAME_CHARS).find(|(key, _)| toml_edit::Key::parse(key).is_ok());
    let split = at_valid_key.or(setting.split_once('='));
    let Some((key, value)) = split.filter(|(key, _)| !key.trim().is_empty()) else {
        let message = "an override needs a key and a value".into();
        problems.add(&origin, message, "for example: --set cells.size=48");
        return None;
    };
    let mut path: Vec<String> = match toml_edit::Key::parse(key.trim()) {
        Ok(keys) => keys.iter().map(|key| key.get().to_owned()).collect(),
        Err(_) => key.trim().splitn(8, '.').map(str::to_owned).collect(),
    };
    let node = match value.trim().parse::<toml_edit::Value>() {
        // A seed follows the rules of `--seed`, under which `1.5` and `true` are text seeds.
        Ok(parsed) if path != ["seed"] || parsed.is_str() => {
            Node::from_value(&parsed, 0..0, &|_| origin.clone())
        }
        _ => Node::new(Value::Text(value.trim().to_owned()), origin.clone()),
    };
    // Setting a parameter or a field leaves its range and its description as they are.
    let is_entry = path.len() > 1 && !tree.at(&path).is_missing();
    let main_key = schema.at(&path).and_then(|ty| ty.main_key());
    path.extend(
        main_key.filter(|_| is_entry && !matches!(node.value, Value::Table(_))).map(str::to_owned),
    );
    let result = tree.set(&path, node);
    tree.expand_short_forms(schema);
    if let Err(help) = result {
        problems.add(&origin, format!("cannot set `{}`", shorten(key.trim())), help);
        return None;
    }
    Some(path)
}

/// A colour as `#rrggbb`.
pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
