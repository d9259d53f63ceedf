//! What only a chunk of a world with relief has.

use super::texts::{VASTMAP_NAME_BYTES, held_name};
use crate::chunk::Chunk;
use crate::chunk::surface::{Blend, Building};
use std::ffi::c_char;

/// The four biomes that have most of a say in a block, the strongest first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapBlend {
    /// A biome with no weight repeats the first.
    pub biomes: [u8; 4],
    /// They add up to 255.
    pub weights: [u8; 4],
}

/// One building of a city or a place.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapBuilding {
    /// What it is, such as "house", or its name under `[styles]`.
    pub kind: [c_char; VASTMAP_NAME_BYTES],
    /// Metres from the chunk's left edge to its centre.
    pub x: f64,
    /// The height of the lowest ground under it.
    pub y: f64,
    /// Metres from the chunk's top edge to its centre.
    pub z: f64,
    /// Width, height and depth in metres.
    pub size: [f64; 3],
    /// Radians, from +x toward +z.
    pub yaw: f64,
    /// Unique within its chunk, and the same on every run.
    pub id: u32,
}

impl VastmapBuilding {
    pub(super) fn of(&Building { id, style, x, y, z, size, yaw, .. }: &Building) -> Self {
        Self { kind: held_name(style), x, y, z, size, yaw, id }
    }
}

/// A chunk's ground, and what is built on it. Every pointer in it is valid as long as that chunk.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapSurface {
    /// (size + 1) * (size + 1) metres above sea level, row by row. The last row and column are the
    /// neighbours' first, so that meshes meet.
    pub heights: *const f64,
    /// Three numbers for each height: a unit vector along x, upward and along z.
    pub normals: *const f32,
    /// The depth of water over each height in metres.
    pub water: *const f64,
    /// size * size, row by row.
    pub blends: *const VastmapBlend,
    /// For each of the chunk's `plants`, the height of the ground or water that it stands on.
    pub plant_heights: *const f64,
    /// In order of id.
    pub buildings: *const VastmapBuilding,
    pub building_count: usize,
}

/// The lists of a surface that C cannot read where they lie.
#[derive(Default)]
pub(super) struct SurfaceLists {
    pub blends: Vec<VastmapBlend>,
    pub plant_heights: Vec<f64>,
    pub buildings: Vec<VastmapBuilding>,
}

impl SurfaceLists {
    pub(super) fn of(chunk: &Chunk) -> Self {
        let Some(surface) = chunk.surface() else { return Self::default() };
        let blend = |&Blend { biomes, weights }| VastmapBlend { biomes, weights };
        Self {
            blends: surface.blends().iter().map(blend).collect(),
            plant_heights: chunk.plants().iter().map(|plant| plant.y).collect(),
            buildings: surface.buildings().iter().map(VastmapBuilding::of).collect(),
        }
    }
}
