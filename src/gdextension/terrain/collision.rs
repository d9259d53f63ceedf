//! The static body of one chunk: its ground, its trunks and rocks, its buildings and its bridges.

use super::looks::{Looks, transform_of};
use crate::chunk::Chunk;
use crate::models::placing::Placed;
use crate::world::World;
use glam::DVec3;
use godot::classes::{BoxShape3D, CylinderShape3D, HeightMapShape3D, Shape3D, StaticBody3D};
use godot::prelude::*;
use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

/// A walker steps over what is lower, in metres.
const STEP_HEIGHT: f64 = 0.6;
/// The shapes that block a walker, each with its radius as a share of its width.
const SOLID: [(&str, f64); 8] = [
    ("broadleaf", 0.04),
    ("conifer", 0.05),
    ("willow", 0.05),
    ("palm", 0.04),
    ("dead_tree", 0.07),
    ("mangrove", 0.08),
    ("cactus", 0.2),
    ("rock", 0.4),
];
/// The top of a bridge's planks over its road, and their thickness, in metres.
const DECK: [f64; 2] = [0.08, 0.4];

/// Plants share cylinders, by their radius and their height in steps of 5 cm.
#[derive(Default)]
pub struct Collision {
    cylinders: HashMap<[u32; 2], Gd<Shape3D>>,
}

impl Collision {
    /// A body with all that has no scene of the user's, and one with all that has, if there is any. Both are on no layer.
    pub fn bodies(
        &mut self,
        world: &World,
        chunk: &Chunk,
        looks: &mut Looks,
    ) -> (Gd<StaticBody3D>, Option<Gd<StaticBody3D>>) {
        let (mut body, mut stand_ins) = (empty_body(), None);
        let mut add = |is_scene: bool, (shape, place): (Gd<Shape3D>, Transform3D)| {
            let body = if is_scene { stand_ins.get_or_insert_with(empty_body) } else { &mut body };
            let owner = body.clone();
            let id = body.create_shape_owner(&owner);
            body.shape_owner_set_transform(id, place);
            body.shape_owner_add_shape(id, &shape);
        };
        add(false, ground(chunk));
        for plant in chunk.plants().iter().filter(|it| it.size[1] > STEP_HEIGHT) {
            let species = &world.species()[usize::from(plant.species)];
            if let Some((_, share)) = SOLID.iter().find(|it| it.0 == species.shape) {
                let height = plant.size[1].min(4.0);
                let middle = DVec3::new(plant.x, plant.y + height / 2.0 - 0.1, plant.z).as_vec3();
                let place = Transform3D::new(Basis::IDENTITY, Vector3::from_array(middle.into()));
                add(
                    looks.is_scene(&species.data),
                    (self.cylinder([share * plant.size[0], height]), place),
                );
            }
        }
        for building in chunk.buildings() {
            let placed = Placed::building(building, |_| building.y);
            // Its walls stand a little inside its eaves.
            let walls = cuboid(&placed, placed.size * DVec3::new(0.92, 1.0, 0.92), placed.size.y);
            add(looks.is_scene(world.data_of(building.style)), walls);
        }
        for span in chunk.roads().iter().filter(|it| it.is_bridge).flat_map(Placed::spans) {
            add(false, cuboid(&span, span.size.with_y(DECK[1]), DECK[0]));
        }
        (body, stand_ins)
    }

    fn cylinder(&mut self, size: [f64; 2]) -> Gd<Shape3D> {
        let steps = size.map(|metres| (metres * 20.0).ceil().max(1.0) as u32);
        let make = || {
            let mut shape = CylinderShape3D::new_gd();
            shape.set_radius(steps[0] as f32 / 20.0);
            shape.set_height(steps[1] as f32 / 20.0);
            shape.upcast()
        };
        self.cylinders.entry(steps).or_insert_with(make).clone()
    }
}

fn empty_body() -> Gd<StaticBody3D> {
    let mut body = StaticBody3D::new_alloc();
    body.set_collision_layer(0);
    body.set_collision_mask(0);
    body
}

/// Godot splits each square along the other diagonal, so the map is given a quarter turn.
fn ground(chunk: &Chunk) -> (Gd<Shape3D>, Transform3D) {
    let (size, mut shape) = (chunk.size() as usize, HeightMapShape3D::new_gd());
    let height = |index: usize| {
        let (x, z) = (index / (size + 1), size - index % (size + 1));
        chunk.surface().map_or(0.0, |it| it.heights()[z * (size + 1) + x] as f32)
    };
    shape.set_map_width(size as i32 + 1);
    shape.set_map_depth(size as i32 + 1);
    shape.set_map_data(&Vec::from_iter((0..(size + 1).pow(2)).map(height)).into());
    let middle = Vector3::new(size as f32 / 2.0, 0.0, size as f32 / 2.0);
    (shape.upcast(), Transform3D::new(Basis::from_axis_angle(Vector3::UP, FRAC_PI_2), middle))
}

/// A box whose top lies some metres over a model's foot.
fn cuboid(placed: &Placed, size: DVec3, top: f64) -> (Gd<Shape3D>, Transform3D) {
    let mut shape = BoxShape3D::new_gd();
    shape.set_size(Vector3::from_array(size.as_vec3().into()));
    let foot = placed.foot + placed.rotation() * DVec3::Y * (top - size.y / 2.0);
    (shape.upcast(), transform_of(&Placed { foot, size: DVec3::ONE, ..*placed }))
}
