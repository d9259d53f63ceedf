//! Meshes of the ground at any level of detail.

use super::arguments::{answer, create, free, required};
use super::coordinates::{VastmapBlock, VastmapPosition};
use super::places::{PlaceList, VastmapRoadPiece};
use super::status::{Failure, VastmapStatus, found};
use super::surface::{VastmapBlend, VastmapBuilding};
use super::{ground::VastmapGround, world::VastmapWorld};
use crate::chunk::surface::Blend;
use crate::world::patch::{FarPlant, PATCH_QUADS, Patch, PatchCoord, WaterMesh, check_patch_level};
use std::{mem::MaybeUninit, ptr, sync::Arc};

/// Quads on a side of a patch.
pub const VASTMAP_PATCH_QUADS: u32 = 32;

// The header needs a literal, and a patch lends its blends where they lie.
const _: () =
    assert!(VASTMAP_PATCH_QUADS == PATCH_QUADS && size_of::<Blend>() == size_of::<VastmapBlend>());

/// A patch's place: its top-left block divided by its size. One of level L has quads of 2^L blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct VastmapPatchCoord {
    pub x: i64,
    pub z: i64,
    /// From 0, the finest, to 32.
    pub level: u32,
}

/// A plant that stands on a patch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapFarPlant {
    /// Its id in the chunk that holds it.
    pub id: u32,
    /// An index into the world's `species`.
    pub species: u32,
    /// Metres from the patch's left edge, above sea level, and from its top edge.
    pub position: [f32; 3],
    /// Its height once the patch has morphed.
    pub morph_height: f32,
    /// Width, height and depth in metres.
    pub size: [f32; 3],
    /// Radians, from +x toward +z.
    pub yaw: f32,
}

/// What a patch holds. Every pointer in it is valid as long as that patch.
///
/// The lists of vertices are parallel. The first 33 * 33 run row by row, and the rest are the hem of a skirt,
/// which hides the step to a neighbour of another level.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapPatchInfo {
    pub coord: VastmapPatchCoord,
    /// The top-left block, from which all positions count.
    pub origin: VastmapBlock,
    /// Metres on a side.
    pub size: f64,
    /// Three numbers for each vertex: metres from the left edge, above sea level, and from the top edge.
    pub positions: *const f32,
    /// Three numbers for each vertex: a unit vector for smooth shading.
    pub normals: *const f32,
    /// The heights that put each vertex on the triangles of the next coarser level.
    pub morph_heights: *const f32,
    pub blends: *const VastmapBlend,
    /// How much of the ground around each vertex is road, from 0 to 255.
    pub roads: *const u8,
    /// Four bytes for each vertex: red, green and blue in sRGB, and 255.
    pub colors: *const u8,
    pub vertex_count: usize,
    /// Three indices for each triangle, anticlockwise from outside. Every patch has the same. The first
    /// 2,048 triangles are the ground's, and the rest the skirt's.
    pub triangles: *const u16,
    pub triangle_count: usize,
    /// Like `positions`, for 33 * 33 vertices, or for none in a dry patch.
    pub water_positions: *const f32,
    pub water_morph_heights: *const f32,
    pub water_vertex_count: usize,
    pub water_triangles: *const u16,
    pub water_triangle_count: usize,
    pub plants: *const VastmapFarPlant,
    pub plant_count: usize,
    /// Over level 0, `y` is the mesh's height at a building's centre.
    pub buildings: *const VastmapBuilding,
    pub building_count: usize,
    pub bridges: *const VastmapRoadPiece,
    pub bridge_count: usize,
}

/// A mesh of the ground, with its water and what stands on it. Any number of threads may read one.
pub struct VastmapPatch {
    patch: Arc<Patch>,
    plants: Vec<VastmapFarPlant>,
    built: PlaceList,
}

impl From<Arc<Patch>> for VastmapPatch {
    fn from(patch: Arc<Patch>) -> Self {
        let plant = |&FarPlant { id, species, position, morph_height, size, yaw }| {
            VastmapFarPlant { id, species: species.into(), position, morph_height, size, yaw }
        };
        let built = PlaceList::new(&[], patch.bridges(), patch.buildings());
        Self { plants: patch.plants().iter().map(plant).collect(), built, patch }
    }
}

