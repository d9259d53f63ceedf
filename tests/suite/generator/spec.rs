//! Every test vector in the flat world's specification is what the generator gives.

use super::page;
use crate::worlds::preset;
use std::{collections::BTreeMap, f64::consts::TAU, fmt::Debug};
use vastmap::internals::chunk::patch_cleanup::Patches;
use vastmap::internals::math::coords::sample_block;
use vastmap::internals::math::fixed::{fade, lerp, quantize};
use vastmap::internals::math::hash::{Key, hash, hash_bytes};
use vastmap::internals::noise::value::value_noise;
use vastmap::internals::schema::{parse::parse, problems::Problems, typed::Table};
use vastmap::{Block, ChunkCoord, Encoding, Plant, Region, Seed, SpawnPlot, World};

const PAGE: &str = "docs/reference/flat-world.md";
const LAYERS: [&str; 5] = ["biome", "temperature", "humidity", "plant_density", "habitat"];

#[test]
fn every_vector_in_the_specification_is_true() {
    let page = page::read(PAGE);
    let load = |(name, text)| (name, World::from_toml(text).unwrap_or_else(|why| panic!("{why}")));
    let mut worlds: BTreeMap<&str, World> = page::worlds(&page).into_iter().map(load).collect();
    worlds.insert("preset", preset());

    let lines = page::blocks(&page, "vectors").into_iter().flat_map(str::lines);
    let mut untrue = Vec::new();
    for line in lines.filter(|line| !line.starts_with('#')) {
        let (call, stated) = line.split_once(" -> ").unwrap_or_else(|| panic!("no -> in {line}"));
        let actual = match words(call)[..] {
            [function, name, ref arguments @ ..] if worlds.contains_key(name) => {
                ask_world(&worlds[name], function, arguments)
            }
            ref call => compute(call),
        };
        if actual != stated {
            untrue.push(format!("{line}\n    but the generator gives {actual}"));
        }
    }
    assert!(untrue.is_empty(), "{PAGE} says:\n{}", untrue.join("\n"));
}

fn compute(call: &[&str]) -> String {
    match *call {
        ["hash_bytes", text] => hex(hash_bytes(text.as_bytes())),
        ["seed", text] => hex(text.parse::<Seed>().unwrap().bits()),
        ["key", seed, name] => {
            let Key { column, row } = Key::new(int(seed), name);
            joined([column, row].map(|[low, high]| hex((u64::from(high) << 32) | u64::from(low))))
        }
        ["hash", seed, name, x, z] => {
            format!("{:#010X}", hash(Key::new(int(seed), name), int(x), int(z)))
        }
        ["fade", remainder, period] => fade(int(remainder), int(period)).to_string(),
        ["lerp", from, to, weight] => lerp(int(from), int(to), int(weight)).to_string(),
        ["noise", seed, name, x, z, period] => {
            joined(value_noise(Key::new(int(seed), name), int(x), int(z), int(period)))
        }
        ["round", value, factor] => quantize(value.parse().unwrap(), int(factor)).to_string(),
        ["digest", ref numbers @ ..] => digest(numbers.iter().map(|word| int::<i64>(word))),
        ["block", size, index, level] => {
            sample_block(int(index), int(level), int(size)).to_string()
        }
        ["clean", scope, min_area, passes, rows] => clean(scope, min_area, passes, rows),
        _ => panic!("unknown vector {call:?}"),
    }
}

