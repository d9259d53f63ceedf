//! All that a terrain has once it knows its origin, and the work of each frame.

use super::animals::Animals;
use super::{chunks::Chunks, setup::Setup};
use super::{looks::Looks, patches::Patches, space::Space};
use crate::edit::Edits;
use crate::error::Error;
use crate::math::{coords::Block, position::Position};

use crate::world::World;
use godot::classes::{CharacterBody3D, CollisionShape3D, RigidBody3D};
use godot::prelude::*;

use std::sync::Arc;
use std::time::{Duration, Instant};

/// The work of a frame stops after this long, or after this share of the last frame if that is more.
const USUAL_TIME: (Duration, f64) = (Duration::from_micros(500), 0.03);
/// The same while the ground around a target is missing, as at the start.
const LOADING_TIME: (Duration, f64) = (Duration::from_millis(8), 0.5);
/// So many patches are missing only while the view fills.
const LOADING_PATCHES: usize = 160;
/// The shaders' noise repeats after so many blocks.
const NOISE_PERIOD: i64 = 4096;

/// The points of the world around which it streams.
pub struct Foci {
    /// They get patches.
    pub eyes: Vec<Position>,
    /// They get chunks.
    pub targets: Vec<Position>,
}

pub struct Land {
    /// Without the resource's edits.
    pub world: World,
    edits: Arc<Edits>,
    pub space: Space,
    pub patches: Patches,
    pub chunks: Chunks,
    pub animals: Option<Animals>,
    pub looks: Looks,
    /// Where a journey leads.
    goal: Option<Position>,
}

impl Land {
    pub fn new(
        world: &World,
        edits: &Arc<Edits>,
        space: Space,
        setup: &Setup,
    ) -> Result<Self, Error> {
        Ok(Self {
            world: world.clone(),
            edits: edits.clone(),
            space,
            patches: Patches::new(world, edits, setup)?,
            chunks: Chunks::new(&world.with_shared_edits(edits), setup.collision_layer)?,
            animals: setup.has_animals.then(|| Animals::new(world)),
            looks: Looks::new(),
            goal: None,
        })
    }

    /// Makes again only what a change of settings touches, so that a game's chunks and animals stay.
    pub fn follow_setup(&mut self, before: &Setup, now: &Setup) -> Result<(), Error> {
        if (before.distances, &before.materials) != (now.distances, &now.materials) {
            let patches = Patches::new(&self.world, &self.edits, now)?;
            std::mem::replace(&mut self.patches, patches).remove();
        }
        if before.has_animals != now.has_animals {
            self.animals.take().into_iter().for_each(Animals::remove);
            self.animals = now.has_animals.then(|| Animals::new(&self.world));
        }
        self.chunks.set_layer(now.collision_layer);
        self.prefetch(self.goal)
    }

    pub fn pending(&self) -> usize {
        self.patches.pending() + self.chunks.pending()
    }

    pub fn follow_edits(&mut self, edits: &Arc<Edits>) {
        // Edits on every frame must not keep a chunk from ever being finished.
        if !self.has_edits(edits) && !self.chunks.is_behind_edits() {
            let areas = edits.areas_changed_since(&self.edits);
            self.edits = edits.clone();
            self.patches.streamer.set_edits(edits);
            self.chunks.follow_edits(self.world.with_shared_edits(edits), &areas);
        }
    }

    pub fn has_edits(&self, edits: &Arc<Edits>) -> bool {
        Arc::ptr_eq(edits, &self.edits)
    }

    pub fn prefetch(&mut self, goal: Option<Position>) -> Result<(), Error> {
        self.goal = goal;
        self.chunks
            .loader
            .prefetch(goal.as_slice())
            .and(self.patches.streamer.prefetch(goal.as_slice()))
    }

    pub fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_goal_ready(&self) -> bool {
        self.goal
            .is_some_and(|at| self.chunks.loader.is_ready(at) && self.patches.streamer.is_ready(at))
    }

