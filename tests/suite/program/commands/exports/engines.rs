//! Exports, imported by each engine's rules from the sidecar alone.

use super::{Shell, arguments, assert_close, chunks_over, numbers, terrain, values};
use crate::program::read_png;
use serde_json::{Value, json};
use std::collections::HashMap;
use vastmap::Region;

/// From a height's column, row and code to its place.
type Place = Box<dyn Fn([f64; 3]) -> [f64; 3]>;

/// Each height's metres east and south of the point that lists count from, and above the sea.
fn import(shell: &Shell, file: &str) -> Vec<[f64; 3]> {
    let (sidecar, mut points) = (shell.sidecar(file), Vec::new());
    let origin = numbers(&sidecar["list_origin"]);
    for tile in sidecar["tiles"].as_array().unwrap() {
        let importer = &tile["importer"];
        let list = |key: &str| numbers(&importer[key]);
        let number = |key: &str| importer[key].as_f64().unwrap();
        let (width, place): (f64, Place) = match sidecar["for"].as_str().unwrap() {
            "unity" => {
                let (size, position) = (list("terrain_size"), list("position"));
                let (quads, origin) = (number("resolution") - 1.0, origin.clone());
                let place = move |[column, row, code]: [f64; 3]| {
                    let shares = [column / quads, code / 65536.0, row / quads];
                    let [x, y, z] =
                        [0, 1, 2].map(|n| position[n] + shares[n] * size[n] - origin[n]);
                    [x, -z, y]
                };
                (quads + 1.0, Box::new(place))
            }
            "unreal" => {
                let component = number("section_size") * number("sections_per_component").sqrt();
                let quads = Vec::from_iter(list("components").iter().map(|it| it * component));
                assert_eq!(list("resolution"), [quads[0] + 1.0, quads[1] + 1.0]);
                assert!(list("components").iter().all(|count| *count <= 32.0));
                let (scale, location, origin) = (list("scale"), list("location"), origin.clone());
                let [across, down] = [0, 1].map(|n| (quads[n] / 2.0).floor());
                let place = move |[column, row, code]: [f64; 3]| {
                    let local = [column - across, row - down, (code - 32768.0) / 128.0];
                    [0, 1, 2].map(|n| (location[n] + local[n] * scale[n] - origin[n]) / 100.0)
                };
                (quads[0] + 1.0, Box::new(place))
            }
            _ => {
                let (position, range) = (list("import_position"), list("r16_range"));
                let (spacing, origin) = (number("vertex_spacing"), origin.clone());
                assert!(position.iter().all(|samples| samples % number("region_size") == 0.0));
                assert_eq!(list("import_position_metres"), [0, 1].map(|n| position[n] * spacing));
                let place = move |[column, row, code]: [f64; 3]| {
                    [
                        (position[0] + column) * spacing - origin[0],
                        (position[1] + row) * spacing - origin[2],
                        range[0] + code / 65535.0 * (range[1] - range[0]),
                    ]
                };
                (list("r16_size")[0], Box::new(place))
            }
        };
        let codes = (0..).map(f64::from).zip(shell.codes(tile["files"][0].as_str().unwrap()));
        points
            .extend(codes.map(|(at, code)| place([at % width, (at / width).floor(), code.into()])));
    }
    points
}

#[test]
fn importer_values_put_every_height_at_the_centre_of_its_square() {
    let far = (1_i64 << 57) + 1543;
    for (target, width, height, grid) in [
        ("unity --tile 33", 75, 36, [3, 2]),
        ("unreal --tile 127", 263, 130, [3, 2]),
        ("unreal", 190, 60, [1, 1]),
        ("unreal", 8400, 9, [3, 1]),
        ("terrain3d --tile 256", 521, 259, [3, 2]),
    ] {
        for range in ["world", "fit"] {
            let (shell, asked) = (Shell::new(), Region::new(3, far, -far, width, height));
            shell.export(&format!(
                "terrain --for {target} -o a.r16 --range {range} {}",
                arguments(asked)
            ));
            let sidecar = shell.sidecar("a.r16");
            assert_eq!(sidecar["origin"], json!([far << 3, -far << 3].map(|it| it.to_string())));
            assert_eq!(sidecar["grid"], json!(grid));
            let size = numbers(&sidecar["size"]);
            let area = Region { width: size[0] as u32, height: size[1] as u32, ..asked };
            let (heights, points) = (values(&terrain(), "height", area), import(&shell, "a.r16"));
            let mut is_covered = vec![false; heights.len()];
            let height_at = |[east, south, _]: &[f64; 3]| {
                let [column, row] = [east, south].map(|metres| (metres - 4.0) / 8.0);
                assert_eq!([column.fract(), row.fract()], [0.0; 2], "{target}");
                is_covered[(row * size[0] + column) as usize] = true;
                heights[(row * size[0] + column) as usize]
            };
            let expected: Vec<f64> = points.iter().map(height_at).collect();
            assert!(!is_covered.contains(&false));
            let slack = 0.51 * sidecar["step"].as_f64().unwrap();
            assert_close(points.iter().map(|it| it[2]), &expected, slack);
        }
    }
}

