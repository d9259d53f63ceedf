//! An area as a glTF scene: its ground, its water, and what stands on them.

use super::error::ExportError;
use super::glb::{Glb, Material, Mesh, Node};
use super::{file::Output, reader::WorldReader};
use crate::chunk::ground::{CORNERS, TRIANGLES};
use crate::layer::color::rgb;
use crate::math::coords::Region;
use crate::models::{self, placing::Placed, placing::color_of};
use crate::world::World;
use crate::world::patch::{MAX_PLANT_LEVEL, PATCH_QUADS, Patch, PatchCoord};
use glam::DVec3;
use rayon::prelude::*;
use std::collections::{BTreeMap, HashMap};

/// Quads on a side of one file, which is put together in memory.
pub const MAX_SIDE: u32 = 2048;
/// The least height of plants at each level that has any. A coarser mesh would have millions.
const PLANT_HEIGHTS: [f64; 3] = [0.0, 1.0, 2.0];
/// No plant is this tall.
const NO_PLANTS: f64 = 1000.0;

/// `region` is this file's quads, and positions count from the corner of `area`.
pub fn write(
    file: &mut Output,
    reader: &mut WorldReader,
    [region, area]: [Region; 2],
    has_things: bool,
) -> Result<(), ExportError> {
    let level = region.level;
    let plant_height = PLANT_HEIGHTS.get(usize::from(level)).copied().unwrap_or(NO_PLANTS);
    let plant_height = (has_things && level <= MAX_PLANT_LEVEL).then_some(plant_height);
    let mut scene = Scene::new(reader.world, region);
    let squares: Vec<Region> = region.snapped(PATCH_QUADS).pieces(PATCH_QUADS).collect();
    for batch in squares.chunks(32 * rayon::current_num_threads()) {
        let quads = i64::from(PATCH_QUADS);
        let coords: Vec<PatchCoord> =
            batch.iter().map(|it| PatchCoord::new(level, it.x / quads, it.z / quads)).collect();
        let patches: Vec<Patch> = reader.query(move |world| {
            Ok(coords
                .into_par_iter()
                .map(|coord| world.patch_unchecked(coord, plant_height))
                .collect())
        })?;
        for (patch, square) in patches.iter().zip(batch) {
            scene.add(patch, *square);
            reader.advance(square.intersection(&region).map_or(0, |it| it.samples()))?;
        }
    }
    let [x, z] = [region.x - area.x, region.z - area.z].map(|it| (it << level) as f32);
    scene.write(file, Some([x, 0.0, z]).filter(|it| *it != [0.0; 3]))
}

struct Scene<'a> {
    world: &'a World,
    region: Region,
    ground: Mesh,
    water: Mesh,
    /// The water's vertex at each of the ground's that has one.
    water_vertices: HashMap<u32, u32>,
    /// By the names of their two parents.
    things: BTreeMap<&'static str, BTreeMap<&'a str, Vec<Placed>>>,
}

impl<'a> Scene<'a> {
    fn new(world: &'a World, region: Region) -> Self {
        let (across, count) =
            (region.width + 1, (region.width as usize + 1) * (region.height as usize + 1));
        let quads = (0..region.height)
            .flat_map(|row| (0..region.width).map(move |column| row * across + column));
        let triangles = quads.flat_map(|first| {
            TRIANGLES.map(|corners| {
                corners.map(|it| first + CORNERS[it][1] as u32 * across + CORNERS[it][0] as u32)
            })
        });
        let [positions, normals, colors] = [(); 3].map(|()| vec![[0.0; 3]; count]);
        let ground = Mesh {
            positions,
            normals,
            colors,
            triangles: triangles.collect(),
            material: Material::Matte,
        };
        let water = Mesh { material: Material::Water, ..Mesh::default() };
        Self {
            world,
            region,
            ground,
            water,
            water_vertices: HashMap::new(),
            things: BTreeMap::new(),
        }
    }

