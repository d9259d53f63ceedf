//! Buildings and bridges. A shader draws their windows, doors and tiles.

use super::mesh::{Mesh, Paint, around};
use glam::{Vec3, vec3};

/// Values of [`Vertex::part`](super::mesh::Vertex::part).
const WALL: f32 = 2.0;
const WALL_WITH_DOOR: f32 = 3.0;
const ROOF: f32 = 4.0;
const PLANKS: f32 = 5.0;

const PLASTER: Paint = Paint::own([232, 218, 188]);
const STONE: Paint = Paint::own([150, 144, 134]);
const TIMBER: Paint = Paint::own([112, 82, 58]);
/// Walls reach this share of their building's height below its floor.
pub const FOOTING: f64 = 0.6;

pub fn add(mesh: &mut Mesh, kind: &str) {
    match kind {
        "house" => house(mesh),
        "hut" => hut(mesh),
        "tower" => tower(mesh),
        "bridge" => bridge(mesh),
        "ruin" => ruin(mesh),
        "shrine" => shrine(mesh),
        _ => {}
    }
}

/// Walls between each corner on the ground and the next. Two opposite ones have doors.
fn walls(mesh: &mut Mesh, corners: &[Vec3], top: f32, paint: Paint) {
    let bottom = -FOOTING as f32;
    for (index, (from, to)) in corners.iter().zip(corners.iter().cycle().skip(1)).enumerate() {
        mesh.part = if index % (corners.len() / 2) == 0 { WALL_WITH_DOOR } else { WALL };
        mesh.face(
            &[from.with_y(bottom), to.with_y(bottom), to.with_y(top), from.with_y(top)],
            Vec3::ZERO,
            paint,
        );
    }
    mesh.part = 0.0;
}

fn rectangle(half: f32) -> [Vec3; 4] {
    [vec3(-half, 0.0, -half), vec3(half, 0.0, -half), vec3(half, 0.0, half), vec3(-half, 0.0, half)]
}

fn house(mesh: &mut Mesh) {
    let (half, eaves) = (0.46, 0.56);
    walls(mesh, &rectangle(half), eaves, PLASTER);
    for side in [-1.0, 1.0] {
        let [ridge, edge] = [vec3(0.0, 1.0, 0.0), vec3(0.0, 0.5, 0.55 * side)];
        let slope = [
            ridge - Vec3::X * 0.52,
            ridge + Vec3::X * 0.52,
            edge + Vec3::X * 0.52,
            edge - Vec3::X * 0.52,
        ];
        let under = slope.map(|it| it - Vec3::Y * 0.035);
        mesh.part = ROOF;
        mesh.face(&slope, Vec3::ZERO, Paint::tinted(1.0));
        mesh.part = 0.0;
        mesh.face(&under, Vec3::Y * 3.0, TIMBER);
        for (a, b) in [(1, 2), (2, 3), (3, 0)] {
            mesh.face(&[slope[a], slope[b], under[b], under[a]], ridge.midpoint(edge), TIMBER);
        }
        mesh.part = PLANKS;
        let x = half * side;
        mesh.face(
            &[vec3(x, eaves, -half), vec3(x, eaves, half), vec3(x, 0.98, 0.0)],
            Vec3::ZERO,
            Paint::own([156, 120, 84]),
        );
        mesh.part = 0.0;
    }
    mesh.block(vec3(0.2, 0.7, 0.1), vec3(0.29, 1.08, 0.21), STONE);
}

fn hut(mesh: &mut Mesh) {
    let ring = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|it: f32| around(it / 6.0) * 0.46);
    walls(mesh, &ring, 0.58, Paint::own([206, 178, 136]));
    mesh.part = ROOF;
    let thatch = [(0.56, 0.0), (0.54, 0.58), (0.84, 0.24), (1.1, 0.0)]
        .map(|(y, radius)| (Vec3::Y * y, radius));
    mesh.tube(&thatch, 9, Paint::own([190, 158, 92]));
}

fn tower(mesh: &mut Mesh) {
    walls(mesh, &rectangle(0.48), 0.9, Paint::own([208, 198, 180]));
    mesh.part = ROOF;
    mesh.tube(
        &[(Vec3::Y * 0.901, 0.0), (Vec3::Y * 0.9, 0.75), (Vec3::Y * 1.02, 0.0)],
        4,
        Paint::tinted(0.85),
    );
}

/// A keep that has fallen from one corner outward.
fn ruin(mesh: &mut Mesh) {
    /// Of the columns of its walls, in order around it.
    const HEIGHTS: [f32; 20] = [
        1.0, 0.93, 0.74, 0.68, 0.47, 0.52, 0.33, 0.16, 0.21, 0.08, 0.27, 0.19, 0.02, 0.12, 0.36,
        0.44, 0.41, 0.63, 0.82, 0.88,
    ];
    const WINDOWS: [usize; 2] = [1, 18];
    let corners = rectangle(0.41);
    // The rows of tiles serve as courses of stone.
    mesh.part = ROOF;
    for (index, height) in HEIGHTS.into_iter().enumerate() {
        let side = index / 5;
        let at = corners[side].lerp(corners[(side + 1) % 4], (index % 5) as f32 / 5.0);
        let mut stack = |from: f32, to: f32| {
            let half = vec3(0.082, 0.0, 0.082);
            mesh.block((at - half).with_y(from), (at + half).with_y(to), STONE);
        };
        if WINDOWS.contains(&index) {
            stack(-FOOTING as f32, 0.42);
            stack(0.62, height);
        } else {
            stack(-FOOTING as f32, height);
        }
    }
}

fn shrine(mesh: &mut Mesh) {
    const MARBLE: Paint = Paint::own([214, 208, 200]);
    let slab = |mesh: &mut Mesh, half: f32, [from, to]: [f32; 2], paint: Paint| {
        mesh.block(vec3(-half, from, -half), vec3(half, to, half), paint);
    };
    slab(mesh, 0.5, [-FOOTING as f32, 0.1], STONE);
    slab(mesh, 0.43, [0.1, 0.15], MARBLE);
    slab(mesh, 0.12, [0.15, 0.33], Paint::own([112, 92, 150]));
    for foot in rectangle(0.33) {
        mesh.tube(&[(foot.with_y(0.15), 0.06), (foot.with_y(0.74), 0.048)], 6, MARBLE);
    }
    slab(mesh, 0.42, [0.74, 0.81], MARBLE);
    mesh.face(&rectangle(0.42).map(|it| it.with_y(0.74)), Vec3::Y, STONE);
    mesh.tube(&[(Vec3::Y * 0.81, 0.4), (Vec3::Y * 0.94, 0.28), (Vec3::Y, 0.0)], 8, STONE);
}

/// One span. It is stretched only along x and z, so its heights are in metres from the road.
fn bridge(mesh: &mut Mesh) {
    mesh.part = PLANKS;
    mesh.block(vec3(-0.52, -0.3, -0.5), vec3(0.52, 0.08, 0.5), Paint::own([164, 130, 92]));
    mesh.part = 0.0;
    for z in [-0.5, 0.48] {
        mesh.block(vec3(-0.03, -5.0, z - 0.008), vec3(0.03, 1.2, z + 0.028), TIMBER);
        for y in [0.5, 0.98] {
            mesh.block(vec3(-0.51, y, z), vec3(0.51, y + 0.1, z + 0.02), TIMBER);
        }
    }
}
