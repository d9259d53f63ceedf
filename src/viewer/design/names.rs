//! Picks names for new entries of a world file that clash with no other entry and no painted edit.

use crate::viewer::library::edits::UndoableEdits;
use crate::{edit::Aspect, schema::node::Node};

/// Which painted edits refer to this table's entries by name.
pub fn aspect_of(table: &str) -> Option<Aspect> {
    match table {
        "biomes" => Some(Aspect::Biome),
        "species" => Some(Aspect::Plant),
        _ => None,
    }
}

pub fn free_name(table: &Node, wish: &str) -> String {
    first_name(wish, |name| table.named(name).is_missing())
}

/// A name for a new entry of the table at `key`. It avoids names that painted edits still use.
pub fn unused_name(table: &Node, key: &str, wish: &str, edits: &UndoableEdits) -> String {
    let is_used = |name: &str| aspect_of(key).is_some_and(|it| edits.uses_name(it, name));
    first_name(wish, |name| table.named(name).is_missing() && !is_used(name))
}

fn first_name(wish: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wish}_{number}"));
    [wish.to_owned()].into_iter().chain(numbered).find(|name| is_free(name)).unwrap_or_default()
}
