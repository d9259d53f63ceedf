//! What is the same in every landscape: the models, their impostors and the noise. A worker makes them.

use crate::life::species::PLANT_SHAPES;
use crate::models::{self, impostors, mesh::Vertex};
use crate::paint::mips::{self, Mips};
use crate::paint::mottling;
use std::ops::Range;
use std::sync::LazyLock;

pub const IMPOSTORS_SIZE: [u32; 2] =
    [(impostors::SIDE * PLANT_SHAPES) as u32, (impostors::SIDE * impostors::VIEWS) as u32];
pub const NOISE_SIZE: [u32; 2] = [mottling::SIDE; 2];

/// Grit has one stone in each square of this many texels.
const STONE: usize = 8;

pub struct Assets {
    pub vertices: Vec<Vertex>,
    /// Each model's vertices.
    pub models: Vec<Range<u32>>,
    pub stems: [[f32; 4]; PLANT_SHAPES],
    pub impostors: Mips,
    pub noise: Mips,
}

pub static ASSETS: LazyLock<Assets> = LazyLock::new(|| {
    let (meshes, mut vertices) = (models::all(), Vec::new());
    let add = |mesh: &models::mesh::Mesh| {
        vertices.extend_from_slice(&mesh.vertices);
        (vertices.len() - mesh.vertices.len()) as u32..vertices.len() as u32
    };
    Assets {
        models: meshes.iter().map(add).collect(),
        vertices,
        stems: std::array::from_fn(|shape| {
            impostors::other_color(&meshes[shape]).map(|it| f32::from(it) / 255.0)
        }),
        impostors: mips::chain(impostors::atlas(&meshes[..PLANT_SHAPES]), IMPOSTORS_SIZE[0], 5),
        noise: mips::chain(noise(), NOISE_SIZE[0], 9),
    }
});

/// The texels that `noise` in `scene.wgsl` describes.
fn noise() -> Vec<u8> {
    let (soft, side, mut random) =
        (mottling::texels(), mottling::SIDE as usize, fastrand::Rng::with_seed(1));
    let at = |x: usize, y: usize| i32::from(soft[y % side * side + x % side]);
    let stones: Vec<[f32; 3]> =
        (0..(side / STONE).pow(2)).map(|_| [random.f32(), random.f32(), random.f32()]).collect();
    let stone_at = |x: usize, y: usize| {
        let [across, down, tone] = stones[y / STONE * (side / STONE) + x / STONE];
        let radius = 1.2 + 2.6 * (across * 37.0).fract().powi(3);
        let gap = |at: usize, share: f32| {
            (at % STONE) as f32 + 0.5 - radius - share * (STONE as f32 - 2.0 * radius)
        };
        (gap(x, across).hypot(gap(y, down)) < radius).then_some((40.0 + 200.0 * tone) as i32)
    };
    let texel = |index: usize| {
        let (x, y) = (index % side, index / side);
        let slopes = [at(x + 4, y), at(x, y + 4)].map(|ahead| 128 + 2 * (ahead - at(x, y)));
        let grit =
            stone_at(x, y).unwrap_or_else(|| (2 * at(3 * x, 3 * y) + random.i32(70..186)) / 3);
        [slopes[0], slopes[1], at(x, y), grit].map(|it| it.clamp(0, 255) as u8)
    };
    (0..side * side).flat_map(texel).collect()
}
