//! The triangles of the ground and of its water, which every mesh and every query share.

use super::{Chunk, LoadedChunks};
use crate::math::coords::Block;
use crate::math::position::Position;

/// At a shore, the water's mesh passes at least this many metres under dry ground, so that the two never flicker.
const UNDER_SHORE: f64 = 0.02;

/// The ground at one point, on the triangles of a mesh.
///
/// ```
/// use vastmap::{Position, World};
///
/// let world = World::preset("terrain")?;
/// let ground = world.ground_at(Position::centre(world.start()?))?;
/// assert!(ground.height > 0.0 && ground.water == 0.0 && ground.normal[1] > 0.9);
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Metres above sea level. It is zero in a world without relief.
    pub height: f64,
    /// The triangle's unit normal: along x, upward, and along z.
    pub normal: [f64; 3],
    /// The depth of the water over it in metres, which is zero on dry land.
    pub water: f64,
    /// The id of its biome.
    pub biome: u8,
}

/// One square of a mesh. It is split from its top-left corner to its bottom-right one.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    /// At the top-left, top-right, bottom-left and bottom-right corner.
    pub heights: [f64; 4],
    /// The heights of the water's mesh there.
    pub water: [f64; 4],
    pub biome: u8,
}

/// The order of a quad's corners, as columns and rows.
pub const CORNERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];
/// A quad's triangles, anticlockwise from above.
pub const TRIANGLES: [[usize; 3]; 2] = [[0, 3, 1], [0, 2, 3]];

/// The plane of one triangle: its height at the quad's top-left corner, and its rise across the quad along x and z.
#[derive(Clone, Copy)]
pub struct Facet {
    corner: f64,
    rise: [f64; 2],
}

impl Facet {
    /// The triangle that holds a point, given in shares of the quad's side.
    pub fn holding([a, b, c, d]: [f64; 4], [x, z]: [f64; 2]) -> Self {
        Self { corner: a, rise: if x >= z { [b - a, d - b] } else { [d - c, c - a] } }
    }

    pub fn height(self, [x, z]: [f64; 2]) -> f64 {
        self.corner + self.rise[0] * x + self.rise[1] * z
    }

    /// `side` is the quad's, in metres.
    pub fn normal(self, side: f64) -> [f64; 3] {
        unit([-self.rise[0], side, -self.rise[1]])
    }
}

pub fn unit(vector: [f64; 3]) -> [f64; 3] {
    let length = vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    vector.map(|part| part / length)
}

impl Quad {
    /// The ground of a world without relief.
    pub fn level(biome: u8) -> Self {
        Self { heights: [0.0; 4], water: [-1.0; 4], biome }
    }

    /// `at` is in shares of `side`, which is in metres.
    pub fn ground(&self, at: [f64; 2], side: f64) -> Ground {
        let facet = Facet::holding(self.heights, at);
        let (height, surface) = (facet.height(at), Facet::holding(self.water, at).height(at));
        let water = (surface - height).max(0.0);
        Ground { height, normal: facet.normal(side), water, biome: self.biome }
    }
}

/// The height of the water's mesh at a vertex. `level` gives the water's surface at an offset, where there is any.
///
/// Beside water the mesh stays level and runs into the bank. Elsewhere it lies under the ground.
pub fn water_height(ground: f64, side: f64, level: impl Fn(i64, i64) -> Option<f64>) -> f64 {
    level(0, 0).unwrap_or_else(|| {
        let around = (0..9).filter_map(|index| level(index % 3 - 1, index / 3 - 1));
        around.reduce(f64::max).map_or(ground - side / 4.0, |it| it.min(ground - UNDER_SHORE))
    })
}

impl Chunk {
    /// The ground at a point, if this chunk holds it. A side world has none.
    pub fn ground_at(&self, at: Position) -> Option<Ground> {
        at.check().ok()?;
        Some(self.quad(at.block)?.ground(at.fraction, 1.0))
    }

    pub(crate) fn quad(&self, block: Block) -> Option<Quad> {
        let index = self.index_of(block).filter(|_| self.section.is_none())?;
        let (biome, size) = (self.biomes[index], self.size as usize);
        let Some(surface) = &self.surface else { return Some(Quad::level(biome)) };
        let corners = CORNERS.map(|[x, z]| index + index / size + z * (size + 1) + x);
        let heights = corners.map(|at| surface.heights[at]);
        let water = match surface.water_heights.as_slice() {
            [] => heights.map(|it| it - 1.0),
            all => corners.map(|at| all[at]),
        };
        Some(Quad { heights, water, biome })
    }
}

impl LoadedChunks {
    /// The ground at a point, if its chunk is loaded. It never waits.
    pub fn ground_at(&self, at: Position) -> Option<Ground> {
        self.holding(at.block)?.ground_at(at)
    }
}
