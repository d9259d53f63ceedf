//! The mesh or the scene of each species, building and place, and the nodes that draw many of them.

use super::space::HAS_SCENES;
use crate::gdextension::convert::{color, reported};
use crate::models::{self, index_of, mesh::Mesh as Model, placing::Placed};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    ArrayMesh, Material, Mesh, MeshInstance3D, MultiMesh, MultiMeshInstance3D, Shader,
    ShaderMaterial,
};
use godot::prelude::*;
use std::collections::{BTreeMap, HashMap};

/// How far from the eye some things are drawn.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Distance {
    /// Scenes are instanced.
    Near,
    /// A scene's first mesh stands for it.
    Middle,
    /// Trees are a few triangles, and nothing casts a shadow.
    Far,
}

/// What a `data` that is a path leads to.
#[derive(Clone, Default)]
struct Custom {
    scene: Option<Gd<PackedScene>>,
    /// With its place in that scene.
    mesh: Option<(Gd<Mesh>, Transform3D)>,
}

pub struct Looks {
    models: Vec<Model>,
    material: Gd<ShaderMaterial>,
    /// By model, and whether it is the far one.
    meshes: HashMap<(u8, bool), Gd<Mesh>>,
    customs: HashMap<String, Custom>,
    /// Parents, with users' scenes that join them once their scripts can call the terrain.
    pub to_attach: Vec<[Gd<Node3D>; 2]>,
}

/// A material with one of the add-on's shaders.
pub fn material(name: &str) -> Gd<ShaderMaterial> {
    let mut material = ShaderMaterial::new_gd();
    let shader =
        reported(try_load::<Shader>(&format!("res://addons/vastmap/shaders/{name}.gdshader")));
    material.set_shader(shader.as_ref());
    material
}

/// A mesh of triangles from lists by their sort.
pub fn mesh_of(lists: &[(ArrayType, Variant)], material: Option<&Gd<Material>>) -> Gd<ArrayMesh> {
    let (mut arrays, mut mesh) = (VarArray::new(), ArrayMesh::new_gd());
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    lists.iter().for_each(|(sort, list)| arrays.set(sort.ord() as usize, list));
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh.surface_set_material(0, material);
    mesh
}

pub fn packed<T: godot::meta::PackedElement>(items: impl Iterator<Item = T>) -> Variant {
    PackedArray::from(&Vec::from_iter(items)[..]).to_variant()
}

/// Where a model goes. It is stretched to its size.
pub fn transform_of(placed: &Placed) -> Transform3D {
    let [x, y, z, w] = placed.rotation().as_quat().to_array();
    let [size, foot] =
        [placed.size, placed.foot].map(|it| Vector3::from_array(it.as_vec3().into()));
    Transform3D::new(
        Basis::from_quaternion(Quaternion::new(x, y, z, w)) * Basis::from_scale(size),
        foot,
    )
}

impl Custom {
    fn load(path: &str) -> Self {
        let Some(resource) = reported(try_load::<Resource>(path)) else { return Self::default() };
        let scene = match resource.try_cast::<Mesh>() {
            Ok(mesh) => return Self { scene: None, mesh: Some((mesh, Transform3D::IDENTITY)) },
            Err(other) => other.try_cast::<PackedScene>().ok(),
        };
        let root = scene.as_ref().and_then(|scene| scene.instantiate());
        let is_spatial = root.as_ref().is_some_and(|it| it.is_class("Node3D"));
        let mesh = root.as_ref().and_then(|it| first_mesh(it, Transform3D::IDENTITY));
        root.into_iter().for_each(Gd::free);
        if !is_spatial {
            godot_error!("vastmap: {path} is neither a mesh nor a scene whose root is a Node3D");
            return Self::default();
        }
        Self { scene, mesh }
    }

