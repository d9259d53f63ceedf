//! The vertices and triangles of a patch's ground, skirt and water.

use super::lattice::Lattice;
use crate::chunk::ground::{self, CORNERS, unit};
use crate::math::coords::Region;
use std::sync::LazyLock;

pub const LOG_QUADS: u8 = 5;
const QUADS: usize = 1 << LOG_QUADS;
/// Vertices on a side.
pub const SIDE: usize = QUADS + 1;
/// How many of [`TRIANGLES`] are not the skirt's.
pub const GROUND_TRIANGLES: usize = 2 * QUADS * QUADS;

pub static TRIANGLES: LazyLock<[[u16; 3]; GROUND_TRIANGLES + 8 * QUADS]> = LazyLock::new(|| {
    let quads = (0..QUADS * QUADS).map(|index| index / QUADS * SIDE + index % QUADS);
    let ground = quads.flat_map(|first| {
        ground::TRIANGLES
            .map(|corners| corners.map(|it| first + CORNERS[it][1] * SIDE + CORNERS[it][0]))
    });
    let rim: Vec<usize> = rim().collect();
    let skirt = (0..rim.len()).flat_map(|from| {
        let (to, hem) = ((from + 1) % rim.len(), SIDE * SIDE);
        [[rim[from], rim[to], hem + from], [hem + from, rim[to], hem + to]]
    });
    let all: Vec<[usize; 3]> = ground.chain(skirt).collect();
    std::array::from_fn(|index| all[index].map(|it| it as u16))
});

/// The vertices of the edges, clockwise from the top-left corner. Each has one of the hem under it.
fn rim() -> impl Iterator<Item = usize> {
    (0..4 * QUADS).map(|index| {
        let along = index % QUADS;
        let [column, row] =
            [[along, 0], [QUADS, along], [QUADS - along, QUADS], [0, QUADS - along]][index / QUADS];
        row * SIDE + column
    })
}

/// A value for each vertex, from its indices in the world. The hem repeats the rim.
pub fn with_hem<T: Copy>(vertices: Region, value: impl FnMut((i64, i64)) -> T) -> Vec<T> {
    let mut values = Vec::with_capacity(SIDE * SIDE + 4 * QUADS);
    values.extend(indices(vertices).map(value));
    rim().for_each(|index| values.push(values[index]));
    values
}

fn indices(vertices: Region) -> impl Iterator<Item = (i64, i64)> {
    (0..(SIDE * SIDE) as i64)
        .map(move |it| (vertices.x + it % SIDE as i64, vertices.z + it / SIDE as i64))
}

fn position(vertices: Region, (x, z): (i64, i64), height: f64) -> [f32; 3] {
    let [x, z] = [x - vertices.x, z - vertices.z].map(|it| (it << vertices.level) as f32);
    [x, height as f32, z]
}

/// A vertex lies on one of the coarser level, or halfway along an edge or a diagonal between two.
fn morphed((x, z): (i64, i64), coarser: impl Fn(i64, i64) -> f64) -> f32 {
    coarser(x >> 1, z >> 1).midpoint(coarser((x + 1) >> 1, (z + 1) >> 1)) as f32
}

pub struct Land {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub morph_heights: Vec<f32>,
}

pub fn land(vertices: Region, [own, coarser]: &[Lattice; 2]) -> Land {
    let normal = |(x, z): (i64, i64)| {
        let fall = |dx: i64, dz: i64| own.height(x - dx, z - dz) - own.height(x + dx, z + dz);
        unit([fall(1, 0), 2.0 * own.spacing(), fall(0, 1)]).map(|part| part as f32)
    };
    let mut positions = with_hem(vertices, |at| position(vertices, at, own.height(at.0, at.1)));
    let mut morph_heights = with_hem(vertices, |at| morphed(at, |x, z| coarser.height(x, z)));
    // A finer neighbour's heights are not known, and one that is late may be several levels coarser.
    let lowest = (positions.iter().map(|it| it[1]).chain(morph_heights.iter().copied()))
        .fold(f32::MAX, f32::min);
    let hem = lowest - (own.spacing() * QUADS as f64 / 4.0) as f32;
    positions[SIDE * SIDE..].iter_mut().for_each(|it| it[1] = hem);
    morph_heights[SIDE * SIDE..].fill(hem);
    Land { positions, normals: with_hem(vertices, normal), morph_heights }
}

/// The water of a [`Patch`](super::Patch). It has a vertex over or under each of the ground's first 33×33.
#[derive(Clone, Debug, PartialEq)]
pub struct WaterMesh {
    positions: Vec<[f32; 3]>,
    morph_heights: Vec<f32>,
    triangles: Vec<[u16; 3]>,
}

impl WaterMesh {
    /// They count from the patch's corner. At a shore the surface runs on into the bank, so the ground draws the waterline.
    pub fn positions(&self) -> &[[f32; 3]] {
        &self.positions
    }

    /// The heights of the next coarser level's water.
    pub fn morph_heights(&self) -> &[f32] {
        &self.morph_heights
    }

    /// Those that show over the ground before or after the morph, anticlockwise from above.
    pub fn triangles(&self) -> &[[u16; 3]] {
        &self.triangles
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.positions())
            + size_of_val(self.morph_heights())
            + size_of_val(self.triangles())
    }
}

/// `morphed_ground` has the ground's morph heights.
pub fn water(
    vertices: Region,
    [own, coarser]: &[Lattice; 2],
    morphed_ground: &[f32],
) -> Option<WaterMesh> {
    if !own.has_water() && !coarser.has_water() {
        return None;
    }
    let (mut positions, mut morph_heights, mut is_wet) = (Vec::new(), Vec::new(), Vec::new());
    for (at @ (x, z), ground) in indices(vertices).zip(morphed_ground) {
        let (height, morph_height) = (own.water(x, z), morphed(at, |x, z| coarser.water(x, z)));
        positions.push(position(vertices, at, height));
        morph_heights.push(morph_height);
        is_wet.push(height > own.height(x, z) || morph_height > *ground);
    }
    let shows = |corners: &&[u16; 3]| corners.iter().any(|it| is_wet[usize::from(*it)]);
    let mut triangles: Vec<[u16; 3]> =
        TRIANGLES[..GROUND_TRIANGLES].iter().filter(shows).copied().collect();
    positions.shrink_to_fit();
    morph_heights.shrink_to_fit();
    triangles.shrink_to_fit();
    (!triangles.is_empty()).then_some(WaterMesh { positions, morph_heights, triangles })
}
