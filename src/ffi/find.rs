//! The nearest biome, city or structure, or the nearest place where a formula holds.

use super::arguments::{answer, required, text};
use super::coordinates::VastmapBlock;
use super::status::{Failure, VastmapStatus};
use super::world::VastmapWorld;
use crate::world::find::{Found, Target, effort::FARTHEST};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A place that `vastmap_world_find` found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapFound {
    /// A block whose sample has the biome or where the formula holds, or the centre of the marker.
    pub at: VastmapBlock,
    /// In blocks, in a straight line from where the search began.
    pub distance: f64,
    /// How many blocks apart the samples were, at most. At 1, nothing is nearer. Otherwise a nearer
    /// patch may lie between them.
    pub resolution: u64,
}

impl From<Found> for VastmapFound {
    fn from(Found { at, distance, resolution }: Found) -> Self {
        Self { at: at.into(), distance, resolution }
    }
}

/// Finds the nearest biome or marker with a name, at most `within` blocks from a block, or gives
/// `VASTMAP_STATUS_NOT_FOUND`. A name that is both, as "city" is, means the marker. It can take
/// seconds.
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
        let Some(found) = world.find(name, from.into(), within)? else {
            let looked = within.min(Target::named(world, name)?.reach(world));
            let message = format!("no `{name}` was found within {looked} blocks");
            return Err(Failure::new(VastmapStatus::NotFound, message));
        };
        Ok(found.into())
    })
}

/// Finds the nearest block where a formula is above 0, as `vastmap_world_find` finds a biome. The
/// formula can read all that a field can, as in "iron > 0.5 and slope < 20".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_find_where(
    world: Option<&VastmapWorld>,
    formula: *const c_char,
    from: VastmapBlock,
    within: u64,
    out: Option<&mut MaybeUninit<VastmapFound>>,
) -> VastmapStatus {
    answer(out, || {
        // SAFETY: the header's contract for text.
        let (world, formula) =
            (&required(world, "world")?.world, unsafe { text(formula, "formula") }?);
        let found = world.find_where(formula, from.into(), within)?;
        let message =
            || format!("the formula holds nowhere within {} blocks", within.min(FARTHEST));
        found.map(Into::into).ok_or_else(|| Failure::new(VastmapStatus::NotFound, message()))
    })
}
