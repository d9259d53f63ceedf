//! Keeps edits and bookmarks with their world when its file is moved, replaced or saved elsewhere.

use super::renames::Renames;
use super::replaced_files::{column, differ_in_kind, set_aside};
use super::worlds::{Identity, StoredWorld};
use super::{Store, StoreError};
use crate::schema::parse::{MAX_FILE_BYTES, decode};
use rusqlite::{OptionalExtension, Transaction, params};
use std::path::Path;

impl Store {
    /// Updates the store if the file at a world's path has been moved or replaced. Returns whether
    /// what was stored under that path belongs to another world.
    pub fn follow_file(&mut self, world: &StoredWorld) -> Result<bool, StoreError> {
        let origin = &*world.identity.origin;
        if !Path::new(origin).is_absolute() {
            return Ok(false);
        }
        let was_another = self.write(|transaction| {
            let has_moved = follow_id(transaction, origin)?;
            let was_another = has_moved
                | set_aside(transaction, origin, |it| differ_in_kind(it, &world.definition))?;
            note_file(transaction, origin).map(|()| was_another)
        })?;
        self.follow_move(world).map(|()| was_another)
    }

    /// The current identity of a world in the history. It changes if another file has taken its
    /// path.
    pub fn locate(&mut self, identity: &Identity) -> Result<Identity, StoreError> {
        self.write(|transaction| {
            let id = identity.id(transaction)?;
            if Path::new(&identity.origin).is_absolute() {
                follow_id(transaction, &identity.origin)?;
            }
            let found = column(transaction, "SELECT origin FROM worlds WHERE id = ?", [id])?.pop();
            Ok(Identity { origin: found.unwrap_or(identity.origin.clone()), seed: identity.seed })
        })
    }

    /// Recognises a moved file by its text: it is new to the store, and equal to a file that is
    /// gone. Its edits are copied, not moved, since the other file may be on a drive that is not
    /// plugged in.
    pub fn follow_move(&mut self, world: &StoredWorld) -> Result<(), StoreError> {
        let (origin, seed) = world.identity.key();
        let twins: Vec<String> = self.read(|transaction| {
            let sql = "SELECT origin FROM worlds WHERE seed = ?2 AND definition = ?3
                       AND NOT EXISTS (SELECT 1 FROM worlds WHERE origin = ?1 AND seed = ?2)
                       ORDER BY opened DESC";
            column(transaction, sql, params![origin, seed, world.definition])
        })?;
        let is_gone = |path: &Path| {
            let is_replaced =
                || small_text(path).is_some_and(|it| differ_in_kind(&it, &world.definition));
            path.is_absolute() && (matches!(path.try_exists(), Ok(false)) || is_replaced())
        };
        let old = twins.into_iter().find(|twin| is_gone(Path::new(twin)));
        let Some(origin) = old.filter(|_| Path::new(origin).is_absolute()) else { return Ok(()) };
        self.write(|it| copy(it, &Identity { origin, seed: world.identity.seed }, world))
    }

    /// Records that the viewer has saved a world to a file. A new name gets copies of the bookmarks
    /// and edits, and a world that the file replaces keeps its own.
    pub fn note_save(
        &mut self,
        from: &Identity,
        to: &StoredWorld,
        renames: &Renames,
    ) -> Result<(), StoreError> {
        let origin = &*to.identity.origin;
        self.write(|transaction| {
            if from.origin != origin {
                set_aside(transaction, origin, |_| true)?;
                copy(transaction, from, to)?;
            }
            renames.commit(transaction, origin)?;
            to.put(transaction)?;
            note_file(transaction, origin)
        })
    }
}

