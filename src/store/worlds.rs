//! The history of worlds, and their bookmarks.

use super::replaced_files::{differ_in_kind, set_aside};
use super::{Store, StoreError};
use crate::math::seed::Seed;
use rusqlite::{OptionalExtension, Row, Transaction, params};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::time::{SystemTime, UNIX_EPOCH};

/// Of the worlds that have no bookmark and no edit, only the latest are kept.
pub const MAX_PLAIN_WORLDS: u32 = 200;

/// What edits and bookmarks belong to. Tuning a world does not change it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// A preset's name, or a file's full path.
    pub origin: String,
    #[serde(serialize_with = "write_seed", deserialize_with = "read_seed")]
    pub seed: Seed,
}

/// All that is needed to show a world again. Every write takes one, so that it succeeds even if
/// another process has just forgotten that world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredWorld {
    pub identity: Identity,
    pub seed_text: String,
    /// A whole world file, with any [renames](super::renames) attached.
    pub definition: String,
    /// Whether unsaved changes or overrides set the definition apart from its origin's.
    pub is_tuned: bool,
    /// Where it was left, as the viewer's flags.
    #[serde(rename = "sight")]
    pub viewport: String,
}

/// A line of the history.
#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    pub identity: Identity,
    pub seed_text: String,
    pub opened_ms: i64,
    pub edit_count: i64,
    /// A PNG.
    pub thumbnail: Option<Vec<u8>>,
    pub bookmarks: Vec<Bookmark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bookmark {
    pub id: i64,
    pub name: String,
    pub viewport: String,
    /// The world that it was made in, if nothing else holds that any more.
    pub definition: Option<String>,
}

pub fn now_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

fn write_seed<S: Serializer>(seed: &Seed, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_u64(seed.bits())
}

fn read_seed<'de, D: Deserializer<'de>>(source: D) -> Result<Seed, D::Error> {
    u64::deserialize(source).map(Seed::from)
}

impl Identity {
    pub(super) fn key(&self) -> (&str, i64) {
        (&self.origin, self.seed.bits() as i64)
    }

    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self { origin: row.get("origin")?, seed: (row.get::<_, i64>("seed")? as u64).into() })
    }

    pub(super) fn id(&self, transaction: &Transaction) -> rusqlite::Result<Option<i64>> {
        let sql = "SELECT id FROM worlds WHERE origin = ? AND seed = ?";
        transaction.query_row(sql, self.key(), |row| row.get(0)).optional()
    }
}

impl StoredWorld {
    pub fn is_same_world(&self, other: &Self) -> bool {
        self.identity == other.identity && !differ_in_kind(&self.definition, &other.definition)
    }

    /// Writes it, as the latest of the history.
    pub(super) fn put(&self, transaction: &Transaction) -> rusqlite::Result<i64> {
        let (origin, seed) = self.identity.key();
        let sql = "SELECT definition FROM worlds WHERE origin = ? AND seed = ?";
        let last: Option<String> =
            transaction.query_row(sql, (origin, seed), |row| row.get(0)).optional()?;
        if last.is_some_and(|it| differ_in_kind(&it, &self.definition)) {
            set_aside(transaction, origin, |it| differ_in_kind(it, &self.definition))?;
        }
        transaction.query_row(
            "INSERT INTO worlds (origin, seed, seed_text, opened, sight, definition, is_tuned)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT DO UPDATE
             SET seed_text = ?3, opened = ?4, sight = ?5, definition = ?6, is_tuned = ?7
             RETURNING id",
            params![
                origin,
                seed,
                self.seed_text,
                now_ms(),
                self.viewport,
                self.definition,
                self.is_tuned
            ],
            |row| row.get(0),
        )
    }
}

