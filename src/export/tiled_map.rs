//! Tiled's JSON maps, from authoritative chunks: a layer of cells, layers of objects, and foliage.

use super::error::ExportError;
use super::file::{Output, folder_of, writing};
use super::reader::{WorldReader, blocks_of};
use super::tiled_json::{append, layer_head, opened};
use super::tiled_objects::{OBJECT_LAYERS, Objects};
use super::tileset::{CELL_PX, FIRST_ID, Tilesets};
use crate::chunk::Chunk;
use crate::graph::stage::Kernel;
use crate::kind::style::Foliage;
use crate::layer::{Encoding, Layer, plane::Plane};
use crate::math::coords::{Block, Region};
use crate::world::World;
use serde_json::json;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub fn write(
    file: &mut Output,
    reader: &mut WorldReader,
    layer: &Layer,
    region: Region,
    tilesets: &Tilesets,
    foliage: Option<Foliage>,
) -> Result<(), ExportError> {
    let (world, path) = (reader.world, file.path().to_owned());
    let Region { width, height, .. } = region;
    let map = json!({
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": false,
        "width": width,
        "height": height,
        "tilewidth": CELL_PX,
        "tileheight": CELL_PX,
        "tilesets": tilesets.described,
    });
    let cells_head = |id: usize, name: &str| {
        let mut head = layer_head(id, name, "tilelayer");
        (head["width"], head["height"]) = (width.into(), height.into());
        opened(&head, "data")
    };
    file.put(format!("{}{}", opened(&map, "layers"), cells_head(1, layer.name)).as_bytes())?;

    let close_up = world.looks().close_up.filter(|it| it.layer == layer.name);
    let ids = close_up.map_or(Chunk::biomes as fn(&Chunk) -> &[u8], |it| it.ids);
    let mut objects = Objects::new(folder_of(&path)).map_err(writing(&path))?;
    let mut overlay = foliage
        .map(|it| Overlay::new(it, tilesets.first_foliage, folder_of(&path), width))
        .transpose()
        .map_err(writing(&path))?;
    let row_above = Region { z: region.z - 1, height: 1, ..region };
    if let Some(overlay) = overlay.as_mut().filter(|_| row_above.is_in_world()) {
        let mut above = Plane::new(row_above, Encoding::Id);
        reader.chunks(row_above, |chunk| {
            above.paste(blocks_of(chunk), ids(chunk), chunk.size() as usize);
            Ok(())
        })?;
        overlay.above.copy_from_slice(above.bytes());
    }
    let mut band = Plane::new(region.part(0, 0, 0, 0), Encoding::Id);
    reader.chunks(region, |chunk| {
        let Some(inside) = blocks_of(chunk).intersection(&region) else { return Ok(()) };
        if inside.x == region.x {
            band = Plane::new(Region { width, ..inside }, Encoding::Id);
        }
        band.paste(blocks_of(chunk), ids(chunk), chunk.size() as usize);
        if inside.x + i64::from(inside.width) == region.x + i64::from(width) {
            write_cells(file, &band, inside.z == region.z)?;
            let add = |it: &mut Overlay| it.add(world, &band, inside.z == region.z);
            overlay.as_mut().map_or(Ok(()), add).map_err(writing(&path))?;
        }
        objects.add_all(world, chunk, region).map_err(writing(&path))
    })?;
    let (next_object, foliage_id) = (objects.count() + 1, OBJECT_LAYERS.len() + 2);
    objects.finish(file).map_err(writing(&path))?;
    if let Some(overlay) = overlay {
        append(file, &cells_head(foliage_id, "foliage"), overlay.cells).map_err(writing(&path))?;
    }
    let next_layer = foliage_id + 1;
    writeln!(file, "\n]}}],\"nextlayerid\":{next_layer},\"nextobjectid\":{next_object}}}")
        .map_err(writing(&path))
}

fn write_cells(file: &mut Output, band: &Plane, is_first: bool) -> Result<(), ExportError> {
    let numbers: Vec<String> = (0..256).map(|id| format!("{},", FIRST_ID + id)).collect();
    for (row, ids) in band.bytes().chunks(band.region.width as usize).enumerate() {
        let mut line = String::from(if is_first && row == 0 { "" } else { ",\n" });
        line.extend(ids.iter().map(|id| numbers[usize::from(*id)].as_str()));
        line.pop();
        file.put(line.as_bytes())?;
    }
    Ok(())
}

/// The layer of foliage, whose cells wait until the others are written.
struct Overlay {
    foliage: Foliage,
    first_tile: u32,
    /// The ids of the row before the next.
    above: Vec<u8>,
    cells: BufWriter<File>,
}

impl Overlay {
    fn new(foliage: Foliage, first_tile: u32, folder: &Path, width: u32) -> io::Result<Self> {
        let cells = BufWriter::new(tempfile::tempfile_in(folder)?);
        Ok(Self { foliage, first_tile, above: vec![0; width as usize], cells })
    }

    fn add(&mut self, world: &World, band: &Plane, is_first: bool) -> io::Result<()> {
        let region = band.region;
        let looks = world.evaluator().plane(self.foliage.looks.over(region), Kernel::Tuned);
        for (z, ids) in (region.z..).zip(band.bytes().chunks(region.width as usize)) {
            let mut gap = if is_first && z == region.z { "" } else { ",\n" };
            for (column, x) in (region.x..).take(ids.len()).enumerate() {
                let blocks = [self.above[column], ids[column]];
                let tile = (self.foliage.tile_at)(Block::new(x, z), blocks, looks.at(x, z));
                write!(self.cells, "{gap}{}", tile.map_or(0, |id| self.first_tile + id))?;
                gap = ",";
            }
            self.above.copy_from_slice(ids);
        }
        Ok(())
    }
}
