//! Each format, read back by a program that is not ours.

use super::{
    HOSTILE_SPECIES, Shell, arguments, assert_close, chunks_over, numbers, terrain, values,
};
use crate::worlds::{preset, region_around};
use serde_json::{Value, json};
use vastmap::{Block, Chunk, Plant, Region, World};

/// Far away, wider than tall, and taller than one block of an EXR file.
const HILLS: Region = Region::new(5, (1 << 55) + 3, -(1 << 50), 83, 37);

impl Shell {
    /// The samples of an array of the region's shape, row by row.
    fn array(&self, expression: &str, region: Region) -> Vec<f64> {
        let read = self.python(&format!("[(it := numpy.asarray({expression})).shape[:2], it]"));
        assert_eq!(read[0], json!([region.height, region.width]));
        numbers(&read[1])
    }

    fn rasterise(&self, map: &str, flags: &str) {
        let mut command = self.prepare("tmxrasterizer", &format!("{flags} {map} map.png"));
        let output = command.env("QT_QPA_PLATFORM", "offscreen").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

fn blocks(region: Region) -> impl Iterator<Item = Block> {
    let columns = move |z| (0..region.width).map(move |x| Block::new(region.x + i64::from(x), z));
    (0..region.height).flat_map(move |z| columns(region.z + i64::from(z)))
}

/// What `read` finds for each block of a region in its chunk.
fn of_chunks<T>(world: &World, region: Region, read: impl Fn(&Chunk, usize) -> T) -> Vec<T> {
    let chunks = chunks_over(world, region);
    let of_block =
        |block| chunks.iter().find_map(|it| Some(read(it, it.index_of(block)?))).unwrap();
    blocks(region).map(of_block).collect()
}

/// The plants in a region, with `x` and `z` from its corner.
fn plants_in(world: &World, region: Region) -> Vec<Plant> {
    let mut plants = Vec::new();
    for chunk in chunks_over(world, region) {
        for mut plant in chunk.plants().iter().copied() {
            plant.x += (chunk.origin().x - region.x) as f64;
            plant.z += (chunk.origin().z - region.z) as f64;
            plants.push(plant);
        }
    }
    plants.retain(|it| {
        (0.0..region.width.into()).contains(&it.x) && (0.0..region.height.into()).contains(&it.z)
    });
    assert!(plants.len() > 20, "so few plants prove little");
    plants
}

fn near_the_start(world: &World, width: u32, height: u32) -> Region {
    let start = world.start().unwrap();
    region_around(0, start.x, start.z, width, height)
}

#[test]
#[ignore = "needs numpy and Pillow"]
fn numpy_and_pillow_read_heights_and_biomes() {
    let (shell, world) = (Shell::new(), terrain());
    let heights = values(&world, "height", HILLS);
    let mut ids = vec![0_u8; HILLS.samples()];
    world.fill("biome", HILLS, &mut ids).unwrap();
    let ids: Vec<f64> = ids.into_iter().map(f64::from).collect();
    for (file, reader) in [
        ("a.npy", "numpy.load('a.npy')"),
        ("a.png", "Image.open('a.png')"),
        ("a.r16", "numpy.fromfile('a.r16', '<u2').reshape(37, 83)"),
    ] {
        shell.export(&format!("terrain -o {file} --layer biome {}", arguments(HILLS)));
        assert_close(shell.array(reader, HILLS), &ids, 0.0);
        shell.export(&format!("terrain -o {file} --layer height {}", arguments(HILLS)));
        let sidecar = shell.sidecar(file);
        let (low, step) = (numbers(&sidecar["height_range"])[0], sidecar["step"].as_f64());
        let metres = |stored: f64| step.map_or(stored, |step| low + stored * step);
        assert_close(
            shell.array(reader, HILLS).into_iter().map(metres),
            &heights,
            step.map_or(1e-9, |step| 0.51 * step),
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_reader_that_uses_doubles_gets_the_seed_and_the_origin_exactly() {
    let shell = Shell::new();
    shell.export("flat --seed -1 --set cells.size=48 -o a.npy --from -4611686018427387901,4611686018427387001 --size 3x2");
    let read = shell.python("json.load(open('a.npy.json'), parse_int=float)");
    assert_eq!(read["origin"], json!(["-4611686018427387901", "4611686018427387001"]));
    assert_eq!(
        [&read["world"], &read["seed"], &read["set"][0]],
        ["flat", "18446744073709551615", "cells.size=48"]
    );
}

#[test]
#[ignore = "needs OpenImageIO, which reads with OpenEXR"]
fn openexr_reads_real_heights_in_three_channels() {
    // The second is taller than a band.
    for region in [
        HILLS,
        Region {
            width: 5,
            height: 256 * std::thread::available_parallelism().unwrap().get() as u32 + 21,
            ..HILLS
        },
    ] {
        let shell = Shell::new();
        shell.export(&format!("terrain -o a.exr {}", arguments(region)));
        let image = "__import__('OpenImageIO').ImageInput.open('a.exr')";
        let spec = shell.python(&format!("[(it := {image}.spec()).channelnames, str(it.format)]"));
        assert_eq!(spec, json!([["R", "G", "B"], "float"]));
        let heights = values(&terrain(), "height", region).into_iter();
        let expected: Vec<f64> = heights.flat_map(|it| [f64::from(it as f32); 3]).collect();
        assert_close(shell.array(&format!("{image}.read_image()"), region), &expected, 1e-9);
    }
}

#[test]
#[ignore = "needs numpy and Pillow"]
fn pillow_reads_the_chunks_blend_weights_from_splat_maps() {
    for (name, world) in [("terrain", terrain()), ("flat", preset())] {
        let (shell, region) = (Shell::new(), near_the_start(&world, 300, 70));
        shell.export(&format!("{name} -o a.png --layer splat {}", arguments(region)));
        let sidecar = shell.sidecar("a.png");
        let maps =
            format!("numpy.dstack([Image.open(it) for it in {}])", sidecar["tiles"][0]["files"]);
        let channels =
            sidecar["channels"].as_array().unwrap().iter().flat_map(|it| it.as_array().unwrap());
        let channels: Vec<u64> = channels.map(|biome| biome["id"].as_u64().unwrap()).collect();
        let sampled =
            blocks(region).map(|block| ([world.biome_at(block).unwrap().id; 4], [255, 0, 0, 0]));
        let blends: Vec<_> = match name {
            "flat" => sampled.collect(),
            _ => of_chunks(&world, region, |chunk, at| {
                let blend = chunk.surface().unwrap().blends()[at];
                (blend.biomes, blend.weights)
            }),
        };
        assert!(name == "flat" || blends.iter().any(|it| it.1[1] > 50));
        let weights = blends.into_iter().flat_map(|(ids, weights)| {
            let weight = move |id: Option<&u64>| {
                (0..4)
                    .filter(|n| Some(&ids[*n].into()) == id)
                    .map(|n| f64::from(weights[n]))
                    .sum::<f64>()
            };
            (0..channels.len().next_multiple_of(4)).map(|at| channels.get(at)).map(weight)
        });
        assert_close(shell.array(&maps, region), &weights.collect::<Vec<f64>>(), 0.0);
    }
}

#[test]
#[ignore = "needs Python"]
fn python_reads_the_chunks_plants_and_spawn_plots_from_both_kinds_of_list() {
    let far = Region::new(0, -(1 << 61) - 21, 1 << 40, 150, 70);
    for (name, world, region) in
        [("flat", preset(), far), ("terrain", terrain(), region_around(0, 3014, 2128, 150, 70))]
    {
        let shell = Shell::new();
        for (file, reader) in [
            ("a.csv", "list(csv.DictReader(open('a.csv')))"),
            ("a.jsonl", "[json.loads(it) for it in open('a.jsonl')]"),
        ] {
            let columns = |keys: &str| {
                numbers(&shell.python(&format!(
                    "[float(row[key]) for row in {reader} for key in '{keys}'.split()]"
                )))
            };
            let names = |key: &str| shell.python(&format!("[row['{key}'] for row in {reader}]"));
            shell.export(&format!("{name} -o {file} {}", arguments(region)));
            let plants = plants_in(&world, region);
            let fields = |it: &Plant| {
                [it.x, it.y, it.z, it.size[0], it.size[1], it.size[2], it.yaw, it.id.into()]
            };
            assert_close(
                columns("x y z width height depth yaw id"),
                &plants.iter().flat_map(fields).collect::<Vec<_>>(),
                1e-6,
            );
            let species =
                plants.iter().map(|it| world.species()[usize::from(it.species)].name.as_str());
            assert_eq!(names("species"), species.collect::<Value>());

            shell.export(&format!("{name} -o {file} --layer spawn_plots {}", arguments(region)));
            let plots =
                chunks_over(&world, region).into_iter().flat_map(|it| it.spawn_plots().to_vec());
            let plots = plots.map(|it| {
                [
                    (it.plot[0] * 4 - region.x) as f64,
                    (it.plot[1] * 4 - region.z) as f64,
                    it.biome.into(),
                    it.weight,
                ]
            });
            let inside =
                plots.filter(|it| (0.0..150.0).contains(&it[0]) && (0.0..70.0).contains(&it[1]));
            assert_close(
                columns("x z biome_id weight"),
                &inside.flatten().collect::<Vec<_>>(),
                1e-9,
            );
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_name_that_begins_like_a_formula_stays_text_in_a_csv() {
    let shell = Shell::new();
    shell.write_hostile_world();
    let names = |layer: &str, key: &str| {
        shell.export(&format!(
            "hostile.toml -o a.csv --layer {layer} --from -512,-512 --size 1024x1024"
        ));
        shell.python(&format!("sorted({{row['{key}'] for row in csv.DictReader(open('a.csv'))}})"))
    };
    assert_eq!(names("plants", "species"), json!(["'+a", "'-b,\"c\"", "'=1+1", "'@d", "../e/f"]));
    assert_eq!(names("spawn_plots", "biome"), json!(["'=SUM(A1)/.."]));
    shell.export("hostile.toml -o a.jsonl --from -512,-512 --size 1024x1024");
    let plain = shell.python("list({json.loads(it)['species'] for it in open('a.jsonl')})");
    assert!(HOSTILE_SPECIES.iter().all(|name| plain.as_array().unwrap().contains(&json!(name))));
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer, numpy and Pillow"]
fn tiled_draws_the_chunks_biomes_with_each_plant_in_its_place() {
    let (shell, world, region) =
        (Shell::new(), preset(), Region::new(0, -(1 << 60) - 45, 1 << 35, 101, 45));
    shell.export(&format!("flat -o a.tmj {}", arguments(region)));
    shell.rasterise("a.tmj", "--hide-layer plants");
    let colors = of_chunks(&world, region, |chunk, at| {
        world.biome(chunk.biomes()[at]).unwrap().color.map(f64::from)
    });
    let drawn = shell.array("numpy.asarray(Image.open('map.png'))[8::16, 8::16, :3]", region);
    assert_close(drawn, colors.as_flattened(), 0.0);

    shell.rasterise("a.tmj", "--hide-layer biome");
    let cover = shell.array(
        "numpy.asarray(Image.open('map.png'))[..., 3].reshape(45, 16, 101, 16).max((1, 3))",
        region,
    );
    let plants = plants_in(&world, region);
    assert!(plants.iter().all(|it| cover[it.z as usize * 101 + it.x as usize] > 0.0));
    for at in (0..cover.len()).filter(|at| cover[*at] > 0.0) {
        let (x, z) = ((at % 101) as f64 + 0.5, (at / 101) as f64 + 0.5);
        assert!(
            plants
                .iter()
                .any(|it| (it.x - x).hypot(it.z - z) < 0.8 + it.size[0].hypot(it.size[2]) / 2.0),
            "{x}, {z}"
        );
    }
    let objects =
        shell.python("[it['name'] for it in json.load(open('a.tmj'))['layers'][1]['objects']]");
    assert_eq!(
        objects,
        plants
            .iter()
            .map(|it| world.species()[usize::from(it.species)].name.as_str())
            .collect::<Value>()
    );
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer, numpy and Pillow"]
fn tiled_draws_a_side_worlds_blocks_with_their_trees_and_structures() {
    let (shell, world) = (Shell::new(), World::preset("side").unwrap());
    let marker = world.markers(Block::new(-4000, -4000), Block::new(4000, 4000)).unwrap().remove(0);
    let region = region_around(0, marker.at.x, marker.at.z, 130, 75);
    shell.export(&format!("side -o a.tmj {}", arguments(region)));
    let ids = of_chunks(&world, region, |chunk, at| chunk.section().unwrap().blocks()[at]);
    let mut sampled = vec![0_u8; region.samples()];
    world.fill("block", region, &mut sampled).unwrap();
    assert!(ids != sampled, "nothing is built here");
    shell.rasterise("a.tmj", "--hide-layer structures --hide-layer foliage");
    let labels = world.layer("block").unwrap().labels();
    let colors: Vec<f64> =
        ids.iter().flat_map(|id| labels[usize::from(*id)].color.map(f64::from)).collect();
    assert_close(
        shell.array("numpy.asarray(Image.open('map.png'))[8::16, 8::16, :3]", region),
        &colors,
        0.0,
    );
    shell.rasterise("a.tmj", "--show-layer foliage");
    let cover = shell.array("numpy.asarray(Image.open('map.png'))[12::16, 8::16, 3]", region);
    let is_green = |id: &u8| ["leaves", "grass"].contains(&&*labels[usize::from(*id)].name);
    assert!(cover.iter().map(|alpha| *alpha > 0.0).eq(ids.iter().map(is_green)));
    let structure = shell.python("json.load(open('a.tmj'))['layers'][2]['objects'][0]");
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|key| structure[key].as_f64().unwrap() / 16.0);
    assert!(
        structure["name"] == marker.name
            && (x..x + width).contains(&65.0)
            && (y..y + height).contains(&37.0)
    );
}

#[test]
#[ignore = "needs Python"]
fn a_buildings_rectangle_turned_about_its_corner_lies_around_its_centre() {
    let (shell, world, region) =
        (Shell::new(), terrain(), region_around(0, -19072, -2176, 128, 64));
    shell.export(&format!("terrain -o a.tmj {}", arguments(region)));
    let centre = "it['x'] + 1j * it['y'] + (it['width'] + 1j * it['height']) / 2 * numpy.exp(1j * numpy.radians(it['rotation']))";
    let objects = "json.load(open('a.tmj'))['layers'][2]['objects']";
    let found =
        shell.python(&format!("numpy.array([{centre} for it in {objects}]).view(float) / 16"));
    let mut centres = Vec::new();
    for chunk in chunks_over(&world, region) {
        let [x, z] = [chunk.origin().x - region.x, chunk.origin().z - region.z].map(|it| it as f64);
        centres.extend(chunk.surface().unwrap().buildings().iter().map(|it| [x + it.x, z + it.z]));
    }
    centres.retain(|[x, z]| (0.0..128.0).contains(x) && (0.0..64.0).contains(z));
    assert_close(numbers(&found), centres.as_flattened(), 0.01);
}
