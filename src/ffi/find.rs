//! The nearest biome, city or structure.

use super::arguments::{answer, required, text};
use super::coordinates::VastmapBlock;
use super::status::{Failure, VastmapStatus};
use super::world::VastmapWorld;
use crate::world::find::{Found, Target};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A place that `vastmap_world_find` found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapFound {
    /// A block whose sample has the biome, or the centre of the marker.
    pub at: VastmapBlock,
    /// In blocks, in a straight line from where the search began.
    pub distance: f64,
    /// How many blocks apart the samples were, at most. At 1, nothing is nearer. Otherwise a nearer
    /// patch may lie between them.
    pub resolution: u64,
}

/// Finds the nearest biome or marker with a name, at most `within` blocks from a block, or gives
/// `VASTMAP_STATUS_NOT_FOUND`. A name that is both, as "city" is, means the marker. It reads the
/// generated world, without edits, and can take seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_find(
    world: Option<&VastmapWorld>,
    name: *const c_char,
    from: VastmapBlock,
    within: u64,
    out: Option<&mut MaybeUninit<VastmapFound>>,
) -> VastmapStatus {
    answer(out, || {
        // SAFETY: the header's contract for text.
        let (world, name) = (&required(world, "world")?.world, unsafe { text(name, "name") }?);
        let Some(Found { at, distance, resolution }) = world.find(name, from.into(), within)?
        else {
            let looked = within.min(Target::named(world, name)?.reach(world));
            let message = format!("no `{name}` was found within {looked} blocks");
            return Err(Failure::new(VastmapStatus::NotFound, message));
        };
        Ok(VastmapFound { at: at.into(), distance, resolution })
    })
}
