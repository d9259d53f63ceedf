//! Legal sizes, shared edges, ranges and shards.

use super::{Shell, arguments, assert_close, numbers, terrain, values};
use crate::program::Picture;
use crate::worlds::preset;
use serde_json::{Value, json};
use vastmap::{Block, Region};

const FAR: i64 = (1 << 60) + 12_345;

fn block(origin: &Value) -> [i64; 2] {
    [0, 1].map(|axis| origin[axis].as_str().unwrap().parse().unwrap())
}

#[test]
fn an_area_grows_to_legal_sizes_and_a_large_one_is_split() {
    let shell = Shell::new();
    for (asked, size, grid, last) in [
        ("unity -o a.raw --size 1x1", [33, 33], [1, 1], "a.raw"),
        ("unity -o a.raw --size 300x200", [513, 513], [1, 1], "a.raw"),
        ("unity -o a.raw --size 4097x4097", [4097, 4097], [1, 1], "a.raw"),
        ("unity -o a.raw --size 3000x500", [3073, 1025], [3, 1], "a_2_0.raw"),
        ("unity -o a.raw --size 8192x8192", [8193, 8193], [2, 2], "a_1_0.raw"),
        ("unity -o a.raw --size 4097x4097 --level 5", [4097, 4097], [2, 2], "a_1_0.raw"),
        ("unity -o a.png --size 513x513 --layer splat", [512, 512], [1, 1], "a_map6.png"),
        ("unreal -o a.png --size 1000x1000", [1009, 1009], [1, 1], "a.png"),
        ("unreal -o a.png --size 2048x2048", [2143, 2143], [1, 1], "a.png"),
        ("unreal -o a.png --size 3000x500", [3025, 505], [1, 1], "a.png"),
        ("unreal -o a.png --size 1x1", [8, 8], [1, 1], "a.png"),
        ("unreal -o a.png --size 2048x2048 --tile 2521", [2521, 2521], [1, 1], "a_x0_y0.png"),
        ("unreal -o a.png --size 16000x16000", [16003, 16003], [2, 2], "a_x1_y1.png"),
        ("terrain3d -o a.exr --size 1000x300", [1024, 512], [1, 1], "a.exr"),
        ("terrain3d -o a.exr --size 9000x300", [9216, 512], [3, 1], "a_x2_y0.exr"),
        ("web -o a --size 1000x300", [1024, 1024], [4, 4], "a/2/3/3.png"),
    ] {
        let plan = shell.json(&format!("export terrain --from 0,0 --dry-run --for {asked}"));
        assert_eq!((&plan["size"], &plan["grid"]), (&json!(size), &json!(grid)), "{asked}");
        let name = plan["files"].as_array().unwrap().last().unwrap().as_str().unwrap();
        assert_eq!(name.replace('\\', "/"), last);
    }
    assert_eq!(shell.files(), [""; 0]);
}

#[test]
fn settings_that_an_editor_would_cut_down_get_a_warning() {
    let shell = Shell::new();
    for (asked, warning) in [
        ("unity -o a.raw --size 4097x4097 --level 5", None),
        ("unity -o a.raw --size 4097x4097 --level 5 --tile 4097", Some("100000 m wide")),
        ("unity -o a.raw --size 9x9 --level 12", Some("these are 131072")),
        ("unity -o a.raw --size 9x9 --range -5000,4999", None),
        ("unity -o a.raw --size 9x9 --range -5000,5000", Some("10000 m high")),
        ("terrain3d -o a.exr --size 256x256 --level 6", None),
        ("terrain3d -o a.exr --size 256x256 --level 7", Some("100 m apart")),
        ("terrain3d -o a.exr --size 8192x4096 --level 1", None),
        ("terrain3d -o a.exr --size 256x4608 --level 2", Some("±8192 m")),
        ("terrain3d -o a.exr --size 256x20000", Some("±8192 samples")),
        ("terrain3d -o a.exr --size 768x256 --level 5 --tile 256", None),
        ("terrain3d -o a.r16 --size 17408x9 --tile 17408", Some("16384 samples")),
    ] {
        let said = shell.export(&format!("terrain --from 0,0 --dry-run --for {asked}"));
        assert!(warning.map_or(said.is_empty(), |it| said.contains(it)), "{asked}: {said}");
    }
    let said = shell.export("terrain --from 0,0 --for unity -o a.raw --size 9x9 --level 12");
    assert!(said.contains("warning: Unity's editor"), "{said}");
}

