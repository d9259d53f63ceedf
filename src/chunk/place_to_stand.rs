//! Where a player, an animal or a planted tree can stand in a chunk.

use super::Chunk;
use crate::life::{THOUSAND, thousandths};
use crate::math::coords::{Block, ChunkCoord};
use std::collections::HashMap;

/// In millimetres: a player's radius, the tallest plant that one steps over, and the widest trunk.
const PLAYER_RADIUS: i64 = 500;
const STEP_HEIGHT: u32 = 600;
const TRUNK_RADIUS: i64 = 1500;
/// No trunk and no building of a city reaches further out of its chunk than this many blocks.
const OVERHANG: i64 = 2;

/// The first of some blocks on which a player touches no plant or building.
pub fn first_unobstructed(
    mut blocks: impl Iterator<Item = Block>,
    chunk_size: u32,
    make: impl Fn(ChunkCoord) -> Chunk,
) -> Option<Block> {
    let mut chunks = HashMap::new();
    blocks.find(|at| {
        [[-1, -1], [1, -1], [-1, 1], [1, 1]].into_iter().all(|[dx, dz]| {
            let coord = Block::new(at.x + dx * OVERHANG, at.z + dz * OVERHANG).chunk(chunk_size);
            !chunks.entry(coord).or_insert_with(|| make(coord)).obstructs(*at)
        })
    })
}

impl Chunk {
    /// Whether a player in the middle of a block would touch one of this chunk's plants or buildings.
    /// The block may lie in a neighbouring chunk.
    fn obstructs(&self, block: Block) -> bool {
        let origin = self.origin();
        let middle = [block.x - origin.x, block.z - origin.z]
            .map(|blocks| blocks * i64::from(THOUSAND) + i64::from(THOUSAND / 2));
        let touches = |x: f64, z: f64, radius: i64| {
            let [dx, dz] = [(x, middle[0]), (z, middle[1])]
                .map(|(metres, to)| i64::from(thousandths(metres)) - to);
            dx * dx + dz * dz < (radius + PLAYER_RADIUS).pow(2)
        };
        let half = |metres: f64| i64::from(thousandths(metres)) / 2;
        let mut tall = self.plants.iter().filter(|it| thousandths(it.size[1]) > STEP_HEIGHT);
        let mut buildings = self.buildings().iter();
        tall.any(|it| touches(it.x, it.z, half(it.size[0]).min(TRUNK_RADIUS)))
            || buildings.any(|it| {
                touches(it.x, it.z, (half(it.size[0]).pow(2) + half(it.size[2]).pow(2)).isqrt())
            })
    }

    /// The ground of one of its blocks. It is level and dry in a world without relief.
    pub(crate) fn footing(&self, block: Block) -> Footing {
        let origin = self.origin();
        let [column, row] = [block.x - origin.x, block.z - origin.z].map(|it| it as usize);
        let (x, z) = (column as f64 + 0.5, row as f64 + 0.5);
        let is_built_on = self.buildings().iter().any(|building| building.covers(x, z));
        let Some(surface) = &self.surface else {
            return Footing { is_built_on, ..Footing::default() };
        };
        let first = row * (self.size as usize + 1) + column;
        let below = first + self.size as usize + 1;
        let corners = [first, first + 1, below, below + 1];
        let upright = corners.iter().map(|at| surface.normals[*at][1]).fold(1.0, f32::min);
        Footing {
            slope_degrees: f64::from(upright).acos().to_degrees(),
            water_depth: corners.iter().map(|at| surface.water[*at]).fold(0.0, f64::max),
            is_built_on,
        }
    }
}

/// The ground in one block: the steepest slope and the deepest water at its four corners.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    pub slope_degrees: f64,
    /// In metres.
    pub water_depth: f64,
    pub is_built_on: bool,
}
