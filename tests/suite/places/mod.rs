//! Places that a world file scatters.

mod counts;
pub mod earthworks;
mod geography;
mod names;
mod refusals;
mod roads;
mod scatter;
mod settlements;

use vastmap::{Block, Chunk, ChunkCoord, Feature, Marker, Road, World};

/// A preset with more lines, in place of any places, roads and names of its own.
pub fn with(preset: &str, keys: &str) -> World {
    let text = crate::worlds::text_of(preset);
    let text = text.split("[places.").next().unwrap();
    vastmap::internals::load("w.toml", format!("{text}\n{keys}").as_bytes(), &[])
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Those of a kind in the square that reaches so far from a block.
fn around(world: &World, kind: &str, centre: Block, reach: i64) -> Vec<Block> {
    let [low, high] = square(centre, reach);
    let all = world.markers(low, high).unwrap();
    all.iter().filter(|it: &&Marker| it.name == kind).map(|it| it.at).collect()
}

/// The chunks of the square that reaches so far from a block.
fn chunks_around(world: &World, centre: Block, reach: i64) -> Vec<Chunk> {
    let [low, high] = [-reach, reach]
        .map(|by| Block::new(centre.x + by, centre.z + by).chunk(world.chunk_size()));
    let coords =
        (low.z..=high.z).flat_map(|z| (low.x..=high.x).map(move |x| ChunkCoord::new(x, z)));
    coords.filter_map(|coord| world.chunk(coord).ok()).collect()
}

fn square(centre: Block, reach: i64) -> [Block; 2] {
    [-reach, reach].map(|by| {
        let [x, z] = [centre.x, centre.z].map(|it| (it + by).clamp(-1 << 62, 1 << 62));
        Block::new(x, z)
    })
}

fn features(world: &World, centre: Block, reach: i64) -> Vec<Feature> {
    let [low, high] = square(centre, reach);
    world.features(low, high).unwrap()
}

fn roads(world: &World, centre: Block, reach: i64) -> Vec<Road> {
    let [low, high] = square(centre, reach);
    world.roads(low, high).unwrap()
}

fn block_of(road: &Road, [x, z, _]: [f64; 3]) -> Block {
    Block::new(road.from.at.x + x.floor() as i64, road.from.at.z + z.floor() as i64)
}

fn distance(a: Block, b: Block) -> f64 {
    (a.x.abs_diff(b.x) as f64).hypot(a.z.abs_diff(b.z) as f64)
}

fn nearest(at: Block, others: &[Block]) -> f64 {
    others.iter().filter(|it| **it != at).map(|it| distance(at, *it)).fold(f64::MAX, f64::min)
}

#[test]
fn the_page_s_example_keeps_its_rules_with_and_without_erosion() {
    let page = crate::generator::page::read("docs/reference/places.md");
    let text = crate::generator::page::worlds(&page)[0].1;
    let keys = &text[text.find("[places").unwrap()..];
    for world in [World::from_toml(text).unwrap(), with("frontier", keys)] {
        let start = world.start().unwrap();
        let [villages, altars] = ["village", "altar"].map(|it| around(&world, it, start, 6400));
        assert!(villages.len() > 10 && altars.len() == 3, "{villages:?} {altars:?}");
        let sample = |layer: &str, at: Block| world.sample(layer, at).unwrap();
        for &at in &villages {
            assert!(
                sample("slope", at) < 8.0
                    && sample("height", at) > 2.0
                    && sample("water", at) == 0.0
            );
            assert!(nearest(at, &villages) >= 600.0);
        }
        for &at in &altars {
            assert!(sample("height", at) > 100.0 && nearest(at, &villages) >= 400.0);
            assert!((2000.0..=6000.0).contains(&distance(at, start)));
        }
    }
}

#[test]
fn the_page_s_example_works_in_a_flat_world_with_a_warning() {
    let page = crate::generator::page::read("docs/reference/places.md");
    let world = World::from_toml(
        &crate::generator::page::worlds(&page)[0].1.replace("\"terrain\"", "\"flat\""),
    )
    .unwrap();
    let start = world.start().unwrap();
    let village =
        features(&world, start, 3000).into_iter().find(|it| it.kind == "village").unwrap();
    let buildings: usize =
        chunks_around(&world, village.at, 64).iter().map(|it| it.buildings().len()).sum();
    assert!(village.name.is_some() && buildings == 12 && !roads(&world, village.at, 0).is_empty());
    assert_eq!(around(&world, "altar", start, 6400).len(), 3);
    let warnings = vastmap::internals::world::warnings::warnings(&world);
    assert!(
        warnings.len() == 2 && warnings.iter().all(|it| it.message.contains("no relief")),
        "{warnings:?}"
    );

    let mixed = with(
        "flat",
        "[places.a]\nspacing = 200\nwhen = 'not (height > 5) and (humidity > 0.6 or slope < 2)'",
    );
    let plain = with("flat", "[places.a]\nspacing = 200\nwhen = 'humidity > 0.6'");
    assert_eq!(around(&mixed, "a", start, 2000), around(&plain, "a", start, 2000));
}

#[test]
fn in_eroded_land_places_keep_their_rules_at_their_very_blocks() {
    let keys = "[places.a]\nspacing = 500\nseparation = 450\nwhen = 'slope > 6 and slope < 9'\n\
                [places.b]\nspacing = 400\nnear.a = 300\naway_from.a = 150";
    let [world, other] = [(); 2].map(|()| with("frontier", keys).with_seed(5));
    let start = world.start().unwrap();
    let [first, second] =
        [("a", 2300), ("b", 2000)].map(|(kind, reach)| around(&world, kind, start, reach));
    assert!(first.len() > 8 && second.len() > 5, "{first:?} {second:?}");
    for &at in first.iter().rev() {
        assert!(
            (6.0..9.0).contains(&world.sample("slope", at).unwrap())
                && nearest(at, &first) >= 450.0
        );
        assert_eq!(around(&other, "a", at, 0), [at]);
    }
    assert!(second.iter().all(|at| (150.0..=300.0).contains(&nearest(*at, &first))));
}
