//! Which files an export replaces, and what is left when it is stopped while it replaces them.

use super::{Shell, terrain};
use std::collections::BTreeMap;
use std::fs;
use vastmap::Block;
use vastmap::internals::export::job::{self, Job};
use vastmap::internals::export::request::{Request, Share, Target};
use vastmap::internals::export::{file::Inputs, plan::Plan, sidecar::Provenance};
use vastmap::internals::sampler::Sampler;

const LAND: &str = "terrain --for unity --tile 33 -o a.raw --from 0,0";
const FOREIGN: &str = "not from an earlier export";

type Contents = BTreeMap<String, Vec<u8>>;

impl Shell {
    /// Every file below the folder, and each folder as an empty file.
    fn contents(&self) -> Contents {
        let read = |name: String| (name.clone(), fs::read(self.path(&name)).unwrap_or_default());
        self.tree().into_iter().map(read).collect()
    }

    fn refuses_export(&self, arguments: &str, reason: &str) {
        let before = self.contents();
        self.fails(1, &format!("export {arguments} --backend cpu"), reason);
        assert!(self.contents() == before, "{arguments} changed {:?}", self.tree());
    }
}

fn fresh(arguments: &str) -> Contents {
    let shell = Shell::new();
    shell.export(arguments);
    shell.contents()
}