#[test]
fn unreals_zero_is_sea_level() {
    let shell = Shell::new();
    shell.export("terrain --for unreal -o a.png --from 0,0 --size 9x9");
    let sidecar = shell.sidecar("a.png");
    let importer = &sidecar["tiles"][0]["importer"];
    assert_eq!(
        (numbers(&importer["location"])[2], numbers(&importer["scale"])[2].fract()),
        (0.0, 0.0)
    );
    let (range, worlds) =
        (numbers(&sidecar["height_range"]), terrain().layer("height").unwrap().range());
    assert!(range[0] <= *worlds.start() && (0.0..3.0).contains(&(range[1] - worlds.end())));
}

#[test]
fn neighbouring_heightmaps_share_their_edge_even_from_separate_exports() {
    let shell = Shell::new();
    shell.export(&format!("terrain -o a.r16 --from {FAR},-90 --size 100x70 --tile 40"));
    let [first, east, south] =
        ["a_x0_y0.r16", "a_x1_y0.r16", "a_x0_y1.r16"].map(|it| shell.codes(it));
    let column =
        |codes: &[u16], at: usize| codes[at..].iter().step_by(40).copied().collect::<Vec<_>>();
    assert_eq!(column(&first, 39), column(&east, 0));
    assert_ne!(column(&first, 38), column(&east, 0));
    assert_eq!((&first[39 * 40..], south.len()), (&south[..40], 40 * 31));

    shell.export(&format!("terrain -o alone.r16 --from {},-90 --size 40x40", FAR + 39));
    assert_eq!(shell.codes("alone.r16"), east);
    assert_eq!(shell.sidecar("alone.r16")["origin"], shell.sidecar("a.r16")["tiles"][1]["origin"]);
}

#[test]
fn shards_and_lone_tiles_write_the_bytes_of_the_batch() {
    for (asked, lone) in [
        ("terrain -o a.raw --for unity --tile 33 --range fit", "a_1_0.raw"),
        ("terrain -o a.exr --tile 40", "a_x1_y0.exr"),
        ("terrain -o a.png --layer splat --tile 40", "a_map1_x1_y0.png"),
        ("flat -o a.csv --tile 40", "a_x1_y0.csv"),
        ("flat -o a.tmj --tile 40", "a_x1_y0.tmj"),
    ] {
        let asked = format!("{asked} --from -37,{FAR} --size 90x50");
        let [batch, shards, alone] = [(); 3].map(|()| Shell::new());
        batch.export(&asked);
        for index in [0, 1, 2, 3] {
            let before = shards.files().len();
            shards.export(&format!("{asked} --shard {index}/4"));
            assert!((before + 1..before + batch.files().len() - 3).contains(&shards.files().len()));
        }
        alone.export(&format!("{asked} --only 1,0"));
        assert_eq!(shards.files(), batch.files());
        assert!(
            alone.files().contains(&lone.to_owned())
                && alone.files().len() < batch.files().len() - 4
        );
        for shell in [shards, alone] {
            for name in shell.files() {
                assert!(shell.read(&name) == batch.read(&name), "{name} of {asked}");
            }
        }
    }
}

#[test]
fn both_backends_write_the_same_splat_maps_and_heightmaps() {
    let shell = Shell::new();
    for (asked, file) in
        [("-o a.png --layer splat", "a_map2.png"), ("-o a.raw --for unity", "a.raw")]
    {
        let [cpu, gpu] = ["cpu", "gpu"].map(|backend| {
            shell.run(&format!("export terrain {asked} --from -9999,-9999 --size 200x90 --level 7 --backend {backend}"));
            shell.read(file)
        });
        assert!(cpu == gpu, "{asked}");
    }
}

