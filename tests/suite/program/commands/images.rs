//! World files that name images and edits, and packs of them.

use super::Shell;
use crate::images::{island, numbers};
use crate::program::store::{stored, stroke};
use std::fs;
use vastmap::internals::store::Store;
use vastmap::{Region, World};

const HEAD: &str = "format = 1\nkind = 'terrain'\nseed = 3\n";
const ISLAND: &str = "[images.island]\nfile = 'art/island.png'\nsize = [900, 900]\nrange = [-20, 200]\nreplaces = 'height'\n";
const EDITS: &str = r#"{"format": 2, "kind": "terrain", "seed": 3, "heights": [[0, 0, 5000]]}"#;

pub fn grey_png(side: u32, value: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    let (mut bytes, pixels) = (Vec::new(), (0..side * side).map(|at| value(at % side, at / side)));
    let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
    writer.write_image_data(&Vec::from_iter(pixels)).unwrap();
    writer.finish().unwrap();
    bytes
}

fn with_island() -> Shell {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("w/art")).unwrap();
    fs::write(shell.path("w/art/island.png"), grey_png(64, island)).unwrap();
    shell.write("w/e.json", EDITS);
    shell.write("w/w.toml", &format!("{HEAD}edits = 'e.json'\n{ISLAND}"));
    shell
}

#[test]
fn an_exported_heightmap_comes_back_within_its_step_in_every_format() {
    let (shell, terrain) = (Shell::new(), World::preset("terrain").unwrap());
    let (from, far) = (terrain.start().unwrap(), 1_i64 << 61);
    let expected = numbers(&terrain, "height", Region::from_block(0, from, 96, 65));
    for (file, keys, slack) in [
        ("h.png", "range = [-100, 900]", 0.0077),
        ("h.r16", "range = [-100, 900]\npixels = [96, 65]", 0.0077),
        ("h.exr", "", 0.0001),
        ("h.npy", "", 0.0001),
    ] {
        let range = if keys.is_empty() { "" } else { "--range=-100,900" };
        shell.run(&format!(
            "export terrain -o {file} --layer height --from {},{} --size 96x65 {range}",
            from.x, from.z
        ));
        shell.write("w.toml", &format!("{HEAD}[images.a]\nfile = '{file}'\nat = [{far}, 0]\nreplaces = 'height'\ndetail = 0\n{keys}"));
        shell.run("pack w.toml -o w.vastmap");
        let world = World::from_bytes("w", &shell.read("w.vastmap")).unwrap();
        let found = numbers(&world, "height", Region::new(0, far - 48, -32, 96, 65));
        let worst = found.iter().zip(&expected).map(|it| (it.0 - it.1).abs()).fold(0.0, f64::max);
        assert!(worst <= slack, "{file}: {worst}");
    }
}

#[test]
fn a_pack_opens_alone_with_its_flags_in_it_and_is_always_the_same_bytes() {
    let (shell, elsewhere) = (with_island(), Shell::new());
    let flags = "--set relief.hills=5";
    shell.run(&format!("pack w/w.toml {flags} -o a.vastmap"));
    fs::copy(shell.path("a.vastmap"), elsewhere.path("a.vastmap")).unwrap();
    let expected = shell.json(&format!("chunk w/w.toml {flags} --chunk 0,0"));
    assert_eq!(elsewhere.json("chunk a.vastmap --chunk 0,0"), expected);
    assert!(
        expected["heights"][0].as_f64().unwrap() > expected["heights"][1].as_f64().unwrap() + 3.0
    );
    elsewhere.run("pack a.vastmap -o b.vastmap");
    assert!(elsewhere.read("b.vastmap") == shell.read("a.vastmap"));

    for input in ["w.toml", "e.json", "art/island.png"] {
        shell.fails(1, &format!("pack w/w.toml -o w/{input}"), input);
    }
    let alone = World::from_bytes("w.toml", &shell.read("w/w.toml")).unwrap_err();
    assert!(alone.to_string().contains("vastmap pack"), "{alone}");
}

