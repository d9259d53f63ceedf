//! What `check`, `sample` and `chunk` add for worlds that are seen from the side or have relief.

use super::Shell;
use crate::relief::{CITY_CHUNK, CITY_WORLD};
use crate::side::{ALL_AIR, SURVEYS, WOOD, markers_around, side};
use serde_json::json;
use vastmap::{Block, ChunkCoord};

#[test]
fn check_gives_the_blocks_and_the_spawn_of_a_side_world() {
    let (shell, world) = (Shell::new(), side(7));
    let (described, start) = (shell.json("check side --seed 7 --json"), world.start().unwrap());
    assert_eq!(described["spawn"], json!([677, -384]));
    assert_eq!(described["start"], json!([start.x, start.z]));
    for label in world.layer("block").unwrap().labels() {
        let block = &described["blocks"][usize::from(label.id)];
        assert_eq!((&block["id"], &block["name"]), (&json!(label.id), &json!(label.name)));
    }
    assert!(
        shell
            .run("check side --seed 7")
            .out
            .contains(&format!("spawn:   677,-384\nstart:   {},{}\n", start.x, start.z))
    );
    assert!(shell.json("check flat --json").get("spawn").is_none());
}

#[test]
fn a_world_without_a_start_is_reported_by_check_and_can_still_be_looked_at() {
    let (shell, air) = (Shell::new(), format!("side --set {}", ALL_AIR.join(" --set ")));
    let sea = "terrain --set continents.land=0 --set shaping.sea_level=3000";
    shell.fails(2, &format!("check {air}"), "no spawn area");
    let described = shell.json(&format!("check {sea} --json"));
    assert!(described["start"].is_null() && described["warnings"].to_string().contains("no start"));
    for world in [&air, sea] {
        assert_eq!(shell.run(&format!("chunk {world} --text")).out.lines().count(), 32);
        shell.run(&format!("render {world} --backend cpu --size 8x8 -o map.png"));
    }
}

#[test]
fn sample_names_the_block_of_the_side_layer_or_of_the_chunk() {
    let (trunk, _) = SURVEYS[0].1.with_neighbours(WOOD).next().unwrap();
    let line = format!("sample side --seed 7 --at {},{}", trunk.x, trunk.z);
    let (sampled, authoritative) =
        (Shell::new().json(&line), Shell::new().json(&(line + " --authoritative")));
    assert_eq!((&sampled["block"], &sampled["block_id"]), (&json!("air"), &json!(0)));
    assert_eq!(
        (&authoritative["block"], &authoritative["block_id"]),
        (&json!("wood"), &json!(WOOD))
    );
    assert_eq!(sampled["density"], json!(side(7).sample("density", trunk).unwrap()));
}

#[test]
fn a_side_chunk_has_its_blocks_and_structures() {
    let (world, shell) = (side(7), Shell::new());
    let marker = markers_around(&world, Block::new(1 << 60, 0))[0];
    let coord = marker.at.chunk(32);
    let printed = shell.json(&format!("chunk side --seed 7 --chunk {},{}", coord.x, coord.z));
    assert_eq!(printed["blocks"], json!(world.chunk(coord).unwrap().section().unwrap().blocks()));
    let structure = &printed["structures"][0];
    assert_eq!(
        [&structure["name"], &structure["x"], &structure["z"]],
        [&json!(marker.name), &json!(marker.at.x), &json!(marker.at.z)]
    );
    let flat = shell.json("chunk flat --chunk 0,0");
    assert!(
        printed.get("heights").is_none()
            && flat.get("blocks").is_none()
            && flat["plants"][0].get("y").is_none()
    );
}

