//! How much ground a streamer shows, and how finely.

use crate::error::Error;
use crate::math::position::Position;
use crate::stream::rings::Rings;
use crate::world::patch::{MAX_PLANT_LEVEL, PATCH_QUADS, check_plant_height, mesh::LOG_QUADS};
use std::f64::consts::SQRT_2;

/// Patches are chosen again once a focus has moved this many metres.
pub const SLACK: f64 = 1.0;

/// The settings of a [`TerrainStreamer`](crate::TerrainStreamer). Start from the default, and change what you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainSettings {
    /// The ground reaches at least this far from each focus, from 100 m to 1,000 km. The default is 10 km.
    pub view_distance: f64,
    /// The finest mesh reaches this far, from 96 to 1,024 m, and each coarser level twice as far. The default is 128.
    pub detail_distance: f64,
    /// Plants, buildings and bridges reach at least this far, up to 4 km, or 0 for none. The default is 1 km.
    pub plant_distance: f64,
    /// Shorter plants are left out. The default is 2 m.
    pub min_plant_height: f64,
    /// One update adds about this many patches at most, from 4. The default is 16.
    pub patches_per_update: u32,
    /// Its threads, from 1 to 64. The default is 2.
    pub workers: u32,
}

impl Default for TerrainSettings {
    fn default() -> Self {
        Self {
            view_distance: 10_000.0,
            detail_distance: 128.0,
            plant_distance: 1000.0,
            min_plant_height: 2.0,
            patches_per_update: 16,
            workers: 2,
        }
    }
}

impl TerrainSettings {
    /// The distances from the nearest focus, along the ground, between which a level's vertices should slide from their own
    /// heights to their [morph heights](crate::Patch::morph_heights).
    pub fn morph_range(&self, level: u8) -> [f64; 2] {
        // The finer level ends within one patch's diagonal of half the range.
        let (range, side) = (self.detail_distance, f64::from(PATCH_QUADS));
        let [start, end] =
            [range / 2.0 + SQRT_2 * side, range].map(|it| it * f64::from(level).exp2());
        [start + SLACK, end - SLACK]
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let limits = [
            ("view_distance", self.view_distance, 100.0, 1e6),
            ("detail_distance", self.detail_distance, 96.0, 1024.0),
            ("plant_distance", self.plant_distance, 0.0, 4000.0),
            ("patches_per_update", self.patches_per_update.into(), 4.0, 1e6),
        ];
        match limits.into_iter().find(|(_, value, min, max)| !(min..=max).contains(&value)) {
            Some((name, value, min, max)) => {
                Err(Error::OutOfRange(format!("`{name}` is from {min} to {max}, not {value:?}")))
            }
            None => check_plant_height(self.min_plant_height),
        }
    }

    /// Its patches are groups of four of a streamer's, which come and go together.
    pub(super) fn rings(&self, eye: Position) -> Rings {
        Rings {
            eye,
            clearance: 0.0,
            reach: self.detail_distance,
            far: self.view_distance,
            log_quads: LOG_QUADS + 1,
        }
    }

    /// The least height of the plants on a level's patches, if they have any.
    pub(super) fn plant_height(&self, level: u8) -> Option<f64> {
        let begins =
            if level == 0 { 0.0 } else { self.detail_distance * f64::from(level - 1).exp2() };
        (level <= MAX_PLANT_LEVEL && begins < self.plant_distance).then_some(self.min_plant_height)
    }
}
