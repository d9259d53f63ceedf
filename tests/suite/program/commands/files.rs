//! Files appear whole or not at all.

use super::Shell;
use crate::program::store::{stored, stroke};
use vastmap::internals::launch::WorldArgs;
use vastmap::internals::store::{Store, worlds::StoredWorld};

const WORLD: &str = "format = 1\nkind = \"flat\"\n";
const AREA: &str = "--from 0,0 --size 9x9 --backend cpu";

/// Writes a world file, and stores edits for it.
fn edited_world(shell: &Shell, name: &str) {
    shell.write(name, WORLD);
    let world_args = WorldArgs::of(shell.path(name));
    let world =
        StoredWorld { identity: world_args.identity(&world_args.load().unwrap()), ..stored("", 0) };
    Store::open(&shell.path("home")).unwrap().save_edits(&world, &stroke(1, 2)).unwrap();
}

#[test]
#[cfg(unix)]
fn no_command_writes_over_one_of_its_inputs_by_any_path() {
    use std::os::unix::fs::symlink;
    let shell = Shell::new();
    for name in ["w.toml", "w.png", "b.npy.json", "c.tileset.png"] {
        edited_world(&shell, name);
    }
    shell.run("edits w.toml -o a.csv.json");
    symlink("w.toml", shell.path("link.png")).unwrap();
    symlink("home/store.sqlite", shell.path("store.png")).unwrap();
    symlink(".", shell.path("here")).unwrap();
    std::fs::hard_link(shell.path("w.toml"), shell.path("hard.png")).unwrap();
    let contents = || Vec::from_iter(shell.files().iter().map(|name| shell.read(name)));
    let before = contents();
    for (line, reason) in [
        ("edits w.toml -o w.toml".into(), "the input"),
        ("edits here/w.toml -o home/../w.toml".into(), "the input"),
        ("edits w.toml -o hard.png".into(), "the input"),
        ("edits w.toml -o home/store.sqlite".into(), "the store"),
        ("new flat home/store.sqlite-journal".into(), "the store"),
        ("render w.png -o ./w.png --backend cpu".into(), "the input"),
        ("render w.toml -o link.png --backend cpu".into(), "the input"),
        ("render -o store.png --backend cpu".into(), "the store"),
        (format!("export link.png -o here/hard.png {AREA}"), "the input"),
        (format!("export -o store.png {AREA}"), "the store"),
        (format!("export b.npy.json -o b.npy {AREA}"), "the input"),
        (format!("export c.tileset.png -o c.tmj {AREA}"), "the input"),
        (format!("export w.toml -o a.csv --edits a.csv.json {AREA}"), "the input"),
    ] {
        shell.fails(1, &line, reason);
        assert!(contents() == before, "{line}");
    }
}

