//! What the terrain node does in each frame, and in each step of the physics.

use super::chunks::ChunkEvent;
use super::land::{Foci, Land, clearance, put_on_ground, stop_falling};
use super::node::{Stage, VastmapTerrain};
use super::search::{Footing, Search, Wanted};
use super::setup::Setup;
use super::space::Space;
use crate::error::Error;
use crate::gdextension::{convert::reported, file_loader::only_world};
use crate::math::{coords::Block, position::Position};

use crate::world::{World, check_block};
use godot::classes::node::InternalMode;
use godot::classes::{Camera3D, EditorInterface, Engine, PhysicsBody3D};
use godot::prelude::*;
use std::time::{Duration, Instant};

const TERRAINS: &str = "vastmap_terrains";
const TARGETS: &str = "vastmap_targets";
/// How often the editor looks at the world file, in seconds.
const RELOAD_PERIOD: f64 = 0.5;

fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

#[godot_api]
impl INode3D for VastmapTerrain {
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(TERRAINS);
        // Bodies must be held, and the scene shifted, before any script moves them.
        self.base_mut().set_physics_process_priority(-1000);
        if self.world.is_none() {
            self.set_world(only_world());
        }
    }

    fn ready(&mut self) {
        let has_sky = self.base().get_world_3d().is_some_and(|it| it.get_environment().is_some());
        if self.adds_daylight && !has_sky && !is_in_editor() {
            let scene = reported(try_load::<PackedScene>("res://addons/vastmap/daylight.tscn"));
            let daylight = scene.and_then(|it| it.instantiate());
            daylight
                .inspect(|it| self.base_mut().add_child_ex(it).internal(InternalMode::BACK).done());
        }
    }

    fn process(&mut self, seconds: f64) {
        let began = Instant::now();
        self.since_reload += seconds;
        if is_in_editor() && self.since_reload > RELOAD_PERIOD {
            self.since_reload = 0.0;
            self.world.as_mut().map(|world| world.bind_mut().reload_file());
        }
        if let Err(error) = self.follow_world().and_then(|()| self.stream(seconds)) {
            self.fail(&error.to_string());
        }
        self.work = [self.work[1] + began.elapsed(), Duration::ZERO];
        self.announce();
    }

    fn physics_process(&mut self, _seconds: f64) {
        if is_in_editor() {
            return;
        }
        let (began, targets) = (Instant::now(), self.all_targets());
        let strayed = self
            .land()
            .zip(targets.iter().find(|it| self.parked.place_of(it).is_none()))
            .and_then(|(land, first)| {
                let (at, _) = land.space.locate(first.get_global_position()).ok()?;
                let is_far = self.shift_distance > 0.0
                    && at.distance(Position::corner(land.space.origin)) > self.shift_distance;
                is_far.then_some(at.block)
            });
        let offset = strayed.map(|origin| self.shift(origin));
        self.held.retain(|id, _| targets.iter().any(|it| it.instance_id() == *id));
        for body in targets.into_iter().filter_map(|it| it.try_cast::<PhysicsBody3D>().ok()) {
            self.hold(body.upcast());
        }
        self.work[1] += began.elapsed();
        offset.inspect(|offset| self.signals().origin_shifted().emit(*offset));
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        match &self.stage {
            Stage::Failed(why) => [GString::from(why)].into(),
            _ => PackedStringArray::new(),
        }
    }
}

impl VastmapTerrain {
    /// The first decides when the scene is shifted.
    fn all_targets(&self) -> Vec<Gd<Node3D>> {
        let grouped = self.base().get_tree().get_nodes_in_group(TARGETS);
        // As variants, since a listed node may have been freed.
        let lists = [self.targets.clone().upcast_any_array(), grouped.upcast_any_array()];
        let all = lists
            .iter()
            .flat_map(|list| list.iter_shared())
            .filter_map(|it| it.try_to::<Gd<Node3D>>().ok());
        let targets: Vec<_> = all.filter(|it| it.is_inside_tree() && !is_in_editor()).collect();
        if targets.is_empty() { self.camera().into_iter().collect() } else { targets }
    }

