//! The terrain node's properties, signals and state.

use super::search::{Footing, Search, Wanted};
use super::{chunks::ChunkEvent, land::Land};
use super::{setup::Setup, shifting::Parked};
use crate::gdextension::world::VastmapWorld;
use crate::world::World;
use godot::classes::{Engine, Material};
use godot::prelude::*;
use std::collections::HashMap;
use std::time::Duration;

/// Streams a world's ground, water, collision, plants, buildings and animals into a 3D scene.
///
/// Ground is drawn around the current camera, and has collision around the targets. One unit is one metre, with -z to the north.
/// The scene's origin floats: when the first target strays far, everything is shifted back, and `origin_shifted` says by how much.
///
/// A species, a style of building or a place whose `data` in the world file is a path such as `res://oak.tscn` gets that scene
/// or mesh. Its methods take and give points of the scene, and never wait. The world's own reach further.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct VastmapTerrain {
    /// Drop a world file or a pack here. If it is left empty and the project's top folder has exactly one, that is used.
    #[export]
    #[var(set)]
    pub(super) world: Option<Gd<VastmapWorld>>,
    /// The nodes that need collision around them, besides those in the group `vastmap_targets`. A body among them is held in the
    /// air until its ground is there. With none, the current camera is the target. A camera among them gets ground drawn around it too.
    #[export]
    pub(super) targets: Array<Option<Gd<Node3D>>>,
    /// The ground reaches at least this many metres.
    #[export(range = (100.0, 50_000.0, 1.0, or_greater, exp))]
    #[init(val = 8000.0)]
    pub(super) view_distance: f64,
    /// The finest mesh reaches this far, and each coarser level twice as far.
    #[export(range = (96.0, 1024.0, 1.0))]
    #[init(val = 128.0)]
    pub(super) detail_distance: f64,
    /// Trees and buildings reach at least this far.
    #[export(range = (0.0, 4000.0, 1.0))]
    #[init(val = 1000.0)]
    pub(super) plant_distance: f64,
    /// Whether animals wander around the targets.
    #[export]
    #[init(val = true)]
    pub(super) has_animals: bool,
    /// Whether a running scene that has no environment gets a sky, haze and a sun.
    #[export]
    #[init(val = true)]
    pub(super) adds_daylight: bool,
    /// The physics layers of the ground and of what stands on it.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    pub(super) collision_layer: u32,
    /// In place of the add-on's own. Begin with a copy of its `ground.gdshader`, which hides the steps between levels of detail.
    #[export]
    pub(super) ground_material: Option<Gd<Material>>,
    /// In place of the add-on's own.
    #[export]
    pub(super) water_material: Option<Gd<Material>>,
    /// Whether the scene's origin begins on the ground at the world's start. Otherwise it is the corner of `start_x` and `start_z`, at sea level.
    #[export_group(name = "Origin")]
    #[export]
    #[init(val = true)]
    pub(super) begins_at_world_start: bool,
    /// See `begins_at_world_start`.
    #[export]
    pub(super) start_x: i64,
    /// See `begins_at_world_start`.
    #[export]
    pub(super) start_z: i64,
    /// The scene is shifted when the first target is this many metres from its origin, or at 0 never.
    /// That moves the targets, and every `Node3D` beside or under this node. One that a journey leaves over 50 km behind waits at that
    /// distance until you come back. A plain `Node3D` at the origin, with no script, counts as a folder: it stays, and its children move.
    #[export(range = (0.0, 8192.0, 1.0))]
    #[init(val = 1024.0)]
    pub(super) shift_distance: f64,

    pub(super) stage: Stage,
    /// What the stage was begun with.
    pub(super) begun_with: Option<(Result<World, String>, Setup)>,
    pub(super) journey: Option<Journey>,
    /// The heights at which bodies wait for their ground.
    pub(super) held: HashMap<InstanceId, f32>,
    pub(super) parked: Parked,
    /// They become signals at the end of the frame.
    pub(super) events: Vec<ChunkEvent>,
    pub(super) is_loaded: bool,
    pub(super) since_reload: f64,
    /// The time of the last frame's work, and of this one's so far.
    pub(super) work: [Duration; 2],
    pub(super) base: Base<Node3D>,
}

#[derive(Default)]
pub enum Stage {
    #[default]
    Idle,
    Failed(String),
    SeekingStart(Search),
    Running(Box<Land>),
}

pub struct Journey {
    pub traveller: Gd<Node3D>,
    pub wanted: Wanted,
    pub search: Search,
    pub goal: Option<Footing>,
    /// Whether the traveller is at the goal, and only waits for its chunk.
    pub is_put_down: bool,
}

impl VastmapTerrain {
    pub(super) fn land(&self) -> Option<&Land> {
        if let Stage::Running(land) = &self.stage { Some(land) } else { None }
    }

    pub(super) fn setup(&self) -> Setup {
        Setup {
            distances: [self.view_distance, self.detail_distance, self.plant_distance],
            has_animals: self.has_animals && !Engine::singleton().is_editor_hint(),
            collision_layer: self.collision_layer,
            materials: [self.ground_material.clone(), self.water_material.clone()],
            start: (!self.begins_at_world_start).then_some([self.start_x, self.start_z]),
        }
    }
}

#[godot_api]
impl VastmapTerrain {
    /// All the ground around the camera and the targets is there, for the first time since the start or since a journey.
    #[signal]
    pub fn loaded();

    /// The scene has been moved by `offset`. Add that to any points of it that you keep.
    #[signal]
    pub fn origin_shifted(offset: Vector3);

    /// A node that `travel` was given has been put down. If it is a target, the ground under it can now be queried.
    #[signal]
    pub fn arrived(traveller: Gd<Node3D>);

    /// A chunk now has collision. The world's `get_chunk` tells what is in it.
    #[signal]
    pub fn chunk_loaded(column: i64, row: i64);

    /// A chunk has lost its collision.
    #[signal]
    pub fn chunk_unloaded(column: i64, row: i64);

    #[func]
    pub(super) fn set_world(&mut self, world: Option<Gd<VastmapWorld>>) {
        // Nothing can be saved into a world file, so the scene keeps its seed and its parameters.
        let needs_own =
            |it: &Gd<VastmapWorld>| Engine::singleton().is_editor_hint() && it.bind().is_file();
        self.world =
            world.map(|it| if needs_own(&it) { VastmapWorld::derive_from(it) } else { it });
    }
}