#[test]
fn listed_plants_stand_on_the_ground_that_the_importer_values_place() {
    // Level 2 lacks the finest bumps, which leave a few plants over half a metre off.
    for (level, tolerance, max_percent) in [(0, 0.01, 0), (2, 0.5, 5)] {
        let (shell, spacing) = (Shell::new(), f64::from(1 << level));
        let area = format!("--from 5120,2048 --size 253x253 --level {level}");
        shell.export(&format!("terrain -o p.jsonl {area}"));
        let plants = String::from_utf8(shell.read("p.jsonl")).unwrap();
        let plants = Vec::from_iter(plants.lines().map(|it| it.parse::<Value>().unwrap()));
        for target in ["unity", "unreal", "terrain3d"] {
            shell.export(&format!("terrain --for {target} -o a.r16 --range fit {area}"));
            let points = import(&shell, "a.r16");
            let first = [0, 1].map(|n| points.iter().map(|it| it[n]).fold(f64::MAX, f64::min));
            let on_grid = |metres: [f64; 2]| [0, 1].map(|n| (metres[n] - first[n]) / spacing);
            let mesh: HashMap<[i32; 2], f64> =
                points.iter().map(|&[x, z, y]| (on_grid([x, z]).map(|it| it as i32), y)).collect();
            let gap = |plant: &Value| {
                let [x, y, z] = ["x", "y", "z"].map(|key| plant[key].as_f64().unwrap());
                let [x, z] = on_grid([x, z]);
                let at =
                    |dx: i32, dz: i32| mesh.get(&[x.floor() as i32 + dx, z.floor() as i32 + dz]);
                let along = |dz| Some(at(0, dz)? + (at(1, dz)? - at(0, dz)?) * x.fract());
                Some((along(0)? + (along(1)? - along(0)?) * z.fract() - y).abs())
            };
            let gaps: Vec<f64> = plants.iter().filter_map(gap).collect();
            let off = gaps.iter().filter(|gap| **gap > tolerance).count();
            println!("{target}, level {level}: {off} of {} plants are off", gaps.len());
            assert!(
                gaps.len() > 100 && 100 * off <= max_percent * gaps.len(),
                "{target}: {off} of {}",
                gaps.len()
            );
        }
    }
}

/// For each block, row by row: its four biomes' places among the world's, and their weights.
fn blends(region: Region) -> Vec<[(usize, u8); 4]> {
    let (world, chunks) = (terrain(), chunks_over(&terrain(), region));
    let place = |id: u8| world.biomes().iter().position(|biome| biome.id == id).unwrap();
    let of_block = |index: i64| {
        let width = i64::from(region.width);
        let block = vastmap::Block::new(region.x + index % width, region.z + index / width);
        let blend = chunks.iter().find_map(|it| Some(it.surface()?.blends()[it.index_of(block)?]));
        std::array::from_fn(|n| (place(blend.unwrap().biomes[n]), blend.unwrap().weights[n]))
    };
    let blends: Vec<[(usize, u8); 4]> = (0..region.samples() as i64).map(of_block).collect();
    assert!(blends.iter().any(|blend| blend[1].1 > 50), "no biomes blend here");
    blends
}

fn at_the_start(width: u32, height: u32) -> Region {
    let start = terrain().start().unwrap();
    crate::worlds::region_around(0, start.x, start.z, width, height)
}

