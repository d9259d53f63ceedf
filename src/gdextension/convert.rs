//! Turns the library's values into Godot's, and its errors into Godot's messages.

use crate::chunk::ground::Ground;
use crate::chunk::{Chunk, Plant, features::Place, ray::RayHit, surface::Building};
use crate::error::Error;
use crate::kind::marker::Marker;
use crate::math::{coords::Block, position::Position};
use crate::world::{World, check_block, features::Feature, roads::Road};
use godot::prelude::*;
use std::fmt::Display;

/// Shows a failure among the debugger's errors.
pub fn reported<T>(outcome: Result<T, impl Display>) -> Option<T> {
    outcome.inspect_err(|error| godot_error!("vastmap: {error}")).ok()
}

/// The point some metres from a block's corner.
pub fn position(block: Block, east: f64, south: f64) -> Result<Position, Error> {
    check_block(block)?;
    let at = Position::corner(block).shifted(east, south);
    if !east.is_finite() || !south.is_finite() {
        return Err(Error::OutOfRange(format!("a position must be finite, unlike {east},{south}")));
    }
    at.check().map(|()| at)
}

/// A whole number of a narrower type.
pub fn narrowed<T: TryFrom<i64>>(number: i64, name: &str) -> Result<T, Error> {
    T::try_from(number).map_err(|_| Error::OutOfRange(format!("`{name}` cannot be {number}")))
}

pub fn vector(parts: [f64; 3]) -> Vector3 {
    Vector3::from_array(parts.map(|it| it as f32))
}

pub fn color([red, green, blue]: [u8; 3]) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

pub fn block(Block { x, z }: Block) -> VarDictionary {
    vdict! { "x" => x, "z" => z }
}

fn biome_name(world: &World, id: u8) -> &str {
    world.biome(id).map_or("", |it| &it.name)
}

pub fn ground(world: &World, Ground { height, normal, water, biome }: Ground) -> VarDictionary {
    vdict! { "height" => height, "normal" => vector(normal), "water" => water, "biome" => biome_name(world, biome) }
}

/// `position` is the hit in the caller's own coordinates.
pub fn hit(world: &World, hit: RayHit, position: Vector3) -> VarDictionary {
    vdict! {
        "position" => position,
        "normal" => vector(hit.normal),
        "distance" => hit.distance,
        "biome" => biome_name(world, hit.biome),
        "is_water" => hit.is_water,
    }
}

/// Yaw in the library turns the other way.
fn thing(id: u32, position: Vector3, size: [f64; 3], yaw: f64) -> VarDictionary {
    vdict! { "id" => id, "position" => position, "size" => vector(size), "rotation" => -yaw }
}

pub fn plant(world: &World, plant: &Plant, position: Vector3) -> VarDictionary {
    let mut all = thing(plant.id, position, plant.size, plant.yaw);
    all.set("species", &*world.species()[usize::from(plant.species)].name);
    all
}

fn building(building: &Building) -> VarDictionary {
    let Building { id, x, y, z, size, yaw, style, .. } = *building;
    let mut all = thing(id, vector([x, y, z]), size, yaw);
    all.set("style", style);
    all
}

pub fn place(Place { kind, name, at, radius, data, .. }: &Place) -> VarDictionary {
    let name = name.as_deref().unwrap_or_default();
    let id = Marker { name: kind, at: *at, radius: *radius }.id();
    vdict! { "id" => id.as_str(), "kind" => *kind, "name" => name, "x" => at.x, "z" => at.z, "radius" => *radius, "data" => &**data }
}

pub fn feature(world: &World, Feature { kind, name, at, radius, .. }: Feature) -> VarDictionary {
    place(&Place { kind, name, at, radius, richness: 0, data: world.data_of(kind).into() })
}

fn line(points: &[[f64; 3]]) -> PackedVector3Array {
    points.iter().map(|[x, z, height]| vector([*x, *height, *z])).collect()
}

pub fn road(road: &Road) -> VarDictionary {
    vdict! {
        "id" => road.id().as_str(),
        "kind" => road.kind,
        "name" => road.name.as_deref().unwrap_or_default(),
        "width" => road.width,
        "x" => road.from.at.x,
        "z" => road.from.at.z,
        "points" => &line(road.points()),
    }
}

pub fn list(items: impl IntoIterator<Item = VarDictionary>) -> Array<VarDictionary> {
    items.into_iter().collect()
}

pub fn chunk(world: &World, chunk: &Chunk) -> VarDictionary {
    let plants = chunk.plants().iter().map(|it| plant(world, it, vector([it.x, it.y, it.z])));

    let roads = chunk.roads().iter().map(|it| {
        vdict! { "kind" => it.kind, "width" => it.width, "is_bridge" => it.is_bridge, "points" => &line(&it.points) }
    });
    let mut all = block(chunk.origin());
    all.set("biomes", &PackedByteArray::from(chunk.biomes()));
    all.set("plants", &list(plants));
    all.set("buildings", &list(chunk.buildings().iter().map(building)));
    all.set("places", &list(chunk.places().iter().map(place)));
    all.set("roads", &list(roads));
    if let Some(surface) = chunk.surface() {
        all.set("heights", &PackedFloat64Array::from(surface.heights()));
        all.set("water", &PackedFloat64Array::from(surface.water()));
    }
    if let Some(section) = chunk.section() {
        all.set("blocks", &PackedByteArray::from(section.blocks()));
    }
    all
}
