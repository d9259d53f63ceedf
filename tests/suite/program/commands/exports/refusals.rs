//! What an export refuses, and what it leaves when it fails.

use super::Shell;

#[test]
fn a_request_that_cannot_be_met_is_refused_with_its_cause() {
    let shell = Shell::new();
    for (line, reason) in [
        ("-o a.npy --size 1000000x1000000", "about 1.0 TB"),
        ("-o a.npy --size 18446744073709551615x99999999999", "e30 bytes"),
        ("-o a.csv --size 9000x9 --level 40", "blocks would take about"),
        ("-o a.png --size 65536x65536 --tile 16", "16777216 files and about"),
        ("-o a.tmj --size 40000x9", "32768 cells"),
        ("-o a.tmj --size 9x9 --level 1", "level must be 0"),
        ("-o a.tmj --size 9x9 --layer humidity", "biomes or blocks"),
        ("-o a.csv --size 9x9 --layer biome", "must end in .npy, .png"),
        ("-o a.png --size 9x9 --layer plants", ".csv or .jsonl"),
        ("-o a.png --size 9x9 --layer splatt", "did you mean `splat`"),
        ("-o a.png --size 9x9 --tile 1", "at least 2"),
        ("-o a.png --size 9x9 --shard 1/2", "--tile"),
        ("-o a.png --size 9x9 --tile 4 --shard 3/2", "I/N"),
        ("-o a.png --size 9x9 --tile 4 --shard 0/0", "I/N"),
        ("-o a.png --size 9x9 --tile 4 --only 3,0", "the last is 2,2"),
        ("-o a.png --size 9x9 --range fit", "a layer of numbers"),
        ("-o a.png --size 9x9 --layer humidity --range 1,1", "a higher value"),
        ("-o a.png --size 9x9 --layer humidity --range 0,NaN", "a higher value"),
        ("-o a.png --size 9x9 --plain", "--for web"),
        ("-o a.raw --size 9x9 --for unity", "no heights to export for unity"),
        ("side -o a.exr --size 9x9 --for terrain3d", "no heights to export for terrain3d"),
        ("terrain -o a.exr --size 9x9 --for godot", "terrain3d`"),
        ("-o a.png --size 9x9 --for godot", ".tmj"),
        ("side -o a.glb --size 9x9", "from the side"),
        ("-o a.glb --size 2049x9", "--tile"),
        ("-o a.glb --size 9x9 --layer humidity", "must end in"),
        ("terrain -o a.glb --size 9x9 --for unity", "leave out --for"),
        ("terrain -o a/ --size 9x9 --for unity --layer splat", "name a file"),
        ("terrain -o a/ --size 9x9 --for unity --shard 1/2", "one run"),
        ("terrain -o a/ --size 4097x9 --for unity --level 5", "lists of a scene"),
        ("terrain -o a.csv --size 9x9 --layer scene", "give --for"),
        ("-o a/ --size 9x9 --for unreal", "no heights"),
        ("side -o a.csv --size 9x9", "no species of plant"),
        ("terrain -o a.png --size 9x9 --for unity", ".r16 or .raw"),
        ("terrain -o a.png --size 9x9 --for terrain3d", ".exr, .r16"),
        ("terrain -o a.png --size 9x9 --for unreal --tile 512", "505, 1009"),
        ("terrain -o a.exr --size 9x9 --for terrain3d --tile 513", "region size"),
        ("terrain -o a.png --size 9x9 --for terrain3d --layer splat", "end in .exr"),
        ("terrain -o a.csv --size 9x9 --for unreal", "leave out --for"),
        ("-o a.png --size 9x9 --for web", "is a folder"),
        ("-o a --size 512x512 --for web --level 40", "level 41"),
    ] {
        shell.fails(2, &format!("export {line} --from 0,0"), reason);
    }
    // The area asked for fits, and the legal one does not.
    shell.fails(2, "export terrain -o a.raw --for unity --from 2^62,0 --size 1x1", "2^62");
    assert_eq!(shell.tree(), [""; 0]);
}

#[test]
fn a_world_without_animals_has_no_list_of_spawn_plots() {
    let shell = Shell::new();
    let world = "format = 1\nkind = \"flat\"\n[biomes.sand]\nid = 0\ncolor = \"#abc\"\n\
                 [[rules]]\nbiome = \"sand\"\n";
    shell.write("bare.toml", world);
    let line = "export bare.toml -o a.csv --layer spawn_plots --from 0,0 --size 9x9";
    shell.fails(2, line, "no biome of this world has animals");
}

#[test]
fn names_from_a_world_file_never_become_paths() {
    let shell = Shell::new();
    shell.write_hostile_world();
    std::fs::create_dir_all(shell.path("a/b/c")).unwrap();
    for asked in ["m.tmj", "s.png --layer splat", "p.jsonl", "w --for web"] {
        shell.export(&format!("hostile.toml --from 0,0 --size 64x64 -o a/b/c/{asked}"));
    }
    let written = "m.plants.png m.tileset.png m.tmj m.tmj.json p.jsonl p.jsonl.json s.png.json s_map0.png w w/0 w/0/0 w/0/0/0.png w/map.json";
    let written = written.split(' ').map(|name| format!("a/b/c/{name}"));
    let expected = ["a", "a/b", "a/b/c"].map(String::from).into_iter().chain(written);
    assert_eq!(shell.tree(), expected.chain(["hostile.toml".into()]).collect::<Vec<_>>());
    assert_eq!(shell.sidecar("a/b/c/s.png")["channels"][0][1]["name"], "=SUM(A1)/..");
}

#[test]
fn one_name_that_cannot_be_written_leaves_all_the_others_as_they_were() {
    for obstacle in ["a_x1_y1.png", "a.png.json"] {
        let shell = Shell::new();
        shell.export("-o a.png --from 0,0 --size 9x9 --tile 5 --only 0,0");
        shell.write("a_x0_y0.png", "old");
        let _ = std::fs::remove_file(shell.path(obstacle));
        let before = shell.files();
        std::fs::create_dir(shell.path(obstacle)).unwrap();
        shell.fails(1, "export -o a.png --from 0,0 --size 9x9 --tile 5 --backend cpu", obstacle);
        assert_eq!((shell.files(), shell.read("a_x0_y0.png")), (before, b"old".into()));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_export_of_many_files_leaves_the_old_ones_and_nothing_else() {
    use std::process::{Command, Stdio};
    for (asked, old) in [
        ("terrain -o a.exr --tile 300 --size 60000x60000", "a_x0_y0.exr"),
        ("flat -o a.tmj --tile 300 --size 60000x60000", "a.tileset.png"),
        ("flat -o a.csv --tile 300 --size 60000x60000", "a.csv.json"),
        ("flat -o . --for web --size 60000x60000", "map.json"),
        ("flat -o map --for web --size 60000x60000", "map/map.json"),
    ] {
        let shell = Shell::new();
        shell.export(&format!("{} --from 0,0", asked.replace("60000", "9")));
        let before = (shell.tree(), shell.read(old));
        let mut command = shell.prepare("env", "--default-signal");
        command
            .arg(super::super::PROGRAM)
            .args(format!("export {asked} --from 0,0 --backend cpu").split(' '));
        let child = command.stderr(Stdio::piped()).spawn().unwrap();
        crate::program::wait_until("some files to be whole", || {
            shell.tree().len() > before.0.len() + 5
        });
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
        assert_eq!((shell.tree(), shell.read(old)), before, "{asked}");
    }
}
