//! The quadtree of the patches that a streamer has made, and of those that it shows.
//!
//! Its nodes are groups of four patches. A group is open while it is shown in place of the coarser patch that covers it.
//! Every open group's parent is open too, so the shown patches never overlap, and never leave a hole.

use super::focus::Need;
use crate::math::{coords::Block, square::Square};
use crate::world::patch::{Patch, PatchCoord, mesh::LOG_QUADS};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub type Group = [Arc<Patch>; 4];

/// What one [`TerrainStreamer::update`](crate::TerrainStreamer::update) changed. Apply both lists in the same frame,
/// `removed` first: a patch that an edit has changed is in both.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TerrainChanges {
    /// The patches to stop drawing.
    pub removed: Vec<PatchCoord>,
    /// The patches to draw from now on.
    pub added: Vec<Arc<Patch>>,
}

#[derive(Default)]
struct Node {
    /// How many needs name it, and how many of those show it.
    needed_by: u32,
    shown_by: u32,
    patches: Option<Group>,
    is_open: bool,
    /// The revision of the edits that it was made with, and the last that reached it.
    made_with: u64,
    edited_in: u64,
}

pub struct Tree {
    nodes: HashMap<Square, Node>,
    /// Log2 of the side of the coarsest groups.
    top: u8,
    /// Groups that may no longer be shown or needed.
    released: Vec<Square>,
    /// What was shown before this update, at each patch that may have changed.
    before: BTreeMap<PatchCoord, Option<Arc<Patch>>>,

    bytes: usize,
}

fn bytes_of(group: &Group) -> usize {
    group.iter().map(|patch| patch.bytes()).sum()
}

impl Tree {
    pub fn new(top: u8) -> Self {
        let (nodes, released, before) = Default::default();
        Self { nodes, top, released, before, bytes: 0 }
    }

    /// `revision` is that of the edits now.
    pub fn exchange(&mut self, old: &[Need], new: &[Need], revision: u64) {
        for need in new {
            let node = self
                .nodes
                .entry(need.group)
                .or_insert(Node { edited_in: revision, ..Node::default() });
            node.needed_by += 1;
            node.shown_by += u32::from(need.is_shown);
        }
        for need in old {
            let Some(node) = self.nodes.get_mut(&need.group) else { continue };
            node.needed_by -= 1;
            node.shown_by -= u32::from(need.is_shown);
            if node.needed_by == 0 || (node.is_open && node.shown_by == 0) {
                self.released.push(need.group);
            }
        }
    }

    /// Closes the groups that nothing shows, and takes out those that nothing needs.
    pub fn prune(&mut self) -> Vec<Group> {
        let mut garbage = Vec::new();
        for group in std::mem::take(&mut self.released) {
            if self.nodes.get(&group).is_some_and(|it| it.is_open && it.shown_by == 0) {
                self.change(group, |node| node.is_open = false);
            }
            if self.nodes.get(&group).is_some_and(|it| it.needed_by == 0) {
                garbage.extend(self.nodes.remove(&group).and_then(|it| it.patches));
            }
        }
        self.bytes -= garbage.iter().map(bytes_of).sum::<usize>();
        garbage
    }

    /// Takes in a group that was made with a revision of the edits.
    pub fn receive(&mut self, group: Square, mut patches: Group, revision: u64) {
        let Some(node) = self.nodes.get(&group).filter(|it| it.made_with <= revision) else {
            return;
        };
        for (new, old) in patches.iter_mut().zip(node.patches.iter().flatten()) {
            if new == old {
                *new = old.clone();
            }
        }
        self.bytes = self.bytes + bytes_of(&patches) - node.patches.as_ref().map_or(0, bytes_of);
        self.change(group, |node| (node.patches, node.made_with) = (Some(patches), revision));
    }

    /// Opens a group, if it is made and its parent is open.
    pub fn open(&mut self, group: Square) -> bool {
        let has_parent =
            group.log_side == self.top || self.is_open(group.within(group.log_side + 1));
        let can_open = has_parent
            && self.nodes.get(&group).is_some_and(|it| !it.is_open && it.patches.is_some());
        if can_open {
            self.change(group, |node| node.is_open = true);
        }
        can_open
    }

    pub fn mark_edited(&mut self, revision: u64, is_reached: impl Fn(Square) -> bool) {
        self.nodes
            .iter_mut()
            .filter(|it| is_reached(*it.0))
            .for_each(|it| it.1.edited_in = revision);
    }

    fn change(&mut self, group: Square, change: impl FnOnce(&mut Node)) {
        for square in group.children().into_iter().chain([group]) {
            let shown = self.shown(square).cloned();
            self.before.entry(PatchCoord::of(square)).or_insert(shown);
        }
        self.nodes.get_mut(&group).map(change);
    }

    pub fn take_changes(&mut self) -> TerrainChanges {
        let mut changes = TerrainChanges::default();
        for (coord, old) in std::mem::take(&mut self.before) {
            let new = self.shown(coord.square());
            if new.map(Arc::as_ptr) != old.as_ref().map(Arc::as_ptr) {
                changes.removed.extend(old.map(|_| coord));
                changes.added.extend(new.cloned());
            }
        }
        changes
    }

    fn shown(&self, square: Square) -> Option<&Arc<Patch>> {
        let parent = self.nodes.get(&square.within(square.log_side + 1)).filter(|it| it.is_open)?;
        let index = (2 * (square.z & 1) + (square.x & 1)) as usize;
        parent.patches.as_ref().filter(|_| !self.is_open(square)).map(|it| &it[index])
    }

    pub fn patches(&self) -> impl Iterator<Item = &Arc<Patch>> {
        let open = self.nodes.iter().filter(|it| it.1.is_open);
        open.flat_map(|it| it.0.children()).filter_map(|square| self.shown(square))
    }

    pub fn patch_at(&self, block: Block) -> Option<&Arc<Patch>> {
        (LOG_QUADS..self.top).find_map(|log_side| self.shown(Square::holding(block, log_side)))
    }

    pub fn is_open(&self, group: Square) -> bool {
        self.nodes.get(&group).is_some_and(|it| it.is_open)
    }

    pub fn is_needed(&self, group: Square) -> bool {
        self.nodes.contains_key(&group)
    }

    /// Whether it is made, with all the edits that reach it.
    pub fn is_current(&self, group: Square) -> bool {
        self.nodes
            .get(&group)
            .is_some_and(|it| it.patches.is_some() && it.made_with >= it.edited_in)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
