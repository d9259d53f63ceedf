//! Warped Voronoi cells: which cell's site is nearest to a block, after the block is moved by noise.

use super::value::value_noise;
use crate::math::fixed::{quantize, split, spread};
use crate::math::hash::{Key, hash, pair};
use crate::math::{coords::Block, position::Position};

/// Positions are measured in 2^-14 of a cell, so that an offset to any of nine sites fits 16 bits.
pub const CELL_BITS: u32 = 14;
pub const CELL: i32 = 1 << CELL_BITS;
pub const WARP_SALT: &str = "cells.warp";
pub const SITE_SALT: &str = "cells.site";

#[derive(Clone, Copy, Debug)]
pub struct Voronoi {
    pub cell_size: u32,
    pub warp_period: u32,
    /// How far a block can move, at most [`CELL`].
    pub warp_reach: i32,
    /// How far a site can lie from its cell's centre, at most half of [`CELL`].
    pub site_reach: i32,
    pub warp_key: Key,
    pub site_key: Key,
}

impl Voronoi {
    /// `site_jitter` is a share of the cell size; `border_jitter` is in blocks.
    pub fn new(seed: u64, cell_size: u32, site_jitter: f64, border_jitter: f64) -> Self {
        Self {
            cell_size,
            warp_period: (cell_size * 3 / 8).max(16),
            warp_reach: quantize(border_jitter / f64::from(cell_size), CELL as u32) as i32,
            site_reach: quantize(site_jitter, CELL as u32) as i32,
            warp_key: Key::new(seed, WARP_SALT),
            site_key: Key::new(seed, SITE_SALT),
        }
    }

    pub fn with_seed(self, seed: u64) -> Self {
        Self { warp_key: Key::new(seed, WARP_SALT), site_key: Key::new(seed, SITE_SALT), ..self }
    }

    /// Where a cell's site lies in the world.
    pub fn site_position(&self, [x, z]: [i64; 2]) -> Position {
        let size = i64::from(self.cell_size);
        let [dx, dz] =
            self.site(hash(self.site_key, x, z)).map(|at| f64::from(at) / f64::from(CELL));
        Position::corner(Block::new(x * size, z * size)).moved(dx * size as f64, dz * size as f64)
    }

    /// The block that holds a cell's site.
    #[inline]
    pub fn site_block(&self, [x, z]: [i64; 2]) -> [i64; 2] {
        let (size, inside) = (i64::from(self.cell_size), self.site(hash(self.site_key, x, z)));
        [(x, inside[0]), (z, inside[1])]
            .map(|(cell, at)| cell * size + ((i64::from(at) * size) >> CELL_BITS))
    }

    /// The cell that owns a block.
    #[inline]
    pub fn cell_at(&self, x: i64, z: i64) -> [i64; 2] {
        let warp = value_noise(self.warp_key, x, z, self.warp_period);
        let (home_x, inside_x) = self.moved(x, warp[0]);
        let (home_z, inside_z) = self.moved(z, warp[1]);

        let mut nearest = (i32::MAX, [home_x, home_z]);
        for row in -1..=1 {
            for column in -1..=1 {
                let cell = [home_x + i64::from(column), home_z + i64::from(row)];
                let site = self.site(hash(self.site_key, cell[0], cell[1]));
                let dx = column * CELL + site[0] - inside_x;
                let dz = row * CELL + site[1] - inside_z;
                let distance = dx * dx + dz * dz;
                if distance < nearest.0 {
                    nearest = (distance, cell);
                }
            }
        }
        nearest.1
    }

    /// A site's place inside its cell, from the cell's hash.
    #[inline]
    pub fn site(&self, cell_hash: u32) -> [i32; 2] {
        pair(cell_hash).map(|value| CELL / 2 + spread(value, self.site_reach))
    }

    /// The cell that holds a coordinate, and the coordinate's place inside it.
    #[inline]
    pub fn locate(&self, coordinate: i64) -> (i64, i32) {
        let (cell, remainder) = split(coordinate, self.cell_size);
        (cell, ((remainder << CELL_BITS) / self.cell_size) as i32)
    }

    #[inline]
    fn moved(&self, coordinate: i64, warp: i32) -> (i64, i32) {
        let (cell, inside) = self.locate(coordinate);
        let moved = inside + spread(warp, self.warp_reach);
        (cell + i64::from(moved >> CELL_BITS), moved & (CELL - 1))
    }
}