fn ask_world(world: &World, function: &str, arguments: &[&str]) -> String {
    let chunk = |x, z| world.chunk(ChunkCoord::new(int(x), int(z))).unwrap();
    match (function, arguments) {
        ("sample", [x, z]) => {
            let region = Region::from_block(0, Block::new(int(x), int(z)), 1, 1);
            joined(LAYERS.map(|layer| stored(world, layer, region)[0]))
        }
        ("region", [layer, level, x, z, width, height]) => {
            let region = Region::new(int(level), int(x), int(z), int(width), int(height));
            digest(stored(world, layer, region))
        }
        ("plant", [x, z, index]) => joined(plant(&chunk(x, z).plants()[int::<usize>(index)])),
        ("spawn_plot", [x, z, index]) => {
            joined(spawn_plot(&chunk(x, z).spawn_plots()[int::<usize>(index)]))
        }
        ("chunk", [x, z]) => {
            let chunk = chunk(x, z);
            joined([
                digest(chunk.biomes().iter().copied()),
                chunk.plants().len().to_string(),
                digest(chunk.plants().iter().flat_map(plant)),
                chunk.spawn_plots().len().to_string(),
                digest(chunk.spawn_plots().iter().flat_map(spawn_plot)),
            ])
        }
        _ => panic!("unknown vector {function} {arguments:?}"),
    }
}

fn stored(world: &World, layer: &str, region: Region) -> Vec<i32> {
    if world.layer(layer).unwrap().encoding() == Encoding::Id {
        let mut ids = vec![0_u8; region.samples()];
        world.fill(layer, region, &mut ids).unwrap();
        return ids.into_iter().map(i32::from).collect();
    }
    let mut values = vec![0; region.samples()];
    world.fill(layer, region, &mut values).unwrap();
    values
}

fn clean(scope: &str, min_area: &str, passes: &str, rows: &str) -> String {
    let mut keys =
        format!("[patches]\nscope = '{scope}'\nmin_area = {min_area}\npasses = {passes}");
    let patches =
        Patches::read(parse(&mut keys, false, &mut Problems::default()).unwrap().get("patches"));
    let (mut ids, width) =
        (rows.replace('/', "").into_bytes(), rows.find('/').unwrap_or(rows.len()));
    patches.clean(&mut ids, width);
    ids.chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/")
}

fn plant(plant: &Plant) -> [i64; 9] {
    let [width, height, depth] = plant.size;
    let [x, z, width, height, depth, spacing] =
        [plant.x, plant.z, width, height, depth, plant.spacing].map(thousandths);
    let yaw = (plant.yaw / TAU * 65536.0).round();
    assert_eq!(yaw * (TAU / 65536.0), plant.yaw, "a yaw is not the double that {PAGE} gives");
    [plant.id.into(), plant.species.into(), x, z, width, height, depth, yaw as i64, spacing]
}

fn spawn_plot(plot: &SpawnPlot) -> [i64; 4] {
    [plot.plot[0], plot.plot[1], plot.biome.into(), thousandths(plot.weight)]
}

fn thousandths(value: f64) -> i64 {
    let whole = (value * 1000.0).round();
    assert_eq!(whole / 1000.0, value, "{PAGE} promises whole thousandths");
    whole as i64
}

fn digest(numbers: impl IntoIterator<Item: Into<i64>>) -> String {
    let bytes = numbers.into_iter().flat_map(|number| number.into().to_le_bytes());
    hex(hash_bytes(&bytes.collect::<Vec<u8>>()))
}

/// Splits at spaces, except between double quotes.
fn words(call: &str) -> Vec<&str> {
    let parts = call.split('"').zip([false, true].into_iter().cycle());
    let split = |(part, is_quoted)| {
        if is_quoted { vec![part] } else { str::split_whitespace(part).collect() }
    };
    parts.flat_map(split).collect()
}

fn int<T: TryFrom<i128, Error: Debug>>(word: &str) -> T {
    let (digits, radix) = word.strip_prefix("0x").map_or((word, 10), |digits| (digits, 16));
    let number = i128::from_str_radix(digits, radix).unwrap_or_else(|why| panic!("{word}: {why}"));
    number.try_into().unwrap()
}

fn hex(value: u64) -> String {
    format!("{value:#018X}")
}

fn joined(results: impl IntoIterator<Item: ToString>) -> String {
    results.into_iter().map(|result| result.to_string()).collect::<Vec<_>>().join(" ")
}
