//! The terrain world's stages, and the planes that each writes.

use crate::layer::id::{PlaneId, StageId};
use crate::math::fixed::ONE;

/// No ground lies further from sea level, so the difference of two heights fits 32 bits.
pub const HIGHEST: i32 = 12_000 * ONE;

pub const RELIEF: StageId = StageId::named("relief");
/// The height before any erosion.
pub const BARE_HEIGHT: PlaneId = RELIEF.plane(0);

pub const RAIN: StageId = StageId::named("rain");
/// The share of the usual rain.
pub const RAINFALL: PlaneId = RAIN.plane(0);

/// Only a simulated world has it. `erosion/cell.rs` describes its planes.
pub const EROSION: StageId = StageId::named("erosion");

pub const GROUND: StageId = StageId::named("ground");
pub const HEIGHT: PlaneId = GROUND.plane(0);
pub const SLOPE: PlaneId = GROUND.plane(1);
/// The depth of the water.
pub const WATER: PlaneId = GROUND.plane(2);
/// The height above the nearest water in 1/256 m, over a byte for the cover of narrow rivers.
pub const WET: PlaneId = GROUND.plane(3);

pub const CLIMATE: StageId = StageId::named("climate");
pub const TEMPERATURE: PlaneId = CLIMATE.plane(0);
pub const HUMIDITY: PlaneId = CLIMATE.plane(1);

pub const BIOME: StageId = StageId::named("biomes");
/// The id of the strongest biome.
pub const WINNER: PlaneId = BIOME.plane(0);
/// Four biomes in a word, the winner in the low byte.
pub const BLEND_BIOMES: PlaneId = BIOME.plane(1);
/// Their four weights, which add up to 255.
pub const BLEND_WEIGHTS: PlaneId = BIOME.plane(2);

pub const ABUNDANCE: StageId = StageId::named("abundance");
pub const PLANT_DENSITY: PlaneId = ABUNDANCE.plane(0);
pub const HABITAT: PlaneId = ABUNDANCE.plane(1);

/// Only a simulated world has it.
pub const DRAINAGE: StageId = StageId::named("drainage");
/// The neighbour that a cell drains to.
pub const FLOW: PlaneId = DRAINAGE.plane(0);
/// The area that drains through it.
pub const AREA: PlaneId = DRAINAGE.plane(1);

pub const WATERS: StageId = StageId::named("waters");
/// The height of the water's surface, or of the ground where it is dry.
pub const WATER_LEVEL: PlaneId = WATERS.plane(0);
/// A `WaterKind`.
pub const WATER_KIND: PlaneId = WATERS.plane(1);
/// A river's speed along x and z.
pub const CURRENTS: [PlaneId; 2] = [WATERS.plane(2), WATERS.plane(3)];
