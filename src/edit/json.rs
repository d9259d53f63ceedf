//! Writes edits as a JSON file, in an order that makes a small change a small diff.

use super::{Aspect, Mark, PAGE_BITS, Slot, file::EditsFile};
use serde_json::Value;
use std::collections::BTreeMap;

/// The lists of a level, in order. Format 1 has the first four.
const KEYS: [&str; 8] =
    ["biomes", "blocks", "cleared", "plants", "unpainted", "uncleared", "heights", "lakes"];
const IN_FORMAT_1: usize = 4;

type Marks<'a> = Vec<(Slot, &'a Mark)>;

impl EditsFile {
    /// Equal edits give equal text.
    pub fn to_json(&self) -> String {
        let mut groups: BTreeMap<_, Marks> = BTreeMap::new();
        for (slot, mark) in self.edits.iter() {
            let list = match slot.aspect {
                Aspect::Biome if mark.is_hole() => 4,
                Aspect::Cleared if mark.is_hole() => 5,
                Aspect::Height => 6,
                Aspect::Water => 7,
                aspect => aspect as usize,
            };
            let detail =
                if matches!(slot.aspect, Aspect::Biome | Aspect::Water) { mark.detail } else { 0 };
            groups.entry((slot.level, list, &*mark.name, detail)).or_default().push((slot, mark));
        }
        let format = 1 + u8::from(groups.keys().any(|key| key.0 > 0 || key.1 >= IN_FORMAT_1));
        let mut levels: BTreeMap<u8, [Vec<String>; 8]> = [(0, <_>::default())].into();
        for ((level, list, ..), mut marks) in groups {
            marks.sort_by_key(|it| (it.0.at.z, it.0.at.x));
            levels.entry(level).or_default()[list].extend(entries(&marks));
        }
        let mut levels = levels.into_iter().map(|(level, lists)| {
            let named = KEYS.into_iter().zip(lists).enumerate();
            let shown = named
                .filter(|(index, it)| !it.1.is_empty() || (level == 0 && *index < IN_FORMAT_1));
            (
                level,
                String::from_iter(
                    shown.map(|(_, (key, entries))| format!(",\n\"{key}\": {}", list(&entries))),
                ),
            )
        });
        let fine = levels.next().unwrap_or_default().1;
        let coarse: Vec<String> =
            levels.map(|(level, lists)| format!("{{\"level\": {level}{lists}}}")).collect();
        let coarse = if coarse.is_empty() {
            String::new()
        } else {
            format!(",\n\"coarse\": {}", list(&coarse))
        };
        let (kind, seed) = (Value::from(&*self.kind), self.seed);
        format!("{{\"format\": {format}, \"kind\": {kind}, \"seed\": \"{seed}\"{fine}{coarse}}}\n")
    }
}

/// What a group of like marks adds to its list.
fn entries(marks: &Marks) -> Vec<String> {
    let (Slot { aspect, level, .. }, mark) = marks[0];
    let follows = |a: &(Slot, &Mark), b: &(Slot, &Mark)| {
        a.0.at.z == b.0.at.z && a.0.at.x + (1 << level) == b.0.at.x
    };
    let start = |run: &[(Slot, &Mark)]| format!("{}, {}", run[0].0.at.x, run[0].0.at.z);
    let runs = || {
        Vec::from_iter(
            marks.chunk_by(follows).map(|run| format!("[{}, {}]", start(run), run.len())),
        )
    };
    let name = Value::from(&*mark.name);
    match aspect {
        _ if mark.is_hole() => runs(),
        Aspect::Cleared => runs(),
        Aspect::Biome => {
            let id = mark.biome_id().map(|id| format!(r#""id": {id}, "#));
            let keys: String = id
                .into_iter()
                .chain(mark.biome_color().map(|it| format!(r#""color": {it:?}, "#)))
                .collect();
            vec![format!(r#"{{"name": {name}, {keys}"runs": {}}}"#, list(&runs()))]
        }
        Aspect::Block => vec![format!(r#"{{"name": {name}, "runs": {}}}"#, list(&runs()))],
        Aspect::Water => {
            vec![format!(r#"{{"surface": {}, "runs": {}}}"#, mark.number(), list(&runs()))]
        }
        Aspect::Plant => {
            let place = |it: &(Slot, &Mark)| {
                let [across, down] = it.1.millimetres();
                format!("[{}, {across}, {down}]", start(&[*it]))
            };
            vec![format!(
                r#"{{"name": {name}, "places": {}}}"#,
                list(&Vec::from_iter(marks.iter().map(place)))
            )]
        }
        Aspect::Height => {
            // Rows end at fixed columns, so that a change rewrites only short lines.
            let page = |it: &(Slot, &Mark)| it.0.at.x >> (level + PAGE_BITS);
            let rises = |row: &[(Slot, &Mark)]| {
                String::from_iter(row.iter().map(|it| format!(", {}", it.1.number())))
            };
            let rows = marks.chunk_by(|a, b| follows(a, b) && page(a) == page(b));
            rows.map(|row| format!("[{}{}]", start(row), rises(row))).collect()
        }
    }
}

/// One entry a line, so that version control shows what has changed.
fn list(entries: &[String]) -> String {
    if entries.is_empty() { "[]".into() } else { format!("[\n  {}]", entries.join(",\n  ")) }
}
