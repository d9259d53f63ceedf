//! The queue of changes not yet in the store. A write stays queued until it has succeeded.

use crate::edit::{Change, Edits, Mark, Slot};
use crate::math::coords::Block;
use crate::store::renames::Renames;
use crate::store::worlds::{Identity, StoredWorld};
use crate::store::{Store, StoreError};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub const RETRY: Duration = Duration::from_secs(5);

#[derive(Debug, Serialize, Deserialize)]
pub enum Write {
    Edits(
        StoredWorld,
        #[serde(serialize_with = "write_changes", deserialize_with = "read_changes")] Vec<Change>,
    ),
    /// These were in the world's file, which now names the edits of another seed.
    Keep(
        StoredWorld,
        #[serde(serialize_with = "write_changes", deserialize_with = "read_changes")] Vec<Change>,
    ),
    /// The world has been saved as a file.
    Save {
        from: Identity,
        to: StoredWorld,
        renames: Renames,
    },
    AddBookmark(StoredWorld, String),
    RenameBookmark(i64, String),
    RemoveBookmark(i64),
}

#[derive(Default)]
pub struct WriteQueue {
    /// The oldest first. They stay queued when another world is opened.
    pub(super) writes: VecDeque<Arc<Write>>,
    pub(super) is_sending: bool,
    /// When a write last failed, until all have gone through.
    pub(super) failed_at: Option<Instant>,
}

impl Write {
    pub(super) fn world(&self) -> Option<&StoredWorld> {
        match self {
            Self::Edits(world, _)
            | Self::Keep(world, _)
            | Self::Save { to: world, .. }
            | Self::AddBookmark(world, _) => Some(world),
            Self::RenameBookmark(..) | Self::RemoveBookmark(_) => None,
        }
    }

    /// Performs the write. It stores `shown`'s definition, since its own may be out of date.
    pub(super) fn run(
        &self,
        store: &mut Store,
        shown: Option<StoredWorld>,
    ) -> Result<(), StoreError> {
        let latest = |world: &StoredWorld| {
            shown.filter(|it| it.is_same_world(world)).unwrap_or_else(|| world.clone())
        };
        match self {
            Self::Edits(world, changes) => store.save_edits(&latest(world), changes),
            Self::Keep(world, additions) => store.keep_edits(world, additions),
            Self::Save { from, to, renames } => store.note_save(from, &latest(to), renames),
            Self::AddBookmark(world, name) => {
                let viewport = world.viewport.clone();
                store.add_bookmark(&StoredWorld { viewport, ..latest(world) }, name)
            }
            Self::RenameBookmark(id, name) => store.rename_bookmark(*id, name),
            Self::RemoveBookmark(id) => store.remove_bookmark(*id),
        }
    }
}

impl WriteQueue {
    /// Whether dropping the queue would lose work. A save with no new name or renames holds none.
    pub fn holds_work(&self) -> bool {
        self.writes.iter().any(|write| match &**write {
            Write::Save { from, to, renames } => *from != to.identity || !renames.is_empty(),
            _ => true,
        })
    }

    pub fn is_sending(&self) -> bool {
        self.is_sending
    }

    pub fn holds_work_of(&self, identity: &Identity) -> bool {
        self.writes.iter().filter_map(|it| it.world()).any(|it| it.identity == *identity)
    }

    /// The writes that a failure is holding up.
    pub fn backlog(&self) -> Vec<Arc<Write>> {
        let is_stuck = self.failed_at.is_some() && self.holds_work();
        self.writes.iter().filter(|_| is_stuck).cloned().collect()
    }

    /// Takes over the backlog of a window that has ended.
    pub fn inherit(&mut self, writes: Vec<Arc<Write>>) {
        self.failed_at = (!writes.is_empty()).then(Instant::now);
        self.writes.extend(writes);
    }

    pub(super) fn is_due(&self) -> bool {
        self.failed_at.is_none_or(|at| at.elapsed() >= RETRY)
    }

    pub(super) fn holds_a_save(&self) -> bool {
        self.writes.iter().any(|it| matches!(**it, Write::Save { .. }))
    }

    pub(super) fn forget(&mut self, identity: &Identity) {
        self.writes.retain(|write| write.world().is_none_or(|it| it.identity != *identity));
    }

    /// The identity under which the store still has a world's edits, while a "Save as" is queued.
    pub(super) fn source_of(&self, identity: &Identity) -> Identity {
        let source = self.writes.iter().rev().fold(identity, |at, write| match &**write {
            Write::Save { from, to, .. } if to.identity == *at => from,
            _ => at,
        });
        source.clone()
    }

    /// Applies the queued writes to a world's edits as they were read from the store.
    pub(super) fn replay(&self, identity: &Identity, edits: &mut Edits) {
        let mut at = self.source_of(identity);
        for write in &self.writes {
            match &**write {
                Write::Edits(world, changes) if world.identity == at => {
                    changes.iter().for_each(|change| drop(edits.set(change)));
                }
                Write::Keep(world, additions) if world.identity == at => {
                    let newer = std::mem::take(edits);
                    edits.extend(additions.iter().cloned().chain(newer.additions()));
                }
                Write::Save { from, to, renames } => {
                    if *from == at && at != *identity {
                        at = to.identity.clone();
                    }
                    if to.identity.origin == at.origin {
                        renames.apply(edits);
                    }
                }
                _ => {}
            }
        }
    }
}

fn write_changes<S: Serializer>(changes: &[Change], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(changes.iter().map(|Change { slot, mark }| {
        (slot.at.x, slot.at.z, slot.code(), mark.as_ref().map(|it| (&*it.name, it.detail)))
    }))
}

fn read_changes<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Change>, D::Error> {
    let change = |(x, z, aspect, mark): (i64, i64, u8, Option<(String, u32)>)| {
        let mark = mark.map(|(name, detail)| Mark { name: name.into(), detail });
        Some(Change { slot: Slot::decoded(aspect, Block::new(x, z))?, mark })
    };
    let changes: Option<_> = Vec::deserialize(source)?.into_iter().map(change).collect();
    changes.ok_or_else(|| D::Error::custom("an edit is out of range"))
}
