//! Animals and the explorer.

use super::mesh::{Mesh, Paint};
use glam::{Vec3, vec3};

const DARK: Paint = Paint::own([54, 46, 42]);
const PALE: Paint = Paint::own([234, 224, 204]);

/// The build of an animal on four legs. Points are along x and upward.
struct Beast {
    /// The height of its middle, and its radii.
    body: (f32, [f32; 3]),
    head: ([f32; 2], [f32; 3]),
    legs: f32,
    /// The length of its ears.
    ears: f32,
    /// The tip of its tail, and its thickness.
    tail: ([f32; 2], f32),
}

pub fn add(mesh: &mut Mesh, shape: &str) {
    let fur = Paint::tinted(1.0);
    let beast = |body, head, legs, ears, tail| Beast { body, head, legs, ears, tail };
    match shape {
        "deer" => {
            beast(
                (0.56, [0.33, 0.17, 0.33]),
                ([0.4, 0.88], [0.12, 0.08, 0.13]),
                0.035,
                0.1,
                ([-0.38, 0.68], 0.04),
            )
            .add(mesh, fur);
            for side in [-1.0, 1.0] {
                let fork = vec3(0.33, 1.08, 0.16 * side);
                mesh.tube(
                    &[
                        (vec3(0.36, 0.92, 0.04 * side), 0.014),
                        (fork, 0.011),
                        (vec3(0.26, 1.22, 0.26 * side), 0.0),
                    ],
                    3,
                    PALE,
                );
                mesh.tube(&[(fork, 0.01), (vec3(0.41, 1.19, 0.14 * side), 0.0)], 3, PALE);
            }
        }
        "sheep" => beast(
            (0.6, [0.4, 0.33, 0.52]),
            ([0.42, 0.76], [0.13, 0.13, 0.16]),
            0.045,
            0.07,
            ([-0.46, 0.55], 0.05),
        )
        .add(mesh, DARK),
        "boar" => beast(
            (0.58, [0.4, 0.36, 0.48]),
            ([0.38, 0.5], [0.18, 0.2, 0.24]),
            0.055,
            0.14,
            ([-0.48, 0.45], 0.02),
        )
        .add(mesh, fur),
        "fox" => beast(
            (0.56, [0.25, 0.22, 0.38]),
            ([0.34, 0.76], [0.13, 0.16, 0.24]),
            0.035,
            0.2,
            ([-0.56, 0.4], 0.12),
        )
        .add(mesh, fur),
        "bear" => beast(
            (0.62, [0.4, 0.35, 0.48]),
            ([0.4, 0.7], [0.15, 0.17, 0.21]),
            0.095,
            0.07,
            ([-0.43, 0.62], 0.04),
        )
        .add(mesh, fur),
        "camel" => {
            beast(
                (0.6, [0.29, 0.16, 0.42]),
                ([0.43, 0.92], [0.09, 0.06, 0.12]),
                0.035,
                0.04,
                ([-0.34, 0.42], 0.02),
            )
            .add(mesh, fur);
            mesh.blob(vec3(-0.03, 0.77, 0.0), vec3(0.15, 0.15, 0.26), 0.05, fur);
        }
        "rabbit" => beast(
            (0.4, [0.36, 0.36, 0.48]),
            ([0.3, 0.66], [0.18, 0.2, 0.27]),
            0.07,
            0.45,
            ([-0.48, 0.45], 0.14),
        )
        .add(mesh, fur),
        "lizard" => beast(
            (0.55, [0.22, 0.42, 0.22]),
            ([0.34, 0.7], [0.13, 0.3, 0.14]),
            0.03,
            0.0,
            ([-0.62, 0.15], 0.1),
        )
        .add(mesh, fur),
        "frog" => beast(
            (0.42, [0.38, 0.4, 0.4]),
            ([0.26, 0.68], [0.22, 0.27, 0.3]),
            0.1,
            0.1,
            ([-0.3, 0.4], 0.0),
        )
        .add(mesh, fur),
        "bird" => {
            mesh.blob(vec3(-0.08, 0.54, 0.0), vec3(0.32, 0.13, 0.11), 0.05, fur);
            mesh.tube(
                &[
                    (vec3(0.14, 0.56, 0.0), 0.045),
                    (vec3(0.16, 0.78, 0.0), 0.025),
                    (vec3(0.23, 0.94, 0.0), 0.025),
                ],
                4,
                fur,
            );
            mesh.blob(vec3(0.26, 0.95, 0.0), vec3(0.07, 0.045, 0.035), 0.0, fur);
            mesh.tube(
                &[(vec3(0.3, 0.95, 0.0), 0.018), (vec3(0.5, 0.91, 0.0), 0.0)],
                3,
                Paint::own([226, 170, 60]),
            );
            [-1.0, 1.0]
                .into_iter()
                .for_each(|side| leg(mesh, vec3(-0.04, 0.46, 0.04 * side), 0.012, side, DARK));
        }
        "explorer" => {
            mesh.blob(Vec3::Y * 0.63, vec3(0.15, 0.2, 0.23), 0.0, fur);
            mesh.blob(Vec3::Y * 0.9, vec3(0.11, 0.08, 0.11), 0.0, Paint::own([232, 186, 148]));
            mesh.block(vec3(-0.26, 0.54, -0.13), vec3(-0.1, 0.78, 0.13), Paint::own([122, 92, 56]));
            for side in [-1.0, 1.0] {
                leg(mesh, vec3(0.0, 0.5, 0.09 * side), 0.08, side, Paint::own([62, 74, 98]));
                mesh.tube(
                    &[(vec3(0.0, 0.77, 0.21 * side), 0.055), (vec3(0.02, 0.45, 0.27 * side), 0.04)],
                    4,
                    fur,
                );
            }
        }
        _ => {}
    }
}

