//! Trees. Trunks reach under the ground, so that none floats on a slope.

use super::mesh::{Mesh, Paint, around};
use glam::{Vec3, vec3};

const BARK: Paint = Paint::own([108, 82, 60]);
const PALE_BARK: Paint = Paint::own([146, 120, 88]);

pub fn add(mesh: &mut Mesh, shape: &str) {
    match shape {
        "broadleaf" => broadleaf(mesh),
        "conifer" => conifer(mesh),
        "willow" => willow(mesh),
        "palm" => palm(mesh),
        "dead_tree" => dead_tree(mesh),
        "mangrove" => mangrove(mesh),
        _ => {}
    }
}

fn trunk(mesh: &mut Mesh, top: f32, radius: f32) {
    let path = [
        (Vec3::Y * -0.08, 1.9 * radius),
        (Vec3::Y * 0.05, radius),
        (vec3(0.02, top, 0.01), 0.55 * radius),
    ];
    mesh.tube(&path, 5, BARK);
}

/// Clumps of leaves in a ring, each on its bough.
fn clumps(mesh: &mut Mesh, count: u8, fork: f32, [out, up]: [f32; 2], radii: Vec3) {
    for index in 0..count {
        let outward = around(f32::from(index) / f32::from(count) + mesh.jitter(0.05));
        let centre = outward * (out + mesh.jitter(0.03)) + Vec3::Y * (up + mesh.jitter(0.07));
        let (size, paint) = (1.0 + mesh.jitter(0.14), Paint::tinted(1.0 + mesh.jitter(0.1)));
        mesh.blob(centre, radii * size, 0.14, paint);
        mesh.tube(
            &[(vec3(0.01, fork + 0.03 * f32::from(index), 0.0), 0.02), (centre, 0.0)],
            3,
            BARK,
        );
    }
}

fn broadleaf(mesh: &mut Mesh) {
    trunk(mesh, 0.6, 0.036);
    clumps(mesh, 4, 0.24, [0.27, 0.54], vec3(0.27, 0.19, 0.27));
    mesh.blob(vec3(0.07, 0.8, 0.03), vec3(0.31, 0.22, 0.31), 0.14, Paint::tinted(1.08));
    mesh.blob(vec3(-0.18, 0.72, -0.08), vec3(0.24, 0.17, 0.24), 0.14, Paint::tinted(1.0));
    mesh.shade_crown(Vec3::Y * 0.62, 0.42);
}

fn conifer(mesh: &mut Mesh) {
    mesh.tube(&[(Vec3::Y * -0.08, 0.055), (Vec3::Y * 0.5, 0.025)], 5, BARK);
    for (rim, tip, radius, points) in
        [(0.15, 0.52, 0.5, 5), (0.33, 0.67, 0.41, 5), (0.51, 0.82, 0.31, 4), (0.7, 1.0, 0.2, 4)]
    {
        mesh.skirt(Vec3::Y * tip, Vec3::Y * rim, radius, points, Paint::tinted(1.15));
    }
    mesh.shade_crown(Vec3::Y * 0.42, 0.5);
}

fn willow(mesh: &mut Mesh) {
    trunk(mesh, 0.7, 0.05);
    mesh.blob(Vec3::Y * 0.78, vec3(0.4, 0.23, 0.4), 0.1, Paint::tinted(1.05));
    for index in 0..9 {
        let (outward, low) = (around(index as f32 / 9.0), 0.2 + mesh.jitter(0.08));
        let path = [(0.2, 0.88, 0.0), (0.35, 0.66, 0.15), (0.42, low, 0.0)]
            .map(|(out, y, radius)| (outward * out + Vec3::Y * y, radius));
        let paint = Paint::tinted(0.98 + mesh.jitter(0.1));
        mesh.tube(&path, 4, paint);
    }
    mesh.shade_crown(Vec3::Y * 0.55, 0.45);
}

fn palm(mesh: &mut Mesh) {
    let top = vec3(0.06, 0.84, 0.0);
    mesh.tube(
        &[(vec3(-0.04, -0.08, 0.0), 0.045), (vec3(0.03, 0.35, 0.0), 0.028), (top, 0.02)],
        5,
        PALE_BARK,
    );
    for index in 0..13 {
        let (outward, lift) = (around(index as f32 * 0.382), index as f32 / 12.0);
        let middle = top + outward * (0.27 - 0.1 * lift) + Vec3::Y * (0.02 + 0.11 * lift);
        let tip = top + outward * (0.46 - 0.06 * lift) + Vec3::Y * (0.27 * lift - 0.16);
        mesh.leaf([top, middle, tip], 0.15, Paint::tinted(0.82 + 0.3 * lift));
    }
}

fn dead_tree(mesh: &mut Mesh) {
    let wood = Paint::tinted(1.0);
    mesh.tube(
        &[(Vec3::Y * -0.08, 0.09), (vec3(0.03, 0.4, 0.0), 0.05), (vec3(-0.05, 1.0, 0.03), 0.0)],
        5,
        wood,
    );
    for index in 0..5 {
        let (outward, fork) = (around(index as f32 * 0.39), Vec3::Y * (0.3 + 0.08 * index as f32));
        let elbow = fork + outward * 0.27 + Vec3::Y * 0.1;
        mesh.tube(
            &[(fork, 0.03), (elbow, 0.018), (elbow + outward * 0.17 + Vec3::Y * 0.2, 0.0)],
            3,
            wood,
        );
    }
}

fn mangrove(mesh: &mut Mesh) {
    mesh.tube(&[(Vec3::Y * 0.2, 0.04), (Vec3::Y * 0.7, 0.025)], 4, BARK);
    for index in 0..6 {
        let outward = around(index as f32 / 6.0);
        mesh.tube(
            &[
                (Vec3::Y * 0.3, 0.018),
                (outward * 0.17 + Vec3::Y * 0.17, 0.015),
                (outward * 0.28 - Vec3::Y * 0.1, 0.012),
            ],
            3,
            BARK,
        );
    }
    clumps(mesh, 3, 0.35, [0.24, 0.64], vec3(0.29, 0.19, 0.29));
    mesh.blob(Vec3::Y * 0.82, vec3(0.3, 0.19, 0.3), 0.14, Paint::tinted(1.05));
    mesh.shade_crown(Vec3::Y * 0.66, 0.42);
}

#[cfg(feature = "godot")]
pub fn far(shape: &str) -> Option<Mesh> {
    let (outline, sides): (&[(f32, f32)], u8) = match shape {
        "conifer" => (&[(0.12, 0.48), (1.0, 0.0)], 5),
        "broadleaf" => (&[(0.26, 0.0), (0.46, 0.52), (0.82, 0.42), (1.0, 0.0)], 4),
        _ => return None,
    };
    let mut mesh = Mesh::new(0);
    mesh.tube(
        &Vec::from_iter(outline.iter().map(|(y, radius)| (Vec3::Y * *y, *radius))),
        sides,
        Paint::tinted(1.0),
    );
    mesh.tube(&[(Vec3::Y * -0.12, 0.07), (Vec3::Y * 0.5, 0.0)], 3, BARK);
    mesh.shade_crown(Vec3::Y * 0.55, 0.45);
    Some(mesh)
}
