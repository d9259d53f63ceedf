//! The nodes of the chunks around the targets: collision, small plants, and the scenes of places.

use super::collision::Collision;
use super::looks::{Distance, Looks};
use super::space::{Space, remove};
use crate::chunk::{Chunk, LoadedChunks};
use crate::error::Error;
use crate::gdextension::convert;
use crate::math::coords::{Block, ChunkCoord};
use crate::math::disc::grown;
use crate::math::position::Position;
use crate::models::placing::Placed;
use crate::stream::Loader;
use crate::world::World;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{MultiMeshInstance3D, StaticBody3D};
use godot::prelude::*;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

/// Patches draw the plants that are at least this tall, and chunks the rest.
pub const TALL: f64 = 1.5;
/// How far small plants are seen, in metres.
const SMALL_PLANT_REACH: f32 = 90.0;

pub enum ChunkEvent {
    Loaded(ChunkCoord),
    Unloaded(ChunkCoord),
}

pub struct Chunks {
    pub loader: Loader,
    /// Those that have nodes. They stay while an edit makes them again.
    pub built: LoadedChunks,
    nodes: HashMap<ChunkCoord, Nodes>,
    to_build: VecDeque<Arc<Chunk>>,
    collision: Collision,
    layer: u32,
    /// The corners of the chunks that the last edit may have changed.
    edited: Vec<[ChunkCoord; 2]>,
    /// Whether the loader has had no update since then.
    is_rebased: bool,
    pub events: Vec<ChunkEvent>,
}

struct Nodes {
    body: Gd<StaticBody3D>,
    /// Its child, with shapes for the plants and buildings that are scenes.
    stand_ins: Option<Gd<StaticBody3D>>,
    /// It stays through edits, since its scenes may have state.
    places: Option<Gd<Node3D>>,
}

fn holds(areas: &[[ChunkCoord; 2]], at: ChunkCoord) -> bool {
    areas
        .iter()
        .any(|[from, to]| (from.x..=to.x).contains(&at.x) && (from.z..=to.z).contains(&at.z))
}

impl Chunks {
    pub fn new(world: &World, layer: u32) -> Result<Self, Error> {
        let (built, nodes, to_build, collision, edited, events) = Default::default();
        Ok(Self {
            loader: Loader::new(world, 1)?,
            built,
            nodes,
            to_build,
            collision,
            layer,
            edited,
            is_rebased: false,
            events,
        })
    }

    /// Makes the chunks near some areas again, from a world with other edits. Those that come out the same keep their nodes.
    pub fn follow_edits(&mut self, world: World, areas: &[[Block; 2]]) {
        let size = world.chunk_size();
        // A building reaches beyond its own chunk.
        let margin = world.generator().reach + size;
        let corners = |area: &[Block; 2]| grown(*area, margin).map(|it| it.chunk(size));
        self.edited = areas.iter().map(corners).collect();
        self.loader.rebase(world, |coord| holds(&self.edited, coord));
        self.to_build.retain(|it| !holds(&self.edited, it.coord()));
        self.is_rebased = true;
    }

    /// Whether the chunks around the last edit are still to come.
    pub fn is_behind_edits(&self) -> bool {
        let waiting = self.to_build.iter().map(|it| it.coord());
        self.is_rebased
            || self.loader.pending().into_iter().chain(waiting).any(|it| holds(&self.edited, it))
    }

    pub fn set_layer(&mut self, layer: u32) {
        self.layer = layer;
        self.nodes.values_mut().for_each(|it| it.body.set_collision_layer(layer));
    }

    /// A scene brings its own collision, but only where it is instanced. Elsewhere the built-in shapes stand in.
    pub fn follow_scenes(&mut self, is_instanced: impl Fn(ChunkCoord) -> bool) {
        for (coord, nodes) in &mut self.nodes {
            let Some(body) = &mut nodes.stand_ins else { continue };
            let layer = if is_instanced(*coord) { 0 } else { self.layer };
            if body.get_collision_layer() != layer {
                body.set_collision_layer(layer);
            }
        }
    }

    pub fn pending(&self) -> usize {
        self.loader.pending().len() + self.to_build.len() + usize::from(self.is_rebased)
    }