#[test]
fn no_command_replaces_a_read_only_file() {
    let shell = Shell::without_adapter();
    edited_world(&shell, "w.toml");
    shell.write("a.png", "kept");
    shell.make_read_only("a.png");
    for line in ["edits w.toml", "render --size 9x9", &format!("export {AREA}")] {
        shell.fails(1, &format!("{line} -o a.png"), "read-only");
        assert_eq!(shell.read("a.png"), b"kept");
    }
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_permissions_and_a_link_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    for line in ["render --size 9x9", &format!("export {AREA}")] {
        let shell = Shell::without_adapter();
        std::fs::create_dir(shell.path("far")).unwrap();
        symlink("far/b.png", shell.path("a.png")).unwrap();
        shell.run(&format!("{line} -o a.png"));
        std::fs::set_permissions(shell.path("far/b.png"), PermissionsExt::from_mode(0o600))
            .unwrap();
        shell.run(&format!("{line} -o a.png"));
        assert!(shell.path("a.png").is_symlink());
        assert_eq!(shell.path("far/b.png").metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(shell.path("far").read_dir().unwrap().count(), 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    for line in ["--help", "export --help", "--version"] {
        let (shell, full) = (Shell::new(), std::fs::File::create("/dev/full").unwrap());
        let output = shell.prepare(super::PROGRAM, line).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"));
        assert!(shell.run(line).out.contains("vastmap"));
    }
}

#[test]
fn new_writes_a_commented_copy_of_each_preset() {
    let shell = Shell::new();
    for preset in vastmap::World::presets() {
        assert_eq!(shell.run(&format!("new {preset} {preset}.toml")).out, "");
        assert!(shell.read(&format!("{preset}.toml")).starts_with(b"#"));
        let [copy, original] =
            [".toml", ""].map(|ending| shell.json(&format!("check {preset}{ending} --json")));
        assert_eq!(copy, original);
    }
}

#[test]
fn new_suggests_a_command_that_opens_the_file() {
    let shell = Shell::new();
    for (file, argument) in [("a.toml", "a.toml"), ("'b c.toml'", "'b c.toml'"), ("side", "./side")]
    {
        let said = shell.run(&format!("new flat {file}")).err;
        assert!(said.trim_end().ends_with(&format!("vastmap {argument}")), "{said}");
        assert_eq!(shell.json(&format!("check {argument} --json"))["kind"], "flat");
    }
}

#[test]
fn new_never_overwrites() {
    let shell = Shell::new();
    shell.write("mine.toml", "a week of work");
    shell.fails(2, "new flat mine.toml", "already exists");
    assert_eq!(shell.read("mine.toml"), b"a week of work");
    assert_eq!(shell.files(), ["mine.toml"]);
}

#[test]
fn a_place_that_cannot_be_written_exits_with_1_and_is_named() {
    let shell = Shell::without_adapter();
    std::fs::create_dir(shell.path("folder.png")).unwrap();
    shell.fails(1, "export -o missing/a.npy --from 0,0 --size 4x4", "a.npy");
    shell.fails(1, "render -o folder.png --size 4x4", "not a plain file");
    shell.fails(1, "new flat missing/a.toml", "a.toml");
    assert_eq!(shell.files(), [""; 0]);
}

#[cfg(target_os = "linux")]
mod signals {
    use super::super::{PROGRAM, Shell};
    use crate::program::wait_until;
    use std::process::{Command, Output, Stdio};

    /// Signals an export once it has begun to write. `setting` is how `env` sets signals up.
    fn disturb(shell: &Shell, setting: &str, size: &str, signal: &str) -> Output {
        shell.write("a.png", "the old picture");
        let mut command = shell.prepare("env", setting);
        command.arg(PROGRAM).args(["export", "-o", "a.png", "--backend", "cpu", "--from", "0,0"]);
        let child = command.args(["--size", size]).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("the export to begin", || {
            shell.files().iter().any(|it| it.ends_with(".part") && !it.contains("commit"))
        });
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        child.wait_with_output().unwrap()
    }

    #[test]
    fn an_interrupted_export_leaves_the_old_file_and_nothing_else() {
        for signal in ["INT", "TERM"] {
            let shell = Shell::new();
            let output = disturb(&shell, "--default-signal", "65536x65536", signal);
            assert_eq!(output.status.code(), Some(1));
            assert!(String::from_utf8_lossy(&output.stderr).contains("no file was written"));
            assert_eq!(shell.files(), ["a.png"]);
            assert_eq!(shell.read("a.png"), b"the old picture");
        }
    }

    #[test]
    fn an_export_under_nohup_outlives_its_terminal() {
        let shell = Shell::new();
        assert!(disturb(&shell, "--ignore-signal=HUP", "16384x16384", "HUP").status.success());
        assert!(shell.read("a.png").starts_with(b"\x89PNG"));
    }

    #[test]
    fn an_export_that_runs_out_of_room_leaves_nothing() {
        let shell = Shell::new();
        let script = "-c 'trap \"\" XFSZ; ulimit -f 64; exec \"$0\" \"$@\"'";
        let mut command = shell.prepare("sh", script);
        command.args([PROGRAM, "export", "-o", "a.npy", "--from", "0,0", "--size", "999x999"]);
        let output = command.args(["--backend", "cpu"]).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.npy"));
        assert_eq!(shell.files(), [""; 0]);
    }
}
