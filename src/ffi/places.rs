//! The places that a world file scatters, as chunks have them.

use super::coordinates::VastmapBlock;
use super::texts::Texts;
use crate::chunk::{Chunk, Place};
use std::ffi::c_char;

/// One of the places that a world file scatters, such as a village.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapPlace {
    /// Its name under `[places]`.
    pub kind: *const c_char,
    /// Its kind's `data`.
    pub data: *const c_char,
    /// Its centre.
    pub at: VastmapBlock,
    /// No plant is generated within this many blocks of that.
    pub radius: u32,
}

/// The places whose centres lie in a chunk. They are valid as long as that chunk.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct VastmapPlaces {
    pub places: *const VastmapPlace,
    pub place_count: usize,
}

pub(super) struct PlaceList {
    places: Vec<VastmapPlace>,
    _texts: Texts,
}

impl PlaceList {
    pub(super) fn of(chunk: &Chunk) -> Self {
        let mut texts = Texts::default();
        let place = |Place { kind, at, radius, data }: &Place| VastmapPlace {
            kind: texts.keep(kind),
            data: texts.keep(data),
            at: (*at).into(),
            radius: *radius,
        };
        Self { places: chunk.places().iter().map(place).collect(), _texts: texts }
    }

    pub(super) fn lend(&self) -> VastmapPlaces {
        VastmapPlaces { places: self.places.as_ptr(), place_count: self.places.len() }
    }
}
