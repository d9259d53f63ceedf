//! Exports for engines. What needs another program to read it is in `readers`.

mod engines;
mod foliage;
mod readers;
mod refusals;
mod replacing;
mod scenes;
mod tiles;

use super::Shell;
use serde_json::Value;
use vastmap::{Block, Chunk, ChunkCoord, Region, World};

/// Names that a spreadsheet would run, or a careless program take for paths.
const HOSTILE: &str = r##"format = 1
kind = "flat"
[biomes."../../up"]
id = 0
color = "#123"
density = 5
plants = { "=1+1" = 1, "+a" = 1, "-b,\"c\"" = 1, "@d" = 1, "../e/f" = 1 }
[biomes."=SUM(A1)/.."]
id = 200
color = "#abc"
animals = { deer = 1 }
[[rules]]
biome = "../../up"
temperature = { below = 0.5 }
[[rules]]
biome = "=SUM(A1)/.."
"##;
const HOSTILE_SPECIES: [&str; 5] = ["=1+1", "+a", "-b,\"c\"", "@d", "../e/f"];

impl Shell {
    fn export(&self, arguments: &str) -> String {
        self.run(&format!("export {arguments} --backend cpu")).err
    }

    fn sidecar(&self, file: &str) -> Value {
        serde_json::from_slice(&self.read(&format!("{file}.json"))).unwrap()
    }

    fn codes(&self, file: &str) -> Vec<u16> {
        self.read(file).as_chunks().0.iter().map(|bytes| u16::from_le_bytes(*bytes)).collect()
    }

    fn write_hostile_world(&self) {
        let species = HOSTILE_SPECIES.map(|name| {
            format!("[species.{name:?}]\nshape = \"grass\"\ncolor = \"#0a0\"\nsmallest = [0.3, 0.3, 0.3]\n")
        });
        let deer =
            "[species.deer]\nshape = \"deer\"\ncolor = \"#a60\"\nsmallest = [0.1, 0.1, 0.1]\n";
        self.write("hostile.toml", &[HOSTILE, &species.concat(), deer].concat());
    }

    /// Every file and folder below its own, by relative path.
    fn tree(&self) -> Vec<String> {
        let (mut open, mut found) = (vec![self.folder.path().to_owned()], Vec::new());
        while let Some(folder) = open.pop() {
            for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                found.push(
                    path.strip_prefix(&self.folder).unwrap().to_str().unwrap().replace('\\', "/"),
                );
                open.extend(path.is_dir().then_some(path));
            }
        }
        found.sort();
        found
    }
}

fn terrain() -> World {
    World::preset("terrain").unwrap()
}

fn arguments(Region { x, z, width, height, level }: Region) -> String {
    format!("--from {},{} --size {width}x{height} --level {level}", x << level, z << level)
}

/// A layer of numbers in its unit.
fn values(world: &World, layer: &str, region: Region) -> Vec<f64> {
    let mut stored = vec![0_i32; region.samples()];
    world.fill(layer, region, &mut stored).unwrap();
    stored.iter().map(|it| f64::from(*it) * world.layer(layer).unwrap().scale()).collect()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|it| it.as_f64().unwrap()).collect()
}

#[track_caller]
fn assert_close(found: impl IntoIterator<Item = f64>, expected: &[f64], slack: f64) {
    let found = Vec::from_iter(found);
    assert_eq!(found.len(), expected.len());
    assert!(
        expected.iter().any(|it| (it - expected[0]).abs() > 20.0 * slack),
        "a level area proves little"
    );
    let wrong = (0..found.len()).find(|at| (found[*at] - expected[*at]).abs() > slack);
    assert_eq!(wrong.map(|at| (at, found[at], expected[at])), None);
}

/// The chunks over a region of level 0, row by row.
fn chunks_over(world: &World, region: Region) -> Vec<Chunk> {
    let (x, z) = (region.x + i64::from(region.width) - 1, region.z + i64::from(region.height) - 1);
    let [first, last] =
        [Block::new(region.x, region.z), Block::new(x, z)].map(|it| it.chunk(world.chunk_size()));
    let coords =
        (first.z..=last.z).flat_map(|z| (first.x..=last.x).map(move |x| ChunkCoord::new(x, z)));
    coords.map(|coord| world.chunk(coord).unwrap()).collect()
}
