//! A list of flat triangles, and the solids that models are put together from.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// In sRGB. If the last byte is set, the species' colour is multiplied by it, where 128 stands for 1.
    pub color: [u8; 4],
    /// From -1 to 1, how far it swings in a stride. Greater numbers are the surfaces of buildings.
    pub part: f32,
}

#[derive(Clone, Copy)]
pub struct Paint(pub [u8; 4]);

impl Paint {
    pub const fn own([red, green, blue]: [u8; 3]) -> Self {
        Self([red, green, blue, 0])
    }

    /// The species' colour, times a brightness under 2.
    pub fn tinted(brightness: f32) -> Self {
        let grey = (128.0 * brightness) as u8;
        Self([grey, grey, grey, 255])
    }

    fn times(self, factor: f32) -> [u8; 4] {
        let [red, green, blue, _] = self.0.map(|it| (f32::from(it) * factor) as u8);
        [red, green, blue, self.0[3]]
    }
}

pub struct Mesh {
    /// Three to a triangle, anticlockwise from outside.
    pub vertices: Vec<Vertex>,
    /// That of the triangles that are added next.
    pub part: f32,
    random: fastrand::Rng,
}

/// A unit vector on the ground, a share of a turn from x.
pub fn around(turns: f32) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(turns * TAU);
    vec3(x, 0.0, y)
}

impl Mesh {
    pub fn new(seed: u64) -> Self {
        Self { vertices: Vec::new(), part: 0.0, random: fastrand::Rng::with_seed(seed) }
    }

    /// A number from `-size` to `size`.
    pub fn jitter(&mut self, size: f32) -> f32 {
        (2.0 * self.random.f32() - 1.0) * size
    }

    /// A convex polygon that faces away from a point.
    pub fn face(&mut self, corners: &[Vec3], inside: Vec3, paint: Paint) {
        let color = paint.times(1.0 + self.jitter(0.04));
        for &[b, c] in corners[1..].array_windows() {
            let (a, normal) = (corners[0], (b - corners[0]).cross(c - corners[0]));
            let Some(normal) = normal.try_normalize() else { continue };
            let (points, normal) = if normal.dot(a - inside) >= 0.0 {
                ([a, b, c], normal)
            } else {
                ([a, c, b], -normal)
            };
            let part = self.part;
            self.vertices.extend(points.map(|it| Vertex {
                position: it.into(),
                normal: normal.into(),
                color,
                part,
            }));
        }
    }

    /// A polygon that is seen from both sides, and lit from above on both, as thin leaves are.
    pub fn sheet(&mut self, corners: &[Vec3], paint: Paint) {
        let first = self.vertices.len();
        self.face(corners, corners[0] - vec3(0.01, 1.0, 0.02), paint);
        for vertex in &mut self.vertices[first..] {
            vertex.normal = (Vec3::from(vertex.normal) + 0.7 * Vec3::Y).normalize().into();
        }
        let back: Vec<Vertex> = self.vertices[first..].iter().rev().copied().collect();
        self.vertices.extend(back);
    }

    /// Joins rings around some points, each with its radius. A radius of 0 closes an end.
    pub fn tube(&mut self, path: &[(Vec3, f32)], sides: u8, paint: Paint) {
        let axis = (path[path.len() - 1].0 - path[0].0).normalize_or(Vec3::Y);
        let across = axis.cross(if axis.z.abs() < 0.9 { Vec3::Z } else { Vec3::X }).normalize();
        let point = |(centre, radius): (Vec3, f32), side: u8| {
            let turn = around((f32::from(side) + 0.5) / f32::from(sides));
            centre + (across * turn.x + axis.cross(across) * turn.z) * radius
        };
        for &[from, to] in path.array_windows() {
            for side in 0..sides {
                let corners = [
                    point(from, side),
                    point(from, side + 1),
                    point(to, side + 1),
                    point(to, side),
                ];
                self.face(&corners, from.0.midpoint(to.0), paint);
            }
        }
    }

