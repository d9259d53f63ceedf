//! The parent level's cells, as a finer level reads them.

use super::cell::{HEIGHT, LINK, Link, RIVER, SURFACE, neighbour};
use crate::layer::plane::Plane;
use crate::math::coords::Region;

/// In place of the level of water that is not there.
pub const DRY: i32 = -(1 << 30);

pub struct Parents<'a> {
    pub region: Region,
    pub planes: &'a [Plane],
    pub heights: &'a [i32],
    links: &'a [i32],
    rivers: &'a [i32],
    surfaces: &'a [i32],
}

impl<'a> Parents<'a> {
    pub fn new(planes: &'a [Plane]) -> Self {
        let [heights, links, rivers, surfaces] =
            [HEIGHT, LINK, RIVER, SURFACE].map(|plane| planes[plane.index].words());
        Self { region: planes[0].region, planes, heights, links, rivers, surfaces }
    }

    pub fn stride(&self) -> usize {
        self.region.width as usize
    }

    pub fn index(&self, x: i64, z: i64) -> usize {
        (z - self.region.z) as usize * self.stride() + (x - self.region.x) as usize
    }

    pub fn toward(&self, at: usize, way: i32) -> usize {
        neighbour(at, way, self.region.width)
    }

    pub fn link(&self, at: usize) -> Link {
        Link(self.links[at])
    }

    pub fn code(&self, at: usize) -> i32 {
        self.rivers[at] & 0xFFFF
    }

    /// The distance to a wide river's bank, in 1/64 cell.
    pub fn bank(&self, at: usize) -> i32 {
        self.rivers[at] >> 16
    }

    /// The level of the lake over a cell, or [`DRY`].
    pub fn lake(&self, at: usize) -> i32 {
        if self.link(at).is_lake() { self.surfaces[at] } else { DRY }
    }

    /// Of the water, or of the ground where it is dry.
    pub fn surface(&self, at: usize) -> i32 {
        self.heights[at].max(self.lake(at)).max(0)
    }

    /// The highest [`Self::lake`] of the two by two cells that begin at `corner`.
    pub fn lake_among(&self, corner: usize) -> i32 {
        let below = corner + self.stride();
        self.lake(corner).max(self.lake(corner + 1)).max(self.lake(below).max(self.lake(below + 1)))
    }

    /// The cells with a river that lie at least `inset` from the edge.
    pub fn channels(&self, inset: usize) -> impl Iterator<Item = usize> {
        let stride = self.stride();
        (inset..self.region.height as usize - inset)
            .flat_map(move |row| row * stride + inset..(row + 1) * stride - inset)
            .filter(|at| self.link(*at).is_channel())
    }
}