#[test]
fn a_fitted_range_uses_nearly_every_step_and_a_tall_file_for_unity_runs_from_the_south() {
    let (shell, region) = (Shell::new(), Region::new(2, 0, 0, 1025, 1025));
    // One thread takes the smallest bands.
    let mut command = shell.prepare(
        super::super::PROGRAM,
        &format!(
            "export terrain --for unity -o a.raw --range fit --backend cpu {}",
            arguments(region)
        ),
    );
    assert!(command.env("RAYON_NUM_THREADS", "1").output().unwrap().status.success());
    let (codes, range) = (shell.codes("a.raw"), numbers(&shell.sidecar("a.raw")["height_range"]));
    assert!(codes.iter().max().unwrap() - codes.iter().min().unwrap() > 64_000);
    let step = (range[1] - range[0]) / 65535.0;
    let from_north =
        codes.chunks(1025).rev().flatten().map(|code| range[0] + f64::from(*code) * step);
    assert_close(from_north, &values(&terrain(), "height", region), 0.51 * step);
}

#[test]
fn heights_outside_the_range_fail_the_export_unless_they_may_be_clipped() {
    let (shell, region) = (Shell::new(), Region::new(6, 0, 0, 90, 60));
    let asked =
        format!("export terrain -o a.r16 --range -10,30 --backend cpu {}", arguments(region));
    shell.fails(1, &asked, "--range fit");
    assert_eq!(shell.files(), [""; 0]);
    let heights = values(&terrain(), "height", region);
    let outside = heights.iter().filter(|it| !(-10.0003..30.0003).contains(*it)).count();
    assert!(
        shell.run(&format!("{asked} --clip")).err.contains(&format!("warning: {outside} samples"))
    );
    let flattened: Vec<f64> = heights.iter().map(|it| it.clamp(-10.0, 30.0)).collect();
    let found =
        shell.codes("a.r16").into_iter().map(|code| f64::from(code) / 65535.0 * 40.0 - 10.0);
    assert_close(found, &flattened, 0.001);
    assert!(shell.export("terrain -o b.r16 --from 0,0 --size 9x9").contains("with `--range "));
}

#[test]
fn every_zoom_of_a_web_map_shows_the_same_square() {
    let asked =
        format!("export flat --for web -o map --from {FAR},-1001 --size 600x300 --level 1 --plain");
    for make in [Shell::new, Shell::without_adapter] {
        let (shell, shards) = (make(), make());
        shell.run(&asked);
        let sidecar = shell.sidecar("map/map");
        let [x, z] = block(&sidecar["origin"]);
        assert_eq!(([x, z], &sidecar["importer"]["max_zoom"]), ([FAR & -8, -1008], &json!(2)));
        let tiles: Vec<String> =
            shell.tree().into_iter().filter(|it| it.ends_with(".png")).collect();
        assert_eq!(tiles.len(), 1 + 4 + 16);
        for (zoom, column, row) in [(0, 0, 0), (1, 1, 0), (2, 1, 3), (2, 3, 0)] {
            let picture = Picture::from_png(&shell.read(&format!("map/{zoom}/{column}/{row}.png")));
            let level = 3 - zoom;
            let centre =
                Block::new(x + ((256 * column + 128) << level), z + ((256 * row + 128) << level));
            // Far out, colours calm toward the mean, so compare with a picture of the same place.
            shell.run(&format!(
                "render flat -o a.png --plain --size 256x256 --level {level} --at {},{}",
                centre.x, centre.z
            ));
            assert!(picture.pixels == Picture::from_png(&shell.read("a.png")).pixels);
            assert!(zoom < 2 || picture.agreement(&preset(), centre, level) > 0.999);
        }
        (1..=2).for_each(|index| drop(shards.run(&format!("{asked} --shard {index}/2"))));
        assert!(tiles.iter().all(|tile| shards.read(tile) == shell.read(tile)));
    }
}

