//! The edits of stored worlds: how each differs from the edits that were saved with its file.

use super::renames::Renames;
use super::worlds::{Identity, StoredWorld};
use super::{Store, StoreError};
use crate::edit::{Aspect, Change, Edits, Mark, Slot};
use crate::math::coords::Block;
use crate::world::{World, folder::BlankFolder};
use rusqlite::{Connection, Error, OpenFlags, params};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::{path::PathBuf, sync::Arc, time::Duration};

/// What the store has of a world that is being opened.
#[derive(Default)]
pub struct Loaded {
    /// `None` if the store does not know the world.
    pub edits: Option<Edits>,
    /// Whether what was stored under its path turned out to belong to another world.
    pub was_another: bool,
}

impl Edits {
    /// A file's edits, with what the store holds beyond them.
    pub(crate) fn updated(mut self, stored: Self) -> Self {
        if self.is_empty() && !stored.iter().any(|it| *it.1 == Mark::removal()) {
            return stored;
        }
        let change =
            |it: Change| Change { mark: it.mark.filter(|mark| *mark != Mark::removal()), ..it };
        self.extend(stored.additions().map(change));
        self
    }

    /// What the store must hold for a change, if these are the file's edits.
    pub(crate) fn to_store(&self, Change { slot, mark }: Change) -> Change {
        let differs = mark.as_ref() != self.get(slot);
        Change { slot, mark: differs.then(|| mark.unwrap_or_else(Mark::removal)) }
    }
}

/// How many edits of a world the user's store holds, or 0 if it cannot be read at once. It changes nothing.
pub fn unsaved_edits(identity: &Identity) -> u64 {
    let count = |path: PathBuf| {
        let connection = Connection::open_with_flags(
            std::path::absolute(path).ok()?,
            OpenFlags::SQLITE_OPEN_READ_ONLY,
        )
        .ok()?;
        connection.busy_timeout(Duration::from_millis(100)).ok()?;
        let sql = "SELECT edit_count FROM worlds WHERE origin = ? AND seed = ?";
        connection
            .query_row(sql, (&identity.origin, identity.seed.bits() as i64), |row| {
                row.get::<_, i64>(0)
            })
            .ok()
    };
    super::home()
        .ok()
        .and_then(|home| count(home.join(super::FILE_NAME)))
        .map_or(0, |it| it.max(0) as u64)
}

impl Store {
    /// Reads a world's edits, after catching up with what has been done to its file. `world` is what
    /// its definition gives.
    pub fn load(&mut self, opened: &StoredWorld, world: &World) -> Result<Loaded, StoreError> {
        let was_another = if_writable(self.follow_file(opened))?;
        let Some(last) = self.world(&opened.identity)?.filter(|it| it.is_same_world(opened)) else {
            return Ok(Loaded { edits: None, was_another });
        };
        let mut edits = self.edits(&opened.identity)?;
        let updates = updated_paint(&edits, &last, Some(world).filter(|_| !opened.is_tuned));
        if !updates.is_empty() {
            let update = |it: Change| {
                let mark =
                    updates.get(it.mark.as_ref().filter(|_| it.slot.aspect == Aspect::Biome)?)?;
                Some(Change { mark: Some(mark.clone()), ..it })
            };
            let changes: Vec<Change> = edits.additions().filter_map(update).collect();
            edits.extend(changes);
            if_writable(self.update_paint(&opened.identity, &updates))?;
        }
        Ok(Loaded { edits: Some(edits), was_another })
    }

    fn update_paint(
        &mut self,
        identity: &Identity,
        updates: &BTreeMap<Mark, Mark>,
    ) -> Result<(), StoreError> {
        self.write(|transaction| {
            let id = identity.id(transaction)?;
            let mut update = transaction.prepare(
                "UPDATE edits SET name = ?, detail = ?
                 WHERE (world, aspect % 8, name, detail) = (?, 0, ?, ?)",
            )?;
            updates.iter().try_for_each(|(old, new)| {
                update
                    .execute(params![&*new.name, new.detail, id, &*old.name, old.detail])
                    .map(drop)
            })
        })
    }

