//! Which tiles a view needs, making them within a budget, and keeping them on the GPU.

pub mod backlog;
pub mod cache;
pub mod engine;
pub mod pace;
pub mod parity;
pub mod queue;
mod read;
mod run;
pub mod run_plan;
pub mod schedule;
mod sources;
pub mod time_slice;
pub mod timeline;
pub mod view;

use crate::math::coords::{Region, TILE_SIZE};

/// Samples that a cached tile holds beyond each edge, so that filters need no neighbour.
pub const APRON: u32 = 4;
pub const STORED_SIZE: u32 = TILE_SIZE + 2 * APRON;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub level: u8,
    pub x: i64,
    pub z: i64,
}

impl Tile {
    pub fn region(self) -> Region {
        Region::tile(self.level, self.x, self.z)
    }

    pub fn stored_region(self) -> Region {
        self.region().grown(APRON)
    }

    pub fn ancestor(self, levels: u8) -> Self {
        Self { level: self.level + levels, x: self.x >> levels, z: self.z >> levels }
    }

    /// The fewest tiles whose stored regions hold a region, row by row.
    pub fn holding(region: Region) -> impl Iterator<Item = Self> {
        let inner = |start: i64, count: u32| {
            let margin = APRON.min((count - 1) / 2);
            (start + i64::from(margin), count.saturating_sub(2 * APRON).max(1))
        };
        let ((x, width), (z, height)) =
            (inner(region.x, region.width), inner(region.z, region.height));
        Self::over(Region::new(region.level, x, z, width, height))
    }

    /// The tiles that overlap a region, row by row.
    pub fn over(region: Region) -> impl Iterator<Item = Self> {
        let span = |start: i64, count: u32| {
            start.div_euclid(TILE_SIZE.into())
                ..=(start + i64::from(count) - 1).div_euclid(TILE_SIZE.into())
        };
        span(region.z, region.height).flat_map(move |z| {
            span(region.x, region.width).map(move |x| Self { level: region.level, x, z })
        })
    }
}