    pub fn update(&mut self, foci: &Foci, seconds: f64) -> Result<(), Error> {
        let (began, world, space, looks) =
            (Instant::now(), &self.world, &mut self.space, &mut self.looks);
        let is_loading = self.patches.pending() > LOADING_PATCHES
            || foci.targets.iter().any(|at| self.chunks.built.holding(at.block).is_none());
        let (least, share) = if is_loading { LOADING_TIME } else { USUAL_TIME };
        let allowed = least.max(Duration::from_secs_f64(share * seconds.clamp(0.0, 1.0)));
        if let Some(animals) = &mut self.animals {
            let elapsed = Duration::try_from_secs_f64(seconds).unwrap_or_default();
            animals.population.update_around(elapsed, &foci.targets, &self.chunks.built)?;
            animals.draw(world, space, looks);
        }
        // Each gets one step even in a late frame.
        let mut is_busy = [true; 2];
        while is_busy != [false; 2] {
            is_busy[0] = is_busy[0] && self.chunks.step(world, &foci.targets, space, looks)?;
            is_busy[1] = is_busy[1] && self.patches.step(world, &foci.eyes, space, looks)?;
            if began.elapsed() > allowed {
                break;
            }
        }
        let size = world.chunk_size();
        self.chunks.follow_scenes(|coord| self.patches.is_finest_at(coord.origin(size)));
        let repeating = Block::new(space.origin.x & -NOISE_PERIOD, space.origin.z & -NOISE_PERIOD);
        self.patches.set_uniform(
            &"noise_origin".into(),
            &space.global(Position::corner(repeating), 0.0).to_variant(),
        );
        if let Some(eye) = foci.eyes.first() {
            self.patches.set_uniform(&"focus".into(), &space.global(*eye, 0.0).to_variant());
        }
        Ok(())
    }

    /// Makes another block the origin, and gives how far that moves everything in the scene.
    pub fn move_origin(&mut self, origin: Block) -> Vector3 {
        let before = self.space.origin;
        self.space.origin = origin;
        self.patches.follow_origin(&self.space);
        self.chunks.follow_origin(&self.space);
        self.space.root.get_global_basis() * self.space.local(Position::corner(before), 0.0)
    }

    /// The point of the ground over or under a point of the scene, if its chunk has collision.
    pub fn ground_under(&self, point: Vector3) -> Option<Vector3> {
        let (at, _) = self.space.locate(point).ok()?;
        Some(self.space.global(at, self.chunks.built.ground_at(at)?.height))
    }
}

/// How far a node's collision shapes reach below its origin.
pub fn clearance(node: &Gd<Node3D>) -> f32 {
    let depth = |child: Gd<Node>| {
        let child = child.try_cast::<CollisionShape3D>().ok().filter(|it| !it.is_disabled())?;
        let bounds = child.get_global_transform() * child.get_shape()?.get_debug_mesh()?.get_aabb();
        Some(node.get_global_position().y - bounds.position.y)
    };
    node.get_children().iter_shared().filter_map(depth).fold(0.0, f32::max)
}

pub fn put_on_ground(node: &mut Gd<Node3D>, ground: Vector3) {
    let place = ground + Vector3::UP * (clearance(node) + 0.05);
    node.set_global_position(place);
    node.reset_physics_interpolation();
    stop_falling(node);
}

pub fn stop_falling(node: &Gd<Node3D>) {
    let level = |velocity: Vector3| Vector3 { y: 0.0, ..velocity };
    if let Ok(mut body) = node.clone().try_cast::<CharacterBody3D>() {
        let velocity = body.get_velocity();
        body.set_velocity(level(velocity));
    } else if let Ok(mut body) = node.clone().try_cast::<RigidBody3D>() {
        let velocity = body.get_linear_velocity();
        body.set_linear_velocity(level(velocity));
    }
}
