//! Shrubs, herbs and rocks.

use super::mesh::{Mesh, Paint, around};
use glam::{Vec3, vec3};

const STEM: Paint = Paint::own([88, 136, 58]);
const CREAM: Paint = Paint::own([232, 222, 196]);

pub fn add(mesh: &mut Mesh, shape: &str) {
    match shape {
        "shrub" => {
            mesh.blob(vec3(0.02, 0.5, 0.0), vec3(0.34, 0.52, 0.34), 0.15, Paint::tinted(1.08));
            for turn in [0.0, 0.36, 0.68] {
                mesh.blob(
                    around(turn) * 0.25 + Vec3::Y * 0.26,
                    vec3(0.26, 0.38, 0.26),
                    0.15,
                    Paint::tinted(1.0),
                );
            }
            mesh.shade_crown(Vec3::Y * 0.35, 0.5);
        }
        "cactus" => cactus(mesh),
        "agave" => rosette(mesh, 12, 0.16, |lift| {
            [[0.26 - 0.17 * lift, 0.15 + 0.35 * lift], [0.5 - 0.36 * lift, 0.4 + 0.6 * lift]]
        }),
        "fern" => rosette(mesh, 10, 0.15, |lift| {
            [[0.27 - 0.14 * lift, 0.45 + 0.4 * lift], [0.52 - 0.14 * lift, 0.3 + 0.62 * lift]]
        }),
        "grass" => blades(mesh, 13, 0.05),
        "reed" => {
            blades(mesh, 11, 0.04);
            for turn in [0.1, 0.45, 0.8] {
                let path = [(0.0, 0.004), (0.8, 0.004), (0.82, 0.017), (0.97, 0.0)]
                    .map(|(y, radius)| (around(turn) * (0.08 + 0.1 * y) + Vec3::Y * y, radius));
                mesh.tube(&path, 3, Paint::own([112, 84, 52]));
            }
        }
        "flower" => flowers(mesh),
        "mushroom" => {
            for (at, size) in [(vec3(-0.1, 0.0, -0.05), 1.0), (vec3(0.25, 0.0, 0.2), 0.6)] {
                let ring = |(y, radius): (f32, f32)| (at + Vec3::Y * y * size, radius * size);
                mesh.tube(&[(-0.2, 0.07), (0.7, 0.05)].map(ring), 4, CREAM);
                mesh.tube(
                    &[(0.66, 0.0), (0.6, 0.26), (0.9, 0.16), (1.0, 0.0)].map(ring),
                    6,
                    Paint::tinted(1.0),
                );
            }
        }
        "rock" => {
            for (centre, radii, tone) in [
                ([-0.1, 0.3, 0.02], [0.38, 0.62, 0.44], 0.9),
                ([0.14, 0.16, -0.1], [0.38, 0.5, 0.34], 0.84),
                ([0.12, 0.02, 0.24], [0.3, 0.34, 0.26], 0.78),
            ] {
                mesh.blob(centre.into(), radii.into(), 0.26, Paint::tinted(tone));
            }
            mesh.darken_foot();
        }
        "lily" => {
            for (turn, radius) in [(0.0, 0.24), (0.35, 0.19), (0.68, 0.16)] {
                let centre = around(turn) * 0.26 + Vec3::Y * 0.6;
                let pad =
                    [0.0, 0.15, 0.3, 0.45, 0.6, 0.75].map(|it| centre + around(it + turn) * radius);
                mesh.face(&pad, centre - Vec3::Y, Paint::tinted(1.0));
            }
        }
        _ => {}
    }
}

/// `bend` gives how far out and up a leaf's middle and tip lie, from the lowest leaf at 0 to the highest at 1.
fn rosette(mesh: &mut Mesh, count: u8, width: f32, bend: impl Fn(f32) -> [[f32; 2]; 2]) {
    for index in 0..count {
        let (outward, lift) =
            (around(f32::from(index) * 0.382), f32::from(index) / f32::from(count - 1));
        let [middle, tip] = bend(lift).map(|[out, up]| outward * out + Vec3::Y * up);
        mesh.leaf([Vec3::Y * -0.05, middle, tip], width, Paint::tinted(0.72 + 0.25 * lift));
    }
}

fn blades(mesh: &mut Mesh, count: u8, width: f32) {
    for index in 0..count {
        let (outward, spread) =
            (around(f32::from(index) * 0.382), (f32::from(index) / f32::from(count)).sqrt());
        let (foot, side) =
            (outward * 0.16 * spread - Vec3::Y * 0.08, around(mesh.jitter(0.5)) * width / 2.0);
        let tip = outward * 0.48 * spread + Vec3::Y * (0.9 - 0.3 * spread + mesh.jitter(0.1));
        let paint = Paint::tinted(1.05 + mesh.jitter(0.14));
        mesh.sheet(&[foot - side, foot + side, tip], paint);
    }
}

fn flowers(mesh: &mut Mesh) {
    for index in 0..5 {
        let outward = around(index as f32 * 0.382);
        let head = outward * (0.1 + 0.07 * index as f32) + Vec3::Y * (0.9 - 0.08 * index as f32);
        let (foot, side) = (outward * 0.08 - Vec3::Y * 0.1, outward.cross(Vec3::Y) * 0.016);
        mesh.sheet(&[foot - side, foot + side, head], STEM);
        mesh.tube(
            &[
                (head - Vec3::Y * 0.07, 0.0),
                (head + Vec3::Y * 0.05, 0.085),
                (head + Vec3::Y * 0.06, 0.0),
            ],
            4,
            Paint::tinted(1.1),
        );
    }
}

fn cactus(mesh: &mut Mesh) {
    let skin = Paint::tinted(1.0);
    mesh.tube(
        &[(-0.08, 0.13), (0.93, 0.14), (1.0, 0.0)].map(|(y, radius)| (Vec3::Y * y, radius)),
        6,
        skin,
    );
    for (side, fork, top) in [(1.0, 0.34, 0.76), (-1.0, 0.48, 0.84)] {
        mesh.tube(
            &[(Vec3::Y * fork, 0.045), (vec3(0.38 * side, fork + 0.05, 0.0), 0.045)],
            4,
            skin,
        );
        let arm = [(fork, 0.0), (fork + 0.04, 0.1), (top - 0.04, 0.1), (top, 0.0)];
        mesh.tube(&arm.map(|(y, radius)| (vec3(0.38 * side, y, 0.0), radius)), 5, skin);
    }
}
