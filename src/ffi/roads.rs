//! The roads between places.

use super::arguments::{answer, create, free, required};
use super::coordinates::VastmapBlock;
use super::status::VastmapStatus;
use super::{texts::Texts, world::VastmapWorld};
use crate::world::roads::Road;
use std::{ffi::c_char, mem::MaybeUninit};

/// A road between two places.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapRoad {
    /// Its name under `[roads]`.
    pub kind: *const c_char,
    /// Its own name, which is empty in a world without `[names]`.
    pub name: *const c_char,
    /// Its kind's `data`.
    pub data: *const c_char,
    /// The centre of the place where it begins.
    pub from: VastmapBlock,
    /// The centre of the place where it ends.
    pub to: VastmapBlock,
    /// In metres.
    pub width: f64,
    /// Three numbers for each point of its middle line: metres east and south of the top-left corner of
    /// the block `from`, and the height of its surface.
    pub points: *const f64,
    pub point_count: usize,
    /// Two numbers for each bridge: the indices of the points at which it begins and ends.
    pub bridges: *const usize,
    pub bridge_count: usize,
}

/// A list of roads. It is valid as long as the `VastmapRoads` that it came from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapRoadList {
    pub roads: *const VastmapRoad,
    pub road_count: usize,
}

/// The roads of an area. Any number of threads may read them.
pub struct VastmapRoads {
    list: Vec<VastmapRoad>,
    _owners: (Vec<Road>, Texts),
}

/// Finds the whole roads that touch a rectangle of blocks, both corners included. Routing them can take
/// seconds the first time.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_world_roads(
    world: Option<&VastmapWorld>,
    from: VastmapBlock,
    to: VastmapBlock,
    out: Option<&mut MaybeUninit<Option<Box<VastmapRoads>>>>,
) -> VastmapStatus {
    create(out, || {
        let world = &required(world, "world")?.world;
        let (roads, mut texts) = (world.roads(from.into(), to.into())?, Texts::default());
        let lent = |road: &Road| VastmapRoad {
            kind: texts.keep(road.kind),
            name: texts.keep(road.name.as_deref().unwrap_or_default()),
            data: texts.keep(world.data_of(road.kind)),
            from: road.from.at.into(),
            to: road.to.at.into(),
            width: road.width,
            points: road.points().as_flattened().as_ptr(),
            point_count: road.points().len(),
            bridges: road.bridges().as_flattened().as_ptr(),
            bridge_count: road.bridges().len(),
        };
        Ok(VastmapRoads { list: roads.iter().map(lent).collect(), _owners: (roads, texts) })
    })
}

/// Lends the roads.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_roads_list(
    roads: Option<&VastmapRoads>,
    out: Option<&mut MaybeUninit<VastmapRoadList>>,
) -> VastmapStatus {
    answer(out, || {
        let list = &required(roads, "roads")?.list;
        Ok(VastmapRoadList { roads: list.as_ptr(), road_count: list.len() })
    })
}

/// Frees the roads, and what they lent.
#[unsafe(no_mangle)]
pub extern "C" fn vastmap_roads_free(roads: Option<Box<VastmapRoads>>) {
    free(roads);
}