    /// It keeps its proportions, and is as tall as what it stands for.
    fn fitted(&self, placed: &Placed) -> Transform3D {
        let own_height = self.mesh.as_ref().map(|(mesh, place)| (*place * mesh.get_aabb()).end().y);
        let scale =
            own_height.filter(|it| *it > 0.0).map_or(1.0, |it| placed.size.y / f64::from(it));
        transform_of(&Placed { size: glam::DVec3::splat(scale), ..*placed })
    }
}

/// With its own materials, since a `MultiMesh` has no room for those of a node.
fn first_mesh(node: &Gd<Node>, place: Transform3D) -> Option<(Gd<Mesh>, Transform3D)> {
    let own = node.clone().try_cast::<MeshInstance3D>().ok().and_then(|instance| {
        let mut mesh = instance.get_mesh()?.duplicate_resource();
        for surface in 0..mesh.get_surface_count() {
            mesh.surface_set_material(surface, instance.get_active_material(surface).as_ref());
        }
        Some((mesh, place))
    });
    own.or_else(|| {
        node.get_children().iter_shared().find_map(|child| {
            let step = child
                .clone()
                .try_cast::<Node3D>()
                .map_or(Transform3D::IDENTITY, |it| it.get_transform());
            first_mesh(&child, place * step)
        })
    })
}

impl Looks {
    pub fn new() -> Self {
        Self {
            models: models::all(),
            material: material("model"),
            meshes: HashMap::new(),
            customs: HashMap::new(),
            to_attach: Vec::new(),
        }
    }

    fn custom(&mut self, data: &str) -> Option<&Custom> {
        if (data.starts_with("res://") || data.starts_with("uid://"))
            && !self.customs.contains_key(data)
        {
            self.customs.insert(data.into(), Custom::load(data));
        }
        self.customs.get(data).filter(|it| it.scene.is_some() || it.mesh.is_some())
    }

    /// Whether a `data` leads to a scene, which then brings its own collision.
    pub fn is_scene(&mut self, data: &str) -> bool {
        self.custom(data).is_some_and(|it| it.scene.is_some())
    }

    /// One node of what a `data` leads to, at its own size.
    pub fn instantiate(&mut self, data: &str) -> Option<Gd<Node3D>> {
        let custom = self.custom(data)?;
        custom.scene.as_ref().map_or_else(
            || {
                let mut node = MeshInstance3D::new_alloc();
                node.set_mesh(custom.mesh.as_ref().map(|it| &it.0));
                Some(node.upcast())
            },
            |scene| scene.try_instantiate_as(),
        )
    }

    /// Where the node of a `data` goes, to stand for a thing.
    pub fn fitted(&mut self, data: &str, placed: &Placed) -> Transform3D {
        self.custom(data).map_or_else(|| transform_of(placed), |it| it.fitted(placed))
    }

    fn built_in(&mut self, model: u8, is_far: bool) -> Gd<Mesh> {
        let make = || {
            let far = is_far.then(|| models::far_tree(model)).flatten();
            // Godot's triangles run clockwise.
            let vertices =
                || far.as_ref().unwrap_or(&self.models[usize::from(model)]).vertices.iter().rev();
            let lists = [
                (ArrayType::VERTEX, packed(vertices().map(|it| Vector3::from_array(it.position)))),
                (ArrayType::NORMAL, packed(vertices().map(|it| Vector3::from_array(it.normal)))),
                (
                    ArrayType::COLOR,
                    packed(vertices().map(|it| {
                        Color::from_rgba8(it.color[0], it.color[1], it.color[2], it.color[3])
                    })),
                ),
                (ArrayType::TEX_UV, packed(vertices().map(|it| Vector2::new(it.part, 0.0)))),
            ];
            mesh_of(&lists, Some(&self.material.clone().upcast())).upcast()
        };
        self.meshes.entry((model, is_far)).or_insert_with(make).clone()
    }

