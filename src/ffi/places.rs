//! The places, roads and buildings of a chunk.

use super::coordinates::VastmapBlock;
use super::{surface::VastmapBuilding, texts::Texts};

use crate::chunk::features::{Place, RoadPiece};
use crate::chunk::surface::Building;
use std::ffi::c_char;

/// One of the places that a world file scatters, such as a village.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapPlace {
    /// Its name under `[places]`.
    pub kind: *const c_char,
    /// Its own name, which is empty in a world without `[names]`.
    pub name: *const c_char,
    /// Its kind's `data`.
    pub data: *const c_char,
    /// Its centre.
    pub at: VastmapBlock,
    /// Within this many blocks of that, no plant is generated but those that it scatters.
    pub radius: u32,
    /// How many of its species it scatters, if all of them find room.
    pub richness: u32,
}

/// The part of a road, or of a place's street, that runs through a chunk.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapRoadPiece {
    /// Its name under `[roads]`, or "street".
    pub kind: *const c_char,
    /// Three numbers for each point of its middle line: metres from the chunk's left and top edges, and
    /// the height of its surface. The ends may lie a little outside, where the next pieces begin.
    pub points: *const f64,
    pub point_count: usize,
    /// In metres.
    pub width: f64,
    /// A bridge is a piece of its own.
    pub is_bridge: bool,
}

/// What is built in a chunk. Every pointer in it is valid as long as that chunk.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapChunkFeatures {
    /// Those whose centres lie in it.
    pub places: *const VastmapPlace,
    pub place_count: usize,
    pub roads: *const VastmapRoadPiece,
    pub road_count: usize,
    /// In order of id, in a world with or without relief.
    pub buildings: *const VastmapBuilding,
    pub building_count: usize,
}

/// It borrows the points of the roads.
pub(super) struct PlaceList {
    places: Vec<VastmapPlace>,
    roads: Vec<VastmapRoadPiece>,
    buildings: Vec<VastmapBuilding>,
    _texts: Texts,
}

impl PlaceList {
    pub(super) fn new(places: &[Place], roads: &[RoadPiece], buildings: &[Building]) -> Self {
        let mut texts = Texts::default();
        let place = |Place { kind, name, at, radius, richness, data }: &Place| VastmapPlace {
            kind: texts.keep(kind),
            name: texts.keep(name.as_deref().unwrap_or_default()),
            data: texts.keep(data),
            at: (*at).into(),
            radius: *radius,
            richness: *richness,
        };
        let places = places.iter().map(place).collect();
        let piece = |RoadPiece { kind, width, is_bridge, points }: &RoadPiece| VastmapRoadPiece {
            kind: texts.keep(kind),
            points: points.as_flattened().as_ptr(),
            point_count: points.len(),
            width: *width,
            is_bridge: *is_bridge,
        };
        let roads = roads.iter().map(piece).collect();
        Self {
            places,
            roads,
            buildings: buildings.iter().map(VastmapBuilding::of).collect(),
            _texts: texts,
        }
    }

    pub(super) fn lend(&self) -> VastmapChunkFeatures {
        VastmapChunkFeatures {
            places: self.places.as_ptr(),
            place_count: self.places.len(),
            roads: self.roads.as_ptr(),
            road_count: self.roads.len(),
            buildings: self.buildings.as_ptr(),
            building_count: self.buildings.len(),
        }
    }
}
