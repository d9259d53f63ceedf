//! Formats names and numbers for labels, and reads typed paths.

use std::path::{Path, PathBuf};

/// A name from a world file, as a label.
pub fn display_name(name: &str) -> String {
    name.replace('_', " ")
}

pub fn capitalised(key: &str) -> String {
    let mut letters = key.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().replace('_', " ")
}

pub fn length(metres: f64) -> String {
    match metres {
        1e9.. => format!("{:.2} million km", metres / 1e9),
        1e4.. => format!("{:.2} km", metres / 1e3),
        1e2.. => format!("{metres:.0} m"),
        _ => format!("{metres:.1} m"),
    }
}

pub fn with_unit(value: f64, unit: &str) -> String {
    match unit {
        "m" => format!("{value:.1} m"),
        "degrees" => format!("{value:.1}°"),
        _ => format!("{value:.3} {unit}").trim_end().to_owned(),
    }
}

/// A sample cannot show that something never occurs, so no share reads as zero.
pub fn percent(share: f64) -> String {
    if share < 0.0005 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * share) }
}

pub fn edit_count(edits: usize) -> String {
    format!("{} edit{}", indicatif::HumanCount(edits as u64), if edits == 1 { "" } else { "s" })
}

/// A path as people paste it: in quotes, or from `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
