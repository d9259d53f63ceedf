//! Samples and chunks as JSON, for the commands and the server alike.

use crate::chunk::features::{Place, RoadPiece};
use crate::chunk::section::Structure;
use crate::chunk::surface::{Building, Surface};
use crate::chunk::{Plant, SpawnPlot};
use crate::error::Error;
use crate::layer::Encoding;
use crate::math::coords::{Block, ChunkCoord};
use crate::world::{World, check_block};
use serde_json::{Value, json};

/// Every layer at a block. With `is_authoritative`, the biome and the block are its chunk's.
pub fn sample(world: &World, at: Block, is_authoritative: bool) -> Result<Value, Error> {
    check_block(at)?;
    let mut biome = world.biome_at(at)?;
    let mut block = None;
    if is_authoritative {
        let chunk = world.chunk(at.chunk(world.chunk_size()))?;
        biome = chunk.biome_at(at).and_then(|id| world.biome(id)).unwrap_or(biome);
        block = chunk.section().zip(chunk.index_of(at)).map(|(it, index)| it.blocks()[index]);
    }
    let mut object = json!({ "x": at.x, "z": at.z, "biome": biome.name, "biome_id": biome.id });
    for layer in &world.layers()[1..] {
        let value = world.sample(layer.name, at)?;
        if layer.encoding != Encoding::Id {
            object[layer.name] = json!(value);
            continue;
        }
        let id =
            block.filter(|_| layer.meaning == crate::layer::Meaning::Blocks).unwrap_or(value as u8);
        if let Some(label) = layer.labels().iter().find(|label| label.id == id) {
            object[layer.name] = json!(label.name);
            object[format!("{}_id", layer.name)] = json!(id);
        } else {
            object[layer.name] = json!(id);
        }
    }
    Ok(object)
}

/// An authoritative chunk.
pub fn chunk(world: &World, coord: ChunkCoord) -> Result<Value, Error> {
    let chunk = world.chunk(coord)?;
    let plant = |plant: &Plant| {
        let Plant { id, x, y, z, size, yaw, spacing, .. } = plant;
        let species = &world.species()[usize::from(plant.species)].name;
        let mut object = json!({ "id": id, "species": species, "x": x, "z": z, "size": size, "yaw": yaw, "spacing": spacing });
        if chunk.surface().is_some() {
            object["y"] = json!(y);
        }
        object
    };
    let spawn_plot = |it: &SpawnPlot| {
        let name = world.biome(it.biome).map(|biome| &biome.name);
        json!({ "plot": it.plot, "biome": name, "biome_id": it.biome, "weight": it.weight })
    };
    let mut object = json!({
        "chunk": [chunk.coord().x, chunk.coord().z],
        "size": chunk.size(),
        "biomes": chunk.biomes(),
        "plants": chunk.plants().iter().map(plant).collect::<Value>(),
        "spawn_plots": chunk.spawn_plots().iter().map(spawn_plot).collect::<Value>(),
    });
    if !world.place_rules().is_empty() {
        let place = |it: &Place| json!({ "kind": it.kind, "name": it.name, "x": it.at.x, "z": it.at.z, "radius": it.radius, "richness": it.richness, "data": *it.data });
        object["places"] = chunk.places().iter().map(place).collect();
    }
    if world.feature_rules().has_ways() {
        let piece = |RoadPiece { kind, width, is_bridge, points }: &RoadPiece| json!({ "kind": kind, "width": width, "bridge": is_bridge, "points": points });
        object["roads"] = chunk.roads().iter().map(piece).collect();
    }
    if let Some(surface) = chunk.surface() {
        add_surface(&mut object, surface);
    }
    if chunk.surface().is_some() || world.feature_rules().has_buildings() {
        let building = |Building { id, style, x, y, z, size, yaw, .. }: &Building| json!({ "id": id, "kind": style, "x": x, "y": y, "z": z, "size": size, "yaw": yaw });
        object["buildings"] = chunk.buildings().iter().map(building).collect();
    }
    if let Some(section) = chunk.section() {
        let structure = |Structure { name, at, from, size }: &Structure| json!({ "name": name, "x": at.x, "z": at.z, "from": [from.x, from.z], "size": size });
        object["blocks"] = json!(section.blocks());
        object["structures"] = section.structures().iter().map(structure).collect();
    }
    Ok(object)
}

fn add_surface(object: &mut Value, surface: &Surface) {
    object["heights"] = json!(surface.heights());
    object["normals"] = json!(surface.normals());
    object["water"] = json!(surface.water());
    object["blend_biomes"] = surface.blends().iter().map(|blend| json!(blend.biomes)).collect();
    object["blend_weights"] = surface.blends().iter().map(|blend| json!(blend.weights)).collect();
}