#[test]
fn only_the_named_file_is_replaced_unless_a_sidecar_lists_it() {
    for (asked, foreign) in [
        ("flat --for web -o site", "site/map.json"),
        ("flat --for web -o site", "site/0/0/0.png"),
        ("flat -o level.tmj", "level.tileset.png"),
        ("flat -o level.tmj", "level.plants.png"),
        ("side -o level.tmj", "level.foliage.png"),
        ("flat -o a.png", "a.png.json"),
        ("flat -o a.png --layer splat", "a_map0.png"),
        ("flat -o a.png --tile 5", "a_x1_y1.png"),
        ("flat -o a.png --tile 5 --shard 1/4", "a_x1_y1.png"),
    ] {
        let shell = Shell::new();
        fs::create_dir_all(shell.path(foreign).parent().unwrap()).unwrap();
        shell.write(foreign, r#"{"tiles": [], "name": "mine"}"#);
        shell.refuses_export(&format!("{asked} --from 0,0 --size 9x9"), FOREIGN);
    }
    let shell = Shell::new();
    shell.write("a.png", "named");
    shell.export("flat -o a.png --from 0,0 --size 9x9");
    assert!(shell.read("a.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_new_export_leaves_exactly_what_it_would_write_into_an_empty_folder() {
    for (first, second) in [
        (format!("{LAND} --size 97x97 --seed 1"), format!("{LAND} --size 65x65 --seed 2")),
        (format!("{LAND} --size 97x97 --seed 1"), format!("{LAND} --size 97x97 --shard 1/3")),
        (
            "flat -o a.png --from 0,0 --size 9x9".into(),
            "flat -o a.png --from 0,0 --size 9x9 --tile 5".into(),
        ),
        (
            "flat -o a.tmj --from 0,0 --size 9x9".into(),
            "side -o a.tmj --from 0,0 --size 9x9".into(),
        ),
        (
            "flat --for web -o m --from 0,0 --size 300x9".into(),
            "flat --for web -o m --from 0,0 --size 9x9".into(),
        ),
    ] {
        let shell = Shell::new();
        shell.export(&first);
        assert!(shell.export(&second).contains("removed"), "{second}");
        assert!(shell.contents() == fresh(&second), "{second}: {:?}", shell.tree());
    }
}

#[test]
fn a_shard_or_a_lone_tile_is_never_mixed_with_tiles_of_a_changed_world_file() {
    let (shell, asked) = (Shell::new(), "w.toml -o a.npy --from 0,0 --size 64x64 --tile 32");
    let world = |size: u32| format!("format = 1\nkind = \"flat\"\ncells.size = {size}\n");
    shell.write("w.toml", &world(64));
    shell.export(asked);
    shell.write("w.toml", &format!("# A comment changes nothing.\n{}", world(64)));
    shell.export(&format!("{asked} --only 1,0"));
    assert_eq!(shell.files().len(), 6);
    shell.write("w.toml", &world(48));
    shell.refuses_export(&format!("{asked} --only 1,0"), "of another world");
    shell.export(&format!("{asked} --shard 1/2"));
    assert_eq!(shell.files(), ["a.npy.json", "a_x0_y0.npy", "a_x1_y0.npy", "w.toml"]);
}

#[test]
fn shards_that_run_at_once_replace_an_earlier_export_with_a_whole_one() {
    for (first, second) in [
        (format!("{LAND} --size 225x225 --seed 1"), format!("{LAND} --size 161x161")),
        (
            "flat -o a.tmj --tile 9 --from 9,9 --size 50x50".into(),
            "flat -o a.tmj --tile 9 --from 0,0 --size 40x40".into(),
        ),
        (
            "flat -o other.png --from 0,0 --size 9x9".into(),
            "flat --for web -o m --from 0,0 --size 600x9".into(),
        ),
    ] {
        let [shell, alone] = [(); 2].map(|()| Shell::new());
        shell.export(&first);
        alone.export(&first);
        alone.export(&second);
        std::thread::scope(|scope| {
            for index in 0..8 {
                let (shell, second) = (&shell, &second);
                scope.spawn(move || shell.export(&format!("{second} --shard {index}/8")));
            }
        });
        assert!(shell.contents() == alone.contents(), "{second}: {:?}", shell.tree());
    }
}

#[test]
fn a_sidecar_without_a_digest_or_tilesets_still_owns_its_files() {
    let (shell, asked) = (Shell::new(), "-o a.tmj --from 0,0 --size 9x9");
    shell.export(&format!("flat {asked} --tile 5"));
    let mut sidecar = shell.sidecar("a.tmj");
    sidecar.as_object_mut().unwrap().retain(|key, _| key != "digest" && key != "tilesets");
    shell.write("a.tmj.json", &sidecar.to_string());
    shell.export(&format!("side {asked}"));
    assert!(shell.contents() == fresh(&format!("side {asked}")), "{:?}", shell.tree());
}

#[test]
fn a_copied_or_edited_sidecar_removes_no_file_of_another_name() {
    let shell = Shell::new();
    fs::create_dir(shell.path("out")).unwrap();
    let names = ["../a.png", "b.png", "a_final.png", "a_x0_y0.txt", "a_1/../../a.png"];
    names[..4].iter().for_each(|name| shell.write(&format!("out/{name}"), "mine"));
    let sidecar = serde_json::json!({ "vastmap": "0.1.0", "tiles": [{ "files": names }] });
    shell.write("out/a.png.json", &sidecar.to_string());
    shell.export("flat -o out/a.png --from 0,0 --size 9x9");
    assert!(names[..4].iter().all(|name| shell.read(&format!("out/{name}")) == b"mine"));
}

#[test]
fn a_read_only_file_of_an_earlier_export_is_neither_replaced_nor_removed() {
    for name in ["a_0_0.raw", "a_2_2.raw", "a.raw.json"] {
        let shell = Shell::new();
        shell.export(&format!("{LAND} --size 97x97 --seed 1"));
        shell.make_read_only(name);
        shell.refuses_export(&format!("{LAND} --size 65x65"), "read-only");
    }
}

/// Exports as `LAND --size 65x65` does. `go_on` is asked before each rename, among other times.
fn export_watched(shell: &Shell, mut go_on: impl FnMut() -> bool) -> Result<(), String> {
    let request = Request {
        path: shell.path("a.raw"),
        target: Some(Target::Unity),
        layer: None,
        from: Block::default(),
        size: [65, 65],
        level: 0,
        tile: Some(33),
        range: Default::default(),
        may_clip: false,
        share: Share::All,
        look: Default::default(),
    };
    let job = Job {
        plan: &Plan::new(&terrain(), request).unwrap(),
        provenance: &Provenance { world: "terrain".into(), overrides: Vec::new() },
        inputs: &Inputs::new([]),
    };
    job::run(job, Sampler::cpu(), &mut |_| go_on()).map(drop).map_err(|error| error.to_string())
}

#[test]
fn an_export_that_is_cancelled_or_fails_between_renames_puts_everything_back() {
    let shell = Shell::new();
    shell.export(&format!("{LAND} --size 97x97 --seed 1"));
    let old = shell.contents();
    // The first new tile is in its place, and the others vanish from where they wait.
    let failure = export_watched(&shell, || {
        let tiles = shell.files().into_iter().filter(|name| name.ends_with(".raw"));
        if tiles.eq(["a_0_1.raw"]) && shell.read("a_0_1.raw") != old["a_0_1.raw"] {
            let waiting = shell.tree().into_iter().find(|name| name.ends_with(".part/3"));
            waiting.iter().for_each(|name| fs::remove_file(shell.path(name)).unwrap());
        }
        true
    });
    assert!(failure.unwrap_err().contains("a_0_0.raw"));
    assert!(shell.contents() == old, "{:?}", shell.tree());
    for steps in 0.. {
        let mut asked = 0..steps;
        if export_watched(&shell, || asked.next().is_some()).is_ok() {
            assert!(steps > 9 + 4, "each rename is a step");
            break;
        }
        assert!(shell.contents() == old, "after {steps} steps: {:?}", shell.tree());
    }
}

#[test]
fn wherever_a_kill_strikes_worlds_are_not_mixed_and_the_next_export_recovers() {
    let (shell, mut states) = (Shell::new(), Vec::new());
    shell.export(&format!("{LAND} --size 97x97 --seed 1"));
    let old = shell.contents();
    // A kill leaves the folder as it is at that moment, without the locks.
    let mut note = || {
        states.push(shell.contents());
        true
    };
    export_watched(&shell, &mut note).unwrap();
    let (new, next) = (shell.contents(), format!("{LAND} --size 33x33 --seed 3"));
    let (expected, mut unfinished) = (fresh(&next), 0);
    for state in states {
        let is_within = |whole: &Contents| {
            let mut tiles = state.iter().filter(|it| it.0.ends_with(".raw"));
            tiles.all(|(name, bytes)| whole.get(name) == Some(bytes))
        };
        assert!(is_within(&old) || is_within(&new));
        let killed = Shell::new();
        for (name, bytes) in &state {
            match name.ends_with("-files.part") {
                true => fs::create_dir(killed.path(name)).unwrap(),
                false => fs::write(killed.path(name), bytes).unwrap(),
            }
        }
        let is_unfinished = killed.sidecar("a.raw")["unfinished"].is_array();
        assert!(is_unfinished || old.iter().all(|(name, bytes)| state.get(name) == Some(bytes)));
        unfinished += usize::from(is_unfinished);
        killed.export(&next);
        assert!(killed.contents() == expected, "{:?}", killed.tree());
    }
    assert!(unfinished > 9 + 4);
}

#[test]
#[cfg(target_os = "linux")]
fn part_files_stay_while_their_process_lives_and_go_with_the_next_save_after_its_death() {
    let long = "flat --from 0,0 --size 60000x60000 --backend cpu";
    for (begun, next) in [
        (format!("export {long} -o a.png --tile 300"), "new flat a.toml"),
        (format!("export {long} -o map --for web"), "export -o b.npy --from 0,0 --size 9x9"),
        ("render flat -o a.png --size 60000x60000 --backend cpu".into(), "new flat a.toml"),
    ] {
        let shell = Shell::without_adapter();
        let hidden = || Vec::from_iter(shell.tree().into_iter().filter(|it| it.starts_with('.')));
        shell.write(".vastmap-my-notes.part", "mine");
        let mut command = shell.prepare(super::super::PROGRAM, &begun);
        let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
        let parts = || Vec::from_iter(hidden().into_iter().filter(|it| !it.contains("commit")));
        crate::program::wait_until("the work to begin", || parts().len() > 1);
        let before = parts();
        let saved = shell.prepare(super::super::PROGRAM, "new flat b.toml").output().unwrap();
        let during = parts();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(saved.status.success() && before.iter().all(|name| during.contains(name)));
        shell.run(next);
        assert_eq!(hidden(), [".vastmap-my-notes.part"]);
    }
}
