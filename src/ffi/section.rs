//! What only a world seen from the side has: blocks, structures and saplings.

use super::arguments::{list, required};
use super::coordinates::VastmapBlock;
use super::status::VastmapStatus;
use super::texts::{VASTMAP_NAME_BYTES, held_name};
use super::world::VastmapWorld;
use crate::chunk::Chunk;
use crate::chunk::section::{Section, Structure};
use crate::math::coords::Block;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// Something built of blocks, such as a temple.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapStructure {
    /// What it is, such as "portal_temple".
    pub name: [c_char; VASTMAP_NAME_BYTES],
    /// Its centre, as a block of the world.
    pub at: VastmapBlock,
    /// The top-left block of a rectangle that holds all that it changes.
    pub from: VastmapBlock,
    pub width: u32,
    pub height: u32,
}

impl VastmapStructure {
    pub(super) fn all_of(chunk: &Chunk) -> Vec<Self> {
        let structure = |&Structure { name, at, from, size: [width, height] }| Self {
            name: held_name(name),
            at: at.into(),
            from: from.into(),
            width,
            height,
        };
        chunk.section().into_iter().flat_map(Section::structures).map(structure).collect()
    }
}

/// A chunk's blocks and structures. Every pointer in it is valid as long as that chunk.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapSection {
    /// size * size block ids, row by row. The labels of the "block" layer name them.
    pub blocks: *const u8,
    /// Those whose centres lie in the chunk. Their blocks can reach into other chunks.
    pub structures: *const VastmapStructure,
    pub structure_count: usize,
}

/// One block of a tree.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapTreeBlock {
    pub at: VastmapBlock,
    /// An id of the "block" layer.
    pub block: u8,
}

/// Grows the tree that would stand naturally at `at`, which must be just above dirt. It writes up
/// to `capacity` of the tree's blocks, and sets `count` to how many there are, which may be more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_grow_sapling(
    world: Option<&VastmapWorld>,
    at: VastmapBlock,
    out: *mut VastmapTreeBlock,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> VastmapStatus {
    let placed = |(at, block): (Block, u8)| VastmapTreeBlock { at: at.into(), block };
    let grow = || {
        Ok(required(world, "world")?
            .world
            .grow_sapling(at.into())?
            .into_iter()
            .map(placed)
            .collect())
    };
    // SAFETY: the header's contract for buffers.
    unsafe { list(out, capacity, count, grow) }
}
