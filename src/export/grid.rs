//! How an area is cut into files.

use super::request::{Target, one_of};
use super::unreal::{self, Component};
use crate::math::coords::{Region, TILE_SIZE};

pub const UNITY_SIDES: [u32; 8] = [33, 65, 129, 257, 513, 1025, 2049, 4097];
/// The widest terrain that Unity's editor takes.
pub const UNITY_MAX_METRES: u64 = 100_000;
/// Terrain3D has room for this many regions on each side of its origin.
const TERRAIN3D_REACH: u32 = 16;
const TERRAIN3D_SIDE: u32 = 4096;
/// The cost of one more file to import, in wasted samples. It decides between few large tiles and
/// many small ones.
const SAMPLES_PER_FILE: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// All that the tiles cover, which is more than was asked for if only some sizes are legal.
    pub area: Region,
    /// Samples on a side of a tile. Those of the last row and column may be smaller.
    pub side: u32,
    /// From one tile to the next: one less than the side if neighbours share their edge.
    pub step: u32,
}

impl Grid {
    pub fn new(
        asked: Region,
        target: Option<Target>,
        tile: Option<u32>,
        is_heightmap: bool,
    ) -> Result<Self, String> {
        let longest = asked.width.max(asked.height);
        match (target, tile) {
            (Some(Target::Unity), _) => {
                let fits = |side: &u32| u64::from(side - 1) << asked.level <= UNITY_MAX_METRES;
                let sides = match UNITY_SIDES.partition_point(fits) {
                    fitting @ 1.. if tile.is_none() => &UNITY_SIDES[..fitting],
                    _ => &UNITY_SIDES,
                };
                let grid = Self::of_legal_squares(asked, sides, tile)?;
                // Its textures have a texel for each square between the heights.
                let (width, height) = (grid.area.width - 1, grid.area.height - 1);
                let textures = Self::abutting(Region { width, height, ..asked }, grid.step);
                Ok(if is_heightmap { grid } else { textures })
            }
            (Some(Target::Unreal), None) => Ok(Self::of_landscapes(asked)),
            (Some(Target::Unreal), Some(side)) => match Component::for_size([side; 2]) {
                Some(_) => Self::of_legal_squares(asked, &[side], tile),
                None => Err(format!(
                    "Unreal takes tiles of 1 to 32 whole components, such as those with a side of {}",
                    one_of(unreal::USUAL_SIDES.iter().map(u32::to_string))
                )),
            },
            (Some(Target::Terrain3d), _) => {
                let (region, side) = (terrain3d_region(asked), tile.unwrap_or(TERRAIN3D_SIDE));
                if side == 0 || side % region != 0 {
                    return Err(format!("a tile must be a multiple of the region size, {region}"));
                }
                let [width, height] =
                    [asked.width, asked.height].map(|it| it.next_multiple_of(region));
                Ok(Self::abutting(Region { width, height, ..asked }, side))
            }
            (Some(Target::Web), None | Some(TILE_SIZE)) => Ok(Self::of_web_map(asked)),
            (Some(Target::Web), _) => {
                Err(format!("a web map's tiles have {TILE_SIZE} pixels a side"))
            }
            (None | Some(Target::Godot), None) => Ok(Self::abutting(asked, longest)),
            (None | Some(Target::Godot), Some(..2)) => {
                Err("a tile needs at least 2 samples a side".into())
            }
            (None | Some(Target::Godot), Some(side)) => {
                Ok(Self { area: asked, side, step: side - u32::from(is_heightmap) })
            }
        }
    }

    fn abutting(area: Region, side: u32) -> Self {
        Self { area, side, step: side }
    }

    /// Legal squares that share their edges, with the given side or else the one that wastes least.
    fn of_legal_squares(asked: Region, sides: &[u32], tile: Option<u32>) -> Result<Self, String> {
        let covering = |&side: &u32| {
            let step = side - 1;
            let [width, height] = Self { area: asked, side, step }.count().map(|it| it * step + 1);
            Self { area: Region { width, height, ..asked }, side, step }
        };
        sides
            .iter()
            .filter(|side| tile.is_none_or(|tile| tile == **side))
            .map(covering)
            .min_by_key(Self::cost)
            .ok_or_else(|| {
                let sides = one_of(sides.iter().map(u32::to_string));
                format!("this engine takes tiles with a side of {sides}")
            })
    }

    /// The legal landscapes that waste least. They need not be square, or all of one size.
    fn of_landscapes(asked: Region) -> Self {
        let grids = Component::all().flat_map(|component| {
            let [width, height] = [asked.width, asked.height]
                .map(|side| (side - 1).max(1).next_multiple_of(component.quads()) + 1);
            let area = Region { width, height, ..asked };
            component.sides().map(move |side| Self { area, side, step: side - 1 })
        });
        grids.min_by_key(Self::cost).expect("there are components")
    }

    /// The least square that holds the area and has its corner on the grid of its coarsest zoom, so
    /// that all zooms cover the same.
    fn of_web_map(asked: Region) -> Self {
        let mut side = TILE_SIZE;
        loop {
            let mask = -i64::from(side / TILE_SIZE);
            let area = Region::new(asked.level, asked.x & mask, asked.z & mask, side, side);
            let needed = [(asked.x, asked.width), (asked.z, asked.height)]
                .map(|(start, count)| (start & !mask) as u32 + count);
            if needed.iter().all(|samples| *samples <= side) {
                return Self::abutting(area, TILE_SIZE);
            }
            side *= 2;
        }
    }

    /// The grid's samples, with a charge for each file.
    fn cost(&self) -> u64 {
        self.area.samples() as u64 + self.tiles() * SAMPLES_PER_FILE
    }

    /// Columns and rows.
    pub fn count(&self) -> [u32; 2] {
        let shared = self.side - self.step;
        [self.area.width, self.area.height].map(|it| (it - shared).div_ceil(self.step).max(1))
    }

    pub fn tiles(&self) -> u64 {
        self.count().map(u64::from).iter().product()
    }

    /// The tiles row by row, each with its column and row.
    pub fn regions(self) -> impl Iterator<Item = ([u32; 2], Region)> {
        let ([columns, rows], Self { area, side, step }) = (self.count(), self);
        (0..rows).flat_map(move |row| {
            (0..columns).map(move |it| ([it, row], area.part(it * step, row * step, side, side)))
        })
    }

    /// This grid and the coarser ones over the same square, the coarsest first. That has one tile.
    pub fn pyramid(self) -> impl ExactSizeIterator<Item = Self> {
        let Region { x, z, width, level, .. } = self.area;
        (0..self.count()[0].ilog2() as u8 + 1).rev().map(move |up| Self {
            area: Region::new(level + up, x >> up, z >> up, width >> up, width >> up),
            ..self
        })
    }
}

/// Terrain3D's default region size, or the least that has room for the area.
pub fn terrain3d_region(area: Region) -> u32 {
    area.width.max(area.height).div_ceil(2 * TERRAIN3D_REACH).next_power_of_two().max(256)
}
