//! The heights of ground and water at the vertices of one level.
//!
//! Vertex `i` of level L lies on the corner of block `i << L`, so every vertex is also one of the finer levels.
//! Samples over level 0 lie at the centres of their squares, so a vertex there takes the mean of the four around it.

use crate::chunk::ground::{CORNERS, Quad, water_height};
use crate::graph::stage::Kernel;
use crate::layer::plane::Plane;
use crate::math::{coords::Region, fixed::from_fixed};
use crate::terrain::planes::{GROUND, HEIGHT, WATER, WET};
use crate::world::World;

/// Its methods take the indices of vertices in the world.
pub struct Lattice {
    /// One more on each side than was asked for.
    vertices: Region,
    heights: Vec<f64>,
    /// The water's surface, where it lies over the ground.
    levels: Vec<Option<f64>>,
    has_water: bool,
    /// The cover of rivers that are narrower than a sample.
    streams: Option<Plane>,
}

/// The samples that some vertices are made from.
pub fn samples_of(vertices: Region) -> Region {
    let Region { x, z, width, height, level } = vertices;
    if level == 0 { vertices } else { Region::new(level, x - 1, z - 1, width + 1, height + 1) }
}

/// The values of the four samples around a vertex. At level 0 they are all the one that lies on it.
pub fn around(plane: &Plane, x: i64, z: i64) -> [i32; 4] {
    let back = i64::from(plane.region.level > 0);
    CORNERS.map(|[dx, dz]| plane.at(x - back * dx as i64, z - back * dz as i64))
}

impl Lattice {
    pub fn read(world: &World, vertices: Region) -> Self {
        let vertices = vertices.grown(1);
        let (heights, levels) = (vec![0.0; vertices.samples()], vec![None; vertices.samples()]);
        let mut lattice = Self { vertices, heights, levels, has_water: false, streams: None };
        if world.heights().is_none() {
            return lattice;
        }
        let mut planes = world.evaluator().planes(GROUND, samples_of(vertices), Kernel::Tuned);
        for (index, Region { x, z, .. }) in vertices.pieces(1).enumerate() {
            let [heights, depths] =
                [HEIGHT, WATER].map(|it| around(&planes[it.index], x, z).map(from_fixed));
            let height = heights.iter().sum::<f64>() / 4.0;
            let wet = heights.into_iter().zip(depths).filter(|it| it.1 > 0.0);
            let (sum, count) =
                wet.fold((0.0, 0.0), |(sum, count), it| (sum + it.0 + it.1, count + 1.0));
            lattice.heights[index] = height;
            lattice.levels[index] =
                (count > 0.0).then(|| sum / count).filter(|level| *level > height);
        }
        lattice.has_water = lattice.levels.iter().any(Option::is_some);
        lattice.streams = Some(planes.swap_remove(WET.index));
        lattice
    }

    fn index(&self, x: i64, z: i64) -> usize {
        self.vertices.offset_of(&Region { x, z, ..self.vertices })
    }

    /// Metres between its vertices.
    pub fn spacing(&self) -> f64 {
        (1_u64 << self.vertices.level) as f64
    }

    pub fn has_water(&self) -> bool {
        self.has_water
    }

    pub fn height(&self, x: i64, z: i64) -> f64 {
        self.heights[self.index(x, z)]
    }

    /// The height of the water's mesh, which is under the ground where that is dry.
    pub fn water(&self, x: i64, z: i64) -> f64 {
        water_height(self.height(x, z), self.spacing(), |dx, dz| {
            self.levels[self.index(x + dx, z + dz)]
        })
    }

    /// How much of the ground around a vertex narrow rivers cover, from 0 to 1.
    pub fn streams(&self, x: i64, z: i64) -> f32 {
        let covers = self.streams.as_ref().map_or([0; 4], |plane| around(plane, x, z));
        covers.iter().map(|word| word & 0xFF).sum::<i32>() as f32 / (4.0 * 255.0)
    }

    /// The quad to the right of a vertex and below it, without its biome.
    pub fn quad(&self, x: i64, z: i64) -> Quad {
        let corners = CORNERS.map(|[dx, dz]| (x + dx as i64, z + dz as i64));
        Quad {
            heights: corners.map(|(x, z)| self.height(x, z)),
            water: corners.map(|(x, z)| self.water(x, z)),
            biome: 0,
        }
    }
}