    fn camera(&self) -> Option<Gd<Node3D>> {
        let camera = match is_in_editor() {
            true => EditorInterface::singleton().get_editor_viewport_3d()?.get_camera_3d(),
            false => self.base().get_viewport()?.get_camera_3d(),
        };
        camera.map(Gd::upcast)
    }

    fn fail(&mut self, why: &str) {
        godot_error!("vastmap: {why}");
        self.journey = None;
        self.set_stage(Stage::Failed(why.into()));
    }

    fn set_stage(&mut self, stage: Stage) {
        if let Stage::Running(mut land) = std::mem::replace(&mut self.stage, stage) {
            self.events.append(&mut land.chunks.events);
            self.events.extend(land.chunks.built.iter().map(|it| ChunkEvent::Unloaded(it.coord())));
            land.looks.to_attach.drain(..).for_each(|[_, scene]| scene.free());
        }
        self.base_mut().update_configuration_warnings();
    }

    /// Begins again if the world or a setting has changed, and goes on once the start is found.
    fn follow_world(&mut self) -> Result<(), Error> {
        let missing = "this terrain has no world; drop a world file or a pack on its `world`";
        let world = self
            .world
            .as_ref()
            .map_or(Err(missing.into()), |it| it.bind().unedited().map_err(|it| it.to_string()));
        let now = (world, self.setup());
        if self.begun_with.as_ref() != Some(&now) {
            let earlier = self.begun_with.replace(now.clone());
            self.is_loaded = false;
            // Other settings leave a running game where it is.
            let earlier = earlier.filter(|it| it.0 == now.0 && it.1.start == now.1.start);
            if let (Stage::Running(land), Some((_, before))) = (&mut self.stage, earlier) {
                return land.follow_setup(&before, &now.1);
            }
            self.set_stage(Stage::Idle);
            let world = now.0.map_err(Error::World)?;
            world
                .check_has_ground()
                .map_err(|error| Error::World(format!("{error}; show it with a VastmapTiles")))?;
            match now.1.start {
                Some([x, z]) => self.begin(&world, &now.1, Block::new(x, z), 0.0)?,
                None => self.stage = Stage::SeekingStart(Search::start(world, Wanted::Start)?),
            }
        } else if let (Stage::SeekingStart(search), (Ok(world), setup)) = (&self.stage, now)
            && let Some((block, height)) = search.poll().transpose()?
        {
            self.begin(&world, &setup, block, height)?;
        }
        Ok(())
    }

    fn begin(
        &mut self,
        world: &World,
        setup: &Setup,
        origin: Block,
        height: f64,
    ) -> Result<(), Error> {
        check_block(origin)?;
        let edits = self.world.as_ref().map(|it| it.bind().edits()).unwrap_or_default();
        let space = Space::new(&mut self.base_mut(), origin, height);
        self.stage = Stage::Running(Land::new(world, &edits, space, setup)?.into());
        // A journey that was asked for earlier is made in this world.
        if let Some(journey) = &mut self.journey {
            journey.search = Search::start(world.with_shared_edits(&edits), journey.wanted)?;
            (journey.goal, journey.is_put_down) = (None, false);
        }
        Ok(())
    }

    fn stream(&mut self, seconds: f64) -> Result<(), Error> {
        let (targets, camera) = (self.all_targets(), self.camera());
        let (Stage::Running(land), Some(world)) = (&mut self.stage, &self.world) else {
            return Ok(());
        };
        let is_here = |node: &Gd<Node3D>| self.parked.place_of(node).is_none();
        let locate = |node: &Gd<Node3D>| {
            land.space
                .locate(node.get_global_position())
                .ok()
                .filter(|_| is_here(node))
                .map(|it| it.0)
        };
        let other_cameras = targets.iter().filter(|it| {
            Some(*it) != camera.as_ref() && (*it).clone().try_cast::<Camera3D>().is_ok()
        });
        let mut eyes: Vec<Position> =
            camera.iter().chain(other_cameras).filter_map(locate).collect();
        let targets: Vec<Position> = targets.iter().filter_map(locate).collect();
        if eyes.is_empty() {
            eyes.push(targets.first().copied().unwrap_or(Position::corner(land.space.origin)));
        }
        let foci = Foci { eyes, targets };
        land.follow_edits(&world.bind().edits());
        if let Some(journey) = &mut self.journey
            && let Some(found) = journey.search.poll()
        {
            journey.goal = reported(found);
            land.prefetch(journey.goal.map(|it| Position::centre(it.0)))?;
            self.journey.take_if(|it| it.goal.is_none());
        }
        land.update(&foci, seconds)?;
        // After a journey the foci have taken over all that was prepared.
        if self.journey.is_none() && self.is_loaded && land.has_goal() {
            land.prefetch(None)
        } else {
            Ok(())
        }
    }