/// Updates the paths of worlds whose files have moved. Returns whether that affected `origin`.
///
/// An editor saves by putting a new file in the old one's place, and may keep the old one as
/// `w.toml~`. So a file has moved only if it is found again with the same extension.
fn follow_id(transaction: &Transaction, origin: &str) -> rusqlite::Result<bool> {
    let (path, last) = (Path::new(origin), last_id(transaction, origin)?);
    let Some(id) = file_id(path).filter(|id| Some(id) != last.as_ref()) else { return Ok(false) };
    let is_alike = |other: &Path| other.extension() == path.extension();
    let departed = last.and_then(|last| {
        let mut siblings = path.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
        siblings.find(|it| is_alike(it) && file_id(it).as_ref() == Some(&last))
    });
    if let Some(new) = &departed {
        relocate(transaction, origin, &new.display().to_string())?;
    }

    let sql = "SELECT origin FROM files WHERE id = ? AND origin != ?";
    let Some(old) = column::<String>(transaction, sql, (&id, origin))?.pop() else {
        return Ok(departed.is_some());
    };
    if is_alike(Path::new(&old)) && last_id(transaction, &old)? == Some(id) {
        return relocate(transaction, &old, origin).map(|()| true);
    }
    // The world at its old path has gone on without it.
    let sql = "INSERT INTO worlds (origin, seed, seed_text, opened, sight, definition, is_tuned)
               SELECT ?2, seed, seed_text, opened, sight, definition, is_tuned FROM worlds
               WHERE origin = ?1 ON CONFLICT DO NOTHING RETURNING seed";
    for seed in column::<i64>(transaction, sql, (&old, origin))? {
        let [from, to] = [&old, origin]
            .map(|it| Identity { origin: it.into(), seed: (seed as u64).into() }.id(transaction));
        copy_rows(transaction, from?, to?)?;
    }
    Ok(departed.is_some())
}

/// A file's inode and creation time, which survive a move within one disk. An inode alone is soon
/// used again.
#[cfg(unix)]
fn file_id(path: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;
    let file = path.symlink_metadata().ok().filter(|it| it.is_file() && it.nlink() == 1)?;
    let created = file.created().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?;
    Some(format!("{} {}", file.ino(), created.as_nanos()))
}

#[cfg(not(unix))]
fn file_id(_: &Path) -> Option<String> {
    None
}

fn last_id(transaction: &Transaction, origin: &str) -> rusqlite::Result<Option<String>> {
    let sql = "SELECT id FROM files WHERE origin = ? ORDER BY seen DESC LIMIT 1";
    transaction.query_row(sql, [origin], |row| row.get(0)).optional()
}

fn note_file(transaction: &Transaction, origin: &str) -> rusqlite::Result<()> {
    let last = last_id(transaction, origin)?;
    if let Some(id) = file_id(Path::new(origin)).filter(|id| Some(id) != last.as_ref()) {
        transaction.execute("REPLACE INTO files (id, origin) VALUES (?, ?)", (id, origin))?;
    }
    Ok(())
}

fn relocate(transaction: &Transaction, from: &str, to: &str) -> rusqlite::Result<()> {
    set_aside(transaction, to, |_| true)?;
    transaction.execute("UPDATE worlds SET origin = ?2 WHERE origin = ?1", (from, to))?;
    transaction.execute("UPDATE files SET origin = ?2 WHERE origin = ?1", (from, to)).map(drop)
}

fn copy(transaction: &Transaction, from: &Identity, to: &StoredWorld) -> rusqlite::Result<()> {
    copy_rows(transaction, from.id(transaction)?, Some(to.put(transaction)?))
}

fn copy_rows(
    transaction: &Transaction,
    from: Option<i64>,
    to: Option<i64>,
) -> rusqlite::Result<()> {
    transaction.execute(
        "REPLACE INTO edits SELECT ?2, z, x, aspect, name, detail FROM edits WHERE world = ?1",
        (from, to),
    )?;
    transaction.execute(
        "INSERT INTO bookmarks (world, name, sight, definition)
         SELECT ?2, name, sight, definition FROM bookmarks WHERE world = ?1
         AND (name, sight) NOT IN (SELECT name, sight FROM bookmarks WHERE world = ?2)",
        (from, to),
    )?;
    let sql = "UPDATE worlds SET edit_count = (SELECT count(*) FROM edits WHERE world = ?1)
               WHERE id = ?1";
    transaction.execute(sql, [to]).map(drop)
}

fn small_text(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|it| it.is_file() && it.len() <= MAX_FILE_BYTES as u64)?;
    decode(&std::fs::read(path).ok()?).ok()
}
