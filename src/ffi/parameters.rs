//! Reading and setting a world's parameters.

use super::arguments::{answer, create, items, required, text};
use super::status::{Failure, VastmapStatus};
use super::tables::VastmapParameters;
use super::world::VastmapWorld;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// More than this must be a mistake, such as a count of -1.
const MAX_VALUES: usize = 4096;

/// A new value for one parameter.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapParameterValue {
    pub name: *const c_char,
    pub value: f64,
}

/// Lists the named numbers that a world's formulas use, in the order of its file.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_parameters(
    world: Option<&VastmapWorld>,
    out: Option<&mut MaybeUninit<VastmapParameters>>,
) -> VastmapStatus {
    answer(out, || Ok(required(world, "world")?.tables.parameters()))
}

/// Makes a second world with the same seed and some parameters set, as on a "new world" screen.
/// Save the values with the seed, since both are needed to make that world again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn vastmap_world_with_parameters(
    world: Option<&VastmapWorld>,
    values: *const VastmapParameterValue,
    count: usize,
    out: Option<&mut MaybeUninit<Option<Box<VastmapWorld>>>>,
) -> VastmapStatus {
    create(out, || {
        let world = &required(world, "world")?.world;
        if count > MAX_VALUES {
            let message = format!("`count` is {count}, over the limit of {MAX_VALUES}");
            return Err(Failure::new(VastmapStatus::OutOfRange, message));
        }
        let mut named = Vec::new();
        // SAFETY: the header's contract for buffers.
        for value in unsafe { items(values, count, "values") }? {
            // SAFETY: the header's contract for text.
            named.push((unsafe { text(value.name, "name") }?, value.value));
        }
        Ok(world.with_parameters(&named)?.into())
    })
}