    /// Adds users' scenes, emits the frame's signals, and ends a journey. The scripts that this runs may call this node.
    fn announce(&mut self) {
        let mut scenes = Vec::new();
        if let Stage::Running(land) = &mut self.stage {
            self.events.append(&mut land.chunks.events);
            scenes.append(&mut land.looks.to_attach);
        }
        let lent = self.base_mut();
        scenes.into_iter().for_each(|[mut parent, scene]| parent.add_child(&scene));
        drop(lent);
        for event in std::mem::take(&mut self.events) {
            match event {
                ChunkEvent::Loaded(at) => self.signals().chunk_loaded().emit(at.x, at.z),
                ChunkEvent::Unloaded(at) => self.signals().chunk_unloaded().emit(at.x, at.z),
            }
        }
        let Stage::Running(land) = &self.stage else { return };
        let is_complete = land.pending() == 0;
        let Some(journey) = &self.journey else {
            if is_complete && !std::mem::replace(&mut self.is_loaded, true) {
                self.signals().loaded().emit();
            }
            return;
        };
        let traveller = journey.traveller.clone();
        if !traveller.is_instance_valid() || !traveller.is_inside_tree() {
            self.journey = None;
        } else if journey.is_put_down {
            // A traveller that is no target gets no chunk to wait for.
            if is_complete || land.ground_under(traveller.get_global_position()).is_some() {
                self.journey = None;
                self.signals().arrived().emit(&traveller);
            }
        } else if let Some(goal) = journey.goal.filter(|_| land.is_goal_ready()) {
            self.put_down(traveller, goal);
        }
    }

    fn put_down(&mut self, mut traveller: Gd<Node3D>, (block, height): Footing) {
        let offset = self.shift(block);
        if let Some(land) = self.land() {
            put_on_ground(&mut traveller, land.space.global(Position::centre(block), height));
        }
        self.held.remove(&traveller.instance_id());
        self.journey.iter_mut().for_each(|it| it.is_put_down = true);
        self.is_loaded = false;
        self.signals().origin_shifted().emit(offset);
    }

    /// Makes another block the origin, moves the scene to match, and gives how far.
    fn shift(&mut self, origin: Block) -> Vector3 {
        let (this, targets) = (self.to_gd().upcast::<Node>(), self.all_targets());
        let Stage::Running(land) = &mut self.stage else { return Vector3::ZERO };
        let nodes = self.parked.locate_scene(&this, targets, &land.space);
        let offset = land.move_origin(origin);
        self.parked.restore(nodes, &land.space);
        offset
    }

    /// Keeps a body from falling while it has no ground, and lifts one that is under it.
    fn hold(&mut self, mut body: Gd<Node3D>) {
        /// A body that has had ground may sink this many metres into it.
        const SLACK: f32 = 0.4;
        let (mut place, id) = (body.get_global_position(), body.instance_id());
        match self.land().and_then(|land| land.ground_under(place)) {
            None => {
                place.y = *self.held.entry(id).or_insert(place.y);
                body.set_global_position(place);
                stop_falling(&body);
            }
            Some(ground) => {
                let was_held = self.held.remove(&id).is_some();
                if place.y < ground.y + if was_held { clearance(&body) } else { -SLACK } {
                    put_on_ground(&mut body, ground + Vector3::UP * SLACK);
                }
            }
        }
    }
}
