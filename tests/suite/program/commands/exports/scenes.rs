//! Meshes as .glb, and whole scenes for an engine.

use super::{Shell, chunks_over, numbers};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use vastmap::{Block, Position, Region, World};

/// A village of `frontier` with a bridge, off the grid of patches.
const VILLAGE: Region = Region::new(0, 3650, 1380, 256, 256);

struct Glb {
    json: Value,
    bytes: Vec<u8>,
}

impl Glb {
    fn read(file: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
        let end = 20 + word(12);
        assert_eq!(
            (&file[..4], word(4), word(8), &file[16..20]),
            (&b"glTF"[..], 2, file.len(), &b"JSON"[..])
        );
        assert_eq!(
            (end % 4, &file[end + 4..end + 8], end + 8 + word(end)),
            (0, &b"BIN\0"[..], file.len())
        );
        Self {
            json: serde_json::from_slice(&file[20..end]).unwrap(),
            bytes: file[end + 8..].to_vec(),
        }
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn node(&self, name: &str) -> Option<&Value> {
        self.json["nodes"].as_array().unwrap().iter().find(|it| it["name"] == name)
    }

    fn view<T: bytemuck::Pod>(&self, accessor: &Value) -> Vec<T> {
        let view = self.item("bufferViews", &self.item("accessors", accessor)["bufferView"]);
        let [start, length] =
            ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        self.bytes[start..][..length]
            .chunks(size_of::<T>())
            .map(bytemuck::pod_read_unaligned)
            .collect()
    }

    fn mesh(&self, node: &str) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
        let primitive = &self.item("meshes", &self.node(node).unwrap()["mesh"])["primitives"][0];
        (self.view(&primitive["attributes"]["POSITION"]), self.view(&primitive["indices"]))
    }

    /// The instances under one of the root nodes.
    fn things(&self, sort: &str) -> Vec<&Value> {
        let children = |node: &Value| {
            Vec::from_iter(
                node["children"].as_array().unwrap().iter().map(|it| self.item("nodes", it)),
            )
        };
        self.node(sort)
            .map_or(Vec::new(), |root| children(root).into_iter().flat_map(children).collect())
    }
}

fn table(shell: &Shell, file: &str) -> Vec<Value> {
    let bytes = shell.read(file);
    if file.ends_with("jsonl") {
        return serde_json::Deserializer::from_slice(&bytes)
            .into_iter()
            .map(Result::unwrap)
            .collect();
    }
    let mut reader = csv::Reader::from_reader(&bytes[..]);
    let fields = reader.headers().unwrap().clone();
    let cell = |text: &str| text.parse().unwrap_or_else(|_| json!(text));
    reader.records().map(|row| fields.iter().zip(row.unwrap().iter().map(cell)).collect()).collect()
}