/// Its foot swings forward or back, as `swing` is 1 or -1.
fn leg(mesh: &mut Mesh, hip: Vec3, radius: f32, swing: f32, paint: Paint) {
    let first = mesh.vertices.len();
    mesh.tube(&[(hip, 1.4 * radius), (hip.with_y(-0.02), 0.7 * radius)], 4, paint);
    for vertex in mesh.vertices[first..].iter_mut().filter(|it| it.position[1] < hip.y / 2.0) {
        vertex.part = swing * hip.y;
    }
}

impl Beast {
    /// `limbs` is the paint of its head and legs.
    fn add(&self, mesh: &mut Mesh, limbs: Paint) {
        let (middle, body) = (Vec3::Y * self.body.0, Vec3::from(self.body.1));
        let (head, skull) = (vec3(self.head.0[0], self.head.0[1], 0.0), Vec3::from(self.head.1));
        for end in [-0.3, 0.3] {
            mesh.blob(
                middle + Vec3::X * body.x * end,
                body * vec3(0.8, 1.0, 1.0),
                0.04,
                Paint::tinted(1.0),
            );
        }
        mesh.tube(
            &[
                (middle + Vec3::X * body.x * 0.7, 0.9 * skull.z),
                (head - Vec3::X * 0.4 * skull.x, 0.5 * skull.z),
            ],
            5,
            limbs,
        );
        mesh.blob(head, skull, 0.03, limbs);
        mesh.tube(
            &[
                (head + skull * vec3(0.7, -0.2, 0.0), 0.35 * skull.z),
                (head + skull * vec3(1.25, -0.35, 0.0), 0.0),
            ],
            4,
            DARK,
        );
        let (rump, ([x, y], thickness)) = (middle - Vec3::X * 0.85 * body.x, self.tail);
        let tip = vec3(x, y, 0.0);
        mesh.tube(
            &[(rump, 0.6 * thickness), (rump.midpoint(tip), thickness), (tip, 0.0)],
            4,
            Paint::tinted(1.15),
        );
        for side in [-1.0, 1.0] {
            let ear = head + skull * vec3(-0.35, 0.55, 0.5 * side);
            mesh.tube(
                &[(ear, 0.3 * skull.x), (ear + vec3(-0.3, 1.0, 0.6 * side) * self.ears, 0.0)],
                3,
                limbs,
            );
            for end in [-1.0, 1.0] {
                leg(
                    mesh,
                    middle + body * vec3(0.62 * end, -0.3, 0.5 * side),
                    self.legs,
                    side * end,
                    limbs,
                );
            }
        }
    }
}
