//! Patches: meshes of the ground at any level of detail.

mod cover;
pub mod lattice;
pub mod mesh;
mod planting;
mod things;

pub use mesh::WaterMesh;
pub use things::{FarPlant, MAX_PLANT_LEVEL, check_plant_height};

use super::{World, limits::LIMIT};
use crate::chunk::features::RoadPiece;
use crate::chunk::ground::{CORNERS, Facet, Ground, Quad};
use crate::chunk::surface::{Blend, Building};
use crate::error::Error;
use crate::math::coords::{Block, Region, WORLD_LIMIT};
use crate::math::{position::Position, square::Square};
use lattice::Lattice;
use mesh::{LOG_QUADS, SIDE};
use things::Things;

/// Quads on a side of a [`Patch`].
pub const PATCH_QUADS: u32 = 1 << LOG_QUADS;
const MAX_PATCH_LEVEL: u32 = 32;

/// A patch's place. One of level L has quads of 2^L blocks, and covers four of the next finer level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PatchCoord {
    /// From 0, the finest, to 32.
    pub level: u8,
    /// Patches to the right of the one at the origin.
    pub x: i64,
    /// Patches down the map from the one at the origin.
    pub z: i64,
}

impl PatchCoord {
    /// The patch at these coordinates.
    pub const fn new(level: u8, x: i64, z: i64) -> Self {
        Self { level, x, z }
    }

    /// The patch of a level that holds a block.
    pub fn holding(level: u8, block: Block) -> Self {
        let shift = level.saturating_add(LOG_QUADS).min(63);
        Self::new(level, block.x >> shift, block.z >> shift)
    }

    pub(crate) fn of(square: Square) -> Self {
        Self::new(square.log_side - LOG_QUADS, square.x, square.z)
    }

    pub(crate) fn square(self) -> Square {
        Square { log_side: self.level + LOG_QUADS, x: self.x, z: self.z }
    }

    /// The indices of its vertices among those of its level.
    fn vertices(self) -> Region {
        Region::new(self.level, self.x << LOG_QUADS, self.z << LOG_QUADS, SIDE as u32, SIDE as u32)
    }

    fn check(self) -> Result<(), Error> {
        let Self { level, x, z } = self;
        check_patch_level(level.into())?;
        let last = WORLD_LIMIT >> (level + LOG_QUADS);
        let fault =
            || Error::OutOfRange(format!("patch {x},{z} of level {level} lies outside {LIMIT}"));
        [x, z].iter().all(|it| (-last..=last).contains(it)).then_some(()).ok_or_else(fault)
    }
}

pub fn check_patch_level(level: u32) -> Result<u8, Error> {
    let fault = || format!("the levels of patches run from 0 to {MAX_PATCH_LEVEL}, not {level}");
    (level <= MAX_PATCH_LEVEL).then_some(level as u8).ok_or_else(|| Error::OutOfRange(fault()))
}

/// A mesh of 32×32 quads of ground, with its water and what stands on it.
///
/// Its lists of vertices are parallel. The first 33×33 run row by row, and those on an edge are its neighbour's too.
/// The rest are the hem of its skirt, which hangs from the edges and hides the step to a neighbour of another level.
///
/// ```
/// use vastmap::{Patch, PatchCoord, World};
///
/// let world = World::preset("terrain")?;
/// let [west, east] = [0, 1].map(|x| world.patch(PatchCoord::new(3, x, 0)));
/// let (west, east) = (west?, east?);
/// assert_eq!(west.positions()[32], [256.0, east.positions()[0][1], 0.0]);
/// assert!(Patch::triangles().as_flattened().iter().all(|it| usize::from(*it) < west.positions().len()));
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    coord: PatchCoord,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    morph_heights: Vec<f32>,
    blends: Vec<Blend>,
    roads: Vec<u8>,
    colors: Vec<[u8; 4]>,
    water: Option<WaterMesh>,
    things: Things,
}

impl World {
    /// Makes a patch on the calling thread, with nothing on it. A side world has none.
    ///
    /// Roads cut and fill the ground up to level 2, and colour it up to level 4.
    pub fn patch(&self, coord: PatchCoord) -> Result<Patch, Error> {
        self.check_has_ground()?;
        coord.check()?;
        Ok(self.patch_unchecked(coord, None))
    }

    /// The same up to level 6, with its buildings, its bridges, and the plants that are at least `min_height` metres tall.
    ///
    /// At level 0 those are the chunks' own. Coarser levels judge the same plants by their own samples, which is far quicker
    /// than making chunks, so a few differ.
    pub fn patch_with_plants(&self, coord: PatchCoord, min_height: f64) -> Result<Patch, Error> {
        self.check_has_ground()?;
        coord.check()?;
        check_plant_height(min_height)?;
        if coord.level > MAX_PLANT_LEVEL {
            let why =
                format!("patches have plants up to level {MAX_PLANT_LEVEL}, not {}", coord.level);
            return Err(Error::OutOfRange(why));
        }
        Ok(self.patch_unchecked(coord, Some(min_height)))
    }