#[test]
fn a_damaged_pack_is_refused_or_is_unharmed() {
    let shell = with_island();
    shell.run("pack w/w.toml -o a.vastmap");
    let (pack, rng) = (shell.read("a.vastmap"), &mut fastrand::Rng::with_seed(1));
    let heights = |world: World| numbers(&world, "height", Region::new(4, -8, -8, 16, 16));
    let expected = heights(World::from_bytes("a", &pack).unwrap());
    for _ in 0..200 {
        let (mut changed, at) = (pack.clone(), rng.usize(8..pack.len()));
        assert!(World::from_bytes("a", &pack[..at]).unwrap_err().to_string().contains("cut short"));
        changed[at] ^= 1 << rng.u8(..8);
        assert!(
            World::from_bytes("a", &changed).ok().is_none_or(|world| heights(world) == expected),
            "{at}"
        );
    }
}

#[test]
fn a_bad_image_is_refused_with_its_cause_and_its_line() {
    let shell = with_island();
    let good = shell.read("w/art/island.png");
    let mut vast = Vec::new();
    png::Encoder::new(&mut vast, 60_000, 60_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0; 9])
        .unwrap();
    for (bytes, cause) in [
        (&b""[..], "it is empty"),
        (b"<html>", "it is not a PNG"),
        (&good[..good.len() / 2], "cut short"),
        (&vast, "60000x60000 pixels, over the limit"),
    ] {
        fs::write(shell.path("w/art/island.png"), bytes).unwrap();
        [cause, "w.toml:6"].into_iter().for_each(|it| shell.fails(2, "check w/w.toml", it));
    }
    fs::remove_file(shell.path("w/art/island.png")).unwrap();
    shell.fails(2, "check w/w.toml", "cannot read the image art/island.png");
    fs::write(shell.path("w/art/island.png"), good).unwrap();
    for (old, new, cause) in [
        ("range = [-20, 200]", "", "needs a `range`"),
        ("'terrain'", "'flat'", "cannot replace the `height` of a flat world"),
        ("images.island", "images.height", "height"),
        ("art/island.png", "art", "not a plain file"),
    ] {
        shell.write("w/bad.toml", &format!("{HEAD}{ISLAND}").replace(old, new));
        shell.fails(2, "check w/bad.toml", cause);
    }
    fs::remove_file(shell.path("w/e.json")).unwrap();
    shell.fails(2, "check w/w.toml", "cannot read the edits in e.json");
}

#[test]
fn a_world_file_reads_nothing_outside_its_folder() {
    let shell = with_island();
    fs::create_dir(shell.path("other")).unwrap();
    let absolute = shell.path("w").display().to_string();
    let mut folders = vec!["../w", r"..\w", "./../w", &absolute];
    #[cfg(unix)]
    std::os::unix::fs::symlink(shell.path("w"), shell.path("other/link")).unwrap();
    folders.extend(cfg!(unix).then_some("link"));
    for folder in folders {
        for keys in
            [format!("edits = '{folder}/e.json'"), ISLAND.replace("art", &format!("{folder}/art"))]
        {
            shell.write("other/w.toml", &format!("{HEAD}{keys}"));
            shell.fails(2, "pack other/w.toml -o a.vastmap", "in the world file's folder");
        }
    }
}

#[test]
fn a_command_says_in_one_line_which_edits_it_lacks() {
    let shell = with_island();
    assert_eq!(shell.run("sample w/w.toml --at 0,0").err, "");
    assert!(
        shell.run("sample w/w.toml --seed 4 --at 0,0").err.contains("edits are for the seed 3")
    );
    Store::open(&shell.path("home"))
        .unwrap()
        .save_edits(&stored("flat", 3), &stroke(1, 2))
        .unwrap();
    let said = shell.run("sample --seed 3 --at 0,0").err;
    assert!(said.lines().count() == 1 && said.contains("leaves out 2 edits"), "{said}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs GNU time"]
fn an_image_of_8192_a_side_works_in_memory_that_grows_with_its_pixels() {
    let shell = with_island();
    let megabytes = [4096, 8192].map(|side| {
        fs::write(shell.path("w/art/island.png"), grey_png(side, |x, _| (x * 256 / side) as u8))
            .unwrap();
        let line = format!(
            "-f %M {} sample w/w.toml --at 1,1 --set images.island.detail=0",
            super::PROGRAM
        );
        let output = shell.prepare("time", &line).output().unwrap();
        let sample: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!((sample["height"].as_f64().unwrap() - 90.0).abs() < 1.0, "{sample}");
        String::from_utf8(output.stderr).unwrap().trim().parse::<u32>().unwrap() >> 10
    });
    assert!(megabytes[1] < 4 * megabytes[0] && megabytes[1] < 1100, "{megabytes:?}");
}