#[test]
fn unreal_gets_a_grey_picture_of_each_biomes_weight() {
    let (shell, region) = (Shell::new(), at_the_start(316, 64));
    shell.export(&format!("terrain --for unreal --layer splat -o a.png {}", arguments(region)));
    let (sidecar, blends) = (shell.sidecar("a.png"), blends(region));
    for (place, biome) in terrain().biomes().iter().enumerate() {
        assert_eq!(sidecar["channels"][place][0]["name"], biome.name.as_str());
        let (info, found) = read_png(&shell.read(&format!("a_layer{}.png", biome.id)));
        assert_eq!(
            (info.color_type, info.bit_depth),
            (png::ColorType::Grayscale, png::BitDepth::Eight)
        );
        let weight = |blend: &[(usize, u8); 4]| {
            blend.iter().filter(|it| it.0 == place).map(|it| it.1).sum::<u8>()
        };
        assert!(found == blends.iter().map(weight).collect::<Vec<u8>>(), "{}", biome.name);
    }
}

/// A flat world whose biomes take equal bands of temperature.
fn banded_world(count: u32) -> String {
    let biome = |id: u32| {
        let below = f64::from(id + 1) / f64::from(count);
        let bound = if id + 1 < count {
            format!("temperature = {{ below = {below} }}\n")
        } else {
            String::new()
        };
        format!(
            "[biomes.b{id}]\nid = {id}\ncolor = \"#123\"\n[[rules]]\nbiome = \"b{id}\"\n{bound}"
        )
    };
    format!("format = 1\nkind = \"flat\"\n{}", (0..count).map(biome).collect::<String>())
}

#[test]
fn a_world_of_many_biomes_gets_every_layer_for_unreal_and_no_control_map() {
    let (shell, area) = (Shell::new(), "--layer splat --from 0,0 --size 64x64 --level 9");
    shell.write("w.toml", &banded_world(100));
    shell.export(&format!("w.toml --for unreal -o a.png {area}"));
    let layers = (0..100).map(|id| read_png(&shell.read(&format!("a_layer{id}.png"))).1);
    let sums = Vec::from_iter(layers.map(|it| it.into_iter().map(usize::from).sum::<usize>()));
    assert!(sums.iter().sum::<usize>() == 255 * 64 * 64 && sums[64..].iter().any(|it| *it > 0));
    shell.fails(2, &format!("export w.toml --for terrain3d -o a.exr {area}"), "32 textures");
}

/// The base texture, the overlay and the blend of each pixel.
fn read_control_map(shell: &Shell, name: &str) -> Vec<[u32; 3]> {
    let image = exr::prelude::read_first_flat_layer_from_file(shell.path(name)).unwrap();
    let channels = image.layer_data.channel_data.list;
    let red = channels.iter().find(|it| it.name.eq("R")).unwrap();
    let exr::prelude::FlatSamples::F32(floats) = &red.sample_data else { panic!("not 32 bits") };
    assert!(floats.iter().all(|it| it.is_finite() && it.to_bits() % (1 << 14) == 0));
    floats
        .iter()
        .map(|it| it.to_bits())
        .map(|it| [it >> 27, it >> 22 & 31, it >> 14 & 255])
        .collect()
}

#[test]
fn terrain3d_gets_a_control_map_of_the_two_strongest_biomes() {
    let (shell, region) = (Shell::new(), at_the_start(512, 256));
    shell.export(&format!("terrain --for terrain3d --layer splat -o a.exr {}", arguments(region)));
    let pixels = read_control_map(&shell, "a.exr");
    assert_eq!(pixels.len(), region.samples());
    for ([base, overlay, blend], [first, second, ..]) in pixels.into_iter().zip(blends(region)) {
        assert_eq!([base as usize, overlay as usize], [first.0, second.0]);
        let share = f64::from(second.1) / (f64::from(first.1) + f64::from(second.1));
        assert!((f64::from(blend) - 255.0 * share).abs() < 0.51);
    }
    // Texture 31 over itself would be a NaN.
    shell.write("w.toml", &banded_world(32));
    shell.export("w.toml --for terrain3d --layer splat -o a.exr --from 0,0 --size 9x9 --level 9");
    assert!(read_control_map(&shell, "a.exr").iter().any(|it| it[0] == 31 && it[2] == 0));
}
