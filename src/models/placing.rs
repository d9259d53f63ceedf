//! Where the models of plants, buildings and bridges stand, and in which colours.

use super::mesh::Vertex;
use super::{buildings::FOOTING, index_of};
use crate::chunk::{features::RoadPiece, surface::Building};
use crate::layer::color::{Rgb, mix, rgb};
use crate::life::species::Species;
use crate::world::patch::FarPlant;
use glam::{DQuat, DVec2, DVec3, Vec3};

const ROOFS: [[u8; 3]; 5] =
    [[176, 88, 62], [156, 76, 58], [186, 112, 72], [104, 100, 108], [138, 92, 66]];

/// One instance of a model, counted from the corner of its chunk or patch.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub model: u8,
    /// That of the parts that have none of their own.
    pub tint: [u8; 3],
    pub foot: DVec3,
    pub size: DVec3,
    pub yaw: f64,
    /// How much higher its front end is than its back.
    pub rise: f64,
}

impl Placed {
    pub fn plant(plant: &FarPlant, species: &Species) -> Self {
        let [foot, size] = [plant.position, plant.size].map(|it| Vec3::from(it).as_dvec3());
        Self::of_species(species, foot, size, plant.yaw.into())
    }

    pub fn of_species(species: &Species, foot: DVec3, size: DVec3, yaw: f64) -> Self {
        Self {
            model: index_of(&species.shape),
            tint: in_daylight(species.color),
            foot,
            size,
            yaw,
            rise: 0.0,
        }
    }

    /// A building's box begins at the lowest ground under it. Its model stands higher on a plinth, so that a slope
    /// buries no door. `ground` gives the height at a point.
    pub fn building(building: &Building, ground: impl Fn([f64; 2]) -> f64) -> Self {
        let &Building { x, y, z, size, yaw, kind, .. } = building;
        let corners =
            [[-0.4, -0.4], [0.4, -0.4], [-0.4, 0.4], [0.4, 0.4]].map(|[along, across]| {
                DVec2::from_angle(yaw).rotate(DVec2::new(along * size[0], across * size[2]))
                    + DVec2::new(x, z)
            });
        let highest = corners.into_iter().map(|it| ground(it.into())).fold(y, f64::max);
        let floor = (highest - 0.2).clamp(y, y + FOOTING * size[1]);
        let tint = ROOFS[(1000.0 * (x + z)) as usize % ROOFS.len()];
        Self {
            model: index_of(kind.name()),
            tint,
            foot: DVec3::new(x, floor, z),
            size: size.into(),
            yaw,
            rise: 0.0,
        }
    }

    /// One for each step of a bridge.
    pub fn spans(bridge: &RoadPiece) -> impl Iterator<Item = Self> {
        bridge.points.array_windows().map(|ends: &[_; 2]| {
            let [from, to] = ends.map(|[x, z, height]| DVec3::new(x, height, z));
            let run = DVec2::new(to.x - from.x, to.z - from.z);
            Self {
                model: index_of("bridge"),
                tint: [0; 3],
                foot: from.midpoint(to),
                size: DVec3::new(run.length(), 1.0, bridge.width),
                yaw: run.to_angle(),
                rise: to.y - from.y,
            }
        })
    }

    /// In right-handed axes with y up, where a turn from +x toward +z is negative.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(-self.yaw) * DQuat::from_rotation_z(self.rise.atan2(self.size.x))
    }
}

/// A species' colour on the map, with its green toned down.
fn in_daylight(color: [u8; 3]) -> [u8; 3] {
    let own @ [red, green, blue] = rgb(color);
    let keenness = (4.0 * (green - red.max(blue)) / 255.0).clamp(0.0, 1.0);
    mix(own, [0.72, 0.9, 0.42].map(|share| share * green), 0.5 * keenness).map(|it| it as u8)
}

/// A vertex's colour in sRGB, in a model with a tint.
pub fn color_of(vertex: &Vertex, tint: [u8; 3]) -> Rgb {
    let factor =
        |channel: usize| if vertex.color[3] > 0 { f32::from(tint[channel]) / 128.0 } else { 1.0 };
    [0, 1, 2].map(|channel| (f32::from(vertex.color[channel]) * factor(channel)).min(255.0))
}
