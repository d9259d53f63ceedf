//! The keys of a world file that turn names on and shape them.

use crate::place::keys::{CITY, LAND_KINDS};
use crate::schema::problems::{Problems, shorten};
use crate::schema::typed::{Named, tables};
use crate::schema::{Field, MAX_NAME_CHARS, TEXT, list, node::Node, number, replacing};

const LISTS: Field = replacing(&list(&TEXT, 4096), 64);
/// What a road's patterns can use besides the lists of words.
const ENDS: [&str; 2] = ["from", "to"];
/// What stands for a word of the local language, unless the file has a list of that name.
const NAME: &str = "name";
pub const REGION_KM: f64 = 12.0;
/// Whose usual patterns a road takes.
pub const ROAD: &str = "a road";

tables! {
    NameKeys {
        region_km: Option<f64> = number(1.0, 10_000.0, "km") => "About how far one dialect reaches; 12 if left out";
        words: Named<Vec<String>> = LISTS => "Lists of your own words, which patterns use as `{list}`";
        patterns: Named<Vec<String>> = LISTS => "For a kind of feature, the forms that its names take, such as `\"{name} Ford\"`";
    }
}

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    /// What stands between braces.
    Blank(&'a str),
}

pub(super) fn pieces(mut pattern: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some((text, (blank, rest))) =
        pattern.split_once('{').and_then(|it| Some((it.0, it.1.split_once('}')?)))
    {
        pieces.extend([Piece::Text(text), Piece::Blank(blank)]);
        pattern = rest;
    }
    pieces.push(Piece::Text(pattern));
    pieces
}

pub(super) fn usual_patterns(kind: &str) -> &'static [&'static str] {
    match kind {
        "ruin" => &["Ruins of {name}", "Old {name}"],
        "altar" => &["Altar of {name}"],
        "mine" => &["{name} Mine"],
        ROAD => &["{from}–{to} Road"],
        "summit" => &["Mount {name}", "{name} Peak"],
        "a low summit" => &["{name} Hill", "{name} Tor", "{name} Fell"],
        "river" => &["River {name}", "{name} River"],
        "lake" => &["Lake {name}", "Lake {name}", "{name} Mere"],
        "bay" => &["{name} Bay", "Bay of {name}"],
        "sea" => &["{name} Sea", "Sea of {name}"],
        "a range" => &["{name} Mountains", "{name} Range", "{name} Highlands"],
        "a forest" => &["{name} Forest", "{name} Woods", "{name} Weald"],
        "a desert" => &["{name} Wastes", "{name} Barrens"],
        "a marsh" => &["{name} Marsh", "{name} Fens"],
        "a snowfield" => &["{name} Tundra", "{name} Snows"],
        "a plain" => &["{name} Downs", "{name} Plain", "{name} Heath"],
        _ => &["{name}"],
    }
}

pub fn check(world: &Node, problems: &mut Problems) {
    let [words, patterns] = ["names.words", "names.patterns"].map(|key| world.get(key));
    for (table, (name, list)) in [("words", words), ("patterns", patterns)]
        .iter()
        .flat_map(|it| it.1.entries().iter().map(|entry| (it.0, entry)))
    {
        let path = format!("names.{table}.{}", shorten(name));
        if list.items().is_empty() && !list.is_missing() {
            problems.add(&list.origin, format!("`{path}` is empty"), "add to it, or remove it");
        }
        let is_unfit = |text: &str| {
            text.trim().is_empty()
                || text.chars().count() > MAX_NAME_CHARS
                || text.contains(char::is_control)
        };
        if let Some(item) = list.items().iter().find(|it| it.text().is_some_and(is_unfit)) {
            problems.add(
                &item.origin,
                format!("each of `{path}` must be one line of 1 to {MAX_NAME_CHARS} characters"),
                "",
            );
        }
    }
    for (name, list) in words.entries().iter().filter(|it| ENDS.contains(&&*it.0)) {
        problems.add(
            &list.key_origin,
            format!("a list of words cannot be called `{name}`"),
            "that is an end of a road",
        );
    }
    let roads = world.get("roads").names();
    let kinds = [&world.get("places").names()[..], &roads, &[CITY], &LAND_KINDS].concat();
    for (kind, list) in patterns.entries() {
        let path = format!("names.patterns.{}", shorten(kind));
        if !kinds.contains(&&**kind) {
            problems.add_unknown(
                &list.key_origin,
                format!("`{path}` is for no kind of feature"),
                kind,
                &kinds,
            );
        }
        let known =
            [&words.names()[..], &[NAME], if roads.contains(&&**kind) { &ENDS } else { &[] }]
                .concat();
        for (item, piece) in list.items().iter().flat_map(|it| {
            pieces(it.text().unwrap_or_default()).into_iter().map(move |piece| (it, piece))
        }) {
            match piece {
                Piece::Blank(blank) if !known.contains(&blank) => problems.add_unknown(
                    &item.origin,
                    format!("`{path}` cannot use `{{{}}}`", shorten(blank)),
                    blank,
                    &known,
                ),
                Piece::Text(text) if text.contains(['{', '}']) => problems.add(
                    &item.origin,
                    format!("`{path}` has a brace without its partner"),
                    "write a blank as `{name}`",
                ),
                _ => {}
            }
        }
    }
}
