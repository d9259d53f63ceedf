//! Searches for places and seeds, against plain scans.

#[cfg(feature = "app")]
mod backends;
mod places;
#[cfg(feature = "app")]
mod seeds;

use vastmap::internals::math::coords::sample_block;
use vastmap::{Block, Region, WORLD_LIMIT, World};

fn squared(from: Block, to: Block) -> u128 {
    u128::from(from.x.abs_diff(to.x)).pow(2) + u128::from(from.z.abs_diff(to.z)).pow(2)
}

fn id_of(world: &World, name: &str) -> u8 {
    world.biomes().iter().find(|it| it.name == name).unwrap().id
}

/// Every sample of a level whose block is in the world and within `radius`, with its biome.
fn scan(world: &World, from: Block, radius: u64, level: u8) -> impl Iterator<Item = (Block, u8)> {
    let [[left, right], [top, bottom]] = [from.x, from.z].map(|at| {
        [at - radius as i64, at + radius as i64]
            .map(|it| it.clamp(-WORLD_LIMIT, WORLD_LIMIT) >> level)
    });
    let region =
        Region::new(level, left, top, (right - left + 1) as u32, (bottom - top + 1) as u32);
    let mut ids = vec![0_u8; region.samples()];
    world.fill("biome", region, &mut ids).unwrap();
    let cell_size = vastmap::internals::generator(world).cell_size();
    let block = move |index: i64| match cell_size {
        Some(size) => sample_block(index, level, size),
        None => (index << level) + (1 << level) / 2,
    };
    let blocks = (top..=bottom)
        .flat_map(move |z| (left..=right).map(move |x| Block::new(block(x), block(z))));
    blocks
        .zip(ids)
        .filter(move |(at, _)| at.is_in_world() && squared(from, *at) <= u128::from(radius).pow(2))
}

/// A flat world in which `oasis` has the hottest and wettest corner of the climate, and `void` nothing.
fn rare_oases(cells: &str, above: f64) -> World {
    let biome = |name: &str, id: u8| format!("[biomes.{name}]\nid = {id}\ncolor = \"#abc\"\n");
    crate::worlds::flat(&format!(
        "[cells]\n{cells}\n{}{}{}[[rules]]\nbiome = \"oasis\"\ntemperature = {{ above = {above} }}\n\
         humidity = {{ above = {above} }}\n[[rules]]\nbiome = \"sand\"",
        biome("sand", 0),
        biome("oasis", 7),
        biome("void", 9),
    ))
}

fn terrain(keys: &str) -> World {
    World::from_toml(&format!("format = 1\nkind = \"terrain\"\n{keys}")).unwrap()
}
