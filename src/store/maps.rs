//! The maps that the server makes in the background, and their chunks.

use super::{Store, StoreError};
use crate::math::{coords::ChunkCoord, seed::Seed};
use rusqlite::{Error, OptionalExtension, Row, params, types::Type};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub const MAX_MAPS: i64 = 4096;
pub const MAX_UNFINISHED_MAPS: i64 = 256;
pub const MAX_MAP_BYTES: i64 = 1 << 30;
/// What a chunk's row takes besides its blocks.
const ROW_BYTES: i64 = 64;

/// A world file and its overrides. With a seed, they make the world again.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub file: Vec<u8>,
    pub overrides: Vec<String>,
}

/// The chunks that cover a square of blocks from the origin. Their ids run from 1, row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub size: u32,
    pub chunk_size: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredMap {
    pub id: i64,
    pub seed: Seed,
    pub square: Square,
    pub chunks_made: i64,
    /// Why it cannot be finished.
    pub error: Option<String>,
    pub biomes: Value,
}

/// The limit that a new map would pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoRoom {
    Maps,
    UnfinishedMaps,
    Bytes,
}

impl Square {
    fn chunks_across(self) -> i64 {
        self.size.div_ceil(self.chunk_size).into()
    }

    pub fn chunk_count(self) -> i64 {
        self.chunks_across().pow(2)
    }

    pub fn blocks_per_chunk(self) -> i64 {
        i64::from(self.chunk_size).pow(2)
    }

    pub fn coord(self, id: i64) -> ChunkCoord {
        ChunkCoord::new((id - 1) % self.chunks_across(), (id - 1) / self.chunks_across())
    }
}

impl StoredMap {
    const COLUMNS: &str = "id, seed, size, chunk_size, chunks_left, error, biomes";

    fn read(row: &Row) -> rusqlite::Result<Self> {
        let length = |column: usize| match row.get(column)? {
            0_u16 => Err(Error::IntegralValueOutOfRange(column, 0)),
            blocks => Ok(u32::from(blocks)),
        };
        let square = Square { size: length(2)?, chunk_size: length(3)? };
        Ok(Self {
            id: row.get(0)?,
            seed: (row.get::<_, i64>(1)? as u64).into(),
            square,
            chunks_made: square.chunk_count() - i64::from(row.get::<_, u32>(4)?),
            error: row.get(5)?,
            biomes: from_json(row, 6)?,
        })
    }
}

fn from_json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|cause| Error::FromSqlConversionFailure(column, Type::Text, cause.into()))
}

impl Store {
    /// Gives the new map's id, which no other map ever has. Its room is set aside at once.
    pub fn add_map(
        &mut self,
        definition: &Definition,
        biomes: &Value,
        seed: Seed,
        square: Square,
    ) -> Result<Result<i64, NoRoom>, StoreError> {
        let (biomes, overrides) = (biomes.to_string(), json!(definition.overrides).to_string());
        let bytes = square.chunk_count() * (square.blocks_per_chunk() + ROW_BYTES)
            + (biomes.len() + overrides.len() + definition.file.len()) as i64;
        self.write(|transaction| {
            let sql = "SELECT count(*), count(*) FILTER (WHERE chunks_left > 0 AND error IS NULL),
                       coalesce(sum(bytes), 0) FROM maps";
            let (maps, unfinished, taken): (i64, i64, i64) =
                transaction.query_row(sql, [], |row| row.try_into())?;
            if maps >= MAX_MAPS {
                return Ok(Err(NoRoom::Maps));
            } else if taken > MAX_MAP_BYTES - bytes {
                return Ok(Err(NoRoom::Bytes));
            } else if unfinished >= MAX_UNFINISHED_MAPS {
                return Ok(Err(NoRoom::UnfinishedMaps));
            }
            let (Square { size, chunk_size }, left) = (square, square.chunk_count());
            let (seed, file) = (seed.bits() as i64, &definition.file);
            transaction.execute(
                "INSERT INTO maps
                 (seed, size, chunk_size, chunks_left, bytes, biomes, overrides, definition)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                params![seed, size, chunk_size, left, bytes, biomes, overrides, file],
            )?;
            Ok(Ok(transaction.last_insert_rowid()))
        })
    }

    pub fn map(&mut self, id: i64) -> Result<Option<StoredMap>, StoreError> {
        let sql = format!("SELECT {} FROM maps WHERE id = ?", StoredMap::COLUMNS);
        self.read(|transaction| transaction.query_row(&sql, [id], StoredMap::read).optional())
    }

    pub fn oldest_unfinished_map(&mut self) -> Result<Option<StoredMap>, StoreError> {
        let sql = format!(
            "SELECT {} FROM maps WHERE chunks_left > 0 AND error IS NULL ORDER BY id LIMIT 1",
            StoredMap::COLUMNS
        );
        self.read(|transaction| transaction.query_row(&sql, [], StoredMap::read).optional())
    }

    /// A map that is done has none, since a pack would soon fill the store.
    pub fn definition_of_map(&mut self, id: i64) -> Result<Option<Definition>, StoreError> {
        let sql = "SELECT overrides, definition FROM maps WHERE id = ? AND chunks_left > 0";
        let read = |row: &Row| Ok(Definition { overrides: from_json(row, 0)?, file: row.get(1)? });
        self.read(|transaction| transaction.query_row(sql, [id], read).optional())
    }

    /// Adds the biomes of the chunks that follow those that `map` had when it was read. If another
    /// process has added any since, this adds nothing, so no chunk is doubled or left out.
    pub fn extend_map(&mut self, map: &StoredMap, chunks: &[Vec<u8>]) -> Result<(), StoreError> {
        self.write(|transaction| {
            let sql = "UPDATE maps SET chunks_left = chunks_left - ?
                       WHERE id = ? AND chunks_left = ?";
            let left = map.square.chunk_count() - map.chunks_made;
            if transaction.execute(sql, [chunks.len() as i64, map.id, left])? == 1 {
                let mut insert = transaction.prepare("INSERT INTO map_chunks VALUES (?, ?, ?)")?;
                for (id, biomes) in (map.chunks_made + 1..).zip(chunks) {
                    insert.execute(params![map.id, id, biomes])?;
                }
            }
            let sql = "UPDATE maps SET bytes = bytes - length(definition), definition = x''
                       WHERE id = ? AND chunks_left = 0";
            transaction.execute(sql, [map.id]).map(drop)
        })
    }

    pub fn fail_map(&mut self, id: i64, error: &str) -> Result<(), StoreError> {
        let sql = "UPDATE maps SET error = ? WHERE id = ? AND chunks_left > 0";
        self.write(|transaction| transaction.execute(sql, params![error, id]).map(drop))
    }

    /// The ids and biomes of at most `count` chunks, in order.
    pub fn map_chunks(
        &mut self,
        map: i64,
        after_id: i64,
        count: i64,
    ) -> Result<Vec<(i64, Vec<u8>)>, StoreError> {
        self.read(|transaction| {
            let mut chunks = transaction.prepare(
                "SELECT id, biomes FROM map_chunks WHERE map = ? AND id > ? ORDER BY id LIMIT ?",
            )?;
            chunks.query_map([map, after_id, count], |row| row.try_into())?.collect()
        })
    }

    /// Deletes every map, and says how many there were.
    pub fn clear_maps(&mut self) -> Result<usize, StoreError> {
        self.write(|transaction| transaction.execute("DELETE FROM maps", []))
    }
}
