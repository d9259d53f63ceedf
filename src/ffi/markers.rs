//! Cities, structures and places, as they show from afar.

use super::arguments::{list, required};
use super::coordinates::VastmapBlock;
use super::status::{VastmapStatus, guard};
use super::texts::{VASTMAP_NAME_BYTES, held_name};
use super::world::VastmapWorld;
use crate::kind::marker::Marker;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// A place that is worth showing from afar, such as a city, a structure or a world file's village.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapMarker {
    /// What it is, such as "city".
    pub name: [c_char; VASTMAP_NAME_BYTES],
    /// Its centre.
    pub at: VastmapBlock,
    /// How many blocks it reaches from there, at most.
    pub radius: u32,
}

/// Finds the markers whose centres lie in a rectangle of blocks, both corners included. It writes
/// up to `capacity` of them, and sets `count` to how many there are, which may be more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_markers(
    world: Option<&VastmapWorld>,
    from: VastmapBlock,
    to: VastmapBlock,
    out: *mut VastmapMarker,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> VastmapStatus {
    let marker = |Marker { name, at, radius }| VastmapMarker {
        name: held_name(name),
        at: at.into(),
        radius,
    };
    let find = || {
        let markers = required(world, "world")?.world.markers(from.into(), to.into())?;
        Ok(markers.into_iter().map(marker).collect())
    };
    // SAFETY: the header's contract for buffers.
    unsafe { list(out, capacity, count, find) }
}

/// Gives `VASTMAP_STATUS_BAD_WORLD` if a kind of place with a `count` has too few with this seed. Loading
/// a file checks its own seed; call this for a new game's, and take another seed if it fails.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_check_places(world: Option<&VastmapWorld>) -> VastmapStatus {
    guard(|| Ok(required(world, "world")?.world.check_places()?))
}
