//! Markers: the positions of cities and structures, found without making chunks.

use crate::graph::evaluate::Evaluator;
use crate::math::coords::Block;

/// A place that is worth showing from afar, such as a city, a structure or a world file's village.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Marker {
    /// What it is, such as `city`.
    pub name: &'static str,
    /// Its centre.
    pub at: Block,
    /// How many blocks it reaches from there, at most.
    pub radius: u32,
}

impl Marker {
    /// Text that names it among the markers of its world, and is the same from every query.
    pub fn id(&self) -> String {
        format!("{}:{},{}", self.name, self.at.x, self.at.z)
    }
}

/// Gives the markers of the squares from a first to a last one, row by row.
pub type FindMarkers = Box<dyn Fn([i64; 2], [i64; 2], &Evaluator) -> Vec<Marker> + Send + Sync>;

/// A grid of squares, each of which holds the centre of at most one marker.
pub struct MarkerGrid {
    /// The side of a square in blocks.
    pub spacing: u32,
    /// The biome that lies around a marker, and that coarse levels leave out.
    pub biome: Option<u8>,
    /// No marker's centre is closer to its square's edge than this many blocks.
    pub inset: u64,
    pub find: FindMarkers,
}
