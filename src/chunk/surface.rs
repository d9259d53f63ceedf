//! What a chunk of a world with relief holds besides its biomes and plants.

/// The ground of one chunk, and what is built on it.
///
/// ```
/// use vastmap::{ChunkCoord, World};
///
/// let world = World::preset("terrain")?;
/// let (left, right) = (world.chunk(ChunkCoord::new(0, 0))?, world.chunk(ChunkCoord::new(1, 0))?);
/// let [west, east] = [&left, &right].map(|it| it.surface().expect("it has relief").heights());
/// let size = world.chunk_size() as usize;
/// assert_eq!(west.len(), (size + 1) * (size + 1));
/// assert_eq!(west[size], east[0]);
/// # Ok::<(), vastmap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    pub(crate) heights: Vec<f64>,
    pub(crate) normals: Vec<[f32; 3]>,
    pub(crate) water: Vec<f64>,
    /// The heights of the water's mesh. A dry chunk has none.
    pub(crate) water_heights: Vec<f64>,
    pub(crate) blends: Vec<Blend>,
    pub(crate) buildings: Vec<Building>,
}

impl Surface {
    /// Metres above sea level, row by row, with one more row and column than the chunk has blocks.
    /// Those are its neighbours' first, so that meshes meet.
    pub fn heights(&self) -> &[f64] {
        &self.heights
    }

    /// A unit vector for each height: along x, upward, and along z.
    pub fn normals(&self) -> &[[f32; 3]] {
        &self.normals
    }

    /// The depth of water over each height in metres, which is zero on dry land.
    pub fn water(&self) -> &[f64] {
        &self.water
    }

    /// The mix of biomes in each block, row by row.
    pub fn blends(&self) -> &[Blend] {
        &self.blends
    }

    /// Buildings in order of id. A city's lie wholly inside the chunk, and a place's have their centres in it.
    pub fn buildings(&self) -> &[Building] {
        &self.buildings
    }

    /// The height at which a plant stands, at a point in metres from the corner: on the mesh, or on
    /// the water over it if that is no deeper than the plant can root.
    pub(crate) fn plant_height(&self, x: f64, z: f64, max_depth: f64) -> f64 {
        let index =
            |dx: usize, dz: usize| (z as usize + dz) * self.heights.len().isqrt() + x as usize + dx;
        let floats = self.water[index(0, 0)] <= max_depth;
        let at = |dx: usize, dz: usize| {
            self.heights[index(dx, dz)] + if floats { self.water[index(dx, dz)] } else { 0.0 }
        };
        let along = |dz: usize| at(0, dz) + (at(1, dz) - at(0, dz)) * x.fract();
        along(0) + (along(1) - along(0)) * z.fract()
    }
}

/// The four biomes that have most of a say in a block, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Blend {
    /// Their ids. A biome with no weight repeats the first.
    pub biomes: [u8; 4],
    /// Their shares, which add up to 255.
    pub weights: [u8; 4],
}

/// One building of a city or a place, as a box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// Unique within its chunk, and the same on every run.
    pub id: u32,
    /// What it is.
    pub kind: BuildingKind,
    /// Its name under `[styles]`, or else the name of its kind.
    pub style: &'static str,
    /// Metres from the chunk's left edge to its centre.
    pub x: f64,
    /// The height of the lowest ground under it.
    pub y: f64,
    /// Metres from the chunk's top edge to its centre.
    pub z: f64,
    /// Width, height and depth in metres.
    pub size: [f64; 3],
    /// Radians, from +x toward +z.
    pub yaw: f64,
}

impl Building {
    /// Whether it stands on a point, in metres from the chunk's corner.
    pub(crate) fn covers(&self, x: f64, z: f64) -> bool {
        let (dx, dz, (sin, cos)) = (x - self.x, z - self.z, self.yaw.sin_cos());
        (dx * cos + dz * sin).abs() < self.size[0] / 2.0
            && (dz * cos - dx * sin).abs() < self.size[2] / 2.0
    }
}

/// What a [`Building`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuildingKind {
    /// A low building.
    House,
    /// A tall one.
    Tower,
    /// A small, round one.
    Hut,
    /// Broken walls with no roof.
    Ruin,
    /// A roof on pillars, over an altar.
    Shrine,
}

impl BuildingKind {
    /// In lower case, such as `house`.
    pub fn name(self) -> &'static str {
        match self {
            Self::House => "house",
            Self::Tower => "tower",
            Self::Hut => "hut",
            Self::Ruin => "ruin",
            Self::Shrine => "shrine",
        }
    }
}
