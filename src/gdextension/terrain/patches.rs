//! The nodes that draw a streamer's patches. Each set of changes is built over several frames, and shown in one.

use super::looks::{Distance, Looks, material, mesh_of, packed};
use super::space::{Space, remove};
use super::{chunks::TALL, setup::Setup};
use crate::edit::Edits;
use crate::error::Error;
use crate::math::{coords::Block, position::Position};
use crate::models::placing::Placed;
use crate::stream::terrain::{TerrainSettings, TerrainStreamer};
use crate::world::World;
use crate::world::patch::{PATCH_QUADS, Patch, PatchCoord};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::ArrayType;
use godot::classes::{Material, MeshInstance3D};
use godot::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

pub struct Patches {
    pub streamer: TerrainStreamer,
    /// The ground's and the water's.
    materials: [Gd<Material>; 2],
    triangles: Variant,
    shown: HashMap<PatchCoord, Gd<Node3D>>,
    to_remove: Vec<PatchCoord>,
    to_build: Vec<Arc<Patch>>,
    /// They are in the scene, and hidden.
    built: Vec<(PatchCoord, Gd<Node3D>)>,
    /// Hidden too. Freeing them all after a journey would take too long for one frame.
    spent: Vec<Gd<Node3D>>,
}

/// Godot's triangles run clockwise.
fn indices(triangles: &[[u16; 3]]) -> Variant {
    packed(triangles.iter().flat_map(|&[a, b, c]| [a, c, b].map(i32::from)))
}

fn vectors(all: &[[f32; 3]]) -> Variant {
    packed(all.iter().copied().map(Vector3::from_array))
}

impl Patches {
    pub fn new(world: &World, edits: &Edits, setup: &Setup) -> Result<Self, Error> {
        let [view_distance, detail_distance, plant_distance] = setup.distances;
        let settings = TerrainSettings {
            view_distance,
            detail_distance,
            plant_distance,
            min_plant_height: TALL,
            patches_per_update: 4,
            ..TerrainSettings::default()
        };
        let mut streamer = TerrainStreamer::new(world, settings)?;
        streamer.set_edits(edits);
        let [ground, water] = setup.materials.clone();
        let materials = [(ground, "ground"), (water, "water")]
            .map(|(own, name)| own.unwrap_or_else(|| material(name).upcast()));
        let (shown, to_remove, to_build, built, spent) = Default::default();
        let triangles = indices(Patch::triangles());
        let mut patches =
            Self { streamer, materials, triangles, shown, to_remove, to_build, built, spent };
        patches.set_uniform(&"detail_distance".into(), &detail_distance.to_variant());
        Ok(patches)
    }

    pub fn remove(self) {
        let built = self.built.into_iter().map(|it| it.1);
        self.shown.into_values().chain(built).chain(self.spent).for_each(remove);
    }

    /// Whether the finest patch is shown at a block, which is where users' scenes are instanced.
    pub fn is_finest_at(&self, block: Block) -> bool {
        self.shown.contains_key(&PatchCoord::holding(0, block))
    }

    pub fn pending(&self) -> usize {
        self.streamer.pending() + self.to_build.len()
    }

    /// Does one small piece of work, and says whether there may be more.
    pub fn step(
        &mut self,
        world: &World,
        foci: &[Position],
        space: &mut Space,
        looks: &mut Looks,
    ) -> Result<bool, Error> {
        if let Some(node) = self.spent.pop() {
            remove(node);
        }
        if let Some(patch) = self.to_build.pop() {
            let mut node = self.build(world, &patch, looks);
            space.place(&mut node, patch.origin());
            self.built.push((patch.coord(), node));
        } else {
            let changes = self.streamer.update_around(foci)?;
            (self.to_remove, self.to_build) = (changes.removed, changes.added);
        }
        if !self.to_build.is_empty() {
            return Ok(true);
        }
        for mut node in self.to_remove.drain(..).filter_map(|coord| self.shown.remove(&coord)) {
            node.hide();
            self.spent.push(node);
        }
        let has_shown = !self.built.is_empty();
        self.built.iter_mut().for_each(|it| it.1.show());
        self.shown.extend(self.built.drain(..));
        Ok(has_shown || !self.spent.is_empty())
    }

    /// Puts every node where it belongs after the origin has moved.
    pub fn follow_origin(&mut self, space: &Space) {
        for (coord, node) in
            self.shown.iter_mut().chain(self.built.iter_mut().map(|it| (&it.0, &mut it.1)))
        {
            node.set_position(space.local(coord.square().corner(), 0.0));
        }
    }

    /// Tells the shaders where the morph counts from, and how the world lies in the scene.
    pub fn set_uniform(&mut self, name: &StringName, value: &Variant) {
        for mut material in self
            .materials
            .iter()
            .filter_map(|it| it.clone().try_cast::<godot::classes::ShaderMaterial>().ok())
        {
            material.set_shader_parameter(name, value);
        }
    }

    fn build(&self, world: &World, patch: &Patch, looks: &mut Looks) -> Gd<Node3D> {
        let (level, quad) = (patch.coord().level, patch.size() as f32 / PATCH_QUADS as f32);
        let morphs =
            |heights: &[f32]| packed(heights.iter().map(|height| Vector2::new(*height, quad)));
        let colors = patch.colors().iter().zip(patch.roads());
        let ground = [
            (ArrayType::VERTEX, vectors(patch.positions())),
            (ArrayType::NORMAL, vectors(patch.normals())),
            (
                ArrayType::COLOR,
                packed(colors.map(|([red, green, blue, _], road)| {
                    Color::from_rgba8(*red, *green, *blue, *road)
                })),
            ),
            (ArrayType::TEX_UV, morphs(patch.morph_heights())),
            (ArrayType::INDEX, self.triangles.clone()),
        ];
        let mut instance = MeshInstance3D::new_alloc();
        instance.set_mesh(&mesh_of(&ground, Some(&self.materials[0])));
        instance.hide();
        let mut node = instance.upcast::<Node3D>();
        if let Some(water) = patch.water() {
            let depth = |index: usize| {
                let own = water.positions()[index][1] - patch.positions()[index][1];
                Vector2::new(own, water.morph_heights()[index] - patch.morph_heights()[index])
            };
            let lists = [
                (ArrayType::VERTEX, vectors(water.positions())),
                (ArrayType::NORMAL, packed(water.positions().iter().map(|_| Vector3::UP))),
                (ArrayType::TEX_UV, morphs(water.morph_heights())),
                (ArrayType::TEX_UV2, packed((0..water.positions().len()).map(depth))),
                (ArrayType::INDEX, indices(water.triangles())),
            ];
            let mut instance = MeshInstance3D::new_alloc();
            instance.set_mesh(&mesh_of(&lists, Some(&self.materials[1])));
            instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            node.add_child(&instance);
        }
        let plants = patch.plants().iter().map(|it| {
            let species = &world.species()[usize::from(it.species)];
            (&*species.data, Placed::plant(it, species))
        });
        let buildings = patch.buildings().iter();
        let buildings = buildings.map(|it| {
            (world.data_of(it.style), Placed::building(it, |at| patch.ground(at).height))
        });
        let spans = patch.bridges().iter().flat_map(Placed::spans).map(|span| ("", span));
        let distance = [Distance::Near, Distance::Middle]
            .get(usize::from(level))
            .copied()
            .unwrap_or(Distance::Far);
        looks.add(&mut node, plants.chain(buildings).chain(spans), distance);
        node
    }
}