    /// Does one small piece of work, and says whether there may be more.
    pub fn step(
        &mut self,
        world: &World,
        foci: &[Position],
        space: &mut Space,
        looks: &mut Looks,
    ) -> Result<bool, Error> {
        if let Some(chunk) = self.to_build.pop_front() {
            if self.built.get(chunk.coord()) != Some(&chunk) {
                self.build(world, chunk, space, looks);
            }
            return Ok(true);
        }
        self.to_build = self.loader.update_around(foci)?.loaded.into();
        self.is_rebased = false;
        let (rules, size) = (world.catalog().streaming, world.chunk_size());
        let is_near = |coord: ChunkCoord| {
            foci.iter().any(|at| {
                coord.steps_to(at.block.chunk(size)) <= (rules.radius + rules.unload_margin).into()
            })
        };
        let left = self.built.iter().map(|it| it.coord()).find(|coord| !is_near(*coord));
        left.inspect(|coord| self.unload(*coord));
        Ok(left.is_some() || !self.to_build.is_empty())
    }

    fn unload(&mut self, coord: ChunkCoord) {
        if let Some(Nodes { body, places, .. }) = self.nodes.remove(&coord) {
            [body.upcast()].into_iter().chain(places).for_each(remove);
            self.built.remove(coord);
            self.events.push(ChunkEvent::Unloaded(coord));
        }
    }

    fn build(&mut self, world: &World, chunk: Arc<Chunk>, space: &mut Space, looks: &mut Looks) {
        let (mut solid, stand_ins) = self.collision.bodies(world, &chunk, looks);
        solid.set_collision_layer(self.layer);
        let mut body = solid.clone().upcast::<Node3D>();
        stand_ins.iter().for_each(|it| body.add_child(it));
        let small = chunk.plants().iter().filter(|it| it.size[1] < TALL).map(|it| {
            let species = &world.species()[usize::from(it.species)];
            (
                &*species.data,
                Placed::of_species(species, [it.x, it.y, it.z].into(), it.size.into(), it.yaw),
            )
        });
        looks.add(&mut body, small, Distance::Near);
        for mut plants in body
            .get_children()
            .iter_shared()
            .filter_map(|it| it.try_cast::<MultiMeshInstance3D>().ok())
        {
            plants.set_visibility_range_end(SMALL_PLANT_REACH + chunk.size() as f32 / 2.0);
            plants.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        }
        space.place(&mut body, chunk.origin());
        let places = match self.nodes.remove(&chunk.coord()) {
            Some(old) => {
                remove(old.body.upcast());
                if let Some((places, before)) =
                    old.places.as_ref().zip(self.built.get(chunk.coord()))
                {
                    follow_ground(places, before, &chunk);
                }
                old.places
            }
            None => {
                self.events.push(ChunkEvent::Loaded(chunk.coord()));
                places(&chunk, space, looks)
            }
        };
        self.nodes.insert(chunk.coord(), Nodes { body: solid, stand_ins, places });
        self.built.insert(chunk);
    }

    /// Puts every node where it belongs after the origin has moved, in the physics server too.
    pub fn follow_origin(&mut self, space: &Space) {
        self.to_build.retain(|it| space.is_near(it.origin()));
        for chunk in self.built.clone().iter() {
            if !space.is_near(chunk.origin()) {
                self.unload(chunk.coord());
            }
            let Some(nodes) = self.nodes.get_mut(&chunk.coord()) else { continue };
            for mut node in [nodes.body.clone().upcast()].into_iter().chain(nodes.places.clone()) {
                node.set_position(space.local(Position::corner(chunk.origin()), 0.0));
                node.force_update_transform();
            }
            nodes.stand_ins.iter_mut().for_each(|it| it.force_update_transform());
        }
    }
}

/// Raises or lowers the scenes of a chunk's places by as much as an edit has moved the ground under them.
fn follow_ground(places: &Gd<Node3D>, before: &Chunk, now: &Chunk) {
    for mut scene in
        places.get_children().iter_shared().filter_map(|it| it.try_cast::<Node3D>().ok())
    {
        let place = scene.get_position();
        let at = Position::corner(now.origin()).moved(place.x.into(), place.z.into());
        if let Some((before, now)) = before.ground_at(at).zip(now.ground_at(at)) {
            scene.set_position(place + Vector3::UP * (now.height - before.height) as f32);
        }
    }
}

/// A node with the scenes of a chunk's places, if any has one. Each knows its place as the metadata `place`.
fn places(chunk: &Chunk, space: &mut Space, looks: &mut Looks) -> Option<Gd<Node3D>> {
    let mut parent = None;
    for place in chunk.places() {
        let (Some(mut node), at) = (looks.instantiate(&place.data), Position::centre(place.at))
        else {
            continue;
        };
        let [x, z] = at.offset_from(Position::corner(chunk.origin()));
        node.set_position(convert::vector([x, chunk.ground_at(at).map_or(0.0, |it| it.height), z]));
        node.set_meta("place", &convert::place(place).to_variant());
        looks.attach(parent.get_or_insert_with(Node3D::new_alloc), node);
    }
    parent.iter_mut().for_each(|parent| space.place(parent, chunk.origin()));
    parent
}
