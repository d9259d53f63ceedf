//! The features of an area, as GeoJSON.

use crate::error::Error;
use crate::kind::marker::Marker;
use crate::math::coords::Block;
use crate::world::World;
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
            "properties": { "id": marker.id(), "kind": name, "radius": radius, "data": world.place_data(name) },
        })
    };
    let features: Vec<Value> = world.markers(from, last)?.iter().map(feature).collect();
    let origin = [from.x, from.z].map(|it| it.to_string());
    Ok(json!({ "type": "FeatureCollection", "origin": origin, "features": features }))
}
