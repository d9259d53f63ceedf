//! The heights of the tiles that a tilted view has so far, on the CPU.

use crate::math::coords::{MAX_LEVEL, TILE_SIZE};
use crate::math::{position::Position, square::Square};
use crate::tiles::{APRON, STORED_SIZE, Tile};
use glam::{DVec2, Vec2};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

pub const SIDE: usize = STORED_SIZE as usize;
pub const LOG_TILE: u8 = TILE_SIZE.ilog2() as u8;
/// Bounds are kept for cells of this many samples a side.
const CELL: usize = 24;
const CELLS: usize = SIDE / CELL;

pub fn square_of(tile: Tile) -> Square {
    Square { log_side: tile.level + LOG_TILE, x: tile.x, z: tile.z }
}

/// The surface of one tile with its apron: the ground, or the water where there is any.
pub struct HeightTile {
    pub tile: Tile,
    pub digest: u64,
    /// Metres, row by row.
    pub heights: Vec<f32>,
    /// The lowest and the highest sample of each cell, row by row.
    cells: Vec<[f32; 2]>,
    hollows: OnceLock<Vec<f32>>,
}

pub fn bounds_of<'a>(heights: impl Iterator<Item = &'a f32>) -> [f32; 2] {
    heights.fold([f32::MAX, f32::MIN], |[low, high], it| [low.min(*it), high.max(*it)])
}

impl HeightTile {
    pub fn new(tile: Tile, digest: u64, heights: Vec<f32>) -> Self {
        let cell = |index: usize| {
            let rows =
                heights[(index / CELLS * SIDE + index % CELLS) * CELL..].chunks(SIDE).take(CELL);
            bounds_of(rows.step_by(2).flat_map(|row| row[..CELL].iter().step_by(2)))
        };
        Self {
            tile,
            digest,
            cells: (0..CELLS * CELLS).map(cell).collect(),
            heights,
            hollows: OnceLock::new(),
        }
    }

    /// About the lowest and the highest ground in a square inside it.
    pub fn bounds(&self, area: Square) -> [f32; 2] {
        let first = self.place_of(area.corner());
        let [first, last] = [first, first + (area.side() / self.spacing()) as f32]
            .map(|it| it.to_array().map(|it| it as usize / CELL));
        bounds_of(
            self.cells
                .chunks(CELLS)
                .take(last[1] + 1)
                .skip(first[1])
                .flat_map(|row| row[first[0]..=last[0]].as_flattened()),
        )
    }

    /// How far each sample lies below the ground around it, as a slope.
    pub fn hollows(&self) -> &[f32] {
        let hollow = |index: usize| {
            let at = (index / SIDE).clamp(3, SIDE - 4) * SIDE + (index % SIDE).clamp(3, SIDE - 4);
            let both = |step: usize| {
                self.heights[at + step] + self.heights[at - step] - 2.0 * self.heights[at]
            };
            [3, 3 * SIDE, 2 * SIDE + 2, 2 * SIDE - 2].map(both).iter().sum::<f32>()
                / (24.0 * self.spacing() as f32)
        };
        self.hollows.get_or_init(|| (0..SIDE * SIDE).map(hollow).collect())
    }

    /// Metres between samples.
    pub fn spacing(&self) -> f64 {
        (1_u64 << self.tile.level) as f64
    }

    /// Where a point lies among the samples. A chunk's mesh has a block's height at its first corner, and
    /// a coarser sample is that of the block in its middle.
    pub fn place_of(&self, at: Position) -> Vec2 {
        let samples = DVec2::from(at.offset_from(square_of(self.tile).corner())) / self.spacing();
        (samples + f64::from(APRON) - if self.tile.level == 0 { 0.0 } else { 0.5 }).as_vec2()
    }

    pub fn height(&self, place: Vec2) -> f32 {
        interpolated(&self.heights, place)
    }
}

/// The value at a place among a stored tile's samples.
#[inline]
pub fn interpolated(values: &[f32], place: Vec2) -> f32 {
    let place = place.clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 - 1.001));
    let (column, row) = (place.x as usize, place.y as usize);
    let (share, at) = (place - Vec2::new(column as f32, row as f32), row * SIDE + column);
    let along = |at: usize| values[at] + (values[at + 1] - values[at]) * share.x;
    along(at) + (along(at + SIDE) - along(at)) * share.y
}

#[derive(Clone, Default)]
pub struct Land {
    pub tiles: HashMap<Tile, Arc<HeightTile>>,
}

impl Land {
    /// The finest tile under a point, of `level` or coarser.
    pub fn tile_at(&self, at: Position, level: u8) -> Option<&HeightTile> {
        (level..=MAX_LEVEL).find_map(|level| {
            let Square { x, z, .. } = Square::holding(at.block, level + LOG_TILE);
            self.tiles.get(&Tile { level, x, z }).map(|it| &**it)
        })
    }

    pub fn height_at(&self, at: Position) -> Option<f64> {
        self.coarse_height_at(at, 0)
    }

    /// Leaves out tiles finer than a level, which is quicker.
    pub fn coarse_height_at(&self, at: Position, level: u8) -> Option<f64> {
        self.tile_at(at, level).map(|tile| tile.height(tile.place_of(at)).into())
    }
}
