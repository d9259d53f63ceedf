//! Turns a world file and its overrides into a definition, or into every reason why not.

use super::folder::{self, Folder};
use super::pack::{Pack, is_pack};
use super::{definition::Definition, kinds::KINDS};
use crate::error::Error;
use crate::formula::compile::compile;
use crate::kind::Kind;
use crate::schema::Type;
use crate::schema::check::check;
use crate::schema::node::{Node, Origin};
use crate::schema::parse::{apply_override, decode, parse};
use crate::schema::problems::{Problems, Summary, nearest, shorten, suggest};
use std::sync::Arc;

/// The name and text of every preset.
pub fn presets() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    KINDS.iter().flat_map(|kind| kind.presets)
}

pub fn preset_text(name: &str) -> Result<&'static str, Error> {
    text_among(&Vec::from_iter(presets().copied()), "preset", name)
}

/// The text of the named file among some, which a refusal calls `what`.
pub fn text_among<'a>(files: &[(&str, &'a str)], what: &str, name: &str) -> Result<&'a str, Error> {
    files.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
        let help = suggest(name, &Vec::from_iter(files.iter().map(|it| it.0)));
        Error::World(format!("there is no {what} `{}`; {help}", shorten(name)))
    })
}

/// The values that a kind's files take where they leave keys out.
pub fn defaults(kind: &Kind, problems: &mut Problems) -> Option<Node> {
    parse(&mut kind.presets[0].1.to_owned(), true, problems)
}

/// `overrides` are `KEY=VALUE`, applied in order over the file and its defaults. A pack is its own folder.
pub fn define(
    file_name: &str,
    bytes: &[u8],
    overrides: &[String],
    folder: &dyn Folder,
) -> Result<Definition, Error> {
    let unreadable = |why| Error::World(format!("cannot read {file_name}: {why}"));
    let pack = is_pack(bytes).then(|| Pack::read(bytes)).transpose().map_err(unreadable)?;
    let (bytes, folder) =
        pack.as_ref().map_or((bytes, folder), |pack| (pack.text.as_bytes(), pack));
    let mut text = decode(bytes).map_err(unreadable)?;
    let world = build(&mut text, overrides, folder);
    world.map_err(|problems| Error::World(problems.render(file_name, &text)))
}

/// The same for a text that is being edited, whose problems need no line numbers.
pub fn define_edited(text: &str, folder: &dyn Folder) -> Result<Definition, Vec<Summary>> {
    build(&mut text.to_owned(), &[], folder).map_err(|problems| problems.summaries())
}

fn build(
    text: &mut String,
    overrides: &[String],
    folder: &dyn Folder,
) -> Result<Definition, Problems> {
    let mut problems = Problems::default();
    let Some((kind, mut tree)) = checked_tree(text, overrides, &mut problems) else {
        return Err(problems);
    };
    let (mut images, mut edits) = (Vec::new(), None);
    if problems.is_empty() {
        images = folder::images(&tree, kind, folder, &mut problems);
        edits = folder::edits(&tree, kind, folder, &mut problems);
    }
    let mut formulas = compile(&tree, kind.vocabulary, &images, None, &mut problems);
    // Faults are found first, while each formula is still as the file has it.
    if problems.is_empty() && folder::mix_into_climate(&mut tree, &images) {
        formulas = compile(&tree, kind.vocabulary, &images, None, &mut problems);
    }
    let (tree, formulas) = (Arc::new(tree), Arc::new(formulas));
    let definition = Definition { kind, tree, formulas, edits, extensions: Vec::new() };
    if problems.is_empty() { Ok(definition) } else { Err(problems) }
}

fn checked_tree(
    text: &mut String,
    overrides: &[String],
    problems: &mut Problems,
) -> Option<(&'static Kind, Node)> {
    let mut tree = parse(text, false, problems)?;
    let names: Vec<&str> = KINDS.iter().map(|kind| kind.name).collect();
    let entry = likeliest_kind(&tree, &names);
    for (key, line) in
        [("format", "format = 1".into()), ("kind", format!("kind = \"{}\"", entry.name))]
    {
        if !tree.names().contains(&key) {
            let help = format!("put `{line}` at the top of the file, before any [table]");
            problems.add(&Origin::File(0..0), format!("`{key}` is missing"), help);
        }
    }
    let format = tree.get("format");
    if let Some(newer) = format.number().filter(|number| *number >= 2.0) {
        let message = format!("`format` is {newer}, but this vastmap reads format 1");
        problems.add(&format.origin, message, "a newer vastmap may have written the file");
        return None;
    }
    let schema = Type::Table(entry.keys);
    let preset = defaults(entry, problems)?;
    tree.expand_short_forms(schema);
    tree.inherit(&preset, &schema);
    for setting in overrides {
        apply_override(&mut tree, schema, setting, problems);
        // An override can put in a whole table that leaves keys out.
        tree.inherit(&preset, &schema);
    }
    let kind = tree.get("kind");
    if let Some(name) = kind.text().filter(|name| *name != entry.name) {
        let message = format!("`kind` cannot be \"{}\"", shorten(name));
        problems.add_unknown(&kind.origin, message, name, &names);
    }
    check(&mut tree, &schema, "", problems);
    (entry.check)(&tree, problems);
    Some((entry, tree))
}

/// The kind that a file names, or else the one whose keys it uses most. That lets its other
/// problems be found, without calling good keys unknown.
fn likeliest_kind(tree: &Node, names: &[&str]) -> &'static Kind {
    let named = tree.get("kind").text().and_then(|name| nearest(name, names));
    let fit = |kind: &&Kind| {
        (
            named == Some(kind.name),
            kind.keys.iter().filter(|field| !tree.named(field.key).is_missing()).count(),
        )
    };
    // Of equals, `max_by_key` takes the last.
    KINDS.iter().rev().max_by_key(fit).unwrap_or(&KINDS[0])
}
