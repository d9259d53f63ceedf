//! Places and roads, as a chunk has them.

use crate::math::coords::Block;
use std::sync::Arc;

/// One of the places that a world file scatters, such as a village.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// Its name under `[places]`.
    pub kind: &'static str,
    /// Its own name, in a world with `[names]`.
    pub name: Option<String>,
    /// Its centre.
    pub at: Block,
    /// Within this many blocks of that, no plant is generated but those that it scatters.
    pub radius: u32,
    /// How many of its species it scatters, if all of them find room.
    pub richness: u32,
    /// Its kind's `data`.
    pub data: Arc<str>,
}

/// The part of a road, or of a place's street, that runs through a chunk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadPiece {
    /// Its name under `[roads]`, or `street`.
    pub kind: &'static str,
    /// In metres.
    pub width: f64,
    /// Whether it runs over water. A bridge is a piece of its own.
    pub is_bridge: bool,
    /// Its middle line as x, z and height: metres from the chunk's left and top edges, and the height of its surface. The
    /// ends may lie a little outside, where the next pieces begin.
    pub points: Vec<[f64; 3]>,
}