    /// Once it returns, the changes are on the disk. If it fails, none of them is.
    pub fn save_edits(
        &mut self,
        world: &StoredWorld,
        changes: &[Change],
    ) -> Result<(), StoreError> {
        self.write(|transaction| {
            let id = world.put(transaction)?;
            let mut delete = transaction
                .prepare_cached("DELETE FROM edits WHERE (world, z, x, aspect) = (?, ?, ?, ?)")?;
            let mut insert =
                transaction.prepare_cached("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?)")?;
            let mut growth = 0;
            for Change { slot, mark } in changes {
                let (at, code) = (slot.at, slot.code());
                growth -= delete.execute((id, at.z, at.x, code))? as i64;
                if let Some(Mark { name, detail }) = mark {
                    insert.execute(params![id, at.z, at.x, code, &**name, detail])?;
                    growth += 1;
                }
            }
            let sql = "UPDATE worlds SET edit_count = edit_count + ? WHERE id = ?";
            transaction.execute(sql, [growth, id]).map(drop)
        })
    }

    /// Takes over edits that a world's file no longer names. What the store has of them lies on top.
    pub fn keep_edits(
        &mut self,
        world: &StoredWorld,
        additions: &[Change],
    ) -> Result<(), StoreError> {
        let (known, stored) = (self.world(&world.identity)?, self.edits(&world.identity)?);
        let lacking = additions.iter().filter(|it| stored.get(it.slot).is_none()).cloned();
        self.save_edits(known.as_ref().unwrap_or(world), &Vec::from_iter(lacking))
    }

    pub fn edits(&mut self, identity: &Identity) -> Result<Edits, StoreError> {
        self.read(|transaction| {
            let mut query = transaction
                .prepare("SELECT x, z, aspect, name, detail FROM edits WHERE world = ?")?;
            let mut rows = query.query([identity.id(transaction)?])?;
            let (mut edits, mut names) = (Edits::default(), HashSet::<Arc<str>>::new());
            while let Some(row) = rows.next()? {
                let (at, aspect) = (Block::new(row.get(0)?, row.get(1)?), row.get::<_, u8>(2)?);
                let slot = Slot::decoded(aspect, at)
                    .ok_or(Error::IntegralValueOutOfRange(2, aspect.into()))?;
                let text = row.get_ref(3)?.as_str()?;
                let name = names.get(text).cloned().unwrap_or_else(|| text.into());
                names.insert(name.clone());
                edits.set(&Change { slot, mark: Some(Mark { name, detail: row.get(4)? }) });
            }
            Ok(edits)
        })
    }
}

/// Finds the paint whose biome has changed, and its new mark. A mark holds the id and colour that
/// its biome had when last shown, by which the biome is recognised after a rename in the file.
fn updated_paint(edits: &Edits, last: &StoredWorld, file: Option<&World>) -> BTreeMap<Mark, Mark> {
    let paint = edits.iter().filter(|it| it.0.aspect == Aspect::Biome && !it.1.name.is_empty());
    let marks = paint.fold(BTreeSet::new(), |mut marks, it| {
        marks.insert(it.1);
        marks
    });
    let has_file_names = Renames::detach(&last.definition).1.is_empty();
    let last = (has_file_names && !marks.is_empty())
        .then(|| World::load_edited(&last.definition, &BlankFolder));
    let last = last.and_then(Result::ok);
    let update = |old: &Mark| {
        let named = last.iter().flat_map(|it| it.biomes()).find(|it| *it.name == *old.name);
        let mark = named.map_or_else(|| old.clone(), Mark::of_biome);
        let find = |mark: &Mark| mark.sure_biome(file?.biomes());
        let biome = find(&mark).or_else(|| find(old));
        let new = biome.map_or_else(|| mark.clone(), Mark::of_biome);
        (new != *old).then(|| (old.clone(), new))
    };
    marks.into_iter().filter_map(update).collect()
}

/// A store that cannot be written can still be read.
fn if_writable<T: Default>(outcome: Result<T, StoreError>) -> Result<T, StoreError> {
    match outcome {
        Err(StoreError::Damaged(_) | StoreError::Locked(_)) | Ok(_) => outcome,
        Err(_) => Ok(T::default()),
    }
}