#[test]
fn a_web_map_holds_all_that_was_asked_for_wherever_its_corner_is() {
    let shell = Shell::new();
    for (from, side) in [("0,0", 512), ("-2,6", 512), ("1,0", 1024), ("0,-1", 1024)] {
        let line = format!("export flat --for web -o m --size 512x512 --dry-run --from {from}");
        assert_eq!(shell.json(&line)["size"], json!([side, side]), "{from}");
    }
}

#[test]
fn the_default_range_holds_valleys_that_add_up_and_is_the_same_in_every_export() {
    let shell = Shell::new();
    let valley = "[[shapes]]\nshape = \"valley\"\npath = [[-9000, 0], [9000, 0]]\nradius = 4000\nheight = 3000\n";
    let head = "format = 1\nkind = \"terrain\"\nerosion = { mode = \"simulated\", coarsest = 9, finest = 8 }\n";
    shell.write("w.toml", &[head, &valley.repeat(3)].concat());
    let range = |asked: &str| {
        shell.export(&format!("w.toml -o a.r16 --size 16x16 --level 8 {asked}"));
        let sidecar = shell.sidecar("a.r16");
        let lowest = *shell.codes("a.r16").iter().min().unwrap();
        let range = numbers(sidecar.get("height_range").unwrap_or(&sidecar["range"]));
        (range[0] + f64::from(lowest) * sidecar["step"].as_f64().unwrap(), range)
    };
    let ((floor, inside), (_, outside)) = (range("--from -2048,-2048"), range("--from 0,20480"));
    assert!(floor < -6000.0 && inside == outside, "{floor} in {inside:?}");
    range("--from -2048,-2048 --layer water");
}

#[test]
fn the_default_range_holds_what_a_simulation_digs_and_fills_in_a_level_world() {
    let (shell, area) = (Shell::new(), "--from -98304,-98304 --size 96x96 --level 11");
    let world = "format = 1\nkind = \"terrain\"\ncontinents.depth = 0\ncontinents.period = 70000\nrelief.hills = 0\n\
                 erosion = { mode = \"simulated\", coarsest = 11, finest = 9 }\n";
    shell.write("w.toml", world);
    shell.export(&format!("w.toml -o a.r16 {area}"));
    shell.export(&format!("w.toml -o a.r16 {area} --range fit"));
    assert!(numbers(&shell.sidecar("a.r16")["height_range"])[0] < -30.0);
    let level_land = "--set relief.height=0 --set continents.height=0 --set relief.roughness=0 \
                      --set erosion.coarsest=14 --set continents.period=983040";
    let area = "--from -786432,-786432 --size 96x96 --level 14";
    shell.export(&format!("w.toml -o a.r16 {level_land} {area}"));
    let continents = vastmap::World::preset("continents").unwrap();
    assert_eq!(continents.layer("height").unwrap().range(), -5207.0..=7807.0);
}

#[test]
fn tile_maps_and_lists_take_edits() {
    let (shell, world, mut edits) = (Shell::new(), preset(), vastmap::Edits::default());
    let planted = vastmap::Position { block: Block::new(FAR + 3, 1), fraction: [0.25, 0.5] };
    edits.add(&world, vastmap::Edit::Biome(Block::new(FAR + 2, 1), "volcano")).unwrap();
    edits.add(&world, vastmap::Edit::Plant(planted, "cactus")).unwrap();
    shell.write("edits.json", &edits.to_json(&world));
    for (flag, is_edited) in [("", false), ("--edits edits.json", true)] {
        for file in ["a.tmj", "a.csv"] {
            shell.export(&format!("flat -o {file} --from {FAR},0 --size 5x3 {flag}"));
        }
        let map: Value = serde_json::from_slice(&shell.read("a.tmj")).unwrap();
        assert_eq!(map["layers"][0]["data"][7] == 5, is_edited);
        let list = String::from_utf8(shell.read("a.csv")).unwrap();
        let is_planted =
            |line: &str| line.starts_with("cactus,") && line.contains(",3.25,0.0,1.5,");
        assert_eq!(list.lines().any(is_planted), is_edited, "{list}");
    }
}
