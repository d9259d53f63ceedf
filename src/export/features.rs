//! The features of an area, as GeoJSON.

use crate::error::Error;
use crate::kind::marker::Marker;
use crate::math::coords::Block;
use crate::world::{World, roads::Road};
use serde_json::{Value, json};

/// Coordinates are metres from `from`, so that they stay exact far out.
pub fn collection(world: &World, from: Block, size: [u64; 2]) -> Result<Value, Error> {
    if size.contains(&0) {
        return Err(Error::OutOfRange("an area must be at least one block wide and tall".into()));
    }
    let last = Block::new(
        from.x.saturating_add_unsigned(size[0] - 1),
        from.z.saturating_add_unsigned(size[1] - 1),
    );
    let feature = |marker: &Marker| {
        let Marker { name, at, radius } = *marker;
        json!({
            "type": "Feature",
            "geometry": { "type": "Point", "coordinates": [at.x.abs_diff(from.x), at.z.abs_diff(from.z)] },
            "properties": { "id": marker.id(), "kind": name, "radius": radius, "data": world.data_of(name) },
        })
    };
    let line = |road: &Road| {
        let shift = [road.from.at.x - from.x, road.from.at.z - from.z].map(|it| it as f64);
        // A place's coordinates are its block's, so a road's are too, and its ends meet them.
        let point =
            |[x, z, height]: &[f64; 3]| json!([x + shift[0] - 0.5, z + shift[1] - 0.5, height]);
        json!({
            "type": "Feature",
            "geometry": { "type": "LineString", "coordinates": road.points().iter().map(point).collect::<Value>() },
            "properties": {
                "id": road.id(), "kind": road.kind, "width": road.width, "data": world.data_of(road.kind),
                "from": road.from.id(), "to": road.to.id(), "bridges": road.bridges(),
            },
        })
    };
    // Roads have the lower limit, so they refuse first.
    let roads = world.roads(from, last)?;
    let features: Vec<Value> =
        world.markers(from, last)?.iter().map(feature).chain(roads.iter().map(line)).collect();
    let origin = [from.x, from.z].map(|it| it.to_string());
    Ok(json!({ "type": "FeatureCollection", "origin": origin, "features": features }))
}
