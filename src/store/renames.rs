//! Renames of biomes and species that a world's file does not hold yet.
//!
//! Stored edits keep the names that the file has, until the file is saved. So a rename that is
//! never saved needs no rollback.

use crate::edit::{Aspect, Change, Edits, Slot};
use rusqlite::{Transaction, params};
use serde::{Deserialize, Serialize};

/// Renames are stored in a last comment line of the definition, which begins with this.
const COMMENT: &str = "\n# vastmap renames: ";

/// A list of renames. Each swaps two names, so any series of them can be reversed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Renames(Vec<(u8, [String; 2])>);

impl Renames {
    pub fn one(aspect: Aspect, old: &str, new: &str) -> Self {
        // Sorted, so that a rename and its inverse are equal, and cancel in `then`.
        Self(vec![(aspect as u8, [old.min(new).into(), old.max(new).into()])])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().rev().cloned().collect())
    }

    pub fn then(mut self, later: &Self) -> Self {
        for swap in &later.0 {
            if self.0.pop_if(|last| last == swap).is_none() {
                self.0.push(swap.clone());
            }
        }
        self
    }

    fn new_name<'a>(&'a self, aspect: Aspect, name: &'a str) -> &'a str {
        let swaps = self.0.iter().filter(|swap| swap.0 == aspect as u8);
        swaps.fold(name, |name, (_, pair)| {
            pair.iter().position(|it| it == name).map_or(name, |index| &pair[1 - index])
        })
    }

    pub fn apply_to_changes(&self, changes: &mut [Change]) {
        for Change { slot: Slot { aspect, .. }, mark } in changes {
            if let Some(mark) = mark
                && self.new_name(*aspect, &mark.name) != &*mark.name
            {
                mark.name = self.new_name(*aspect, &mark.name).into();
            }
        }
    }

    pub fn apply(&self, edits: &mut Edits) {
        if !self.is_empty() {
            let is_renamed = |it: &Change| {
                it.mark.iter().any(|mark| self.new_name(it.slot.aspect, &mark.name) != &*mark.name)
            };
            let mut changes: Vec<Change> = edits.additions().filter(is_renamed).collect();
            self.apply_to_changes(&mut changes);
            edits.extend(changes);
        }
    }

    /// A definition to store: a world's text, with these as its last line.
    pub fn attach(&self, text: &str) -> String {
        match self.is_empty() {
            true => text.to_owned(),
            false => format!("{text}{COMMENT}{}", serde_json::json!(self)),
        }
    }

    pub fn detach(definition: &str) -> (&str, Self) {
        let parts = definition.rsplit_once(COMMENT);
        let parts = parts.and_then(|(text, list)| Some((text, serde_json::from_str(list).ok()?)));
        parts.unwrap_or((definition, Self::default()))
    }

    /// Call when the file at the path `origin` has been saved with these renames. It renames the
    /// stored edits of every seed of that file. Older stored copies of the file still have the old
    /// names, so each gets the inverse renames attached.
    pub(super) fn commit(&self, transaction: &Transaction, origin: &str) -> rusqlite::Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let is_of_file = "IN (SELECT id FROM worlds WHERE origin = ?1)";
        for (aspect, [a, b]) in &self.0 {
            let sql = format!(
                "UPDATE edits SET name = iif(name = ?3, ?4, ?3)
                 WHERE world {is_of_file} AND aspect % 8 = ?2 AND name IN (?3, ?4)"
            );
            transaction.execute(&sql, params![origin, aspect, a, b])?;
        }
        for (table, world) in [("worlds", "id"), ("bookmarks", "world")] {
            let sql = format!(
                "SELECT id, definition FROM {table} WHERE {world} {is_of_file} AND definition IS NOT NULL"
            );
            let rows: Vec<(i64, String)> = transaction
                .prepare(&sql)?
                .query_map([origin], |row| row.try_into())?
                .collect::<Result<_, _>>()?;
            for (id, definition) in rows {
                let (text, earlier) = Self::detach(&definition);
                let sql = format!("UPDATE {table} SET definition = ? WHERE id = ?");
                transaction.execute(&sql, (self.reversed().then(&earlier).attach(text), id))?;
            }
        }
        Ok(())
    }
}