impl From<PatchCoord> for VastmapPatchCoord {
    fn from(PatchCoord { level, x, z }: PatchCoord) -> Self {
        Self { x, z, level: level.into() }
    }
}

impl VastmapPatchCoord {
    fn narrowed(self) -> Result<PatchCoord, Failure> {
        Ok(PatchCoord::new(check_patch_level(self.level)?, self.x, self.z))
    }
}

/// Makes a patch on the calling thread, with nothing on it. A side world gives `VASTMAP_STATUS_BAD_LAYER`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_patch(
    world: Option<&VastmapWorld>,
    coord: VastmapPatchCoord,
    out: Option<&mut MaybeUninit<Option<Box<VastmapPatch>>>>,
) -> VastmapStatus {
    create(out, || Ok(Arc::new(required(world, "world")?.world.patch(coord.narrowed()?)?).into()))
}

/// The same up to level 6, with its buildings, its bridges, and the plants that are at least `min_height` metres tall.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_patch_with_plants(
    world: Option<&VastmapWorld>,
    coord: VastmapPatchCoord,
    min_height: f64,
    out: Option<&mut MaybeUninit<Option<Box<VastmapPatch>>>>,
) -> VastmapStatus {
    create(out, || {
        let patch =
            required(world, "world")?.world.patch_with_plants(coord.narrowed()?, min_height)?;
        Ok(Arc::new(patch).into())
    })
}

/// Gives a patch's meshes, and what stands on it.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_patch_info(
    patch: Option<&VastmapPatch>,
    out: Option<&mut MaybeUninit<VastmapPatchInfo>>,
) -> VastmapStatus {
    answer(out, || {
        let VastmapPatch { patch, plants, built } = required(patch, "patch")?;
        let (water, built) = (patch.water(), built.lend());
        let (water_positions, water_triangles) = (
            water.map_or(&[][..], WaterMesh::positions),
            water.map_or(&[][..], WaterMesh::triangles),
        );
        Ok(VastmapPatchInfo {
            coord: patch.coord().into(),
            origin: patch.origin().into(),
            size: patch.size(),
            positions: patch.positions().as_ptr().cast(),
            normals: patch.normals().as_ptr().cast(),
            morph_heights: patch.morph_heights().as_ptr(),
            blends: patch.blends().as_ptr().cast(),
            roads: patch.roads().as_ptr(),
            colors: patch.colors().as_ptr().cast(),
            vertex_count: patch.positions().len(),
            triangles: Patch::triangles().as_ptr().cast(),
            triangle_count: Patch::triangles().len(),
            water_positions: water_positions.as_ptr().cast(),
            water_morph_heights: water.map_or(ptr::dangling(), |it| it.morph_heights().as_ptr()),
            water_vertex_count: water_positions.len(),
            water_triangles: water_triangles.as_ptr().cast(),
            water_triangle_count: water_triangles.len(),
            plants: plants.as_ptr(),
            plant_count: plants.len(),
            buildings: built.buildings,
            building_count: built.building_count,
            bridges: built.roads,
            bridge_count: built.road_count,
        })
    })
}

/// The ground on a patch's own triangles, or `VASTMAP_STATUS_NOT_FOUND` outside it.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_patch_ground(
    patch: Option<&VastmapPatch>,
    at: VastmapPosition,
    out: Option<&mut MaybeUninit<VastmapGround>>,
) -> VastmapStatus {
    answer(out, || {
        let ground = required(patch, "patch")?.patch.ground_at(at.inside()?);
        Ok(found(ground, "the point lies outside the patch")?.into())
    })
}

/// Frees a patch from `vastmap_world_patch`, `vastmap_world_patch_with_plants` or `vastmap_terrain_patch_at`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_patch_free(patch: Option<Box<VastmapPatch>>) {
    free(patch);
}
