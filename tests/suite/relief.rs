//! A chunk with all that a surface can hold, for the tests of what hands chunks over.

use std::sync::LazyLock;
use vastmap::{Block, Chunk, World};

pub const CITY_WORLD: &str = "format = 1\nkind = \"terrain\"\nseed = 7\n";

/// It has a building and a plant.
pub static CITY_CHUNK: LazyLock<Chunk> = LazyLock::new(|| {
    let world = World::from_toml(CITY_WORLD).unwrap();
    let (start, size) = (world.start().unwrap(), world.chunk_size());
    let corner = |offset| Block::new(start.x + offset, start.z + offset);
    let cities = world.markers(corner(-8000), corner(8000)).unwrap();
    let outward = cities.iter().flat_map(|city| {
        (0..city.radius)
            .step_by(size as usize)
            .map(|out| Block::new(city.at.x + i64::from(out), city.at.z))
    });
    let mut chunks = outward.map(|at| world.chunk(at.chunk(size)).unwrap());
    chunks
        .find(|it| !it.plants().is_empty() && !it.surface().unwrap().buildings().is_empty())
        .unwrap()
});
