//! Places that a world file scatters.

mod counts;
mod refusals;
mod roads;
mod scatter;

use vastmap::{Block, Marker, World};

/// A preset with more lines.
fn with(preset: &str, keys: &str) -> World {
    let text = vastmap::internals::world::load::preset_text(preset).unwrap();
    vastmap::internals::load("w.toml", format!("{text}\n{keys}").as_bytes(), &[])
        .unwrap_or_else(|error| panic!("{error}"))
}

/// Those of a kind in the square that reaches so far from a block.
fn around(world: &World, kind: &str, centre: Block, reach: i64) -> Vec<Block> {
    let corner = |by: i64| {
        let [x, z] = [centre.x, centre.z].map(|it| (it + by).clamp(-1 << 62, 1 << 62));
        Block::new(x, z)
    };
    let all = world.markers(corner(-reach), corner(reach)).unwrap();
    all.iter().filter(|it: &&Marker| it.name == kind).map(|it| it.at).collect()
}

fn distance(a: Block, b: Block) -> f64 {
    (a.x.abs_diff(b.x) as f64).hypot(a.z.abs_diff(b.z) as f64)
}

fn nearest(at: Block, others: &[Block]) -> f64 {
    others.iter().filter(|it| **it != at).map(|it| distance(at, *it)).fold(f64::MAX, f64::min)
}

#[test]
fn the_page_s_example_keeps_its_rules_with_and_without_erosion() {
    let page = crate::generator::page::read("docs/places.md");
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