    /// The meshes that draw some things, each with its instances. Each thing comes with its `data`.
    pub fn batches<'a>(
        &mut self,
        things: impl Iterator<Item = (&'a str, Placed)>,
        distance: Distance,
    ) -> Vec<Batch> {
        let mut groups: BTreeMap<(&str, u8), Vec<Placed>> = BTreeMap::new();
        for (data, placed) in things {
            let data =
                if self.custom(data).is_some_and(|it| it.mesh.is_some()) { data } else { "" };
            // All round crowns look alike from far away.
            let is_round = distance == Distance::Far
                && ["willow", "mangrove"].map(index_of).contains(&placed.model);
            groups
                .entry((data, if is_round { index_of("broadleaf") } else { placed.model }))
                .or_default()
                .push(placed);
        }
        let batch = |((data, model), all): ((&str, u8), Vec<Placed>)| match self.custom(data) {
            Some(custom @ Custom { mesh: Some((mesh, place)), .. }) => {
                Batch::new(mesh.clone(), &all, |it| custom.fitted(it) * *place)
            }
            _ => Batch::new(self.built_in(model, distance == Distance::Far), &all, transform_of),
        };
        groups.into_iter().map(batch).collect()
    }

    /// Adds a user's scene to a node at the end of the terrain's frame.
    pub fn attach(&mut self, parent: &Gd<Node3D>, scene: Gd<Node3D>) {
        let mut pair = [parent.clone(), scene];
        pair.iter_mut().for_each(|it| it.set_meta(HAS_SCENES, &true.to_variant()));
        self.to_attach.push(pair);
    }

    /// Draws some things as children of a node.
    pub fn add<'a>(
        &mut self,
        parent: &mut Gd<Node3D>,
        things: impl Iterator<Item = (&'a str, Placed)>,
        distance: Distance,
    ) {
        let (scenes, meshes): (Vec<_>, Vec<_>) =
            things.partition(|it| distance == Distance::Near && self.is_scene(it.0));
        for (data, placed) in scenes {
            let Some(mut node) = self.instantiate(data) else { continue };
            node.set_transform(self.fitted(data, &placed));
            self.attach(parent, node);
        }
        for batch in self.batches(meshes.into_iter(), distance) {
            let mut node = MultiMeshInstance3D::new_alloc();
            batch.show_in(&mut node);
            if distance == Distance::Far {
                node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            }
            parent.add_child(&node);
        }
    }
}

/// The instances of one mesh.
pub struct Batch {
    pub mesh: Gd<Mesh>,
    /// For each: the rows of its transform, white, and its tint with a number from 0 to 1 of its own.
    buffer: Vec<[[f32; 4]; 5]>,
}

impl Batch {
    fn new(mesh: Gd<Mesh>, all: &[Placed], transform: impl Fn(&Placed) -> Transform3D) -> Self {
        let instance = |placed: &Placed| {
            let (Transform3D { basis, origin }, tint) = (transform(placed), color(placed.tint));
            let row = |index: usize| {
                [
                    basis.rows[index].x,
                    basis.rows[index].y,
                    basis.rows[index].z,
                    origin.to_array()[index],
                ]
            };
            [
                row(0),
                row(1),
                row(2),
                [1.0; 4],
                [tint.r, tint.g, tint.b, (placed.size.x * 977.0).fract() as f32],
            ]
        };
        Self { mesh, buffer: all.iter().map(instance).collect() }
    }

    pub fn show_in(&self, node: &mut Gd<MultiMeshInstance3D>) {
        let mut multi = node.get_multimesh().unwrap_or_else(|| {
            let mut multi = MultiMesh::new_gd();
            multi.set_transform_format(TransformFormat::TRANSFORM_3D);
            // The Compatibility renderer has custom data only together with colours.
            multi.set_use_colors(true);
            multi.set_use_custom_data(true);
            multi.set_mesh(&self.mesh);
            node.set_multimesh(&multi);
            multi
        });
        if multi.get_instance_count() as usize != self.buffer.len() {
            multi.set_instance_count(self.buffer.len() as i32);
        }
        multi.set_buffer(&self.buffer.as_flattened().as_flattened().into());
    }
}