    /// `square` is the patch's quads.
    fn add(&mut self, patch: &Patch, square: Region) {
        let (region, side) = (self.region, i64::from(PATCH_QUADS) + 1);
        let place = |index: usize| {
            let (column, row) = (
                square.x - region.x + index as i64 % side,
                square.z - region.z + index as i64 / side,
            );
            let is_inside = (0..=region.width.into()).contains(&column)
                && (0..=region.height.into()).contains(&row);
            let [x, z] = [column, row].map(|it| (it << region.level) as f32);
            is_inside.then(|| ((row * (i64::from(region.width) + 1) + column) as u32, x, z))
        };
        for (index, (vertex, x, z)) in
            (0..(side * side) as usize).filter_map(|it| Some((it, place(it)?)))
        {
            let ([red, green, blue, _], vertex) = (patch.colors()[index], vertex as usize);
            self.ground.positions[vertex] = [x, patch.positions()[index][1], z];
            (self.ground.normals[vertex], self.ground.colors[vertex]) =
                (patch.normals()[index], rgb([red, green, blue]));
        }
        for (water, corners) in patch
            .water()
            .into_iter()
            .flat_map(|it| it.triangles().iter().map(move |corners| (it, corners)))
        {
            let (corners, height) =
                (corners.map(usize::from), |index: usize| water.positions()[index][1]);
            if corners.iter().any(|it| height(*it) > patch.positions()[*it][1])
                && let [Some(a), Some(b), Some(c)] = corners.map(|it| Some((it, place(it)?)))
            {
                let triangle = [a, b, c].map(|(index, (vertex, x, z))| {
                    self.water_vertex(vertex, [x, height(index), z])
                });
                self.water.triangles.push(triangle);
            }
        }
        let [left, top] =
            [square.x - region.x, square.z - region.z].map(|it| (it << region.level) as f64);
        self.add_things(patch, DVec3::new(left, 0.0, top));
    }

    fn water_vertex(&mut self, over: u32, position: [f32; 3]) -> u32 {
        *self.water_vertices.entry(over).or_insert_with(|| {
            self.water.positions.push(position);
            self.water.normals.push([0.0, 1.0, 0.0]);
            self.water.positions.len() as u32 - 1
        })
    }

    fn add_things(&mut self, patch: &Patch, corner: DVec3) {
        let plants = patch.plants().iter().map(|it| {
            let species = &self.world.species()[usize::from(it.species)];
            ("plants", &*species.name, Placed::plant(it, species))
        });
        let buildings = patch.buildings().iter();
        let buildings = buildings
            .map(|it| ("buildings", it.style, Placed::building(it, |at| patch.ground(at).height)));
        let spans = patch
            .bridges()
            .iter()
            .flat_map(|it| Placed::spans(it).map(|span| ("bridges", it.kind, span)));
        let [width, depth] = [self.region.width, self.region.height]
            .map(|it| (u64::from(it) << self.region.level) as f64);
        for (sort, name, placed) in plants.chain(buildings).chain(spans) {
            let foot = placed.foot + corner;
            if (0.0..width).contains(&foot.x) && (0.0..depth).contains(&foot.z) {
                self.things
                    .entry(sort)
                    .or_default()
                    .entry(name)
                    .or_default()
                    .push(Placed { foot, ..placed });
            }
        }
    }

    fn write(self, file: &mut Output, translation: Option<[f32; 3]>) -> Result<(), ExportError> {
        let (mut glb, mut roots) = (Glb::default(), Vec::new());
        for (name, mesh) in [("ground", self.ground), ("water", self.water)] {
            if !mesh.triangles.is_empty() {
                let mesh = Some(glb.add_mesh(name, &mesh));
                roots.push(glb.add_node(Node {
                    name: name.into(),
                    mesh,
                    translation,
                    ..Node::default()
                }));
            }
        }
        let models = models::all();
        for (sort, by_name) in self.things {
            let mut group = |(name, all): (&str, Vec<Placed>)| {
                let mut meshes = HashMap::new();
                let mut instance = |(index, placed): (usize, &Placed)| {
                    let make = || {
                        glb.add_mesh(name, &model(&models[usize::from(placed.model)], placed.tint))
                    };
                    let mesh = Some(*meshes.entry(placed.tint).or_insert_with(make));
                    let [translation, scale] =
                        [placed.foot, placed.size].map(|it| Some(it.as_vec3().into()));
                    let rotation = Some(placed.rotation().as_quat().into());
                    glb.add_node(Node {
                        name: format!("{name}_{index}"),
                        mesh,
                        translation,
                        rotation,
                        scale,
                        children: Vec::new(),
                    })
                };
                let children = all.iter().enumerate().map(&mut instance).collect();
                glb.add_node(Node { name: format!("{sort}_{name}"), children, ..Node::default() })
            };
            let children = by_name.into_iter().map(&mut group).collect();
            roots.push(glb.add_node(Node {
                name: sort.into(),
                children,
                translation,
                ..Node::default()
            }));
        }
        glb.write(file, &roots)
    }
}

fn model(model: &models::mesh::Mesh, tint: [u8; 3]) -> Mesh {
    let vertices = || model.vertices.iter();
    Mesh {
        positions: vertices().map(|it| it.position).collect(),
        normals: vertices().map(|it| it.normal).collect(),
        colors: vertices().map(|it| color_of(it, tint)).collect(),
        triangles: (0..model.vertices.len() as u32 / 3)
            .map(|it| [0, 1, 2].map(|corner| 3 * it + corner))
            .collect(),
        material: Material::Matte,
    }
}
