//! The layers of objects in a Tiled map.

use super::decimals::tidy;
use super::reader::local;
use super::tiled_json::{append, layer_head, opened};
use super::tileset::{CELL_PX, FIRST_SPECIES};
use crate::chunk::{Chunk, features::RoadPiece};
use crate::math::coords::Region;
use crate::world::World;
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

pub const OBJECT_LAYERS: [&str; 5] = ["plants", "buildings", "structures", "roads", "places"];
const PLANTS: usize = 0;
const BUILDINGS: usize = 1;
const STRUCTURES: usize = 2;
const ROADS: usize = 3;
const PLACES: usize = 4;

/// The object layers. They come after all the cells, so each waits in a temporary file, with its
/// count.
pub struct Objects([(BufWriter<File>, u64); 5]);

impl Objects {
    pub fn new(folder: &Path) -> io::Result<Self> {
        let waiting = || io::Result::Ok((BufWriter::new(tempfile::tempfile_in(folder)?), 0));
        Ok(Self([waiting()?, waiting()?, waiting()?, waiting()?, waiting()?]))
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|it| it.1).sum()
    }

    /// Those of a chunk whose centres lie in the region.
    pub fn add_all(&mut self, world: &World, chunk: &Chunk, region: Region) -> io::Result<()> {
        for plant in chunk.plants() {
            let Some([x, z]) = local(region, chunk.origin(), [plant.x, plant.z]) else { continue };
            let name = &world.species()[usize::from(plant.species)].name;
            let tile = FIRST_SPECIES + u32::from(plant.species);
            self.add(PLANTS, name, Some(tile), [x, z, plant.size[0], plant.size[2]], plant.yaw)?;
        }
        for building in chunk.buildings() {
            let Some([x, z]) = local(region, chunk.origin(), [building.x, building.z]) else {
                continue;
            };
            // A rectangle is placed by its top-left corner, and turns about that.
            let ([width, _, depth], (sin, cos)) = (building.size, building.yaw.sin_cos());
            let (x, z) =
                (x - (cos * width - sin * depth) / 2.0, z - (sin * width + cos * depth) / 2.0);
            self.add(BUILDINGS, building.style, None, [x, z, width, depth], building.yaw)?;
        }
        let structures = chunk.section().map_or(&[][..], |section| section.structures());
        for structure in structures.iter().filter(|it| local(region, it.at, [0.0; 2]).is_some()) {
            let [x, z] =
                [structure.from.x - region.x, structure.from.z - region.z].map(|it| it as f64);
            let [width, height] = structure.size.map(f64::from);
            self.add(STRUCTURES, structure.name, None, [x, z, width, height], 0.0)?;
        }
        self.add_features(chunk, region)
    }

    /// A place is a circle, and a piece of road a line.
    fn add_features(&mut self, chunk: &Chunk, region: Region) -> io::Result<()> {
        let px = |metres: f64| tidy(metres * f64::from(CELL_PX));
        for place in chunk.places() {
            let Some([x, z]) = local(region, place.at, [0.5; 2]) else { continue };
            let radius = f64::from(place.radius) + 0.5;
            self.add_shape(PLACES, json!({
                "name": place.name.as_deref().unwrap_or(place.kind), "type": place.kind, "ellipse": true,
                "x": px(x - radius), "y": px(z - radius), "width": px(2.0 * radius), "height": px(2.0 * radius),
                "properties": [{ "name": "data", "type": "string", "value": *place.data }],
            }))?;
        }
        let corner =
            [chunk.origin().x - region.x, chunk.origin().z - region.z].map(|it| px(it as f64));
        let touches = |piece: &&RoadPiece| {
            piece.points.iter().any(|it| local(region, chunk.origin(), [it[0], it[1]]).is_some())
        };
        for piece in chunk.roads().iter().filter(touches) {
            self.add_shape(ROADS, json!({
                "name": piece.kind, "type": if piece.is_bridge { "bridge" } else { "road" },
                "x": corner[0], "y": corner[1], "width": 0, "height": 0,
                "polyline": piece.points.iter().map(|it| json!({ "x": px(it[0]), "y": px(it[1]) })).collect::<Value>(),
                "properties": [{ "name": "width", "type": "float", "value": piece.width }],
            }))?;
        }
        Ok(())
    }

    fn add_shape(&mut self, layer: usize, mut object: Value) -> io::Result<()> {
        (object["id"], object["rotation"], object["visible"]) =
            (json!(self.count() + 1), json!(0), json!(true));
        let (out, count) = &mut self.0[layer];
        *count += 1;
        write!(out, "{}{object}", if *count == 1 { "" } else { ",\n" })
    }

    /// `metres` are x, z, width and depth.
    fn add(
        &mut self,
        layer: usize,
        name: &str,
        tile: Option<u32>,
        metres: [f64; 4],
        yaw: f64,
    ) -> io::Result<()> {
        let (id, (out, count)) = (self.count() + 1, &mut self.0[layer]);
        let [x, y, width, height] = metres.map(|it| tidy(it * f64::from(CELL_PX)));
        let (name, rotation) = (json!(name), (yaw.to_degrees() * 100.0).round() / 100.0);
        write!(out, "{}{{\"id\":{id},\"name\":{name},", if *count == 0 { "" } else { ",\n" })?;
        tile.map_or(Ok(()), |tile| write!(out, "\"gid\":{tile},"))?;
        *count += 1;
        write!(
            out,
            r#""x":{x},"y":{y},"width":{width},"height":{height},"rotation":{rotation},"visible":true}}"#
        )
    }

    /// Adds the plants, and any other layer that is not empty.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        for (layer, (waiting, count)) in self.0.into_iter().enumerate() {
            if count > 0 || layer == PLANTS {
                let mut head = layer_head(layer + 2, OBJECT_LAYERS[layer], "objectgroup");
                head["draworder"] = json!("topdown");
                append(out, &opened(&head, "objects"), waiting)?;
            }
        }
        Ok(())
    }
}