#[test]
fn a_glb_has_the_finest_ground_its_water_and_all_that_stands_on_it() {
    let (shell, world) = (Shell::new(), World::preset("frontier").unwrap());
    shell.export("frontier -o land.glb --from 3650,1380 --size 256x200");
    let (glb, corner) =
        (Glb::read(&shell.read("land.glb")), Position::corner(Block::new(VILLAGE.x, VILLAGE.z)));
    let ground_at = |x: f64, z: f64| world.ground_at(corner.moved(x, z)).unwrap();

    let (vertices, triangles) = glb.mesh("ground");
    assert_eq!((vertices.len(), triangles.len()), (257 * 201, 2 * 256 * 200));
    assert!(matches!(vertices[..], [[0.0, _, 0.0], .., [256.0, _, 200.0]]));
    assert!(
        vertices
            .iter()
            .step_by(37)
            .all(|[x, y, z]| *y == ground_at((*x).into(), (*z).into()).height as f32)
    );
    let (water, wet) = glb.mesh("water");
    for (vertices, triangle) in
        triangles.iter().map(|it| (&vertices, it)).chain(wet.iter().map(|it| (&water, it)))
    {
        let [a, b, c] = triangle.map(|it| glam::Vec3::from(vertices[it as usize]));
        assert!((b - a).cross(c - a).y > 0.0);
    }
    let depths = water.iter().map(|[x, y, z]| (ground_at((*x).into(), (*z).into()), f64::from(*y)));
    assert!(depths.clone().any(|it| it.0.water > 0.2));
    assert!(
        depths
            .into_iter()
            .all(|(ground, y)| ((y - ground.height).max(0.0) - ground.water).abs() < 1e-3)
    );

    let chunks = chunks_over(&world, VILLAGE);
    let is_inside = |at: Position| matches!(at.offset_from(corner), [0.0..256.0, 0.0..200.0]);
    let plants =
        chunks.iter().flat_map(|chunk| chunk.plants().iter().map(|it| (chunk.position_of(it), it)));
    let plants: Vec<_> = plants.filter(|it| is_inside(it.0)).collect();
    assert_eq!(glb.things("plants").len(), plants.len());
    for node in glb.things("plants").into_iter().step_by(9) {
        let [at, scale, turn] = ["translation", "scale", "rotation"].map(|key| numbers(&node[key]));
        let (_, plant) =
            plants.iter().find(|it| it.0.distance(corner.moved(at[0], at[2])) < 1e-3).unwrap();
        let facing = glam::DQuat::from_slice(&turn) * glam::DVec3::X;
        assert!((at[1] - plant.y).abs() < 0.2 && (scale[1] - plant.size[1]).abs() < 1e-4, "{node}");
        assert!(
            (facing.x - plant.yaw.cos()).abs() + (facing.z - plant.yaw.sin()).abs() < 1e-4,
            "{node}"
        );
    }
    assert!(glb.things("buildings").len() > 8 && !glb.things("bridges").is_empty());
    assert!(glb.json["meshes"].as_array().unwrap().len() < 50, "instances share their meshes");
}

#[test]
fn the_tiles_of_a_glb_meet_far_out_and_height_leaves_out_what_stands_on_them() {
    let shell = Shell::new();
    shell.export(&format!(
        "terrain -o a.glb --layer height --from {},-4000 --size 70x40 --level 3 --tile 40",
        1_i64 << 61
    ));
    let [west, east] = ["a_x0_y0.glb", "a_x1_y0.glb"].map(|name| Glb::read(&shell.read(name)));
    assert_eq!(east.node("ground").unwrap()["translation"], json!([320.0, 0.0, 0.0]));
    let (left, right) = (west.mesh("ground").0, east.mesh("ground").0);
    assert!(
        (0..=40).all(|row| left[41 * row + 40] == [320.0, right[31 * row][1], 8.0 * row as f32])
    );
    assert!(left.iter().any(|it| it[1] != left[0][1]) && west.node("plants").is_none());

    shell.write_hostile_world();
    shell.export("hostile.toml -o b.glb --from 0,0 --size 200x200");
    assert!(Glb::read(&shell.read("b.glb")).node("plants_-b,\"c\"").is_some());
}