impl Store {
    /// Puts a world at the top of the history. Without a thumbnail, it keeps the one that it has.
    pub fn visit(
        &mut self,
        world: &StoredWorld,
        thumbnail: Option<&[u8]>,
    ) -> Result<(), StoreError> {
        self.write(|transaction| {
            let id = world.put(transaction)?;
            let sql = "UPDATE worlds SET thumbnail = coalesce(?, thumbnail) WHERE id = ?";
            transaction.execute(sql, params![thumbnail, id])?;
            transaction.execute(
                "DELETE FROM worlds WHERE id IN (
                     SELECT id FROM worlds
                     WHERE edit_count = 0 AND id NOT IN (SELECT world FROM bookmarks)
                     ORDER BY opened DESC, id DESC LIMIT -1 OFFSET ?)",
                [MAX_PLAIN_WORLDS],
            )?;
            Ok(())
        })
    }

    /// The latest first.
    pub fn history(&mut self) -> Result<Vec<Visit>, StoreError> {
        self.read(|transaction| {
            let mut bookmarks = transaction.prepare(
                "SELECT id, name, sight, definition FROM bookmarks WHERE world = ? ORDER BY id",
            )?;
            let bookmark = |row: &Row| {
                let (id, name, viewport, definition) = row.try_into()?;
                Ok(Bookmark { id, name, viewport, definition })
            };
            let mut worlds = transaction.prepare(
                "SELECT id, origin, seed, seed_text, opened, edit_count, thumbnail FROM worlds
                 ORDER BY opened DESC, id DESC",
            )?;
            let visits = worlds.query_map([], |row| {
                let id: i64 = row.get("id")?;
                Ok(Visit {
                    identity: Identity::read(row)?,
                    seed_text: row.get("seed_text")?,
                    opened_ms: row.get("opened")?,
                    edit_count: row.get("edit_count")?,
                    thumbnail: row.get("thumbnail")?,
                    bookmarks: bookmarks.query_map([id], bookmark)?.collect::<Result<_, _>>()?,
                })
            })?;
            visits.collect()
        })
    }

    pub fn world(&mut self, identity: &Identity) -> Result<Option<StoredWorld>, StoreError> {
        let sql = "SELECT seed_text, definition, is_tuned, sight FROM worlds
                   WHERE origin = ? AND seed = ?";
        let world = |row: &Row| {
            let (seed_text, definition, is_tuned, viewport) = row.try_into()?;
            Ok(StoredWorld {
                identity: identity.clone(),
                seed_text,
                definition,
                is_tuned,
                viewport,
            })
        };
        self.read(|transaction| transaction.query_row(sql, identity.key(), world).optional())
    }

    /// Deletes a world with its bookmarks and edits.
    pub fn forget(&mut self, identity: &Identity) -> Result<(), StoreError> {
        let sql = "DELETE FROM worlds WHERE origin = ? AND seed = ?";
        self.write(|transaction| transaction.execute(sql, identity.key()).map(drop))
    }

    /// Opening a world anew replaces its stored definition. If that was a tuning that no file holds
    /// and the user has worked in it, its bookmarks keep it, and if it has none it gets one.
    pub fn keep_tuning(&mut self, opened: &StoredWorld) -> Result<(), StoreError> {
        let (origin, seed) = opened.identity.key();
        self.write(|transaction| {
            let sql = "SELECT id FROM worlds WHERE origin = ? AND seed = ? AND is_tuned AND definition != ?";
            let found = transaction.query_row(sql, params![origin, seed, opened.definition], |it| it.get(0));
            let id: Option<i64> = found.optional()?;
            let kept = transaction.execute(
                "UPDATE bookmarks SET definition = (SELECT definition FROM worlds WHERE id = ?1)
                 WHERE world = ?1 AND definition IS NULL",
                [id],
            )?;
            transaction.execute(
                "INSERT INTO bookmarks (world, name, sight, definition)
                 SELECT id, 'As it was tuned', sight, definition FROM worlds
                 WHERE id = ?1 AND edit_count > 0 AND ?2 AND definition NOT IN (
                     SELECT definition FROM bookmarks WHERE world = ?1 AND definition IS NOT NULL)",
                (id, kept == 0),
            )?;
            opened.put(transaction).map(drop)
        })
    }

    pub fn add_bookmark(&mut self, world: &StoredWorld, name: &str) -> Result<(), StoreError> {
        self.write(|transaction| {
            let sql = "INSERT INTO bookmarks (world, name, sight) VALUES (?, ?, ?)";
            transaction
                .execute(sql, params![world.put(transaction)?, name, world.viewport])
                .map(drop)
        })
    }

    pub fn rename_bookmark(&mut self, id: i64, name: &str) -> Result<(), StoreError> {
        let sql = "UPDATE bookmarks SET name = ? WHERE id = ?";
        self.write(|transaction| transaction.execute(sql, params![name, id]).map(drop))
    }

    pub fn remove_bookmark(&mut self, id: i64) -> Result<(), StoreError> {
        let sql = "DELETE FROM bookmarks WHERE id = ?";
        self.write(|transaction| transaction.execute(sql, [id]).map(drop))
    }
}
