//! The edits of stored worlds.

use super::renames::Renames;
use super::worlds::{Identity, StoredWorld};
use super::{Store, StoreError};
use crate::edit::{Aspect, Change, Edits, Mark};
use crate::math::coords::Block;
use crate::world::World;
use rusqlite::{Error, params};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

/// What the store has of a world that is being opened.
#[derive(Default)]
pub struct Loaded {
    /// `None` if the store does not know the world.
    pub edits: Option<Edits>,
    /// Whether what was stored under its path turned out to belong to another world.
    pub was_another: bool,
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
                let mark = updates.get(it.mark.as_ref().filter(|_| it.aspect == Aspect::Biome)?)?;
                Some(Change { mark: Some(mark.clone()), ..it })
            };
            let changes: Vec<Change> = edits.additions().filter_map(update).collect();
            changes.iter().for_each(|change| drop(edits.set(change)));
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
                 WHERE (world, aspect, name, detail) = (?, 0, ?, ?)",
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
            for Change { at, aspect, mark } in changes {
                growth -= delete.execute((id, at.z, at.x, *aspect as u8))? as i64;
                if let Some(Mark { name, detail }) = mark {
                    insert.execute(params![id, at.z, at.x, *aspect as u8, &**name, detail])?;
                    growth += 1;
                }
            }
            let sql = "UPDATE worlds SET edit_count = edit_count + ? WHERE id = ?";
            transaction.execute(sql, [growth, id]).map(drop)
        })
    }

    pub fn edits(&mut self, identity: &Identity) -> Result<Edits, StoreError> {
        self.read(|transaction| {
            let mut query = transaction
                .prepare("SELECT x, z, aspect, name, detail FROM edits WHERE world = ?")?;
            let mut rows = query.query([identity.id(transaction)?])?;
            let (mut edits, mut names) = (Edits::default(), HashSet::<Arc<str>>::new());
            while let Some(row) = rows.next()? {
                let (at, aspect) = (Block::new(row.get(0)?, row.get(1)?), row.get::<_, u8>(2)?);
                let known = Aspect::ALL.get(usize::from(aspect)).filter(|_| at.is_in_world());
                let aspect = *known.ok_or(Error::IntegralValueOutOfRange(2, aspect.into()))?;
                let text = row.get_ref(3)?.as_str()?;
                let name = names.get(text).cloned().unwrap_or_else(|| text.into());
                names.insert(name.clone());
                edits.set(&Change { at, aspect, mark: Some(Mark { name, detail: row.get(4)? }) });
            }
            Ok(edits)
        })
    }
}

/// Finds the paint whose biome has changed, and its new mark. A mark holds the id and colour that
/// its biome had when last shown, by which the biome is recognised after a rename in the file.
fn updated_paint(edits: &Edits, last: &StoredWorld, file: Option<&World>) -> BTreeMap<Mark, Mark> {
    let paint = edits.iter().filter(|it| it.1 == Aspect::Biome);
    let marks = paint.fold(BTreeSet::new(), |mut marks, it| {
        marks.insert(it.2);
        marks
    });
    let has_file_names = Renames::detach(&last.definition).1.is_empty();
    let last = (has_file_names && !marks.is_empty()).then(|| World::from_toml(&last.definition));
    let last = last.and_then(Result::ok);
    let update = |old: &Mark| {
        let named = last.iter().flat_map(|it| it.biomes()).find(|it| *it.name == *old.name);
        let mark = named.map_or_else(|| old.clone(), Mark::of_biome);
        let find = |mark: &Mark| {
            // A match by the id alone is a guess, and is never written down.
            let is_sure = |name: &str| name == &*mark.name || mark.biome_color().is_some();
            mark.biome(file?).filter(|it| is_sure(&it.name))
        };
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
