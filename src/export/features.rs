//! The features of an area, as GeoJSON. Coordinates are metres from its corner, so that they stay exact far out.

use super::error::{ExportError, writing};
use super::{file::Output, reader::WorldReader};
use crate::error::Error;
use crate::math::coords::{Block, Region};
use crate::math::disc::corners;
use crate::world::{World, features::Feature, roads::Road};
use serde_json::{Value, json};

pub fn collection(world: &World, from: Block, size: [u64; 2]) -> Result<Value, Error> {
    if size.contains(&0) {
        return Err(Error::OutOfRange("an area must be at least one block wide and tall".into()));
    }
    let last = Block::new(
        from.x.saturating_add_unsigned(size[0] - 1),
        from.z.saturating_add_unsigned(size[1] - 1),
    );
    world.check_roads(from, last)?;
    let points = world.features(from, last)?.into_iter().map(|it| point(world, &it, from));
    let features: Vec<Value> =
        points.chain(world.roads(from, last)?.iter().map(|it| line(world, it, from))).collect();
    let origin = [from.x, from.z].map(|it| it.to_string());
    Ok(json!({ "type": "FeatureCollection", "origin": origin, "features": features }))
}

fn point(world: &World, feature: &Feature, from: Block) -> Value {
    let Feature { kind, name, at, radius, height, richness, course } = feature;
    let coordinates = |at: &Block| json!([at.x - from.x, at.z - from.z]);
    let mut properties = json!({ "id": feature.id(), "kind": kind, "name": name, "radius": radius, "data": world.data_of(kind) });
    let own = [
        ("height", height.map(Value::from)),
        ("richness", (*richness > 0).then(|| json!(richness))),
        ("course", (!course.is_empty()).then(|| course.iter().map(coordinates).collect())),
    ];
    own.into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .for_each(|(key, value)| properties[key] = value);
    json!({ "type": "Feature", "geometry": { "type": "Point", "coordinates": coordinates(at) }, "properties": properties })
}

fn line(world: &World, road: &Road, from: Block) -> Value {
    let shift = [road.from.at.x - from.x, road.from.at.z - from.z].map(|it| it as f64);
    // A place's coordinates are its block's, so a road's are too, and its ends meet them.
    let point = |[x, z, height]: &[f64; 3]| json!([x + shift[0] - 0.5, z + shift[1] - 0.5, height]);
    json!({
        "type": "Feature",
        "geometry": { "type": "LineString", "coordinates": road.points().iter().map(point).collect::<Value>() },
        "properties": {
            "id": road.id(), "kind": road.kind, "name": road.name, "width": road.width, "data": world.data_of(road.kind),
            "from": road.from.id(), "to": road.to.id(), "bridges": road.bridges(),
        },
    })
}

/// Writes the collection of a region of blocks.
pub(super) fn write(
    file: &mut Output,
    reader: &mut WorldReader,
    region: Region,
) -> Result<(), ExportError> {
    let (path, size) = (file.path().to_owned(), [region.width, region.height].map(u64::from));
    let features = reader.query(move |world| collection(world, corners(region)[0], size))?;
    serde_json::to_writer(&mut *file, &features).map_err(writing(&path))?;
    file.put(b"\n")?;
    reader.advance(region.samples())
}
