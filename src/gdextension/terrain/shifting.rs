//! Moves the rest of the scene when the origin moves.

use super::space::{FAR, Space};
use crate::math::position::Position;
use godot::prelude::*;
use std::collections::HashMap;

/// The nodes that a journey has left too far behind. They wait in the right direction, and come back to their very places.
#[derive(Default)]
pub struct Parked(HashMap<InstanceId, (Position, Vector3)>);

/// A node with its place in the world and its height above sea level.
pub type Located = (Gd<Node3D>, Position, f64);

impl Parked {
    /// The place of a node that still waits where it was put.
    pub fn place_of(&self, node: &Gd<Node3D>) -> Option<Position> {
        let (place, put) = self.0.get(&node.instance_id())?;
        let moved = node.get_global_position() - *put;
        (moved.x.hypot(moved.z) < 1.0).then_some(*place)
    }

    /// The topmost 3D nodes beside and under the terrain, and the targets that none of those carries.
    pub fn locate_scene(
        &self,
        terrain: &Gd<Node>,
        targets: Vec<Gd<Node3D>>,
        space: &Space,
    ) -> Vec<Located> {
        let mut nodes = Vec::new();
        terrain
            .get_parent()
            .iter()
            .chain([terrain])
            .for_each(|parent| gather(parent, false, terrain, &mut nodes));
        // Parents come first, so a target that one has carried is put in its place once more, exactly.
        nodes.extend(targets);
        let locate = |node: Gd<Node3D>| {
            let (at, height) = space.locate(node.get_global_position()).ok()?;
            let at = self.place_of(&node).unwrap_or(at);
            Some((node, at, height))
        };
        nodes.into_iter().filter_map(locate).collect()
    }

    /// Puts nodes back in their places, after the origin has moved.
    pub fn restore(&mut self, nodes: Vec<Located>, space: &Space) {
        self.0.clear();
        for (mut node, at, height) in nodes {
            let local = space.local(at, height);
            let level = Vector2::new(local.x, local.z);
            let kept = if level.length() > FAR { level / level.length() * FAR } else { level };
            node.set_global_position(space.root.to_global(Vector3::new(kept.x, local.y, kept.y)));
            node.force_update_transform();
            node.reset_physics_interpolation();
            self.0.extend(
                (kept != level).then(|| (node.instance_id(), (at, node.get_global_position()))),
            );
        }
    }
}

/// Whether a node only groups others. Moved, it would take ever more of their precision.
fn is_folder(node: &Gd<Node3D>) -> bool {
    node.get_class() == "Node3D"
        && node.get_script().is_none()
        && node.get_scene_file_path().is_empty()
        && node.get_transform() == Transform3D::IDENTITY
}

/// Lists the nodes under one that no moved parent carries.
fn gather(parent: &Gd<Node>, is_carried: bool, terrain: &Gd<Node>, found: &mut Vec<Gd<Node3D>>) {
    for child in parent.get_children().iter_shared().filter(|it| it != terrain) {
        let spatial = child.clone().try_cast::<Node3D>().ok();
        let follows = spatial.as_ref().is_some_and(|it| is_carried && !it.is_set_as_top_level());
        let moved = spatial.filter(|it| !follows && !is_folder(it));
        let carries = follows || moved.is_some();
        found.extend(moved);
        gather(&child, carries, terrain, found);
    }
}
