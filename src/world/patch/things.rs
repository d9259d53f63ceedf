//! What stands on a patch.

use crate::chunk::{features::RoadPiece, surface::Building};
use crate::error::Error;

/// A patch of this level is 2 km wide, and can have 100,000 trees.
pub const MAX_PLANT_LEVEL: u8 = 6;
const MAX_PLANT_HEIGHT: f64 = 1000.0;

/// A plant that stands on a [`Patch`](crate::Patch).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FarPlant {
    /// Its id in the chunk that holds it.
    pub id: u32,
    /// An index into [`World::species`](crate::World::species).
    pub species: u16,
    /// Metres from the patch's left edge, above sea level, and from its top edge. It lies on the patch's ground, or for
    /// a species that grows in water, on its water.
    pub position: [f32; 3],
    /// Its height once the patch has morphed.
    pub morph_height: f32,
    /// Width, height and depth in metres.
    pub size: [f32; 3],
    /// Radians, from +x toward +z.
    pub yaw: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Things {
    pub plants: Vec<FarPlant>,
    pub buildings: Vec<Building>,
    pub bridges: Vec<RoadPiece>,
}

pub fn check_plant_height(metres: f64) -> Result<(), Error> {
    let fault =
        || format!("the least height of plants is from 0 to {MAX_PLANT_HEIGHT} m, not {metres:?}");
    (0.0..=MAX_PLANT_HEIGHT)
        .contains(&metres)
        .then_some(())
        .ok_or_else(|| Error::OutOfRange(fault()))
}