#[test]
fn text_has_a_letter_for_each_side_block_and_colour_only_when_asked() {
    let (world, shell) = (side(7), Shell::new());
    let first = world.start().unwrap().chunk(32);
    let plain = shell.run("chunk side --seed 7 --text --count 2x3").out;
    let lines: Vec<&[u8]> = plain.lines().map(str::as_bytes).collect();
    assert!(lines.len() == 96 && lines.iter().all(|line| line.len() == 64));
    let last = world.chunk(ChunkCoord::new(first.x + 1, first.z + 2)).unwrap();
    for (index, id) in last.section().unwrap().blocks().iter().enumerate() {
        assert_eq!(
            char::from(lines[64 + index / 32][32 + index % 32]),
            crate::side::LETTERS[usize::from(*id)]
        );
    }

    let colored = shell.run("chunk side --seed 7 --text --count 2x3 --color always").out;
    let stripped: String =
        colored.split('\x1b').skip(1).map(|it| it.split_once('m').unwrap().1).collect();
    assert_eq!(stripped, plain);
    assert_eq!(shell.run("chunk flat --text --chunk 0,0").out.len(), 33 * 32);
    shell.fails(2, "chunk side --text --count 3000x1", "over the limit");
}

#[test]
fn a_terrain_chunk_has_its_surface_and_its_plants_heights() {
    let (shell, chunk) = (Shell::new(), &*CITY_CHUNK);
    shell.write("city.toml", CITY_WORLD);
    let printed =
        shell.json(&format!("chunk city.toml --chunk {},{}", chunk.coord().x, chunk.coord().z));
    let (surface, building) = (chunk.surface().unwrap(), chunk.surface().unwrap().buildings()[0]);
    let expected = [
        ("/heights", json!(surface.heights())),
        ("/normals", json!(surface.normals())),
        ("/water", json!(surface.water())),
        ("/blend_biomes", surface.blends().iter().map(|it| json!(it.biomes)).collect()),
        ("/blend_weights", surface.blends().iter().map(|it| json!(it.weights)).collect()),
        ("/buildings/0/kind", json!(building.kind.name())),
        ("/buildings/0/y", json!(building.y)),
        ("/buildings/0/size", json!(building.size)),
        ("/plants/0/y", json!(chunk.plants()[0].y)),
    ];
    for (path, value) in expected {
        // Reading a decimal back may change its last bit, so both sides take that route.
        let read_back: serde_json::Value = serde_json::from_str(&value.to_string()).unwrap();
        assert_eq!(printed.pointer(path), Some(&read_back), "{path}");
    }
}

#[test]
fn check_counts_biomes_that_only_steep_ground_has() {
    let shell = Shell::new();
    let rules = "[{ biome = 'gray_rocks', slope = { above = 20 } }, { biome = 'taiga' }]";
    shell.write("w.toml", &format!("format = 1\nkind = 'terrain'\nrules = {rules}"));
    let out = shell.run("check w.toml").out;
    let row = out.lines().find(|line| line.ends_with("%  gray_rocks")).unwrap();
    let share: f64 = row.split_whitespace().nth(2).unwrap().trim_end_matches('%').parse().unwrap();
    assert!((2.0..40.0).contains(&share), "{row}");
}

#[test]
fn the_gallery_s_worlds_have_no_warning() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/gallery");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(files.len() >= 3);
    for file in files {
        assert_eq!(Shell::new().run(&format!("check --json '{}'", file.display())).err, "");
    }
}

#[test]
fn keys_of_the_simulation_are_pointed_out_where_there_is_none() {
    let shell = Shell::new();
    let warnings = |arguments: &str| shell.run(&format!("check {arguments}")).err;
    let one = warnings("terrain --set erosion.strength=0");
    assert!(
        one.contains("`erosion.strength` has no effect") && one.contains("`gullies.strength`"),
        "{one}"
    );
    let two = warnings(
        "terrain --set erosion.mode=none --set erosion.order=thermal_first --set rivers.lakes=2",
    );
    assert!(two.contains("`erosion.order`, `rivers.lakes` have no effect"), "{two}");
    for arguments in
        ["terrain", "terrain --set erosion.strength=1.0", "continents --set rivers.lakes=2"]
    {
        assert_eq!(warnings(arguments), "");
    }
}
