//! The pictures that a Tiled map refers to: a square for each id and each kind of foliage, and a
//! drawing of each species.

use super::batch::Batch;
use super::error::ExportError;
use super::file::file_name;
use super::image::write_png;
use super::plan::Plan;
use super::plan::parts::{FOLIAGE_TILESET, PLANTS_TILESET, TILESET};
use crate::layer::Layer;
use crate::paint::art::draw;
use serde_json::{Value, json};
use std::path::Path;

/// Pixels on a side of a cell, which is one block.
pub const CELL_PX: u32 = 16;
const PLANT_PX: u32 = 64;
const COLUMNS: u32 = 16;
/// Tiled takes 0 for an empty cell, so ids 0 to 255 are tiles 1 to 256. The species follow.
pub const FIRST_ID: u32 = 1;
pub const FIRST_SPECIES: u32 = FIRST_ID + 256;

struct Tile<'a> {
    id: u32,
    name: &'a str,
    data: &'a str,
    rgba: Vec<u8>,
}

#[derive(Default)]
pub struct Tilesets {
    /// The map's `tilesets`.
    pub described: Value,
    /// The map's number for the foliage tile with id 0.
    pub first_foliage: u32,
}

/// Writes the pictures beside the map.
pub fn write(plan: &Plan, layer: &Layer, batch: &mut Batch) -> Result<Tilesets, ExportError> {
    let (path, world) = (&plan.request.path, &plan.world);
    let labels = world.legend(layer);
    let squares = labels.iter().map(|label| {
        let [red, green, blue] = label.color;
        let biome = world.biome(label.id).filter(|_| layer.holds_biomes());
        Tile {
            id: label.id.into(),
            name: &label.name,
            data: biome.map_or("", |biome| &biome.data),
            rgba: [red, green, blue, 255].repeat(CELL_PX.pow(2) as usize),
        }
    });
    let image = path.with_extension(TILESET);
    let mut sets =
        vec![write_set(&image, layer.name, FIRST_ID, CELL_PX, squares.collect(), batch)?];
    let plants = (0..).zip(world.species()).filter(|(_, species)| !species.is_animal());
    let drawings = plants.map(|(id, species)| Tile {
        id,
        name: &species.name,
        data: &species.data,
        rgba: unpremultiplied(draw(&species.shape, species.color, PLANT_PX)),
    });
    let drawings: Vec<Tile> = drawings.collect();
    if !drawings.is_empty() {
        let image = path.with_extension(PLANTS_TILESET);
        let mut set = write_set(&image, "plants", FIRST_SPECIES, PLANT_PX, drawings, batch)?;
        set["objectalignment"] = json!("center");
        sets.push(set);
    }
    let first_foliage = FIRST_SPECIES + (world.species().len() as u32).next_multiple_of(COLUMNS);
    if let Some(foliage) = plan.foliage() {
        let half = |color: Option<[u8; 3]>| {
            let pixel = color.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]);
            pixel.repeat(CELL_PX.pow(2) as usize / 2)
        };
        let tiles = foliage.tiles.iter().map(|tile| Tile {
            id: tile.id,
            name: &tile.name,
            data: "",
            rgba: tile.halves.map(half).concat(),
        });
        let image = path.with_extension(FOLIAGE_TILESET);
        sets.push(write_set(&image, "foliage", first_foliage, CELL_PX, tiles.collect(), batch)?);
    }
    Ok(Tilesets { described: sets.into(), first_foliage })
}

fn write_set(
    image: &Path,
    name: &str,
    first: u32,
    side: u32,
    tiles: Vec<Tile>,
    batch: &mut Batch,
) -> Result<Value, ExportError> {
    let rows = tiles.iter().map(|tile| tile.id / COLUMNS + 1).max().unwrap_or(1);
    let [width, height] = [COLUMNS * side, rows * side];
    let mut pixels = vec![0; (4 * width * height) as usize];
    for tile in &tiles {
        let corner = (4 * side * (tile.id / COLUMNS * width + tile.id % COLUMNS)) as usize;
        let lines = pixels[corner..].chunks_mut(4 * width as usize);
        for (line, part) in lines.zip(tile.rgba.chunks(4 * side as usize)) {
            line[..part.len()].copy_from_slice(part);
        }
    }
    let mut file = batch.create(image)?;
    write_png(&mut file, [width, height], png::ColorType::Rgba, &pixels)?;
    file.close()?;
    let text = |name: &str, value: &str| json!({ "name": name, "type": "string", "value": value });
    let described = |tile: &Tile| json!({ "id": tile.id, "properties": [text("data", tile.data), text("name", tile.name)] });
    Ok(json!({
        "firstgid": first,
        "name": name,
        "image": file_name(image),
        "imagewidth": width,
        "imageheight": height,
        "tilewidth": side,
        "tileheight": side,
        "columns": COLUMNS,
        "tilecount": COLUMNS * rows,
        "margin": 0,
        "spacing": 0,
        "tiles": tiles.iter().map(described).collect::<Value>(),
    }))
}

/// Undoes premultiplied alpha, which PNG does not use.
fn unpremultiplied(mut premultiplied: Vec<u8>) -> Vec<u8> {
    for [color @ .., alpha] in premultiplied.as_chunks_mut::<4>().0 {
        *color = color.map(|it| (u32::from(it) * 255 / u32::from(*alpha).max(1)).min(255) as u8);
    }
    premultiplied
}