#[test]
fn a_scene_has_every_part_in_its_engines_axes_and_replaces_the_one_before() {
    let (shell, world) = (Shell::new(), World::preset("frontier").unwrap());
    let chunk =
        chunks_over(&world, VILLAGE).into_iter().find(|it| !it.buildings().is_empty()).unwrap();
    let house = chunk.buildings()[0];
    let [x, z] = Position::corner(chunk.origin())
        .moved(house.x, house.z)
        .offset_from(Position::corner(Block::new(VILLAGE.x, VILLAGE.z)));
    let (y, yaw) = (house.y, house.yaw.to_degrees());
    for (engine, size, ground, list, expected) in [
        ("unity", 257, "height.raw", "csv", [x, y, 256.0 - z, yaw, house.size[1]]),
        (
            "unreal",
            253,
            "height.png",
            "csv",
            [100.0 * x, 100.0 * z, 100.0 * y, yaw, 100.0 * house.size[2]],
        ),
        ("terrain3d", 256, "height.exr", "jsonl", [x, y, z, -yaw, house.size[1]]),
        ("godot", 256, "land.glb", "jsonl", [x, y, z, -yaw, house.size[1]]),
    ] {
        shell.export(&format!(
            "frontier --for {engine} -o out/ --from 3650,1380 --size {size}x{size}"
        ));
        let sidecar = shell.sidecar("out/scene");
        let listed: BTreeSet<String> = sidecar["files"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("out/{}", it.as_str().unwrap()))
            .collect();
        let written =
            shell.tree().into_iter().filter(|it| it.starts_with("out/") && it != "out/scene.json");
        assert_eq!(BTreeSet::from_iter(written), listed, "{engine}");
        assert!(
            [ground, "water_kind.png", "road.png"]
                .iter()
                .all(|it| listed.contains(&format!("out/{it}")))
        );

        let [plants, buildings, places, roads] = ["plants", "buildings", "places", "roads"]
            .map(|it| table(&shell, &format!("out/{it}.{list}")));
        let matches = |row: &Value| {
            ["x", "y", "z", "yaw_degrees", "size_y"]
                .iter()
                .zip(expected)
                .all(|(key, it)| (row[key].as_f64().unwrap() - it).abs() < 0.01)
        };
        assert!(buildings.iter().any(matches), "{engine}: {expected:?} is not among {buildings:?}");
        assert!(
            plants.len() > 100 && plants.iter().enumerate().all(|(index, it)| it["index"] == index)
        );
        assert!(places.iter().any(|it| it["kind"] == "village" && it["name"] != ""));
        assert!(
            roads.iter().any(|it| it["is_bridge"] == true)
                && roads.iter().any(|it| it["is_bridge"] == false)
        );

        let splat = &sidecar["layers"]["splat"];
        let channels = splat["channels"]
            .as_array()
            .map(|files| files.iter().flat_map(|it| it.as_array().unwrap().clone()).collect());
        let biomes: Vec<Value> =
            channels.unwrap_or_else(|| splat["textures"].as_array().unwrap().clone());
        let ids: BTreeSet<u8> = biomes.iter().map(|it| it["id"].as_u64().unwrap() as u8).collect();
        assert!(ids.len() < 8 && chunk.biomes().iter().all(|it| ids.contains(it)), "{ids:?}");
    }
}

#[test]
fn a_scenes_splat_maps_add_up_and_its_heights_are_those_of_a_lone_export() {
    let shell = Shell::new();
    let area = "terrain --for unity --from 4096,1024 --size 129x129 --level 2 --range fit";
    shell.export(&format!("{area} -o out"));
    shell.export(&format!("{area} -o alone.raw"));
    assert_eq!(shell.read("out/height.raw"), shell.read("alone.raw"));
    let sidecar = shell.sidecar("out/scene");
    assert_eq!(
        sidecar["layers"]["height"]["tiles"][0]["importer"],
        shell.sidecar("alone.raw")["tiles"][0]["importer"]
    );
    let maps = sidecar["layers"]["splat"]["tiles"][0]["files"].as_array().unwrap().iter();
    let maps: Vec<_> = maps
        .map(|it| {
            image::load_from_memory(&shell.read(&format!("out/{}", it.as_str().unwrap())))
                .unwrap()
                .into_rgba8()
        })
        .collect();
    assert!((0..128 * 128).all(|at| {
        maps.iter()
            .flat_map(|map| &map.as_raw()[4 * at..][..4])
            .map(|it| u32::from(*it))
            .sum::<u32>()
            == 255
    }));

    shell.write("out/road.png", "mine");
    shell.write("out/notes.txt", "mine");
    shell.export(&format!("{area} -o out"));
    let refusal = shell
        .exits(1, "export frontier --for unity --from 0,0 --size 33x33 -o out --backend cpu")
        .err;
    assert!(
        refusal.contains("road.png")
            && shell.read("out/road.png") == b"mine"
            && shell.read("out/notes.txt") == b"mine"
    );
}
