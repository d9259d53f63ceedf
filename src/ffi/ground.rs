//! The ground at a point, rays, and safe places.

use super::arguments::{answer, required};
use super::coordinates::{VastmapBlock, VastmapPosition};
use super::status::{Failure, VastmapStatus, found};
use super::{loader::VastmapLoader, world::VastmapWorld};
use crate::chunk::ground::Ground;
use crate::chunk::ray::{Ray, RayHit};
use std::mem::MaybeUninit;

/// The ground at one point, on the triangles of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapGround {
    /// Metres above sea level. It is zero in a world without relief.
    pub height: f64,
    /// The triangle's unit normal: along x, upward, and along z.
    pub normal: [f64; 3],
    /// The depth of the water over it in metres, which is zero on dry land.
    pub water: f64,
    /// The id of its biome.
    pub biome: u8,
}

/// A line from a point.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapRay {
    pub from: VastmapPosition,
    /// How high it begins, in metres above sea level, within plus and minus 1,000 km.
    pub height: f64,
    /// Along x, upward, and along z. It may have any length but zero.
    pub direction: [f64; 3],
    /// How far it goes, up to 16,384 m.
    pub reach: f64,
    /// Whether it stops at the surface of water, from above or below.
    pub hits_water: bool,
}

/// Where a ray ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct VastmapRayHit {
    pub position: VastmapPosition,
    /// Metres above sea level.
    pub height: f64,
    /// Metres along the ray. It is zero for one that begins under the ground.
    pub distance: f64,
    /// The triangle's unit normal, which points upward.
    pub normal: [f64; 3],
    /// The id of the biome there.
    pub biome: u8,
    /// Whether it met water, and not the ground.
    pub is_water: bool,
}

impl From<Ground> for VastmapGround {
    fn from(Ground { height, normal, water, biome }: Ground) -> Self {
        Self { height, normal, water, biome }
    }
}

impl VastmapRay {
    fn checked(self) -> Result<Ray, Failure> {
        let Self { from, height, direction, reach, hits_water } = self;
        Ok(Ray { from: from.inside()?, height, direction, reach, hits_water })
    }
}

fn lent(hit: Option<RayHit>) -> Result<VastmapRayHit, Failure> {
    let RayHit { position, height, distance, normal, biome, is_water } =
        found(hit, "the ray hits nothing")?;
    Ok(VastmapRayHit { position: position.into(), height, distance, normal, biome, is_water })
}

/// The ground at a point, on the finest mesh. In a new area it can take seconds. A side world gives
/// `VASTMAP_STATUS_BAD_LAYER`.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_ground(
    world: Option<&VastmapWorld>,
    at: VastmapPosition,
    out: Option<&mut MaybeUninit<VastmapGround>>,
) -> VastmapStatus {
    answer(out, || Ok(required(world, "world")?.world.ground_at(at.inside()?)?.into()))
}

/// The same from a loaded chunk, or `VASTMAP_STATUS_NOT_FOUND`. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_ground(
    loader: Option<&VastmapLoader>,
    at: VastmapPosition,
    out: Option<&mut MaybeUninit<VastmapGround>>,
) -> VastmapStatus {
    answer(out, || {
        let ground = required(loader, "loader")?.loader.chunks().ground_at(at.inside()?);
        Ok(found(ground, "no loaded chunk has ground there")?.into())
    })
}

/// The first hit on the finest mesh or its water, or `VASTMAP_STATUS_NOT_FOUND`. It makes all the ground
/// that the ray passes over.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_cast_ray(
    world: Option<&VastmapWorld>,
    ray: VastmapRay,
    out: Option<&mut MaybeUninit<VastmapRayHit>>,
) -> VastmapStatus {
    answer(out, || lent(required(world, "world")?.world.cast_ray(ray.checked()?)?))
}

/// The same in the loaded chunks. It never waits, and passes over those that are missing.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_loader_cast_ray(
    loader: Option<&VastmapLoader>,
    ray: VastmapRay,
    out: Option<&mut MaybeUninit<VastmapRayHit>>,
) -> VastmapStatus {
    answer(out, || lent(required(loader, "loader")?.loader.chunks().cast_ray(ray.checked()?)?))
}

/// The nearest block within up to 512 that is dry, no steeper than 20 degrees and clear of trees and buildings,
/// or `VASTMAP_STATUS_NOT_FOUND`. In a side world it is the block for a player's feet.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_find_safe_place(
    world: Option<&VastmapWorld>,
    around: VastmapBlock,
    within: u32,
    out: Option<&mut MaybeUninit<VastmapBlock>>,
) -> VastmapStatus {
    answer(out, || {
        let place = required(world, "world")?.world.find_safe_place(around.into(), within)?;
        Ok(found(place, "no safe place is that near")?.into())
    })
}
