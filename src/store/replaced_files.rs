//! Keeps the edits of a world whose file has been replaced by another world.

use rusqlite::{Params, Transaction, types::FromSql};
use std::path::Path;

/// Frees a path of the worlds with certain definitions, and says whether there were any. Those with
/// edits or bookmarks stay in the history, under a path such as `w (replaced 1).toml`.
pub(super) fn set_aside(
    transaction: &Transaction,
    origin: &str,
    is_meant: impl Fn(&str) -> bool,
) -> rusqlite::Result<bool> {
    let mut worlds: Vec<(i64, String)> = transaction
        .prepare("SELECT id, definition FROM worlds WHERE origin = ?")?
        .query_map([origin], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    worlds.retain(|it| is_meant(&it.1));
    if worlds.is_empty() {
        return Ok(false);
    }
    let taken: Vec<String> = column(transaction, "SELECT DISTINCT origin FROM worlds", [])?;
    let path = Path::new(origin);
    let stem = path.file_stem().unwrap_or_default().display();
    let aside = (1_u32..)
        .map(|it| path.with_file_name(format!("{stem} (replaced {it}).toml")).display().to_string())
        .find(|it| !taken.contains(it) && !Path::new(it).exists());
    for (id, _) in worlds {
        transaction.execute(
            "DELETE FROM worlds
             WHERE id = ? AND edit_count = 0 AND id NOT IN (SELECT world FROM bookmarks)",
            [id],
        )?;
        transaction.execute("UPDATE worlds SET origin = ? WHERE id = ?", (&aside, id))?;
    }
    transaction.execute("DELETE FROM files WHERE origin = ?", [&aside])?;
    transaction.execute("UPDATE files SET origin = ? WHERE origin = ?", (&aside, origin))?;
    Ok(true)
}

/// Whether two world files are of different kinds, and so cannot be one world before and after tuning.
pub fn differ_in_kind(a: &str, b: &str) -> bool {
    a != b && kind_of(a).zip(kind_of(b)).is_some_and(|(a, b)| a != b)
}

pub fn kind_of(text: &str) -> Option<String> {
    Some(text.parse::<toml_edit::DocumentMut>().ok()?.get("kind")?.as_str()?.to_owned())
}

pub(super) fn column<T: FromSql>(
    transaction: &Transaction,
    sql: &str,
    values: impl Params,
) -> rusqlite::Result<Vec<T>> {
    transaction.prepare(sql)?.query_map(values, |row| row.get(0))?.collect()
}
