//! A side world's Tiled map against the map as it is painted.

use super::Shell;
use crate::program::{Picture, read_png};
use serde_json::Value;

/// For each cell: the name of its block, and the colour of the top of its foliage tile.
fn cells(shell: &Shell, file: &str) -> Vec<(String, Option<[u8; 3]>)> {
    let map: Value = serde_json::from_slice(&shell.read(file)).unwrap();
    let named = |key: &str, name: &str| {
        map[key].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone()
    };
    let data = |name: &str| super::numbers(&named("layers", name)["data"]);
    let (set, names) = (named("tilesets", "foliage"), named("tilesets", "block")["tiles"].clone());
    let (_, pixels) = read_png(&shell.read(set["image"].as_str().unwrap()));
    let cell = |(block, tile): (f64, f64)| {
        let color = (tile > 0.0).then(|| {
            let id = (tile - set["firstgid"].as_f64().unwrap()) as usize;
            let at = 4 * 16 * (id / 16 * 256 + id % 16);
            [0, 1, 2].map(|channel| pixels[at + channel])
        });
        (names[block as usize - 1]["properties"][1]["value"].as_str().unwrap().to_owned(), color)
    };
    data("block").into_iter().zip(data("foliage")).map(cell).collect()
}

#[test]
fn foliage_turf_and_frost_lie_where_the_map_paints_them_however_the_area_is_cut() {
    let (shell, world) = (Shell::new(), vastmap::World::preset("side").unwrap());
    let keys = |name: &str| {
        format!("--set 'biomes.{name}.foliage=\"#f000f0\"' --set biomes.{name}.frost=0.4")
    };
    let side = format!(
        "side {}",
        Vec::from_iter(world.biomes().iter().map(|it| keys(&it.name))).join(" ")
    );
    let at = vastmap::Block::new(-576, 352);
    let from = format!("--from {},{}", at.x - 96, at.z - 32);
    shell.export(&format!("{side} -o a.tmj {from} --size 192x64"));
    shell.run(&format!(
        "render {side} -o a.png --at {},{} --zoom 8 --size 1536x512 --without markers",
        at.x, at.z
    ));
    let (cells_found, picture) = (cells(&shell, "a.tmj"), Picture::from_png(&shell.read("a.png")));
    let mut seen = std::collections::BTreeSet::new();
    for (index, (block, color)) in cells_found.iter().enumerate().skip(192) {
        if block == "grass" {
            assert_eq!(*color, Some([240, 0, 240]));
        } else if block == "leaves" || block == "dirt" {
            // The picture is centred on the middle of a block, so this is near the top of the cell.
            let [red, green, blue] = picture.pixels[(index / 192 * 8 - 3) * 1536 + index % 192 * 8];
            let painted = match () {
                _ if green < red / 4 => Some([240, 0, 240]),
                _ if blue >= red => Some([240, 247, 255]),
                _ => None,
            };
            assert_eq!(*color, painted, "{block} at {index} is {red}, {green}, {blue}");
            seen.insert((block, painted));
        }
    }
    assert_eq!(seen.len(), 4, "leaves with and without frost, and dirt with and without turf");

    shell.export(&format!("{side} -o b.tmj {from} --size 192x64 --tile 8"));
    for (x, y) in (0..24).flat_map(|x| (0..8).map(move |y| (x, y))) {
        let rows = cells_found.chunks(192).skip(8 * y).take(8);
        let part = Vec::from_iter(rows.flat_map(|row| row[8 * x..][..8].to_vec()));
        assert_eq!(cells(&shell, &format!("b_x{x}_y{y}.tmj")), part);
    }
}
