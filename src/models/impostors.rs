//! Pictures of each plant's model from several heights, which stand in for it further off.

use super::mesh::{Mesh, Vertex};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::FRAC_PI_2;

/// Texels on a side of one picture.
pub const SIDE: usize = 96;
/// The atlas has a column for each shape, and a row for each view from level to straight down.
pub const VIEWS: usize = 8;
/// What a picture spans around the model's middle. `plants.wgsl` has the same numbers.
const HALF_WIDTH: f32 = 0.58;
const HALF_HEIGHT: f32 = 0.64;

/// Each texel has the normal to the right and upward, the brightness of the species' colour, which is 0
/// on a part of another colour, and the cover.
pub fn atlas(models: &[Mesh]) -> Vec<u8> {
    let width = SIDE * models.len();
    let mut texels = vec![[128, 150, 110, 0]; width * SIDE * VIEWS];
    for (column, model) in models.iter().enumerate() {
        for view in 0..VIEWS {
            let first = view * SIDE * width + column * SIDE;
            let elevation = FRAC_PI_2 * view as f32 / (VIEWS - 1) as f32;
            draw(model, elevation, |x, y, texel| texels[first + y * width + x] = texel);
        }
    }
    texels.into_flattened()
}

/// The colour of a model's parts that do not take the species' colour.
pub fn other_color(model: &Mesh) -> [u8; 4] {
    model.vertices.iter().map(|it| it.color).find(|it| it[3] == 0).unwrap_or([70, 80, 50, 0])
}

fn draw(model: &Mesh, elevation: f32, mut put: impl FnMut(usize, usize, [u8; 4])) {
    let (sin, cos) = elevation.sin_cos();
    let seen = |it: Vec3| Vec3::new(it.x, it.y * cos - it.z * sin, it.y * sin + it.z * cos);
    let place = |vertex: &Vertex| {
        let point = seen(Vec3::from(vertex.position) - Vec3::Y * 0.5);
        ((point.xy() / Vec2::new(HALF_WIDTH, -HALF_HEIGHT) + 1.0) * SIDE as f32 / 2.0)
            .extend(point.z)
    };
    let mut nearest = vec![f32::MIN; SIDE * SIDE];
    for triangle in model.vertices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.each_ref().map(place);
        let area = (b - a).xy().perp_dot((c - a).xy());
        let [low, high] = [a.min(b).min(c), a.max(b).max(c)]
            .map(|it| it.xy().clamp(Vec2::ONE, Vec2::splat(SIDE as f32 - 2.0)).as_uvec2());
        for (x, y) in
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x as usize, y as usize)))
        {
            let point = Vec2::new(x as f32, y as f32) + 0.5;
            let weights = Vec3::from(
                [(b, c), (c, a), (a, b)]
                    .map(|(p, q)| (p.xy() - point).perp_dot(q.xy() - point) / area),
            );
            let depth = weights.dot(Vec3::new(a.z, b.z, c.z));
            let is_buried = weights.dot(triangle.map(|it| it.position[1]).into()) < -0.04;
            if area < 0.0
                && weights.min_element() >= 0.0
                && !is_buried
                && depth > nearest[y * SIDE + x]
            {
                nearest[y * SIDE + x] = depth;
                let mixed = |value: &dyn Fn(&Vertex) -> f32| {
                    weights.dot(triangle.each_ref().map(value).into())
                };
                let [right, up] = [0, 1]
                    .map(|axis| (127.5 + 127.0 * mixed(&|it| seen(it.normal.into())[axis])) as u8);
                let brightness =
                    mixed(&|it| if it.color[3] > 0 { it.color[0].into() } else { 0.0 });
                put(x, y, [right, up, brightness as u8, 255]);
            }
        }
    }
}