    /// It may lie a little past the edge of the world.
    pub(crate) fn patch_unchecked(&self, coord: PatchCoord, plant_height: Option<f64>) -> Patch {
        let vertices = coord.vertices();
        let halved = SIDE.div_ceil(2) as u32;
        let coarser =
            Region::new(coord.level + 1, vertices.x >> 1, vertices.z >> 1, halved, halved);
        let lattices = [vertices, coarser].map(|it| Lattice::read(self, it));
        let mesh::Land { positions, normals, morph_heights } = mesh::land(vertices, &lattices);
        let cover::Cover { blends, roads, colors } =
            cover::read(self, vertices, &lattices[0], &normals);
        let water = mesh::water(vertices, &lattices, &morph_heights);
        let things = Things::default();
        let mut patch = Patch {
            coord,
            positions,
            normals,
            morph_heights,
            blends,
            roads,
            colors,
            water,
            things,
        };
        if let Some(min_height) = plant_height {
            patch.things = self.things_on(&patch, min_height);
        }
        patch
    }
}

impl Patch {
    /// The triangles of every patch, anticlockwise from outside. The first 2,048 are the ground's, and the rest the skirt's.
    pub fn triangles() -> &'static [[u16; 3]] {
        &*mesh::TRIANGLES
    }

    /// Its level, and its place among the patches of that level.
    pub fn coord(&self) -> PatchCoord {
        self.coord
    }

    /// The top-left block.
    pub fn origin(&self) -> Block {
        self.coord.square().corner().block
    }

    /// Metres on a side.
    pub fn size(&self) -> f64 {
        self.coord.square().side()
    }

    /// Metres from its left edge, above sea level, and from its top edge.
    pub fn positions(&self) -> &[[f32; 3]] {
        &self.positions
    }

    /// Unit vectors for smooth shading: along x, upward, and along z.
    pub fn normals(&self) -> &[[f32; 3]] {
        &self.normals
    }

    /// The heights that put each vertex on the triangles of the next coarser level. A shader that slides toward them over
    /// [`TerrainSettings::morph_range`](crate::TerrainSettings::morph_range) leaves no step between levels.
    pub fn morph_heights(&self) -> &[f32] {
        &self.morph_heights
    }

    /// The mix of biomes at each vertex.
    pub fn blends(&self) -> &[Blend] {
        &self.blends
    }

    /// How much of the ground around each vertex is road, from 0 to 255.
    pub fn roads(&self) -> &[u8] {
        &self.roads
    }

    /// Colours for a game without textures of its own, in sRGB and opaque: soil, rock, roads and distant woods.
    pub fn colors(&self) -> &[[u8; 4]] {
        &self.colors
    }

    /// The surface of its sea, lakes and rivers, if it has any.
    pub fn water(&self) -> Option<&WaterMesh> {
        self.water.as_ref()
    }

    /// The plants that were asked for.
    pub fn plants(&self) -> &[FarPlant] {
        &self.things.plants
    }

    /// The buildings whose centres lie in it, counted from its corner. Over level 0, `y` is the mesh's height at that centre.
    pub fn buildings(&self) -> &[Building] {
        &self.things.buildings
    }

    /// The pieces of bridges that begin in it, counted from its corner.
    pub fn bridges(&self) -> &[RoadPiece] {
        &self.things.bridges
    }

    /// The ground on its own triangles before any morph, if it holds the point. Its edges count as inside.
    pub fn ground_at(&self, at: Position) -> Option<Ground> {
        let offset = at.offset_from(Position::corner(self.origin()));
        offset.iter().all(|it| (0.0..=self.size()).contains(it)).then(|| self.ground(offset))
    }

    /// At the nearest point to some metres from its corner.
    pub(crate) fn ground(&self, offset: [f64; 2]) -> Ground {
        let (corners, within) = self.locate(offset);
        let heights = corners.map(|at| self.positions[at][1].into());
        let water = self
            .water
            .as_ref()
            .map_or(heights, |it| corners.map(|at| it.positions()[at][1].into()));
        let quad = Quad { heights, water, biome: self.blends[corners[0]].biomes[0] };
        quad.ground(within, self.size() / f64::from(PATCH_QUADS))
    }

    /// A value that each vertex has, on the triangle under a point.
    fn interpolate(&self, values: &[f32], offset: [f64; 2]) -> f64 {
        let (corners, within) = self.locate(offset);
        Facet::holding(corners.map(|at| values[at].into()), within).height(within)
    }

    /// The vertices of the quad that holds a point, and the point in shares of that quad.
    fn locate(&self, offset: [f64; 2]) -> ([usize; 4], [f64; 2]) {
        let quads = f64::from(PATCH_QUADS);
        let [x, z] = offset.map(|it| (it / self.size() * quads).clamp(0.0, quads));
        let [column, row] = [x, z].map(|it| (it as usize).min(SIDE - 2));
        (
            CORNERS.map(|[dx, dz]| (row + dz) * SIDE + column + dx),
            [x - column as f64, z - row as f64],
        )
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        let vertex = 2 * size_of::<[f32; 3]>() + size_of::<f32>() + size_of::<Blend>() + 5;
        size_of::<Self>()
            + self.positions.len() * vertex
            + self.water.as_ref().map_or(0, WaterMesh::bytes)
            + size_of_val(self.plants())
            + size_of_val(self.buildings())
    }
}