    /// An uneven ball of twenty faces.
    pub fn blob(&mut self, centre: Vec3, radii: Vec3, unevenness: f32, paint: Paint) {
        let turn = self.jitter(0.5);
        let mut point = |direction: Vec3| {
            let shift =
                vec3(self.jitter(unevenness), self.jitter(unevenness), self.jitter(unevenness));
            centre + (direction + shift) * radii
        };
        let [top, bottom] = [0.92, -0.92].map(|y| point(Vec3::Y * y));
        let [upper, lower] = [(0.0, 0.45), (0.1, -0.45)].map(|(shift, y): (f32, f32)| {
            [0.0, 0.2, 0.4, 0.6, 0.8]
                .map(|it: f32| point(around(turn + it + shift) * 0.95 + Vec3::Y * y))
        });
        for (a, b) in (0..5).zip((1..5).chain([0])) {
            for corners in [
                [top, upper[a], upper[b]],
                [upper[a], lower[a], upper[b]],
                [lower[a], lower[b], upper[b]],
                [bottom, lower[a], lower[b]],
            ] {
                self.face(&corners, centre, paint);
            }
        }
    }

    /// A cone whose rim is jagged, as a tier of a fir is, with a dark underside.
    pub fn skirt(&mut self, tip: Vec3, rim: Vec3, radius: f32, points: u8, paint: Paint) {
        let (turn, drop) = (self.jitter(0.5), tip.y - rim.y);
        let mut point = |index: u8| {
            let (reach, lift) = if index.is_multiple_of(2) { (1.0, 0.0) } else { (0.68, 0.2) };
            let outward = around(turn + f32::from(index) / f32::from(2 * points));
            rim + outward * radius * (reach + self.jitter(0.1))
                + Vec3::Y * drop * (lift + self.jitter(0.07))
        };
        let (ring, hollow): (Vec<Vec3>, _) =
            ((0..2 * points).map(&mut point).collect(), rim.lerp(tip, 0.35));
        for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            self.face(&[tip, *a, *b], hollow, paint);
            self.face(&[hollow, *a, *b], tip, Paint(paint.times(0.9)));
        }
    }

    /// A pointed leaf that bends through a middle point.
    pub fn leaf(&mut self, [base, middle, tip]: [Vec3; 3], width: f32, paint: Paint) {
        let side = (tip - base).cross(Vec3::Y).normalize_or(Vec3::X) * width / 2.0;
        self.sheet(&[base, middle - side, middle + side], Paint(paint.times(0.85)));
        self.sheet(&[tip, middle - side, middle + side], paint);
    }

    /// A box without a bottom.
    pub fn block(&mut self, low: Vec3, high: Vec3, paint: Paint) {
        let ring = |y: f32| {
            [
                vec3(low.x, y, low.z),
                vec3(high.x, y, low.z),
                vec3(high.x, y, high.z),
                vec3(low.x, y, high.z),
            ]
        };
        let (under, over, inside) = (ring(low.y), ring(high.y), low.midpoint(high));
        for (a, b) in (0..4).zip([1, 2, 3, 0]) {
            self.face(&[under[a], under[b], over[b], over[a]], inside, paint);
        }
        self.face(&over, inside, paint);
    }

    /// Darkens what is near the ground, which hides some of the sky.
    pub fn darken_foot(&mut self) {
        self.vertices.iter_mut().for_each(|it| {
            it.color = Paint(it.color).times((0.72 + 0.5 * it.position[1]).clamp(0.6, 1.05))
        });
    }

    /// Lights all leaves as one mass around a point: rounder, and darker low down and inside.
    pub fn shade_crown(&mut self, centre: Vec3, radius: f32) {
        for vertex in self.vertices.iter_mut().filter(|it| it.color[3] > 0) {
            let outward = (Vec3::from(vertex.position) - centre) / radius;
            vertex.normal = (Vec3::from(vertex.normal) + 0.7 * outward.normalize_or_zero())
                .normalize_or(Vec3::Y)
                .into();
            vertex.color = Paint(vertex.color).times(
                (0.7 + 0.24 * outward.length().min(1.2) + 0.16 * outward.y).clamp(0.62, 1.2),
            );
        }
    }
}
