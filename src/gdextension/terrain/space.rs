//! The floating origin: which point of the world lies at the middle of the scene.

use crate::error::Error;
use crate::gdextension::convert::{position, vector};
use crate::math::{coords::Block, position::Position};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::prelude::*;

/// Further from the origin, in metres, a float would lose a node's place.
pub const FAR: f32 = 50_000.0;

pub struct Space {
    pub origin: Block,
    /// It holds all that the terrain makes, and lies at that block's corner at sea level.
    pub root: Gd<Node3D>,
}

impl Space {
    /// `height` is that of the terrain's own origin, above sea level.
    pub fn new(terrain: &mut Gd<Node3D>, origin: Block, height: f64) -> Self {
        let mut root = Node3D::new_alloc();
        root.set_position(vector([0.0, -height, 0.0]));
        root.set_physics_interpolation_mode(godot::classes::node::PhysicsInterpolationMode::OFF);
        terrain.add_child_ex(&root).internal(InternalMode::BACK).done();
        Self { origin, root }
    }

    /// In the coordinates of `root`.
    pub fn local(&self, at: Position, height: f64) -> Vector3 {
        let [east, south] = at.offset_from(Position::corner(self.origin));
        vector([east, height, south])
    }

    pub fn global(&self, at: Position, height: f64) -> Vector3 {
        self.root.to_global(self.local(at, height))
    }

    /// The point of the world at a point of the scene, and its height above sea level.
    pub fn locate(&self, global: Vector3) -> Result<(Position, f64), Error> {
        let Vector3 { x, y, z } = self.root.to_local(global);
        Ok((position(self.origin, x.into(), z.into())?, y.into()))
    }

    pub fn is_near(&self, block: Block) -> bool {
        Position::corner(block).distance(Position::corner(self.origin)) < FAR.into()
    }

    /// Adds a node at a block's corner.
    pub fn place(&mut self, node: &mut Gd<Node3D>, corner: Block) {
        node.set_position(self.local(Position::corner(corner), 0.0));
        self.root.add_child(&*node);
    }
}

impl Drop for Space {
    fn drop(&mut self) {
        // It has gone already if the terrain itself is being freed.
        if self.root.is_instance_valid() {
            self.root.hide();
            self.root.queue_free();
        }
    }
}

/// The metadata of a node that is a user's scene, or the parent of one.
pub const HAS_SCENES: &str = "_vastmap_has_scenes";

/// Takes a node out of physics now, and frees it before the frame is drawn.
pub fn remove(mut node: Gd<Node3D>) {
    if node.has_meta(HAS_SCENES) {
        // Its scripts may call the terrain as they leave the tree, so they wait until that is free.
        node.set_process_mode(ProcessMode::DISABLED);
    } else {
        node.get_parent().inspect(|parent| parent.clone().remove_child(&node));
    }
    node.queue_free();
}
